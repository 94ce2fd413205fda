"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from engine.catalog import cells
from engine.errors import CatalogError
from engine.importer.formats.grid import TURNED, from_grid
from engine.importer.table import MAX_CELLS, MAX_COLUMNS, Table, about_rows, check_size

_DELIMITERS = "\t;,|"
_LONGEST_LINE = 2_000_000
_WIDEST_SHEET = 16_384  # Excel may write this many cells, nearly all blank.
_LINE_ENDS = (b"\n", b"\r")
_END = "end"
_UNCLOSED = "A quote in row {} is not closed: the file is cut off, or its later rows would be lost."
_LEFTOVER = re.compile(r"[\t;|]|,(?![\d ])|(?<!\d),\d")


def read_delimited(content: bytes, encoding: str, head: str) -> Table:
    """`head` is the start of the decoded text, from which the delimiter is chosen."""
    csv.field_size_limit(_LONGEST_LINE)
    declared = re.match(r"sep=(.)[;,]*[\r\n]", head)  # Excel's way to name the delimiter.
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda mark: _fit(head, mark))
    if not declared and not _fit(head, delimiter):
        delimiter = "\x1f"  # One column.
    # Blank cells past the last column are harmless, but reading this many would take long.
    if len(content) > 2 * MAX_CELLS and content.count(delimiter.encode()) > 2 * MAX_CELLS:
        raise CatalogError(f"The file has more than {MAX_CELLS:,} cells, which is the limit.")

    def rows(strict: bool) -> Iterator[list[str]]:
        lines = islice(_lines(content, encoding, delimiter), bool(declared), None)
        # An added last line reveals an unclosed quote, which would swallow it.
        ended = chain(lines, [_END])
        return csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)

    widths: list[int] = []
    try:
        table = from_grid(_up_to_the_end(rows(strict=False), widths), delimiter)
    except csv.Error as error:
        raise CatalogError(
            f"The file cannot be read as CSV: {error}. Is a quote unclosed?"
        ) from None
    if b'"' in content and (line := _runaway_quote(table, delimiter)):
        try:
            sum(1 for _ in rows(strict=True))
        except csv.Error:
            raise CatalogError(_UNCLOSED.format(line)) from None
    if content.rstrip(b"\0").endswith(_LINE_ENDS) or not _ends_short(table, widths):
        return table
    table = from_grid(islice(rows(strict=False), len(widths) - 1), delimiter)
    warning = about_rows("Left out as cut off, short of cells at the file's end", [len(widths)])
    return replace(table.noting(*warning), is_cut_off=True)


def _ends_short(table: Table, widths: list[int]) -> bool:
    """Whether the last row is shorter than all others, which some writers leave short too."""
    if TURNED in table.warnings:
        return 1 < widths[-1] < widths[-2]
    is_item = len(table) > 1 and table.lines[-1] == len(widths)  # Not a footer.
    return bool(is_item and widths[-1] < np.array(widths)[table.lines[:-1] - 1].min())


def _up_to_the_end(rows: Iterator[list[str]], widths: list[int]) -> Iterator[list[str]]:
    """The rows before the added last line. `widths` receives how many cells each has."""
    row = next(rows)
    for following in rows:
        widths.append(len(row))
        yield row
        row = following
    if row != [_END]:
        raise CatalogError(_UNCLOSED.format(len(widths) + 1))


def _lines(content: bytes, encoding: str, delimiter: str) -> Iterator[str]:
    stream = io.TextIOWrapper(io.BytesIO(content), encoding, "replace", newline="")
    line = stream.readline(_LONGEST_LINE).lstrip("\ufeff")
    while line:
        if len(line) > _WIDEST_SHEET:
            check_size(0, MAX_COLUMNS + (line.count(delimiter) > _WIDEST_SHEET))
            if len(line) >= _LONGEST_LINE - 1:
                raise CatalogError(f"A line is over {_LONGEST_LINE:,} characters, the limit.")
        yield line
        line = stream.readline(_LONGEST_LINE)


def _fit(head: str, delimiter: str) -> float:
    """How evenly a delimiter splits the first rows, and how few others it leaves in the cells."""
    reader = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = list(islice(filter(None, reader), 100))
    widths = Counter(map(len, rows))
    width = max((width for width in widths if width > 1), key=widths.__getitem__, default=0)
    if not rows or widths[1] > 0.8 * len(rows):
        return 0
    leftovers = cells.share([" ".join(row) for row in rows], _LEFTOVER.search)
    splits_all = len(rows[0]) == width > 2 and not widths[1]  # The header too.
    return widths[width] / len(rows) + 1 - leftovers + 1.5 * splits_all + width / 1e4


def _runaway_quote(table: Table, delimiter: str) -> int | None:
    """The first row with a cell that seems to hold whole rows."""
    least = 0 if delimiter == "\t" else max(len(table.columns) - 2, 1)

    def holds_rows(text: str) -> bool:
        return "\n" in text and text.split("\n", 2)[1].count(delimiter) >= least

    for column in table.columns.values():
        if "\n" in "".join(column.distinct) and (rows := cells.where(column, holds_rows)).any():
            return int(table.lines[rows.argmax()])
    return None
