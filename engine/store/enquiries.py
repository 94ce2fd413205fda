"""Customers' questions about items."""

from collections.abc import Callable
from typing import NamedTuple

from engine.store import chats
from engine.store.database import Connection
from engine.store.rows import first, select, upsert


class Enquiry(NamedTuple):
    id: int
    chat: int
    catalog: int
    name: str  # The customer's.
    item: str  # Its title.
    started: float
    is_open: bool = True
    unanswered: int = 1


def get(db: Connection, enquiry: int) -> Enquiry | None:
    return first(db, Enquiry, "enquiries WHERE id = ?", enquiry)


def add(db: Connection, enquiry: Enquiry) -> None:
    upsert(db, "enquiries", ("id",), **enquiry._asdict())


def started_since(db: Connection, chat: int, since: float) -> int:
    query = "SELECT count(*) FROM enquiries WHERE chat = ? AND started >= ?"
    return int(db.execute(query, (chat, since)).fetchone()[0])


def count_message(db: Connection, enquiry: int, *, is_reply: bool) -> None:
    statement = "UPDATE enquiries SET unanswered = iif(?, 0, unanswered + 1) WHERE id = ?"
    db.execute(statement, (is_reply, enquiry))


def uncount_message(db: Connection, enquiry: int | None) -> None:
    db.execute("UPDATE enquiries SET unanswered = max(0, unanswered - 1) WHERE id = ?", (enquiry,))


def end(db: Connection, enquiry: int) -> None:
    db.execute("UPDATE enquiries SET is_open = 0 WHERE id = ?", (enquiry,))


def unanswered(db: Connection, most: int) -> list[Enquiry]:
    """The latest first."""
    source = "enquiries WHERE is_open AND unanswered ORDER BY started DESC LIMIT ?"
    return select(db, Enquiry, source, most)


def replace_prompt(db: Connection, chat: int, change: Callable[[str | None], str | None]) -> None:
    if known := chats.get(db, chat):
        db.execute("UPDATE chats SET prompt = ? WHERE id = ?", (change(known.prompt), chat))
