"""XLSX, XLS and ODS."""

import io
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import msgspec

from engine.catalog import cells
from engine.errors import CatalogError
from engine.importer.columns import vocabulary as words
from engine.importer.formats.grid import TURNED, from_grid
from engine.importer.formats.rows import cell_text
from engine.importer.table import Table, check_size
from engine.importer.values import texts

MAX_UNPACKED = 250_000_000
_ALWAYS_FINE = 50_000_000
_MOST_SWELLING = 100
_BASE_MEMORY = 250_000_000
_MOST_MEMORY = 700_000_000  # The rows that it sends need the rest of 1 GB.
_PROGRAM = Path(__file__).with_name("sheet_process.py")
_TOO_LARGE = (
    "The workbook is too large once unpacked: it needs too much memory, or has cells far past the"
    " limits on rows and columns. Save its sheet as CSV."
)
_NOT_READABLE = "The file cannot be opened as a workbook: it is damaged, or is something else."


def read_workbook(content: bytes) -> Table:
    needed = 3 * _unpacked_size(content) if content[:2] == b"PK" else 12 * len(content)
    command = [sys.executable, "-P", str(_PROGRAM), str(min(_BASE_MEMORY + needed, _MOST_MEMORY))]
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
        given.write(content)
        given.seek(0)
        with subprocess.Popen(command, stdin=given, stdout=subprocess.PIPE, stderr=errors) as child:
            try:
                return _table(_lines(child, errors))
            finally:
                child.kill()


def _unpacked_size(content: bytes) -> int:
    """The archive's size once unpacked. One that plainly passes a limit is refused unparsed."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        names, size = archive.namelist(), sum(member.file_size for member in archive.infolist())
        if size > min(MAX_UNPACKED, _ALWAYS_FINE + _MOST_SWELLING * len(content)):
            raise CatalogError(
                f"The workbook is too large: it unpacks to {size // 10**6:,} MB. The limit is"
                f" {MAX_UNPACKED // 10**6} MB, and {_MOST_SWELLING} times the file's own size."
            )
        for sheet in (archive.open(name) for name in names if name.startswith("xl/worksheets/")):
            rows = -1000  # Titles and footers are not items.
            while chunk := sheet.read(1 << 20):
                rows += chunk.count(b"</c></row>")
                check_size(rows, 0)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, UnicodeError):
        raise CatalogError(_NOT_READABLE) from None
    if not any(name.startswith(("xl/", "content.xml")) for name in names):
        raise CatalogError("The file is a ZIP archive or a document, not a workbook.")
    return size


def _lines(child: subprocess.Popen[bytes], errors: IO[bytes]) -> Iterator[Any]:
    """What the process prints, and an error at the end if it failed."""
    assert child.stdout is not None
    yield from (msgspec.json.decode(line) for line in child.stdout if line.endswith(b"\n"))
    if status := child.wait():
        errors.seek(0)
        said = errors.read(10_000).lower()
        if b"password" in said:
            raise CatalogError("The workbook is protected by a password. Save a copy without one.")
        is_large = status < 0 or any(word in said for word in (b"memory", b"capacity", b"exceed"))
        raise CatalogError(_TOO_LARGE if is_large else _NOT_READABLE)


def _table(lines: Iterator[Any]) -> Table:
    name, others, links = next(lines)
    table = _with_links(from_grid(list(map(cell_text, row)) for row in lines), links)
    if not others:
        return table
    listed = ", ".join(f"“{other}” ({rows:,} rows)" for other, rows in others[:10])
    warning = f"Read the sheet “{name}” and left out {listed}."
    return replace(table, warnings=(warning, *table.warnings))


def _with_links(table: Table, links: list[tuple[int, int, str]]) -> Table:
    """Addresses replace text such as "open", and get a column of their own beside a name."""
    headers = list(table.columns)
    addresses: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for row, column, address in links:
        if TURNED in table.warnings:  # A link on an item's name, or on one of its cells.
            row, column = column, 0
        addresses[column].setdefault(row + 1, address)
    for at, by_line in sorted(addresses.items()):
        found = cells.encode([by_line.get(line, "") for line in table.lines.tolist()])
        if at >= len(headers) or not found.filled.any():
            continue
        header, own = headers[at], table.columns[headers[at]]
        if words.LINK.within(header) or any(map(texts.is_url, own.distinct)):
            table = table.replacing(header, cells.choose(found.filled, found, own))
        else:
            table = table.with_column(f"{header} link", found)
    return table
