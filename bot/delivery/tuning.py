"""Process-wide settings that keep the event loop's pauses short."""

import asyncio
import sys

from bot.delivery.metering import MeteredThreads
from bot.photos.album import MAX_FETCHES

# A tap lets go of the GIL at every query and array operation. While a thread opens a catalog,
# getting it back takes this long each time, and the default is 5 ms.
SWITCH_SECONDS = 0.0001


def tune_process() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    # Names are looked up on these threads, and a dead photo host may hold one for each fetch.
    asyncio.get_running_loop().set_default_executor(MeteredThreads(MAX_FETCHES + 8))
