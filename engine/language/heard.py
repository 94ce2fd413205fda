"""What a message turned out to say."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.catalog.limits import Limit, Limits
from engine.catalog.wishes import Wish, Wishes

Saying = Literal[
    "left", "right", "same", "skip", "neither", "thanks", "hello", "top", "next", "undo", "help",
    "alerts-off", "alerts-all",
]  # fmt: skip


class Doubt(NamedTuple):
    """A number that fits two columns."""

    text: str
    options: tuple[Limit | Wish, Limit | Wish]  # The likelier first.


class Problem(NamedTuple):
    """A column with a value that it cannot have."""

    code: str  # Such as "limit-no-number".
    column: str
    text: str  # The value, as typed.


class Subject(NamedTuple):
    """The items that a request is about. With neither field, it is about whatever is in view."""

    numbers: tuple[int, ...] = ()  # Places in the list, from 1.
    rows: tuple[int, ...] = ()  # Items whose name was typed.


@dataclass(frozen=True)
class Similar:
    """A request for items like another, as in "like #2 but newer"."""

    subject: Subject
    changes: Wishes = ()


@dataclass(frozen=True)
class Compare:
    subject: Subject


@dataclass(frozen=True)
class Details:
    subject: Subject


@dataclass(frozen=True)
class MarkItems:
    """A request to save or hide items, as in "save 1" and "seen 2 already"."""

    subject: Subject
    how: str  # "save", "hide" or "seen".


@dataclass(frozen=True)
class Ask:
    """A question. It changes nothing."""

    subject: Subject
    topics: frozenset[str] = frozenset()  # Of a language's [topics] table, or "term".
    columns: tuple[str, ...] = ()
    levels: Limits = ()  # The levels that it names, such as a size.
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Say:
    what: Saying


Request = Similar | Compare | Details | MarkItems | Ask | Say


class Heard(NamedTuple):
    limits: Limits = ()  # A limit that asks for nothing removes the one on its column.
    wishes: Wishes = ()
    doubts: tuple[Doubt, ...] = ()
    request: Request | None = None
    unread: tuple[str, ...] = ()  # The parts of the text that were not used, as typed.
    problems: tuple[Problem, ...] = ()  # Their words are in `unread` too.
    withdrawn: Wishes = ()  # As by "forget the balcony".
    wants_alerts: bool = False  # As by "tell me if".
    answer: str = ""  # A language model's answer from general knowledge.
    failure: str = ""  # Why the language model was of no help.

    @property
    def changes_wants(self) -> bool:
        return bool(self.limits or self.wishes or self.withdrawn)
