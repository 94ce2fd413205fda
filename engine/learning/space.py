"""One version of a catalog, made ready for ranking and for picking questions."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cachedmethod
from numpy.typing import NDArray

from engine.arrays import Keys, Rows, Singles, text_keys
from engine.catalog import distances, limits
from engine.catalog.limits import Limits, Mask
from engine.catalog.model import Catalog
from engine.learning import extremes, noticeable
from engine.learning.features.scaling import Encoded, Scaling
from engine.learning.prior import Prior
from engine.native.pick import Index

KEPT_BYTES = 40_000_000  # For the arrays that people's wishes have lately needed.
VIEW_BYTES = 32_000_000  # For the sizes and colours that people have lately asked for.
STRANGERS = 256  # Tastes drawn from the prior, to see which items anyone might put first.

_CACHE_LOCK = Lock()


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Each part is built when it is first needed, or ahead of that by `prepare`."""

    catalog: Catalog
    scaling: Scaling

    @staticmethod
    @lru_cache(maxsize=12)
    def of(catalog: Catalog, scaling: Scaling | None) -> "Space":
        """The space that all the `Learner`s of a catalog share."""
        if scaling and not scaling.reads(catalog):
            raise ValueError("This prior was fitted on a catalog with other columns.")
        space = Space(catalog, scaling or Scaling.fit(catalog))
        space.prepare()
        return space

    def prepare(self) -> None:
        """Builds all that a tap would wait for. Other threads may use the space meanwhile."""
        _ = self.catalog.rows, self.index, self.ends

    def within(self, wanted: Limits) -> "Space":
        """The space with each item at its best offer within these limits. Everybody who wants the
        same sizes and colours shares it."""
        chosen_by = limits.choosing(self.catalog, wanted)
        return self._offered(chosen_by) if chosen_by else self

    def kept(self, key: Hashable, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        """An array that is worked out from this space, and cached until it falls out of use."""
        with _CACHE_LOCK:
            found = self._arrays.get(key)
        if found is None:
            found = build()
            with _CACHE_LOCK:
                self._arrays[key] = found
        return found

    @cached_property
    def encoded(self) -> Encoded:
        return self.scaling.encode_catalog(self.catalog)

    @property
    def features(self) -> Singles:
        return self.encoded.features

    @property
    def keys(self) -> Keys:
        return self.encoded.keys

    @property
    def doubted(self) -> Mask:
        return self.encoded.doubted

    @cached_property
    def initial(self) -> Prior:
        """One object for everybody, so that what is derived from it is worked out once."""
        return Prior.initial(self.scaling)

    @cached_property
    def steps(self) -> dict[str, float]:
        return noticeable.steps(self.catalog)

    @cached_property
    def ends(self) -> dict[str, extremes.Ends]:
        return extremes.by_column(self.catalog)

    @cached_property
    def index(self) -> Index:
        traits = noticeable.positions(self.catalog, self.steps)
        return Index(*self.encoded, traits, *self._arrangement)

    @cached_property
    def points(self) -> Singles:
        """(3, items): kilometres from the Earth's centre, or NaN."""
        found = next(iter(distances.points(self.catalog).values()), np.nan)
        return np.full((3, len(self.catalog)), found * distances.EARTH_RADIUS_KM, np.float32)

    @cached_property
    def _arrangement(self) -> tuple[Keys, Keys, Rows]:
        """The hashes of the items' looks and of their titles, and the order that a pick reads."""
        titles = text_keys(self.catalog.titles)
        appearances = looks(self.catalog, titles)
        return appearances, titles, _order(self.features, appearances, self.scaling)

    @cachedmethod(lambda self: self._views, lock=lambda _: _CACHE_LOCK)
    def _offered(self, chosen_by: Limits) -> "Space":
        catalog, encoded = limits.as_offered(self.catalog, chosen_by), self.encoded
        if price := catalog.price:
            before, now = (x.cells[price.name].numbers for x in (self.catalog, catalog))
            if len(rows := np.flatnonzero(~np.isclose(before, now, 0, 0, equal_nan=True))):
                encoded = self.scaling.repriced(catalog, encoded, rows)
        view = Space(catalog, self.scaling)
        # The view starts with these cached properties filled in, and builds the others itself.
        shared = {name: getattr(self, name) for name in ("initial", "steps", "_arrangement")}
        vars(view).update(shared, encoded=encoded)
        return view

    @cached_property
    def _views(self) -> LRUCache[object, "Space"]:
        view_bytes = len(self.catalog) * (4 * self.scaling.dims + 100)
        return LRUCache(max(VIEW_BYTES // (view_bytes or 1), 2))

    @cached_property
    def _arrays(self) -> LRUCache[Hashable, NDArray[Any]]:
        return LRUCache(KEPT_BYTES, lambda array: array.nbytes + 2000)


def looks(catalog: Catalog, titles: Keys) -> Keys:
    """A hash of all that a card shows of each item, given the hashes of their titles."""
    hashes = titles
    traits = [catalog.cells[column.name].codes for column in catalog.attributes]
    for codes in [np.zeros(len(catalog), np.int32), *traits]:
        hashes = (hashes + codes.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    return hashes


def _order(features: Singles, appearances: Keys, scaling: Scaling) -> Rows:
    """The order in which a pick reads the items, of which it reads only the start. Items that
    someone might put first take turns with random ones, and copies of an item come last."""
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
