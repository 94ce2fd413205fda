"""Whether somebody is still in a group. Telegram does not promise to say when they leave, so it
is asked before each thing that only the group's people may do."""

import asyncio
from collections.abc import Collection

from bot.chat.context import Context, Host
from bot.chat.handlers.general import say
from bot.events import Presence
from engine.service.channels import following
from engine.service.groups import membership
from engine.service.records import Entry


async def is_onlooker(context: Context) -> bool:
    """Anyone can tap the buttons of a public group, or of one that they have left."""
    event = context.event
    if event.button is None:
        return False
    presence = await context.host.front_end.presence(event.chat, event.user)
    if presence is Presence.OUT:
        membership.leave(context.chat, event.chat, event.user)
    if not presence.admits:
        context.toast("group-unconfirmed" if presence is Presence.UNKNOWN else "toast-not-in-group")
    return not presence.admits


async def check_lists(context: Context, catalog: int | None = None) -> None:
    """Closes, for this event, the shared lists that the person no longer has a way into. With
    `catalog`, the other lists are not asked about."""
    chat = context.chat
    ways_in = membership.ways_into_lists(context.service, chat.id, catalog)
    found = await _presences(context.host, chat.id, set().union(*ways_in.values()))
    for group in (group for group in found if found[group] is Presence.OUT):
        membership.leave(chat, group, chat.id)
    for list_id, groups in ways_in.items():
        standing = _in_any([found[group] for group in groups])
        if not standing.admits:
            chat.closed_lists.add(list_id)
        if standing is Presence.UNKNOWN:
            chat.unconfirmed_lists.add(list_id)


async def may_open(context: Context, entry: Entry) -> bool:
    """Whoever may not open a catalog that is for a channel's subscribers is told so."""
    standing = await subscription(context.host, context.chat.id, entry)
    if standing is Presence.UNKNOWN:
        say(context, "telegram-silent")
    elif not standing.admits:
        channel = following.known(context.service, entry.subscribers_of)
        name = f"@{channel.username}" if channel and channel.username else entry.label
        say(
            context,
            "subscribers-only-group" if context.chat.in_group else "subscribers-only",
            channel=name,
        )
    return standing.admits


async def subscription(host: Host, chat: int, entry: Entry) -> Presence:
    """A group never passes for a subscriber, since anyone in it could read along."""
    if not entry.subscribers_of or chat in host.service.operators():
        return Presence.IN
    found = await host.front_end.presence(entry.subscribers_of, chat) if chat > 0 else Presence.OUT
    return Presence.OUT if found is Presence.HIDDEN else found


async def standing_in(host: Host, user: int, catalog: int) -> Presence:
    """Before somebody is told of a catalog unasked. Another person's list needs a group."""
    if groups := membership.ways_into_lists(host.service, user, catalog).get(catalog):
        return _in_any((await _presences(host, user, groups)).values())
    entry = host.service.entry(catalog)
    return await subscription(host, user, entry) if entry else Presence.IN


def _in_any(found: Collection[Presence]) -> Presence:
    """One group that admits somebody is enough."""
    if any(presence.admits for presence in found):
        return Presence.IN
    return Presence.UNKNOWN if Presence.UNKNOWN in found else Presence.OUT


async def _presences(host: Host, user: int, groups: set[int]) -> dict[int, Presence]:
    answers = await asyncio.gather(*(host.front_end.presence(group, user) for group in groups))
    return dict(zip(groups, answers, strict=True))
