"""What a wish says of a taste: the weights that someone who makes it usually has.

Sizes are in units where a person's worths have a standard deviation of 1 over the catalog.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.catalog import own_columns
from engine.catalog.model import Column, Role
from engine.catalog.wishes import Wish, WishKind, suits
from engine.learning.features.scaling import Scaling
from engine.learning.own_features import Bend, BendSource, heights
from engine.learning.parameters import MODEL

NEAR_KM = 15.0  # However wide the catalog, a place is somewhere that one travels to often.
# The best match of a search is worth its BM25, which filler hardly adds to, but at most this.
MOST_SEARCH = 6.0
SEARCH_KNEE = 2.0  # Twice the best match, so that the bend is nearly straight.
LARGEST = 1e30  # A stored feature cannot hold much more.
STEP = 1e-6  # The knee of a bend that is all or nothing.

Weighted = Sequence[tuple[Bend, float]]  # Bends, each with its weight.


class WishShape(NamedTuple):
    bends: Weighted = ()
    weights: Floats | float = 0.0  # (dims,) of the catalog's features, or 0 for all of them.


def fits(wish: Wish, column: Column) -> bool:
    """Whether a wish can be applied. A stored one may outlive its column's role or unit."""
    amounts = [x for x in (wish.value, wish.low, wish.high) if x is not None]
    is_sane = all(abs(amount) < LARGEST for amount in amounts)
    return is_sane and suits(wish, column) and wish.unit in (None, column.unit)


def search_worth(wish: Wish) -> float:
    """What a search's best match gains over an item with none of its words. 0 for other wishes."""
    is_search = own_columns.searched(wish.column) and wish.scale
    return min(wish.scale[0], MOST_SEARCH) if is_search else 0.0


def shape_of(scaling: Scaling, column: Column, wish: Wish, above: float = 0) -> WishShape | None:
    """The weights and bends that a wish asks for. None if it has no direction or does not fit.

    A level, a count or a bound is worth `above` more, so that it outranks a search's words.
    A model's suggestion does not, since those words are the person's own.
    """
    if not fits(wish, column):
        return None
    if verdicts := own_columns.verdicts(column.name):
        return _verdicts(wish, list(verdicts.values()), above)
    if wish.need:
        above = MODEL.essential * wish.is_essential
    sign = -1 if wish.kind in (WishKind.LESS, WishKind.DISLIKE) else 1
    match wish.kind:
        case WishKind.MORE if own_columns.searched(column.name):
            return _by_score(wish, 1, wish.scale[1] if wish.scale[1:] else 1, search_worth(wish))
        case WishKind.MORE | WishKind.LESS if _is_own_amount(column):
            return _own_slope(wish, sign)
        case WishKind.MORE | WishKind.LESS if own_columns.place_of(column.name):
            return _nearness(wish, sign)
        case WishKind.MORE | WishKind.LESS:
            size = MODEL.price_wish_size if column.is_price else MODEL.wish_size
            return _slope(scaling, column, wish, sign * size)
        case WishKind.LIKE | WishKind.DISLIKE if wish.levels:
            return _levels(scaling, column, wish, sign, above)
        case WishKind.ABOUT if wish.value is not None:
            return _ideal(scaling, column, wish, wish.value, above)
        case WishKind.WITHIN if wish.low is not None or wish.high is not None:
            return _bounds(scaling, column, wish, above)
    return None


def usual_shape(scaling: Scaling, column: Column, wish: Wish) -> WishShape | None:
    """The way that an own column is liked when the wish does not say."""
    if own_columns.place_of(column.name):
        return _nearness(wish, -1)
    if _is_own_amount(column):
        return _own_slope(wish, column.direction)
    return _levels(scaling, column, replace(wish, levels=(True,), scale=()), 1, 0)


def _is_own_amount(column: Column) -> bool:
    is_own = own_columns.named(column.name) and not own_columns.place_of(column.name)
    return bool(is_own) and column.role is Role.NUMBER


def _verdicts(wish: Wish, fits: list[int], above: float) -> WishShape:
    """The model has read the whole request, so its verdicts outrank the search. An item that it
    has not seen is taken to fit as those did on average."""
    best = own_columns.BEST_FIT
    return _by_score(wish, best, float(np.mean(fits)), best * MODEL.essential + above)


def _by_score(wish: Wish, best: float, usual: float, worth: float) -> WishShape:
    """An item with the `best` score gains `worth` over one with none."""
    knee = SEARCH_KNEE * best
    top, middle = heights(np.array([best, usual]), np.array([0, knee, 0, 0])).tolist()
    bend = Bend(BendSource(wish.column), 0, knee, middle, middle)
    return WishShape([(bend, worth / top)])


def _own_slope(wish: Wish, sign: int) -> WishShape:
    sample, _ = _sample(wish, 1)
    bend = _bend(wish, sample, 0, 2 * float(np.median(sample)))
    return WishShape(_sized([bend], sample, sign * MODEL.wish_size))


def _slope(scaling: Scaling, column: Column, wish: Wish, size: float) -> WishShape | None:
    """A wish for more or less of one of the catalog's numbers.

    A number's first feature is the rising curve that most tastes for it share. Where that is
    mostly about a long tail, the wish is also about the ordinary items' order.
    """
    numbers, weights = scaling.numbers, np.zeros(scaling.dims)
    if column not in numbers.columns or (at := numbers.columns.index(column)) not in numbers.owners:
        return None
    own = np.flatnonzero(numbers.sources == at)
    weights[own[0]] = (1 - MODEL.by_rank) / (scaling.scatter[own[0], own[0]] ** 0.5 or 1)
    if len(set(wish.scale)) > 1:
        table = np.tile(numbers.typical, (len(wish.scale), 1))
        table[:, at] = wish.scale
        curves = numbers.encode(table)[:, own] - scaling.centre[own]
        usual = scaling.covariance[np.ix_(own, own)] + np.outer(*[scaling.mean[own]] * 2)
        usual /= usual.trace()
        gram = curves @ usual @ curves.T + 0.1 * np.eye(len(curves))
        ranks = np.linspace(-1.6, 1.6, len(curves))
        weights[own] += MODEL.by_rank * usual @ curves.T @ np.linalg.solve(gram, ranks)
    return WishShape(
        weights=weights * size / (float(weights @ scaling.scatter @ weights) ** 0.5 or 1)
    )


def _levels(
    scaling: Scaling, column: Column, wish: Wish, sign: int, above: float
) -> WishShape | None:
    share = wish.scale[0] if wish.scale else 0.2
    lift = min(MODEL.wish_size / max(share * (1 - share), 1e-6) ** 0.5, MODEL.most_lift)
    lift = sign * (above + lift)
    weights, start = np.zeros(scaling.dims), len(scaling.numbers.mean)
    if column.role is Role.YES_NO:
        if len(set(wish.levels)) > 1:
            return None
        if own_columns.named(column.name):  # Its numbers are 1 for yes, whichever is liked.
            if not wish.levels[0]:
                lift, share = -lift, 1 - share
            return WishShape([(Bend(BendSource(column.name), 0, STEP, share, share), lift)])
    for part in scaling.levels:
        if part.column == column and all(level in part.places for level in wish.levels):
            weights[[start + part.places[str(level)] for level in wish.levels]] = lift
            return WishShape(weights=weights)
        start += len(part.common)
    return WishShape([(Bend(BendSource(column.name, wish.levels), 0, STEP, 0, share), lift)])


def _nearness(wish: Wish, sign: int) -> WishShape:
    """A wish about a distance. One bend tells the near items apart, and one the rest."""
    sample = np.array(wish.scale or (1.0, 3.0, 5.0, 8.0, 15.0))
    near, far = np.clip(sample[len(sample) // 6], 0.3, NEAR_KM), 2 * max(sample[-2], 1)
    bends = [_bend(wish, sample, 0, float(knee)) for knee in (near, far)]
    return WishShape(_sized(bends, sample, sign * MODEL.wish_size))


def _ideal(scaling: Scaling, column: Column, wish: Wish, value: float, above: float) -> WishShape:
    sample, spread = _sample(wish, value)
    if column.is_price and value > 0:
        # A budget. Far less would buy another class of thing than they have in mind.
        over = _bend(wish, sample, value, 0.6 * value)
        under = _bend(wish, sample, 0.85 * value, -0.6 * value)
        costs = [(over, -MODEL.budget_cost), (under, -MODEL.budget_cost / 3)]
        return WishShape(costs, MODEL.within_bound / 2 * _usual(scaling, column))
    bends = [_bend(wish, sample, value, side * 3 * spread) for side in (1, -1)]
    slopes = _sized(bends, sample, -MODEL.wish_size)
    if not wish.is_exact:
        return WishShape(slopes)
    steps = (_bend(wish, sample, value + side * abs(value) / 1e4, side * STEP) for side in (1, -1))
    return WishShape((*slopes, *((step, -MODEL.count_cost - above) for step in steps)))


def _bounds(scaling: Scaling, column: Column, wish: Wish, above: float) -> WishShape:
    bends = []
    for bound, side in ((wish.low, -1), (wish.high, 1)):
        if bound is not None:
            sample, spread = _sample(wish, bound)
            is_budget = column.is_price and bound > 0
            bend = _bend(wish, sample, bound, side * (0.3 * bound if is_budget else 0.2 * spread))
            cost = MODEL.budget_cost if is_budget and side > 0 else MODEL.bound_cost
            bends.append((bend, -above - cost))
    if own_columns.place_of(column.name) and wish.low is None:  # Nearer is still better.
        bends += [(bend, MODEL.within_bound * weight) for bend, weight in _nearness(wish, -1).bends]
    share = MODEL.within_bound if column.is_price else MODEL.within_bound / 2
    return WishShape(bends, share * _usual(scaling, column))


def _usual(scaling: Scaling, column: Column) -> Floats | float:
    """A stranger's weights for this column alone."""
    if column.name not in scaling.names:
        return 0.0
    return scaling.mean * scaling.feature_owners[:, scaling.names.index(column.name)]


def _sample(wish: Wish, value: float) -> tuple[Floats, float]:
    """Some of the column's values, and their spread."""
    guess = abs(value) / 4 or 1.0
    sample = np.array(wish.scale or (value - guess, value, value + guess))
    return sample, float(sample.std()) or guess


def _bend(wish: Wish, sample: Floats, start: float, knee: float) -> Bend:
    """A bend centred on the sample. An unknown value counts as a little above the average."""
    knee = math.copysign(max(abs(knee), STEP), knee)
    centre = float(heights(sample, np.array([start, knee, 0, 0])).mean())
    return Bend(BendSource(wish.column), start, knee, centre + 0.15 * (1 - centre), centre)


def _sized(bends: list[Bend], sample: Floats, size: float) -> Weighted:
    """Gives the bends equal weights, at which they together have the spread `size`."""
    spread = float(np.std(sum(heights(sample, np.array(bend[1:])) for bend in bends)))
    return [(bend, size / max(spread, 0.1)) for bend in bends]
