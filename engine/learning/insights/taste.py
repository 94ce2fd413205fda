"""What matters to a person and what they would pay for it, with how sure the belief is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.catalog import limits
from engine.catalog.limits import Mask
from engine.catalog.model import Column, Role, Value
from engine.catalog.own_columns import is_about_text
from engine.catalog.wishes import Wish, Wishes, WishKind
from engine.learning.advisor import Advisor
from engine.learning.belief import Belief
from engine.learning.features.numbers import as_numbers
from engine.learning.insights.citable import CLEAR, SIDES, citable_columns, meets, tapped_for
from engine.learning.insights.probes import Probe, Profile, draws_of, sampled, varied
from engine.learning.insights.probes import profile as profile

SURE = 0.9  # How likely a liking must be before it is stated.
LIKELY_RANGE = (1 - SURE, SURE)
OUTWEIGHED = 0.25  # A wish that is less likely than this is no longer stated.
# People are less regular than the model, and only its surest figures are stated.
WIDER = 1.4  # A trade-off's draws are spread by this factor.
WIDEST = 10  # It is stated only if the ends of its likely range are within this factor.


class Weight(NamedTuple):
    """An attribute's share of what moves this person, with its likely range."""

    column: Column
    share: float
    low: float
    high: float


class Liking(NamedTuple):
    column: Column
    side: int  # 1 for more, -1 for less, 0 for `value` in particular.
    value: Value
    wish: Wish | None = None  # If they said so. It may say more than `side` and `value` can.


class TradeOff(NamedTuple):
    """`step` more of a number (or yes over no) is worth `worth` in the price's unit."""

    column: Column
    step: float
    worth: float
    low: float
    high: float


class Taste(NamedTuple):
    weights: list[Weight]  # In the profile's order.
    likings: list[Liking]
    trade_offs: list[TradeOff]


def taste_of(advisor: Advisor, allowed: Mask) -> Taste:
    span = profile(advisor.space.catalog, allowed, advisor.columns)
    if not span.probes:
        return Taste([], [], [])
    belief = advisor.belief
    cited = citable_columns(belief, advisor.history)
    # Less evidence will do for a figure, since it also needs a narrow range.
    priced = citable_columns(belief, advisor.history, CLEAR / 2)
    pairs = draws_of(belief, span)
    trades = [x for x in _trade_offs(pairs) if x.column.name in priced]
    return Taste(
        _weights(belief, [probe.column for probe in span.probes]),
        _likings(advisor, cited, pairs),
        [trade for trade in trades if not is_about_text(trade.column.name)],
    )


def summary(advisor: Advisor, allowed: Mask) -> list[Liking]:
    """What the person has said or their answers clearly show, the most important first."""
    cited = citable_columns(advisor.belief, advisor.history)
    columns = [c for c in advisor.columns if c.name in cited or c.is_price]
    span = profile(advisor.space.catalog, allowed, columns)
    return _likings(advisor, cited, draws_of(advisor.belief, span))


def leanings(belief: Belief, span: Profile) -> list[tuple[Column, int]]:
    """The numbers that a person probably wants more (1) or less (-1) of. Cheaper than a taste."""
    probes = [probe for probe in span.probes if probe.column.role is Role.NUMBER]
    if not probes:
        return []
    ends = [varied(span, probe, probe.values[end]) for probe in probes for end in (0, -1)]
    mean, covariance = belief.joint(ends)
    contrasts = np.kron(np.eye(len(probes)), [-1, 1])
    gaps, variances = contrasts @ mean, (contrasts @ covariance * contrasts).sum(axis=1)
    return [
        (probe.column, int(np.sign(gap)))
        for probe, gap, variance in zip(probes, gaps, variances, strict=True)
        if gap**2 > variance
    ]


def _weights(belief: Belief, columns: Sequence[Column]) -> list[Weight]:
    """Shares of `Belief.importance`. Its square is an average over tastes, which give the range."""
    layout = belief.layout
    places = [layout.names.index(column.name) for column in columns]
    tastes = sampled(belief.mean, belief.covariance)
    squares = (tastes @ layout.scatter * tastes) @ layout.feature_owners[:, places]
    squares = np.vstack([np.zeros(len(places)), squares - squares.mean(axis=0)])
    spreads = np.sqrt(np.maximum(belief.importance()[places] ** 2 + squares, 1e-24))
    shares = spreads / spreads.sum(axis=1, keepdims=True)
    rows = np.column_stack([shares[0], *np.quantile(shares, LIKELY_RANGE, axis=0)])
    return [Weight(column, *row) for column, row in zip(columns, rows.tolist(), strict=True)]


def _likings(
    advisor: Advisor, cited: dict[str, Wishes], pairs: Sequence[tuple[Probe, Floats]]
) -> list[Liking]:
    probed = {pair[0].column.name: pair for pair in pairs}
    found = []
    for at in np.argsort(-advisor.belief.importance(), kind="stable").tolist():
        column = advisor.columns[at]
        if column.name not in cited:
            continue
        pair = probed.get(column.name)
        wishes = [x for x in cited[column.name] if not (pair and _is_outweighed(x, *pair))]
        said = [_as_said(column, wish) for wish in wishes if wish.kind is not WishKind.MATTERS]
        shown = _tapped(advisor, column, at) or (pair and _liking(*pair))
        shown = None if is_about_text(column.name) else shown
        found += said or ([shown] if shown else [_as_said(column, wish) for wish in wishes])
    return found


def _tapped(advisor: Advisor, column: Column, at: int) -> Liking | None:
    """The best of the levels that were given as a reason, however rare, if it is liked still."""
    chosen = [x for x in tapped_for(advisor.history, column) if x.values.get(column.name)]
    if not chosen or (worths := advisor.belief.parts(chosen)[:, at]).max() <= 0:
        return None
    return Liking(column, 0, chosen[worths.argmax()].values[column.name])


def _as_said(column: Column, wish: Wish) -> Liking:
    value: Value = wish.value
    if wish.kind is WishKind.LIKE and wish.levels:
        value = wish.levels if column.role is Role.TAGS else wish.levels[0]
    return Liking(column, SIDES.get(wish.kind, 0), value, wish)


def _is_outweighed(wish: Wish, probe: Probe, draws: Floats) -> bool:
    numbers = as_numbers(probe.column, probe.values)
    sides = np.nan_to_num(np.sign(numbers - numbers.mean())).astype(int).tolist()
    met = [meets(wish, probe.column, *x) for x in zip(probe.values, sides, strict=True)]
    good, bad = (np.array([x is verdict for x in met]) for verdict in (True, False))
    if not (good.any() and bad.any()):
        return False
    return bool(np.mean(draws[:, good].mean(axis=1) > draws[:, bad].mean(axis=1)) < OUTWEIGHED)


def _liking(probe: Probe, draws: Floats) -> Liking | None:
    best = int(np.argmax(draws.mean(axis=0)))
    favourite = Liking(probe.column, 0, probe.values[best])
    if probe.column.role not in limits.RANGE_ROLES:
        sure = np.mean(draws[:, best] > draws @ probe.shares) >= SURE
        return favourite if sure and favourite.value != () else None
    if np.mean(draws[:, best] > draws[:, [0, -1]].max(axis=1)) >= SURE:
        return favourite
    rising = np.mean(draws[:, -1] > draws[:, 0])
    if max(rising, 1 - rising) >= SURE:
        return Liking(probe.column, 1 if rising > 0.5 else -1, None)
    return None


def _trade_offs(pairs: Sequence[tuple[Probe, Floats]]) -> list[TradeOff]:
    cost = next((-_slope(*pair) for pair in pairs if pair[0].column.is_price), None)
    if cost is None or np.mean(cost > 0) < SURE:
        return []
    found = []
    for probe, draws in pairs:
        if probe.column.is_price or probe.column.role not in (Role.NUMBER, Role.YES_NO):
            continue
        liking = _liking(probe, draws)
        if liking is None or (probe.column.role is Role.NUMBER and liking.side == 0):
            continue
        step = _step(probe)
        # Where a draw says that price does not matter, the rest is worth any amount of money.
        worths = step * _slope(probe, draws) / np.maximum(cost, 1e-6 * np.median(cost))
        low, worth, high = np.quantile(worths, [LIKELY_RANGE[0], 0.5, LIKELY_RANGE[1]]).tolist()
        if low * high > 0 and max(low / high, high / low) <= WIDEST:
            found.append(TradeOff(probe.column, step, worth, low, high))
    return found


def _slope(probe: Probe, draws: Floats) -> Floats:
    """Utility per unit, on average across the probe's span."""
    slopes = (draws[:, -1] - draws[:, 0]) / (probe.values[-1] - probe.values[0])
    return np.asarray(slopes.mean() + WIDER * (slopes - slopes.mean()))


def _step(probe: Probe) -> float:
    """A round amount that a person would think in: 1 bedroom, 1 year, 10,000 miles."""
    span = float(probe.values[-1] - probe.values[0])
    step = 10.0 ** float(np.floor(np.log10(span / 2)))
    whole = all(float(value).is_integer() for value in probe.values)
    return 1.0 if probe.column.unit == "year" else max(step, 1.0) if whole else step
