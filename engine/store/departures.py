"""Listings and offers that have left a catalog. There may be millions, so they stay on the disk."""

import time
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import msgspec

from engine.catalog.offers import Options
from engine.store.database import Connection, in_batches
from engine.store.rows import as_list

KEPT_SECONDS = 180 * 86400
FLAPPING_SECONDS = 3 * 86400  # A shorter absence may be a fault of the source.
_IN = "IN (SELECT value FROM json_each(?2))"


class Departure(NamedTuple):
    item_id: str
    source: str
    fingerprint: int
    own_key: int | None
    traits: dict[str, str]


class PastOffer(NamedTuple):
    price: float | None
    options: Options
    is_sold_out: bool = False


Absent = dict[str, dict[str, PastOffer]]  # By item, then by the offer's key.


def find(db: Connection, catalog: int, column: str, among: Collection[object]) -> list[Departure]:
    """`column` is item_id, fingerprint or own_key."""
    query = f"SELECT {', '.join(Departure._fields)} FROM departures WHERE catalog = ?1 AND {column}"
    rows = db.execute(f"{query} {_IN}", (catalog, as_list(among)))
    return [Departure._make((*row[:-1], msgspec.json.decode(row[-1]))) for row in rows]


def add(db: Connection, catalog: int, departures: Iterable[Departure], now: float) -> None:
    rows = ((catalog, *x[:-1], msgspec.json.encode(x.traits), now) for x in departures)
    in_batches(db, "INSERT OR REPLACE INTO departures VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    for table in ("departures", "absent_offers"):
        # The id of an item that somebody saved or hid must never go to another.
        db.execute(
            f"DELETE FROM {table} WHERE catalog = ?1 AND time < ?2"
            " AND item_id NOT IN (SELECT item_id FROM marks WHERE catalog = ?1)",
            (catalog, now - KEPT_SECONDS),
        )


def absent(db: Connection, catalog: int, item_ids: Collection[str]) -> Absent:
    """One that has been away for days counts as sold out, since many feeds just leave those out."""
    query = "SELECT item_id, offer, price, options, is_sold_out OR time < ?3 FROM absent_offers"
    found: Absent = {}
    for item_id, key, price, options, is_sold_out in db.execute(
        f"{query} WHERE catalog = ?1 AND item_id {_IN}",
        (catalog, as_list(item_ids), time.time() - FLAPPING_SECONDS),
    ):
        offer = PastOffer(price, msgspec.json.decode(options, type=Options), bool(is_sold_out))
        found.setdefault(item_id, {})[key] = offer
    return found


def add_absent(db: Connection, catalog: int, offers: Absent, now: float) -> None:
    """One that had lost its price before it left keeps the last that it had."""
    in_batches(
        db,
        "INSERT INTO absent_offers VALUES (?, ?, ?, ?4, ?5, 0, ?6) ON CONFLICT DO UPDATE"
        " SET price = coalesce(?4, price), options = ?5, is_sold_out = 0, time = ?6",
        (
            (catalog, item_id, key, offer.price, msgspec.json.encode(offer.options), now)
            for item_id, own in offers.items()
            for key, offer in own.items()
        ),
    )


def mark_sold_out(db: Connection, catalog: int, keys: Mapping[str, Collection[str]]) -> None:
    """By item. An offer that was never in stock here will simply be new."""
    changed = [
        (catalog, item_id, key)
        for item_id, own in absent(db, catalog, keys).items()
        for key, offer in own.items()
        if not offer.is_sold_out and key in keys[item_id]
    ]
    statement = (
        "UPDATE absent_offers SET is_sold_out = 1 WHERE (catalog, item_id, offer) = (?, ?, ?)"
    )
    in_batches(db, statement, changed)
