"""What a group can do about its members. Anyone in the chat may, and the chat is told who did."""

from dataclasses import replace

from bot.chat.buttons import key
from bot.chat.context import Context
from bot.chat.handlers.groups.board import naming, post
from bot.chat.views import general
from bot.chat.views.groups import members as views
from bot.chat.views.groups.standing import names
from bot.chat.views.text import cut, lines
from bot.events import Screen
from engine.service.chats.visit import Visit
from engine.service.groups import membership
from engine.service.groups.ranking import Group


async def list_members(context: Context, visit: Visit, page: int | None = None) -> None:
    """Without a page it was asked for on the board, which must stay."""
    group = Group(visit)
    post(context, naming(group, views.members(context.words, group, page or 0)), anew=page is None)


async def remove(context: Context, visit: Visit, user: int) -> None:
    group = Group(visit)
    if not (member := group.member(user)):
        context.toast("toast-no-member")
        return
    membership.remove(visit, member)
    _announce(context, group, "group-removed", name=names([member.name]))
    about = {"group": cut(context.chat.title or "", 60), "name": visit.entry.label}
    context.outcome.replies.append(
        context.host.to(
            user,
            lambda words: general.notice(words, words("group-you-removed", **about)),
            visit.entry,
        )
    )


async def renew_link(context: Context, visit: Visit) -> None:
    membership.renew(visit)
    _announce(context, Group(visit), "group-renewed")


async def set_aside(context: Context, visit: Visit, user: int, column_key: int) -> None:
    group = Group(visit)
    if not (member := group.member(user)):
        context.toast("toast-no-member")
    elif column_key == views.RESTORE and member.set_aside:
        membership.set_aside(visit, member, set())
        _announce(context, group, "group-restored", name=names([member.name]))
    elif veto := next((x for x in member.vetoes() if key(x.column) == column_key), None):
        membership.set_aside(visit, member, member.set_aside | {veto.column})
        limit = views.veto_text(context.words, veto)
        _announce(context, group, "group-set-aside", name=names([member.name]), limit=limit)
    else:
        context.toast("toast-already-done")


def _announce(context: Context, group: Group, message: str, **arguments: str) -> None:
    words, event = context.words, context.event
    text = lines(words(message, actor=names([event.name]), **arguments))
    reply = naming(group, Screen(text))
    post(context, replace(reply, names=(*reply.names, event.user)), anew=True)
