"""All of one person's features: the catalog's, then those that their wishes add."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.arrays import block_diagonal
from engine.catalog.model import Column, Item, Value
from engine.learning.features.scaling import Encoded, Scaling
from engine.learning.own_features import Bend, heights, number_of


class FeatureLayout:
    """A `Scaling` with one person's own columns and bends added. Its arrays mean the same."""

    def __init__(
        self, scaling: Scaling, own: tuple[Column, ...] = (), bends: tuple[Bend, ...] = ()
    ) -> None:
        self.scaling, self.own, self.bends = scaling, own, bends
        self.columns = scaling.attributes + own
        self.names = tuple(column.name for column in self.columns)
        self.spreads = scaling.spreads

        bent = [self.names.index(bend.source.column) for bend in bends]
        self._sources = [(x.source, self.columns[at]) for x, at in zip(bends, bent, strict=True)]
        self._on_price = np.array([column.is_price for _, column in self._sources], np.bool_)
        self._shapes = np.array([bend[1:] for bend in bends]).reshape(-1, 4).T

        unowned = np.zeros((len(bends), len(own)))
        self.feature_owners = block_diagonal([scaling.feature_owners, unowned])
        self.feature_owners[range(scaling.dims, scaling.dims + len(bends)), bent] = 1
        self.slot_owners = block_diagonal([scaling.slot_owners, unowned[:0]])

        # A step varies over the items as a biased coin does, and a smooth bend a quarter as much.
        _, knees, _, centres = self._shapes
        chances = centres.clip(0.05, 0.95)
        variances = chances * (1 - chances) * np.where(np.abs(knees) < 1e-3, 1, 0.25)
        self.scatter = block_diagonal([scaling.scatter, np.diag(variances)])

    def encode(self, items: Sequence[Item]) -> Encoded:
        return self.with_bends(self.scaling.encode(items), [item.values for item in items])

    def with_bends(self, encoded: Encoded, values: Sequence[Mapping[str, Value]]) -> Encoded:
        """Appends the person's own features to the scaling's, given the same items' values."""
        if not self.bends:
            return encoded
        numbers = np.empty((len(values), len(self.bends)))
        for at, (source, column) in enumerate(self._sources):
            numbers[:, at] = [number_of(source, column, x.get(source.column)) for x in values]
        numbers[encoded.doubted[:, None] & self._on_price] = np.nan
        own = heights(numbers, self._shapes)
        features = np.concatenate([encoded.features, own], axis=1, dtype=np.float32)
        return encoded._replace(features=features)
