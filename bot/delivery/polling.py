"""Long polling. Asking for the next offset confirms a batch, so it is stored first."""

import asyncio
import logging
from contextlib import suppress

from telegram.error import Conflict, InvalidToken, TelegramError

from bot.delivery.api import CALL_SECONDS, Api
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.faults import demanded_wait, pause, says
from bot.delivery.inbox import Inbox
from bot.delivery.second_copy import SecondCopyWatch
from bot.delivery.updates import KINDS
from engine.service.mailbox import is_storage_fault

log = logging.getLogger(__name__)

POLL_SECONDS = 25
WARN_AFTER = 5


async def poll(api: Api, inbox: Inbox, dispatcher: Dispatcher) -> None:
    """Runs until cancelled. Raises InvalidToken, or RatherError for a second copy."""
    watch = SecondCopyWatch()
    offset = None
    failures = 0
    while True:
        await dispatcher.have_room()
        try:
            updates = await api.call(
                "getUpdates",
                POLL_SECONDS + CALL_SECONDS,
                offset=offset,
                timeout=POLL_SECONDS,
                allowed_updates=KINDS,
            )
            offset = None  # It has done its work, and after a quiet week ids start anew.
            await inbox.accept(updates)
        except InvalidToken:
            raise
        except Conflict as error:
            await _contest(api, watch, error)
        except Exception as error:
            if not isinstance(error, TelegramError) and not is_storage_fault(error):
                raise
            failures += 1
            if failures == WARN_AFTER:
                log.error("Cannot receive or store updates (%s). Still trying.", error)
            await asyncio.sleep(demanded_wait(error) or pause(failures - 1))
        else:
            if updates:
                offset = updates[-1]["update_id"] + 1
            else:  # A proxy that cuts long polls short must not set this loop spinning.
                await asyncio.sleep(pause(0))
            if failures >= WARN_AFTER:
                log.info("Receiving updates again.")
            failures = 0


async def _contest(api: Api, watch: SecondCopyWatch, error: Conflict) -> None:
    if says(error, "webhook"):
        # One left from an earlier run stays deleted. A copy that is alive sets it again.
        watch.clash("a webhook is set for it")
        with suppress(TelegramError):
            await api.delete_webhook()
    else:
        watch.clash("Telegram reports a conflict over getUpdates")
    await asyncio.sleep(pause(0))
