"""Getting the bot into a group, and a person into its choice and out of it."""

from collections.abc import Mapping

from bot.chat.buttons import Act
from bot.chat.views.general import confirmation
from bot.chat.views.text import cut, lines
from bot.chat.views.words import Words
from bot.events import Screen


def greeting(words: Words, username: str) -> Screen:
    buttons = [
        [words.button("button-group-start", Act.CANCEL)],
        [words.button("button-help", Act.HELP)],
    ]
    return Screen(lines(words("group-greeting", bot=username)), buttons)


def consent(words: Words, group: str, name: str, code: int) -> Screen:
    text = words("group-consent", group=cut(group, 60), name=name)
    return confirmation(words, text, words.button("button-yes-join", Act.JOIN, code))


def memberships(words: Words, titles: Mapping[int, str]) -> Screen:
    buttons = [
        [words.button("button-leave-group", Act.LEAVE, chat, group=cut(title, 30))]
        for chat, title in list(titles.items())[:50]
    ]
    text = words("groups-yours" if titles else "groups-none")
    return Screen(lines(text), [*buttons, [words.button("button-continue", Act.CANCEL)]])


def unconfirmed(words: Words, code: int, has_agreed: bool) -> Screen:
    again = words.button("button-try-again", Act.JOIN, code, has_agreed)
    return Screen(lines(words("group-unconfirmed")), [[again]])


def reminder(words: Words, group: str, catalog: int, name: str, *, is_voting: bool) -> Screen:
    message = "group-reminder-voting" if is_voting else "group-reminder"
    onward = words.button("menu-next", Act.NEXT, catalog)
    return Screen(lines(words(message, group=cut(group, 60), name=name)), [[onward]])
