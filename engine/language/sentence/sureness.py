"""Whether a statement is sure enough to be a limit.

A level or a bare number is a limit only if every word of its phrase was read, and otherwise a
wish. What was only told, or compared with, is neither.
"""

from itertools import takewhile

import numpy as np

from engine.catalog import limits
from engine.catalog.limits import Limit
from engine.catalog.model import Role
from engine.language.sentence.statement import NEGATIONS, PAUSES, Form, Statement
from engine.language.words.parts import Part, at
from engine.language.words.phrasebook import phrasebook
from engine.language.words.scope import Scope

FEW_LOST = 0.15  # Items that lack a level but name it in their titles may be this share of it.
_SIZES = ("big", "small", "new", "old", "long", "short")


def weighed(scope: Scope, parts: list[Part], statements: list[Statement]) -> list[Statement]:
    words = {x for each in statements if each.form is Form.WORD for x in each.parts if x.is_unknown}
    for statement in statements:
        first, last, moods = statement.parts[0], statement.parts[-1], statement.moods
        before = _up_to(parts[: parts.index(first)][::-1], *PAUSES, "and")
        after = _up_to(parts[parts.index(last) + 1 :], *PAUSES, "and")
        lead = " ".join(part.words for part in reversed(before) if not part.quantity)
        phrase = (*_up_to(before, "with", "for"), *_up_to(after, "with", "for"))
        is_cap = _is_sum(statement) and any(x.limit.high for x in statement.placements)
        is_told = first.stance == "over" or (first.stance and not (is_cap or _compares(statement)))
        is_other = (
            statement.columns and not statement.quantity and phrasebook().fits("compared", lead)
        )
        if (is_told and not (first.stance == "told" and "dislike" in moods)) or is_other:
            moods.add("unclear")
        elif _is_only_words(scope, statement, at(before, 0), at(after, 0), words):
            statement.as_words()
        elif _is_guess(statement) and not moods & {"must", "labelled", *NEGATIONS}:
            unread = [x for x in phrase if x in words and not x.hints("vague")]
            is_price = statement.columns[0].is_price  # Any number could be one.
            moods.update("loose" for x in unread if is_price or not scope.in_titles(x))
        moods.update(x for x in ("also", "instead") for part in before + after if part.hints(x))
    return statements


def _up_to(run: list[Part], *stops: str) -> list[Part]:
    return list(takewhile(lambda part: not part.any_of(*stops) or part.hints("also"), run))


def _compares(statement: Statement) -> bool:
    return bool(statement.quantity and statement.quantity.relation not in ("plain", "choice"))


def _is_only_words(
    scope: Scope, statement: Statement, before: Part, after: Part, words: set[Part]
) -> bool:
    """Whether items that say so mostly break its limit, as a "Peugeot 2008" is seldom of 2008.
    If only some do, the limit is loosened and its words are searched for as well."""
    if not statement.columns or statement.parts[1:]:
        return False
    [value], column = statement.parts, statement.columns[0]
    if statement.form is Form.WISH:  # A "big kitchen" is not a big house.
        is_next = after in words and after.start == value.end + 1 and not scope.in_titles(after)
        return is_next and value.meaning("qualities") in _SIZES and not value.is_comparative
    if value.quantity and column.role is Role.NUMBER and (before.is_level or before.is_unknown):
        amount, named = value.quantity.amounts[0].value, scope.titled(before, value)
        same = limits.amounts(scope.catalog, column)[named] == amount
        return bool(2 * same.sum() < len(named))
    if statement.form is not Form.LEVEL or value.columns or not (named := scope.titled(value)).size:
        return False
    level = Limit(column.name, wanted=value.matches[column.name].wider)
    having = limits.allowed(scope.catalog, [level])
    lost, kept = np.count_nonzero(~having[named]), np.count_nonzero(having)
    if lost > FEW_LOST * kept and not (column.is_kind or statement.moods & NEGATIONS):
        statement.moods.update(["loose"] if value.tokens[1:] else ["loose", "searched"])
    return bool(lost > kept + column.is_kind)


def _is_guess(statement: Statement) -> bool:
    """Whether unread words beside it cast doubt on it. Kinds, sizes, budgets and bounds stand."""
    if not statement.columns or _compares(statement):
        return False
    column, matches = statement.columns[0], statement.parts[0].matches.values()
    is_size = column.role is Role.OPTIONS and not any(match.is_colour for match in matches)
    return not (column.is_kind or is_size or _is_sum(statement))


def _is_sum(statement: Statement) -> bool:
    """Whether it is plainly money, as "20k" and "budget 900" are."""
    amounts = (x.quantity.amounts[-1] for x in statement.parts if x.quantity)
    is_plain = statement.parts[1:] or any(amount.units or amount.scale > 1 for amount in amounts)
    return bool(is_plain) and any(x.column.is_price for x in statement.placements[:1])
