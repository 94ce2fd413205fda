"""One person's questions and ranking, for use from Python."""

import math
import os
import time
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.catalog.model import Catalog, Item
from engine.catalog.scaling.arrays import Floats
from engine.learning.answers import Answer, Choice, History, Question
from engine.learning.belief import Belief, fit
from engine.learning.methods import DEFAULT, method_named
from engine.learning.picker import pick
from engine.learning.prior import Prior
from engine.learning.space import Space

BUDGET_MS = 20.0


class Learner:
    """Holds a history, and runs on it the same functions as the bot."""

    def __init__(
        self,
        catalog: Catalog,
        seed: int = 0,
        *,
        strategy: str = DEFAULT,
        prior: Prior | None = None,
        budget_ms: float | None = None,
    ) -> None:
        self.catalog, self.seed = catalog, int(seed)
        self.budget_ms = _budget(budget_ms)
        self.history = History()
        self.settled = 0.0  # As of the last `ask`; see `Pick`.
        self._paper = None
        if method := method_named(strategy):
            if prior is not None:
                raise ValueError(f"Only the default strategy takes a prior, not {strategy!r}.")
            self._paper = method(catalog)
            return
        self._space = Space.of(catalog, prior.scaling if prior else None)
        self._prior = prior or Prior.initial(self._space.scaling)

    def ask(self, allowed: NDArray[np.bool_] | None = None) -> Question | None:
        """The next question, or None when none is left. `allowed` masks `catalog.items`."""
        started = time.perf_counter()
        if self._paper:
            rng = np.random.default_rng([self.seed % 2**64, len(self.history.choices)])
            rows = self._paper.pick(self.history, allowed, rng)
        else:
            belief = self.belief
            left_ms = self.budget_ms - 1000 * (time.perf_counter() - started)
            found = pick(
                self._space,
                belief,
                self.history,
                allowed=allowed,
                seed=self.seed,
                budget_ms=left_ms,
            )
            rows, self.settled = (found[:2], found.settled) if found else (None, 1.0)
        return Question(*map(self.catalog.item, rows)) if rows else None

    def answer(self, question: Question, answer: Answer) -> None:
        left, right = map(self._own, question)
        if left.id == right.id:
            raise ValueError(f"A question needs two different items, not {left.id!r} twice.")
        choices = (*self.history.choices, Choice(left, right, Answer(answer)))
        self._remember(self.history._replace(choices=choices))

    def reject(self, item: Item) -> None:
        """Marks an item "not for me": it leaves questions and the top, and teaches the model."""
        self._remember(self.history._replace(rejected=(*self.history.rejected, self._own(item))))

    def scores(self) -> Floats:
        """One number for each of `catalog.items`; higher is better."""
        paper = self._paper
        scores = paper.scores(self.history) if paper else self.belief.scores(self._space)
        return np.asarray(scores, np.float64)

    def top(self, count: int = 5) -> list[Item]:
        if count < 0:
            raise ValueError(f"Cannot list {count} items.")
        rejected = {self.catalog.rows[item.id] for item in self.history.rejected}
        ranking = np.argsort(-self.scores(), kind="stable")[: count + len(rejected)].tolist()
        return [self.catalog.item(row) for row in ranking if row not in rejected][:count]

    @cached_property
    def belief(self) -> Belief:
        if self._paper:
            raise ValueError("Only the default strategy has a belief.")
        return fit(self._prior, self.history)

    def _remember(self, history: History) -> None:
        self.history = history
        self.__dict__.pop("belief", None)

    def _own(self, item: Item) -> Item:
        row = self.catalog.rows.get(item.id) if isinstance(item, Item) else None
        if row is None or self.catalog.titles[row] != item.title:
            raise ValueError(f"{getattr(item, 'title', item)!r} is not an item of this catalog.")
        return item


def _budget(given: float | None) -> float:
    name = "RATHER_PICK_BUDGET_MS" if given is None else "budget_ms"
    value = (os.environ.get(name) or BUDGET_MS) if given is None else given
    try:
        budget = float(value)
    except ValueError:
        budget = math.nan
    if not budget > 0:
        raise ValueError(f"{name} must be a positive number of milliseconds, not {value!r}.")
    return budget
