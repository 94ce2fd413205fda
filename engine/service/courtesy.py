"""Long work on a thread takes half of the GIL, and taps pile up. This makes it give way."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

WORK_SECONDS = 0.002
REST_PER_WORK = 4


@contextmanager
def giving_way(is_wanted: Callable[[], bool]) -> Iterator[None]:
    """While `is_wanted()`, this thread works a fifth of the time.

    The profiling hook runs between any two calls, so the work itself needs no pauses written in.
    """
    rested = time.thread_time()

    def rest(*_: object) -> None:
        nonlocal rested
        if (worked := time.thread_time() - rested) > WORK_SECONDS:
            if is_wanted():
                time.sleep(REST_PER_WORK * worked)
            rested = time.thread_time()

    sys.setprofile(rest)
    try:
        yield
    finally:
        sys.setprofile(None)
