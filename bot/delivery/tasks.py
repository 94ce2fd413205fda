"""Background tasks that end together."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    """Unlike in a TaskGroup, one task's failure is logged and leaves the others running."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    async def finish(self, seconds: float) -> None:
        """Cancels whatever is still running after `seconds`."""
        clock = asyncio.get_running_loop().time
        deadline = clock() + seconds
        while self._running and clock() < deadline:
            await asyncio.wait(self._running, timeout=deadline - clock())
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A background task failed.", exc_info=task.exception())
