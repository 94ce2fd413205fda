"""What a prior and a person's wishes leave open: a few cases for each attribute.

Most people mind a few attributes and ignore the rest, and a wish may be wrong. So an attribute's
weights are `amount * axis` plus a residual, and each case gives the amount a mean and a variance
and the residual a size. The axis is the wished shape, or else the prior's mean.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from engine.arrays import Floats
from engine.catalog.limits import RANGE_ROLES
from engine.catalog.model import Column
from engine.catalog.wishes import Wish, Wishes, WishKind
from engine.learning.layout import Layout, plain_layout
from engine.learning.own_features import Bend, column_named
from engine.learning.prior import Prior
from engine.learning.wish_shapes import Shape, fits, search_worth, shape_of, usual_shape
from engine.native.fit import Mixture

# The cases for a stranger: how much they mind an attribute (the last goes against the mean), and
# the chance of that.
NUMBER_CASES = np.array([[0.12, 0.7, 1.7, -1.0], [0.4, 0.37, 0.22, 0.01]])
PRICE_CASES = np.array([[0.12, 0.7, 1.7, -1.0], [0.05, 0.6, 0.34, 0.01]])
LEVEL_CASES = np.array([[0.12, 0.7, 2.0, -1.0], [0.4, 0.37, 0.22, 0.01]])
AXIS_SHARE = 0.7  # The most of the variance along the mean that minding accounts for.
TRUST = 0.8  # Odds between cases are approximate, so they are raised to this power.
# Now and then a level, such as a make, counts for far more than the initial prior expects.
LEVEL_TAIL = np.array([1, 1, 3.0, 1])
# What being told does to the chances. People name what they mind most, so the rest counts less.
UNNAMED = np.array([1, 0.4, 0.12, 0.25])
TOLD = {
    WishKind.MATTERS: np.array([0.01, 0.1, 1, 0.5]),
    WishKind.IGNORE: np.array([1, 0.02, 0.01, 0.01]),
}
UNNAMED_SHARE = 0.55  # What is left of its amount and size in each case.
# A wish is mild, strong, idle or wrong. Each row is a case, with the fields of `Outlook.cases`.
WISHED = np.array(
    [
        [0.53, 0.85, 0.14, 0.3],
        [0.32, 1.4, 0.3, 0.5],
        [0.06, 0.1, 0.08, 0.3],
        [0.09, -0.9, 0.4, 0.5],
    ]
)
# Whoever names a budget is seldom wrong about it, so cards need not test it.
BUDGETED = WISHED * [[1, 1, 0.3, 0.5], [1, 0.85, 0.3, 0.3], [0.2, 1, 1, 1], [0.05, 0.3, 0.3, 1]]
EMPHASIS = 1.6  # Of a wish about what matters most,
IGNORED = 0.1  # and of an own column that does not matter.
BEND_DOUBT = 0.4  # A bend's residual, as a share of its weight.


@dataclass(frozen=True, eq=False, repr=False)
class Outlook:
    layout: Layout
    axis: Floats  # (dims,)
    residual: Floats  # (dims, dims)
    cases: Floats  # (columns, cases, 4), a chance, the amount's mean and variance, and the size.

    @cached_property
    def mixture(self) -> Mixture:
        layout = self.layout
        owned = np.vstack([layout.feature_owners, layout.slot_owners])
        owners = (owned @ np.arange(1, len(layout.names) + 1)).astype(np.intp) - 1
        return Mixture(owners, self.axis, self.residual, layout.spreads**2, self.cases, TRUST)


@lru_cache(maxsize=128)
def outlook(prior: Prior, wishes: Wishes) -> Outlook:
    scaling = prior.scaling
    if not wishes:
        return Outlook(plain_layout(scaling), prior.mean, *_stranger(prior))
    said: dict[Column, list[Wish]] = {}
    for wish in wishes:
        column = column_named(scaling.attributes, wish.column)
        if column and fits(wish, column):
            said.setdefault(column, []).append(wish)
    if not said:
        return outlook(prior, ())
    own = tuple(column for column in said if column not in scaling.attributes)
    columns = scaling.attributes + own

    stranger, axis = outlook(prior, ()), prior.mean.copy()
    cases = np.concatenate([stranger.cases, np.tile(WISHED, (len(own), 1, 1))])
    bends: list[tuple[Bend, float]] = []
    above = max(map(search_worth, wishes))
    if any(wish.kind is not WishKind.IGNORE for wish in wishes):
        unnamed = [at for at, c in enumerate(columns) if c not in said and not c.is_price]
        cases[unnamed, :, 0] *= UNNAMED
        cases[unnamed, :, 1:] *= UNNAMED_SHARE
    for column, its in said.items():
        at, kinds = columns.index(column), {wish.kind for wish in its}
        shapes = [shape for wish in its if (shape := shape_of(scaling, column, wish, above))]
        if column in own and not shapes:
            shapes = list(filter(None, [usual_shape(scaling, column, its[0])]))
        if shapes:
            size = EMPHASIS if WishKind.MATTERS in kinds else 1
            size = IGNORED if kinds == {WishKind.IGNORE} else size
            cases[at] = BUDGETED if column.is_price and shapes[0].bends else WISHED
            bends += [(bend, size * weight) for shape in shapes for bend, weight in shape.bends]
            if column not in own:
                axis[scaling.feature_owners[:, at] > 0] = 0
                axis += size * _weights(shapes)
        else:
            for kind in kinds & TOLD.keys():
                cases[at, :, 0] *= TOLD[kind]
            if WishKind.IGNORE in kinds:
                cases[at, 0, 1] = 0
    cases[:, :, 0] /= cases[:, :, 0].sum(axis=1, keepdims=True)

    weights = np.array([weight for _, weight in bends])
    residual = np.pad(stranger.residual, (0, len(bends)))
    np.fill_diagonal(residual[scaling.dims :, scaling.dims :], (BEND_DOUBT * weights) ** 2)
    layout = Layout(scaling, own, tuple(bend for bend, _ in bends)) if bends else stranger.layout
    return Outlook(layout, np.concatenate([axis, weights]), residual, cases)


def _weights(shapes: list[Shape]) -> Floats:
    return np.asarray(np.sum([shape.weights for shape in shapes], axis=0))


def _stranger(prior: Prior) -> tuple[Floats, Floats]:
    """The residual and the cases. But for the tail, they have the prior's own moments."""
    scaling = prior.scaling
    tables = np.array([_usual_cases(column) for column in scaling.attributes])
    minding, chances = tables.reshape(-1, *NUMBER_CASES.shape).swapaxes(0, 1)
    swings = minding / (chances * minding).sum(axis=1, keepdims=True) - 1
    wanted = (chances * swings**2).sum(axis=1)

    # Minding can vary only as far as the prior lets the weights vary along their mean.
    axes = scaling.feature_owners * prior.mean[:, None]
    firmness = axes.T @ np.linalg.solve(prior.covariance + 1e-9 * np.eye(scaling.dims), axes)
    variances = np.minimum(wanted, AXIS_SHARE / np.maximum(firmness.diagonal(), 1e-9))
    together = np.linalg.eigvalsh(firmness * np.sqrt(np.outer(variances, variances)))
    variances *= AXIS_SHARE / together.max(initial=AXIS_SHARE)

    amounts = 1 + swings * np.sqrt(variances / wanted)[:, None]
    sizes = minding**2 / (chances * minding**2).sum(axis=1, keepdims=True)
    if np.array_equal(prior.covariance, scaling.covariance):  # A crowd has measured its own.
        sizes[[column.role not in RANGE_ROLES for column in scaling.attributes]] *= LEVEL_TAIL
    cases = np.stack([chances, amounts, np.zeros_like(chances), sizes], axis=2)
    return prior.covariance - (axes * variances) @ axes.T, cases


def _usual_cases(column: Column) -> Floats:
    if column.is_price:
        return PRICE_CASES
    return NUMBER_CASES if column.role in RANGE_ROLES else LEVEL_CASES
