"""Which items have a word or a phrase in any of their text, and how well it describes them.

Each occurrence of a word is 32 bits, and those of one stem lie together, in rising order:

    [ the text's number | the word's place in it | whether the text denies it ]

A look-up takes time in proportion to the occurrences of its words, whatever the catalog's size.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from cachetools import LRUCache, cachedmethod
from numpy.typing import NDArray

from engine.catalog.cells import Mask, Rows
from engine.catalog.model import Catalog, Value
from engine.catalog.per_catalog import per_catalog
from engine.catalog.stems import fold, stem

_BATCH = 100_000  # Characters. Other threads get their turn between two calls on a batch.
_END, _PAUSE, _NO, _WITHOUT, _FREE, _ANY = range(6)  # The first numbers of a `_Numbering`.
_MARKS = {
    "\0": _END,
    ",": _PAUSE,
    **dict.fromkeys(("no", "нет"), _NO),
    **dict.fromkeys(("not", "without", "non", "sin", "sans", "ohne", "без", "не"), _WITHOUT),
    **dict.fromkeys(("kein", "keine", "keinen"), _WITHOUT),
    "free": _FREE,
    **dict.fromkeys(("a", "an", "any", "the", "un", "una"), _ANY),
}
_PLAIN = bytes(
    ord(",") if chr(x) in ".,;!?()|\n" else x if chr(x).isalnum() or not 0 < x < 128 else ord(" ")
    for x in range(256)
).lower()
SATURATION, LENGTH_SHARE = 1.2, 0.75  # BM25's usual k1 and b.
TITLE_WEIGHT = 2  # A word in the title counts as this many elsewhere.
SHORTEST_INSIDE = 5  # A shorter word is part of too many others to be looked for inside them.
KEPT_BYTES = 8_000_000
_WORD = re.compile(r"[\w\u0300-\u036f]+")


class _Numbering(dict[bytes, int]):
    """A number for each spelling, which those with one stem share."""

    def __init__(self) -> None:
        super().__init__({word.encode(): number for word, number in _MARKS.items()})
        self.stems = dict(_MARKS)

    def __missing__(self, spelling: bytes) -> int:
        self[spelling] = number = self.stems.setdefault(_stem(spelling), len(self.stems))
        return number


@dataclass(frozen=True, eq=False)
class Texts:
    """An index of some texts, which it knows by their numbers."""

    stems: dict[str, int]
    starts: NDArray[np.intp]  # Where each stem's occurrences begin.
    occurrences: NDArray[np.uint32]
    lengths: NDArray[np.intp]  # Of each text, in words.

    def knows(self, word_stem: str) -> bool:
        return len(self._of(word_stem)) > 0

    def find(self, phrase: Sequence[str], denied_too: bool = False) -> Rows:
        """A text's number for each time that it has these stems in a row, in rising order.
        "No balcony" has a balcony only with `denied_too`, or if the phrase itself denies it."""
        lists = sorted(enumerate(map(self._of, phrase)), key=lambda pair: len(pair[1]))
        if not lists or not len(lists[0][1]):
            return np.empty(0, np.intp)
        first, found = lists[0]
        if not (denied_too or denies(phrase)):
            found = found.compress(found & 1 == 0)
        for place, others in lists[1:]:
            wanted = (found >> 1) + np.uint32(place) - np.uint32(first)
            at = np.minimum(np.searchsorted(others, wanted << 1), len(others) - 1)
            found = found[others[at] >> 1 == wanted]
        return (found >> _shift(len(self.lengths))).astype(np.intp)

    def _of(self, word_stem: str) -> NDArray[np.uint32]:
        number = self.stems.get(word_stem, _END)
        return self.occurrences[self.starts[number] : self.starts[number + 1]]


@dataclass(frozen=True, eq=False)
class WordIndex:
    titles: Texts
    others: Texts  # The distinct cells of every other column that holds words.
    holders: NDArray[np.int32]  # The rows that hold each of `others`, one text after another.
    starts: NDArray[np.int32]  # Where each text's holders begin.
    slack: NDArray[np.float32]  # BM25's allowance for each item's length.
    vocabulary: str  # Every stem, with a space after it.
    _kept: LRUCache[object, NDArray[Any]] = field(
        default_factory=lambda: LRUCache(KEPT_BYTES, lambda array: array.nbytes + 1000)
    )

    def __len__(self) -> int:
        return len(self.slack)

    def knows(self, word_stem: str) -> bool:
        return self.titles.knows(word_stem) or self.others.knows(word_stem)

    def rarity(self, word_stem: str) -> float:
        return _rarity(len(self.having((word_stem,))), len(self))

    def having(self, phrase: tuple[str, ...]) -> NDArray[np.int32]:
        """The rows of the items that have these stems in a row."""
        return np.asarray(self._postings(phrase, False)[0])

    def share(self, phrase: str, among: Mask | None = None) -> float:
        """The share of these items that have the phrase as typed or, if none has, spelled in
        another way."""
        rows = self.having(stems_of(phrase))
        count = len(rows) if among is None else np.count_nonzero(among.take(rows))
        if not count:
            found = self.mentioning(phrase)
            count = np.count_nonzero(found if among is None else found & among)
        return int(count) / max(len(self) if among is None else int(np.count_nonzero(among)), 1)

    @cachedmethod(lambda self: self._kept, lambda _, phrase: ("mentioning", phrase))
    def mentioning(self, phrase: str) -> Mask:
        """The items that have the phrase, however it is spelled: "Go Pro" and "gopro" find each
        other, and "tausch" finds "Wohnungstausch"."""
        stems = stems_of(phrase)
        word = fold("".join(_WORD.findall(phrase)))[:40]
        spellings: list[tuple[str, ...]] = [(stem(word),)]
        spellings += [(stem(word[:at]), stem(word[at:])) for at in range(2, len(word) - 1)]
        # "Not able" is no spelling of "notable".
        known = (x for x in spellings if all(map(self.knows, x)) and denies(x) <= denies(stems))
        found = np.zeros(len(self), np.bool_)
        every = {stems, *known, *((longer,) for longer in self._compounds(stem(word)))}
        found[np.concatenate([self.titles.find(x) for x in every])] = True
        found[self._holding(np.concatenate([self.others.find(x) for x in every]))] = True
        return found

    @cachedmethod(lambda self: self._kept, lambda _, phrases: ("first of", phrases))
    def first_of(self, phrases: tuple[str, ...]) -> NDArray[np.int8]:
        """For each item, the place of the first of these that it mentions, or -1."""
        places = np.full(len(self), -1, np.int8)
        for place in reversed(range(len(phrases))):
            places[self.mentioning(phrases[place])] = place
        return places

    @cachedmethod(lambda self: self._kept, lambda _, words: ("scores", words))
    def scores(self, words: tuple[str, ...]) -> NDArray[np.float32]:
        """Each item's BM25 for a search. A rare word in a short text is worth about 5."""
        scores = np.zeros(len(self), np.float32)
        for word in words:
            np.add.at(scores, *self.matches(word, denies(words)))
        return scores

    def matches(self, word: str, denied_too: bool) -> tuple[Rows, NDArray[np.float32]]:
        """The rows that have one word of a search, and what it adds to the BM25 of each."""
        postings = self._postings_of(word, denied_too)
        rows, found = postings[0].astype(np.intp), postings[1].astype(np.float32)
        weights = _rarity(len(rows), len(self)) * found * (SATURATION + 1)
        return rows, weights / (found + self.slack.take(rows))

    def matched(self, words: tuple[str, ...], row: int) -> list[str]:
        """The words of a search that one item has."""
        return [word for word in words if row in self._postings_of(word, denies(words))[0]]

    def _postings_of(self, word: str, denied_too: bool) -> NDArray[np.int32]:
        if len(stems := stems_of(word)) == 1 and self.knows(stems[0]):
            return self._postings(stems, denied_too)
        rows = np.flatnonzero(self.mentioning(word))
        return np.array([rows, np.ones_like(rows)], np.int32)

    @cachedmethod(lambda self: self._kept, lambda _, phrase, denied_too: (phrase, denied_too))
    def _postings(self, phrase: tuple[str, ...], denied_too: bool) -> NDArray[np.int32]:
        """(2, items): the rows of the items that have the phrase, and how often each has it."""
        in_titles = [self.titles.find(phrase, denied_too)] * TITLE_WEIGHT
        elsewhere = self._holding(self.others.find(phrase, denied_too))
        rows = np.concatenate([*in_titles, elsewhere], dtype=np.int32)
        return np.array(np.unique(rows, return_counts=True), np.int32)

    def _holding(self, texts: Rows) -> NDArray[np.int32]:
        """The rows that hold each of these texts of `others`."""
        places = self.starts.take(texts)
        sizes = self.starts[1:].take(texts) - places
        if (sizes != 1).any():
            places = np.repeat(places + sizes - sizes.cumsum(), sizes) + np.arange(sizes.sum())
        return self.holders.take(places)

    def _compounds(self, word: str) -> Iterator[str]:
        """Longer words that are this one and at least three more letters. A short word must be
        joined to one that the catalog also has alone."""
        text, end = self.vocabulary, 0
        while len(word) > 2 and (start := text.find(word, end)) >= 0:
            end = text.find(" ", start)
            longer = text[text.rfind(" ", 0, start) + 1 : end]
            rest = longer.removeprefix(word).removesuffix(word)
            is_joined = len(word) >= SHORTEST_INSIDE or (rest != longer and self.knows(rest))
            if len(longer) > len(word) + 2 and is_joined:
                yield longer


@per_catalog
def title_index(catalog: Catalog) -> Texts:
    """The part of the word index that is quick to build. Its texts' numbers are the rows."""
    return _index(catalog.titles)


@per_catalog
def word_index(catalog: Catalog) -> WordIndex:
    titles, texts = title_index(catalog), list[str]()
    held = np.empty((len(catalog.worded), len(catalog)), np.int32)  # Each cell's text.
    for place, column in enumerate(catalog.worded):
        cells = catalog.cells[column.name]
        held[place] = cells.codes + len(texts)
        texts += map(_as_text, cells.distinct)
    others = _index(texts)
    holders = np.argsort(held).astype(np.int32).ravel()
    starts = np.bincount(held.ravel() + 1, minlength=len(texts) + 1).cumsum(dtype=np.int32)
    lengths = TITLE_WEIGHT * titles.lengths + others.lengths[held].sum(axis=0)
    usual = max(lengths.sum() / max(len(lengths), 1), 1)
    slack = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * lengths / usual)
    vocabulary = " ".join([*titles.stems | others.stems, ""])
    return WordIndex(titles, others, holders, starts, slack.astype(np.float32), vocabulary)


def _rarity(having: int, total: int) -> float:
    return math.log(1 + (total - having + 0.5) / (having + 0.5))


def _as_text(value: Value) -> str:
    return ", ".join(value) if isinstance(value, tuple) else value or ""


def denies(words: Sequence[str]) -> bool:
    """Whoever searches for "gluten free" does want the texts that deny gluten."""
    return any(_MARKS.get(word) in (_NO, _WITHOUT, _FREE) for word in words)


@lru_cache(maxsize=1024)
def stems_of(phrase: str) -> tuple[str, ...]:
    """A phrase as the index knows it."""
    return tuple(map(_stem, _split(phrase.replace("\0", " "))))


def _split(text: str) -> list[bytes]:
    if not text.isascii():
        for mark in "\xa0‐‑–—’/•":
            text = text.replace(mark, " ")
    return text.encode(errors="replace").translate(_PLAIN).replace(b",", b" , ").split()


def _stem(spelling: bytes) -> str:
    word = _WORD.search(spelling.decode())  # Without quotes, "™" and the like.
    return stem(fold(word[0][:40])) if word else ","


def _shift(count: int) -> int:
    return 32 - max(count.bit_length(), 1)


def _index(texts: Sequence[str | None]) -> Texts:
    numbering, shift, done = _Numbering(), _shift(len(texts)), 0
    keys, lengths = [np.empty(0, np.uint64)], [np.empty(0, np.intp)]
    for batch in _batches(texts):
        spellings = _split(" \0 ".join(batch) + " \0")
        words = np.fromiter(map(numbering.__getitem__, spellings), np.int64, len(spellings))
        ends = np.flatnonzero(words == _END)
        sizes = np.diff(ends, prepend=-1)
        text = np.repeat(np.arange(len(batch)), sizes)
        place = np.arange(len(words)) - np.repeat(ends + 1 - sizes, sizes)
        place = np.minimum(place, (1 << shift - 1) - 1)  # Later words count, but form no phrase.
        kept = words > _PAUSE
        key = words << 32 | (text + done) << shift | place << 1 | _denied(words)
        keys.append(key[kept].astype(np.uint64))
        lengths.append(np.bincount(text[kept], minlength=len(batch)))
        done += len(batch)
    ordered = np.concatenate(keys)
    del keys
    ordered.sort()
    starts = np.searchsorted(ordered, np.arange(len(numbering.stems) + 1, dtype=np.uint64) << 32)
    return Texts(numbering.stems, starts, ordered.astype(np.uint32), np.concatenate(lengths))


def _batches(texts: Sequence[str | None]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append((text or "").replace("\0", " "))
        size += len(batch[-1]) + 3
        if size > _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _denied(words: NDArray[np.int64]) -> Mask:
    """Finds denied words: "no balcony", "without a balcony", "balcony: no" and "gluten-free"."""
    before, second_before, after, second_after = (np.roll(words, by) for by in (1, 2, -1, -2))
    denied: Mask = (before == _NO) | (before == _WITHOUT) | (after == _FREE)
    denied |= ((second_before == _NO) | (second_before == _WITHOUT)) & (before == _ANY)
    denied |= (after == _NO) & (second_after <= _PAUSE)
    return denied
