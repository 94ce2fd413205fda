"""Screens that belong to no one feature."""

from bot.chat.buttons import Act
from bot.chat.views.text import lines
from bot.chat.views.words import Words
from bot.events import Attachment, Button, Screen

PRIVATE_MENU = (
    "next", "top", "saved", "wishes", "limits", "taste", "answers", "undo", "alerts", "catalogs",
    "list", "add", "remove", "data", "leave", "reset", "forget", "start", "help",
)  # fmt: skip
GROUP_MENU = (
    "start", "top", "saved", "note", "alerts", "catalogs", "list", "add", "remove", "leave", "help",
)  # fmt: skip


def menu(words: Words, *, group: bool) -> list[tuple[str, str]]:
    if group:
        return [(name, words.plain(f"menu-group-{name}")) for name in GROUP_MENU]
    return [(name, words.plain(f"menu-{name}")) for name in PRIVATE_MENU]


def help_page(words: Words, bot: str, *, group: bool, operator: bool) -> Screen:
    at = f"@{bot}" if group else ""  # Under privacy mode a bare command may not reach the bot.
    commands = [f"/{name}{at} — {text}" for name, text in menu(words, group=group)]
    extra = ["", words("help-operator")] if operator else []
    text = lines(words("help-group" if group else "help"), "", *commands, *extra)
    onward = [words.button("button-continue", Act.CANCEL)]
    return Screen(text, [onward] if group else [onward, [add_to_group(words, bot)]])


def notice(words: Words, text: str) -> Screen:
    """A remark, with a way back into the conversation."""
    onward = [
        [words.button("button-continue", Act.CANCEL)],
        [words.button("button-help", Act.HELP)],
    ]
    return Screen(lines(text), onward)


def file(words: Words, part: str, content: bytes) -> Screen:
    return Screen(lines(words(f"download-{part}")), document=Attachment(f"{part}.csv", content))


def confirmation(words: Words, text: str, yes: Button, no: Button | None = None) -> Screen:
    return Screen(lines(text), [[yes], [no or words.button("button-cancel", Act.CANCEL)]])


def start_link(username: str, payload: str) -> str:
    return f"https://t.me/{username}?start={payload}"


def add_to_group(words: Words, username: str, payload: str = "") -> Button:
    """Asks which group, adds the bot, and sends `/start@name PAYLOAD` there."""
    url = f"https://t.me/{username}?startgroup={payload}"
    return Button(words.plain("button-add-to-group"), url=url)
