"""XLSX, XLS and ODS."""

import io
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import IO

import msgspec

from engine.catalog.formats.grid import from_grid
from engine.catalog.table import Table, number_text
from engine.errors import CatalogError

MAX_UNPACKED = 500_000_000
_BASE_MEMORY = 250_000_000
_PROGRAM = Path(__file__).with_name("sheet_process.py")
_NOT_READABLE = "The file cannot be opened as a workbook: it is damaged, or is something else."


def read_workbook(content: bytes) -> Table:
    memory = _BASE_MEMORY + (
        3 * _unpacked_size(content) if content[:2] == b"PK" else 12 * len(content)
    )
    command = [sys.executable, "-P", str(_PROGRAM), str(memory)]
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
        given.write(content)
        given.seek(0)
        with subprocess.Popen(command, stdin=given, stdout=subprocess.PIPE, stderr=errors) as child:
            assert child.stdout is not None
            try:
                table = _table(child.stdout)
                if child.wait() == 0 and table is not None:
                    return table
            finally:
                child.kill()
        errors.seek(0)
        raise CatalogError(_cause(child.returncode, errors.read(10_000).lower()))


def _unpacked_size(content: bytes) -> int:
    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise CatalogError(_NOT_READABLE) from None
    size = sum(member.file_size for member in members)
    if size > MAX_UNPACKED:
        raise CatalogError(
            f"The workbook unpacks to {size // 10**6:,} MB, and the limit is"
            f" {MAX_UNPACKED // 10**6} MB."
        )
    if not any(member.filename.startswith(("xl/", "content.xml")) for member in members):
        raise CatalogError("The file is a ZIP archive or a document, not a workbook.")
    return size


def _table(lines: IO[bytes]) -> Table | None:
    if not (first := lines.readline()):
        return None
    name, others = msgspec.json.decode(first)
    whole = (line for line in lines if line.endswith(b"\n"))
    table = from_grid(list(map(_text, msgspec.json.decode(line))) for line in whole)
    if not others:
        return table
    listed = ", ".join(f"“{other}” ({rows:,} rows)" for other, rows in others[:10])
    warning = f"Read the sheet “{name}” and left out {listed}."
    return replace(table, warnings=(warning, *table.warnings))


def _text(cell: str | float | None) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return "" if cell is None else number_text(cell)


def _cause(status: int, errors: bytes) -> str:
    if b"password" in errors:
        return "The workbook is protected by a password. Save a copy without one."
    if status < 0 or b"memory" in errors or b"capacity" in errors or b"exceed" in errors:
        return (
            "The workbook is too large once unpacked: its cells lie far past the limits on rows"
            " and columns."
        )
    return _NOT_READABLE
