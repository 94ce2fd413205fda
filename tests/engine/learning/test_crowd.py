import numpy as np
import pytest
from scipy.special import ndtr

from engine import Learner, Prior
from engine.catalog import own_columns
from engine.catalog.wishes import Wish, WishKind
from engine.learning.crowd import Pressure, _mean, fit_crowd
from engine.learning.evidence import shared_evidence
from engine.learning.history import Choice, History
from engine.learning.space import Space
from tests.support.samples import cars, catalog_of, converse, prefers, random_questions

CARS = cars()
LENGTHS = CARS.cells["length"].numbers


def likes_length(sign):
    return prefers(lambda item: sign * item.values["length"])


def length_rank(learner):
    return np.mean(learner.top(1)[0].values["length"] > LENGTHS)


@pytest.fixture(scope="module")
def crowd():
    return [converse(CARS, likes_length(1), 15, seed) for seed in range(40)]


def test_a_newcomer_starts_from_the_crowds_taste(crowd):
    scores = Learner(CARS, prior=Prior.fit(CARS, crowd)).scores()
    assert np.corrcoef(scores, LENGTHS)[0, 1] > 0.9
    assert abs(np.corrcoef(Learner(CARS).scores(), LENGTHS)[0, 1]) < 0.3


def test_the_crowds_opposite_gets_to_their_own_top(crowd):
    prior = Prior.fit(CARS, crowd)
    for seed in range(5):
        assert length_rank(converse(CARS, likes_length(-1), 15, seed, prior=prior)) < 0.05


def test_a_chat_that_taps_without_end_is_one_person(crowd):
    flood = Learner(CARS)
    for question in random_questions(CARS, 2000):
        flood.answer(question, likes_length(-1)(question))
    assert length_rank(Learner(CARS, prior=Prior.fit(CARS, [*crowd[:8], flood]))) > 0.9


def test_the_crowd_can_favour_items_that_have_no_columns():
    catalog = catalog_of({}, [f"Name {row}" for row in range(60)])
    earlier = [converse(catalog, prefers(lambda item: int(item.id)), 12, s) for s in range(50)]
    prior = Prior.fit(catalog, earlier)
    learner = Learner(catalog, prior=Prior.unpack(prior.pack(), prior.scaling))
    assert np.corrcoef(learner.scores(), np.arange(60))[0, 1] > 0.7
    np.testing.assert_allclose(learner.belief.means(catalog.items), learner.scores(), atol=1e-5)


def test_a_prior_serves_a_refreshed_catalog(crowd):
    assert length_rank(Learner(cars(seed=1), prior=Prior.fit(CARS, crowd))) > 0.9


def test_chats_without_answers_change_nothing():
    space = Space.of(CARS, None)
    assert fit_crowd(space.scaling, [History()] * 3).pack() == Prior.initial(space.scaling).pack()


def test_someone_unlike_the_crowd_is_ranked_as_if_there_were_none(crowd):
    prior = Prior.fit(CARS, crowd)
    led, alone = Learner(CARS, prior=prior), Learner(CARS)
    for question in random_questions(CARS, 25):
        for learner in (led, alone):
            learner.answer(question, prefers(lambda item: item.values["power"])(question))
    np.testing.assert_allclose(led.scores(), alone.scores(), atol=1e-5)
    assert np.corrcoef(prior.suited_to(crowd[0].history).mean, prior.mean)[0, 1] > 0.99


@pytest.mark.parametrize("sign", [1, -1])
def test_the_likelihood_is_that_of_sampled_tastes(crowd, sign):
    prior, rng = Prior.fit(CARS, crowd[:6]), np.random.default_rng(0)
    prior = Prior(prior.scaling, prior.mean, prior.covariance)
    choices = tuple(Choice(*q, likes_length(sign)(q)) for q in random_questions(CARS, 8))
    evidence = shared_evidence(prior.scaling, History(choices))
    tastes = rng.multivariate_normal(prior.mean, prior.covariance, 50_000)
    effects = rng.normal(0, evidence.variances**0.5, (len(tastes), len(evidence.keys)))
    margins = tastes @ evidence.differences.T + effects @ evidence.loadings.T
    chances = evidence.slips / 2 + (1 - evidence.slips) * ndtr(margins / evidence.noises**0.5)
    assert prior.log_likelihood(evidence) == pytest.approx(np.log(chances.prod(1).mean()), abs=0.3)


def test_the_crowd_learns_from_wishes_alone_and_ignores_own_columns():
    own = Wish(own_columns.has_word("red").name, WishKind.LIKE, levels=(True,))
    wishes = (Wish("length", WishKind.MORE), Wish("gone", WishKind.LESS), own)
    prior = fit_crowd(Space.of(CARS, None).scaling, [History(wishes=wishes)] * 40)
    assert np.corrcoef(Learner(CARS, prior=prior).scores(), LENGTHS)[0, 1] > 0.35


def test_answers_that_pull_with_no_curvature_move_the_mean_only_so_far():
    initial, none = Space.of(CARS, None).initial, np.empty(0)
    dims = initial.scaling.dims
    pressure = Pressure(np.full((1, dims), 30.0), np.zeros((dims, dims)), none, none)
    assert np.abs(_mean(initial, initial.mean, pressure)).max() < 1e3
