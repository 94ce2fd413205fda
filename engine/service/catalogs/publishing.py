"""Makes one source's change the catalog that people see.

The version and its news are written unpublished, in short transactions. Then one transaction flips
the pointer and takes people's marks along.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from engine.catalog.model import Catalog
from engine.catalog.versions import Changes, compare
from engine.errors import CatalogError
from engine.importer.refresh import Edition
from engine.service.alerts.news import find_news, in_other_units, repriced
from engine.service.catalogs import contents, histories, shares
from engine.service.catalogs.contents import Admission, Portions
from engine.service.catalogs.recognising import sold_out
from engine.service.catalogs.requests import Loaded
from engine.service.catalogs.succession import pass_on
from engine.store import alerts, catalogs, departures, news
from engine.store.catalogs import Entry
from engine.store.database import Connection, transaction


class SourceChange(NamedTuple):
    source: str
    before: Edition | None  # None for a new source,
    after: Edition | None  # and for one that is removed.
    is_rollback: bool = False


def publish(
    db: Connection,
    name: str,
    old: Entry | None,
    portions: Portions,
    change: SourceChange,
    remember: Callable[[int], None],
) -> Loaded:
    """`remember` is given the catalog's id, in the transaction that publishes."""
    if old is None:
        return _publish_first(db, name, change, remember)
    admitted = contents.with_edition(portions, *change[:3], partial(departures.find, db, old.id))
    after, earlier = admitted.portions, contents.whole(portions)
    catalog = contents.whole(after)
    changes, other_units = compare(earlier, catalog), in_other_units(earlier, catalog)
    joined = {move.old for move in admitted.moves if move.new in earlier.rows}
    counts = (len(changes.added), len(changes.changed), len({*changes.removed} - joined))
    is_same = not (any(counts) or joined or other_units) and portions.keys() == after.keys()
    is_same &= _facts(earlier) == _facts(catalog)
    if not is_same:  # Else a rollback would have nothing to go back to.
        after = _with_previous(db, old, portions, after, change.source)
    version = contents.write(db, old.id, after, catalog, old.version)
    found = _note_news(db, old, earlier, catalog, changes, admitted, is_quiet=change.is_rollback)
    pointers = {} if is_same else {"previous": old.version}
    wrong = repriced(earlier, catalog, changes, admitted.moves) if change.is_rollback else []
    with transaction(db):
        require_unmoved(db, old)
        catalogs.update(db, old.id, version=version, **pointers)
        pass_on(db, old.id, earlier, catalog, admitted.moves)
        news.forget_amounts(db, old.id, other_units)
        if wrong:
            alerts.forget_prices(db, old.id, wrong)
        remember(old.id)
    if not change.is_rollback:
        histories.record(db, old.id, catalog, found, time.time())
    own = admitted.edition.catalog.ids if admitted.edition else ()
    others = [x.member.catalog.rows for source, x in after.items() if source != change.source]
    twins = sum(any(item in rows for rows in others) for item in own) if others else 0
    return Loaded(
        old.id,
        len(catalog),
        False,
        *counts,
        source=change.source,
        is_new_source=change.source not in portions,
        twins=twins,
    )


def join_again(db: Connection, entry: Entry) -> None:
    """Gives a version that an earlier release stored its sources' offers, with no alerts."""
    portions = contents.read(db, entry.version)
    version = contents.write(db, entry.id, portions, contents.whole(portions), entry.version)
    with transaction(db):
        if (now := catalogs.by_id(db, entry.id)) and now.version == entry.version:
            catalogs.update(db, entry.id, version=version, announced=version)


def require_unmoved(db: Connection, old: Entry | None) -> None:
    now = old and catalogs.by_id(db, old.id)
    if old and (now is None or now.version != old.version):
        raise CatalogError(f"{old.name} was rolled back or dropped meanwhile. Nothing was changed.")


def _publish_first(
    db: Connection, name: str, change: SourceChange, remember: Callable[[int], None]
) -> Loaded:
    assert change.after
    portions = contents.first(change.source, change.after)
    catalog, catalog_id = contents.whole(portions), catalogs.reserve(db, name)
    version = contents.write(db, catalog_id, portions, catalog, None)
    with transaction(db):
        catalogs.update(db, catalog_id, version=version, announced=version)
        remember(catalog_id)
    size = len(catalog)
    return Loaded(catalog_id, size, True, size, source=change.source, is_new_source=True)


def _with_previous(
    db: Connection, old: Entry, before: Portions, after: Portions, changed: str
) -> Portions:
    """Notes what a rollback of each source goes back to. Until a catalog has a second source,
    that is its own previous version."""
    previous = {name: portion.share.previous for name, portion in before.items()}
    if len(before) == 1 and old.previous and shares.of(db, old.previous).keys() == before.keys():
        previous = dict.fromkeys(before, old.previous)
    if changed in before:
        previous[changed] = before[changed].share.version or old.version
    return {
        name: portion._replace(share=replace(portion.share, previous=previous.get(name)))
        for name, portion in after.items()
    }


def _note_news(
    db: Connection,
    entry: Entry,
    old: Catalog,
    new: Catalog,
    changes: Changes,
    admitted: Admission,
    *,
    is_quiet: bool,
) -> news.News:
    """None of this takes effect unless the version is published."""
    now, source, look_up = time.time(), admitted.source, partial(departures.absent, db, entry.id)
    found, left = find_news(old, new, changes, admitted.moves, admitted.copies, look_up)
    is_wanted = not is_quiet and alerts.anyone_listens(db, entry.id)
    news.replace_round(db, entry.id, entry.news_round + 1, found if is_wanted else {})
    departures.add(db, entry.id, admitted.departures, now)
    departures.add_absent(db, entry.id, left, now)
    if admitted.edition:
        marked = sold_out(source, admitted.edition, partial(departures.find, db, entry.id))
        departures.mark_sold_out(db, entry.id, marked)
    return found


def _facts(catalog: Catalog) -> set[str]:
    return {column.name for column in catalog.facts}
