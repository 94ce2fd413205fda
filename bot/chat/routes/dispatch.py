"""Takes an event to its handler, by the route tables."""

import inspect
from dataclasses import replace
from functools import cache

from bot.chat.buttons import Act, read_button
from bot.chat.context import Context
from bot.chat.handlers import (
    advice,
    alerts,
    enquiries,
    general,
    notes,
    opening,
    typed,
)
from bot.chat.handlers.groups import admission
from bot.chat.handlers.groups.joining import note_change
from bot.chat.handlers.lists import refuse
from bot.chat.handlers.operators import channels, columns, managing
from bot.chat.routes import groups, lists, operators, people
from bot.chat.routes.route import Needs, Route, Who
from engine.service.lists.quotas import ListError
from engine.service.records import Entry

ROUTES = (*people.ROUTES, *groups.ROUTES, *lists.ROUTES, *operators.ROUTES)
_COMMANDS = {route.command: route for route in ROUTES if route.command}
_BUTTONS: dict[str, Route] = {route.act: route for route in ROUTES if route.act}
_PROMPTS = {route.prompt: route for route in ROUTES if route.prompt}
_TYPED = Route(None, None, Who.PERSON, Needs.VISIT, typed.message)


async def route(context: Context) -> None:
    event = context.event
    if event.moved_to or event.left_user or event.reachable is not None:
        note_change(context)
    elif event.channel and not event.forwarded:
        await channels.offer(context, event.channel)
    elif event.consulted:
        await advice.arrive(context, _follow_typed)
    elif event.button is not None:
        act, numbers = read_button(event.button)
        if (
            (found := _BUTTONS.get(act))
            and _permitted(context, found)
            and _fits(found, len(numbers))
        ):
            await _follow(context, found, numbers)
        else:
            context.toast("toast-unusable")
    elif event.command == "alerts" and alerts.is_typed(context, "typed-off"):
        alerts.stop_all(context)  # Needs no catalog: the chat's last one may have gone.
    elif event.command and (found := _COMMANDS.get(event.command)):
        if _permitted(context, found):
            await _follow(context, found, [])
        else:
            general.refuse(context, operators_only=found.who is Who.OPERATOR)
    elif context.chat.in_group and (note := notes.after_keyword(context)):
        context.event = replace(event, text=note)
        await _follow(context, _COMMANDS["note"], [])
    elif context.chat.in_group or (context.chat.by_operator and channels.take_post(context)):
        return
    elif event.voice and not event.text and (model := context.service.model) and model.speech:
        advice.listen(context, event.voice)
    elif event.command or event.upload or not (event.text or event.location):
        general.puzzled(context)
    else:
        await _follow_typed(context)


async def _follow_typed(context: Context) -> None:
    name, numbers = read_button((context.chat.prompt or "").partition(" ")[0])
    if context.event.text and (quoted := enquiries.quoted_exchange(context)):
        await _follow(context, _BUTTONS[Act.ASK_WRITE], quoted)
    elif context.event.text and (found := _PROMPTS.get(name)) and _permitted(context, found):
        await _follow(context, found, numbers)
    elif context.event.text and context.chat.by_operator and columns.awaits_text(context):
        columns.typed(context)
    else:
        await _follow(context, _TYPED, [])


def _permitted(context: Context, found: Route) -> bool:
    if found.who is Who.OPERATOR:
        return context.chat.by_operator
    return (Who.GROUP if context.chat.in_group else Who.PERSON) in found.who


@cache
def _fits(found: Route, count: int) -> bool:
    """Whether a button has as many numbers as its handler takes. The first may be its catalog."""
    try:
        inspect.signature(found.handler).bind(*range(1 + count))
    except TypeError:
        return False
    return True


async def _follow(context: Context, found: Route, numbers: list[int]) -> None:
    chat = context.chat
    if chat.in_group and found.act is not Act.LEAVE and await admission.is_onlooker(context):
        return
    if found.needs is Needs.NOTHING:
        await admission.check_lists(context)
        try:
            await found.handler(context, *numbers)
        except ListError as error:
            refuse(context, error)
    elif found.needs is Needs.CATALOG:
        if entry := managing.target(context, numbers[0] if numbers else None, found.act):
            await found.handler(context, await context.service.cache.get(entry), *numbers[1:])
    else:
        catalog = numbers[0] if numbers else chat.catalog
        await admission.check_lists(context, catalog)
        entry = _visited(context, found, catalog)
        if entry and await admission.may_open(context, entry):
            visit = await chat.enter(entry, hurry=found.act is Act.ANSWER)
            await found.handler(context, visit, *numbers[1:])


def _visited(context: Context, found: Route, catalog: int | None) -> Entry | None:
    """The catalog that an event is about. Without one, the chat is told how to go on."""
    if catalog is None:
        open_to_all = context.chat.catalogs()
        if len(open_to_all) == 1 or (open_to_all and found.act is Act.NEXT):
            return open_to_all[0]
        opening.show_catalogs(context)
        return None
    if not (entry := context.chat.visited(catalog)):
        opening.show_gone(context, catalog)
    return entry
