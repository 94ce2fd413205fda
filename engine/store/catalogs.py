"""Catalogs by name: where each points and who may open it."""

import secrets
from typing import NamedTuple

from engine.store.database import Connection, in_batches
from engine.store.rows import first, select, update_row


class Entry(NamedTuple):
    """Columns of `catalogs`, then the facts of its published version."""

    id: int
    name: str
    secret: str
    listed: bool
    version: int
    previous: int | None
    announced: int
    news_round: int
    forgotten: int
    title: str | None
    greeting: str | None
    language: str | None  # For people whose own the bot does not speak.
    takes_questions: bool
    owner: int | None  # A list's. None for an operator's catalog.
    created_at: float
    subscribers_of: int | None  # The channel, if only its subscribers may open it.
    size: int
    scaling: int
    prior: int

    @property
    def label(self) -> str:
        """The name that people see."""
        return self.title or self.name


_PUBLISHED = """(
    SELECT c.*, v.size, v.scaling, (SELECT max(id) FROM priors WHERE scaling = v.scaling) AS prior
    FROM catalogs c JOIN versions v ON v.id = c.version WHERE c.name IS NOT NULL)"""


def published(db: Connection) -> list[Entry]:
    return select(db, Entry, f"{_PUBLISHED} ORDER BY name")


def public(db: Connection) -> list[Entry]:
    """The operators' catalogs, without people's lists."""
    return select(db, Entry, f"{_PUBLISHED} WHERE owner IS NULL ORDER BY name")


def owned(db: Connection, owner: int) -> list[Entry]:
    return select(db, Entry, f"{_PUBLISHED} WHERE owner = ? ORDER BY id", owner)


def lists_open_to(db: Connection, chat: int) -> list[Entry]:
    """A person's own and those that they joined a group in, or the ones that a group was given."""
    ids = """SELECT id FROM catalogs WHERE owner = ?1
        UNION SELECT catalog FROM members WHERE user = ?1
        UNION SELECT s.catalog FROM sessions s JOIN chats g ON g.id = s.chat
            WHERE g.id = ?1 AND g.title NOT NULL"""
    where = f"WHERE id IN ({ids}) AND +owner NOT NULL ORDER BY owner != ?1, id"
    return select(db, Entry, f"{_PUBLISHED} {where}", chat)


def by_id(db: Connection, catalog: int | None) -> Entry | None:
    return first(db, Entry, f"{_PUBLISHED} WHERE id = ?", catalog)


def by_name(db: Connection, name: str) -> Entry | None:
    return first(db, Entry, f"{_PUBLISHED} WHERE name = ?", name.lower())


def by_secret(db: Connection, secret: str) -> Entry | None:
    return first(db, Entry, f"{_PUBLISHED} WHERE secret = ?", secret)


def reserve(db: Connection, name: str) -> int:
    """The id for a name. Nobody sees the catalog until it points at a version."""
    statement = (
        "INSERT OR IGNORE INTO catalogs (name, secret, created_at) VALUES (?, ?, unixepoch())"
    )
    db.execute(statement, (name, secrets.token_hex(16)))
    return int(db.execute("SELECT id FROM catalogs WHERE name = ?", (name,)).fetchone()[0])


def update(db: Connection, catalog: int, **fields: object) -> None:
    update_row(db, "catalogs", catalog, fields)


def roll_back(db: Connection, catalog: int, version: int) -> bool:
    """Swaps `version` for the one before it, with no alerts. False if it is no longer current."""
    swap = db.execute(
        "UPDATE catalogs SET version = previous, previous = version, announced = previous"
        " WHERE id = ? AND version = ? AND previous IS NOT NULL",
        (catalog, version),
    )
    return bool(swap.rowcount)


def drop(db: Connection, catalog: int) -> None:
    """Takes a catalog away at once. `purge_dropped` removes its rows, which can take a while."""
    update(db, catalog, **dict.fromkeys(("name", "version", "previous", "announced")))
    db.execute("DELETE FROM sources WHERE catalog = ?", (catalog,))


def dropped(db: Connection) -> list[int]:
    return [catalog for (catalog,) in db.execute("SELECT id FROM catalogs WHERE name IS NULL")]


def purge_dropped(db: Connection) -> None:
    for catalog in dropped(db):
        sessions = db.execute("SELECT chat, catalog FROM sessions WHERE catalog = ?", (catalog,))
        statement = "DELETE FROM sessions WHERE chat = ? AND catalog = ?"
        in_batches(db, statement, sessions.fetchall(), size=50)
        shown = db.execute("SELECT id FROM shown_items WHERE catalog = ?", (catalog,))
        in_batches(db, "DELETE FROM shown_items WHERE id = ?", shown.fetchall())
        db.execute("DELETE FROM catalogs WHERE id = ?", (catalog,))


def count_refit(db: Connection, entry: Entry) -> None:
    """The crowd prior no longer holds those who were forgotten when `entry` was read."""
    db.execute(
        "UPDATE catalogs SET forgotten = forgotten - ? WHERE id = ?", (entry.forgotten, entry.id)
    )
