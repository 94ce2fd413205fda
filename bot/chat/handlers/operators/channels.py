"""Following a channel, and looking after its posts."""

from dataclasses import replace

from bot.chat.context import Context
from bot.chat.handlers.general import say
from bot.chat.handlers.operators import managing, sources
from bot.chat.job_queue import busy_catalogs, submit
from bot.chat.views.operators import channels as views
from bot.events import Reply
from engine.service.catalogs import health
from engine.service.catalogs.cache import OpenCatalog
from engine.service.catalogs.requests import Load
from engine.service.channels import following
from engine.service.channels.following import Channel

NEWEST = 2**62  # In place of a post's id.


async def offer(context: Context, channel: Channel) -> None:
    """The bot has been made an admin. Anyone can do that, and only an operator hears of it."""
    context.chat.keep_state()
    if context.chat.by_operator and (found := await _followable(context, channel.id)):
        context.show(views.offer(context.words, found))


async def accept_offer(context: Context, channel: int) -> None:
    if found := await _followable(context, channel):
        order = following.usual_order(context.chat, found)
        following.follow(context.chat, found)
        if order.name not in busy_catalogs(context.service):  # Else this is a double tap.
            submit(context, order)


async def follow(context: Context, order: Load, username: str, *, names_source: bool) -> None:
    if found := await _followable(context, username):
        source = (
            order.source if names_source else following.source_name(context.chat, order.name, found)
        )
        following.follow(context.chat, found)
        submit(context, replace(order, channel=found.id, source=source))


def take_post(context: Context) -> bool:
    """A forward adds a post that the bot lacks, and a link or a repeat shows what became of one.
    False for a message that is about no post of a known channel."""
    chat, event = context.chat, context.event
    named = (event.channel.id, event.forwarded.id) if event.channel and event.forwarded else None
    channel, post = named or following.linked_post(chat, event.text) or (0, 0)
    known, source = following.known(context.service, channel), following.source_of(chat, channel)
    count = None
    if event.channel and event.forwarded and known and known.is_followed:
        count = following.take_forwarded(chat, event.channel, event.forwarded)
    if count is not None:
        screen = views.forwarded(context.words, source, count)
    elif known and source:
        posts = following.latest(chat, channel, post, views.PAGE_SIZE + 1)
        screen = views.posts(context.words, source, known, posts)
    else:
        return False
    # A hundred forwards leave one reply, at the foot of the chat.
    context.outcome.replies.append(Reply(chat.id, screen, slot="forwarded", moves=True))
    return True


async def list_posts(
    context: Context, opened: OpenCatalog, source: int | None = None, up_to: int = NEWEST
) -> None:
    await judge(context, opened, source, up_to)


async def judge(
    context: Context,
    opened: OpenCatalog,
    source: int | None,
    up_to: int,
    post: int = 0,
    is_listed: int = False,
) -> None:
    own = _find(context, opened, source)
    if not (own and own.channel):
        say(context, "channel-none")
        return
    posts = following.latest(context.chat, own.channel.id, up_to, views.PAGE_SIZE + 1)
    if post:
        following.judge(context.chat, own.channel.id, post, is_listed=bool(is_listed))
        fate = "listed" if is_listed else "removed"
        posts = [x._replace(fate=fate) if x.post.id == post else x for x in posts]
    context.show(views.posts(context.words, own.source, own.channel, posts))


async def set_expiry(context: Context, opened: OpenCatalog, source: int, days: int) -> None:
    if (own := _find(context, opened, source)) and days > 0:
        own = own._replace(source=following.set_expiry(context.chat, own.source, days))
    sources.show_changed(context, opened, own)


async def restrict(context: Context, opened: OpenCatalog, source: int | None = None) -> None:
    """To the subscribers of this source's channel. Without one, the catalog is open again."""
    own = source and _find(context, opened, source)
    channel = own.source.channel if own else None
    managing.show_entry(context, following.restrict(context.chat, opened.entry, channel))


async def show_pin(context: Context, opened: OpenCatalog) -> None:
    for screen in views.pin(context.words, opened.entry, context.host.link(opened.entry)):
        context.show(screen, anew=True)


def _find(context: Context, opened: OpenCatalog, source: int | None) -> health.Health | None:
    every = context.service.health(opened.entry)
    return next((x for x in every if x.channel and source in (None, x.source.id)), None)


async def _followable(context: Context, which: int | str) -> Channel | None:
    found = await context.host.front_end.channel(which)
    if isinstance(found, str):
        say(context, found)
        return None
    return found
