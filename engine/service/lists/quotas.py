"""Who may make lists, how large, and how often."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field

from cachetools import TTLCache

from engine.errors import RatherError

MOST_LISTS = 5
MOST_ITEMS = 500
MOST_COLUMNS = 20
MOST_KILOBYTES = 200
LONGEST_NAME = 40
LONGEST_ITEM = 200
MOST_EDITS = 60  # By one person in an hour.
HOUR = 3600


class ListError(RatherError):
    """`reason` is a code, so that the person reads it in their own language."""

    def __init__(self, reason: str, **details: str | int) -> None:
        super().__init__(reason)
        self.reason, self.details = reason, details


@dataclass
class ListWork:
    """What all work on lists shares."""

    open_to_all: bool = False
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)  # One file at a time.
    _edits: TTLCache[int, deque[float]] = field(default_factory=lambda: TTLCache(100_000, HOUR))

    def count_edit(self, user: int) -> None:
        now, times = time.monotonic(), self._edits.get(user) or deque[float](maxlen=MOST_EDITS)
        if len(times) == MOST_EDITS and now - times[0] < HOUR:
            raise ListError("often", most=MOST_EDITS)
        times.append(now)
        self._edits[user] = times


def check_items(count: int) -> None:
    if not count:
        raise ListError("empty")
    if count > MOST_ITEMS:
        raise ListError("long", most=MOST_ITEMS)


def check_bytes(size: int) -> None:
    if size > MOST_KILOBYTES * 1000:
        raise ListError("large", most=MOST_KILOBYTES)
