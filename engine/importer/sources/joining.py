"""One catalog from the items of several sources. Rows that share an id are one item."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from engine.catalog import cells
from engine.catalog.checks import checks
from engine.catalog.model import Catalog, Cells, Column, Role, Value
from engine.catalog.notes import Note
from engine.importer.sources.matching import match_columns, role_of
from engine.importer.sources.twins import find_twins
from engine.importer.table import check_size
from engine.notation import units

_OF_ONE_SOURCE = (Note.CONSTANT, Note.EMPTY)  # All of one site's flats may be in one city.


class Member(NamedTuple):
    source: str
    catalog: Catalog
    names: Mapping[str, str]  # What each of its columns is called in the whole.


def admit(
    others: Sequence[Member],
    source: str,
    catalog: Catalog,
    settled: Mapping[str, str],
    known_items: Container[str] = (),
) -> Member:
    """Names a source's columns as the others do, and gives its items their twins' ids.

    Columns in `settled` keep the names given there, and `known_items` their ids.
    """
    known = join(others) if others else None
    pairs = match_columns(known, catalog, settled) if known else {}
    names = {c.name: settled.get(c.name) or pairs.get(c.name, "") for c in catalog.columns}
    taken = {*names.values(), *(known.cells if known else ())}
    for name in filterfalse(names.get, list(names)):
        is_free = name not in (taken if name in catalog.cells else names.values())
        names[name] = name if is_free else f"{name} ({source})"
    if known:
        rows = [
            row
            for row, item in enumerate(catalog.ids)
            if item not in known_items and item not in known.rows
        ]
        lone = [row for row, item in enumerate(known.ids) if item not in catalog.rows]
        if rows and lone:
            twins = find_twins(known, catalog, pairs, np.array(rows), np.array(lone)).tolist()
            ids = [
                known.ids[x] if x >= 0 else own for x, own in zip(twins, catalog.ids, strict=True)
            ]
            catalog = replace(catalog, ids=ids)
    return Member(source, catalog, names)


def join(members: Sequence[Member]) -> Catalog:
    """Where sources disagree about an item or a column, the earliest is followed."""
    first = members[0]
    if len(members) == 1 and all(own == name for own, name in first.names.items()):
        return first.catalog
    titles: dict[str, str] = {}
    for member in members:
        for item, title in zip(member.catalog.ids, member.catalog.titles, strict=True):
            titles.setdefault(item, title)
    rows = {item: row for row, item in enumerate(titles)}
    places = {m.source: np.array([rows[item] for item in m.catalog.ids]) for m in members}
    parts: dict[str, list[tuple[Member, Column]]] = {}
    for member in members:
        for column in member.catalog.columns:
            parts.setdefault(member.names[column.name], []).append((member, column))
    check_size(len(rows), len(parts))

    columns, values, warnings = [], {}, []
    for name, same in parts.items():
        column, layers = _column(name, same), list[Cells]()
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
            converted = _converted(member.catalog.cells[own.name], factor, layers)
            layers.append(_placed(converted, places[member.source], len(rows)))
        if layers:
            values[name], *others = _packed(layers, keep_all=column.role is Role.LINK)
            if column.note in _OF_ONE_SOURCE and len(set(values[name].distinct) - {None}) > 1:
                column = replace(column, role=role_of(column), read_as=None, note=None)
        else:
            column, others = replace(column, role=Role.IGNORED, read_as=None), []
        columns.append(column)
        for number, links in enumerate(others, 2):
            values[f"{name} ({number})"] = links
            columns.append(replace(column, name=f"{name} ({number})", source=name))

    title_from = tuple(first.names[name] for name in first.catalog.title_from)
    whole = Catalog(_one_each(columns), list(titles), list(titles.values()), values, (), title_from)
    warnings += [check.warning for check in checks(whole)]
    for member in members:
        repeated = {check.warning for check in checks(member.catalog)}
        warnings += [f"{member.source}: {x}" for x in member.catalog.warnings if x not in repeated]
    return replace(whole, warnings=tuple(warnings))


def _column(name: str, same: list[tuple[Member, Column]]) -> Column:
    """It is in use if any source uses it."""
    member, column = min(
        same,
        key=lambda x: (x[1].role is Role.IGNORED, x[1].name not in x[0].catalog.cells),
    )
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


def _one_each(columns: list[Column]) -> tuple[Column, ...]:
    """Prices and kinds that were not matched become ordinary attributes."""
    price = next((column for column in columns if column.is_price), None)
    kind = next((column for column in columns if column.is_kind), None)
    return tuple(replace(c, is_price=c is price, is_kind=c is kind) for c in columns)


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

    def respelled(value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(map(respelled, value))
        return spellings.get(value.casefold(), value) if isinstance(value, str) else value

    return cells.mapped(column, respelled) if spellings else column


def _placed(column: Cells, rows: cells.Rows, size: int) -> Cells:
    codes = np.full(size, len(column.distinct), np.int32)
    codes[rows] = column.codes
    values = [*column.distinct, None]
    return cells.recode(Cells(codes, values), values)


def _packed(layers: list[Cells], *, keep_all: bool) -> list[Cells]:
    """Each row's first value and, to keep all, a column for its second, its third and so on."""
    every = np.arange(len(layers[0].codes))
    packed, blank = [cells.take(layers[0], every)], cells.constant(None, len(every))
    for layer in layers[1:]:
        for at, earlier in enumerate(packed):
            packed[at] = cells.choose(earlier.filled, earlier, layer)
            if keep_all:
                is_other = ~cells.equal(packed[at], every, layer, every)
                layer = cells.choose(is_other, layer, blank)
        if keep_all and layer.filled.any():
            packed.append(layer)
    return packed
