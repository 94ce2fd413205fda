"""After a refresh, finds its news and marks the chats that may want to hear it.

This is the quick pass over every listener. `alert.py` decides the details, chat by chat, when
each alert is sent.
"""

import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.catalog.model import Catalog
from engine.catalog.refresh import compare, fingerprints
from engine.learning.belief import score_stored
from engine.service.alert import is_price_drop
from engine.service.asking import ENOUGH_ANSWERS
from engine.service.shelf import Stock, open_stock, read_catalog
from engine.store import alerts, catalogs, news
from engine.store.alerts import Listener
from engine.store.answers import MarkKind
from engine.store.catalogs import Entry
from engine.store.database import Connection
from engine.store.news import Before

REMEMBER_DEPARTED_DAYS = 180
SCORES_AT_ONCE = 4_000_000  # Chats times items: bounds the memory.


class Turnover(NamedTuple):
    news: dict[str, Before]
    departed: dict[int, float | None]  # Last prices by fingerprint.


def announce(db: Connection) -> None:
    """Safe to repeat: a run that was cut short is simply done again."""
    for entry in catalogs.published(db):
        if entry.announced != entry.version:
            _announce(db, entry)


def _announce(db: Connection, entry: Entry) -> None:
    now, news_round = time.time(), entry.news_round + 1
    old, new = read_catalog(db, entry.announced), read_catalog(db, entry.version)
    listening = alerts.anyone_listens(db, entry.id)
    found = turnover(old, new, news.departed(db, entry.id), with_news=listening)
    if found.news:
        news.add(db, entry.id, news_round, found.news)
        for chats in interested(db, open_stock(db, entry), found.news):
            alerts.add_pending(db, entry.id, news_round, chats, now)
    news.add_departed(db, entry.id, found.departed, now, now - REMEMBER_DEPARTED_DAYS * 86400)
    news.close_round(db, entry.id, news_round, entry.announced, entry.version)


def turnover(
    old: Catalog, new: Catalog, departed: dict[int, float | None], *, with_news: bool = True
) -> Turnover:
    changes = compare(old, new)
    if not (changes.added or changes.changed or changes.removed):
        return Turnover({}, {})
    old_prints, old_prices = fingerprints(old).tolist(), _prices(old)
    gone = {old_prints[row]: old_prices[row] for row in map(old.rows.__getitem__, changes.removed)}
    found: dict[str, Before] = {}
    if not with_news:
        return Turnover(found, gone)

    for item_id in changes.changed:
        was, now = old.item(old.rows[item_id]).values, new.item(new.rows[item_id]).values
        if before := {name: was[name] for name in now if name in was and was[name] != now[name]}:
            found[item_id] = before
    known = departed | dict(zip(old_prints, old_prices, strict=True)) | gone
    new_prints, new_prices = fingerprints(new).tolist(), _prices(new)
    for item_id in changes.added:
        row = new.rows[item_id]
        if new_prints[row] not in known:
            found[item_id] = None
        elif new.price and is_price_drop(known[new_prints[row]], new_prices[row]):
            found[item_id] = {new.price.name: known[new_prints[row]]}
    return Turnover(found, gone)


def interested(db: Connection, stock: Stock, found: dict[str, Before]) -> Iterator[list[int]]:
    """Batches of the chats that have one of these items in their top, or have saved one."""
    entry, catalog = stock.entry, stock.catalog
    rows = np.array([catalog.rows[item_id] for item_id in found])
    size = max(1, min(2000, SCORES_AT_ONCE // len(catalog)))
    for batch in alerts.listeners(db, entry.id, entry.scaling, ENOUGH_ANSWERS, size):
        # Groups, and beliefs from before a change of columns, wait for the exact pass.
        chats = {listener[0] for listener in batch if listener[3] is None}
        listeners = [listener for listener in batch if listener[3] is not None]
        places = {listener[0]: place for place, listener in enumerate(listeners)}
        hidden = []
        for chat, item_id, kind in alerts.marks_between(db, entry.id, batch[0][0], batch[-1][0]):
            if chat in places and kind == MarkKind.SAVED and item_id in found:
                chats.add(chat)
            elif chat in places and kind == MarkKind.HIDDEN and item_id in catalog.rows:
                hidden.append((places[chat], catalog.rows[item_id]))
        if listeners:
            hits = _has_one_in_top(stock, listeners, hidden, rows)
            chats.update(listeners[place][0] for place in np.flatnonzero(hits).tolist())
        yield sorted(chats)


def _has_one_in_top(
    stock: Stock, listeners: list[Listener], hidden: list[tuple[int, int]], rows: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """No sorting: the best of `rows` is in a top of k if fewer than k allowed items beat it."""
    _, tops, limits, means, effects = zip(*listeners, strict=True)
    scores = score_stored(stock.space, means, effects)
    allowed = np.stack([stock.within(packed) for packed in limits])
    if hidden:
        allowed[tuple(zip(*hidden, strict=True))] = False
    best = np.where(allowed[:, rows], scores[:, rows], -np.inf).max(axis=1)
    allowed &= scores > best[:, None]
    better = np.bitwise_count(np.packbits(allowed, axis=1)).sum(axis=1, dtype=np.int32)
    return np.asarray((better < np.array(tops)) & np.isfinite(best))


def _prices(catalog: Catalog) -> list[float | None]:
    if catalog.price is None:
        return [None] * len(catalog)
    cells = catalog.cells[catalog.price.name]
    return [cells.distinct[code] for code in cells.codes.tolist()]
