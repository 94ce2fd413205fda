"""What an operator can do to a catalog without reading a file. Each returns how it then stands."""

import asyncio
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from engine.catalog.versions import compare
from engine.errors import CatalogError
from engine.service.alerts.news import in_other_units, repriced
from engine.service.catalogs import contents, shares
from engine.service.catalogs.lock import exclusive
from engine.service.catalogs.recognising import recognise
from engine.service.catalogs.requests import managed
from engine.service.catalogs.succession import moves_of, pass_on
from engine.service.chats.chat import Chat
from engine.service.directory import Directory
from engine.store import alerts, catalogs, departures, news, sources
from engine.store.catalogs import Entry
from engine.store.database import Connection, connect, transaction
from engine.store.sources import Source
from engine.store.writer import Write


def set_listed(chat: Chat, entry: Entry, listed: bool) -> Entry:
    chat.write(partial(catalogs.update, catalog=entry.id, listed=listed))
    return entry._replace(listed=listed)


def set_schedule(chat: Chat, source: Source, hours: float) -> Source:
    chat.write(partial(sources.update, source=source.id, refresh_hours=hours))
    return source._replace(refresh_hours=hours)


def reject_held(chat: Chat, source: Source) -> Source:
    chat.write(lambda db: sources.update(db, source.id, **sources.NOT_HELD))
    return source._replace(held=None, trouble=None)


def dismiss_trouble(chat: Chat, source: Source) -> Source:
    """The source has no pace until its loads show one again."""
    chat.write(partial(sources.forget_arrivals, source=source.id))
    return reject_held(chat, source)._replace(expected_by=None)


def is_all_that_changed(directory: Directory, entry: Entry, source: str) -> bool:
    """Whether rolling this source back is the same as rolling the catalog back: it is the only
    one, or the last change added or removed it."""
    now, before = (
        shares.of(directory.db, x).keys() for x in (entry.version, entry.previous or entry.version)
    )
    return source in now ^ before or {source} == now == before


async def roll_back(chat: Chat, entry: Entry) -> None:
    if entry.previous is not None:
        chat.write(await asyncio.to_thread(_way_back, chat.service.path, entry, entry.previous))


def store_rollback(database: Path, name: str) -> Entry:
    """For the command line."""
    with exclusive(database) as db:
        entry = managed(db, name)
        if entry.previous is None:
            raise CatalogError(f"{entry.name} has no previous version.")
        write = _way_back(database, entry, entry.previous)
        with transaction(db):
            write(db)
        return managed(db, name)


def drop(chat: Chat, entry: Entry) -> None:
    chat.write(partial(catalogs.drop, catalog=entry.id))
    chat.lose(entry.id)


def _way_back(database: Path, entry: Entry, previous: int) -> Write:
    """What people saved, hid or were told goes back with the items."""
    with closing(connect(database)) as db:
        current, earlier = contents.read(db, entry.version), contents.read(db, previous)
        moves, left = [], []
        for source in current.keys() & earlier.keys():
            if current[source].member.catalog.ids != (ids := earlier[source].member.catalog.ids):
                editions = current[source].edition(db), earlier[source].edition(db)
                past = recognise(source, *editions, lambda *_: [])
                moves += moves_of(source, past, ids)
                left += past.departures
        # Their ids must not go to other items. For listings that stay, these rows mean nothing.
        departures.add(db, entry.id, left, time.time())
    now, before = contents.whole(current), contents.whole(earlier)
    wrong, other_units = (
        repriced(now, before, compare(now, before), moves),
        in_other_units(now, before),
    )

    def write(db: Connection) -> None:
        if catalogs.roll_back(db, entry.id, entry.version):
            pass_on(db, entry.id, now, before, moves)
            alerts.forget_prices(db, entry.id, wrong)
            news.forget_amounts(db, entry.id, other_units)
            sources.restore(db, entry.id, earlier)

    return write
