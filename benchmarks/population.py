"""Fills a database with simulated people, through the same code as their taps would take."""

import csv
import itertools
import random
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.loading import write_catalog
from engine.catalog.limits import Limits
from engine.catalog.model import MAIN
from engine.learning.history import Question
from engine.service.catalogs import orders
from engine.service.catalogs.cache import OpenCatalog, open_catalog
from engine.service.catalogs.requests import Load, named
from engine.service.chats import asking, stated_wants
from engine.service.chats.visit import Visit
from engine.service.core import Picking
from engine.store import alerts, catalogs, chats, sources, versions
from engine.store.database import Connection, transaction
from simulation.shoppers import Shopper

NAME = "shop"
FIRST_CHAT = 1000
WORDS = ["".join(x) for x in itertools.product("bdgklmprtv", "aiou", "lmnr", "bdgkt", ["ok", "ix"])]
UNHURRIED = Picking(budget_ms=1e6, observe=lambda *_: None)


def write_cars(file: Path, rows: int, *, described: bool = False) -> None:
    """With no photos, so that a running bot has nothing to fetch. A described car has a place,
    and 40 of `WORDS`, some far commoner than others."""
    write_catalog(file, rows)
    with file.open(encoding="utf-8", newline="") as source:
        header, *cars = ([*car[:3], *car[4:]] for car in csv.reader(source))
    if described:
        dice = random.Random(0)
        odds = list(itertools.accumulate(1 / rank for rank in range(5, 5 + len(WORDS))))
        header += ["description", "latitude", "longitude"]
        for car in cars:
            text = " ".join(dice.choices(WORDS, cum_weights=odds, k=40))
            car += [f"{text.capitalize()}.", *place(dice)]
    with file.open("w", encoding="utf-8", newline="") as target:
        csv.writer(target).writerows([header, *cars])


def place(dice: random.Random) -> tuple[str, str]:
    return f"{dice.gauss(48, 0.5):.5f}", f"{dice.gauss(11, 0.5):.5f}"


def publish(database: Path, file: Path) -> None:
    orders.load(database, Load(NAME, file.name), file, ())


def current(db: Connection) -> OpenCatalog:
    return open_catalog(db, named(db, NAME))


def copy_catalog(db: Connection, name: str) -> None:
    entry, catalog = named(db, NAME), catalogs.reserve(db, name)
    _, prior = versions.prior(db, entry.prior) or (0, b"")
    scaling = versions.add_scaling(db, catalog, versions.scaling(db, entry.scaling), prior)
    version = versions.add(db, catalog, scaling, entry.size, versions.parts(db, entry.version))
    catalogs.update(db, catalog, version=version, announced=version)
    sources.put(db, catalog, MAIN)


def add_people(
    db: Connection,
    shoppers: Sequence[Shopper],
    answers: int,
    limits: Callable[[int], Limits] = lambda _: (),
    says: Callable[[int], str] = lambda _: "",
) -> range:
    """Each says any wish, answers and turns alerts on. Returns their chats."""
    opened, numbers = current(db), range(FIRST_CHAT, FIRST_CHAT + len(shoppers))
    with transaction(db):
        for chat, shopper in zip(numbers, shoppers, strict=True):
            chats.save(db, chats.StoredChat(chat, "en", catalog=opened.entry.id))
            visit = Visit(db, opened, chat)
            visit.want(limits(chat))
            if text := says(chat):
                assert stated_wants.hear(visit, text, "en", None).wishes, text
            visit.course.start_asking()
            visit.course.finish()
            visit.course.keep_going()
            for _ in range(answers):
                if card := asking.ask(visit, UNHURRIED):
                    asking.answer(visit, shopper.answer(Question(*card.items)))
            for write in visit.writes():
                write(db)
            alerts.subscribe(db, alerts.Subscription(*visit.key, active=True))
    return numbers


def multiply(db: Connection, people: range, total: int) -> range:
    """Copies their rows until there are `total` chats."""
    with transaction(db):
        for name in ("chats", "sessions", "answers", "estimates", "subscriptions"):
            key = "id" if name == "chats" else "chat"
            db.execute(f"CREATE TEMP TABLE copy AS SELECT * FROM {name} WHERE {key} >= {people[0]}")
            for _ in range(total // len(people) - 1):
                db.execute(f"UPDATE copy SET {key} = {key} + {len(people)}")
                db.execute(f"INSERT INTO {name} SELECT * FROM copy")
            db.execute("DROP TABLE copy")
    return range(people[0], people[0] + total // len(people) * len(people))
