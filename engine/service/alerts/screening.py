"""After a refresh, marks the chats that may want to hear its news.

This is the quick pass over every listener. `composing.py` decides the details, chat by chat, when
each alert is sent.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Singles
from engine.learning.belief import score_stored
from engine.learning.picker import ENOUGH_ANSWERS
from engine.learning.space import Space
from engine.service.catalogs.cache import OpenCatalog, open_catalog
from engine.store import alerts, catalogs, chores, news
from engine.store.alerts import Listener
from engine.store.answers import MarkKind
from engine.store.catalogs import Entry
from engine.store.database import Connection

SCORES_AT_ONCE = 4_000_000  # Chats times items: bounds the memory.


def announce(db: Connection) -> None:
    """Safe to repeat: a run that was cut short is simply done again."""
    for catalog in chores.unannounced(db):
        if entry := catalogs.by_id(db, catalog):
            _announce(db, entry)


def _announce(db: Connection, entry: Entry) -> None:
    now, news_round = time.time(), entry.news_round + 1
    found = news.in_rounds(db, entry.id, news_round, news_round)
    if found and alerts.anyone_listens(db, entry.id):
        for chats in interested(db, open_catalog(db, entry), found):
            alerts.add_pending(db, entry.id, news_round, chats, now)
    news.close_round(db, entry.id, news_round, entry.announced, entry.version)


def interested(db: Connection, opened: OpenCatalog, found: Collection[str]) -> Iterator[list[int]]:
    """Batches of the chats that have one of these items in their top, or have saved one."""
    entry, catalog = opened.entry, opened.catalog
    rows = np.array(
        [catalog.rows[item_id] for item_id in found if item_id in catalog.rows], np.intp
    )
    if not len(rows):
        return
    size = max(1, min(2000, SCORES_AT_ONCE // len(catalog)))
    for batch in alerts.listeners(db, entry.id, entry.scaling, ENOUGH_ANSWERS, size):
        takes_all = [x for x in batch if x.top == alerts.EVERY_MATCH]
        # Groups, and beliefs from before a change of columns, wait for the exact pass.
        chats = {x.chat for x in batch if x.mean is None and x.top != alerts.EVERY_MATCH}
        chats.update(x.chat for x in takes_all if opened.within(x.limits)[rows].any())
        listeners = [x for x in batch if x.mean is not None and x.top != alerts.EVERY_MATCH]
        places = {listener.chat: place for place, listener in enumerate(listeners)}
        hidden = []
        for chat, item_id, kind in alerts.marks_between(
            db, entry.id, batch[0].chat, batch[-1].chat
        ):
            if chat in places and kind == MarkKind.SAVED and item_id in found:
                chats.add(chat)
            elif chat in places and kind == MarkKind.HIDDEN and item_id in catalog.rows:
                hidden.append((places[chat], catalog.rows[item_id]))
        if listeners:
            hits = _has_one_in_top(opened, listeners, hidden, rows)
            chats.update(listeners[place].chat for place in np.flatnonzero(hits).tolist())
        yield sorted(chats)


def _has_one_in_top(
    opened: OpenCatalog,
    listeners: list[Listener],
    hidden: list[tuple[int, int]],
    rows: NDArray[np.intp],
) -> NDArray[np.bool_]:
    """No sorting: the best of `rows` is in a top of k if fewer than k allowed items beat it."""
    columns = dict(zip(Listener._fields, zip(*listeners, strict=True), strict=True))
    scores = _scores(opened, listeners)
    allowed = np.stack([opened.within(packed) for packed in columns["limits"]])
    if hidden:
        allowed[tuple(zip(*hidden, strict=True))] = False
    best = np.where(allowed[:, rows], scores[:, rows], -np.inf).max(axis=1)
    allowed &= scores > best[:, None]
    better = np.bitwise_count(np.packbits(allowed, axis=1)).sum(axis=1, dtype=np.int32)
    return np.asarray((better < np.array(columns["top"])) & np.isfinite(best))


def _scores(opened: OpenCatalog, listeners: list[Listener]) -> Singles:
    """(listeners, items), with each item at each listener's best offer."""
    places: defaultdict[Space, list[int]] = defaultdict(list)
    for place, listener in enumerate(listeners):
        places[opened.space_within(listener.limits)].append(place)
    parts = []
    for space, own in places.items():
        *_, means, effects, features = zip(*(listeners[place] for place in own), strict=True)
        parts.append(score_stored(space, means, effects, own=features))
    if len(parts) == 1:
        return parts[0]
    return np.concatenate(parts)[np.argsort(np.concatenate(list(places.values())))]
