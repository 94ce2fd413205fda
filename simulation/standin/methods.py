"""The Bot API's methods for messages, files and menus. Each is named as Telegram names it."""

import re
from dataclasses import replace

from simulation.standin import rules
from simulation.standin.chats import BOT, Button, File, Message, file_json
from simulation.standin.rules import Mistake, Refusal

NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the"
    " same as a current content and reply markup of the message"
)
HIDDEN_MEMBERS = 250
QUERY_TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


class Methods:
    def __init__(self, telegram):
        self._telegram = telegram

    def getMe(self, call):
        return BOT

    def sendMessage(self, call):
        words = _words(call.get("text", ""), call, False, "message is too long")
        return self._send(call, **words)

    def sendPhoto(self, call):
        return self._send(call, picture=self._photo(call, call["photo"]), **_caption(call))

    def sendDocument(self, call):
        return self._send(call, document=self._file(call, call["document"]), **_caption(call))

    def editMessageText(self, call):
        chat, old = self._find(call, "message to edit not found")
        if old.picture or old.document:
            raise Refusal(400, "there is no text in the message to edit")
        words = _words(call.get("text", ""), call, False, "MESSAGE_TOO_LONG")
        return self._edit(call, chat, old, **words)

    def editMessageMedia(self, call):
        chat, old = self._find(call, "message to edit not found")
        media = call["media"]
        picture = self._photo(call, media["media"])
        return self._edit(call, chat, old, picture=picture, document=None, **_caption(media))

    def editMessageReplyMarkup(self, call):
        return self._edit(call, *self._find(call, "message to edit not found"))

    def deleteMessage(self, call):
        chat, old = self._find(call, "message to delete not found")
        if old.id in chat.too_old:
            raise Refusal(400, "message can't be deleted for everyone")
        del chat.messages[old.id]
        return True

    def answerCallbackQuery(self, call):
        answer = self._telegram.taps.pop(call["callback_query_id"], None)
        if answer is None:
            raise Refusal(400, QUERY_TOO_OLD)
        if rules.length(call.get("text", "")) > 200:
            raise Mistake("MESSAGE_TOO_LONG")
        if not answer.done():
            answer.set_result(call.get("text", ""))
        return True

    def getChatMember(self, call):
        chat = self._chat(call)
        if call["user_id"] == BOT["id"]:
            return {"user": BOT, "status": "administrator" if chat.bot_is_admin else "member"}
        if chat.people is None:
            raise Refusal(400, "CHAT_ADMIN_REQUIRED")
        user = {"id": call["user_id"], "is_bot": False, "first_name": "Someone"}
        return {"user": user, "status": "member" if user["id"] in chat.people else "left"}

    def getChat(self, call):
        named = (x for x in self._telegram.chats.values() if f"@{x.username}" == call["chat_id"])
        chat = next(named, None) or self._chat(call)
        return chat.as_json() | ({"has_protected_content": True} if chat.is_protected else {})

    def getChatMemberCount(self, call):
        people = self._chat(call).people
        return HIDDEN_MEMBERS if people is None else len(people) + 1

    def getFile(self, call):
        if not (file := self._telegram.files.get(call["file_id"])):
            raise Refusal(400, "invalid file_id")
        if folder := self._telegram.local_folder:
            (folder / file.id).write_bytes(file.content)
            return {**file_json(file), "file_path": str(folder / file.id)}
        if len(file.content) > 20 * 2**20:
            raise Refusal(400, "file is too big")
        return {**file_json(file), "file_path": f"documents/{file.id}"}

    def setMyCommands(self, call):
        rules.check_commands(call["commands"])
        language = call.get("language_code", "")
        if not re.fullmatch("([a-z]{2})?", language):
            raise Mistake("invalid language code specified")
        scope = call.get("scope", {"type": "default"})["type"]
        commands = {each["command"]: each["description"] for each in call["commands"]}
        self._telegram.menus[scope, language] = commands
        return True

    def _chat(self, call):
        if not (chat := self._telegram.chats.get(call["chat_id"])):
            raise Refusal(400, "chat not found")
        if chat.refusal:
            raise chat.refusal.with_traceback(None)
        return chat

    def _find(self, call, missing):
        chat = self._chat(call)
        if call["message_id"] not in chat.messages:
            raise Refusal(400, missing)
        return chat, chat.messages[call["message_id"]]

    def _send(self, call, **content):
        chat, topic = self._chat(call), call.get("message_thread_id")
        if topic is not None and topic not in chat.topics:
            raise Refusal(400, "message thread not found")
        message = Message(next(chat.message_ids), buttons=_buttons(call), topic=topic, **content)
        chat.show(message)
        return chat.message_json(message)

    def _edit(self, call, chat, old, **content):
        message = replace(old, buttons=_buttons(call), at=call.at, **content)
        if message == old:
            raise Refusal(400, NOT_MODIFIED)
        chat.show(message)
        return chat.message_json(message)

    def _file(self, call, value):
        if isinstance(value, str) and value.startswith("attach://"):
            value = call[value.removeprefix("attach://")]
        if isinstance(value, File):
            if not 0 < len(value.content) <= 50 * 2**20:
                raise Mistake("file must be non-empty and at most 50 MB")
            return self._telegram.store_file(value.name, value.content)
        if value.startswith("http"):  # The stand-in fetches nothing.
            raise Refusal(400, "failed to get HTTP URL content")
        if value not in self._telegram.files:
            raise Refusal(400, "wrong file identifier/HTTP URL specified")
        return self._telegram.files[value]

    def _photo(self, call, value):
        file = self._file(call, value)
        rules.check_photo(file.content)
        return file


def _words(html, call, is_caption, too_long):
    text = rules.check_text(html, call.get("parse_mode"), is_caption=is_caption, too_long=too_long)
    return {"text": text, "html": html}


def _caption(call):
    return _words(call.get("caption", ""), call, True, "message caption is too long")


def _buttons(call):
    return tuple(
        tuple(Button(b["text"], b.get("callback_data", ""), b.get("url", "")) for b in row)
        for row in rules.check_keyboard(call.get("reply_markup"))
    )
