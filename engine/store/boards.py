"""Where each group's choice stands, and when its message must be drawn again."""

from typing import NamedTuple

from engine.store.database import Connection
from engine.store.rows import first, select, upsert


class StoredBoard(NamedTuple):
    chat: int
    catalog: int
    changes: int = 0
    hurried: bool = False
    heard: int = 0
    among: int | None = None
    ballot: int | None = None
    finalists: str = "[]"
    chosen: str | None = None
    chosen_title: str | None = None
    is_searching: bool = False


def get(db: Connection, chat: int, catalog: int) -> StoredBoard:
    found = first(db, StoredBoard, "boards WHERE chat = ? AND catalog = ?", chat, catalog)
    return found or StoredBoard(chat, catalog)


def due(db: Connection, now: float) -> list[StoredBoard]:
    reachable = "(SELECT reachable FROM chats WHERE id = chat)"
    return select(db, StoredBoard, f"boards WHERE due <= ? AND {reachable} ORDER BY due", now)


def touch(db: Connection, chat: int, catalog: int, *, hurry: bool = False) -> None:
    upsert(db, "boards", ("chat", "catalog"), chat=chat, catalog=catalog)
    db.execute(
        "UPDATE boards SET changes = changes + 1, due = 0, hurried = hurried OR ?1,"
        " is_searching = is_searching AND NOT ?1 WHERE chat = ?2 AND catalog = ?3",
        (hurry, chat, catalog),
    )


def save(db: Connection, board: StoredBoard, until: float | None) -> None:
    """It is next due at `until`, or at once if it has changed since it was read."""
    key = board.chat, board.catalog
    now = get(db, *key)
    if now.ballot != board.ballot:
        db.execute("UPDATE members SET vote = NULL WHERE chat = ? AND catalog = ?", key)
    due = until if now.changes == board.changes else 0
    db.execute(
        "UPDATE boards SET (hurried, heard, among, ballot, finalists, chosen, chosen_title, due)"
        " = (:hurried, :heard, :among, :ballot, :finalists, :chosen, :chosen_title, :due)"
        " WHERE chat = :chat AND catalog = :catalog",
        board._asdict() | {"due": due},
    )


def postpone(db: Connection, chat: int, catalog: int, until: float | None) -> None:
    db.execute("UPDATE boards SET due = ? WHERE chat = ? AND catalog = ?", (until, chat, catalog))


def keep_searching(db: Connection, chat: int, catalog: int) -> None:
    """Calls off any vote, and withdraws any winner."""
    touch(db, chat, catalog)
    save(db, StoredBoard(chat, catalog), until=0)
    db.execute("UPDATE boards SET is_searching = 1 WHERE chat = ? AND catalog = ?", (chat, catalog))
