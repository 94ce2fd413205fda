"""Reads each column's values by its role, and adds columns for the facts inside text."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.catalog import cells
from engine.catalog.columns import amounts, headers, roles
from engine.catalog.columns import vocabulary as words
from engine.catalog.columns.draft import Draft
from engine.catalog.corrections import Corrections
from engine.catalog.model import Catalog, Cells, Column, Role, Value
from engine.catalog.table import Hint, Table
from engine.catalog.values import (
    compound,
    dates,
    keywords,
    levels,
    places,
    pooling,
    quantities,
    texts,
    units,
)
from engine.catalog.values.words import fold, is_missing

_FACT_NAMES = {"data": "capacity", "frequency": "speed", "mass": "weight", "length": "size"}


@dataclass(frozen=True)
class Source:
    """Everything that reading a column may draw on."""

    table: Table
    corrections: Corrections
    previous: Catalog | None

    def earlier(self, name: str) -> Column | None:
        columns = self.previous.columns if self.previous else ()
        return next((column for column in columns if column.name == name), None)

    def draft(self, name: str, raw: Cells, role: Role, source: str | None = None) -> Draft:
        hint = self.table.hints.get(name, Hint())
        label, unit = headers.describe(name)
        shown = dict.fromkeys(" ".join(text[:200].split())[:60] for text in raw.distinct[:20])
        samples = tuple(text for text in shown if not is_missing(text))[:3]
        column = Column(
            name, role, hint.label or label, hint.unit or unit, samples=samples, source=source
        )
        before = self.previous.cells.get(name) if self.previous else None
        return Draft(column, raw, self.corrections.of(name), hint, self.earlier(name), before)

    def added(self, parent: Draft, suffix: str, raw: Cells, role: Role) -> Draft:
        name = f"{parent.name} {suffix}"
        while name in self.table.columns:
            name += "*"
        draft = self.draft(name, raw, role, parent.name)
        whole = parent.role in (Role.TITLE, Role.DESCRIPTION)
        draft.set(label=headers.label(suffix if whole else f"{parent.column.label} {suffix}"))
        return draft


def read_values(drafts: list[Draft], source: Source) -> list[Draft]:
    """Fills in every draft's values. Returns them with the added columns in place."""
    mark = amounts.file_mark(drafts)
    _join_coordinates(drafts)
    result = []
    for draft in drafts:
        result.append(draft)
        if draft.role is Role.NUMBER and _is_compound(draft, source):
            result += _read_compound(draft, source, mark)
        elif draft.role is Role.NUMBER:
            amounts.read_amounts(draft, draft.raw, source.table, mark)
        elif draft.role is Role.CATEGORY:
            _read_category(draft)
        elif draft.role is Role.DATE:
            _read_dates(draft, source.table, day_first=mark == "," or source.table.delimiter == ";")
        elif draft.role in _READERS and draft.values is None:
            draft.values = _READERS[draft.role](draft.raw)
        if draft.role is Role.YES_NO:
            draft.set(direction=amounts.liked_direction(draft.name, None))
        if (draft.column.read_as or draft.role) is not Role.NUMBER:
            draft.set(unit=None)
    return result


def mine(draft: Draft, source: Source, taken: set[str | None], bare: bool) -> list[Draft]:
    """Columns for what a title or description states, bar the kinds of quantity in `taken`.

    Its frequent words become tags only in a `bare` catalog, which has little else to learn from.
    """
    kinds = compound.common_kinds(draft.texts) if draft.role is Role.TITLE else []
    found = _facts(draft, source, [kind for kind in kinds if kind not in taken], None)
    if draft.values and ((bare and draft.filled >= 20) or source.earlier(f"{draft.name} keywords")):
        text = cells.mapped(draft.values, lambda value: value or "")
        found += _keywords(draft, source, compound.remainder(text, kinds) if kinds else text, kinds)
    return found


def _each(function: Callable[[str], Value]) -> Callable[[Cells], Cells]:
    return lambda raw: cells.mapped(raw, function)


_READERS: dict[Role, Callable[[Cells], Cells]] = {
    Role.ID: _each(lambda text: None if is_missing(text) else text),
    Role.TITLE: _each(texts.title),
    Role.LINK: _each(texts.first_url),
    Role.PHOTO: _each(texts.first_url),
    Role.DESCRIPTION: _each(texts.plain),
    Role.COORDINATES: _each(places.parse),
    Role.YES_NO: levels.read_yes_no,
    Role.TAGS: levels.read_tags,
    Role.OPTIONS: levels.read_tags,
}


def _known(draft: Draft) -> list[str]:
    """The levels or tags of the column's last version."""
    if draft.earlier_values is None or draft.earlier_role is not draft.role:
        return []
    values = filter(None, draft.earlier_values.distinct)
    if draft.role is Role.TAGS:
        return list(dict.fromkeys(tag for tags in values for tag in tags))
    return list(values)


def _read_category(draft: Draft) -> None:
    raw, known = draft.raw, _known(draft)
    if not draft.told and not draft.column.source and roles.is_free_text(draft):
        draft.leave_out("Nearly every item has its own value.")
        return
    if not draft.told or draft.column.source:
        raw = _fewer_levels(draft)
    draft.values = levels.read_category(raw, known)
    found = filter(None, draft.values.distinct)
    order, direction = levels.ordering(found, graded=words.GRADE.within(draft.name))
    if order:
        draft.set(order=order, direction=direction or amounts.liked_direction(draft.name, None))


def _fewer_levels(draft: Draft) -> Cells:
    """Pools the many spellings of a gearbox, a colour or a product line, as it did last time."""
    raw, depth = draft.raw, 0
    if words.GEARBOX.within(draft.name):
        depth, pool = len(raw.distinct) > 12, pooling.gearbox
    elif words.COLOUR.within(draft.name):
        depth, pool = len(raw.distinct) > 30, pooling.colour
    else:
        names = (words.MODEL, words.ADDRESS, words.KIND, words.BRAND, words.CITY)
        depth = 0 if any(group.within(draft.name) for group in names) else pooling.family_depth(raw)

        def pool(text: str) -> str:
            return pooling.family(text, depth)

    if draft.earlier and draft.earlier_role is Role.CATEGORY:
        depth = draft.earlier.pooled
    draft.set(pooled=int(depth))
    return cells.mapped(raw, pool) if depth else raw


def _read_dates(draft: Draft, table: Table, day_first: bool) -> None:
    draft.values, unsure = dates.read_dates(draft.raw, day_first)
    if unsure:
        draft.warnings.append(
            f"The dates in “{draft.name}” are ambiguous: “{unsure}” was read as"
            f" {dates.parse(unsure, day_first)}. Write them year first to be sure."
        )
    unread = ~draft.values.filled & ~cells.where(draft.raw, is_missing)
    draft.warnings += table.about(
        unread, f"“{draft.name}” has text that is no date, read as missing"
    )


def _join_coordinates(drafts: list[Draft]) -> None:
    halves = [
        d for d in drafts if d.role is Role.COORDINATES and not any(map(places.parse, d.texts))
    ]
    halves.sort(key=lambda draft: not words.LATITUDE.within(draft.name))
    east = next((d for d in halves[1:] if not words.LATITUDE.within(d.name)), None)
    if east:
        north = halves[0]
        pair = [cells.mapped(draft.raw, places.degrees) for draft in (north, east)]
        north.values = east.values = cells.combined(pair, places.place)
        north.set(label="Location")
        east.leave_out(f"It is joined with “{north.name}”.", part_of=north.name)
    for draft in halves:
        if draft.values is None:
            draft.leave_out("Coordinates need a latitude and a longitude.")


def _is_compound(draft: Draft, source: Source) -> bool:
    if words.PRICE.within(draft.name) or quantities.is_numeric(draft.texts):
        return False
    return compound.is_compound(draft.texts) or not quantities.is_numeric(draft.texts, lenient=True)


def _read_compound(draft: Draft, source: Source, mark: str | None) -> list[Draft]:
    """The main fact goes under the column's own header, and the rest into added columns."""
    kinds = compound.common_kinds(draft.texts)
    before = units.measures(draft.fix.unit or (draft.earlier.unit if draft.earlier else None))
    if before and any(before in compound.facts(text) for text in draft.texts):
        kinds = [before, *(kind for kind in kinds if kind != before)]
    if not kinds:
        amounts.read_amounts(draft, draft.raw, source.table, mark)
        return []
    added = _facts(draft, source, kinds, mark, own=True)
    rest = compound.remainder(draft.raw, kinds)
    family = source.added(draft, "type", rest, Role.CATEGORY)
    is_family = len(kinds) == 1 and pooling.family_depth(rest)
    if family.earlier or (is_family and not source.earlier(f"{draft.name} keywords")):
        _read_category(family)
        added.append(family)
    else:
        added += _keywords(draft, source, rest, kinds)
    if len(kinds) > 1 or not units.measures(draft.column.unit):
        name = _FACT_NAMES.get(kinds[0], kinds[0])
        if name.rstrip("s") not in draft.column.label.lower():
            draft.set(label=f"{draft.column.label} {name}")
    return added


def _facts(
    draft: Draft, source: Source, kinds: list[str], mark: str | None, own: bool = False
) -> list[Draft]:
    added = []
    for kind, raw in compound.split_facts(draft.raw, kinds).items() if kinds else ():
        target = draft
        if not own or kind != kinds[0]:
            target = source.added(draft, _FACT_NAMES.get(kind, kind), raw, Role.NUMBER)
            added.append(target)
        amounts.read_amounts(target, raw, source.table, mark)
    return added


def _keywords(draft: Draft, source: Source, text: Cells, kinds: list[str]) -> list[Draft]:
    tags = source.added(draft, "keywords", text, Role.TAGS)
    dull = {*fold(draft.name).split(), *kinds, *(kind.rstrip("s") for kind in kinds)}
    phrases = _known(tags) or keywords.frequent_phrases(cells.sample(text, most=1000), dull)
    if not phrases:
        return []
    tags.values = keywords.tagged(text, phrases)
    if draft.role is Role.NUMBER:
        tags.set(label=f"{draft.column.label} type")
    return [tags]
