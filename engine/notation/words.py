"""Comparing words regardless of case, accents and punctuation."""

import re
import unicodedata
from collections.abc import Callable
from functools import cached_property, lru_cache

NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # From full-width forms.
# Other scripts' digits, the Arabic thousands and decimal marks, and the typesetter's minus.
NARROW |= {
    zero + n: 0x30 + n for zero in (0x660, 0x6F0, 0x966, 0x9E6, 0xE50, 0x17E0) for n in range(10)
}
NARROW |= {0x66C: ord("'"), 0x66B: ord("."), 0x2212: ord("-")}
_LETTERS = str.maketrans({"ł": "l", "ø": "o", "ı": "i", "đ": "d", "æ": "ae", "œ": "oe"})
_HUMP = re.compile(
    r"(?<=[a-zа-я]{2})(?=[A-ZА-Я])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=O[fn]|I[ns]|By|To|No)(?=[A-Z])"
)
_NOT_LITERAL = re.compile(r"\(.*\)|\[.*\]|\{.*\}|\\.|\w\?|[\W_]")


def word_set(words: str, separator: str = " ") -> frozenset[str]:
    return frozenset(words.split(separator))


_MISSING = word_set(
    "|-|--|---|–|—|−|?|??|.|...|…|n/a|n.a.|n.a|na|n/d|n.d.|n/c|nan|nat|null|nil|<na>|\\n|undefined"
    "|unknown|not available|not specified|not supported|not applicable|not provided|unspecified"
    "|no data|missing|tbd|tba|(blank)|#n/a|#value!|#ref!|#div/0!|#name?|#num!|#null!|[]|{}"
    "|k.a.|k. a.|keine angabe|unbekannt|inconnu|non renseigné|desconocido|brak danych"
    "|н/д|нет данных|не указано|не указан|не указана|неизвестно",
    "|",
)


def is_missing(text: str) -> bool:
    return len(text) < 16 and text.lower() in _MISSING


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def spaced(text: str) -> str:
    """`modelYear` and `model_year` as two words."""
    return " ".join(_HUMP.sub(" ", text).replace("_", " ").split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Lower-case unaccented words with one space between them."""
    return " ".join(re.findall(r"[^\W_]+|[#%]", unaccented(spaced(text).casefold()).lower()))


class Terms:
    """Alternatives apart by spaces, in which `_` is a space and `*` any more letters.

    Compiling them all would slow every start, so each waits for a text that has its letters.
    """

    def __init__(self, alternatives: str) -> None:
        self._alternatives = alternatives

    def within(self, text: str) -> bool:
        return self._any(re.search, fold(text))

    def exactly(self, text: str) -> bool:
        return self._any(re.fullmatch, fold(text))

    def _any(self, test: Callable[[str, str], object], text: str) -> bool:
        return any(test(pattern, text) for letters, pattern in self._patterns if letters in text)

    @cached_property
    def _patterns(self) -> list[tuple[str, str]]:
        return [
            (
                max(_NOT_LITERAL.split(words), key=len),
                rf"\b{words}(?!\w)".replace("_", " ?").replace("*", r"\w*"),
            )
            for words in unaccented(self._alternatives).split()
        ]


def any_within(text: str, *groups: Terms) -> bool:
    return any(group.within(text) for group in groups)


FILLER = Terms(
    "a an the and or of for with without in on at to by from is are it its this that you your our"
    " has have be as not all can will more very und mit der die das ein eine fur von im zu ist"
    " de la le les et un une des du en avec pour el y con и в на с для по от из не к у"
)
