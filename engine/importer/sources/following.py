"""Which row of a source's last table each row of its next one is."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.cells import Rows
from engine.catalog.links import parameters, same_links, times_changed, without_parameters
from engine.importer import identity
from engine.importer.identity import Basis
from engine.importer.table import Table
from engine.notation import numbers

ALIKE = 0.4  # The share of what two rows say that must agree, where their ids prove nothing.
_NUMBERED = re.compile(r"\D{0,12}([0-9]{1,7})")
Sighting = tuple[str, int]  # A link, and a hash of what its row says.


def follow(old: Table, new: Table, basis: Basis) -> Rows:
    """For each new row, the old row that is the same item, or -1. Ids are believed unless the rows
    contradict them."""
    if basis.link:
        old, new = _without_stamps(old, new, basis.link, basis.content)
    by_id = _by_key(old, new, basis)
    if basis.id is None:
        return by_id
    likeness = _likeness(old, new, by_id, basis)
    sure = likeness == 1
    rows, earlier = np.flatnonzero(~sure), np.setdiff1d(np.arange(len(old)), by_id[sure])
    by_rest, is_linked = np.where(sure, by_id, -1), np.zeros(len(new), dtype=bool)
    if len(rows) and len(earlier) and (basis.link or basis.content):
        before, after = part(old, earlier, basis), part(new, rows, basis)
        found = _by_key(before, after, replace(basis, id=None))
        by_rest[rows] = np.where(found >= 0, earlier[found], -1)
        if basis.link:
            is_linked[rows] = after.columns[basis.link].filled

    alike, moved = likeness >= ALIKE, (by_rest >= 0) & (by_rest != by_id)
    contradicted = (by_id >= 0) & (moved | ~alike) & (by_rest != by_id)
    is_swapped = (by_id >= 0) & moved & ~alike  # It has another item's id, and left its own.
    is_mostly_wrong = contradicted.sum() > max((by_id >= 0).sum() / 2, 1)
    reuses = is_swapped.any() or is_mostly_wrong or counts_rows(new, basis)
    if reuses or moved.sum() > max(len(new) / 2, 1):
        return _or_else(by_rest, np.where(alike, by_id, -1))
    return _or_else(by_id, np.where(is_linked, by_rest, -1))


def counts_rows(table: Table, basis: Basis) -> bool:
    """Whether the ids run 1, 2, 3 down the file, as they would in any order of its items."""
    if basis.id is None or not len(table):
        return False
    rows = cells.spread(len(table), 200).tolist()
    found = [_NUMBERED.fullmatch(table.columns[basis.id][row]) for row in rows]
    if not all(found):
        return False
    ids = np.array([int(number[1]) for number in found if number])
    # Rows that were left out may or may not have had a number.
    offsets = ids - table.lines[rows], ids - np.array(rows) - 1
    return any(offset[0] <= 1 and (offset == offset[0]).all() for offset in offsets)


def _or_else(first: Rows, second: Rows) -> Rows:
    return np.where((first >= 0) | np.isin(second, first), first, second)


def part(table: Table, rows: Rows, basis: Basis) -> Table:
    """Some rows, without the links that many share, which among a few would pass for their own."""
    if basis.link:
        links = table.columns[basis.link]
        table = table.cleared(basis.link, (cells.counts(links) > 2)[links.codes])
    return table.take(rows)


def _likeness(old: Table, new: Table, origin: Rows, basis: Basis) -> NDArray[np.float64]:
    """How alike each new row and its origin are, from 0 to 1. Varied columns count for more."""
    rows = np.flatnonzero(origin >= 0)
    differing, total = np.zeros(len(rows)), 0.0
    for name in filter(None, [*basis.content, basis.link, basis.price]):
        before, after = old.columns[name], new.columns[name]
        equal = same_links if name == basis.link else cells.equal
        weight = math.log(len(before.distinct) + 0.5)
        differing += weight * ~equal(before, origin[rows], after, rows)
        total += weight
    likeness = np.zeros(len(new))
    likeness[rows] = 1 - differing / (total or 1)
    return likeness


def _by_key(old: Table, new: Table, basis: Basis) -> Rows:
    keys = identity.keys(old, basis), identity.keys(new, basis)
    distinct, codes = np.unique(np.concatenate(keys), return_inverse=True)
    sides = codes[: len(old)], codes[len(old) :]
    is_shared = np.maximum(*(np.bincount(side, minlength=len(distinct)) for side in sides)) > 1
    owners = np.full(len(distinct), -1)
    owners[sides[0]] = np.arange(len(old))
    found = np.where(is_shared, -1, owners)[sides[1]]
    rows: defaultdict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for at, side in enumerate(sides):
        for row in np.flatnonzero(is_shared[side]).tolist():
            rows[side[row]][at].append(row)
    for before, after in rows.values():
        if before and after:
            for row, earlier in _pair_namesakes(old, new, before, after, basis):
                found[row] = earlier
    return found


def _pair_namesakes(
    old: Table, new: Table, before: list[int], after: list[int], basis: Basis
) -> Iterable[tuple[int, int]]:
    """Among rows of one key, pairs those that did not change, then the nearest in price."""
    headers = [*basis.content, *filter(None, [basis.price, basis.description])]
    waiting = defaultdict(list)
    for row in reversed(before):
        waiting[tuple(old.columns[name][row] for name in headers)].append(row)
    changed = []
    for row in after:
        if same := waiting.get(tuple(new.columns[name][row] for name in headers)):
            yield row, same.pop()
        else:
            changed.append(row)
    left = sorted(row for rows in waiting.values() for row in rows)

    def price(table: Table, row: int) -> float:
        return (numbers.parse(table.columns[basis.price][row]) or 0) if basis.price else 0

    if len(left) * len(changed) > 400:  # Too many to tell apart: keep their order.
        yield from zip(changed, left, strict=False)
        return
    gaps = {(a, b): abs(price(new, a) - price(old, b)) for a, b in product(changed, left)}
    for row, earlier in sorted(gaps, key=gaps.__getitem__):
        if row in changed and earlier in left:
            changed.remove(row)
            left.remove(earlier)
            yield row, earlier


def _without_stamps(old: Table, new: Table, link: str, content: list[str]) -> list[Table]:
    """Both loads without the link parameters that change each time, such as a signature."""
    fresh = set(new.columns[link].distinct).difference(old.columns[link].distinct)
    if not any("?" in url or ";" in url for url in fresh):
        return [old, new]

    def listings(table: Table, names: list[str]) -> list[Sighting]:
        hashes = identity.row_hashes({name: table.columns[name] for name in names}, len(table))
        return list(zip(table.texts(link), hashes.tolist(), strict=True))

    stamps = _stamps(listings(old, content), listings(new, content))
    # A column that changed throughout, as a broken one does, leaves no rows equal.
    known = {name: set(old.columns[name].distinct).__contains__ for name in content}
    steady = [name for name in content if cells.where(new.columns[name], known[name]).mean() > 0.5]
    if not stamps and len(content) > len(steady) >= len(content) / 2:
        stamps = _stamps(listings(old, steady), listings(new, steady))
    clean = partial(without_parameters, names=stamps) if stamps else str
    return [table.replacing(link, cells.mapped(table.columns[link], clean)) for table in (old, new)]


def _stamps(old: list[Sighting], new: list[Sighting]) -> set[str]:
    """The parameters that differ between equal rows, less any that tell different rows apart.

    An id also differs where an item was listed again, but seldom, so the rarest goes first.
    """
    sides: defaultdict[Sighting, tuple[set[tuple[str, str]], ...]]
    sides = defaultdict(lambda: (set(), set()))
    for side, listings in enumerate((old, new)):
        for url, content in listings:
            page, found = parameters(url)
            sides[page, content][side].update(found or [("", "")])
    changes = (a ^ b for a, b in sides.values() if a and b)
    suspects = [name for name, _ in times_changed(changes).most_common()]
    while suspects and not _joins_equal_rows(old, new, suspects):
        suspects.pop()
    return set(suspects)


def _joins_equal_rows(old: list[Sighting], new: list[Sighting], names: Collection[str]) -> bool:
    """Whether most of the links that become one without these parameters are those of one old
    row and an equal new one."""
    joined: defaultdict[str, list[tuple[int, Sighting]]] = defaultdict(list)
    for side, listings in enumerate((old, new)):
        for listing in listings:
            joined[without_parameters(listing[0], names)].append((side, listing))
    merged = [rows for rows in joined.values() if len({url for _, (url, _) in rows}) > 1]
    pairs = (rows for rows in merged if len(rows) == 2)
    equal = sum(a != b and first[1] == second[1] for (a, first), (b, second) in pairs)
    return 4 * equal > sum(map(len, merged))
