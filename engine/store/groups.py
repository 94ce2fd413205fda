"""Who chooses together."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from engine.store.database import Connection
from engine.store.rows import first, select, upsert


class Invitation(NamedTuple):
    code: str
    chat: int
    catalog: int


class StoredMember(NamedTuple):
    user: int
    name: str
    joined_at: float
    announced: bool
    set_aside: str  # JSON.
    vote: int | None
    reminded_at: float | None


def invitation(db: Connection, code: str) -> Invitation | None:
    return first(db, Invitation, "invitations WHERE code = ?", code)


def invitation_to(db: Connection, chat: int, catalog: int) -> Invitation | None:
    return first(db, Invitation, "invitations WHERE chat = ? AND catalog = ?", chat, catalog)


def invite(db: Connection, invitation: Invitation) -> None:
    """Ends the group's other invitations to the catalog."""
    db.execute("DELETE FROM invitations WHERE chat = ? AND catalog = ?", invitation[1:])
    upsert(db, "invitations", ("code",), **invitation._asdict())


def members(db: Connection, chat: int, catalog: int) -> list[StoredMember]:
    """In the order of joining."""
    source = "members WHERE chat = ? AND catalog = ? ORDER BY joined_at, user"
    return select(db, StoredMember, source, chat, catalog)


def joined_by(db: Connection, user: int) -> dict[int, str]:
    """Group titles by chat id."""
    query = "SELECT c.id, c.title FROM members m JOIN chats c ON c.id = m.chat WHERE user = ?"
    return dict(db.execute(query, (user,)))


def sharing_lists(db: Connection, user: int, catalog: int | None) -> list[tuple[int, int]]:
    """Other people's lists that the user has joined, each with a group that shares it."""
    query = """SELECT catalog, chat FROM members JOIN catalogs ON id = catalog
        WHERE user = ?1 AND owner != ?1 AND catalog = coalesce(?2, catalog)"""
    return db.execute(query, (user, catalog)).fetchall()


def join(db: Connection, code: str, user: int, name: str, now: float) -> None:
    """Joining again takes back nothing that the group has set aside."""
    db.execute(
        "INSERT OR IGNORE INTO boards (chat, catalog)"
        " SELECT chat, catalog FROM invitations WHERE code = ?",
        (code,),
    )
    db.execute(
        "INSERT INTO members (chat, catalog, user, name, joined_at, announced)"
        " SELECT chat, catalog, ?, ?, ?, 0 FROM invitations WHERE code = ?"
        " ON CONFLICT DO UPDATE SET name = excluded.name",
        (user, name, now, code),
    )


def leave(db: Connection, chat: int, user: int) -> None:
    db.execute("DELETE FROM members WHERE chat = ? AND user = ?", (chat, user))


def remove(db: Connection, chat: int, catalog: int, user: int) -> None:
    query = "DELETE FROM members WHERE chat = ? AND catalog = ? AND user = ?"
    db.execute(query, (chat, catalog, user))


def announce(db: Connection, chat: int, catalog: int, users: Iterable[int]) -> None:
    db.executemany(
        "UPDATE members SET announced = 1 WHERE chat = ? AND catalog = ? AND user = ?",
        [(chat, catalog, user) for user in users],
    )


def remind(db: Connection, chat: int, catalog: int, users: Iterable[int], now: float) -> None:
    db.executemany(
        "UPDATE members SET reminded_at = ? WHERE chat = ? AND catalog = ? AND user = ?",
        [(now, chat, catalog, user) for user in users],
    )


def set_aside(db: Connection, chat: int, catalog: int, user: int, columns: Iterable[str]) -> None:
    db.execute(
        "UPDATE members SET set_aside = ? WHERE chat = ? AND catalog = ? AND user = ?",
        (json.dumps(sorted(columns)), chat, catalog, user),
    )


def vote(db: Connection, chat: int, catalog: int, user: int, position: int) -> None:
    db.execute(
        "UPDATE members SET vote = ? WHERE chat = ? AND catalog = ? AND user = ?",
        (position, chat, catalog, user),
    )


def of_member(db: Connection, user: int, catalog: int) -> list[int]:
    """The groups that a person has joined in this catalog, the latest first."""
    query = "SELECT chat FROM members WHERE user = ? AND catalog = ? ORDER BY joined_at DESC"
    return [chat for (chat,) in db.execute(query, (user, catalog))]
