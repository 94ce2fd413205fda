"""Why a refresh looks like a broken source, and should wait for the operator."""

from collections import Counter

import numpy as np

from engine.catalog.cells import Mask, Rows, spread
from engine.catalog.model import Catalog, Role
from engine.importer.refresh import Edition
from engine.importer.shops.export import HOUSEKEEPING
from engine.notation import numbers, units

FEWEST_LOST = 5  # A short list may well be replaced whole.
# No sale takes more than 85% off, and prices do not quadruple.
USUAL_RATIOS = (0.15, 4)
UNRELATED_RATIO = 20  # Between the usual prices of two sets of different items.


def suspicion(previous: Edition, new: Edition, *, ends_mid_line: bool = False) -> str | None:
    """`ends_mid_line` says that the file has no line end after its last row."""
    rows = np.flatnonzero(new.table.lines)  # In a merge, those of the page.
    known = previous.catalog.rows
    origin = np.array([known.get(new.catalog.ids[row], -1) for row in rows.tolist()], np.intp)
    if new.table.is_cut_off:
        return "The file is cut off in its last row."
    return (
        _columns(previous, new)
        or _losses(previous.catalog, new.catalog)
        or (_last_cell(previous, new, origin) if ends_mid_line and len(rows) else None)
        or _currency(previous, new, rows)
        or _prices(previous.catalog, new.catalog, rows, origin)
        or _roles(previous.catalog, new, rows)
    )


def _columns(previous: Edition, new: Edition) -> str | None:
    before, after = previous.headers, new.headers
    used = {column.name for column in previous.catalog.columns if column.role is not Role.IGNORED}
    # JSON and XML name a column only when some item has it, so sparse ones come and go.
    usual = {name: raw.filled.mean() for name, raw in previous.table.columns.items()}
    expected = {x for x in before if usual.get(x, 0) > 0.5 or (x in used and new.table.delimiter)}
    lost = [name for name in before if name in expected and name not in after]
    gained = [name for name in after if name not in before | usual and after[name] > 0.5]
    gained = [name for name in gained if new.table.hints.get(name) != HOUSEKEEPING]
    quoted = (", ".join(f"“{name}”" for name in names[:5]) for names in (lost, gained))
    if changes := [f"{verb} {x}" for verb, x in zip(("lost", "gained"), quoted, strict=True) if x]:
        return f"The source changed its columns: it {' and '.join(changes)}."
    for name, share in after.items() if np.count_nonzero(new.table.lines) > 2 else ():
        if name in used and share == 0 and usual.get(name, 0) > 0.9:
            return f"The source changed its columns: “{name}” is now empty."
    return None


def _roles(old: Catalog, edition: Edition, rows: Rows) -> str | None:
    """People's limits and wishes on a column last only while it is read the same way."""
    new = edition.catalog
    now = {column.name: column for column in new.columns}
    for before in old.columns:
        after = now.get(before.name)
        if not after or before.source or before.role is Role.IGNORED or not after.samples:
            continue
        role, example = after.read_as or after.role, f"such as “{after.samples[0]}”"
        was_varied = 2 * len(old.cells[before.name].distinct) > len(old)
        if role is Role.TEXT and was_varied:  # A short list's addresses pass for a category.
            continue
        if role not in (before.role, before.lost_role):
            return f"“{before.name}” was read as {before.role}, and now has cells {example}."
        was_full = old.cells[before.name].filled.mean() > 0.5
        if was_full and after.name in new.cells and len(rows) > 2 and role is before.role:
            written = edition.table.column(after.name).filled[rows]
            if _are_many(written & ~new.cells[after.name].filled[rows], written, 2 / 3):
                return f"Most of “{before.name}” can no longer be read as {role}."
    return None


def _losses(old: Catalog, new: Catalog) -> str | None:
    removed = sum(item not in new.rows for item in old.ids)
    if removed > len(old) / 2 and removed >= FEWEST_LOST:
        return f"The source lost more than half of its items: {removed:,} of {len(old):,}."
    return None


def _last_cell(previous: Edition, new: Edition, origin: Rows) -> str | None:
    """A cut inside the very last cell leaves a row that looks whole."""
    name, price = next(reversed(new.headers)), new.catalog.price
    if not new.table.delimiter or name not in new.table.columns:
        return None
    text = new.table.columns[name][-1]
    if origin[-1] >= 0:
        before = previous.table.column(name)[int(origin[-1])]
        if text != before and before.startswith(text):
            return f"The file seems cut off: it ends in “{text[:40]}”, which was “{before[:40]}”."
    elif price and price.name == name and len(new.catalog) > FEWEST_LOST:
        prices = new.catalog.cells[name].numbers
        if not (prices[:-1] < 3 * prices[-1]).any() and prices[-1] >= 0:
            return f"The file seems cut off: it ends in “{text[:40]}”, far below any other price."
    return None


def _currency(previous: Edition, new: Edition, rows: Rows) -> str | None:
    """Finds a change of currency, also in cells that the operator's own currency overrides."""
    if not (previous.catalog.price and new.catalog.price):
        return None
    before, now = previous.catalog.price.unit, new.catalog.price.unit
    written = _written_currency(new, rows)
    if written and written != _written_currency(previous, np.arange(len(previous.table))):
        now = written
    elif before is None:
        return None
    if now == before or (before or "").startswith(f"{now}/"):
        return None
    return f"The prices were in {before or 'no currency'}, and are now in {now or 'no currency'}."


def _written_currency(edition: Edition, rows: Rows) -> str | None:
    column = edition.table.column(edition.catalog.price.name if edition.catalog.price else "")
    parts = (numbers.split(column[row]) for row in rows[spread(len(rows), 200)].tolist())
    found = Counter(part[1].unit for part in parts if part).most_common(1)
    return next((unit for unit, _ in found if unit in units.CURRENCIES), None)


def _prices(old: Catalog, new: Catalog, rows: Rows, origin: Rows) -> str | None:
    if old.price is None:
        return None
    before = old.cells[old.price.name].numbers
    after = new.cells[new.price.name].numbers[rows] if new.price else np.full(len(rows), np.nan)

    # A new item is expected to have a price if nearly all items had one.
    was = np.where(origin >= 0, before[origin], np.nan)
    expected = np.where(origin >= 0, was > 0, (before > 0).mean() > 0.8)
    if _are_many(lost := expected & ~(after > 0), expected, 1 / 2):
        return (
            f"{lost.sum():,} of {expected.sum():,} prices turned to 0, to text or to another"
            " currency."
        )
    both = (was > 0) & (after > 0)
    ratios = after[both] / was[both]
    wild = (ratios < USUAL_RATIOS[0]) | (ratios > USUAL_RATIOS[1])
    if _are_many(wild, both, 1 / 4):
        example = np.flatnonzero(both)[wild][0]
        return (
            f"{wild.sum():,} of {both.sum():,} prices changed many times over, such as"
            f" {was[example]:,.10g} to {after[example]:,.10g}."
        )
    if both.sum() < 2 and min((before > 0).sum(), (after > 0).sum()) >= FEWEST_LOST:
        usual, lately = np.median(before[before > 0]), np.median(after[after > 0])
        if max(usual / lately, lately / usual) > UNRELATED_RATIO:
            return f"The usual price was {usual:,.10g}, and is now {lately:,.10g}."
    return None


def _are_many(these: Mask, among: Mask, share: float) -> bool:
    """Whether these pass a share of the rows. One or two odd items count only if they are all."""
    count, total = int(these.sum()), int(among.sum())
    return count > share * total and count >= min(3, max(total, 2))
