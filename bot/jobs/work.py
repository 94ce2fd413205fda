"""An operator's order, carried out. The command line calls it, and the bot through `child.py`."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from bot.web.redacting import shown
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
    Fix,
    Load,
    Loaded,
    Progress,
    Remove,
    Restore,
)
from engine.service.storage import connect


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
        upkeep.note_failure(database, order, cause)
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


def preview(database: Path, fixes: Sequence[Fix], language: str) -> Loaded:
    from bot.chat.views.operators import proposals  # Most jobs need no words.
    from bot.chat.views.words import words_for

    catalog = upkeep.preview(database, *fixes)
    return Loaded(0, len(catalog), sample=proposals.sample(words_for(language), catalog))


def _from_file(order: Load, file: Path, progress: Callable[[Progress], None]) -> Delivery:
    content = read_bytes(file)
    progress(Progress("reading", len(content) / 1e6))
    return Delivery(read_table(content, order.file_name, order.encoding), _ends_mid_line(content))


def _from_address(
    database: Path, order: Load, allow_hosts: Collection[str], progress: Callable[[Progress], None]
) -> Delivery | None:
    from bot.web.feeds import read_feed  # aiohttp is slow to import.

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
        upkeep.note(database, f"{what} failed. {error}", failed=True)
        raise
    if loaded.held:
        line = f"{what} is held. {loaded.suspicion}"
    else:
        line = (
            f"{what}: {loaded.added} added, {loaded.changed} changed, {loaded.removed} removed,"
            f" {loaded.size} items in all, in {time.monotonic() - start:.1f} s."
        )
    upkeep.note(database, line, failed=loaded.held)
    return loaded
