"""On a short list, a group does not decide about a new item that nobody has been asked about."""

from functools import partial

from engine.service.chats.course import Course
from engine.store import boards, groups, lists, sessions
from engine.store.database import Connection
from engine.store.writer import Write

CARDS_AN_ITEM = 3


def recall(db: Connection, catalog: int, new_items: int) -> tuple[set[int], list[Write]]:
    """The members who had finished, and the writes that call off any open vote and give them a
    few more cards. A group that has made its choice is left with it."""
    users: set[int] = set()
    writes: list[Write] = []
    for group in lists.groups(db, catalog):
        if (board := boards.get(db, group.id, catalog)).chosen is None:
            users.update(member.user for member in groups.members(db, group.id, catalog))
            waiting = board._replace(ballot=None, finalists="[]", hurried=False)
            writes.append(partial(boards.save, board=waiting, until=0))
    found = (sessions.get(db, user, catalog) for user in users)
    finished = [session for session in found if session and session.has_finished]
    writes += [partial(_ask_again, x.chat, catalog, CARDS_AN_ITEM * new_items) for x in finished]
    return {session.chat for session in finished}, writes


def _ask_again(user: int, catalog: int, cards: int, db: Connection) -> None:
    if session := sessions.get(db, user, catalog):
        course = Course(session)
        course.ask_again(cards)
        sessions.save(db, course.session)
