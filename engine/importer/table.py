"""A file's cells as text, whatever its format was."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.cells import Mask, Rows
from engine.catalog.model import Cells, Role
from engine.catalog.notes import Note
from engine.errors import CatalogError
from engine.importer.channel.posts import Export
from engine.importer.values.texts import is_url

MAX_BYTES = 200_000_000
MAX_ROWS = 250_000
MAX_COLUMNS = 500
MAX_CELLS = 25_000_000
LIST_SEPARATOR = " | "  # Between the members of a list that became one cell.

Record = dict[str, Any]  # An item of JSON or XML.


class NoItemsError(CatalogError):
    """The file is well formed but lists nothing, like the page after a feed's last one."""


class Schema(StrEnum):
    """A published format, recognised by the file's first records or its root element."""

    SHOPIFY = auto()
    WOOCOMMERCE = auto()
    YANDEX = auto()
    FEED = auto()  # RSS, Atom or RDF.
    CHANNEL = auto()  # A Telegram channel's posts.


@dataclass(frozen=True)
class Hint:
    """What a shop's format says about a column, in place of a guess."""

    role: Role | None = None
    label: str | None = None
    unit: str | None = None
    note: Note | None = None  # Why it is left out.
    about: str | None = None  # The column that the note names.
    is_price: bool = False
    is_kind: bool = False
    is_old_price: bool = False  # What a marked-down item cost before.
    is_specification: bool = False  # Read from descriptions, for some kinds of product only.


@dataclass(frozen=True, eq=False)
class Table:
    columns: dict[str, Cells]  # By header. Cells are trimmed text, and "" is blank.
    lines: NDArray[np.int32]  # Row numbers as a spreadsheet shows them, or 0 for an older row.
    warnings: tuple[str, ...] = ()
    delimiter: str | None = None
    hints: dict[str, Hint] = field(default_factory=dict)
    schema: Schema | None = None
    is_cut_off: bool = False  # Its last row broke off, so more rows may be missing.
    set_aside: "Table | None" = None  # Headings and footers, which a correction can bring back.
    export: Export | None = None  # The posts that it was made from, if the file was a channel's.

    def __len__(self) -> int:
        return len(self.lines)

    def column(self, header: str) -> Cells:
        """A column, all blank if the table lacks it."""
        return self.columns.get(header) or cells.constant("", len(self))

    def texts(self, header: str) -> list[str]:
        return cells.decode(self.column(header))

    def hint(self, header: str) -> Hint:
        return self.hints.get(header, Hint())

    def with_column(self, header: str, column: Cells, hint: Hint | None = None) -> "Table":
        """Adds a column, under a numbered header if this one is taken."""
        name = unique_headers([*self.columns, header])[-1]
        hints = {**self.hints, name: hint} if hint else self.hints
        return replace(self, columns={**self.columns, name: column}, hints=hints)

    def replacing(self, header: str, column: Cells) -> "Table":
        return replace(self, columns={**self.columns, header: column})

    def cleared(self, header: str, rows: Mask) -> "Table":
        """The table with one column made blank in the given rows."""
        if header not in self.columns or not rows.any():
            return self
        return self.replacing(header, cells.choose(rows, self.column(""), self.columns[header]))

    def take(self, rows: Rows | Mask) -> "Table":
        columns = {header: cells.take(column, rows) for header, column in self.columns.items()}
        return replace(self, columns=columns, lines=self.lines[rows])

    def first_alike(self, headers: list[str], plain: Callable[[str], str]) -> Rows:
        """For each row, the first that has the same cells. Links are compared in their `plain`
        form, which is slow, and so only if the other columns leave some rows alike."""
        links = [name for name in headers if is_url(self.columns[name].distinct[-1])]
        columns = [self.columns[name] for name in headers if name not in links]
        if columns:
            first = cells.groups(columns)
            if not links or (first == np.arange(len(self))).all():
                return first
        return cells.groups(columns + [cells.mapped(self.columns[name], plain) for name in links])

    def about(self, rows: Mask, what: str) -> list[str]:
        """A warning about these rows, if there are any."""
        return about_rows(what, self.lines[rows & (self.lines > 0)])

    def warn(self, rows: Mask, what: str) -> "Table":
        return self.noting(*self.about(rows, what))

    def noting(self, *warnings: str) -> "Table":
        return replace(self, warnings=(*self.warnings, *warnings))


def about_rows(what: str, lines: Sequence[int] | NDArray[np.int32]) -> list[str]:
    """A warning that counts rows and names the first few, or none if there are no rows."""
    if len(lines) <= 1:
        return [f"{what}: 1 row (row {line})." for line in lines]
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return [f"{what}: {len(lines):,} rows (rows {', '.join(map(str, lines[:5]))}{more})."]


def unique_headers(headers: Sequence[str]) -> list[str]:
    names: dict[str, str] = {}
    for position, header in enumerate(headers, 1):
        base = " ".join(header.split())[:200] or f"Column {position}"
        options = chain([base], (f"{base} {copy}" for copy in count(2)))
        name = next(name for name in options if name.casefold() not in names)
        names[name.casefold()] = name
    return list(names.values())


def number_text(number: float) -> str:
    """Writes a typed number so that it cannot be misread: 1.234 gets a fourth decimal."""
    text = f"{number:.15g}"
    if not math.isfinite(number):
        return ""
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise CatalogError(f"The file is larger than {MAX_BYTES // 10**6} MB, which is the limit.")


def check_size(rows: int, columns: int) -> None:
    for size, most, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > most:
            raise CatalogError(f"The catalog has more than {most:,} {what}, which is the limit.")
