"""One catalog from the items of several sources. Rows that share an id are one item."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from engine.catalog import cells, offers
from engine.catalog.checks import checks
from engine.catalog.model import IS_FROM, SOURCE, VARIANT, Catalog, Cells, Column, Offers, Role
from engine.catalog.notes import Note
from engine.importer.sources.matching import match_columns, role_of
from engine.importer.sources.twins import find_twins
from engine.importer.table import check_size
from engine.notation import units

_OF_ONE_SOURCE = (Note.CONSTANT, Note.EMPTY)  # All of one site's flats may be in one city.


class Contribution(NamedTuple):
    source: str
    catalog: Catalog
    names: Mapping[str, str]  # What each of its columns is called in the whole.


def admit(
    others: Sequence[Contribution],
    source: str,
    catalog: Catalog,
    settled: Mapping[str, str],
    former: Sequence[str | None] = (),
) -> tuple[Contribution, list[str | None]]:
    """Names a source's columns as the others do, and finds each item's twin among theirs.

    Columns in `settled` keep the names given there. `former` has the id that each item had.
    """
    known = join(others) if others else None
    pairs = match_columns(known, catalog, settled) if known else {}
    names = {c.name: settled.get(c.name) or pairs.get(c.name, "") for c in catalog.columns}
    taken = {*names.values(), *(known.cells if known else ())}
    for name in filterfalse(names.get, list(names)):
        is_free = name not in (taken if name in catalog.cells else names.values())
        names[name] = name if is_free else f"{name} ({source})"
    twins: list[str | None] = [None] * len(catalog)
    if known:
        before = [known.rows.get(item or "", -1) for item in former]
        rows = find_twins(known, catalog, pairs, before=before).tolist()
        twins = [known.ids[row] if row >= 0 else None for row in rows]
    return Contribution(source, catalog, names), twins


def join(members: Sequence[Contribution]) -> Catalog:
    """Each source's listing of an item is an offer. Where sources disagree about anything else,
    the earliest is followed."""
    first = members[0]
    if len(members) == 1 and all(own == name for own, name in first.names.items()):
        return named(first.catalog, first.source)
    titles: dict[str, str] = {}
    for member in members:
        for item, title in zip(member.catalog.ids, member.catalog.titles, strict=True):
            titles.setdefault(item, title)
    rows = {item: row for row, item in enumerate(titles)}
    places = {m.source: np.array([rows[item] for item in m.catalog.ids]) for m in members}
    parts: dict[str, list[tuple[Contribution, Column]]] = {}
    for member in members:
        for column in member.catalog.columns:
            parts.setdefault(member.names[column.name], []).append((member, column))
    check_size(len(rows), len(parts))

    columns, values, warnings = [], {}, []
    usable: dict[tuple[str, str], tuple[str, float]] = {}  # By source and name: header and factor.
    for name, same in parts.items():
        column, layers, owners = _column(name, same), list[Cells](), []
        for member, own in same:
            if own.name not in member.catalog.cells:
                continue
            factor = units.factor(own.unit, column.unit)
            if factor is None or role_of(own) is not role_of(column):
                given, wanted = (x.unit if factor is None else role_of(x) for x in (own, column))
                warnings.append(
                    f"{member.source}: “{own.name}” is {given}, not {wanted}, so its items lack it."
                )
                continue
            usable[member.source, name] = own.name, factor
            layers.append(_converted(member.catalog.cells[own.name], factor, layers))
            owners.append(places[member.source])
        if layers:
            values[name] = _first_filled(layers, np.concatenate(owners), len(rows))
            if column.note in _OF_ONE_SOURCE and len(set(values[name].distinct) - {None}) > 1:
                column = replace(column, role=role_of(column), read_as=None, note=None)
        columns.append(column if layers else replace(column, role=Role.IGNORED, read_as=None))

    title_from = tuple(first.names[name] for name in first.catalog.title_from)
    # There is one price and one kind. Those that were not matched become ordinary attributes.
    price = next((column for column in columns if column.is_price), None)
    kind = next((column for column in columns if column.is_kind), None)
    columns = [replace(c, is_price=c is price, is_kind=c is kind) for c in columns]
    whole = Catalog(tuple(columns), list(titles), list(titles.values()), values, (), title_from)
    whole = offers.with_offers(whole, _offers(whole, members, places, usable))
    warnings += [check.warning for check in checks(whole)]
    for member in members:
        repeated = {check.warning for check in checks(member.catalog)}
        warnings += [f"{member.source}: {x}" for x in member.catalog.warnings if x not in repeated]
    return replace(whole, warnings=tuple(warnings))


def named(catalog: Catalog, source: str) -> Catalog:
    """The catalog, with all its offers marked as coming from this source."""
    if catalog.source == source:
        return catalog
    if own := catalog.offers:
        own = replace(own, cells=own.cells | {SOURCE: cells.constant(source, len(own.owners))})
    return replace(catalog, source=source, offers=own)


def _offers(
    whole: Catalog,
    members: Sequence[Contribution],
    places: Mapping[str, cells.Rows],
    usable: Mapping[tuple[str, str], tuple[str, float]],
) -> Offers:
    owners, layers = [], defaultdict[str, list[Cells]](list)
    for source, catalog, _ in members:
        own = offers.every(named(catalog, source))
        owners.append(places[source][own.owners])
        for name in (VARIANT, SOURCE, IS_FROM):
            layers[name].append(own.cells[name])
        for name in (column.name for column in whole.offered):
            header, factor = usable.get((source, name), ("", 1))
            of_items = catalog.cells.get(header) or cells.constant(None, len(catalog))
            column = own.cells.get(header) or cells.at(of_items, own.owners)
            layers[name].append(_converted(column, factor, layers[name]))
    stacked = {name: cells.stack(*parts) for name, parts in layers.items()}
    return Offers(np.concatenate(owners), stacked)


def _column(name: str, same: list[tuple[Contribution, Column]]) -> Column:
    """One column for those that the sources matched. It is in use if any source uses it."""
    read = [(member, column) for member, column in same if column.name in member.catalog.cells]
    member, column = min(read or same, key=lambda pair: pair[1].role is Role.IGNORED)
    others = [other for _, other in same]
    is_text = any(other.role is Role.TEXT for other in others) and not column.is_kind
    return replace(
        column,
        name=name,
        role=Role.TEXT if is_text and column.role is Role.CATEGORY else column.role,
        unit=column.unit or next(filter(None, (other.unit for other in others)), None),
        direction=next(filter(None, (other.direction for other in others)), 0),
        is_price=any(other.is_price for other in others),
        is_kind=any(other.is_kind for other in others),
        about=member.names.get(column.about or ""),
        source=member.names.get(column.source or ""),
        part_of=member.names.get(column.part_of or ""),
    )


def _rounded(amount: float) -> float:
    """A converted amount is no more exact than the one that was written."""
    return float(round(amount)) if abs(amount) >= 100 else float(f"{amount:.3g}")


def _converted(column: Cells, factor: float, earlier: list[Cells]) -> Cells:
    """In the whole's unit, and with levels spelled as the earlier sources spell them."""
    if column.holds_numbers:
        return column if factor == 1 else cells.mapped(column, lambda x: x and _rounded(x * factor))
    spellings = {
        text.casefold(): text
        for layer in reversed(earlier)
        if len(layer.distinct) < 2000
        for value in layer.distinct
        for text in (value if isinstance(value, tuple) else [value])
        if isinstance(text, str) and "://" not in text
    }

    def respelled(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(respelled, value))
        return spellings.get(value.casefold(), value) if isinstance(value, str) else value

    return cells.mapped(column, respelled) if spellings else column


def _first_filled(layers: list[Cells], owners: cells.Rows, size: int) -> Cells:
    """For each of `size` items, the first value among the layers' rows that it owns."""
    stacked = cells.stack(*layers, cells.constant(None, 1))
    filled = np.flatnonzero(np.concatenate([layer.filled for layer in layers]))[::-1]
    rows = np.full(size, len(owners))
    rows[owners[filled]] = filled
    return cells.take(stacked, rows)
