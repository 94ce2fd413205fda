"""The cells that an edition was read from, as bytes. A merge or a correction needs them."""

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.catalog import packing
from engine.catalog.model import Catalog, Cells
from engine.importer.refresh import Edition
from engine.importer.table import Hint, Schema, Table


class _PackedTable(msgspec.Struct):
    columns: dict[str, packing.PackedCells]
    lines: memoryview


class _PackedEdition(_PackedTable):
    warnings: tuple[str, ...]
    delimiter: str | None
    hints: dict[str, packing.Record]
    seen: memoryview
    headers: dict[str, float]
    left_out: _PackedTable | None = None
    has_all_rows: bool = False
    prefix: str = ""
    is_channel: bool = False


def pack_source(edition: Edition) -> bytes:
    table, left_out = edition.table, edition.left_out
    source = _PackedEdition(
        *_packed(table),
        table.warnings,
        table.delimiter,
        msgspec.to_builtins(table.hints),
        edition.seen.astype("<f8").data,
        edition.headers,
        None if left_out is None else _PackedTable(*_packed(left_out)),
        edition.has_all_rows,
        edition.prefix,
        table.schema is Schema.CHANNEL,
    )
    return msgspec.msgpack.encode(source)


def unpack_source(content: bytes, catalog: Catalog) -> Edition:
    source = msgspec.msgpack.decode(content, type=_PackedEdition)
    hints = {k: msgspec.convert(packing.with_coded_note(v), Hint) for k, v in source.hints.items()}
    schema = Schema.CHANNEL if source.is_channel else None
    return Edition(
        catalog,
        Table(*_unpacked(source), source.warnings, source.delimiter, hints, schema),
        np.frombuffer(source.seen, "<f8").astype(np.float64),
        source.headers,
        None if source.left_out is None else Table(*_unpacked(source.left_out)),
        source.has_all_rows,
        source.prefix,
    )


def _packed(table: Table) -> tuple[dict[str, packing.PackedCells], memoryview]:
    return packing.pack_cells(table.columns), table.lines.astype("<i4").data


def _unpacked(table: _PackedTable) -> tuple[dict[str, Cells], NDArray[np.int32]]:
    return packing.unpack_cells(table.columns), np.frombuffer(table.lines, "<i4").astype(np.int32)
