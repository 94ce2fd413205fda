"""Every attribute that has an order (numbers, dates, yes/no, ordered categories) as features."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.arrays import Floats, Rows, Singles, block_diagonal
from engine.catalog.limits import RANGE_ROLES
from engine.catalog.model import Catalog, Column, Role, Value, day_number
from engine.learning.features.curves import Curves, fit_curves
from engine.learning.features.levels import COMMON
from engine.learning.parameters import MODEL

FEATURES = 56  # Shared by all the numbers of a catalog.
SHAPES = 4  # The most features for one number.
PRICE_SHAPES = 1  # A price has this many more.
_NUMBER = int | float


def as_number(column: Column, value: Value) -> float:
    """A value on its column's scale. NaN if it is missing, or was stored under another role."""
    if column.role is Role.CATEGORY:
        return column.order.index(value) if value in column.order else math.nan
    if column.role is Role.DATE:
        try:
            return day_number(value)
        except (TypeError, ValueError):
            return math.nan
    return value if isinstance(value, _NUMBER) and math.isfinite(value) else math.nan


def as_numbers(column: Column, values: Sequence[Value]) -> Floats:
    return np.array([as_number(column, value) for value in values], np.float64)


def number_table(catalog: Catalog, columns: Sequence[Column]) -> Floats:
    table = np.empty((len(catalog), len(columns)), order="F")
    for at, column in enumerate(columns):
        cells = catalog.cells[column.name]
        is_plain = column.role is Role.NUMBER
        table[:, at] = (
            cells.numbers if is_plain else as_numbers(column, cells.distinct)[cells.codes]
        )
    return table


@dataclass(frozen=True, eq=False)
class Numbers:
    """Piecewise-linear curves, held as ramps so that one product encodes every column."""

    columns: tuple[Column, ...]
    typical: Floats  # (columns,) the medians, which stand in for missing values.
    owners: Rows  # (ramps,) the column of each ramp.
    starts: Floats  # (ramps,) the value at which each starts to rise.
    widths: Floats  # (ramps,) how far each goes on rising.
    rises: Floats  # (ramps, curve features) what each adds on the way.
    gaps: Rows  # The columns that have a feature for being missing.
    sources: Rows  # (features,) the column of each feature.
    mean: Floats  # (features,) a stranger's weights.
    covariance: Floats  # (features, features) how those weights vary.
    # (2, columns) where the curves' tails start. Curves stored by the first release have none.
    ends: Floats = field(default_factory=lambda: np.empty((2, 0)))

    @staticmethod
    def fit(columns: Sequence[Column], table: Floats) -> "Numbers":
        """`table` is (items, columns), NaN where missing."""
        missing = np.isnan(table)
        known = [np.sort(values[~np.isnan(values)]) for values in table.T]
        typical = np.array([values[len(values) // 2] if len(values) else 0 for values in known])
        varied = [at for at, values in enumerate(known) if len(values) and values[0] < values[-1]]
        kinship = _rank_correlations(table, known)
        price = next((at for at in varied if columns[at].is_price), None)
        most = min(max(FEATURES // max(len(varied), 1), 1), SHAPES)

        curves: list[Curves] = []
        for at in varied:
            column = columns[at]
            liking = _liking(column, 0 if price is None else kinship[at, price])
            shapes = most + PRICE_SHAPES * column.is_price
            fitted = fit_curves(known[at], liking, column.is_price, shapes)
            # Columns that say the same thing share one column's importance.
            copies = 1 if column.is_price else max(float(np.sum(kinship[at] ** 16)), 1)
            size = 1 if column.role in RANGE_ROLES else MODEL.level_spread
            size = MODEL.price_importance if column.is_price else size
            share = size / copies
            curves.append(
                fitted._replace(
                    mean=share * fitted.mean, covariance=share * size * fitted.covariance
                )
            )

        unknown = missing.mean(axis=0)
        gaps = np.flatnonzero((unknown >= COMMON) & (unknown < 1))
        owners = np.array(varied, dtype=np.intp)
        ends = np.array([typical, typical], np.float64)
        ends[:, owners] = np.reshape([c.ends for c in curves], (-1, 2)).T
        return Numbers(
            tuple(columns),
            typical.astype(np.float64),
            np.repeat(owners, [len(c.knots) - 1 for c in curves]),
            np.concatenate([[], *(c.knots[:-1] for c in curves)]),
            np.concatenate([[], *(np.diff(c.knots) for c in curves)]),
            block_diagonal([np.diff(c.heights, axis=0) for c in curves]),
            gaps,
            np.concatenate([np.repeat(owners, [len(c.mean) for c in curves]), gaps]),
            np.concatenate([*(c.mean for c in curves), np.zeros(len(gaps))]),
            block_diagonal(
                [*(c.covariance for c in curves), MODEL.level_spread**2 * np.eye(len(gaps))]
            ),
            ends,
        )

    def encode(self, table: Floats) -> Singles:
        """(items, columns) to (items, features)."""
        missing = np.isnan(table)
        ramps = np.where(missing, self.typical, table)[:, self.owners]
        ramps -= self.starts
        ramps /= self.widths
        curves = ramps.clip(0, 1, out=ramps) @ self.rises
        return np.concatenate([curves, missing[:, self.gaps]], axis=1, dtype=np.float32)

    def covers(self, table: Floats) -> bool:
        """Whether most values still fall where the curves can tell them apart."""
        for at, (low, high) in enumerate(self.ends.T):
            values = table[~np.isnan(table[:, at]), at]
            if not len(values) or values.min() == values.max():
                continue
            if low == high:
                return False
            beyond = np.mean((values < low) | (values > high))
            lopsided = max(np.mean(values < self.typical[at]), np.mean(values > self.typical[at]))
            if beyond > 0.25 or lopsided > 0.9:
                return False
        return True


def _liking(column: Column, price_correlation: float) -> float:
    """The chance that more is better. Failing all else, what the market charges for is good."""
    if column.direction or column.is_price:
        return MODEL.sure_direction if column.direction > 0 else 1 - MODEL.sure_direction
    return 0.5 + MODEL.market_lean * math.tanh(3 * price_correlation)


def _rank_correlations(table: Floats, known: list[Floats]) -> Floats:
    sample = table[:: len(table) // 5000 + 1]
    ranks = np.zeros(sample.shape)
    for at, values in enumerate(known):
        rank = sum(np.searchsorted(values, sample[:, at], side) for side in ("left", "right"))
        ranks[:, at] = np.where(np.isnan(sample[:, at]), 0, rank - len(values))
    ranks /= np.maximum(np.linalg.norm(ranks, axis=0), 1e-9)
    return ranks.T @ ranks
