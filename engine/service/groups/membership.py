"""Inviting, joining, leaving and being removed."""

import secrets
import time
from functools import partial
from typing import NamedTuple

from engine.service.chats.chat import Chat
from engine.service.chats.visit import Visit
from engine.service.core import Service
from engine.service.groups.members import Member
from engine.service.groups.ranking import is_short
from engine.store import boards, catalogs, chats, groups
from engine.store.catalogs import Entry

MOST_MEMBERS = 100  # A group's top scores every item for every member, while other chats wait.


class Invited(NamedTuple):
    group: int
    title: str
    entry: Entry
    full: bool


def invitation_code(visit: Visit) -> str:
    invitation = groups.invitation_to(visit.db, *visit.key)
    return invitation.code if invitation else _invite(visit)


def renew(visit: Visit) -> None:
    """The earlier links stop working, and whoever has joined stays."""
    _invite(visit)
    visit.write_own(boards.touch)


def invited(chat: Chat, code: str) -> Invited | None:
    invitation = groups.invitation(chat.db, code)
    group = invitation and chats.get(chat.db, invitation.chat)
    entry = invitation and catalogs.by_id(chat.db, invitation.catalog)
    if not (group and entry):
        return None
    others = sum(member.user != chat.id for member in groups.members(chat.db, group.id, entry.id))
    return Invited(group.id, group.title or "", entry, others >= MOST_MEMBERS)


def join(visit: Visit, code: str, name: str) -> None:
    visit.write(partial(groups.join, code=code, user=visit.chat, name=name, now=time.time()))
    if is_short(visit.catalog):
        visit.course.go_on_for_group()


def leave(chat: Chat, group: int, user: int) -> None:
    chat.write(partial(groups.leave, chat=group, user=user))


def remove(visit: Visit, member: Member) -> None:
    """The link that they hold stops working."""
    visit.write_own(groups.remove, member.user)
    renew(visit)


def set_aside(visit: Visit, member: Member, columns: set[str]) -> None:
    """The member's limits on these columns bind only their own ranking."""
    visit.write_own(groups.set_aside, member.user, columns)


def joined(chat: Chat) -> dict[int, str]:
    """The titles of the user's groups, by id."""
    return groups.joined_by(chat.db, chat.user)


def ways_into_lists(service: Service, user: int, catalog: int | None) -> dict[int, set[int]]:
    """For each of other people's lists, or just for `catalog`, the groups that let the user in."""
    ways: dict[int, set[int]] = {}
    for list_id, group in groups.sharing_lists(service.db, user, catalog):
        ways.setdefault(list_id, set()).add(group)
    return ways


def choosing_with(visit: Visit) -> str | None:
    """The title of the group that this person last joined in this catalog."""
    joined = groups.of_member(visit.db, *visit.key)
    group = chats.get(visit.db, joined[0]) if joined else None
    return group.title if group else None


def _invite(visit: Visit) -> str:
    invitation = groups.Invitation(str(secrets.randbits(63)), *visit.key)
    visit.write(partial(groups.invite, invitation=invitation))
    return invitation.code
