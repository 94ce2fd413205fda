"""Puts updates on disk. Only after that may they be confirmed to Telegram."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from bot import metrics
from bot.delivery.posts import channel_write
from bot.delivery.updates import read_update
from bot.events import Event
from engine.service.mailbox import Arrival, Claim, Mailbox, Write

log = logging.getLogger(__name__)

decode_event = msgspec.json.Decoder(Event).decode


class Inbox:
    def __init__(self, mailbox: Mailbox, username: str) -> None:
        self._mailbox = mailbox
        self._username = username
        self.on_stored: Callable[[Event], None] = lambda event: None

    async def accept(self, updates: Sequence[dict[str, Any]]) -> None:
        """Stores all of `updates` or raises. Repeats are ignored."""
        read, writes = list[tuple[Event, Arrival]](), list[Write]()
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
            await self._mailbox.receive([arrival for _, arrival in read], *writes)
        for event, _ in read:
            self.on_stored(event)

    async def report(self, event: Event, is_due: Claim = lambda _: True) -> None:
        """For what the bot found out by itself, such as the news of a chat that a failed send
        brought. `is_due` runs in the transaction that stores it."""
        arrival = Arrival(None, time.time(), event.chat, msgspec.json.encode(event))
        await self._mailbox.receive_own(arrival, is_due)
        self.on_stored(event)

    def _read(self, update: dict[str, Any]) -> tuple[Event, Arrival] | None:
        event, tap = read_update(update, self._username)
        if event is None:
            return None
        stored = msgspec.json.encode(event)
        return event, Arrival(update["update_id"], time.time(), event.chat, stored, tap)
