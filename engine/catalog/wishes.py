"""What a person would like. Unlike a limit it shuts nothing out, and answers can outweigh it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from engine.catalog import limits, own_columns
from engine.catalog.limits import RANGE_ROLES, Bound, Limit, Mask
from engine.catalog.model import TASTE_ROLES, Catalog, Column, Role
from engine.catalog.word_index import stems_of

MOST_WISHES = 24
BEST_SHARE = 0.3  # The share of items that "low mileage" keeps when it becomes a must-have.
ABOUT_SLACK = 0.1


class WishKind(StrEnum):
    """Stored by value: never change one."""

    MORE = "more"  # Of a number, a date or an ordered category.
    LESS = "less"
    ABOUT = "about"  # `value`
    WITHIN = "within"  # `low`, `high` or both: a limit that may be broken.
    LIKE = "like"  # `levels`
    DISLIKE = "dislike"
    MATTERS = "matters"  # The column counts for much, whichever way.
    IGNORE = "ignore"


@dataclass(frozen=True)
class Wish:
    """Amounts are in the column's unit, as in a limit."""

    column: str  # One of the catalog's, or of `own_columns`.
    kind: WishKind
    value: float | None = None
    low: float | None = None
    high: float | None = None
    levels: tuple[str | bool, ...] = ()
    label: str = ""  # The column's, by which it is found again if its header is reworded.
    unit: str | None = None  # The column's when the wish was made.
    scale: tuple[float, ...] = ()  # For an own column, how its values were spread then.
    is_exact: bool = False  # Items with exactly `value` come before all others.
    need: str = ""  # If a language model suggested it, why: "For studies and light games".
    is_essential: bool = False  # The model thinks that an item is of no use without it.


Wishes = tuple[Wish, ...]

_OF_LEVELS = (WishKind.LIKE, WishKind.DISLIKE)


def wish_on(column: Column, kind: WishKind) -> Wish:
    return Wish(column.name, kind, label=column.label, unit=column.unit)


def search_wish(words: Iterable[str]) -> Wish:
    return wish_on(own_columns.search_for(words), WishKind.MORE)


def searched(wishes: Wishes) -> tuple[str, ...]:
    """The words of the search among these wishes. There is at most one."""
    return tuple(word for wish in wishes for word in own_columns.searched(wish.column))


def without_words(wishes: Wishes, words: Iterable[str]) -> Wishes:
    """Takes the words out of the search, and drops any wish for or against just one of them."""
    gone = {word_stem for word in words for word_stem in stems_of(word)}
    kept = []
    for wish in wishes:
        if old := own_columns.searched(wish.column):
            rest = tuple(word for word in old if not gone.issuperset(stems_of(word)))
            kept += [wish if rest == old else search_wish(rest)] if rest else []
        elif not ((word := own_columns.word_of(wish.column)) and gone.issuperset(stems_of(word))):
            kept.append(wish)
    return tuple(kept)


def with_wish(wishes: Wishes, new: Wish) -> Wishes:
    """Replaces what `new` contradicts and what a model suggested for its column, and joins liked
    levels and searches. Past a cap, the oldest goes."""
    if more := own_columns.searched(new.column):
        wishes = without_words(wishes, more)
        words = (*searched(wishes), *more)[-own_columns.MOST_SEARCHED :]
        wishes, new = without_words(wishes, searched(wishes)), search_wish(words)
    kept = []
    for old in (x for x in wishes if new.need or not x.need or x.column != new.column):
        if old.column == new.column and old.kind in _OF_LEVELS and new.kind in _OF_LEVELS:
            others = tuple(level for level in old.levels if level not in new.levels)
            if old.kind is new.kind and not isinstance(new.levels[0], bool):
                new = replace(new, levels=others + new.levels)
            elif others and old.kind is not new.kind and not isinstance(others[0], bool):
                kept.append(replace(old, levels=others))
        elif old.column != new.column or _agree(old.kind, new.kind):
            kept.append(old)
    kept.append(new)
    own = [x for x in dict.fromkeys(x.column for x in reversed(kept)) if own_columns.named(x)]
    places = [name for name in own if own_columns.place_of(name)]
    single = [name for name in own if own_columns.word_of(name)]
    dropped = {*places[own_columns.MOST_PLACES :], *single[own_columns.MOST_WORDS :]}
    return tuple(wish for wish in kept if wish.column not in dropped)[-MOST_WISHES:]


def in_force(wishes: Wishes, catalog: Catalog) -> Wishes:
    """The wishes that apply. A wish sleeps while its column is gone or holds something else."""
    found = ((x, own_columns.found_again(catalog, x.column, x.label, x.unit)) for x in wishes)
    return tuple(replace(x, column=c.name) for x, c in found if c and suits(x, c))


def suits(wish: Wish, column: Column) -> bool:
    if column.role not in TASTE_ROLES:
        return False
    if wish.kind in _OF_LEVELS:
        is_yes_no = all(isinstance(level, bool) for level in wish.levels)
        return column.role not in RANGE_ROLES and is_yes_no == (column.role is Role.YES_NO)
    if wish.kind in (WishKind.MORE, WishKind.LESS):
        return column.role in RANGE_ROLES or bool(column.order)
    return column.role in RANGE_ROLES or wish.kind in (WishKind.MATTERS, WishKind.IGNORE)


def as_wishes(limit: Limit, column: Column) -> Wishes:
    """A limit as wishes. There are none for options, such as sizes, which are never a taste."""
    if (word := own_columns.word_of(column.name)) and limit.wanted == (True,):
        return (search_wish(word.replace(own_columns.AND, " ").split()),)
    if limit.near:
        column = own_columns.distance_to(limit.near)
    low, high = (bound.value if bound else None for bound in (limit.low, limit.high))
    found = []
    if low is not None and low == high:
        found.append(replace(wish_on(column, WishKind.ABOUT), value=low, is_exact=True))
    elif limit.low or limit.high:
        found.append(replace(wish_on(column, WishKind.WITHIN), low=low, high=high))
    for kind, levels in zip(_OF_LEVELS, (limit.wanted, limit.unwanted), strict=True):
        if levels == (False,):  # "No balcony" is told one way only.
            kind, levels = _OF_LEVELS[kind is WishKind.LIKE], (True,)
        if levels:
            found.append(replace(wish_on(column, kind), levels=levels))
    return tuple(wish for wish in found if suits(wish, column))


def as_limit(wish: Wish, catalog: Catalog, allowed: Mask) -> Limit | None:
    """A wish as a limit. "More" and "less" keep the best of the `allowed` items."""
    column = own_columns.column_named(catalog, wish.column)
    is_vague = wish.kind in (WishKind.MATTERS, WishKind.IGNORE) or own_columns.verdicts(wish.column)
    if column is None or is_vague:
        return None
    if words := own_columns.searched(column.name):
        return Limit(own_columns.has_word(own_columns.AND.join(words)).name, wanted=(True,))
    if wish.kind is WishKind.LIKE:
        return Limit(column.name, wanted=wish.levels, every=column.role is Role.TAGS)
    if wish.kind is WishKind.DISLIKE:
        if column.role is Role.YES_NO:
            return Limit(column.name, wanted=(not wish.levels[0],))
        return Limit(column.name, unwanted=wish.levels)
    if wish.kind in (WishKind.MORE, WishKind.LESS):
        return _best_share(catalog, column, allowed, wish.kind is WishKind.MORE)
    ends = (wish.low, wish.high)
    if wish.value is not None:
        ends = (wish.value, wish.value) if wish.is_exact else _around(column, wish.value)
    low, high = (None if end is None else Bound(end) for end in ends)
    return Limit(column.name, low, high)


def _agree(old: WishKind, new: WishKind) -> bool:
    """Only "it matters" can stand beside another wish about a column."""
    return old is not new and WishKind.MATTERS in (old, new) and WishKind.IGNORE not in (old, new)


def _around(column: Column, value: float) -> tuple[float | None, float]:
    if column.role is Role.DATE or column.unit == "year":
        year = 365 if column.role is Role.DATE else 1
        return value - year, value + year
    slack = abs(value) * ABOUT_SLACK
    low, high = (limits.rounded(column, end) for end in (value - slack, value + slack))
    return None if column.is_price else low, high


def _best_share(catalog: Catalog, column: Column, allowed: Mask, more: bool) -> Limit | None:
    values: NDArray[np.float64]
    if column.order:
        counts = limits.levels(catalog, column, allowed)
        steps = np.arange(len(column.order), dtype=np.float64)
        values = np.repeat(steps, [counts[level] for level in column.order])
    else:
        values = limits.amounts(catalog, column)[allowed]
    if not (known := values[~np.isnan(values)]).size:
        return None
    cut = float(np.quantile(known, 1 - BEST_SHARE if more else BEST_SHARE, method="nearest"))
    if column.order:
        at = int(cut)
        return Limit(column.name, wanted=column.order[at:] if more else column.order[: at + 1])
    if known.min() <= limits.rounded(column, cut) <= known.max():
        cut = limits.rounded(column, cut)
    return Limit(column.name, low=Bound(cut)) if more else Limit(column.name, high=Bound(cut))
