"""What an item like this usually costs, and which prices are too good to be true."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Keys, Rows, Singles, text_keys
from engine.learning.features.levels import COMMON, look_up
from engine.learning.features.regression import LinearFit, regress, spread

# A price is absurd (a typo or a placeholder) if it is SUSPECT times below the catalog's cheap
# items, and also ABSURD times below the geometric mean of their price and its own usual one.
SUSPECT = 4.0
ABSURD = 40.0
# Any other price is doubted if it falls short of its usual one by all of these three measures.
LEAST_FACTOR = 3.4
LEAST_ERRORS = 3.2  # Standard errors of the regression on such items.
LEAST_RARITY = 1.5  # Times the shortfall of the cheapest 1%, as far as no column explains prices.
# A humble item is often cheap for faults that no column shows. So as its usual price falls below
# the quantile DEAR, the factor needed for a doubt grows in proportion, by up to LENIENCE.
DEAR = 0.75
LENIENCE = 2.2
FEW = 10  # With this many prices to go by, a doubt needs twice the grounds.
BARGAIN = 0.6  # A price of this share of what the columns support is never looked into.
NAME_WORDS = (2, 3)  # A title's first words often name a model, which no column may do.


class Goods(NamedTuple):
    """Items as the market sees them."""

    table: Floats  # Their numbers, NaN where missing.
    features: Singles
    keys: Keys
    titles: Sequence[str]


@dataclass(frozen=True, eq=False)
class Market:
    place: int  # The price's column among the numbers.
    weights: Floats  # A ridge regression of log price on the other features.
    intercept: float
    caution: float  # Added to a guess, so that it errs on the dear side.
    median: float
    floor: float  # No price above this is absurd.
    # The first release stored none of the rest, and doubted only the absurd.
    keys: Keys = field(default_factory=lambda: np.empty(0, np.uint64))  # Rare levels and names.
    premiums: Floats = field(default_factory=lambda: np.empty(0))  # What each key adds.
    ceiling: float = np.inf  # No usual log price is higher.
    least_gap: float = np.inf  # The least shortfall in log price that is doubted.
    dear: float = 0.0  # The price at the quantile DEAR.
    error: LinearFit | None = None  # The log of the regression's standard error.
    blanks: Floats = field(default_factory=lambda: np.empty(0))  # A missing number's own error.

    @staticmethod
    def fit(place: int, goods: Goods, sources: Rows) -> "Market | None":
        """`sources` are the numbers that the first features come from."""
        prices = goods.table[:, place]
        if not (priced := prices > 0).any():
            return None
        cheap, median = np.quantile(prices[prices >= 0], [0.1, 0.5], method="higher")
        floor = float(cheap / SUSPECT)
        x, y = goods.features[priced].astype(np.float64), np.log(prices[priced])
        x[:, np.flatnonzero(sources == place)] = 0
        names = _names(goods.titles)
        _, owners, uses = np.unique(names, return_inverse=True, return_counts=True)
        names[uses[owners].reshape(names.shape) == 1] = 0
        is_likely = prices[priced] > floor / SUSPECT
        found = regress(x, y, goods.keys[priced, 1:], names[priced], is_likely)

        caution, wariness = spread(found.misses), 1 + FEW / len(y)
        unexplained = min(caution / max(spread(y), 1e-9), 1) ** 2
        rarity = -LEAST_RARITY * unexplained * float(np.quantile(found.misses, 0.01))
        belongs = sources[:, None] == np.arange(goods.table.shape[1])
        blanks = ((x * found.line.weights)[:, : len(sources)] @ belongs).std(axis=0)
        blanks[np.isnan(goods.table).mean(axis=0) >= COMMON] = 0  # `error` knows of these.
        return Market(
            place,
            *found.line,
            caution,
            float(median),
            floor,
            found.keys,
            found.premiums,
            float(y.max()) + caution,
            max(float(np.log(LEAST_FACTOR)), rarity) * wariness,
            float(np.quantile(prices[priced], DEAR)),
            LinearFit(found.error.weights, found.error.intercept + float(np.log(wariness))),
            blanks,
        )

    def appraise(self, goods: Goods) -> tuple[Floats, NDArray[np.bool_]]:
        """The prices, with a believable one for each missing or doubted; and which are doubted."""
        prices, doubted = goods.table[:, self.place].copy(), np.zeros(len(goods.table), np.bool_)
        # In single precision, an item's features would depend on which others are encoded with it.
        logs = goods.features @ self.weights + self._premium(goods.keys[:, 1:]) + self.intercept
        rows = np.flatnonzero(~(prices >= BARGAIN * np.exp(np.minimum(logs, self.ceiling))))
        if not len(rows):
            return prices, doubted
        logs = logs[rows] + self._premium(_names([goods.titles[row] for row in rows.tolist()]))
        asked, usual = prices[rows], np.exp(np.minimum(logs, self.ceiling))
        absurd = asked < np.minimum(self.floor, np.sqrt(SUSPECT * self.floor * usual) / ABSURD)
        too_good = (asked > 0) & (asked < usual * np.exp(-self._gaps(goods, rows, usual)))
        too_good &= goods.keys[rows, 0] != 0  # A made-up item only asks what a price is worth.
        guess = usual * np.exp(self.caution)
        prices[rows] = np.select(
            [too_good, absurd | np.isnan(asked)],
            [guess * np.exp(self.caution), np.maximum(guess, self.median)],
            asked,
        )
        doubted[rows] = absurd | too_good
        return prices, doubted

    def _premium(self, keys: Keys) -> Floats:
        return np.asarray(look_up(self.keys, self.premiums, keys).sum(axis=1))

    def _gaps(self, goods: Goods, rows: Rows, usual: Floats) -> Floats | float:
        """How far below its usual log price each row may be. An unseen level widens the gap."""
        if self.error is None:
            return np.inf
        levels = goods.keys[rows, 1:]
        is_new = (levels != 0) & (look_up(self.keys, np.ones(len(self.keys)), levels) == 0)
        variances = np.exp(2 * self.error.at(goods.features[rows]))
        variances += (np.isnan(goods.table[rows]) @ self.blanks) ** 2
        variances += self.caution**2 * is_new.any(axis=1)
        least = self.least_gap + np.log(np.clip(self.dear / usual, 1, LENIENCE))
        return np.asarray(np.maximum(least, LEAST_ERRORS * np.sqrt(variances)))


def _names(titles: Sequence[str]) -> Keys:
    words = [title.casefold().split(maxsplit=max(NAME_WORDS)) for title in titles]
    names = (f"{count} {' '.join(own[:count])}" for own in words for count in NAME_WORDS)
    return text_keys(names).reshape(len(titles), len(NAME_WORDS))
