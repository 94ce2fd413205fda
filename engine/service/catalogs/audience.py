"""What a catalog's audience wants, from a sample of its chats."""

import asyncio
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.catalog.model import Catalog
from engine.learning.insights.taste import LIKELY_RANGE, Weight
from engine.service.catalogs.cache import OpenCatalog
from engine.service.catalogs.crowd import MIN_ANSWERS
from engine.service.chats.results import Results
from engine.service.chats.visit import Visit
from engine.service.directory import Directory
from engine.store import sessions

SAMPLE = 100
TOP = 5


class Audience(NamedTuple):
    sampled: int
    wanted: list[tuple[str, int]]  # Titles, and how many of the sample have each in their top.
    values: list[Weight]  # The average person's, with the range of the middle 80% of people.


async def survey(directory: Directory, opened: OpenCatalog) -> Audience:
    chats = sessions.sample(directory.db, opened.entry.id, MIN_ANSWERS, SAMPLE)
    wanted: Counter[int] = Counter()
    importances = []
    for chat in chats:
        visit = Visit(directory.db, opened, chat)
        wanted.update(Results(visit).ranking.best(TOP))
        importances.append(visit.advisor.belief.importance())
        await asyncio.sleep(0)  # Taps go first.
    values = _values(opened.catalog, np.array(importances)) if chats else []
    titles = [(opened.catalog.titles[row], count) for row, count in wanted.most_common(TOP)]
    return Audience(len(chats), titles, values)


def _values(catalog: Catalog, importances: NDArray[np.float64]) -> list[Weight]:
    """From (people, attributes). The kind is chosen, not weighed."""
    weighed = [at for at, column in enumerate(catalog.attributes) if not column.is_kind]
    shares = importances[:, weighed] / np.maximum(
        importances[:, weighed].sum(1, keepdims=True), 1e-12
    )
    return [
        Weight(
            catalog.attributes[at], float(share.mean()), *np.quantile(share, LIKELY_RANGE).tolist()
        )
        for at, share in zip(weighed, shares.T, strict=True)
    ]
