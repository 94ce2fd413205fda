"""Operators, the work they have asked for, and what they should know of it."""

from engine.store.database import Connection

MOST_UNLOGGED = 1000


def claimed(db: Connection) -> frozenset[int]:
    return frozenset(user for (user,) in db.execute("SELECT user FROM operators"))


def claim(db: Connection, user: int) -> None:
    """Fails if somebody else got there first."""
    if claimed(db) - {user}:
        raise PermissionError("the operator link has been used")
    db.execute("INSERT OR IGNORE INTO operators (user) VALUES (?)", (user,))


def add_job(db: Connection, content: bytes) -> None:
    db.execute("INSERT INTO jobs (content) VALUES (?)", (content,))


def jobs(db: Connection) -> list[tuple[int, bytes]]:
    return db.execute("SELECT id, content FROM jobs ORDER BY id").fetchall()


def finish_job(db: Connection, job: int) -> None:
    db.execute("DELETE FROM jobs WHERE id = ?", (job,))


def add_log(db: Connection, line: str, *, failed: bool = False) -> None:
    added = db.execute("INSERT INTO load_log (failed, line) VALUES (?, ?)", (failed, line))
    clear_log(db, (added.lastrowid or 0) - MOST_UNLOGGED)


def unlogged(db: Connection) -> list[tuple[int, bool, str]]:
    return db.execute("SELECT id, failed, line FROM load_log ORDER BY id").fetchall()


def clear_log(db: Connection, up_to: int) -> None:
    db.execute("DELETE FROM load_log WHERE id <= ?", (up_to,))


def username(db: Connection) -> str | None:
    """The bot's, if it has ever run on this database."""
    return next((name for (name,) in db.execute("SELECT username FROM bot").fetchall()), None)


def set_username(db: Connection, name: str) -> None:
    db.execute("INSERT OR REPLACE INTO bot (rowid, username) VALUES (1, ?)", (name,))
