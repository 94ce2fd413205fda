import os
import random
import shutil
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from engine.errors import RatherError
from engine.service.catalogs.lock import exclusive
from engine.sqlite import Connection
from engine.store import backups, chats, database
from engine.store.database import connect, transaction
from tests.engine.store.release import ANN, RELEASED

DAY = 86400


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=int(time.time()))
    monkeypatch.setattr(backups, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "SPARE_BYTES", 0)
    with closing(connect(tmp_path / "rather.db")) as db:
        chats.save(db, chats.StoredChat(5))
        yield tmp_path / "rather.db"


@pytest.fixture
def released(tmp_path):
    return shutil.copy(RELEASED / "1.db", tmp_path / "rather.db")


def copies(path):
    return sorted(backups.folder_of(path).glob("*"))


def value(path, query):
    with closing(Connection(path)) as db:
        return db.execute(query).fetchone()[0]


def test_one_is_taken_a_day_and_the_newest_are_kept(path, clock):
    taken = []
    for _ in range(10):
        taken.append(backups.rotate(path, 3))
        clock.now += DAY / 2
    assert taken[1::2] == [None] * 5
    assert copies(path) == taken[4::2]
    assert value(taken[8], "SELECT id FROM chats") == 5
    assert [file.stat().st_mode & 0o777 for file in (taken[8], taken[8].parent)] == [0o600, 0o700]


def test_only_its_own_files_are_removed(path, clock):
    first = backups.rotate(path, 1)
    own = first.with_name("auto-mine.db")
    own.touch()
    first.with_name(f"{first.name}.77.part").touch()
    clock.now += DAY
    second = backups.rotate(path, 1)
    assert copies(path) == [second, own]


def test_a_clock_that_ran_ahead_stops_nothing(path, clock):
    clock.now += 30 * DAY
    backups.rotate(path, 1)
    clock.now -= 30 * DAY
    new = backups.rotate(path, 1)
    assert copies(path) == [new]


def test_old_copies_give_way_on_a_small_disk_but_never_the_last(path, clock, monkeypatch):
    size, disk = path.stat().st_size, SimpleNamespace(copies=5)
    monkeypatch.setattr(
        shutil,
        "disk_usage",
        lambda _: SimpleNamespace(free=(disk.copies - len(copies(path))) * size),
    )
    for _ in range(6):
        newest = backups.rotate(path, 7)
        clock.now += DAY
    assert len(copies(path)) == 3
    disk.copies = 2
    with pytest.raises(RatherError, match="No backup was taken"):
        backups.rotate(path, 7)
    assert copies(path) == [newest]


def test_a_migration_is_preceded_by_one_copy_that_can_forget(released):
    for _ in range(2):
        connect(released).close()
    (copy,) = copies(released)
    assert value(copy, "PRAGMA user_version") == 1
    assert value(copy, "SELECT count(*) FROM answers") == 45

    trace = b"Person 0"
    assert trace in copy.read_bytes()
    backups.erase(released, ANN)
    assert copies(released) == [copy]
    assert value(copy, "SELECT count(*) FROM answers") == 36
    assert value(copy, "PRAGMA integrity_check") == "ok"
    assert trace not in copy.read_bytes()


@pytest.mark.parametrize("is_small", [True, False])
def test_no_stale_row_of_a_forgotten_chat_stays_in_a_copy(path, monkeypatch, is_small):
    people = random.Random(0).sample(range(5 * 10**9, 8 * 10**9), 400)
    with closing(connect(path)) as db, transaction(db):
        for chat in people:
            chats.save(db, chats.StoredChat(chat, title="x" * (chat % 400)))
    copy = backups.take(path)
    monkeypatch.setattr(backups, "AT_ONCE_BYTES", 10**9 * is_small)

    def traces():
        stored = copy.read_bytes()
        return [chat for chat in sorted(people)[::8] if chat.to_bytes(6) in stored]

    for chat in sorted(people)[::8]:
        backups.erase(path, chat)
    assert bool(traces()) != is_small
    backups.complete_erasures(path)
    assert not traces()
    assert value(copy, "SELECT count(*) FROM chats") == 351


def test_a_migration_that_fails_leaves_things_as_they_were(released, tmp_path, monkeypatch):
    (tmp_path / "0099").mkdir()
    (tmp_path / "0099" / "bad.sql").write_text("DROP TABLE nothing_of_the_kind")
    folders = [*database._migrations(), tmp_path / "0099"]
    monkeypatch.setattr(database, "_migrations", lambda: folders)
    with pytest.raises(RatherError, match="Cannot open the database"):
        connect(released)
    assert copies(released) == []
    assert value(released, "PRAGMA user_version") == 1


def test_interrupted_upgrades_leave_one_copy(released, clock):
    for _ in range(3):
        backups.take(released, before_schema=len(database._migrations()))
        clock.now += 60
    connect(released).close()
    (copy,) = copies(released)
    assert value(copy, "PRAGMA user_version") == 1
    assert backups.rotate(released, 7) is None


def test_an_upgrade_that_fills_the_disk_says_what_it_needs(released, tmp_path, monkeypatch):
    (tmp_path / "0099").mkdir()
    filling = "PRAGMA max_page_count = 1; CREATE TABLE large AS SELECT zeroblob(9000000)"
    (tmp_path / "0099" / "large.sql").write_text(filling)
    folders = [*database._migrations(), tmp_path / "0099"]
    monkeypatch.setattr(database, "_migrations", lambda: folders)
    with pytest.raises(RatherError, match=r"too full to upgrade .* three times its size"):
        connect(released)
    assert copies(released) == []


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can make another user's files.")
def test_what_root_creates_belongs_to_the_bots_user(tmp_path):
    os.chown(tmp_path, 10001, 10001)
    with exclusive(tmp_path / "rather.db", create=True):
        backups.take(tmp_path / "rather.db")
        owners = {file.name: file.stat().st_uid for file in tmp_path.rglob("*")}
    assert len(owners) == 6
    assert set(owners.values()) == {10001}
