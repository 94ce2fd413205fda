"""How each source of a catalog is doing, for screens, scripts and metrics."""

import math
import time
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.service.catalogs import shares
from engine.service.catalogs.shares import Share
from engine.store import channels, sources
from engine.store.catalogs import Entry
from engine.store.channels import StoredChannel
from engine.store.database import Connection
from engine.store.sources import Source

__all__ = ["Health", "Share", "Source", "of"]

GRACE_SECONDS = 600  # For a refresh that is slow, or waits its turn.
# A pace is at least three gaps, and half of all, within a quarter of the usual one.
STEADY_GAPS = 3
STEADY_WITHIN = 0.25
FASTEST_PACE_SECONDS = 45  # Cron runs at most once a minute. Anything faster is a burst.


class Health(NamedTuple):
    source: Source
    share: Share  # Empty if a rollback took its items away.
    channel: StoredChannel | None = None

    @property
    def age(self) -> float:
        """Seconds since its items were last known to be current."""
        return max(time.time() - self.source.succeeded_at, 0)

    @property
    def is_scheduled(self) -> bool:
        return bool(self.source.url and self.source.refresh_hours)

    @property
    def is_stale(self) -> bool:
        overdue = self.age > 2 * self.source.refresh_hours * 3600 + GRACE_SECONDS
        return is_troubled(self.source) or (self.is_scheduled and overdue)


def is_troubled(source: Source) -> bool:
    """Its last load failed or was held, or its loads have stopped coming."""
    return bool(source.trouble) or (source.expected_by or math.inf) < time.time()


def expected_by(arrivals: Sequence[float]) -> float | None:
    """When the next of these loads is late. None unless they keep a pace, as cron's do.

    Pauses that recur, such as nights and weekends, are allowed for. The longest gap alone is
    not, since it may have been an outage.
    """
    gaps = sorted(later - earlier for earlier, later in pairwise(arrivals))
    usual = gaps[len(gaps) // 2] if gaps else 0
    steady = sum(abs(gap - usual) <= usual * STEADY_WITHIN for gap in gaps)
    if usual < FASTEST_PACE_SECONDS or steady < max(STEADY_GAPS, len(gaps) / 2):
        return None
    return arrivals[-1] + 2 * gaps[-2] + GRACE_SECONDS


def of(db: Connection, entry: Entry) -> list[Health]:
    given = shares.of(db, entry.version)
    return [
        Health(x, given.get(x.name, Share(0)), channels.get(db, x.channel))
        for x in sources.of(db, entry.id)
    ]
