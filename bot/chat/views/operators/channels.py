"""A channel, as its operator sees it."""

from collections.abc import Sequence

from bot.chat.buttons import Act, button
from bot.chat.views.general import confirmation
from bot.chat.views.text import cut, in_rows, lines, linked
from bot.chat.views.words import Words, words_for
from bot.events import Button, Screen
from engine.service.catalogs.health import Source
from engine.service.channels.following import Channel, StoredChannel, StoredPost
from engine.service.records import Entry

EXPIRIES = (7, 14, 30, 90)  # In days.
PAGE_SIZE = 8


def offer(words: Words, channel: Channel) -> Screen:
    yes = words.button("button-yes-follow", Act.FOLLOW, channel.id)
    return confirmation(words, words("channel-offer", channel=cut(channel.title, 60)), yes)


def standing(words: Words, source: Source, channel: StoredChannel) -> list[str]:
    message = "channel-followed" if channel.is_followed else "channel-exported"
    return [
        words(message, channel=cut(channel.title, 60)),
        words("channel-expiry", days=source.expire_days),
    ]


def controls(words: Words, source: Source) -> list[list[Button]]:
    expiries = [
        button(
            "✓ " * (days == source.expire_days) + words.plain("button-days", days=days),
            Act.EXPIRY,
            source.catalog,
            source.id,
            days,
        )
        for days in EXPIRIES
    ]
    return [expiries, [words.button("button-posts", Act.POSTS, source.catalog, source.id)]]


def audience(words: Words, entry: Entry, followed: Source | None) -> list[list[Button]]:
    """Only a channel's admin can ask Telegram who its subscribers are."""
    row = [words.button("button-pin", Act.PIN, entry.id)] if followed else []
    if entry.subscribers_of:
        row.append(words.button("button-open-to-all", Act.SUBSCRIBERS, entry.id))
    elif followed:
        row.append(words.button("button-subscribers-only", Act.SUBSCRIBERS, entry.id, followed.id))
    return [row] if row else []


def pin(words: Words, entry: Entry, link: str) -> list[Screen]:
    """A forwarded message keeps a button that is a link."""
    own = words_for(entry.language) if entry.language else words
    post = Screen(
        lines(own("pin-post", link=link)), [[Button(own.plain("button-pin-open"), url=link)]]
    )
    return [Screen(lines(words("pin-how"))), post]


def forwarded(words: Words, source: Source | None, count: int) -> Screen:
    """A channel has no source until its first load has ended."""
    text = lines(words("channel-forwarded", count=count))
    if not source:
        return Screen(text)
    posts = words.button("button-posts", Act.POSTS, source.catalog, source.id)
    return Screen(text, [[posts, _manage(words, source)]])


def posts(
    words: Words, source: Source, channel: StoredChannel, found: Sequence[StoredPost]
) -> Screen:
    """`found` has one more than a page, if there are older ones."""
    shown, place = found[:PAGE_SIZE], (source.catalog, source.id)
    parts: list[str] = [
        words("posts-heading" if shown else "posts-none", channel=cut(channel.title, 60))
    ]
    buttons = []
    for post, _, _, fate in shown:
        link = linked(f"#{post.id}", channel.channel.link(post.id))
        parts += ["", link + " " + words(f"fate-{fate or 'waiting'}"), cut(post.text, 90)]
        if fate != "reposted":
            label = words.plain(
                "button-post-remove" if fate == "listed" else "button-post-restore",
                number=str(post.id),
            )
            buttons.append(
                button(label, Act.JUDGE_POST, *place, shown[0].post.id, post.id, fate != "listed")
            )
    older = [words.button("button-more", Act.POSTS, *place, x.post.id) for x in found[PAGE_SIZE:]]
    return Screen(lines(*parts), [*in_rows(buttons, 2), [*older, _manage(words, source)]])


def _manage(words: Words, source: Source) -> Button:
    return words.button("button-manage", Act.MANAGE, source.catalog)
