"""Loads run one at a time, since each can take a core and 1 GB. But one that is only waiting for
a slow server lets the next begin."""

import time
from collections.abc import Awaitable, Callable, Hashable

from bot.delivery.tasks import Tasks
from engine.service.catalogs.requests import Progress

PATIENCE_SECONDS = 2
MOST_LANES = 8  # Each is a process.
_AT_THE_SERVER = ("fetching", "waiting")

Report = Callable[[Progress], None]


class Lanes:
    def __init__(self) -> None:
        self._tasks = Tasks()
        self._fetching_since: dict[Hashable, float | None] = {}  # Of all that are running.

    def offer(self, lane: Hashable, work: Callable[[Report], Awaitable[None]]) -> None:
        """Starts the work, unless its lane is taken or it is not yet its turn."""
        running, now = self._fetching_since, time.monotonic()
        all_wait = all(since and now - since > PATIENCE_SECONDS for since in running.values())
        if all_wait and lane not in running and len(running) < MOST_LANES:
            running[lane] = None
            self._tasks.start(self._run(lane, work))

    async def close(self) -> None:
        await self._tasks.finish(0)

    async def _run(self, lane: Hashable, work: Callable[[Report], Awaitable[None]]) -> None:
        def report(progress: Progress) -> None:
            since = self._fetching_since[lane] or time.monotonic()
            self._fetching_since[lane] = since if progress.stage in _AT_THE_SERVER else None

        try:
            await work(report)
        finally:
            del self._fetching_since[lane]
