"""Where each catalog's items come from, and how each source is doing."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.store.database import Connection
from engine.store.rows import first, select, update_row

EXPIRE_DAYS = 14.0
KEPT_ARRIVALS = 1000
NOT_HELD = {"held": None, "held_url": None, "held_merges": None, "trouble": None}


class Source(NamedTuple):
    id: int
    catalog: int
    catalog_name: str
    name: str
    corrections: bytes | None
    url: str | None
    merges: bool
    expire_days: float
    refresh_hours: float
    refreshed_at: float
    succeeded_at: float
    conditions: bytes | None
    conditions_at: float
    held: int | None
    held_url: str | None
    held_merges: bool | None
    trouble: str | None
    reminded_at: float
    expected_by: float | None
    channel: int | None
    changes_read: int


_PUBLISHED = """(SELECT s.*, c.name AS catalog_name FROM sources s JOIN catalogs c
    ON c.id = s.catalog WHERE c.name IS NOT NULL AND c.version IS NOT NULL)"""


def every(db: Connection) -> list[Source]:
    return select(db, Source, f"{_PUBLISHED} ORDER BY catalog_name, id")


def of(db: Connection, catalog: int) -> list[Source]:
    return select(db, Source, f"{_PUBLISHED} WHERE catalog = ? ORDER BY id", catalog)


def by_name(db: Connection, catalog_name: str, name: str) -> Source | None:
    where = "WHERE catalog_name = ? AND name = ?"
    return first(db, Source, f"{_PUBLISHED} {where}", catalog_name, name)


def with_channel(db: Connection, channel: int) -> list[Source]:
    return select(db, Source, f"{_PUBLISHED} WHERE channel = ? ORDER BY id", channel)


def with_channels_due(
    db: Connection, now: float, lull: float, most: int, every: float
) -> list[Source]:
    """A burst of posts has been over for `lull`, or has brought over `most`. Posts also expire,
    so each is due after `every` in any case. One that failed waits a minute."""
    where = """JOIN (SELECT id AS own, changes, changed_at FROM channels) ON own = channel
        WHERE abs(?1 - refreshed_at) > ?4 OR (changes != changes_read
            AND (trouble IS NULL OR ?1 - refreshed_at > 60)
            AND (abs(?1 - changed_at) > ?2 OR changes - changes_read > ?3))"""
    return select(db, Source, f"{_PUBLISHED} {where}", now, lull, most, every)


def put(db: Connection, catalog: int, name: str, **fields: object) -> int:
    """Adds the source if it is new. Returns its id."""
    db.execute(
        "INSERT OR IGNORE INTO sources (catalog, name, expire_days, succeeded_at)"
        " VALUES (?, ?, ?, unixepoch())",
        (catalog, name, EXPIRE_DAYS),
    )
    query = "SELECT id FROM sources WHERE catalog = ? AND name = ?"
    source = int(db.execute(query, (catalog, name)).fetchone()[0])
    update(db, source, **fields)
    return source


def update(db: Connection, source: int, **fields: object) -> None:
    update_row(db, "sources", source, fields)


def restore(db: Connection, catalog: int, names: Iterable[str]) -> None:
    """After a rollback to a version with these sources, which no server's answer describes."""
    db.execute("UPDATE sources SET conditions = NULL WHERE catalog = ?", (catalog,))
    for name in names:
        put(db, catalog, name)


def remove(db: Connection, catalog: int, name: str) -> None:
    db.execute("DELETE FROM sources WHERE catalog = ? AND name = ?", (catalog, name))


def note_failure(db: Connection, source: int, cause: str) -> None:
    """The operators hear at once of the first failure in a row."""
    db.execute(
        "UPDATE sources SET trouble = ?, reminded_at = iif(trouble IS NULL, 0, reminded_at)"
        " WHERE id = ?",
        (cause, source),
    )


def note_arrival(db: Connection, source: int, now: float) -> list[float]:
    """Returns the times of its latest arrivals, in order."""
    db.execute("INSERT OR IGNORE INTO arrivals VALUES (?, ?)", (source, now))
    rows = db.execute("SELECT time FROM arrivals WHERE source = ? ORDER BY time", (source,))
    times = [time for (time,) in rows if time <= now][-KEPT_ARRIVALS:]
    outside = "DELETE FROM arrivals WHERE source = ? AND time NOT BETWEEN ? AND ?"
    db.execute(outside, (source, times[0], now))
    return times


def forget_arrivals(db: Connection, source: int) -> None:
    db.execute("DELETE FROM arrivals WHERE source = ?", (source,))
    update(db, source, expected_by=None)
