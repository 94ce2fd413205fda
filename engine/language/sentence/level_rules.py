"""The rules for a level, with or without its column's name."""

from engine.catalog.limits import Limit
from engine.catalog.model import Column, Role
from engine.language.sentence.statement import NEAR, Form, Node, Statement, says
from engine.language.words.lexicon import Fit
from engine.language.words.parts import Part, at
from engine.language.words.scope import Scope

_LOWER, _UPPER = {"at-least", "above", "or-more"}, {"at-most", "below", "or-less"}
_LEADING = ("at-least", "above", "at-most", "below")
_BETWEEN = ("colon", "exactly", "dash", "must", "prefer", "not", "without")


def level_and_column(scope: Scope, parts: list[Part], place: int) -> Statement | None:
    """black interior | beige leather interior | at least good condition"""
    start = place + parts[place].any_of(*_LEADING)
    value = at(parts, start)
    end = start + 1 + (value.is_level and at(parts, start + 1).is_unknown)
    column = next((x for x in scope.named(at(parts, end)) if x.name in value.matches), None)
    if not column or not (column.order or (start == place and value.says <= {"good", "filler"})):
        return None
    if column.name in at(parts, end + 1).matches and not at(parts, end + 2).columns:
        return None  # In "red interior black", the name is the second colour's.
    return _levels(parts, place, end + 1, value, column, or_better=True)


def column_and_level(scope: Scope, parts: list[Part], place: int) -> Statement | None:
    """fuel: diesel | size at least medium"""
    name, end = parts[place], place + 1
    while at(parts, end).any_of(*_BETWEEN, *_LEADING) and not at(parts, end).is_level:
        end += 1
    value, moods = at(parts, end), {x for word in parts[place + 1 : end] for x in word.says}
    for column in scope.named(name):
        if column.name in value.matches and (column.order or moods.isdisjoint(_LEADING)):
            is_phrase = not moods & {"colon", "exactly"}
            statement = _levels(parts, place, end + 1, value, column, or_better=is_phrase)
            statement.moods |= moods & set(_BETWEEN) | (set() if is_phrase else {"labelled"})
            return statement
    return None


def level(scope: Scope, parts: list[Part], place: int) -> Statement | None:
    """diesel | good or better"""
    start = place + parts[place].any_of(*_LEADING)
    value, asked = at(parts, start), scope.asked and scope.asked.name
    is_compared = start > place or at(parts, start + 1).any_of("or-more", "or-less")
    for name in sorted(value.matches, key=lambda name: (name != asked, -value.matches[name].fit)):
        column, fit = scope.column(name), value.matches[name].fit
        if column.is_kind and "with" in value.follows:
            value.matches = {}  # "Skis with bindings" are skis.
            break
        is_praise = column.order and (value.says or at(parts, place + 1).is_unknown)
        # "Parking" names a column, though "free parking" is a tag.
        is_name = fit < Fit.WHOLE and any(map(scope.having, scope.named(value)[:1]))
        is_plain = start == place and fit > Fit.NAMED and not (is_praise or is_name)
        if is_plain or (column.order and is_compared) or (name == asked and len(parts) == 1):
            statement = _levels(parts, place, start + 1, value, column, or_better=False)
            statement.moods.update(["loose"] * (fit is Fit.LOOSE and name != asked))
            return statement
    return None


def with_lists(nodes: list[Node]) -> list[Node]:
    """Reads a level beside the one before it: "size M or L", "Intel i7", "ski jacket"."""
    done: list[Node] = []
    last: Statement | None = None
    for place, node in enumerate(nodes):
        if isinstance(node, Part):
            last = last if node.any_of("or", "and", "comma", "for") else None
        elif last and not node.parts[1:] and last.columns[0].name in node.parts[0].matches:
            if says(nodes[place - 1], "or", "and", "comma"):
                if says(nodes[place - 1], "or") or "labelled" in last.moods:
                    node = _levels(node.parts, 0, 1, node.parts[0], last.columns[0], False)
            elif node.form is Form.LEVEL and _narrows(last, node):
                continue
        if isinstance(node, Statement):
            last = node if node.form is Form.LEVEL else None
        done.append(node)
    return done


def _narrows(first: Statement, second: Statement) -> bool:
    """Makes two words for one level into one statement, if they are."""
    column, value = first.columns[0], second.parts[0]
    one, other = first.parts[-1].matches.get(column.name), value.matches[column.name]
    if not one or column.role is Role.TAGS or second.start - first.end > NEAR:
        return False
    levels = tuple(x for x in one.levels if x in other.levels)
    levels = levels or tuple(x for x in one.wider if x in other.wider)
    if not levels and column.is_kind:  # "Casco de esquí" is a helmet, as a "ski helmet" is.
        levels = one.levels if value.follows & {"of", "for"} else other.levels
    if levels:
        first.claim, first.parts = Limit(column.name, wanted=levels), first.parts + second.parts
    return bool(levels)


def _levels(
    parts: list[Part], start: int, end: int, value: Part, column: Column, or_better: bool
) -> Statement:
    match, is_open = value.matches[column.name], at(parts, end).any_of("or-more", "or-less")
    # A shop's "True Black" is black, but its "X-Large" is not large.
    levels = match.wider if column.role is Role.OPTIONS and match.is_colour else match.levels
    run = parts[start : end + is_open * bool(column.order)]
    if column.order:
        said = {x for word in run if word is not value for x in word.says}
        step, strict = column.order.index(levels[0]), bool(said & {"above", "below"})
        is_good = or_better and column.direction > 0 and 2 * step >= len(column.order)
        if said & _UPPER:
            levels = column.order[: step + 1 - strict]
        elif said & _LOWER or is_good:
            levels = column.order[step + strict :]
    claim = Limit(column.name, wanted=levels[: 1 if column.role is Role.TAGS else None])
    # "VS1 or better" cannot bind where it is not known what is better.
    moods = {"loose"} if is_open and not column.order else set()
    return Statement(Form.LEVEL, run, [column], claim if levels else None, moods=moods)
