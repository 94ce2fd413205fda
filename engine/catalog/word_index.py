"""Which items have a word or a phrase in any of their text, and how well it describes them.

Each occurrence of a word is 32 bits, and those of one stem lie together, in rising order:

    [ the text's number | the word's place in it | whether the text denies it ]
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from cachetools import LRUCache, cachedmethod
from numpy.typing import NDArray

from engine.catalog.cells import Mask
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
    """An index of some texts."""

    count: int
    stems: dict[str, int]
    starts: NDArray[np.intp]  # Where each stem's occurrences begin.
    occurrences: NDArray[np.uint32]
    lengths: NDArray[np.intp]  # Of each text, in words.

    def frequency(self, word_stem: str) -> int:
        return len(self._of(word_stem))

    def counts(self, word_stem: str, *, denied_too: bool) -> NDArray[np.intp]:
        """How often each text has the word."""
        found = self._of(word_stem)
        found = found if denied_too else found[found & 1 == 0]
        return np.bincount(found >> _shift(self.count), minlength=self.count)

    def having(self, phrase: Sequence[str]) -> Mask:
        """The texts with these stems in a row. "No balcony" does not have a balcony."""
        mask = np.zeros(self.count, dtype=bool)
        lists = sorted(enumerate(map(self._of, phrase)), key=lambda pair: len(pair[1]))
        if not lists:
            return mask
        first, found = lists[0]
        if not _denies(phrase):
            found = found[found & 1 == 0]
        for place, others in lists[1:]:
            wanted = (found >> 1) + np.uint32(place) - np.uint32(first)
            at = np.minimum(np.searchsorted(others, wanted << 1), len(others) - 1)
            found = found[others[at] >> 1 == wanted]
        mask[found >> _shift(self.count)] = True
        return mask

    def having_any(self, word_stems: Iterable[str]) -> Mask:
        found = np.concatenate([self.occurrences[:0], *map(self._of, word_stems)])
        return np.bincount(found[found & 1 == 0] >> _shift(self.count), minlength=self.count) > 0

    def _of(self, word_stem: str) -> NDArray[np.uint32]:
        number = self.stems.get(word_stem, _END)
        return self.occurrences[self.starts[number] : self.starts[number + 1]]


@dataclass(frozen=True, eq=False)
class WordIndex:
    titles: Texts
    others: Texts  # The distinct cells of every other column that holds words.
    columns: list[tuple[slice, NDArray[np.int32]]]  # Each one's part of `others`, and its codes.
    slack: NDArray[np.float32]  # BM25's allowance for each item's length.
    vocabulary: str  # Every stem, with a space after it.
    _kept: LRUCache[object, NDArray[np.generic]] = field(
        default_factory=lambda: LRUCache(KEPT_BYTES, lambda array: array.nbytes + 1000)
    )

    def knows(self, word_stem: str) -> bool:
        return bool(self.titles.frequency(word_stem) or self.others.frequency(word_stem))

    def rarity(self, word_stem: str) -> float:
        return _rarity(int(self.having([word_stem]).sum()), self.titles.count)

    def having(self, phrase: Sequence[str]) -> Mask:
        return np.asarray(self.titles.having(phrase) | self._by_item(self.others.having(phrase)))

    def share(self, phrase: str, among: Mask | None = None) -> float:
        """Of these items, those that have it as typed or, failing that, spelled another way."""
        for find in (self._plainly, self.mentioning):
            if count := np.count_nonzero(find(phrase) if among is None else find(phrase) & among):
                return count / (self.titles.count if among is None else np.count_nonzero(among))
        return 0

    @cachedmethod(lambda self: self._kept, lambda _, phrase: ("plainly", phrase))
    def _plainly(self, phrase: str) -> Mask:
        return self.having(stems_of(phrase))

    @cachedmethod(lambda self: self._kept, lambda _, phrase: ("mentioning", phrase))
    def mentioning(self, phrase: str) -> Mask:
        """However it is spelled: "Go Pro" and "gopro" find each other, and "tausch" finds
        "Wohnungstausch"."""
        stems = stems_of(phrase)
        word = fold("".join(_WORD.findall(phrase)))[:40]
        spellings = [[stem(word)]]
        spellings += [[stem(word[:at]), stem(word[at:])] for at in range(2, len(word) - 1)]
        # "Not able" is no spelling of "notable".
        known = (x for x in spellings if all(map(self.knows, x)) and _denies(x) <= _denies(stems))
        found, longer = self.having(stems), set(self._compounds(stem(word)))
        if longer:
            found |= self.titles.having_any(longer) | self._by_item(self.others.having_any(longer))
        for spelling in (x for x in known if x != stems):
            found |= self.having(spelling)
        return found

    @cachedmethod(lambda self: self._kept, lambda _, phrases: ("first of", phrases))
    def first_of(self, phrases: tuple[str, ...]) -> NDArray[np.int8]:
        """For each item, the place of the first of these that it mentions, or -1."""
        places = np.full(self.titles.count, -1, np.int8)
        for place in reversed(range(len(phrases))):
            places[self.mentioning(phrases[place])] = place
        return places

    @cachedmethod(lambda self: self._kept, lambda _, word, denied_too: (word, denied_too))
    def weights(self, word: str, denied_too: bool) -> NDArray[np.float32]:
        """BM25 of one word for each item, where a rare word in a short text is worth about 5."""
        counts = np.zeros(self.titles.count, np.float32)
        if len(stems := stems_of(word)) == 1 and self.knows(stems[0]):
            counts += TITLE_WEIGHT * self.titles.counts(stems[0], denied_too=denied_too)
            counts += self._by_item(self.others.counts(stems[0], denied_too=denied_too))
        else:
            counts += self.mentioning(word)
        rows = np.flatnonzero(counts > 0)
        found = counts[rows]
        rarity = _rarity(len(rows), len(counts))
        counts[rows] = rarity * found * (SATURATION + 1) / (found + self.slack[rows])
        return counts

    @cachedmethod(lambda self: self._kept, lambda _, words: words)
    def scores(self, words: tuple[str, ...]) -> NDArray[np.float32]:
        """For all the words of a search."""
        return sum(self.each(words), np.zeros(self.titles.count, np.float32))

    def each(self, words: tuple[str, ...]) -> Iterator[NDArray[np.float32]]:
        """Whoever searches for "gluten free" does want the texts that deny gluten."""
        denied_too = _denies(words)
        return (self.weights(word, denied_too) for word in words)

    def _by_item(self, of_others: NDArray[Any]) -> NDArray[Any]:
        """Counts add up over an item's columns, and a mask holds if it does for any."""
        total = np.zeros(self.titles.count, of_others.dtype)
        for part, codes in self.columns:
            if (own := of_others[part]).any():
                total += own.take(codes)
        return total

    def _compounds(self, word: str) -> Iterator[str]:
        """Longer words that are this one and at least three more letters. A short word must be
        joined to one that the catalog also has alone."""
        text = self.vocabulary
        for found in re.finditer(re.escape(word), text) if len(word) > 2 else ():
            longer = text[text.rfind(" ", 0, found.start()) + 1 : text.find(" ", found.end())]
            rest = longer.removeprefix(word).removesuffix(word)
            is_joined = len(word) >= SHORTEST_INSIDE or (rest != longer and self.knows(rest))
            if len(longer) > len(word) + 2 and is_joined:
                yield longer


@per_catalog
def word_index(catalog: Catalog) -> WordIndex:
    texts: list[str] = []
    columns = []
    for column in catalog.worded:
        cells = catalog.cells[column.name]
        columns.append((slice(len(texts), len(texts) + len(cells.distinct)), cells.codes))
        texts += map(_as_text, cells.distinct)
    titles, others = _index(catalog.titles), _index(texts or [""])
    lengths = TITLE_WEIGHT * titles.lengths + sum(others.lengths[x][codes] for x, codes in columns)
    usual = max(lengths.sum() / max(len(lengths), 1), 1)
    slack = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * lengths / usual)
    vocabulary = " ".join([*titles.stems | others.stems, ""])
    return WordIndex(titles, others, columns, slack.astype(np.float32), vocabulary)


def _rarity(having: int, total: int) -> float:
    return math.log(1 + (total - having + 0.5) / (having + 0.5))


def _as_text(value: Value) -> str:
    return ", ".join(value) if isinstance(value, tuple) else value or ""


def _denies(words: Sequence[str]) -> bool:
    return any(_MARKS.get(word) in (_NO, _WITHOUT, _FREE) for word in words)


def stems_of(phrase: str) -> list[str]:
    """A phrase as the index knows it."""
    return [_stem(word) for word in _split(phrase.replace("\0", " "))]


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
    return Texts(done, numbering.stems, starts, ordered.astype(np.uint32), np.concatenate(lengths))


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
    """As in "no balcony", "without a balcony", "balcony: no" and "gluten-free"."""
    before, second_before, after, second_after = (np.roll(words, by) for by in (1, 2, -1, -2))
    denied: Mask = (before == _NO) | (before == _WITHOUT) | (after == _FREE)
    denied |= ((second_before == _NO) | (second_before == _WITHOUT)) & (before == _ANY)
    denied |= (after == _NO) & (second_after <= _PAUSE)
    return denied
