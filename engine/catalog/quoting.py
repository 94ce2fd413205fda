"""The sentence of an item's texts that best matches some words."""

import re
from collections.abc import Sequence

from engine.catalog.model import Catalog, Role
from engine.catalog.word_index import stems_of, word_index

LONGEST = 240
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?![a-zа-я\d])|\s*[\n•|]\s*")
_PROSE = (Role.DESCRIPTION, Role.TEXT)


def best_sentence(catalog: Catalog, row: int, words: Sequence[str]) -> str | None:
    """The sentence must hold half of the words, where rare ones count for more. Otherwise it
    would answer some other question."""
    index = word_index(catalog)
    worth = {stem: index.rarity(stem) for word in words for stem in stems_of(word)}
    texts = (catalog.cells[x.name][row] for x in catalog.worded if (x.read_as or x.role) in _PROSE)
    sentences = [x for text in texts if isinstance(text, str) for x in _SENTENCE_END.split(text)]
    scored = [(sum(worth.get(stem, 0) for stem in set(stems_of(x))), x) for x in sentences]
    score, best = max(scored, key=lambda pair: pair[0], default=(0, ""))
    return _around(best, worth) if score and 2 * score >= sum(worth.values()) else None


def _around(sentence: str, worth: dict[str, float]) -> str:
    """Shortens a very long sentence so that it starts a little before its rarest word."""
    if len(sentence) <= LONGEST:
        return sentence
    words = re.finditer(r"\w+", sentence)
    rarest = max(words, key=lambda word: worth.get(stems_of(word[0])[0], 0))
    start = sentence.rfind(" ", 0, max(0, rarest.start() - LONGEST // 3)) + 1
    return "…" * bool(start) + sentence[start:]
