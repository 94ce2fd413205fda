"""Copies of the database. Those that the bot takes by itself lie in a folder beside it."""

import logging
import os
import shutil
import threading
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from engine import sqlite
from engine.errors import RatherError
from engine.sqlite import Connection
from engine.store import private_files
from engine.store.erasure import AT_ONCE_BYTES

log = logging.getLogger(__name__)

EVERY_SECONDS = 86400
# Copies leave this much of the disk free, and twice the database's size: a load or a rewrite
# needs that.
SPARE_BYTES = 500_000_000

_STEM = "auto-%Y-%m-%d-%H%M%S"
_BEFORE = "-before-schema-"
_busy = threading.Lock()  # A copy that is being written must not miss an erasure.


def back_up(db: Connection, target: Path) -> None:
    """Copies one consistent moment of a live database. A failed copy leaves nothing behind."""
    if target.exists():
        raise RatherError(f"{target} already exists. Choose another name or remove it.")
    _write(db, target)


def _write(db: Connection, target: Path) -> None:
    unfinished = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        private_files.create(unfinished, Path(db.filename))
        db.execute("VACUUM INTO ?", (str(unfinished.absolute()),))
        unfinished.replace(target)
    except (OSError, sqlite.Error) as error:
        raise RatherError(f"Cannot write the backup {target}: {error}.") from error
    finally:
        unfinished.unlink(missing_ok=True)


def folder_of(database: Path) -> Path:
    return database.with_name(f"backups-of-{database.name}")


def take(database: Path, before_schema: int | None = None) -> Path:
    """The copy before an upgrade replaces any that an interrupted try of it left."""
    folder = folder_of(database)
    private_files.create_folder(folder, database)
    ending = f"{_BEFORE}{before_schema}.db" if before_schema else ".db"
    _remove_unfinished(database)
    for earlier in folder.glob(f"auto-*{ending}") if before_schema else ():
        earlier.unlink()
    target = folder / (datetime.fromtimestamp(time.time(), UTC).strftime(_STEM) + ending)
    with closing(Connection(database)) as db:
        _write(db, target)
    return target


def rotate(database: Path, keep: int) -> Path | None:
    """Takes a copy if one is due and returns it. Old ones make room, except for the newest."""
    with _busy:
        ages = _ages(database)
        due = min(ages.values(), default=EVERY_SECONDS) >= EVERY_SECONDS
        size = database.stat().st_size
        needed = SPARE_BYTES + (3 if due else 2) * size
        copies = list(ages)
        while len(copies) > 1 and shutil.disk_usage(copies[0]).free < needed:
            copies.pop().unlink()
        if due and shutil.disk_usage(database).free < needed:
            raise RatherError(f"No backup was taken: it needs {needed / 1e6:,.0f} MB of free disk.")
        new = take(database) if due else None
        for copy in copies[keep - due :]:
            copy.unlink()
        return new


def erase(database: Path, chat: int) -> None:
    """Deletes a chat from every copy, whatever its schema."""
    with _busy:
        _remove_unfinished(database)
        for copy in _ages(database):
            try:
                with closing(Connection(copy)) as db:
                    db.execute(_ERASE, {"chat": chat}).fetchall()
                if copy.stat().st_size <= AT_ONCE_BYTES:
                    _rewrite(copy)
            except (RatherError, OSError, sqlite.Error) as error:
                log.error("A forgotten chat stays in %s until it is removed: %s.", copy, error)


def complete_erasures(database: Path) -> None:
    """Rewrites the copies that were too large to be rewritten at once."""
    with _busy:
        for copy in _ages(database):
            _rewrite(copy)


def _rewrite(copy: Path) -> None:
    """Deleted rows leave stale copies in a file's unused space: see `erasure`."""
    with closing(Connection(copy)) as db:
        if not db.execute("SELECT pending FROM erasures").fetchone()[0]:
            return
        _write(db, copy)
    with closing(Connection(copy)) as db:
        db.execute("UPDATE erasures SET pending = 0")


# Other chats' waiting messages may name or quote this one, so the queues are emptied. What was
# in them has long been handled, and a restored copy would only repeat it.
_ERASE = """
    PRAGMA foreign_keys = 1; PRAGMA secure_delete = 1; BEGIN;
    UPDATE catalogs SET forgotten = 1 WHERE id IN (SELECT catalog FROM sessions WHERE chat = :chat);
    DELETE FROM chats WHERE id = :chat;
    DELETE FROM inbox WHERE chat NOT NULL;
    DELETE FROM outbox;
    UPDATE erasures SET pending = pending + (total_changes() > 0);
    COMMIT
"""


def _remove_unfinished(database: Path) -> None:
    """Their writers were killed."""
    for unfinished in folder_of(database).glob("auto-*.part*"):
        unfinished.unlink(missing_ok=True)


def _ages(database: Path) -> dict[Path, float]:
    """In seconds, newest first. A copy from a clock that ran ahead counts as old."""
    ages = {}
    for copy in folder_of(database).glob("auto-*.db"):
        with suppress(ValueError):  # Somebody's own file.
            taken = datetime.strptime(copy.stem.partition(_BEFORE)[0], _STEM).replace(tzinfo=UTC)
            ages[copy] = abs(time.time() - taken.timestamp())
    return dict(sorted(ages.items(), key=lambda pair: pair[1]))
