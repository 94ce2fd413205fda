from dataclasses import replace

import numpy as np
import pytest
from scipy.special import ndtr

from engine import Answer, Prior
from engine.catalog.wishes import Wish, WishKind
from engine.learning import evidence
from engine.learning.belief import fit, score_stored
from engine.learning.contradictions import fit_svm, overruled
from engine.learning.history import Choice, History, winner_first
from engine.learning.parameters import MODEL
from engine.learning.personal_prior import personal_prior
from engine.learning.space import Space
from tests.support.samples import (
    PRICE,
    car_table,
    cars,
    catalog_of,
    converse,
    prefers,
    random_questions,
)

CARS = cars()
SPACE = Space.of(CARS, None)
PRIOR = Prior.initial(SPACE.scaling)
THRIFTY = prefers(lambda item: -item.values["price"])


def history_of(count, answer=THRIFTY, seed=0):
    return History(tuple(Choice(*q, answer(q)) for q in random_questions(CARS, count, seed)))


def margin(belief, left, right):
    (a, b), covariance = belief.joint([left, right])
    return a - b, covariance @ [1, -1] @ [1, -1]


def exact_prior(items, count):
    """Draws of the items' worths, each under its own case for every attribute."""
    rng, usual = np.random.default_rng(0), personal_prior(PRIOR, ())
    layout, axis, residual, cases = usual.layout, usual.axis, usual.residual, usual.cases
    few = cases["chance"][:, :-1] / cases["chance"][:, :-1].sum(axis=1, keepdims=True)
    chosen = np.stack([rng.choice(len(chances), count, p=chances) for chances in few], 1)
    chosen[rng.random(count) < MODEL.many_minded] = -1
    drawn = cases[np.arange(len(cases)), chosen]
    amounts = rng.normal(drawn["amount"], drawn["variance"] ** 0.5) @ layout.feature_owners.T
    roots = drawn["size"] ** 0.5
    rest = rng.multivariate_normal(0 * axis, residual, count, method="eigh")
    features, keys, _ = layout.encode(items)
    worths = (amounts * axis + rest * (roots @ layout.feature_owners.T)) @ features.T
    spreads = layout.spreads * (1 + (roots - 1) @ layout.slot_owners.T)
    for slot, spread in zip(keys.T, spreads.T, strict=True):
        for key in set(slot[slot != 0]):
            worths[:, slot == key] += rng.normal(0, spread)[:, None]
    return worths


def test_the_belief_is_near_the_exact_posterior():
    taste = prefers(lambda item: item.values["length"] - item.values["age"] / 20)
    errors = [errors_of(history_of(8, taste, seed)) for seed in range(6)]
    assert (np.mean(errors, axis=0) < [0.2, 0.3]).all()


def errors_of(history):
    """Of the mean, as a share of how far it should have moved, and of the covariance."""
    items = [item for choice in history.choices for item in winner_first(choice)]
    items += CARS.items[:6]
    draws = exact_prior(items, 100_000)
    before, covariance = fit(PRIOR, History()).joint(items)
    np.testing.assert_allclose(before, draws.mean(axis=0), atol=0.02)
    np.testing.assert_allclose(covariance, np.cov(draws.T), rtol=0.02, atol=0.05)

    slips = evidence.gather(SPACE.scaling, history).slips
    agreed = ndtr((draws[:, 0:16:2] - draws[:, 1:16:2]) / MODEL.noise**0.5)
    weights = (slips / 2 + (1 - slips) * agreed).prod(axis=1)
    mean, covariance = fit(PRIOR, history).joint(items)
    exact = np.average(draws, 0, weights)
    of_mean = np.linalg.norm(mean - exact) / np.linalg.norm(before - exact)
    exact = np.cov(draws.T, aweights=weights)
    return of_mean, np.linalg.norm(covariance - exact) / np.linalg.norm(exact)


def test_every_way_of_scoring_agrees():
    histories = [
        history_of(20),
        History(),
        history_of(5, seed=1)._replace(rejected=(CARS.item(3),)),
    ]
    beliefs = [fit(PRIOR, history) for history in histories]
    means, effects, *_ = zip(*(belief.pack() for belief in beliefs), strict=True)
    expected = np.array([belief.means(CARS.items) for belief in beliefs])
    rows = [3, 599, 3, 0]
    np.testing.assert_allclose(score_stored(SPACE, means, effects), expected, atol=1e-4)
    np.testing.assert_allclose(
        score_stored(SPACE, means, effects, rows), expected[:, rows], atol=1e-4
    )
    np.testing.assert_allclose(beliefs[0].scores(SPACE), expected[0], atol=1e-4)
    assert score_stored(SPACE, [], []).shape == (0, len(CARS))
    assert score_stored(SPACE, means, effects, []).shape == (3, 0)


def test_parts_add_up_to_the_mean_of_an_item_never_shown():
    belief = fit(PRIOR, history_of(30))
    items = [replace(item, id="new") for item in CARS.items]
    np.testing.assert_allclose(belief.parts(items).sum(axis=1), belief.means(items), atol=1e-5)


def test_importance_follows_the_answers():
    belief = fit(PRIOR, history_of(60, prefers(lambda item: item.values["length"])))
    assert SPACE.scaling.names[belief.importance().argmax()] == "length"


def test_a_stored_belief_outlives_a_refresh():
    stored = fit(PRIOR, history_of(20)).pack()
    backwards = replace(
        CARS,
        ids=CARS.ids[::-1],
        cells={name: replace(cells, codes=cells.codes[::-1]) for name, cells in CARS.cells.items()},
    )
    before, after = (
        score_stored(space, [stored.mean], [stored.effects])[0]
        for space in (SPACE, Space(backwards, SPACE.scaling))
    )
    np.testing.assert_allclose(after[::-1], before, atol=1e-5)


def test_a_skip_says_nothing_and_a_tie_narrows_the_gap():
    pair = CARS.item(0), CARS.item(1)
    blank = fit(PRIOR, History())
    assert fit(PRIOR, History((Choice(*pair, Answer.SKIP),))).pack() == blank.pack()
    gap, doubt = margin(blank, *pair)
    tied_gap, tied_doubt = margin(fit(PRIOR, History((Choice(*pair, Answer.SAME),))), *pair)
    assert abs(tied_gap) < abs(gap) and tied_doubt < doubt


def test_an_item_that_keeps_losing_leaves_the_top():
    history = history_of(25)
    ranking = np.argsort(-fit(PRIOR, history).scores(SPACE))
    losses = [Choice(CARS.item(ranking[0]), CARS.item(r), Answer.RIGHT) for r in ranking[5:45:10]]
    after = np.argsort(-fit(PRIOR, History((*history.choices, *losses))).scores(SPACE))
    assert ranking[0] not in after[:30]
    assert len(set(after[:10]) & set(ranking[:20])) >= 7


def test_not_for_me_also_lowers_similar_items():
    history, item = history_of(6), CARS.item(0)
    others = [item, replace(item, id="its twin")]
    before = fit(PRIOR, history).means(others)
    after = fit(PRIOR, history._replace(rejected=(item,))).means(others)
    assert (before - after)[0] > (before - after)[1] > 0


def test_contradictions_and_long_histories_leave_a_proper_belief():
    rng = np.random.default_rng(0)
    choices = history_of(5).choices * 200
    noisy = History(tuple(c._replace(answer=list(Answer)[rng.integers(4)]) for c in choices))
    belief = fit(PRIOR, noisy)
    assert np.isfinite(belief.scores(SPACE)).all()
    assert np.linalg.eigvalsh(belief.covariance).min() > 0
    assert len(belief.evidence.ties) == evidence.MOST_CHOICES


def test_the_svm_marks_the_answer_that_contradicts_the_rest():
    cheapest, dearest = (CARS.item(f(CARS.cells["price"].numbers)) for f in (np.argmin, np.argmax))
    extra = [Choice(cheapest, dearest, a) for a in (Answer.SKIP, Answer.SAME, Answer.RIGHT)]
    history = History((*history_of(30).choices, *extra))
    odd = overruled(SPACE.scaling, history, fit_svm(SPACE.scaling, history))
    assert 32 in odd and not {30, 31} & set(odd) and len(odd) <= 3


def test_a_prior_opens_only_with_its_own_scaling():
    with pytest.raises(ValueError, match="another scaling"):
        Prior.unpack(PRIOR.pack(), Space.of(cars(3), None).scaling)


def test_a_losing_streak_is_held_against_the_item_more_than_against_its_likes():
    history = history_of(25)
    before = fit(PRIOR, history)
    loser, *rest = (
        CARS.item(row) for row in np.argsort(-before.scores(SPACE))[[0, 5, 10, 15, 25, 35]]
    )
    losses = (Choice(loser, winner, Answer.RIGHT) for winner in rest)
    after, both = fit(PRIOR, History((*history.choices, *losses))), [loser, replace(loser, id="")]
    own, twins = before.means(both) - after.means(both)
    assert own > 5 * abs(twins)


def test_a_reason_outweighs_the_other_reasons_that_had_buttons():
    loser = CARS.item(0)
    better = {"price": loser.values["price"] / 3, "power": loser.values["power"] * 1.5}
    winner = replace(loser, id="better", values=loser.values | better)

    def lead_of_power(offered):
        choice = Choice(winner, loser, Answer.LEFT, because="power", offered=offered)
        price, power = np.subtract(*fit(PRIOR, History((choice,))).parts([winner, loser]))[:2]
        return power - price

    assert lead_of_power(("power", "price")) > lead_of_power(("power",)) + 0.2


def test_taking_a_few_dearer_items_is_no_liking_for_the_dearest():
    table = car_table()
    table[PRICE][0] = 3e6
    catalog, firsts = catalog_of(table), []
    for seed in range(30):
        learner = converse(catalog, prefers(lambda item: item.values["power"]), 4, seed)
        firsts.append(learner.top(1)[0].id)
    assert "0" not in firsts


def test_whoever_asked_for_a_low_price_never_comes_to_like_a_high_one():
    by_price = np.argsort(CARS.cells["price"].numbers)
    pairs = zip(by_price[::-1][:20], by_price[:20], strict=True)
    dearer = tuple(Choice(CARS.item(a), CARS.item(b), Answer.LEFT) for a, b in pairs)
    at = SPACE.scaling.feature_owners[:, SPACE.scaling.names.index("price")].argmax()
    thrifty = fit(PRIOR, History(dearer, wishes=(Wish("price", WishKind.LESS),)))
    assert thrifty.mean[at] == pytest.approx(0)
