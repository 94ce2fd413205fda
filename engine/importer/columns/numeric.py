"""Reads a number column: its decimal mark, unit and liked direction."""

import math
import re
from collections.abc import Iterable

import numpy as np

from engine.catalog import cells
from engine.catalog.model import Cells, Role
from engine.importer.columns import vocabulary as words
from engine.importer.columns.draft import Draft
from engine.importer.values import quantities
from engine.notation import numbers, units
from engine.notation.words import any_within, fold

_HOURS_AND_MINUTES = re.compile(r"\d ?(?:h|hrs?|hours?|std|ч)\.? ?\d+ ?[mм]", re.IGNORECASE)
_LIKED = {"area": 1, "data": 1, "power": 1, "energy": 1, "charge": 1, "frequency": 1, "pixels": 1}
_LIKED |= {"sensor": 1, "torque": 1, "economy": 1, "bandwidth": 1}
_LIKED |= {"thirst": -1, "consumption": -1, "emissions": -1}


def file_mark(drafts: list[Draft]) -> str | None:
    """The decimal mark on which the file's number columns agree."""
    marks = {quantities.evident_mark(d.texts) for d in drafts if d.role is Role.NUMBER} - {None}
    return marks.pop() if len(marks) == 1 else None


def read_numbers(draft: Draft, raw: Cells, mark: str | None) -> None:
    """`raw` is the column or one fact taken from it, and `mark` is the file's decimal mark."""
    stated, table = draft.column.unit, draft.drafter.table
    is_price = words.PRICE.within(draft.header) or draft.hint.is_price or draft.fix.is_price
    is_money = bool(is_price) or words.INCOME.within(draft.header)
    for header in unit_columns(draft.name, table.columns, is_money):
        raw = cells.combined([raw, table.columns[header]], _with_unit)
    if any(map(_HOURS_AND_MINUTES.search, draft.texts)):
        raw = cells.mapped(raw, numbers.as_minutes)
    mark, example = _mark(draft, raw, mark)
    wanted = draft.fix.unit or (draft.earlier.unit if draft.earlier and not stated else None)
    read = quantities.read_quantities(raw, mark or ".", None if draft.fix.unit else stated, wanted)
    unit, values, unread = _unit(draft, read), read.cells, read.unread
    if unit == "year":
        values = cells.mapped(values, lambda year: year if year and 1000 < year < 2200 else None)
        unread = unread | (read.cells.filled & ~values.filled)
    if read.period and read.period not in draft.column.label.lower():
        draft.set(label=f"{draft.column.label} per {read.period}")
    draft.values = values
    draft.set(unit=unit, decimal=mark, direction=liked_direction(draft.header, unit))

    if example and mark:
        taken, other = (numbers.parse(example, m) or 0 for m in (mark, numbers.other_mark(mark)))
        draft.set(
            doubt=f"The decimal mark of “{draft.name}” is ambiguous: is “{example}” {taken:.10g}"
            f" or {other:.10g}? It was read as {taken:.10g}. If that is wrong, set the column's"
            f" decimal mark to {'comma' if mark == '.' else 'point'}."
        )
    if unread.any():
        text = raw[int(unread.argmax())][:40]
        draft.warn(unread, f"“{draft.name}” has text such as “{text}”, read as missing")
    if read.foreign.any():
        kind = "currencies" if units.is_money(unit) else "units"
        text = raw[int(read.foreign.argmax())]
        which = f"not in {unit}" if unit else "with a unit"
        what = f"“{draft.name}” mixes {kind}. Values {which}, such as “{text}”, are missing"
        draft.warn(read.foreign, what)
    target = f"{unit or 'amounts'} per {read.period}" if read.period else unit
    draft.warn(read.converted, f"“{draft.name}” was converted to {target}")


def liked_direction(header: str, unit: str | None) -> int:
    if unit == "year":
        return 1
    if words.PRICE_LINKED.within(header):
        return 0
    is_count = "amount" in fold(header) and words.MORE.within(header)  # "Room amount".
    if words.PRICE.within(header) or (words.COST.within(header) and not is_count):
        return -1
    if (measured := units.measures(unit)) in _LIKED:
        return _LIKED[measured]
    if words.MILEAGE.within(header) or words.LESS.within(header):
        return -1
    return 1 if words.MORE.within(header) else 0


def median(values: Cells | None) -> float:
    known = values.numbers[values.filled] if values else np.empty(0)
    return float(np.median(np.abs(known[cells.spread(len(known), 5000)]))) if len(known) else 0.0


def correlation(draft: Draft, other: Draft) -> float:
    """NaN where too few rows have both numbers, or one of them never changes."""
    rows = cells.spread(len(draft.numbers), 2000)
    pair = np.array([draft.numbers[rows], other.numbers[rows]])
    pair = pair[:, ~np.isnan(pair.sum(axis=0))]
    is_known = pair.shape[1] >= 5 and pair.std(axis=1).all()
    return float(np.corrcoef(pair)[0, 1]) if is_known else math.nan


def unit_columns(header: str, headers: Iterable[str], is_money: bool) -> list[str]:
    """The columns that state a number's currency, unit or period: `area_unit` beside `area`."""
    stem = re.sub(r" (?:value|amount)$", "", fold(header))
    own = [name for name in headers if fold(name).rpartition(" ")[0] == stem]
    shared = [name for name in headers if words.CURRENCY.exactly(name.rpartition(".")[2])]
    currency = [*filter(words.CURRENCY.within, own), *(shared if is_money else ())]
    return [*currency[:1], *filter(words.UNIT.within, own)]


def _with_unit(text: str, unit: str) -> str:
    parts, symbol = numbers.split(text), units.symbol(unit)
    if parts is None or not unit:
        return text
    if units.is_money(symbol):
        is_open = parts[1].unit is None or ("$" in text and parts[1].is_sign)
        joined = f"{unit} {text.replace('$', '')}" if is_open else text
    elif units.is_money(parts[1].unit) or not symbol:
        joined = f"{text} / {unit}"  # A period, such as "weekly".
    else:
        joined = f"{text} {unit}"
    return joined if numbers.split(joined) else text


def _mark(draft: Draft, raw: Cells, file_mark: str | None) -> tuple[str | None, str | None]:
    """A column's decimal mark if it has any, and the cell to ask about if it is only a guess."""
    if mark := draft.fix.decimal or quantities.evident_mark(raw.distinct):
        return mark, None
    if (ambiguous := quantities.ambiguous_cell(raw.distinct)) is None:
        return None, None
    mark, example = _likely_mark(draft, raw, file_mark, *ambiguous)
    before = median(draft.earlier_values) if draft.earlier_role is Role.NUMBER else 0
    if not (draft.earlier and before):
        return mark, example
    # The two readings are a thousandfold apart, so the last version's size tells them apart.
    usual = cells.sample(raw)
    sample = [text for text in usual if quantities.ambiguous_cell([text])]
    question = example if draft.earlier.doubt else None
    if draft.earlier.decimal and len(sample) < len(usual) / 2:  # Outliers tell nothing.
        return draft.earlier.decimal, question

    def distance(option: str) -> float:
        sizes = [abs(numbers.parse(text, option) or 1) for text in sample or ambiguous[:1]]
        return abs(math.log(np.median(sizes) / before))

    return min(".,", key=distance) if example or not draft.earlier.doubt else mark, question


def _likely_mark(
    draft: Draft, raw: Cells, file_mark: str | None, text: str, digits: str
) -> tuple[str, str | None]:
    """The mark for a cell such as `96,000`, and that cell again if the operator must be asked."""
    written = "," if "," in digits else "."
    grouping, affix = numbers.other_mark(written), numbers.affix_of(text)
    # Prices and mileages seldom have three decimals.
    is_large = any_within(draft.header, words.PRICE, words.MILEAGE) or affix.unit == "km"
    is_large = abs(affix.scale) == 1 and (is_large or units.is_money(affix.unit))
    if file_mark == written == "." and is_large:  # Programs write points beside people's "12.500".
        return grouping, text
    if any(re.fullmatch(r"\D*[1-9]\d\d\D*", other) for other in raw.distinct):  # 950 beside 1,250.
        return grouping, text if file_mark == written else None
    if file_mark:
        return file_mark, None
    if is_large:
        is_sure = written == "," and draft.column.unit in quantities.COMMA_GROUPERS
        return grouping, None if is_sure else text
    return ("," if draft.drafter.table.delimiter == ";" else "."), text


def _unit(draft: Draft, read: quantities.Quantities) -> str | None:
    unit = read.unit or draft.column.unit
    if unit == "km" and words.POWER.within(draft.header):  # "KM" is Polish for horsepower.
        return "hp"
    is_size = units.symbol(draft.header) and any(
        map(words.ROOMS.within, draft.drafter.table.columns)
    )
    if unit == "m" and (is_size or words.AREA.exactly(draft.column.label)):
        return "m²"  # People leave out the "square" of a flat's metres.
    before = draft.earlier.unit if draft.earlier and draft.earlier_role is Role.NUMBER else None
    in_range = unit in (None, "years") and 1800 <= median(read.cells) <= 2100
    if in_range and (before == "year" or _holds_years(draft, read.cells)):
        return "year"
    if units.is_money(unit) or units.measures(unit) or draft.earlier_role is not Role.NUMBER:
        return unit
    # A currency that the file does not state is the operator's to give and to take back.
    return unit if units.is_money(before) or before == "year" else before


def _holds_years(draft: Draft, values: Cells) -> bool:
    if words.YEAR.within(draft.header) or words.DATE.within(draft.header):
        return not words.PRICE.within(draft.header)
    years = [value for value in values.distinct if value is not None]
    plain = not liked_direction(draft.header, None) and not words.WEIGHT.within(draft.header)
    return plain and len(years) > 4 and all(y % 1 == 0 and 1900 <= y <= 2040 for y in years)
