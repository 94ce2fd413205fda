"""The rules for a quantity, with or without its column's name."""

from engine.catalog.model import Role
from engine.language.amounts import placing
from engine.language.amounts.bounds import Placement, placement
from engine.language.sentence.statement import Form, Node, Statement
from engine.language.words.parts import NOTHING, Part, at
from engine.language.words.phrasebook import phrasebook
from engine.language.words.scope import Scope
from engine.notation import units
from engine.notation.quantity import Quantity

MOST_UNNAMED = 6  # Only so many in one message are placed, as each is tried on many columns.
_BETWEEN = ("colon", "exactly", "dash", "must", "prefer", "if-possible", "not", "for", "good")


def quantity_first(scope: Scope, parts: list[Part], place: int) -> Statement | None:
    """3 bedrooms | 2 full baths | under 20k"""
    part, name, later = (at(parts, place + ahead) for ahead in range(3))
    if not (quantity := part.quantity):
        return None
    is_free, found = _may_stand_alone(scope, quantity), _fitting(scope, name, quantity)
    if name.is_unknown and not is_free and (described := _fitting(scope, later, quantity)):
        return _bound([part, name, later], described)
    # In "under 20k mileage under 50k", the name is the second number's.
    if is_free and later.quantity and not quantity.units and _fitting(scope, name, later.quantity):
        found = found if _fitting(scope, at(parts, place + 3), later.quantity) else []
    if name.columns and not (found or is_free or name.is_level):  # "5 doors" is no budget.
        return _bound([part, name], placing.among_named(scope, name, quantity))
    return _bound([part, name], found) if found else Statement(Form.BOUND, [part])


def column_first(scope: Scope, parts: list[Part], place: int) -> Statement | None:
    """mileage under 50000 | size: 10"""
    name, end = parts[place], place + 1
    while at(parts, end).any_of(*_BETWEEN) and end < place + 4:
        end += 1
    part, after, columns = at(parts, end), at(parts, end + 1), scope.named(name)
    if not columns or not (quantity := part.quantity):
        return None
    run, found = parts[place : end + 1], _fitting(scope, name, quantity)
    stands_alone = name.is_level or name.meaning("nouns") or scope.having(columns[0])
    is_complete = stands_alone and not columns[0].is_price
    if not at(parts, place + 1).any_of("colon", "exactly"):
        has_own = _fitting(scope, after, quantity) and not at(parts, end + 2).quantity
        is_free = is_complete or (quantity.quality and _may_stand_alone(scope, quantity))
        if (has_own and (is_complete or not found)) or (is_free and not found):
            return None  # As in "garage 3 beds" and "garage under 200k".
    if _counts_other(scope, part, after):
        return Statement(Form.WORD, [*run, after])
    if found := found or placing.among_named(scope, name, quantity):
        return _bound(run, found)
    return Statement(Form.WORD, run, problem=scope.problem(columns[0], part))


def place_unnamed(scope: Scope, nodes: list[Node]) -> None:
    """Finds a column for each quantity that named none."""
    statements = [node for node in nodes if isinstance(node, Statement)]
    unnamed = [(x, x.quantity) for x in statements if x.quantity and not x.parts[1:]]
    for statement, quantity in unnamed[:MOST_UNNAMED]:
        part, place = statement.parts[0], nodes.index(statement)
        before, later = _unbroken(nodes[:place][::-1]), _unbroken(nodes[place + 1 :])
        left, right = _word_in(before), _word_in(later)
        taken = [x.columns[0] for x in statements if x.placements and not x.parts[0].stance]
        alone, has_budget = not statements[1:], scope.catalog.price in taken
        found = placing.unnamed(scope, quantity, alone=alone, has_budget=has_budget)
        column = scope.catalog.price if [*map(units.is_money, quantity.units)] == [True] else None
        if _is_way(quantity):
            column = None if scope.distance else scope.catalog.first(Role.COORDINATES)
        if _is_way(quantity) and (right.hints("way") or right.follows & {"to", "of", "filler"}):
            # "30 min by bike to the station" is no size, and no search for a bike.
            found = [x for x in found if x.column in scope.of_concept("distance")]
            for other in later:
                other.moods.add("unclear")
        elif _counts_other(scope, part, right) or _is_of_other(quantity, left, right):
            found, column = [], None
        elif before and (same := _continued(scope, before[0], quantity)):
            found = [same, *(x for x in found[:1] if x.column.is_price and x != same)]
        elif before and before[0].form is Form.LEVEL and _is_odd(quantity):  # "An SSD of 512"
            others = [x for x in found if not x.column.is_price]
            found = _fitting(scope, before[0].parts[-1], quantity) or others
        nodes[place] = statement = _bound([part], found)
        statements.append(statement)
        statement.problem = scope.problem(column, part) if column and not found else None


def _bound(run: list[Part], found: list[Placement]) -> Statement:
    form, columns = Form.BOUND if found else Form.WORD, [x.column for x in found]
    moods = {x for word in run[1:-1] if word.any_of(*_BETWEEN) for x in word.says}
    return Statement(form, run, columns, placements=found, moods=moods)


def _word_in(statements: list[Statement]) -> Part:
    return next((x.parts[0] for x in statements[:1] if x.form is Form.WORD), NOTHING)


def _fitting(scope: Scope, name: Part, quantity: Quantity) -> list[Placement]:
    if not scope.named(name):
        return []
    found = [x for x in placing.among_named(scope, name, quantity) if x.fits]
    is_budget = quantity.relation == "high" and not quantity.units  # As in "SSD under 1000".
    return [] if found and name.is_level and is_budget and not found[0].column.is_price else found


def _may_stand_alone(scope: Scope, quantity: Quantity) -> bool:
    priced = scope.catalog.price and placement(scope.lexicon, scope.catalog.price, quantity)
    return bool(quantity.units or quantity.amounts[0].could_be_year or (priced and priced.fits))


def _unbroken(nodes: list[Node]) -> list[Statement]:
    """The first statements, up to a pause or a conjunction."""
    ends = (n for n, x in enumerate(nodes) if isinstance(x, Part) and not x.any_of(*_BETWEEN))
    return [node for node in nodes[: next(ends, None)] if isinstance(node, Statement)]


def _counts_other(scope: Scope, part: Part, noun: Part) -> bool:
    """Whether a number counts what no column holds, as in "under 500 calories" and "5 seater"."""
    quantity = part.quantity
    if not quantity or quantity.units or not noun.is_unknown or noun.start > part.end + 1:
        return False
    is_plural = phrasebook().fits("counted", noun.words) and not scope.in_titles(noun)
    return quantity.amounts[-1].value < 100 or (is_plural and not quantity.amounts[0].could_be_year)


def _is_of_other(quantity: Quantity, left: Part, right: Part) -> bool:
    """Whether a number is about something else: "deposit under 500", "a family of 4",
    "Nvidia 1060" or "30,000 km a year"."""
    sums = {x.meaning("columns") for x in (left, right)} & {*phrasebook().listed("lists", "sums")}
    is_bare = not (quantity.units or quantity.quality or quantity.amounts[-1].could_be_year)
    is_named = left.meaning("columns") or (left.is_unknown and _is_odd(quantity))
    return bool(sums or quantity.period == "year" or (is_bare and is_named))


def _is_odd(quantity: Quantity) -> bool:
    """Whether it is a bare number that is not round, like a size or a model but not a budget."""
    is_bare = quantity.relation == "plain" and not (quantity.roughly or quantity.units)
    return is_bare and (value := quantity.amounts[0].value) % (10 if value < 200 else 50) != 0


def _is_way(quantity: Quantity) -> bool:
    is_short = quantity.amounts[-1].value < 5000 and quantity.relation != "low"
    return is_short and bool({"m", "km", "mi", "min", "h"}.intersection(quantity.units))


def _continued(scope: Scope, other: Statement, quantity: Quantity) -> Placement | None:
    """Puts a quantity on the column before it: "low mileage under 50k", "over 10k under 20k"."""
    is_named = other.form is Form.WISH and any(part.columns for part in other.parts)
    lows = [x.limit.low.value for x in other.placements[:1] if x.limit.low and not x.limit.high]
    is_open = quantity.relation == "high" and any(low < quantity.amounts[0].value for low in lows)
    if quantity.units or quantity.quality or not (is_named or (is_open and other.parts[1:])):
        return None
    same = placement(scope.lexicon, other.columns[0], quantity)
    return same if same and same.fits else None
