"""Qian's soft-margin estimate beside the belief, and the answers that it cannot reconcile."""

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.learning.evidence import MOST_CHOICES, gather
from engine.learning.features.scaling import Scaling
from engine.learning.history import History
from engine.learning.svm import max_margin


def fit_svm(scaling: Scaling, history: History) -> Floats:
    """A weight for each feature. They are fitted in units of their plausible sizes, or else an odd
    curve could explain any answer away."""
    sizes = scaling.weight_sizes
    return max_margin(_decided(scaling, history)[1] * sizes) * sizes


def overruled(scaling: Scaling, history: History, weights: NDArray[np.floating]) -> list[int]:
    """The places in the history of the choices that these weights put the other way round."""
    places, differences = _decided(scaling, history)
    margins = differences @ weights
    lengths = np.linalg.norm(differences * scaling.weight_sizes, axis=1)
    return [places[at] for at in np.flatnonzero(margins < -1e-3 * lengths)]


def _decided(scaling: Scaling, history: History) -> tuple[list[int], Floats]:
    """The latest choices that have a winner: their places, and winner's less loser's features."""
    choices = history.choices
    places = [at for at, c in enumerate(choices) if c.has_winner][-MOST_CHOICES:]
    decided = tuple(choices[at]._replace(because=None) for at in places)
    return places, gather(scaling, History(decided)).differences
