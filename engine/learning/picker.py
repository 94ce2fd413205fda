"""The next question."""

import time
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.arrays import Rows
from engine.catalog.limits import Mask
from engine.catalog.model import Item
from engine.learning import extremes
from engine.learning.belief import Belief, fit
from engine.learning.history import Answer, Choice, History, winner_first
from engine.learning.parameters import MODEL
from engine.learning.settling import ENOUGH_ANSWERS as ENOUGH_ANSWERS
from engine.learning.settling import FEW_ITEMS, contest, settled
from engine.learning.space import Space
from engine.learning.stored_bends import heights_in
from engine.native.pick import POOL_ITEMS, Aim

LIKED = 16  # So many of the latest winners stay in the running in a catalog of any size.
WISHED = 64  # So many of the allowed items that best meet the wishes stay in it too.
RUN = 3  # Cards in a row that may show one item, and for which a skipped one stays away.


class Pick(NamedTuple):
    left: int
    right: int
    settled: float  # From 0 to 1, where more questions would add little.
    timed_out: bool  # The budget cut the search short.
    close_call: bool = False  # The S-tree's query found it.


def pick(
    space: Space,
    belief: Belief,
    history: History,
    *,
    allowed: Mask | None,
    seed: int,
    budget_ms: float,
) -> Pick | None:
    """Two allowed rows, or None when no question is left. Rejected items are never shown."""
    deadline = time.perf_counter() + budget_ms / 1000
    rows, choices = space.catalog.rows, history.choices
    if history.rejected:
        allowed = np.ones(len(rows), np.bool_) if allowed is None else allowed.copy()
        allowed[[rows[item.id] for item in history.rejected if item.id in rows]] = False
    liked = [winner_first(c)[0] for c in choices[-LIKED:] if c.has_winner]
    liked_rows = [rows[item.id] for item in liked if item.id in rows]
    if history.wishes and len(rows) > POOL_ITEMS:
        wished = space.kept(history.wishes, partial(_wished, space, history))
        liked_rows += (wished if allowed is None else wished[allowed[wished]])[:WISHED].tolist()
    search = partial(
        space.index.search,
        belief.gaussian(),
        heights=[heights_in(space, bend) for bend in belief.layout.bends],
        asked=[(rows[a.id], rows[b.id]) for a, b, *_ in choices if a.id in rows and b.id in rows],
        liked=liked_rows,
        skipped=[rows[item.id] for item in _resting(choices) if item.id in rows],
        close_calls=MODEL.close_calls,
        aim=aim_for(history),
        seed=seed * 1_000_003 + len(choices),
        seconds=deadline - time.perf_counter(),
    )
    ordinary = _ordinary(space, history, allowed)
    found = None if ordinary is None else search(allowed=ordinary)
    if (found := found or search(allowed=allowed)) is None:
        return None
    progress = settled(space, history, found)
    if names := contest(space, history, found):
        match = search(allowed=np.isin(np.arange(len(rows)), names.due))
        found, progress = match if match and not match.reluctant else found, names.settled
    return Pick(found.left, found.right, progress, found.timed_out, found.close_call)


def aim_for(history: History) -> Aim:
    """What a question is for. Whoever has said what they want expects to see it on the cards."""
    appeal = (MODEL.hope, MODEL.wariness) if history.wishes else (0, 0)
    return Aim(MODEL.ranking, MODEL.gain, *appeal)


def _ordinary(space: Space, history: History, allowed: Mask | None) -> Mask | None:
    """The allowed items that suit a first card. None once any may be shown, or if limits have
    left mostly extremes, which is as good as asking for them."""
    if len(history.choices) >= MODEL.first_cards or len(space.catalog) <= FEW_ITEMS:
        return None
    ordinary = np.ones(len(space.catalog), np.bool_)
    if allowed is not None:
        ordinary &= allowed
    whole = np.count_nonzero(ordinary)
    for rows in extremes.unasked(space.ends, history):
        ordinary[rows] = False
    return ordinary if 2 * np.count_nonzero(ordinary) > whole else None


def _wished(space: Space, history: History) -> Rows:
    """The rows that the wishes alone put first. A rare word may be in none of the usual pool."""
    scores = -fit(space.initial, History(wishes=history.wishes)).scores(space)
    rows = np.argpartition(scores, POOL_ITEMS - 1)[:POOL_ITEMS]
    return rows[np.lexsort((rows, scores[rows]))]


def _resting(choices: tuple[Choice, ...]) -> list[Item]:
    """Items to show only for want of others: those lately turned down, and one on a long run."""
    unwanted = (Answer.SKIP, Answer.NEITHER)
    resting = [item for c in choices[-RUN:] if c.answer in unwanted for item in c[:2]]
    if len(choices) >= RUN:
        shown = [(c.left.id, c.right.id) for c in choices[-RUN:]]
        resting += [item for item in choices[-1][:2] if all(item.id in ids for ids in shown)]
    return resting
