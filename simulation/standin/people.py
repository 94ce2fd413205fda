"""People and groups, as a test plays them. Nothing is sent before a coroutine is awaited."""

import asyncio
import re
import time

from simulation.standin.chats import BOT, Chat, file_json, topic_json
from simulation.standin.rules import Refusal, length

PATIENCE = 30
ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}


async def until(condition, seconds=PATIENCE):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        await asyncio.sleep(0.005)
    return value


class _Window:
    """One chat, as it looks on a phone."""

    def __init__(self, telegram, chat):
        self._telegram, self.chat = telegram, chat
        self.toast = None
        self._seen = 0

    @property
    def id(self):
        return self.chat.id

    @property
    def messages(self):
        """The bot's messages as they stand now, oldest first."""
        return list(self.chat.messages.values())

    @property
    def history(self):
        """Every message and edit."""
        return self.chat.history

    @property
    def last(self):
        """The message that was sent or changed last."""
        screen = self.chat.screens[-1]
        return self.chat.messages.get(screen.id, screen)

    async def wait_for(self, wanted="", seconds=PATIENCE):
        """The first message or edit since this chat's last action that contains the text, or
        satisfies the predicate."""
        test = wanted if callable(wanted) else lambda message: wanted in message.text
        return await self._first(self.chat.history, self._seen, test, wanted, seconds)

    def delete(self, message):
        del self.chat.messages[message.id]

    async def _first(self, messages, start, test, what, seconds=PATIENCE):
        try:
            async with asyncio.timeout(seconds):
                while not (found := next(filter(test, messages[start:]), None)):
                    self.chat.changed.clear()
                    await self.chat.changed.wait()
        except TimeoutError:
            raise AssertionError(f"Waited for {what!r}; saw {self.history[-3:]}") from None
        return found

    async def _reply_to(self, act, what):
        start = len(self.chat.screens)
        act()
        return await self._first(self.chat.screens, start, bool, f"a reply to {what}")

    def _push(self, **content):
        self._seen = len(self.chat.history)
        return self._telegram.feed.push(**content)

    def _message(self, user, text=None, topic=None, **content):
        message = {"message_id": next(self.chat.message_ids), "date": int(time.time())}
        message |= {"chat": self.chat.as_json(), "from": user, **topic_json(topic), **content}
        if text is not None:
            is_caption = "document" in content or "photo" in content
            message["caption" if is_caption else "text"] = text
            if command := re.match(r"/[\w@]+", text):
                entity = {"type": "bot_command", "offset": 0, "length": length(command[0])}
                message["caption_entities" if is_caption else "entities"] = [entity]
        return message

    def _push_tap(self, user, data, message):
        """Returns the update and a future of its toast."""
        if message.id in self.chat.messages:
            shown = self.chat.message_json(self.chat.messages[message.id])
        else:
            shown = {"message_id": message.id, "date": 0, "chat": self.chat.as_json()}
        query = {"id": str(next(self._telegram.ids)), "from": user, "chat_instance": "1"}
        answer = self._telegram.taps[query["id"]] = asyncio.get_running_loop().create_future()
        return self._push(callback_query={**query, "message": shown, "data": data}), answer

    def _find(self, which, message):
        """A button's data and its message: by default the newest that has such a button."""
        candidates = [message] if message else [self.last, *reversed(self.messages)]
        for candidate in candidates:
            if button := candidate.button(which):
                assert button.data, f"{button} is a link"
                return button.data, candidate
        raise AssertionError(f"No button {which!r} on {candidates[0]}")

    async def _press(self, user, data, message):
        _, answer = self._push_tap(user, data, message)
        self.toast = await asyncio.wait_for(answer, PATIENCE)
        return self.toast

    async def _tap(self, user, which, message):
        start = len(self.chat.screens)
        await self._press(user, *self._find(which, message))
        what = f"a reply to {which}, besides the toast {self.toast!r}"
        return await self._first(self.chat.screens, start, bool, what)

    def _set_membership(self, user, status, refusal, announce):
        self.chat.refusal = refusal and Refusal(403, refusal)
        if announce:
            before = "member" if refusal else "left"
            change = {"chat": self.chat.as_json(), "from": user, "date": int(time.time())}
            change["old_chat_member"] = {"user": BOT, "status": before}
            change["new_chat_member"] = {"user": BOT, "status": status, "until_date": 0}
            self._push(my_chat_member=change)


class Person(_Window):
    def __init__(self, telegram, chat, language, name):
        super().__init__(telegram, chat)
        self.user = {"id": chat.id, "is_bot": False, "first_name": name, "language_code": language}

    def send(self, text=None, **content):
        """Does not wait. Returns the update."""
        return self._push(message=self._message(self.user, text, **content))

    async def say(self, text=None, **content):
        """Returns the next message sent or edited in the chat, as do `tap` and the like."""
        return await self._reply_to(lambda: self.send(text, **content), repr(text))

    async def tap(self, which, message=None):
        return await self._tap(self.user, which, message)

    async def press(self, which, message=None):
        """A tap that need not change the screen. Returns the toast."""
        return await self._press(self.user, *self._find(which, message))

    async def forge(self, data, message=None):
        """Like `press`, with data that no button offered."""
        return await self._press(self.user, data, message or self.last)

    def send_tap(self, which, message=None):
        """Does not wait. Returns the update."""
        return self._push_tap(self.user, *self._find(which, message))[0]

    def document(self, name, content):
        """For `send(document=...)`."""
        content = content.encode() if isinstance(content, str) else content
        return {**file_json(self._telegram.store_file(name, content)), "file_name": name}

    async def upload(self, name, content, caption=None):
        return await self.say(caption, document=self.document(name, content))

    async def reply_to_file(self, name, content, text):
        file = self._message(self.user, document=self.document(name, content))
        return await self.say(text, reply_to_message=file)

    async def reply_to(self, message, text):
        """Telegram's own swipe reply."""
        return await self.say(text, reply_to_message=self.chat.message_json(message))

    async def share_location(self, latitude, longitude):
        return await self.say(location={"latitude": latitude, "longitude": longitude})

    async def speak(self, sound, seconds=3):
        file = file_json(self._telegram.store_file("voice.oga", sound))
        return await self.say(voice={**file, "duration": seconds})

    async def send_sticker(self):
        sticker = {"file_id": "s", "file_unique_id": "s", "type": "regular", "width": 1}
        return await self.say(sticker={**sticker, "height": 1})

    def block(self, *, announce=True):
        self._set_membership(self.user, "kicked", "bot was blocked by the user", announce)

    def unblock(self):
        self._set_membership(self.user, "member", None, True)


class Group(_Window):
    def send(self, person, text=None, topic=None, **content):
        """With None for `person`, an anonymous admin writes. Does not wait. Returns the update,
        or None if privacy mode keeps it from the bot."""
        if not self._reaches_bot(text, content):
            return None
        if topic:
            self.chat.topics.add(topic)
        if person is None:
            content["sender_chat"] = self.chat.as_json()
        user = person.user if person else ANONYMOUS_ADMIN
        return self._push(message=self._message(user, text, topic, **content))

    async def say(self, person, text, topic=None, **content):
        """A command is picked from the menu, which adds the bot's name to it."""
        text = re.sub(r"^/\w+(?=\s|$)", rf"\g<0>@{BOT['username']}", text)
        return await self._reply_to(lambda: self.send(person, text, topic, **content), repr(text))

    async def tap(self, person, which, message=None):
        return await self._tap(person.user, which, message)

    async def press(self, person, which, message=None):
        return await self._press(person.user, *self._find(which, message))

    async def forge(self, person, data, message=None):
        return await self._press(person.user, data, message or self.last)

    def leave(self, person, *, announce=True):
        """Large groups get no service message. An admin bot that asked hears of it anyway."""
        if self.chat.people:
            self.chat.people.discard(person.id)
        if announce:
            self.send(person, left_chat_member=person.user)
        if self.chat.bot_is_admin:
            change = {"chat": self.chat.as_json(), "from": person.user, "date": int(time.time())}
            change["old_chat_member"] = {"user": person.user, "status": "member"}
            change["new_chat_member"] = {"user": person.user, "status": "left"}
            self._push(chat_member=change)

    def add_bot(self, person, link=None):
        """By hand, or by a `?startgroup=` link."""
        self._set_membership(person.user, "member", None, True)
        self.send(person, new_chat_members=[BOT])
        if link:
            payload = re.fullmatch(r"https://t\.me/\w+\?startgroup=([\w-]{0,64})", link, re.ASCII)[
                1
            ]
            self.send(person, f"/start@{BOT['username']} {payload}".strip())

    def another_bot_posts(self):
        self.chat.bot_spoke_last = False

    def remove_bot(self, person, *, announce=True):
        self._set_membership(person.user, "kicked", "bot was kicked from the group chat", announce)

    def mute_bot(self):
        self.chat.refusal = Refusal(400, "not enough rights to send text messages to the chat")

    def upgrade(self, new_id, *, announce=True):
        """Returns the supergroup."""
        chat = self._telegram.chats[new_id] = Chat(new_id, "supergroup", self.chat.title)
        chat.people, chat.bot_is_admin = self.chat.people, self.chat.bot_is_admin
        supergroup = Group(self._telegram, chat)
        self.chat.refusal = Refusal(
            400, "group chat was upgraded to a supergroup chat", migrate_to_chat_id=new_id
        )
        if announce:
            supergroup._set_membership(ANONYMOUS_ADMIN, "member", None, True)
            self.send(None, migrate_to_chat_id=new_id)
            supergroup.send(None, migrate_from_chat_id=self.id)
        return supergroup

    def _reaches_bot(self, text, content):
        """Under privacy mode: service messages, replies to the bot, commands with its name, and
        bare commands while it is the last bot to have posted."""
        is_service = any(re.search("chat_member|migrate_|pinned_|_created", key) for key in content)
        is_reply = content.get("reply_to_message", {}).get("from") == BOT
        if self.chat.bot_is_admin or is_service or is_reply:
            return True
        if not (command := re.match(r"/\w+(?:@(\w+))?", text or "")):
            return False
        return command[1].lower() == BOT["username"] if command[1] else self.chat.bot_spoke_last
