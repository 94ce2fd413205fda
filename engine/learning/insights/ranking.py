"""The order in which items are shown."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.catalog.limits import Mask
from engine.catalog.model import Catalog, Item, Value
from engine.learning.advisor import Advisor

# How far down the ranking a page looks for something that is not a near-copy, in pages.
LOOK_AHEAD = 8


class Ranking(NamedTuple):
    scores: NDArray[np.floating]
    allowed: Mask

    @property
    def size(self) -> int:
        return int(np.count_nonzero(self.allowed))

    def best(self, count: int) -> list[int]:
        """Rows, best first. Equal scores stay in file order, so pages never overlap."""
        rows = np.flatnonzero(self.allowed)
        scores = self.scores[rows]
        if count < len(rows):
            contenders = scores >= np.partition(scores, -count)[-count]
            rows, scores = rows[contenders], scores[contenders]
        return list(rows[np.argsort(-scores, kind="stable")[:count]].tolist())

    def rank(self, row: int, score: float | None = None) -> int:
        """1 for the best. With `score`, the rank that the row would have at that score."""
        better = self.allowed & (self.scores > (self.scores[row] if score is None else score))
        return 1 + int(np.count_nonzero(better)) - int(better[row])


def page(advisor: Advisor, ranking: Ranking, number: int, size: int) -> list[Item]:
    """Page `number` (from 0). A near-copy of an item on a page waits for a later page."""
    catalog, waiting = advisor.space.catalog, ranking.best((number + LOOK_AHEAD) * size)
    items: dict[int, Item] = {}
    taken: list[int] = []
    for _ in range(number + 1):
        taken, window = [], waiting[: LOOK_AHEAD * size]
        for row in window:
            item = items[row] = items.get(row) or advisor.item(row)
            if not any(_near_copies(catalog, item, items[other]) for other in taken):
                taken.append(row)
            if len(taken) == size:
                break
        taken += [row for row in window if row not in taken][: size - len(taken)]
        taken.sort(key=window.index)
        waiting = [row for row in waiting if row not in taken]
    return [items[row] for row in taken]


def _near_copies(catalog: Catalog, a: Item, b: Item) -> bool:
    words_a, words_b = _words(a.title), _words(b.title)
    if len(words_a & words_b) < 0.6 * len(words_a | words_b):
        return False
    differences = sum(
        not _close(a.values[column.name], b.values[column.name]) for column in catalog.attributes
    )
    return differences <= len(catalog.attributes) / 3


@lru_cache(maxsize=1024)
def _words(title: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", title.casefold()))


def _close(a: Value, b: Value) -> bool:
    if isinstance(a, float) and isinstance(b, float):
        return abs(a - b) <= 0.1 * max(abs(a), abs(b))
    return bool(a == b)
