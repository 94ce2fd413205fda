"""The same item on two sites. Joining two different items would hide one, so doubt keeps both."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Mask, Rows
from engine.catalog.links import without_tracking
from engine.catalog.model import Catalog, Cells, Column, Role
from engine.importer.identity import is_lasting
from engine.notation import units

ROUNDING = 0.01  # Between two sites' figures for one fact.
PRICE_GAP = 0.1
_MOST_PAIRS = 100  # Under one key. More says that the key tells nothing.
_BACKING = math.log(10)  # What the facts must add to a price and a part of a title.
_SURPRISE = math.log(100)  # Chance may join this much less than one pair of a whole catalog.


def find_twins(
    known: Catalog,
    new: Catalog,
    pairs: Mapping[str, str],
    rows: Rows | None = None,
    known_rows: Rows | None = None,
    *,
    likely: bool = False,
) -> Rows:
    """For each new row the known row that is the same item, or -1. `pairs` has known columns by
    new ones. Only `rows` and `known_rows` are considered. `likely` lets a title and a price do."""
    found = np.full(len(new), -1)
    ours, theirs = ({c.name: c for c in catalog.columns} for catalog in (known, new))
    shared = [(ours[target], theirs[name]) for name, target in pairs.items()]
    facts = [(a, b) for a, b in shared if _describes(a) and _describes(b)]
    price = next(((a, b) for a, b in shared if a.is_price or b.is_price), None)
    titles = _title_words(known), _title_words(new)
    links = [_links(catalog) for catalog in (known, new)]

    keys: list[Sequence[Sequence[Hashable]]] = [links, titles]
    if price:
        prices = [cells.decode(c.cells[x.name]) for c, x in zip((known, new), price, strict=True)]
        keys += [prices, _zipped(prices, titles)]
        numbers = [(a, b) for a, b in facts if a.role is Role.NUMBER and a.unit == b.unit]
        if widest := max(numbers, key=lambda x: len(new.cells[x[1].name].distinct), default=None):
            amounts = [
                cells.decode(c.cells[x.name]) for c, x in zip((known, new), widest, strict=True)
            ]
            keys.append(_zipped(prices, amounts))
    considered = [
        range(len(c)) if some is None else some.tolist()
        for c, some in ((known, known_rows), (new, rows))
    ]
    candidates = sorted({pair for key in keys for pair in _sharing(key, considered)})
    if not candidates:
        return found

    left, right = np.array(candidates).T
    evidence = np.zeros(len(left))
    is_refuted = np.zeros(len(left), dtype=bool)
    for a, b in facts:
        agree, differ = agreement(known, a, left, new, b, right)
        evidence += agree * _information(known.cells[a.name])
        is_refuted |= differ
    is_backed = likely | (evidence > _BACKING)
    gap = np.full(len(left), np.nan)
    if price:
        before, after = known.cells[price[0].name].numbers, new.cells[price[1].name].numbers
        gap = np.abs(before[left] - after[right]) / np.maximum(before[left], 1e-9)
        evidence += (gap == 0) * _information(known.cells[price[0].name])
    is_proven = evidence > math.log(len(known) * len(new)) + _SURPRISE
    repeats = Counter(titles[0]) | Counter(titles[1])

    def is_twin(at: int, old: int, row: int) -> bool:
        if links[0][old] and links[0][old] == links[1][row]:
            return True
        ours, theirs = titles[0][old], titles[1][row]
        if is_refuted[at] or gap[at] > PRICE_GAP:
            return False
        if ours == theirs and repeats[ours] == 1:
            return True
        # Many listings are "2 room flat", and sites add words of their own to a title.
        is_named = (ours <= theirs or theirs <= ours) and is_backed[at]
        return bool(gap[at] == 0 and (is_named or is_proven[at]))

    used = set()
    for at in np.lexsort((np.nan_to_num(gap), -evidence)).tolist():
        old, row = candidates[at]
        if found[row] < 0 and old not in used and is_twin(at, old, row):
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
        rounding = 0 if a.unit == "year" or a.unit == b.unit is None else ROUNDING
        same = np.isclose(ours.numbers[left], converted, rtol=rounding)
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


def _title_words(catalog: Catalog) -> list[frozenset[str]]:
    return [frozenset(re.findall(r"[^\W_]+|\+", title.casefold())) for title in catalog.titles]


def _links(catalog: Catalog) -> list[str | None]:
    """Each item's own link: not one that several share."""
    if (column := catalog.first(Role.LINK)) is None:
        return [None] * len(catalog)
    links = cells.mapped(catalog.cells[column.name], lambda x: x and without_tracking(x))
    counts = zip(links.distinct, cells.counts(links).tolist(), strict=True)
    return cells.decode(Cells(links.codes, [link if rows == 1 else None for link, rows in counts]))


def _zipped(
    first: Sequence[Sequence[Hashable]], second: Sequence[Sequence[Hashable]]
) -> list[list[Hashable]]:
    return [list(zip(*side, strict=True)) for side in zip(first, second, strict=True)]


def _sharing(
    key: Sequence[Sequence[Hashable]], considered: Sequence[Sequence[int]]
) -> Iterator[tuple[int, int]]:
    groups: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for row in considered[1]:
        if value := key[1][row]:
            groups[value][1].append(row)
    for row in considered[0]:
        if group := groups.get(key[0][row]):
            group[0].append(row)
    for ours, theirs in groups.values():
        if len(ours) * len(theirs) <= _MOST_PAIRS:
            yield from product(ours, theirs)
