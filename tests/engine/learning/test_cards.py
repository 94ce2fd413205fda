from dataclasses import replace

import numpy as np
import pytest

from engine import Answer, Card, Learner, Prior, Question
from engine.learning import noticeable
from simulation.focused import Focused
from tests.support.samples import PRICE, car_table, catalog_of, number, prefers

RNG = np.random.default_rng(2)
TABLE = car_table() | {number(name): RNG.normal(1000, 100, 600).round() for name in "pqrs"}
CARS = catalog_of(TABLE)
A, B = CARS.items[:2]


def with_values(item, **values):
    return replace(item, values=item.values | values)


def talk(learner, person, count):
    for _ in range(count):
        card = learner.card(learner.ask())
        learner.answer(card, *person.answer_card(card))
        yield card


def test_cards_are_short_and_their_reasons_are_lines():
    learner = Learner(CARS, budget_ms=1e6)
    for card in talk(learner, Focused(CARS, 0), 20):
        assert card.lines[0] == "price" and 2 <= len(card.lines) <= 7
        assert all(card.left.values[x] != card.right.values[x] for x in card.lines[1:])
        assert all(len(side) <= 3 and set(side) <= set(card.lines) for side in card.reasons)
        assert any(card.reasons)


def test_no_line_or_reason_is_spent_on_a_trifle():
    twin = replace(B, values=A.values | {"p": A.values["p"] + 1, "q": A.values["q"] + 80})
    card = Learner(CARS).card(Question(A, twin))
    assert card.lines == ("price", "q") and card.reasons == (("q",), ("q",))


def test_no_card_turns_on_a_trifle():
    grams = [1000.0, 1001.0, 1002.0, 2000.0, 2500.0]
    learner = Learner(catalog_of({PRICE: [5.0] * 5, number("weight", -1): grams}), budget_ms=1e6)
    for _ in range(5):
        question = learner.ask()
        assert abs(question.left.values["weight"] - question.right.values["weight"]) > 100
        learner.answer(question, prefers(lambda item: -item.values["weight"])(question))


def test_a_wish_has_a_line_and_a_button_on_the_side_that_meets_it():
    learner = Learner(CARS)
    learner.tell("low age")
    card = learner.card(Question(with_values(A, age=2.0), with_values(B, age=3.0)))
    assert "age" in card.lines and card.reasons[0][0] == "age" and "age" not in card.reasons[1]


def test_an_answer_to_a_card_says_nothing_of_hidden_lines():
    learner = Learner(CARS)
    learner.answer(Card(A, B, ("price", "p"), ((), ())), Answer.LEFT)
    moved = learner.belief.parts([A]) - Learner(CARS).belief.parts([A])
    names = [column.name for column in CARS.attributes]
    assert [names[at] for at in np.flatnonzero(np.abs(moved[0]) > 1e-9)] == ["price", "p"]


def test_a_reason_gives_its_line_the_credit():
    pair = with_values(A, p=1100.0, q=1100.0), with_values(B, p=900.0, q=900.0)
    card, leads = Card(*pair, ("p", "q"), (("p", "q"), ())), {}
    for because in ("p", "q", None):
        learner = Learner(CARS)
        learner.answer(card, Answer.LEFT, because)
        leads[because] = np.subtract(*learner.belief.parts(pair))[-4:-2]
    assert leads["p"][0] > leads[None][0] > leads["q"][0]
    assert leads["q"][1] > leads[None][1] > leads["p"][1]


def test_reasons_and_a_sentence_each_find_the_best_sooner():
    def regret(explains, speaks):
        found = []
        for seed in range(40):
            person, learner = Focused(CARS, seed, explains=explains), Learner(CARS, budget_ms=1e6)
            if speaks:
                learner.tell(person.sentence())
            found += [person.regret(learner.scores()) for _ in talk(learner, person, 8)][4:]
        return np.mean(found)

    assert regret(0, False) > regret(1, False) > regret(1, True)


def test_neither_lowers_both_and_sends_them_away():
    learner = Learner(CARS, budget_ms=1e6)
    card = learner.card(learner.ask())
    before = learner.belief.means(card[:2])
    learner.answer(card, Answer.NEITHER)
    assert (learner.belief.means(card[:2]) < before).all()
    assert not {item.id for item in learner.ask()} & {card.left.id, card.right.id}


@pytest.mark.parametrize("catalog", [CARS, catalog_of({}, list("abcdefghijkl"))])
def test_no_item_stays_for_more_than_three_cards(catalog):
    learner, shown = Learner(catalog, budget_ms=1e6), []
    for _ in range(25):
        question = learner.ask()
        shown.append({item.id for item in question})
        learner.answer(question, prefers(lambda x: -x.values.get("price", int(x.id)))(question))
    assert not any(set.intersection(*shown[at : at + 4]) for at in range(22))


def test_a_doubted_price_stays_off_cards_and_meets_no_budget():
    prices = TABLE[PRICE].copy()
    dear = np.argsort(-prices)[:3]
    prices[dear] /= 30
    catalog = catalog_of(TABLE | {PRICE: prices})
    learner = Learner(catalog, budget_ms=1e6)
    learner.tell("price about 4000")
    cards = list(talk(learner, Focused(catalog, 1), 15))
    shown = [*(item for card in cards for item in card[:2]), *learner.top(5)]
    assert not {int(item.id) for item in shown} & set(dear)
    means = learner.belief.means([catalog.item(row) for row in dear])
    np.testing.assert_allclose(means, learner.scores()[dear], atol=1e-4)


def test_no_button_offers_what_nobody_would_say():
    worse = {"price": 30_000.0, "power": 90.0, "towbar": False, "extras": ("camera",)}
    better = {"price": 9000.0, "power": 200.0, "towbar": True, "extras": ("camera", "leather")}
    card = Learner(CARS).card(
        Question(with_values(A, **worse), replace(B, values=A.values | better))
    )
    assert set(card.lines) == set(worse) and card.reasons[0] == () and len(card.reasons[1]) == 3


def test_a_card_and_the_picker_agree_on_what_is_a_trifle():
    catalog = catalog_of({PRICE: np.geomspace(1, 5000, 150).round(1)})
    steps, prices = noticeable.steps(catalog), catalog.cells["price"].numbers.tolist()
    places = noticeable.positions(catalog, steps)[:, 0]
    noticed = [[noticeable.is_noticed(PRICE, steps, a, b) for a in prices] for b in prices]
    assert (noticed == (abs(places[:, None] - places) > 1)).all()


def test_a_line_that_the_crowd_never_gives_as_a_reason_leaves_the_cards():
    names, crowd = [column.name for column in CARS.attributes], []
    for n in range(40):
        crowd.append(learner := Learner(CARS))
        pair = CARS.items[2 * n : 2 * n + 2]
        card = Card(*pair, tuple(names), (("p", "q"), ()))
        learner.answer(card, Answer.LEFT, because="q")
    fitted = Prior.fit(CARS, crowd)
    prior = Prior.unpack(fitted.pack(), fitted.scaling)
    pair = Question(A, replace(B, values=A.values | {"p": 1.0, "q": 1.0, "r": 1.0}))
    assert Learner(CARS).card(pair).lines == ("price", "p", "q", "r")
    newcomer = Learner(CARS, prior=prior)
    assert newcomer.card(pair).lines == ("price", "q", "r")
    newcomer.answer(pair, Answer.LEFT, because="p")
    assert "p" in newcomer.card(pair).lines


def test_whoever_wants_it_cheap_and_strong_is_never_shown_the_dearest():
    prices, powers = TABLE[PRICE].copy(), TABLE[number("power", 1)].copy()
    prices[0], powers[0] = 2 * prices.max(), 3 * powers.max()
    learner = Learner(catalog_of(TABLE | {PRICE: prices, number("power", 1): powers}))
    learner.tell("cheap, high power")
    for _ in range(12):
        question = learner.ask()
        assert "0" not in {item.id for item in question}
        learner.answer(question, prefers(lambda item: item.values["power"])(question))


def test_a_card_is_not_filled_with_unknowns():
    unknown = replace(B, values=A.values | dict.fromkeys("pqrs"))
    assert len(Learner(CARS).card(Question(A, unknown)).lines) == 3
