"""The limits or wishes that one statement makes, given its moods."""

from dataclasses import replace

from engine.catalog import limits
from engine.catalog.limits import Bound, Limit
from engine.catalog.model import Column
from engine.catalog.wishes import Wish, WishKind, as_wishes, suits, wish_on
from engine.language.amounts.bounds import Reading
from engine.language.sentence.statement import NEGATIONS, SOFT, Form, Statement
from engine.language.words.scope import Scope

Claims = list[Limit | Wish]
_OPPOSITES = {WishKind.MORE: WishKind.LESS, WishKind.LESS: WishKind.MORE}


def claims_of(scope: Scope, statement: Statement) -> Claims:
    moods, claim = statement.moods, statement.claim
    if "unclear" in moods:
        return []
    negated = bool(moods & NEGATIONS)
    if statement.form is Form.COLUMN:
        return _of_column(scope, statement, negated)
    if is_waived(moods) and not moods & {"without", "dislike"}:
        is_ignored = statement.form is Form.WISH and "ignore" in moods
        return _importance(statement.columns, WishKind.IGNORE) if is_ignored else []
    if isinstance(claim, Wish) and "tolerated" in moods:
        return []  # "High mileage is fine" does not ask for it.
    if isinstance(claim, Wish):
        is_turned, column = negated and "too" not in moods, statement.columns[0]
        wish = replace(claim, kind=_OPPOSITES[claim.kind]) if is_turned else claim
        # "Not the cheapest" does not ask for a high price.
        is_odd = is_turned and column.direction == (-1 if wish.kind is WishKind.MORE else 1)
        found: Claims = [] if is_odd else [wish]
        return found + _importance(statement.columns, WishKind.MATTERS) * ("matters" in moods)
    old = limits.on(scope.limits, claim.column) if claim and not negated else None
    if claim and old and old.wanted and moods & {"also", "tolerated"} and not old.every:
        moods -= {"tolerated", "loose", *SOFT}  # "Kia is fine too"
        kept = () if statement.columns[0].is_kind else old.wanted
        claim = replace(claim, wanted=tuple(dict.fromkeys(kept + claim.wanted)))
    if claim:
        claim = _negated(claim) if negated else claim
        found = _hard_or_soft(claim, statement.columns[0], statement)
        return [Limit(claim.column), *found] if old and "instead" in moods else found
    return [x for reading in statement.readings for x in _of_reading(scope, statement, reading)]


def is_waived(moods: set[str]) -> bool:
    """As by "ignore", "don't need" and "no parking needed"."""
    return bool(moods & {"ignore", "needless"}) or {"not", "needed"} <= moods


def _of_column(scope: Scope, statement: Statement, negated: bool) -> Claims:
    moods, columns, claim = statement.moods, statement.columns, statement.claim
    column, scores = columns[0], statement.parts[0].columns
    equals = [x for x in columns if scores.get(x.name, 1) >= 0.9 * scores.get(column.name, 1)]
    lifts: Claims = [Limit(x.name) for x in equals if limits.on(scope.limits, x.name)]
    if "lifted" in moods or ("lift" in moods and (lifts or not (claim or "ignore" in moods))):
        return lifts or [Limit(column.name)]
    if column.is_price and "any" in moods:
        return [Limit(column.name)]
    if is_waived(moods) or (moods & {"any", "tolerated"} and not negated):
        return lifts + _importance(equals, WishKind.IGNORE) or [Limit(column.name)]
    matters = _importance([column], WishKind.MATTERS) if "matters" in moods else []
    if not isinstance(claim, Limit):
        is_after = negated and statement.end > statement.parts[-1].end  # "Year doesn't"
        return matters or _importance([column], WishKind.IGNORE) * is_after
    if matters and not negated:  # "A garage is important" asks for one; "accidents matter" not.
        is_good = column.direction >= 0 and not claim.unwanted
        return [*as_wishes(claim, column) * is_good, *matters]
    return _hard_or_soft(_negated(claim) if negated else claim, column, statement)


def _importance(columns: list[Column], kind: WishKind) -> Claims:
    return [wish for column in columns if suits(wish := wish_on(column, kind), column)]


def _of_reading(scope: Scope, statement: Statement, reading: Reading) -> Claims:
    column, limit, negated = reading.column, reading.limit, statement.moods & NEGATIONS
    quantity = statement.quantity
    assert quantity
    if negated and not (quantity.strict or limit.wanted):
        return []
    if reading.about is not None and not (column.is_price and "must" in statement.moods):
        return [replace(wish_on(column, WishKind.ABOUT), value=reading.about)]
    limit = _negated(limit) if negated else limit
    if quantity.roughly and quantity.relation in ("range", "choice") and not limit.wanted:
        return list(as_wishes(limit, column))
    found = _hard_or_soft(limit, column, statement)
    if statement.readings[1:] or negated:
        return found
    if reading.exact is not None:
        exact = replace(wish_on(column, WishKind.ABOUT), value=reading.exact, is_exact=True)
        found = [*(claim for claim in found if isinstance(claim, Limit)), exact]
    for name in (x for x in statement.parts if x.is_level):  # The "SSD" of "512 GB SSD".
        other, match = next(iter(name.matches.items()))
        if scope.column(other).is_kind or not column.is_price:  # "Budget 80" is no level.
            also = Limit(other, wanted=match.levels[:1])
            found += _hard_or_soft(also, scope.column(other), statement)
    return found


def _hard_or_soft(limit: Limit, column: Column, statement: Statement) -> Claims:
    moods, is_chosen = statement.moods, column.is_kind and limit.wanted  # A kind always is.
    is_purpose = statement.form is Form.LEVEL and moods & {"for", "tolerated"}
    is_mild = not is_chosen and (moods & SOFT or (is_purpose and "must" not in moods))
    is_soft = is_mild or ("loose" in moods and not moods & NEGATIONS)
    return list(as_wishes(limit, column)) if is_soft else [limit]


def _negated(limit: Limit) -> Limit:
    if limit.wanted == (True,):
        return Limit(limit.column, wanted=(False,))
    if limit.wanted or limit.unwanted:
        return Limit(limit.column, wanted=limit.unwanted, unwanted=limit.wanted)
    if limit.low == Bound(1):
        return Limit(limit.column, high=Bound(0.0))
    low, high = (x and Bound(x.value, not x.strict) for x in (limit.high, limit.low))
    return Limit(limit.column, low, high)
