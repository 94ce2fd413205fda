"""One item in a few lines, as the top, the saved list and alerts show it."""

from collections.abc import Sequence
from enum import IntEnum

from markupsafe import Markup

from bot.chat.buttons import Act
from bot.chat.views import offers
from bot.chat.views.groups.standing import names, standing_remarks
from bot.chat.views.phrases import having, leaning, mentions, name_of
from bot.chat.views.text import cut
from bot.chat.views.words import Words, label
from bot.events import Button
from engine.catalog import own_columns
from engine.catalog.model import Column, Item, Role, Value
from engine.service.records import Listing, MarkKind, Point, Reason

MARKS = (None, MarkKind.SAVED, MarkKind.HIDDEN)  # A button carries the position.
KEY_FACTS = 5
MOST_NOTES = 4
FACTS_LENGTH = 70  # Two lines on a phone.


class Place(IntEnum):
    """Where a button for an item stands, and so what is drawn again after it is tapped."""

    TOP = 0
    DETAILS = 1
    SAVED = 2
    HIDDEN = 3
    ALERT = 4


def facts(
    words: Words, item: Item, columns: Sequence[Column], regular_price: float | None = None
) -> str | None:
    """The first few known values, on one line. The price and a chat's own columns lead."""
    known = [
        _fact(words, column, value, written(words, item, column, 24, regular_price))
        for column in sorted(columns, key=lambda c: not (c.is_price or own_columns.named(c.name)))
        if (value := item.values.get(column.name)) is not None
        and column.role is not Role.TAGS
        and not (isinstance(value, str) and value.casefold() in item.title.casefold())
        and not (column.unit == "year" and words.value(column, value) in item.title)
    ]
    line = known[:1]
    for text in known[1:KEY_FACTS]:
        if len(" · ".join([*line, text])) <= FACTS_LENGTH:
            line.append(text)
    return " · ".join(line) or None


def written(
    words: Words, item: Item, column: Column, most: int, regular_price: float | None = None
) -> str:
    """One of an item's values. A price says if it is the lowest of several, or marked down."""
    value = item.values.get(column.name)
    text = words.value(column, value, most)
    if column.is_price and value is not None and item.is_from:
        text = words.plain("price-from", price=text)
    if column.is_price and regular_price:
        text = words.plain("price-regular", price=text, regular=words.value(column, regular_price))
    return text


def _fact(words: Words, column: Column, value: Value, text: str) -> str:
    """A value's text, with its label unless its unit speaks for it."""
    if own_columns.place_of(column.name):
        return f"📍{column.label if column.label.isdigit() else ''} {text}"
    if own_columns.verdicts(column.name):
        return f"{name_of(words, column)}: {text}"
    if isinstance(value, bool):
        return having(words, column, value)
    plain_unit = column.is_price or column.unit in ("mi", "km", "hp", "kg", "m²")
    return (
        text if plain_unit and column.unit and value is not None else f"{label(column, 20)}: {text}"
    )


def remarks(words: Words, listing: Listing, columns: Sequence[Column]) -> list[Markup]:
    """What has happened to an item since it was shown, and why it is where it is."""
    said = [words("item-gone")] if listing.gone else []
    said += [words("price-doubted")] * listing.doubted
    for name, text in listing.notes[-MOST_NOTES:]:
        author = f"{names([name])}: " if name else ""
        said.append(Markup("📝 {}<i>{}</i>").format(author, cut(text, 300)))
    if listing.is_lacking:
        said.append(words("offer-lacking", variant=cut(listing.item.variant, 40)))
    elif listing.is_chosen and listing.item.variant:
        said.append(words("offer-variant", variant=cut(listing.item.variant, 40)))
        if listing.lost_variant:
            said.append(words("reply-not-in-stock", value=cut(listing.lost_variant, 40)))
    said += offers.elsewhere(words, listing, columns)
    if mentioned := listing.item.values.get(own_columns.MENTIONS.name):
        said.append(Markup("🔎 {}").format(mentions(words, mentioned)))
    if listing.old_price:
        said += [
            words("price-was", old=words.value(c, listing.old_price)) for c in columns if c.is_price
        ]
    return said + (
        _why(words, listing.item, listing.reason)
        if listing.reason
        else standing_remarks(words, listing.standing)
    )


def _why(words: Words, item: Item, reason: Reason) -> list[Markup]:
    said = []
    for is_good, points in ((True, reason.better), (False, reason.worse)):
        if texts := ", ".join(dict.fromkeys(point_text(words, item, x, is_good) for x in points)):
            said.append(words("reason-better" if is_good else "reason-worse", points=texts))
    if reason.apart:
        said.append(words("reason-apart", point=point_text(words, item, reason.apart, True)))
    return said


def mark_buttons(
    words: Words, catalog: int, shown: int, now: MarkKind | None, place: Place, page: int = 0
) -> list[Button]:
    """Save and "not for me", or their undoing. Each sets a state, so a double tap is harmless."""
    return [
        words.button(
            f"button-{kind}-{'undo' if kind is now else 'do'}",
            Act.MARK,
            catalog,
            shown,
            MARKS.index(None if kind is now else kind),
            place,
            page,
        )
        for kind in MarkKind
    ]


def point_text(words: Words, item: Item, point: Point, is_good: bool) -> str:
    if point.side:
        return leaning(words, point.column, point.side)
    if point.column.is_price and point.wish and point.value is not None:
        return words.plain("budget-met" if is_good else "budget-missed")
    if isinstance(point.value, str) and point.value.casefold() in item.title.casefold():
        return cut(point.value, 24)
    return having(words, point.column, point.value)
