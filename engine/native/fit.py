"""Fitting a mixture prior to one person's answers: see csrc/fit.h."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine._native import ffi, lib
from engine.arrays import Floats
from engine.native.arrays import borrow

CASE = np.dtype([(name, np.float64) for name in ("chance", "amount", "variance", "size")])
Cases = NDArray[np.void]  # Of the header's `fit_case`.

_DOUBLES = ffi.typeof("double[]")
_EVIDENCE, _RESULT = ffi.typeof("fit_evidence *"), ffi.typeof("fit_result *")


class Posterior(NamedTuple):
    mean: Floats  # (dims,)
    covariance: Floats  # (dims, dims)
    slot_variances: Floats  # (slots,) of an effect, before the answers.
    reach: Floats  # (margins, dims) the prior covariance of margins and weights.
    effects: Floats  # (2, effects): their means, and the changes in their variances.
    grip: Floats  # (margins, margins) as in `ep.Update`.
    sites: Floats  # (margins, 2) as in `ep.Update`.


class Mixture:
    """The header's `fit_prior`. It never changes, so threads may share it."""

    def __init__(
        self,
        owners: NDArray[np.intp],
        axis: Floats,
        residual: Floats,
        slot_variances: Floats,
        cases: Cases,
    ) -> None:
        dims, slots, (attributes, each) = len(axis), len(slot_variances), cases.shape
        if (owners >= attributes).any() or (owners[:dims] < 0).any():
            raise ValueError(f"expected owners among {attributes} attributes")
        self._dims, self._slots = dims, slots
        self._arrays = (
            borrow("int32_t", owners, dims + slots),
            borrow("double", axis, dims),
            borrow("double", residual, dims, dims),
            borrow("double", slot_variances, slots),
            borrow("double", cases.view(np.float64), attributes, each * 4),
        )
        fields = (*self._arrays[:-1], ffi.cast("fit_case *", self._arrays[-1]))
        self._prior = ffi.new("fit_prior *", (dims, slots, attributes, each, *fields))

    def fit(
        self,
        differences: Floats,
        loadings: Floats,
        slots: NDArray[np.intp],
        grudges: Floats,
        offsets: Floats,
        noises: Floats,
        slips: Floats,
        ties: NDArray[np.bool_],
    ) -> Posterior:
        dims, (count, effects) = self._dims, loadings.shape
        if not set(slots.tolist()) <= set(range(self._slots)):
            raise ValueError(f"expected slots below {self._slots}")
        evidence = (
            count,
            effects,
            borrow("double", differences, count, dims),
            borrow("double", loadings, count, effects),
            borrow("int32_t", slots, effects),
            borrow("double", grudges, effects),
            *[borrow("double", values, count) for values in (offsets, noises, slips)],
            borrow("bool", ties, count),
        )
        shapes = (dims, (dims, dims), self._slots, (count, dims), (2, effects), (count, count))
        found = Posterior._make(map(np.empty, (*shapes, (count, 2))))
        result = [ffi.from_buffer(_DOUBLES, array) for array in found]
        if not lib.fit_mixture(self._prior, ffi.new(_EVIDENCE, evidence), ffi.new(_RESULT, result)):
            raise MemoryError
        np.subtract(found.covariance, found.reach.T @ (found.grip @ found.reach), found.covariance)
        return found
