"""What a table costs to load, so that one past 1 GB is refused before it takes that much.

A refresh is the worst case: it holds the cells and the values of two versions, and packs them.
The weights are fitted to measured refreshes.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from engine.catalog import cells
from engine.catalog.model import Cells
from engine.errors import CatalogError
from engine.importer.table import Table, check_size

BUDGET = 840_000_000  # The rest is the program's own, and a margin.
CELL = 44
VALUE = 200  # The least that one more different value costs.
_ROW = 400
_COPIES = 4
_PACKED_COPIES = 5.5


def check_weight(total: float) -> None:
    if total > BUDGET:
        raise CatalogError(
            "The catalog would take more than 1 GB of memory to load, which is the limit."
            " Leave out some columns, rows or long texts."
        )


def weight(column: Cells) -> float:
    held = sum(map(str.__sizeof__, column.distinct))
    packed = sum(map(len, map(str.encode, column.distinct)))
    return CELL * len(column.codes) + _COPIES * held + _PACKED_COPIES * packed


def share_weight(columns: Iterable[Cells]) -> int:
    """What one source among several costs while any of them is loaded."""
    total = 0
    for column in (column for column in columns if column.distinct):
        copies = 1.7 if column.distinct[-1].isascii() else 2.6  # Other text is also held as UTF-8.
        held = sum(map(str.__sizeof__, column.distinct))
        total += 20 * len(column.codes) + 290 * len(column.distinct) + int(copies * held)
    return total


def check_shares(weights: Collection[int]) -> None:
    """The source that is being refreshed is held twice, and that may be the largest."""
    if len(weights) > 1 and sum(weights) + max(weights) > BUDGET:
        raise CatalogError(
            "With its other sources, the catalog would take more than 1 GB of memory to load, which"
            " is the limit. Leave out long texts, or make this source a catalog of its own."
        )


def within_budget(columns: Iterable[Cells], rows: int) -> list[Cells]:
    """Makes the columns one at a time, and refuses as soon as they weigh too much."""
    kept, total = [], float(_ROW * rows)
    for column in columns:
        check_weight(total := total + weight(column))
        kept.append(column)
    return kept


def stacked(tables: Sequence[Table]) -> Table:
    """The last table with the rows of the others above its own, unless that passes a limit."""
    headers = dict.fromkeys(name for table in tables for name in table.columns)
    check_size(rows := sum(map(len, tables)), len(headers))
    columns = (cells.stack(*(x.column(name) for x in tables if len(x))) for name in headers)
    return replace(
        tables[-1],
        columns=dict(zip(headers, within_budget(columns, rows), strict=True)),
        lines=np.concatenate([table.lines for table in tables]),
        hints={name: hint for table in tables for name, hint in table.hints.items()},
    )
