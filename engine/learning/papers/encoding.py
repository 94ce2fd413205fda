"""Items as each paper sees them: a vector for Qian, a choice of each attribute for Guo."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, text_keys
from engine.catalog.model import Catalog, Column, Item, Role, Value
from engine.catalog.per_catalog import per_catalog
from engine.learning.features.levels import Levels, fit_levels
from engine.learning.features.numbers import as_numbers, number_table
from engine.learning.space import looks

BINS = 5
MOST_LEVELS = 96  # Of categories and tags together, where each needs a column.

Encoder = Callable[[Sequence[Value]], NDArray[Any]]  # From one attribute to (values, columns).


class Encoding:
    """`table` has a row for each item of the catalog."""

    def __init__(self, catalog: Catalog, encoders: dict[str, Encoder], dtype: type) -> None:
        self._encoders, self._dtype = encoders, dtype
        cells = catalog.cells
        blocks = [encode(cells[n].distinct)[cells[n].codes] for n, encode in encoders.items()]
        self.table = self._join(blocks, len(catalog))
        self.looks = looks(catalog, text_keys(catalog.titles))

    def of(self, items: Sequence[Item]) -> NDArray[Any]:
        """The same for any items, also those that have changed or gone since they were shown."""
        blocks = [
            encode([item.values.get(name) for item in items])
            for name, encode in self._encoders.items()
        ]
        return self._join(blocks, len(items))

    def _join(self, blocks: list[NDArray[Any]], count: int) -> NDArray[Any]:
        return np.concatenate([np.empty((count, 0), self._dtype), *blocks], 1, dtype=self._dtype)


@per_catalog
def vectors(catalog: Catalog) -> Encoding:
    """Standardised numbers, and a 0 or 1 for each common level."""
    ordered = [column for column in catalog.attributes if column.has_order]
    others = [column for column in catalog.attributes if column not in ordered]
    encoders = {column.name: _standardiser(catalog, column) for column in ordered}
    for levels in fit_levels(others, catalog.cells, len(catalog), MOST_LEVELS):
        encoders[levels.column.name] = levels.encode
    return Encoding(catalog, encoders, np.float64)


@per_catalog
def attribute_choices(catalog: Catalog) -> tuple[Encoding, NDArray[np.bool_]]:
    """Numbers every bin and level of every attribute, and says which of them are bins.

    A missing or unknown value is a choice of its own. Each common tag is a yes/no attribute.
    """
    encoders: dict[str, Encoder] = {}
    is_bin: list[bool] = []
    for column in catalog.attributes:
        first, binned = len(is_bin), column.role in (Role.NUMBER, Role.DATE)
        if column.role is Role.TAGS:
            (tags,) = fit_levels([column], catalog.cells, len(catalog), MOST_LEVELS)
            encoder, count = _tag_choices(tags, first)
        elif binned:
            encoder, count = _bin_choices(catalog, column, first)
        else:
            encoder, count = _level_choices(catalog.cells[column.name].distinct, first)
        encoders[column.name] = encoder
        is_bin += [binned] * count
    return Encoding(catalog, encoders, np.int32), np.array(is_bin, np.bool_)


def _known_numbers(catalog: Catalog, column: Column) -> Floats:
    numbers = number_table(catalog, [column])
    known = numbers[~np.isnan(numbers)]
    return known if len(known) else np.zeros(1)


def _standardiser(catalog: Catalog, column: Column) -> Encoder:
    known = _known_numbers(catalog, column)
    low, high = np.percentile(known, [1, 99])  # One typo must not flatten the rest.
    clipped = known.clip(low, high)
    mean, spread = clipped.mean(), clipped.std() if low < high else 1.0
    return lambda values: np.nan_to_num(
        (as_numbers(column, values).clip(low, high)[:, None] - mean) / spread
    )


def _bin_choices(catalog: Catalog, column: Column, first: int) -> tuple[Encoder, int]:
    known = _known_numbers(catalog, column)
    tops = np.unique(known)[:-1]
    if len(tops) >= BINS:
        tops = np.unique(np.quantile(known, np.arange(1, BINS) / BINS))
    tops = np.append(tops, np.inf)  # NaN sorts after it, into a bin of its own.
    return lambda v: first + np.searchsorted(tops, as_numbers(column, v))[:, None], len(tops) + 1


def _level_choices(levels: Sequence[Value], first: int) -> tuple[Encoder, int]:
    places = {level: place for place, level in enumerate(levels, first + 1)}
    return lambda v: np.array([places.get(x, first) for x in v], int)[:, None], len(levels) + 1


def _tag_choices(tags: Levels, first: int) -> tuple[Encoder, int]:
    absent = first + 2 * np.arange(len(tags.common))
    return lambda values: absent + tags.encode(values).astype(int), 2 * len(absent)
