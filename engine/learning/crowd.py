"""Empirical Bayes: the prior under which earlier people's answers were likeliest.

Each round fits everyone's belief, then moves the prior. Early rounds learn only how much people
differ on each attribute, which a few dozen chats can show. Later ones free the whole covariance,
held towards that.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from engine.arrays import Floats, Keys
from engine.learning.evidence import Evidence, shared_evidence
from engine.learning.features.levels import look_up
from engine.learning.features.scaling import Scaling
from engine.learning.history import History, named_columns
from engine.learning.prior import Prior

MOST_PEOPLE = 1500  # Of a larger crowd, a sample this size is fitted.
SCALE_ROUNDS = 6
FULL_ROUNDS = 3
# How firmly the initial prior holds, in people whose tastes are known exactly.
SCALE_WEIGHT = 4.0
COVARIANCE_WEIGHT = 30.0
SHIFT = 0.05  # The expected square of a crowd's departure from the initial mean, as a share.
SHIFT_WEIGHT = 0.5
# This caps that square and the variance of worths. A crowd that is never inconsistent would drive
# both to infinity.
MOST_VARIANCE = 4.0
MOST_EFFECTS = 128  # Every stored belief carries these.
LEAST_EFFECT = 0.1


class Pressure(NamedTuple):
    """Derivatives of the answers' log likelihood in the prior's means."""

    slopes: Floats  # (people, dims)
    curvature: Floats  # (dims, dims) negated, summed over people.
    effect_slopes: Floats  # For each effect of each person in turn.
    effect_curvatures: Floats  # Negated, and in the same order.


def fit_crowd(scaling: Scaling, histories: Sequence[History]) -> Prior:
    """The crowd's prior. Each history counts as one person, however long it is."""
    initial = Prior.initial(scaling)
    answered = [history for history in histories if any(history)]
    sample = answered[:: max(len(answered) - 1, 0) // MOST_PEOPLE + 1]
    people = [shared_evidence(scaling, history) for history in sample]
    people = [person for person in people if len(person.ties)]
    if not people:
        return initial

    owners = scaling.feature_owners
    prior, base, scales = initial, initial.covariance, np.ones(owners.shape[1])
    with threadpool_limits(1):  # Thousands of small products: more threads would only spin.
        for step in range(SCALE_ROUNDS + FULL_ROUNDS):
            pressure = _pressure(prior, people)
            mean = _mean(initial, prior.mean, pressure)
            slopes = pressure.slopes - pressure.curvature @ (mean - prior.mean) / len(people)
            if step < SCALE_ROUNDS:
                seen = (slopes.T @ slopes * base).sum(axis=1) @ owners
                expected = (pressure.curvature * base).sum(axis=1) @ owners
                scales = (scales * seen + SCALE_WEIGHT) / (expected + SCALE_WEIGHT)
                covariance = base = initial.covariance * (owners @ scales)
            else:
                covariance = _covariance(base, prior.covariance, slopes, pressure.curvature)
            size = np.sum(scaling.scatter * (covariance + np.outer(mean, mean)))
            excess = max(size / MOST_VARIANCE, 1)
            effects = _effects(prior, people, pressure)
            prior = Prior(scaling, mean / excess**0.5, covariance / excess, *effects)

    return replace(prior, citing=_citing(scaling, sample))


def _citing(scaling: Scaling, histories: Sequence[History]) -> Floats:
    """How many people gave each column as a reason or wished for it, beside how many would have
    if they chose among their buttons at random. One more of each keeps a small crowd from saying
    much."""
    cited, expected = np.ones((2, len(scaling.names)))
    for history in histories:
        offered = {name for choice in history.choices if choice.because for name in choice.offered}
        own = named_columns(history)
        cited += [name in own for name in scaling.names]
        share = len(own & offered) / max(len(offered), 1)
        expected += [share * (name in offered) for name in scaling.names]
    return np.asarray(cited / expected)


def _pressure(prior: Prior, people: list[Evidence]) -> Pressure:
    slopes, effect_slopes, effect_curvatures = [], [], []
    curvature = np.zeros_like(prior.covariance)
    for person in people:
        pull, grip, _ = prior.update(person)
        slopes.append(pull @ person.differences)
        curvature += person.differences.T @ (grip @ person.differences)
        effect_slopes.append(pull @ person.loadings)
        effect_curvatures.append((grip @ person.loadings * person.loadings).sum(axis=0))
    return Pressure(
        np.array(slopes),
        curvature,
        np.concatenate(effect_slopes),
        np.concatenate(effect_curvatures),
    )


def _mean(initial: Prior, mean: Floats, pressure: Pressure) -> Floats:
    """A Newton step for the mean. Each attribute leaves the initial mean only as far as its
    evidence goes, so that a crowd with nothing in common adds no noise."""
    owners, curvature = initial.scaling.feature_owners, pressure.curvature
    square = initial.covariance + np.outer(initial.mean, initial.mean) * (owners @ owners.T)
    firmness = _power(square, -1)
    shift: Floats = mean - initial.mean
    slope = pressure.slopes.sum(axis=0) + curvature @ shift
    shifts = 1 + (firmness @ shift * shift) @ owners
    for _ in range(8):
        inverse = np.linalg.inv(curvature + firmness / (owners @ shifts))
        shift = inverse @ slope
        freedom = (inverse * curvature).sum(axis=1) @ owners
        shifts = ((firmness @ shift * shift) @ owners + SHIFT_WEIGHT * SHIFT) / (
            freedom + SHIFT_WEIGHT
        )
        shifts = np.minimum(shifts, MOST_VARIANCE)
    return initial.mean + shift


def _covariance(base: Floats, current: Floats, slopes: Floats, curvature: Floats) -> Floats:
    """Solves `new @ held @ new = seen`. It has EM's fixed point, and takes far fewer rounds."""
    offsets = slopes @ current
    seen = offsets.T @ offsets + COVARIANCE_WEIGHT * base
    held = curvature + COVARIANCE_WEIGHT * _power(current, -1)
    root, unroot = _power(held, 0.5), _power(held, -0.5)
    return unroot @ _power(root @ seen @ root, 0.5) @ unroot


def _effects(prior: Prior, people: list[Evidence], pressure: Pressure) -> tuple[Keys, Floats]:
    """A damped Newton step for each effect's mean; only the largest are kept."""
    keys, first, places = np.unique(np.concatenate([p.keys for p in people]), True, True)
    variances = np.concatenate([p.variances - p.grudges for p in people])[first]
    effects = look_up(prior.keys, prior.effects, keys)
    slopes = np.bincount(places, pressure.effect_slopes) - effects / variances
    effects += 0.8 * slopes / (np.bincount(places, pressure.effect_curvatures) + 1 / variances)
    kept = np.sort(np.argsort(-np.abs(effects), kind="stable")[:MOST_EFFECTS])
    kept = kept[np.abs(effects[kept]) > LEAST_EFFECT]
    return keys[kept], effects[kept]


def _power(matrix: Floats, exponent: float) -> Floats:
    values, vectors = np.linalg.eigh(matrix)
    power: Floats = vectors * np.maximum(values, 1e-12) ** exponent @ vectors.T
    return power
