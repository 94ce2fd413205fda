"""What a catalog's audience wants, from a sample of its chats."""

import asyncio
from collections import Counter
from typing import NamedTuple

import numpy as np

from engine.learning.insights.taste import Weight, profile, taste
from engine.service.crowd import MIN_ANSWERS
from engine.service.shelf import Stock
from engine.service.visit import Visit
from engine.store import sessions
from engine.store.database import Connection
from engine.store.sessions import Totals

SAMPLE = 100
TOP = 5


class Audience(NamedTuple):
    totals: Totals
    sampled: int
    wanted: list[tuple[str, int]]  # Titles, and how many of the sample have each in their top.
    values: list[Weight]  # The average person's, with the range of the middle 80% of people.


async def survey(db: Connection, stock: Stock) -> Audience:
    chats = sessions.sample(db, stock.entry.id, MIN_ANSWERS, SAMPLE)
    wanted: Counter[int] = Counter()
    span, shares = profile(stock.catalog, np.ones(len(stock.catalog), dtype=bool)), []
    for chat in chats:
        visit = Visit(db, stock, chat)
        wanted.update(visit.ranking().best(TOP))
        shares.append([weight.share for weight in taste(visit.belief, span).weights])
        await asyncio.sleep(0)  # Taps go first.
    values = [
        Weight(probe.column, float(share.mean()), *np.quantile(share, [0.1, 0.9]).tolist())
        for probe, share in zip(span.probes, np.array(shares).T, strict=False)
    ]
    titles = [(stock.catalog.titles[row], count) for row, count in wanted.most_common(TOP)]
    return Audience(sessions.totals(db, stock.entry.id), len(chats), titles, values)
