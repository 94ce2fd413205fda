"""One chat in one catalog, for the length of one event.

A Visit reads from the database and changes only itself. `writes()` then hands over what must be
stored, so that an event takes effect whole or not at all.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import msgspec

from engine.catalog import own_columns
from engine.catalog.earlier import as_read_now
from engine.catalog.limits import Limits, Mask, repack, unpack
from engine.catalog.model import Catalog, Column, Item, Value
from engine.catalog.wishes import MOST_WISHES, Wishes, in_force
from engine.learning.advisor import Advisor
from engine.learning.history import Answer
from engine.learning.space import Space
from engine.service.catalogs.cache import OpenCatalog
from engine.service.chats import memory
from engine.service.chats.course import Course
from engine.service.chats.estimating import estimate
from engine.service.chats.memory import Earlier, Memory
from engine.store import answers, estimates, notes, sessions, shown
from engine.store.answers import Mark, MarkKind, StoredAnswer
from engine.store.database import Connection
from engine.store.estimates import Estimates
from engine.store.notes import ItemNote
from engine.store.sessions import Session
from engine.store.shown import Snapshot
from engine.store.writer import Write

LONGEST_KEPT = 1000


class Visit:
    course: Course
    space: Space  # Both have each item at this chat's best offer.
    catalog: Catalog
    _limits: bytes
    _wishes: bytes
    _context: bytes

    def __init__(
        self, db: Connection, opened: OpenCatalog, chat: int, in_group: bool = False
    ) -> None:
        self.db, self.opened, self.chat, self.in_group = db, opened, chat, in_group
        self.entry, self.key = opened.entry, (chat, opened.entry.id)
        self._stored = sessions.get(db, *self.key)
        self._load(self._stored or Session(*self.key))
        self._writes: list[Write] = []
        self._taught = False
        self._shown: dict[int, Snapshot] = {}  # In this event, so not yet stored.
        stored = sessions.decode_wishes(self._wishes)
        if stored and not set(self.wishes) <= set(stored):  # They followed a reworded header.
            self.want(wishes=self.wishes)

    @cached_property
    def answers(self) -> list[StoredAnswer]:
        return answers.of(self.db, *self.key)

    @cached_property
    def marks(self) -> dict[str, Mark]:
        return answers.marks(self.db, *self.key)

    @cached_property
    def notes(self) -> list[ItemNote]:
        return notes.of(self.db, *self.key)

    @cached_property
    def advisor(self) -> Advisor:
        stored = sessions.decode_wishes(self._wishes)
        history = answers.history(self.answers, self.marks.values(), stored)
        return Advisor(self.space, self.opened.prior, history, self.opened.strategy)

    @property
    def limits(self) -> Limits:
        return unpack(self._limits, self.catalog)

    @property
    def wishes(self) -> Wishes:
        return in_force(sessions.decode_wishes(self._wishes), self.catalog)

    @property
    def memory(self) -> Memory:
        return memory.decode(self._context)

    @property
    def packed(self) -> Earlier:
        """The limits and wishes, for `restore`."""
        return Earlier(len(self.answers), self._limits, self._wishes)

    def column(self, name: str) -> Column | None:
        """One of the catalog's or an own one. Several places are labelled with their numbers."""
        column = own_columns.column_named(self.catalog, name)
        if column and own_columns.place_of(name):
            named = (x.column for said in (self.wishes, self.limits) for x in said)
            places = list(dict.fromkeys(filter(own_columns.place_of, (*named, name))))
            return replace(column, label=str(places.index(name) + 1) if places[1:] else "")
        return column

    def leading_columns(self) -> list[Column]:
        """The price, then the other attributes by how much they matter to this chat."""
        weighed = zip(self.advisor.columns, self.advisor.belief.importance().tolist(), strict=True)
        ordered = sorted(weighed, key=lambda x: (not x[0].is_price, -x[1]))
        own = {c.name: self.column(own_columns.shown_as(c.name)) for c in self.advisor.own}
        return list(dict.fromkeys(own.get(c.name) or c for c, _ in ordered))

    def marked(self, kind: MarkKind) -> list[Snapshot]:
        """As they were when marked, under today's ids. A price in another unit is left out."""
        found = []
        for item_id, mark in self.marks.items():
            item, price = replace(mark.shown.item, id=item_id), self.catalog.price
            if price and mark.unit not in (None, price.unit):
                item = replace(item, values=item.values | {price.name: None})
            found += [Snapshot(mark.shown.id, item)] if mark.kind is kind else []
        return found

    def allowed(self) -> Mask:
        """Within the limits and not hidden."""
        mask = self.opened.within(self._limits)
        rows = self.catalog.rows
        if hidden := [rows[item.id] for _, item in self.marked(MarkKind.HIDDEN) if item.id in rows]:
            mask = mask.copy()
            mask[hidden] = False
        return mask

    def current(self, item: Item) -> Item | None:
        """Today's version of an item, if it is still listed."""
        row = self.catalog.rows.get(item.id)
        return None if row is None else self.advisor.item(row)

    def latest(self, item: Item) -> Item:
        """Today's version of an item or, if it has gone, this one."""
        return self.current(item) or as_read_now(self.catalog, item)

    def with_own(self, item: Item) -> Item:
        """Another version of a listed item, with the values of this chat's own columns."""
        return replace(item, values=self.latest(item).values | item.values)

    def show(self, item: Item) -> Snapshot:
        """Keeps the item as it is now, so that a button can refer to it."""
        snapshot = snapshot_of(self, item)
        self._shown[snapshot.id] = snapshot
        self.write(partial(shown.add, catalog=self.entry.id, shown=snapshot))
        return snapshot

    def recall(self, shown_id: int | None) -> Snapshot | None:
        if shown_id is None:
            return None
        return self._shown.get(shown_id) or shown.get(self.db, self.entry.id, shown_id)

    def want(self, limits: Limits | None = None, wishes: Wishes | None = None) -> None:
        """Replaces those in force. The others are kept, in case their columns come back."""
        if limits is not None:
            self._set_limits(repack(self._limits, self.catalog, limits))
        if wishes is not None:
            stored = sessions.decode_wishes(self._wishes)
            dormant = [wish for wish in stored if not in_force((wish,), self.catalog)]
            self._set_wishes(msgspec.json.encode((*dormant, *wishes)[-MOST_WISHES:]))

    def look_at(self, space: Space) -> None:
        """Takes each item's offer from this space, as a group does from all its members'."""
        self.space, self.catalog = space, space.catalog
        if "advisor" in vars(self) and self.advisor.space is not space:
            del self.advisor

    def restore(self, earlier: Earlier) -> None:
        self._set_limits(earlier.limits)
        self._set_wishes(earlier.wishes)

    def remember(self, **changes: Any) -> None:
        self._context = msgspec.json.encode(msgspec.structs.replace(self.memory, **changes))

    def save_answer(self, new: StoredAnswer) -> None:
        """In place of any at its position."""
        others = [stored for stored in self.answers if stored.position != new.position]
        self._set_answers(sorted([*others, new], key=lambda stored: stored.position))
        self.write_own(answers.save, new)

    def remove_answer(self, old: StoredAnswer) -> None:
        self._set_answers([stored for stored in self.answers if stored is not old])
        self.write_own(answers.remove, old.position)

    def mark(self, item: Snapshot, kind: MarkKind | None, *, teaches: bool = False) -> None:
        """Saves or hides an item; None takes either back."""
        old = self.marks.pop(item.item.id, None)
        if kind is None:
            self.write_own(answers.remove_mark, item.item.id)
        else:
            new = self.marks[item.item.id] = Mark(kind, item, self.catalog.price_unit, teaches)
            self.write(partial(shown.add, catalog=self.entry.id, shown=item))  # Not pruned now.
            self.write_own(answers.save_mark, new)
        if teaches or (old and old.teaches):
            self._relearn()

    def reset(self) -> None:
        """Back to the opening. What was saved stays."""
        for stored in self.answers:
            self.remove_answer(stored)
        for item in self.marked(MarkKind.HIDDEN):
            self.mark(item, None)
        self.marks = {x: mark._replace(teaches=False) for x, mark in self.marks.items()}
        self.write_own(answers.stop_teaching)
        self._load(Session(*self.key))
        self._relearn()

    def estimates(self) -> Estimates:
        """As stored, unless the answers or the prior have changed since."""
        stored = None if self._taught else estimates.get(self.db, *self.key)
        if stored and stored.prior == self.entry.prior:
            return stored
        return estimate(
            self.entry.prior, self.opened.prior, self.advisor.history, self.advisor.belief
        )

    def write(self, write: Write) -> None:
        self._writes.append(write)

    def write_own(self, save: Callable[..., object], *values: object) -> None:
        """`save(db, chat, catalog, *values)`. Were it to hold `self`, the cycle would keep a
        replaced catalog in memory."""
        key = self.key
        self.write(lambda db: save(db, *key, *values))

    def writes(self) -> list[Write]:
        writes = list(self._writes)
        session = self.course.session._replace(
            limits=self._limits, wishes=self._wishes, context=self._context
        )
        if session != self._stored:
            store = sessions.change if self._stored else sessions.save
            writes.insert(0, partial(store, session=session))
        if self._taught:
            fitted = self.estimates()
            writes.append(lambda db: estimates.save(db, *self.key, fitted))
        return writes

    def _load(self, session: Session) -> None:
        self.course = Course(session)
        self._wishes, self._context = session.wishes, session.context
        self._set_limits(session.limits)

    def _set_limits(self, packed: bytes) -> None:
        self._limits = packed
        self.look_at(self.opened.space_within(packed))

    def _set_wishes(self, packed: bytes) -> None:
        if packed != self._wishes:
            self._wishes = packed
            self._relearn()

    def _set_answers(self, new: list[StoredAnswer]) -> None:
        self.answers = new
        self.course.count(sum(stored.choice.answer is not Answer.SKIP for stored in new))
        self._relearn()

    def _relearn(self) -> None:
        self._taught = True
        self.__dict__.pop("advisor", None)


def snapshot_of(visit: Visit, item: Item) -> Snapshot:
    """Without the chat's own columns, which would give away its places. Every version that was
    ever shown is kept, so a long text is cut."""
    shared = {name: _cut(x) for name, x in item.values.items() if name in visit.catalog.cells}
    return shown.snapshot(visit.entry.id, replace(item, values=shared))


def _cut(value: Value) -> Value:
    return value[:LONGEST_KEPT] if isinstance(value, str) else value
