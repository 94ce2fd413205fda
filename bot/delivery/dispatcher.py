"""Hands stored events to the conversation: chats side by side, each in order, each event once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Container
from contextlib import nullcontext
from typing import Protocol

from bot import metrics
from bot.delivery.faults import pause
from bot.delivery.inbox import decode_event
from bot.delivery.metering import Meter
from bot.delivery.outbox import Outbox
from bot.delivery.shares import Shares
from bot.delivery.tasks import Tasks
from bot.events import Event, Notice, Outcome
from engine.service.mailbox import Mailbox, Waiting, is_storage_fault

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
HANDLE_SECONDS = 300
# An event that was in hand at this many crashes is taken to be their cause.
MAX_REPLAYS = 10
MAX_BUSY_CHATS = 500
AT_A_TIME = 8  # Events handled between two looks at the network.


class Responder(Protocol):
    async def handle(self, event: Event) -> Outcome: ...

    async def failed(self, event: Event) -> Outcome: ...

    def due_notices(self, limit: int, busy: Container[int]) -> list[Notice]: ...

    def menus(self) -> dict[tuple[str, str], list[tuple[str, str]]]: ...


class Dispatcher:
    """One task for each chat with work to do. The backlog itself stays on disk."""

    def __init__(self, conversation: Responder, mailbox: Mailbox, outbox: Outbox) -> None:
        self._conversation = conversation
        self._mailbox = mailbox
        self._outbox = outbox
        self._tasks = Tasks()
        self._workers: dict[int, asyncio.Task[None]] = {}
        self._former_ids: dict[int, int] = {}
        self._suspects = asyncio.Lock()
        self._turnstile = asyncio.Semaphore(AT_A_TIME)
        self._shares = Shares()
        self._closed = False
        self._interrupted = set(mailbox.waiting_chats())
        self.in_hand = 0  # Events being handled right now.
        for chat in self._interrupted:
            self.take(chat)

    def __contains__(self, chat: object) -> bool:
        return chat in self._workers

    def notify(self, event: Event) -> None:
        """Says that `event` is in the inbox."""
        if event.moved_to:
            self._former_ids[event.moved_to] = event.chat
        self.take(event.chat)

    def take(self, chat: int, first: Callable[[], Awaitable[None]] | None = None) -> bool:
        """Runs `first`, then the chat's events. False if the chat's turn is already taken."""
        if chat in self._workers or self._closed:
            return False
        self._workers[chat] = self._tasks.start(self._work(chat, first))
        return True

    async def have_room(self) -> None:
        """While the bot is this far behind, new updates are better off waiting at Telegram."""
        while len(self._workers) >= MAX_BUSY_CHATS:  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async def close(self, seconds: float) -> None:
        """What is not handled after `seconds` stays stored for the next start."""
        self._closed = True
        await self._tasks.finish(seconds)

    async def _work(self, chat: int, first: Callable[[], Awaitable[None]] | None) -> None:
        try:
            if first:
                await first()
            row, queued = self._mailbox.next_waiting(chat), False
            while row:
                if rest := self._shares.rest(chat, queued=queued):
                    await asyncio.sleep(rest)
                # A supergroup's first command must find the old group's data already moved.
                if moving := self._workers.get(self._former_ids.pop(chat, 0)):
                    await asyncio.wait([moving], timeout=HANDLE_SECONDS)
                self.in_hand += 1
                try:
                    async with self._turnstile:
                        await asyncio.sleep(0)
                    meter = Meter()
                    outcome = await meter.run(self._settle(chat, row))
                finally:
                    self.in_hand -= 1
                tapped, row = bool(row.tap), self._mailbox.next_waiting(chat)
                queued = queued or row is not None
                self._shares.charge(
                    chat, meter.seconds, queued=queued, tapped=tapped, erased=outcome.forget
                )
        finally:
            del self._workers[chat]

    async def _settle(self, chat: int, row: Waiting) -> Outcome:
        if row.replays >= MAX_REPLAYS:
            log.error("An event was in hand each time the bot died.")
            outcome = None
        elif chat in self._interrupted:
            # Replayed alone once suspected, so that a crash is counted against its cause only.
            async with self._suspects if row.replays else nullcontext():
                await self._mailbox.count_replay(row)
                outcome = await self._handle(row)
        else:
            outcome = await self._handle(row)
        self._interrupted.discard(chat)
        outcome = outcome or await self._set_aside(row)
        if row.tap:
            self._outbox.answer(row.tap, outcome.toast)
        return outcome

    async def _handle(self, row: Waiting) -> Outcome | None:
        """None if it fails every time. A disk that fails is waited for and is not counted."""
        attempts = 0
        while True:
            try:
                event = decode_event(row.event)
                async with asyncio.timeout(HANDLE_SECONDS):
                    outcome = await self._conversation.handle(event)
                await self._commit(row, event, outcome)
                metrics.EVENTS.inc()
                return outcome
            except Exception as error:
                attempts += not is_storage_fault(error)
                if attempts == MAX_ATTEMPTS:
                    log.exception("An event failed %d times.", attempts)
                    return None
            await asyncio.sleep(pause(attempts))

    async def _set_aside(self, row: Waiting) -> Outcome:
        log.error("Set aside event %d of the inbox.", row.id)
        metrics.SET_ASIDE.inc()
        try:
            event = decode_event(row.event)
            outcome = await self._conversation.failed(event)
            await self._commit(row, event, outcome)
            return outcome
        except Exception:
            log.exception("Could not report it to the operators.")
        await self._mailbox.commit(self._mailbox.finished(row))
        return Outcome()

    async def _commit(self, row: Waiting, event: Event, outcome: Outcome) -> None:
        if outcome.forget:
            taps = self._mailbox.waiting_taps(event.chat) - {row.tap}
            await self._outbox.forget(event.chat, outcome)
            for tap in taps:
                self._outbox.answer(tap, "")
        else:
            finish = self._mailbox.finished(row)
            await self._outbox.post(outcome, finish, tapped_at=row.received if row.tap else None)
