"""The one task that writes for the bot. It commits whatever is waiting, all at once."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from engine.store.database import Connection, connect

Write = Callable[[Connection], object]
_Waiting = tuple[Sequence[Write], asyncio.Future[None]]


class Writer:
    """Statements run on the event loop, where each takes microseconds. What can wait (the
    lock, the disk) runs on aiosqlite's thread."""

    def __init__(self, db: Connection, thread: aiosqlite.Connection) -> None:
        self._db = db
        self._thread = thread
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    async def commit(self, *writes: Write) -> None:
        """Returns once all of `writes` are on disk, or raises with none of them applied."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await asyncio.shield(done)

    async def scrub(self) -> bool:
        """Empties the write-ahead log, where deleted rows linger. False if a reader held it."""
        async with self._turn:
            rows = await self._thread.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        return not any(busy for busy, *_ in rows)

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        while self._waiting:
            async with self._turn:
                await self._commit_waiting()

    async def _commit_waiting(self) -> None:
        batch: list[_Waiting] = []
        try:
            try:
                await self._thread.execute("BEGIN IMMEDIATE")
            finally:
                batch, self._waiting = self._waiting, []
            errors = [self._apply(writes) for writes, _ in batch]
            await self._thread.commit()
        except Exception as error:
            await self._thread.rollback()
            errors = [error] * len(batch)
        for (_, done), failure in zip(batch, errors, strict=True):
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)

    def _apply(self, writes: Sequence[Write]) -> Exception | None:
        self._db.execute("SAVEPOINT part")
        failure = None
        try:
            for write in writes:
                write(self._db)
        except Exception as error:
            if not self._db.in_transaction:  # A full disk takes the whole batch with it.
                raise
            self._db.execute("ROLLBACK TO part")
            failure = error
        self._db.execute("RELEASE part")
        return failure


@asynccontextmanager
async def open_writer(path: Path) -> AsyncIterator[Writer]:
    db = connect(path)
    async with aiosqlite.Connection(lambda: db, iter_chunk_size=64) as thread:
        writer = Writer(db, thread)
        try:
            yield writer
        finally:
            await writer.finish()
