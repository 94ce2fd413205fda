"""Choosing a channel, taking its posts in, and an operator's say over them."""

import re
import time
from functools import partial
from itertools import count

from anyascii import anyascii

from engine.catalog.model import MAIN
from engine.importer.channel.posts import PHOTO_PREFIX, Channel, Post, channel_id
from engine.service.catalogs.requests import Load
from engine.service.chats.chat import Chat
from engine.service.core import Service
from engine.store import catalogs, channels, sources
from engine.store.catalogs import Entry
from engine.store.channels import StoredChannel, StoredPost, receive
from engine.store.sources import Source
from engine.store.writer import Write

__all__ = ["PHOTO_PREFIX", "Channel", "Post", "StoredChannel", "StoredPost", "receive"]

LULL_SECONDS = 1.2  # Posts that come closer together than this are one refresh,
LONGEST_BURST = 200  # up to this many.
EXPIRY_SECONDS = 3600  # How often a quiet channel's posts are checked for their age.
PROTECTED = "The channel restricts saving content, and Telegram's terms forbid copying such posts."
REMOVED = "The bot is no longer an admin of the channel, so it gets no new posts. Add it again."
_POST_LINK = re.compile(r"(?:https?://)?t\.me/(?:c/(\d{1,15})|(?:s/)?(\w{4,32}))/(\d{1,9})\S*")


def due(service: Service) -> list[Source]:
    return sources.with_channels_due(
        service.db, time.time(), LULL_SECONDS, LONGEST_BURST, EXPIRY_SECONDS
    )


def known(service: Service, channel: int | None) -> StoredChannel | None:
    return channels.get(service.db, channel)


def follow(chat: Chat, channel: Channel) -> None:
    """Its posts are kept from now on, even before the load has made its catalog."""
    chat.write(partial(channels.follow, channel=channel))


def stop(channel: int, cause: str) -> Write:
    return partial(channels.unfollow, channel=channel, cause=cause)


def usual_order(chat: Chat, channel: Channel) -> Load:
    """For the catalog that has the channel already, or else a new one named after it."""
    if source := source_of(chat, channel.id):
        return Load(source.catalog_name, source=source.name, channel=channel.id)
    stem = _name_for(channel)
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return Load(next(x for x in names if not catalogs.by_name(chat.db, x)), channel=channel.id)


def source_name(chat: Chat, catalog: str, channel: Channel) -> str:
    """For an order that names none. A channel joins a catalog's other sources, and replaces
    none."""
    return _name_for(channel) if catalogs.by_name(chat.db, catalog) else MAIN


def source_of(chat: Chat, channel: int) -> Source | None:
    return next(iter(sources.with_channel(chat.db, channel)), None)


def linked_post(chat: Chat, text: str) -> tuple[int, int] | None:
    """The channel and the post, if the text is a link to a post of a known channel."""
    if not (link := _POST_LINK.fullmatch(text)):
        return None
    found = (
        channels.get(chat.db, channel_id(int(link[1])))
        if link[1]
        else channels.by_username(chat.db, link[2])
    )
    return found and (found.id, int(link[3]))


def take_forwarded(chat: Chat, channel: Channel, post: Post) -> int | None:
    """Adds a post from before the bot came. Returns how many the channel then has, or None for
    one that was known."""
    if any(x.post.id == post.id for x in latest(chat, channel.id, post.id, 1)):
        return None
    chat.write(partial(channels.receive, channel=channel, post=post))
    chat.write(partial(channels.renew, channel=channel.id, post=post.id))
    return channels.count(chat.db, channel.id) + bool(post.text)


def latest(chat: Chat, channel: int, up_to: int, most: int) -> list[StoredPost]:
    return channels.with_text(chat.db, channel, up_to, most)


def judge(chat: Chat, channel: int, post: int, *, is_listed: bool) -> None:
    chat.write(partial(channels.judge, channel=channel, post=post, verdict=is_listed))


def set_expiry(chat: Chat, source: Source, days: float) -> Source:
    chat.write(partial(sources.update, source=source.id, expire_days=days, refreshed_at=0))
    return source._replace(expire_days=days)


def restrict(chat: Chat, entry: Entry, channel: int | None) -> Entry:
    """To a channel's subscribers, or with None to nobody in particular."""
    chat.write(partial(catalogs.update, catalog=entry.id, subscribers_of=channel))
    return entry._replace(subscribers_of=channel)


def _name_for(channel: Channel) -> str:
    words = re.findall(
        r"[a-z0-9_]+", anyascii(re.sub(r"\W", " ", channel.username or channel.title)).lower()
    )
    return "-".join(words)[:26].strip("-") or "channel"
