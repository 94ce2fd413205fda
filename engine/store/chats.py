"""Chats, and the two things that happen to a whole one: moving and being forgotten."""

from typing import NamedTuple

from engine.store.database import Connection
from engine.store.rows import first, upsert


class StoredChat(NamedTuple):
    id: int
    language: str = ""
    title: str | None = None
    topic: int | None = None
    catalog: int | None = None
    prompt: str | None = None
    reachable: bool = True


def get(db: Connection, chat: int) -> StoredChat | None:
    return first(db, StoredChat, "chats WHERE id = ?", chat)


def save(db: Connection, chat: StoredChat) -> None:
    upsert(db, "chats", ("id",), **chat._asdict())
    if not chat.reachable:
        db.execute("DELETE FROM pending_alerts WHERE chat = ?", (chat.id,))


def enrol(db: Connection, chat: int) -> None:
    """Gives a row to someone who has none, such as one who has only written in a group."""
    upsert(db, "chats", StoredChat._fields, **StoredChat(chat)._asdict())


def forget(db: Connection, chat: int) -> None:
    db.execute(
        "UPDATE catalogs SET forgotten = forgotten + 1"
        " WHERE id IN (SELECT catalog FROM teachers WHERE chat = ?)",
        (chat,),
    )
    if db.execute("DELETE FROM chats WHERE id = ?", (chat,)).rowcount:
        db.execute("UPDATE erasures SET pending = pending + 1")


def move(db: Connection, old: int, new: int) -> None:
    """Repeatable. Where the new chat has already started the same catalog, the two are merged."""
    if old == new:
        return
    ids = {"old": old, "new": new}
    twin = "chat = :new AND catalog IN (SELECT catalog FROM sessions WHERE chat = :old)"
    db.execute(
        "INSERT INTO chats (id, language, title, catalog, reachable)"
        " SELECT :new, language, title, catalog, 1 FROM chats"
        " WHERE id = :old ON CONFLICT DO UPDATE SET catalog = coalesce(catalog, excluded.catalog)",
        ids,
    )
    # A vote is a position on one ballot, and the later ballot stands.
    with_ballot = "SELECT catalog FROM boards WHERE chat = :new AND ballot NOT NULL"
    outvoted = f"chat = :old AND catalog IN ({with_ballot})"
    db.execute(f"UPDATE members SET vote = NULL WHERE {outvoted}", ids)
    db.execute(f"DELETE FROM boards WHERE {outvoted}", ids)
    for table in ("members", "invitations", "marks", "subscriptions", "boards", "told", "notes"):
        db.execute(f"UPDATE OR IGNORE {table} SET chat = :old WHERE {twin}", ids)
    db.execute(f"DELETE FROM sessions WHERE {twin}", ids)
    db.execute("UPDATE sessions SET chat = :new WHERE chat = :old", ids)
    db.execute("DELETE FROM chats WHERE id = :old", ids)
