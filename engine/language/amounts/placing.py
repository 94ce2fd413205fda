"""Which column a quantity is about. Where two are likely, the person is asked."""

from engine.catalog import limits
from engine.catalog.model import Column, Role
from engine.language.amounts.bounds import Placement, placement
from engine.language.words.parts import Part
from engine.language.words.phrasebook import phrasebook
from engine.language.words.scope import Scope
from engine.notation import units
from engine.notation.quantity import Quantity

CLEARLY = 7  # How much commoner such a value must be in one column than in another.
MOST_COLUMNS = 30  # So many are tried for a number that names no column.


def among_named(scope: Scope, name: Part, quantity: Quantity) -> list[Placement]:
    found = [x for column in scope.named(name)[:4] if (x := _on(scope, column, quantity))]
    scores = [name.columns.get(x.column.name, 1) for x in found]
    margin = 1 if scores[:1] == [1] and found[0].fits else 0.9  # A whole name is taken at its word.
    close = [x for x, y in zip(found, scores, strict=True) if x.fits and y >= margin * scores[0]]
    if found and not close and (meant := _in_thousands(scope, found[0].column, quantity)):
        return [meant]
    if len(close) == 2 and bool(close[0].limit.low) != bool(close[1].limit.low):
        return [min(close, key=lambda x: bool(x.limit.low))]  # Of two, the minimum.
    has_unit = found and (found[0].column.unit or found[0].column.is_price)
    return _likeliest(close) or (found[:1] if has_unit or not quantity.units else [])


def unnamed(scope: Scope, quantity: Quantity, *, alone: bool, has_budget: bool) -> list[Placement]:
    """The likeliest columns for a quantity that names none. If `alone`, it is all the message."""
    qualified = [column for column, _ in scope.of_quality(quantity.quality)]
    if (found := _fitting(scope, qualified, quantity)) or (quantity.quality and not quantity.units):
        return found[:1]
    if quantity.units or quantity.period:
        return _by_unit(scope, quantity)
    asked = scope.asked and _on(scope, scope.asked, quantity)
    if asked and not asked.column.is_price and (asked.fits or alone):
        return [asked]
    likely = _by_size(scope, quantity, has_budget)
    short = _in_thousands(scope, scope.catalog.price, quantity)
    has_cap = short and limits.on(scope.limits, short.column.name)  # "Sorry, I meant 240"
    if short and (has_cap or quantity.relation == "high" or (asked and alone)):
        return [short, *(x for x in likely[:1] if not x.column.is_price)]
    return likely or ([asked] if asked and alone else [])


def _on(scope: Scope, column: Column, quantity: Quantity) -> Placement | None:
    signs, sizes = dict(scope.of_quality(quantity.quality)), scope.lexicon.sizes
    if quantity.quality in ("new", "old") and column.name in sizes and sizes[column.name].year:
        signs[column] = 1 if quantity.quality == "new" else -1
    signs.setdefault(column, {None: 1, "big": 1, "small": -1}.get(quantity.quality, 0))
    return placement(scope.lexicon, column, quantity, signs[column]) if signs[column] else None


def _fitting(scope: Scope, columns: list[Column], quantity: Quantity) -> list[Placement]:
    found = (_on(scope, column, quantity) for column in columns[:MOST_COLUMNS])
    return [x for x in found if x and x.fits]


def _by_unit(scope: Scope, quantity: Quantity) -> list[Placement]:
    lexicon, price = scope.lexicon, scope.catalog.price
    columns = [x for unit in quantity.units for x in lexicon.measuring(unit)]
    found = _fitting(scope, [*dict.fromkeys(columns), *filter(None, [scope.distance])], quantity)
    if "years" in quantity.units:
        found = [x for x in found if x.column.role is not Role.DATE] or found
    if price and (priced := _on(scope, price, quantity)):
        is_money = all(map(units.is_money, quantity.units))
        if is_money and not quantity.period:
            return [priced]
        is_weight = "lb" in quantity.units and quantity.relation == "plain" and not price.unit
        if priced.fits and not (found or is_weight or (quantity.period and priced.share < 0.02)):
            return [priced]
    if not found:
        concepts = [x for unit in quantity.units for x in phrasebook().listed("units", unit)]
        bare = [x for concept in concepts for x in scope.of_concept(concept)[:1] if not x.unit]
        found = _fitting(scope, list(dict.fromkeys(bare)), quantity)
    same = [x for x in found if x.column.unit in quantity.units and not scope.distance]
    return _likeliest(same or found)


def _by_size(scope: Scope, quantity: Quantity, has_budget: bool) -> list[Placement]:
    lexicon, price, last = scope.lexicon, scope.catalog.price, quantity.amounts[-1]
    sizes = [x for x in lexicon.numbered if lexicon.columns[x].role is Role.OPTIONS]
    names = [*([price.name] if price else []), *sizes, *lexicon.sizes]
    names = [x for x in names if x in scope.catalog.cells and x not in lexicon.mined]
    found = _fitting(scope, [lexicon.columns[x] for x in dict.fromkeys(names)], quantity)
    years = [x for x in found if x.column.unit == "year"]
    years = years or [x for x in found if x.column.role is Role.DATE]
    # Nobody's budget is 2018, but a rent may well be 2000.
    is_year = last.is_day or any(x.could_be_year and x.value % 50 for x in quantity.amounts)
    if is_year and (years or quantity.relation != "high"):
        return years[:2]
    found.sort(key=lambda x: -x.share)
    budget = next((x for x in found if x.column.is_price), None)
    others = [x for x in found if x is not budget]
    if quantity.relation in ("plain", "choice") and not quantity.roughly:
        sizes_too = [x for x in others if x.column.name in sizes and last.value % 10]
        is_budget = budget and not (sizes_too and (budget.share < 0.01 or last.value % 1))
        return [*([budget] if budget and is_budget else []), *years, *sizes_too][:2]
    if budget:  # A bare amount is a budget, unless it is as much like a mileage or a year.
        rivals = [
            x for x in others if quantity.relation == "low" or has_budget or _rivals(x, budget)
        ]
        return [budget, *rivals, *years][:2]
    return [] if not found[1:] and _in_thousands(scope, price, quantity) else found[:2]


def _in_thousands(scope: Scope, column: Column | None, quantity: Quantity) -> Placement | None:
    """Reads "budget 20" as 20 thousand, if that is a usual value in the column."""
    if not column or any(amount.scale != 1 or amount.units for amount in quantity.amounts):
        return None
    amounts = tuple(amount._replace(scale=1000) for amount in quantity.amounts)
    found = _on(scope, column, quantity._replace(amounts=amounts))
    return found if found and found.share > 0.1 else None


def _rivals(other: Placement, budget: Placement) -> bool:
    goes_unsaid = other.column.unit in (None, "km", "mi") or units.is_money(other.column.unit)
    return other.column.direction < 0 and goes_unsaid and other.share > 1.6 * budget.share


def _likeliest(found: list[Placement]) -> list[Placement]:
    found = sorted(found, key=lambda x: -x.share)
    return [x for x in found[:2] if x.share * CLEARLY > found[0].share]
