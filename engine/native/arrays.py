"""Turns what callers pass into arrays that C can trust, or says what is wrong with it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine._native import ffi

_KINDS = {
    "double": np.float64,
    "float": np.float32,
    "bool": np.bool_,
    "size_t": np.uintp,
    "int32_t": np.int32,
    "uint32_t": np.uint32,
    "uint64_t": np.uint64,
}
_TYPES = {kind: (np.dtype(dtype), ffi.typeof(f"{kind}[]")) for kind, dtype in _KINDS.items()}


def borrow(kind: str, values: ArrayLike, *shape: int) -> Any:
    """A C array of this shape. A struct holds only its address, so keep it until C returns."""
    dtype, pointer = _TYPES[kind]
    array = np.ascontiguousarray(values, dtype)
    if array.shape != shape:
        raise ValueError(f"expected an array of shape {shape}, got {array.shape}")
    return ffi.from_buffer(pointer, array)


def as_floats(values: ArrayLike, name: str) -> NDArray[np.float64]:
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"got {array.dtype}")
        return np.ascontiguousarray(array, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from None


def as_points(points: ArrayLike) -> NDArray[np.float64]:
    array = as_floats(points, "points")
    if array.ndim != 2:
        raise ValueError(f"points must have shape (items, dimensions), got {array.shape}")
    if not np.isfinite(array).all():
        row = np.isfinite(array).all(axis=1).argmin()
        raise ValueError(f"points must be finite, but row {row} holds NaN or infinity")
    return array


def as_pairs(pairs: ArrayLike, count: int) -> NDArray[np.uint32]:
    """(pairs, 2) row numbers below `count`."""
    array = np.asarray(pairs)
    if array.size == 0:
        return np.empty((0, 2), dtype=np.uint32)
    if array.ndim != 2 or array.shape[1] != 2 or array.dtype.kind not in "iu":
        raise ValueError(f"pairs must be integers of shape (n, 2), got {array.dtype} {array.shape}")
    if array.min() < 0 or array.max() >= count:
        raise ValueError(f"pairs must hold row numbers from 0 to {count - 1}")
    return np.ascontiguousarray(array, dtype=np.uint32)
