"""Telegram as the conversation sees it."""

import asyncio
import logging
import shutil
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from telegram import BotCommandScopeAllGroupChats
from telegram.error import BadRequest, ChatMigrated, TelegramError

from bot import metrics
from bot.delivery.api import Api
from bot.delivery.faults import demanded_wait, is_permanent, news_of, pause, says
from bot.delivery.inbox import Inbox
from bot.delivery.outbox import Outbox
from bot.delivery.updates import is_out
from bot.events import Event, Outcome, Presence, Upload
from engine.errors import RatherError
from engine.service.channels.following import Channel
from engine.service.mailbox import Claim
from engine.service.records import MAX_BYTES

log = logging.getLogger(__name__)

ATTEMPTS = 5
ASK_SECONDS = 3

_TOO_BIG = (
    "The file is too big: Telegram lets bots download at most 20 MB."
    " Put it online and send /load NAME followed by its URL."
)


class TelegramFrontEnd:
    def __init__(self, api: Api, inbox: Inbox, outbox: Outbox) -> None:
        self._api = api
        self._inbox = inbox
        self._outbox = outbox

    @property
    def username(self) -> str:
        return self._api.username

    async def post(self, outcome: Outcome) -> None:
        await self._outbox.post(outcome)

    async def follow_up(self, event: Event, is_due: Claim) -> None:
        await self._inbox.report(event, is_due)

    async def presence(self, group: int, user: int) -> Presence:
        """A refusal means that the group hides its members, unless the bot is an admin there."""
        try:
            member = await self._member(group, user)
        except ChatMigrated as moved:
            return await self.presence(moved.new_chat_id, user)
        except TelegramError as error:
            if news_of(group, error):
                return Presence.UNSEEN
            is_hidden = isinstance(error, BadRequest) and await self._is_no_admin(group)
            return Presence.HIDDEN if is_hidden else Presence.UNKNOWN
        return Presence.OUT if is_out(member) else Presence.IN

    async def channel(self, which: int | str) -> Channel | str:
        try:
            chat = await self._api.call("getChat", ASK_SECONDS, chat_id=which)
            if chat["type"] != "channel":
                return "channel-unknown"
            if (await self._member(chat["id"], self._api.id))["status"] != "administrator":
                return "channel-unknown"
        except TelegramError as error:
            return "channel-unknown" if is_permanent(error) else "telegram-silent"
        found = Channel(chat["id"], chat.get("title", ""), chat.get("username"))
        return "channel-protected" if chat.get("has_protected_content") else found

    async def headcount(self, group: int) -> int | None:
        try:
            return int(await self._api.call("getChatMemberCount", ASK_SECONDS, chat_id=group)) - 1
        except TelegramError:
            return None

    async def _is_no_admin(self, group: int) -> bool:
        try:
            return bool((await self._member(group, self._api.id))["status"] != "administrator")
        except TelegramError as error:
            return says(error, "chat_admin_required", "member list is inaccessible")

    async def _member(self, group: int, user: int) -> Any:
        """One short attempt, since somebody is waiting."""
        return await self._api.call("getChatMember", ASK_SECONDS, chat_id=group, user_id=user)

    def record_pick(self, seconds: float, timed_out: bool) -> None:
        metrics.PICK_SECONDS.observe(seconds)
        metrics.BUDGET_HITS.inc(timed_out)

    async def download(self, upload: Upload, target: Path) -> None:
        """The server knows its own limit: 20 MB at Telegram, and none on a local one."""
        if (upload.size or 0) > MAX_BYTES:
            raise RatherError(f"The file is too big: the most is {MAX_BYTES // 10**6} MB.")
        try:
            await _persist(partial(self._fetch, upload, target))
        except TelegramError as error:
            if says(error, "file is too big"):
                raise RatherError(_TOO_BIG) from None
            raise RatherError(f"Telegram did not hand the file over: {error.message}.") from None
        except OSError as error:
            raise RatherError(f"Cannot save the file: {error.strerror}.") from None

    async def _fetch(self, upload: Upload, target: Path) -> None:
        found = await self._api.file(upload.id)
        if isinstance(found, Path):
            await asyncio.to_thread(shutil.copyfile, found, target)
        else:
            await asyncio.to_thread(target.write_bytes, found)

    async def publish_menus(self, menus: dict[tuple[str, str], list[tuple[str, str]]]) -> None:
        for (scope, language), commands in menus.items():
            where = BotCommandScopeAllGroupChats() if scope == "group" else None
            try:
                await _persist(
                    partial(self._api.set_my_commands, commands, where, language or None)
                )
            except TelegramError as error:
                log.warning("Could not set the command menu: %s", error.message)


async def _persist(call: Callable[[], Awaitable[object]]) -> None:
    for failures in range(ATTEMPTS):
        try:
            await call()
            return
        except TelegramError as error:
            if is_permanent(error) or failures == ATTEMPTS - 1:
                raise
            await asyncio.sleep(demanded_wait(error) or pause(failures))
