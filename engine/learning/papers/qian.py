"""Qian, Gao and Jagadish (2015): estimate by maximum margin, ask the most orthogonal pair."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.catalog.model import Catalog
from engine.learning.history import History, winner_first
from engine.learning.papers.encoding import vectors
from engine.learning.papers.remaining import Pair, Remaining, either_way
from engine.learning.stree import STree
from engine.learning.svm import max_margin, unit_normals

NO_MARGIN = 1e-9  # A least confidence that is only rounding.
NEARLY_HARD = 100.0  # The SVM's C.


def hard_margin(differences: Floats) -> Floats:
    """Definition 6: the unit vector with the greatest least confidence.

    It points to the nearest point of the normals' convex hull, which non-negative least squares
    finds exactly. Answers that contradict each other leave none; then slack is made costly.
    """
    from scipy.optimize import nnls  # Slow to import.

    normals = unit_normals(differences)
    if not len(normals):
        return np.zeros(differences.shape[1])
    system = np.vstack([normals.T, np.ones(len(normals))])
    target = np.append(np.zeros(normals.shape[1]), 1)
    nearest: Floats = nnls(system, target, maxiter=100 * len(normals))[0] @ normals
    margin = np.linalg.norm(nearest)
    return nearest / margin if margin > NO_MARGIN else max_margin(differences, NEARLY_HARD)


class Qian:
    """A tie or a skip leaves the estimate alone, so the next most orthogonal pair follows it."""

    def __init__(
        self,
        catalog: Catalog,
        estimate: Callable[[Floats], Floats] = max_margin,
        adaptive: bool = True,
    ) -> None:
        self._catalog, self._estimate, self._adaptive = catalog, estimate, adaptive
        self._vectors = vectors(catalog)

    def pick(
        self, history: History, allowed: NDArray[np.bool_] | None, rng: np.random.Generator
    ) -> Pair | None:
        remaining = Remaining.after(history, self._catalog, self._vectors.looks, allowed)
        if self._adaptive and (weights := self._weights(history)).any():
            usable = np.zeros(len(self._catalog), np.bool_)
            usable[remaining.rows] = True
            for i, j in self._tree.orthogonal(weights, asked=remaining.asked, allowed=usable):
                return either_way((int(i), int(j)), rng)
        return remaining.random_pair(rng)

    def scores(self, history: History) -> Floats:
        return np.asarray(self._vectors.table @ self._weights(history))

    def _weights(self, history: History) -> Floats:
        decided = [choice for choice in history.choices if choice.has_winner]
        rows = self._vectors.of([item for choice in decided for item in winner_first(choice)])
        return self._estimate(rows[::2] - rows[1::2])

    @cached_property
    def _tree(self) -> STree:
        return STree(self._vectors.table)
