"""What a shop learns of its customers, in totals: how far they get, and what they miss."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.catalog import limits, own_columns
from engine.catalog.limits import Limit
from engine.language.heard import Heard
from engine.service.chats.narrowing import kind_limits
from engine.service.chats.visit import Visit
from engine.service.directory import Directory
from engine.store import demand, sessions
from engine.store.days import today
from engine.store.sessions import Totals

PERIODS = (7, 30)  # In days.
FEWEST_SHARING = 5  # A wish that fewer people typed might tell who they are.
MOST_WANTED = 5
MOST_WORDS = 8  # Of one message.


class Milestone(StrEnum):
    STARTED = "started"
    RESULTS = "results"
    DETAILS = "details"
    SAVED = "saved"
    ASKED = "asked"


class KindDemand(NamedTuple):
    kind: str  # Empty in a catalog without kinds.
    people: dict[Milestone, list[int]]  # For each of PERIODS.
    budgets: list[float]  # The quartiles, if anyone had one.
    unmet: list[tuple[str, int]]


class Demand(NamedTuple):
    totals: Totals
    kinds: list[KindDemand]  # The busiest first.
    wanted: list[tuple[str, int]]  # Titles, and at the head of how many tops each was.


def note_step(visit: Visit, step: Milestone, best: str | None = None) -> None:
    """Whoever gets to any step has also started."""
    if not visit.in_group:
        kind, day, budget = _kind(visit), today(), _budget(visit)
        for reached in dict.fromkeys((Milestone.STARTED, step)):
            title = best if reached is step else None
            row = demand.Reached(*visit.key, kind, reached, day, budget, title)
            visit.write(partial(demand.add_step, step=row))


def note_unmet(visit: Visit, heard: Heard) -> None:
    """Words that no item has, and limits that nothing of this kind meets."""
    words = re.findall(r"\b[^\W\d_][^\W_]{2,23}\b", " ".join(heard.unread).casefold())
    missed = [*words[:MOST_WORDS], *_impossible(visit, heard.limits)]
    if missed:
        visit.write_own(demand.add_unmet, _kind(visit), missed, today())


def survey(directory: Directory, catalog: int) -> Demand:
    starts = [today() - days + 1 for days in PERIODS]
    counts = [demand.people(directory.db, catalog, since) for since in starts]
    budgets, unmet = defaultdict(list), defaultdict(list)
    for kind, budget in demand.budgets(directory.db, catalog, Milestone.STARTED, starts[-1]):
        budgets[kind].append(budget)
    for kind, wish, people in demand.unmet(directory.db, catalog, starts[-1], FEWEST_SHARING):
        unmet[kind].append((wish, people))
    kinds = [
        KindDemand(
            kind,
            {step: [period.get((kind, step), 0) for period in counts] for step in Milestone},
            np.quantile(budgets[kind], [0.25, 0.5, 0.75], method="nearest").tolist()
            if budgets[kind]
            else [],
            unmet[kind],
        )
        for kind in sorted({*(kind for kind, _ in counts[-1]), *unmet})
    ]
    kinds.sort(key=lambda found: -found.people[Milestone.STARTED][-1])
    wanted = demand.most_wanted(directory.db, catalog, starts[-1], MOST_WANTED)
    return Demand(sessions.totals(directory.db, catalog), kinds, wanted)


def _impossible(visit: Visit, said: Iterable[Limit]) -> list[str]:
    """Each as a line that reads the same in any language. A place is too personal to count."""
    catalog, within = visit.catalog, kind_limits(visit)
    found = []
    for limit in said:
        column = (
            None if limit.lifts or own_columns.named(limit.column) else visit.column(limit.column)
        )
        if column and not limits.allowed(catalog, [*within, limit]).any():
            ends = [
                f"{sign} {end.value:,.10g}"
                for sign, end in (("≥", limit.low), ("≤", limit.high))
                if end
            ]
            levels = [*map(str, limit.wanted), *(f"≠ {level}" for level in limit.unwanted)]
            found.append(" ".join([column.label, *ends, *levels])[:60])
    return found


def _kind(visit: Visit) -> str:
    return next((str(kind) for limit in kind_limits(visit) for kind in limit.wanted), "")


def _budget(visit: Visit) -> float | None:
    if not (price := visit.catalog.price):
        return None
    if (limit := limits.on(visit.limits, price.name)) and limit.high:
        return limit.high.value
    soft = (wish.high or wish.value for wish in visit.wishes if wish.column == price.name)
    return next(filter(None, soft), None)
