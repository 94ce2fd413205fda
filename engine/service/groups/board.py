"""Where a group's choice stands, and what its members can do about it."""

import json
from functools import cached_property, partial

from engine.catalog.model import Item
from engine.service.chats.results import Results
from engine.service.chats.visit import Visit
from engine.service.groups.members import Member
from engine.store import boards, groups
from engine.store.answers import MarkKind


class Board:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.results = visit, Results(visit)
        assert self.results.group
        self.group = self.results.group
        self.state = self.stored = boards.get(visit.db, *visit.key)

    @cached_property
    def among(self) -> int:
        """How many items suit everyone's limits."""
        return int(self.group.allowed.sum())

    @cached_property
    def finished(self) -> list[Member]:
        return [member for member in self.group.members if member.has_finished]

    @property
    def finalist_ids(self) -> list[str]:
        return list(json.loads(self.state.finalists))

    @property
    def finalists(self) -> dict[int, Item]:
        """Those that are still in the running, by their positions on the ballot."""
        catalog = self.visit.catalog
        rows = enumerate(catalog.rows.get(item_id) for item_id in self.finalist_ids)
        return {at: catalog.item(x) for at, x in rows if x is not None and self.group.allowed[x]}

    @property
    def chosen(self) -> Item | None:
        """It stands until the group asks for another, even if it leaves the catalog."""
        catalog, state = self.visit.catalog, self.state
        if state.chosen is None:
            return None
        row = catalog.rows.get(state.chosen)
        return (
            Item(state.chosen, state.chosen_title or "", {}) if row is None else catalog.item(row)
        )

    @property
    def is_voting(self) -> bool:
        return not self.chosen and bool(self.finalists)

    @property
    def votes(self) -> dict[int, int]:
        """For each finalist."""
        is_new = self.state.ballot != self.stored.ballot
        cast = [] if is_new else [member.vote for member in self.group.members]
        return {position: cast.count(position) for position in self.finalists}

    def refresh(self) -> None:
        self.visit.write_own(boards.touch)

    def hurry(self) -> None:
        """Posts the winner, or closes the vote, without waiting for anyone."""
        self.visit.write_own(partial(boards.touch, hurry=True))

    def keep_searching(self) -> None:
        """Until somebody hurries it, the group gets no winner and no vote."""
        self.visit.write_own(boards.keep_searching)

    def is_open(self, ballot: int) -> bool:
        return self.is_voting and ballot == self.state.ballot

    def vote(self, member: Member, position: int) -> None:
        self.visit.write_own(groups.vote, member.user, position)

    def choose_another(self, ballot: int) -> bool:
        """Hides what was chosen, for the group only. False if that is not this ballot's."""
        if ballot != self.state.ballot or not self.chosen:
            return False
        if self.chosen.id in self.visit.catalog.rows:
            self.visit.mark(self.visit.show(self.chosen), MarkKind.HIDDEN, teaches=True)
        again = self.state._replace(
            ballot=None, finalists="[]", chosen=None, chosen_title=None, hurried=True
        )
        self.visit.write(lambda db: boards.save(db, again, until=0))
        return True
