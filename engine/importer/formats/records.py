"""Nested records, of JSON or XML, as a table."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np

from engine.catalog.notes import Note
from engine.errors import CatalogError
from engine.importer.columns import headers
from engine.importer.columns import vocabulary as words
from engine.importer.formats.rows import cell_text, encode_rows
from engine.importer.table import (
    LIST_SEPARATOR,
    Hint,
    Table,
    about_rows,
    check_size,
    unique_headers,
)
from engine.notation import numbers

MAX_DEPTH = 32
TOO_DEEP = f"The file is nested more than {MAX_DEPTH} levels deep, which is the limit."
MOST_MEMBERS = 1000  # Further members of a list inside an item are not read.
_NAMES = ("name", "key", "label", "title", "attribute_name", "PARAM_NAME")
_VALUES = ("value", "values", "value_name", "attribute_value", "text", "VAL")


def from_records(records: Iterable[Any]) -> Table:
    flattener = _Flattener()
    columns, lines = encode_rows(map(flattener.row, records), 0, 1)
    paths = list(flattener.positions)
    names = unique_headers(paths)
    hints = {}
    for name, path in zip(names, paths, strict=True):
        if "." in name or path in flattener.parts:
            label, whole = headers.describe(headers.nested(name))[0], flattener.parts.get(path)
            hints[name] = Hint(label=label, note=Note.VARIES if whole else None, about=whole)
    empty = about_rows("Left out as empty", np.setdiff1d(np.arange(1, flattener.rows + 1), lines))
    return Table(dict(zip(names, columns, strict=False)), lines, tuple(empty), hints=hints)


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
    """A price as a number to compare it with its siblings by, or 0 if it is no number."""
    parts = numbers.split_loosely(price)
    return (numbers.value(parts[0], ".") or 0) * parts[1].scale if parts else 0


def _named_value(member: Any) -> tuple[str, Any] | None:
    """The name and value of a member such as `{"name": "Colour", "value": "red"}`."""
    if not isinstance(member, dict) or len(member) > 5:
        return None
    name = next((member[key] for key in _NAMES if key in member), None)
    key = next((key for key in (*_VALUES, "") if key in member), None)
    if not isinstance(name, str) or key is None:
        return None
    if isinstance(member[key], str) and isinstance(member.get("unit"), str):
        return name, f"{member[key]} {member['unit']}"
    return name, member[key]


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
