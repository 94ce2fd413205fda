"""Gives each "not", "prefer" and "matters" to the statements that it is about."""

from dataclasses import replace

from engine.catalog.limits import Limit
from engine.language.sentence.statement import (
    MARKERS,
    NEAR,
    NEGATIONS,
    PAUSES,
    SOFT,
    Form,
    Node,
    Statement,
    says,
)
from engine.language.words.parts import Part
from engine.language.words.scope import Scope

_BACKWARD = {"if-possible", "ruled-out", "tolerated"}
_WAIVERS = {"matters": "ignore", "needed": "needless"}  # What a "not" makes of them.
_EITHER_WAY = {"matters", "ignore", "needless", "needed"}
Group = list[Statement]  # A list such as "Toyota, Honda or Kia", which markers treat as one.
Phrase = list[Group | Part]


def with_moods(scope: Scope, nodes: list[Node]) -> list[Statement]:
    nodes = _with_refused_names(scope, nodes)
    phrases = _phrases(nodes)
    for number, phrase in enumerate(phrases):
        if _groups(phrase):
            _mark(phrase)
            continue
        for marker in (x for x in phrase if isinstance(x, Part) and x.any_of(*SOFT, "must")):
            side = number + (1 if marker.any_of("prefer") and phrases[number + 1 :] else -1)
            for group in _groups(phrases[side])[-1:]:  # "Toyota, if possible"
                _give(group, marker)
    return [node for node in nodes if isinstance(node, Statement)]


def _with_refused_names(scope: Scope, nodes: list[Node]) -> list[Node]:
    """Joins the words of a refused name, so that "no Honda Civic" rules out only that."""
    done: list[Node] = []
    for node in nodes:
        last = done[-1] if done[1:] and says(done[-2], *NEGATIONS, "lift") else None
        if isinstance(node, Statement) and isinstance(last, Statement) and node.form is Form.WORD:
            name = scope.typed(*last.parts, *node.parts)
            if node.start == last.end + 1 and scope.index.mentioning(name).any():
                last.as_words()
                last.parts += node.parts
                continue
        done.append(node)
    return done


def _phrases(nodes: list[Node]) -> list[Phrase]:
    """Cuts the statements at each pause, but keeps each list whole."""
    phrases: list[Phrase] = [[]]
    for place, node in enumerate(nodes):
        phrase, is_linked = phrases[-1], isinstance(nodes[place - 1], Part)
        group = phrase[-1] if phrase and isinstance(phrase[-1], list) else None
        if isinstance(node, Part):
            if group and _links(phrase, group[-1], nodes[place:]):
                continue
            if node.any_of(*PAUSES):
                phrases.append([])
            else:
                phrase.append(node)
        elif group and (is_linked or (node.form is Form.LEVEL and _are_alike(group[-1], node))):
            group.append(node)
        else:
            phrase.append([node])
    return [phrase for phrase in phrases if phrase]


def _are_alike(one: Statement, other: Statement) -> bool:
    return one.form is other.form and (one.form is not Form.LEVEL or one.columns == other.columns)


def _links(phrase: Phrase, last: Statement, nodes: list[Node]) -> bool:
    """Whether the conjunction or comma that `nodes` begin with is inside a list."""
    join, other, *later = *nodes, None, None
    if not isinstance(other, Statement):
        return says(join, "comma") and says(other, "or")
    if says(join, "or"):
        # "Honda Civic or Mazda 3" is a list of brands. Of "diesel or automatic", neither is a must.
        earlier = (x for group in phrase[-2:] if isinstance(group, list) for x in group)
        is_mixed = other.form is not Form.WORD and not any(_are_alike(x, other) for x in earlier)
        other.moods.update(["loose"] * is_mixed)
        last.moods.update(["or", *["loose"] * is_mixed])
        return True
    if not (says(join, "and", "comma") and _are_alike(last, other)):
        return False
    if other.form is Form.COLUMN:  # Not "no accidents and a clean title".
        return not other.claim and (says(join, "and") or not says(later[0], *MARKERS))
    is_near = other.form is Form.LEVEL and other.start - last.end <= NEAR + 2
    if is_near and (says(join, "and") or any(says(x, "or", "and") for x in later[:3:2])):
        return True
    is_denied = any(says(item, "not", "without", "dislike") for item in phrase[-2:])
    is_free = is_near and not says(later[0], *MARKERS - {"for"})
    other.moods.update(["unclear"] * (is_denied and is_free))  # "No Ford, Kia" may mean either.
    return is_free and not is_denied


def _groups(phrase: Phrase, *stops: str) -> list[Group]:
    ends = (n for n, x in enumerate(phrase) if isinstance(x, Part) and x.says & {*stops} - MARKERS)
    return [item for item in phrase[: next(ends, None)] if isinstance(item, list)]


def _mark(phrase: Phrase) -> None:
    for place, marker in enumerate(phrase):
        if isinstance(marker, list) or not marker.any_of(*MARKERS):
            continue
        before = _groups(phrase[:place][::-1], "and", "with")
        after, next_to = _groups(phrase[place + 1 :], "and"), [*phrase, marker][place + 1]
        if marker.any_of("not") and isinstance(next_to, Part) and next_to.says & _WAIVERS.keys():
            marker.says = next_to.says = frozenset(_WAIVERS.get(x, "") for x in next_to.says)
        # Each comes after its own statement in "Ford no Kia no".
        trails = isinstance(phrase[0], list) and says(phrase[-1], *marker.says & NEGATIONS)
        is_back = not after or trails or marker.any_of(*_BACKWARD)
        if after and before and marker.says & _EITHER_WAY - {"needless"}:
            is_back |= before[0][0].form is Form.COLUMN or after[0][0].form is not Form.COLUMN
        if before and is_back and not marker.any_of("for"):
            _give(before[0], marker)
        elif after:
            _give(after[0], marker)
            _reach(phrase[phrase.index(after[0]) + 1 :], after[0][-1], marker)


def _reach(rest: Phrase, last: Statement, marker: Part) -> None:
    """What a marker does to the rest of its phrase, past the statement next to it."""
    for item in rest:
        is_passed = not (last.claim or last.placements)
        if isinstance(item, Part):  # It goes on in "nothing black and white".
            goes_on = marker.any_of("prefer") or (item.any_of("and") and is_passed)
            if not item.any_of("any") and (item.any_of(*MARKERS) or not goes_on):
                return
            last.moods.add("prefer")
            continue
        head, denies = item[0], marker.any_of(*NEGATIONS)
        is_pair = head.form is last.form is Form.LEVEL and marker.any_of("not")  # "No red Ford"
        is_firm = head.moods & NEGATIONS or (head.placements and head.columns[0].is_price)
        if marker.any_of("prefer") and not is_firm:
            head.moods.add("prefer")
        elif is_passed and (marker.says & _EITHER_WAY or (denies and _is_fault(head))):
            last.moods.add("unclear")  # The "major" of "no major accidents".
            _give(item, marker)
        elif is_passed and denies and head.form is Form.LEVEL and head.start - marker.end < 22:
            last.moods.add("unclear")  # "Not wild about diesel"
            _give(item, replace(marker, says=frozenset({"dislike"})))
        elif denies and (head.form is Form.WORD or (head.claim and (is_passed or is_pair))):
            head.moods.add("unclear")
        last = item[-1]


def _is_fault(head: Statement) -> bool:
    """Whether it is something that people refuse. "No salvage title" refuses no clean title."""
    if head.form is Form.BOUND:  # "Don't wanna fork out more than 20k"
        return any(x.limit.low and x.column.direction < 0 for x in head.placements)
    is_absence = isinstance(head.claim, Limit) and bool(head.claim.unwanted)
    return head.form is Form.WISH or is_absence


def _give(group: Group, marker: Part) -> None:
    # A second "no" may only repeat the first, as in "no quiero ningún Ford".
    echoes = marker.any_of("ruled-out") or any(x.hints("echo") for x in (marker, *group[0].markers))
    for statement in group:
        if marker.says & NEGATIONS and statement.moods & NEGATIONS and not echoes:
            statement.moods.add("unclear")  # "Not without a garage", "I don't hate Fords"
        statement.moods |= marker.says
    if not marker.any_of("filler"):
        group[0].markers.append(marker)
