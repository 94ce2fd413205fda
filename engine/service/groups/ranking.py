"""A group's ranking, from its members' private answers, wishes, limits and hidden items."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.catalog import limits
from engine.catalog.limits import Limits, Mask
from engine.catalog.model import Catalog, Column, Item
from engine.learning.belief import score_stored
from engine.learning.insights.ranking import Ranking
from engine.learning.insights.taste import leanings, profile
from engine.learning.insights.together import expected_places, joint_scores
from engine.learning.picker import ENOUGH_ANSWERS
from engine.service.chats.visit import Visit
from engine.service.groups.members import Member, Veto
from engine.service.groups.standing import Standing
from engine.store import groups

# Up to this many items, the best average place wins. Among more, a place says little: thousands
# of items can be nearly alike.
SHORT_LIST = 30
MOST_CULPRITS = 3


class Dispute(NamedTuple):
    column: Column
    more: list[str]
    less: list[str]


def is_short(catalog: Catalog) -> bool:
    return len(catalog) <= SHORT_LIST


class Group:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.members = [
            Member(stored, Visit(visit.db, visit.opened, stored.user))
            for stored in groups.members(visit.db, *visit.key)
        ]
        self.voters = [member for member in self.members if member.has_spoken]
        if visit.catalog.offers:
            for each in (visit, *(member.visit for member in self.members)):
                each.look_at(visit.opened.space.within((*visit.limits, *self.limits)))

    def member(self, user: int) -> Member | None:
        return next((member for member in self.members if member.user == user), None)

    @property
    def answers_needed(self) -> int:
        """By the member who is nearest to their own results."""
        return min((x.visit.course.answers_needed for x in self.voters), default=ENOUGH_ANSWERS)

    @property
    def limits(self) -> Limits:
        return tuple(limit for member in self.members for limit in member.limits)

    @cached_property
    def allowed(self) -> Mask:
        masks = [self.visit.allowed(), *(member.allowed() for member in self.members)]
        if self.visit.catalog.offers:  # One offer must suit them all.
            masks.append(limits.allowed(self.visit.catalog, (*self.visit.limits, *self.limits)))
        return np.asarray(np.logical_and.reduce(masks))

    @cached_property
    def scores(self) -> NDArray[np.floating]:
        """(voters, items)."""
        stored = [voter.visit.estimates() for voter in self.voters]
        means, effects = [x.mean for x in stored], [x.effects for x in stored]
        return score_stored(self.visit.space, means, effects, own=[x.own for x in stored])

    def ranking(self) -> Ranking:
        if not self.voters:  # So far they have only limits, so this is what most people like.
            return Ranking(self.visit.advisor.scores(), self.allowed)
        if is_short(self.visit.catalog):
            return Ranking(-self._places.mean(axis=0), self.allowed)
        return Ranking(joint_scores(self.scores, self.allowed), self.allowed)

    def standing(self, item: Item) -> Standing:
        """Among the items that suit everyone."""
        row, average = self.visit.catalog.rows[item.id], None
        if is_short(self.visit.catalog):
            ranks, average = self._places[:, row].round(), float(self._places[:, row].mean())
        else:
            ranks = np.array([Ranking(scores, self.allowed).rank(row) for scores in self.scores])
        ranked = zip(map(int, ranks), self.voters, strict=True)
        places = sorted((rank, voter.name) for rank, voter in ranked if voter.is_known)
        unknown = [member.name for member in self.members if not member.is_known]
        return Standing(places, unknown, int(self.allowed.sum()), average)

    def preferring(self, item: Item, other: Item) -> int:
        """How many of those who have answered enough put `item` above `other`."""
        rows, scores = self.visit.catalog.rows, self.scores[[x.is_known for x in self.voters]]
        return int((scores[:, rows[item.id]] > scores[:, rows[other.id]]).sum())

    def disputes(self) -> list[Dispute]:
        """The numbers that some voters surely want more of and others less."""
        span = profile(self.visit.catalog, self.allowed)
        found = {probe.column.name: Dispute(probe.column, [], []) for probe in span.probes}
        for voter in self.voters:
            for column, side in leanings(voter.visit.advisor.belief, span):
                dispute = found[column.name]
                (dispute.more if side > 0 else dispute.less).append(voter.name)
        return [dispute for dispute in found.values() if dispute.more and dispute.less]

    def culprits(self) -> list[tuple[Veto, int]]:
        """When nothing is left: the vetoes to do without, and how many items each would free.

        If no single one would free any, the strictest. None if the group hid everything itself.
        """
        open_to_group = self.visit.allowed()
        vetoes = [veto for member in self.members for veto in member.vetoes()]
        objections = np.zeros(len(open_to_group), np.int32)
        for veto in vetoes:
            objections += ~veto.leaves

        def left_without(veto: Veto) -> int:
            left = open_to_group & (objections == ~veto.leaves)
            if self.visit.catalog.offers:  # Limits that each leave an item may clash in its offers.
                rest = [other.limit for other in vetoes if other.limit and other is not veto]
                left &= limits.allowed(self.visit.catalog, rest)
            return int(left.sum())

        freed = [(veto, left_without(veto)) for veto in vetoes]
        freed = [
            (veto, count) for veto, count in freed if count or (open_to_group & ~veto.leaves).any()
        ]
        freed.sort(key=lambda x: (-x[1], int(x[0].leaves.sum())))
        return [x for x in freed[:MOST_CULPRITS] if x[1]] or freed[:1]

    def score(self, item: Item) -> float:
        """The joint score of another version of a listed item."""
        if is_short(self.visit.catalog):
            return -float(np.mean([self._place_of(item, voter.visit) for voter in self.voters]))
        extra = np.array(
            [
                voter.visit.advisor.belief.means([voter.visit.with_own(item)])
                for voter in self.voters
            ]
        )
        scores = joint_scores(np.hstack([self.scores, extra]), np.append(self.allowed, False))
        return float(scores[-1])

    @cached_property
    def _places(self) -> Floats:
        """(voters, items)."""
        return np.array([expected_places(*voter.worths, self.allowed) for voter in self.voters])

    def _place_of(self, item: Item, visit: Visit) -> float:
        items = [visit.advisor.item(row) for row in range(len(visit.catalog))]
        row = visit.catalog.rows[item.id]
        items[row] = visit.with_own(item)
        return float(expected_places(*visit.advisor.belief.joint(items), self.allowed)[row])
