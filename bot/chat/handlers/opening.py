"""/start, its links, and the choice of a catalog."""

import secrets

from bot.chat.context import Context, split_kind
from bot.chat.handlers import lists, questions
from bot.chat.handlers.general import say
from bot.chat.handlers.groups import admission, board, joining
from bot.chat.views import general, opening
from bot.chat.views.text import joined
from engine.service.lists.editing import may_make
from engine.service.records import Entry


async def start(context: Context) -> None:
    payload = context.event.text.strip()
    if not payload:
        await resume(context)
    elif payload.startswith(board.JOIN_PREFIX) and not context.chat.in_group:
        await joining.ask_to_join(context, payload.removeprefix(board.JOIN_PREFIX))
    elif _is_operator_link(context, payload):
        context.chat.become_operator()
        say(context, "operator-welcome")
    elif entry := context.chat.linked(payload):
        await _open(context, entry)
    elif (parts := split_kind(payload)) and (entry := context.chat.linked(parts[0])):
        await _open(context, entry, parts[1])
    elif context.chat.unconfirmed_lists:
        say(context, "group-unconfirmed")
    else:
        show_catalogs(context, context.words("catalog-unknown"))


async def resume(context: Context) -> None:
    """Back to wherever the chat was."""
    choices = context.chat.catalogs()
    current = [entry for entry in choices if entry.id == context.chat.catalog]
    if context.chat.catalog and not current:
        show_gone(context, context.chat.catalog)
    elif current or len(choices) == 1:
        await _open(context, (current or choices)[0])
    else:
        show_catalogs(context, context.words("welcome"))


async def list_catalogs(context: Context) -> None:
    show_catalogs(context)


async def open_chosen(context: Context, catalog: int) -> None:
    if entry := next((entry for entry in context.chat.catalogs() if entry.id == catalog), None):
        await _open(context, entry)
    else:
        show_gone(context, catalog)


def show_catalogs(context: Context, note: str | None = None, *, is_gone: bool = False) -> None:
    choices = context.chat.catalogs()
    if not choices and context.chat.by_operator and not is_gone:
        say(context, "load-how")
    else:
        context.show(
            opening.catalogs(context.words, choices, note, may_make_list=may_make(context.chat))
        )


def show_gone(context: Context, catalog: int) -> None:
    """Also the answer for a catalog that the chat may not open: it must not learn which it is."""
    if catalog in context.chat.unconfirmed_lists:
        context.show(general.notice(context.words, context.words("group-unconfirmed")), anew=True)
        return
    context.chat.lose(catalog)
    note = joined([context.words("catalog-gone"), context.words("list-gone-hint")], " ")
    show_catalogs(context, note, is_gone=True)


async def _open(context: Context, entry: Entry, kind_key: int | None = None) -> None:
    if not await admission.may_open(context, entry):
        return
    visit = await context.chat.enter(entry)
    if context.chat.in_group:
        context.chat.topic = context.event.topic
        lists.introduce(context, visit)
        board.invite(context, visit)
    else:
        if kind_key is not None:
            questions.set_kind(visit, kind_key)
        greeting = entry.greeting or context.words("greeting", name=entry.label, count=entry.size)
        questions.proceed(context, visit, None if visit.answers else greeting)


def _is_operator_link(context: Context, payload: str) -> bool:
    matches = secrets.compare_digest(payload.encode(), context.host.operator_code.encode())
    return matches and not context.chat.in_group and not context.service.operators()
