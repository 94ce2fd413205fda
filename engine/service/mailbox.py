"""What a front end keeps on disk: the updates that it has yet to handle, the replies that it has
yet to send, and the writes that go with them."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from functools import partial
from itertools import count
from pathlib import Path

from engine.service.directory import Directory
from engine.store import queues, slots
from engine.store.database import Connection, connect
from engine.store.queues import Arrival, Waiting
from engine.store.writer import Write, Writer, is_storage_fault, open_writer

__all__ = ["Arrival", "Claim", "Mailbox", "Waiting", "Write", "is_storage_fault", "open_mailbox"]

log = logging.getLogger(__name__)

# Ids are kept to recognise repeats, which come soon: Telegram drops an update after a day.
KEPT_IDS = 5_000
KEPT_SECONDS = 2 * 24 * 3600
PRUNE_EVERY = 250

Claim = Callable[[Connection], bool]  # A write that says whether its work was still to be done.


class Mailbox:
    def __init__(self, directory: Directory, writer: Writer) -> None:
        self.directory = directory
        self._db, self._writer = directory.db, writer
        self._since_pruning, self._pruned_at = 0, 0.0

    @property
    def is_failing(self) -> bool:
        return self._writer.failing

    def depths(self) -> dict[str, int]:
        return queues.depths(self._db)

    async def commit(self, *writes: Write) -> None:
        """All or none. It outlasts a full disk or a long lock, and raises any other failure."""
        for failures in count():
            was_failing = self.is_failing
            try:
                await self._writer.commit(*writes)
                return
            except Exception as error:
                if not is_storage_fault(error):
                    raise
                if not was_failing:
                    log.error("Cannot write to the database (%s). Waiting until it works.", error)
            await _back_off(failures)

    async def receive(self, arrivals: Sequence[Arrival], *writes: Write) -> None:
        """Raises at once if it cannot store them, since Telegram will send them again."""
        self._prune(len(arrivals))
        await self._writer.commit(partial(queues.add_arrivals, arrivals=arrivals), *writes)

    async def receive_own(self, arrival: Arrival, claim: Claim) -> None:
        """For an event that the bot made itself. It is stored only if the claim holds."""
        self._prune(1)
        await self.commit(lambda db: queues.add_arrivals(db, [arrival] * claim(db)))

    def waiting_chats(self) -> list[int]:
        return queues.waiting_chats(self._db)

    def next_waiting(self, chat: int) -> Waiting | None:
        return queues.next_waiting(self._db, chat)

    def waiting_taps(self, chat: int) -> set[str]:
        return queues.waiting_taps(self._db, chat)

    async def count_replay(self, event: Waiting) -> None:
        await self.commit(partial(queues.count_replay, row=event.id))

    def finished(self, event: Waiting) -> Write:
        return partial(queues.finish, row=event.id)

    def unsent_replies(self) -> list[tuple[int, bytes]]:
        return queues.unsent_replies(self._db)

    def promised(self, replies: Sequence[tuple[int, int, bytes]]) -> Write:
        """Each reply comes with its number and its chat."""
        return partial(queues.add_replies, rows=replies)

    def settled(self, reply: int) -> Write:
        return partial(queues.remove_reply, row=reply)

    def defer(self, write: Write) -> None:
        """For a write that a crash may lose: it shares the next commit's trip to the disk."""
        self._writer.defer(write)

    def flush(self) -> None:
        self._writer.flush()

    def holder(self, chat: int, slot: str) -> int | None:
        """The message that a reply with this slot is to replace."""
        return slots.holder(self._db, chat, slot)

    def hold(self, chat: int, slot: str, message: int) -> None:
        self.defer(partial(slots.hold, chat=chat, slot=slot, message=message))
        self.flush()

    def purged(self, chat: int) -> list[Write]:
        """These follow the writes that forget a chat. `scrub` comes after they are committed."""
        return [partial(queues.purge, chat=chat), self._writer.hurry_scrub(chat)]

    async def scrub(self) -> None:
        """Removes what deleted rows have left in the database's files."""
        for failures in count():
            if await self._writer.scrub():
                return
            await _back_off(failures)

    async def scrub_backups(self, chat: int) -> None:
        await self._writer.scrub_backups(chat)

    def _prune(self, arriving: int) -> None:
        now = time.time()
        self._since_pruning += arriving
        if self._since_pruning >= PRUNE_EVERY or now - self._pruned_at > 3600:
            self._since_pruning, self._pruned_at = 0, now
            self.defer(partial(queues.prune_inbox, keep=KEPT_IDS, since=now - KEPT_SECONDS))


@asynccontextmanager
async def open_mailbox(path: Path) -> AsyncIterator[Mailbox]:
    with closing(connect(path)) as db:
        async with open_writer(path) as writer:
            yield Mailbox(Directory(path, db), writer)


async def _back_off(failures: int) -> None:
    await asyncio.sleep(min(0.1 * (1 + failures), 1))
