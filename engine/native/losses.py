"""Expected losses after each answer to each question: csrc/losses.h."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine._native import lib
from engine.arrays import Floats
from engine.native.arrays import as_pairs, borrow


def losses_after(
    items: NDArray[np.int32],
    means: Floats,
    variances: Floats,
    pairs: ArrayLike,
    steps: Floats,
    shrinks: Floats,
    least: bool,
) -> Floats:
    """`items` is (items, attributes). `steps`, `shrinks` and the result are (pairs, outcomes)."""
    if not 0 <= items.min() <= items.max() < len(means):
        raise ValueError("every choice needs a mean and a variance")
    losses = np.empty(steps.shape)
    belief = [borrow("double", array, len(means)) for array in (means, variances)]
    choices = borrow("int32_t", items.T, *items.T.shape)
    done = lib.losses_after(
        (*items.shape, choices, *belief),
        borrow("uint32_t", as_pairs(pairs, len(items)), len(steps), 2),
        *steps.shape,
        *(borrow("double", array, *steps.shape) for array in (steps, shrinks)),
        least,
        borrow("double", losses, *steps.shape),
    )
    if not done:
        raise MemoryError(f"no memory to weigh {len(items)} items")
    return losses
