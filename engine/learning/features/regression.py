"""A regression that a few wrong values cannot move, even when all of them are too low."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Keys, Rows

RIDGE = 3.0
GROUP_RIDGE = 2.0
# How many errors too low a value may be, to stay in each next round. The first ones are strict,
# so that wrong values cannot vouch for each other.
ROUNDS = (1.0, 1.5, 3.0, 3.0)
TOO_HIGH = 5.0
FEWEST_OF_A_CLASS = 4
LEAST_ERROR = 0.2  # The standard error is taken as at least this when values are left out.

Kept = NDArray[np.bool_]


class LinearFit(NamedTuple):
    weights: Floats
    intercept: float

    def at(self, x: NDArray[np.floating]) -> Floats:
        return np.asarray(x @ self.weights + self.intercept)


class Regression(NamedTuple):
    line: LinearFit
    keys: Keys  # The groups, ascending.
    premiums: Floats  # What each group adds to the line.
    error: LinearFit  # The log of the standard error.
    misses: Floats  # For each row, roughly as if it had been left out.


def regress(x: Floats, y: Floats, levels: Keys, names: Keys, kept: Kept) -> Regression:
    """`levels` and `names` group the rows: (rows, slots), 0 for none. A level that is low
    throughout is a class of its own, but a shared name proves nothing. The first round uses only
    the `kept` rows."""
    groups = np.hstack([levels, names])
    keys, places = np.unique(groups, return_inverse=True)
    slots = places.reshape(groups.shape).T
    for strictness in (*ROUNDS, np.inf):
        centre = x[kept].mean(axis=0)
        used = (x - centre) * kept[:, None]
        gram, ones = used.T @ used, np.eye(len(centre))
        reach = used @ np.linalg.inv(gram + RIDGE * ones)
        weights = y @ reach
        line = LinearFit(weights, float(y[kept].mean() - centre @ weights))
        # `freedom` is the share of a row's miss that is left after its own pull on the fit.
        misses, freedom = y - line.at(x), 1 - np.einsum("ij,ij->i", reach, used)
        premiums, misses = _premiums(keys, slots, misses, freedom, kept)
        # Old wrecks' prices stray farther than new cars'. The half error that keeps a logarithm
        # finite also flattens it, by about a third.
        typical = max(spread(misses[kept]), 0.02)
        strays = np.log(np.abs(misses).clip(max=4 * typical) + typical / 2)
        slopes = 1.5 * np.linalg.solve(gram + 10 * RIDGE * ones, strays @ used)
        scale = spread((misses / np.exp(x @ slopes))[kept])
        error = LinearFit(slopes, float(np.log(max(scale, 1e-9))))
        errors = (misses - np.median(misses)) / np.maximum(np.exp(error.at(x)), LEAST_ERROR)
        kept = (errors >= -strictness) & (errors <= TOO_HIGH)
        for slot in slots[: levels.shape[1]]:
            sizes, low = np.bincount(slot), np.bincount(slot, errors < -strictness)
            kept |= (keys[slot] != 0) & ((low >= FEWEST_OF_A_CLASS) & (low > 0.75 * sizes))[slot]
    return Regression(line, keys, premiums, error, misses)


def _premiums(
    keys: Keys, slots: Rows, misses: Floats, freedom: Floats, kept: Kept
) -> tuple[Floats, Floats]:
    """Each group's average miss, shrunk; and the misses that are left, as if each were left out."""
    premiums = np.zeros(len(keys))
    for slot in slots:
        counted = kept & (keys[slot] != 0)
        counts = np.bincount(slot, counted, len(keys)) + GROUP_RIDGE
        means = np.bincount(slot, misses * counted, len(keys)) / counts
        premiums += means
        misses, freedom = misses - means[slot], freedom * (1 - counted / counts[slot])
    return premiums, misses / freedom


def spread(values: Floats) -> float:
    """A standard deviation that a few wild values cannot move."""
    return float(np.quantile(np.abs(values - np.median(values)), 0.8) / 1.28)
