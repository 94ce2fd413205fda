"""Adding sparse effects and people's own features to scores: see csrc/effects.h and bends.h."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine._native import ffi, lib
from engine.arrays import Keys, Rows, Singles
from engine.native.arrays import borrow

TERM = np.dtype(
    [("list", "u4"), ("source", "i4"), ("place", "f4", 3), ("shape", "f4", 4), ("weight", "f4")]
)


def add_effects(
    totals: Singles, item_keys: Keys, keys: Keys, amounts: ArrayLike, lengths: Rows
) -> None:
    """Adds to `totals` (lists, items) in place. List l is the next `lengths[l]` effects."""
    (lists, items), slots, count = totals.shape, item_keys.shape[1], int(lengths.sum())
    if not lib.effects_add(
        borrow("uint64_t", item_keys, items, slots),
        items,
        slots,
        borrow("uint64_t", keys, count),
        borrow("float", amounts, count),
        borrow("size_t", lengths, lists),
        lists,
        _writable(totals),
    ):
        raise MemoryError


def add_bends(totals: Singles, terms: NDArray[Any], values: Singles, points: Singles) -> None:
    """Adds to `totals` (lists, items) in place. `values` is (sources, items)."""
    (lists, items), sources = totals.shape, len(values)
    if terms.dtype != TERM or ((terms["list"] >= lists) | (terms["source"] >= sources)).any():
        raise ValueError("expected terms whose lists and sources exist")
    lib.bends_add(
        ffi.from_buffer("bend_term[]", terms),
        len(terms),
        borrow("float", values, sources, items),
        borrow("float", points, 3, items),
        items,
        _writable(totals),
    )


def _writable(totals: Singles) -> Any:
    if totals.dtype != np.float32:
        raise ValueError(f"expected float32 totals, got {totals.dtype}")
    return ffi.from_buffer("float[]", totals, require_writable=True)
