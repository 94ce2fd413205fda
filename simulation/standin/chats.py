"""Chats and the bot's messages in them."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field
from typing import NamedTuple

BOT = {"id": 4242, "is_bot": True, "first_name": "Rather", "username": "rather_test_bot"}


class Button(NamedTuple):
    label: str
    data: str = ""
    url: str = ""


class File(NamedTuple):
    id: str
    name: str
    content: bytes


@dataclass(frozen=True)
class Message:
    """A message at one moment: an edit makes a new Message with the same id."""

    id: int
    text: str
    html: str = field(repr=False)
    buttons: tuple[tuple[Button, ...], ...] = ()
    picture: File | None = field(default=None, repr=False)
    document: File | None = field(default=None, repr=False)
    topic: int | None = None
    at: float = field(default_factory=time.monotonic, compare=False, repr=False)

    @property
    def photo(self):
        return self.picture.content if self.picture else None

    @property
    def labels(self):
        return [button.label for row in self.buttons for button in row]

    def button(self, which):
        """By (row, column), by label or by part of one. None if there is no such button."""
        if isinstance(which, tuple):
            row, column = which
            has = -len(self.buttons) <= row < len(self.buttons) and column < len(self.buttons[row])
            return self.buttons[row][column] if has else None
        buttons = [button for row in self.buttons for button in row]
        matches = [b for b in buttons if b.label == which]
        return next(iter(matches or [b for b in buttons if which in b.label]), None)


class Chat:
    def __init__(self, id, type, title=None):
        self.id, self.type, self.title = id, type, title
        self.messages = {}  # As they stand now, by id.
        self.history = []  # Every version, in order.
        self.screens = []  # The same, less edits that only swap a photo or remove buttons.
        self.message_ids = itertools.count(1)
        self.topics = set()
        self.too_old = set()  # Ids of messages that can no longer be deleted.
        self.refusal = None  # What any send gets, once the chat is blocked, gone or upgraded.
        self.people = None  # The ids of those in a group. None if it hides them from bots.
        self.username, self.is_protected = None, False  # A channel's.
        self.bot_is_admin = False
        self.bot_spoke_last = False  # Of the bots in a group.
        self.changed = asyncio.Event()

    def show(self, message):
        old = self.messages.get(message.id)
        if not old or old.html != message.html or message.buttons not in ((), old.buttons):
            self.screens.append(message)
        self.bot_spoke_last |= not old
        self.messages[message.id] = message
        self.history.append(message)
        self.changed.set()

    def as_json(self):
        names = {"title": self.title, "username": self.username}
        return {"id": self.id, "type": self.type} | {key: x for key, x in names.items() if x}

    def message_json(self, message):
        json = {"message_id": message.id, "date": int(time.time()), "chat": self.as_json()}
        json |= {"from": BOT, **topic_json(message.topic)}
        json["caption" if message.picture or message.document else "text"] = message.text
        if message.picture:
            json["photo"] = [{**file_json(message.picture), "width": 1280, "height": 640}]
        if message.document:
            json["document"] = file_json(message.document)
        if message.buttons:
            rows = [[button_json(button) for button in row] for row in message.buttons]
            json["reply_markup"] = {"inline_keyboard": rows}
        return json


def button_json(button):
    action = {"url": button.url} if button.url else {"callback_data": button.data}
    return {"text": button.label, **action}


def file_json(file):
    return {"file_id": file.id, "file_unique_id": file.id, "file_size": len(file.content)}


def topic_json(topic):
    return {"message_thread_id": topic, "is_topic_message": True} if topic else {}
