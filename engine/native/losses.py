"""Expected losses after each answer to each question: csrc/losses.h."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine._native import ffi, lib
from engine.native.arrays import as_floats, as_pairs


def losses_after(
    items: NDArray[np.int32],
    means: ArrayLike,
    variances: ArrayLike,
    pairs: ArrayLike,
    steps: ArrayLike,
    shrinks: ArrayLike,
    least: bool,
) -> NDArray[np.float64]:
    """`items` is (items, attributes). `steps`, `shrinks` and the result are (pairs, outcomes)."""
    choices, pairs = np.ascontiguousarray(items.T, dtype=np.int32), as_pairs(pairs, len(items))
    means, variances = as_floats(means, "means"), as_floats(variances, "variances")
    steps, shrinks = as_floats(steps, "steps"), as_floats(shrinks, "shrinks")
    if means.shape != variances.shape or not 0 <= choices.min() <= choices.max() < means.size:
        raise ValueError("every choice needs a mean and a variance")
    if steps.shape != shrinks.shape or steps.shape[:-1] != (len(pairs),):
        raise ValueError("every pair needs a row of steps and a row of shrinks")
    losses = np.empty(steps.shape)
    belief = [ffi.from_buffer("double[]", array) for array in (means, variances)]
    done = lib.losses_after(
        (*items.shape, ffi.from_buffer("int32_t[]", choices), *belief),
        ffi.from_buffer("uint32_t[]", pairs),
        *steps.shape,
        *(ffi.from_buffer("double[]", array) for array in (steps, shrinks)),
        least,
        ffi.from_buffer("double[]", losses),
    )
    if not done:
        raise MemoryError(f"no memory to weigh {len(items)} items")
    return losses
