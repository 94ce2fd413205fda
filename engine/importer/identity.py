"""What identifies an item: its id, its link or its content."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.links import without_tracking
from engine.catalog.model import Catalog, Cells, Column, Role, Value
from engine.catalog.notes import Note
from engine.importer.columns import roles
from engine.importer.table import Table
from engine.importer.values import texts
from engine.notation import units
from engine.notation.words import fold, is_missing

Hashes = NDArray[np.uint64]
_PASSING = (Note.VOLATILE, Note.PRIVATE, Note.SECOND_DESCRIPTION)  # These identify nothing.


@dataclass(frozen=True)
class Basis:
    """The headers that identify an item, best first."""

    id: str | None
    link: str | None
    content: list[str]
    price: str | None
    description: str | None

    @staticmethod
    def of(columns: Iterable[Column], headers: Collection[str]) -> "Basis":
        own = [column for column in columns if column.name in headers]
        first = {column.role: column.name for column in reversed(own)}
        price = next((column.name for column in own if column.is_price), None)
        content = [column.name for column in own if is_lasting(column)]
        content = content or [column.name for column in own if column.name != price]
        id_, link, description = map(first.get, (Role.ID, Role.LINK, Role.DESCRIPTION))
        return Basis(id_, link, content, price, description)


def is_lasting(column: Column) -> bool:
    """Whether a column stays the same while a listing is the same listing."""
    if column.role is Role.TITLE:
        return True
    if column.is_price or units.is_money(column.unit):
        return False
    if column.role in (Role.ID, Role.LINK, Role.PHOTO, Role.DESCRIPTION, Role.OPTIONS):
        return False
    if any(map(texts.is_url, column.samples)) or column.note in _PASSING:
        return False
    return not roles.is_changing(column.name, column.samples)


def new_ids(table: Table, basis: Basis, values: dict[str, Cells]) -> list[str]:
    """The id column's text, else a hash of the link, else of the content. All differ."""
    ids = cells.decode(values[basis.id]) if basis.id else [""] * len(table)
    if not all(ids):
        # As parsed where possible, so that saving the file in another way changes nothing.
        content = {name: values.get(name, table.columns[name]) for name in basis.content}
        digits = _or_link(table, basis, content).astype(">u8").tobytes().hex()
        ids = [text or digits[16 * row : 16 * row + 12] for row, text in enumerate(ids)]
    return made_unique(ids)


def made_unique(ids: list[str], taken: Collection[str] = ()) -> list[str]:
    if len({*ids, *taken}) == len(ids) + len(taken):
        return ids
    used, reserved, copies = set(taken), set(ids), Counter[str]()
    result = []
    for wanted in ids:
        name = wanted
        while name in used or (name != wanted and name in reserved):
            copies[wanted] += 1
            name = f"{wanted}-{copies[wanted] + 1}"
        used.add(name)
        result.append(name)
    return result


def keys(table: Table, basis: Basis) -> Hashes:
    """For each row, a hash of its id, else of its link, else of its content."""
    content = {name: table.columns[name] for name in basis.content}
    if basis.id is None:
        return _or_link(table, basis, content)
    ids = table.columns[basis.id]
    own = _hashes(["" if is_missing(text) else text for text in ids.distinct])[ids.codes]
    return own if own.all() else np.where(own, own, _or_link(table, basis, content))


def _or_link(table: Table, basis: Basis, content: dict[str, Cells]) -> Hashes:
    """Hashes each row's link, or its content if many rows share the link, as with a home page."""
    if basis.link is None:
        return row_hashes(content, len(table))
    links = cells.mapped(table.columns[basis.link], without_tracking)
    known = ["" if is_missing(text) else text for text in links.distinct]
    own = np.where(cells.counts(links) <= 2, _hashes(known), 0)[links.codes]
    return own if own.all() else np.where(own, own, row_hashes(content, len(table)))


def fingerprints(catalog: Catalog, rows: cells.Rows) -> NDArray[np.int64]:
    """A hash of what each item is, by which one relisted under a new id can be recognised."""
    lasting = (column.name for column in catalog.facts if is_lasting(column) and not column.source)
    columns = {name: cells.take(catalog.cells[name], rows) for name in lasting}
    columns[""] = cells.encode([catalog.titles[row] for row in rows.tolist()])
    return row_hashes(columns, len(rows)).view(np.int64)


def row_hashes(columns: dict[str, Cells], rows: int) -> Hashes:
    """A hash of each row, which is the same in any order of columns and without blank ones."""
    total = np.zeros(rows, np.uint64)
    for name, column in columns.items():
        if column.holds_numbers:
            hashes = np.where(np.isnan(column.numbers), 0, column.numbers.view(np.uint64) + 1)
        else:
            hashes = _hashes(list(map(_canonical, column.distinct)))[column.codes]
        mixed = hashes ^ _hashes([f"{fold(name)}:"])
        for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # SplitMix64's finaliser.
            mixed = (mixed ^ mixed >> 30) * np.uint64(multiplier)
        total += np.where(hashes, mixed ^ mixed >> 31, 0)
    return total


def _canonical(value: Value) -> str:
    if isinstance(value, str):
        return "" if is_missing(value) else value.casefold()
    if isinstance(value, tuple):
        return "|".join(sorted(str(member).casefold() for member in value))
    return "" if value is None else str(value)


def _hashes(values: list[str]) -> Hashes:
    """A hash of each text, which is 0 for a blank one."""
    digests = (blake2b(v.encode(), digest_size=8).digest() if v else bytes(8) for v in values)
    return np.frombuffer(b"".join(digests), "<u8")
