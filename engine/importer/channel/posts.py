"""A channel's posts, as the bot receives them or Telegram Desktop exports them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from engine.errors import CatalogError

MOST_POSTS = 10_000  # Only so many of a channel's latest posts are read and kept.
PHOTO_PREFIX = "https://photos.telegram.invalid/"  # With a file's id. Only the bot can fetch it.
_ID_BASE = -(10**12)  # The Bot API counts channels down from here, and links and exports up from 0.
_EXPORTED = re.compile(r'"type":\s*"(?:public|private)_(?:channel|supergroup)"')


class Channel(NamedTuple):
    id: int  # As the Bot API has it.
    title: str = ""
    username: str | None = None

    def link(self, post: int) -> str:
        return f"https://t.me/{self.username or f'c/{_ID_BASE - self.id}'}/{post}"


class Post(NamedTuple):
    id: int
    time: float
    text: str  # Without what is struck out.
    edited: float = 0
    photo: str | None = None  # The Bot API's id of the file.
    album: str | None = None
    reply_to: int | None = None
    is_forwarded: bool = False


class Export(NamedTuple):
    channel: Channel
    posts: Sequence[Post]


class _Part(msgspec.Struct):
    type: str = ""
    text: str = ""


class _Message(msgspec.Struct):
    id: int
    type: str = "message"
    date: datetime | None = None  # In the exporter's own time zone, and all that old exports have.
    date_unixtime: float = 0
    edited_unixtime: float = 0
    text: str | list[str | _Part] = ""
    reply_to_message_id: int | None = None
    reply_to_peer_id: str | None = None  # Only for a reply to another chat's message.
    forwarded_from: str | None = None


class _Export(msgspec.Struct):
    id: int
    messages: list[_Message]
    name: str | None = None


def channel_id(number: int) -> int:
    """From the number in an export or a link."""
    return number if number < 0 else _ID_BASE - number


def is_export(text: str) -> bool:
    return bool(_EXPORTED.search(text[:1000] + text[-1000:])) and '"messages"' in text


def read_export(text: str) -> Export:
    try:
        export = msgspec.json.decode(text, type=_Export, strict=False)
    except msgspec.DecodeError as error:
        raise CatalogError(
            f"This export of a channel is cut off, edited, or holds more than one chat: {error}."
            " Export the channel alone, with “Export chat history” in its menu."
        ) from None
    posts = {x.id: _post(x, export.name) for x in export.messages if x.type == "message"}
    latest = sorted(posts.values())[-MOST_POSTS:]
    return Export(Channel(channel_id(export.id), export.name or ""), latest)


def _post(message: _Message, channel: str | None) -> Post:
    parts = [message.text] if isinstance(message.text, str) else message.text
    kept = (x if isinstance(x, str) else x.text * (x.type != "strikethrough") for x in parts)
    local = message.date.replace(tzinfo=UTC).timestamp() if message.date else 0
    return Post(
        message.id,
        message.date_unixtime or local,
        "".join(kept),
        message.edited_unixtime,
        reply_to=None if message.reply_to_peer_id else message.reply_to_message_id,
        is_forwarded=message.forwarded_from not in (None, channel),
    )
