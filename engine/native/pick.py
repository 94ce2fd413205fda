"""Choosing a question: see csrc/pick.h."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine._native import ffi, lib
from engine.arrays import Floats, Keys, Rows, Singles
from engine.native.arrays import borrow

POOL_ITEMS: int = lib.POOL_ITEMS
CONTENDERS: int = lib.CONTENDERS


class Gaussian(NamedTuple):
    """A belief, as far as the search needs it."""

    mean: Floats  # (dims,) of the catalog's features, then the person's own.
    covariance: Floats  # (dims, dims)
    slot_variances: Floats  # (slots,)
    keys: Keys  # (effects,)
    changes: Floats  # (2, effects): their means, and the changes in their variances.
    noise: float
    slip: float


class Aim(NamedTuple):
    """Weights in a pair's worth, where telling the likeliest winners apart has a weight of 1."""

    ranking: float  # Telling all other items apart.
    gain: float  # The expected rise of the top score.
    hope: float  # The better item's own worth.
    wariness: float  # The worse item's worth, if it is far behind.


class Found(NamedTuple):
    left: int
    right: int
    worth: float
    regret: float
    timed_out: bool
    reluctant: bool
    close_call: bool
    pooled: int
    leader: int
    contenders: list[tuple[int, float]]  # Rows, and their chances of being the best.


class Index:
    """A catalog as the C library reads it. It never changes, so threads may share it."""

    def __init__(
        self,
        features: Singles,
        keys: Keys,
        shunned: NDArray[np.bool_],
        traits: Singles,
        looks: Keys,
        titles: Keys,
        order: Rows,
    ) -> None:
        self._items, self._dims = items, dims = features.shape
        if not ((order >= 0) & (order < items)).all():
            raise ValueError(f"expected an order of {items} rows")
        self._looks = looks
        self._arrays = {
            "features": borrow("float", features, items, dims),
            "keys": borrow("uint64_t", keys, items, keys.shape[1]),
            "shunned": borrow("bool", shunned, items),
            "traits": borrow("float", traits, items, traits.shape[1]),
            "looks": borrow("uint64_t", looks, items),
            "titles": borrow("uint64_t", titles, items),
            "order": borrow("uint32_t", order, items),
        }
        sizes = {"items": items, "dims": dims, "slots": keys.shape[1]}
        self._catalog = ffi.new(
            "pick_catalog *", {**self._arrays, **sizes, "attributes": traits.shape[1]}
        )

    def search(
        self,
        gaussian: Gaussian,
        *,
        aim: Aim,
        seed: int,
        seconds: float = math.inf,
        allowed: NDArray[np.bool_] | None = None,
        asked: Sequence[tuple[int, int]] = (),
        liked: Sequence[int] = (),
        skipped: Sequence[int] = (),
        heights: Sequence[Singles] = (),
        close_calls: int = 0,
    ) -> Found | None:
        """The pair of rows worth most, or None when every allowed pair has been asked."""
        if (named := [*liked, *skipped]) and not 0 <= min(named) <= max(named) < self._items:
            raise ValueError(f"expected liked and skipped rows below {self._items}")
        pairs = self._looks[np.array(asked, np.intp).reshape(-1, 2)].sum(axis=1)
        pairs.sort()
        dims, effects = self._dims + len(heights), len(gaussian.keys)
        own = [borrow("float", feature, self._items) for feature in heights]
        # The dicts keep the buffers alive: a struct holds only their addresses.
        belief = {
            "own": len(own),
            "heights": ffi.new("float *[]", own),
            "slot_variances": borrow("float", gaussian.slot_variances, self._catalog.slots),
            "mean": borrow("float", gaussian.mean, dims),
            "covariance": borrow("float", gaussian.covariance, dims, dims),
            "effects": effects,
            "keys": borrow("uint64_t", gaussian.keys, effects),
            "changes": borrow("float", gaussian.changes, 2, effects),
            "noise": gaussian.noise,
            "slip": gaussian.slip,
        }
        request = {
            "allowed": ffi.NULL if allowed is None else borrow("bool", allowed, self._items),
            "asked": borrow("uint64_t", pairs, len(pairs)),
            "asked_count": len(pairs),
            "liked": ffi.new("uint32_t[]", liked),
            "liked_count": len(liked),
            "skipped": ffi.new("uint32_t[]", skipped),
            "skipped_count": len(skipped),
            "close_calls": close_calls,
            "aim": aim,
            "seed": seed % 2**64,
            "seconds": seconds,
        }
        best = ffi.new("pick_result *")
        status = lib.pick_pair(
            self._catalog,
            ffi.new("pick_belief *", belief),
            ffi.new("pick_request *", request),
            best,
        )
        if status == lib.PICK_NO_MEMORY:
            raise MemoryError
        if status == lib.PICK_NONE_LEFT:
            return None
        count = best.contender_count
        rows, chances = ffi.unpack(best.contenders, count), ffi.unpack(best.chances, count)
        contenders = list(zip(rows, chances, strict=True))
        pair = best.left, best.right, best.worth, best.regret, best.timed_out, best.reluctant
        return Found(*pair, best.close_call, best.pooled, best.leader, contenders)
