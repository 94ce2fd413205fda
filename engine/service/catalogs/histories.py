"""Adds a published refresh to each item's history."""

from engine.catalog.model import Catalog
from engine.service.alerts.news import offers_by_item
from engine.store import histories
from engine.store.database import Connection
from engine.store.histories import ItemHistory, PastPrice
from engine.store.news import News


def record(db: Connection, catalog_id: int, catalog: Catalog, news: News, now: float) -> None:
    changed = {item: before.offers for item, before in news.items() if before and before.offers}
    known = histories.of(db, catalog_id, changed)
    updated = {item: ItemHistory(now) for item, before in news.items() if before is None}
    for item, offers in offers_by_item(catalog, changed).items():
        listed_at, prices = history = known.get(item, ItemHistory())
        for offer in offers:
            was = changed[item].get(offer.key)
            if was and was.price and offer.price and was.price != offer.price:
                if not history.of_offer(offer.key):
                    prices += (PastPrice(offer.key, was.price, None),)
                prices += (PastPrice(offer.key, offer.price, now),)
                updated[item] = ItemHistory(listed_at, prices)
    histories.save(db, catalog_id, updated)
    histories.prune(db, catalog_id, catalog.rows)
