"""What a failure means, and how long to wait before trying again."""

import os
from datetime import timedelta

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.events import Event

os.environ.setdefault("PTB_TIMEDELTA", "1")  # Or the library prints a warning at each 429.

FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 5.0

_GONE = ("chat not found", "peer_id_invalid", "chat_write_forbidden", "group is deactivated")
_MUTED = ("rights to send text messages", "no rights to send a message", "chat_restricted")


def says(error: TelegramError, *phrases: str) -> bool:
    text = error.message.lower()
    return any(phrase in text for phrase in phrases)


def news_of(chat: int, error: TelegramError) -> Event | None:
    """What a failed send shows about the chat itself."""
    if isinstance(error, ChatMigrated):
        return Event(chat, moved_to=error.new_chat_id)
    if isinstance(error, Forbidden) or says(error, *_GONE, *_MUTED):
        return Event(chat, reachable=False)
    return None


def is_permanent(error: Exception) -> bool:
    """Repeating the call would not help. (BadRequest is, confusingly, a NetworkError.)"""
    if not isinstance(error, TelegramError):
        return True
    return isinstance(error, BadRequest | Forbidden | ChatMigrated) or says(error, "too large")


def demanded_wait(error: Exception) -> float:
    """The seconds that a 429 asks for; 0 for any other failure."""
    if not isinstance(error, RetryAfter):
        return 0
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def pause(failures: int) -> float:
    """The wait before the next try, given how many failed before the last."""
    return min(FIRST_PAUSE_SECONDS * 2.0 ** min(failures, 20), LONGEST_PAUSE_SECONDS)
