"""Facts inside text: `300.0HP 3.7L V6`, `128GB SSD + 1TB HDD`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from engine.catalog import cells
from engine.catalog.model import Cells
from engine.catalog.values import levels, numbers, quantities, units
from engine.catalog.values.words import Words, is_missing

_LONGEST = 300
_FACT = re.compile(
    r"(?<![\w.,])(?:(?P<width>\d{3,4}) ?[x×х] ?\d{3,4}\b(?! ?[mc]m)"
    r"|[VIW]-?(?P<cylinders>[3-68]|1[026])\b"
    rf"|(?P<digits>{numbers.DIGITS})(?P<gap>[ -]?)"
    r"(?P<word>(?:sq|кв)\.? ?[^\W\d]+|л\. ?с\.?|[^\W\d]+[23]?(?:/[^\W\d]+)?(?!\w)|[\"”%]))"
)
# In running text these are seldom units: 24V counts valves, 5G is a network.
_DOUBTFUL = frozenset({"V", "G", "s", "S", "in", "go", "M", "H", "h", "г", "ch"})
_FILLER = Words(
    "a an the and or of for with without in on at to by from is are it its this that you your our"
    " has have be as not all can will more very und mit der die das ein eine fur von im zu ist"
    " de la le les et un une des du en avec pour el y con и в на с для по от из не к у"
)
_WORD = re.compile(r"[^\W\d_][\w/-]*\w")


def facts(text: str) -> dict[str, tuple[str, str]]:
    """Each kind of quantity in a text, in order, as (digits, unit)."""
    found: dict[str, tuple[str, str]] = {}
    for match in _FACT.finditer(text, 0, _LONGEST):
        if not (fact := _fact(match)):
            continue
        kind, digits, unit = fact
        if kind not in found:
            found[kind] = digits, unit
        elif text[: match.start()].rstrip().endswith("+"):
            before, own = found[kind]
            more = (numbers.value(digits, ".") or 0) * (units.factor(unit, own) or 1)
            found[kind] = f"{(numbers.value(before, '.') or 0) + more:.6f}", own
    return found


def _fact(match: re.Match[str]) -> tuple[str, str, str] | None:
    if match["width"]:
        return "pixels", match["width"], "px"
    if match["cylinders"]:
        return "cylinders", match["cylinders"], ""
    word = match["word"]
    unit = None if word in _DOUBTFUL else units.symbol(word)
    if kind := units.measures(unit):
        return kind, match["digits"], unit or ""
    if match["gap"] and len(word) > 2 and len(match["digits"]) < 4 and not unit:
        word = word.lower()
        counted = word.isascii() and not word.endswith("s") and word != "bhk"
        return None if _FILLER.exactly(word) else (word + "s" * counted, match["digits"], "")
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
    return sorted(kinds, key=lambda kind: sum(places[kind]) / len(places[kind]))[:4]


def split_facts(raw: Cells, kinds: list[str]) -> dict[str, Cells]:
    """For each kind, a column of plain quantities such as `3.7 L`."""
    found = list(map(facts, raw.distinct))
    return {
        kind: cells.recode(raw, [" ".join(row.get(kind, ())).strip() for row in found])
        for kind in kinds
    }


def remainder(raw: Cells, kinds: list[str]) -> Cells:
    """The text without the quantities that became columns."""

    def cut(match: re.Match[str]) -> str:
        fact = _fact(match)
        return "," if fact and fact[0] in kinds else match[0]

    return cells.mapped(raw, lambda text: _FACT.sub(cut, text[:_LONGEST]).strip(" ,"))


def keywords(raw: Cells, known: Iterable[str] = ()) -> Cells | None:
    """Frequent words as tags, or None if there are none. Words that go together stay together."""
    texts = cells.sample(raw, most=1000)
    rows: defaultdict[str, set[int]] = defaultdict(set)
    follows: Counter[tuple[str, str]] = Counter()
    written: Counter[str] = Counter()
    for row, text in enumerate(texts):
        words = _WORD.findall(text, 0, _LONGEST)
        written.update(words)
        words = [word.casefold() for word in words]
        follows.update(set(zip(words, words[1:], strict=False)))
        for word in words:
            rows[word].add(row)
    least, most = max(2, 0.03 * len(texts)), 0.9 * len(texts)
    frequent = [w for w in rows if least <= len(rows[w]) <= most and not _FILLER.exactly(w)]
    frequent = sorted(frequent, key=lambda word: -len(rows[word]))[:40]
    spelling = levels.spellings(written.items())
    phrases = {word: [word] for word in frequent}
    for (first, second), together in follows.items():
        if first in phrases and second in phrases and phrases[first] is not phrases[second]:
            if together >= 0.9 * max(len(rows[first]), len(rows[second])):
                joined = phrases[first] + phrases[second]
                phrases.update(dict.fromkeys(joined, joined))
    tags = dict.fromkeys(" ".join(map(spelling.__getitem__, words)) for words in phrases.values())
    by_word = {tag.split()[0].casefold(): tag for tag in list(known) or list(tags)[:16]}
    if not by_word:
        return None

    def tagged(text: str) -> tuple[str, ...] | None:
        words = _WORD.findall(text[:_LONGEST].casefold())
        return tuple(dict.fromkeys(by_word[w] for w in words if w in by_word)) if text else None

    return cells.mapped(raw, tagged)


def families(raw: Cells, known: Iterable[str] = ()) -> Cells | None:
    """Many long names cut to their leading words, `Intel Core i5`, if a dozen of those cover them."""
    usage = dict(zip(raw.distinct, cells.counts(raw).tolist(), strict=True))
    names = {text: text.split() for text in usage if not is_missing(text)}
    depth = max((len(name.split()) for name in known), default=0)
    if not depth and len(names) > 40 and sum(map(len, names.values())) >= 3 * len(names):
        for words in (1, 2, 3):
            tally: Counter[str] = Counter()
            for text, name in names.items():
                tally[" ".join(name[:words]).casefold()] += usage[text]
            ranked = [rows for _, rows in tally.most_common(12)]
            if sum(ranked) >= 0.93 * tally.total() and ranked[0] < 0.8 * tally.total():
                depth = words
    if not depth:
        return None
    return cells.mapped(raw, lambda text: " ".join(text.split()[:depth]).strip(" ,"))


def is_compound(texts: list[str]) -> bool:
    """Whether cells are short specifications that mostly state a quantity."""
    if sum(map(len, texts)) > 90 * len(texts) or quantities.is_numeric(texts):
        return False
    kinds = set(common_kinds(texts))
    return cells.share(texts, lambda text: kinds & facts(text).keys()) >= 0.6
