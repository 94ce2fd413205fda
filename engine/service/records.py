"""The records that the service and the screens pass to each other."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.catalog.model import Column, Item
from engine.catalog.offers import Offer
from engine.importer.table import MAX_BYTES
from engine.language.heard import (
    Ask,
    Compare,
    Details,
    Heard,
    MarkItems,
    Problem,
    Say,
    Saying,
    Similar,
    Subject,
)
from engine.learning.history import Answer, Choice
from engine.learning.insights.pricing import Pricing
from engine.learning.insights.reasons import Point, Reason
from engine.learning.insights.taste import Liking, Taste, TradeOff, Weight
from engine.service.groups.standing import Standing
from engine.store.alerts import Subscription
from engine.store.answers import MarkKind
from engine.store.catalogs import Entry

# fmt: off
__all__ = [
    "MAX_BYTES",
    "PAGE_SIZE",
    "Answer",
    "Ask",
    "Compare",
    "Details",
    "Entry",
    "Heard",
    "Liking",
    "Listing",
    "MarkItems",
    "MarkKind",
    "MarketRecord",
    "Offer",
    "Page",
    "PastAnswer",
    "Point",
    "Pricing",
    "Problem",
    "Reason",
    "Say",
    "Saying",
    "Similar",
    "Subject",
    "Subscription",
    "Taste",
    "TradeOff",
    "Weight",
]
# fmt: on

PAGE_SIZE = 5


class Page(NamedTuple):
    number: int  # From 0.
    total: int  # Of things on all pages.

    @staticmethod
    def within(number: int, total: int) -> "Page":
        return Page(max(0, min(number, (total - 1) // PAGE_SIZE)), total)

    @property
    def start(self) -> int:
        return self.number * PAGE_SIZE


class MarketRecord(NamedTuple):
    """How long an item has been listed, and what it has cost."""

    since: float
    is_exact: bool  # Otherwise it was there before the bot first looked.
    prices: list[tuple[float, float | None]]  # Oldest first, each with when it began, if known.


class Listing(NamedTuple):
    """An item in a list, and what there is to say of it."""

    id: int  # For its buttons.
    item: Item
    mark: MarkKind | None = None
    reason: Reason | None = None  # For a person.
    standing: Standing | None = None  # For a group.
    doubted: bool = False  # Its price is too good to be true.
    other_offers: Sequence[Offer] = ()  # Those within the chat's limits first.
    source: str = ""  # Of the offer that is shown.
    is_chosen: bool = False  # The chat's limits say which variant it wants,
    is_lacking: bool = False  # and that one is not in stock.
    lost_variant: str = ""  # The one that was shown before, if it is no longer in stock.
    gone: bool = False
    old_price: float | None = None  # When this chat last knew it.
    regular_price: float | None = None  # Before the shop marked it down.
    notes: Sequence[tuple[str, str]] = ()  # In a group, each comes with its author's name.
    past: MarketRecord | None = None  # Only for details.


class PastAnswer(NamedTuple):
    number: int  # From 1.
    question: int  # For its buttons.
    choice: Choice
    because: Column | None
