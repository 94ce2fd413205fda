"""Whole-column operations that visit each distinct value once."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from operator import is_

import numpy as np
from numpy.typing import NDArray

from engine.catalog.model import Cells, Value

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]


def encode(values: Sequence[Value]) -> Cells:
    distinct = list(dict.fromkeys(values))
    if len(distinct) == len(values):
        return Cells(np.arange(len(values), dtype=np.int32), distinct)
    index = dict(zip(distinct, range(len(distinct)), strict=True))
    return Cells(np.fromiter(map(index.__getitem__, values), np.int32, len(values)), distinct)


def decode(cells: Cells) -> list[Value]:
    return list(map(cells.distinct.__getitem__, cells.codes.tolist()))


def constant(value: Value, rows: int) -> Cells:
    return Cells(np.zeros(rows, np.int32), [value])


def recode(cells: Cells, values: Sequence[Value]) -> Cells:
    """Replaces each distinct value by its entry in `values`, and joins those that became equal."""
    merged = encode(values)
    return Cells(merged.codes[cells.codes], merged.distinct)


def mapped(cells: Cells, function: Callable[[Value], Value]) -> Cells:
    values = list(map(function, cells.distinct))
    return cells if all(map(is_, values, cells.distinct)) else recode(cells, values)


def where(cells: Cells, test: Callable[[Value], object]) -> Mask:
    return np.array([bool(test(value)) for value in cells.distinct], bool).take(cells.codes)


def counts(cells: Cells) -> NDArray[np.intp]:
    """How many rows hold each distinct value."""
    return np.bincount(cells.codes, minlength=len(cells.distinct))


def at(cells: Cells, rows: Rows) -> Cells:
    """Selects rows. It is quicker than `take`, but keeps the values that only other rows held."""
    return Cells(cells.codes[rows], cells.distinct)


def take(cells: Cells, rows: Rows | Mask) -> Cells:
    """Some rows, without the values that only other rows held."""
    codes = cells.codes[rows]
    used = np.bincount(codes, minlength=len(cells.distinct)) > 0
    distinct = list(map(cells.distinct.__getitem__, np.flatnonzero(used).tolist()))
    return Cells((np.cumsum(used, dtype=np.int32) - 1)[codes], distinct)


def stack(*parts: Cells) -> Cells:
    values = list(chain.from_iterable(part.distinct for part in parts))
    starts = accumulate((len(part.distinct) for part in parts), initial=0)
    codes = np.concatenate([part.codes + start for part, start in zip(parts, starts, strict=False)])
    return recode(Cells(codes, values), values)


def choose(mask: Mask, these: Cells, others: Cells) -> Cells:
    """Row by row, `these` where the mask is set and `others` elsewhere."""
    return take(stack(these, others), np.arange(len(mask)) + np.where(mask, 0, len(mask)))


def equal(these: Cells, rows: Rows, others: Cells, other_rows: Rows) -> Mask:
    """Whether each of some rows holds the same as its counterpart in another column."""
    if these.holds_numbers and others.holds_numbers:
        return np.isclose(these.numbers[rows], others.numbers[other_rows], 0, 0, equal_nan=True)
    codes = stack(these, others).codes
    return np.equal(codes[rows], codes[len(these.codes) + other_rows])


def groups(columns: Sequence[Cells]) -> Rows:
    """For each row, the first row that equals it in all these columns."""
    key, size = np.zeros(len(columns[0].codes), np.int64), 1
    for cells in columns:
        if size * len(cells.distinct) >= 2**62:
            key, size = first_equal(key), len(key)
            if (key == np.arange(size)).all():
                return key
        key, size = key * len(cells.distinct) + cells.codes, size * len(cells.distinct)
    return first_equal(key)


def first_equal(keys: NDArray[np.int64]) -> Rows:
    """For each key, where it first occurs."""
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=keys[order[:1]] + 1))
    first = np.empty_like(order)
    first[order] = np.repeat(np.minimum.reduceat(order, starts), np.diff(starts, append=len(keys)))
    return first


def combined(columns: Sequence[Cells], function: Callable[..., Value]) -> Cells:
    """`function` of each row's values, called once for each distinct combination."""
    first, codes = np.unique(groups(columns), return_inverse=True)
    arguments = (decode(at(cells, first)) for cells in columns)
    values = list(map(function, *arguments))
    return recode(Cells(codes.astype(np.int32), values), values)


def spread(rows: int, most: int) -> Rows:
    """At most `most` row numbers from all over, in steps that no repeating pattern shares."""
    if rows <= most:
        return np.arange(rows)
    return np.sort((np.arange(most) * 0.6180339887 % 1 * rows).astype(np.intp))


def sample(cells: Cells, most: int = 400) -> list[Value]:
    """The values of some filled rows: enough to judge a column by."""
    codes = cells.codes[cells.filled]
    return [cells.distinct[code] for code in codes[spread(len(codes), most)].tolist()]


def mostly(values: Sequence[Value], test: Callable[[Value], object], least: float) -> bool:
    """Whether `share` is at least `least`. It stops as soon as too many have failed."""
    passing = len(values)
    for value, rows in Counter(values).items():
        passing -= 0 if test(value) else rows
        if passing / len(values) < least:
            return False
    return bool(values)


def share(values: Sequence[Value], test: Callable[[Value], object]) -> float:
    verdicts = {value: bool(test(value)) for value in set(values)}
    return sum(map(verdicts.__getitem__, values)) / max(len(values), 1)
