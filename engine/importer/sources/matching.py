"""Which column of one source means the same as a column of another."""

from collections.abc import Mapping

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Rows
from engine.catalog.model import Catalog, Column, Role
from engine.catalog.notes import Note
from engine.importer.columns import vocabulary
from engine.importer.sources.twins import agreement, find_twins, is_address
from engine.notation import units
from engine.notation.words import fold

_ONE_EACH = (Role.ID, Role.TITLE, Role.LINK, Role.PHOTO, Role.DESCRIPTION, Role.COORDINATES)
_TOPICS = (vocabulary.BRAND, vocabulary.MODEL, vocabulary.MILEAGE, vocabulary.CITY)
_FILLERS = frozenset({"number", "num", "no", "nr", "of", "count", "total", "the", "is", "has", "#"})
_ENOUGH = 1  # A score. Ranges that look alike do not reach it alone.


def role_of(column: Column) -> Role:
    """A column's role. Text counts as a category, as a short source's addresses are read so."""
    role = column.read_as or column.role
    return Role.CATEGORY if role is Role.TEXT else role


def match_columns(
    known: Catalog, new: Catalog, settled: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Known columns' names by the new ones'. Columns in `settled` have their names already."""
    settled = settled or {}
    ours = [column for column in known.columns if column.name in known.cells]
    theirs = [column for column in new.columns if column.name in new.cells]
    alike = [(a, b) for b in theirs for a in ours if role_of(a) is role_of(b)]
    pairs = {b.name: a.name for a, b in alike if settled.get(b.name) == a.name}
    taken = set(settled.values())
    open_pairs = [(a, b) for a, b in alike if b.name not in settled and a.name not in taken]
    _choose(pairs, [(_score(known, a, new, b), a.name, b.name) for a, b in open_pairs])
    open_pairs = [(a, b) for a, b in open_pairs if b.name not in pairs]
    if open_pairs := [(a, b) for a, b in open_pairs if a.name not in pairs.values()]:
        origin = find_twins(known, new, pairs, cells.spread(len(new), 2000), likely=True)
        _choose(pairs, [(_proof(known, a, new, b, origin), a.name, b.name) for a, b in open_pairs])
    return pairs


def _choose(pairs: dict[str, str], scored: list[tuple[float, str, str]]) -> None:
    """Adds the best-scoring pairs of columns that are both still free."""
    for score, target, name in sorted(scored, key=lambda pair: -pair[0]):
        if score >= _ENOUGH and name not in pairs and target not in pairs.values():
            pairs[name] = target


def _score(known: Catalog, a: Column, new: Catalog, b: Column) -> float:
    role = role_of(a)
    if (a.is_price and b.is_price) or (role in _ONE_EACH and a.role is b.role is role):
        return 10
    if a.note is b.note is Note.FORMER_PRICE or (is_address(a) and is_address(b)):
        return 10
    names = _name_likeness(a, b)
    if role is Role.NUMBER:
        if units.factor(b.unit, a.unit) is None:
            return 0
        ranges = _range_likeness(known, a, new, b)
        if a.is_price or b.is_price:  # Only a source with no price has one to be found.
            is_sought = not (known.price and new.price)
            return is_sought * ranges * 2.5
        is_measured = bool(a.unit and b.unit) and not units.is_money(a.unit)
        return names + ranges * (0.5 + 1.5 * is_measured) if ranges or names >= 2 else 0
    if role in (Role.CATEGORY, Role.TAGS, Role.OPTIONS):
        ours, theirs = _levels(known, a), _levels(new, b)
        shared = len(ours & theirs)
        overlap = shared / min(len(ours), len(theirs)) if shared > 1 else 0
        return names + 2 * overlap + (a.is_kind and b.is_kind)
    return names


def _name_likeness(a: Column, b: Column) -> float:
    ours, theirs = _stems(a), _stems(b)
    if ours == theirs or fold(a.name) == fold(b.name):
        return 3
    if any(topic.exactly(a.label) and topic.exactly(b.label) for topic in _TOPICS):
        return 2
    # "Beds" and "Bedrooms", or "Area" and "Living area". Cells must add to it.
    short, long = sorted((ours, theirs), key=lambda stems: len("".join(stems)))
    return 0.8 * all(any(word.startswith(stem) for word in long) for stem in short)


def _stems(column: Column) -> frozenset[str]:
    words = [word for word in fold(column.label).split() if word not in _FILLERS]
    return frozenset(word.removesuffix("s") or word for word in words) or frozenset({column.name})


def _range_likeness(known: Catalog, a: Column, new: Catalog, b: Column) -> float:
    """How far the middle 80% of two columns overlap, from 0 to 1."""
    ours, theirs = cells.sample(known.cells[a.name]), cells.sample(new.cells[b.name])
    if not ours or not theirs:
        return 0
    factor = units.factor(b.unit, a.unit) or 1
    spans = np.array([np.quantile(ours, (0.1, 0.9)), np.quantile(theirs, (0.1, 0.9)) * factor])
    (lowest, low), (high, highest) = np.sort(np.arcsinh(spans), axis=0).T
    return float(max(high - low + 1e-3, 0) / (highest - lowest + 1e-3))


def _levels(catalog: Catalog, column: Column) -> set[str]:
    values = cells.sample(catalog.cells[column.name])
    return {text.casefold() for v in values for text in (v if isinstance(v, tuple) else [v])}


def _proof(known: Catalog, a: Column, new: Catalog, b: Column, origin: Rows) -> float:
    """Scores two columns, whatever their names, by the items that both sources have."""
    rows = np.flatnonzero(origin >= 0)
    agree, differ = agreement(known, a, origin[rows], new, b, rows)
    _, counts = np.unique(new.cells[b.name].codes[rows[agree]], return_counts=True)
    is_varied = len(counts) >= 3 or (counts >= 10).sum() == 2  # Not likely to be chance.
    return float(is_varied * agree.sum() / max(0.9 * (agree | differ).sum(), 1))
