"""Turns a stream of rows into columns, in time and memory that grow with the cells."""

import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, compress, count, islice, repeat, zip_longest

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.model import Cells
from engine.importer import memory
from engine.importer.table import MAX_COLUMNS, MAX_ROWS, NoItemsError, check_size, number_text

Row = Sequence[str]

NO_ITEMS = "The file has no items."
_CHUNK = 250  # Few enough rows to stay in the processor's cache and out of the collector's way.
_FEW = 4000  # Values that a dictionary finds quickly.
_MARGIN = 100  # Rows past the limit that may still prove to be footers.
_MOST_LINES = 8 * MAX_ROWS  # Blank ones included.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\ufeff\ud800-\udfff]"
)


def encode_rows(
    rows: Iterator[Row], width: int, line: int
) -> tuple[list[Cells], NDArray[np.int32]]:
    """At least `width` columns of the rows that are not blank, and their numbers from `line` on."""
    columns: list[_ColumnBuilder] = []
    lines: list[int] = []
    while chunk := list(islice(rows, _CHUNK)):
        held = list(map(any, chunk))
        width = max(width, min(max(map(len, chunk)), MAX_COLUMNS))
        if width == MAX_COLUMNS:  # Blank cells past the limit do no harm.
            check_size(0, width + any(any(row[width:]) for row in chunk))
        columns += [_ColumnBuilder(len(lines)) for _ in range(width - len(columns))]
        lines += compress(count(line), held)
        line += len(chunk)
        check_size(line if line > _MOST_LINES else len(lines) - _MARGIN, width)
        texts = chain(zip_longest(*compress(chunk, held), fillvalue=""), repeat([""] * sum(held)))
        for column, part in zip(columns, texts, strict=False):
            column.extend(part)
        memory.check_weight(sum(column.least_weight for column in columns))
    if not lines:
        raise NoItemsError(NO_ITEMS)
    finished = memory.within_budget(map(_ColumnBuilder.finish, columns), len(lines))
    return finished, np.array(lines, np.int32)


def cell_text(cell: object) -> str:
    """A cell of a workbook or of JSON, which has a type of its own."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return number_text(cell) if isinstance(cell, int | float) else ""


def tidy(text: str) -> str:
    """Without stray, doubled or invisible characters. Line breaks inside a cell stay."""
    if not text.isascii() and "://" not in text:  # Some systems write é as two characters.
        text = unicodedata.normalize("NFC", text)
    if text.isprintable() and "  " not in text:
        return text.strip()
    lines = _INVISIBLE.sub("", text).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


class _ColumnBuilder:
    """Holds a repeated value once. Past a few thousand values, sorting hashes finds them faster.

    Those further values wait as joined text. Split again, they lie side by side in memory and not
    among the other columns, which makes every later pass over them several times faster.
    """

    def __init__(self, blanks: int) -> None:
        self._index: defaultdict[str, int] = defaultdict(count().__next__)
        self._codes: list[int] = []
        self._rest: list[str] = []
        self._rows = self._rest_size = 0
        self.extend([""] * blanks)

    @property
    def least_weight(self) -> int:
        return memory.CELL * self._rows + memory.VALUE * len(self._index) + 2 * self._rest_size

    def extend(self, texts: Row) -> None:
        self._rows += len(texts)
        if texts and (self._rest or len(self._index) > max(_FEW, len(self._codes) / 2)):
            joined = "\0".join(texts)
            if joined.count("\0") >= len(texts):
                joined = "\0".join(text.replace("\0", "") for text in texts)
            self._rest.append(joined)
            self._rest_size += sys.getsizeof(joined)
        else:
            self._codes += map(self._index.__getitem__, texts)

    def finish(self) -> Cells:
        codes, texts = np.array(self._codes, np.int32), list(self._index)
        is_tidy = all(map(_is_tidy, ["\0".join(texts), *self._rest])) and not any(
            "\0" in text for text in texts
        )
        if self._rest:
            known = len(texts)
            while self._rest:
                texts += self._rest.pop(0).split("\0")
            first = cells.first_equal(np.fromiter(map(hash, texts), np.int64, len(texts)))
            is_first = first == np.arange(len(first))
            rest = (np.cumsum(is_first, dtype=np.int32) - 1)[first[known:]]
            codes = np.concatenate([codes, rest])
            texts = list(compress(texts, is_first.tobytes()))
        self._codes = []
        self._index.clear()
        return Cells(codes, texts) if is_tidy else cells.mapped(Cells(codes, texts), tidy)


def _is_tidy(joined: str) -> bool:
    """Whether none of these joined cells needs `tidy`. One look at all of them is much faster."""
    if " " in joined and any(gap in f"\0{joined}\0" for gap in ("  ", " \0", "\0 ")):
        return False
    return joined.replace("\0", "|").isprintable() and unicodedata.is_normalized("NFC", joined)
