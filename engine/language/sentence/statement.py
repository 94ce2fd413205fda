"""One thing that a message says, and the moods in which it is said.

A mood is what a marker such as "not" or "prefer" says, or one that the reader adds:

    unclear      it may not be a request at all, so it is left unread
    loose        it is a request, but not surely a limit, so it becomes a wish
    searched     items also have its words in their titles, so it is searched for too
    or           the next in its list is an alternative
    also         it adds to the levels that are allowed already, which `instead` replaces
    labelled     as in "fuel: diesel"
    lifted       as in "price: any"
    comparative  as in "cheaper"
    too          as in "too heavy", which a "not" does not turn round
"""

from dataclasses import dataclass, field
from enum import Enum, auto

from engine.catalog.limits import Limit
from engine.catalog.model import Column
from engine.catalog.wishes import Wish
from engine.language.amounts.bounds import Placement
from engine.language.heard import Problem
from engine.language.words.parts import Part
from engine.notation.quantity import Quantity

NEGATIONS = frozenset({"not", "without", "ruled-out", "dislike"})
SOFT = frozenset({"prefer", "if-possible", "dislike"})
IMPORTANCE = frozenset({"matters", "ignore", "needless", "any", "lift"})
MARKERS = NEGATIONS | SOFT | IMPORTANCE | {"must", "needed", "tolerated", "for"}
PAUSES = ("stop", "comma", "but")
SEPARATORS = (*PAUSES, "and", "or", "with")
NEAR = 5  # Characters between two statements that leave room for a "de" or an "an", but no verb.


class Form(Enum):
    LEVEL = auto()  # "diesel"
    BOUND = auto()  # "under 20k"
    WISH = auto()  # "low mileage"
    COLUMN = auto()  # "colour", or "a garage"
    WORD = auto()  # "balcony", or anything that was not understood.


@dataclass(eq=False)
class Statement:
    form: Form
    parts: list[Part]
    columns: list[Column] = field(default_factory=list)  # What it is about, likeliest first.
    claim: Limit | Wish | None = None
    placements: list[Placement] = field(default_factory=list)  # Of a bound. Two make a doubt.
    problem: Problem | None = None
    moods: set[str] = field(default_factory=set)  # The meanings of the markers that apply.
    markers: list[Part] = field(default_factory=list)

    @property
    def start(self) -> int:
        return min(part.start for part in (*self.parts, *self.markers))

    @property
    def end(self) -> int:
        return max(part.end for part in (*self.parts, *self.markers))

    @property
    def quantity(self) -> Quantity | None:
        return next((part.quantity for part in self.parts if part.quantity), None)

    def as_words(self) -> None:
        """Turns it into plain words, once it proves to be about no column."""
        self.form, self.columns, self.claim, self.placements = Form.WORD, [], None, []


Node = Statement | Part  # A part that is left is a marker, a conjunction or a pause.


def says(node: object, *meanings: str) -> bool:
    return isinstance(node, Part) and node.any_of(*meanings)
