"""Who wants alerts, which are pending and what each chat has been told."""

from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

from engine.store import histories
from engine.store.database import Connection, in_batches
from engine.store.rows import as_list, first, upsert

EVERY_MATCH = 0  # In place of the size of a top.
Prices = dict[tuple[str, str], float | None]  # By an item's id and a variant's name.


class Subscription(NamedTuple):
    chat: int
    catalog: int
    active: bool = False
    top: int = 10
    daily: bool = False
    quiet_from: int = 0
    quiet_until: int = 0
    utc_offset: int | None = None
    sent_at: float = 0.0


class Pending(NamedTuple):
    chat: int
    catalog: int
    first_round: int
    last_round: int
    due: float


class Listener(NamedTuple):
    chat: int
    top: int
    limits: bytes
    mean: bytes | None  # These are None where no stored belief can stand in.
    effects: bytes | None
    own: bytes | None


def subscription(db: Connection, chat: int, catalog: int) -> Subscription:
    found = first(db, Subscription, "subscriptions WHERE catalog = ? AND chat = ?", catalog, chat)
    return found or Subscription(chat, catalog)


def subscribe(db: Connection, wanted: Subscription) -> None:
    upsert(db, "subscriptions", ("chat", "catalog", "sent_at"), **wanted._asdict())
    if wanted.active:
        postpone(db, wanted.chat, wanted.catalog, 0)  # Its time is worked out again when it is due.
    else:
        db.execute(
            "DELETE FROM pending_alerts WHERE chat = ? AND catalog = ?",
            (wanted.chat, wanted.catalog),
        )


def anyone_listens(db: Connection, catalog: int) -> bool:
    query = "SELECT 1 FROM subscriptions WHERE catalog = ? AND active LIMIT 1"
    return db.execute(query, (catalog,)).fetchone() is not None


def listeners(
    db: Connection, catalog: int, scaling: int, min_answers: int, size: int
) -> Iterator[list[Listener]]:
    """In batches, with no read left open between them."""
    query = """SELECT w.chat, w.top, s.limits, e.mean, e.effects, e.own
        FROM subscriptions w
        JOIN sessions s ON s.chat = w.chat AND s.catalog = w.catalog
        JOIN chats c ON c.id = w.chat
        LEFT JOIN estimates e ON e.chat = w.chat AND e.catalog = w.catalog
            AND c.title IS NULL AND +e.prior IN (SELECT id FROM priors WHERE scaling = ?)
        WHERE w.catalog = ? AND w.chat > ? AND w.active AND c.reachable
            AND (s.answered >= ? OR s.progress >= 1 OR c.title IS NOT NULL OR NOT w.top)
        ORDER BY w.chat LIMIT ?"""
    after = -(2**63)
    while batch := db.execute(query, (scaling, catalog, after, min_answers, size)).fetchall():
        yield list(map(Listener._make, batch))
        after = batch[-1][0]


def marks_between(
    db: Connection, catalog: int, first: int, last: int
) -> list[tuple[int, str, str]]:
    """(chat, item id, kind) for a range of chats."""
    return db.execute(
        "SELECT chat, item_id, kind FROM marks WHERE chat BETWEEN ? AND ? AND catalog = ?",
        (first, last, catalog),
    ).fetchall()


def add_pending(
    db: Connection, catalog: int, news_round: int, chats: Iterable[int], now: float
) -> None:
    in_batches(
        db,
        "INSERT INTO pending_alerts (chat, catalog, first_round, last_round, due)"
        " SELECT chat, catalog, ?3, ?3, ?4 FROM subscriptions"
        " WHERE catalog = ?2 AND chat = ?1 AND active ON CONFLICT DO UPDATE SET last_round = ?3",
        ((chat, catalog, news_round, now) for chat in chats),
        size=1000,
    )


def due(db: Connection, now: float) -> Generator[Pending]:
    rows = db.execute(
        f"SELECT {', '.join(Pending._fields)} FROM pending_alerts WHERE due <= ? ORDER BY due",
        (now,),
    )
    try:
        yield from map(Pending._make, rows)
    finally:
        rows.close()  # An open read would pin the write-ahead log.


def pending_for(db: Connection, chat: int, catalog: int) -> Pending | None:
    return first(db, Pending, "pending_alerts WHERE chat = ? AND catalog = ?", chat, catalog)


def postpone(db: Connection, chat: int, catalog: int, until: float) -> None:
    db.execute(
        "UPDATE pending_alerts SET due = ? WHERE chat = ? AND catalog = ?", (until, chat, catalog)
    )


def settle(db: Connection, pending: Pending, sent_at: float | None) -> None:
    """Closes the rounds that `pending` covered. One that arrived since stays pending."""
    where = "WHERE chat = :chat AND catalog = :catalog"
    fields = {**pending._asdict(), "sent_at": sent_at}
    db.execute(f"DELETE FROM pending_alerts {where} AND last_round <= :last_round", fields)
    db.execute(f"UPDATE pending_alerts SET first_round = :last_round + 1 {where}", fields)
    if sent_at:
        db.execute(f"UPDATE subscriptions SET sent_at = :sent_at {where}", fields)


def told(db: Connection, chat: int, catalog: int, unit: str | None) -> Prices:
    """The prices last told. One that was in another unit is None."""
    query = """SELECT item_id, variant, iif(coalesce(unit, ?3) IS ?3, price, NULL) FROM told
        WHERE chat = ?1 AND catalog = ?2"""
    return {(item, variant): x for item, variant, x in db.execute(query, (chat, catalog, unit))}


def announced(db: Connection, chat: int, catalog: int, since_round: int) -> Prices:
    query = "SELECT item_id, variant, price FROM told WHERE chat = ? AND catalog = ? AND round >= ?"
    rows = db.execute(query, (chat, catalog, since_round))
    return {(item, variant): price for item, variant, price in rows}


def tell(
    db: Connection, pending: Pending, prices: Prices, unit: str | None, *, announces: bool
) -> None:
    """Unless it `announces` them, the prices are only kept to measure later cuts from."""
    news_round = pending.last_round if announces else None
    # The chat may have been forgotten or moved while its alert was on the way.
    db.executemany(
        "INSERT INTO told SELECT chat, catalog, ?1, ?2, ?3, ?4, ?5 FROM sessions"
        " WHERE chat = ?6 AND catalog = ?7"
        " ON CONFLICT DO UPDATE SET price = ?3, unit = ?4, round = coalesce(?5, round)",
        ((*key, price, unit, news_round, *pending[:2]) for key, price in prices.items()),
    )


def forget_prices(db: Connection, catalog: int, item_ids: list[str]) -> None:
    """A price that people were told in error must not stand as the one that later cuts are
    measured from."""
    where = "catalog = ? AND item_id IN (SELECT value FROM json_each(?))"
    db.execute(f"UPDATE told SET price = NULL WHERE {where}", (catalog, as_list(item_ids)))
    histories.forget_prices(db, catalog, item_ids)
