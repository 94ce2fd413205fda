"""What one message is read against."""

from dataclasses import dataclass

import numpy as np

from engine.catalog import own_columns
from engine.catalog.cells import Rows
from engine.catalog.limits import Bound, Limit, Limits, Mask
from engine.catalog.model import Catalog, Column, Role
from engine.catalog.stems import stem
from engine.catalog.wishes import Wishes
from engine.catalog.word_index import WordIndex, stems_of, title_index, word_index
from engine.language.heard import Problem
from engine.language.words.lexicon import LEVEL_ROLES, Lexicon
from engine.language.words.parts import Part, at
from engine.language.words.phrasebook import Sense, phrasebook

_PROBLEMS = {Role.COORDINATES: "limit-ask-pin", Role.YES_NO: "limit-yes-or-no"}


@dataclass(frozen=True)
class Scope:
    catalog: Catalog
    lexicon: Lexicon
    text: str
    limits: Limits  # The limits in force.
    wishes: Wishes  # The wishes in force.
    asked: Column | None
    distance: Column | None  # To the place that was given last.

    @property
    def index(self) -> WordIndex:
        """It may have to be built first, so only the rules that need it ask for it."""
        return word_index(self.catalog)

    def column(self, name: str) -> Column:
        return own_columns.named(name) or self.lexicon.columns[name]

    def named(self, part: Part) -> list[Column]:
        """The columns that a part may name, best first."""
        found = [self.lexicon.columns[name] for name in part.columns]
        is_pin = bool(found) and found[0].role is Role.COORDINATES
        is_place = is_pin or part.meaning("columns") == "distance"
        return [self.distance] if self.distance and is_place else found

    def of_concept(self, concept: str) -> list[Column]:
        if concept == "distance" and self.distance:
            return [self.distance]
        return list(map(self.column, self.lexicon.named("", [Sense("columns", concept)])))

    def of_quality(self, quality: str | None) -> list[tuple[Column, int]]:
        """The columns that an adjective may be about, best first, and which way it points."""
        found: dict[Column, int] = {}
        for concept, sign in phrasebook().signed("qualities", quality).items() if quality else ():
            ranked = (x for x in self.of_concept(concept) if x.has_order)
            if column := min(ranked, key=lambda column: bool(column.order), default=None):
                found.setdefault(column, sign)
        return list(found.items())

    def having(self, column: Column) -> Limit | None:
        """The limit that the column's name alone asks for, as "a garage" does."""
        sizes = self.lexicon.sizes.get(column.name)
        if column.role is Role.YES_NO:
            return Limit(column.name, wanted=(True,))
        if absent := self.lexicon.absent.get(column.name):
            return Limit(column.name, unwanted=absent)
        is_optional = sizes and sizes.is_optional and column.direction
        return Limit(column.name, low=Bound(1.0)) if is_optional else None

    def typed(self, *parts: Part) -> str:
        return self.text[parts[0].start : parts[-1].end]

    def problem(self, column: Column, *value: Part) -> Problem:
        code = "limit-no-level" if column.role in LEVEL_ROLES else "limit-no-number"
        return Problem(_PROBLEMS.get(column.role, code), column.name, self.typed(*value))

    def titled(self, *parts: Part) -> Rows:
        """The rows of the items whose titles have these words in a row."""
        rows = title_index(self.catalog).find(stems_of(" ".join(part.words for part in parts)))
        return rows[np.diff(rows, prepend=-1) > 0] if len(rows) > 1 else rows

    def in_titles(self, part: Part) -> bool:
        return all(map(title_index(self.catalog).knows, stems_of(part.words)))

    def in_texts(self, part: Part) -> bool:
        return part.is_item_word or self.index.knows(stem(part.words))

    def spelled(self, part: Part, among: Mask | None = None) -> str | None:
        """The part as these items write it, which may be in another language. None if none does."""
        typed = self.typed(part).casefold()
        own = typed if stems_of(typed) == stems_of(part.words) else part.words
        things = phrasebook().listed("lists", "things")
        concepts = (x for x in part.senses if x.table == "values" or x.meaning in things)
        others = (x for sense in concepts for x in phrasebook().spellings[sense] if len(x) > 2)
        return next((x for x in (own, *others) if self.index.share(x, among)), None)

    def with_names(self, parts: list[Part]) -> list[Part]:
        """Takes a word's meaning away where titles use it in a name, as in "night light"."""
        named = list(parts)
        for place, part in enumerate(parts):
            pairs = (at(parts, place - 1), part), (part, at(parts, place + 1))
            is_small = (part.senses or part.columns) and not (part.is_level or part.hints("firm"))
            run = parts[place - 1 : place + 2] if part.any_of("not", "is") else []
            is_quoted = run[2:] and self.titled(*run).size  # As in "Waiting Is Not Easy".
            if is_quoted or (is_small and any(self._is_name(*pair) for pair in pairs)):
                named[place] = Part(part.tokens, is_item_word=True)
        return named

    def _is_name(self, first: Part, second: Part) -> bool:
        has_noun = any(x.is_unknown or x.meaning("nouns") for x in (first, second))
        if not has_noun or second.start != first.end + 1 or {first.kind, second.kind} != {"word"}:
            return False
        if min(len(first.words), len(second.words)) < 3:
            return self.index.knows(first.words + second.words)  # "Go Pro"
        if self.text[first.end] == "-" or all(x.tokens[0].is_capital for x in (first, second)):
            return bool(self.index.having(stems_of(self.typed(first, second))).size)
        is_column = max((*first.columns.values(), *second.columns.values(), 0)) >= 0.9
        return not is_column and bool(self.titled(first, second).size)
