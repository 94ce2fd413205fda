"""Made-up items that differ in one attribute, and what a belief makes of them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Rows, middles
from engine.catalog import limits, own_columns
from engine.catalog.limits import Mask
from engine.catalog.model import Catalog, Column, Item, Role, Value
from engine.learning.belief import Belief
from engine.learning.own_features import SAMPLE

DRAWS = 400
MOST_LEVELS = 10
RANKS = middles(5)


class Probe(NamedTuple):
    """Values that span one attribute, rising if they have an order, and how common each is."""

    column: Column
    values: list[Value]
    shares: Floats


class Profile(NamedTuple):
    typical: Item
    probes: list[Probe]


def profile(catalog: Catalog, allowed: Mask, columns: Sequence[Column] | None = None) -> Profile:
    """A typical item and probes, among the allowed items only: people trade within their limits."""
    rows = np.flatnonzero(allowed) if allowed.sum() > 1 else np.arange(len(catalog))
    rows = rows[:: len(rows) // SAMPLE + 1]
    probes = [
        _probe(catalog, c, rows) for c in (catalog.attributes if columns is None else columns)
    ]
    typical = {
        probe.column.name: probe.values[_middle(probe)] if probe.values else None
        for probe in probes
    }
    return Profile(
        Item("", "", typical), [x for x in probes if len(x.values) > 1 and not x.column.is_kind]
    )


def varied(span: Profile, probe: Probe, value: Value) -> Item:
    return Item("", "", span.typical.values | {probe.column.name: value})


def draws_of(belief: Belief, span: Profile) -> list[tuple[Probe, Floats]]:
    """Each probe, with (draws, values) utilities sampled together from the belief."""
    if not span.probes:
        return []
    items = [varied(span, probe, value) for probe in span.probes for value in probe.values]
    samples = sampled(*belief.joint(items))
    ends = np.cumsum([len(probe.values) for probe in span.probes])
    return list(zip(span.probes, np.split(samples, ends[:-1], axis=1), strict=True))


def sampled(mean: Floats, covariance: Floats) -> Floats:
    rng = np.random.default_rng(0)
    return rng.multivariate_normal(mean, covariance, DRAWS, "ignore", method="eigh")


def _probe(catalog: Catalog, column: Column, rows: Rows) -> Probe:
    counts: dict[Value, int]
    if own_columns.named(column.name):
        numbers = own_columns.numbers(catalog, column.name, rows)
        known = numbers[~np.isnan(numbers)]
        if column.role is Role.YES_NO:
            counts = dict(sorted(Counter(known.astype(bool).tolist()).items()))
        else:
            counts = _spread_over(known.round(1).tolist())
    elif column.role in limits.RANGE_ROLES:
        cells = catalog.cells[column.name]
        counts = _spread_over(list(map(cells.distinct.__getitem__, cells.codes[rows].tolist())))
    else:
        sample = np.zeros(len(catalog), np.bool_)
        sample[rows] = True
        counts = dict(limits.levels(catalog, column, sample).most_common(MOST_LEVELS))
        if column.role is Role.TAGS:
            counts = {(): len(rows)} | {(tag,): count for tag, count in counts.items()}
        elif column.role is Role.YES_NO:
            counts = dict(sorted(counts.items()))
    shares = np.array(list(counts.values()), dtype=np.float64)
    return Probe(column, list(counts), shares / max(shares.sum(), 1))


def _spread_over(values: list[Value]) -> Counter[Value]:
    known = sorted([value for value in values if value is not None])
    return Counter(known[int(len(known) * rank)] for rank in RANKS if known)


def _middle(probe: Probe) -> int:
    ordered = probe.column.role in limits.RANGE_ROLES
    return int(np.searchsorted(probe.shares.cumsum(), 0.5) if ordered else probe.shares.argmax())
