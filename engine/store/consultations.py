"""What waits for the language model, how often it was called today, and what it proposed."""

from typing import NamedTuple

from engine.store import chats
from engine.store.database import Connection
from engine.store.days import today
from engine.store.rows import select

SLOT = "model:"  # With a consultation's ticket, the slot of its message.


class StoredConsultation(NamedTuple):
    id: int
    chat: int
    content: bytes


def add(db: Connection, chat: int, content: bytes) -> None:
    chats.enrol(db, chat)
    if not count(db, chat):  # Earlier ones have no more use for the messages that they held.
        db.execute("DELETE FROM slots WHERE chat = ? AND slot LIKE ?", (chat, f"{SLOT}%"))
    db.execute("INSERT INTO consultations (chat, content) VALUES (?, ?)", (chat, content))


def count(db: Connection, chat: int) -> int:
    return int(
        db.execute("SELECT count(*) FROM consultations WHERE chat = ?", (chat,)).fetchone()[0]
    )


def firsts(db: Connection) -> list[StoredConsultation]:
    """The oldest of each chat."""
    oldest = "SELECT min(id) FROM consultations GROUP BY chat"
    return select(db, StoredConsultation, f"consultations WHERE id IN ({oldest})")


def finish(db: Connection, consultation: int) -> bool:
    """False if its chat has been forgotten meanwhile."""
    return bool(db.execute("DELETE FROM consultations WHERE id = ?", (consultation,)).rowcount)


def calls_today(db: Connection, chat: int) -> tuple[int, int]:
    """The chat's, and everybody's."""
    own = "SELECT total(calls) FROM model_calls WHERE chat = ?"
    row = db.execute(f"SELECT ({own}), calls FROM model_day WHERE day = ?", (chat, today()))
    return next(((int(mine), everybody) for mine, everybody in row.fetchall()), (0, 0))


def add_call(db: Connection, chat: int) -> None:
    if db.execute("UPDATE model_day SET day = ?1, calls = 0 WHERE day != ?1", (today(),)).rowcount:
        db.execute("DELETE FROM model_calls")
    db.execute("UPDATE model_day SET calls = calls + 1")
    db.execute(
        "INSERT INTO model_calls SELECT id, 1 FROM chats WHERE id = ?"
        " ON CONFLICT DO UPDATE SET calls = calls + 1",
        (chat,),
    )


def proposal(db: Connection, catalog: int) -> bytes | None:
    rows = db.execute("SELECT content FROM proposals WHERE catalog = ?", (catalog,)).fetchall()
    return next((content for (content,) in rows), None)


def set_proposal(db: Connection, catalog: int, content: bytes | None) -> None:
    db.execute("DELETE FROM proposals WHERE catalog = ?", (catalog,))
    if content:
        db.execute(
            "INSERT INTO proposals SELECT id, ? FROM catalogs WHERE id = ?", (content, catalog)
        )
