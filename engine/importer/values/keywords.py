"""Frequent words of a text column, as tags."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise

from engine.catalog import cells
from engine.catalog.model import Cells
from engine.importer.values import levels
from engine.notation import units
from engine.notation.words import FILLER, is_missing

_WORD = re.compile(r"\b[^\W\d_][\w-]*\w|[,.;+/]")  # Punctuation ends a phrase.
_LONGEST = 400


def frequent_phrases(texts: list[str], dull: Collection[str]) -> list[str]:
    """Words that divide the texts, each with any that nearly always follow it: `Full HD`."""
    written = [_WORD.findall(text, 0, _LONGEST) for text in texts]
    spelling = levels.spellings(Counter(word for words in written for word in words).items())
    lists = [[word.casefold() for word in words] for words in written]
    usage = Counter(word for words in lists for word in dict.fromkeys(words))
    pairs = Counter(pair for words in lists for pair in dict.fromkeys(pairwise(words)))
    dull = {*dull, *_function_words(lists)}
    usable = {
        word
        for word, rows in usage.items()
        if rows >= max(2, 0.03 * len(texts))
        and len(word) > 1
        and word not in dull
        and not (FILLER.exactly(word) or units.symbol(word))
    }
    follower = {
        first: second
        for (first, second), rows in pairs.items()
        if first in usable and second in usable and rows >= 0.9 * usage[first]
    }
    inside: Counter[str] = Counter()
    for pair in follower.items():
        inside[pair[1]] += pairs[pair]
    phrases = []
    for word, rows in usage.most_common():
        if word in usable and rows <= 0.9 * len(texts) and inside[word] < 0.7 * rows:
            phrase = [word]
            while phrase[-1] in follower and len(phrase) < 3:
                phrase.append(follower[phrase[-1]])
            phrases.append(" ".join(map(spelling.__getitem__, phrase)))
    return phrases[:30]


def _function_words(lists: list[list[str]]) -> set[str]:
    """Those of the language that sentences are written in. A list of specifications has none."""
    usage = Counter(word for words in lists[:100] for word in words if word.isalpha())
    if usage.total() < 6 * len(lists[:100]):
        return set()
    import stopwordsiso  # It reads all its languages, which most files never need.

    def hits(words: set[str]) -> int:
        return sum(usage[word] for word in words & usage.keys())

    best: set[str] = max(map(stopwordsiso.stopwords, sorted(stopwordsiso.langs())), key=hits)
    return best if hits(best) > usage.total() / 8 else set()


def tagged(raw: Cells, phrases: list[str]) -> Cells:
    by_word = {phrase.split()[0].casefold(): phrase for phrase in phrases}

    def tags(text: str) -> tuple[str, ...] | None:
        if is_missing(text):
            return None
        words = _WORD.findall(text[:_LONGEST].casefold())
        return tuple(dict.fromkeys(by_word[word] for word in words if word in by_word))

    return cells.mapped(raw, tags)
