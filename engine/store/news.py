"""What refreshes brought, until every chat that may want to hear it has been asked."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import msgspec

from engine.catalog.model import Value
from engine.store import shown
from engine.store.alerts import Pending
from engine.store.database import Connection, in_batches
from engine.store.departures import PastOffer
from engine.store.rows import as_list

_OFFERS = "\x1foffers"  # Among the values. No header holds a control character.


class Before(NamedTuple):
    """How an item was, as far as it has changed."""

    values: dict[str, Value]
    offers: dict[str, PastOffer | None]  # By key. None for one that is new.


News = dict[str, Before | None]  # By item. None for one that was never seen before.


def replace_round(
    db: Connection, catalog: int, news_round: int, news: Mapping[str, Before | None]
) -> None:
    """A load that failed, or was rolled back at once, may have left rows in this round."""
    db.execute("DELETE FROM news WHERE catalog = ? AND round = ?", (catalog, news_round))
    rows = ((catalog, item_id, news_round, _packed(before)) for item_id, before in news.items())
    in_batches(db, "INSERT INTO news (catalog, item_id, round, before) VALUES (?, ?, ?, ?)", rows)


def in_rounds(db: Connection, catalog: int, first: int, last: int) -> set[str]:
    query = "SELECT item_id FROM news WHERE catalog = ? AND round BETWEEN ? AND ?"
    return {item_id for (item_id,) in db.execute(query, (catalog, first, last))}


def about(db: Connection, pending: Pending, item_ids: Iterable[str]) -> News:
    """For those items that had news, how they were before all of the pending rounds."""
    rows = db.execute(
        "SELECT item_id, before FROM news WHERE catalog = ? AND round BETWEEN ? AND ?"
        " AND item_id IN (SELECT value FROM json_each(?)) ORDER BY round DESC",
        (pending.catalog, pending.first_round, pending.last_round, as_list(item_ids)),
    )
    news: News = {}
    for item_id, packed in rows:
        first, later = _unpacked(packed), news.get(item_id) or Before({}, {})
        news[item_id] = first and Before(later.values | first.values, later.offers | first.offers)
    return news


def close_round(db: Connection, catalog: int, news_round: int, old: int, new: int) -> None:
    """Records that alerts are decided up to version `new`, unless a rollback came between."""
    db.execute(
        "UPDATE catalogs SET news_round = ?, announced = iif(version = ?, ?, announced)"
        " WHERE id = ? AND announced = ?",
        (news_round, new, new, catalog, old),
    )
    done = db.execute(
        "SELECT catalog, item_id, round FROM news WHERE catalog = ?1 AND round <"
        " coalesce((SELECT min(first_round) FROM pending_alerts WHERE catalog = ?1), ?2)",
        (catalog, news_round),
    )
    statement = "DELETE FROM news WHERE catalog = ? AND item_id = ? AND round = ?"
    in_batches(db, statement, done.fetchall())


def forget_amounts(db: Connection, catalog: int, columns: Collection[str]) -> None:
    """Once columns have changed their unit, what they held before is no measure of a drop."""
    if not columns:
        return
    db.execute("UPDATE absent_offers SET price = NULL WHERE catalog = ?", (catalog,))
    db.execute("UPDATE item_histories SET prices = x'5b5d' WHERE catalog = ?", (catalog,))
    query = "SELECT item_id, round, before FROM news WHERE catalog = ?"
    for item_id, news_round, packed in db.execute(query, (catalog,)).fetchall():
        if before := _unpacked(packed):
            rest = {name: x for name, x in before.values.items() if name not in columns}
            db.execute(
                "UPDATE news SET before = ? WHERE catalog = ? AND item_id = ? AND round = ?",
                (_packed(Before(rest, {})), catalog, item_id, news_round),
            )


def _packed(before: Before | None) -> bytes | None:
    return before and msgspec.json.encode(before.values | {_OFFERS: before.offers})


def _unpacked(packed: bytes | None) -> Before | None:
    if packed is None:
        return None
    values = msgspec.json.decode(packed)
    offers = msgspec.convert(values.pop(_OFFERS, {}), dict[str, PastOffer | None])
    return Before(shown.restored(values), offers)
