"""What work is due. It is all found in the database, so a restart loses none."""

import time
from collections.abc import Container
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec

from engine.service.catalogs import crowd, rescaling
from engine.service.catalogs.health import is_troubled
from engine.service.catalogs.lock import is_loading
from engine.service.catalogs.requests import Condition, Load
from engine.service.channels import following
from engine.service.core import Service
from engine.service.giving_way import courteously
from engine.store import catalogs, chores, erasure, operators, sources, versions
from engine.store.database import Connection, connect
from engine.store.sources import Source
from engine.store.writer import Write

REMINDER_SECONDS = 86400
CLOCK_SLACK_SECONDS = 60


def add_job(content: bytes) -> Write:
    return partial(operators.add_job, content=content)


def waiting_jobs(service: Service) -> list[tuple[int, bytes]]:
    return operators.jobs(service.db)


def finish_job(job: int) -> Write:
    return partial(operators.finish_job, job=job)


def due_refreshes(service: Service) -> list[Source]:
    every = _sources(service.db, chores.with_feeds(service.db))
    scheduled = (x for x in every if x.url and x.refresh_hours)
    due = [x for x in scheduled if _has_passed(x.refresh_hours * 3600, x.refreshed_at)]
    due.sort(key=lambda source: (bool(source.trouble), source.refreshed_at))
    return [*following.due(service), *due]


def refresh_failed(source: Source, cause: str) -> Write:
    """Also for a child that died, and so could not note its own failure."""

    def write(db: Connection) -> None:
        now = sources.by_name(db, source.catalog_name, source.name)
        if now and now.url == source.url:
            sources.note_failure(db, source.id, cause)
            sources.update(db, source.id, refreshed_at=time.time())

    return write


def due_reminders(service: Service, in_hand: Container[str]) -> list[Source]:
    """`in_hand` has the catalogs with an operator's job, which reports its own trouble."""
    found = _sources(service.db, chores.with_trouble(service.db, time.time()))
    troubled = [x for x in found if is_troubled(x) and x.catalog_name not in in_hand]
    due = [source for source in troubled if _has_passed(REMINDER_SECONDS, source.reminded_at)]
    return due if due and service.operators() else []


def reminded(catalog: str, name: str) -> Write:
    def write(db: Connection) -> None:
        if source := sources.by_name(db, catalog, name):
            sources.update(db, source.id, reminded_at=time.time())

    return write


def conditions(db: Connection, order: Load) -> list[Condition]:
    """Now and then a feed is read whatever its server says, since items also expire with time."""
    source = sources.by_name(db, order.name, order.source)
    if not (source and source.conditions) or (source.url, source.merges) != (
        order.url,
        order.merge,
    ):
        return []
    days = min((order.expire_days or source.expire_days) / 10, 1)
    if _has_passed(days * 86400, source.conditions_at):
        return []
    return msgspec.json.decode(source.conditions, type=list[Condition])


def unlogged(service: Service) -> tuple[list[tuple[bool, str]], Write]:
    """Whether each load failed, and its line. Then the write that marks them logged."""
    rows = operators.unlogged(service.db)
    return [row[1:] for row in rows], partial(operators.clear_log, up_to=rows[-1][0] if rows else 0)


def remember_username(name: str) -> Write:
    return partial(operators.set_username, name=name)


def has_unscreened_news(service: Service) -> bool:
    """A load decides its own alerts. This covers an accepted version, and a load cut short."""
    return bool(chores.unannounced(service.db)) and not is_loading(service.path)


def tidy_if_quick(database: Path, current_scalings: set[int]) -> bool:
    """False if there is work for `upkeep.tidy`. For a thread, so it has its own connection."""
    with closing(connect(database)) as db:
        behind = crowd.behind(db)
        if (
            catalogs.dropped(db)
            or erasure.is_due(db)
            or rescaling.any_is_due(db, current_scalings)
            or (versions.has_leftovers(db) and not is_loading(database))
            or not crowd.is_quick(db, behind)
        ):
            return False
        if behind or crowd.paused_chats(db, 1):
            courteously(crowd.catch_up, db)
        return True


def _sources(db: Connection, of_catalogs: list[int]) -> list[Source]:
    return [source for catalog in of_catalogs for source in sources.of(db, catalog)]


def _has_passed(seconds: float, since: float) -> bool:
    """A moment in the future was noted by a clock that was ahead, and is not waited for."""
    return not -CLOCK_SLACK_SECONDS < time.time() - since < seconds
