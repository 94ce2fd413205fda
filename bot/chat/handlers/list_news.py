"""Who hears of a change to a list: whoever made it, its groups, and the members asked again."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.context import Context
from bot.chat.handlers.groups.admission import standing_in
from bot.chat.views import lists as views
from bot.chat.views.words import Words, words_for
from bot.events import Reply, Screen
from engine.service.lists import access, editing
from engine.service.lists.editing import ListChange
from engine.service.records import Entry


async def report(context: Context, change: ListChange) -> None:
    chat, event = context.chat, context.event
    screen = views.changed(
        context.words,
        change,
        in_group=chat.in_group,
        actor=event.name if chat.in_group else "",
        can_undo=access.may_undo(chat, change.entry) and bool(change.added or change.removed),
    )
    named = _named(context, change.entry)
    context.outcome.replies.append(Reply(chat.id, screen, event.topic, event.origin, names=named))
    await tell_others(context, change)


async def tell_others(context: Context, change: ListChange) -> None:
    """The owner hears of everyone else's changes, with a way to take each one back."""
    entry, changed = change.entry, partial(views.changed, change=change, actor=context.event.name)
    if not (change.added or change.removed):
        return
    tell_groups(context, entry, partial(changed, in_group=True))
    owner = () if entry.owner == context.event.user else owner_of(entry)
    users = sorted({*change.recalled, *owner} - {context.chat.id})
    standings = await asyncio.gather(*(standing_in(context.host, x, entry.id) for x in users))
    for user, standing in zip(users, standings, strict=True):
        if standing.admits:
            own = change if user in change.recalled else change._replace(recalled=())
            screen = partial(changed, change=own, in_group=False, can_undo=user == entry.owner)
            reply = context.host.to(user, screen)
            context.outcome.replies.append(replace(reply, names=_named(context, entry)))


def tell_groups(
    context: Context, entry: Entry, screen: Callable[[Words], Screen], only: int | None = None
) -> None:
    context.outcome.replies += [
        Reply(x.id, screen(words_for(x.language)), x.topic, names=_named(context, entry))
        for x in editing.groups(context.chat, entry)
        if x.reachable and x.id != context.chat.id and only in (None, x.id)
    ]


def owner_of(entry: Entry) -> tuple[int, ...]:
    """For a reply that must not leave once they are forgotten."""
    return (entry.owner,) if entry.owner else ()


def _named(context: Context, entry: Entry) -> tuple[int, ...]:
    return (*owner_of(entry), context.event.user)
