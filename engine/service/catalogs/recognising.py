"""Which item each listing of a source has been, in its last load or before a gap.

An id is believed only while the listing under it is like the one that had it, since sites reuse
ids. A listing under a new id is known by its content.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple
from zlib import crc32

import numpy as np

from engine.catalog import cells
from engine.catalog.model import Catalog, Role
from engine.importer import identity
from engine.importer.refresh import Edition
from engine.importer.sources.following import ALIKE, counts_rows, part
from engine.importer.table import Table
from engine.importer.variants.gathering import variants_of
from engine.store.departures import Departure

Traits = dict[str, str]  # By column. The title is in full, and the others are short hashes.
LookUp = Callable[[str, Collection[object]], list[Departure]]  # As `departures.find`.
_TITLE = ""


class Recognised(NamedTuple):
    former: list[str | None]  # For each listing, the id of the item that it was.
    relisted: set[int]  # The rows that were known by their content alone.
    copies: dict[int, str]  # New rows that only repeat a listing which is still there.
    departures: list[Departure]  # The last load's listings that are not in this one.


def recognise(
    source: str, before: Edition | None, after: Edition | None, look_up: LookUp
) -> Recognised:
    former: list[str | None] = [None] * len(after.catalog) if after else []
    if before and after:
        former = _continued(before.catalog, after.catalog)
    present = set(former)
    left = [row for row, x in enumerate(before.catalog.ids if before else ()) if x not in present]
    past = Recognised(
        former, set(), {}, list(_listings(source, before, left).values()) if before else []
    )
    if after and None in present:
        fresh = _listings(source, after, [row for row, item in enumerate(former) if item is None])
        _find_returns(past, fresh, after, look_up)
        if before:
            _find_copies(
                past, {row: x for row, x in fresh.items() if not former[row]}, before, after
            )
    return past


def _find_returns(
    past: Recognised, fresh: dict[int, Departure], after: Edition, look_up: LookUp
) -> None:
    """Adds to `past` the rows that had left, under their own keys or under new ones."""
    gone: defaultdict[object, list[Departure]] = defaultdict(list)
    for column in ("fingerprint", "own_key", "item_id"):
        for one in (
            *past.departures,
            *look_up(column, {getattr(x, column) for x in fresh.values()}),
        ):
            gone[getattr(one, column)].append(one)
    catalog, present = after.catalog, set(past.former)
    is_alike, passes = _judge(catalog), [(True, True), (False, True), (True, False)]

    def is_namesake(old: Departure, new: Departure) -> bool:
        """Schema 2 knew a listing that had left only by its item's id."""
        is_ours = old.source == new.source and old.own_key == new.own_key
        return is_ours or (old.own_key is None and old.item_id == new.item_id)

    # The surest matches are made first, so that a weaker one cannot take their place.
    for needs_key, needs_content in passes[:2] if _numbers_its_rows(after) else passes:
        for row, new in ((row, new) for row, new in fresh.items() if past.former[row] is None):
            keys = (new.own_key, new.item_id) if needs_key else (new.fingerprint,)
            for old in (x for key in keys for x in gone.get(key, ()) if x.item_id not in present):
                fits = (
                    _is_same(catalog, old, new)
                    if needs_content
                    else is_alike(old.traits, new.traits)
                )
                if fits and (is_namesake(old, new) or not needs_key):
                    past.former[row] = old.item_id
                    present.add(old.item_id)
                    past.relisted.update([] if needs_key else [row])
                    break


def _find_copies(
    past: Recognised, fresh: dict[int, Departure], before: Edition, after: Edition
) -> None:
    titles = {after.catalog.titles[row] for row in fresh}
    namesakes = np.flatnonzero([title in titles for title in before.catalog.titles])
    prints = identity.fingerprints(before.catalog, namesakes).tolist()
    rows = dict(zip(prints, namesakes.tolist(), strict=True))
    suspects = {row: rows[new.fingerprint] for row, new in fresh.items() if new.fingerprint in rows}
    originals = _listings("", before, list(suspects.values()))
    for row, original in suspects.items():
        if _is_same(after.catalog, originals[original], fresh[row]):
            past.copies[row] = originals[original].item_id


def _is_same(catalog: Catalog, one: Departure, other: Departure) -> bool:
    """Text such as an address is in no fingerprint, so it is compared apart."""
    names = [c.name for c in catalog.texts if c.name in one.traits and c.name in other.traits]
    return one.fingerprint == other.fingerprint and all(
        one.traits[x] == other.traits[x] for x in names
    )


def sold_out(source: str, edition: Edition, look_up: LookUp) -> dict[str, list[str]]:
    """By item, the keys of the offers that the source marks so. Call it once the listings that
    have just left are among the departures."""
    listed = zip(edition.catalog.ids, variants_of(edition.table), strict=True)
    names = {item: own.sold_out for item, own in listed if own and own.sold_out}
    if table := edition.sold_out:
        keys = _keys(edition, table, np.arange(len(table))).tolist()
        titles = table.texts(next(iter(edition.catalog.title_from), ""))
        rows = dict(zip(keys, zip(titles, variants_of(table), strict=True), strict=True))
        is_keyed = not _numbers_its_rows(edition)
        for gone in (x for x in look_up("own_key", rows) if x.source == source):
            title, own = rows[gone.own_key]
            is_named = is_keyed or title[:100] in gone.traits[_TITLE]
            if is_named and gone.item_id not in edition.catalog.rows:
                names[gone.item_id] = own.sold_out if own else [""]
    return {item: [f"{source}/{name}" for name in own] for item, own in names.items()}


def _continued(old: Catalog, new: Catalog) -> list[str | None]:
    """Each row's id, if the same listing had it before."""
    former = [item if item in old.rows else None for item in new.ids]
    rows = np.flatnonzero([item is not None for item in former])
    origin = np.array([old.rows[item] for item in former if item is not None], np.intp)
    changed = np.array(old.titles, object)[origin] != np.array(new.titles, object)[rows]
    for name in (c.name for c in new.facts if identity.is_lasting(c) and c.name in old.cells):
        changed |= ~cells.equal(old.cells[name], origin, new.cells[name], rows)
    if not changed.any():
        return former
    pairs = list(zip(_traits(old, origin[changed]), _traits(new, rows[changed]), strict=True))
    # A column that changed throughout was reworded or converted, and says nothing of any one row.
    changes = Counter(name for was, now in pairs for name in was if now.get(name) != was[name])
    is_alike = _judge(new, {name for name, size in changes.items() if size > max(len(rows) / 2, 1)})
    for row, (was, now) in zip(rows[changed].tolist(), pairs, strict=True):
        former[row] = former[row] if is_alike(was, now) else None
    return former


def _judge(catalog: Catalog, unreliable: Collection[str] = ()) -> Callable[[Traits, Traits], bool]:
    """A column counts for as much as it tells items apart. A title of its own is enough."""
    titles = Counter(catalog.titles)
    sizes = {name: len(column.distinct) for name, column in catalog.cells.items()}
    weights = {name: math.log(size + 0.5) for name, size in (sizes | {_TITLE: len(titles)}).items()}

    def is_alike(was: Traits, now: Traits) -> bool:
        agreed = {
            name: was[name] == now[name] for name in was if name in now and name not in unreliable
        }
        if _TITLE in agreed:
            if agreed[_TITLE] and titles[now[_TITLE]] == 1:
                return True
            one, other = (set(re.findall(r"\w+", x[_TITLE].casefold())) for x in (was, now))
            agreed[_TITLE] = 2 * len(one & other) > min(len(one), len(other))
        total = sum(weights[name] for name in agreed)
        return sum(weights[name] for name, is_same in agreed.items() if is_same) >= ALIKE * total

    return is_alike


def _listings(source: str, edition: Edition, rows: list[int]) -> dict[int, Departure]:
    """What would be remembered of each of these rows."""
    if not rows:
        return {}
    catalog, chosen = edition.catalog, np.array(rows, np.intp)
    prints, keys = identity.fingerprints(catalog, chosen), _keys(edition, edition.table, chosen)
    found = zip(rows, prints.tolist(), keys.tolist(), _traits(catalog, chosen), strict=True)
    return {
        row: Departure(catalog.ids[row], source, hashed, key, own)
        for row, hashed, key, own in found
    }


def _keys(edition: Edition, table: Table, rows: cells.Rows) -> np.typing.NDArray[np.int64]:
    """For rows of this source, a hash of the id or link or content."""
    basis = identity.Basis.of(edition.catalog.columns, table.columns)
    return identity.keys(part(table, rows, basis), basis).view(np.int64)


def _numbers_its_rows(edition: Edition) -> bool:
    """Then a key alone says nothing of which listing had it."""
    basis = identity.Basis.of(edition.catalog.columns, edition.table.columns)
    return counts_rows(edition.table, basis)


def _traits(catalog: Catalog, rows: cells.Rows) -> list[Traits]:
    found = [{_TITLE: catalog.titles[row][:100]} for row in rows.tolist()]
    for column in catalog.readable:
        is_telling = column.is_price or column.role in (Role.PHOTO, Role.DESCRIPTION)
        if column.name not in catalog.title_from and (is_telling or identity.is_lasting(column)):
            hashes = cells.mapped(cells.take(catalog.cells[column.name], rows), _hashed)
            for traits, text in zip(found, cells.decode(hashes), strict=True):
                if text:
                    traits[column.name] = text
    return found


def _hashed(value: object) -> str:
    return "" if value is None else f"{crc32(str(value)[:200].casefold().encode()) & 0xFFFF:x}"
