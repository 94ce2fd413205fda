"""Finds the table in a grid of cells: below any title, above any footer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, zip_longest

import numpy as np

from engine.catalog import cells
from engine.catalog.model import Cells
from engine.catalog.table import MAX_COLUMNS, MAX_ROWS, Table, about_rows, check_size
from engine.errors import CatalogError

Row = Sequence[str]

_TOP = 60  # Rows searched for the header.
_CHUNK = 2000
_MARGIN = 100  # Rows past the limit that may still prove to be titles and footers.
_DATUM = re.compile(r"[-+$€£₹]?\s?\d[\d\s.,:/-]*(?:[^\W\d]{1,3}\.?|[$€£₽%])?$|https?://")
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|summe|gesamt\w*|итого|всего|totale|totaal|razem|suma|average)"
    r"(?: (?:items|rows|products|général))?\s*(?::.*|[\d\s]*)",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"[#*©(]|.*(?::\s|:$|\.$)|\d+ \w+$|(?:end of|exported|generated|source|page|prices)\b",
    re.IGNORECASE,
)


def from_grid(rows: Iterable[Row], delimiter: str | None = None) -> Table:
    stream = iter(rows)
    top: list[Row] = []
    skipped = 0
    for row in stream:
        if any(map(str.strip, row)):
            top = [row, *islice(stream, _TOP)]
            break
        skipped += 1
    if not top:
        raise CatalogError("The file is empty.")
    trimmed = [[tidy(cell) for cell in row] for row in top]
    at, named = _find_header(trimmed)
    header = trimmed[at] if named else []
    start = at + named
    columns, lines = encode_rows(chain(top[start:], stream), len(header), skipped + start + 1)

    warnings = []
    if above := [skipped + row + 1 for row in range(at) if any(trimmed[row])]:
        warnings.append(about_rows("Left out as a title above the header", above))
    if not named:
        warnings.append("The file has no header row, so its columns are numbered.")
    names = unique_headers([*header, *[""] * (len(columns) - len(header))])
    table = Table(dict(zip(names, columns, strict=True)), lines, tuple(warnings), delimiter)
    if len(table):
        table = _without_clutter(table, header)
    check_size(len(table), len(table.columns))
    return table


def tidy(text: str) -> str:
    """Without stray, doubled or invisible spaces. Line breaks inside a cell stay."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    text = re.sub("[\x00\u200b\u200e\u200f\ufeff\ud800-\udfff]", "", text)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def unique_headers(headers: Sequence[str]) -> list[str]:
    names: dict[str, str] = {}
    for position, header in enumerate(headers, 1):
        base = " ".join(header.split())[:200] or f"Column {position}"
        options = chain([base], (f"{base} {copy}" for copy in count(2)))
        name = next(name for name in options if name.casefold() not in names)
        names[name.casefold()] = name
    return list(names.values())


def _find_header(rows: list[list[str]]) -> tuple[int, bool]:
    """The table's first row, and whether it holds headers rather than an item."""
    widths = [len(row) - row.count("") for row in rows]
    tally = Counter(width for width in widths if width > 1)
    if not tally:
        return 0, True
    usual = max(tally, key=lambda width: (tally[width], width))
    wide = [at for at, width in enumerate(widths) if width > 1 and width >= 0.6 * usual]
    for at, below in zip_longest(wide[:8], wide[1:9]):
        if _data_share(rows[at]) >= 0.5 or rows[at][0].endswith(":"):
            continue
        if below is not None and widths[below] > widths[at] and _is_all_names(rows, below):
            continue  # A line of remarks or of group headings, with the real header under it.
        if _reads_as_item(rows[at], [rows[other] for other in wide if other > at]):
            break
        return at, True
    first = rows[wide[0]]
    return wide[0], not _reads_as_item(first, [rows[other] for other in wide[1:]])


def _data_share(row: Row) -> float:
    return cells.share([cell for cell in row if cell], _DATUM.match)


def _is_all_names(rows: list[list[str]], at: int) -> bool:
    below = [row for row in rows[at + 1 :] if any(row)]
    return bool(below) and _data_share(rows[at]) == 0 and all(map(_data_share, below[:3]))


def _reads_as_item(row: Row, below: list[list[str]]) -> bool:
    """Whether it has a number wherever the rows under it have numbers."""
    numeric = [
        cell
        for cell, *others in zip_longest(row, *below, fillvalue="")
        if cell and _data_share(others) > 0.8
    ]
    return bool(numeric) and all(map(_DATUM.match, numeric))


def encode_rows(
    rows: Iterator[Row], width: int, line: int
) -> tuple[list[Cells], np.typing.NDArray[np.int32]]:
    """Turns rows into columns a chunk at a time, so that a repeated value is held once."""
    indexes: list[defaultdict[str, int]] = []
    codes: list[list[np.typing.NDArray[np.int32]]] = []
    lines: list[int] = []
    numbered = ((number, row) for number, row in enumerate(rows, line) if any(row))
    while chunk := list(islice(numbered, _CHUNK)):
        numbers, body = zip(*chunk, strict=True)
        if max(map(len, body)) > MAX_COLUMNS:
            check_size(0, MAX_COLUMNS + any(any(row[MAX_COLUMNS:]) for row in body))
            body = tuple(row[:MAX_COLUMNS] for row in body)
        width = max(width, *map(len, body))
        check_size(len(lines) + len(body) - _MARGIN, width)
        while len(indexes) < width:
            indexes.append(defaultdict(count(1).__next__, {"": 0}))
            codes.append([np.zeros(len(lines), np.int32)])
        blank = [""] * len(body)
        columns = chain(zip_longest(*body, fillvalue=""), [blank] * width)
        for index, parts, column in zip(indexes, codes, columns, strict=False):
            parts.append(np.fromiter(map(index.__getitem__, column), np.int32, len(body)))
        lines += numbers
    if not lines:
        raise CatalogError("The file has a header but no items.")
    raw = (Cells(np.concatenate(c), list(index)) for c, index in zip(codes, indexes, strict=True))
    return [tidied(column) for column in raw], np.array(lines[: MAX_ROWS + _MARGIN], np.int32)


def tidied(column: Cells) -> Cells:
    texts = list(map(tidy, column.distinct))
    column = column if texts == column.distinct else cells.recode(column, texts)
    if (column.codes == 0).any():
        return column
    return Cells(column.codes - 1, column.distinct[1:])


def _without_clutter(table: Table, header: Row) -> Table:
    widths = sum(cells.filled(column).astype(int) for column in table.columns.values())
    widths = np.asarray(widths)
    if not widths.all():
        table, widths = table.take(widths > 0), widths[widths > 0]
    if not len(table):
        raise CatalogError("The file has a header but no items.")

    repeated = np.full(len(table), sum(map(bool, header)) > 1)
    for name, column in zip(header, table.columns.values(), strict=False):
        if name and repeated.any():
            held = np.unique(column.codes[repeated]).tolist()
            same = [code for code in held if column.distinct[code].casefold() == name.casefold()]
            repeated &= np.isin(column.codes, same)

    usual = np.median(widths)
    footer = np.zeros(len(table), dtype=bool)
    for row in range(len(table) - 1, max(len(table) - 20, 0), -1):
        first = next(text for column in table.columns.values() if (text := column[row]))
        apart = table.lines[row] - table.lines[row - 1] > 1 and widths[row] <= usual / 2
        alone = widths[row] == 1 and (usual > 3 or (usual > 1 and _REMARK.match(first)))
        if alone or apart or (_TOTAL.fullmatch(first) and widths[row] <= max(usual - 1, 2)):
            footer[row:] = True
        elif widths[row] > usual / 2:
            break
    table = table.warn(repeated, "Left out as a repeat of the header")
    table = table.warn(footer & ~repeated, "Left out as a footer")
    return table.take(~(repeated | footer)) if (repeated | footer).any() else table
