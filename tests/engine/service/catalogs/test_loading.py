"""Loads that fail, and what an earlier release stored."""

import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest

from engine import sqlite
from engine.catalog.model import SOURCE
from engine.errors import RatherError
from engine.importer import memory
from engine.service.catalogs import health, loading, rescaling, shares, upkeep
from engine.service.catalogs.cache import read_catalog
from engine.service.catalogs.loading import Delivery
from engine.service.catalogs.requests import Accept, Load, named
from engine.service.chats.audit import stale_estimates
from engine.store import sources, versions
from engine.store.database import connect
from tests.engine.store.release import RELEASED
from tests.support.files import table
from tests.support.market import as_csv, cars

TABLES = ("catalogs", "sources", "versions", "version_pieces", "scalings", "priors")


def load(path, name, count):
    return upkeep.load(path, Load(name), Delivery(table(as_csv(cars(count)))), lambda _: None)


def counts(path):
    with closing(connect(path)) as db:
        return [db.execute(f"SELECT count(*) FROM {name}").fetchone() for name in TABLES]


def fail(*_, **__):
    raise OSError("the power went")


@pytest.mark.parametrize("name", ["cars", "new"])
def test_a_load_that_fails_or_is_killed_leaves_nothing(tmp_path, monkeypatch, name):
    path = tmp_path / "db"
    load(path, "cars", 20)
    before = counts(path)
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=500_000))
        with pytest.raises(RatherError, match="disk is too full"):
            load(path, name, 200)
    assert counts(path) == before

    monkeypatch.setattr(sources, "put", fail)
    with pytest.raises(OSError, match="power"):
        load(path, name, 200)
    assert counts(path) == before

    with closing(connect(path)) as db:
        with pytest.raises(OSError, match="power"):  # Outside the lock, so nothing cleans up.
            loading.load(db, Load(name), Delivery(table(as_csv(cars(200)))))
        assert versions.has_leftovers(db)
    upkeep.tidy(path)
    assert counts(path) == before


@pytest.fixture
def released(tmp_path):
    return shutil.copy(RELEASED / "1.db", tmp_path / "rather.db")


def test_a_released_catalog_becomes_one_source_with_its_held_version(released):
    with closing(sqlite.Connection(released)) as db:
        db.execute(
            "UPDATE catalogs SET url = 'https://a.test/', refresh_hours = 6, held = previous,"
            " held_url = 'https://b.test/', held_merges = 1, trouble = 'Odd.'"
        )
        ((held,),) = db.execute("SELECT held FROM catalogs").fetchall()
    with closing(connect(released)) as db:
        ((source, share, _),) = health.of(db, named(db, "cars"))
        assert (source.url, source.refresh_hours, share.size) == ("https://a.test/", 6, 31)
        ids = read_catalog(db, held).ids
        assert upkeep.change(released, Accept("cars", held)).removed == 2
        ((source, *_),) = health.of(db, entry := named(db, "cars"))
        assert (source.url, source.merges, source.trouble) == ("https://b.test/", True, None)
        assert read_catalog(db, entry.version).ids == ids
        assert b"shop.test" in source.corrections


def test_upkeep_fits_a_released_scaling_again_without_alerts(released):
    with closing(connect(released)) as db:
        before, pending = named(db, "cars"), db.execute("SELECT * FROM pending_alerts").fetchall()
        items = read_catalog(db, before.version).items
        assert rescaling.is_due(db, before)
        upkeep.tidy(released)
        after = named(db, "cars")
        assert not rescaling.is_due(db, after)
        assert (after.announced, after.previous) == (after.version, before.previous)
        assert read_catalog(db, after.version).items == items
        assert db.execute("SELECT * FROM pending_alerts").fetchall() == pending
        assert db.execute("SELECT DISTINCT prior FROM estimates").fetchall() == [(after.prior,)]
        assert stale_estimates(db) == []


def test_the_limit_on_memory_is_for_all_sources_together(tmp_path, monkeypatch):
    path, rows = tmp_path / "db", table(as_csv(cars(200)))
    monkeypatch.setattr(memory, "BUDGET", 3.5 * memory.share_weight(rows.columns.values()))
    for source in "aba":
        upkeep.load(path, Load("cars", source=source), Delivery(rows), lambda _: None)
    before = counts(path)
    with pytest.raises(RatherError, match="With its other sources"):
        upkeep.load(path, Load("cars", source="c"), Delivery(rows), lambda _: None)
    assert counts(path) == before


def test_a_load_writes_no_other_source_again_and_leaves_no_old_one(tmp_path):
    path, held = tmp_path / "db", []
    for source, size in [("a", 30), ("b", 20), *(("b", 21 + n) for n in range(6))]:
        delivery = Delivery(table(as_csv(cars(size, seed=ord(source)))))
        upkeep.load(path, Load("cars", source=source), delivery, lambda _: None)
        with closing(connect(path)) as db:
            held.append(shares.of(db, named(db, "cars").version)["a"].version)
    assert len(set(held[1:])) == 1
    assert counts(path)[TABLES.index("versions")] == (6,)  # Two wholes, a, and three of b.


def test_upkeep_gives_the_offers_to_sources_that_schema_2_joined(tmp_path):
    path = shutil.copy(RELEASED / "2.db", tmp_path / "rather.db")
    with closing(connect(path)) as db:
        before = read_catalog(db, named(db, "vans").version)
        upkeep.tidy(path)
        after = read_catalog(db, named(db, "vans").version)
        assert not rescaling.any_is_due(db, set())
        assert not db.execute(
            "SELECT 1 FROM pending_alerts WHERE catalog = ?", (named(db, "vans").id,)
        ).fetchall()
    assert (before.offers, before.items) == (None, after.items)
    assert set(after.offers.cells[SOURCE].distinct) == {"main", "north"}
