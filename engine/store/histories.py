"""When each item was first listed, and its recent prices."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

import msgspec

from engine.store.database import Connection, in_batches
from engine.store.rows import as_list

MOST_PRICES = 24  # Of one item, over all its offers.
_AMONG = "catalog = ? AND item_id IN (SELECT value FROM json_each(?))"


class PastPrice(NamedTuple):
    offer: str  # Its key.
    price: float
    since: float | None  # None for the price that it was first seen at.


class ItemHistory(NamedTuple):
    listed_at: float | None = None  # None if it came with the catalog's first load.
    prices: tuple[PastPrice, ...] = ()  # Oldest first. Empty until one changes.

    def of_offer(self, key: str) -> list[PastPrice]:
        return [past for past in self.prices if past.offer == key]


_decode = msgspec.json.Decoder(tuple[PastPrice, ...]).decode


def of(db: Connection, catalog: int, item_ids: Iterable[str]) -> dict[str, ItemHistory]:
    query = f"SELECT item_id, listed_at, prices FROM item_histories WHERE {_AMONG}"
    rows = db.execute(query, (catalog, as_list(item_ids)))
    return {item_id: ItemHistory(time, _decode(prices)) for item_id, time, prices in rows}


def save(db: Connection, catalog: int, histories: Mapping[str, ItemHistory]) -> None:
    rows = (
        (catalog, item_id, time, msgspec.json.encode(prices[-MOST_PRICES:]))
        for item_id, (time, prices) in histories.items()
    )
    in_batches(db, "INSERT OR REPLACE INTO item_histories VALUES (?, ?, ?, ?)", rows)


def listed_since(db: Connection, catalog: int, since: float) -> list[str]:
    query = "SELECT item_id FROM item_histories WHERE catalog = ? AND listed_at >= ?"
    return [item_id for (item_id,) in db.execute(query, (catalog, since))]


def forget_prices(db: Connection, catalog: int, item_ids: Iterable[str]) -> None:
    statement = f"UPDATE item_histories SET prices = x'5b5d' WHERE {_AMONG}"
    db.execute(statement, (catalog, as_list(item_ids)))


def prune(db: Connection, catalog: int, listed: Container[str]) -> None:
    """Deletes those of items that are neither listed nor still remembered as having left."""
    query = """SELECT item_id FROM item_histories WHERE catalog = ?1
        AND item_id NOT IN (SELECT item_id FROM departures WHERE catalog = ?1)"""
    gone = [(catalog, x) for (x,) in db.execute(query, (catalog,)) if x not in listed]
    in_batches(db, "DELETE FROM item_histories WHERE catalog = ? AND item_id = ?", gone)
