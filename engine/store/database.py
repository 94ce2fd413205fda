"""Opens the SQLite file and brings its schema up to date."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from itertools import islice
from pathlib import Path

from engine import sqlite
from engine.errors import RatherError
from engine.store import backups, private_files

Connection = sqlite.Connection

APPLICATION_ID = 0x52617468  # "Rath"


def connect(path: Path, *, create: bool = True) -> Connection:
    """A connection in autocommit mode to a database with the current schema."""
    if not sqlite.is_recent(sqlite.VERSION):
        raise RatherError(
            f"SQLite {sqlite.VERSION} can lose data, and {sqlite.OLDEST} or later is needed."
            " Install the package apsw from its wheel, which has one inside."
        )
    if not create and not path.exists():
        raise RatherError(f"There is no database at {path}. Check RATHER_DATABASE.")
    try:
        # SQLite gives its -wal and -shm files the mode and owner of the main one.
        private_files.create(path, path)
        db = Connection(path)
        version = _schema_version(db, path)
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=1", "secure_delete=1"):
            db.execute(f"PRAGMA {pragma}").fetchall()
        if version < len(_migrations()):
            _migrate(db, path)
    except (OSError, sqlite.Error) as error:
        raise RatherError(f"Cannot open the database {path}: {error}.") from error
    return db


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def in_batches(
    db: Connection, statement: str, rows: Iterable[Sequence[object]], size: int = 500
) -> None:
    """For long work beside the bot: many short transactions, with room for taps between them."""
    rows = iter(rows)
    # The lock is not held while the disk works. The next ordinary commit makes these durable too.
    db.execute("PRAGMA synchronous=NORMAL")
    try:
        while batch := list(islice(rows, size)):
            with transaction(db):
                db.executemany(statement, batch)
            if len(batch) == size:
                time.sleep(0.001)
    finally:
        db.execute("PRAGMA synchronous=FULL")


def _schema_version(db: Connection, path: Path) -> int:
    version, application, tables = db.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise RatherError(f"{path} belongs to another program. Check RATHER_DATABASE.")
    if version > len(_migrations()):
        raise RatherError(f"{path} was written by a newer version of Rather. Upgrade to open it.")
    return int(version)


def _migrations() -> list[Path]:
    """One numbered folder of SQL files per schema version."""
    return sorted(Path(str(files(__package__) / "migrations")).glob("[0-9]*"))


def _migrate(db: Connection, path: Path) -> None:
    copy = None
    try:
        with transaction(db):
            # Read again under the lock: another process may have just done the work.
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if 0 < version < len(_migrations()):
                copy = backups.take(path, before_schema=len(_migrations()))
            for folder in _migrations()[version:]:
                for script in sorted(folder.glob("*.sql")):
                    db.execute(script.read_text(encoding="utf-8")).fetchall()
            db.execute(f"PRAGMA user_version = {len(_migrations())}")
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    except (OSError, sqlite.Error, RatherError) as error:
        if copy:  # Nothing has changed.
            copy.unlink()
        if not isinstance(error.__cause__ or error, sqlite.FullError):
            raise
        raise RatherError(
            f"The disk is too full to upgrade {path}, which is unchanged. Free up to three times"
            f" its size ({3 * path.stat().st_size / 1e6:,.0f} MB) and start again."
        ) from error
