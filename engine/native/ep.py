"""Expectation propagation: see csrc/ep.h."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine._native import lib
from engine.arrays import Floats
from engine.native.arrays import borrow


class Update(NamedTuple):
    """With c the prior covariance of anything with the margins, its mean rises by `c @ pull`
    and its variance falls by `c @ grip @ c`."""

    pull: Floats  # (answers,)
    grip: Floats  # (answers, answers)
    sites: Floats  # (answers, 2)


def propagate(
    means: Floats, covariance: Floats, noises: Floats, ties: NDArray[np.bool_], slips: Floats
) -> Update:
    count = len(means)
    pull, grip = np.array(means, np.float64), np.array(covariance, np.float64, order="C")
    sites = np.empty((count, 2))
    lib.ep_fit(
        count,
        lib.EP_SWEEPS,
        borrow("double", noises, count),
        borrow("bool", ties, count),
        borrow("double", slips, count),
        borrow("double", pull, count),
        borrow("double", grip, count, count),
        borrow("double", sites, count, 2),
    )
    return Update(pull, grip, sites)
