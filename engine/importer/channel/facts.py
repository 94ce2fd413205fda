"""A listing's title and facts: its `Label: value` lines, hashtags and stated quantities."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from engine.catalog.cells import mostly
from engine.importer.channel import vocabulary as words
from engine.importer.channel.lines import FEWEST_REPEATS, REPEATED_SHARE
from engine.importer.channel.sorting import ReadPost
from engine.importer.columns import vocabulary as headers
from engine.importer.values import compound
from engine.notation import numbers, units
from engine.notation.words import FILLER, fold

MOST_COLUMNS = 30
LABELLED_SHARE = 0.1  # A label that fewer listings have stays in their descriptions.
LONGEST_TITLE = 70
HASHTAG = re.compile(r"(?<![\w&/])#([^\W\d]\w*)")
_NAME = r"[^\W\d_][^\W\d]*(?:[ './-][^\W\d]+){0,2}"
_LABELLED = re.compile(rf"({_NAME}) ?(?:[:：]| [-–—] |[-–—=](?=\d)) ?(.{{1,80}})")
_WORD_AND_NUMBER = re.compile(r"([^\W\d_]{3,}) (\d[\d.,/ *]*(?: ?[^\W\d]{1,6}2?\.?)?)")
_PHRASE = re.compile(r"(?:^|(?<=[,;|·] ))[^\W\d]{3,}(?: [^\W\d]+)?(?= ?[,;|·]|\.?$)", re.MULTILINE)
_SMALL = re.compile(r"\d\d?(?:/\d+)?")  # A count, or a floor out of so many.
_YEAR = re.compile(r"(?<![\d.,])(?:19[5-9]\d|20[0-4]\d)(?![\d.,]\d| ?(?:[$€]|k?m|км|cc))")
_THOUSANDS = re.compile(
    r"(?<![\d.,])(\d{1,3})(?: ?(?:k|thousand|тыс\.?|ming|минг)(?= ?(?:km|км|mi)|$)|[., ]?\*{3})",
    re.IGNORECASE | re.MULTILINE,
)
_GROUPED = re.compile(r"(?<![\d.,])([1-9]\d{0,2})[.,](\d{3})(?![\d.,])")
_QUANTITY = re.compile(r"\d+(?:[.,/]\d+| \d{3}\b)*(?: ?(%|[^\W\d]+[2.]?))?")
_COUNTED = re.compile(r"(?<![\d.,/])(\d{1,2})(?:-\w{1,2})?[ -]([^\W\d]{2,})")
_BEFORE_PRICE = re.compile(r"(?:^|[,.:–—-])[^,.\d]{0,15}$")  # Such as ", only".
_NAMING = (headers.TITLE, headers.MODEL, headers.PRODUCT)
_QUANTITIES = {
    "area": "Area",
    "length": "Mileage",
    "data": "Storage",
    "power": "Power",
    "volume": "Volume",
}

Facts = dict[str, str]  # By header.


def facts_of(listings: Sequence[ReadPost]) -> list[Facts]:
    texts = [_ungrouped(read.text) for read in listings]
    stated = [_labelled(read) for read in listings]
    usage = Counter(label.casefold() for facts in stated for label in facts)
    least = max(min(2, len(listings)), LABELLED_SHARE * len(listings))
    names = {x: x.capitalize() for x, count in usage.most_common(MOST_COLUMNS) if count >= least}
    found = [
        {names[x.casefold()]: text for x, text in own.items() if x.casefold() in names}
        for own in stated
    ]
    _trim_numbers(found)
    _add_counts(found, texts)
    _add_quantities(found, texts)
    _add_years(found, texts)
    return found


def titles_of(listings: Sequence[ReadPost]) -> list[str]:
    """The first line. One that many listings share is a slogan if a name follows it, and otherwise
    needs the next lines to tell items apart."""
    openings = [_opening(read) for read in listings]
    usage = Counter(line for lines in openings for line in set(lines[:2]))
    least = max(FEWEST_REPEATS, REPEATED_SHARE * len(listings))
    titles = []
    for first, second, third, *_ in ([*lines, "", "", ""] for lines in openings):
        is_detail = usage[second] >= least or re.match(r"#\S+$|\d|.*: ", second) or not second
        parts = [first]
        if usage[first] >= least or len(first) < 4 or re.fullmatch(r"#\S+", first):
            parts = [first, second, third] if is_detail or re.search(r"\d", first) else [second]
        title = HASHTAG.sub(lambda x: x[1].replace("_", " "), ", ".join(filter(None, parts)))
        if len(title) > LONGEST_TITLE:
            title = title[:LONGEST_TITLE].rsplit(" ", 1)[0].rstrip(",") + "…"
        titles.append(title)
    return titles


def _opening(read: ReadPost) -> list[str]:
    """The first lines that say something, each up to its price or its first sentence's end."""
    lines: list[str] = []
    for at, line in enumerate(read.lines[:8]):
        if read.first is not read.post and not _words(line.text) & _words(read.first.text):
            continue  # A repost's banner, such as "Still here", is no name.
        text = line.text
        if starts := [x.span[0] for x in read.prices if x.line == at]:
            text = _BEFORE_PRICE.sub("", text[: min(starts)])
        text = re.split(r"(?<=\w{3})[.!] ", text)[0]
        labelled = _LABELLED.fullmatch(text)
        is_name = labelled and any(names.exactly(labelled[1]) for names in _NAMING)
        text = (labelled[2] if labelled and is_name else text).strip(" .,:!$€£-")
        if re.search(r"[^\W\d]", text) and not words.PRICE.fullmatch(text):
            lines.insert(0 if is_name else len(lines), text)
    return lines


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))


def tags_of(listings: Sequence[ReadPost]) -> list[list[str]]:
    """Hashtags, and short phrases that stand alone in some listings but not in all: "Automatic,
    petrol" gives two. A listing in a single line has those that it mentions."""
    bodies = [read.text.partition("\n")[2] for read in listings]
    phrases = [[x.capitalize() for x in _PHRASE.findall(body)] for body in bodies]
    usage = Counter(phrase for own in phrases for phrase in set(own))
    least = max(2, LABELLED_SHARE * len(listings))
    tags = sorted(
        x for x, n in usage.items() if least <= n < len(listings) and not _is_about_deal(x)
    )
    return [
        [
            *(tag.replace("_", " ") for tag in HASHTAG.findall(read.text)),
            *(x for x in own if x in tags),
            *(x for x in tags if not body and _mentions(read.text, x)),
        ]
        for read, body, own in zip(listings, bodies, phrases, strict=True)
    ]


def _mentions(text: str, phrase: str) -> bool:
    found = re.search(rf"(?:(\w+)[ -])?\b{re.escape(phrase)}\b", text, re.IGNORECASE)
    return found is not None and not words.DENIAL.search(found[1] or "")


def _is_about_deal(phrase: str) -> bool:
    return any(x.search(phrase) for x in (words.CONTACT, words.PRICE, words.SALE, words.RENT))


def _labelled(read: ReadPost) -> Facts:
    facts: Facts = {}
    priced = {x.line for x in read.prices}
    for at, line in enumerate(read.lines):
        is_whole = _LABELLED.fullmatch(line.text) and line.text.count(":") < 2
        for part in [line.text] if is_whole else re.split(r"[,;|] ", line.text):
            found = _LABELLED.fullmatch(part) or (at and _WORD_AND_NUMBER.fullmatch(part))
            if not found or at in priced:
                continue
            if not (words.PRICE.search(found[1]) or words.CONTACT.search(found[1])):
                facts.setdefault(found[1], _ungrouped(found[2].lstrip("#")))
    return facts


def _ungrouped(text: str) -> str:
    """Each seller has their own way to write thousands, where a file's column has one."""
    return _GROUPED.sub(r"\1\2", _THOUSANDS.sub(r"\g<1>000", text))


def _trim_numbers(found: list[Facts]) -> None:
    """Takes the remarks off a column of numbers, as in "60000 km honest"."""
    for name in _headers(found):
        if _mostly(found, name, _QUANTITY.fullmatch):
            for facts in found:
                if quantity := _QUANTITY.match(facts.get(name, "")):
                    is_remark = quantity[1] and not units.symbol(quantity[1])
                    facts[name] = quantity[0].removesuffix(quantity[1] if is_remark else "").strip()


def _add_counts(found: list[Facts], texts: Sequence[str]) -> None:
    """A listing may write "3 rooms" where the others have "Rooms: 3", or all may write it so."""
    counted = list(map(_COUNTED.findall, texts))
    usage = Counter(word.casefold() for own in counted for word in {word for _, word in own})
    names = [name for name in _headers(found) if _mostly(found, name, _SMALL.fullmatch)]
    for word, count in usage.most_common():
        is_new = not any(fold(name)[:4] == fold(word)[:4] for name in names)
        is_count = headers.COUNT.within(word) or headers.ROOMS.within(word)
        if is_new and is_count and count >= 0.3 * len(found):
            names.append(word.capitalize())
    for facts, own in zip(found, counted, strict=True):
        for name, (number, word) in ((name, pair) for name in names for pair in own):
            if fold(name).startswith(fold(word)[:4]) and not FILLER.exactly(word):
                facts.setdefault(name, number)


def _add_quantities(found: list[Facts], texts: Sequence[str]) -> None:
    """Each goes into the column that holds such quantities or, if many state one, into a new
    one."""
    stated: list[Facts] = [{} for _ in texts]
    for own, text in zip(stated, texts, strict=True):
        for line in words.PART_OF_A_HOME.sub("", text).split("\n"):
            for kind, (digits, unit) in compound.facts(line).items():
                if kind == "area":  # The largest is the whole, and the others are its rooms.
                    areas = f"{digits} {unit}", own.get(kind, "")
                    own[kind] = max(areas, key=lambda area: numbers.parse(area) or 0)
                elif kind != "length" or (unit in ("km", "mi") and len(digits) > 3):
                    own.setdefault(kind, f"{digits} {unit}")
    labels = _headers(found)
    for kind, name in _QUANTITIES.items():
        held = [x for x in labels if _mostly(found, x, partial(_states, kind))]
        held = held or [x for x in labels if kind == "length" and headers.MILEAGE.within(x)]
        if len(held) == 1 or (not held and sum(kind in own for own in stated) >= 0.3 * len(found)):
            for facts, own in zip(found, stated, strict=True):
                if kind in own and own[kind] not in facts.values():
                    facts.setdefault(next(iter(held), name), own[kind])


def _states(kind: str, text: str) -> bool:
    return kind in compound.facts(text)


def _add_years(found: list[Facts], texts: Sequence[str]) -> None:
    years = [set(_YEAR.findall(text[:150])) for text in texts]
    name = next((x for x in _headers(found) if _mostly(found, x, _YEAR.match)), None)
    if name or sum(len(own) == 1 for own in years) >= 0.5 * len(found):
        for facts, own in zip(found, years, strict=True):
            stated = _YEAR.findall(facts.pop(name or "Year", "")) or [*own] * (len(own) == 1)
            facts |= {name or "Year": stated[0]} if stated else {}


def _headers(found: Sequence[Facts]) -> list[str]:
    return list(dict.fromkeys(name for facts in found for name in facts))


def _mostly(found: Sequence[Facts], name: str, test: Callable[[str], object]) -> bool:
    """Whether most of a column's values pass the test."""
    return mostly([facts[name] for facts in found[-200:] if name in facts], test, 0.5)
