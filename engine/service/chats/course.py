"""Where a chat is in its questions. Only the steps named here change that.

opening ──> asking ──> results ──> extra
   ^          ^  an answer undone, or another kind of product
   └─ everything taken back, or new items on a short list
"""

from typing import Any

from engine.learning.picker import ENOUGH_ANSWERS
from engine.store.answers import CardLayout, layout
from engine.store.sessions import Session, Stage

MOST_ANSWERS = 15  # Before the results appear, settled or not.


class Course:
    def __init__(self, session: Session) -> None:
        self._at = session

    @property
    def session(self) -> Session:
        return self._at

    @property
    def answered(self) -> int:
        """Skips do not count."""
        return self._at.answered

    @property
    def is_opening(self) -> bool:
        return self._at.stage == Stage.OPENING

    @property
    def is_at_results(self) -> bool:
        return self._at.stage == Stage.RESULTS

    @property
    def is_new_round(self) -> bool:
        return self.answered == self._at.answered_before

    @property
    def is_settled(self) -> bool:
        return self._at.settled >= 1

    @property
    def progress(self) -> float:
        """From 0 to 1, when it is time for the results. Only taking something back lowers it."""
        return self._at.progress

    @property
    def answers_needed(self) -> int:
        """Before the top is more than a guess, and alerts begin."""
        return 0 if self.progress >= 1 else max(0, ENOUGH_ANSWERS - self.answered)

    def is_open(self, question: int) -> bool:
        return question == self._at.question

    def start_asking(self) -> None:
        self._move(Stage.OPENING, Stage.ASKING)

    def finish(self) -> None:
        self._move(Stage.ASKING, Stage.RESULTS)

    def keep_going(self) -> None:
        self._move(Stage.RESULTS, Stage.EXTRA)

    def deal(self, question: int, left: int, right: int, drawn: CardLayout) -> None:
        self._set(question=question, left_item=left, right_item=right, card=drawn.pack())

    def show_all_lines(self) -> None:
        """The answer is then about the whole items."""
        self._set(card=layout(self._at.card)._replace(lines=None).pack())

    def close_card(self) -> None:
        self._set(question=None, card=None)

    def count(self, answered: int) -> None:
        self._set(answered=answered)

    def advance(self, settled: float) -> None:
        """After a question was picked, which also tells how settled the top is."""
        by_count = (self.answered - self._at.answered_before) / MOST_ANSWERS
        self._set(settled=settled, progress=min(1.0, max(self.progress, settled, by_count)))

    def reconsider(self) -> None:
        """The open question and the verdict on the top were for other wishes."""
        self._set(question=None, card=None, settled=0)

    def step_back(self) -> None:
        """After an answer was undone."""
        stage = Stage.EXTRA if self._at.stage == Stage.EXTRA else Stage.ASKING
        self._set(stage=stage, settled=0, progress=0)

    def back_to_opening(self) -> None:
        self._set(stage=Stage.OPENING, progress=0)

    def start_another_kind(self) -> None:
        stage = Stage.OPENING if self.is_opening else Stage.ASKING
        self._set(stage=stage, progress=0, answered_before=self.answered)

    def go_on_for_group(self) -> None:
        """One's own favourite may be clear after fewer answers than a group needs."""
        if not self.is_opening and self.answered < MOST_ANSWERS:
            self._set(stage=Stage.ASKING, settled=0, progress=self.answered / MOST_ANSWERS)

    def ask_again(self, cards: int) -> None:
        """A short round, of at most so many cards."""
        self.reconsider()
        self.back_to_opening()
        self._set(answered_before=self.answered - max(0, MOST_ANSWERS - cards))

    def _move(self, old: Stage, new: Stage) -> None:
        if self._at.stage == old:
            self._set(stage=new)

    def _set(self, **changes: Any) -> None:
        self._at = self._at._replace(**changes)
