"""A whole column as numbers: one decimal mark, one unit."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import Cells
from engine.notation import numbers, units
from engine.notation.numbers import DAYS, Affix
from engine.notation.words import Terms, is_missing

_NO_AMOUNT = Terms(
    "ask* call request contact enquire inquire poa por negotiable none anfrage vb demande consultar"
    " consulte договорная запросу zapytaj"
)
_ZERO = Terms(
    r"free(_to_\w+)? gratis gratuit kostenlos бесплатно zu_verschenken a_donner za_darmo"
    r" (se_)?regal[oa] (отдам_)?даром studio(_flat|_apartment)? студия eg erdgeschoss rdc"
    r" ground(_floor)?(_(out_)?of_\d+(_floors)?)? parter bajo bj no_experience (нет|без)_опыта"
)
COMMA_GROUPERS = frozenset({"USD", "GBP", "INR", "JPY", "AUD", "CAD", "mi", "lb", "sq ft"})
_POINT_GROUPERS = frozenset({"BRL", "IDR", "VND"})
_SHARED_SIGNS = {
    "USD": "CAD AUD NZD SGD HKD MXN ARS CLP COP TWD",
    "kr": "SEK NOK DKK ISK",
    "JPY": "CNY",
}
_WRITTEN = re.compile(numbers.DIGITS)
_BAND = re.compile(r"^[<>≤≥]|\d\+|\d ?(?:-|–|to|bis) ?\d")
# Quick tests that spare most cells a closer look.
_THREE_DECIMALS = re.compile(r"[.,]\d{3}(?!\d)")
_TELLING = re.compile(
    r"[.,](?:\d\d?(?!\d)|\d{4}|\d{3}[.,]\d|(?<=\b0.)\d|(?<=\d{4}.)\d|(?<=[ '’]\d{3}.)\d)"
)


class Quantities(NamedTuple):
    cells: Cells
    unit: str | None
    period: str | None
    unread: Mask  # Rows with text that is no number.
    foreign: Mask  # Rows in a unit or currency that does not convert.
    converted: Mask


def is_numeric(texts: list[str], expected: bool = False) -> bool:
    """Whether a sample of cells is mostly quantities. `expected` if the header says that it is."""
    split = numbers.split_loosely if expected else numbers.split
    parts = {text: split(text) or split(numbers.as_minutes(text)) for text in set(texts)}
    if not any(parts.values()):
        return False
    texts = [text for text in texts if parts[text] or not is_wordy_amount(text)]
    affixes = [part[1] for text in texts if (part := parts[text])]
    others = _unlike(Counter(affix.word for affix in affixes if affix.word))
    if len(affixes) - others >= (0.5 if expected else 0.75) * len(texts):
        return True
    # Many amounts beside a few phrases: those say "negotiable" or "new" in some language.
    phrases = len({text for text in texts if not parts[text]})
    is_varied = sum(map(bool, parts.values())) >= max(10, 3 * phrases) and phrases <= 5
    return is_varied and sum(not affix.word for affix in affixes) >= 0.3 * len(texts)


def _unlike(words: Counter[str]) -> int:
    """How many of these words are not forms of the usual one, as `room` is a form of `rooms`."""
    initials = Counter(word[0] for word in words.elements())
    return words.total() - max(initials.values(), default=0)


def is_wordy_amount(text: str) -> bool:
    return text.startswith("- ") or _NO_AMOUNT.within(text[:60]) or _ZERO.exactly(text[:30])


def is_banded(levels: list[str]) -> bool:
    """Whether a column's few values are bands, such as `0-2 years`, `3-5 years`, `5+ years`."""
    bands = [text for text in levels if _BAND.search(text)]
    return len(levels) <= 12 and len(bands) > max(1, len(levels) / 2)


def proven_mark(texts: list[str]) -> str | None:
    """The decimal mark that most of the telling cells show."""
    telling = map(_WRITTEN.search, filter(_TELLING.search, texts))
    marks = (numbers.shown_mark(found[0]) for found in telling if found)
    votes = Counter(islice(filter(None, marks), 500))
    return None if votes["."] == votes[","] else max(votes, key=votes.__getitem__)


def ambiguous_cell(texts: list[str]) -> tuple[str, str] | None:
    """The first cell that depends on the decimal mark, and its digits."""
    for text in filter(_THREE_DECIMALS.search, texts):
        if (found := _WRITTEN.search(text)) and numbers.is_ambiguous(found[0]):
            return text, found[0]
    return None


def evident_mark(texts: list[str]) -> str | None:
    """The decimal mark that a column's digits prove, or that goes with its currency or unit."""
    if (proven := proven_mark(texts)) or (example := ambiguous_cell(texts)) is None:
        return proven
    text, digits = example
    unit = numbers.affix_of(text).unit
    if "," in digits:
        return "." if unit in COMMA_GROUPERS else None
    return "," if ",-" in text or unit in _POINT_GROUPERS else None


def read_quantities(raw: Cells, mark: str, stated: str | None, wanted: str | None) -> Quantities:
    """Bare numbers are in the `stated` unit. All become `wanted`, if the cells convert to it."""
    amounts, kinds, found_affixes = numbers.read_all(raw.distinct, mark)
    preferred = wanted or stated
    affixes = Cells(kinds, [_in_country(affix, preferred) for affix in found_affixes])
    by_row = Cells(affixes.codes[raw.codes], affixes.distinct)
    tallies = zip(affixes.distinct, cells.counts(by_row).tolist(), strict=True)
    usage = [(affix, rows) for affix, rows in tallies if affix and rows]
    total = sum(rows for _, rows in usage)
    written, periods, words = Counter[str](), Counter[str](), Counter[str]()
    for affix, rows in usage:
        for tally, key in ((written, affix.unit), (periods, affix.period), (words, affix.word)):
            if key:
                tally[key] += rows
    bare = total - written.total()
    if stated and bare:
        written[stated] += bare
    unit = _main_unit(written, preferred)
    is_stray = bool(unit) and not preferred and bare > 4 * written.total()
    is_stray = is_stray and not units.is_money(unit) and _stand_apart(amounts, affixes)
    unit = None if is_stray else unit
    period = max(periods, key=periods.__getitem__, default=None)
    word = max(words, key=words.__getitem__, default=None)

    is_usual = word is not None and words[word] > total / 2

    def factor(affix: Affix) -> float:
        """What brings a cell to the column's unit and period. NaN if nothing does."""
        # A stray word among known units may be a unit itself: "4125 Perch" is not square feet.
        is_odd = affix.word and not (is_usual and affix.word == word)
        if (is_odd and (unit or affix.leads)) or (is_stray and affix.unit):
            return np.nan
        size = units.factor(affix.unit or stated, unit) or np.nan
        return size * DAYS[period] / DAYS[affix.period] if period and affix.period else size

    factors = np.array([factor(affix) if affix else 1.0 for affix in affixes.distinct])
    scales = np.array([affix.scale if affix else 1 for affix in affixes.distinct])
    in_mil = [text.lower().endswith(" mil") for text in raw.distinct[:50]]
    if (amounts[:50][in_mil] >= 1000).any():  # Not Spanish thousands, but a Swedish mileage.
        scales[scales == 1e3] = 1
    unread = np.zeros(len(amounts), dtype=bool)
    for at in np.flatnonzero(np.isnan(amounts)).tolist():
        if _ZERO.exactly(raw.distinct[at][:30]):
            amounts[at] = 0
        else:
            unread[at] = not is_missing(raw.distinct[at])
    multipliers = (factors * scales)[affixes.codes]
    amounts *= multipliers
    for at in np.flatnonzero(np.abs(multipliers) != 1).tolist():
        amounts[at] = float(f"{amounts[at]:.12g}")  # 1.1 lakh is not 110000.00000000001.
    distinct, codes = np.unique(amounts + 0.0, return_inverse=True)
    values = distinct.tolist()
    if np.isnan(distinct[-1]):
        values[-1] = None
    foreign = np.isnan(factors)[by_row.codes]
    converted = (factors != 1)[by_row.codes] & ~foreign
    if unit is None and is_usual and _unlike(words) <= 0.1 * total:
        unit = word
    column = Cells(codes.astype(np.int32)[raw.codes], values)
    return Quantities(column, unit, period, unread[raw.codes], foreign, converted)


def _stand_apart(amounts: NDArray[np.float64], affixes: Cells) -> bool:
    """Whether the cells with a unit are unlike the bare ones, as `1.4L` is among years."""
    has_unit = cells.where(affixes, lambda affix: affix and affix.unit)
    known = ~np.isnan(amounts)
    if not (known & has_unit).any() or not (known & ~has_unit).any():
        return False
    low, high = np.quantile(amounts[known & ~has_unit], [0.1, 0.9])
    return not low / 2 <= np.median(amounts[known & has_unit]) <= 2 * high


def _main_unit(written: Counter[str], preferred: str | None) -> str | None:
    commonest = max(written, key=lambda unit: (written[unit], unit), default=None)
    if commonest and preferred and units.factor(commonest, preferred):
        return preferred
    return "GB" if commonest == "TB" and "GB" in written else commonest


def _in_country(affix: Affix | None, currency: str | None) -> Affix | None:
    """A shared sign ($, kr, ¥) stands for the column's currency, if that is written with it."""
    if affix and affix.is_sign and currency in _SHARED_SIGNS.get(affix.unit or "", "").split():
        return affix._replace(unit=currency)
    return affix
