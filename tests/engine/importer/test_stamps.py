import random

import pytest

from engine.catalog.versions import compare
from tests.support.files import load


def flats(link, numbers, seed):
    """Some are alike in all but their link."""
    rng = random.Random(seed)
    rows = [
        [f"Flat {n // 2}", 40 + n // 2, 900 + n, link.format(n=n, t=seed, r=rng.getrandbits(40))]
        for n in numbers
    ]
    rng.shuffle(rows)
    return [["title", "area", "price", "url"], *rows]


def by_price(catalog):
    return {item.values["price"]: item.id for item in catalog.items}


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize(
    "link",
    [
        "https://a.test/flat/{n}?timestamp={t}",
        "https://a.test/show?zz={r}&nr={n}",
        "https://a.test/show?nr={n}&seen={t}&sig={r}#photos",
        "https://a.test/flat/{n}?{r}",
        "https://a.test/flat/{n};jsessionid={r}",
    ],
)
def test_a_changing_parameter_makes_nothing_new(link, merge):
    first = load(flats(link, range(30), 1))
    second = load(flats(link, [*range(2, 30), 40], 2), first, merge=merge)
    before, after = by_price(first.catalog), by_price(second.catalog)
    assert all(after[price] == before[price] for price in after if price != 940)
    changes = compare(first.catalog, second.catalog)
    assert (changes.added, changes.changed) == ([after[940]], [])


def test_an_id_in_the_query_is_no_stamp():
    link = "https://a.test/show?nr={n}"
    first = load(flats(link, range(0, 20, 2), 1))
    second = load(flats(link, [1, *range(40, 60, 2)], 2), first)
    assert not set(first.catalog.ids) & set(second.catalog.ids)


def test_a_stamp_is_found_though_a_column_changed_in_every_row():
    link = "https://a.test/flat/{n}?timestamp={t}"
    first = load(flats(link, range(30), 1))
    header, *rows = flats(link, range(30), 2)
    second = load([header, *([title, "Ask agent", *rest] for title, _, *rest in rows)], first)
    assert by_price(second.catalog) == by_price(first.catalog)
