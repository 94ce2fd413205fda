"""Keeps the database backed up and free of what nobody needs. SQLite does the work, on a thread."""

import asyncio
import logging
from collections.abc import Callable

from bot.settings import Settings
from engine.errors import STORAGE_ERRORS, RatherError
from engine.service.housekeeping import back_up_if_due, prune

log = logging.getLogger(__name__)

FIRST_AFTER_SECONDS = 60  # What waited for the bot to start goes first.
BACKUP_SECONDS = 3600  # How often to see whether one is due.
PRUNE_SECONDS = 86400


async def keep_house(settings: Settings) -> None:
    await asyncio.sleep(FIRST_AFTER_SECONDS)
    await asyncio.gather(
        _repeat(_back_up, settings, BACKUP_SECONDS), _repeat(_prune, settings, PRUNE_SECONDS)
    )


async def _repeat(chore: Callable[[Settings], None], settings: Settings, seconds: float) -> None:
    while True:
        try:
            await asyncio.to_thread(chore, settings)
        except (RatherError, *STORAGE_ERRORS) as error:
            log.error("%s", error)
        except Exception:
            log.exception("Housekeeping failed and will be tried again.")
        await asyncio.sleep(seconds)


def _back_up(settings: Settings) -> None:
    if copy := back_up_if_due(settings.database, settings.backups):
        log.info("Saved a backup in %s.", copy)


def _prune(settings: Settings) -> None:
    prune(settings.database)
