"""A catalog as bytes to store: MessagePack, column by column.

Values are decoded when they are first read, so a large catalog opens at once.
"""

from functools import cached_property
from itertools import chain
from typing import Any, cast

import msgspec
import numpy as np

from engine.catalog.model import MAIN, Catalog, Cells, Column, Offers, Value
from engine.catalog.notes import from_english

Record = dict[str, Any]
# So many values are decoded in one call, during which no other thread runs. Stored catalogs are
# cut at this size, so it must not change.
_CHUNK = 10_000


class PackedCells(msgspec.Struct):
    codes: memoryview
    width: int  # Bytes a code.
    distinct: list[msgspec.Raw]


class _Offers(msgspec.Struct):
    owners: memoryview
    cells: dict[str, PackedCells]


class _Catalog(msgspec.Struct):
    columns: list[Record]
    ids: list[msgspec.Raw]
    titles: list[msgspec.Raw]
    cells: dict[str, PackedCells]
    warnings: tuple[str, ...]
    title_from: tuple[str, ...]
    source: str = MAIN
    offers: _Offers | None = None


_VALUES = msgspec.msgpack.Decoder(list[str | float | bool | tuple[str | float, ...] | None])


class _StoredList:
    """A list whose chunks are decoded one by one as they are read. Threads may share it."""

    def __init__(self, chunks: list[Any]) -> None:
        self._chunks = chunks

    def __len__(self) -> int:
        chunks = self._chunks
        return _CHUNK * (len(chunks) - 1) + len(_decoded(chunks, -1)) if chunks else 0

    def __getitem__(self, place: int) -> Value:
        chunks = self._chunks
        number, place = divmod(place, _CHUNK) if len(chunks) > 1 else (0, place)
        return _decoded(chunks, number)[place]

    def whole(self) -> list[Value]:
        """Joins the chunks into one, and returns that."""
        if len(chunks := self._chunks) != 1:
            decoded = [_decoded(chunks, number) for number in range(len(chunks))]
            self._chunks = chunks = [list(chain.from_iterable(decoded))]
        return _decoded(chunks, 0)


class _StoredCells(Cells):
    def __init__(self, packed: PackedCells) -> None:
        codes = np.frombuffer(packed.codes, f"<u{packed.width}").astype(np.int32)
        object.__setattr__(self, "codes", codes)
        self._distinct: _StoredList | list[Value] = _StoredList(packed.distinct)

    def __getitem__(self, row: int) -> Value:
        return self._distinct[self.codes.item(row)]

    @cached_property
    def distinct(self) -> list[Value]:
        stored = self._distinct
        self._distinct = whole = stored.whole() if isinstance(stored, _StoredList) else stored
        return whole


class _StoredCatalog(Catalog):
    """The constructor is the usual one, so that `dataclasses.replace` works. It sets the ids and
    the titles, which then hide the properties here."""

    _ids: _StoredList
    _titles: _StoredList

    def __len__(self) -> int:
        return len(self.ids if "ids" in vars(self) else self._ids)

    @cached_property
    def ids(self) -> list[str]:
        return self._ids.whole()

    @cached_property
    def titles(self) -> list[str]:
        return self._titles.whole()


def pack_catalog(catalog: Catalog) -> bytes:
    columns = msgspec.to_builtins(catalog.columns)
    ids, titles, cells = _chunks(catalog.ids), _chunks(catalog.titles), pack_cells(catalog.cells)
    packed = _Catalog(columns, ids, titles, cells, catalog.warnings, catalog.title_from)
    packed.source = catalog.source
    if offers := catalog.offers:
        packed.offers = _Offers(offers.owners.astype("<i4").data, pack_cells(offers.cells))
    return msgspec.msgpack.encode(packed)


def unpack_catalog(content: bytes) -> Catalog:
    packed = msgspec.msgpack.decode(content, type=_Catalog)
    columns = msgspec.convert(list(map(with_coded_note, packed.columns)), tuple[Column, ...])
    offers = None
    if own := packed.offers:
        offers = Offers(np.frombuffer(own.owners, "<i4").astype(np.intp), unpack_cells(own.cells))
    about = packed.warnings, packed.title_from, offers, packed.source
    catalog = _StoredCatalog(columns, [], [], unpack_cells(packed.cells), *about)
    del vars(catalog)["ids"], vars(catalog)["titles"]
    catalog._ids, catalog._titles = _StoredList(packed.ids), _StoredList(packed.titles)
    return catalog


def decode_all(catalog: Catalog) -> None:
    """Decodes what has not been read yet. Until then, the catalog holds on to its stored bytes."""
    offered = catalog.offers.cells if catalog.offers else {}
    _ = catalog.ids, catalog.titles
    _ = [cells.distinct for cells in (*catalog.cells.values(), *offered.values())]


def with_coded_note(record: Record) -> Record:
    """Schema 1 stored a note as an English sentence, and had no "about"."""
    if "about" not in record:
        record["note"], record["about"] = from_english(record["note"] or "")
    return record


def _chunks(values: list[Value]) -> list[Any]:
    """Lists are written as they are, and read back as `Raw` to be decoded one at a time."""
    return [values[at : at + _CHUNK] for at in range(0, len(values), _CHUNK)]


def _decoded(chunks: list[Any], number: int) -> list[Value]:
    """The values of one chunk, which take its place in the list."""
    if isinstance(chunk := chunks[number], msgspec.Raw):
        chunk = chunks[number] = _VALUES.decode(chunk)
    return cast(list[Value], chunk)


def pack_cells(columns: dict[str, Cells]) -> dict[str, PackedCells]:
    packed = {}
    for name, cells in columns.items():
        width = np.min_scalar_type(len(cells.distinct)).itemsize
        packed[name] = PackedCells(
            cells.codes.astype(f"<u{width}").data, width, _chunks(cells.distinct)
        )
    return packed


def unpack_cells(columns: dict[str, PackedCells]) -> dict[str, Cells]:
    return {name: _StoredCells(packed) for name, packed in columns.items()}
