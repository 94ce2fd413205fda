"""Columns, limits and wishes in plain words."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from bot.chat.views.text import cut
from bot.chat.views.words import LABEL_LENGTH, Words, label
from engine.catalog import own_columns
from engine.catalog.limits import Bound, Limit
from engine.catalog.model import Column, Role, Value
from engine.catalog.wishes import Wish, WishKind
from engine.notation.units import measures

_SCALES = {"area": "size", "volume": "size", "data": "amount", "power": "amount"}


@lru_cache(maxsize=1024)
def name_of(words: Words, column: Column, most: int = LABEL_LENGTH) -> str:
    """A distance's label is its pin's number, if there are several."""
    if not own_columns.named(column.name) and words.language != "en":
        message = f"label-{column.label.lower().replace(' ', '-')}"
        return cut(words.plain(message) if words.has(message) else column.label, most)
    if column == own_columns.MENTIONS:
        return words.plain("mentions-label")
    if own_columns.verdicts(column.name):
        return words.plain("fit-label")
    if not own_columns.place_of(column.name):
        return label(column, most)
    numbered = column.label.isdigit()
    return (
        words.plain("distance-numbered", number=column.label)
        if numbered
        else words.plain("distance")
    )


def example_line(words: Words, example: str) -> str | None:
    """A catalog of bare names has no example."""
    return words("for-example", example=example) if example else None


def in_sentence(name: str) -> str:
    """Drops the capital of "Model year", but not of "RAM" or "CO2"."""
    return name[0].lower() + name[1:] if name[1:2].islower() else name


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=1024)
def leaning(words: Words, column: Column, side: int) -> str:
    """Such as "cheaper", "newer", "lower mileage" or "more bedrooms"."""
    name = (
        column.label
        if own_columns.place_of(column.name)
        else in_sentence(name_of(words, column, 24))
    )
    if column.is_price:
        scale = "price"
    elif own_columns.verdicts(column.name):
        scale = "fit"
    elif own_columns.place_of(column.name):
        scale = "pin" if name.isdigit() else "distance"
    elif column.unit == "year" or column.role is Role.DATE:
        scale = "year" if column.unit == "year" else "date"
    elif any(word.endswith("s") and not word.endswith(("ss", "us")) for word in name.split()):
        scale = "count"
    else:
        scale = _SCALES.get(measures(column.unit) or "", "level")
    return words.plain(f"more-{scale}" if side > 0 else f"less-{scale}", label=name)


def having(words: Words, column: Column, value: Value, most: int = 24) -> str:
    """Such as "garage", "no garage" or "fuel: Diesel"."""
    name = in_sentence(name_of(words, column, 20))
    if isinstance(value, bool):
        return name if value else words.plain("wish-without", label=name)
    return f"{name}: {words.value(column, value, most)}"


def advantage(words: Words, column: Column, own: Value, other: Value) -> str:
    """What one item has over another, short enough for a button."""
    if column.role in (Role.NUMBER, Role.DATE) and None not in (own, other):
        return leaning(words, column, 1 if own > other else -1)
    if column.unit and own is not None:
        return words.value(column, own)
    if isinstance(own, tuple):
        own = tuple(tag for tag in own if tag not in (other or ()))
    return (
        words.value(column, own, 20)
        if own and isinstance(own, str | tuple)
        else having(words, column, own)
    )


def limit_text(words: Words, column: Column, limit: Limit) -> str:
    """Such as "Price: under $15,000"."""
    if limit.lifts:
        return words.plain("heard-lifted", label=name_of(words, column))
    if word := own_columns.word_of(column.name):
        return _word_text(words, word, True in limit.wanted or False in limit.unwanted)
    parts = []
    if limit.near and limit.high:
        parts.append(words.plain("limit-near", distance=words.amount(limit.high.value, "km")))
    elif limit.low and limit.low == limit.high:
        parts.append(threshold(words, column, limit.low.value))
    else:
        for side, bound in (("low", limit.low), ("high", limit.high)):
            if bound:
                message = f"limit-{side}-strict" if bound.strict else f"limit-{side}"
                parts.append(words.plain(message, value=threshold(words, column, bound.value)))
    if limit.wanted:
        between = ", " if limit.every or len(limit.wanted) > 3 else words.plain("or")
        parts.append(between.join(words.value(column, level) for level in limit.wanted))
    parts += [words.plain("limit-not", value=words.value(column, x)) for x in limit.unwanted]
    return cut(f"{name_of(words, column)}: {', '.join(parts)}", 120)


def wish_text(words: Words, column: Column, wish: Wish) -> str:
    name = in_sentence(name_of(words, column))
    if searched := own_columns.searched(column.name):
        return mentions(words, searched)
    if own_columns.verdicts(column.name):
        return words.plain("wish-verdicts")
    if examples := own_columns.group_of(column.name):
        group = f"{column.label} ({', '.join(examples[:3])}{'…' * (len(examples) > 3)})"
        return group if wish.kind is WishKind.LIKE else words.plain("wish-without", label=group)
    if (word := own_columns.word_of(column.name)) and wish.levels:
        return _word_text(words, word, wish.levels[0] == (wish.kind is WishKind.LIKE))
    if wish.kind in (WishKind.MORE, WishKind.LESS):
        return leaning(words, column, 1 if wish.kind is WishKind.MORE else -1)
    if wish.kind in (WishKind.MATTERS, WishKind.IGNORE):
        return words.plain(f"wish-{wish.kind}", label=name)
    if wish.value is not None:
        message = "wish-exactly" if wish.is_exact else "wish-around"
        return words.plain(message, label=name, value=threshold(words, column, wish.value))
    if column.role is Role.YES_NO:
        return having(words, column, wish.levels[0] == (wish.kind is WishKind.LIKE))
    low, high = (None if end is None else Bound(end) for end in (wish.low, wish.high))
    wanted, unwanted = (wish.levels, ()) if wish.kind is WishKind.LIKE else ((), wish.levels)
    return in_sentence(limit_text(words, column, Limit("", low, high, wanted, unwanted=unwanted)))


def mentions(words: Words, found: Iterable[str]) -> str:
    return words.plain("mentions", list=cut(", ".join(found), 120))


def _word_text(words: Words, word: str, is_wanted: bool) -> str:
    return (
        mentions(words, [word]) if is_wanted else words.plain("wish-without", label=cut(word, 40))
    )


def threshold(words: Words, column: Column, amount: float) -> str:
    is_date = column.role is Role.DATE
    return words.value(column, date.fromordinal(int(amount)).isoformat() if is_date else amount)
