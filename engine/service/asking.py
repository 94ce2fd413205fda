"""The question that is on a chat's card, and when to stop asking."""

import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.catalog import limits
from engine.catalog.limits import Limit, Mask
from engine.learning.answers import Answer
from engine.learning.picker import Pick, pick
from engine.service.visit import Visit
from engine.store import shown
from engine.store.sessions import Stage
from engine.store.shown import Shown

ENOUGH_ANSWERS = 8  # Before results appear by themselves or alerts are sent.
MOST_ANSWERS = 15
LONGEST_HISTORY = 1000  # Every tap reads all of a chat's answers, while other chats wait.


class Card(NamedTuple):
    question: int  # Random and never reused, so a tap on an old card matches nothing.
    left: Shown
    right: Shown


@dataclass(frozen=True)
class Picking:
    budget_ms: float
    observe: Callable[[float, bool], None]  # Told each pick's seconds, and if the deadline cut it.


def ask(visit: Visit, picking: Picking) -> Card | None:
    """The open question if it still stands, else a new one. None when none is left."""
    card = _open_card(visit)
    if card and _stands(visit, card):
        return card
    picked = _pick(visit, picking) if len(visit.answers) < LONGEST_HISTORY else None
    if picked is None:
        visit.session = visit.session._replace(question=None)
        return None
    visit.session = visit.session._replace(settled=picked.settled)
    left, right = (visit.show(visit.catalog.item(row)) for row in (picked.left, picked.right))
    return _deal(visit, left, right)


def answer(visit: Visit, question: int, given: Answer) -> bool:
    """False, and nothing changes, unless `question` is the open one."""
    card = _open_card(visit)
    if card is None or card.question != question:
        return False
    visit.add_answer(*card, given)
    visit.session = visit.session._replace(question=None)
    return True


def undo(visit: Visit, picking: Picking) -> bool:
    """Takes back the last answer and opens its pair again. False if there is none."""
    if not visit.answers:
        return False
    last = visit.answers[-1]
    visit.remove_answer(last)
    picked = _pick(visit, picking)
    stage = Stage.EXTRA if visit.session.stage == Stage.EXTRA else Stage.ASKING
    visit.session = visit.session._replace(stage=stage, settled=picked.settled if picked else 0)
    _deal(visit, Shown(last.left_item, last.choice.left), Shown(last.right_item, last.choice.right))
    return True


def progress(visit: Visit) -> float:
    """From 0 to 1, when it is time for the results."""
    answered = visit.session.answered
    settled = min(visit.session.settled, answered / ENOUGH_ANSWERS)
    return min(1.0, max(settled, answered / MOST_ANSWERS))


def kinds(visit: Visit) -> list[tuple[str, int]]:
    """The kinds of product within the limits, with their sizes, largest first."""
    kind = visit.catalog.kind
    return limits.levels(visit.catalog, kind, visit.allowed()).most_common() if kind else []


def _open_card(visit: Visit) -> Card | None:
    session = visit.session
    if session.question is None:
        return None
    left, right = visit.recall(session.left_item), visit.recall(session.right_item)
    return Card(session.question, left, right) if left and right else None


def _stands(visit: Visit, card: Card) -> bool:
    allowed, rows = visit.allowed(), visit.catalog.rows
    return all(
        (now := visit.current(then.item))
        and allowed[rows[now.id]]
        and shown.snapshot(visit.stock.entry.id, now).id == then.id
        for then in (card.left, card.right)
    )


def _deal(visit: Visit, left: Shown, right: Shown) -> Card:
    card = Card(secrets.randbits(40), left, right)
    visit.session = visit.session._replace(
        question=card.question, left_item=left.id, right_item=right.id
    )
    return card


def _pick(visit: Visit, picking: Picking) -> Pick | None:
    stock, history, seed = visit.stock, visit.history, abs(visit.chat)
    for allowed in _comparable(visit):
        if stock.strategy:
            rng = np.random.default_rng([seed, len(history.choices)])
            pair = stock.strategy.pick(history, allowed, rng)
            picked = pair and Pick(pair[0], pair[1], settled=0.0, timed_out=False)
        else:
            belief, started = visit.belief, time.perf_counter()
            picked = pick(
                stock.space,
                belief,
                history,
                allowed=allowed,
                seed=seed,
                budget_ms=picking.budget_ms,
            )
            picking.observe(time.perf_counter() - started, bool(picked and picked.timed_out))
        if picked:
            return picked
    return None


def _comparable(visit: Visit) -> Iterator[Mask]:
    """Sets of items to draw a pair from. A pair never mixes kinds; several kinds take turns."""
    allowed, column, among = visit.allowed(), visit.catalog.kind, kinds(visit)
    if column is None or not among:
        yield allowed
        return
    turn = len(visit.answers) % len(among)
    for kind, _ in among[turn:] + among[:turn]:
        yield allowed & visit.stock.within(limits.pack((Limit(column.name, wanted=(kind,)),)))
