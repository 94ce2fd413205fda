"""How often a group's winner has the best average place in its members' true rankings.

python -m benchmarks.groups [GROUPS [FIRST_SEED]]
"""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from benchmarks.report import markdown
from engine.arrays import Floats
from engine.learning.insights.ranking import Ranking
from engine.learning.insights.together import joint_scores
from engine.service.catalogs import orders
from engine.service.catalogs.requests import Load
from engine.service.chats import asking
from engine.service.chats.chat import Chat
from engine.service.chats.course import MOST_ANSWERS
from engine.service.chats.visit import Visit
from engine.service.core import Picking, Service, open_service
from engine.service.groups import deciding, membership
from engine.service.groups.ranking import Group
from engine.store import catalogs
from engine.store.database import transaction
from simulation.shoppers import Shopper

GROUPS, FIRST_SEED = 150, 50_000
PEOPLE, SIZES = 4, range(8, 13)
NAMES = "Alder Birch Cedar Dogwood Elm Fir Ginkgo Hazel Ironwood Juniper Katsura Larch".split()  # noqa: SIM905


class Setting(NamedTuple):
    name: str
    errs: bool = True  # With the simulated shoppers' noise and slips.
    shared: float = 0  # The share of each taste's variance that all four have in common.
    together: bool = True  # They answer at the same time, rather than one after another.
    as_group: bool = True  # False: each gets their private questions, and scores are averaged.


SETTINGS = (
    Setting("Unrelated tastes"),
    Setting("The same, one after another", together=False),
    Setting("The same, private questions and the rule for long lists", as_group=False),
    Setting("Tastes half shared", shared=0.5),
    Setting("Unrelated tastes, no wrong answers", errs=False),
)


@asynccontextmanager
async def event(service: Service, chat_id: int, size: int) -> AsyncIterator[Visit]:
    chat = Chat(service, chat_id, chat_id, "en", "Friends" if chat_id < 0 else None, None)
    entry = next(x for x in catalogs.published(service.db) if x.size == size)
    yield await chat.enter(entry)
    with transaction(service.db):
        for write in chat.writes():
            write(service.db)


async def choose(service: Service, setting: Setting, seed: int, worths: Floats) -> list[float]:
    """The rows of the winner and the runners-up, then the most cards that anyone answered."""
    size, noise = worths.shape[1], {} if setting.errs else {"noise": 0, "slips": 0}
    async with event(service, -seed, size) as visit:
        code, catalog = membership.invitation_code(visit), visit.catalog
    users = range(seed * PEOPLE, (seed + 1) * PEOPLE)
    judges = [Shopper(catalog, user, **noise).judge for user in users]  # type: ignore[arg-type]

    async def join() -> None:
        for user in users:
            async with event(service, user, size) as visit:
                membership.join(visit, code, str(user))

    if setting.as_group:
        await join()
    people, rounds, most = np.arange(PEOPLE), MOST_ANSWERS + 1, 0
    for at in np.tile(people, rounds) if setting.together else people.repeat(rounds):
        async with event(service, users[at], size) as visit:
            card = asking.next_step(visit, service.picking)
            if isinstance(card, asking.OpenCard):
                left, right = (worths[at, catalog.rows[item.id]] for item in card.items)
                asking.answer(visit, judges[at](left - right))
            most = max(most, visit.course.answered)
    if not setting.as_group:
        await join()
        async with event(service, -seed, size) as visit:
            group = Group(visit)
            return [
                *Ranking(joint_scores(group.scores, group.allowed), group.allowed).best(3),
                most,
            ]

    async def headcount(_: int) -> int:
        return PEOPLE

    news, _ = await deciding.advance(
        service, deciding.StoredBoard(-seed, visit.entry.id), headcount
    )
    assert news and news.winners
    return [*(catalog.rows[listing.item.id] for listing in news.winners), most]


async def trial(service: Service, setting: Setting, seed: int) -> list[float]:
    rng, size = np.random.default_rng(seed), SIZES[seed % len(SIZES)]
    worths = rng.standard_normal((PEOPLE, size)) * (1 - setting.shared) ** 0.5
    worths += rng.standard_normal(size) * setting.shared**0.5
    worths /= worths.std(axis=1, keepdims=True)
    *finalists, cards = map(int, await choose(service, setting, seed, worths))
    places = (-worths).argsort().argsort().mean(axis=0)
    behind = places[finalists] - places.min()
    return [behind[0] == 0, behind.min() == 0, behind[0], cards]


def measure(setting: Setting, seeds: range) -> list[str]:
    with TemporaryDirectory() as folder:
        path, file = Path(folder, "rather.db"), Path(folder, "list.csv")
        for size in SIZES:
            file.write_text("\n".join(["title", *NAMES[:size]]))
            orders.load(path, Load(f"list{size}"), file, ())
        with open_service(path, frozenset(), Picking(10_000, lambda *_: None)) as service:
            service.db.execute("PRAGMA synchronous=OFF")
            results = np.array([asyncio.run(trial(service, setting, seed)) for seed in seeds])
    best, finalist, behind, _ = results.mean(axis=0)
    error = (best * (1 - best) / len(seeds)) ** 0.5
    figures = f"{best:.0%} ± {100 * error:.0f}", f"{finalist:.0%}", f"{behind:.2f}"
    return [setting.name, *figures, f"{results[:, 3].max():.0f}"]


def main(groups: int = GROUPS, first_seed: int = FIRST_SEED) -> None:
    seeds = range(first_seed, first_seed + groups)
    header = ["Four people", "Best wins", "Best is in the vote", "Places behind", "Most cards"]
    print(markdown(header, [measure(setting, seeds) for setting in SETTINGS]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
