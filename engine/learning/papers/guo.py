"""Guo and Sanner (2010), section 4: ways to choose a question under the diagonal belief."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Rows
from engine.catalog.model import Catalog
from engine.learning.history import History
from engine.learning.papers.diagonal import Choices, Diagonal, expected_losses
from engine.learning.papers.encoding import attribute_choices
from engine.learning.papers.remaining import Pair, Remaining, either_way, first_of_each

# Restricted VOI is quadratic in the items and full VOI cubic. In a catalog larger than this they
# weigh only the items of greatest expected loss, which are those that set the maximum.
RESTRICTED_ITEMS = 2000
FULL_ITEMS = 200


class Field(NamedTuple):
    """The items that a question may show: the best, then the rest by falling expected loss."""

    belief: Diagonal
    items: Choices
    remaining: Remaining

    def first(self, count: int) -> "Field":
        rows, asked = self.remaining
        return Field(self.belief, self.items[:count], Remaining(rows[:count], asked))


Rule = Callable[[Field], Pair | None]  # Two places in the field.


def full_voi(field: Field, informed: bool = True) -> Pair | None:
    field = field.first(FULL_ITEMS)
    unasked = np.triu([field.remaining.partners(row) for row in field.remaining.rows])
    if not len(pairs := np.argwhere(unasked)):
        return None
    i, j = pairs[field.belief.losses_after(field.items, pairs, informed).argmin()]
    return int(i), int(j)


def restricted_voi(field: Field, informed: bool = True, as_printed: bool = False) -> Pair | None:
    field = field.first(RESTRICTED_ITEMS)
    return _against_best(
        field, lambda pairs: -field.belief.losses_after(field.items, pairs, informed, as_printed)
    )


def simple_voi(field: Field) -> Pair | None:
    return _against_best(field, lambda pairs: -pairs[:, 1])  # The field is in order of loss.


def best_two(field: Field) -> Pair | None:
    return _against_best(field, lambda pairs: field.belief.utilities(field.items[pairs[:, 1]])[0])


def best_and_most_uncertain(field: Field) -> Pair | None:
    return _against_best(field, lambda pairs: field.belief.utilities(field.items[pairs[:, 1]])[1])


def _against_best(field: Field, worth: Callable[[Rows], Floats | Rows]) -> Pair | None:
    """Once the best item has met everyone, the next in the field stands in for it."""
    for best, row in enumerate(field.remaining.rows):
        if len(rivals := np.flatnonzero(field.remaining.partners(row))):
            pairs = np.column_stack([np.full(len(rivals), best), rivals])
            return best, int(rivals[worth(pairs).argmax()])
    return None


RULES: Mapping[str, Rule | None] = {
    "guo": restricted_voi,
    "guo-as-printed": partial(restricted_voi, as_printed=True),
    "guo-informed": full_voi,
    "guo-uninformed": partial(full_voi, informed=False),
    "guo-restricted-uninformed": partial(restricted_voi, informed=False),
    "guo-simple": simple_voi,
    "guo-random-two": None,
    "guo-best-two": best_two,
    "guo-best-uncertain": best_and_most_uncertain,
}


def _shoppers_prior(is_bin: NDArray[np.bool_]) -> Diagonal:
    """The paper states no prior, and its draw margin suits users who often declare a tie. Of the
    values tried, with the spread of a bin as the unit, these served simulated shoppers best."""
    spreads = np.where(is_bin, 1, 0.55)
    return Diagonal(np.zeros(len(is_bin)), spreads**2, beta=0.18, draw_margin=0.035)


class Guo:
    def __init__(self, catalog: Catalog, rule: Rule | None, prior: Diagonal | None = None) -> None:
        """Without a rule, pairs are random."""
        self._catalog, self._rule = catalog, rule
        self._choices, is_bin = attribute_choices(catalog)
        self._prior = prior or _shoppers_prior(is_bin)
        self._kinds = np.unique(self._choices.table, axis=0, return_inverse=True)[1].ravel()

    def pick(
        self, history: History, allowed: NDArray[np.bool_] | None, rng: np.random.Generator
    ) -> Pair | None:
        remaining = Remaining.after(history, self._catalog, self._choices.looks, allowed)
        # Items with the same choices are one item to this belief: comparing them teaches nothing.
        rows = rng.permutation(first_of_each(remaining.rows, self._kinds))
        if self._rule and len(rows) > 1:
            belief = self.belief(history)
            means, variances = belief.utilities(self._choices.table[rows])
            losses = expected_losses(means, variances)
            losses[means.argmax()] = np.inf
            rows = rows[np.argsort(-losses, kind="stable")]
            field = Field(belief, self._choices.table[rows], Remaining(rows, remaining.asked))
            if places := self._rule(field):
                return either_way((int(rows[places[0]]), int(rows[places[1]])), rng)
        return remaining.random_pair(rng)

    def scores(self, history: History) -> Floats:
        return self.belief(history).utilities(self._choices.table)[0]

    def belief(self, history: History) -> Diagonal:
        shown = self._choices.of([item for choice in history.choices for item in choice[:2]])
        belief = self._prior
        for left, right, choice in zip(shown[::2], shown[1::2], history.choices, strict=True):
            belief = belief.updated(left, right, choice.answer)
        return belief
