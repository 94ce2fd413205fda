"""Starts the bot, joins its parts and stops them in the right order."""

import asyncio
import itertools
import logging
import signal
from collections.abc import Callable
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    closing,
)

from telegram.error import InvalidToken, TelegramError

from bot.delivery import polling, webhook
from bot.delivery.api import Api, open_api
from bot.delivery.dispatcher import Dispatcher, Responder
from bot.delivery.faults import demanded_wait, pause
from bot.delivery.front_end import TelegramFrontEnd
from bot.delivery.inbox import Inbox
from bot.delivery.monitoring import monitor
from bot.delivery.notices import Notices
from bot.delivery.outbox import Outbox
from bot.delivery.tasks import Tasks
from bot.delivery.tuning import tune_process
from bot.events import FrontEnd
from bot.housekeeping import keep_house
from bot.logs import start_logging
from bot.photos.album import Photos
from bot.settings import Settings
from bot.wiring import open_conversation
from engine.errors import RatherError
from engine.service.housekeeping import only_copy
from engine.service.mailbox import Mailbox, open_mailbox
from engine.version import versions

log = logging.getLogger(__name__)

# For handling and again for sending. Docker kills a container 10 s after asking it to stop.
FINISH_SECONDS = 4.0

Opener = Callable[[Settings, FrontEnd], AbstractAsyncContextManager[Responder]]


async def serve(settings: Settings, opener: Opener = open_conversation) -> None:
    """Runs until SIGTERM or Ctrl-C, then finishes what is in hand. A second signal cuts that
    short. Raises RatherError if the bot cannot run."""
    start_logging(settings)
    tune_process()
    running = asyncio.create_task(run(settings, opener))
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, running.cancel)
    await asyncio.wait([running])
    if not running.cancelled():
        running.result()
    log.info("Stopped.")


async def run(settings: Settings, opener: Opener) -> None:
    """Runs until cancelled."""
    if settings.token is None:
        raise RatherError(
            "RATHER_TOKEN is not set. Send /newbot to @BotFather in Telegram, then put"
            " RATHER_TOKEN=<the token> in the environment or in a file named .env."
        )
    try:
        with only_copy(settings.database):
            async with (
                open_mailbox(settings.database) as mailbox,
                open_api(settings.api_url, settings.token, settings.proxies) as api,
            ):
                await _sign_in(api)
                await _converse(settings, api, mailbox, opener)
    except InvalidToken:
        also = ", and check RATHER_API_URL" if settings.api_url != Settings.api_url else ""
        raise RatherError(
            f"Telegram rejected the token in RATHER_TOKEN. Copy it again from @BotFather{also}."
        ) from None


async def _sign_in(api: Api) -> None:
    """Waits for the network, which may come up after the bot does."""
    for failures in itertools.count():
        try:
            await api.get_me()
            return
        except InvalidToken:
            raise
        except TelegramError as error:
            if not failures:
                log.warning("Cannot reach Telegram (%s). Still trying.", error.message)
            await asyncio.sleep(demanded_wait(error) or pause(failures))


async def _converse(settings: Settings, api: Api, mailbox: Mailbox, opener: Opener) -> None:
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(monitor(api, mailbox, settings.metrics_address))

        inbox = Inbox(mailbox, api.username)
        photos = stack.enter_context(closing(Photos(settings.allow_hosts, api.photo)))
        outbox = Outbox(api, mailbox, inbox, photos)
        stack.push_async_callback(outbox.close, FINISH_SECONDS)

        front_end = TelegramFrontEnd(api, inbox, outbox)
        conversation = await stack.enter_async_context(opener(settings, front_end))
        dispatcher = Dispatcher(conversation, mailbox, outbox)
        stack.push_async_callback(dispatcher.close, FINISH_SECONDS)
        inbox.on_stored = dispatcher.notify

        chores = Tasks()
        stack.push_async_callback(chores.finish, 0)
        chores.start(front_end.publish_menus(conversation.menus()))
        chores.start(keep_house(settings))
        rate = settings.alerts_per_second
        chores.start(Notices(conversation, dispatcher, inbox, outbox, mailbox, rate).run())

        log.info("%s", versions())
        log.info("Running as https://t.me/%s", api.username)
        if url := settings.webhook_url:
            await webhook.receive(api, inbox, dispatcher, url, settings.webhook_address)
        else:
            await polling.poll(api, inbox, dispatcher)
