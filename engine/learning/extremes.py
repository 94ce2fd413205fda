"""Items at the far ends of a number, which look like mistakes to anyone who has not named it.

The belief is least sure of such items, so the picker would otherwise seek them out.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.arrays import Rows
from engine.catalog import limits
from engine.catalog.limits import RANGE_ROLES
from engine.catalog.model import Catalog
from engine.catalog.wishes import WishKind
from engine.learning.history import History, named_columns

OUTER = 0.005  # The share of the items at each end of a number.


class Ends(NamedTuple):
    low: Rows
    high: Rows


def by_column(catalog: Catalog) -> dict[str, Ends]:
    """The rows at both ends of each number and date, by the column's name."""
    found = {}
    for column in (column for column in catalog.attributes if column.role in RANGE_ROLES):
        values = limits.amounts(catalog, column)
        if len(known := values[~np.isnan(values)]):
            low, high = np.quantile(known, [OUTER, 1 - OUTER])
            found[column.name] = Ends(np.flatnonzero(values < low), np.flatnonzero(values > high))
    return found


def unasked(ends: dict[str, Ends], history: History) -> Iterator[Rows]:
    """Both ends of the columns that a person has not named, and the wrong end of the others."""
    own, said = named_columns(history), {(wish.column, wish.kind) for wish in history.wishes}
    for name, (low, high) in ends.items():
        if name not in own or (name, WishKind.MORE) in said:
            yield low
        if name not in own or (name, WishKind.LESS) in said:
            yield high
