"""Which of a refresh's news one chat is told, judged by the offers within its limits."""

import time
from dataclasses import replace
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from engine.catalog import limits, offers
from engine.catalog.earlier import as_read_now
from engine.catalog.model import Item
from engine.catalog.offers import Offer
from engine.service.alerts.news import is_price_drop
from engine.service.chats.prices import believable
from engine.service.chats.results import Results
from engine.store import alerts, histories, news
from engine.store.alerts import EVERY_MATCH, Pending, Prices
from engine.store.answers import MarkKind
from engine.store.histories import ItemHistory, PastPrice
from engine.store.news import Before


class Happening(StrEnum):
    NEW = auto()
    CHANGED = auto()  # So much that it entered the top.
    CHEAPER = auto()
    IN_STOCK = auto()


class Find(NamedTuple):
    item: Item
    rank: int
    price: float | None
    old_price: float | None  # Only where it has dropped.
    happening: Happening


class Findings(NamedTuple):
    finds: list[Find]
    # Prices that moved too little to tell. The next move is measured from them, so that two
    # cuts of 2% add up.
    baselines: Prices


class _Heard(NamedTuple):
    """What a chat has saved or been told of."""

    items: set[str]
    prices: Prices


def findings(results: Results, pending: Pending, top: int, most: int | None = None) -> Findings:
    """The best first. It stops once it has more than `most`."""
    visit, found = results.visit, Findings([], {})
    if top != EVERY_MATCH and results.answers_needed:
        return found
    catalog, ranking = visit.catalog, results.ranking
    saved = {x.id: as_read_now(catalog, x) for _, x in visit.marked(MarkKind.SAVED)}
    if top == EVERY_MATCH:
        watched = news.in_rounds(visit.db, *pending[1:4])
    else:
        watched = {*saved, *(catalog.ids[row] for row in ranking.best(top))}
    rows = {x: row for x in watched if (row := catalog.rows.get(x)) is not None}
    befores = news.about(visit.db, pending, (x for x in rows if ranking.allowed[rows[x]]))
    told = alerts.told(visit.db, *visit.key, catalog.price_unit)
    prices = {(x.id, x.variant): catalog.price_of(x) for x in saved.values()}
    prices |= {key: price for key, price in told.items() if price}
    heard = _Heard({*saved, *(item_id for item_id, _ in told)}, prices)
    sent = alerts.announced(visit.db, *visit.key, pending.first_round)
    pasts = histories.of(visit.db, visit.entry.id, (x for x in befores if befores[x]))
    for item_id in sorted(befores, key=lambda x: (-ranking.scores[rows[x]], rows[x])):
        item = visit.advisor.item(rows[item_id])
        key, price = (item_id, item.variant), catalog.price_of(item)
        if key in sent and sent[key] == price:  # In an earlier part of a long digest.
            continue
        history = pasts.get(item_id, ItemHistory())
        happening, last = _judged(results, top, item, befores[item_id], history, heard)
        if happening:
            old_price = last if happening is Happening.CHEAPER else None
            found.finds.append(Find(item, ranking.rank(rows[item_id]), price, old_price, happening))
        elif last and last != price:
            found.baselines[key] = last
        if most is not None and len(found.finds) > most:
            break
    return found


def _judged(
    results: Results,
    top: int,
    item: Item,
    before: Before | None,
    history: ItemHistory,
    heard: _Heard,
) -> tuple[Happening | None, float | None]:
    """What there is to tell of one item, and the price that a cut is measured from."""
    visit, catalog = results.visit, results.visit.catalog
    price, last = catalog.price_of(item), heard.prices.get((item.id, item.variant))
    if before is None and item.id not in heard.items:
        return Happening.NEW, None
    if before is None:
        is_sale = (
            is_price_drop(last, price) and len(believable(visit.space, item, [last, price])) > 1
        )
        return Happening.CHEAPER if is_sale else None, last
    if not (past := _best_before(results, catalog.rows[item.id], before)):
        return Happening.IN_STOCK, None
    was, is_back = past
    earlier = replace(item, values=item.values | was.options | catalog.priced(was.price))
    earlier = as_read_now(catalog, replace(earlier, values=earlier.values | before.values))
    known, recent = heard.prices.get((item.id, was.variant)), history.of_offer(was.key)
    series = [*(x.price for x in recent[:-1]), catalog.price_of(earlier)]
    sound = believable(visit.space, item, [*series, known, last, price])
    just_before = next((x for x in reversed(series) if x in sound), None)
    if price is not None and price not in sound:
        return None, None
    # A price that has gone back up is the one to beat, so that a second sale is news too.
    start = max((x for x in (known, just_before) if x in sound), default=None)
    if (last in sound and was.variant != item.variant) or _flaps(recent):
        start = min(filter(None, (start, last)), default=None)
    has_fallen = not (just_before and price is not None and just_before <= price)
    if is_back and is_price_drop(just_before, price):
        return Happening.IN_STOCK, None
    if has_fallen and is_price_drop(start, price):
        return Happening.CHEAPER, start
    earlier = replace(earlier, values=earlier.values | catalog.priced(just_before))
    if item.id not in heard.items and not _was_in_top(results, earlier, top):
        return Happening.CHANGED, None
    return None, start if has_fallen or was.variant == item.variant else None


def _flaps(recent: list[PastPrice]) -> bool:
    """A price that jumps up and down all day is a faulty source, and no run of sales."""
    today = [x for x in pairwise(recent) if (x[1].since or 0) > time.time() - 86400]
    return sum(old.price < new.price for old, new in today) > 1


def _best_before(results: Results, row: int, before: Before) -> tuple[Offer, bool] | None:
    """The chat's best offer before these changes, if it had one, and whether its best one now has
    just come into stock."""
    catalog, now = results.visit.catalog, offers.of_row(results.visit.catalog, row)
    earlier = [offer for offer in now if offer.key not in before.offers]
    for key, past in before.offers.items():
        if past and not past.is_sold_out:
            source, _, variant = key.partition("/")
            earlier.append(Offer(source, variant, past.price, past.options))
    if earlier and not any(offer.options for offer in earlier):  # They were unknown, not lacking.
        earlier = [x._replace(options=best.options) for x in earlier for best in now]
    if not (suiting := limits.suiting(catalog, results.limits, earlier)):
        return None
    best = limits.suiting(catalog, results.limits, now)[0]
    past = before.offers.get(best.key)
    is_other_variant = best.key in before.offers and best.variant != suiting[0].variant
    return suiting[0], past.is_sold_out if past else is_other_variant


def _was_in_top(results: Results, item: Item, top: int) -> bool:
    """Whether an earlier version of an item would be in today's top."""
    visit, group = results.visit, results.group
    if not limits.admits(visit.catalog, results.limits, item.values):
        return False
    if top == EVERY_MATCH:
        return True
    score = (
        group.score(item) if group else float(visit.advisor.belief.means([visit.with_own(item)])[0])
    )
    return results.ranking.rank(visit.catalog.rows[item.id], score) <= top
