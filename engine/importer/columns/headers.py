"""A header's label and unit."""

import re
from collections import Counter

from engine.importer.columns import vocabulary
from engine.notation import units
from engine.notation.words import NARROW, Terms, any_within, spaced

_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_PREFIX = re.compile(r"[^\W\d_]+[_ .-](?=[^\W\d])")
_JOINERS = re.compile(r"[\s,/-]*(?:\b(?:in|en|в)\b)?[\s,]*$", re.IGNORECASE)
# As a last word these are more often something else: "Conso Min", "Check in", "Model S".
_ALSO_WORDS = Terms(
    "min in s m g h l v w go ch ps cv fr rs rm ha ms gr cl tl sf days? weeks? months? year yr"
    " hour pixels try pen mad cop gel php amd ron bam год года час г м л р ч"
)
_ACRONYMS = frozenset({"id", "url", "cpu", "gpu", "ram", "ssd", "hdd", "os", "co2", "mpg", "sku"})
_SHORT = {"ext": "exterior", "int": "interior", "col": "colour", "milage": "mileage", "yr": "year"}
_SHORT |= {"qty": "quantity", "avg": "average", "cond": "condition", "opsys": "operating system"}
_BLAND = Terms("value amount name text label current raw flag")
_VAGUE = Terms("count total type size min max average rate")
_MEASURED = Terms("salary (surface_)?area")  # Its parts say only "from" or "built".
_SIZED = Terms("weight length width height depth size distance volume capacity power screen")


def describe(header: str) -> tuple[str, str | None]:
    """What to call a column on a card, and the unit that its header states."""
    header = re.sub(r"(?<=[a-z])\(s\)", "s", header.translate(NARROW))
    text, unit = header, None
    for match in _BRACKETS.finditer(header):
        if found := units.symbol(re.sub(r"^(?:in|en|в) (?=\S)", "", match[1])):
            text, unit = header.replace(match[0], ""), found
    if unit is None:
        text, unit = _trailing_unit(header)
    if unit == "km" and vocabulary.POWER.within(text):  # "KM" is Polish for horsepower.
        unit = "hp"
    return label(text), unit


def shared_prefix(names: list[str]) -> str:
    """The `col_` or `product_` that most headers start with, and that tells none from another."""
    starts = Counter(found[0] for name in names if (found := _PREFIX.match(name)))
    prefix = max(starts, key=starts.__getitem__, default="")
    telling = (vocabulary.PRICE, vocabulary.MORE, vocabulary.LESS)
    is_shared = starts[prefix] >= max(3, 0.7 * len(names))
    return prefix if is_shared and not any_within(prefix, *telling) else ""


def label(text: str) -> str:
    text = re.sub(r"\s*\([^()]{20,}\)", "", text)  # A long remark.
    text = spaced(re.sub(r"(?<=[^\W\d]{2})\.(?=[^\W\d]{2})", " ", text)).strip(" :?")
    words, is_shouted = text.split(), text.isupper() and len(text) > 3
    for at, word in enumerate(words):
        lower = word.lower()
        if lower in _ACRONYMS:
            words[at] = word.upper()
        elif lower in _SHORT and (len(lower) > 3 or (len(words) > 1 and (at or lower != "col"))):
            words[at] = _SHORT[lower]
        elif word.isalpha() and len(word) > 1 and (word.istitle() or is_shouted):
            words[at] = lower
    text = " ".join(words)
    return text[:1].upper() + text[1:]


def nested(path: str) -> str:
    """The part of a nested field's path that names it: `address.city` is a city."""
    *parents, last = path.split(".")
    if parents and _BLAND.exactly(last):
        return parents[-1]
    if parents and (_VAGUE.exactly(last) or _MEASURED.exactly(parents[-1])):
        return f"{parents[-1]} {last}"
    return last or path


def _trailing_unit(header: str) -> tuple[str, str | None]:
    words = re.sub(r"(?<=\w)([$€£₽%])", r" \1", header.replace("_", " ")).split()
    for words in (words, spaced(header).split()):  # noqa: B020
        for start in range(max(len(words) - 3, 0), len(words)):
            name, tail = " ".join(words[:start]), " ".join(words[start:])
            unit = units.symbol(tail)
            if unit and _is_meant(name, tail, unit):
                if re.search(r"(?:\b(?:per|pro|par|за)|/[^\d]*)$", name, re.IGNORECASE):
                    return header, None
                return _JOINERS.sub("", name) or header, unit
    if not words or _ALSO_WORDS.exactly(words[0]) or "per" in words:
        return header, None
    return header, units.symbol(words[0])


def _is_meant(name: str, tail: str, unit: str) -> bool:
    if vocabulary.PRICE.within(name):
        return units.is_money(unit)
    if not _ALSO_WORDS.exactly(tail) or name.endswith(","):
        return True
    if units.measures(unit) == "time":
        is_span = bool(name) and tail.lower() in ("days", "months", "weeks")
        return is_span or vocabulary.TIMED.within(name)
    return _SIZED.within(name) and not units.is_money(unit)
