"""Chooses the kind, and the dozen attributes that cards show."""

import re
from collections import Counter

import numpy as np

from engine.catalog import cells
from engine.catalog.checks import SCALES_APART
from engine.catalog.model import TASTE_ROLES, Role
from engine.catalog.notes import Note
from engine.importer.columns import numeric
from engine.importer.columns import vocabulary as words
from engine.importer.columns.draft import Draft
from engine.notation.words import any_within, fold

DOZEN = 12
_ROOMY = 15  # Up to here, a file keeps all its attributes.
_FLAWS = (Note.CONSTANT, Note.SPARSE)  # The next version may not have them.


def choose_attributes(drafts: list[Draft]) -> None:
    _choose_kind(drafts)
    chosen: list[Draft] = []
    waiting: list[Draft] = []
    for draft in drafts:
        before = draft.earlier
        was_chosen = before and draft.role in (before.role, before.lost_role)
        if draft.role not in TASTE_ROLES:
            continue
        if draft.fix.role is Role.IGNORED:
            draft.leave_out(Note.TURNED_OFF)
        elif draft.hint.is_specification or draft.qualifies:
            continue  # It is for a few kinds of product or part of a number, so takes no place.
        elif draft.fix.role or draft.column.is_price or was_chosen:
            chosen.append(draft)
        elif draft.hint.note:
            draft.leave_out(draft.hint.note, draft.hint.about)
        elif before and before.read_as is draft.role and before.note not in _FLAWS:
            draft.leave_out(before.note, before.about)
        elif flaw := _flaw(draft):
            draft.leave_out(flaw)
        elif whole := next((other for other in drafts if _adds_nothing(draft, other)), None):
            draft.leave_out(Note.REPEATS, whole.name)
        else:
            waiting.append(draft)

    crowded = len(chosen) + len(waiting) > _ROOMY
    merit = {draft: _merit(draft) for draft in waiting}
    topics = Counter(map(_topic, chosen))
    while waiting:
        draft = max(waiting, key=lambda d: merit[d] - crowded * 0.8 * topics[_topic(d)])
        waiting.remove(draft)
        if crowded and len(chosen) >= DOZEN:
            draft.leave_out(Note.CROWDED)
        elif twin := next((other for other in chosen if _repeats(draft, other, crowded)), None):
            draft.leave_out(Note.REPEATS, twin.name)
        else:
            chosen.append(draft)
            topics[_topic(draft)] += 1
    for draft in drafts:
        if draft.qualifies and draft.qualifies.role is Role.IGNORED and not draft.fix.role:
            draft.leave_out(Note.CROWDED)


def _flaw(draft: Draft) -> Note | None:
    if draft.values is None or draft.fill < 0.03:
        return Note.SPARSE
    found = [value for value in draft.values.distinct[:3] if value is not None]
    tells_some_apart = draft.role is Role.YES_NO and draft.fill < 0.95
    if len(found) == 1 and len(draft.raw.codes) > 1 and not tells_some_apart:
        return Note.CONSTANT
    return Note.ABOUT_LISTING if _is_about_listing(draft) else None


def _is_about_listing(draft: Draft) -> bool:
    """Whether a column is about the scraper's run, the seller or the calendar, not the item."""
    name = draft.header
    if draft.role in (Role.DATE, Role.TAGS):
        return words.SELLER.within(name)
    if draft.role is Role.NUMBER and not draft.column.unit and not words.RATING.within(name):
        return words.SELLER.within(name) or bool(re.fullmatch(r"availab\w+ (\d+|eoy)", fold(name)))
    is_setting = draft.role is Role.YES_NO and fold(name).startswith("show ")
    return is_setting or (fold(name) == "source" and len(draft.raw.distinct) <= 3)


def _adds_nothing(draft: Draft, other: Draft) -> bool:
    """Whether a column is the title again, a part of another count, or a maximum too high to
    matter."""
    if draft is other or not other.values or draft.told or draft.filled < 10:
        return False
    if other.role is Role.TITLE and draft.role is Role.CATEGORY and draft.variety > 0.9:
        rows = cells.spread(len(draft.raw.codes), 50).tolist()
        return all(fold(other.raw[row]) in fold(draft.raw[row]) for row in rows)
    if not draft.role is other.role is Role.NUMBER:
        return False
    own, theirs = fold(draft.header), fold(other.header)
    if own.startswith(f"{theirs} ") and words.RATING.within(theirs):
        return bool((draft.numbers > other.numbers).mean() < 0.25 and np.nanmax(draft.numbers) > 10)
    is_cap = own != theirs and own.replace("max", "min") == theirs
    return is_cap and numeric.median(draft.values) >= 10 * numeric.median(other.values) > 0


def _topic(draft: Draft) -> str:
    return (fold(draft.column.source or draft.name).split() or [""])[0]


def _merit(draft: Draft) -> float:
    """How much a buyer is likely to care, by the header and by how well the cells divide items."""
    assert draft.values is not None
    name, rows = draft.header, cells.counts(draft.values)
    merit = 2 * draft.fill + 3 * draft.column.is_kind + 0.8 * bool(draft.column.direction)
    merit += 1.2 * words.BRAND.exactly(name) + 1.0 * words.NOTABLE.within(name)
    merit += 0.7 * words.KEY.within(name) - 1.6 * words.MINOR.within(name)
    merit += 3 * words.SHORTEST_STAY.within(name)  # It decides whether one can book at all.
    merit -= 1.5 * (rows.max() > 0.9 * rows.sum()) + 0.1 * len(draft.column.label.split())
    merit -= 1.0 * (draft.role is Role.CATEGORY and len(rows) > 80)
    merit -= 0.3 * bool(draft.column.source) + 0.2 * (draft.role is Role.YES_NO)
    is_of_person = words.PERSON.within(name) and not words.RATING.within(name)
    return float(merit - 1.5 * (is_of_person or words.PRICE.within(name)))


def _repeats(draft: Draft, other: Draft, crowded: bool) -> bool:
    if not draft.values or not other.values:
        return False
    if draft.role is not other.role:  # "Tax band" beside "Tax band amount".
        own, theirs = (set(fold(d.header).split()) for d in (draft, other))
        return crowded and len(own) > 1 and own < theirs and not other.column.source
    rows = cells.spread(len(draft.raw.codes), 2000)
    if len(rows) < 20:
        return False
    if draft.role is Role.NUMBER:
        if not crowded and other.column.is_price and not words.PRICE.within(draft.header):
            return False  # What a price follows is what a buyer weighs against it.
        both = (~np.isnan(draft.numbers + other.numbers)).sum()
        if both < max(20, draft.values.filled.sum() / 2):
            return False
        return abs(numeric.correlation(draft, other)) > (0.93 if crowded else 0.9995)
    if draft.role is Role.CATEGORY:
        pair = [cells.at(draft.values, rows), cells.at(other.values, rows)]
        sizes = [len(np.unique(column.codes)) for column in pair]
        joint = len(np.unique(cells.groups(pair)))
        if crowded:
            return joint <= 1.1 * max(sizes) and max(sizes) < len(rows) / 3
        return joint == min(sizes) and 5 < joint < len(rows) / 3
    return False


def _choose_kind(drafts: list[Draft]) -> None:
    """Marks the category that separates things which nobody would compare, if there is one."""

    def rank(draft: Draft) -> tuple[bool, bool, bool, bool, int]:
        told = bool(draft.fix.is_kind)
        if draft.earlier and draft.earlier.role is Role.CATEGORY:
            return told, draft.earlier.is_kind, False, False, draft.filled
        return told, False, draft.hint.is_kind, _separates(draft, drafts), draft.filled

    categories = [d for d in drafts if d.role is Role.CATEGORY and d.fix.is_kind is not False]
    if (kind := max(categories, key=rank, default=None)) and any(rank(kind)[:4]):
        kind.set(is_kind=True)


def _separates(draft: Draft, drafts: list[Draft]) -> bool:
    """Whether levels have prices of their own, as rents and sales or a general shop's shelves do.

    Hotels and cars have a "category" too, but also qualities that all of them share.
    """
    price = next((other for other in drafts if other.column.is_price), None)
    is_unfit = draft.hint.is_specification or draft.column.order or draft.variety > 0.5
    if price is None or draft.values is None or is_unfit:
        return False
    known = (price.numbers > 0) & draft.values.filled
    if known.sum() < 10:
        return False
    logs, codes = np.log(price.numbers[known]), draft.values.codes[known]
    rows = np.bincount(codes)
    means = np.bincount(codes, logs) / np.maximum(rows, 1)
    between = means[codes].std()
    gaps = np.diff(np.sort(means[rows >= 3]))
    if len(draft.values.distinct) <= 6 and (gaps > np.log(SCALES_APART)).any():
        return bool(between > 0.85 * logs.std())
    is_shelf = words.KIND.exactly(draft.header) and not any(map(_is_shared_quality, drafts))
    return is_shelf and bool(between > max(0.5, 0.7 * logs.std()))


def _is_shared_quality(draft: Draft) -> bool:
    of_anything = (words.PRICE, words.PRICE_LINKED, words.WEIGHT, words.RATING, words.DIMENSION)
    is_measure = draft.role in (Role.NUMBER, Role.DATE, Role.COORDINATES) and draft.fill > 0.8
    return is_measure and not any_within(draft.header, *of_anything)
