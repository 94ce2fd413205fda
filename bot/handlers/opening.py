"""/start, its links, and the choice of a catalog."""

import secrets
from functools import partial

from bot.handlers import groups, questions
from bot.handlers.general import say
from bot.turn import Turn, public_payload
from bot.views import groups as group_views
from bot.views import opening
from engine.service.group import MOST_MEMBERS
from engine.store import catalogs, chats, operators, sessions
from engine.store import groups as stored_groups
from engine.store.catalogs import Entry


async def start(turn: Turn) -> None:
    payload, db = turn.event.text.strip(), turn.db
    if not payload:
        await resume(turn)
    elif payload.startswith(groups.JOIN_PREFIX) and not turn.in_group:
        _ask_to_join(turn, payload.removeprefix(groups.JOIN_PREFIX))
    elif _is_operator_link(turn, payload):
        turn.write(partial(operators.claim, user=turn.event.user))
        say(turn, "operator-welcome")
    else:
        named = (
            entry
            for entry in available(turn)
            if payload.lower() in (entry.name, public_payload(entry))
        )
        if entry := catalogs.by_secret(db, payload) or next(named, None):
            await _open(turn, entry)
        else:
            show_catalogs(turn, turn.words("catalog-unknown"))


async def resume(turn: Turn) -> None:
    """Back to wherever the chat was."""
    choices = available(turn)
    current = [entry for entry in choices if entry.id == turn.chat.catalog]
    if turn.chat.catalog and not current:
        show_gone(turn, turn.chat.catalog)
    elif current or len(choices) == 1:
        await _open(turn, (current or choices)[0])
    else:
        show_catalogs(turn, turn.words("welcome"))


async def list_catalogs(turn: Turn) -> None:
    show_catalogs(turn)


async def open_chosen(turn: Turn, catalog: int) -> None:
    if entry := next((entry for entry in available(turn) if entry.id == catalog), None):
        await _open(turn, entry)
    else:
        show_gone(turn, catalog)


async def join(turn: Turn, code: int) -> None:
    invitation = stored_groups.invitation(turn.db, str(code))
    entry = invitation and catalogs.by_id(turn.db, invitation.catalog)
    if invitation is None or entry is None:
        say(turn, "invitation-gone")
        return
    others = stored_groups.members(turn.db, invitation.chat, entry.id).keys() - {turn.chat.id}
    if len(others) >= MOST_MEMBERS:
        say(turn, "group-full", count=MOST_MEMBERS)
        return
    visit = await turn.enter(entry)
    turn.write(partial(stored_groups.join, code=str(code), user=turn.chat.id, name=turn.event.name))
    questions.proceed(turn, visit, turn.words("group-joined"))


def available(turn: Turn) -> list[Entry]:
    """A link-only catalog is open to those who have followed its link before."""
    known, every = sessions.catalogs_of(turn.db, turn.chat.id), turn.by_operator
    return [e for e in catalogs.published(turn.db) if e.listed or every or e.id in known]


def show_catalogs(turn: Turn, note: str | None = None) -> None:
    choices = available(turn)
    if not choices and turn.by_operator:
        say(turn, "load-how")
    else:
        turn.show(opening.catalogs(turn.words, choices, note))


def show_gone(turn: Turn, catalog: int) -> None:
    """Also the answer for a catalog that the chat may not open: it must not learn which it is."""
    if turn.chat.catalog == catalog:
        turn.chat = turn.chat._replace(catalog=None)
    show_catalogs(turn, turn.words("catalog-gone"))


async def _open(turn: Turn, entry: Entry) -> None:
    visit = await turn.enter(entry)
    if turn.in_group:
        turn.chat = turn.chat._replace(topic=turn.event.topic)
        groups.invite(turn, visit)
    else:
        greeting = turn.words("greeting", name=entry.name, count=entry.size)
        questions.proceed(turn, visit, None if visit.answers else greeting)


def _ask_to_join(turn: Turn, code: str) -> None:
    invitation = stored_groups.invitation(turn.db, code)
    group = invitation and chats.get(turn.db, invitation.chat)
    entry = invitation and catalogs.by_id(turn.db, invitation.catalog)
    if group and entry:
        turn.show(group_views.consent(turn.words, group.title or "", entry.name, int(code)))
    else:
        say(turn, "invitation-gone")


def _is_operator_link(turn: Turn, payload: str) -> bool:
    services = turn.services
    matches = secrets.compare_digest(payload.encode(), services.operator_code.encode())
    return matches and not turn.in_group and not services.operators()
