"""A group's board and its ranking."""

from dataclasses import replace

from bot.chat.context import Context, Host
from bot.chat.views.general import start_link
from bot.chat.views.groups import board as views
from bot.chat.views.groups import members as member_views
from bot.chat.views.groups import results as result_views
from bot.chat.views.text import cut
from bot.chat.views.words import Words
from bot.events import Reply, Screen
from engine.service.chats.visit import Visit
from engine.service.groups import membership
from engine.service.groups.board import Board
from engine.service.groups.ranking import Group

JOIN_PREFIX = "-"  # No catalog's name starts with it.


def drawn(host: Host, words: Words, found: Board, note: str | None = None) -> Reply:
    """An edit of the message that holds the board."""
    visit = found.visit
    screen = views.board(words, found, _link(host, visit), host.front_end.username, note)
    return replace(naming(found.group, screen), slot=f"board:{visit.entry.id}", lasting=True)


def naming(group: Group, screen: Screen) -> Reply:
    """A reply that is dropped if, before it leaves, a member or a list's owner is forgotten."""
    people = (*(member.user for member in group.members), group.visit.entry.owner)
    return Reply(group.visit.chat, screen, names=tuple(filter(None, people)))


def post(context: Context, reply: Reply, *, anew: bool = False) -> None:
    replaces = None if anew else context.event.origin
    context.outcome.replies.append(replace(reply, topic=context.event.topic, replaces=replaces))


async def show_board(context: Context, visit: Visit) -> None:
    invite(context, visit)


def invite(context: Context, visit: Visit, note: str | None = None) -> None:
    """Moves the board to the foot of the chat."""
    found = Board(visit)
    if found.finished and not found.state.ballot:
        found.refresh()  # They may have finished before the group had a board.
    post(context, replace(drawn(context.host, context.words, found, note), moves=True))


def show_top(context: Context, visit: Visit, number: int, note: str | None, anew: bool) -> None:
    words, found = context.words, Board(visit)
    if not found.among:
        context.toast("toast-nothing-left")
        post(context, naming(found.group, member_views.impasse(words, found.group)), anew=anew)
    elif not (found.group.voters or found.group.limits):
        context.toast("group-no-answers")
        invite(context, visit, words("group-no-answers"))
    else:
        page, listings = found.results.top(number)
        screen = result_views.top(words, found, page, listings, _link(context.host, visit), note)
        post(context, naming(found.group, screen), anew=anew)


def finished_note(context: Context, visit: Visit) -> str | None:
    """For a member, above their own results."""
    title = membership.choosing_with(visit)
    return None if title is None else context.words("group-your-part", group=cut(title, 60))


def _link(host: Host, visit: Visit) -> str:
    return start_link(host.front_end.username, JOIN_PREFIX + membership.invitation_code(visit))
