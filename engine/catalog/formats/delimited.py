"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from engine.catalog.formats.grid import from_grid
from engine.catalog.table import Table
from engine.errors import CatalogError

_DELIMITERS = "\t;,|"
_LONGEST_CELL = 1_000_000


def read_delimited(text: str) -> Table:
    csv.field_size_limit(_LONGEST_CELL)
    if declared := re.match(r"sep=(.)[;,]*(?=[\r\n])", text):  # Excel's way to name it.
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda option: _fit(text[:64_000], option))
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return from_grid(rows, delimiter)
    except csv.Error as error:
        raise CatalogError(f"Line {rows.line_num} cannot be read as CSV: {error}.") from error


def _fit(text: str, delimiter: str) -> tuple[float, int]:
    """How evenly a delimiter splits the first rows."""
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, 100) if row)
    width = max((width for width in widths if width > 1), key=widths.__getitem__, default=0)
    return widths[width] / max(widths.total(), 1), width
