"""The question that is on a chat's card, and when to stop asking."""

import secrets
import time
from enum import Enum, auto
from typing import NamedTuple

from engine.catalog import own_columns
from engine.catalog.model import Item, Value
from engine.learning.history import Answer
from engine.learning.picker import Pick
from engine.service.chats.narrowing import kind_limits, open_kinds
from engine.service.chats.visit import Visit, snapshot_of
from engine.service.core import Picking
from engine.service.groups import questions as group_questions
from engine.service.shops import demand
from engine.store.answers import CardLayout, StoredAnswer, layout
from engine.store.shown import Snapshot

LONGEST_HISTORY = 1000  # Every tap reads all of a chat's answers, while other chats wait.


class OpenCard(NamedTuple):
    question: int  # Random and never reused, so a tap on an old card matches nothing.
    left: Snapshot
    right: Snapshot
    layout: CardLayout

    @property
    def items(self) -> tuple[Item, Item]:
        """With the values of the chat's own columns."""
        return self.layout.choice(self.left.item, self.right.item, Answer.SKIP, None)[:2]


class Step(Enum):
    """What comes next, when it is not a card."""

    KIND = auto()
    SENTENCE = auto()
    SETTLED = auto()  # Results, since the top has settled,
    ENOUGH = auto()  # or there have been enough answers,
    EXHAUSTED = auto()  # or no question is left.


def next_step(visit: Visit, picking: Picking, *, insist: bool = False) -> OpenCard | Step:
    """With `insist` it is a card, if there is one."""
    course = visit.course
    if course.is_opening and not insist:
        if open_kinds(visit):
            return Step.KIND
        if _has_yet_to_say(visit):
            demand.note_step(visit, demand.Milestone.STARTED)
            return Step.SENTENCE
    course.start_asking()
    card = ask(visit, picking)
    if visit.answers and (course.progress >= 1 or not (card or visit.limits)):
        course.finish()
    if insist:
        course.keep_going()
    if card is None:
        return Step.EXHAUSTED
    if course.is_at_results:
        return Step.SETTLED if course.is_settled else Step.ENOUGH
    if visit.memory.listed or visit.memory.focus:
        visit.remember(listed={}, focus=None)
    return card


def ask(visit: Visit, picking: Picking) -> OpenCard | None:
    """The open question if it still stands, else a new one. None when none is left."""
    card = open_card(visit)
    if card and _stands(visit, card):
        return card
    picked = _pick(visit, picking) if len(visit.answers) < LONGEST_HISTORY else None
    if picked is None:
        visit.course.close_card()
        return None
    if visit.course.is_new_round:
        demand.note_step(visit, demand.Milestone.STARTED)
    drawn = visit.advisor.card(visit.advisor.item(picked.left), visit.advisor.item(picked.right))
    own = _own_values(drawn.left), _own_values(drawn.right)
    left, right = visit.show(drawn.left), visit.show(drawn.right)
    return _deal(visit, left, right, CardLayout(drawn.lines, drawn.reasons, own))


def answer(visit: Visit, given: Answer, question: int | None = None, reason: int = 0) -> bool:
    """False, and nothing changes, unless `question` is the open one. None means that one.

    `reason` counts from 1 among those that the chosen side offered.
    """
    card = open_card(visit)
    if card is None or question not in (None, card.question):
        return False
    offered = card.layout.choice(card.left.item, card.right.item, given, None).offered
    if reason not in range(len(offered) + 1):
        return False
    choice = card.layout.choice(card.left.item, card.right.item, given, (None, *offered)[reason])
    position = visit.answers[-1].position + 1 if visit.answers else 0
    sides, drawn = (card.left.id, card.right.id), visit.course.session.card
    visit.save_answer(
        StoredAnswer(position, card.question, *sides, int(time.time()), drawn, choice)
    )
    visit.course.close_card()
    return True


def open_card(visit: Visit) -> OpenCard | None:
    session = visit.course.session
    if session.question is None:
        return None
    left, right = visit.recall(session.left_item), visit.recall(session.right_item)
    return OpenCard(session.question, left, right, layout(session.card)) if left and right else None


def was_just_answered(visit: Visit, question: int) -> bool:
    return bool(visit.answers) and visit.answers[-1].question == question


def undo(visit: Visit, picking: Picking) -> bool:
    """Takes back the last answer and opens its pair again. False if there is none."""
    if not visit.answers:
        return False
    last = visit.answers[-1]
    visit.remove_answer(last)
    visit.course.step_back()
    _pick(visit, picking)
    left, right = (
        Snapshot(last.left_item, last.choice.left),
        Snapshot(last.right_item, last.choice.right),
    )
    _deal(visit, left, right, layout(last.card))
    return True


def _own_values(item: Item) -> dict[str, Value]:
    return {name: value for name, value in item.values.items() if own_columns.named(name)}


def _has_yet_to_say(visit: Visit) -> bool:
    said = visit.wishes or len(visit.limits) > len(kind_limits(visit))
    return not said and bool(visit.catalog.attributes) and visit.allowed().sum() > 2


def _stands(visit: Visit, card: OpenCard) -> bool:
    allowed, rows = visit.allowed(), visit.catalog.rows
    return all(
        (now := visit.current(then.item))
        and allowed[rows[now.id]]
        and snapshot_of(visit, now).id == then.id
        for then in (card.left, card.right)
    )


def _deal(visit: Visit, left: Snapshot, right: Snapshot, drawn: CardLayout) -> OpenCard:
    card = OpenCard(secrets.randbits(40), left, right, drawn)
    visit.course.deal(card.question, left.id, right.id, drawn)
    return card


def _pick(visit: Visit, picking: Picking) -> Pick | None:
    started = time.perf_counter()
    picked = group_questions.pick(visit) or visit.advisor.pick(
        visit.allowed(), abs(visit.chat), picking.budget_ms
    )
    picking.observe(time.perf_counter() - started, bool(picked and picked.timed_out))
    if picked:
        visit.course.advance(picked.settled)
    return picked
