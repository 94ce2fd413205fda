"""What one chat's pending alert says, decided at the moment that it is sent."""

import time
from collections.abc import Container
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.catalog.earlier import as_read_now
from engine.catalog.limits import admits
from engine.catalog.model import Column, Item
from engine.learning.insights.ranking import Ranking
from engine.service.alerts.news import is_price_drop
from engine.service.alerts.settings import next_moment
from engine.service.chats.results import Results
from engine.service.chats.visit import Visit
from engine.service.core import Service
from engine.service.groups.ranking import Group
from engine.service.records import Entry, Listing
from engine.store import alerts, catalogs, chats, news
from engine.store.alerts import Pending
from engine.store.answers import MarkKind
from engine.store.writer import Write

__all__ = ["Alert", "Pending", "compose", "due", "findings", "postpone"]

MOST_ITEMS = 10  # In one message. The rest follow in the next.


class Find(NamedTuple):
    item: Item
    rank: int
    price: float | None
    old_price: float | None  # Only where it has dropped.
    is_new: bool


class Findings(NamedTuple):
    finds: list[Find]
    # Prices that moved too little to tell. The next move is measured from them, so that two
    # cuts of 2% add up.
    baselines: dict[str, float | None]


class Alert(NamedTuple):
    entry: Entry
    language: str
    topic: int | None
    listings: list[Listing]
    ranks: list[int]
    new: list[bool]
    total: int  # Of the ranking.
    columns: list[Column]
    before: list[Write]  # To commit before it is sent, so that its buttons work at once.


def due(service: Service, limit: int, busy: Container[int]) -> list[Pending]:
    """At most one for each chat."""
    found: dict[int, Pending] = {}
    with closing(alerts.due(service.db, time.time())) as waiting:
        for pending in waiting:
            if len(found) >= limit:
                break
            if pending.chat not in busy:
                found.setdefault(pending.chat, pending)
    return list(found.values())


def postpone(pending: Pending, until: float) -> Write:
    return partial(alerts.postpone, chat=pending.chat, catalog=pending.catalog, until=until)


def drop(pending: Pending) -> Write:
    return partial(alerts.settle, pending=pending, sent_at=None)


async def compose(service: Service, pending: Pending) -> tuple[Alert | None, list[Write]]:
    """The alert, if there is anything to say now, and what to commit once it has left."""
    db, now = service.db, time.time()
    entry = catalogs.by_id(db, pending.catalog)
    opened = entry and await service.cache.get(entry)
    chat = chats.get(db, pending.chat)
    wanted = alerts.subscription(db, pending.chat, pending.catalog)
    if not (opened and chat and chat.reachable and wanted.active):
        return None, [drop(pending)]
    if (moment := next_moment(wanted, now)) > now:
        return None, [postpone(pending, moment)]
    visit = Visit(db, opened, chat.id, chat.title is not None)
    results = Results(visit)
    every, baselines = findings(results, pending, wanted.top)
    finds = every[:MOST_ITEMS]
    prices = baselines | {find.item.id: find.price for find in finds}
    after: list[Write] = [lambda db: alerts.tell(db, *visit.key, prices, visit.catalog.price_unit)]
    if len(finds) == len(every):
        after.append(partial(alerts.settle, pending=pending, sent_at=now if finds else None))
    if not finds:
        return None, after
    explained = zip(results.explained([find.item for find in finds]), finds, strict=True)
    listings = [listing._replace(old_price=find.old_price) for listing, find in explained]
    ranks, total = [find.rank for find in finds], results.ranking.size
    about = listings, ranks, [find.is_new for find in finds], total, visit.leading_columns()
    return Alert(visit.entry, chat.language, chat.topic, *about, visit.writes()), after


def findings(results: Results, pending: Pending, top: int) -> Findings:
    visit, group, found = results.visit, results.group, Findings([], {})
    if results.answers_needed:
        return found
    catalog, ranking = visit.catalog, results.ranking
    price_name = catalog.price.name if catalog.price else ""
    saved = {
        shown.item.id: as_read_now(catalog, shown.item) for shown in visit.marked(MarkKind.SAVED)
    }
    in_top = [catalog.ids[row] for row in ranking.best(top)]
    watched = [item_id for item_id in dict.fromkeys([*in_top, *saved]) if item_id in catalog.rows]
    befores, told = (
        news.about(visit.db, pending, watched),
        alerts.told(visit.db, *visit.key, visit.catalog.price_unit),
    )

    for item_id in filter(befores.__contains__, watched):
        row, before = catalog.rows[item_id], befores[item_id]
        if not ranking.allowed[row]:
            continue
        item = visit.advisor.item(row)
        earlier = (
            None
            if before is None
            else as_read_now(catalog, replace(item, values=item.values | before))
        )
        price, seen = item.values.get(price_name), saved.get(item_id, earlier)
        last_price = told.get(item_id) or (seen.values.get(price_name) if seen else None)
        just_before = earlier.values.get(price_name) if earlier else None
        dropped = is_price_drop(last_price, price) and not (just_before and just_before <= price)
        entered = (
            item_id not in told
            and item_id not in saved
            and not (earlier and _was_in_top(visit, group, ranking, earlier, top))
        )
        if dropped or entered:
            found.finds.append(
                Find(
                    item, ranking.rank(row), price, last_price if dropped else None, before is None
                )
            )
        elif last_price != price:
            found.baselines[item_id] = last_price or price
    return found


def _was_in_top(visit: Visit, group: Group | None, ranking: Ranking, item: Item, top: int) -> bool:
    """Whether an earlier version of an item would be in today's top."""
    if not admits(visit.catalog, (group or visit).limits, item.values):
        return False
    score = (
        group.score(item) if group else float(visit.advisor.belief.means([visit.with_own(item)])[0])
    )
    return ranking.rank(visit.catalog.rows[item.id], score) <= top
