"""The ranking, one item's details, and the saved and hidden lists."""

import time
from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.buttons import Act, button
from bot.chat.views import items, offers
from bot.chat.views.items import Place
from bot.chat.views.phrases import capitalised, name_of
from bot.chat.views.text import CAPTION_LENGTH, MESSAGE_LENGTH, cut, lines, title
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.catalog import own_columns
from engine.catalog.model import Column, Role
from engine.service.records import PAGE_SIZE, Listing, MarketRecord, MarkKind, Page

MOST_PRICES = 5


def arrows(words: Words, page: Page, act: Act, *numbers: int) -> list[list[Button]]:
    row = []
    if page.number:
        row.append(words.button("button-previous", act, *numbers, page.number - 1))
    if page.start + PAGE_SIZE < page.total:
        row.append(words.button("button-more", act, *numbers, page.number + 1))
    return [row] if row else []


def listed(
    words: Words,
    listings: Sequence[Listing],
    columns: Sequence[Column],
    first: int | None,
    remarks: Sequence[Sequence[str]] = (),
) -> list[str | None]:
    def is_shared(column: Column) -> bool:
        return len({x.item.values.get(column.name) for x in listings}) == 1

    # What every item here has says little about any one of them.
    if len(listings) > 1:
        columns = [
            column
            for column in columns
            if column.is_price or own_columns.named(column.name) or not is_shared(column)
        ]
    parts: list[str | None] = []
    for at, listing in enumerate(listings):
        head = Markup(f"{first + at}. {title(listing.item)}") if first else title(listing.item)
        said = remarks[at] if remarks else items.remarks(words, listing, columns)
        parts += ["", head, items.facts(words, listing.item, columns, listing.regular_price), *said]
    return parts


def item_buttons(
    words: Words, catalog: int, listings: Sequence[Listing], place: Place, page: Page
) -> list[list[Button]]:
    return [
        [
            words.button(
                "button-details", Act.DETAILS, catalog, listing.id, page.number, number=number
            ),
            *items.mark_buttons(words, catalog, listing.id, listing.mark, place, page.number),
        ]
        for number, listing in enumerate(listings, page.start + 1)
    ]


def top(
    words: Words,
    catalog: int,
    listings: Sequence[Listing],
    columns: Sequence[Column],
    page: Page,
    *,
    heading: Sequence[str | None],
    closing: Sequence[str] = (),
    onward: Sequence[Sequence[Button]],
) -> Screen:
    text = lines(*heading, *listed(words, listings, columns, page.start + 1), "", *closing)
    rows = number_buttons(catalog, listings, page)
    first = listings[0]
    marks = items.mark_buttons(words, catalog, first.id, first.mark, Place.TOP, page.number)
    rows.append([Button(f"{page.start + 1} · {mark.label}", mark.data) for mark in marks])
    return Screen(text, [*rows, *arrows(words, page, Act.TOP, catalog), *onward])


def number_buttons(catalog: int, listings: Sequence[Listing], page: Page) -> list[list[Button]]:
    numbered = enumerate(listings, page.start + 1)
    return [[button(f"{at} ›", Act.DETAILS, catalog, x.id, page.number) for at, x in numbered]]


def onward(words: Words, catalog: int, *, can_ask: bool, alerts_on: bool) -> list[list[Button]]:
    """Where a person can go from their results."""
    alerts = (
        words.button("button-alerts", Act.ALERTS, catalog)
        if alerts_on
        else words.button("button-alert-me", Act.ALERTS_SWITCH, catalog, True)
    )
    asking = [words.button("button-keep-going", Act.NEXT, catalog)] if can_ask else []
    return [[*asking, words.button("button-wishes", Act.WISHES, catalog), alerts]]


def details(
    words: Words,
    catalog: int,
    listing: Listing,
    columns: Sequence[Column],
    page: int,
    more: Sequence[Sequence[Button]],
) -> Screen:
    item = listing.item
    known = [
        Markup("<b>{}</b>: {}").format(
            capitalised(name_of(words, column)),
            items.written(words, item, column, 100, listing.regular_price),
        )
        for column in columns
        if item.values.get(column.name) is not None
        and column.role is not Role.COORDINATES
        and column != own_columns.MENTIONS
    ]
    most = CAPTION_LENGTH if item.photo else MESSAGE_LENGTH
    description = item.description and cut(item.description, most // 3)
    text = lines(
        title(item, 120),
        *items.remarks(words, listing, columns),
        "",
        *known[:1],
        *_past(words, listing.past, columns),
        *offers.variants(words, listing, columns),
        *known[1:40],
        "",
        description,
        most=most,
    )
    buttons = [
        items.mark_buttons(words, catalog, listing.id, listing.mark, Place.DETAILS, page),
        *more,
        [words.button("button-back-to-top", Act.TOP, catalog, page)],
    ]
    return Screen(text, buttons, photos=(item.photo,) if item.photo else ())


def _past(words: Words, past: MarketRecord | None, columns: Sequence[Column]) -> list[str]:
    if past is None:
        return []
    said: list[str] = []
    if len(past.prices) > 1 and (price := next((x for x in columns if x.is_price), None)):
        steps = (
            words.value(price, amount) + (f" ({words.day(since)})" if since else "")
            for amount, since in past.prices[-MOST_PRICES:]
        )
        said.append(words("item-prices", prices=" → ".join(steps)))
    days = max(int((time.time() - past.since) / 86400), 0)
    if past.is_exact or days:
        said.append(words("item-listed" if past.is_exact else "item-listed-at-least", days=days))
    return said


def marked(
    words: Words,
    catalog: int,
    kind: MarkKind,
    listings: Sequence[Listing],
    columns: Sequence[Column],
    page: Page,
    others: int,
    closing: str | None,
) -> Screen:
    """`others` counts the items on the other list."""
    saved = kind is MarkKind.SAVED
    other = MarkKind.HIDDEN if saved else MarkKind.SAVED
    heading = words(f"list-{kind}", count=page.total)
    last_row = [words.button("button-top", Act.TOP, catalog)]
    if others:
        text = words.plain(f"button-list-{other}", count=others)
        last_row.append(button(text, Act.MARKED, catalog, items.MARKS.index(other)))
    rows = item_buttons(words, catalog, listings, Place.SAVED if saved else Place.HIDDEN, page)
    paging = arrows(words, page, Act.MARKED, catalog, items.MARKS.index(kind))
    text = lines(heading, *listed(words, listings, columns, page.start + 1), "", closing)
    return Screen(text, [*rows, *paging, last_row])
