"""What a group is told next, decided at the moment that it is sent."""

import json
import secrets
import time
from collections.abc import Awaitable, Callable, Container
from functools import partial
from typing import NamedTuple

from engine.learning.insights.ranking import page
from engine.service.chats.visit import Visit
from engine.service.core import Service
from engine.service.groups.board import Board
from engine.service.groups.members import Member
from engine.service.groups.ranking import is_short
from engine.service.records import Listing
from engine.store import boards, catalogs, chats, groups, sessions
from engine.store.boards import StoredBoard
from engine.store.chats import StoredChat
from engine.store.writer import Write

__all__ = ["News", "StoredBoard", "advance", "due", "postpone"]

FINALISTS = 3
# Counted from the last join:
JOINING_SECONDS = 5 * 60  # for the rest of the chat, once all who joined have finished,
IDLE_SECONDS = 30 * 60  # and for those who have not finished, once half have.
REMINDER_SECONDS = 10 * 60  # Those are reminded, once, this long before they are given up on.

Headcount = Callable[[int], Awaitable[int | None]]  # The people in a chat, if that can be known.


class News(NamedTuple):
    board: Board
    chat: StoredChat
    newcomers: list[Member]
    slow: list[Member]  # To be reminded now.
    winners: list[Listing]  # The winner and the runners-up, if they are to be posted.
    has_closed: bool  # The vote, just now.
    has_stalled: bool  # Nothing is left, just now.


def due(service: Service, limit: int, busy: Container[int]) -> list[StoredBoard]:
    """At most one for each chat."""
    waiting = {x.chat: x for x in boards.due(service.db, time.time()) if x.chat not in busy}
    return list(waiting.values())[:limit]


def postpone(pending: StoredBoard, until: float | None) -> Write:
    return partial(boards.postpone, chat=pending.chat, catalog=pending.catalog, until=until)


async def advance(
    service: Service, pending: StoredBoard, headcount: Headcount
) -> tuple[News | None, list[Write]]:
    """The news, and what to commit once it has left."""
    entry = catalogs.by_id(service.db, pending.catalog)
    opened = entry and await service.cache.get(entry)
    people = await headcount(pending.chat) if opened and not pending.ballot else None
    # A list may have been unshared meanwhile, and a visit would share it again.
    has_session = sessions.get(service.db, pending.chat, pending.catalog)
    if not (opened and has_session and (chat := chats.get(service.db, pending.chat))):
        return None, [postpone(pending, None)]
    board = Board(Visit(service.db, opened, chat.id, in_group=True))
    now, moment, winners, has_closed = time.time(), _moment(board, people), [], False
    slow = [x for x in board.group.members if not x.has_finished and x.reminded_at is None]
    is_late = False
    if slow and moment is not None:  # The next step is their reminder, and not yet the winner.
        is_late = moment - REMINDER_SECONDS <= now
        moment = now + REMINDER_SECONDS if is_late else moment - REMINDER_SECONDS
    is_time = moment is not None and moment <= now
    if board.among and board.group.voters and not board.chosen:
        if _is_outdated(board) if board.state.ballot else (is_time or board.state.hurried):
            winners = _name_winners(board)
        if not winners and board.is_voting and (has_closed := _vote_is_over(board)):
            votes = board.votes  # Of equals, the first stood higher in the ranking.
            winner = board.finalists[max(votes, key=votes.__getitem__)]
            board.state = board.state._replace(chosen=winner.id, chosen_title=winner.title)
    has_stalled = not board.among and board.state.among != 0 and not board.chosen
    board.state = board.state._replace(among=board.among, hurried=False)
    newcomers = [member for member in board.group.members if not member.announced]
    slow = slow if winners or is_late else []
    after: list[Write] = [
        lambda db: groups.remind(db, *board.visit.key, [member.user for member in slow], now),
        partial(boards.save, board=board.state, until=None if is_time else moment),
        lambda db: groups.announce(db, *board.visit.key, [member.user for member in newcomers]),
    ]
    return News(board, chat, newcomers, slow, winners, has_closed, has_stalled), after


def _moment(board: Board, people: int | None) -> float | None:
    """When to post the winner unasked. None while too few have finished."""
    members, finished = board.group.members, len(board.finished)
    if board.state.ballot or board.state.is_searching or not finished:
        return None
    if finished == len(members) and finished >= (people or 2):
        return 0
    if finished < max(2, len(members) / 2):
        return None
    if finished == len(members):
        return members[-1].joined_at + JOINING_SECONDS
    reminded = max(x.reminded_at or 0 for x in members if not x.has_finished)
    return max(members[-1].joined_at + IDLE_SECONDS, reminded + REMINDER_SECONDS)


def _is_outdated(board: Board) -> bool:
    """Further answers do not upset a vote. Other members, or other items, do."""
    state, finished = board.state, len(board.finished)
    return (
        state.among != board.among
        or len(board.finalists) < len(board.finalist_ids)
        or finished == len(board.group.members) != state.heard
    )


def _name_winners(board: Board) -> list[Listing]:
    """Nothing, if the group has been told the same already. Votes last while the finalists do."""
    catalog, ranking, before = board.visit.catalog, board.results.ranking, board.state
    if is_short(catalog):
        items = [catalog.item(row) for row in ranking.best(FINALISTS)]
    else:
        items = page(board.visit.advisor, ranking, 0, FINALISTS)
    ids = [item.id for item in items]
    board.state = before._replace(heard=len(board.finished))
    if ids != board.finalist_ids:
        board.state = board.state._replace(
            ballot=secrets.randbits(40) + 1, finalists=json.dumps(ids)
        )
    return [] if board.state == before else board.results.explained(items)


def _vote_is_over(board: Board) -> bool:
    return bool(board.state.hurried) or all(x.vote is not None for x in board.group.voters)
