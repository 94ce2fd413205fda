"""What a card shows of a pair: the lines that could decide it, and each side's likely reasons."""

import math
from typing import NamedTuple

import numpy as np

from engine.catalog.limits import RANGE_ROLES
from engine.catalog.model import Column, Item, Role, Value
from engine.catalog.wishes import WishKind
from engine.learning.belief import Belief
from engine.learning.features.numbers import as_number
from engine.learning.history import Card, History, named_columns
from engine.learning.noticeable import is_noticed
from engine.learning.space import Space

MOST_LINES = 7
MOST_REASONS = 3
MOST_WISHED = 4  # Lines that are shown for having been asked for. The rest must earn a place.
MOST_UNKNOWN = 2  # Lines that nobody asked for, and that lack one of their values.
IGNORED = 0.15  # A line that the crowd gives as a reason less often than this is left off.


class CardLine(NamedTuple):
    place: int  # Of its column.
    column: Column
    values: tuple[Value, Value]
    mean: float  # Its part of the left item's lead,
    spread: float  # and the doubt in that.
    is_wished: bool
    citing: float  # As in `Prior`.


def card(space: Space, belief: Belief, history: History, left: Item, right: Item) -> Card:
    own = named_columns(history)
    wished = {wish.column for wish in history.wishes if wish.kind is not WishKind.IGNORE}
    lines = _most_telling(space, _differences(space, belief, wished, own, left, right), own)
    # Lines keep the catalog's order, so that the eye finds each in its usual place.
    names = [line.column.name for line in sorted(lines) if not line.column.is_price]
    if price := space.catalog.price:
        names.insert(0, price.name)
    return Card(left, right, tuple(names), (_reasons(lines, 0), _reasons(lines, 1)))


def _differences(
    space: Space, belief: Belief, wished: set[str], own: set[str], left: Item, right: Item
) -> list[CardLine]:
    """A line for each column in which the items differ by more than a trifle."""
    layout = belief.layout
    crowd = zip(layout.names, belief.prior.citing.tolist(), strict=False)
    citing = {name: share for name, share in crowd if name not in own and name not in wished}
    (one, other), keys, _ = layout.encode([left, right])
    apart = layout.feature_owners * (one - other)[:, None]
    means, variances = belief.mean @ apart, (belief.covariance @ apart * apart).sum(axis=0)
    if keys[0, 1:].tolist() != keys[1, 1:].tolist():
        rare = (keys != 0).sum(axis=0) * (keys[0] != keys[1]) * belief.fitted.slot_variances
        means += np.subtract(*belief.effects_of(keys)) @ layout.slot_owners
        variances += rare @ layout.slot_owners

    lines, found = [], zip(layout.columns, means.tolist(), variances.tolist(), strict=True)
    for at, (column, mean, variance) in enumerate(found):
        name = column.name
        a, b = left.values.get(name), right.values.get(name)
        if is_noticed(column, space.steps, a, b):
            about = mean, abs(variance) ** 0.5, name in wished, citing.get(name, 1)
            lines.append(CardLine(at, column, (a, b), *about))
    return lines


def _most_telling(space: Space, lines: list[CardLine], own: set[str]) -> list[CardLine]:
    """A model's suggestions must earn their place, as the columns that nobody named do."""
    shown = [line for line in lines if line.column.is_price]
    rest = [line for line in lines if not line.column.is_price]
    rest = [line for line in rest if line.citing > IGNORED] or rest
    rest.sort(key=_claim, reverse=True)
    asked = [line for line in rest if line.is_wished and line.column.name in own][:MOST_WISHED]
    others = [line for line in rest if line not in asked]
    spare = [line for line in others if None in line.values][MOST_UNKNOWN:]
    rest = asked + [line for line in others if line not in spare]
    return shown + rest[: MOST_LINES - (space.catalog.price is not None)]


def _claim(line: CardLine) -> float:
    """The expected square of its part of the margin, as far as people go by such lines."""
    return (line.mean**2 + line.spread**2) * line.citing


def _reasons(lines: list[CardLine], side: int) -> tuple[str, ...]:
    """The lines likeliest to speak most for a side, after those that meet a wish better."""
    ranked = []
    for line in lines:
        lead = -line.mean if side else line.mean
        if lead + line.spread > 0 and _can_favour(line, side, lead):
            ranked.append((line.is_wished and lead > 0, lead + line.spread, line.column.name))
    return tuple(name for _, _, name in sorted(ranked, reverse=True)[:MOST_REASONS])


def _can_favour(line: CardLine, side: int, lead: float) -> bool:
    """Nobody chooses by a higher price or by what is missing. The worse end of a scale is a
    reason only for someone who clearly likes it."""
    column, mine, theirs = line.column, line.values[side], line.values[1 - side]
    if isinstance(mine, tuple):
        return not set(mine) <= set(theirs or ())
    if mine is None or not column.has_order:
        return mine is not None
    more = as_number(column, mine) - as_number(column, theirs)
    if math.isnan(more):
        return column.role not in RANGE_ROLES and mine is not False
    if column.is_price:
        return more < 0
    direction = column.direction or column.role is Role.YES_NO
    return more * direction >= 0 or lead > (0 if line.is_wished else line.spread / 2)
