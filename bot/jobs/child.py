"""Runs long work in a child process: on a thread, parsing would hold up every tap.

The task goes in on stdin, since a feed's address may hold a password. Reports come back a line
at a time on stdout. Starting takes longer than a small job, so after one the child waits for more.
"""

import asyncio
import os
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from engine.errors import STORAGE_ERRORS, RatherError
from engine.service.catalogs.requests import Accept, Fix, Load, Loaded, Progress, Remove, Restore

SMALL_JOB_SECONDS = 0.5  # Of CPU. A larger one leaves memory that only exiting gives back.
SPARE_SECONDS = 30

_spares: dict[Process, asyncio.Task[None]] = {}  # At most one, with the task that will end it.


@dataclass(frozen=True)
class Task:
    """With no order of an operator's, it is upkeep: deciding alerts, or else tidying."""

    database: str
    allow_hosts: frozenset[str] = frozenset()
    load: Load | None = None
    file: str | None = None
    fixes: tuple[Fix, ...] = ()
    preview_in: str | None = None  # With a language, the fixes are only tried.
    accept: Accept | None = None
    remove: Remove | None = None
    restore: Restore | None = None
    news: bool = False


@dataclass(frozen=True)
class _Report:
    progress: Progress | None = None
    loaded: Loaded | None = None
    error: str | None = None
    takes_more: bool = False


async def run_child(
    task: Task, progress: Callable[[Progress], None] = lambda _: None
) -> Loaded | None:
    """Raises RatherError with the cause."""
    child, report = await _idle_child(), _Report()
    assert child.stdin and child.stdout
    try:
        child.stdin.write(msgspec.json.encode(task) + b"\n")
        async for line in child.stdout:
            report = msgspec.json.decode(line, type=_Report)
            if report.progress:
                progress(report.progress)
            if report.takes_more:
                break
        else:
            await child.wait()
    finally:
        if report.takes_more and not _spares:
            _spares[child] = asyncio.create_task(_end_unless_taken(child))
        else:
            await _end(child)
    if report.error or (child.returncode and not report.takes_more):
        stopped = f"The work stopped with exit status {child.returncode}. See the bot's log."
        raise RatherError(report.error or stopped)
    return report.loaded


async def end_spare() -> None:
    while _spares:
        await _end(await _idle_child())


async def _idle_child() -> Process:
    if _spares:
        child, ending = _spares.popitem()
        ending.cancel()
        return child
    # With a group of its own, since Ctrl-C is for the bot, which then stops the child.
    return await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE, process_group=0
    )


async def _end_unless_taken(child: Process) -> None:
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(child.wait(), SPARE_SECONDS)
    finally:
        if _spares.get(child) is asyncio.current_task():
            del _spares[child]
            await _end(child)


async def _end(child: Process) -> None:
    if child.returncode is None:
        child.kill()
    if child.stdin:
        child.stdin.close()
    await child.communicate()


def _main() -> None:
    os.nice(10)  # Taps come first.
    from engine.service.catalogs import orders, upkeep

    def carry_out(task: Task) -> Loaded | None:
        database = Path(task.database)
        if task.load:
            file = Path(task.file) if task.file else None
            return orders.load(
                database, task.load, file, task.allow_hosts, lambda x: _say(_Report(x))
            )
        if order := task.accept or task.remove or task.restore:
            return orders.change(database, order)
        if task.preview_in:
            from bot.chat.views.operators import proposals  # Most jobs need no words.
            from bot.chat.views.words import words_for

            catalog = upkeep.preview(database, *task.fixes)
            return Loaded(
                0, len(catalog), sample=proposals.sample(words_for(task.preview_in), catalog)
            )
        if task.fixes:
            upkeep.fix(database, *task.fixes)
        elif task.news:
            upkeep.send_news(database)
        else:
            upkeep.tidy(database)
        return None

    # A line is cut short only if the bot was killed while writing it.
    while (line := sys.stdin.buffer.readline()).endswith(b"\n"):
        started, loaded, cause = time.process_time(), None, None
        try:
            loaded = carry_out(msgspec.json.decode(line, type=Task))
        except (RatherError, *STORAGE_ERRORS) as error:
            cause = str(error)[:2000]
        is_small = time.process_time() - started < SMALL_JOB_SECONDS
        _say(_Report(loaded=loaded, error=cause, takes_more=is_small))
        if not is_small:
            return


def _say(report: _Report) -> None:
    with suppress(BrokenPipeError):  # The bot was killed. The work is still worth finishing.
        os.write(sys.stdout.fileno(), msgspec.json.encode(report) + b"\n")


if __name__ == "__main__":
    _main()
