"""Joins the conversation, the engine and the background work, for Telegram and the terminal."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.chat.context import Host
from bot.chat.conversation import Conversation
from bot.chat.views.general import start_link
from bot.events import FrontEnd
from bot.jobs.background import run_background
from bot.jobs.consulting import model_of
from bot.settings import Settings
from engine.service.core import Picking, open_service


@asynccontextmanager
async def open_conversation(
    settings: Settings, front_end: FrontEnd, strategy: str = "default"
) -> AsyncIterator[Conversation]:
    picking = Picking(settings.pick_budget_ms, front_end.record_pick)
    with open_service(
        settings.database,
        settings.admins,
        picking,
        strategy,
        lists_for_all=settings.lists == "anyone",
        model=model_of(settings),
    ) as service:
        host = Host(service, front_end, secrets.token_hex(16))
        if not service.operators():
            link = start_link(front_end.username, host.operator_code)
            print(
                f"There is no operator yet. Whoever opens this link first becomes one: {link}",
                flush=True,
            )
        background = asyncio.create_task(run_background(host, settings))
        try:
            yield Conversation(host)
        finally:
            background.cancel()
            await asyncio.wait([background])
