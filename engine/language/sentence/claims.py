"""The limits or wishes that one statement makes, given its moods."""

from dataclasses import replace

from engine.catalog import limits, own_columns, wishes
from engine.catalog.limits import Bound, Limit, Mask
from engine.catalog.model import Column
from engine.catalog.wishes import Wish, WishKind, as_wishes, suits, wish_on
from engine.language.amounts.bounds import Placement
from engine.language.sentence.statement import NEGATIONS, SOFT, Form, Statement
from engine.language.words.parts import Part
from engine.language.words.phrasebook import phrasebook
from engine.language.words.scope import Scope

Claims = list[Limit | Wish]
_OPPOSITES = {WishKind.MORE: WishKind.LESS, WishKind.LESS: WishKind.MORE}
NEARLY_ALL = 0.9  # A word that so many items have tells none of them apart.


def claims_of(scope: Scope, statement: Statement) -> Claims:
    moods, claim = statement.moods, statement.claim
    if "unclear" in moods:
        return []
    negated = bool(moods & NEGATIONS)
    if statement.form is Form.COLUMN:
        return _of_column(scope, statement, negated)
    if _is_waived(moods) and not moods & {"without", "dislike"}:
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
    return [
        x for placement in statement.placements for x in _of_placement(scope, statement, placement)
    ]


def _is_waived(moods: set[str]) -> bool:
    """Whether the person does without it, as in "don't need" and "no parking needed"."""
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
    if _is_waived(moods) or (moods & {"any", "tolerated"} and not negated):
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


def _of_placement(scope: Scope, statement: Statement, placement: Placement) -> Claims:
    column, limit, negated = placement.column, placement.limit, statement.moods & NEGATIONS
    quantity = statement.quantity
    assert quantity
    if negated and not (quantity.strict or limit.wanted):
        return []
    if placement.about is not None and not (column.is_price and "must" in statement.moods):
        return [replace(wish_on(column, WishKind.ABOUT), value=placement.about)]
    limit = _negated(limit) if negated else limit
    if quantity.roughly and quantity.relation in ("range", "choice") and not limit.wanted:
        return list(as_wishes(limit, column))
    found = _hard_or_soft(limit, column, statement)
    if statement.placements[1:] or negated:
        return found
    if placement.exact is not None:
        exact = replace(wish_on(column, WishKind.ABOUT), value=placement.exact, is_exact=True)
        found = [*(claim for claim in found if isinstance(claim, Limit)), exact]
    for name in (x for x in statement.parts if x.is_level):  # The "SSD" of "512 GB SSD".
        other, match = next(iter(name.matches.items()))
        if scope.column(other).is_kind or not column.is_price:  # "Budget 80" is no level.
            also = Limit(other, wanted=match.levels[:1])
            found += _hard_or_soft(also, scope.column(other), statement)
    return found


def _hard_or_soft(limit: Limit, column: Column, statement: Statement) -> Claims:
    moods, is_chosen = statement.moods, column.is_kind and limit.wanted  # A kind is always firm.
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


def claims_of_words(scope: Scope, statement: Statement, among: Mask | None) -> Claims:
    """Words to search for or to rule out. Some item `among` those on offer must have them."""
    moods = statement.moods
    is_excess = "too" in statement.parts[0].follows and not moods & NEGATIONS
    if statement.problem or "unclear" in moods or _is_waived(moods) or is_excess:
        return []
    if moods & NEGATIONS:
        return _ruled_out(scope, statement, among)
    words = [word for part in statement.parts for word in _words(scope, part, among)]
    return [wishes.search_wish(dict.fromkeys(words))] if words else []


def _words(scope: Scope, part: Part, among: Mask | None) -> list[str]:
    """A part's words to search for. A small number counts only in a pair such as "size 12"."""
    typed, text, small = scope.typed(part), scope.text, phrasebook().small_words
    is_letter = part.words.isalpha() and not part.words[1:] and not text.startswith("-", part.end)
    is_bound = part.quantity and part.quantity.relation in ("low", "high")
    if part.says or part.hints("vague") or part.meaning("ordinals") or is_letter or is_bound:
        return []
    pairs = [*text[: part.start].split()[-1:], typed], [typed, *text[part.end :].split()[:1]]
    pieces = [Part([x]) for x in part.tokens if x.kind != "sign"] if part.quantity else [part]
    found = [scope.spelled(x, among) for x in pieces if part.words[2:] or not part.quantity]
    phrases = (" ".join(pair) for pair in pairs if pair[1:] and small.isdisjoint(pair))
    if not any(found) and any(scope.index.share(x, among) for x in phrases):
        found = [part.words]
    kept = (x for x in found if x and scope.index.share(x, among) <= NEARLY_ALL)
    return [word for phrase in kept for word in phrase.split()]


def _ruled_out(scope: Scope, statement: Statement, among: Mask | None) -> Claims:
    """Rules out a thing, as in "no rocker", but never a verb, as in "I don't ride much"."""
    parts, first, markers = statement.parts, statement.parts[0], statement.markers
    is_verb = scope.text[: first.start].endswith(" to ") or any(x.hints("asks") for x in markers)
    phrase = " ".join(x.words for x in parts) if parts[1:] else scope.spelled(first, among)
    if not phrase or is_verb or first.says or first.hints("vague"):
        return []
    limit = Limit((column := own_columns.has_word(phrase)).name, wanted=(False,))
    is_soft = statement.moods & SOFT or "too" in first.follows
    return [*as_wishes(limit, column)] if is_soft else [limit]
