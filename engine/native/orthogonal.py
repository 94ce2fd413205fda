"""The exact orthogonal query: csrc/orthogonal.h."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine._native import ffi, lib
from engine.native.arrays import as_floats, as_pairs

_DOUBLES, _INTEGERS = ffi.typeof("double[]"), ffi.typeof("int64_t[]")
_BRANCHES, _LEAF_SIZE, _SEED = 8, 32, 0


class OrthogonalIndex:
    """Searches an S-tree or, if `cap_rounds` is None, a window over sorted scores."""

    def __init__(self, points: NDArray[np.float64], cap_rounds: int | None) -> None:
        """`points` comes from `as_points`."""
        if cap_rounds is not None and cap_rounds < 0:
            raise ValueError(f"a tree needs no negative number of rounds, got {cap_rounds}")
        shape = None if cap_rounds is None else (_BRANCHES, _LEAF_SIZE, cap_rounds, _SEED)
        self._count, self._dims = points.shape
        self._pair_count = self._count * (self._count - 1) // 2
        if (self._pair_count if shape else self._count) >= 2**31:
            raise ValueError(f"{self._count} points are too many to index")
        pointer = lib.orthogonal_build(
            ffi.from_buffer(_DOUBLES, points),
            *points.shape,
            ffi.new("stree_shape *", shape) if shape else ffi.NULL,
        )
        if not pointer:
            raise MemoryError(f"no memory for an index of {self._count} points")
        self._pointer = ffi.gc(pointer, lib.orthogonal_free)

    def search(
        self, direction: ArrayLike, k: int, asked: ArrayLike | None, allowed: ArrayLike | None
    ) -> NDArray[np.int64]:
        direction = as_floats(direction, "direction")
        if direction.shape != (self._dims,):
            raise ValueError(f"direction must have shape ({self._dims},), got {direction.shape}")
        if not isinstance(k, int | np.integer) or k < 0:
            raise ValueError(f"k must be a whole number, 0 or more, got {k!r}")
        pairs = np.empty((min(int(k), self._pair_count), 2), dtype=np.int64)
        keys = [] if asked is None else self._keys(asked)
        found = lib.orthogonal_search(
            self._pointer,
            ffi.from_buffer(_DOUBLES, direction),
            len(pairs),
            ffi.NULL if allowed is None else ffi.from_buffer("bool[]", self._flags(allowed)),
            keys,
            len(keys),
            ffi.from_buffer(_INTEGERS, pairs),
        )
        if found >= 0:
            return pairs[:found]
        if found == lib.ORTHOGONAL_BAD_DIRECTION:
            raise ValueError("direction must be finite and not zero")
        raise MemoryError(f"no memory to search {self._count} points for {k} pairs")

    def _keys(self, asked: ArrayLike) -> list[int]:
        pairs = as_pairs(asked, self._count).tolist()
        return sorted(min(pair) << 32 | max(pair) for pair in pairs)

    def _flags(self, allowed: ArrayLike) -> NDArray[np.bool_]:
        flags = np.ascontiguousarray(allowed)
        if flags.shape != (self._count,) or flags.dtype != bool:
            raise ValueError(
                f"allowed must be {self._count} booleans, got {flags.dtype} {flags.shape}"
            )
        return flags
