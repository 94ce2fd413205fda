"""Lets work on a thread go on in the gaps between taps.

A tap lets go of the interpreter's lock at every query and array operation. Beside a thread that
never rests, it has to win the lock back each time, and takes several times as long.
"""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

SLICE_SECONDS = 0.0005
PAUSE_SECONDS = 0.008
BUSY_SHARE = 0.1  # Of a slice. Other threads that used this much of the CPU have work to do.
T = TypeVar("T")


def courteously(work: Callable[..., T], /, *arguments: object) -> T:
    """Does the work, with a pause after each slice of it in which other threads were busy."""
    started, others = time.monotonic(), _others_cpu()

    def on_call(*_: object) -> None:
        nonlocal started, others
        if (elapsed := time.monotonic() - started) > SLICE_SECONDS:
            if _others_cpu() - others > BUSY_SHARE * elapsed:
                time.sleep(PAUSE_SECONDS)
            started, others = time.monotonic(), _others_cpu()

    sys.settrace(on_call)  # Python calls it whenever this thread starts a function.
    try:
        return work(*arguments)
    finally:
        sys.settrace(None)


def _others_cpu() -> float:
    return time.process_time() - time.thread_time()
