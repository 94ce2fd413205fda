"""How settled a person's top is: from 0 to 1, where more questions would add little."""

import math
from typing import NamedTuple

from engine.catalog.wishes import WishKind
from engine.learning.history import Answer, History, winner_first
from engine.learning.space import Space
from engine.native.pick import CONTENDERS, Found

SETTLED_REGRET = 0.07
ENOUGH_ANSWERS = 8  # Before these, confidence comes from the prior rather than the person.
FEW_ITEMS = CONTENDERS  # So few can all be shown, and people expect it.
LONG_SHOT = 0.015  # An item with a smaller chance of being the best may stay unseen.
CARDS_EACH = 1.6  # For a list of names: one card to knock each out, and the rest to catch slips.
NEARLY = 0.95  # The most progress that is reported while something is left to check.


class Contest(NamedTuple):
    due: list[int]  # Rows that the next pair should come from.
    settled: float


def settled(space: Space, history: History, found: Found) -> float:
    answers = [choice for choice in history.choices if choice.answer != Answer.SKIP]
    wishes = sum(wish.kind is not WishKind.IGNORE for wish in history.wishes)
    heard = len(answers) + len(history.rejected) + min(wishes, ENOUGH_ANSWERS // 2)
    # Expected regret falls by about the same factor with each answer, so its log moves evenly.
    confidence = math.log(max(found.regret, SETTLED_REGRET)) / math.log(SETTLED_REGRET)
    progress = max(min(confidence, heard / ENOUGH_ANSWERS), 0.0)
    if progress > NEARLY and (found.pooled <= FEW_ITEMS or goes_by_name(space)):
        seen, ids = {item.id for choice in answers for item in choice[:2]}, space.catalog.ids
        if any(chance > LONG_SHOT and ids[row] not in seen for row, chance in found.contenders):
            return NEARLY
    return progress


def goes_by_name(space: Space) -> bool:
    """Whether the columns say less about an item than they miss."""
    return bool(space.scaling.spreads[0] ** 2 > 0.5)


def contest(space: Space, history: History, found: Found) -> Contest | None:
    """Plans the duels in a short list of names, where only a comparison says anything of an item.

    A knockout finds a leader. One slip may have put the favourite out, so the rest must lose again.
    """
    if not goes_by_name(space) or found.pooled > FEW_ITEMS:
        return None
    rows, leader = space.catalog.rows, found.leader
    losses = {row: 0 for row, _ in found.contenders}  # The likeliest to be the best come first.
    met, victors, played = {leader}, [], 0
    for choice in history.choices:
        winner, loser = pair = [rows.get(item.id, -1) for item in winner_first(choice)]
        if leader in pair:
            met.update(pair)
        if choice.answer != Answer.SKIP and losses.keys() >= set(pair):
            played += 1
            losses[loser] += 1
            losses[winner] += choice.answer == Answer.NEITHER
            victors += [winner] * (loser == leader and choice.has_winner)
    progress = min(played / math.ceil(CARDS_EACH * (len(losses) - 1)), 1.0)
    unsure = min(progress, NEARLY)
    if len(unbeaten := [row for row, count in losses.items() if not count]) > 1:
        return Contest(unbeaten, unsure)
    if rivals := [row for row in losses if row not in met and losses[row] <= losses[leader] + 1]:
        # There are two rivals, so that they can meet each other when the leader needs a rest.
        return Contest([leader, *rivals[:2]], unsure if losses[leader] else progress)
    is_ahead = all(losses[row] > losses[leader] for row in victors)
    return Contest([], 1.0 if is_ahead else unsure)
