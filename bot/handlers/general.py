"""Help, the unexpected, and changes to a chat that nobody typed."""

from functools import partial

from bot.turn import Turn
from bot.views import general
from engine.store import chats, groups


async def show_help(turn: Turn) -> None:
    turn.show(general.help_page(turn.words, group=turn.in_group, operator=turn.by_operator))


def say(turn: Turn, message: str, /, **arguments: str | int) -> None:
    turn.show(general.notice(turn.words, turn.words(message, **arguments)))


def puzzled(turn: Turn) -> None:
    if turn.event.command:
        say(turn, "puzzled-command")
    elif turn.event.upload and turn.by_operator:
        say(turn, "load-how")
    else:
        say(turn, "puzzled")


def refuse(turn: Turn, *, operators_only: bool) -> None:
    """A group hears nothing of commands that are not for it."""
    if operators_only and not turn.in_group:
        say(turn, "operators-only")


def note_change(turn: Turn) -> None:
    event = turn.event
    if event.moved_to:
        turn.write(partial(chats.move, old=event.chat, new=event.moved_to))
    elif event.left_user:
        turn.write(partial(groups.leave, chat=event.chat, user=event.left_user))
    else:
        turn.chat = turn.chat._replace(reachable=bool(event.reachable))
