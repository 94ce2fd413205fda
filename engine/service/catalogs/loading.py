"""Loads, accepts, removes or rolls back one source. Runs beside the bot, in a process of its own.

Callers hold `lock.exclusive`, and call `announce` before and after.
"""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec

from engine.errors import CatalogError
from engine.importer import memory
from engine.importer.corrections import Corrections
from engine.importer.refresh import refresh, restored
from engine.importer.sources.suspicion import suspicion
from engine.importer.table import Table
from engine.service.catalogs import contents, shares
from engine.service.catalogs.health import expected_by
from engine.service.catalogs.publishing import SourceChange, publish, require_unmoved
from engine.service.catalogs.requests import (
    Accept,
    Condition,
    Load,
    Loaded,
    Progress,
    Remove,
    Restore,
    managed,
    named,
)
from engine.store import catalogs, sources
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
    if source and source.channel and not order.accept:
        raise CatalogError(
            f"{order.name}/{source.name} is made of a channel's posts. To keep them, give"
            " this load a"
            " source of its own: add source=NAME in the chat, or --source NAME. To replace"
            " them, add accept."
        )
    if order.expire_days and order.file_name.lower().endswith(".json") and not order.merge:
        raise CatalogError(
            "Items expire only in a merge or a channel. Other loads remove them at once."
        )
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
    if old and delivery and delivery.table:
        _require_room(db, old, order.source, delivery.table)
    portions = contents.read(db, old.version) if old and delivery else {}
    before = portions[order.source].edition(db) if order.source in portions else None
    if delivery is None or (delivery.table is None and before is None):
        if old and source:
            fields |= succeeded(order.url, order.merge, now)
            with transaction(db):
                remember(old.id)
        catalog, size = (old.id, old.size) if old else (0, 0)
        return Loaded(catalog, size, source=order.source, is_void=source is None)
    edition = refresh(
        before,
        delivery.table,
        corrections_of(source),
        merge=order.merge,
        expire_days=order.expire_days or (source.expire_days if source else sources.EXPIRE_DAYS),
        now=now,
        prefix=f"{order.source}:" if old else "",
    )
    if old and order.merge:
        _require_room(db, old, order.source, edition.table)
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
    fields |= succeeded(order.url, order.merge, now)
    fields |= {"conditions": conditions, "conditions_at": now}
    loaded = publish(
        db, order.name, old, portions, SourceChange(order.source, before, edition), remember
    )
    return replace(loaded, suspicion=cause)


def accept(db: Connection, order: Accept) -> Loaded:
    old = named(db, order.name)
    source = next((x for x in sources.of(db, old.id) if x.held == order.held), None)
    if source is None:
        raise CatalogError("That version is no longer waiting.")
    edition = contents.read(db, order.held)[source.name].edition(db)
    fields = succeeded(source.held_url, bool(source.held_merges), time.time())

    def remember(catalog: int) -> None:
        sources.update(db, source.id, **fields)

    portions = contents.read(db, old.version)
    before = portions[source.name].edition(db) if source.name in portions else None
    return publish(
        db, order.name, old, portions, SourceChange(source.name, before, edition), remember
    )


def remove(db: Connection, order: Remove) -> Loaded:
    """Takes a source and its items away. A rollback brings the items back."""
    old = named(db, order.name)
    portions = contents.read(db, old.version)
    rest = {name: portion for name, portion in portions.items() if name != order.source}
    if not rest:
        raise CatalogError(f"{order.source} is all that {old.name} has. /drop deletes a catalog.")
    if rest.keys() == portions.keys() and not sources.by_name(db, old.name, order.source):
        raise CatalogError(f"{old.name} has no source {order.source}. It has {', '.join(rest)}.")
    before = portions[order.source].edition(db) if order.source in portions else None
    change = SourceChange(order.source, before, None)
    return publish(
        db, old.name, old, portions, change, lambda x: sources.remove(db, x, order.source)
    )


def roll_back(db: Connection, order: Restore) -> Loaded:
    """Takes one source back to how it was before its last change, with no alerts."""
    old = managed(db, order.name)
    previous = shares.require_previous(db, old, order.source)
    if order.previous not in (None, previous):
        raise CatalogError(f"{old.name}/{order.source} has changed since. Nothing was rolled back.")
    portions, source = contents.read(db, old.version), sources.by_name(db, old.name, order.source)
    before = portions[order.source].edition(db)
    earlier = contents.read(db, previous)[order.source].edition(db)
    change = SourceChange(
        order.source, before, restored(earlier, before, corrections_of(source)), True
    )
    return publish(db, old.name, old, portions, change, lambda x: sources.restore(db, x, ()))


def corrections_of(source: Source | None) -> Corrections:
    if source and source.corrections:
        return msgspec.json.decode(source.corrections, type=Corrections)
    return Corrections()


def _require_room(db: Connection, entry: Entry, source: str, table: Table) -> None:
    others = [
        share.weight for name, share in shares.of(db, entry.version).items() if name != source
    ]
    if others:
        memory.check_shares([*others, memory.share_weight(table.columns.values())])


def _is_known(source: Source | None, cause: str) -> bool:
    """The source is already held for this cause. Its figures may change with every refresh."""
    without_figures = partial(re.sub, r"[\d,.]+", "")
    known = source.trouble if source and source.held else None
    return without_figures(known or "") == without_figures(cause)


def succeeded(url: str | None, merge: bool, now: float) -> dict[str, object]:
    """A file that replaces everything also replaces the address; one that is merged in does not."""
    address = (
        {"url": url, "merges": merge, "refreshed_at": now, "channel": None}
        if url or not merge
        else {}
    )
    return {**NOT_HELD, **address, "succeeded_at": now, "reminded_at": 0, "expected_by": None}


def _note_arrival(db: Connection, source: int, now: float) -> None:
    sources.update(db, source, expected_by=expected_by(sources.note_arrival(db, source, now)))
