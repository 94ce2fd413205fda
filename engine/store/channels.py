"""Channels and their posts. A channel's items are worked out from these at every refresh."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.importer.channel.posts import MOST_POSTS, Channel, Post
from engine.store.database import Connection, in_batches
from engine.store.rows import as_list, first

# Updates may come twice or out of order, and an export or a forward lacks what a live post had.
_SAVE = """INSERT INTO posts SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, NULL, NULL
    FROM channels WHERE id = ?1
    ON CONFLICT DO UPDATE SET text = ?4, edited = ?5, photo = coalesce(?6, photo),
        reply_to = coalesce(?8, reply_to), renewed_at = max(renewed_at, ?10)
    WHERE ?5 >= edited"""


class StoredChannel(NamedTuple):
    id: int
    title: str
    username: str | None
    is_followed: bool
    changes: int

    @property
    def channel(self) -> Channel:
        return Channel(*self[:3])


class StoredPost(NamedTuple):
    post: Post
    renewed_at: float
    verdict: bool | None
    fate: str | None


def get(db: Connection, channel: int | None) -> StoredChannel | None:
    return first(db, StoredChannel, "channels WHERE id = ?", channel)


def by_username(db: Connection, username: str) -> StoredChannel | None:
    return first(db, StoredChannel, "channels WHERE username = ? COLLATE NOCASE", username)


def add(db: Connection, channel: Channel) -> None:
    db.execute("INSERT OR IGNORE INTO channels (id, title, username) VALUES (?, ?, ?)", channel)


def follow(db: Connection, channel: Channel) -> None:
    add(db, channel)
    db.execute("UPDATE channels SET is_followed = 1 WHERE id = ?", (channel.id,))
    _changed(db, channel)


def unfollow(db: Connection, channel: int, cause: str) -> None:
    """The operators hear of it, as of any source's trouble."""
    statement = "UPDATE channels SET is_followed = 0 WHERE id = ? AND is_followed"
    if db.execute(statement, (channel,)).rowcount:
        statement = "UPDATE sources SET trouble = ?, reminded_at = 0 WHERE channel = ?"
        db.execute(statement, (cause, channel))


def receive(db: Connection, channel: Channel, post: Post) -> None:
    """Nothing is kept of a channel that is not followed."""
    if (known := get(db, channel.id)) and known.is_followed:
        db.execute(_SAVE, (channel.id, *post, max(post.time, post.edited)))
        _changed(db, channel)


def add_history(db: Connection, channel: int, posts: Sequence[Post], shift: float) -> None:
    """`shift` is added to their times for expiry. An export also shows which posts were deleted."""
    in_batches(db, _SAVE, ((channel, *post, post.time + shift) for post in posts))
    db.execute(
        "DELETE FROM posts WHERE channel = ? AND id BETWEEN ? AND ?"
        " AND id NOT IN (SELECT value FROM json_each(?))",
        (channel, posts[0].id, posts[-1].id, as_list(post.id for post in posts)),
    )
    _count_change(db, channel)


def renew(db: Connection, channel: int, post: int) -> None:
    db.execute(
        "UPDATE posts SET renewed_at = unixepoch() WHERE channel = ? AND id = ?", (channel, post)
    )


def judge(db: Connection, channel: int, post: int, verdict: bool) -> None:
    """Restoring a post also gives it its full time again."""
    db.execute(
        "UPDATE posts SET verdict = ?3, renewed_at = iif(?3, unixepoch(), renewed_at),"
        " fate = iif(?3, 'listed', 'removed') WHERE channel = ?1 AND id = ?2",
        (channel, post, verdict),
    )
    _count_change(db, channel)


def posts(db: Connection, channel: int, since: float, fewest: int) -> list[StoredPost]:
    """Oldest first: those renewed since a moment, and the latest `fewest` in any case."""
    latest = "SELECT id FROM posts WHERE channel = ?1 ORDER BY id DESC LIMIT ?3"
    return _posts(db, f"(renewed_at >= ?2 OR id IN ({latest})) ORDER BY id", channel, since, fewest)


def with_text(db: Connection, channel: int, up_to: int, most: int) -> list[StoredPost]:
    """Newest first."""
    return _posts(db, "id <= ?2 AND text != '' ORDER BY id DESC LIMIT ?3", channel, up_to, most)


def count(db: Connection, channel: int) -> int:
    query = "SELECT count(*) FROM posts WHERE channel = ? AND text != ''"
    return int(db.execute(query, (channel,)).fetchone()[0])


def note_fates(db: Connection, channel: int, fates: Iterable[tuple[int, str]]) -> None:
    statement = "UPDATE posts SET fate = ?3 WHERE channel = ?1 AND id = ?2"
    in_batches(db, statement, ((channel, *fate) for fate in fates))
    oldest = "SELECT id FROM posts WHERE channel = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2"
    db.execute(f"DELETE FROM posts WHERE channel = ?1 AND id <= ({oldest})", (channel, MOST_POSTS))


def remove_unused(db: Connection) -> None:
    """Those that were followed for a catalog which then could not be made."""
    unused = "id NOT IN (SELECT channel FROM sources WHERE channel NOT NULL)"
    is_waiting = "EXISTS (SELECT 1 FROM jobs)"
    db.execute(f"DELETE FROM channels WHERE is_followed AND {unused} AND NOT {is_waiting}")


def _posts(db: Connection, where: str, *values: object) -> list[StoredPost]:
    names = ", ".join((*Post._fields, *StoredPost._fields[1:]))
    rows = db.execute(f"SELECT {names} FROM posts WHERE channel = ?1 AND {where}", values)
    return [StoredPost(Post._make(row[:-3]), *row[-3:]) for row in rows]


def _changed(db: Connection, channel: Channel) -> None:
    db.execute("UPDATE channels SET title = ?2, username = ?3 WHERE id = ?1", channel)
    _count_change(db, channel.id)


def _count_change(db: Connection, channel: int) -> None:
    statement = "UPDATE channels SET changes = changes + 1, changed_at = ? WHERE id = ?"
    db.execute(statement, (time.time(), channel))
