"""The orthogonal query of Qian, Gao and Jagadish (section 5), exact at any size."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.native.arrays import as_points
from engine.native.orthogonal import OrthogonalIndex

# Caps answer sooner than the window only in the plane, and they store every pair.
_CAPS_WIN_UP_TO_POINTS = 1200
_MAX_CAPS_BYTES = 2**30


class STree:
    """Finds the pairs of points whose difference is most orthogonal to a direction.

    `points` is (items, dimensions), and is copied. Any number of threads may query at once.

    Both methods are exact. "caps" is the paper's branch and bound over a tree of all pairs, whose
    caps take `cap_rounds` steps towards the minimum ones. "window" compares only items with close
    scores. "auto" takes whichever answers sooner.
    """

    def __init__(
        self,
        points: ArrayLike,
        method: Literal["auto", "caps", "window"] = "auto",
        cap_rounds: int = 0,
    ) -> None:
        points = as_points(points)
        count, dims = points.shape
        if method == "auto":
            method = "caps" if dims == 2 and count <= _CAPS_WIN_UP_TO_POINTS else "window"
        if method not in ("caps", "window"):
            raise ValueError(f'method must be "auto", "caps" or "window", got {method!r}')
        if method == "caps" and count**2 // 2 * (4 * dims + 32) > _MAX_CAPS_BYTES:
            raise ValueError(f'caps over {count} points would need over 1 GB: use method="window"')
        self._index = OrthogonalIndex(points, cap_rounds if method == "caps" else None)

    def orthogonal(
        self,
        direction: ArrayLike,
        k: int = 1,
        *,
        asked: ArrayLike | None = None,
        allowed: ArrayLike | None = None,
    ) -> NDArray[np.int64]:
        """(k, 2) row numbers i < j, by rising |cosine|; fewer if fewer pairs are left.

        Equal points have no direction between them, so they are never paired. `asked` lists pairs
        to skip, in either order. `allowed` has a boolean for each row, and a pair needs both.
        """
        return self._index.search(direction, k, asked, allowed)
