"""Makes one reply appear in its chat, by an edit where it can and a new message where not."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache
from telegram import InputFile, InputMediaPhoto
from telegram.error import BadRequest, TelegramError

from bot.delivery.api import Api
from bot.delivery.faults import says
from bot.delivery.pacing import Pacing
from bot.delivery.repairs import repair
from bot.events import Attachment, Button, Origin, Reply, Screen
from bot.photos.album import Photos
from engine.service.mailbox import Mailbox

MAX_REPAIRS = 3

_NO_PREVIEW = '{"is_disabled":true}'
_UNEDITABLE = (
    "message to edit not found",
    "message can't be edited",
    "no text in the message",
    "no media in the message",
    "message_id_invalid",
)


class Delivered(NamedTuple):
    message: Origin
    photos: tuple[str | None, ...]
    complete: bool  # False while a placeholder stands in for a photo that may yet come.


class Messenger:
    def __init__(self, api: Api, photos: Photos, pacing: Pacing, mailbox: Mailbox) -> None:
        self._mailbox = mailbox
        self._pacing = pacing
        self._api = api
        self._photos = photos
        self._file_ids: LRUCache[tuple[str | None, ...], str] = LRUCache(5_000)
        # The message that now holds a slot, or that took the place of one we could not edit.
        self._holders: LRUCache[tuple[int, int | str], Origin] = LRUCache(5_000)

    async def show(self, reply: Reply, *, edit_only: bool = False) -> Delivered:
        """Raises TelegramError, after trying plainer versions of a refused screen."""
        urls = reply.screen.photos
        complete = not urls or await self._photos.gather_briefly(urls)
        if urls:
            reply = replace(reply, screen=replace(reply.screen, photos=self._photos.at_hand(urls)))
        repairs = 0
        self._pacing.count(reply.chat)
        while True:
            try:
                with self._pacing.heeding(reply.chat):
                    message = await self._place(reply, edit_only)
                return Delivered(message, reply.screen.photos, complete or not reply.screen.photos)
            except BadRequest as error:
                repairs += 1
                if says(error, "file identifier") and self._file_ids.pop(reply.screen.photos, ""):
                    continue
                if edit_only or repairs > MAX_REPAIRS or not (plainer := repair(reply, error)):
                    raise
                reply = plainer

    async def _place(self, reply: Reply, edit_only: bool) -> Origin:
        old = held = self._holder(reply)
        if reply.moves:
            old = None
        if edit_only:
            old = reply.replaces
        elif reply.replaces and not old:
            old = self._holders.get((reply.chat, reply.replaces.id), reply.replaces)
        message = Origin(old.id if old else 0, bool(reply.screen.photos or reply.screen.picture))
        try:
            edited = old is not None and _can_become(old, reply.screen)
            if edited:
                await self._edit(reply, message)
        except BadRequest as error:
            edited = says(error, "message is not modified")
            if not edited and (edit_only or not says(error, *_UNEDITABLE)):
                raise
        if not edited:
            message = replace(message, id=await self._send(reply))
            if old:
                await self._retire(reply.chat, old)
        if reply.screen.document:  # No later reply may take a file's place.
            return message
        if reply.replaces and reply.replaces.id != message.id:
            self._holders[reply.chat, reply.replaces.id] = message
        if reply.slot:
            self._holders[reply.chat, reply.slot] = message
        if reply.slot and reply.lasting and held != message:
            self._mailbox.hold(reply.chat, reply.slot, message.id)
        if reply.moves and held and held not in (old, message):
            await self._retire(reply.chat, held)
        return message

    def _holder(self, reply: Reply) -> Origin | None:
        if not reply.slot:
            return None
        known = self._holders.get((reply.chat, reply.slot))
        stored = reply.lasting and not known and self._mailbox.holder(reply.chat, reply.slot)
        return Origin(stored) if stored else known

    async def _send(self, reply: Reply) -> int:
        screen = reply.screen
        content: dict[str, Any] = {"caption": screen.text}
        if screen.document:
            method, content["document"] = "sendDocument", _file(screen.document)
        elif screen.photos or screen.picture:
            method, content["photo"] = "sendPhoto", await self._picture(screen)
        else:
            method, content = "sendMessage", _text(screen)
        sent = await self._call(
            method, reply, message_thread_id=reply.topic, parse_mode="HTML", **content
        )
        return int(sent["message_id"])

    async def _edit(self, reply: Reply, message: Origin) -> None:
        screen = reply.screen
        if message.has_picture:
            picture = await self._picture(screen, attach=True)
            media = InputMediaPhoto(picture, screen.text, parse_mode="HTML")
            await self._call("editMessageMedia", reply, message_id=message.id, media=media)
        else:
            await self._call(
                "editMessageText", reply, message_id=message.id, parse_mode="HTML", **_text(screen)
            )

    async def _call(self, method: str, reply: Reply, **content: Any) -> Any:
        keyboard = _keyboard(reply.screen.buttons)
        sent = await self._api.call(method, chat_id=reply.chat, reply_markup=keyboard, **content)
        if reply.screen.photos and isinstance(sent, dict) and sent.get("photo"):
            self._file_ids[reply.screen.photos] = sent["photo"][-1]["file_id"]
        return sent

    async def _picture(self, screen: Screen, *, attach: bool = False) -> InputFile | str:
        if screen.picture:
            return _file(screen.picture, attach=attach)
        if file_id := self._file_ids.get(screen.photos):
            return file_id
        return _file(Attachment("card.jpg", await self._photos.draw(screen.photos)), attach=attach)

    async def _retire(self, chat: int, message: Origin) -> None:
        """The new message is out, so no failure here may cause it to be sent again."""
        with suppress(TelegramError), self._pacing.heeding(chat):
            try:
                await self._api.call("deleteMessage", chat_id=chat, message_id=message.id)
            except BadRequest as error:  # After 48 hours a message can only be edited.
                if not says(error, "not found"):
                    await self._api.call(
                        "editMessageReplyMarkup", chat_id=chat, message_id=message.id
                    )


def _can_become(message: Origin, screen: Screen) -> bool:
    return not screen.document and bool(screen.photos or screen.picture or not message.has_picture)


def _text(screen: Screen) -> dict[str, Any]:
    return {"text": screen.text, "link_preview_options": _NO_PREVIEW}


def _file(attachment: Attachment, *, attach: bool = False) -> InputFile:
    return InputFile(attachment.content, attachment.name, attach=attach)


def _keyboard(rows: Sequence[Sequence[Button]]) -> str | None:
    keys = [[_key(button) for button in row] for row in rows if row]
    return msgspec.json.encode({"inline_keyboard": keys}).decode() if keys else None


def _key(button: Button) -> dict[str, str]:
    action = {"url": button.url} if button.url else {"callback_data": button.data}
    return {"text": button.label, **action}
