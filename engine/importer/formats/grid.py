"""Finds the table in a grid of cells: below any title, above any footer, and the right way up."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.cells import Mask, Rows
from engine.catalog.checks import SCALES_APART
from engine.catalog.model import Cells
from engine.importer.columns import vocabulary as words
from engine.importer.formats.rows import NO_ITEMS, Row, encode_rows, tidy
from engine.importer.table import (
    MAX_ROWS,
    NoItemsError,
    Table,
    about_rows,
    check_size,
    unique_headers,
)
from engine.importer.values import levels
from engine.notation import numbers, units
from engine.notation.words import is_missing

_TOP = 60  # Rows searched for the header.
_MOST_TURNED = 200  # Rows of a sheet whose items are its columns.
_DATUM = re.compile(r"[-+$€£₹]?\s?\d[\d\s.,:/-]*(?:[^\W\d]{1,3}\.?|[$€£₽%])?$|https?://")
_DIGIT = re.compile(r"\d")
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|summe|gesamt\w*|итого|всего|totale|totaal|razem|suma|average)"
    r"(?: (?:items|rows|products|général))?\s*(?::.*|[\d\s]*)",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"[#*©(]|.*(?::\s|:$|\.$)|\d+ \w+$|(?:end of|exported|generated|source|page|prices)\b",
    re.IGNORECASE,
)
TURNED = "The items were in columns, so the table was turned round."
_JUDGED = 30  # The rows and columns that decide whether to turn a sheet.


def from_grid(rows: Iterable[Row], delimiter: str | None = None) -> Table:
    stream = iter(rows)
    filled = (pair for pair in enumerate(islice(stream, MAX_ROWS)) if any(map(str.strip, pair[1])))
    skipped, first = next(filled, (0, None))
    if first is None:
        raise NoItemsError("The file is empty.")
    top = [first, *islice(stream, _MOST_TURNED)]
    warnings = []
    if len(top) <= _MOST_TURNED and (upright := _turned(top)):
        top, skipped, warnings = upright, 0, [TURNED]
    trimmed = [[tidy(cell) for cell in row] for row in top[:_TOP]]
    at, named = _find_header(trimmed)
    header = trimmed[at] if named and not _is_numbering(trimmed[at]) else []
    start = at + named
    if header and start < len(trimmed) and _is_units(trimmed[start]):
        pairs = zip_longest(header, trimmed[start], fillvalue="")
        header = [
            f"{name} ({unit.strip('()[]')})" if unit.strip("-") else name for name, unit in pairs
        ]
        start += 1
    elif header and _is_second_header(trimmed[start : start + 4]):
        header = _with_parts(header, trimmed[start])
        start += 1
    body: Iterator[Row] = chain(top[start:], stream)
    again = ["", *filter(None, header)][:3]  # A gap, and then the first two headers once more.
    if gap := next((x for x in range(2, len(header) - 2) if header[x : x + 3] == again), 0):
        header, body = header[:gap], (row[:gap] for row in body)
        warnings.append(f"Left out another table from column {gap + 2} on. Put it under the first.")
    columns, lines = encode_rows(body, len(header), skipped + start + 1)

    above = [skipped + row + 1 for row in range(at) if any(trimmed[row])]
    warnings += about_rows("Left out as a title above the header", above)
    if not header:
        warnings.append("The file has no header row, so its columns are numbered.")
    names = unique_headers([*header, *[""] * (len(columns) - len(header))])
    table = Table(dict(zip(names, columns, strict=True)), lines, tuple(warnings), delimiter)
    table = _without_clutter(table, header)
    check_size(len(table), len(table.columns))
    return table


def _find_header(rows: list[list[str]]) -> tuple[int, bool]:
    """The table's first row, and whether it holds headers rather than an item."""
    widths = [len(row) - row.count("") for row in rows]
    tally = Counter(width for width in widths if width > 1)
    if not tally:  # One column: a bare list of names has no header.
        top, *rest = ("".join(row) for row in rows)
        is_header = _is_known(top) or words.PRODUCT.exactly(top) or top.islower()
        return 0, is_header or (_data_share(rest) > 0.5 and not _DATUM.match(top))
    usual = max(tally, key=lambda width: (tally[width], width))
    wide = [at for at, width in enumerate(widths) if width > 1 and width >= 0.6 * usual]
    if _is_numbering(rows[wide[0]]) and not any(map(_is_known, chain(*rows[1:3]))):
        return wide[0], True
    known = {at: sum(map(_is_known, rows[at])) for at in wide[:8]}
    best = max(known, key=known.__getitem__)
    if known[best] >= 2 or (known[best] and best == wide[0] and widths[best] >= usual):
        return best, True
    for at, below in zip_longest(wide[:8], wide[1:9]):
        if _data_share(rows[at]) >= 0.5 or rows[at][0].endswith(":"):
            continue
        if below is not None and widths[below] > widths[at] and _is_all_names(rows, below):
            continue  # A line of remarks or of group headings, with the real header under it.
        if _reads_as_item(rows[at], [rows[other] for other in wide if other > at]):
            break
        return at, True
    return wide[0], not _reads_as_item(rows[wide[0]], [rows[other] for other in wide[1:]])


def _is_known(text: str) -> bool:
    groups = (words.TITLE, words.ID, words.PRICE, words.BRAND, words.MODEL, words.LINK, words.YEAR)
    return len(text) < 30 and not text.endswith(":") and any(g.exactly(text) for g in groups)


def _is_units(row: Row) -> bool:
    """Whether a row holds nothing but the units of the headers above it."""
    texts = [text.strip("()[]") for text in row if text.strip("-")]
    if not texts:
        return any(row)  # Dashes alone.
    if _data_share(row) or (row[0] == texts[0] and not units.symbol(row[0])):
        return False
    return cells.share(texts, units.symbol) >= 0.5


def _is_second_header(rows: list[list[str]]) -> bool:
    """Whether the first row only has words over numbers, as "Retail | Trade" under "Price"."""
    columns = zip_longest(*rows, fillvalue="")
    worded = [below for cell, *below in columns if cell and not _DATUM.match(cell)]
    return len(worded) > 1 and not rows[0][0] and all(_data_share(x) == 1 for x in worded)


def _with_parts(header: Row, parts: Row) -> list[str]:
    """Joins two rows of headers. A merged cell also stands over the blank ones to its right."""
    names, over = [], ""
    for own, part in zip_longest(header, parts, fillvalue=""):
        over = own or over
        names.append(f"{over} {part}" if part else own)
    return names


def _data_share(row: Row) -> float:
    return cells.share([cell for cell in row if cell], _DATUM.match)


def _is_all_names(rows: list[list[str]], at: int) -> bool:
    below = [row for row in rows[at + 1 :] if any(row)]
    return bool(below) and _data_share(rows[at]) == 0 and all(map(_data_share, below[:3]))


def _reads_as_item(row: Row, below: list[list[str]]) -> bool:
    """Whether its cells are like the cells under them, as a header's are not."""
    below = [other for other in below if other != row]
    columns = [
        (cell, list(filter(None, others)))
        for cell, *others in zip_longest(row, *below, fillvalue="")
        if cell
    ]
    if numeric := [cell for cell, others in columns if _data_share(others) > 0.8]:
        return all(map(_DATUM.match, numeric))
    votes = 0
    for cell, others in columns:
        if cells.share(others, _DIGIT.search) > 0.8:
            votes += _shape(cell) in map(_shape, others) if _DIGIT.search(cell) else -1
        else:
            votes += cell in others
    return votes > 0


def _shape(text: str) -> str:
    """The pattern of a text's digits and words: `6 Nov 2020` has that of `25 Dec 2017`."""
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", text))


def _is_numbering(row: Row) -> bool:
    """Whether a row is the 0, 1, 2 that a data frame writes over columns without names."""
    texts = [text for text in row if text]
    return len(texts) > 2 and texts == list(map(str, range(len(texts))))


def _without_clutter(table: Table, header: Row) -> Table:
    widths = np.asarray(sum(column.filled.astype(int) for column in table.columns.values()))
    if not widths.all():  # These rows held only spaces.
        table, widths = table.take(widths > 0), widths[widths > 0]
    if not len(table):
        raise NoItemsError(NO_ITEMS)

    # A section of a list may put its own name over the first column.
    named = [pair for pair in zip(header, table.columns.values(), strict=False) if pair[0]]
    repeated = np.full(len(table), len(named) > 1)
    for name, column in sorted(named[len(named) > 2 :], key=lambda pair: len(pair[1].distinct)):
        if repeated.any():
            same = map(name.casefold().__eq__, map(str.casefold, column.distinct))
            repeated &= np.fromiter(same, bool)[column.codes]

    end = _end(table, header, widths > 1, repeated) if header else len(table)
    other = np.arange(len(table)) >= end
    repeated &= ~other
    usual = float(np.median(widths[:end]))
    footer = _footer(table, widths[:end], usual) & ~repeated & ~other
    heading = (widths == 1) & (usual >= 4) & ~footer & ~other
    table = table.warn(repeated, "Left out as a repeat of the header")
    table = table.warn(heading, "Left out as a heading or a remark, with one cell only")
    table = table.warn(footer, "Left out as a footer")
    table = table.warn(other, "Left out as a heading and the rows of another table")
    doubtful = heading | footer | other
    clutter = repeated | doubtful
    if 0 < len(header) < len(table.columns):
        extra = np.any([column.filled for column in table.columns.values()][len(header) :], axis=0)
        if extra.mean() < 0.5:
            what = "More cells than the header has, so values may be in the wrong columns"
            table = table.warn(extra & ~clutter, what)
    if doubtful.any():
        table = replace(table, set_aside=table.take(doubtful))
    return table.take(~clutter) if clutter.any() else table


def _end(table: Table, header: Row, wide: Mask, repeated: Mask) -> int:
    """Where another table begins: at other headers, or at words above numbers of another size."""
    columns, names = list(table.columns.values()), [name.casefold() for name in header if name]
    rows, items = np.flatnonzero(wide), np.flatnonzero(wide & ~repeated)
    figures = [column for column in columns if numbers.usual_size(column[at] for at in items[:3])]
    for column in sorted(figures, key=lambda column: len(column.distinct)):
        rows = rows[~cells.where(cells.take(column, rows), _DIGIT.search)]
    for row in map(int, rows[:_TOP]) if figures else ():
        texts = [text for column in columns if (text := column[row].casefold())]
        above, below = items[items < row][-_TOP:], items[items > row][:5]
        if texts == names or not len(above) or not len(below):
            continue
        if repeated[row]:  # A section lists new items, and a table of scores the same ones.
            first = next(column for column in columns if column[row])
            is_other = first not in figures and all(np.isin(first.codes[below], first.codes[:row]))
        else:
            is_other = sum(text in names or _is_known(text) for text in texts) > 1
        unlike = [_is_unlike(column, above, below) for column in figures if column[row]]
        is_apart = repeated[row] or table.lines[row] - table.lines[above[-1]] > 1
        if is_other or (is_apart and sum(unlike) > len(unlike) / 2):
            return row
    return len(table)


def _is_unlike(column: Cells, *parts: Rows) -> bool:
    sizes = [numbers.usual_size(column[row] for row in rows) for rows in parts]
    return max(sizes) > SCALES_APART * min(sizes)


def _footer(table: Table, widths: NDArray[np.intp], usual: float) -> Mask:
    """Totals and remarks among the last rows, and all that follows them."""
    footer = np.zeros(len(table), dtype=bool)
    for row in range(len(widths) - 1, max(len(widths) - 20, 0), -1):
        first, *rest = (text for column in table.columns.values() if (text := column[row]))
        is_short = widths[row] <= usual / 2
        is_apart = is_short and table.lines[row] - table.lines[row - 1] > 1
        is_remark = usual > 1 and not rest and _REMARK.match(first)
        is_total = _TOTAL.fullmatch(first) and (is_short or all(map(_DATUM.match, rest)))
        if is_apart or is_total or is_remark or (not rest and usual > 3):
            footer[row:] = True
        elif not is_short:
            break
    return footer


def _turned(rows: list[Row]) -> list[Row] | None:
    """Turns a comparison sheet round: one whose cells are alike along rows, not down columns."""
    wide = [row for row in rows if sum(map(bool, row)) > 1]  # No title, and no section's heading.
    columns = [list(column) for column in zip_longest(*wide, fillvalue="")]
    filled = [list(map(tidy, column)) for column in filter(any, columns[:_JUDGED])]
    if len(filled) < 3 or len(wide) < 3:
        return None
    (corner, *names), *items = filled
    if not all(names) or len(set(names)) < 0.9 * len(names) or any(map(numbers.split, names)):
        return None
    shapes = [list(map(_kind_of_cell, item[1:_JUDGED])) for item in items]
    along = list(zip(*shapes, strict=True))
    # Bare numbers are all alike, but a row of them named "Price" is no item.
    has_prices = not any(words.PRICE.within(item[0]) for item in items) and any(
        words.PRICE.exactly(name) and "text" not in row and any(row)
        for name, row in zip(names, along, strict=False)
    )
    if _likeness(along) < _likeness(shapes) + (0 if has_prices else 0.25):
        return None
    if not any(group.exactly(corner) for group in (words.BRAND, words.MODEL, words.ID)):
        next(filter(any, columns))[0] = "Name"
    return list(columns)


def _kind_of_cell(text: str) -> str | None:
    if is_missing(text):
        return None
    if not (parts := numbers.split(text)):
        return "text" if levels.yes_no(text) is None else "flag"
    return units.measures(parts[1].unit) or parts[1].unit or "number"


def _likeness(runs: Iterable[Sequence[str | None]]) -> float:
    """The share of cells that are of the usual kind for their row or column."""
    tallies = [Counter(filter(None, run)) for run in runs]
    usual = sum(max(tally.values(), default=0) for tally in tallies)
    return usual / max(sum(tally.total() for tally in tallies), 1)
