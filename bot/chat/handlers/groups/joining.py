"""Coming and going: the bot into a group, and people into its choice."""

from bot.chat.context import Context
from bot.chat.handlers import questions
from bot.chat.handlers.general import say
from bot.chat.handlers.groups import admission
from bot.chat.views.groups import joining as views
from bot.chat.views.text import cut
from bot.events import Presence
from engine.service.groups import membership
from engine.service.groups.membership import Invited


async def ask_to_join(context: Context, code: str) -> None:
    if invited := await _admitted(context, code, has_agreed=False):
        context.show(views.consent(context.words, invited.title, invited.entry.label, int(code)))


async def join(context: Context, code: int, has_agreed: int = True) -> None:
    if not has_agreed:
        await ask_to_join(context, str(code))
    elif not (invited := await _admitted(context, str(code), has_agreed=True)):
        return
    elif invited.full:
        say(context, "group-full", count=membership.MOST_MEMBERS)
    elif await admission.may_open(context, invited.entry):
        visit = await context.chat.enter(invited.entry)
        membership.join(visit, str(code), context.event.name)
        questions.proceed(
            context, visit, context.words("group-joined", group=cut(invited.title, 60))
        )


async def leave(context: Context, group: int | None = None) -> None:
    """Whoever asks can only take themselves out."""
    if context.chat.in_group:
        group = context.chat.id
    if group is None:
        context.show(views.memberships(context.words, membership.joined(context.chat)))
        return
    membership.leave(context.chat, group, context.event.user)
    if context.chat.in_group and context.event.button:
        context.toast("group-left")
    else:
        say(context, "group-left")


def note_change(context: Context) -> None:
    event = context.event
    if event.moved_to:
        context.chat.move_to(event.moved_to)
    elif event.left_user:
        membership.leave(context.chat, event.chat, event.left_user)
    else:
        context.chat.reachable = bool(event.reachable)
        if event.added and event.reachable:
            context.show(views.greeting(context.words, context.host.front_end.username))


async def _admitted(context: Context, code: str, *, has_agreed: bool) -> Invited | None:
    """Where a group hides its members from the bot, the link is enough: the group hears of
    each join, and can undo it."""
    if not (invited := membership.invited(context.chat, code)):
        say(context, "invitation-gone")
        return None
    presence = await context.host.front_end.presence(invited.group, context.chat.id)
    if presence is Presence.UNKNOWN:
        context.show(views.unconfirmed(context.words, int(code), has_agreed))
    elif not presence.admits:
        say(context, "invitation-not-yours" if presence is Presence.OUT else "invitation-gone")
    return invited if presence.admits else None
