"""Text as words, numbers and signs. Messages, headers and levels are all cut this way."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from engine.catalog.distances import Place
from engine.catalog.stems import fold, is_cyrillic, stem

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"""(?P<place>(?<![\d.])-?\d\d?\.
        (?:\d{{2,}},[ ]*\d{{1,3}}\.\d{{2,}}|\d+(?:,[ ]*|[ ]+)-\d{{1,3}}\.\d+))
    |(?P<date>\d{{4}}-\d\d-\d\d(?!\d))
    |(?P<year>(?<![\w'’])['’]\d\d(?![\w'’"]|[.,]\d))
    |(?P<numero>\b[Nn]o\.(?=[ ]?\d\d?\b(?![.,]\d)))
    |(?P<per>/(?=[ ]?(?i:m[2²]|м[2²]|sq|кв)))
    |(?P<word>(?:{_LETTER}\.){{2,6}}(?!\w)|\dx\d\b|\d\d?(?:st|nd|rd|th)\b
        |{_LETTER}(?:[^\W_]|[\u0300-\u036f]|['’](?={_LETTER}))*)
    |(?P<number>\d{{1,3}}(?:[ \xa0\u202f'’]\d{{3}})+(?<=\d0|99)(?!\d)  # 15 000, but not 8 256
        |(?:19|20)\d\d(?=,\d{{4}})
        |\d+(?:[.,]\d+)*½?|(?<![\w.])\.\d+)
    |(?P<sign>[<>!=]=|=[<>]|\.\.+|''|[-–—−,.;:!?()\n/|&+~≈\#№<>≤≥=≠%"”″$€£₽₹¥₴₸₺₩₪👍✅👎❌])""",
    re.VERBOSE,
)
_PLURAL = re.compile(r"(?<=..[^s])s$")
_SILENT_E = re.compile(r"(?<=..[aeiou][nlr])e$|(?<=..(?:ch|sh|ss))e$|(?<=..x)e$")


class Token(NamedTuple):
    kind: str  # "word", "number", "date", "place" or "sign".
    word: str  # Folded.
    start: int
    end: int
    is_capital: bool = False  # It has a capital letter, though it starts no sentence.

    @property
    def point(self) -> Place | None:
        both = [*map(float, re.findall(r"-?[\d.]+", self.word))] if self.kind == "place" else []
        return (both[0], both[1]) if both and abs(both[0]) <= 90 and abs(both[1]) <= 180 else None


def tokenize(text: str, most: int | None = None) -> list[Token]:
    tokens: list[Token] = []
    for found in islice(_TOKEN.finditer(text), most):
        kind, word, (start, end) = found.lastgroup or "", found[0], found.span()
        if kind == "word":
            word = fold(re.sub("[.'’]", "", word[:40]))
        elif kind == "year":
            kind, word = "number", ("20" if word[1:] < "50" else "19") + word[1:]
        elif kind in ("numero", "per"):
            kind, word = ("sign", "#") if kind == "numero" else ("word", "per")
        elif kind == "number":
            word = re.sub(r"[\s'’]", "", word).replace("½", ".5")
        elif word in "-–—−":
            is_inside = text[start - 1 : start].isalnum() and text[end : end + 1].isalnum()
            if is_inside and (text[end].isalpha() or not _ends_amount(tokens)):
                continue  # A hyphen, as in "plug-in" and "F-150".
            word = "-"
        elif word.startswith(".."):
            word = ".."
        is_capital = found[0][0].isupper() and bool(tokens) and tokens[-1].word not in ".!?\n"
        tokens.append(Token(kind, word, start, end, is_capital))
    return tokens


@lru_cache(maxsize=20_000)
def key_of(word: str) -> str:
    """A word without its plural, gender or case. A full stem would confuse "park" and "parking"."""
    if is_cyrillic(word):
        return stem(word) if len(word) > 3 else word
    word = _PLURAL.sub("", word)
    if len(word) > 3 and word.endswith("ie"):
        return word[:-2] + "y"
    return word[:-1] + "o" if len(word) > 3 and word[-1] == "a" else _SILENT_E.sub("", word)


def _ends_amount(tokens: list[Token]) -> bool:
    """Whether a number came last, with at most its unit: a dash then makes a range."""
    glued = len(tokens) > 1 and tokens[-2].end == tokens[-1].start
    return any(token.kind in ("number", "date") for token in tokens[-1 - glued :])
