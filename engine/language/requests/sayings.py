"""Whole replies, such as "thanks", "the left one" and "any"."""

from typing import get_args

from engine.catalog.limits import Limit
from engine.catalog.model import Role
from engine.language.heard import Heard, Say, Saying
from engine.language.words.parts import NOTHING, Part
from engine.language.words.scope import Scope

_SAYINGS: dict[str | None, Saying] = {name: name for name in get_args(Saying)}
_COURTESIES: tuple[Saying, ...] = ("thanks", "hello")
_PLAIN_SAYINGS: tuple[Saying, ...] = ("undo", "neither", "skip", "help", *_COURTESIES)
_PADDING = ("filler", "prefer", "if-possible", "good", "yes", "number", "this", "and", "but")


def whole_reply(scope: Scope, parts: list[Part]) -> Heard | None:
    """If the message is one saying, whatever filler is around it, or one word about the column
    that was offered. "Any" alone is about the budget."""
    words, asked = [part for part in parts if part.kind != "sign"], scope.asked
    word = words[0] if len(words) == 1 else NOTHING
    if asked and asked.role is Role.YES_NO and word.any_of("yes", "not"):
        return Heard((Limit(asked.name, wanted=(word.any_of("yes"),)),))
    lifts = word.any_of("any") or (word.any_of("lift") and len(word.tokens) > 1)
    skips = asked and (word.any_of("ignore") or word.meaning("sayings") == "skip")
    if (lifts or skips) and (column := asked or scope.catalog.price):
        return Heard((Limit(column.name),))
    said = [x for x in words if x.meaning("sayings") and not (x.columns or x.is_level)]
    is_value = asked and any(asked.name in part.matches for part in words)
    if is_value or not all(x in said or (pads(x) and not x.hints("save")) for x in words):
        return None
    said = [part for part in said if len(part.words) > 1 or len(words) == 1 or not part.says]
    said.sort(key=lambda x: (x.meaning("sayings") in _COURTESIES, bool(x.says)))
    sides = {part.meaning("sayings") for part in said} & {"left", "right"}
    asks = any(x.any_of("details", "number") or x.hints("opens", "seen") for x in words)
    asks = asks or any(x.meaning("topics") or x.says == {"similar"} for x in words)
    if not said or len(sides) + (asks and bool(sides)) > 1:
        return None
    return Heard(request=Say(_SAYINGS[said[0].meaning("sayings")]))


def within(parts: list[Part]) -> Say | None:
    """For when nothing else was understood. A vote for one side is never taken so loosely."""
    said = {part.meaning("sayings") for part in parts if not part.any_of("filler", "high")}
    return next((Say(meaning) for meaning in _PLAIN_SAYINGS if meaning in said), None)


def pads(part: Part) -> bool:
    is_small = part.any_of(*_PADDING) and not (part.meaning("qualities") or part.columns)
    return is_small or part.meaning("sayings") in _COURTESIES or part.kind == "sign"
