"""Must-haves. An item meets them if one of its offers meets them all, and an unknown value
meets none."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.catalog import distances, offers, own_columns
from engine.catalog.cells import Mask as Mask
from engine.catalog.cells import constant, where
from engine.catalog.model import Catalog, Cells, Column, Role, Value, day_number
from engine.catalog.offers import Offer

LARGEST_SUGGESTION = 1e15  # A button cannot carry more.
NARROW = 0.11
RANGE_ROLES = frozenset({Role.NUMBER, Role.DATE})


@dataclass(frozen=True)
class Bound:
    value: float  # For a date, its `day_number`.
    strict: bool = False


@dataclass(frozen=True)
class Limit:
    column: str
    low: Bound | None = None
    high: Bound | None = None
    wanted: tuple[str | bool, ...] = ()
    every: bool = False  # All of `wanted` are required, as tags usually are. Else any will do.
    unwanted: tuple[str | bool, ...] = ()
    near: tuple[float, float] | None = None  # Then `high` is in kilometres.
    label: str = ""  # The column's, by which it is found again if its header is reworded.
    unit: str | None = None  # The column's when it was stored. In another unit it is dormant.

    @property
    def lifts(self) -> bool:
        """Whether it asks for nothing, and so removes its column's limit."""
        return not (self.low or self.high or self.wanted or self.unwanted or self.near)


Limits = tuple[Limit, ...]


def pack(limits: Limits) -> bytes:
    return msgspec.json.encode(limits)


def unpack(content: bytes, catalog: Catalog) -> Limits:
    """The limits in force. A limit sleeps while its column is gone or holds something else."""
    stored = msgspec.json.decode(content, type=Limits)
    return tuple(on_column(x, found) for x in stored if (found := _column(x, catalog)))


def on_column(limit: Limit, column: Column) -> Limit:
    """Points the limit at this column. Dates that release 0.1 wrote as YYYYMMDD are converted."""

    def read(bound: Bound | None) -> Bound | None:
        if bound and column.role is Role.DATE and bound.value > date.max.toordinal():
            return replace(bound, value=day_number(f"{bound.value:08.0f}"))
        return bound

    return replace(limit, column=column.name, low=read(limit.low), high=read(limit.high))


def repack(content: bytes, catalog: Catalog, in_force: Limits) -> bytes:
    """Replaces the limits in force. The others are kept, in case their columns come back."""
    stored = msgspec.json.decode(content, type=Limits)
    dormant = [x for x in stored if not _column(x, catalog) and not on(in_force, x.column)]
    columns = [(x, _named(catalog, x.column)) for x in in_force]
    return pack((*(replace(x, label=c.label, unit=c.unit) for x, c in columns), *dormant))


def without(limits: Limits, column: str) -> Limits:
    return tuple(limit for limit in limits if limit.column != column)


def on(limits: Limits, column: str) -> Limit | None:
    return next((limit for limit in limits if limit.column == column), None)


def with_limit(limits: Limits, new: Limit) -> Limits:
    """Replaces the column's limit, but keeps the other end of a range and earlier exclusions.

    A narrow range stood for one value, as in "exactly 3" or "14 inch", so it goes whole.
    A limit that asks for nothing lifts it.
    """
    if new.lifts:
        return without(limits, new.column)
    old = on(limits, new.column) or new
    if old.low and old.high and _is_narrow(old.low.value, old.high.value, old.unit):
        old = new
    low, high = new.low or old.low, new.high or old.high
    if (new.low or new.high) and not (low and high and low.value >= high.value):
        new = replace(new, low=low, high=high)
    if new.unwanted and not new.wanted:
        wanted = tuple(level for level in old.wanted if level not in new.unwanted)
        new = replace(new, wanted=wanted, unwanted=(*dict.fromkeys(old.unwanted + new.unwanted),))
    return (*without(limits, new.column), new)


def allowed(catalog: Catalog, limits: Iterable[Limit]) -> Mask:
    catalog, limits = catalog.whole or catalog, tuple(limits)
    mask = np.ones(len(catalog), dtype=bool)
    if chosen_by := choosing(catalog, limits):
        wanted = _wanted_offers(catalog, chosen_by)
        mask = offers.having(catalog, wanted)
        limits = tuple(limit for limit in limits if limit not in chosen_by)
        catalog = offers.view(catalog, wanted) if limits else catalog
    for limit in limits:
        mask &= _passes(catalog, limit)
    return mask


def choosing(catalog: Catalog, limits: Limits) -> Limits:
    """The limits that decide which of an item's offers is the best. A budget is not one of them:
    if the cheapest offer in a size is over it, so are the others."""
    if catalog.offers is None:
        return ()
    own = [limit for limit in limits if limit.column in catalog.offers.cells]
    return tuple(x for limit in own if not (x := replace(limit, high=None)).lifts)


def _wanted_offers(catalog: Catalog, limits: Limits) -> Mask:
    """The offers that meet these `choosing` limits."""
    every = offers.every(catalog)
    mask = np.ones(len(every.owners), dtype=bool)
    for limit in limits:
        column, cells = _named(catalog, limit.column), every.cells[limit.column]
        mask &= _within(limit, cells.numbers) if column.is_price else _has(column, cells, limit)
    return mask


def as_offered(catalog: Catalog, limits: Limits) -> Catalog:
    """A view of the catalog with each item at its best offer within the limits."""
    chosen_by = choosing(catalog, limits)
    return offers.view(catalog, _wanted_offers(catalog, chosen_by)) if chosen_by else catalog


def suiting(catalog: Catalog, limits: Limits, among: Iterable[Offer]) -> list[Offer]:
    """Those of an item's offers that have the wanted options, the best first. They need not be
    in the catalog, so an earlier version's can be tested too."""
    own = [(c, x) for x in limits for c in catalog.options if c.name == x.column]
    floors = [
        replace(x, high=None) for x in limits if catalog.price and x.column == catalog.price.name
    ]

    def rank(offer: Offer) -> tuple[bool, float]:
        price = np.inf if offer.price is None else offer.price
        return not all(_within(floor, np.array([price]))[0] for floor in floors), price

    found = [x for x in among if all(_holds(c, x.options.get(c.name), limit) for c, limit in own)]
    return sorted(found, key=rank)


def admits(catalog: Catalog, limits: Limits, values: dict[str, Value]) -> bool:
    """Whether the limits allow an item that is not in the catalog, such as an earlier version.

    Its values do not say which words it had, so limits on words are passed over.
    """
    cells = {c.name: constant(values.get(c.name), 1) for c in catalog.facts}
    known = [x for x in limits if not own_columns.is_about_words(x.column)]
    return bool(allowed(Catalog(catalog.columns, [""], [""], cells), known)[0])


def best_to_loosen(catalog: Catalog, limits: Limits) -> tuple[Limit, int] | None:
    """The limit whose removal leaves the most items, and how many. None if some are left now."""
    if allowed(catalog, limits).any():
        return None
    failed = np.array([~allowed(catalog, [limit]) for limit in limits])
    rests = (limits[:at] + limits[at + 1 :] for at in range(len(limits)))
    left = np.array([allowed(catalog, rest).sum() for rest in rests])
    position = int(np.argmax(left if left.any() else failed.sum(axis=1)))
    return limits[position], int(left[position])


def levels(catalog: Catalog, column: Column, mask: Mask | None = None) -> Counter[Value]:
    """How many items have each level or tag."""
    cells = catalog.cells[column.name]
    counts = np.bincount(cells.codes if mask is None else cells.codes[mask])
    found: Counter[Value] = Counter()
    for code in np.flatnonzero(counts).tolist():
        for level in _as_levels(cells.distinct[code]):
            found[level] += int(counts[code])
    return found


def kinds(catalog: Catalog, mask: Mask | None) -> list[tuple[str, int]]:
    """The kinds of product in `mask`, with their sizes, largest first."""
    return levels(catalog, catalog.kind, mask).most_common() if catalog.kind else []


def of_same_kind(catalog: Catalog, row: int) -> Mask:
    """The items of this one's kind of product, or all where the catalog has no kinds."""
    if not catalog.kind:
        return np.ones(len(catalog), np.bool_)
    codes = catalog.cells[catalog.kind.name].codes
    return np.asarray(codes == codes[row])


def amounts(catalog: Catalog, column: Column) -> NDArray[np.float64]:
    """A number, date or own column by row, with NaN where a value is missing."""
    if own_columns.named(column.name):
        return own_columns.numbers(catalog, column.name)
    cells = catalog.cells[column.name]
    if column.role is Role.NUMBER:
        return cells.numbers
    days = [day and day_number(day) for day in cells.distinct]
    return np.array(days, dtype=np.float64)[cells.codes]


def rounded(column: Column, amount: float) -> float:
    """The amount as a person would say it: two significant digits, or a whole year or day."""
    exact = column.role is Role.DATE or column.unit == "year"
    return float(round(amount)) if exact else float(f"{amount:.2g}")


def suggestions(catalog: Catalog, column: Column, mask: Mask) -> list[float]:
    """Round thresholds that divide the items in `mask`, rising."""
    values = amounts(catalog, column)[mask]
    values = values[~np.isnan(values)]
    if not values.size:
        return []
    cuts = np.quantile(values, [0.08, 0.2, 0.35, 0.5, 0.7, 0.88], method="nearest").tolist()
    if len(np.unique(values)) > 12:
        cuts = [rounded(column, cut) for cut in cuts]
    return sorted({cut for cut in cuts if abs(cut) < LARGEST_SUGGESTION})


def _is_narrow(low: float, high: float, unit: str | None) -> bool:
    return high - low <= (0 if unit == "year" else NARROW * abs(low))


def _named(catalog: Catalog, name: str) -> Column:
    return own_columns.named(name) or {column.name: column for column in catalog.facts}[name]


def _column(limit: Limit, catalog: Catalog) -> Column | None:
    found = own_columns.found_again(catalog, limit.column, limit.label, limit.unit)
    return found if found and _suits(limit, found) else None


def _suits(limit: Limit, column: Column) -> bool:
    if limit.near or column.role is Role.COORDINATES:
        return bool(limit.near) and column.role is Role.COORDINATES
    return bool(limit.low or limit.high) == (column.role in RANGE_ROLES)


def _passes(catalog: Catalog, limit: Limit) -> Mask:
    column = _named(catalog, limit.column)
    if limit.near:
        return _within(limit, distances.kilometres(catalog, limit.near, column=column.name))
    if column.role in RANGE_ROLES:
        return _within(limit, amounts(catalog, column))
    if own_columns.named(column.name):
        cells = Cells(amounts(catalog, column).astype(np.int32), [False, True])
    else:
        cells = catalog.cells[column.name]
    return _has(column, cells, limit)


def _has(column: Column, cells: Cells, limit: Limit) -> Mask:
    return where(cells, lambda value: _holds(column, value, limit))


def _holds(column: Column, value: Value, limit: Limit) -> bool:
    has, enough = _as_levels(value), all if limit.every else any
    # An item with no tags is known to lack each one, but one with no colour may well be red.
    may_be_blank = column.role is Role.TAGS or not limit.unwanted
    return (
        (bool(has) or may_be_blank)
        and (not limit.wanted or enough(level in has for level in limit.wanted))
        and not any(level in has for level in limit.unwanted)
    )


def _within(limit: Limit, values: NDArray[np.float64]) -> Mask:
    mask = np.ones(len(values), dtype=bool)
    if low := limit.low:
        mask &= values > low.value if low.strict else values >= low.value
    if high := limit.high:
        mask &= values < high.value if high.strict else values <= high.value
    return mask


def _as_levels(value: Value) -> tuple[Value, ...]:
    return () if value is None else value if isinstance(value, tuple) else (value,)
