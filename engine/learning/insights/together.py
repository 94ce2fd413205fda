"""One ranking for several people."""

import numpy as np
from numpy.typing import NDArray

from engine.catalog.limits import Mask


def joint_scores(scores: NDArray[np.floating], allowed: Mask) -> NDArray[np.floating]:
    """From (people, items) to one score an item: half the average, half the least pleased.

    Each person's scores are standardised first, so that a strong opinion is not a louder voice.
    """
    among = scores[:, allowed] if allowed.any() else scores
    spread = among.std(axis=1, keepdims=True)
    pleasure = (scores - among.mean(axis=1, keepdims=True)) / np.where(spread > 0, spread, 1)
    return np.asarray((pleasure.mean(axis=0) + pleasure.min(axis=0)) / 2)
