"""Puts updates on disk. Only after that may they be confirmed to Telegram."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from bot import metrics
from bot.delivery.faults import commit_patiently
from bot.delivery.posts import channel_write
from bot.delivery.updates import read_update
from bot.events import Event
from engine.service.storage import Connection, Write, Writer, queues

log = logging.getLogger(__name__)

# Ids are kept to recognise repeats, which come soon: Telegram drops an update after a day.
KEPT_IDS = 5_000
KEPT_SECONDS = 2 * 24 * 3600
PRUNE_EVERY = 250

decode_event = msgspec.json.Decoder(Event).decode


class Inbox:
    def __init__(self, writer: Writer, username: str) -> None:
        self._writer = writer
        self._username = username
        self._since_pruning = 0
        self._pruned_at = 0.0
        self.on_stored: Callable[[Event], None] = lambda event: None

    async def accept(self, updates: Sequence[dict[str, Any]]) -> None:
        """Stores all of `updates` or raises. Repeats are ignored."""
        read, writes = list[tuple[Event, queues.Arrival]](), list[Write]()
        for update in updates:
            try:
                writes += filter(None, [channel_write(update)])
                read += filter(None, [self._read(update)])
            except ValueError as error:  # It names the field, never its value.
                log.error(
                    "Set aside update %s, which cannot be read: %s", update["update_id"], error
                )
                metrics.SET_ASIDE.inc()
        if read or writes:
            self._prune(len(read))
            arrivals = [arrival for _, arrival in read]
            await self._writer.commit(lambda db: queues.add_arrivals(db, arrivals), *writes)
        for event, _ in read:
            self.on_stored(event)

    async def report(
        self, event: Event, is_due: Callable[[Connection], bool] = lambda _: True
    ) -> None:
        """For what the bot found out by itself, such as the news of a chat that a failed send
        brought. `is_due` runs in the transaction that stores it."""
        arrival = queues.Arrival(None, time.time(), event.chat, msgspec.json.encode(event))
        self._prune(1)
        await commit_patiently(
            self._writer, lambda db: queues.add_arrivals(db, [arrival] * is_due(db))
        )
        self.on_stored(event)

    def _read(self, update: dict[str, Any]) -> tuple[Event, queues.Arrival] | None:
        event, tap = read_update(update, self._username)
        if event is None:
            return None
        stored = msgspec.json.encode(event)
        return event, queues.Arrival(update["update_id"], time.time(), event.chat, stored, tap)

    def _prune(self, arriving: int) -> None:
        now = time.time()
        self._since_pruning += arriving
        if self._since_pruning >= PRUNE_EVERY or now - self._pruned_at > 3600:
            self._since_pruning, self._pruned_at = 0, now
            self._writer.defer(
                lambda db: queues.prune_inbox(db, keep=KEPT_IDS, since=now - KEPT_SECONDS)
            )
