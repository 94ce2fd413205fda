import math
import random
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from engine.catalog import cells
from engine.catalog.model import Catalog, Column, Role
from engine.catalog.per_catalog import per_catalog
from engine.catalog.word_index import LENGTH_SHARE, SATURATION, word_index

WORDS = ["oak", "pine", "lamp", "desk", "red"]


def made(count, names):
    """Some texts are shared by many items, and one by none."""
    rng = random.Random(count)

    def texts():
        return [" ".join(rng.choices(WORDS, k=rng.randint(1, 4))) for _ in range(count + 1)]

    columns = tuple(Column(name, Role.TEXT, name) for name in names)
    values = {name: cells.at(cells.encode(texts()), np.arange(count)) for name in names}
    return Catalog(columns, list(map(str, range(count))), texts()[:count], values)


@pytest.mark.parametrize("names", ["", "a", "abc"])
@pytest.mark.parametrize("count", [1, 7, 300])
def test_scores_agree_with_a_full_scan(count, names):
    catalog = made(count, names)
    texts = [
        " ".join([title, title, *(catalog.cells[name][row] for name in names)]).split()
        for row, title in enumerate(catalog.titles)
    ]
    lengths = np.array([len(text) for text in texts])
    slack = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * lengths / lengths.mean())
    for word in [*WORDS, "sofa"]:
        found = np.array([text.count(word) for text in texts])
        having = np.count_nonzero(found)
        rarity = math.log(1 + (count - having + 0.5) / (having + 0.5))
        expected = rarity * found * (SATURATION + 1) / (found + slack)
        assert word_index(catalog).scores((word,)) == pytest.approx(expected, rel=1e-5)
        assert word_index(catalog).share(word) == having / count


def test_threads_that_ask_at_once_share_one_build():
    catalog, builds = made(1, ""), []

    @per_catalog
    def slow(_):
        builds.append(result := object())
        time.sleep(0.05)
        return result

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(slow, [catalog] * 4)) == builds * 4
