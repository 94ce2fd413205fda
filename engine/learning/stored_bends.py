"""A person's bends and their weights as bytes, which score items with no history at hand.

Each bend is one record, followed by its source as JSON, padded to whole records. UTF-8 never
holds the mark that starts a record, so many chats' bytes can be read as one array.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.arrays import Singles, text_keys
from engine.catalog import distances, own_columns
from engine.catalog.word_index import denies, word_index
from engine.learning.own_features import Bend, BendSource, numbers_in
from engine.learning.space import Space
from engine.native.scores import TERM, add_bends

_MATCH = np.dtype([("row", np.int32), ("score", np.float32)])
_MARK = 0xFF
_RECORD = np.dtype(
    [
        ("mark", "u1"),
        ("text", "<u2"),  # The records that its source fills. A distance has only a place.
        ("key", "<u8"),  # Of that source.
        ("place", "<f4", 3),
        ("shape", "<f4", 4),
        ("weight", "<f4"),
    ]
)


def pack_bends(bends: Sequence[Bend], weights: Singles) -> bytes:
    parts = []
    for bend, weight in zip(bends, weights, strict=True):
        record, text = _described(bend)
        parts += [record, weight.tobytes(), text]
    return b"".join(parts)


@lru_cache(maxsize=1024)
def _described(bend: Bend) -> tuple[bytes, bytes]:
    """A bend's record without the weight, and its padded source."""
    place = own_columns.place_of(bend.source.column)
    text = b"" if place else msgspec.json.encode(bend.source)
    records = -(-len(text) // _RECORD.itemsize)
    latitude, longitude = np.radians(place or (0, 0))
    across = np.cos(latitude) * np.array([np.cos(longitude), np.sin(longitude)])
    point = distances.EARTH_RADIUS_KM * np.append(across, np.sin(latitude))
    record = np.array((_MARK, records, text_keys([text.decode()])[0], point, bend[1:], 0), _RECORD)
    return record.tobytes()[:-4], text.ljust(records * _RECORD.itemsize)


def add_stored_bends(scores: Singles, space: Space, own: Sequence[bytes]) -> None:
    """Adds each chat's own features to its row of `scores`."""
    if not (content := b"".join(own)):
        return
    size, everything = _RECORD.itemsize, np.frombuffer(content, _RECORD)
    lengths = np.fromiter(map(len, own), np.intp, len(own)) // size
    starts = np.flatnonzero(everything["mark"] == _MARK)
    records = everything.take(starts)

    terms = np.empty(len(records), TERM)
    terms["list"] = np.repeat(np.arange(len(own)), lengths)[starts]
    for field in ("place", "shape", "weight"):
        terms[field] = records[field]
    named = np.flatnonzero(records["text"])
    _, firsts, sources = np.unique(records["key"][named], return_index=True, return_inverse=True)
    terms["source"] = -1
    terms["source"][named] = sources

    begins = (starts[named[firsts]] + 1) * size
    ends = begins + records["text"][named[firsts]].astype(np.intp) * size
    texts = (content[begin:end] for begin, end in zip(begins.tolist(), ends.tolist(), strict=True))
    distinct = msgspec.json.decode(b"[%s]" % b",".join(texts), type=list[BendSource])
    add_bends(scores, terms, _numbers(space, distinct), space.points)


def heights_in(space: Space, bend: Bend) -> Singles:
    """A bend's height for every item."""

    def build() -> Singles:
        totals = np.zeros((1, len(space.catalog)), np.float32)
        add_stored_bends(totals, space, [pack_bends([bend], np.ones(1, "<f4"))])
        return totals.ravel()

    return space.kept(bend, build)


def _numbers(space: Space, sources: list[BendSource]) -> Singles:
    """(sources, items): what bends are measured on. A doubted price counts as unknown."""
    catalog, searches = space.catalog, [own_columns.searched(x.column) for x in sources]
    numbers = _searched(space, searches)
    for row, source, words in zip(numbers, sources, searches, strict=True):
        if not words:
            row[:] = numbers_in(catalog, source)
            if catalog.price and source.column == catalog.price.name:
                row[space.doubted] = np.nan
    return numbers


def _searched(space: Space, searches: list[tuple[str, ...]]) -> Singles:
    """(searches, items): each item's BM25 as a share of the best match's.

    Nearly everyone's search is different, but their words recur and each matches few items. So
    this caches the words' matches, and adds them up for all the searches at once.
    """
    shares = np.zeros((len(searches), len(space.catalog)), np.float32)
    asked = zip(searches, map(denies, searches), strict=True)
    terms = [(word, denied_too) for words, denied_too in asked for word in words]
    known = {x: space.kept(x, partial(_matches, space, *x)).tobytes() for x in set(terms)}
    parts = [known[term] for term in terms]
    matches = np.frombuffer(b"".join(parts), _MATCH)

    owners = np.repeat(np.arange(len(searches)), list(map(len, searches)))
    owners = owners.repeat([len(part) // _MATCH.itemsize for part in parts])
    cells, flat = owners * shares.shape[1] + matches["row"], shares.ravel()
    np.add.at(flat, cells, matches["score"])
    totals, best = flat[cells], np.zeros(len(searches), np.float32)
    np.maximum.at(best, owners, totals)
    flat[cells] = totals / best[owners]
    return shares


def _matches(space: Space, word: str, denied_too: bool) -> NDArray[Any]:
    """The rows that have a word, each with its BM25."""
    rows, scores = word_index(space.catalog).matches(word, denied_too)
    matches = np.empty(len(rows), _MATCH)
    matches["row"], matches["score"] = rows, scores
    return matches
