"""The known word that a misspelled or transliterated one stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.catalog.stems import is_cyrillic, stem

SHORTEST = 5  # One letter away from a shorter word there is nearly always another.
MOST_ALIKE = 1000  # Of words with one first letter and length, the commonest so many are kept.
_SOUNDS = {
    "dzh": "g", "dge": "g", "gh": "g", "oa": "ou", "ey": "i",
    "shk": "sk", "sch": "sh", "tsi": "si", "kh": "h", "zh": "g", "ph": "f", "ck": "k",
    "ch": "sh", "th": "t", "ce": "se", "ci": "si", "ee": "i", "ea": "i", "oo": "u", "c": "k",
    "q": "k", "x": "ks", "v": "f", "w": "f", "z": "s", "y": "i", "j": "g", "'": "",
}  # fmt: skip
_SOUND = re.compile("|".join(_SOUNDS))


class Guess(NamedTuple):
    word: str
    sure: bool  # If not, what was typed may be a real word, as "block" is beside "black".


class Speller:
    def __init__(self, words: Iterable[Iterable[str]], names: Iterable[str]) -> None:
        """Typos are matched to `words`, likeliest list first. `names` also match by sound."""
        self._words = list(map(_shelved, words))
        self._names: dict[str, str] = {}
        for name in names:
            if name.isalpha() and len(name) > 2:
                self._names.setdefault(_sound(name), name)
        self._sounds = _shelved(self._names)

    def guess(self, word: str) -> Guess | None:
        if not word.isalpha():
            return None
        found = filter(None, (_nearest(word, shelves) for shelves in self._words))
        if guesses := [Guess(x, len(word) > 6 or _is_slip(word, x)) for x in found]:
            return max(guesses, key=lambda x: (OSA.distance(word, x.word) == 1, x.sure))
        forms = [word, stem(word)] if is_cyrillic(word) else [word]
        for near in (False, True):
            for sound in map(_sound, forms):
                name = self._names.get(_nearest(sound, self._sounds) or "" if near else sound)
                if name and is_cyrillic(name) != is_cyrillic(word):
                    return Guess(name, _consonants(sound) == _consonants(_sound(name)))
        return None


def _shelved(words: Iterable[str]) -> dict[tuple[str, int], list[str]]:
    shelves = defaultdict(list)
    for word in dict.fromkeys(words):
        if len(word) >= SHORTEST - 1 and word.isalpha():
            shelves[word[0], len(word)].append(word)
    return {key: shelf[:MOST_ALIKE] for key, shelf in shelves.items()}


def _nearest(word: str, shelves: dict[tuple[str, int], list[str]]) -> str | None:
    """The one word that is a slip away, or two slips for a long one."""
    if len(word) < SHORTEST:
        return None
    slips = 1 + (len(word) > 8)
    lengths = range(len(word) - slips, len(word) + slips + 1)
    choices = [known for length in lengths for known in shelves.get((word[0], length), ())]
    found = process.extract(word, choices, scorer=OSA.distance, score_cutoff=slips, limit=2)
    if len(found) == 2 and found[0][1] == found[1][1] and found[0][0][:4] != found[1][0][:4]:
        return None
    return found[0][0] if found else None


def _is_slip(typed: str, meant: str) -> bool:
    """A letter left out, doubled or swapped with the next seldom makes another word."""
    return len(typed) < len(meant) or set(typed) == set(meant)


def _sound(word: str) -> str:
    """A rough spelling of how a word sounds, which is the same for "тойота" and "Toyota"."""
    sound = _SOUND.sub(lambda found: _SOUNDS[found[0]], anyascii(word).lower())
    sound = re.sub(r"(.)\1+", r"\1", sound)
    return sound[:-1] if len(sound) > 4 and sound[-1] in "aeiou" else sound


def _consonants(sound: str) -> str:
    return re.sub("[aeiou]", "", sound)
