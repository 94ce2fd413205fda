"""Which differences between two items are large enough for anyone to notice."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from engine.arrays import Singles
from engine.catalog import limits
from engine.catalog.limits import RANGE_ROLES
from engine.catalog.model import Catalog, Column, Value
from engine.learning.features.numbers import as_number

OF_RANGE = 0.02  # A difference of this share of a column's usual range is always noticed.
# Between small numbers, a difference of OF_ITSELF of the numbers themselves is noticed too, unless
# it is less than about OF_STEP of the difference that is always noticed.
OF_ITSELF = 0.1
OF_STEP = 0.25
WALK_KM = 1.0  # A difference of this much in the distance to a place is always noticed.
_MISSING = -1e30


def steps(catalog: Catalog) -> dict[str, float]:
    """For each number and date, the least difference that is always noticed."""
    found = {}
    for column in catalog.attributes:
        if column.role in RANGE_ROLES:
            values = limits.amounts(catalog, column)[:: len(catalog) // 5000 + 1]
            known = values[~np.isnan(values)]
            low, high = np.quantile(known, [0.1, 0.9]) if len(known) else (0, 0)
            found[column.name] = (
                OF_RANGE * float(high - low) or OF_RANGE * abs(float(low)) / 100 or 1e-9
            )
    return found


def is_noticed(column: Column, steps: dict[str, float], a: Value, b: Value) -> bool:
    if a == b:
        return False
    step = steps.get(column.name, WALK_KM if column.unit == "km" else None)
    if step is None or a is None or b is None:
        return True
    one = _position(as_number(column, a) / step, math.asinh)
    other = _position(as_number(column, b) / step, math.asinh)
    return bool(abs(one - other) > 1)


def positions(catalog: Catalog, steps: dict[str, float]) -> Singles:
    """(items, attributes) for the C library, in which a noticeable difference is one over 1."""
    table = np.empty((len(catalog), len(catalog.attributes)), np.float32)
    for at, column in enumerate(catalog.attributes):
        if step := steps.get(column.name):
            amounts = np.clip(limits.amounts(catalog, column), step * _MISSING, -step * _MISSING)
            table[:, at] = np.nan_to_num(_position(amounts / step, np.arcsinh), nan=_MISSING)
        else:
            table[:, at] = 2 * catalog.cells[column.name].codes
    return table


def _position(steps: Any, asinh: Callable[[Any], Any]) -> Any:
    """Puts a number of steps, or an array of them, on a scale that is stretched near zero."""
    return steps + asinh(steps * (OF_ITSELF / OF_STEP)) / OF_ITSELF
