"""Lets work on a thread go on in the gaps between taps.

A tap lets go of the interpreter's lock at every query and array operation. Beside a thread that
never rests, it has to win the lock back each time, and takes several times as long.
"""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

SLICE_SECONDS = 0.0005
PAUSE_SECONDS = 0.004
BUSY_SHARE = 0.1  # Of a slice. Other threads that used this much of the CPU have work to do.
T = TypeVar("T")


class Courtesy:
    """Call it often. It pauses when other threads are working, and otherwise returns at once."""

    def __init__(self) -> None:
        self._start_slice()

    def __call__(self, *_: object) -> None:
        if (elapsed := time.monotonic() - self._started) > SLICE_SECONDS:
            if _others_cpu() - self._others_cpu > BUSY_SHARE * elapsed:
                time.sleep(PAUSE_SECONDS)
            self._start_slice()

    def _start_slice(self) -> None:
        self._started, self._others_cpu = time.monotonic(), _others_cpu()


def courteously(work: Callable[..., T], /, *arguments: object) -> T:
    """For work that has no loop of its own to pause in: Python calls the `Courtesy` whenever a
    function starts."""
    sys.settrace(Courtesy())
    try:
        return work(*arguments)
    finally:
        sys.settrace(None)


def _others_cpu() -> float:
    return time.process_time() - time.thread_time()
