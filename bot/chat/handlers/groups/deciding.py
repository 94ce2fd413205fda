"""The board's buttons. Each only records a wish: `news` then tells the group what came of it."""

from bot.chat.context import Context
from bot.chat.views.text import cut
from engine.service.chats.visit import Visit
from engine.service.groups.board import Board


async def decide(context: Context, visit: Visit) -> None:
    found = Board(visit)
    if not found.among:
        context.toast("toast-nothing-left")
    elif not found.group.voters:
        context.toast("group-no-answers")
    elif found.is_voting or found.chosen:
        context.toast("toast-already-decided")
    else:
        found.hurry()
        context.toast("toast-deciding")


async def vote(context: Context, visit: Visit, ballot: int, position: int) -> None:
    found = Board(visit)
    if not (found.is_open(ballot) and position in found.finalists):
        found.refresh()  # A finalist may have left the catalog.
        context.toast("toast-vote-over")
    elif member := found.group.member(context.event.user):
        found.vote(member, position)
        title = cut(found.finalists[position].title, 60)
        context.outcome.toast = context.words.plain("toast-voted", title=title)
    else:
        context.toast("toast-join-to-vote")


async def close_vote(context: Context, visit: Visit, ballot: int) -> None:
    if (found := Board(visit)).is_open(ballot):
        found.hurry()
        context.toast("toast-deciding")
    else:
        context.toast("toast-vote-over")


async def choose_another(context: Context, visit: Visit, ballot: int) -> None:
    context.toast("toast-deciding" if Board(visit).choose_another(ballot) else "toast-vote-over")


async def keep_searching(context: Context, visit: Visit) -> None:
    Board(visit).keep_searching()
    context.toast("toast-searching")
