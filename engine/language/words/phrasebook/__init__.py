"""The phrases that people type. All languages are heard at once, since people mix them.

A language's file has these tables, each from a meaning to its phrases:

    grammar, sayings, topics    small words, whole replies, and what a question may be about
    hints                       looked for only where they matter, so they take no word away
    numbers, ordinals           "two", "second"
    scales, units               what `engine.notation` leaves out: phrases, inflected forms, and
                                words that mean something else in a file
    rewrites                    phrases that are read as others
    qualities                   adjectives, which concepts.toml ties to columns
    columns, values, nouns      everyday concepts, by which a word finds another language's

The last four match with any ending. The others match as written, or after `~` with any ending.
Its [patterns] are matched against folded words, which have no accents.
"""

import re
import tomllib
from collections import defaultdict
from functools import lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from engine.language.words.tokens import Token, key_of, tokenize
from engine.notation.numbers import SCALES

LANGUAGES = ("en", "es", "ru")
CONCEPTS = ("columns", "values", "nouns")


class Sense(NamedTuple):
    table: str
    meaning: str


class Phrasebook:
    def __init__(self) -> None:
        self.languages = {name: _load(name) for name in LANGUAGES}
        self.shared = _load("concepts")  # That file says what each of its entries is for.
        self.written = defaultdict[str, list[Sense]](list)  # By a phrase's words.
        self.inflected = defaultdict[str, list[Sense]](list)  # By its keys.
        self.concepts = defaultdict[str, list[Sense]](list)  # What a catalog's own words may mean.
        self.spellings = defaultdict[Sense, list[str]](list)  # Of each concept.
        self.openings: set[str] = set()  # Words and keys that begin a longer phrase.
        self.small_words: set[str] = set()  # The single words of the grammar table.
        self.telling_words: list[str] = []  # Those that are worth finding despite a typo.
        numbers = self.languages["en"]["numbers"].items()  # "Two-story" is keyed as "2 story".
        self._numerals = {word: x for x, words in numbers for word in _phrases(words)}
        self.origins = {y: x for x, makes in self.shared["origins"].items() for y in makes.split()}
        patterns = [tables["patterns"] for tables in self.languages.values()]
        self._patterns = {x: re.compile("|".join(own[x] for own in patterns)) for x in patterns[0]}
        for meaning, signs in self.shared["signs"].items():
            for sign in signs.split(" "):
                self.written[sign].append(Sense("grammar", meaning))
        for word, scale in SCALES.items():
            self._enter(Sense("scales", f"{scale:.0f}"), word, typed=True)
        for name, tables in (self.languages | {"catalogs": _load("catalogs")}).items():
            for table in (x for x in tables if x not in ("decimal_mark", "patterns", "examples")):
                for meaning, phrases in tables[table].items():
                    for phrase in _phrases(phrases):
                        self._enter(Sense(table, meaning), phrase, typed=name in LANGUAGES)

    def keys(self, tokens: list[Token]) -> list[str]:
        return [self._numerals.get(token.word) or key_of(token.word) for token in tokens]

    def fits(self, pattern: str, words: str) -> bool:
        """Whether the words fit this one of any language's [patterns]."""
        return self._patterns[pattern].search(words) is not None

    def listed(self, table: str, name: str) -> list[str]:
        return list(self.shared[table].get(name, "").split())

    def signed(self, table: str, name: str) -> dict[str, int]:
        return {x[1:]: 1 if x[0] == "+" else -1 for x in self.listed(table, name)}

    def _enter(self, sense: Sense, phrase: str, typed: bool) -> None:
        tokens = [token for token in tokenize(phrase) if token.kind != "sign"]
        words, keys = [token.word for token in tokens], self.keys(tokens)
        if sense.table in CONCEPTS:
            self.concepts[" ".join(keys)].append(sense)
            self.spellings[sense].append(phrase)
        if not typed:
            return
        if sense.table in (*CONCEPTS, "qualities") or phrase[0] == "~":
            self.inflected[" ".join(keys)].append(sense)
        else:
            self.written[" ".join(words)].append(sense)
        self.openings.update(" ".join(x[:end]) for x in (words, keys) for end in range(1, len(x)))
        if len(words) == 1 and sense.table == "grammar":
            self.small_words.add(words[0])
        is_small = sense.table == "hints" or sense.meaning == "filler"
        if len(words) == 1 and (not is_small or len(phrase) > 6):
            self.telling_words.append(words[0])


phrasebook = lru_cache(maxsize=1)(Phrasebook)


def _phrases(listed: str) -> list[str]:
    return [phrase.strip() for phrase in listed.split(",")]


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))
