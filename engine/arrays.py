"""Array types and helpers, stable keys for text, and the stored form of records with arrays."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Keys = NDArray[np.uint64]
Rows = NDArray[np.intp]

T = TypeVar("T")


def text_keys(texts: Iterable[str]) -> Keys:
    """A 64-bit key for each text, the same in every process and release. Never 0."""
    encoded = list(map(str.encode, texts))
    high = np.fromiter(map(zlib.crc32, encoded), np.uint64, len(encoded))
    low = np.fromiter(map(zlib.adler32, encoded), np.uint64, len(encoded))
    return high << np.uint64(32) | low


def pack(record: object) -> bytes:
    return msgspec.msgpack.encode(record, enc_hook=lambda a: (a.dtype.str, a.shape, a.tobytes()))


def unpack(data: bytes, kind: type[T]) -> T:
    return msgspec.msgpack.decode(data, type=kind, dec_hook=_array)


def _array(_: type, parts: Any) -> NDArray[Any]:
    dtype, shape, data = parts
    return np.frombuffer(data, dtype).reshape(shape)


def middles(parts: int) -> Floats:
    """The middles of so many equal parts of the range from 0 to 1."""
    return (np.arange(parts) + 0.5) / parts


def block_diagonal(blocks: Sequence[NDArray[np.floating]]) -> Floats:
    """SciPy has this, but takes longer to import than a first question takes to ask."""
    whole = np.zeros((sum(b.shape[0] for b in blocks), sum(b.shape[1] for b in blocks)))
    row = column = 0
    for block in blocks:
        whole[row : row + block.shape[0], column : column + block.shape[1]] = block
        row, column = row + block.shape[0], column + block.shape[1]
    return whole
