"""Quantities and keywords inside text: `300.0HP 3.7L V6 Turbo`, `128GB SSD + 1TB HDD`."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

from engine.catalog import cells
from engine.catalog.model import Cells
from engine.importer.values import levels, quantities
from engine.notation import numbers, units
from engine.notation.words import FILLER, is_missing

_LONGEST = 300
_FACT = re.compile(
    r"(?<![\w.,#№])(?:(?P<width>\d{3,4}) ?[x×х] ?\d{3,4}\b(?! ?[mc]m| ?[x×х])"
    r"|(?P<box>[\d.,]+(?: ?[x×х] ?[\d.,]+){1,2})"  # Several lengths are no one quantity.
    r"|[VIW]-?(?P<cylinders>[3-68]|1[026])\b"
    rf"|(?P<digits>{numbers.DIGITS})(?:\+\d+)*(?P<gap>[ -]?)"
    r"(?P<word>(?:sq|кв)\.? ?[^\W\d]+|л\. ?с\.?|[^\W\d]+[23]?(?:/[^\W\d]+)?(?!\w)|[\"”″%]))"
)
_BOX = re.compile(r"\d ?[x×х] ?[\d.,]+ ?(?:[mc]m|[мс]м)")
_LENGTHS_APART = 30
_NAME = re.compile(r" ([^\W\d]{3,})")
# In running text these are seldom units: 24V counts valves, 5G is a network.
_DOUBTFUL = frozenset({"V", "G", "s", "S", "in", "go", "M", "H", "h", "г", "ch", "rpm", "RPM"})
_WORD = re.compile(r"\b[^\W\d_][\w-]*\w|[,.;+/]")  # Punctuation ends a phrase.
_LONGEST_PROSE = 400


def facts(text: str) -> dict[str, tuple[str, str]]:
    """Each kind of quantity in a text, in order, as (digits, unit)."""
    found: dict[str, tuple[str, str]] = {}
    has_ram = "ram" in text[:_LONGEST].lower()  # Two drives add up, but memory is no drive.
    for match in _FACT.finditer(text, 0, _LONGEST):
        if not (fact := _fact(match[0])):
            continue
        kind, digits, unit = fact
        if kind not in found:
            found[kind] = digits, unit
        elif kind == "data" and re.search(r"\+\s*$", text[: match.start()]) and not has_ram:
            before, own = found[kind]
            more = (numbers.value(digits, ".") or 0) * (units.factor(unit, own) or 1)
            found[kind] = f"{(numbers.value(before, '.') or 0) + more:.6f}", own
        elif name := _NAME.match(text, match.end()):  # "8 GB RAM | 128 GB Storage"
            found.setdefault(name[1].lower(), (digits, unit))
    return found


@lru_cache(maxsize=8192)
def _fact(text: str) -> tuple[str, str, str] | None:
    """What a match of the pattern states, as (kind, digits, unit)."""
    if not (match := _FACT.match(text)) or match["box"]:
        return None
    if match["width"]:
        return "pixels", match["width"], "px"
    if match["cylinders"]:
        return "cylinders", match["cylinders"], ""
    word = match["word"]
    unit = None if word in _DOUBTFUL else units.symbol(word)
    if kind := units.measures(unit):
        return kind, match["digits"], unit or ""
    if match["gap"] and len(word) > 2 and len(match["digits"]) < 4 and not unit:
        if word.isupper() and re.search(r"[.,][^5]", match["digits"]):  # "2.0 TDI" counts nothing.
            return None
        word = word.lower()
        counted = word.isascii() and not word.endswith("s") and word != "bhk"
        return None if FILLER.exactly(word) else (word + "s" * counted, match["digits"], "")
    return None


def common_kinds(texts: list[str]) -> list[str]:
    """The kinds of quantity that many of these cells state, the one they lead with first."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    amounts: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    for text, rows in Counter(texts).items():
        for place, (kind, amount) in enumerate(facts(text).items()):
            places[kind] += [place] * rows
            amounts[kind].add(amount)
    kinds = [k for k in places if len(places[k]) >= 0.4 * len(texts) and len(amounts[k]) > 1]
    kinds = [kind for kind in kinds if not _are_versions(amounts[kind])]
    return sorted(kinds, key=lambda kind: sum(places[kind]) / len(places[kind]))[:4]


def _are_versions(amounts: set[tuple[str, str]]) -> bool:
    """`10 Home` and `11 Home` count nothing: real counts start low, or spread wide."""
    sizes = [numbers.value(digits, ".") or 0 for digits, unit in amounts if not unit]
    return len(sizes) == len(amounts) and min(sizes) > 6 and max(sizes) < 1.3 * min(sizes)


def is_one_length(texts: list[str]) -> bool:
    """Whether the lengths in these texts can all be of one part, unlike a saw's bar of 300 mm
    and a pump's head of 140 m, or a vase's height beside its width."""
    stated = {text: metres for text in texts if (metres := _lengths(text))}
    sizes = sorted(metres[0] for metres in stated.values())
    is_alike = sizes[-1 - len(sizes) // 20] < _LENGTHS_APART * sizes[len(sizes) // 20]
    several = sum(max(x) > 1.1 * min(x) or bool(_BOX.search(text)) for text, x in stated.items())
    return is_alike and several < len(stated) / 5


def _lengths(text: str) -> list[float]:
    found = filter(None, (_fact(match[0]) for match in _FACT.finditer(text, 0, _LONGEST)))
    lengths = ((digits, unit) for kind, digits, unit in found if kind == "length")
    return [(numbers.value(x, ".") or 0) * (units.factor(unit, "m") or 1) for x, unit in lengths]


def split_facts(raw: Cells, kinds: list[str]) -> dict[str, Cells]:
    """For each kind, a column of plain quantities such as `3.7 L`."""
    found = list(map(facts, raw.distinct))
    texts = {kind: [" ".join(row.get(kind, ())).strip() for row in found] for kind in kinds}
    return {kind: cells.recode(raw, texts[kind]) for kind in kinds}


def remainder(raw: Cells, kinds: list[str]) -> Cells:
    """The text with a comma for each quantity that became a column."""

    def cut(match: re.Match[str]) -> str:
        fact = _fact(match[0])
        return "," if fact and fact[0] in kinds else match[0]

    return cells.mapped(raw, lambda text: _FACT.sub(cut, text[:_LONGEST]))


def is_compound(texts: list[str]) -> bool:
    """Whether cells are short specifications that mostly state a quantity."""
    if sum(map(len, texts)) > 90 * len(texts) or quantities.is_numeric(texts):
        return False
    kinds = set(common_kinds(texts))
    return bool(kinds) and cells.mostly(texts, lambda text: kinds & facts(text).keys(), 0.6)


def frequent_phrases(texts: list[str], dull: Collection[str]) -> list[str]:
    """Words that divide the texts, each with any that nearly always follow it: `Full HD`."""
    written = [_WORD.findall(text, 0, _LONGEST_PROSE) for text in texts]
    spelling = levels.spellings(Counter(word for words in written for word in words).items())
    lists = [[word.casefold() for word in words] for words in written]
    usage = Counter(word for words in lists for word in dict.fromkeys(words))
    pairs = Counter(pair for words in lists for pair in dict.fromkeys(pairwise(words)))
    dull = {*dull, *_function_words(lists)}
    frequent = {word for word, rows in usage.items() if rows >= max(2, 0.03 * len(texts))}
    usable = {x for x in frequent - dull if x[1:] and not (FILLER.exactly(x) or units.symbol(x))}
    steady = [pair for pair, rows in pairs.items() if rows >= 0.9 * usage[pair[0]]]
    follower = dict(filter(usable.issuperset, steady))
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
    """The stop words of the language that the texts are in, or none if they are no sentences."""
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
        words = _WORD.findall(text[:_LONGEST_PROSE].casefold())
        return tuple(dict.fromkeys(by_word[word] for word in words if word in by_word))

    return cells.mapped(raw, tags)
