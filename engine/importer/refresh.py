"""What one source's load yields, given what its last one did."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from operator import methodcaller

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.model import Catalog
from engine.errors import CatalogError
from engine.importer import identity
from engine.importer.corrections import Corrections
from engine.importer.identity import Basis
from engine.importer.interpretation import build
from engine.importer.listings import Listings, find_listings, relisted
from engine.importer.memory import within_budget
from engine.importer.sources.following import Followed, follow
from engine.importer.sources.matching import match_columns
from engine.importer.sources.twins import find_twins
from engine.importer.table import Table, check_size
from engine.importer.values import quantities

_DAY = 86_400
_CONTENT_ID = re.compile(r"[0-9a-f]{12}(?:-[0-9]+)?$")


@dataclass(frozen=True, eq=False)
class Edition:
    catalog: Catalog
    table: Table  # Each item's cells as text, row for row with the catalog.
    seen: NDArray[np.float64]  # When each item was last in the source.
    headers: dict[str, float]  # The source's columns, with the share of rows that filled each.
    left_out: Table | None = None  # Rows that a correction can bring back.
    has_all_rows: bool = False  # A correction has brought them back.
    prefix: str = ""  # Of its items' ids, which keeps them apart from other sources'.
    # Row numbers that once were ids, with the content that each stood for.
    retired: dict[str, str] = field(default_factory=dict)


def refresh(
    previous: Edition | None,
    table: Table | None,
    corrections: Corrections,
    *,
    merge: bool = False,
    expire_days: float = 0,
    now: float = 0,
    prefix: str = "",
    undone: Edition | None = None,
    taken: Collection[str] = (),
) -> Edition:
    """The source after loading `table`. Items that were there before keep their ids, and so do
    those of the edition that a rollback has `undone`. No new item gets an id that is `taken`.

    A merge also keeps the items that the table lacks, until they go `expire_days` unseen. It
    needs no table, and then only lets items expire.
    """
    if table is None:
        assert previous and merge
        nothing = replace(previous.table.take(np.zeros(0, np.intp)), warnings=())
        headers, listings = previous.headers, Listings(nothing, nothing, nothing)
    else:
        table = _respelled(table, previous) if previous else table
        headers = {name: float(raw.filled.mean()) for name, raw in table.columns.items()}
        listings = find_listings(table, corrections)
    followed = None
    if previous and merge:
        table, followed, seen = _merged(previous, listings, now, now - expire_days * _DAY)
    else:
        table = listings.require_some()
        seen = np.full(len(table), now, dtype=np.float64)
    catalog = build(table, corrections, previous.catalog if previous else None)
    prefix = previous.prefix if previous else prefix
    edition = Edition(
        catalog, table, seen, headers, listings.left_out, corrections.all_rows, prefix
    )
    earlier = [(previous, followed or _follow(previous, table, catalog))] if previous else []
    earlier += [(undone, _follow(undone, table, catalog))] if undone else []
    return _with_ids(edition, earlier, taken) if earlier or prefix else edition


def reinterpret(edition: Edition, corrections: Corrections) -> Edition:
    """The same items under the same ids, read with other corrections. These may also bring back
    rows that were left out, or leave them out again."""
    table, left_out = edition.table, edition.left_out
    if left_out is not None and (len(left_out) or edition.has_all_rows):
        listings = relisted(table, left_out, corrections)
        table, left_out = listings.require_some(), listings.left_out
    catalog = build(table, corrections, edition.catalog)
    if np.array_equal(table.lines, edition.table.lines):
        followed = Followed(np.arange(len(table)))
    else:
        followed = _follow(edition, table, catalog)
    seen = np.where(followed.origin >= 0, edition.seen[followed.origin], edition.seen.max())
    again = replace(edition, catalog=catalog, table=table, seen=seen, left_out=left_out)
    again = replace(again, has_all_rows=corrections.all_rows)
    return _with_ids(again, [(edition, followed)], ())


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


def _follow(previous: Edition, table: Table, catalog: Catalog) -> Followed:
    if _is_reshaped(previous, table):
        pairs = match_columns(previous.catalog, catalog)
        return Followed(find_twins(previous.catalog, catalog, pairs), reuses_ids=True)
    shared = table.columns.keys() & previous.table.columns.keys()
    return follow(previous.table, table, Basis.of(catalog.columns, shared))


def _merged(
    previous: Edition, listings: Listings, now: float, oldest: float
) -> tuple[Table, Followed, NDArray[np.float64]]:
    """The items that stay, then the page's. Also each one's earlier row and when it was seen."""
    old, page = previous.table, listings.offered
    if _is_reshaped(previous, page):
        raise CatalogError(
            "These rows have other columns than the ones they would be merged with. To keep both,"
            " load them as a source of their own: add --source NAME, or source=NAME in the chat."
        )
    nobody = Followed(np.zeros(0, np.intp))
    origin, reuses_ids = _follow(previous, page, previous.catalog) if len(page) else nobody
    stays = np.ones(len(old), dtype=bool)
    stays[origin[origin >= 0]] = False
    if len(listings.withdrawn):
        withdrawn = _follow(previous, listings.withdrawn, previous.catalog).origin
        stays[withdrawn[withdrawn >= 0]] = False
    expired = stays & (previous.seen < oldest)
    stays &= ~expired
    if not stays.any():
        listings.require_some()

    kept = _in_marks_of(page, old.take(stays), previous.catalog)
    headers = {**old.columns, **page.columns}
    check_size(len(kept) + len(page), len(headers))
    stacked = (cells.stack(kept.column(name), page.column(name)) for name in headers)
    warnings = page.warnings
    if expired.any():
        warnings += (f"Items removed because the source no longer shows them: {expired.sum():,}.",)
    table = replace(
        page,
        columns=dict(zip(headers, within_budget(stacked, len(kept) + len(page)), strict=True)),
        lines=np.concatenate([np.zeros(len(kept), np.int32), page.lines]),
        warnings=warnings,
        hints=old.hints | page.hints,
    )
    # A clock that was ahead must not keep an item for that much longer.
    seen = np.concatenate([np.minimum(previous.seen[stays], now), np.full(len(page), now)])
    return table, Followed(np.concatenate([np.flatnonzero(stays), origin]), reuses_ids), seen


def _in_marks_of(page: Table, kept: Table, catalog: Catalog) -> Table:
    """A column has one decimal mark, so where the page proves another, older cells follow it."""
    columns = dict(kept.columns)
    for column in catalog.columns:
        if column.decimal and column.name in columns:
            mark = quantities.proven_mark(page.column(column.name).distinct)
            if mark and mark != column.decimal:
                swap = str.maketrans(".,", ",.")
                columns[column.name] = cells.mapped(
                    columns[column.name], methodcaller("translate", swap)
                )
    return replace(kept, columns=columns)


def _with_ids(
    edition: Edition, earlier: list[tuple[Edition, Followed]], taken: Collection[str]
) -> Edition:
    """Gives each item the id that it had. A new one never gets an id that meant another item."""
    carried: dict[int, str] = {}
    used: set[str] = set()
    retired: dict[str, str] = {}
    for old, (origin, reuses_ids) in earlier:
        for row, old_row in enumerate(origin.tolist()):
            if old_row >= 0 and row not in carried and old.catalog.ids[old_row] not in used:
                carried[row] = old.catalog.ids[old_row]
        used.update(carried.values())
        retired |= old.retired
        if reuses_ids:
            gone = [row for row, item in enumerate(old.catalog.ids) if item not in used]
            gone = [row for row in gone if not _CONTENT_ID.search(old.catalog.ids[row])]
            contents = zip(gone, _content_ids(old, gone), strict=True)
            retired |= {old.catalog.ids[row]: content for row, content in contents}

    fresh = [row for row in range(len(edition.catalog)) if row not in carried]
    wanted = [edition.prefix + edition.catalog.ids[row] for row in fresh]
    if any(followed.reuses_ids for _, followed in earlier):
        is_merge = not edition.table.lines.all()
        wanted = [
            edition.prefix + content
            if item in used or retired.get(item, content) != content or (is_merge and "-" in item)
            else item
            for item, content in zip(wanted, _content_ids(edition, fresh), strict=True)
        ]
    ids = carried | dict(zip(fresh, identity.made_unique(wanted, {*used, *taken}), strict=True))
    catalog = replace(edition.catalog, ids=[ids[row] for row in range(len(ids))])
    return replace(edition, catalog=catalog, retired=retired)


def _content_ids(edition: Edition, rows: list[int]) -> list[str]:
    basis = Basis.of(edition.catalog.columns, edition.table.columns)
    return identity.content_ids(edition.table.take(np.array(rows, np.intp)), basis)
