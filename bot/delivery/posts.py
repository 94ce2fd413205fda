"""Reads what Telegram sends about channels: their posts, and the bot's being put out of one."""

from functools import partial
from typing import Annotated, Any

import msgspec

from engine.service.channels import following
from engine.service.channels.following import Channel, Post
from engine.service.mailbox import Write

KINDS = ["channel_post", "edited_channel_post"]
PHOTO_SIDE = 800  # Cards show no more than this.
_Whole = Annotated[int, msgspec.Meta(gt=-(2**62), lt=2**62)]  # So that SQLite can hold it.


class _Chat(msgspec.Struct):
    id: _Whole
    type: str = ""
    title: str = ""
    username: str | None = None


class _Entity(msgspec.Struct):
    type: str
    offset: int
    length: int


class _Photo(msgspec.Struct):
    file_id: str
    width: int = 0
    height: int = 0


class _Video(msgspec.Struct):
    thumbnail: _Photo | None = None


class _Origin(msgspec.Struct):
    date: _Whole = 0
    chat: _Chat | None = None
    message_id: _Whole = 0


class _Message(msgspec.Struct):
    message_id: _Whole
    chat: _Chat
    date: _Whole = 0
    edit_date: _Whole = 0
    text: str = ""
    caption: str = ""
    entities: list[_Entity] = []
    caption_entities: list[_Entity] = []
    photo: list[_Photo] = []
    video: _Video | None = None
    media_group_id: str | None = None
    reply_to_message: _Origin | None = None
    forward_origin: _Origin | None = None
    has_protected_content: bool = False


class _Member(msgspec.Struct):
    status: str


class _Membership(msgspec.Struct):
    chat: _Chat
    new_chat_member: _Member


def channel_write(update: dict[str, Any]) -> Write | None:
    """A post needs no reply, so it is stored at once, in place of an event."""
    if raw := next(filter(None, map(update.get, KINDS)), None):
        message = msgspec.convert(raw, _Message)
        if message.has_protected_content:
            return following.stop(message.chat.id, following.PROTECTED)
        origin = message.forward_origin
        is_forwarded = origin is not None and not (
            origin.chat and origin.chat.id == message.chat.id
        )
        post = _post(message)._replace(is_forwarded=is_forwarded)
        return partial(following.receive, channel=_channel(message.chat), post=post)
    if raw := update.get("my_chat_member"):
        change = msgspec.convert(raw, _Membership)
        if change.chat.type == "channel" and change.new_chat_member.status != "administrator":
            return following.stop(change.chat.id, following.REMOVED)
    return None


def forwarded(raw: object) -> tuple[Channel, Post] | None:
    """The post that a private message is a forward of."""
    message = msgspec.convert(raw, _Message)
    if not ((origin := message.forward_origin) and origin.chat and origin.message_id):
        return None
    return _channel(origin.chat), _post(message)._replace(
        id=origin.message_id, time=origin.date, reply_to=None
    )


def _channel(chat: _Chat) -> Channel:
    return Channel(chat.id, chat.title, chat.username)


def _post(message: _Message) -> Post:
    still = message.video.thumbnail if message.video else None
    sizes = message.photo or ([still] if still else [])
    large = [size for size in sizes if max(size.width, size.height) >= PHOTO_SIDE] or sizes[-1:]
    return Post(
        message.message_id,
        message.date,
        _unstruck(message.text or message.caption, message.entities or message.caption_entities),
        message.edit_date,
        large[0].file_id if large else None,
        message.media_group_id,
        message.reply_to_message.message_id if message.reply_to_message else None,
    )


def _unstruck(text: str, entities: list[_Entity]) -> str:
    """Telegram counts in UTF-16 units."""
    units = text.encode("utf-16-le", "replace")
    for struck in sorted(
        (x for x in entities if x.type == "strikethrough"), key=lambda x: -x.offset
    ):
        units = units[: 2 * struck.offset] + units[2 * (struck.offset + struck.length) :]
    return units.decode("utf-16-le", "ignore")
