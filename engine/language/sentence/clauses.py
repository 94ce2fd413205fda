"""Cuts a message into clauses, and tells a request from a story or a verdict.

People leave out commas, so a clause also begins at a new subject ("I", "she", "it has") and at a
word such as "need". What is told or judged asks for nothing.
"""

from copy import copy
from itertools import pairwise, takewhile

from engine.language.sentence.statement import MARKERS, PAUSES, SOFT
from engine.language.words.parts import NOTHING, Part, at
from engine.language.words.phrasebook import phrasebook

Clause = list[Part]  # With the pause that ends it, if one was typed.
_ASKING = (MARKERS - {"not", "for", "any"}) | {"too", "watch"}


def clauses_of(parts: list[Part]) -> list[Clause]:
    found: list[Clause] = [[]]
    for place, part in enumerate(parts):
        before, after = at(parts, place - 1), at(parts, place + 1)
        found += [[]] if _begins(found[-1], part, after) else []
        found[-1].append(part)
        is_listed = part.any_of("comma") and before.kind == after.kind == "number"
        found += [[]] if part.any_of(*PAUSES) and not is_listed else []
    return [clause for clause in found if clause]


def asks(clause: Clause) -> bool:
    """Whether it says in so many words that something is wanted, or is not."""
    return any(part.hints("wants", "wishes") or part.any_of(*_ASKING) for part in clause)


def rejoined(clauses: list[Clause], *, is_aside: bool) -> list[Part]:
    """With a pause after each clause, and a stance on each part. Beside a question (`is_aside`),
    or before the "I need", a longer clause that asks for nothing is only told."""
    parts: list[Part] = []
    for clause in reversed(clauses):
        is_terse = len(clause) < 4 or sum(part.is_unknown for part in clause) < 2
        is_preface = is_aside or any(part.hints("wants", "wishes") for part in parts)
        is_told = is_preface and not (is_terse or asks(clause))
        stance = _stance(clause) or ("told" if is_told else "")
        for before, part in pairwise([NOTHING, *clause]):  # Nobody searches for "my wife".
            is_own = before is clause[0] and before.hints("owned") and part.is_unknown
            part.stance = stance or ("told" if is_own else "")
        parts[:0] = clause if clause[-1].any_of(*PAUSES) else [*clause, copy(NOTHING)]
    return parts


def _begins(clause: Clause, part: Part, after: Part) -> bool:
    last = at(clause, len(clause) - 1)
    has_content = any(not x.says and not x.hints("asks", "opens") for x in clause)
    if _is_subject(part, after):
        return (has_content and not last.hints("asks", "links")) or last.words == "no"
    if part.hints("owned"):
        return has_content and (last.any_of("and") or not (last.is_unknown or last.says))
    marker = next((x for x in reversed(clause) if x.says != {"filler"}), last)
    is_governed = marker.any_of(*MARKERS) or last.hints("past", "asks") or _is_subject(last, part)
    is_result = part.words == "so" and not after.any_of("filler", "high", "low", "good")
    is_new = part.hints("opens") and not part.hints("relative") and not last.hints("links")
    starts = part.hints("wants") or part.any_of("aside") or is_result or is_new
    return starts and has_content and not is_governed


def _is_subject(part: Part, after: Part) -> bool:
    if part.hints("these") or part.words == "it":
        is_verb = after.is_unknown and _is_verb(part, after)
        return is_verb or after.hints("asks") or after.any_of("must", "is")
    is_name = part.is_level or part.columns or part.is_item_word
    return phrasebook().fits("personal", part.words) and not is_name


def _is_verb(subject: Part, word: Part) -> bool:
    """Whether a word agrees with a subject as a verb does: "diesel stinks", "Fords rust"."""
    return (subject.words.endswith("s") or subject.hints("these")) != word.words.endswith("s")


def _stance(clause: Clause) -> str:
    """A request has no stance. A story is "told", and may still name a budget. A verdict, or what
    lies in the past, is "over" and asks for nothing."""
    is_aside = any(x.any_of("aside") for x in clause) and not any(x.any_of(*SOFT) for x in clause)
    if clause[0].hints("opens", "checks"):
        return ""  # It was no question about an item, so it asks for some.
    if _is_judged([part for part in clause if part.kind != "sign"]):
        return "over"
    if asks(clause) and not is_aside:
        return ""
    if any(part.hints("past") for part in clause):
        return "over"
    lead = list(takewhile(lambda part: not part.is_unknown, clause))
    owns = any(x.hints("owned") for x in lead) and not any(x.any_of("for", "with") for x in lead)
    subject = next((x for x, after in pairwise(clause) if _is_subject(x, after)), None)
    verb = at(clause, len(lead))
    is_plan = phrasebook().fits("intending", verb.words) and not any(x.any_of("not") for x in lead)
    says_more = verb.words or any(x.kind == "number" or x.hints("these") for x in lead[:3])
    tells = subject and (subject.hints("others") or (says_more and not is_plan))
    return "told" if is_aside or tells or (owns and verb.words) else ""


def _is_judged(words: list[Part]) -> bool:
    """Whether it says what something is like or does: "Fords are junk", "mum is staying"."""
    verbs = (n for n, x in enumerate(words) if x.any_of("is") or x.hints("checks", "verdict"))
    before, after = words[: (place := next(verbs, 0))], words[place:]
    is_label = at(before, place - 1).columns and not any(x.kind == "number" for x in before)
    if before and not (is_label or before[-1].any_of("filler", "and")):
        is_said = any(x.is_unknown or x.any_of("too", "high", "good") for x in after)
        is_said = is_said or after[0].hints("verdict")
        return is_said and not asks(before if at(after, 1).any_of("too") else words)
    thing, verb = (at(words, ahead + at(words, 0).hints("the")) for ahead in (0, 1))
    is_pair = thing.is_level and verb.is_unknown and not (verb.senses or verb.is_item_word)
    return is_pair and (thing is not words[0] or _is_verb(thing, verb))
