"""A quantity as a limit on one column, in that column's unit."""

from datetime import date
from typing import NamedTuple

from engine.catalog import own_columns
from engine.catalog.limits import Bound, Limit
from engine.catalog.model import Column, Role
from engine.catalog.sizes import Sizes
from engine.language.words.lexicon import Lexicon
from engine.notation import units
from engine.notation.numbers import DAYS
from engine.notation.quantity import Amount, Quantity

ANY_DISTANCE = Sizes([0.1] * 200 + [1000.0] * 201, whole=False, year=0)
SLACK = 0.05
_MILLIONS = {"million": 1e6, "lakh": 1e5}  # What "1.2m" and "5L" are, as a price.


class Placement(NamedTuple):
    """What a quantity would mean on one column."""

    column: Column
    limit: Limit
    fits: bool  # Whether the amounts are of the column's size.
    share: float  # The share of the items that have about such a value.
    about: float | None = None  # For "about 900", which is a wish.
    exact: float | None = None  # For a bare "3 bedrooms": more will do, but three come first.


def placement(
    lexicon: Lexicon, column: Column, quantity: Quantity, sign: int = 1
) -> Placement | None:
    """None if the column cannot hold such a thing. `sign` is -1 where "older" means less."""
    if column.name in lexicon.numbered:
        return _of_levels(lexicon, column, quantity, sign)
    sizes = ANY_DISTANCE if own_columns.place_of(column.name) else lexicon.sizes.get(column.name)
    if sizes is None or (quantity.period and not column.is_price):
        return None
    first, last = quantity.amounts[0], quantity.amounts[-1]
    if sizes.year and "years" in last.units and last.value < 200:  # An age.
        this_year = date.today().year
        first, last = (Amount((this_year - x.value,)) for x in (last, first))
        sign = sign if quantity.quality else -sign
        if quantity.relation in ("plain", "choice"):
            return None
    low = _value(column, sizes, first, quantity.period, late=False)
    high = _value(column, sizes, last, quantity.period, late=True)
    if low is None or high is None:
        return None
    fits = sizes.fits(high) and (sizes.fits(low) or quantity.relation == "range")
    if column.is_price:
        least = high if quantity.relation == "range" else low
        fits = sizes.steps[0] / 2 <= least <= sizes.steps[-1] * 100
    about = (low + high) / 2 if quantity.roughly and quantity.relation == "plain" else None
    share, side = sizes.share_near(high), lexicon.capacities.get(column.name)
    if side and quantity.relation in ("plain", "range", "choice") and not quantity.roughly:
        ends = (Bound(high), None) if side > 0 else (None, Bound(low))
        return Placement(column, Limit(column.name, *ends), True, share)
    limit = _limit(column, sizes, quantity, sign, low, high)
    is_open = quantity.relation == "plain" and not limit.high and low in sizes.steps
    return Placement(column, limit, fits, share, about, low if is_open else None)


def _limit(
    column: Column, sizes: Sizes, quantity: Quantity, sign: int, low: float, high: float
) -> Limit:
    side = {"low": sign, "high": -sign}.get(quantity.relation, 0)
    if quantity.relation == "plain" or (quantity.relation == "exact" and column.is_price):
        side = -1 if column.is_price else column.direction
        low, high = (low, high) if side or sizes.year else _standing_for(sizes, low)
    if side and quantity.strict:  # "After 2015" is after its last day.
        low, high = high, low
    least, most = (Bound(end, quantity.strict) for end in (low, high))
    return Limit(column.name, least if side >= 0 else None, most if side <= 0 else None)


def _standing_for(sizes: Sizes, amount: float) -> tuple[float, float]:
    """The range that a bare amount stands for: "15 inch" takes in 15.6, and "2 kg" 1.95."""
    if (sizes.whole and abs(amount) < 100) or (amount % 1 and amount in sizes.steps):
        return amount, amount
    if 10 <= amount < 100 and not amount % 1:
        return amount, amount + 0.9
    return round(amount - SLACK * abs(amount), 6), round(amount + SLACK * abs(amount), 6)


def _value(
    column: Column, sizes: Sizes, amount: Amount, period: str | None, late: bool
) -> float | None:
    if sizes.year:
        if amount.is_day:
            return amount.value if column.role is Role.DATE else None
        if not amount.could_be_year or (amount.units and "years" not in amount.units):
            return None
        day = date(int(amount.value), *((12, 31) if late else (1, 1)))
        return float(day.toordinal()) if column.role is Role.DATE else amount.value
    factor = None if amount.is_day else _factor(column, amount, period)
    if factor is None:
        return None
    # For a car's price "15.000" is fifteen thousand, whatever the person's language says.
    values = [float(f"{x * amount.scale * factor:.12g}") for x in amount.readings]
    return next((x for x in values if sizes.fits(x)), max(values, key=sizes.share_near))


def _factor(column: Column, amount: Amount, period: str | None) -> float | None:
    unit, _, own_period = (column.unit or "").partition("/")
    if own_columns.named(column.name) and not own_period and column.unit != "km":
        unit = ""  # A price per area, in a catalog that names no currency.
    elif not column.is_price and not units.is_money(unit):
        found = (units.factor(x, column.unit) for x in amount.units if not units.is_money(x))
        return next(filter(None, found), None) if amount.units else 1.0
    per = DAYS[own_period] / DAYS[period] if period and own_period in DAYS else 1.0
    for typed in amount.units:
        if typed == unit or (units.is_money(typed) and not unit):
            return per
        if typed == "USD" and unit.endswith("D"):  # "$" is whichever dollar the catalog is in.
            return per
        if amount.value < 100 and (typed == "million" or (typed == "lakh" and unit in ("", "INR"))):
            return _MILLIONS[typed]
    return None if amount.units else per


def _of_levels(lexicon: Lexicon, column: Column, quantity: Quantity, sign: int) -> Placement | None:
    """Sizes such as 10.5 and 158cm are levels, but are asked for as numbers are."""
    chosen, (low, high) = [], (quantity.amounts[0].value, quantity.amounts[-1].value)
    side = {"low": sign, "high": -sign}.get(quantity.relation, 0)
    for level, amount, unit in lexicon.numbered[column.name]:
        factor = units.factor(unit, quantity.units[0]) if quantity.units else 1.0
        if factor is None or (quantity.units and not unit):
            continue
        amount *= factor
        if side:
            fits = (amount - low) * side > 0 or (amount == low and not quantity.strict)
            fits = fits and low / 2 <= amount <= low * 2  # Boots and skis share a column.
        elif quantity.relation == "range":
            fits = low <= amount <= high
        else:
            slack = 0.02 * low * quantity.roughly
            fits = any(abs(amount - x.value) <= slack for x in quantity.amounts)
        if fits:
            chosen.append(level)
    return (
        Placement(column, Limit(column.name, wanted=tuple(chosen)), True, 0.5) if chosen else None
    )
