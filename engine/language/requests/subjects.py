"""Which items a message points at, by their numbers on screen or by name."""

import numpy as np

from engine.catalog import limits
from engine.catalog.limits import Limit
from engine.catalog.word_index import stems_of, title_index
from engine.language.words.parts import Part, at
from engine.language.words.scope import Scope

LAST_PLACE, LAST_BARE_PLACE = 100, 10  # The highest place with a "#", and without one.
ANY = 10**9  # However many items a name stands for.


def numbers_in(parts: list[Part]) -> dict[int, int]:
    """Places in the list, by the position of the part that may be one."""
    places = (place for place, x in enumerate(parts) if x.kind == "number" or _is_numeral(x))
    return {place: number for place in places if (number := _number(parts, place))}


def is_marked(parts: list[Part], place: int) -> bool:
    """Whether a number is plainly a place in the list, as "#2" and "the second" are."""
    is_numbered = at(parts, place - 1).any_of("number") and not parts[place - 1].any_of("not")
    return is_numbered or bool(parts[place].meaning("ordinals"))


def _is_numeral(part: Part) -> bool:
    return bool(part.meaning("ordinals") or part.meaning("numbers"))


def _number(parts: list[Part], place: int) -> int | None:
    before, part, after = (at(parts, place + ahead) for ahead in (-1, 0, 1))
    is_asked = any(x.hints("opens", "checks") for x in parts[max(place - 2, 0) : place])
    if ordinal := part.meaning("ordinals"):
        is_other = after.columns or after.meaning("columns") or before.words == "a"
        return int(ordinal) if is_asked or not is_other else None
    marked = is_marked(parts, place)
    digits = part.words if part.kind == "number" else marked and part.meaning("numbers")
    if not digits or not digits.isdecimal() or len(digits) > 3:
        return None
    is_noun = after.columns or (after.is_unknown and after.words[-1] == "s")
    counts = after.meaning("scales") or (after.units and not after.says) or after.any_of("or-more")
    is_size = before.is_bound or before.words in ("for", "a") or before.meaning("columns") == "size"
    is_amount = (
        counts or "/" in (before.words, after.words) or is_size or (is_noun and not is_asked)
    )
    last = LAST_PLACE if marked else 0 if is_amount else LAST_BARE_PLACE
    return int(digits) if 0 < int(digits) <= last else None


def named(scope: Scope, run: list[Part], most: int) -> tuple[int, ...]:
    """The items whose whole title is these words, or else up to `most` that have them all."""
    words = [part for part in run if part.kind != "sign"]
    core = [x for x in words if not x.any_of("filler") and x.meaning("sayings") != "thanks"]
    has_name = any(part.is_unknown for part in core)
    if not core or (not has_name and len(core) < 3 and most < 2):
        return ()
    start, end = words.index(core[0]), words.index(core[-1]) + 1
    titles = title_index(scope.catalog)
    for first, last in dict.fromkeys([(0, len(words)), (max(start - 1, 0), end), (start, end)]):
        stems = stems_of(scope.text[words[first].start : words[last - 1].end])
        rows = titles.find(stems)
        if (whole := rows[titles.lengths[rows] == len(stems) - stems.count(",")]).size:
            return tuple(whole.tolist())
    if not most or not (has_name or most == ANY):
        return ()
    having = np.ones(len(scope.catalog), np.bool_)
    for part in core:
        has_it = np.zeros_like(having)
        if part.is_level:
            name, match = next(iter(part.matches.items()))
            has_it = limits.allowed(scope.catalog, [Limit(name, wanted=match.wider)])
        has_it[scope.titled(part)] = True
        if not (having := having & has_it).any():
            return ()
    rows = np.flatnonzero(having)
    return tuple(rows.tolist()) if len(rows) <= most else ()
