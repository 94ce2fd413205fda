"""Features that one person's wishes add to the catalog's.

Each is a bend: zero up to some value of a column, then rising ever more slowly towards 1. That
one shape serves a distance, a word, a rare level, a soft bound and each side of an ideal value.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Rows, middles
from engine.catalog import own_columns
from engine.catalog.model import Catalog, Column, Role, Value
from engine.catalog.wishes import Wish
from engine.catalog.word_index import word_index
from engine.learning.features.numbers import as_number

SAMPLE = 2000  # Rows that stand for a catalog.
QUANTILES = middles(10)  # The points of a column that a wish keeps.


class BendSource(NamedTuple):
    """A column's numbers or, with `levels`, 1 for having any of them and otherwise 0."""

    column: str
    levels: tuple[str | bool, ...] = ()


class Bend(NamedTuple):
    source: BendSource
    start: float
    knee: float  # How far past the start it is half way up. Negative if it rises to the left.
    unknown: float = 0.0  # Its height where the value is missing.
    centre: float = 0.0  # Its mean height, which is taken off.


def heights(values: Floats, shapes: Floats) -> Floats:
    """`shapes` holds the starts, knees, unknowns and centres that broadcast with `values`."""
    start, knee, unknown, centre = shapes
    past = np.maximum((values - start) / knee, 0)
    return np.asarray(np.where(np.isnan(past), unknown, 1 - 1 / (1 + past)) - centre)


def column_named(columns: Sequence[Column], name: str) -> Column | None:
    return next((column for column in columns if column.name == name), own_columns.named(name))


def number_of(source: BendSource, column: Column, value: Value) -> float:
    if not source.levels:
        return as_number(column, value)
    if isinstance(value, (tuple, list)):
        return float(any(level in value for level in source.levels))
    return float(value in source.levels)


def numbers_in(catalog: Catalog, source: BendSource, rows: Rows | None = None) -> Floats:
    """The source's number for these rows or for all, and NaN where it is unknown."""
    if own_columns.named(source.column):
        return own_columns.numbers(catalog, source.column, rows)
    chosen = slice(None) if rows is None else rows
    column = column_named(catalog.attributes, source.column)
    if column is None:
        return np.full(len(catalog), np.nan)[chosen]
    cells = catalog.cells[column.name]
    if column.role is Role.NUMBER and not source.levels:
        return cells.numbers[chosen]
    codes = cells.codes[chosen]
    used, values = np.flatnonzero(np.bincount(codes)), np.empty(len(cells.distinct))
    values[used] = [number_of(source, column, cells.distinct[code]) for code in used.tolist()]
    return values[codes]


def measured(catalog: Catalog, wish: Wish) -> Wish:
    """Fills in a wish's `scale`: the share of items that have its levels, or its column's deciles.

    The scale of a search is its best match's BM25, and the items' mean share of that.
    """
    if words := own_columns.searched(wish.column):
        scores = word_index(catalog).scores(words)
        return replace(
            wish, scale=(float(scores.max()), float(scores.mean() / (scores.max() or 1)))
        )
    rows = np.arange(0, len(catalog), len(catalog) // SAMPLE + 1)
    values = numbers_in(catalog, BendSource(wish.column, wish.levels), rows)
    values = values[~np.isnan(values)]
    if not len(values):
        return wish
    if wish.levels == (False,) and own_columns.named(wish.column):
        values = 1 - values
    scale = [values.mean()] if wish.levels else np.quantile(values, QUANTILES, method="nearest")
    return replace(wish, scale=tuple(map(float, scale)))
