"""The same item on two sites. Joining two different items would hide one, so doubt keeps both."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.cells import Mask, Rows
from engine.catalog.links import without_tracking
from engine.catalog.model import Catalog, Cells, Column, Role
from engine.importer.columns import vocabulary as words
from engine.importer.identity import is_lasting
from engine.notation import units
from engine.notation.words import fold

ROUNDING = 0.01  # Between two sites' figures for one fact.
PRICE_GAP = 0.1  # Between the prices of two listings that only a title joins,
WIDEST_GAP = 3  # and of any two: a flat may be for rent on one site and for sale on another.
_MOST_PAIRS = 100  # A key that joins more pairs of rows than this tells nothing.
_BACKING = math.log(10)  # What the facts must add to a price and a part of a title.
_SURPRISE = math.log(20)  # Chance may join this much less than one pair of a whole catalog.
NEAR, FAR = 0.0003, 0.01  # In degrees: about 30 m, and the kilometre that a site may blur a pin by.
_KIND_OF_STREET = re.compile(r"(?:str(?:asse|eet)?|\bst|\b(?:rd|road|ave?|avenue|ул|улица))\b")


class Whereabouts(NamedTuple):
    name: str  # The address's first word,
    street: frozenset[str]  # all of its words,
    numbers: tuple[str, ...]  # and its numbers, of which the house's comes first.
    point: tuple[float, float] | None

    @property
    def address(self) -> tuple[str, str] | None:
        """A key that survives a city being added, or None without a house number."""
        return (self.name, self.numbers[0]) if self.name and self.numbers else None

    def square(self, shift: float) -> tuple[int, ...] | None:
        """Two near points share a square of at least one of three shifted grids."""
        return self.point and tuple(math.floor(x / (3 * NEAR) + shift) for x in self.point)

    def is_at(self, other: "Whereabouts") -> bool:
        return bool(self.address and self.address == other.address) or self._gap(other) <= NEAR

    def is_apart_from(self, other: "Whereabouts") -> bool:
        """One address may say more than the other, but may not contradict it."""
        parts = ((self.street, other.street), (set(self.numbers), set(other.numbers)))
        return any(a - b and b - a for a, b in parts) or self._gap(other) > FAR

    def _gap(self, other: "Whereabouts") -> float:
        return math.dist(self.point, other.point) if self.point and other.point else math.nan


class _Clues(NamedTuple):
    """What each item of one catalog may be recognised by."""

    titles: list[frozenset[str]]
    links: list[str | None]
    photos: list[str | None]
    places: list[Whereabouts]


def find_twins(
    known: Catalog,
    new: Catalog,
    pairs: Mapping[str, str],
    rows: Rows | None = None,
    before: Sequence[int] = (),
    *,
    likely: bool = False,
) -> Rows:
    """For each new row the known row that is the same item, or -1. `pairs` has known columns by
    new ones. Only `rows` are considered. A row keeps the twin that it had `before` until something
    speaks against that. `likely` lets a title and a price do."""
    found = np.full(len(new), -1)
    columns = [{c.name: c for c in catalog.columns} for catalog in (known, new)]
    shared = [(columns[0][target], columns[1][name]) for name, target in pairs.items()]
    address = next(((a, b) for a, b in shared if is_address(a) or is_address(b)), (None, None))
    facts = [(a, b) for a, b in shared if _describes(a) and _describes(b) and a is not address[0]]
    price = next(((a, b) for a, b in shared if a.is_price or b.is_price), None)
    ours, theirs = _clues(known, address[0]), _clues(new, address[1])

    numbers = [(a, b) for a, b in facts if a.role is Role.NUMBER and a.unit == b.unit]
    widest = max(numbers, key=lambda pair: len(new.cells[pair[1].name].distinct), default=None)

    def keys(side: int, catalog: Catalog, clues: _Clues) -> Iterator[Sequence[Hashable]]:
        """Two rows are compared only if they share one of these."""
        yield from (clues.titles, clues.links, clues.photos, [x.address for x in clues.places])
        for shift in (0, 1 / 3, 2 / 3) if new.first(Role.COORDINATES) else ():
            yield [place.square(shift) for place in clues.places]
        if price:
            yield (prices := cells.decode(catalog.cells[price[side].name]))
            yield list(zip(prices, clues.titles, strict=True))
        if price and widest:
            amounts = catalog.cells[widest[side].name].numbers.round().tolist()
            yield list(zip(prices, amounts, strict=True))

    sharing = map(_sharing, keys(0, known, ours), keys(1, new, theirs))
    earlier = [old * len(new) + row for row, old in enumerate(before) if old >= 0]
    candidates = np.unique(np.concatenate([np.array(earlier, np.int64), *sharing]))
    candidates = candidates if rows is None else candidates[np.isin(candidates % len(new), rows)]
    (left, right), was_twin = np.divmod(candidates, len(new)), np.isin(candidates, earlier)

    evidence = np.zeros(len(left))
    is_refuted = np.zeros(len(left), dtype=bool)
    for a, b in facts:
        agree, differ = agreement(known, a, left, new, b, right)
        evidence += agree * _information(known.cells[a.name])
        is_refuted |= differ
    is_agreed, is_backed = evidence > 0, likely | (evidence > _BACKING)
    gap = np.full(len(left), np.nan)
    if price:
        was, now = known.cells[price[0].name].numbers, new.cells[price[1].name].numbers
        gap = np.abs(was[left] - now[right]) / np.maximum(np.minimum(was[left], now[right]), 1e-9)
        evidence += (gap == 0) * _information(known.cells[price[0].name])
    is_proven = evidence > math.log(len(known) * len(new)) + _SURPRISE
    repeats = Counter(ours.titles) | Counter(theirs.titles)
    usage = [Counter(chain.from_iterable(clues.titles)) for clues in (ours, theirs)]

    def sureness(at: int, old: int, row: int) -> int:
        """How sure it is that two rows are one item, from 0 (they are not) to 4."""
        here, there = ours.places[old], theirs.places[row]
        one, other = ours.titles[old], theirs.titles[row]
        if here.is_apart_from(there):
            return 0
        if ours.links[old] and ours.links[old] == theirs.links[row]:
            return 4
        if is_refuted[at] or gap[at] > WIDEST_GAP:
            return 0
        is_pictured = ours.photos[old] and ours.photos[old] == theirs.photos[row]
        if is_pictured or (here.is_at(there) and (is_agreed[at] or gap[at] == 0)):
            return 3 if was_twin[at] else 2
        # Similar titles are two items if each has a rare word of its own, such as a street.
        own = zip(usage, (one - other, other - one), strict=True)
        is_alike = 2 * len(one & other) >= min(len(one), len(other))
        if is_alike and all(any(uses[word] <= 2 for word in words) for uses, words in own):
            return 0
        if was_twin[at]:
            return 3
        if one == other and repeats[one] == 1:
            return int(not gap[at] > PRICE_GAP)
        # Many listings are "2 room flat", and sites add words of their own to a title.
        is_named = (one <= other or other <= one) and is_backed[at]
        return int(gap[at] == 0 and (is_named or is_proven[at]))

    pairs_of_rows = list(zip(left.tolist(), right.tolist(), strict=True))
    sure = np.array([sureness(at, *pair) for at, pair in enumerate(pairs_of_rows)], np.intp)
    used = set()
    for at in np.lexsort((np.nan_to_num(gap), -evidence, -sure))[: np.count_nonzero(sure)].tolist():
        old, row = pairs_of_rows[at]
        if found[row] < 0 and old not in used:
            found[row] = old
            used.add(old)
    return found


def agreement(
    known: Catalog, a: Column, left: Rows, new: Catalog, b: Column, right: Rows
) -> tuple[Mask, Mask]:
    """Which pairs of rows say the same in two columns, and which contradict each other."""
    ours, theirs = known.cells[a.name], new.cells[b.name]
    both = ours.filled[left] & theirs.filled[right]
    if ours.holds_numbers and theirs.holds_numbers:
        converted = theirs.numbers[right] * (units.factor(b.unit, a.unit) or np.nan)
        first = ours.numbers[left]
        rounding = 0 if a.unit == "year" or a.unit == b.unit is None else ROUNDING
        same = np.isclose(first, converted, rtol=rounding)
        # 52.4 m² may be 52 or 53 elsewhere, but 2.5 rooms are not 2.
        is_rounded = (first % 1 == 0) != (converted % 1 == 0)
        same |= is_rounded & (np.abs(first - converted) < 1) & (first > 10)
        return same, both & ~same
    ours, theirs = (cells.mapped(x, lambda v: str(v).casefold()) for x in (ours, theirs))
    same = both & cells.equal(ours, left, theirs, right)
    # "Petrol" and "Gasoline" may be one thing, unless a site uses both words.
    is_spoken = cells.where(theirs, set(ours.distinct).__contains__)[right]
    is_spoken |= cells.where(ours, set(theirs.distinct).__contains__)[left]
    return same, both & ~same & is_spoken


def _describes(column: Column) -> bool:
    roles = (Role.NUMBER, Role.CATEGORY, Role.YES_NO)
    return (column.read_as or column.role) in roles and is_lasting(column)


def _information(column: Cells) -> float:
    """How unlikely two items are to agree by chance, as a logarithm."""
    shares = cells.counts(column) / len(column.codes)
    return -math.log(float(shares @ shares))


def _clues(catalog: Catalog, address: Column | None) -> _Clues:
    titles = [frozenset(re.findall(r"[^\W_]+|\+", title.casefold())) for title in catalog.titles]
    blank, point = cells.constant(None, len(catalog)), catalog.first(Role.COORDINATES)
    located = [catalog.cells[column.name] if column else blank for column in (address, point)]
    places = cells.decode(cells.combined(located, _whereabouts))
    return _Clues(titles, _own(catalog, Role.LINK), _own(catalog, Role.PHOTO), places)


def _own(catalog: Catalog, role: Role) -> list[str | None]:
    """Each item's own link or photo: not one that several share."""
    if (column := catalog.first(role)) is None:
        return [None] * len(catalog)
    links = cells.mapped(catalog.cells[column.name], lambda x: x and without_tracking(x))
    counts = zip(links.distinct, cells.counts(links).tolist(), strict=True)
    return cells.decode(Cells(links.codes, [link if rows == 1 else None for link, rows in counts]))


def _sharing(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> NDArray[np.int64]:
    """Each pair of rows with one key, as our row times the number of theirs, plus their row."""
    keys = cells.encode([*ours, *theirs])
    old, new = keys.codes[: len(ours)], keys.codes[len(ours) :]
    sizes = [np.bincount(side, minlength=len(keys.distinct)) for side in (old, new)]
    is_telling = (sizes[0] * sizes[1] <= _MOST_PAIRS) & np.array(list(map(bool, keys.distinct)))
    rows = np.repeat(np.arange(len(new)), (sizes[0] * is_telling)[new])
    starts = np.cumsum(sizes[0]) - sizes[0]
    places = starts[new[rows]] + np.arange(len(rows)) - rows.searchsorted(rows)
    return np.argsort(old)[places] * len(new) + rows


def is_address(column: Column) -> bool:
    """Whether a column holds street addresses, by its header or else by its cells."""
    role = column.read_as or column.role
    if words.ADDRESS.within(column.name.rpartition(".")[2]):
        return role in (Role.CATEGORY, Role.TEXT, Role.TITLE)
    streets = [x for x in column.samples if _KIND_OF_STREET.search(fold(x)) and re.search(r"\d", x)]
    return role in (Role.CATEGORY, Role.TEXT) and len(streets) > len(column.samples) / 2


def _whereabouts(address: str | None, point: tuple[float, float] | None) -> Whereabouts:
    text = _KIND_OF_STREET.sub("", fold(address or ""))
    numbers = tuple(x.replace(" ", "") for x in re.findall(r"\d+(?: ?[^\W\d]\b)?", text))
    street = re.findall(r"[^\W\d]{2,}", text)
    return Whereabouts(next(iter(street), ""), frozenset(street), numbers, point)
