"""Categories and tags. Common levels are features; a rare level is an effect of its own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Keys, Singles, text_keys
from engine.catalog.model import Cells, Column, Role, Value
from engine.learning.parameters import MODEL

COMMON = 0.015  # The share of items that a level, or a gap in a number, needs to be a feature.
LEAST_VARIETY = 0.25  # The chance that two items differ in a category is taken as at least this.


@dataclass(frozen=True, eq=False)
class Levels:
    column: Column
    common: tuple[str, ...]  # One feature each.
    spread: float
    covered: float  # The share of items that had a common level.

    @cached_property
    def places(self) -> dict[str, int]:
        return {level: place for place, level in enumerate(self.common)}

    def encode(self, values: Sequence[Value]) -> Singles:
        features = np.zeros((len(values), len(self.common)), np.float32)
        for row, value in enumerate(values):
            for level in _levels(self.column, value):
                if level in self.places:
                    features[row, self.places[level]] = 1
        return features

    def effects(self, values: Sequence[Value]) -> list[str]:
        """The name of each value's effect; empty if it is common, missing or a list of tags."""
        return [
            f"{self.column.name}\0{value}"
            if isinstance(value, str) and value not in self.places
            else ""
            for value in values
        ]

    def covers(self, cells: Cells) -> bool:
        """Whether the common levels still cover nearly as many of the items as they did."""
        return _covered(self.column, cells, set(self.common)) > self.covered - 0.3


def effect_keys(names: Sequence[str]) -> Keys:
    """A key for each effect's name. An empty name gets 0, which stands for no effect."""
    keys = text_keys(names)
    keys[keys == 1] = 0  # The key of empty text.
    return keys


def look_up(keys: Keys, amounts: Floats, wanted: Keys) -> Floats:
    """The amount for each wanted key, or 0. `keys` ascend."""
    if not len(keys):
        return np.zeros(wanted.shape)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, amounts[places], 0)


def fit_levels(
    columns: Sequence[Column], cells: dict[str, Cells], items: int, most: int
) -> tuple[Levels, ...]:
    """Gives the `most` commonest levels of all the columns a feature each."""
    counts = [_counts(column, cells[column.name]) for column in columns]
    candidates = sorted(
        (-min(count, items - count), at, level)
        for at, counted in enumerate(counts)
        for level, count in counted.items()
        if max(COMMON * items, 2) <= count < items
    )
    fitted = []
    for at, column in enumerate(columns):
        common = tuple(level for _, owner, level in candidates[:most] if owner == at)
        spread = MODEL.level_spread
        if column.role is Role.TAGS:
            each = sum(counts[at][level] for level in common) / items
            spread /= (1 + each) ** 0.25
        else:  # A category counts as much with two levels as with twenty.
            shares = np.array(list(counts[at].values())) / items
            spread /= max(float(shares @ (1 - shares)), LEAST_VARIETY) ** 0.5
        covered = _covered(column, cells[column.name], set(common))
        fitted.append(Levels(column, common, spread, covered))
    return tuple(fitted)


def _levels(column: Column, value: Value) -> Sequence[str]:
    if isinstance(value, str):
        return (value,)
    return value if column.role is Role.TAGS and isinstance(value, tuple | list) else ()


def _counts(column: Column, cells: Cells) -> Counter[str]:
    counts: Counter[str] = Counter()
    uses = np.bincount(cells.codes, minlength=len(cells.distinct)).tolist()
    for value, count in zip(cells.distinct, uses, strict=True):
        for level in _levels(column, value):
            counts[level] += count
    return counts


def _covered(column: Column, cells: Cells, common: set[str]) -> float:
    known = [not common.isdisjoint(_levels(column, value)) for value in cells.distinct]
    return float(np.array(known)[cells.codes].mean())
