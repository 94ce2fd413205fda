"""What one chat's pending alert says, decided at the moment that it is sent."""

import time
from collections.abc import Container
from contextlib import closing
from functools import partial
from typing import NamedTuple

from engine.catalog.model import Catalog, Column, Role
from engine.catalog.per_catalog import per_catalog
from engine.language.words.lexicon import lexicon_of
from engine.language.words.phrasebook import Sense
from engine.service.alerts.findings import Happening, findings
from engine.service.alerts.news import is_price_drop
from engine.service.alerts.settings import next_moment
from engine.service.chats.results import Results
from engine.service.chats.visit import Visit
from engine.service.core import Service
from engine.service.records import Entry, Listing
from engine.store import alerts, catalogs, chats, groups
from engine.store.alerts import Pending
from engine.store.writer import Write

__all__ = ["Alert", "Happening", "Pending", "compose", "due", "postpone"]

MOST_EXPLAINED = 10  # A longer digest has a line for each item, and no reasons.
MOST_ITEMS = 70  # In one message. The rest follow in the next.


class Alert(NamedTuple):
    entry: Entry
    language: str
    topic: int | None
    listings: list[Listing]
    ranks: list[int]
    happenings: list[Happening]
    total: int  # Of the ranking.
    columns: list[Column]
    places: list[Column]  # Those that say where an item is.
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
    every, baselines = findings(results, pending, wanted.top, MOST_ITEMS)
    news, shared = every[:MOST_ITEMS], _heard_in_groups(visit, pending)
    finds = [
        x for x in news if x.item.id not in shared or is_price_drop(shared[x.item.id], x.price)
    ]
    tell = partial(alerts.tell, pending=pending, unit=visit.catalog.price_unit)
    prices = {(find.item.id, find.item.variant): find.price for find in news}
    after: list[Write] = [
        partial(tell, prices=baselines, announces=False),
        partial(tell, prices=prices, announces=True),
    ]
    if len(news) == len(every):
        after.append(partial(alerts.settle, pending=pending, sent_at=now if finds else None))
    if not finds:
        return None, after
    items = [find.item for find in finds]
    listed = (
        results.explained(items) if len(items) <= MOST_EXPLAINED else map(results.listing, items)
    )
    listings = [x._replace(old_price=find.old_price) for x, find in zip(listed, finds, strict=True)]
    ranks, total = [find.rank for find in finds], results.ranking.size
    about = listings, ranks, [find.happening for find in finds], total
    columns = visit.leading_columns(), _places(visit.catalog)
    return Alert(visit.entry, chat.language, chat.topic, *about, *columns, visit.writes()), after


def _heard_in_groups(visit: Visit, pending: Pending) -> dict[str, float | None]:
    """The items of this news that a person's groups have been told of or are about to be, with
    their prices. Nobody should hear of one twice."""
    heard: dict[str, float | None] = {}
    for group in groups.of_member(visit.db, *visit.key):
        sent = alerts.announced(visit.db, group, pending.catalog, pending.first_round)
        heard |= {item_id: price for (item_id, _), price in sent.items()}
        if theirs := alerts.pending_for(visit.db, group, pending.catalog):
            results = Results(Visit(visit.db, visit.opened, group, in_group=True))
            top = alerts.subscription(visit.db, group, pending.catalog).top
            heard |= {x.item.id: x.price for x in findings(results, theirs, top).finds}
    return heard


@per_catalog
def _places(catalog: Catalog) -> list[Column]:
    lexicon = lexicon_of(catalog)
    senses = [Sense("columns", concept) for concept in ("address", "district", "city")]
    names = dict.fromkeys(name for sense in senses for name in lexicon.named("", [sense]))
    worded = {x.name: x for x in catalog.columns if x.role in (Role.TEXT, Role.CATEGORY)}
    return [worded[name] for name in names if name in worded]
