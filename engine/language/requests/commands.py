"""Commands about an item (open, save, hide, compare, find others like it), and whole replies
such as "thanks", "the left one" and "any"."""

from itertools import chain, groupby
from typing import get_args

from engine.catalog.limits import Limit
from engine.catalog.model import Role
from engine.language.heard import (
    Compare,
    Details,
    Heard,
    MarkItems,
    Request,
    Say,
    Saying,
    Similar,
    Subject,
)
from engine.language.requests.subjects import is_marked, named, numbers_in
from engine.language.sentence.clauses import Clause
from engine.language.sentence.statement import NEGATIONS
from engine.language.words.parts import NOTHING, Part, at
from engine.language.words.scope import Scope

FEW = 5  # One name may stand for so many items.

Taken = tuple[Request, Clause] | None  # A request, and what it leaves of its clause.
_SAYINGS: dict[str | None, Saying] = {name: name for name in get_args(Saying)}
_COURTESIES: tuple[Saying, ...] = ("thanks", "hello")
_PLAIN_SAYINGS: tuple[Saying, ...] = ("undo", "neither", "skip", "help", *_COURTESIES)
_PADDING = ("filler", "prefer", "if-possible", "good", "yes", "number", "this", "and", "but")


def named_item(scope: Scope, parts: list[Part]) -> Details | None:
    """Opens an item if the message is its title, or asks for "the" item by a few of its words."""
    lead = next((n for n, x in enumerate(parts) if not (pads(x) or x.any_of("find"))), len(parts))
    is_definite = any(x.any_of("find") for x in parts[:lead]) or at(parts, lead - 1).hints("the")
    if any(x.any_of("similar") or x.hints("checks", "seen", "opens") for x in parts[:lead]):
        return None
    rows = named(scope, parts, 0) or named(scope, parts[lead:], FEW if is_definite else 0)
    return Details(Subject(rows=rows)) if rows else None


def command(scope: Scope, clauses: list[Clause]) -> tuple[Request | None, list[Clause]]:
    """The first command in the message, and the clauses that it leaves."""
    for place, clause in enumerate(clauses):
        numbers = numbers_in(clause)
        for rule in (_compare, _similar, _mark, _remark):
            if taken := rule(scope, clause, numbers):
                return taken[0], [*clauses[:place], *filter(None, taken[1:]), *clauses[place + 1 :]]
    return None, clauses


def _compare(_: Scope, clause: Clause, numbers: dict[int, int]) -> Taken:
    if not len(set(numbers.values())) == len(numbers) == 2:
        return None
    rest = [x for place, x in enumerate(clause) if place not in numbers and not pads(x)]
    is_pair = all(is_marked(clause, x) for x in numbers) or clause[-1].words == "?"
    is_plain = is_pair and all(x.any_of("or", "with", "between", "details", "than") for x in rest)
    compares = is_plain or any(x.any_of("compare") for x in clause)
    return (Compare(Subject(tuple(numbers.values()))), []) if compares else None


def _similar(scope: Scope, clause: Clause, numbers: dict[int, int]) -> Taken:
    """like #2 | more like this | something like Groundhog Day"""
    place = next((n for n, part in enumerate(clause) if part.any_of("similar")), None)
    if place is None or any(x.any_of("not") or x.hints("checks") for x in clause[:place]):
        return None
    end, earlier = place + 1, [part for part in clause[:place] if not part.any_of("high")]
    while at(clause, end).any_of("filler", "number") and not at(clause, end).any_of("this"):
        end += 1
    goes_on = at(clause, end + 1).any_of("or", "to", "dash")  # "Like 13 or 14 inch"
    if at(clause, end).any_of("this") or (end in numbers and not goes_on):
        subject = Subject((numbers[end],) if end in numbers else ())
        return Similar(subject), [*earlier, *clause[end + 1 :]]
    is_liked = at(clause, place - 1).words in ("i", "we", "really")
    rows = () if is_liked else named(scope, clause[place + 1 :], 2)
    return (Similar(Subject(rows=rows)), earlier) if rows else None


def _mark(scope: Scope, clause: Clause, numbers: dict[int, int]) -> Taken:
    """save 1 | not 3 | seen 1 and 2 already | seen Alien | tell me if 2 gets cheaper"""
    seen = [x for x in clause if x.hints("seen")]
    hides = [x for x in clause if x.any_of(*NEGATIONS, "lift")]
    saves = [x for x in clause if x.hints("save") or x.any_of("watch")]
    lead = clause[: min(numbers, default=0)]
    if [*map(bool, (seen, hides, saves))].count(True) != 1 or any(x.hints("checks") for x in lead):
        return None
    rest = [x for n, x in enumerate(clause) if n not in numbers and x not in seen + hides + saves]
    rest = [x for x in rest if not (pads(x) or x.any_of("or"))]
    how = "save" if saves else "seen" if seen else "hide"
    is_watched = lead and (lead[-1].any_of("watch", "number") or lead[-1].hints("the")) and saves
    if numbers and (not rest or is_watched or (seen and not any(x.columns for x in rest))):
        return MarkItems(Subject(tuple(numbers.values())), how), []
    names = groupby([x for x in clause if x not in seen], lambda x: x.any_of("and"))
    each = (named(scope, [*name], FEW) for _, name in names)
    if seen and (rows := named(scope, rest, FEW) or tuple(chain(*each))):
        return MarkItems(Subject(rows=rows), how), []
    is_this = not (rest or hides) and any(x.any_of("this") for x in clause)
    return (MarkItems(Subject(), how), []) if is_this else None


def _remark(_: Scope, clause: Clause, numbers: dict[int, int]) -> Taken:
    """#3 | tell me about 2 | 2 is too small. What follows may ask for a change to it."""
    if len(numbers) != 1 or clause[-1].words == "?":
        return None
    [(place, number)] = numbers.items()
    before, after = clause[:place], clause[place + 1 :]
    rest = [x for x in before if not x.any_of("details", "high", "find")]
    is_led = all(pads(x) and not x.hints("asks", "opens") for x in rest)
    is_pointed = is_marked(clause, place) or any(x.any_of("details") for x in before)
    is_judged = any(x.any_of("is", "too", "if-possible") or x.hints("verdict") for x in after[:2])
    if is_led and (is_judged or (is_pointed and all(pads(x) for x in after))):
        return Details(Subject((number,))), after * any(x.any_of("too") for x in after)
    return None


def whole_reply(scope: Scope, parts: list[Part]) -> Heard | None:
    """Reads a message that is one saying, whatever filler is around it, or one word about the
    column that was offered. "Any" alone is about the budget."""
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


def loose_saying(parts: list[Part]) -> Say | None:
    """A saying that opens or closes a message of which nothing else was understood, but never a
    vote. In the middle of a sentence, "pass" is more likely a mountain's."""
    words = [part for part in parts if part.kind != "sign" and not part.any_of("filler", "high")]
    said = {part.meaning("sayings") for part in (*words[:2], *words[-1:])}
    return next((Say(meaning) for meaning in _PLAIN_SAYINGS if meaning in said), None)


def pads(part: Part) -> bool:
    is_small = part.any_of(*_PADDING) and not (part.meaning("qualities") or part.columns)
    return is_small or part.meaning("sayings") in _COURTESIES or part.kind == "sign"
