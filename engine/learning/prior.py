"""What is believed of a person before their first answer."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Keys, pack, unpack
from engine.learning.evidence import Evidence, shared_evidence
from engine.learning.features.levels import look_up
from engine.learning.features.scaling import Scaling
from engine.learning.history import History
from engine.native.ep import Update, propagate

# A crowd that agrees is soon confirmed, so it costs its members little to be doubted at first.
DISSENT = 0.5  # The chance that a newcomer is unlike the crowd.
CONTRARY = 0.2  # The chance that such a person is its opposite.
BLENDS = 5  # So many priors are kept ready, from nearly the crowd's to a stranger's.
# The chance of being unlike the crowd that each blend stands for. Small chances matter most.
DOUBTS = np.linspace(1 / BLENDS, 1, BLENDS) ** 2


class _Stored(NamedTuple):
    mean: Floats
    covariance: Floats
    keys: Keys
    effects: Floats
    citing: Floats = np.empty(0)


@dataclass(frozen=True, eq=False, repr=False)
class Prior:
    """A Gaussian over the weights of one scaling's features."""

    scaling: Scaling
    mean: Floats
    covariance: Floats
    # The few items and rare levels that the crowd likes or dislikes beyond their features.
    keys: Keys = field(default_factory=lambda: np.empty(0, np.uint64))  # Ascending.
    effects: Floats = field(default_factory=lambda: np.empty(0))
    # For each attribute, how often the crowd gives it as a reason when it can. 1 is the usual.
    citing: Floats = field(default_factory=lambda: np.empty(0))

    @staticmethod
    def initial(scaling: Scaling) -> "Prior":
        """The prior for a catalog that nobody has answered on."""
        return Prior(scaling, scaling.mean, scaling.covariance)

    @staticmethod
    def unpack(data: bytes, scaling: Scaling) -> "Prior":
        stored = unpack(data, _Stored)
        if len(stored.mean) != scaling.dims:
            raise ValueError("This prior belongs to another scaling.")
        return Prior(scaling, *stored)

    def pack(self) -> bytes:
        return pack(_Stored(self.mean, self.covariance, self.keys, self.effects, self.citing))

    @property
    def is_of_crowd(self) -> bool:
        return bool(self._blends)

    def suited_to(self, history: History, plain: Evidence | None = None) -> "Prior":
        """Blends the crowd's prior with the initial one, by how well each explains a history."""
        if not self.is_of_crowd:
            return self
        evidence = shared_evidence(self.scaling, history, plain)
        log_odds = math.log(DISSENT / (1 - DISSENT))
        if len(evidence.ties):
            unlike = self._unlike.log_likelihood(evidence)
            log_odds += unlike - self.log_likelihood(evidence)
        doubt = (1 + math.tanh(log_odds / 2)) / 2
        return self._blends[int(np.abs(DOUBTS - doubt).argmin())]

    def update(self, evidence: Evidence) -> Update:
        """What the answers do to the margins."""
        return propagate(*self._margins(evidence), evidence.noises, evidence.ties, evidence.slips)

    def log_likelihood(self, evidence: Evidence) -> float:
        """The log chance of all the answers, as expectation propagation approximates it."""
        means, gram = self._margins(evidence)
        noises, ties, slips = evidence.noises, evidence.ties, evidence.slips
        pull, grip, sites = propagate(means, gram, noises, ties, slips)
        precisions, shifts = sites.T
        after = means + gram @ pull
        variances = np.maximum(gram.diagonal() - (gram @ grip * gram).sum(axis=1), 1e-12)
        # Each margin as the other answers leave it, and the chance of its own answer there.
        share = np.maximum(1 - precisions * variances, 1e-9)
        centres, spreads = (after - shifts * variances) / share, np.sqrt(variances / share + noises)
        z = centres / spreads
        wins = np.array([math.erfc(-x / math.sqrt(2)) / 2 for x in z.tolist()])
        chances = np.where(ties, np.exp(-(z**2) / 2) / spreads / math.sqrt(2 * math.pi), wins)
        own = np.log(slips / 2 + (1 - slips) * chances)
        # The sites' joint normaliser, less each one's own.
        whole = (shifts - precisions * means) @ after + shifts @ means
        whole -= np.linalg.slogdet(np.eye(len(means)) + gram * precisions)[1]
        each = (shifts - precisions * centres) * after + shifts * centres + np.log(share)
        return float(own.sum() + (whole - each.sum()) / 2)

    def _margins(self, evidence: Evidence) -> tuple[Floats, Floats]:
        differences, loadings = evidence.differences, evidence.loadings
        means = differences @ self.mean + loadings @ look_up(self.keys, self.effects, evidence.keys)
        gram = differences @ self.covariance @ differences.T
        return means, gram + (loadings * evidence.variances) @ loadings.T

    @cached_property
    def _unlike(self) -> "Prior":
        """The prior of someone unlike the crowd: a stranger, or sometimes its very opposite."""
        return _mixture(Prior.initial(self.scaling), replace(self, mean=-self.mean), CONTRARY)

    @cached_property
    def _blends(self) -> tuple["Prior", ...]:
        """A prior for each of DOUBTS, or none if there is no crowd."""
        if np.array_equal(self.mean, self.scaling.mean) and not len(self.keys):
            return ()
        blends = (_mixture(self, self._unlike, doubt) for doubt in DOUBTS[:-1])
        return tuple(replace(x, citing=self.citing) for x in (*blends, Prior.initial(self.scaling)))


def _mixture(one: Prior, other: Prior, share: float) -> Prior:
    """The Gaussian with the mean and covariance of a mixture. `share` is the other's."""
    apart = other.mean - one.mean
    covariance = (1 - share) * (one.covariance + share * np.outer(apart, apart))
    covariance += share * other.covariance
    return Prior(
        one.scaling, one.mean + share * apart, covariance, one.keys, (1 - share) * one.effects
    )
