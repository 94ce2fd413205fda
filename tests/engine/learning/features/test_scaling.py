import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from engine import Catalog, Learner, sqlite
from engine.arrays import text_keys
from engine.catalog.model import Column, Item, Role
from engine.learning.features import scaling
from engine.learning.features.scaling import Scaling
from engine.learning.prior import Prior
from tests.support.samples import PRICE, car_table, cars, catalog_of, category, number

CARS = cars()
SCALING = Scaling.fit(CARS)


def with_values(item, **values):
    return replace(item, values=item.values | values)


def first_impression(scaling, *items):
    return scaling.encode(items).features @ scaling.mean


def test_items_encode_as_their_rows_do_also_from_the_cache():
    table = car_table(5000)
    table[PRICE][::9] = np.nan
    catalog = catalog_of({c: [v if v == v else None for v in list(t)] for c, t in table.items()})
    scaling = Scaling.fit(catalog)
    whole = scaling.encode_catalog(catalog)
    for rows in (range(0, 5000, 7), range(0, 5000, 5)):
        encoded = scaling.encode([catalog.item(row) for row in rows])
        np.testing.assert_allclose(encoded.features, whole.features[rows], atol=1e-4)
        assert (encoded.keys == whole.keys[rows]).all()


def test_an_item_without_a_price_encodes_to_the_same_bytes_alone_and_with_others():
    table = car_table(900)
    table[PRICE] = [price if row % 3 else None for row, price in enumerate(table[PRICE])]
    catalog = catalog_of(table)
    scaling = Scaling.fit(catalog)
    alone = [scaling.encode([item]).features[0] for item in catalog.items]
    np.testing.assert_array_equal(alone, scaling.encode_catalog(catalog).features)


def test_a_changed_item_is_not_taken_from_the_cache():
    cheap, dear = (with_values(CARS.item(0), price=price) for price in (9000.0, 40000.0))
    assert first_impression(SCALING, cheap) > first_impression(SCALING, dear)


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr("engine.learning.features.scaling.CACHED_ITEMS", 50)
    scaling = Scaling.fit(CARS)
    for count in (30, 60, 600):
        assert len(scaling.encode(CARS.items[:count]).features) == count
        assert len(scaling._cache) <= 50


@pytest.mark.parametrize("value", ["text", ("a", "b"), ["a"], float("inf"), float("nan")])
def test_a_number_stored_under_another_role_counts_as_missing(value):
    odd, gap = (with_values(CARS.item(0), power=power) for power in (value, None))
    np.testing.assert_allclose(*SCALING.encode([odd, gap]).features, atol=1e-6)


def test_an_item_with_other_columns_still_encodes():
    odd = replace(CARS.item(0), values={"fuel": 3.0, "extras": True, "colour": "red"})
    assert np.isfinite(SCALING.encode([odd]).features).all()


def test_a_stored_scaling_encodes_alike():
    restored = Scaling.unpack(SCALING.pack())
    assert restored.suits(CARS)
    assert (restored.encode_catalog(CARS).features == SCALING.encode_catalog(CARS).features).all()


def test_stored_keys_never_change():
    assert text_keys(["abc"]).tolist() == [0x352441C2_024D0127]  # CRC-32, then Adler-32.


def test_a_refresh_keeps_the_scaling_until_the_catalog_becomes_another():
    def changed(old, new=None, values=lambda values: values):
        table = car_table(seed=1)
        return catalog_of(
            {(new or c) if c == old else c: values(v) if c == old else v for c, v in table.items()}
        )

    assert SCALING.suits(cars(700, seed=1))
    assert SCALING.suits(changed(PRICE, values=lambda prices: prices * 1.2))
    assert SCALING.suits(changed(PRICE, replace(PRICE, label="Cost")))
    assert not SCALING.suits(changed(PRICE, values=lambda prices: prices * 100))
    assert not SCALING.suits(changed(PRICE, replace(PRICE, unit="EUR")))
    assert not SCALING.suits(changed(number("length"), number("length", 1)))
    assert not SCALING.suits(changed(category("fuel"), values=np.strings.upper))
    assert not Scaling.fit(cars(20)).suits(CARS)


def test_a_new_first_row_keeps_the_scaling(tmp_path):
    rows = [f"Bike {n},{300 + 7 * n},{9 + n % 8}.5 kg,{'ABC'[n % 3]}" for n in range(60)]
    catalogs = []
    for name, lines in (("old.csv", rows[1:]), ("new.csv", rows)):
        (tmp_path / name).write_text("\n".join(["name,price,weight,brand", *lines]))
        catalogs.append(Catalog.read(tmp_path / name))
    assert catalogs[0].attributes != catalogs[1].attributes
    assert Scaling.fit(catalogs[0]).suits(catalogs[1])


@pytest.mark.parametrize("count", [40, 400])
@pytest.mark.parametrize("typo", [2000, 9e9])
def test_a_typo_does_not_flatten_the_rest(count, typo):
    sizes = np.linspace(50, 150, count).tolist()
    clean, spoilt = (
        Learner(catalog_of({number("size", 1): [*sizes, last]})).scores() for last in (150.0, typo)
    )
    assert np.ptp(spoilt[:count]) == pytest.approx(np.ptp(clean), rel=0.1)


def test_an_impossible_value_does_not_win():
    scores = Learner(catalog_of({number("size", 1): [*np.linspace(50, 150, 40), 9e9]})).scores()
    assert scores[40] == pytest.approx(scores[39], abs=1e-4)


@pytest.mark.parametrize("direction", [1, -1])
def test_the_extremes_are_told_apart(direction):
    sizes = np.sort(np.random.default_rng(0).lognormal(3, 1, 5000))
    sizes[-1] = 5 * sizes[-2]
    scores = Learner(catalog_of({number("size", direction): sizes})).scores()
    assert (direction * np.diff(scores[[0, 10, 50, -50, -10, -3, -2, -1]]) > 0).all()


def test_a_later_item_beyond_all_others_is_better_still():
    most = CARS.cells["power"].numbers.max()
    items = [with_values(CARS.item(0), power=most * times, price=9e4) for times in (1, 1.2, 2)]
    assert (np.diff(first_impression(SCALING, *items)) > 0.1).all()


def test_what_the_first_release_stored_scores_as_it_did(tmp_path):
    path = shutil.copy(Path(__file__).parents[2] / "store/released/1.db", tmp_path)
    with closing(sqlite.Connection(path)) as db:
        (content,) = db.execute("SELECT content FROM scalings").fetchone()
        (crowd,) = db.execute("SELECT content FROM priors WHERE people").fetchone()
    old = Scaling.unpack(content)
    rows = [(20200, 9e4, 184), (2525, 9e4, 184), (20.2, 9e4, 184), (181800, 81e4, 1656)]
    items = [Item("x", "A b", dict(zip(old.names, row, strict=False))) for row in rows]
    scores = old.encode(items).features @ Prior.unpack(crowd, old).mean
    assert scores == pytest.approx([0.3874, 2.5097, -1.805, -3.0014], abs=1e-3)  # Its own figures.
    assert not old.is_current
    assert SCALING.is_current
    assert not replace(SCALING, edition=old.edition).suits(CARS)


def test_low_prices_are_told_apart():
    prices = np.random.default_rng(0).lognormal(10.4, 0.8, 4000).round()
    catalog = catalog_of({PRICE: prices})
    items = [with_values(catalog.item(0), price=p) for p in (5e3, 15e3, 105e3, 115e3)]
    worths = first_impression(Scaling.fit(catalog), *items)
    assert worths[0] - worths[1] > 1.5 * (worths[2] - worths[3]) > 0


def test_directions_come_from_the_column_an_order_or_the_market():
    rng = np.random.default_rng(0)
    size, grades = rng.random(300), ("poor", "fair", "good")
    catalog = catalog_of(
        {
            PRICE: 100 + 100 * size + 20 * rng.random(300),
            number("size"): size,
            number("noise", -1): rng.random(300),
            replace(category("grade", grades), direction=1): rng.choice(grades, 300),
            Column("built", Role.DATE, "Built", direction=1): [
                f"{1700 + n}-01-01" for n in range(300)
            ],
        }
    )
    scaling, item = Scaling.fit(catalog), catalog.item(0)
    for name, worse, better in [
        ("size", 0.1, 0.9),
        ("noise", 0.9, 0.1),
        ("grade", "poor", "good"),
        ("built", "1750-01-01", "1950-01-01"),
    ]:
        low, high = first_impression(
            scaling, *(with_values(item, **{name: v}) for v in (worse, better))
        )
        assert low < high, name


def test_a_stranger_is_expected_to_like_the_commoner_level():
    catalog = catalog_of({category("make"): ["Rare"] * 5 + ["Some"] * 25 + ["Most"] * 70})
    rare, some, most = Learner(catalog).scores()[[0, 5, 30]]
    assert rare < some < most


def test_copies_of_a_column_do_not_outvote_another():
    rng = np.random.default_rng(0)
    size, speed = rng.random((2, 500))
    copies = {number(f"size {n}", 1): size + rng.normal(0, 0.003, 500) for n in range(5)}
    scaling = Scaling.fit(catalog_of({**copies, number("speed", 1): speed}))
    table = scaling.encode_catalog(catalog_of({**copies, number("speed", 1): speed})).features
    parts = table * scaling.mean @ scaling.feature_owners
    assert parts[:, :5].sum(axis=1).std() < 1.5 * parts[:, 5].std()


def test_many_levels_and_columns_stay_within_the_feature_budget():
    rng = np.random.default_rng(0)
    table = {category(f"c{n}"): rng.integers(0, 30, 900).astype(str) for n in range(8)}
    table |= {number(f"n{n}"): rng.random(900) for n in range(20)}
    assert Scaling.fit(catalog_of(table)).dims <= scaling.MOST_FEATURES
