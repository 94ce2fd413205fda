"""Why an item is where it is: what it does better and worse than its neighbours in a top."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.catalog.model import Column, Item, Role, Value
from engine.learning.belief import Belief

MOST = 2  # Points for, and points against.
NOTABLE = 0.15  # Of the item's largest difference.


class Point(NamedTuple):
    column: Column
    value: Value
    side: int  # 1 if the value is above the others', -1 if below, 0 where neither applies.


class Reason(NamedTuple):
    better: list[Point]
    worse: list[Point]


def reasons(
    belief: Belief, columns: Sequence[Column], items: Sequence[Item], peers: Sequence[Item]
) -> list[Reason]:
    """One for each of `items`, beside those of `peers` that are not the item itself."""
    parts = belief.parts([*items, *peers])
    found = []
    for item, own in zip(items, parts, strict=False):
        others = [at for at, peer in enumerate(peers) if peer.id != item.id]
        reason = Reason([], [])
        gains = own - parts[len(items) :][others].mean(axis=0) if others else np.zeros_like(own)
        least = max(NOTABLE * np.abs(gains).max(initial=0), 1e-3)
        for at in np.argsort(-np.abs(gains), kind="stable"):
            points = reason.better if gains[at] > 0 else reason.worse
            point = _point(columns[at], item, [peers[other] for other in others])
            if gains[at] * point.side * point.column.direction < 0:
                point = point._replace(side=0)  # "Better: higher price" would only puzzle.
            # What is unknown can count against an item, but is never a selling point.
            known = point.value is not None or gains[at] < 0
            if abs(gains[at]) >= least and known and len(points) < MOST:
                points.append(point)
        found.append(reason)
    return found


def _point(column: Column, item: Item, others: Sequence[Item]) -> Point:
    value, side = item.values[column.name], 0
    theirs = [v for other in others if (v := other.values[column.name]) is not None]
    if column.role is Role.NUMBER and value is not None and theirs:
        # Only a value on one side of most of the others is plainly "higher" or "lower".
        by_count = np.sign(np.sign(np.subtract(value, theirs)).sum())
        side = int(by_count) if by_count == np.sign(value - np.mean(theirs)) else 0
    return Point(column, value, side)
