"""What is believed of a person before their first answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.catalog.features import Scaling
from engine.catalog.model import Catalog
from engine.catalog.scaling.arrays import Floats, pack, unpack
from engine.learning.answers import History
from engine.learning.evidence import SLIP, Evidence, gather
from engine.learning.space import Space
from engine.native.ep import Update, propagate

if TYPE_CHECKING:
    from engine.learning.learner import Learner

MOST_PEOPLE = 1500
MOST_ANSWERS_EACH = 40
ROUNDS = 10
MEAN_WEIGHT = 3  # The initial prior counts as this many people for the mean,
COVARIANCE_WEIGHT = 20  # and this many for the covariance.


@dataclass(frozen=True, eq=False, repr=False)
class Prior:
    """A Gaussian over the weights of one scaling's features."""

    scaling: Scaling
    mean: Floats
    covariance: Floats

    @staticmethod
    def initial(space: Space) -> "Prior":
        """For a catalog that nobody has answered on."""
        return Prior(space.scaling, space.scaling.mean, space.scaling.covariance)

    @staticmethod
    def fit(catalog: Catalog, learners: Iterable["Learner"]) -> "Prior":
        """The prior that earlier people's answers suggest for the next person."""
        return fit_crowd(Space.of(catalog, None), [learner.history for learner in learners])

    @staticmethod
    def unpack(data: bytes, scaling: Scaling) -> "Prior":
        mean, covariance = unpack(data, tuple[Floats, Floats])
        if len(mean) != scaling.dims:
            raise ValueError("This prior belongs to another scaling.")
        return Prior(scaling, mean, covariance)

    def pack(self) -> bytes:
        return pack((self.mean, self.covariance))

    def update(self, evidence: Evidence) -> tuple[Floats, Update]:
        """The margins' covariance with the weights (margins, dims), and what the answers do."""
        differences, loadings = evidence.differences, evidence.loadings
        reach = differences @ self.covariance
        gram = reach @ differences.T + (loadings * evidence.variances) @ loadings.T
        return reach, propagate(differences @ self.mean, gram, evidence.noises, evidence.ties, SLIP)


def fit_crowd(space: Space, histories: Sequence[History]) -> Prior:
    """Empirical Bayes. Each history is one draw from the crowd, however long it is."""
    prior = initial = Prior.initial(space)
    answered = [history for history in histories if history.choices or history.rejected]
    sample = answered[:: len(answered) // MOST_PEOPLE + 1]
    people = [gather(space.scaling, history, MOST_ANSWERS_EACH) for history in sample]
    people = [person for person in people if len(person.ties)]
    if not people:
        return initial
    differences = np.concatenate([person.differences for person in people])
    anchor = MEAN_WEIGHT * np.linalg.inv(initial.covariance + 1e-9 * np.eye(len(initial.mean)))
    for _ in range(ROUNDS):
        updates = [(person.differences, prior.update(person)[1]) for person in people]
        slopes = np.array([update.pull @ rows for rows, update in updates])
        curvature = differences.T @ np.concatenate([update.grip @ rows for rows, update in updates])
        # A Newton step for the mean and an EM step for the covariance.
        slope = slopes.sum(axis=0) + anchor @ (initial.mean - prior.mean)
        step = np.linalg.solve(curvature + anchor, slope)
        slopes -= slopes.mean(axis=0)
        spread = prior.covariance
        scatter = len(people) * spread + spread @ (slopes.T @ slopes - curvature) @ spread
        scatter += COVARIANCE_WEIGHT * initial.covariance
        covariance = (scatter + scatter.T) / (2 * (len(people) + COVARIANCE_WEIGHT))
        prior = Prior(space.scaling, prior.mean + step, covariance)
    return prior
