"""Turns a stream of rows into columns, in time and memory that grow with the cells."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, compress, count, islice, repeat, zip_longest

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.model import Cells
from engine.catalog.table import MAX_COLUMNS, MAX_ROWS, check_size
from engine.errors import CatalogError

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
    columns: list[_Column] = []
    lines: list[int] = []
    while chunk := list(islice(rows, _CHUNK)):
        held = list(map(any, chunk))
        width = max(width, min(max(map(len, chunk)), MAX_COLUMNS))
        if width == MAX_COLUMNS:  # Blank cells past the limit do no harm.
            check_size(0, width + any(any(row[width:]) for row in chunk))
        columns += [_Column(len(lines)) for _ in range(width - len(columns))]
        lines += compress(count(line), held)
        line += len(chunk)
        check_size(line if line > _MOST_LINES else len(lines) - _MARGIN, width)
        texts = chain(zip_longest(*compress(chunk, held), fillvalue=""), repeat([""] * sum(held)))
        for column, part in zip(columns, texts, strict=False):
            column.extend(part)
    if not lines:
        raise CatalogError(NO_ITEMS)
    return [column.finish() for column in columns], np.array(lines, np.int32)


def tidy(text: str) -> str:
    """Without stray, doubled or invisible characters. Line breaks inside a cell stay."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    lines = _INVISIBLE.sub("", text).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


class _Column:
    """Holds a repeated value once. Past a few thousand values, sorting hashes finds them faster."""

    def __init__(self, blanks: int) -> None:
        self._index: defaultdict[str, int] = defaultdict(count().__next__)
        self._codes: list[int] = []
        self._rest: list[str] = []
        self._hashes: list[NDArray[np.int64]] = []
        self.extend([""] * blanks)

    def extend(self, texts: Row) -> None:
        if self._rest or len(self._index) > max(_FEW, len(self._codes) / 2):
            self._rest += texts
            self._hashes.append(np.fromiter(map(hash, texts), np.int64, len(texts)))
        else:
            self._codes += map(self._index.__getitem__, texts)

    def finish(self) -> Cells:
        codes, texts = np.array(self._codes, np.int32), list(self._index)
        if self._rest:
            hashes = np.concatenate([np.fromiter(map(hash, texts), np.int64), *self._hashes])
            first = cells.first_equal(hashes)
            is_first = first == np.arange(len(first))
            rest = (np.cumsum(is_first, dtype=np.int32) - 1)[first[len(texts) :]]
            codes = np.concatenate([codes, rest])
            texts = list(compress(chain(texts, self._rest), is_first.tolist()))
        self._codes, self._rest = [], []
        joined = "|".join(["", *texts, ""])  # One look at all cells, as most need nothing.
        if (
            joined.isprintable()
            and "  " not in joined
            and " |" not in joined
            and "| " not in joined
        ):
            return Cells(codes, texts)
        return cells.mapped(Cells(codes, texts), tidy)
