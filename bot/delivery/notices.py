"""Sends unprompted messages at a steady rate, behind replies. A notice stays due in the
database until it has left, so a crash loses none and repeats only those in flight."""

import asyncio
import logging
import math
import time
from dataclasses import replace
from functools import partial

from cachetools import TTLCache
from telegram.error import TelegramError

from bot import metrics
from bot.delivery.dispatcher import Dispatcher, Responder
from bot.delivery.faults import demanded_wait, is_permanent, news_of
from bot.delivery.inbox import Inbox
from bot.delivery.outbox import Outbox
from bot.events import Notice, Reply
from engine.service.mailbox import Mailbox

log = logging.getLogger(__name__)

POLL_SECONDS = 0.2
MAX_IN_FLIGHT = 32
YIELD_SECONDS = 0.25  # The longest that a notice gives way to taps, which may never let up.
WRITING_SECONDS = 2
CATCH_UP_SECONDS = 0.005  # A sleep overshoots, which would otherwise lower a high rate.
PROBE_SECONDS = 5
MAX_POSTPONEMENT_SECONDS = 3600


class Notices:
    def __init__(
        self,
        conversation: Responder,
        dispatcher: Dispatcher,
        inbox: Inbox,
        outbox: Outbox,
        mailbox: Mailbox,
        per_second: float,
    ) -> None:
        self._conversation = conversation
        self._dispatcher = dispatcher
        self._inbox = inbox
        self._outbox = outbox
        self._mailbox = mailbox
        self._per_second = per_second
        self._slots = asyncio.Semaphore(MAX_IN_FLIGHT)
        self._failures: TTLCache[int, int] = TTLCache(10_000, 2 * MAX_POSTPONEMENT_SECONDS)
        self._next_at = 0.0
        self._held_until = 0.0
        self._limited_chat: int | None = None  # Got the last 429, and nothing has passed since.

    def __contains__(self, chat: object) -> bool:
        """Whether the chat is too busy for a notice."""
        assert isinstance(chat, int)
        outbox = self._outbox
        return chat in self._dispatcher or chat in outbox or outbox.pacing.notice_wait(chat) > 0

    async def run(self) -> None:
        limit = min(math.ceil(self._per_second), 200)
        while True:
            try:
                due = self._conversation.due_notices(limit, self)
            except Exception:
                log.exception("Could not look for alerts that are due.")
                await asyncio.sleep(PROBE_SECONDS)
                continue
            for notice in due:
                await self._start(notice)
            await asyncio.sleep(POLL_SECONDS if len(due) < limit else 0)

    async def _start(self, notice: Notice) -> None:
        """Returns once the notice is written, so that slow writing cannot bunch the sends up."""
        await self._slots.acquire()
        await self._wait_for_turn()
        written = asyncio.get_running_loop().create_future()
        if notice.chat in self or not self._dispatcher.take(
            notice.chat, partial(self._send, notice, written)
        ):
            self._slots.release()
            return
        await asyncio.wait([written], timeout=WRITING_SECONDS)

    async def _wait_for_turn(self) -> None:
        give_way_until = max(self._next_at, time.monotonic()) + YIELD_SECONDS
        while True:
            now = time.monotonic()
            if (wait := max(self._next_at, self._held_until) - now) > 0:
                await asyncio.sleep(wait)
            elif self._dispatcher.in_hand and now < give_way_until:
                await asyncio.sleep(0.002)
            else:
                return

    async def _send(self, notice: Notice, written: asyncio.Future[None]) -> None:
        try:
            try:
                outcome = await notice.write()
            finally:
                written.set_result(None)
            if outcome.replies:
                start = max(self._next_at, time.monotonic() - CATCH_UP_SECONDS)
                self._next_at = start + len(outcome.replies) / self._per_second
                await self._deliver(outcome.replies[0])
            await self._outbox.post(replace(outcome, replies=outcome.replies[1:]))
            self._failures.pop(notice.chat, None)
        except Exception as error:
            await self._postpone(notice, error)
        finally:
            self._slots.release()

    async def _deliver(self, reply: Reply) -> None:
        """Raises unless the notice is done with: sent, or of a kind that Telegram refuses."""
        try:
            await self._outbox.send_now(reply)
        except TelegramError as error:
            if not is_permanent(error) or news_of(reply.chat, error):
                raise
            log.error("Gave up on an alert.", exc_info=error)
            metrics.DROPPED.labels("refused").inc()
        else:
            metrics.NOTICES.inc()
            if time.monotonic() >= self._held_until:
                self._limited_chat = None

    async def _postpone(self, notice: Notice, error: Exception) -> None:
        if wait := demanded_wait(error):
            self._hold(notice.chat, wait)
        else:
            failures = self._failures[notice.chat] = self._failures.get(notice.chat, 0) + 1
            wait = min(2 ** min(failures - 1, 20), MAX_POSTPONEMENT_SECONDS)
        if not isinstance(error, TelegramError):
            log.error("Could not write or record an alert.", exc_info=error)
        elif news := news_of(notice.chat, error):
            await self._inbox.report(news)
        await self._mailbox.commit(notice.postpone(time.time() + wait))

    def _hold(self, chat: int, seconds: float) -> None:
        """A 429 does not say whether it is about the chat or the bot. Everyone pauses briefly,
        and for the whole time if the next chat gets one too."""
        if self._limited_chat in (None, chat):
            seconds = min(seconds, PROBE_SECONDS)
        self._limited_chat = chat
        self._held_until = max(self._held_until, time.monotonic() + seconds)
