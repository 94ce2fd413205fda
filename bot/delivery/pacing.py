"""When a chat may be sent its next message or edit."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import LRUCache
from telegram.error import RetryAfter

from bot.delivery.faults import demanded_wait

BURST = 20
GROUP_SECONDS = 60  # Telegram lets a group have a burst's worth in this time.
PRIVATE_GAP_SECONDS = 1


@dataclass(slots=True)
class _Pace:
    sent: tuple[float, ...] = ()
    held_until: float = 0


class Pacing:
    """A person who waits for each card cannot outrun Telegram by much, so a private chat is
    slowed only by a 429 or once it asks for replies faster than they leave."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._chats: LRUCache[int, _Pace] = LRUCache(5_000)

    def reply_wait(self, chat: int, *, behind: bool) -> float:
        if not (pace := self._chats.get(chat)):
            return 0
        now, ready = self._clock(), pace.held_until
        if len(pace.sent) == BURST:
            if chat < 0:
                ready = max(ready, pace.sent[0] + GROUP_SECONDS)
            elif behind and now - pace.sent[0] < (BURST + 1) * PRIVATE_GAP_SECONDS:
                ready = max(ready, pace.sent[-1] + PRIVATE_GAP_SECONDS)
        return max(0, ready - now)

    def notice_wait(self, chat: int) -> float:
        """A notice also keeps its distance from whatever the chat was sent last."""
        wait = self.reply_wait(chat, behind=False)
        if (pace := self._chats.get(chat)) and pace.sent:
            gap = GROUP_SECONDS / BURST if chat < 0 else PRIVATE_GAP_SECONDS
            wait = max(wait, pace.sent[-1] + gap - self._clock())
        return wait

    def count(self, chat: int) -> None:
        pace = self._chats.setdefault(chat, _Pace())
        pace.sent = (*pace.sent[1 - BURST :], self._clock())

    @contextmanager
    def heeding(self, chat: int) -> Iterator[None]:
        """Notes a 429 that is raised inside the block."""
        try:
            yield
        except RetryAfter as error:
            self._chats.setdefault(chat, _Pace()).held_until = self._clock() + demanded_wait(error)
            raise
