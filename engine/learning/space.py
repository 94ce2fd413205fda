"""One version of a catalog, made ready for ranking and for picking questions."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from cachetools import LRUCache, cachedmethod
from numpy.typing import NDArray

from engine.arrays import Keys, Rows, Singles, text_keys
from engine.catalog import distances, limits
from engine.catalog.limits import Limits
from engine.catalog.model import Catalog
from engine.catalog.wishes import Wishes
from engine.learning import extremes, trifles
from engine.learning.features.scaling import Encoded, Scaling
from engine.learning.own_features import Bend
from engine.learning.prior import Prior
from engine.native.pick import Index

VIEW_BYTES = 32_000_000  # For the sizes and colours that people have lately asked for.
STRANGERS = 256  # Tastes drawn from the prior, to see which items anyone might put first.


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    catalog: Catalog
    scaling: Scaling
    features: Singles  # (items, dims)
    keys: Keys  # (items, slots)
    doubted: NDArray[np.bool_]  # Prices too good to be true.
    steps: dict[str, float]  # See `trifles`.
    looks: Keys
    titles: Keys
    order: Rows  # In which a pick reads the items.
    initial: Prior  # One object for everybody, so that what is derived from it is worked out once.

    @staticmethod
    def build(catalog: Catalog, scaling: Scaling) -> "Space":
        features, keys = encoded = scaling.encode_catalog(catalog)
        titles = text_keys(catalog.titles)
        appearances = looks(catalog, titles)
        order = _order(features, appearances, scaling)
        doubted = scaling.doubted_in(catalog, encoded)
        steps = trifles.steps(catalog)
        space = Space(
            catalog,
            scaling,
            features,
            keys,
            doubted,
            steps,
            appearances,
            titles,
            order,
            Prior.initial(scaling),
        )
        _ = catalog.rows, space.index, space.ends  # Built here, so that no tap waits for them.
        return space

    @staticmethod
    @lru_cache(maxsize=12)
    def of(catalog: Catalog, scaling: Scaling | None) -> "Space":
        """The space that all the `Learner`s of a catalog share."""
        if scaling is None:
            return Space.build(catalog, Scaling.fit(catalog))
        if not scaling.reads(catalog):
            raise ValueError("This prior was fitted on a catalog with other columns.")
        return Space.build(catalog, scaling)

    def within(self, wanted: Limits) -> "Space":
        """With each item at its best offer within these limits. Everybody who wants the same
        sizes and colours shares it."""
        chosen_by = limits.choosing(self.catalog, wanted)
        return self._offered(chosen_by) if chosen_by else self

    @cachedmethod(lambda self: self._views)
    def _offered(self, chosen_by: Limits) -> "Space":
        view, features, doubted = (
            limits.as_offered(self.catalog, chosen_by),
            self.features,
            self.doubted,
        )
        if price := view.price:
            before, now = (catalog.cells[price.name].numbers for catalog in (self.catalog, view))
            if len(rows := np.flatnonzero(~np.isclose(before, now, 0, 0, equal_nan=True))):
                features, doubted = features.copy(), doubted.copy()
                encoded = Encoded(self.features, self.keys)
                features[rows], doubted[rows] = self.scaling.repriced(view, encoded, rows)
        return replace(self, catalog=view, features=features, doubted=doubted)

    @cached_property
    def _views(self) -> LRUCache[object, "Space"]:
        return LRUCache(max(VIEW_BYTES // (self.features.nbytes + 100 * len(self.order)), 2))

    @cached_property
    def index(self) -> Index:
        traits = trifles.positions(self.catalog, self.steps)
        known = self.features, self.keys, self.doubted, traits, self.looks, self.titles
        return Index(*known, self.order)

    @cached_property
    def ends(self) -> dict[str, extremes.Ends]:
        return extremes.by_column(self.catalog)

    @cached_property
    def wished(self) -> dict[Wishes, Rows]:
        """The picker's memory of which rows meet some wishes best."""
        return {}

    @cached_property
    def heights(self) -> dict[Bend, Singles]:
        """And of people's own features, for every item."""
        return {}

    @cached_property
    def points(self) -> Singles:
        """(3, items): kilometres from the Earth's centre, or NaN."""
        found = next(iter(distances.points(self.catalog).values()), np.nan)
        return np.full((3, len(self.catalog)), found * distances.EARTH_RADIUS_KM, np.float32)


def looks(catalog: Catalog, titles: Keys) -> Keys:
    """A hash of all that a card shows of each item, given the hashes of their titles."""
    hashes = titles
    for codes in (np.zeros(len(catalog)), *_traits(catalog).T):
        hashes = (hashes + codes.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    return hashes


def _traits(catalog: Catalog) -> NDArray[np.int32]:
    codes = [catalog.cells[column.name].codes for column in catalog.attributes]
    return np.array(codes, np.int32).reshape(len(codes), len(catalog)).T


def _order(features: Singles, appearances: Keys, scaling: Scaling) -> Rows:
    """A pick reads only the start of this: items that someone might put first, taking turns
    with random ones. Copies of an item come last."""
    rng = np.random.default_rng(0)
    if not (count := len(features)):
        return np.zeros(0, np.intp)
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
    is_copy[np.unique(appearances[shuffled], return_index=True)[1]] = False
    return shuffled[np.lexsort((turns, is_copy))]
