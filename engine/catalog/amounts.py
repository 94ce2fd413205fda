"""An amount that a person typed, in the unit of the column that it is about."""

import re
from datetime import date

import numpy as np

from engine.catalog.model import Catalog, Column, Role
from engine.catalog.values import numbers, units


def read_amount(
    catalog: Catalog, column: Column, text: str, mark: str, late: bool = False, like: str = ""
) -> float | None:
    """None if the text is no amount, or is in a unit that cannot be converted.

    `mark` is the person's decimal mark. `late` takes a bare year as its last day. `like` is the
    upper end of a range, whose "k" also applies to a lower end such as the 10 in "10-20k".
    """
    if column.role is Role.DATE:
        return _day(text, late)
    parts = numbers.split(re.sub(r"(?<=\d) ?к\b", "k", text))
    if parts is None:
        return None
    digits, affix = parts
    if like and affix == numbers.PLAIN and (upper := numbers.split(like)):
        affix = upper[1] if len(digits) <= len(upper[0]) else affix._replace(unit=upper[1].unit)
    unit = (
        "km" if column.role is Role.COORDINATES else column.unit and column.unit.partition("/")[0]
    )
    if column.is_price and affix.unit == "m":
        factor: float | None = 1e6
    elif affix.unit == column.unit or (
        affix.unit == "USD" and "$" in text and unit and unit.endswith("D")
    ):
        factor = 1.0  # "$" is whichever dollar the catalog is in.
    else:
        factor = units.factor(affix.unit, unit)
    readings = [numbers.value(digits, m) for m in (mark, numbers.other_mark(mark))]
    if factor is None or (affix.word and column.is_price):
        return None
    amounts = [reading * affix.scale * factor for reading in readings if reading is not None]
    return _likeliest(catalog, column, amounts) if amounts else None


def unit_of(text: str) -> str | None:
    parts = numbers.split(text)
    return parts and parts[1].unit


def _likeliest(catalog: Catalog, column: Column, amounts: list[float]) -> float:
    """ "15.000" is fifteen thousand for a car's price, whatever the person's language says."""
    if column.role is not Role.NUMBER:
        return amounts[0]
    known = catalog.cells[column.name].numbers
    known = known[known > 0]
    if not known.size:
        return amounts[0]
    low, high = np.quantile(known, [0.02, 0.98])
    return next((x for x in amounts if low / 5 <= x <= high * 5), amounts[0])


def _day(text: str, late: bool) -> float | None:
    if re.fullmatch(r"\d{4}", text):
        text += "-12-31" if late else "-01-01"
    try:
        return float(f"{date.fromisoformat(text):%Y%m%d}")
    except ValueError:
        return None
