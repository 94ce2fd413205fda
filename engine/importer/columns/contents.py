"""Reads each column's values by its role, and adds columns for the facts inside its text."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import TASTE_ROLES, Cells, Role, Value
from engine.catalog.notes import Note
from engine.importer.columns import numeric, roles
from engine.importer.columns import vocabulary as words
from engine.importer.columns.draft import Draft, Drafter
from engine.importer.table import Table
from engine.importer.values import compound, dates, levels, quantities, texts
from engine.notation import numbers, units
from engine.notation.words import any_within, fold, is_missing

_MORE_PROSE = (Note.SECOND_DESCRIPTION, Note.SECOND_TITLE)
_NEVER_POOLED = (words.MODEL, words.ADDRESS, words.KIND, words.BRAND, words.CITY)
_WORDS = re.compile(r"(?<![^\s,(])(?:[^\W\d_]{3}|[^\W\x00-\u2e7f])[^\s\d_/@=]*(?![^\s,)])")
_FEW = 5  # With fewer attributes than this, titles and descriptions are searched for more.
_FACT_NAMES = {"data": "capacity", "charge": "capacity", "frequency": "speed", "length": "size"}
_FACT_NAMES |= {"mass": "weight", "pixels": "resolution", "sensor": "resolution"}


def read_values(drafts: list[Draft]) -> list[Draft]:
    """Fills in every draft's values. Returns them with the added columns in place."""
    mark = numeric.file_mark(drafts)
    _join_coordinates(drafts)
    result = []
    for draft in drafts:
        result.append(draft)
        if draft.role is Role.NUMBER:
            result += _read_number(draft, mark)
        elif draft.role is Role.CATEGORY:
            _read_category(draft)
        elif draft.role is Role.DATE:
            _read_dates(draft, day_first=mark == "," or draft.drafter.table.delimiter == ";")
        elif draft.role is Role.YES_NO:
            draft.values = levels.read_yes_no(draft.raw)
            draft.set(direction=numeric.liked_direction(draft.header, None))
        elif draft.role in (Role.TAGS, Role.OPTIONS):
            draft.values = levels.read_tags(draft.raw)
        elif draft.role in _READERS and draft.values is None:
            draft.values = cells.mapped(draft.raw, _READERS[draft.role])
        elif draft.column.note in _MORE_PROSE and not words.PERSON.within(draft.header):
            draft.values = cells.mapped(draft.raw, texts.plain)  # Not shown, but searched.
            draft.set(read_as=Role.DESCRIPTION)
        if (draft.column.read_as or draft.role) is not Role.NUMBER:
            draft.set(unit=None)
    return result


def _id(text: str) -> str | None:
    if text.endswith(".0") and text[:-2].isdecimal():  # As pandas writes a column with gaps.
        return text[:-2]
    return None if is_missing(text) else text


_READERS: dict[Role, Callable[[str], Value]] = {
    Role.ID: _id,
    Role.TITLE: texts.title,
    Role.LINK: texts.first_url,
    Role.PHOTO: texts.first_url,
    Role.DESCRIPTION: texts.plain,
    Role.TEXT: texts.plain,
    Role.COORDINATES: texts.point,
}


def _read_dates(draft: Draft, day_first: bool) -> None:
    draft.values, unsure = dates.read_dates(draft.raw, day_first)
    if unsure:
        draft.warnings.append(
            f"The dates in “{draft.name}” are ambiguous: “{unsure}” was read as"
            f" {dates.parse(unsure, day_first)}. Write them year first to be sure."
        )
    unread = ~draft.values.filled & ~cells.where(draft.raw, is_missing)
    draft.warn(unread, f"“{draft.name}” has text that is no date, read as missing")


def _is_latitude(draft: Draft) -> bool:
    return words.LATITUDE.within(draft.header.rpartition(".")[2] or draft.name)


def _join_coordinates(drafts: list[Draft]) -> None:
    located = [draft for draft in drafts if draft.role is Role.COORDINATES]
    halves = [draft for draft in located if not any(map(texts.point, draft.texts))]
    halves.sort(key=lambda draft: not _is_latitude(draft))
    if east := next((draft for draft in halves[1:] if not _is_latitude(draft)), None):
        north = halves[0]
        pair = [cells.mapped(draft.raw, texts.degrees) for draft in (north, east)]
        north.values = east.values = cells.combined(pair, texts.place)
        north.set(label="Location")
        east.leave_out(Note.JOINED, north.name)
    for draft in halves:
        if draft.values is None:
            draft.leave_out(Note.HALF_PLACE)


def _read_category(draft: Draft) -> None:
    if not draft.told and not draft.column.source and roles.is_free_text(draft):
        # It is too varied to learn from, but worth showing and searching unless it holds codes.
        if words.CONTACT.within(draft.header):
            draft.leave_out(Note.CONTACT)
        elif cells.mostly(draft.texts, _WORDS.search, 0.5):
            draft.set(role=Role.TEXT)
            draft.values = cells.mapped(draft.raw, texts.plain)
        else:
            draft.leave_out(Note.CODE)
        return
    raw = _fewer_levels(draft) if not draft.told or draft.column.source else draft.raw
    draft.values = levels.read_category(raw, draft.known)
    found = filter(None, draft.values.distinct)
    order, direction = levels.ordering(found, graded=words.GRADE.within(draft.header))
    if order:
        draft.set(order=order, direction=direction or numeric.liked_direction(draft.header, None))


def _fewer_levels(draft: Draft) -> Cells:
    """Pools the many spellings of a gearbox, a colour or a product line, as it did last time."""
    raw, depth, pool = draft.raw, 0, None
    if words.GEARBOX.within(draft.header):
        depth, pool = len(raw.distinct) > 12, levels.gearbox
    elif words.COLOUR.within(draft.header):
        depth, pool = len(raw.distinct) > 30, levels.colour
    elif not any_within(draft.header, *_NEVER_POOLED):
        depth = levels.family_depth(raw)
    if draft.earlier and draft.earlier_role is Role.CATEGORY:
        depth = draft.earlier.pooled
    draft.set(pooled=int(depth))
    return cells.mapped(raw, pool or partial(levels.family, depth=depth)) if depth else raw


def _read_number(draft: Draft, mark: str | None) -> list[Draft]:
    """Reads a number column. Returns new columns for what else it says, such as `by bus`."""
    added = _read_facts(draft, mark)
    had = not added and draft.drafter.earlier(f"{draft.name} keywords")
    if not (had or numbers.qualifiers_differ(draft.texts)):
        return added
    tags = draft.added("keywords", draft.raw, Role.TAGS)
    tags.values, tags.qualifies = cells.mapped(draft.raw, numbers.qualifier), draft
    tags.set(label=f"{draft.column.label} type", unit=None)
    return [tags]


def _is_compound(draft: Draft) -> bool:
    if words.PRICE.within(draft.header):
        return False
    if quantities.is_numeric(draft.texts):  # "1TB", "512GB" and, now and then, "1TB + 1TB HDD".
        others = [text for text in draft.texts if not numbers.split(numbers.as_minutes(text))]
        others = [text for text in others if not quantities.is_wordy_amount(text)]
        stated = {kind for text in others for kind in compound.facts(text)}
        return bool(stated and stated & set(compound.common_kinds(draft.texts)[:1]))
    return compound.is_compound(draft.texts) or not quantities.is_numeric(draft.texts, True)


def _read_facts(draft: Draft, mark: str | None) -> list[Draft]:
    """The main fact goes under the column's own header, and the rest into added columns."""
    is_compound = _is_compound(draft)
    kinds = compound.common_kinds(draft.texts) if is_compound else []
    before = units.measures(draft.fix.unit or (draft.earlier.unit if draft.earlier else None))
    if is_compound and before and any(before in compound.facts(text) for text in draft.texts):
        kinds = [before, *(kind for kind in kinds if kind != before)]
    if not kinds:
        numeric.read_numbers(draft, draft.raw, mark)
        return []
    columns = compound.split_facts(draft.raw, kinds)
    main = columns.pop(kinds[0])
    if len(kinds) == 1:  # Plain quantities keep their signs, and cells with none are reported.
        is_plain = cells.where(draft.raw, lambda t: (a := numbers.affix_of(t)).unit or a.word)
        main = cells.choose(is_plain | ~main.filled, draft.raw, main)
    numeric.read_numbers(draft, main, mark)
    added = _numbers(draft, columns, mark)

    rest = compound.remainder(draft.raw, kinds)
    family = draft.added("type", rest, Role.CATEGORY)
    tags = draft.added("keywords", rest, Role.TAGS)
    if family.earlier or (len(kinds) == 1 and not tags.earlier and levels.family_depth(rest)):
        _read_category(family)
        added.append(family)
    else:
        tags.set(label=family.column.label)
        added += _tagged(tags, kinds, most=6, styled=main.filled)
    name = _FACT_NAMES.get(kinds[0], kinds[0])
    is_vague = len(kinds) > 1 or not draft.column.unit
    if is_vague and name.rstrip("s") not in draft.column.label.lower():
        draft.set(label=f"{draft.column.label} {name}")
    return added


def from_prose(drafts: list[Draft], drafter: Drafter) -> list[Draft]:
    """New columns for what titles and descriptions say, where little else is known."""
    known = [d for d in drafts if d.role in TASTE_ROLES and len(d.raw.distinct) > 1]
    has_tags = any(draft.role is Role.TAGS for draft in known)
    first = {draft.role: draft for draft in reversed(drafts)}
    title, description = first.get(Role.TITLE), first.get(Role.DESCRIPTION)
    added: list[Draft] = []
    kinds: list[str] = []
    searched = (title, description if len(known) < 3 else None)
    for text in filter(None, searched) if len(known) < _FEW or drafter.previous else ():
        taken = {*kinds, *(units.measures(draft.column.unit) for draft in known)}
        new = [kind for kind in compound.common_kinds(text.texts) if kind not in taken]
        if new := [kind for kind in new if kind != "length" or compound.is_one_length(text.texts)]:
            found = _numbers(text, compound.split_facts(text.raw, new), None)
            added += [draft for draft in found if draft.earlier or len(known) < _FEW]
            kinds += new

    wanted = {title: len(known) < 3 and not description, description: len(known) < _FEW}
    # A text column gets no new keywords, but keeps those of an earlier version.
    for draft in (draft for draft in drafts if draft in wanted or draft.role is Role.TEXT):
        had = drafter.earlier(f"{draft.name} keywords")
        if had if draft.earlier else wanted.get(draft) and not has_tags and draft.filled >= 20:
            prose = cells.mapped(draft.values or draft.raw, lambda value: value or "")
            tags = draft.added("keywords", prose, Role.TAGS)
            added += _tagged(tags, kinds, most=16)
    return added


def _numbers(draft: Draft, columns: dict[str, Cells], mark: str | None) -> list[Draft]:
    added, text = [], " ".join(draft.texts).lower()
    for kind, raw in columns.items():
        added.append(fact := draft.added(_FACT_NAMES.get(kind, kind), raw, Role.NUMBER))
        if kind != "cylinders" and kind not in text and fact.column.label.lower().endswith(kind):
            fact.set(label=fact.column.label.removesuffix("s"))  # Not "Zimmers".
        numeric.read_numbers(fact, fact.raw, mark)
    return added


def _tagged(tags: Draft, kinds: list[str], most: int, styled: Mask | None = None) -> list[Draft]:
    dull = {*fold(tags.name).split(), *kinds, *(kind.rstrip("s") for kind in kinds)}
    phrases = tags.known or _telling_phrases(tags.raw, dull, tags.drafter.table, styled)[:most]
    if not phrases:
        return []
    tags.set(unit=None)
    tags.values = compound.tagged(tags.raw, phrases)
    if cells.where(tags.values, bool).mean() < (0.3 if styled is None else 0.1):
        tags.hint = replace(tags.hint, note=Note.SPARSE)
    return [tags]


def _telling_phrases(text: Cells, dull: set[str], table: Table, styled: Mask | None) -> list[str]:
    """The frequent phrases that do not just repeat a level of another column.

    `styled` rows state the column's main quantity. Where many do not, two writers were at work,
    and a phrase that only one of them uses ("DOHC", "Gasoline Fuel") tells nothing of the item.
    """
    rows = cells.spread(len(text.codes), 1000)
    sample = cells.take(text, rows)
    phrases = compound.frequent_phrases(list(filter(None, cells.decode(sample))), dull)
    tagged = compound.tagged(sample, phrases)
    most_levels = min(30, len(text.distinct) / 2)
    others = [x.codes[rows] for x in table.columns.values() if 1 < len(x.distinct) <= most_levels]

    def repeats(phrase: str) -> bool:
        has = cells.where(tagged, lambda found: found and phrase in found)
        for style in () if styled is None else (styled[rows], ~styled[rows]):
            expected = has.sum() * style.mean()
            if style.mean() >= 0.1 and expected >= 5 and (has & style).sum() < expected / 4:
                return True
        for codes in others if has.any() else ():
            level = codes == np.bincount(codes[has]).argmax()
            if (level & has).sum() >= 0.9 * has.sum() and level.mean() < 0.15:
                return True
            if (level & has).sum() >= 0.85 * (level | has).sum():
                return True
        return False

    return [phrase for phrase in phrases if not repeats(phrase)]
