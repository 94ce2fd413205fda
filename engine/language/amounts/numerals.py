"""One amount, in digits or in words:  [currency] number [scale] [unit]"""

from engine.catalog.model import day_number
from engine.language.words.parts import COMPARISONS, Part, at
from engine.notation import numbers, units
from engine.notation.quantity import Amount

_BESIDE_NUMBERS = (*COMPARISONS, "about", "exactly", "than", "between", "to", "or", "and")
_AFTER_UNITS = (
    "stop", "comma", "dash", "but", "and", "or", "with", "not", "without", "must",
    "or-more", "or-less", "or-so", "if-possible", "prefer", "below", "above",
)  # fmt: skip


def amount_at(parts: list[Part], start: int, mark: str) -> tuple[Amount, int] | None:
    """The amount and where it ends. `mark` is the person's decimal mark."""
    first = at(parts, start)
    if first.kind == "date":
        try:
            return Amount((day_number(first.words),), is_day=True), start + 1
        except ValueError:
            return None
    ordinal = first.meaning("ordinals")
    if ordinal and at(parts, start + 1).meaning("columns") == "floor":
        return Amount((float(ordinal),)), start + 1
    has_sign = _is_money(first) and not (first.says or first.is_level)
    place = start + has_sign
    found = _in_digits(parts, place, mark) if at(parts, place).kind == "number" else None
    if not (found := found or _in_words(parts, place)):
        return None
    amount, place = _with_half(parts, *found)
    if has_sign and at(parts, place).words == "m":
        amount, place = amount._replace(scale=1e6), place + 1
    named, end = unit_at(parts, place)
    if named == ("years",) and amount.value > 200 and not amount.could_be_year:
        named, end = (), place  # As in "mileage 60000 year 2018".
    if has_sign and not any(map(units.is_money, named)):
        named, end = first.units, place
    if not named and first.kind == "word" and amount.scale == 1 and not _counts(parts, start, end):
        return None  # The "one" of "a cheap one".
    amount, end = _with_half(parts, amount, end)
    return amount._replace(units=named), end


def unit_at(parts: list[Part], start: int) -> tuple[tuple[str, ...], int]:
    """What the unit may be, and where it ends."""
    place = start + (at(parts, start).any_of("of") and _is_money(at(parts, start + 1)))
    part, after = at(parts, place), at(parts, place + 1)
    for end in (place + 4, place + 3) if after.words == "/" else ():
        if compound := units.symbol("".join(x.words for x in parts[place:end])):
            return (compound,), end
    if not part.units:
        return (), start
    leads = _is_money(part) and after.kind == "number" and after.start == part.end
    ends = after.any_of(*_AFTER_UNITS) or after.columns or (after.is_level and part.words != "in")
    is_minutes = part.units == ("min",) and (after.hints("way") or at(parts, start - 2).is_bound)
    is_unit = is_minutes or (part.says == {"filler"} and ends)
    # Neither the "in" of "under 200 in Seattle" nor the "$" of "2018 $20k" is its unit.
    if part.start > at(parts, place - 1).end and (leads or (part.says and not is_unit)):
        return (), start
    return part.units, _past_abbreviation(parts, place + 1)


def _with_half(parts: list[Part], amount: Amount, place: int) -> tuple[Amount, int]:
    """two and a half kilos | a kilo and a half"""
    if not at(parts, place).any_of("half"):
        return amount, place
    return Amount((amount.readings[0] + 0.5,), amount.scale), place + 1


def _is_money(part: Part) -> bool:
    return any(map(units.is_money, part.units))


def _in_digits(parts: list[Part], place: int, mark: str) -> tuple[Amount, int] | None:
    digits, after = parts[place], at(parts, place + 1)
    found = (numbers.value(digits.words, x) for x in (mark, numbers.other_mark(mark)))
    if not (readings := tuple(dict.fromkeys(x for x in found if x is not None))):
        return None
    scale = after.meaning("scales")
    # Russian "к" is also a preposition.
    is_word = after.says and after.start > digits.end and at(parts, place + 2).kind == "word"
    if not scale or is_word:
        return Amount(readings), place + 1
    return Amount(tuple(sorted(readings)), float(scale)), _past_abbreviation(parts, place + 2)


def _in_words(parts: list[Part], start: int) -> tuple[Amount, int] | None:
    """twenty five thousand | two hundred"""
    place, total, scale = start, 0.0, 1.0
    while scale == 1:
        number, times = (float(at(parts, place).meaning(x) or 0) for x in ("numbers", "scales"))
        after = at(parts, place + 1)
        if number and (not total or (total % 10 == 0 and number < total)):
            total += number
        elif times and (total or at(parts, place - 1).words == "a"):
            total, scale = (total or 1) * (100 if times == 100 else 1), 1 if times == 100 else times
        elif not (total >= 20 and at(parts, place).any_of("and") and after.meaning("numbers")):
            break
        place += 1
    return (Amount((total,), scale), place) if total else None


def _past_abbreviation(parts: list[Part], place: int) -> int:
    """Skips a full stop that ends no sentence, as in "тыс. км" and "2018 г. и новее"."""
    goes_on = at(parts, place + 1).units or at(parts, place + 1).any_of("and", "or", "or-more")
    return place + bool(at(parts, place).words == "." and goes_on)


def _counts(parts: list[Part], start: int, end: int) -> bool:
    """Whether a number in words is meant as one."""
    before, after = at(parts, start - 1), at(parts, end)
    if parts[start].any_of("filler"):
        return bool(after.columns) and (before.any_of(*COMPARISONS) or not before.is_level)
    is_listed = before.any_of(*_BESIDE_NUMBERS) or after.any_of("to", "or", "or-more", "or-less")
    return bool(after.columns or before.columns) or is_listed or after.says == {"filler"}
