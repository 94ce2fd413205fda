"""Nested records, of JSON or XML, as a table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, islice
from typing import Any

import numpy as np

from engine.catalog.notes import Note
from engine.errors import CatalogError
from engine.importer.channel import posts
from engine.importer.columns import headers
from engine.importer.columns import vocabulary as words
from engine.importer.formats.grid import from_grid
from engine.importer.formats.json_items import (
    MAX_DEPTH,
    MOST_MEMBERS,
    TOO_DEEP,
    listed,
    narrow_text,
    read_items,
)
from engine.importer.formats.rows import NO_ITEMS, cell_text, encode_rows
from engine.importer.shops import apis
from engine.importer.table import (
    LIST_SEPARATOR,
    MAX_COLUMNS,
    MAX_ROWS,
    Hint,
    NoItemsError,
    Record,
    Schema,
    Table,
    about_rows,
    check_size,
    unique_headers,
)
from engine.notation import numbers

_NAMES = ("name", "key", "label", "title", "attribute_name", "PARAM_NAME")
_VALUES = ("value", "values", "value_name", "attribute_value", "text", "VAL")


def read_json(pieces: Iterable[str]) -> Table:
    text = narrow_text(pieces)
    if posts.is_export(text):
        from engine.importer.channel.table import of_export

        return of_export(posts.read_export(text))
    broken: list[int] = []
    first, items = _first_and_all(read_items(text, broken))
    if isinstance(first[0], list):
        return from_grid([cell_text(cell) for cell in listed(row)] for row in items)
    schema = apis.recognise(first)
    table = _from_products(schema, items) if schema else from_records(items)
    if broken:
        warnings = (*table.warnings, about_rows("Left out as broken JSON", broken))
        is_cut_off = broken[-1] > text.rstrip().count("\n")
        table = replace(table, warnings=warnings, is_cut_off=is_cut_off)
    return table


def survey_json(pieces: Iterable[str]) -> tuple[Schema | None, int]:
    """A page's schema, and how many items it holds."""
    first, items = _first_and_all(read_items(narrow_text(pieces), []))
    return apis.recognise(first), sum(1 for _ in items)


def from_records(records: Iterable[Any]) -> Table:
    flattener = _Flattener()
    columns, lines = encode_rows(map(flattener.row, records), 0, 1)
    paths = list(flattener.positions)
    names = unique_headers(paths)
    check_size(len(lines), len(names))
    hints = {}
    for name, path in zip(names, paths, strict=True):
        if "." in name or path in flattener.parts:
            label, whole = headers.describe(headers.nested(name))[0], flattener.parts.get(path)
            hints[name] = Hint(label=label, note=Note.VARIES if whole else None, about=whole)
    table = Table(dict(zip(names, columns, strict=False)), lines, hints=hints)
    if len(blank := np.setdiff1d(np.arange(1, flattener.rows + 1), lines)):
        return replace(table, warnings=(about_rows("Left out as empty", blank),))
    return table


def _from_products(schema: Schema, products: Iterable[Any]) -> Table:
    """A row for each variant, numbered by its product."""
    lines: list[int] = []

    def rows() -> Iterator[Record]:
        for line, product in enumerate(products, 1):
            found = apis.rows(schema, product)
            lines.extend([line] * len(found))
            yield from found

    table = from_records(rows())
    return replace(table, lines=np.array(lines, np.int32)[table.lines - 1], schema=schema)


def _first_and_all(items: Iterator[Any]) -> tuple[list[Any], Iterator[Any]]:
    if not (first := list(islice(items, 10))):
        raise NoItemsError(NO_ITEMS)
    return first, chain(first, items)


class _Flattener:
    def __init__(self) -> None:
        self.positions: defaultdict[str, int] = defaultdict(count().__next__)
        self.parts: dict[str, str] = {}  # Columns that sum up a list of objects, and that list.
        self.rows = 0

    def row(self, record: Any) -> list[str]:
        flat = record = record if isinstance(record, dict) else {"name": record}
        if set(map(type, flat.values())) != {str}:
            flat = {}
            self._add(flat, "", record, 0)
        self.rows += 1
        places = list(map(self.positions.__getitem__, flat))
        if self.rows > MAX_ROWS or len(self.positions) > MAX_COLUMNS:
            check_size(self.rows, len(self.positions))
        row = [""] * len(self.positions)
        for place, text in zip(places, flat.values(), strict=True):
            row[place] = text
        return row

    def _add(self, flat: dict[str, str], path: str, value: Any, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise CatalogError(TOO_DEEP)
        if isinstance(value, list):
            self._add_list(flat, path, value, depth)
        elif not isinstance(value, dict):
            flat[path] = cell_text(value)
        elif value.get("type") == "Point" and len(listed(value.get("coordinates"))) > 1:
            longitude, latitude = map(cell_text, value["coordinates"][:2])
            flat[path] = f"{latitude}, {longitude}"
        else:
            for key, child in value.items():
                name = f"{path}.{key}" if path and key else path or key
                if type(child) is str:
                    flat[name] = child
                else:
                    self._add(flat, name, child, depth + 1)

    def _add_list(self, flat: dict[str, str], path: str, members: list[Any], depth: int) -> None:
        found: defaultdict[str, list[str]] = defaultdict(list)
        members = members[:MOST_MEMBERS]
        on_offer = [m for m in members if type(m) is not dict or not _is_sold_out(m)]
        for member in on_offer or members:  # A sold-out variant sets no price or size.
            one: dict[str, str] = {}
            if pair := _named_value(member):
                self._add(flat, f"{path}.{pair[0]}", pair[1], depth + 1)
            else:
                self._add(one, path, member, depth + 1)
            for name, text in one.items():
                found[name] += filter(None, text.split(LIST_SEPARATOR))
            check_size(0, len(found))
        for name, texts in found.items():
            if name != path and words.PRICE.within(name) and all(map(_amount, texts)):
                flat[name] = min(texts, key=_amount, default="")
                continue
            flat[name] = LIST_SEPARATOR.join(dict.fromkeys(texts))
            if len(found) > 2 and len(members) > 1:
                self.parts[name] = path


def _is_sold_out(member: dict[str, Any]) -> bool:
    return any(value in (0, "0", "false") and _is_stock(key) for key, value in member.items())


@lru_cache(maxsize=1024)
def _is_stock(key: str) -> bool:
    return words.AVAILABLE.exactly(key) and not words.STATUS.within(key)


def _amount(price: str) -> float:
    """Its size among prices that are written alike, in whatever currency."""
    parts = numbers.split_loosely(price)
    return (numbers.value(parts[0], ".") or 0) * parts[1].scale if parts else 0


def _named_value(member: Any) -> tuple[str, Any] | None:
    """`{"name": "Colour", "value": "red"}` is a column of its own."""
    if not isinstance(member, dict) or len(member) > 5:
        return None
    name = next((member[key] for key in _NAMES if key in member), None)
    key = next((key for key in (*_VALUES, "") if key in member), None)
    if not isinstance(name, str) or key is None:
        return None
    if isinstance(member[key], str) and isinstance(member.get("unit"), str):
        return name, f"{member[key]} {member['unit']}"
    return name, member[key]
