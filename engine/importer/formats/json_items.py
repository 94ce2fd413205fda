"""JSON and JSON Lines: finds the items, and decodes them one at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from engine.errors import CatalogError
from engine.importer import memory
from engine.importer.channel import posts
from engine.importer.columns import vocabulary as words
from engine.importer.formats.grid import from_grid
from engine.importer.formats.records import MOST_MEMBERS, TOO_DEEP, from_records, listed
from engine.importer.formats.rows import NO_ITEMS, cell_text
from engine.importer.shops import apis
from engine.importer.table import (
    MAX_CELLS,
    NoItemsError,
    Record,
    Schema,
    Table,
    about_rows,
    check_size,
    number_text,
)

JSON_START = re.compile(  # Up to its first bracket, past any comments.
    r'(?:\s*+(?://|#|/\*|```).*+){0,20}\s*+(?=\{\s*["}]|\[\s*(?:[\[\]{"]|[-\d.]+\s*,\s*[-\d]))'
)
_MAX_OBJECTS = 3_000_000
_DECODER = json.JSONDecoder(
    parse_float=lambda text: number_text(float(text)),
    parse_int=str,
    parse_constant=lambda _: "",
    strict=False,
)
_GAP = re.compile(r"[\s,:`]*")
_FOUR_BYTES = re.compile("[\U00010000-\U0010ffff]")


class _Postponed(NamedTuple):
    """A member of a long list, which is decoded again when its turn comes."""

    text: str
    at: int


def read_json(pieces: Iterable[str]) -> Table:
    text = _narrow_text(pieces)
    if posts.is_export(text):
        from engine.importer.channel.table import of_export

        return of_export(posts.read_export(text))
    broken: list[int] = []
    items = _read_items(text, broken)
    if not (first := list(islice(items, 10))):
        raise NoItemsError(NO_ITEMS)
    items = chain(first, items)
    if isinstance(first[0], list):
        return from_grid([cell_text(cell) for cell in listed(row)] for row in items)
    schema = apis.recognise(first)
    table = _from_products(schema, items) if schema else from_records(items)
    if broken:
        table = table.noting(*about_rows("Left out as broken JSON", broken))
        table = replace(table, is_cut_off=broken[-1] > text.rstrip().count("\n"))
    return table


def survey_json(pieces: Iterable[str]) -> tuple[Schema | None, int]:
    """A page's schema, and how many items it holds."""
    items = _read_items(_narrow_text(pieces), [])
    first = list(islice(items, 10))
    return apis.recognise(first), len(first) + sum(1 for _ in items)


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


def _narrow_text(pieces: Iterable[str]) -> str:
    """The text with its emoji escaped, so that it takes at most two bytes a letter."""
    text = ""
    for piece in pieces:  # Python grows the string in place, where a join would hold it twice.
        text += _FOUR_BYTES.sub(lambda emoji: json.dumps(emoji[0])[1:-1], piece)
        memory.check_weight(4 * len(text))
    return text


def _read_items(text: str, broken: list[int]) -> Iterator[Any]:
    """Records, or a grid's rows as lists. `broken` receives the lines that were left out."""
    if text.count("{") + text.count("[") > _MAX_OBJECTS or text.count(",") > MAX_CELLS:
        raise CatalogError(
            f"The file has more than {_MAX_OBJECTS:,} objects or {MAX_CELLS:,} values,"
            " which is the limit."
        )
    start = found.end() if (found := JSON_START.match(text)) else 0
    try:
        values = _values(text, start, broken)
        first = list(islice(values, 2))
        if len(first) == 1 and not broken and text[start] != "[":
            values = iter(_items_within(first[0]))
            first = list(islice(values, 1))
        is_grid = first and type(first[0]) is list and dict not in map(type, first[0])
        for value in chain(first, values):
            yield from [value] if is_grid else listed(value)
    except RecursionError:
        raise CatalogError(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise CatalogError(
            f"The JSON is broken or cut off at line {error.lineno}: {error.msg}."
        ) from error


def _values(text: str, at: int, broken: list[int]) -> Iterator[Any]:
    """An array's members or a stream's values, one at a time, so that limits stop it early."""
    is_array = text[at] == "["
    at += is_array
    if not is_array and re.match(r"[^\n]*\}\s*\n\s*\{", text[at : at + 1_000_000]):
        yield from _lines(text, at, broken)
        return
    while (at := _skip(text, at)) < len(text) or is_array:
        if is_array and text[at : at + 1] == "]":
            at, is_array = at + 1, False
        else:
            value, at, *_ = _DECODER.raw_decode(text, at) if is_array else _envelope(text, at, 5)
            yield value


def _envelope(text: str, at: int, depth: int) -> tuple[Any, int, int]:
    """A value, its end and about how many values it holds decoded.

    It is read member by member, so that too long a list stops it early.
    """
    end = {"[": "]", "{": "}"}.get(text[at : at + 1])
    if not end or not depth:
        value, stop = _DECODER.raw_decode(text, at)
        return value, stop, 1 + text.count(",", at, stop)
    members: list[Any] = []
    at, held = _skip(text, at + 1), 0
    while text[at : at + 1] != end:
        if end == "}":
            key, at = _DECODER.raw_decode(text, at)
            at = _skip(text, at)
        may_hold_items = end == "}" and len(members) < 50
        value, stop, size = _envelope(text, at, depth - 1 if may_hold_items else 0)
        if len(members) >= MOST_MEMBERS and isinstance(value, dict | list):
            value, size = _Postponed(text, at), 1
        members.append((str(key), value) if end == "}" else value)
        memory.check_weight(memory.VALUE * (held := held + size))
        check_size(len(members), 0)
        at = _skip(text, stop)
    return dict(members) if end == "}" else members, at + 1, held


def _decoded(member: Any) -> Any:
    return _DECODER.raw_decode(*member)[0] if type(member) is _Postponed else member


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _lines(text: str, at: int, broken: list[int]) -> Iterator[Any]:
    for done, line in enumerate(re.compile(r"[^\s`].*").finditer(text, at)):
        try:
            yield _DECODER.decode(line[0].rstrip(", \r"))
        except json.JSONDecodeError:  # A scraper that was stopped leaves half a line.
            broken.append(text.count("\n", 0, line.start()) + 1)
            if len(broken) > min(max(2, done / 10), 100):
                raise CatalogError(f"The JSON is broken at line {broken[0]} and after.") from None


def _items_within(document: Any) -> Iterable[Any]:
    """The items of `{"data": {"products": [...]}}`, of `{"id": {...}}`, or of a lone item."""
    if apis.recognise([product := document.get("product", document)]):
        return [product]
    if rows := _from_columns(document):
        return map(_decoded, rows)
    best: list[Any] = []
    level, has_empty_list = [document], False
    for _ in range(5):
        level = [node for node in level if isinstance(node, dict)]
        children = [child for node in level for child in node.values()]
        has_empty_list |= [] in children
        for child in children:
            if isinstance(child, list) and len(child) > len(best):
                best = child if isinstance(child[0], dict | list) else best
        if not best and (keyed := next(filter(_is_keyed, level), None)):
            return ({"id": key, **_decoded(item)} for key, item in keyed.items())
        level = children
    is_item = any(words.PRICE.exactly(key) or words.ID.exactly(key) for key in document)
    if is_item and len(best) < 50:
        return [document]
    if len(document) >= 10 and all(isinstance(value, str) for value in document.values()):
        return [{"name": name, "value": value} for name, value in document.items()]
    if not best and not has_empty_list:
        raise CatalogError("The JSON holds no list of items.")
    return map(_decoded, best)


def _from_columns(document: Record) -> list[list[Any]] | None:
    """A header and rows, if the document is a data frame saved column by column."""
    header, data = document.get("columns"), document.get("data")
    if type(header) is list and type(data) is list and all(type(row) is list for row in data[:50]):
        return [header, *data]
    columns = [
        list(column.values()) if isinstance(column, dict) and "0" in column else column
        for column in document.values()
    ]
    if len(columns) > 1 and all(isinstance(column, list) and column for column in columns):
        is_flat = not any(isinstance(column[0], dict | list) for column in columns)
        if is_flat and len(set(map(len, columns))) == 1:
            check_size(len(columns[0]), len(columns))
            return [list(document), *map(list, zip(*columns, strict=True))]
    return None


def _is_keyed(node: Record) -> bool:
    """Whether an object's values are all objects of one sort, as items under their ids are."""
    are_objects = len(node) > 1 and all(type(_decoded(item)) is dict for item in node.values())
    return are_objects and bool(set.intersection(*map(set, islice(node.values(), 5))))
