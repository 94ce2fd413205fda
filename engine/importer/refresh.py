"""What one source's load yields, given what its last one did."""

from dataclasses import dataclass, replace
from operator import methodcaller

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.cells import Rows
from engine.catalog.model import Catalog, Column, Role
from engine.errors import CatalogError
from engine.importer import identity
from engine.importer.corrections import Corrections
from engine.importer.identity import Basis
from engine.importer.interpretation import build
from engine.importer.listings import Listings, find_listings, relisted
from engine.importer.memory import stacked
from engine.importer.sources.following import follow
from engine.importer.sources.matching import match_columns
from engine.importer.sources.twins import find_twins
from engine.importer.table import Schema, Table
from engine.importer.values import quantities

SETTLED_AT = 30  # A channel with fewer items has its columns guessed afresh at each load.
_DAY = 86_400
_swap_marks = methodcaller("translate", str.maketrans(".,", ",."))


@dataclass(frozen=True, eq=False)
class Edition:
    catalog: Catalog
    table: Table  # Each item's cells as text, row for row with the catalog.
    seen: NDArray[np.float64]  # When each item was last in the source.
    headers: dict[str, float]  # The source's columns, with the share of rows that filled each.
    left_out: Table | None = None  # Rows that a correction can bring back.
    has_all_rows: bool = False  # A correction has brought them back.
    prefix: str = ""  # Of its items' ids, which keeps them apart from other sources'.
    sold_out: Table | None = None  # The rows that this load marked so. They are not stored.


def refresh(
    previous: Edition | None,
    table: Table | None,
    corrections: Corrections,
    *,
    merge: bool = False,
    expire_days: float = 0,
    now: float = 0,
    prefix: str = "",
) -> Edition:
    """The source after loading `table`. Items that were there before keep their ids.

    A merge also keeps the items that the table lacks, until they go `expire_days` unseen. It
    needs no table, and then only lets items expire.
    """
    prefix = previous.prefix if previous else prefix
    if table is not None and not len(table):
        # A channel may have nothing on offer. It keeps its columns, so that people's limits last.
        price = Column("Price", Role.NUMBER, "Price", direction=-1, is_price=True)
        columns = previous.catalog.columns if previous else (price,)
        catalog = Catalog(columns, [], [], {column.name: cells.encode([]) for column in columns})
        return Edition(catalog, table, np.zeros(0), {}, prefix=prefix)
    if table is None:
        assert previous and merge
        nothing = replace(previous.table.take(np.zeros(0, np.intp)), warnings=())
        headers, listings = previous.headers, Listings(nothing, nothing, nothing, nothing)
    else:
        table = _respelled(table, previous) if previous else table
        headers = {name: float(raw.filled.mean()) for name, raw in table.columns.items()}
        listings = find_listings(table, corrections)
    origin = None
    if previous and merge:
        table, origin, seen = _merged(previous, listings, now, now - expire_days * _DAY)
    else:
        table = listings.require_some()
        seen = np.full(len(table), now, dtype=np.float64)
    is_channel = listings.offered.schema is Schema.CHANNEL
    is_young = previous and is_channel and len(previous.catalog) < SETTLED_AT
    catalog = build(table, corrections, previous.catalog if previous and not is_young else None)
    catalog = replace(catalog, ids=[prefix + item for item in catalog.ids])
    if previous and len(previous.catalog):
        origin = _follow(previous, table, catalog) if origin is None else origin
        catalog = _with_ids(catalog, previous, origin)
    about = headers, listings.left_out, corrections.all_rows, prefix, listings.sold_out
    return Edition(catalog, table, seen, *about)


def reinterpret(edition: Edition, corrections: Corrections) -> Edition:
    """The same items under the same ids, read with other corrections. These may also bring back
    rows that were left out, or leave them out again."""
    table, left_out = edition.table, edition.left_out
    if not len(table):
        return edition
    if left_out is not None and (len(left_out) or edition.has_all_rows):
        listings = relisted(table, left_out, corrections)
        table, left_out = listings.require_some(), listings.left_out
    catalog = build(table, corrections, edition.catalog)
    is_same = np.array_equal(table.lines, edition.table.lines)
    origin = np.arange(len(table)) if is_same else _follow(edition, table, catalog)
    seen = np.where(origin >= 0, edition.seen[origin], edition.seen.max())
    catalog = replace(catalog, ids=[edition.prefix + item for item in catalog.ids])
    again = replace(edition, catalog=_with_ids(catalog, edition, origin), table=table, seen=seen)
    return replace(again, left_out=left_out, has_all_rows=corrections.all_rows)


def restored(edition: Edition, current: Edition, corrections: Corrections) -> Edition:
    """An earlier edition under today's corrections, with today's ids where items have them."""
    again = reinterpret(edition, corrections)
    origin = _follow(current, again.table, again.catalog)
    return replace(again, catalog=_with_ids(again.catalog, current, origin))


def _respelled(table: Table, previous: Edition) -> Table:
    """Headers that changed only in case keep their earlier spelling."""
    known = {name.casefold(): name for name in (*previous.table.columns, *previous.headers)}
    columns = {known.get(name.casefold(), name): raw for name, raw in table.columns.items()}
    return replace(table, columns=columns)


def _is_reshaped(previous: Edition, table: Table) -> bool:
    """Whether the table lacks all that named the items, so that its cells cannot be compared."""
    named = [c for c in previous.catalog.columns if c.name in previous.catalog.title_from]
    naming = {c.source or c.name for c in named} & previous.headers.keys() or previous.headers
    return not any(name in table.columns for name in naming)


def _follow(previous: Edition, table: Table, catalog: Catalog) -> Rows:
    if _is_reshaped(previous, table):
        pairs = match_columns(previous.catalog, catalog)
        return find_twins(previous.catalog, catalog, pairs)
    shared = table.columns.keys() & previous.table.columns.keys()
    return follow(previous.table, table, Basis.of(catalog.columns, shared))


def _merged(
    previous: Edition, listings: Listings, now: float, oldest: float
) -> tuple[Table, Rows, NDArray[np.float64]]:
    """The items that stay, then the page's. Also each one's earlier row and when it was seen."""
    old, page = previous.table, listings.offered
    if _is_reshaped(previous, page):
        raise CatalogError(
            "These rows have other columns than the ones they would be merged with. To keep both,"
            " load them as a source of their own: add --source NAME, or source=NAME in the chat."
        )
    origin = _follow(previous, page, previous.catalog) if len(page) else np.zeros(0, np.intp)
    stays = np.ones(len(old), dtype=bool)
    stays[origin[origin >= 0]] = False
    if len(listings.withdrawn):
        withdrawn = _follow(previous, listings.withdrawn, previous.catalog)
        stays[withdrawn[withdrawn >= 0]] = False
    expired = stays & (previous.seen < oldest)
    stays &= ~expired
    if not stays.any():
        listings.require_some()

    kept = _in_marks_of(page, old.take(stays), previous.catalog)
    table = stacked([replace(kept, lines=np.zeros_like(kept.lines)), page])
    if gone := expired.sum():
        table = table.noting(f"Items removed because the source no longer shows them: {gone:,}.")
    # A time in the future, from a clock that ran ahead, must not delay an item's expiry.
    seen = np.concatenate([np.minimum(previous.seen[stays], now), np.full(len(page), now)])
    return table, np.concatenate([np.flatnonzero(stays), origin]), seen


def _in_marks_of(page: Table, kept: Table, catalog: Catalog) -> Table:
    """A column has one decimal mark, so where the page proves another, older cells follow it."""
    for column in catalog.columns:
        if column.decimal and (raw := kept.columns.get(column.name)):
            mark = quantities.proven_mark(page.column(column.name).distinct)
            if mark and mark != column.decimal:
                kept = kept.replacing(column.name, cells.mapped(raw, _swap_marks))
    return kept


def _with_ids(catalog: Catalog, previous: Edition, origin: Rows) -> Catalog:
    """Gives each item the id that it had. A new one never gets that of an item which has left."""
    old, fresh = previous.catalog.ids, np.flatnonzero(origin < 0).tolist()
    new = iter(identity.made_unique([catalog.ids[row] for row in fresh], old if fresh else ()))
    return replace(catalog, ids=[old[row] if row >= 0 else next(new) for row in origin.tolist()])
