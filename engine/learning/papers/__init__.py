"""The strategies of the two papers that Rather builds on, by name."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from engine.catalog.model import Catalog
from engine.learning.answers import History
from engine.learning.papers import guo, qian


class Strategy(Protocol):
    """Keeps nothing of a person, so one can serve everybody."""

    def pick(
        self, history: History, allowed: NDArray[np.bool_] | None, rng: np.random.Generator
    ) -> tuple[int, int] | None:
        """Two rows that look different and were not asked together, or None if none are left."""

    def scores(self, history: History) -> NDArray[np.float64]:
        """One for each row; higher is better."""


STRATEGIES: Mapping[str, Callable[[Catalog], Strategy]] = {
    "qian": qian.Qian,
    "qian-hard": partial(qian.Qian, estimate=qian.hard_margin),
    "qian-random": partial(qian.Qian, adaptive=False),
    **{name: partial(guo.Guo, rule=rule) for name, rule in guo.RULES.items()},
}
