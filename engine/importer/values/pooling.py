"""Fewer levels for a category that spells each of them in many ways."""

import re
from collections import Counter

from engine.catalog import cells
from engine.catalog.model import Cells
from engine.notation.words import is_missing

_COLOURS = re.compile(
    r"\b(black|white|gr[ae]y|silver|blue|red|green|brown|beige|yellow|orange|gold|purple|pink)\b"
)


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
    """The most leading words at which a dozen families cover many long names, or 0."""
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
