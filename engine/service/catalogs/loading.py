"""Turns a file into a published version. Runs beside the bot, in a process of its own.

A version is written unpublished, in short transactions; then one pointer flips. Callers hold
`lock.exclusive`, and call `announce` before and after.
"""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec

from engine.catalog.model import Catalog
from engine.catalog.versions import compare
from engine.errors import CatalogError
from engine.importer.corrections import Corrections
from engine.importer.refresh import Edition, refresh
from engine.importer.sources.suspicion import suspicion
from engine.importer.table import Table
from engine.service.alerts.news import in_other_units
from engine.service.catalogs import contents
from engine.service.catalogs.contents import Portions
from engine.service.catalogs.health import expected_by
from engine.service.catalogs.requests import (
    Accept,
    Condition,
    Load,
    Loaded,
    Progress,
    Remove,
    named,
)
from engine.store import catalogs, news, sources
from engine.store.catalogs import Entry
from engine.store.database import Connection, transaction
from engine.store.sources import NOT_HELD, Source


class Delivery(NamedTuple):
    table: Table | None  # None for a merge that brings nothing.
    ends_mid_line: bool = False
    conditions: Sequence[Condition] = ()


def load(
    db: Connection,
    order: Load,
    delivery: Delivery | None,
    progress: Callable[[Progress], None] = lambda _: None,
) -> Loaded:
    """Creates or refreshes one source of a catalog. No delivery means that nothing has changed."""
    old, source = catalogs.by_name(db, order.name), sources.by_name(db, order.name, order.source)
    if (order.scheduled or not delivery) and not (source and source.url == order.url):
        raise CatalogError(f"{order.name} no longer comes from this address.")
    now = time.time()
    options = {"expire_days": order.expire_days, "refresh_hours": order.refresh_hours}
    fields: dict[str, object] = {name: x for name, x in options.items() if x is not None}

    def remember(catalog: int) -> None:
        source_id = sources.put(db, catalog, order.source, **fields)
        if "succeeded_at" in fields and not order.scheduled:
            _note_arrival(db, source_id, now)
        if order.listed is not None:
            catalogs.update(db, catalog, listed=order.listed)

    progress(Progress("understanding", len(delivery.table or ()) if delivery else 0))
    portions = contents.read(db, old.version) if old and delivery else {}
    before = portions[order.source].edition() if order.source in portions else None
    if delivery is None or (delivery.table is None and before is None):
        if old and source:
            fields |= _succeeded(order.url, order.merge, now)
            with transaction(db):
                remember(old.id)
        catalog, size = (old.id, old.size) if old else (0, 0)
        return Loaded(catalog, size, source=order.source, is_void=source is None)
    undone = contents.read(db, old.previous) if old and old.previous and old.rolled_back else {}
    edition = refresh(
        before,
        delivery.table,
        corrections_of(source),
        merge=order.merge,
        expire_days=order.expire_days or (source.expire_days if source else sources.EXPIRE_DAYS),
        now=now,
        prefix=f"{order.source}:" if old else "",
        undone=undone[order.source].edition() if order.source in undone else None,
        taken={
            x for name, p in portions.items() if name != order.source for x in p.member.catalog.ids
        },
    )
    cause = suspicion(before, edition, ends_mid_line=delivery.ends_mid_line) if before else None

    progress(Progress("saving", len(edition.catalog)))
    if old and cause and not order.accept:
        held = contents.hold(db, old.id, order.source, edition, old.version)
        fields |= {"held": held, "held_url": order.url, "held_merges": order.merge}
        fields |= {"trouble": cause, "conditions": None} | (
            {"refreshed_at": now} if order.url else {}
        )
        fields |= {} if _is_known(source, cause) else {"reminded_at": 0}
        with transaction(db):
            require_unmoved(db, old)
            remember(old.id)
        return Loaded(old.id, old.size, suspicion=cause, held=True, source=order.source)
    conditions = msgspec.json.encode(delivery.conditions) if delivery.conditions else None
    fields |= _succeeded(order.url, order.merge, now)
    fields |= {"conditions": conditions, "conditions_at": now}
    loaded = _replace(db, order.name, old, portions, order.source, edition, remember)
    return replace(loaded, suspicion=cause)


def accept(db: Connection, order: Accept) -> Loaded:
    old = named(db, order.name)
    source = next((x for x in sources.of(db, old.id) if x.held == order.held), None)
    if source is None:
        raise CatalogError("That version is no longer waiting.")
    edition = contents.read(db, order.held)[source.name].edition()
    fields = _succeeded(source.held_url, bool(source.held_merges), time.time())

    def remember(catalog: int) -> None:
        sources.update(db, source.id, **fields)

    portions = contents.read(db, old.version)
    return _replace(db, order.name, old, portions, source.name, edition, remember)


def remove(db: Connection, order: Remove) -> Loaded:
    """Takes a source and its items away. A rollback brings the items back."""
    old = named(db, order.name)
    portions = contents.read(db, old.version)
    rest = {name: portion for name, portion in portions.items() if name != order.source}
    if not rest:
        raise CatalogError(f"{order.source} is all that {old.name} has. /drop deletes a catalog.")
    if rest.keys() == portions.keys() and not sources.by_name(db, old.name, order.source):
        raise CatalogError(f"{old.name} has no source {order.source}. It has {', '.join(rest)}.")
    loaded = _publish(
        db, old.name, old, portions, rest, lambda x: sources.remove(db, x, order.source)
    )
    return replace(loaded, source=order.source)


def corrections_of(source: Source | None) -> Corrections:
    if source and source.corrections:
        return msgspec.json.decode(source.corrections, type=Corrections)
    return Corrections()


def require_unmoved(db: Connection, old: Entry | None) -> None:
    now = old and catalogs.by_id(db, old.id)
    if old and (now is None or now.version != old.version):
        raise CatalogError(f"{old.name} was rolled back or dropped meanwhile. Nothing was changed.")


def _is_known(source: Source | None, cause: str) -> bool:
    """The source is already held for this cause. Its figures may change with every refresh."""
    without_figures = partial(re.sub, r"[\d,.]+", "")
    known = source.trouble if source and source.held else None
    return without_figures(known or "") == without_figures(cause)


def _succeeded(url: str | None, merge: bool, now: float) -> dict[str, object]:
    """A file that replaces everything also replaces the address; one that is merged in does not."""
    address = {"url": url, "merges": merge, "refreshed_at": now} if url or not merge else {}
    return {**NOT_HELD, **address, "succeeded_at": now, "reminded_at": 0, "expected_by": None}


def _note_arrival(db: Connection, source: int, now: float) -> None:
    sources.update(db, source, expected_by=expected_by(sources.note_arrival(db, source, now)))


def _replace(
    db: Connection,
    name: str,
    old: Entry | None,
    portions: Portions,
    source: str,
    edition: Edition,
    remember: Callable[[int], None],
) -> Loaded:
    new = contents.with_edition(portions, source, edition)
    others = [portion.member.catalog.rows for name, portion in new.items() if name != source]
    twins = len(new[source].member.catalog.rows.keys() & set().union(*others)) if others else 0
    loaded = _publish(db, name, old, portions, new, remember)
    return replace(loaded, source=source, is_new_source=source not in portions, twins=twins)


def _publish(
    db: Connection,
    name: str,
    old: Entry | None,
    before: Portions,
    after: Portions,
    remember: Callable[[int], None],
) -> Loaded:
    """`remember` is given the catalog's id, in the transaction that publishes."""
    catalog = contents.whole(after)
    catalog_id = old.id if old else catalogs.reserve(db, name)
    version = contents.write(db, catalog_id, after, catalog, old.version if old else None)
    pointers, counts = {"announced": version}, (len(catalog), 0, 0)
    other_units: set[str] = set()
    if old:
        earlier = contents.whole(before)
        changes, other_units = compare(earlier, catalog), in_other_units(earlier, catalog)
        counts = (len(changes.added), len(changes.changed), len(changes.removed))
        is_same = not (any(counts) or other_units) and before.keys() == after.keys()
        is_same &= _facts(earlier) == _facts(catalog)
        # Else a rollback would have nothing to go back to.
        pointers = {} if is_same else {"previous": old.version, "rolled_back": False}
    with transaction(db):
        require_unmoved(db, old)
        catalogs.update(db, catalog_id, version=version, **pointers)
        news.forget_amounts(db, catalog_id, other_units)
        remember(catalog_id)
    return Loaded(catalog_id, len(catalog), old is None, *counts)


def _facts(catalog: Catalog) -> set[str]:
    return {column.name for column in catalog.facts}
