"""Why an item is where it is, in terms that the person themselves has shown to count."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from statistics import median_low
from typing import NamedTuple

import numpy as np

from engine.arrays import Rows
from engine.catalog.limits import Mask
from engine.catalog.model import Column, Item, Role, Value
from engine.catalog.own_columns import is_about_text, with_values
from engine.catalog.wishes import Wish, Wishes, WishKind
from engine.learning.advisor import Advisor
from engine.learning.belief import Belief
from engine.learning.features.numbers import as_number
from engine.learning.features.scaling import Encoded
from engine.learning.insights.citable import citable_columns, meets, tapped_for
from engine.learning.insights.taste import summary as summary
from engine.learning.noticeable import is_noticed

MOST = 2  # So many points are made for an item, and so many against it.
SAMPLE = 32  # So many of the allowed items stand for them all, as the field.
SHARED = 0.3  # A point against the field tells this much, beside one against the peers.
NOTABLE = 0.08  # The least worth of a point, where a catalog's worths have a spread of 1.
SURE = 1.3  # Unless they said so, a point's worth is this many standard deviations from nothing.


class Point(NamedTuple):
    column: Column
    value: Value  # Of tags, only those that the point is about.
    side: int  # 1 if the value is above the others', -1 if below, 0 where neither applies.
    wish: Wish | None = None  # The one that a point in favour meets, or a point against misses.


class Reason(NamedTuple):
    better: list[Point]
    worse: list[Point]
    # What it has over its peers, where one of them has the same points. They may not mind it.
    apart: Point | None = None


class Lineup(NamedTuple):
    """Some items, as much of them as a comparison needs."""

    ids: list[str]
    values: list[dict[str, Value]]
    encoded: Encoded


class Comparison(NamedTuple):
    """How one item does beside some others, in one column."""

    gain: float
    spread: float  # The standard deviation of the gain.
    others: list[dict[str, Value]]  # All of each other item's values.


def reasons(
    advisor: Advisor, items: Sequence[Item], peers: Sequence[Item], allowed: Mask | None = None
) -> list[Reason]:
    """One for each of `items`: what it does better and worse than `peers`, the rest of a top, or
    else than the allowed items at large."""
    belief = advisor.belief
    cited = citable_columns(belief, advisor.history)
    # To lack a word or a verdict is no fault of an item. Those that it has are shown by themselves.
    cited = {name: wishes for name, wishes in cited.items() if not is_about_text(name)}
    if not (items and cited):
        return [Reason([], []) for _ in items]
    columns = {at: c for at, c in enumerate(advisor.columns) if c.name in cited and not c.is_kind}
    lineup, top = _lineup(belief, items), _lineup(belief, peers)
    nears = _compare(belief, lineup, top)
    fars = _compare(belief, lineup, _field(advisor, allowed, list(columns.values())))
    found = []
    for item, doubted, near, far in zip(items, lineup.encoded.doubted, nears, fars, strict=True):
        weighed = [
            Case(advisor, column, cited[column.name], item).weigh(near[at], far[at])
            for at, column in columns.items()
            if not (column.is_price and doubted)
        ]
        ranked = sorted(filter(None, weighed), key=lambda entry: -abs(entry[0]))
        better = [point for worth, point in ranked if worth > 0]
        found.append(Reason(better[:MOST], [point for worth, point in ranked if worth < 0][:MOST]))
    said = [
        {(x.column.name, x.side or x.wish or x.value) for x in reason.better + reason.worse}
        for reason in found
    ]
    for at, points in enumerate(said):
        if said.count(points) > 1:
            found[at] = found[at]._replace(apart=_apart(advisor, items[at], nears[at]))
    return found


def _apart(advisor: Advisor, item: Item, near: list[Comparison]) -> Point | None:
    """The plain difference from its peers that is likeliest to speak for an item."""
    ignored = {wish.column for wish in advisor.history.wishes if wish.kind is WishKind.IGNORE}
    compared = zip(advisor.space.catalog.attributes, near, strict=False)
    points = (
        Case(advisor, column, (), item).difference(comparison)
        for column, comparison in sorted(compared, key=lambda pair: -pair[1].gain)
        if comparison.gain > 0 and column.name not in ignored
        # The price stands beside the title already.
        if column.role is not Role.TAGS and not column.is_price
    )
    return next(filter(None, points), None)


class Case(NamedTuple):
    """Decides what to say about one column of one item."""

    advisor: Advisor
    column: Column
    wishes: Wishes
    item: Item

    @property
    def value(self) -> Value:
        return self.item.values.get(self.column.name)

    @property
    def is_amount(self) -> bool:
        return self.column.role in (Role.NUMBER, Role.DATE)

    def weigh(self, near: Comparison, far: Comparison) -> tuple[float, Point] | None:
        """The worth of the point to make and that point, if any. `near` is the comparison with
        the item's peers, and `far` the one with the allowed items at large."""
        # Trailing its peers is no weakness in an item that leads the field by more.
        is_strong = far.gain > -near.gain > 0
        if not is_strong and (point := self._point(near)):
            return near.gain, point
        point = self._point(far)
        if not point:
            return None
        is_level = abs(near.gain) < NOTABLE or (self.is_amount and not self._side(near))
        if far.gain > 0:
            is_telling = is_level or near.gain > -far.gain
        else:  # A fault that its peers share is worth a word only if it misses a plain wish.
            is_telling = bool(point.wish) and not point.side and (is_level or near.gain < 0)
        return (SHARED * far.gain, point) if is_telling else None

    def difference(self, comparison: Comparison) -> Point | None:
        """A point if no other item has this value or goes further, unless the title says it."""
        value, theirs = self.value, self._theirs(comparison)
        if value is None or value in theirs:
            return None
        if self.is_amount:
            side = self._side(comparison)
            own, *others = (side * as_number(self.column, x) for x in (value, *theirs))
            return Point(self.column, value, side) if side and own > max(others) else None
        return None if str(value) in self.item.title else Point(self.column, value, 0)

    def _point(self, comparison: Comparison) -> Point | None:
        gain, spread, _ = comparison
        column, value, is_good = self.column, self.value, gain > 0
        if abs(gain) < NOTABLE:
            return None
        if value is None:  # What is unknown can count against an item, but never sells it.
            return None if is_good else Point(column, None, 0)
        side = self._side(comparison)
        verdicts = {meets(wish, column, value, side): wish for wish in self.wishes}
        if wish := verdicts.get(is_good):
            if column.role is Role.TAGS:
                value = tuple(tag for tag in value if tag in wish.levels) or value
            is_slope = wish.kind in (WishKind.MORE, WishKind.LESS)
            return Point(column, value, side if self.is_amount and is_slope else 0, wish)
        if abs(gain) < SURE * spread and not (is_good and self._was_tapped()):
            return None
        if self.is_amount:
            # "Better: higher price" would only puzzle, and so would a fault that they wished for.
            puzzles = gain * side * column.direction < 0 or (not is_good) in verdicts
            return Point(column, value, side) if side and not puzzles else None
        if (not is_good) in verdicts:
            return None
        if column.role is Role.TAGS:
            value = self._tag(gain)
        return Point(column, value, 0) if value != () else None

    def _theirs(self, comparison: Comparison) -> list[Value]:
        name = self.column.name
        return [value for x in comparison.others if (value := x.get(name)) is not None]

    def _side(self, comparison: Comparison) -> int:
        """1 or -1 if the value is plainly higher or lower than most others, and otherwise 0."""
        column = self.column
        if not column.has_order or self.value is None or not (theirs := self._theirs(comparison)):
            return 0
        numbers = [float(as_number(column, x)) for x in theirs]
        own = float(as_number(column, self.value))
        lead = sum((own > number) - (own < number) for number in numbers)
        side = (lead > 0) - (lead < 0)
        middle = -side * median_low(-side * number for number in numbers)
        steps = self.advisor.space.steps
        is_plain = column.role is not Role.NUMBER or is_noticed(column, steps, own, middle)
        return side * (side * (own - middle) > 0 and is_plain)

    def _was_tapped(self) -> bool:
        chosen = tapped_for(self.advisor.history, self.column)
        return any(item.values.get(self.column.name) == self.value for item in chosen)

    def _tag(self, gain: float) -> Value:
        """The item's tag that accounts for most of a gain or a loss, or () if none does."""
        tags = [(), *((tag,) for tag in self.value)]
        probes = [Item("", "", {self.column.name: tag}) for tag in tags]
        belief = self.advisor.belief
        worths = belief.parts(probes)[:, belief.layout.names.index(self.column.name)]
        return tags[int(np.argmax(gain * worths))]


def _lineup(belief: Belief, items: Sequence[Item]) -> Lineup:
    return Lineup([x.id for x in items], [x.values for x in items], belief.layout.encode(items))


def _field(advisor: Advisor, allowed: Mask | None, columns: list[Column]) -> Lineup:
    """A sample of the allowed items, with values for these columns only. It is read straight from
    the catalog's arrays, since building the items would take longer than all the rest."""
    space, catalog = advisor.space, advisor.space.catalog
    rows = np.arange(len(catalog)) if allowed is None else np.flatnonzero(allowed)
    rows = rows[_sample(len(rows))]
    own = [column.name for column in columns if column.name not in catalog.cells]
    values = [with_values(catalog, row, own).values if own else {} for row in rows.tolist()]
    for name in (column.name for column in columns if column.name not in own):
        cells = catalog.cells[name]
        for each, code in zip(values, cells.codes[rows].tolist(), strict=True):
            each[name] = cells.distinct[code]
    encoded = Encoded._make(part[rows] for part in space.encoded)
    ids = [catalog.ids[row] for row in rows.tolist()]
    return Lineup(ids, values, advisor.belief.layout.with_bends(encoded, values))


@lru_cache(maxsize=1024)
def _sample(count: int) -> Rows:
    return np.random.default_rng(0).choice(count, min(count, SAMPLE), replace=False)


def _compare(belief: Belief, items: Lineup, others: Lineup) -> list[list[Comparison]]:
    """Each item beside the average of the others, in every column. An item is never compared
    with itself, nor with one whose price is doubted."""
    owners, slot_owners = belief.layout.feature_owners, belief.layout.slot_owners
    (features, keys, _), (their_features, their_keys, doubted) = items.encoded, others.encoded
    counted = np.array([[a != b for b in others.ids] for a in items.ids], np.bool_) & ~doubted
    shares = (counted / np.maximum(counted.sum(axis=1, keepdims=True), 1))[:, None]
    apart = (shares @ (features[:, None] - their_features))[:, 0]
    effects = (shares @ (belief.effects_of(keys)[:, None] - belief.effects_of(their_keys)))[:, 0]
    gains = apart * belief.mean @ owners + effects @ slot_owners
    variances = apart @ (belief.covariance * (owners @ owners.T)) * apart @ owners
    variances += (keys != 0) * belief.fitted.slot_variances @ slot_owners
    spreads = np.sqrt(np.maximum(variances, 0))
    compared = []
    for *both, is_counted in zip(gains.tolist(), spreads.tolist(), counted.tolist(), strict=True):
        values = list(compress(others.values, is_counted))
        compared.append(
            [Comparison(gain, spread, values) for gain, spread in zip(*both, strict=True)]
        )
    return compared
