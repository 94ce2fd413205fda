"""A channel, as its admin uses it. The bot hears of its posts only while it is an admin too."""

import re
import time

from simulation.standin.chats import BOT, Chat, file_json
from simulation.standin.rules import Refusal, length


class Channel:
    def __init__(self, telegram, id=-1001000000001, title="Car Lot", username="car_lot"):
        self._telegram = telegram
        self.chat = telegram.chats[id] = Chat(id, "channel", title)
        self.chat.username, self.chat.people = username, set()
        self.chat.refusal = Refusal(403, "bot is not a member of the channel chat")
        self.posts = {}

    def add_bot(self, person):
        self._set_status(person, "left", "administrator")

    def remove_bot(self, person):
        self._set_status(person, "administrator", "left")

    def post(self, text="", photo=None, reply_to=None, **content):
        """~Tildes~ strike text out. Returns the post's id."""
        number = next(self.chat.message_ids)
        message = {"message_id": number, "date": int(time.time()), "chat": self.chat.as_json()}
        if photo:
            file = file_json(self._telegram.store_file("photo.jpg", photo))
            message["photo"] = [{**file, "width": 1280, "height": 960}]
        if reply_to:
            message["reply_to_message"] = self.posts[reply_to]
        self._publish("channel_post", message | content, text)
        return number

    def edit(self, number, text):
        self._publish(
            "edited_channel_post", self.posts[number] | {"edit_date": int(time.time())}, text
        )

    def forward(self, number, person):
        post = self.posts[number]
        origin = {
            "type": "channel",
            "chat": post["chat"],
            "message_id": number,
            "date": post["date"],
        }
        kept = ("text", "caption", "entities", "caption_entities", "photo", "media_group_id")
        person.send(forward_origin=origin, **{key: post[key] for key in kept if key in post})

    def _publish(self, kind, message, text):
        entities = []
        while struck := re.search("~(.+?)~", text):
            offset = length(text[: struck.start()])
            entities.append(
                {"type": "strikethrough", "offset": offset, "length": length(struck[1])}
            )
            text = text.replace(struck[0], struck[1], 1)
        names = ("caption", "caption_entities") if "photo" in message else ("text", "entities")
        message = message | (dict(zip(names, (text, entities), strict=True)) if text else {})
        message |= {"has_protected_content": True} if self.chat.is_protected else {}
        self.posts[message["message_id"]] = message
        if self.chat.bot_is_admin:
            self._telegram.feed.push(**{kind: message})

    def _set_status(self, person, old, new):
        self.chat.bot_is_admin = new == "administrator"
        self.chat.refusal = None if self.chat.bot_is_admin else Refusal(403, "bot was kicked")
        change = {"chat": self.chat.as_json(), "from": person.user, "date": int(time.time())}
        change["old_chat_member"] = {"user": BOT, "status": old}
        change["new_chat_member"] = {"user": BOT, "status": new}
        self._telegram.feed.push(my_chat_member=change)
