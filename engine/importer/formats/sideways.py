"""Comparison sheets, whose items are columns and whose first column holds the headers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from engine.importer.columns import vocabulary as words
from engine.importer.formats.rows import Row, tidy
from engine.importer.values import levels
from engine.notation import numbers, units
from engine.notation.words import is_missing

TURNED = "The items were in columns, so the table was turned round."
_JUDGED = 30  # Rows and columns.


def turned(rows: list[Row]) -> list[Row] | None:
    """The rows turned round, if cells are alike along them rather than down the columns."""
    wide = [row for row in rows if sum(map(bool, row)) > 1]  # No title, and no section's heading.
    columns = [list(column) for column in zip_longest(*wide, fillvalue="")]
    filled = [list(map(tidy, column)) for column in filter(any, columns[:_JUDGED])]
    if len(filled) < 3 or len(wide) < 3:
        return None
    (corner, *names), *items = filled
    if not all(names) or len(set(names)) < 0.9 * len(names) or any(map(numbers.split, names)):
        return None
    shapes = [list(map(_shape, item[1:_JUDGED])) for item in items]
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


def _shape(text: str) -> str | None:
    if is_missing(text):
        return None
    if not (parts := numbers.split(text)):
        return "text" if levels.yes_no(text) is None else "flag"
    return units.measures(parts[1].unit) or parts[1].unit or "number"


def _likeness(runs: Iterable[Sequence[str | None]]) -> float:
    """The share of cells that have their run's usual shape."""
    tallies = [Counter(filter(None, run)) for run in runs]
    usual = sum(max(tally.values(), default=0) for tally in tallies)
    return usual / max(sum(tally.total() for tally in tallies), 1)
