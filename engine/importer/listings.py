"""From a file's rows to one row for each item on offer."""

from dataclasses import dataclass, replace

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.links import without_tracking
from engine.catalog.model import Cells, Role
from engine.errors import CatalogError
from engine.importer import shops
from engine.importer.columns import roles
from engine.importer.columns import vocabulary as words
from engine.importer.columns.fields import with_fields, with_levels
from engine.importer.corrections import NO_CORRECTIONS, Corrections
from engine.importer.shops.export import AVAILABILITY
from engine.importer.table import Table
from engine.importer.values import levels, texts
from engine.importer.variants import finding
from engine.importer.variants.gathering import SOLD_OUT, Products
from engine.notation.words import is_missing

_DUPLICATE = "as a duplicate of an earlier row"
_OUTDATED = "as a listing that a later row updates"
_SOLD = "as sold out or unpublished, by"


@dataclass(frozen=True)
class Listings:
    offered: Table
    withdrawn: Table  # Sold out or unpublished: a merge removes these.
    left_out: Table  # On a guess, which a correction may take back.
    sold_out: Table  # Those of the withdrawn that may be back in stock one day.

    def require_some(self) -> Table:
        if not len(self.offered):
            raise CatalogError(f"No item is on offer. {' '.join(self.offered.warnings)}")
        return self.offered


def find_listings(table: Table, corrections: Corrections = NO_CORRECTIONS) -> Listings:
    repeats = _repeats(table)
    if found := shops.products(_without(table, {_DUPLICATE: repeats})[0]):
        return _of_products(found)
    aside = table.set_aside
    for name, raw in table.columns.items():
        if any(texts.unwrapped(text) != text for text in raw.distinct[:5]):
            table = table.replacing(name, cells.mapped(raw, texts.unwrapped))
    table = with_levels(with_fields(replace(table, set_aside=None)))
    distinct = _without(table, {_DUPLICATE: repeats})[0]
    if found := finding.products(distinct, _unavailable):
        whole = _of_products(found)
        listings = _guessed(whole.offered, corrections, np.zeros(len(whole.offered), dtype=bool))
        gone = _in_file_order(listings.withdrawn, whole.withdrawn)
        listings = replace(listings, withdrawn=gone, sold_out=gone)
    else:
        listings = _guessed(table, corrections, repeats)
    return _with_aside(listings, aside, corrections) if aside else listings


def _of_products(found: Products) -> Listings:
    table = found.table
    offered, gone = _without(table, found.withdrawn)
    others = [rows for why, rows in found.withdrawn.items() if SOLD_OUT not in why]
    is_sold_out = gone & ~np.any(others, axis=0)
    nothing = offered.take(np.zeros(0, np.intp))
    return Listings(offered, table.take(gone), nothing, table.take(is_sold_out))


def relisted(offered: Table, left_out: Table, corrections: Corrections) -> Listings:
    """A file's listings under other corrections, from the two tables that it was split into."""
    table = _unwarned(_in_file_order(offered, left_out), _DUPLICATE, _OUTDATED, _SOLD)
    guessed = _guessed(table, NO_CORRECTIONS, _repeats(table)).left_out.lines
    is_aside = np.isin(table.lines, np.setdiff1d(left_out.lines, guessed))
    rest = table.take(~is_aside)
    listings = _guessed(rest, corrections, _repeats(rest))
    return _with_aside(listings, table.take(is_aside), corrections)


def _with_aside(listings: Listings, aside: Table, corrections: Corrections) -> Listings:
    """Adds the rows that were taken for headings and footers."""
    if not corrections.all_rows:
        return replace(listings, left_out=_in_file_order(listings.left_out, aside))
    offered = _in_file_order(listings.offered, aside)
    return replace(listings, offered=_unwarned(offered, "as a heading", "as a footer"))


def _in_file_order(table: Table, more: Table) -> Table:
    names = table.columns | more.columns
    columns = {name: cells.stack(table.column(name), more.column(name)) for name in names}
    lines = np.concatenate([table.lines, more.lines])
    return replace(table, columns=columns, lines=lines).take(np.argsort(lines, kind="stable"))


def _unwarned(table: Table, *reasons: str) -> Table:
    kept = [w for w in table.warnings if not any(f"Left out {why}" in w for why in reasons)]
    return replace(table, warnings=tuple(kept))


def _guessed(table: Table, corrections: Corrections, repeats: Mask) -> Listings:
    """The listings of a file in no shop's format. A correction can undo each of these guesses."""
    reasons = {_DUPLICATE: repeats, _OUTDATED: _earlier_sightings(table, repeats)}
    # The hint for a guessed stock column names its own header, unlike that of a shop's format.
    hints = {name: x for name, x in table.hints.items() if x != replace(AVAILABILITY, about=name)}
    sold = np.zeros(len(table), dtype=bool)
    for name, raw in table.columns.items():
        is_told = corrections.of(name).role not in (None, Role.IGNORED)
        is_told |= name in hints and hints[name].role is not None
        if not (is_told or corrections.all_rows) and (gone := _unavailable(name, raw)) is not None:
            reasons[f"{_SOLD} “{name}”"], hints[name] = gone, replace(AVAILABILITY, about=name)
            sold |= gone & ~repeats & ~reasons[_OUTDATED]
    offered, gone = _without(replace(table, hints=hints), {} if corrections.all_rows else reasons)
    return Listings(offered, withdrawn := table.take(sold), table.take(gone), withdrawn)


def _without(table: Table, reasons: dict[str, Mask]) -> tuple[Table, Mask]:
    gone = np.zeros(len(table), dtype=bool)
    for why, rows in reasons.items():
        table = table.warn(rows & ~gone, f"Left out {why}")
        gone |= rows
    return table.take(~gone) if gone.any() else table, gone


def _repeats(table: Table) -> Mask:
    """The rows that repeat an earlier one in all but their volatile columns."""
    volatile = [x for x, raw in table.columns.items() if roles.is_volatile(x, raw.distinct[:50])]
    lasting = [x for x in table.columns if x not in volatile or words.AVAILABLE.exactly(x)]
    lasting = lasting if len(lasting) > 1 else list(table.columns)
    return np.not_equal(table.first_alike(lasting, without_tracking), np.arange(len(table)))


def _earlier_sightings(table: Table, repeats: Mask) -> Mask:
    """The rows that a later one updates, as when a scraper meets a listing at a new price."""
    names = [name for name in table.columns if words.ID.exactly(name) or words.LINK.exactly(name)]
    keys = [table.columns[name] for name in names]
    if not keys or not all(key.filled.all() and len(key.distinct) > 1 for key in keys):
        return np.zeros(len(table), dtype=bool)
    lasting = [x for x, raw in table.columns.items() if not roles.is_changing(x, raw.distinct[:50])]
    first = table.first_alike(lasting, without_tracking)
    last = np.zeros(len(table), np.intp)
    last[first[~repeats]] = np.flatnonzero(~repeats)
    return np.not_equal(last[first], np.arange(len(table)))


def _unavailable(header: str, raw: Cells) -> Mask | None:
    """The rows that a column takes off offer, or None if it is about something else."""
    texts = [text for text in raw.distinct[:50] if not is_missing(text)]
    is_flag = all(levels.yes_no(text) is not None for text in texts)
    if words.GONE.exactly(header):
        return cells.where(raw, levels.yes_no) if is_flag else None  # Not "units sold".
    if words.UNPUBLISHED.exactly(header) or words.LIVE.exactly(header):
        # Beer is on "draft" and speakers are "active". A shop's own flag is a program's, and rare.
        off = words.UNPUBLISHED.exactly(header)
        gone = cells.where(raw, lambda text: levels.yes_no(text) is off)
        is_machine = all(text.lower() in ("true", "false", "0", "1") for text in texts)
        return gone if is_machine and gone.mean() <= 1 / 4 else None
    field = header.rpartition(".")[2]  # As in "offers.availability".
    name = field if field.lower() == "availability" else header
    if not (words.AVAILABLE.exactly(name) or words.VISIBLE.within(name)):
        return None
    # A 0 among scores, or a "no" under "status", does not say that anything is gone.
    is_count = not is_flag and any(map(str.isdecimal, texts)) and not words.COUNTED.within(header)
    takes_no = not is_count and not words.STATUS.within(header)

    def says_gone(text: str) -> bool:
        word = text.rpartition("/")[2][:40]
        is_named = words.GONE.exactly(word) or words.UNPUBLISHED.exactly(word)
        return is_named or (takes_no and levels.yes_no(text) is False)

    gone = cells.where(raw, says_gone)
    says_offered = takes_no and cells.share(cells.sample(raw), words.OFFERED.within) > 0.5
    return gone if gone.any() or says_offered else None
