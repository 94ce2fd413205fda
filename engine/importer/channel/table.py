"""A channel's listings as a table, which is then read like any file's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from engine.catalog import cells
from engine.catalog.model import Role
from engine.catalog.notes import Note
from engine.importer.channel.facts import facts_of, tags_of, titles_of
from engine.importer.channel.posts import PHOTO_PREFIX, Channel, Export, Post
from engine.importer.channel.sorting import Fate, ReadPost, sort_posts
from engine.importer.table import LIST_SEPARATOR, Hint, NoItemsError, Schema, Table, number_text

PHOTO_SECONDS = 60  # Photos with no caption belong to the text that comes this soon after them.
_HINTS = {
    "Post": Hint(Role.ID),
    "Title": Hint(Role.TITLE),
    "Deal": Hint(Role.CATEGORY, is_kind=True),
    "Tags": Hint(Role.TAGS),
    "Link": Hint(Role.LINK),
    "Photo": Hint(Role.PHOTO),
    "Text": Hint(Role.DESCRIPTION),
    "Posted": Hint(Role.DATE, note=Note.POSTED),
}
_WARNINGS = {
    Fate.SEVERAL: "Posts left out for offering several items at once",
    Fate.OTHER: "Posts left out as adverts, notices or chatter",
    Fate.EXPIRED: "Posts left out as too old",
}


def of_export(export: Export) -> Table:
    read, currency = sort_posts(export.posts, {})
    if not any(x.fate is Fate.LISTED for x in read):
        raise NoItemsError("None of the channel's posts offers anything.")
    return replace(table_of(export.channel, export.posts, read, currency), export=export)


def table_of(
    channel: Channel, posts: Sequence[Post], read: Sequence[ReadPost], currency: str | None
) -> Table:
    """A row's number is its post's."""
    listings = [x for x in read if x.fate is Fate.LISTED]
    photos, has_deals = _photos(posts), len({x.deal for x in listings}) > 1
    rows = [
        facts
        | {
            "Post": f"post-{x.first.id}",
            "Title": title or f"Post {x.post.id}",
            "Price": _price(x, currency),
            "Deal": x.deal if has_deals and x.deal else "",
            "Tags": LIST_SEPARATOR.join(tags),
            "Link": channel.link(x.post.id),
            "Photo": PHOTO_PREFIX + photos[x.post.id] if x.post.id in photos else "",
            "Text": "\n".join(filter(None, x.text.split("\n"))),
            "Posted": f"{datetime.fromtimestamp(x.first.time, UTC):%Y-%m-%d}",
        }
        for x, title, facts, tags in zip(
            listings, titles_of(listings), facts_of(listings), tags_of(listings), strict=True
        )
    ]
    used = Counter(name for row in rows for name, text in row.items() if text)
    names = dict.fromkeys(["Post", "Title", "Price", *used])
    columns = {name: cells.encode([str(row.get(name, "")) for row in rows]) for name in names}
    hints = _HINTS | {"Price": Hint(Role.NUMBER, unit=currency, is_price=True)}
    lines = np.array([x.post.id for x in listings], np.int32)
    return Table(columns, lines, _warnings(read), hints=hints, schema=Schema.CHANNEL)


def _price(read: ReadPost, currency: str | None) -> str:
    if len(read.prices) != 1:
        return ""
    amount, own, *_ = read.prices[0]
    return number_text(amount) + ("" if own in (currency, None) else f" {own}")


def _photos(posts: Sequence[Post]) -> dict[int, str]:
    """By post: its album's first, its own, or the first of those just before it."""
    albums = {x.album: x.photo for x in reversed(posts) if x.album and x.photo}
    captioned = {x.album for x in posts if x.album and x.text}
    photos: dict[int, str] = {}
    waiting: Post | None = None
    for post in posts:
        is_fresh = waiting and post.time - waiting.time <= PHOTO_SECONDS
        earlier = waiting.photo if waiting and is_fresh else None
        if photo := albums.get(post.album or "") or post.photo or earlier:
            photos[post.id] = photo
        if post.text:
            waiting = None
        elif post.photo and not is_fresh and post.album not in captioned:
            waiting = post
    return photos


def _warnings(read: Sequence[ReadPost]) -> tuple[str, ...]:
    found = []
    for fate, what in _WARNINGS.items():
        if ids := [str(x.post.id) for x in read if x.fate is fate]:
            found.append(f"{what}: {len(ids):,} (the latest: {', '.join(ids[-5:])}).")
    return tuple(found)
