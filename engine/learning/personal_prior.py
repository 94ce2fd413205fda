"""A prior with one person's wishes applied: each attribute's axis and cases (see `cases`)."""

from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from engine.arrays import Floats, block_diagonal
from engine.catalog.model import Column
from engine.catalog.wishes import Wish, Wishes, WishKind
from engine.learning import cases as minding
from engine.learning.layout import FeatureLayout
from engine.learning.own_features import Bend, column_named
from engine.learning.parameters import MODEL
from engine.learning.prior import Prior
from engine.learning.wish_shapes import fits, search_worth, shape_of, usual_shape
from engine.native.fit import Cases, Mixture


@dataclass(frozen=True, eq=False, repr=False)
class PersonalPrior:
    layout: FeatureLayout
    axis: Floats  # (dims,)
    residual: Floats  # (dims, dims)
    cases: Cases  # (columns, 5)
    price_feature: int | None = None  # It rises with the price. Only set if they want that low.

    @cached_property
    def mixture(self) -> Mixture:
        layout = self.layout
        owned = np.vstack([layout.feature_owners, layout.slot_owners])
        owners = (owned @ np.arange(1, len(layout.names) + 1)).astype(np.intp) - 1
        return Mixture(owners, self.axis, self.residual, layout.spreads**2, self.cases)


@cached(LRUCache(128), lock=Lock())
def personal_prior(prior: Prior, wishes: Wishes) -> PersonalPrior:
    scaling = prior.scaling
    if not wishes:
        return PersonalPrior(FeatureLayout(scaling), prior.mean, *minding.of_stranger(prior))
    said: dict[Column, list[Wish]] = {}
    for wish in wishes:
        column = column_named(scaling.attributes, wish.column)
        if column and fits(wish, column):
            said.setdefault(column, []).append(wish)
    if not said:
        return personal_prior(prior, ())
    own = tuple(column for column in said if column.name not in scaling.names)
    columns = scaling.attributes + own
    names = [column.name for column in columns]

    stranger, axis = personal_prior(prior, ()), prior.mean.copy()
    cases = np.vstack([minding.of_few_minded(stranger.cases), *(minding.of_wish() for _ in own)])
    bends: list[tuple[Bend, float]] = []
    price_feature = None
    above = max(map(search_worth, wishes))
    if any(wish.kind is not WishKind.IGNORE for wish in wishes):
        # People name what they mind most.
        unnamed = [at for at, c in enumerate(columns) if c not in said and not c.is_price]
        cases["amount"][unnamed] *= MODEL.unnamed_share
        cases["size"][unnamed] *= MODEL.unnamed_share
    for column, its in said.items():
        at, kinds = names.index(column.name), {wish.kind for wish in its}
        shapes = [shape for wish in its if (shape := shape_of(scaling, column, wish, above))]
        if column in own and not shapes:
            shapes = list(filter(None, [usual_shape(scaling, column, its[0])]))
        if shapes:
            size = MODEL.emphasis if WishKind.MATTERS in kinds else 1
            size = minding.hardly() if kinds == {WishKind.IGNORE} else size
            is_thrifty = column.is_price and WishKind.MORE not in kinds
            cases[at] = minding.of_wish(is_thrifty)
            if is_thrifty:
                price_feature = min(
                    np.flatnonzero(scaling.feature_owners[:, at]).tolist(), default=None
                )
            bends += [(bend, size * weight) for shape in shapes for bend, weight in shape.bends]
            if column not in own:
                axis[scaling.feature_owners[:, at] > 0] = 0
                axis += size * sum(shape.weights for shape in shapes)
        elif kinds & {WishKind.IGNORE, WishKind.MATTERS}:
            minding.weigh_statement(cases[at], matters=WishKind.IGNORE not in kinds)

    suggested = [names.index(c.name) for c, its in said.items() if all(wish.need for wish in its)]
    if suggested:
        minding.doubt_together(cases, suggested)

    weights = np.array([weight for _, weight in bends])
    residual = block_diagonal([stranger.residual, np.diag((MODEL.wish_doubt * weights) ** 2)])
    layout = (
        FeatureLayout(scaling, own, tuple(bend for bend, _ in bends)) if bends else stranger.layout
    )
    return PersonalPrior(layout, np.concatenate([axis, weights]), residual, cases, price_feature)
