"""What is news between two versions of a catalog, and what only looks like it.

An offer that leaves is never news. One that comes back is compared with how it last was, so a
source that flaps says nothing, unless it had marked the offer as sold out or left it out for days.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np

from engine.catalog import offers
from engine.catalog.model import Catalog
from engine.catalog.offers import Offer
from engine.catalog.versions import Changes
from engine.service.catalogs.succession import Move
from engine.store.departures import Absent, PastOffer
from engine.store.news import Before, News

PRICE_DROP = 0.03


def is_price_drop(old: float | None, new: float | None) -> bool:
    return bool(old and new is not None and new <= old * (1 - PRICE_DROP) + 1e-9 * old)


def find_news(
    old: Catalog,
    new: Catalog,
    changes: Changes,
    moves: Sequence[Move],
    copies: Mapping[str, str],
    look_up: Callable[[Collection[str]], Absent],
) -> tuple[News, Absent]:
    """Also returns the offers that have just left or lost their price. `copies` are new items that
    repeat old ones, and `look_up` finds the offers that left earlier."""
    other_units, formers = in_other_units(old, new), {move.new: move.old for move in moves}
    is_repriced = not (new.price and new.price.name in other_units)
    touched = {*changes.added, *changes.changed, *changes.removed, *formers, *formers.values()}
    homes = {(move.source, move.old): move.new for move in moves}
    earlier: defaultdict[str, dict[str, PastOffer]] = defaultdict(dict)
    for item, own in offers_by_item(old, touched).items():
        for offer in reversed(own):  # Of two with one key, the cheaper stays.
            past = PastOffer(offer.price if is_repriced else None, offer.options)
            earlier[homes.get((offer.source, item), item)][offer.key] = past

    news: News = {}
    absent, left = look_up(touched), dict(earlier)
    for item, own in offers_by_item(new, touched).items():
        now, was = {offer.key: offer for offer in reversed(own)}, earlier.get(item, {})
        gone = absent.get(formers.get(item, ""), {}) | absent.get(item, {})
        left[item] = {key: x for key, x in was.items() if key not in now or now[key].price is None}
        if not (was or gone):
            original = old.rows.get(copies.get(item, ""))
            if original is None or is_price_drop(_price(old, original), own[0].price):
                news[item] = None
            continue
        before = Before({}, _changed_offers(was, gone, now, is_repriced))
        # The facts of an item that loses or regains a site change only in who words them.
        has_flapped = any(key not in now for key in was) or any(
            x in gone and x not in was for x in now
        )
        if (row := old.rows.get(item, old.rows.get(formers.get(item, "")))) is not None:
            is_one_site = len({key.partition("/")[0] for key in (*was, *now)}) == 1
            if is_one_site or not has_flapped:
                before.values.update(_changed_values(old, row, new, new.rows[item], other_units))
        if before.values or before.offers:
            # The others too, since they may have left by the time that an alert is written.
            is_back = any(past and past.is_sold_out for past in before.offers.values())
            others = was if was or is_back else gone
            news[item] = before._replace(offers=others | before.offers)
    return news, left


def in_other_units(old: Catalog, new: Catalog) -> set[str]:
    """The columns whose amounts cannot be compared with their earlier ones."""
    units = {column.name: column.unit for column in old.facts}
    changed = {
        column.name for column in new.facts if units.get(column.name, column.unit) != column.unit
    }
    if old.price and new.price and old.price.unit != new.price.unit:
        changed.add(new.price.name)
    return changed


def _changed_offers(
    was: Mapping[str, PastOffer],
    gone: Mapping[str, PastOffer],
    now: Mapping[str, Offer],
    has_same_unit: bool,
) -> dict[str, PastOffer | None]:
    changed = {}
    for key, offer in now.items():
        past = was.get(key) or gone.get(key)
        if past and not has_same_unit:
            past = past._replace(price=offer.price)
        elif past and past.price is None and offer.price is not None and key in gone:
            past = past._replace(price=gone[key].price)  # A scraper may miss a price for a day.
        if past != PastOffer(offer.price, offer.options):
            changed[key] = past
    return changed


def _changed_values(
    old: Catalog, was: int, new: Catalog, now: int, other_units: Collection[str]
) -> dict[str, object]:
    own = {column.name for column in new.offered}
    names = [c.name for c in new.facts if c.name in old.cells and c.name not in own]
    values = {name: old.cells[name][was] for name in names if name not in other_units}
    return {name: value for name, value in values.items() if value != new.cells[name][now]}


def offers_by_item(catalog: Catalog, item_ids: Collection[str]) -> dict[str, list[Offer]]:
    listed = [item for item in item_ids if item in catalog.rows]
    rows = np.array([catalog.rows[item] for item in listed], np.intp)
    return dict(zip(listed, offers.of(catalog, rows), strict=True))


def _price(catalog: Catalog, row: int) -> float | None:
    return catalog.cells[catalog.price.name][row] if catalog.price else None


def repriced(old: Catalog, new: Catalog, changes: Changes, moves: Sequence[Move]) -> list[str]:
    """The items with an offer that is in both at different prices, by their new ids."""
    news, _ = find_news(old, new, changes, moves, {}, lambda _: {})
    now = offers_by_item(new, news)
    return [
        item
        for item, before in news.items()
        if before
        and any((was := before.offers.get(x.key)) and was.price != x.price for x in now[item])
    ]
