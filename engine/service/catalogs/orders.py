"""An operator's order, carried out. The command line and the bot's child process call it."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from engine.catalog.cells import constant
from engine.errors import STORAGE_ERRORS, RatherError
from engine.importer.formats import read_pages
from engine.importer.reading import read_bytes, read_table
from engine.importer.table import NoItemsError
from engine.service.catalogs import schedule, upkeep
from engine.service.catalogs.loading import Delivery
from engine.service.catalogs.requests import (
    Accept,
    Condition,
    Load,
    Loaded,
    Progress,
    Remove,
    Restore,
)
from engine.store import operators, sources
from engine.store.database import connect
from engine.web.redacting import shown


def load(
    database: Path,
    order: Load,
    file: Path | None,
    allow_hosts: Collection[str],
    progress: Callable[[Progress], None] = lambda _: None,
) -> Loaded:
    """Nothing is written, not even a new database, until all of the source has been read."""

    def read_and_load() -> Loaded:
        try:
            if file:
                delivery: Delivery | None = _from_file(order, file, progress)
            elif order.channel:
                delivery = None
            else:
                delivery = _from_address(database, order, allow_hosts, progress)
        except NoItemsError:
            if not order.merge:
                raise
            delivery = Delivery(None)
        return upkeep.load(database, order, delivery, progress)

    origin = shown(order.url) if order.url else "a channel" if order.channel else "a file"
    with counted_against(database, order):
        what = f"Load of {order.name}/{order.source} from {origin}"
        return _logged(database, what, read_and_load)


@contextmanager
def counted_against(database: Path, order: Load) -> Iterator[None]:
    """A failure marks the order's source, so that the operators hear of it wherever it ran."""
    try:
        yield
    except Exception as error:
        is_worded = isinstance(error, (RatherError, *STORAGE_ERRORS))
        cause = str(error) if is_worded else f"The load stopped with {type(error).__name__}."
        _note_failure(database, order, cause)
        raise


def change(database: Path, order: Accept | Remove | Restore) -> Loaded:
    match order:
        case Accept():
            what = "Accepted refresh of"
        case Remove():
            what = f"Removal of {order.source} from"
        case Restore():
            what = f"Rollback of {order.source} in"
    return _logged(database, f"{what} {order.name}", partial(upkeep.change, database, order))


def _from_file(order: Load, file: Path, progress: Callable[[Progress], None]) -> Delivery:
    content = read_bytes(file)
    progress(Progress("reading", len(content) / 1e6))
    return Delivery(read_table(content, order.file_name, order.encoding), _ends_mid_line(content))


def _from_address(
    database: Path, order: Load, allow_hosts: Collection[str], progress: Callable[[Progress], None]
) -> Delivery | None:
    from engine.service.catalogs.feeds import read_feed  # aiohttp is slow to import.

    conditions: list[Condition] = []
    if database.exists():
        with closing(connect(database)) as db:
            conditions = schedule.conditions(db, order)
    progress(Progress("fetching", 0, 1))
    if (feed := read_feed(order.url or "", allow_hosts, conditions, progress)) is None:
        return None
    progress(Progress("reading", sum(map(len, feed.pages)) / 1e6))
    table = read_pages(feed.pages, feed.address)
    if feed.currency:
        table = table.with_column("Currency", constant(feed.currency, len(table)))
    return Delivery(table, _ends_mid_line(feed.pages[-1]), feed.conditions)


def _ends_mid_line(content: bytes) -> bool:
    is_gzip = content.startswith(b"\x1f\x8b")  # Its own checksum shows any cut.
    return not is_gzip and not content[-4:].rstrip(b"\0").endswith((b"\n", b"\r", b'"'))


def _logged(database: Path, what: str, work: Callable[[], Loaded]) -> Loaded:
    start = time.monotonic()
    try:
        loaded = work()
    except (RatherError, *STORAGE_ERRORS) as error:
        _note(database, f"{what} failed. {error}", failed=True)
        raise
    if loaded.held:
        line = f"{what} is held. {loaded.suspicion}"
    else:
        line = (
            f"{what}: {loaded.added} added, {loaded.changed} changed, {loaded.removed} removed,"
            f" {loaded.size} items in all, in {time.monotonic() - start:.1f} s."
        )
    _note(database, line, failed=loaded.held)
    return loaded


def _note(database: Path, line: str, *, failed: bool) -> None:
    """For the bot's log. A disk that takes no more must not hide why a load failed."""
    with suppress(RatherError, *STORAGE_ERRORS), closing(connect(database, create=False)) as db:
        operators.add_log(db, " ".join(line.split())[:1000], failed=failed)


def _note_failure(database: Path, order: Load, cause: str) -> None:
    with suppress(RatherError, *STORAGE_ERRORS), closing(connect(database, create=False)) as db:
        source = sources.by_name(db, order.name, order.source)
        # A scheduled load may have been overtaken by one from another address.
        if source and (source.url == order.url or not order.scheduled):
            sources.note_failure(db, source.id, cause[:2000])
