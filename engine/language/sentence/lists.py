"""Cuts statements at each pause, and keeps each list whole."""

from engine.language.sentence.statement import MARKERS, NEAR, PAUSES, Form, Node, Statement, says
from engine.language.words.parts import Part

Group = list[Statement]  # A list such as "Toyota, Honda or Kia", which markers treat as one.
Phrase = list[Group | Part]


def phrases_of(nodes: list[Node]) -> list[Phrase]:
    phrases: list[Phrase] = [[]]
    for place, node in enumerate(nodes):
        phrase, is_linked = phrases[-1], isinstance(nodes[place - 1], Part)
        group = phrase[-1] if phrase and isinstance(phrase[-1], list) else None
        if isinstance(node, Part):
            if not (group and _links(phrase, group[-1], nodes[place:])):
                phrases += [[]] if node.any_of(*PAUSES) else []
                phrase += [] if node.any_of(*PAUSES) else [node]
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
