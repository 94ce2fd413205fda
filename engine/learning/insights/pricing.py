"""Why an item is cheap or dear: what others like it cost, and what goes with price here."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Rows
from engine.catalog import limits
from engine.catalog.model import Column, Role
from engine.learning.features.regression import RIDGE
from engine.learning.insights.reasons import MOST, Point
from engine.learning.insights.similar import distances
from engine.learning.own_features import SAMPLE
from engine.learning.space import Space

PEERS, FEWEST_PEERS = 10, 3
NOTABLE = 0.07  # The least share of a price that a column must account for.


class Pricing(NamedTuple):
    low: float  # The middle half of the prices of the items most like it.
    high: float
    raising: list[Point]  # Beside the others of its kind.
    lowering: list[Point]


def pricing(space: Space, row: int) -> Pricing | None:
    """Explains the price at a row. None if it has none, or too few others to compare it with."""
    catalog = space.catalog
    if not catalog.price or not (prices := catalog.cells[catalog.price.name].numbers)[row] > 0:
        return None
    comparable = (prices > 0) & ~space.doubted & limits.of_same_kind(catalog, row)
    comparable[row] = False
    if len(others := np.flatnonzero(comparable)) < FEWEST_PEERS:
        return None
    peers = others[np.argsort(distances(space, row, catalog.price)[others])[:PEERS]]
    low, high = np.quantile(prices[peers], [0.25, 0.75], method="nearest").tolist()
    others = others[:: len(others) // SAMPLE + 1]
    shares = sorted(_shares(space, row, others, catalog.price), key=lambda x: -abs(x[0]))
    points = [(x, point) for x, column in shares if (point := _point(space, column, row, others))]
    raising = [point for share, point in points if share > NOTABLE]
    lowering = [point for share, point in points if share < -NOTABLE]
    return Pricing(low, high, raising[:MOST], lowering[:MOST])


def _shares(space: Space, row: int, others: Rows, price: Column) -> list[tuple[float, Column]]:
    """What each column adds to the item's log price, by a linear fit to the others."""
    scaling, logs = space.scaling, np.log(space.catalog.cells[price.name].numbers[others])
    kept = scaling.feature_owners[:, scaling.names.index(price.name)] == 0
    mean = space.features[others].mean(axis=0)
    features = (space.features[others] - mean)[:, kept].astype(np.float64)
    weights = np.linalg.solve(features.T @ features + RIDGE * np.eye(kept.sum()), features.T @ logs)
    shares = weights * (space.features[row] - mean)[kept] @ scaling.feature_owners[kept]
    return list(zip(shares.tolist(), space.catalog.attributes, strict=True))


def _point(space: Space, column: Column, row: int, others: Rows) -> Point | None:
    value = space.catalog.cells[column.name][row]
    if value is None or column.role is Role.TAGS:
        return None
    if column.role not in limits.RANGE_ROLES:
        return Point(column, value, 0)
    amounts = limits.amounts(space.catalog, column)
    known = amounts[others][~np.isnan(amounts[others])]
    return Point(column, value, 1 if amounts[row] > known.mean() else -1) if known.size else None
