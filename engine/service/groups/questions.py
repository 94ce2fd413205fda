"""On a short list, a member's questions serve their group's decision."""

import numpy as np

from engine.learning.group_picker import pick_for_group
from engine.learning.picker import Pick
from engine.service.chats.visit import Visit
from engine.service.groups.members import worths_to
from engine.service.groups.ranking import Group, is_short
from engine.store import groups

MOST_CONSULTED = 7  # Each one's belief is sampled for every tap.
FEWEST_EXPECTED = 3  # The first to answer is asked as if others were about to join.


def pick(visit: Visit) -> Pick | None:
    """For the group that they joined last. None if it has no question for them."""
    if not is_short(visit.catalog) or visit.opened.strategy:
        return None
    if not (joined := groups.of_member(visit.db, *visit.key)):
        return None
    group = Group(Visit(visit.db, visit.opened, joined[0], in_group=True))
    rows = np.flatnonzero(group.allowed)
    if len(rows) < 2:
        return None
    others = [voter for voter in group.voters if voter.user != visit.chat]
    heard = sorted(others, key=lambda voter: -voter.visit.course.answered)[:MOST_CONSULTED]
    unheard = min(max(len(group.members), FEWEST_EXPECTED) - 1, MOST_CONSULTED) - len(heard)
    among = np.ix_(rows, rows)
    every = [worths_to(visit), *(voter.worths for voter in heard)]
    own, *theirs = [(mean[rows], covariance[among]) for mean, covariance in every]
    rng = np.random.default_rng([abs(visit.chat), len(visit.answers)])
    pair = pick_for_group(own, theirs, unheard, _askable(visit)[among], rng)
    return pair and Pick(int(rows[pair[0]]), int(rows[pair[1]]), settled=0.0, timed_out=False)


def _askable(visit: Visit) -> np.typing.NDArray[np.bool_]:
    allowed, rows = visit.allowed(), visit.catalog.rows
    askable = np.outer(allowed, allowed)
    for left, right, *_ in visit.advisor.history.choices:
        if left.id in rows and right.id in rows:
            askable[rows[left.id], rows[right.id]] = askable[rows[right.id], rows[left.id]] = False
    return askable
