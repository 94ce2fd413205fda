"""What chats and alerts know of an item passes on when its id changes."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.catalog.model import Item
from engine.store import shown
from engine.store.database import Connection
from engine.store.rows import as_list

_AMONG = "catalog = ?1 AND item_id IN (SELECT value FROM json_each(?2))"
_TOLD = "chat, item_id, variant, price, unit, round"
_MARK = "(chat, catalog, item_id) = (?, ?, ?)"


class Half(NamedTuple):
    """One of two items that were taken for one."""

    id: str
    price: float | None  # The lowest of its own offers, before they parted.
    is_the_one: Callable[[Item], bool]  # Whether it is what somebody was shown.


def rename(db: Connection, catalog: int, new_ids: Mapping[str, str]) -> None:
    """For items that were listed again, or joined others. Where a chat knows both, saving beats
    hiding and the lower price stands."""
    query = f"SELECT chat, item_id, kind FROM marks WHERE {_AMONG}"
    for chat, old, kind in db.execute(query, (catalog, as_list(new_ids))).fetchall():
        clash = "REPLACE" if kind == "saved" else "IGNORE"
        statement = f"UPDATE OR {clash} marks SET item_id = ? WHERE {_MARK}"
        db.execute(statement, (new_ids[old], chat, catalog, old))
        db.execute(f"DELETE FROM marks WHERE {_MARK}", (chat, catalog, old))
    query = f"DELETE FROM told WHERE {_AMONG} RETURNING {_TOLD}"
    rows = db.execute(query, (catalog, as_list(new_ids))).fetchall()
    _tell(db, [(chat, catalog, new_ids[old], *rest) for chat, old, *rest in rows])
    for table in ("news", "departures", "absent_offers", "item_histories", "notes"):
        db.executemany(
            f"UPDATE OR IGNORE {table} SET item_id = ? WHERE catalog = ? AND item_id = ?",
            [(new, catalog, old) for old, new in new_ids.items()],
        )
    # Answers and buttons still hold the old ids, so a departure that matches nothing keeps each.
    db.executemany(
        "INSERT OR IGNORE INTO departures VALUES (?, ?, '', 0, 0, x'7b7d', unixepoch())",
        [(catalog, old) for old in new_ids],
    )


def split(db: Connection, catalog: int, halves: Mapping[str, tuple[Half, Half]]) -> None:
    """By the old id, which the first half keeps. A mark goes with what the person was shown."""
    marks = db.execute(
        "SELECT chat, m.item_id, content FROM (SELECT * FROM marks"
        f" WHERE {_AMONG}) m JOIN shown_items s ON s.id = m.shown",
        (catalog, as_list(halves)),
    )
    for chat, old, content in marks.fetchall():
        seen, (staying, leaving) = shown.decode(content), halves[old]
        if leaving.is_the_one(seen):
            db.execute(
                "INSERT OR IGNORE INTO marks (chat, catalog, item_id, kind, shown, unit, teaches)"
                f" SELECT chat, catalog, ?, kind, shown, unit, teaches FROM marks WHERE {_MARK}",
                (leaving.id, chat, catalog, old),
            )
            db.execute(
                "INSERT OR IGNORE INTO notes"
                f" SELECT chat, catalog, ?, author, title, text FROM notes WHERE {_MARK}",
                (leaving.id, chat, catalog, old),
            )
            if not staying.is_the_one(seen):
                for table in ("marks", "notes"):
                    db.execute(f"DELETE FROM {table} WHERE {_MARK}", (chat, catalog, old))
    query = f"DELETE FROM told WHERE {_AMONG} RETURNING {_TOLD}"
    # The cheaper half's price must not silence a cut of the dearer one's.
    _tell(
        db,
        [
            (chat, catalog, half.id, variant, price and max(price, half.price or 0), *rest)
            for chat, old, variant, price, *rest in db.execute(
                query, (catalog, as_list(halves))
            ).fetchall()
            for half in halves[old]
        ],
    )


def _tell(db: Connection, rows: list[tuple[object, ...]]) -> None:
    db.executemany(
        "INSERT INTO told VALUES (?, ?, ?, ?, ?5, ?, ?)"
        " ON CONFLICT DO UPDATE SET price = coalesce(min(price, ?5), price, ?5)",
        rows,
    )
