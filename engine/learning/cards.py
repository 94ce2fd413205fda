"""What a card shows of a pair: the lines that could decide it, and each side's likely reasons."""

import math
from itertools import islice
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
    place: int  # Of its column, among the person's columns.
    column: Column
    values: tuple[Value, Value]
    mean: float  # Its expected part of the left item's lead.
    spread: float  # The standard deviation of that part.
    is_wished: bool
    citing: float  # How often the crowd gives it as a reason, as in `Prior`.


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
    """A line for each column in which the items differ enough to be noticed."""
    layout = belief.layout
    citing = dict(zip(layout.names, belief.prior.citing.tolist(), strict=False))
    (one, other), keys, _ = layout.encode([left, right])
    apart = layout.feature_owners * (one - other)[:, None]
    means, variances = belief.mean @ apart, (belief.covariance @ apart * apart).sum(axis=0)
    if keys[0, 1:].tolist() != keys[1, 1:].tolist():
        rare = (keys != 0).sum(axis=0) * (keys[0] != keys[1]) * belief.fitted.slot_variances
        means += np.subtract(*belief.effects_of(keys)) @ layout.slot_owners
        variances += rare @ layout.slot_owners

    lines, spreads = [], np.sqrt(np.abs(variances))
    parts = zip(layout.columns, means.tolist(), spreads.tolist(), strict=True)
    for at, (column, mean, spread) in enumerate(parts):
        name = column.name
        a, b = left.values.get(name), right.values.get(name)
        if is_noticed(column, space.steps, a, b):
            cited = 1 if name in own or name in wished else citing.get(name, 1)
            lines.append(CardLine(at, column, (a, b), mean, spread, name in wished, cited))
    return lines


def _most_telling(space: Space, lines: list[CardLine], own: set[str]) -> list[CardLine]:
    """The lines that fit on a card. The person's own wishes come first, but a language model's
    suggestions must earn their place, as the columns that nobody named do."""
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
        if (hope := lead + line.spread) > 0:
            ranked.append((line.is_wished and lead > 0, hope, line.column.name, lead, line))
    ranked.sort(reverse=True)
    names = (name for _, _, name, lead, line in ranked if _can_favour(line, side, lead))
    return tuple(islice(names, MOST_REASONS))


def _can_favour(line: CardLine, side: int, lead: float) -> bool:
    """Whether a line can be a reason for a side. Nobody chooses by a higher price or by what is
    missing, and the worse end of a scale is a reason only for someone who clearly likes it."""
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
