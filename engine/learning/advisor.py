"""One person's belief, ranking and next question. The bot and `Learner` both get them here."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.catalog import limits, own_columns
from engine.catalog.limits import Mask
from engine.catalog.model import Column, Item
from engine.catalog.wishes import WishKind
from engine.learning import cards
from engine.learning.belief import Belief, fit
from engine.learning.history import Card, History
from engine.learning.methods import Strategy
from engine.learning.picker import Pick, pick
from engine.learning.prior import Prior
from engine.learning.space import Space

FAR_OVER_BUDGET = 1.25


@dataclass(frozen=True, eq=False)
class Advisor:
    space: Space
    prior: Prior
    history: History
    strategy: Strategy | None = None  # A paper's method, in place of the default.

    @cached_property
    def belief(self) -> Belief:
        return fit(self.prior, self.history)

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """The catalog's attributes, then this person's own, as the belief has them."""
        return self.space.catalog.attributes + self.own

    @property
    def own(self) -> tuple[Column, ...]:
        return self.belief.layout.own

    def item(self, row: int) -> Item:
        """The item at a row, with a value for each of this person's own columns."""
        space, own = self.space, [column.name for column in self.own]
        item = own_columns.with_values(space.catalog, row, own)
        space.scaling.remember(item, space.encoded, row)
        return item

    def card(self, left: Item, right: Item) -> Card:
        return cards.card(self.space, self.belief, self.history, left, right)

    def scores(self) -> NDArray[np.floating]:
        """One for each item of the catalog; higher is better."""
        if self.strategy:
            return self.strategy.scores(self.history)
        return self.belief.scores(self.space)

    def pick(self, allowed: Mask | None, seed: int, budget_ms: float) -> Pick | None:
        """The next question among the allowed items, or None when none is left."""
        if not self.strategy:
            self.space.prepare()  # The budget is for the search alone.
        deadline = time.perf_counter() + budget_ms / 1000
        for among in self._comparable(self._affordable(allowed)):
            if self.strategy:
                rng = np.random.default_rng([seed % 2**64, len(self.history.choices)])
                pair = self.strategy.pick(self.history, among, rng)
                found = Pick(*pair, settled=0.0, timed_out=False) if pair else None
            else:
                belief = self.belief
                left_ms = 1000 * (deadline - time.perf_counter())
                found = pick(
                    self.space, belief, self.history, allowed=among, seed=seed, budget_ms=left_ms
                )
            if found:
                return found
        return None

    def _affordable(self, allowed: Mask | None) -> Mask | None:
        """Leaves out what costs far more than a soft budget or, for someone who wants it cheap, the
        dearest few, unless no pair would be left. One wrong tap would put such an item first."""
        if not (price := self.space.catalog.price):
            return allowed
        said = [wish for wish in self.history.wishes if wish.column == price.name]
        if budget := next(filter(None, (wish.value or wish.high for wish in said)), None):
            near = ~(self.space.catalog.cells[price.name].numbers > FAR_OVER_BUDGET * budget)
        elif price.name in self.space.ends and any(x.kind is WishKind.LESS for x in said):
            near = np.ones(len(self.space.catalog), np.bool_)
            near[self.space.ends[price.name].high] = False
        else:
            return allowed
        near = near if allowed is None else near & allowed
        return near if np.count_nonzero(near) > 1 else allowed

    def _comparable(self, allowed: Mask | None) -> Iterator[Mask | None]:
        """Sets of items to draw a pair from. A pair never mixes kinds; several kinds take turns."""
        catalog = self.space.catalog
        if (
            catalog.kind is None
            or self._is_one_kind(allowed)
            or not (kinds := limits.kinds(catalog, allowed))
        ):
            yield allowed
            return
        cells, turn = catalog.cells[catalog.kind.name], len(self.history.choices) % len(kinds)
        for kind, _ in kinds[turn:] + kinds[:turn]:
            same = cells.codes == cells.distinct.index(kind)
            yield same if allowed is None else same & allowed

    def _is_one_kind(self, allowed: Mask | None) -> bool:
        """Whether all allowed items are of one kind. That is usual, and quicker than a count."""
        catalog = self.space.catalog
        if allowed is None or catalog.kind is None:
            return False
        codes = catalog.cells[catalog.kind.name].codes
        return not (allowed & (codes != codes[allowed.argmax()])).any()
