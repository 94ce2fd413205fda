"""What a person has told us. Every estimate is a pure function of a prior and a History."""

from enum import StrEnum
from typing import NamedTuple

from engine.catalog.model import Item
from engine.catalog.wishes import Wishes, WishKind


class Answer(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    SAME = "same"
    SKIP = "skip"
    NEITHER = "neither"  # Buttons carry positions, so new answers go last.


class Question(NamedTuple):
    left: Item
    right: Item


class Card(NamedTuple):
    """A question as it is shown. Columns go by name."""

    left: Item
    right: Item
    lines: tuple[str, ...]
    reasons: tuple[tuple[str, ...], tuple[str, ...]]  # Offered for the left, and for the right.


class Choice(NamedTuple):
    """An answered question, with the items as they were shown."""

    left: Item
    right: Item
    answer: Answer
    lines: tuple[str, ...] | None = None  # The columns that were shown; None for all.
    because: str | None = None  # The column that decided it.
    offered: tuple[str, ...] = ()  # The columns that the chosen side had a button for.

    @property
    def has_winner(self) -> bool:
        return self.answer in (Answer.LEFT, Answer.RIGHT)


class History(NamedTuple):
    choices: tuple[Choice, ...] = ()
    rejected: tuple[Item, ...] = ()  # Marked "not for me".
    wishes: Wishes = ()
    liked: tuple[Item, ...] = ()  # Saved after an alert announced them.


def winner_first(choice: Choice) -> tuple[Item, Item]:
    left, right = choice[:2]
    return (right, left) if choice.answer == Answer.RIGHT else (left, right)


def named_columns(history: History) -> set[str]:
    """The columns that a person gave as reasons or wished for. A model's wishes do not count."""
    wished = {x.column for x in history.wishes if x.kind is not WishKind.IGNORE and not x.need}
    return wished | {choice.because for choice in history.choices if choice.because}
