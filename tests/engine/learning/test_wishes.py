from dataclasses import replace

import numpy as np
import pytest

from engine import Learner
from engine.catalog import own_columns
from engine.catalog.model import Column, Role
from engine.catalog.wishes import Wish, WishKind
from engine.learning.advisor import Advisor
from engine.learning.belief import score_stored
from engine.learning.history import Choice, History
from engine.learning.own_features import measured
from engine.learning.space import Space
from tests.support.samples import PRICE, car_table, catalog_of, category, number, prefers

WORK = own_columns.distance_to((48.1, 11.5)).name
CABRIO = own_columns.has_word("кабриолет").name


def dealers(count):
    rng = np.random.default_rng(1)
    places = [tuple(place) for place in rng.normal((48, 11.5), 0.1, (count, 2)).tolist()]
    places[5] = None
    extra = {
        Column("where", Role.COORDINATES, "Where"): places,
        category("state", ("poor", "fair", "good")): rng.choice(["poor", "fair", "good"], count),
    }
    titles = [f"{'Кабриолет' if row % (count // 12) == 7 else 'Car'} {row}" for row in range(count)]
    return catalog_of(car_table(count) | extra, titles)


CARS = dealers(600)
SPACE = Space.of(CARS, None)


def wishing(*wishes, space=SPACE):
    wishes = tuple(measured(space.catalog, wish) for wish in wishes)
    return Advisor(space, space.initial, History(wishes=wishes))


def talk(advisor, utility, count, seed=0):
    for _ in range(count):
        found = advisor.pick(None, seed, 1e6)
        card = advisor.card(advisor.item(found.left), advisor.item(found.right))
        choices = (*advisor.history.choices, Choice(*card[:2], prefers(utility)(card), card.lines))
        advisor = replace(advisor, history=advisor.history._replace(choices=choices))
    return advisor


def top_values(advisor, name, count=20):
    return [advisor.item(row).values[name] for row in np.argsort(-advisor.scores())[:count]]


WISHES = [
    (Wish("length", WishKind.MORE), lambda x: x > 4.5),
    (Wish("power", WishKind.LESS), lambda x: x < 150),
    (Wish("state", WishKind.MORE), lambda x: x == "good"),
    (Wish("length", WishKind.ABOUT, value=4.2), lambda x: abs(x - 4.2) < 0.15),
    (Wish("price", WishKind.ABOUT, value=30_000), lambda x: 20_000 < x < 32_000),
    (Wish("price", WishKind.WITHIN, high=12_000), lambda x: x <= 12_000),
    (Wish("length", WishKind.WITHIN, low=4.6, high=4.9), lambda x: 4.58 <= x <= 4.92),
    (Wish("fuel", WishKind.LIKE, levels=("hybrid",)), lambda x: x == "hybrid"),
    (Wish("fuel", WishKind.DISLIKE, levels=("petrol",)), lambda x: x != "petrol"),
    (Wish("model", WishKind.LIKE, levels=("M20", "M21", "M9")), {"M20", "M21", "M9"}.__contains__),
    (Wish("extras", WishKind.LIKE, levels=("camera",)), lambda x: "camera" in x),
    (Wish("towbar", WishKind.LIKE, levels=(True,)), bool),
    (Wish(WORK, WishKind.LESS), lambda x: x < 7),
    (Wish(WORK, WishKind.WITHIN, high=7), lambda x: x < 7),
    (Wish(CABRIO, WishKind.LIKE, levels=(True,)), bool),
]


@pytest.mark.parametrize(
    ("wish", "is_met"), WISHES, ids=[f"{w.column} {w.kind}" for w, _ in WISHES]
)
def test_a_wish_moves_the_top_before_any_answer(wish, is_met):
    advisor = wishing(wish)
    met = np.array([x is not None and is_met(x) for x in top_values(advisor, wish.column, 600)])
    usual = [advisor.item(row).values[wish.column] for row in np.argsort(-wishing().scores())[:20]]
    assert met[:20].sum() >= 0.6 * min(20, met.sum())
    assert met[:20].sum() > sum(x is not None and is_met(x) for x in usual)
    assert abs(advisor.scores().mean()) < 0.15


def test_saying_what_matters_changes_importance():
    def importance(*wishes):
        advisor = wishing(*wishes)
        return dict(
            zip([c.name for c in advisor.columns], advisor.belief.importance(), strict=True)
        )

    usual = importance()
    assert importance(Wish("age", WishKind.MATTERS))["age"] > 1.5 * usual["age"]
    assert importance(Wish("price", WishKind.IGNORE))["price"] < 0.5 * usual["price"]
    near = Wish(WORK, WishKind.LESS)
    assert importance(near, Wish(WORK, WishKind.MATTERS))[WORK] > 1.5 * importance(near)[WORK]
    assert importance(Wish(CABRIO, WishKind.IGNORE))[CABRIO] < 0.1


def test_answers_outweigh_a_wrong_wish():
    start = wishing(Wish("length", WishKind.LESS))
    ends = [talk(start, lambda item: item.values["length"], 10, seed) for seed in range(5)]
    assert np.mean(top_values(start, "length")) < 4.2
    assert np.mean([top_values(end, "length") for end in ends]) > 4.6


def test_distance_is_traded_against_price():
    def top(per_km):
        def utility(item):
            return -item.values["price"] - per_km * (item.values[WORK] or 15)

        ends = [talk(wishing(Wish(WORK, WishKind.LESS)), utility, 12, seed) for seed in range(5)]
        return [np.mean([top_values(end, name, 10) for end in ends]) for name in (WORK, "price")]

    (far, cheap), (near, dear) = top(20), top(8000)
    assert near < 0.6 * far and cheap < dear


def test_stored_beliefs_score_as_the_belief_does():
    everything = [wish for wish, _ in WISHES[::2]]
    advisors = [wishing(), talk(wishing(*everything), lambda item: item.values["age"], 3)]
    advisors += [wishing(wish) for wish, _ in WISHES]
    means, effects, _, own = zip(*(advisor.belief.pack() for advisor in advisors), strict=True)
    rows = [7, 5, *range(590, 600), 7]
    scores = score_stored(SPACE, means, effects, rows, own)
    for advisor, stored in zip(advisors, scores, strict=True):
        items = [advisor.item(row) for row in rows]
        # An item's distance is rounded, as a card shows it.
        np.testing.assert_allclose(stored, advisor.belief.means(items), atol=0.03)
        np.testing.assert_allclose(stored, advisor.scores()[rows], atol=1e-4)
        assert advisor.belief.parts(items).shape == (len(rows), len(advisor.columns))
    assert own[0] == b""


def test_many_stored_searches_score_together_as_each_belief_does():
    searches = [["кабриолет"], ["car", "7"], ["7", "кабриолет"], ["without", "car"], ["absent"]]
    advisors = [wishing(Wish(own_columns.search_for(x).name, WishKind.MORE)) for x in searches]
    means, effects, _, own = zip(*(advisor.belief.pack() for advisor in advisors), strict=True)
    for advisor, stored in zip(advisors, score_stored(SPACE, means, effects, own=own), strict=True):
        items = [advisor.item(row) for row in range(60)]
        # An item's match is rounded to two digits.
        np.testing.assert_allclose(stored[:60], advisor.belief.means(items), atol=0.06)


def test_a_rare_word_reaches_the_cards_of_a_large_catalog():
    space = Space.of(dealers(30_000), None)
    liked = Wish(CABRIO, WishKind.LIKE, levels=(True,))
    advisor = talk(wishing(liked, space=space), lambda item: item.values[CABRIO], 4)
    assert any(item.values[CABRIO] for choice in advisor.history.choices for item in choice[:2])


@pytest.mark.parametrize(
    "wish",
    [
        Wish("gone", WishKind.MORE),
        Wish("fuel", WishKind.ABOUT, value=3),
        Wish("age", WishKind.LIKE, levels=("old",)),
        Wish("price", WishKind.ABOUT, value=900, unit="EUR"),
        Wish("price", WishKind.ABOUT, value=float("inf")),
    ],
)
def test_a_wish_that_no_longer_fits_the_catalog_says_nothing(wish):
    assert np.array_equal(wishing(wish).scores(), wishing().scores())


@pytest.mark.parametrize("value", [0, -5, 1e-300, 1e25])
@pytest.mark.parametrize("name", ["price", "age", WORK])
def test_any_amount_leaves_finite_scores(name, value):
    for wish in Wish(name, WishKind.ABOUT, value=value), Wish(name, WishKind.WITHIN, low=value):
        assert np.isfinite(talk(wishing(wish), lambda item: 0, 1).scores()).all()


def test_a_wish_for_more_also_orders_the_ordinary_items_under_a_long_tail():
    rng = np.random.default_rng(1)
    lots = rng.lognormal(9, 0.35, 800)
    lots[:12] *= np.geomspace(3, 25, 12)
    table = {PRICE: rng.lognormal(12, 0.35, 800).round(), number("lot", 1): lots.round()}
    learner = Learner(catalog_of(table))
    learner.tell("low price, high lot")
    assert np.corrcoef(learner.scores()[12:], lots[12:])[0, 1] > 0.4
