"""The cells that an edition was read from, as bytes. A merge or a correction needs them."""

from dataclasses import replace

import msgspec
import numpy as np

from engine.catalog import packing
from engine.catalog.model import Catalog
from engine.importer.refresh import Edition
from engine.importer.table import Hint, Schema, Table


class _Table(msgspec.Struct):
    columns: dict[str, packing.PackedCells]
    lines: memoryview


class _Source(_Table):
    warnings: tuple[str, ...]
    delimiter: str | None
    hints: dict[str, packing.Record]
    seen: memoryview
    headers: dict[str, float]
    left_out: _Table | None = None
    has_all_rows: bool = False
    prefix: str = ""
    is_channel: bool = False


def pack_source(edition: Edition) -> bytes:
    table, left_out = edition.table, edition.left_out
    source = _Source(
        *_packed(table),
        table.warnings,
        table.delimiter,
        msgspec.to_builtins(table.hints),
        edition.seen.astype("<f8").data,
        edition.headers,
        None if left_out is None else _Table(*_packed(left_out)),
        edition.has_all_rows,
        edition.prefix,
        table.schema is Schema.CHANNEL,
    )
    return msgspec.msgpack.encode(source)


def unpack_source(content: bytes, catalog: Catalog) -> Edition:
    source = msgspec.msgpack.decode(content, type=_Source)
    hints = {k: msgspec.convert(packing.with_coded_note(v), Hint) for k, v in source.hints.items()}
    return Edition(
        catalog,
        replace(
            _unpacked(source),
            warnings=source.warnings,
            delimiter=source.delimiter,
            hints=hints,
            schema=Schema.CHANNEL if source.is_channel else None,
        ),
        np.frombuffer(source.seen, "<f8").astype(np.float64),
        source.headers,
        None if source.left_out is None else _unpacked(source.left_out),
        source.has_all_rows,
        source.prefix,
    )


def _packed(table: Table) -> tuple[dict[str, packing.PackedCells], memoryview]:
    return packing.pack_cells(table.columns), table.lines.astype("<i4").data


def _unpacked(table: _Table) -> Table:
    lines = np.frombuffer(table.lines, "<i4").astype(np.int32)
    return Table(packing.unpack_cells(table.columns), lines)
