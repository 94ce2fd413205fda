"""Parts as statements. At each place the first rule that applies takes its parts."""

from dataclasses import replace

from engine.catalog import own_columns
from engine.catalog.model import Column, Role
from engine.catalog.wishes import WishKind, wish_on
from engine.language.sentence import bound_rules, level_rules
from engine.language.sentence.statement import MARKERS, SEPARATORS, Form, Node, Statement
from engine.language.words.parts import COMPARISONS, Part, at
from engine.language.words.phrasebook import Sense, phrasebook
from engine.language.words.scope import Scope

_DEGREES = ("high", "low", "good")
_KEPT = frozenset({"for", "with", "and", "or", "any", "too", *_DEGREES})  # Though also filler.
_PLAIN = frozenset({"too", *_DEGREES})  # Left over, these are words like any other.


def statements_of(scope: Scope, parts: list[Part]) -> list[Node]:
    parts = _without_filler(parts)
    nodes: list[Node] = []
    place = 0
    while place < len(parts):
        part = parts[place]
        found = next(filter(None, (rule(scope, parts, place) for rule in _RULES)), None)
        if found:
            nodes.append(found)
        elif part.any_of(*MARKERS, *SEPARATORS):
            nodes.append(part)
        elif part.kind != "sign" and part.says <= _PLAIN:
            nodes.append(Statement(Form.WORD, [part]))
        place += len(found.parts) if found else 1
    bound_rules.place_unnamed(scope, nodes)
    return level_rules.with_lists(nodes)


def _without_filler(parts: list[Part]) -> list[Part]:
    kept: list[Part] = []
    for place, part in enumerate(parts):
        before, after = at(parts, place - 1), at(parts, place + 1)
        part.follows = before.says
        is_echo = before.any_of("stop") and after.words in ("?", "!") and parts[place + 3 :]
        if is_echo and part.quantity and part.quantity.relation == "plain":
            continue  # "2 million?? I said 25k" only repeats what was seen.
        if part.any_of("but") and any(x.any_of("any") for x in kept[-1 - bool(before.columns) :]):
            part.says = frozenset({"without"})  # "Any colour but red"
        is_courtesy = part.meaning("sayings") in ("hello", "thanks") and not part.is_level
        is_filler = is_courtesy or (part.any_of("filler") and not part.says & _KEPT)
        is_filler = is_filler or (part.any_of("most") and "matters" in before.says | after.says)
        label = at(parts, place - 2) if before.any_of("colon", "exactly") else before
        is_value = after.any_of(*SEPARATORS) and not label.columns.keys().isdisjoint(part.matches)
        if not is_filler or part.columns or is_value:  # The "A" of "class A" is a value.
            kept.append(part)
    return kept


def _place(scope: Scope, parts: list[Part], place: int) -> Statement | None:
    """42.03, -93.62"""
    if not (point := parts[place].tokens[0].point) or not scope.catalog.first(Role.COORDINATES):
        return None
    column = own_columns.distance_to(point)
    return Statement(Form.WISH, [parts[place]], [column], wish_on(column, WishKind.LESS))


def _degree_and_column(scope: Scope, parts: list[Part], place: int) -> Statement | None:
    """low mileage | too many miles | too much weight | пробег поменьше"""
    end = place + _modifies(parts, place)
    degree, name = at(parts, end), at(parts, end + 1)
    if not (_is_degree(degree) or degree.any_of("too")):
        end += _modifies(parts, place + 1)
        degree, name = at(parts, end + 1), parts[place]
        is_own = degree.any_of(*_DEGREES) or degree.meaning("qualities") in ("big", "small")
        if not is_own or at(parts, end + 2).columns or at(parts, end + 2).any_of("matters"):
            return None
    run, column = parts[place : end + 2], next((x for x in scope.named(name) if x.has_order), None)
    if not column or column.role is Role.YES_NO or "than" in name.follows:
        return None
    signs = dict(scope.of_quality(degree.meaning("qualities")))
    sign = 1 if degree.any_of("high") else -1 if degree.any_of("low", "too") else 0
    if (concept := name.meaning("columns") or "") in phrasebook().listed("lists", "opposites"):
        sign *= 1 if scope.lexicon.has(Sense("columns", concept)) else -1
    return _leaning(run, column, signs.get(column, sign or column.direction or 1))


def _is_degree(part: Part) -> bool:
    return part.any_of(*_DEGREES) or bool(part.meaning("qualities"))


def _modifies(parts: list[Part], place: int) -> bool:
    """Whether this is the "less" of "less expensive"."""
    part, after = at(parts, place), at(parts, place + 1)
    is_adverb = part.any_of("too", "high", "low") and not part.meaning("qualities")
    return is_adverb and _is_degree(after) and after.start <= part.end + 1


def _quality(scope: Scope, parts: list[Part], place: int) -> Statement | None:
    """light | más barato | too old"""
    end = place + _modifies(parts, place)
    targets = scope.of_quality(parts[end].meaning("qualities"))
    is_name = 1 in parts[end].columns.values()  # A column is called "Premium".
    return _leaning(parts[place : end + 1], *targets[0]) if targets and not is_name else None


def _leaning(run: list[Part], column: Column, sign: int) -> Statement:
    adverb = next((part for place, part in enumerate(run) if _modifies(run, place)), None)
    if adverb and adverb.any_of("too", "low"):
        sign = -sign
    wish = wish_on(column, WishKind.MORE if sign > 0 else WishKind.LESS)
    moods = {"too"} if any(part.any_of("too") for part in run) else set()
    if adverb or moods or any(part.is_comparative for part in run if _is_degree(part)):
        moods.add("comparative")
    return Statement(Form.WISH, run, [column], wish, moods=moods)


def _column(scope: Scope, parts: list[Part], place: int) -> Statement | None:
    """a garage | parking: no | price: any | colour"""
    name = parts[place]
    if not (columns := scope.named(name)):
        return None
    column, labelled = columns[0], at(parts, place + 1).any_of("colon", "exactly")
    statement, end = Statement(Form.COLUMN, [name], columns), place + 1 + labelled
    value, run = at(parts, end), parts[place : end + 1]
    # A part of its name proves little: a "salvage title" is no clean title.
    is_piece = not name.senses and name.columns.get(column.name, 1) < 0.9
    if not (is_piece and (at(parts, place - 1).is_unknown or value.is_unknown)):
        statement.claim = scope.having(column)
    if labelled and value.any_of("any", "lift"):
        return Statement(Form.COLUMN, run, columns, moods={"lifted"})
    if column.role is Role.TEXT or column.name in scope.lexicon.mined:
        return Statement(Form.COLUMN, [name], columns)  # What follows is searched for.
    if value.any_of("yes") or (value.any_of("free") and statement.claim):
        moods = {"without"} if value.any_of("free") and not column.direction > 0 else set()
        return replace(statement, parts=run, moods=moods)
    is_compared = value.any_of(*COMPARISONS) and not value.any_of("filler", *_DEGREES)
    if not (is_compared or (labelled and (value.is_unknown or value.any_of("prefer")))):
        return statement
    run = parts[place : end + 1 + (is_compared and not at(parts, end + 1).any_of(*SEPARATORS))]
    return Statement(Form.WORD, run, problem=scope.problem(column, value, run[-1]))


_RULES = (
    _place, bound_rules.quantity_first, bound_rules.column_first, level_rules.level_and_column,
    level_rules.column_and_level, _degree_and_column, level_rules.level, _quality, _column,
)  # fmt: skip
