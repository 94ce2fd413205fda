"""Reads Telegram's updates as events."""

import re
from dataclasses import replace
from typing import Annotated, Any

import msgspec
from telegram.constants import ChatID

from bot.delivery import posts
from bot.events import Event, Origin, Upload
from engine.service.channels.following import Channel

KINDS = ["message", "callback_query", "my_chat_member", "chat_member", *posts.KINDS]

# Ids that Telegram lends to anyone who posts in a group's or a channel's name.
_SHARED_IDS = {ChatID.ANONYMOUS_ADMIN, ChatID.FAKE_CHANNEL, ChatID.SERVICE_CHAT}
_COMMAND = re.compile(r"\s*/(\w{1,32})(?:@(\w+))?(?=\s|$)[^\S\n]*")  # A line break after it counts.


_Id = Annotated[int, msgspec.Meta(gt=-(2**62), lt=2**62)]


class _User(msgspec.Struct):
    id: _Id
    first_name: str = ""
    language_code: str | None = None
    username: str | None = None


class _Chat(msgspec.Struct):
    id: _Id
    type: str = "private"
    title: str = ""


class _Document(msgspec.Struct):
    file_id: str
    file_name: str | None = None
    file_size: int | None = None


class _Voice(msgspec.Struct):
    file_id: str = ""
    duration: int = 0
    file_size: int | None = None


class _Location(msgspec.Struct):
    latitude: float
    longitude: float


class _Key(msgspec.Struct):
    callback_data: str = ""


class _Keyboard(msgspec.Struct):
    inline_keyboard: list[list[_Key]] = []


class _Message(msgspec.Struct):
    message_id: int
    chat: _Chat
    date: int = 0  # 0 when the message is gone.
    user: _User | None = msgspec.field(default=None, name="from")
    sender_chat: object = None
    message_thread_id: int | None = None
    is_topic_message: bool = False
    text: str | None = None
    caption: str | None = None
    photo: object = None
    document: _Document | None = None
    location: _Location | None = None
    voice: _Voice | None = None
    reply_to_message: "_Message | None" = None
    forward_origin: object = None
    reply_markup: _Keyboard = msgspec.field(default_factory=_Keyboard)
    left_chat_member: _User | None = None
    migrate_to_chat_id: _Id | None = None
    migrate_from_chat_id: _Id | None = None
    # The rest of what a person can send. A message with none of it is Telegram's own, such as
    # the news of a pin or a wallpaper, and those gain new kinds every year.
    sticker: object = None
    audio: object = None
    video: object = None
    video_note: object = None
    contact: object = None
    dice: object = None
    poll: object = None
    story: object = None
    checklist: object = None

    @property
    def has_content(self) -> bool:
        ours = self.text, self.caption, self.photo, self.document, self.location, self.voice
        media = self.sticker, self.audio, self.video, self.video_note
        others = self.contact, self.dice, self.poll, self.story, self.checklist
        return any(part is not None for part in (*ours, *media, *others))


class _Tap(msgspec.Struct):
    id: str
    user: _User = msgspec.field(name="from")
    message: _Message | None = None
    data: str = ""


class _Member(msgspec.Struct):
    status: str
    user: _User | None = None
    is_member: bool = True  # Someone who is restricted keeps that status after leaving.
    can_send_messages: bool = True

    @property
    def is_out(self) -> bool:
        return self.status in ("left", "kicked") or not self.is_member


class _Membership(msgspec.Struct):
    chat: _Chat
    new_chat_member: _Member
    old_chat_member: _Member | None = None
    user: _User | None = msgspec.field(default=None, name="from")


class _Update(msgspec.Struct):
    update_id: _Id
    message: _Message | None = None
    callback_query: _Tap | None = None
    my_chat_member: _Membership | None = None
    chat_member: _Membership | None = None  # Only a group's admins get these.


def read_update(raw: dict[str, Any], username: str) -> tuple[Event | None, str | None]:
    """The event, if the update concerns the bot, and the id of the tap to answer, if any.
    Raises msgspec.ValidationError."""
    update = msgspec.convert(raw, _Update)
    if tap := update.callback_query:
        return _tap_event(tap), tap.id
    if update.message and update.message.chat.type != "channel":
        event = _message_event(update.message, username)
        if event and update.message.forward_origin and (found := posts.forwarded(raw["message"])):
            event = replace(event, channel=found[0], forwarded=found[1])
        return event, None
    if change := update.my_chat_member:
        is_channel = change.chat.type == "channel"
        return _promotion_event(change) if is_channel else _membership_event(change), None
    if (change := update.chat_member) and change.chat.type != "channel":
        member = change.new_chat_member
        if member.is_out and member.user:
            return _event(change.chat, None, left_user=member.user.id), None
    return None, None


def is_out(member: object) -> bool:
    """Of an answer to getChatMember."""
    return msgspec.convert(member, _Member).is_out


def _membership_event(change: _Membership) -> Event:
    old, new = change.old_chat_member, change.new_chat_member
    reachable = not new.is_out and new.can_send_messages
    added = reachable and change.chat.type != "private" and bool(old and old.is_out)
    # Whoever adds the bot gives the greeting its language.
    return _event(change.chat, change.user if added else None, reachable=reachable, added=added)


def _promotion_event(change: _Membership) -> Event | None:
    """For the private chat of whoever has made the bot a channel's admin."""
    was, now = (
        x and x.status == "administrator" for x in (change.old_chat_member, change.new_chat_member)
    )
    if was or not now or not change.user:
        return None
    return _event(
        _Chat(change.user.id), change.user, channel=Channel(change.chat.id, change.chat.title)
    )


def _tap_event(tap: _Tap) -> Event | None:
    if not (message := tap.message):
        return None
    replaceable = message.date and not message.document  # Replacing a file would delete it.
    origin = Origin(message.message_id, bool(message.photo)) if replaceable else None
    return _event(message.chat, tap.user, topic=_topic(message), button=tap.data, origin=origin)


def _message_event(message: _Message, username: str) -> Event | None:
    chat = message.chat
    user = None if message.sender_chat else message.user
    if message.migrate_to_chat_id:
        return _event(chat, None, moved_to=message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        return Event(message.migrate_from_chat_id, group=chat.title, moved_to=chat.id)
    if message.left_chat_member:
        return _event(chat, user, left_user=message.left_chat_member.id)

    text = message.text or message.caption or ""
    command = _COMMAND.match(text)
    if command and command[2] and command[2].lower() != username.lower():
        return None
    # A bot that is a group's admin sees all its chatter, which is not ours to store.
    quoted, place, voice = message.reply_to_message, message.location, message.voice
    answers_bot = quoted and quoted.user and quoted.user.username == username
    if not message.has_content or (chat.type != "private" and not (command or answers_bot)):
        return None
    file = message.document or (quoted and quoted.document)
    return _event(
        chat,
        user,
        topic=_topic(message),
        command=command[1].lower() if command else None,
        text=text[command.end() :].rstrip() if command else text.strip(),
        upload=Upload(file.file_id, file.file_name or "", file.file_size) if file else None,
        quoted=_buttons(quoted) if quoted else None,
        location=(place.latitude, place.longitude) if place else None,
        is_caption=bool(message.caption) and not file,
        voice=Upload(voice.file_id, "", voice.file_size, voice.duration) if voice else None,
    )


def _buttons(message: _Message) -> tuple[str, ...]:
    return tuple(key.callback_data for row in message.reply_markup.inline_keyboard for key in row)


def _topic(message: _Message) -> int | None:
    """A reply outside a forum also has a thread id, which Telegram would refuse from us."""
    return message.message_thread_id if message.is_topic_message else None


def _event(chat: _Chat, user: _User | None, **content: object) -> Event:
    if user is None or user.id in _SHARED_IDS:
        user = _User(0)
    group = None if chat.type == "private" else chat.title
    language = user.language_code or ""
    return Event(chat.id, user.id, user.first_name, language, group, **content)  # type: ignore[arg-type]
