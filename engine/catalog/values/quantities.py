"""A whole column as numbers: one decimal mark, one unit."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import Cells
from engine.catalog.values import numbers, units
from engine.catalog.values.numbers import Affix
from engine.catalog.values.words import Words, is_missing

NO_AMOUNT = Words(
    "ask* call request contact enquire inquire poa por negotiable none anfrage vb demande consultar"
    " consulte договорная запросу zapytaj"
)
_ZERO = Words("free gratis gratuit kostenlos бесплатно studio студия ground eg rdc")
_COMMA_GROUPERS = frozenset({"USD", "GBP", "INR", "JPY", "AUD", "CAD", "mi", "lb", "sq ft"})
_WRITTEN = re.compile(numbers.DIGITS)


@dataclass(frozen=True)
class Quantities:
    cells: Cells
    unit: str | None
    period: str | None
    unread: Mask  # Rows with text that is no number.
    foreign: Mask  # Rows in a unit or currency that does not convert.
    converted: Mask


def is_numeric(texts: list[str], lenient: bool = False) -> bool:
    """Whether a sample of cells is mostly quantities. `lenient` if the header says it is."""
    parts = {text: numbers.split(text) for text in set(texts)}
    texts = [text for text in texts if parts[text] or not NO_AMOUNT.within(text)]
    affixes = [part[1] for text in texts if (part := parts[text])]
    words = Counter(affix.word[:3] for affix in affixes if affix.word)
    others = words.total() - max(words.values(), default=0)
    return bool(affixes) and len(affixes) - others >= (0.5 if lenient else 0.75) * len(texts)


def proven_mark(texts: Iterable[str]) -> str | None:
    """The decimal mark that most of the telling cells show."""
    votes = Counter(
        numbers.shown_mark(digits)
        for text in texts
        if "." in text or "," in text
        for digits in _WRITTEN.findall(text)[:1]
    )
    if votes["."] == votes[","]:
        return None
    return "." if votes["."] > votes[","] else ","


def ambiguous_cell(texts: Iterable[str]) -> tuple[str, str] | None:
    """The first cell that depends on the decimal mark, and its digits."""
    for text in texts:
        if "." in text or "," in text:
            found = _WRITTEN.search(text)
            if found and numbers.is_ambiguous(found[0]):
                return text, found[0]
    return None


def settle_mark(
    texts: list[str], unit: str | None, large: bool, file_mark: str | None, delimiter: str | None
) -> tuple[str | None, str | None]:
    """A column's decimal mark if it has any, and the cell to ask about if it is only a guess.

    `large` is for prices and mileages, which seldom have three decimals.
    """
    example = ambiguous_cell(texts)
    if proven := proven_mark(texts if example else texts[:500]):
        return proven, None
    if example is None:
        return None, None
    text, digits = example
    written = "," if "," in digits else "."
    grouping = numbers.other_mark(written)
    affix = (numbers.split(text) or ("", numbers.PLAIN))[1]
    if written == "," and affix.unit in _COMMA_GROUPERS:
        return ".", None
    large = abs(affix.scale) == 1 and (large or units.is_money(affix.unit) or affix.unit == "km")
    if file_mark == written == "." and large:  # Programs write points beside people's "12.500 €".
        return grouping, text
    if file_mark:
        return file_mark, None
    if any(re.fullmatch(r"\D*[1-9]\d\d\D*", other) for other in texts):  # 950 beside 1,250.
        return grouping, None
    if large:
        return grouping, None if written == "," and unit in _COMMA_GROUPERS else text
    return ("," if delimiter == ";" else "."), text


def read_quantities(raw: Cells, mark: str, stated: str | None, wanted: str | None) -> Quantities:
    """Bare numbers are in the `stated` unit. All become `wanted`, if the cells convert to it."""
    parts = list(map(numbers.split, raw.distinct))
    usage: Counter[Affix] = Counter()
    for part, rows in zip(parts, cells.counts(raw).tolist(), strict=True):
        if part:
            usage[part[1]] += rows
    written, periods, words = Counter[str](), Counter[str](), Counter[str]()
    for affix, rows in usage.items():
        for tally, key in ((written, affix.unit), (periods, affix.period), (words, affix.word)):
            if key:
                tally[key] += rows
    bare = usage.total() - written.total()
    if stated and bare:
        written[stated] += bare
    unit = _main_unit(written, wanted or stated)
    period = max(periods, key=periods.__getitem__, default=None)
    word = max(words, key=words.__getitem__, default=None)

    factors: dict[Affix, float | None] = {}
    for affix in usage:
        own = affix.unit or stated
        factor = 1.0 if _same_money(own, unit) else units.factor(own, unit)
        if factor and period and affix.period:
            factor *= numbers.DAYS[period] / numbers.DAYS[affix.period]
        factors[affix] = factor

    values: list[float | None] = []
    states = []
    for text, part in zip(raw.distinct, parts, strict=True):
        if part is None:
            number = 0.0 if _ZERO.exactly(text) else None
            state = "unread" if number is None and not is_missing(text) else ""
        elif (factor := factors[part[1]]) is None:
            number, state = None, "foreign"
        elif (number := numbers.value(part[0], mark)) is None:
            state = "unread"
        else:
            state = "" if factor == 1 else "converted"
            if factor != 1 or part[1].scale != 1:
                number = float(f"{number * factor * part[1].scale:.12g}")
        values.append(number)
        states.append(state)
    by_row = cells.recode(raw, states)
    unread, foreign, converted = (
        cells.where(by_row, state.__eq__) for state in ("unread", "foreign", "converted")
    )
    if unit is None and word and words[word] > usage.total() / 2:
        unit = word
    return Quantities(cells.recode(raw, values), unit, period, unread, foreign, converted)


def _main_unit(written: Counter[str], preferred: str | None) -> str | None:
    if not written:
        return None
    commonest = max(written, key=lambda unit: (written[unit], unit))
    if preferred and (_same_money(commonest, preferred) or units.factor(commonest, preferred)):
        return preferred
    return "GB" if commonest == "TB" and "GB" in written else commonest


def _same_money(unit: str | None, target: str | None) -> bool:
    """Whether a shared sign ($, kr, ¥) may stand for the column's currency."""
    shared = {
        "USD": "CAD AUD NZD SGD HKD MXN ARS CLP COP TWD",
        "kr": "SEK NOK DKK ISK",
        "JPY": "CNY",
    }
    return target in shared.get(unit or "", "").split()
