"""One version of a catalog, made ready for ranking and for picking questions."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.catalog.features import Scaling
from engine.catalog.model import Catalog
from engine.catalog.scaling.arrays import Keys, Rows, Singles, text_keys
from engine.native.pick import Index
from engine.native.tree import Tree, some_pairs

INDEXED_ITEMS = 512
INDEXED_PAIRS = 20_000
STRANGERS = 256  # Tastes drawn from the prior, to see which items anyone might put first.


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    catalog: Catalog
    scaling: Scaling
    features: Singles  # (items, dims)
    keys: Keys  # (items, slots)
    index: Index

    @staticmethod
    def build(catalog: Catalog, scaling: Scaling) -> "Space":
        features, keys = scaling.encode_catalog(catalog)
        traits = np.empty((len(catalog), len(catalog.attributes)), np.int32)
        for at, column in enumerate(catalog.attributes):
            traits[:, at] = catalog.cells[column.name].codes
        looks = _looks(catalog.titles, traits)
        order = _order(features, looks, scaling)
        indexed = features[order[:INDEXED_ITEMS]]
        tree = Tree(indexed, some_pairs(len(indexed), INDEXED_PAIRS, 0))
        variances = (keys != 0) @ scaling.spreads**2
        index = Index(features, keys, variances, traits, looks, order, tree, len(indexed))
        _ = catalog.rows  # Built here, so that no tap waits for it.
        return Space(catalog, scaling, features, keys, index)

    @staticmethod
    @lru_cache(maxsize=4)
    def of(catalog: Catalog, scaling: Scaling | None) -> "Space":
        """The space that all the `Learner`s of a catalog share."""
        if scaling is None:
            return Space.build(catalog, Scaling.fit(catalog))
        if not scaling.reads(catalog):
            raise ValueError("This prior was fitted on a catalog with other columns.")
        return Space.build(catalog, scaling)


def _looks(titles: list[str], traits: NDArray[np.int32]) -> Keys:
    """A hash of all that a card shows of each item."""
    looks = text_keys(titles)
    for codes in (*traits.T, np.zeros(len(titles))):
        looks = (looks + codes.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        looks ^= looks >> np.uint64(29)
    return looks


def _order(features: Singles, looks: Keys, scaling: Scaling) -> Rows:
    """A pick reads only the start of this: items that someone might put first, taking turns
    with random ones. Copies of an item come last."""
    rng = np.random.default_rng(0)
    count = len(features)
    root = np.linalg.cholesky(scaling.covariance + 1e-9 * np.eye(scaling.dims))
    tastes = scaling.mean + rng.standard_normal((STRANGERS, scaling.dims)) @ root.T
    shuffled = rng.permutation(count)
    tastes /= np.maximum((features[shuffled[:2048]] @ tastes.T).std(axis=0), 1e-9)[:, None]
    weights = tastes.T.astype(np.float32)
    blocks = np.array_split(features, count // 2048 + 1)
    promise = np.concatenate([(block @ weights).max(axis=1) for block in blocks])

    turns = np.empty(count, np.intp)
    turns[np.argsort(-promise[shuffled], kind="stable")] = np.arange(count)
    turns = np.minimum(turns, np.arange(count))
    is_copy = np.ones(count, np.bool_)
    is_copy[np.unique(looks[shuffled], return_index=True)[1]] = False
    return shuffled[np.lexsort((turns, is_copy))]
