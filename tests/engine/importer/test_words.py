import random
import re

import pytest

from engine.importer.columns import vocabulary
from engine.notation.words import Terms, fold, unaccented

GROUPS = {name: group for name, group in vars(vocabulary).items() if isinstance(group, Terms)}


@pytest.mark.parametrize("name", GROUPS)
def test_words_match_as_one_pattern_would(name):
    group, rng = GROUPS[name], random.Random(name)
    source = unaccented(group._alternatives)
    pattern = rf"\b(?:{'|'.join(source.split())})(?!\w)".replace("_", " ?").replace("*", r"\w*")
    pieces = re.findall(r"[^\W_]+", source)
    for at, piece in enumerate(pieces):
        run = pieces[at : at + 2] + rng.choices(pieces)
        for text in (piece, piece[:-1], f"x{piece}", "".join(run[:2]), " ".join(run)):
            assert group.within(text) == bool(re.search(pattern, fold(text))), text
            assert group.exactly(text) == bool(re.fullmatch(pattern, fold(text))), text
