import tracemalloc
import weakref
from contextlib import closing

import pytest

from engine.catalog import limits
from engine.catalog.limits import Bound, Limit
from engine.importer.reading import read_table
from engine.service.catalogs import cache, upkeep
from engine.service.catalogs.footprint import footprint
from engine.service.catalogs.loading import Delivery
from engine.service.catalogs.requests import Load, named
from engine.store import catalogs
from engine.store.database import connect
from simulation.standin.shop import Shop

NAMES = "abcdefgh"


def publish(path, name, size=40):
    table = read_table(Shop(size).csv().encode())
    upkeep.load(path, Load(name), Delivery(table), lambda _: None)


@pytest.fixture
def path(tmp_path):
    for name in NAMES:
        publish(tmp_path / "rather.db", name)
    return tmp_path / "rather.db"


@pytest.fixture
def db(path):
    with closing(connect(path)) as db:
        yield db


@pytest.fixture
def opens(monkeypatch):
    names, real = [], cache.open_catalog
    monkeypatch.setattr(cache, "open_catalog", lambda db, x: names.append(x.name) or real(db, x))
    return names


@pytest.fixture
async def room_for_five(path, db, monkeypatch):
    kept = cache.CatalogCache(path, db)
    await kept.get(named(db, "a"))
    monkeypatch.setattr(cache, "MOST_BYTES", 5.5 * sum(kept.sizes.values()))
    return cache.CatalogCache(path, db)


async def test_taking_turns_at_more_than_fit_keeps_most_open(room_for_five, db, opens):
    for name in NAMES * 4:
        await room_for_five.get(named(db, name))
        assert sum(room_for_five.sizes.values()) <= cache.MOST_BYTES
    assert [opens.count(name) for name in "abcd"] == [1, 1, 1, 1]


async def test_newly_busy_catalogs_win_a_place_and_the_rest_are_freed(room_for_five, db, opens):
    seen = [weakref.ref((await room_for_five.get(named(db, x))).catalog) for x in NAMES]
    assert sum(catalog() is not None for catalog in seen) == 5
    for name in "fg" * 10:
        await room_for_five.get(named(db, name))
    assert opens.count("f") + opens.count("g") <= 5


async def test_one_opens_unasked_and_is_kept_current(path, db, opens, monkeypatch):
    monkeypatch.setattr(cache, "SMALL", 10)
    kept = cache.CatalogCache(path, db)
    await kept.maintain()
    for name in "ab":
        publish(path, name, 45)
    await kept.maintain()
    assert opens == ["a", "a"]
    catalogs.drop(db, named(db, "a").id)
    await kept.maintain()
    assert not kept.sizes


async def test_what_use_adds_is_weighed(path, db, monkeypatch):
    monkeypatch.setattr(cache, "WEIGH_AFTER", 0)
    kept, entry = cache.CatalogCache(path, db), named(db, "a")
    await kept.get(entry)
    before, opened = kept.sizes[entry.id], await kept.get(entry)
    for price in range(500):
        opened.within(limits.pack((Limit("price", high=Bound(price)),)))
    await kept.maintain()
    assert kept.sizes[entry.id] > before + 500 * len(opened.catalog)


def test_a_footprint_is_near_what_was_allocated(tmp_path):
    publish(tmp_path / "rather.db", "a", 5000)
    with closing(connect(tmp_path / "rather.db")) as db:
        tracemalloc.start()
        opened = cache.open_catalog(db, named(db, "a"))
        opened.space.prepare()
        allocated = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    assert footprint(opened) == pytest.approx(allocated, rel=0.3)
