"""Categories, yes/no and tags, and fewer levels for a category with many spellings."""

import re
from collections import Counter
from collections.abc import Iterable

from engine.catalog import cells
from engine.catalog.model import Cells
from engine.importer.values import quantities
from engine.notation import numbers
from engine.notation.words import NARROW, fold, is_missing, word_set

_YES = word_set(
    "yes y true t 1 1.0 on x + ✓ ✔ ✅ ja oui si sí sì sim tak evet да есть так wahr vrai истина"
    " verdadero"
)
_NO = word_set(
    "no n false f 0 0.0 off ✗ ✘ ❌ nein non nee não nao nie hayır нет ні falsch faux ложь falso"
)
_SEPARATORS = ("|", ";", "\n", "•", ",")
# Lowest first, with 1 where most people prefer the last. Synonyms share a step.
_SCALES = (
    (0, "xxs xs s/small m/medium l/large xl/x_large/extra_large xxl/2xl xxxl/3xl 4xl"),
    (0, "none/no very_low low/lower medium/mid/moderate/average/middle high/higher very_high"),
    (0, "tiny/mini small/compact medium/midsize/mid_size large/big/full_size huge"),
    (0, "beginner/easy/novice intermediate/medium/moderate advanced/hard/difficult expert"),
    (0, "niedrig/gering/klein mittel hoch/gross"),
    (0, "низкий/низкая средний/средняя высокий/высокая"),
    (
        1,
        "salvage/very_poor poor/bad below_average fair/acceptable average/typical/ok/used"
        " above_average good very_good/great excellent like_new/as_new/mint very_excellent"
        " new/brand_new",
    ),
    (1, "fair good very_good premium ideal"),
    (1, "budget/economy/basic standard comfort/superior premium/deluxe/business luxury/first"),
    (0, "zero one/first two/second three/third four/fourth five/fifth"),
    (0, "unfurnished semi_furnished/part_furnished furnished/fully_furnished"),
    (1, "poor fair/passable okay/pleasant good very_good fabulous superb/wonderful exceptional"),
    (1, "bronze silver gold platinum"),
    (1, "schlecht befriedigend/gebraucht gut sehr_gut neuwertig/wie_neu neu"),
    (1, "mauvais correct/moyen bon tres_bon excellent/comme_neuf neuf"),
    (1, "плохое удовлетворительное/среднее хорошее отличное новое"),
)
_SHARED_ENDING = re.compile(r"(?: (?:and |or )?(?:above|more))? \w+$")
_GRADES = ("H", "G", "F", "E", "D", "C", "B", "A", "A+", "A++", "A+++")
_COLOURS = re.compile(
    r"\b(black|white|gr[ae]y|silver|blue|red|green|brown|beige|yellow|orange|gold|purple|pink)\b"
)


def yes_no(text: str) -> bool | None:
    word = text.lower()
    return True if word in _YES else False if word in _NO else None


def is_yes_no(texts: list[str], distinct: list[str]) -> bool:
    """`texts` is a sample of the cells, and `distinct` all their values."""
    words = {text.lower() for text in texts}
    if len(distinct) > 30 or (len(words) == 1 and words & {"1", "0", "1.0", "0.0", "f", "t", "n"}):
        return False
    if any(text[:1].isdigit() and yes_no(text) is None for text in distinct):
        return False  # A count that is mostly 0.
    return cells.mostly(texts, lambda text: yes_no(text) is not None, 0.97)


def read_yes_no(raw: Cells) -> Cells:
    """A blank means no in a column of ticks, and unknown in a column of words."""
    values = [yes_no(text) for text in raw.distinct]
    if False not in values and all(len(text) < 2 for text in raw.distinct):
        values = [yes_no(text) if text else False for text in raw.distinct]
    return cells.recode(raw, values)


def spellings(texts: Iterable[tuple[str, int]], known: Iterable[str] = ()) -> dict[str, str]:
    """One spelling for texts that differ only in case: the known one, else the commonest."""
    ranked = sorted(texts, key=lambda pair: (pair[1], pair[0][:1].isupper(), not pair[0].isupper()))
    return {text.casefold(): text for text in (*(text for text, _ in ranked), *known)}


def read_category(raw: Cells, known: Iterable[str] = ()) -> Cells:
    texts = [text.replace("\n", " ")[:200] for text in raw.distinct]
    present = set(texts)  # "Diesel." is "Diesel", where the column has both.
    texts = [bare if (bare := t.translate(NARROW).rstrip(".")) in present else t for t in texts]
    usual = spellings(zip(texts, cells.counts(raw).tolist(), strict=True), known)
    return cells.recode(raw, [None if is_missing(t) else usual[t.casefold()] for t in texts])


def ordering(levels: Iterable[str], graded: bool) -> tuple[tuple[str, ...], int]:
    """The levels from lowest to highest, if they plainly have an order, and its direction."""
    levels = list(levels)
    if not 2 <= len(levels) <= 12:
        return (), 0
    if graded and all(level.upper() in _GRADES for level in levels):
        return tuple(sorted(levels, key=lambda level: _GRADES.index(level.upper()))), 1
    if quantities.is_banded(levels) and all(map(numbers.split, levels)):
        return tuple(sorted(levels, key=lambda t: (numbers.parse(t) or 0, t[0] not in "<≤"))), 0
    if all(re.fullmatch(r"([$€£₽₹])\1*", level) for level in levels):  # A restaurant's "$$".
        return tuple(sorted(levels, key=len)), -1
    keys = {level: fold(level) for level in levels}
    if len({key.rpartition(" ")[2] for key in keys.values()}) == 1:  # "First owner", "Third owner"
        keys = {level: _SHARED_ENDING.sub("", key) for level, key in keys.items()}
    for direction, scale in _SCALES:
        synonyms = [words.split("/") for words in scale.split()]
        steps = {fold(word): step for step, words in enumerate(synonyms) for word in words}
        if all(key in steps for key in keys.values()):
            return tuple(sorted(levels, key=lambda level: steps[keys[level]])), direction
    return (), 0


def separator(texts: list[str]) -> str:
    return max(_SEPARATORS, key=lambda mark: sum(mark in text for text in texts))


def members(text: str, mark: str) -> list[str]:
    if text[:1] in "[{" and text[-1:] in "]}":  # A list as a program prints it.
        text = text[1:-1]
    parts = re.split(r",(?!\d\b|(?<=\d,)\d00)", text) if mark == "," else text.split(mark)
    return [part for part in (part.strip(" '\"\n")[:80] for part in parts) if not is_missing(part)]


def is_tags(texts: list[str]) -> bool:
    """Whether cells are lists of short members that recur in different company."""
    mark = separator(texts)
    if not cells.mostly(texts, lambda text: mark in text, 0.15):
        return False
    lists = [members(text, mark) for text in set(texts)]
    usage = Counter(member.casefold() for found in lists for member in found)
    if not usage or sum(map(len, usage)) / len(usage) > 30 or len(usage) > 0.8 * usage.total():
        return False
    # "Austin, TX" has a fixed shape, and nothing in it changes place.
    leading = {found[0].casefold() for found in lists if found}
    moves = any(member.casefold() in leading for found in lists for member in found[1:])
    return moves or mark != "," or len({len(found) for found in lists}) > 2


def read_tags(raw: Cells) -> Cells:
    mark = separator(cells.sample(raw))
    lists = [members(text, mark) for text in raw.distinct]
    usual = spellings(Counter(member for found in lists for member in found).items())
    tags = [tuple(dict.fromkeys(usual[m.casefold()] for m in found)) or None for found in lists]
    return cells.recode(raw, tags)


def gearbox(text: str) -> str:
    if re.search(r"auto|a/t|\bat\b|cvt|dct|dsg|dual|tronic|variable", text.lower()):
        return "Automatic"
    return "Manual" if re.search(r"manual|m/t|\bmt\b", text.lower()) else text


def colour(text: str) -> str:
    found = _COLOURS.search(text.lower())
    return found[1].capitalize() if found else text


def family(text: str, depth: int) -> str:
    """`Intel Core i5 7200U` is of the family `Intel Core i5`."""
    return text if is_missing(text) else " ".join(text.split()[:depth]).strip(" ,")


def family_depth(raw: Cells) -> int:
    """How many leading words sort many long names into a dozen families, or 0 if none do."""
    if len(raw.distinct) <= 40:
        return 0
    texts = cells.sample(raw, most=2000)
    if sum(len(text.split()) for text in texts) < 3 * len(texts):
        return 0
    for depth in (3, 2, 1):
        tally = Counter(family(text, depth).casefold() for text in texts)
        ranked = [rows for _, rows in tally.most_common(12)]
        if sum(ranked) >= 0.93 * len(texts) and ranked[0] < 0.8 * len(texts):
            return depth
    return 0
