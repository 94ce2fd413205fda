"""The S-tree: csrc/stree.h."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine._native import ffi, lib
from engine.native.arrays import as_pairs, as_points


def some_pairs(count: int, limit: int, seed: int = 0) -> NDArray[np.uint32]:
    """Every pair i < j of `count` rows, or a sample of `limit` of them if there are more."""
    total = count * (count - 1) // 2
    if total <= limit:
        return np.column_stack(np.triu_indices(count, 1)).astype(np.uint32)
    chosen = np.random.default_rng(seed).choice(total, limit, replace=False)
    # Pair (i, j) is number j * (j - 1) / 2 + i.
    j = ((1 + np.sqrt(1 + 8 * chosen)) // 2).astype(np.int64)
    return np.column_stack([chosen - j * (j - 1) // 2, j]).astype(np.uint32)


class Shape(NamedTuple):
    """The header's `stree_shape`."""

    branches: int
    leaf_size: int
    cap_rounds: int
    seed: int = 0

    def checked(self) -> "Shape":
        if (
            not 2 <= self.branches <= lib.STREE_MAX_BRANCHES
            or self.leaf_size < 1
            or self.cap_rounds < 0
        ):
            raise ValueError(
                f"a tree needs 2 to {lib.STREE_MAX_BRANCHES} branches, a positive leaf size and "
                f"no negative number of rounds, got {self}"
            )
        return self._replace(seed=self.seed % 2**64)


class Tree:
    """An index of the directions in which the given pairs of points differ."""

    def __init__(
        self,
        points: ArrayLike,
        pairs: ArrayLike,
        seed: int = 0,
        branches: int = 8,
        leaf_size: int = 16,
        cap_rounds: int = 0,
    ) -> None:
        points = as_points(points)
        pairs = as_pairs(pairs, len(points))
        if len(pairs) >= 2**31:
            raise ValueError(f"a tree holds fewer than 2**31 pairs, got {len(pairs)}")
        pointer = lib.stree_build(
            ffi.from_buffer("double[]", points),
            points.shape[1],
            ffi.from_buffer("uint32_t[]", pairs),
            len(pairs),
            Shape(branches, leaf_size, cap_rounds, seed).checked(),
        )
        if not pointer:
            raise MemoryError(f"no memory for a tree of {len(pairs)} pairs")
        self.pointer = ffi.gc(pointer, lib.stree_free)

    def __len__(self) -> int:
        return int(lib.stree_size(self.pointer))
