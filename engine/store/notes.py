"""What people have noted on saved items. In a group, each member has a note of their own."""

from typing import NamedTuple

from engine.store import chats
from engine.store.database import Connection
from engine.store.rows import select, upsert


class ItemNote(NamedTuple):
    chat: int
    catalog: int
    item_id: str
    author: int
    title: str
    text: str


def of(db: Connection, chat: int, catalog: int) -> list[ItemNote]:
    return select(
        db, ItemNote, "notes WHERE chat = ? AND catalog = ? ORDER BY rowid", chat, catalog
    )


def by(db: Connection, author: int) -> list[ItemNote]:
    return select(db, ItemNote, "notes WHERE author = ? ORDER BY catalog, rowid", author)


def save(db: Connection, note: ItemNote) -> None:
    """A note with no text deletes the earlier one."""
    if note.text:
        chats.enrol(db, note.author)
        upsert(db, "notes", ItemNote._fields[:4], **note._asdict())
    else:
        statement = "DELETE FROM notes WHERE (chat, catalog, item_id, author) = (?, ?, ?, ?)"
        db.execute(statement, note[:4])
