"""Answers and marks: the truth that every estimate is computed from."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import msgspec

from engine.catalog.model import Item, Value
from engine.catalog.wishes import Wishes
from engine.learning.history import Answer, Choice, History
from engine.store import sessions, shown
from engine.store.database import Connection
from engine.store.rows import upsert
from engine.store.shown import Snapshot


class CardLayout(NamedTuple):
    """What a card showed of its two items. Columns go by name."""

    lines: tuple[str, ...] | None = None  # None for all of them.
    reasons: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    # Each item's values in the chat's own columns. Snapshots are shared and outlive a /forget.
    own: tuple[dict[str, Value], dict[str, Value]] = ({}, {})

    def pack(self) -> bytes:
        return msgspec.json.encode(self)

    def choice(self, left: Item, right: Item, answer: Answer, because: str | None) -> Choice:
        offered = {Answer.LEFT: self.reasons[0], Answer.RIGHT: self.reasons[1]}.get(answer, ())
        if self.own[0]:
            left, right = (
                replace(x, values=x.values | shown.restored(own))
                for x, own in zip((left, right), self.own, strict=True)
            )
        return Choice(left, right, answer, self.lines, because, offered)


@lru_cache(maxsize=4096)
def layout(packed: bytes | None) -> CardLayout:
    return msgspec.json.decode(packed, type=CardLayout) if packed else CardLayout()


class StoredAnswer(NamedTuple):
    position: int
    question: int
    left_item: int
    right_item: int
    time: int
    card: bytes | None
    choice: Choice


class MarkKind(StrEnum):
    SAVED = "saved"
    HIDDEN = "hidden"


class Mark(NamedTuple):
    kind: MarkKind
    shown: Snapshot
    unit: str | None  # Of its price then.
    teaches: bool  # Whether it counts towards the chat's taste.


_WITH_ITEMS = """answers a JOIN shown_items l ON l.id = a.left_item
    JOIN shown_items r ON r.id = a.right_item"""


def of(db: Connection, chat: int, catalog: int) -> list[StoredAnswer]:
    rows = db.execute(
        "SELECT position, question, left_item, right_item, time, card,"
        " l.content, r.content, answer, because"
        f" FROM {_WITH_ITEMS} WHERE a.catalog = ? AND chat = ? ORDER BY position",
        (catalog, chat),
    )
    return [StoredAnswer._make((*row[:6], _choice(*row[5:]))) for row in rows]


@lru_cache(maxsize=4096)  # Every tap reads all of its chat's answers again.
def _choice(card: bytes | None, left: bytes, right: bytes, answer: str, because: str) -> Choice:
    return layout(card).choice(shown.decode(left), shown.decode(right), Answer(answer), because)


def save(db: Connection, chat: int, catalog: int, answer: StoredAnswer) -> None:
    row, choice = answer._asdict(), answer.choice
    del row["choice"]
    row |= {"chat": chat, "catalog": catalog, "answer": choice.answer, "because": choice.because}
    upsert(db, "answers", ("chat", "catalog", "position"), **row)


def remove(db: Connection, chat: int, catalog: int, position: int) -> None:
    db.execute(
        "DELETE FROM answers WHERE catalog = ? AND chat = ? AND position = ?",
        (catalog, chat, position),
    )


def item_ids(db: Connection, catalog: int) -> dict[int, str]:
    return dict(db.execute("SELECT id, item_id FROM shown_items WHERE catalog = ?", (catalog,)))


def in_catalog(
    db: Connection, catalog: int
) -> Iterator[tuple[int, int, int, str, str, str | None]]:
    """Every answer as (chat, shown A, shown B, answer, UTC time, reason), chat by chat."""
    return db.execute(
        "SELECT chat, left_item, right_item, answer,"
        " strftime('%Y-%m-%dT%H:%M:%SZ', time, 'unixepoch'), because"
        " FROM answers WHERE catalog = ? ORDER BY chat, position",
        (catalog,),
    )


def marks(db: Connection, chat: int, catalog: int) -> dict[str, Mark]:
    """By the id that the item is listed under today, oldest first."""
    rows = db.execute(
        "SELECT m.item_id, kind, s.id, content, unit, teaches"
        " FROM marks m JOIN shown_items s ON s.id = m.shown"
        " WHERE chat = ? AND m.catalog = ? ORDER BY m.rowid",
        (chat, catalog),
    )
    return {
        item_id: Mark(
            MarkKind(kind), Snapshot(shown_id, shown.decode(content)), unit, bool(teaches)
        )
        for item_id, kind, shown_id, content, unit, teaches in rows
    }


def save_mark(db: Connection, chat: int, catalog: int, mark: Mark) -> None:
    db.execute(
        "INSERT OR REPLACE INTO marks (chat, catalog, item_id, kind, shown, unit, teaches)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (chat, catalog, mark.shown.item.id, mark.kind, mark.shown.id, mark.unit, mark.teaches),
    )


def remove_mark(db: Connection, chat: int, catalog: int, item_id: str) -> None:
    db.execute(
        "DELETE FROM marks WHERE chat = ? AND catalog = ? AND item_id = ?", (chat, catalog, item_id)
    )


def stop_teaching(db: Connection, chat: int, catalog: int) -> None:
    db.execute("UPDATE marks SET teaches = 0 WHERE chat = ? AND catalog = ?", (chat, catalog))


def history(answers: Iterable[StoredAnswer], marks: Iterable[Mark], wishes: Wishes) -> History:
    teaching = [mark for mark in marks if mark.teaches]
    saved, hidden = (tuple(x.shown.item for x in teaching if x.kind is kind) for kind in MarkKind)
    return History(tuple(answer.choice for answer in answers), hidden, wishes, saved)


def history_of(db: Connection, chat: int, catalog: int) -> History:
    return history(
        of(db, chat, catalog), marks(db, chat, catalog).values(), sessions.wishes(db, chat, catalog)
    )
