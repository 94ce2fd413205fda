"""Inviting a group's members, and leaving."""

import secrets
from functools import partial

from bot.handlers.general import say
from bot.turn import Turn
from bot.views import groups as views
from bot.views.general import start_link
from engine.service.visit import Visit
from engine.store import groups
from engine.store.groups import Invitation

JOIN_PREFIX = "-"  # No catalog's name starts with it.


def invite(turn: Turn, visit: Visit, note: str | None = None) -> None:
    entry = visit.stock.entry
    turn.show(views.invitation(turn.words, entry.id, entry.name, link(turn, visit), note))


def link(turn: Turn, visit: Visit) -> str:
    code = groups.invitation_code(turn.db, *visit.key)
    if code is None:
        code = str(secrets.randbits(63))
        turn.write(partial(groups.invite, invitation=Invitation(code, *visit.key)))
    return start_link(turn.services.front_end.username, JOIN_PREFIX + code)


async def leave(turn: Turn, group: int | None = None) -> None:
    """Whoever asks can only take themselves out."""
    user = turn.event.user
    if turn.in_group:
        group = turn.chat.id
    if group is None:
        turn.show(views.memberships(turn.words, groups.joined_by(turn.db, user)))
        return
    turn.write(partial(groups.leave, chat=group, user=user))
    if turn.in_group and turn.event.button:
        turn.toast("group-left")
    else:
        say(turn, "group-left")
