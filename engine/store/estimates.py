"""Each chat's Gaussian belief and SVM estimate, as bytes."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.store.database import Connection, in_batches


class Estimates(NamedTuple):
    prior: int
    mean: bytes
    effects: bytes
    sites: bytes
    svm: bytes


def get(db: Connection, chat: int, catalog: int) -> Estimates | None:
    row = db.execute(
        "SELECT prior, mean, effects, sites, svm FROM estimates WHERE chat = ? AND catalog = ?",
        (chat, catalog),
    ).fetchone()
    return Estimates(*row) if row else None


def save(db: Connection, chat: int, catalog: int, estimates: Estimates) -> None:
    db.execute(
        "INSERT INTO estimates VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE"
        " SET prior = ?3, mean = ?4, effects = ?5, sites = ?6, svm = ?7",
        (chat, catalog, *estimates),
    )


def behind(db: Connection, catalog: int, prior: int, most: int = -1) -> list[int]:
    """Chats whose estimates were fitted under another prior."""
    rows = db.execute(
        "SELECT chat FROM estimates WHERE catalog = ? AND prior != ? LIMIT ?",
        (catalog, prior, most),
    )
    return [chat for (chat,) in rows]


def replace(
    db: Connection, catalog: int, changes: Iterable[tuple[int, Estimates, Estimates]]
) -> None:
    """Applies each (chat, old, new), unless a tap has replaced the old one meanwhile."""
    in_batches(
        db,
        "UPDATE estimates SET prior = ?, mean = ?, effects = ?, sites = ?, svm = ?"
        " WHERE chat = ? AND catalog = ? AND (prior, mean, effects, sites, svm) = (?, ?, ?, ?, ?)",
        ((*new, chat, catalog, *old) for chat, old, new in changes),
        size=100,
    )
