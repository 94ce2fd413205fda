"""The top, an item's details, and the saved and hidden lists, for a person or a group."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from engine.catalog import limits, offers
from engine.catalog.limits import Limits
from engine.catalog.model import Item
from engine.learning.insights import ranking as rankings
from engine.learning.insights.ranking import Ranking
from engine.learning.insights.reasons import Reason, reasons, summary
from engine.learning.insights.taste import Liking, Taste, taste_of
from engine.service.chats.prices import believable
from engine.service.chats.visit import Visit
from engine.service.groups.ranking import Group
from engine.service.records import PAGE_SIZE, Listing, MarketRecord, MarkKind, Page
from engine.service.shops.demand import Milestone, note_step
from engine.store import alerts, histories, notes
from engine.store.histories import ItemHistory
from engine.store.notes import ItemNote
from engine.store.shown import Snapshot

MOST_LISTED = 500
LONGEST_NOTE = 300


class Results:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.group = Group(visit) if visit.in_group else None

    @cached_property
    def ranking(self) -> Ranking:
        visit = self.visit
        return (
            self.group.ranking() if self.group else Ranking(visit.advisor.scores(), visit.allowed())
        )

    @property
    def limits(self) -> Limits:
        return (*self.visit.limits, *(self.group.limits if self.group else ()))

    @property
    def answers_needed(self) -> int:
        """Before the top is more than a guess, and alerts begin."""
        return (self.group or self.visit.course).answers_needed

    def wants(self) -> list[Liking]:
        """What the person has said, or their answers clearly show."""
        return self._labelled(summary(self.visit.advisor, self.ranking.allowed))

    def taste(self) -> Taste:
        found = taste_of(self.visit.advisor, self.visit.allowed())
        parts: tuple[list[Any], ...] = found.weights, found.likings, found.trade_offs
        return Taste(*map(self._labelled, parts))

    def top(self, number: int) -> tuple[Page, list[Listing]]:
        page = Page.within(number, min(self.ranking.size, MOST_LISTED))
        items = self._page(page.number) if page.number else self._first_page
        if self.visit.answers or self.visit.wishes or self.visit.limits:
            note_step(self.visit, Milestone.RESULTS, self._first_page[0].title)
        return page, self.on_screen(self.explained(items), page.start)

    def details(self, listing_id: int) -> Listing | None:
        if not (then := self.visit.recall(listing_id)):
            return None
        listing = self._since(then.item)
        self.visit.remember(focus=listing.id)
        note_step(self.visit, Milestone.DETAILS)
        if listing.gone:
            return listing
        explained = self.explained([listing.item])[0]
        return explained._replace(old_price=listing.old_price, past=self._past(listing))

    def mark(self, item: Snapshot, kind: MarkKind | None, *, was_seen: bool = False) -> None:
        """Saving teaches only after an alert. In a list, it would shuffle the items in view."""
        visit, teaches = self.visit, kind is MarkKind.HIDDEN and not was_seen
        if kind is MarkKind.SAVED:
            note_step(visit, Milestone.SAVED)
            teaches = any(x == item.item.id for x, _ in alerts.announced(visit.db, *visit.key, 0))
        visit.mark(item, kind, teaches=teaches)

    def note(self, item: Snapshot, author: int, text: str) -> bool:
        """Adds to the author's note and saves the item. No text takes the note away. False, and
        nothing changes, if the note would get too long."""
        own = [x.text for x in self.visit.notes if (x.item_id, x.author) == (item.item.id, author)]
        if len(text := text and " · ".join([*own, text])) > LONGEST_NOTE:
            return False
        visit, mark = self.visit, self.visit.marks.get(item.item.id)
        if text and not (mark and mark.kind is MarkKind.SAVED):
            self.mark(item, MarkKind.SAVED)
        new = ItemNote(*visit.key, item.item.id, author, item.item.title, text)
        visit.notes = [*(x for x in visit.notes if x[:4] != new[:4]), *([new] if text else [])]
        visit.write(partial(notes.save, note=new))
        return True

    def marked(self, kind: MarkKind, number: int) -> tuple[Page, list[Listing]]:
        every = self.visit.marked(kind)[::-1]
        page = Page.within(number, len(every))
        listings = [self._since(then.item) for then in every[page.start : page.start + PAGE_SIZE]]
        return page, self.on_screen(listings, page.start)

    def explained(self, items: Sequence[Item]) -> list[Listing]:
        """Why each item is there: beside a person's first page, or by who in a group likes it."""
        if group := self.group:
            standings = (group.standing(item) if group.voters else None for item in items)
            return [
                self.listing(x)._replace(standing=y) for x, y in zip(items, standings, strict=True)
            ]
        found = reasons(self.visit.advisor, items, self._first_page, self.ranking.allowed)
        found = [Reason(self._labelled(x.better), self._labelled(x.worse), x.apart) for x in found]
        return [self.listing(x)._replace(reason=why) for x, why in zip(items, found, strict=True)]

    def on_screen(self, listings: list[Listing], start: int = 0) -> list[Listing]:
        """Lets "#2" mean the second of these."""
        numbered = {number: listing.id for number, listing in enumerate(listings, start + 1)}
        self.visit.remember(listed=numbered, focus=None)
        return listings

    @cached_property
    def _first_page(self) -> list[Item]:
        return self._page(0)

    def _page(self, number: int) -> list[Item]:
        return page_of(self.visit, self.ranking, number)

    def _labelled(self, about_columns: list[Any]) -> list[Any]:
        """With each place's number, which the learner does not know."""
        return [
            x._replace(column=self.visit.column(x.column.name) or x.column) for x in about_columns
        ]

    def listing(self, item: Item) -> Listing:
        mark = self.visit.marks.get(item.id)
        doubted = bool(self.visit.opened.space.scaling.doubted([item])[0])
        listing = Listing(self.visit.show(item).id, item, mark and mark.kind, doubted=doubted)
        listing = listing._replace(notes=self._notes(item))
        if (row := self.visit.catalog.rows.get(item.id)) is None:
            return listing
        listing = listing._replace(regular_price=self._regular_price(row))
        if (catalog := self.visit.catalog).offers is None:
            return listing
        every = offers.of_row(catalog, row)
        suiting = limits.suiting(catalog, self.limits, every)
        shown, *others = suiting + [offer for offer in every if offer not in suiting]
        return listing._replace(
            other_offers=others,
            source=shown.source,
            is_chosen=bool(catalog.whole),
            is_lacking=not suiting,
        )

    def _notes(self, item: Item) -> list[tuple[str, str]]:
        names = {member.user: member.name for member in self.group.members} if self.group else {}
        return [(names.get(x.author, ""), x.text) for x in self.visit.notes if x.item_id == item.id]

    def _past(self, listing: Listing) -> MarketRecord | None:
        """None on a person's own list, where nothing is for sale."""
        visit, item, catalog = self.visit, listing.item, self.visit.catalog
        if visit.entry.owner:
            return None
        history = histories.of(visit.db, visit.entry.id, [item.id]).get(item.id, ItemHistory())
        recent = history.of_offer(f"{listing.source or catalog.source}/{item.variant}")
        sound = believable(visit.space, item, (x.price for x in recent))
        runs = groupby((x for x in recent if x.price in sound), lambda x: x.price)
        prices = [(price, next(run).since) for price, run in runs]
        posted = catalog.posted and catalog.cells[catalog.posted.name][catalog.rows[item.id]]
        since = (
            datetime.fromisoformat(f"{posted}T12:00Z").timestamp() if posted else history.listed_at
        )
        return MarketRecord(since or visit.entry.created_at, since is not None, prices)

    def _regular_price(self, row: int) -> float | None:
        catalog = self.visit.catalog
        if not (catalog.former_price and catalog.price):
            return None
        old, now = (catalog.cells[c.name][row] for c in (catalog.former_price, catalog.price))
        return old if old and now is not None and old > now else None

    def _since(self, then: Item) -> Listing:
        """With what has happened to the item since it was shown."""
        listing, price = self.listing(self.visit.latest(then)), self.visit.catalog.price
        if then.id not in self.visit.catalog.rows:  # Its link may lead to another item by now.
            return listing._replace(item=replace(listing.item, link=None), gone=True)
        if then.variant != listing.item.variant:
            is_left = any(offer.variant == then.variant for offer in listing.other_offers)
            return listing._replace(lost_variant="" if is_left else then.variant, is_chosen=True)
        if price and (old := then.values.get(price.name)) != listing.item.values[price.name]:
            return listing._replace(old_price=old)
        return listing


def page_of(visit: Visit, ranking: Ranking, number: int = 0) -> list[Item]:
    return rankings.page(visit.advisor, ranking, number, PAGE_SIZE)
