"""Each chat's Gaussian belief and SVM estimate, as bytes."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.store.database import Connection, in_batches
from engine.store.rows import first, upsert

UNFITTED = b"?"  # In place of an SVM, whose weights take four bytes each.


class Estimates(NamedTuple):
    prior: int
    mean: bytes
    effects: bytes
    sites: bytes
    own: bytes
    svm: bytes

    @property
    def has_svm(self) -> bool:
        return self.svm != UNFITTED


def get(db: Connection, chat: int, catalog: int) -> Estimates | None:
    return first(db, Estimates, "estimates WHERE chat = ? AND catalog = ?", chat, catalog)


def save(db: Connection, chat: int, catalog: int, estimates: Estimates) -> None:
    upsert(db, "estimates", ("chat", "catalog"), chat=chat, catalog=catalog, **estimates._asdict())


def behind(db: Connection, catalog: int, prior: int, most: int = -1) -> list[int]:
    """Chats whose estimates were fitted under another prior."""
    rows = db.execute(
        "SELECT chat FROM estimates WHERE catalog = ? AND prior != ? LIMIT ?",
        (catalog, prior, most),
    )
    return [chat for (chat,) in rows]


def awaiting_svm(db: Connection, quiet_since: float, most: int = -1) -> list[tuple[int, int]]:
    """Each (chat, catalog) whose SVM is unfitted and whose last answer came before that time."""
    query = """SELECT chat, catalog FROM estimates e WHERE length(svm) = 1 AND NOT EXISTS
        (SELECT 1 FROM answers WHERE chat = e.chat AND catalog = e.catalog AND time > ?) LIMIT ?"""
    return db.execute(query, (quiet_since, most)).fetchall()


def replace(
    db: Connection, catalog: int, changes: Iterable[tuple[int, Estimates, Estimates]]
) -> None:
    """Applies each (chat, old, new), unless a tap has replaced the old one meanwhile."""
    columns, marks = ", ".join(Estimates._fields), ", ".join("?" * len(Estimates._fields))
    in_batches(
        db,
        f"UPDATE estimates SET ({columns}) = ({marks})"
        f" WHERE chat = ? AND catalog = ? AND ({columns}) = ({marks})",
        ((*new, chat, catalog, *old) for chat, old, new in changes),
        size=100,
    )
