"""How large a column's values are: enough to tell which column a number is about."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from engine.catalog import limits
from engine.catalog.model import Catalog, Column, Role

STEPS = 400
FEWEST_PRICES = 3  # With fewer prices, as in a new channel, any amount may be a budget.
NEAR = 1.6  # Values within this factor of an amount are about that amount.


class Sizes(NamedTuple):
    steps: list[float]  # Evenly spaced quantiles, from the least value to the greatest.
    whole: bool
    year: int  # For a column of years or dates, how long a year is. Else 0.

    def fits(self, amount: float) -> bool:
        """Whether the column could hold such an amount. A stray "5" is no budget for a car."""
        if self.year:
            return self.steps[0] - 5 * self.year <= amount <= self.steps[-1] + 10 * self.year
        least = self.steps[STEPS // 100]
        return min(least / 2, least) <= amount <= self.steps[-1] * 1.5

    def share_near(self, amount: float) -> float:
        """The share of the items that have about this value."""
        if self.year:
            return float(self.fits(amount))
        low, high = sorted((amount / NEAR, amount * NEAR))
        return (bisect_right(self.steps, high) - bisect_left(self.steps, low) + 1) / STEPS

    @property
    def is_optional(self) -> bool:
        """Whether it counts something that some items have none of, as garages are."""
        return self.whole and self.steps[0] == 0 == self.steps[STEPS // 50] and self.steps[-1] < 20


def sizes_of(catalog: Catalog, column: Column) -> Sizes | None:
    values = limits.amounts(catalog, column)
    known = np.sort(values[~np.isnan(values)])
    if column.is_price and len(known) < FEWEST_PRICES:
        known = np.array([min([10, *known]), *known, 1e9])
    if not known.size:
        return None
    steps = known[np.linspace(0, len(known) - 1, STEPS + 1).round().astype(np.intp)]
    year = 365 if column.role is Role.DATE else int(column.unit == "year")
    return Sizes(steps.tolist(), bool((known == known.round()).all()), year)
