"""A column while it is being understood."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import Catalog, Cells, Column, Role
from engine.catalog.notes import Note
from engine.importer.columns import headers
from engine.importer.columns import vocabulary as words
from engine.importer.corrections import ColumnFix, Corrections
from engine.importer.table import Hint, Table
from engine.notation import numbers
from engine.notation.words import is_missing

# One value that a scraper printed as a list or a tuple: ['2 rooms'] or ('2 rooms',).
_WRAPPED = re.compile(r"""^[(\[](['"])((?:(?!\1).)*)\1,?[)\]]$|^(?:\[\]|\(None,\))$""")
# The words before each amount: "Prix réduit 13 999 dh", "Scored 8.5".
_CAPTION = re.compile(r"^(?:[^\W\d]{1,15} ){0,4}[^\W\d]{2,15} ?(?=[$€£₹]? ?\d)", re.MULTILINE)
_BRACKETED = re.compile(r"^\((\d[^()]*)\)$")  # A column of "(474)" holds counts, not negatives.


@dataclass(eq=False)
class Draft:
    drafter: "Drafter"
    column: Column
    header: str  # Its name, without a prefix that the other columns have too.
    raw: Cells
    fix: ColumnFix
    hint: Hint
    earlier: Column | None  # The same column in the catalog's last version.
    earlier_values: Cells | None
    values: Cells | None = None
    warnings: list[str] = field(default_factory=list)
    qualifies: "Draft | None" = None  # The number that it is always shown with.

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def role(self) -> Role:
        return self.column.role

    @property
    def told(self) -> Role | None:
        """The role that the operator or the file's format gave it."""
        return self.fix.role or self.hint.role

    @property
    def earlier_role(self) -> Role | None:
        return (self.earlier.read_as or self.earlier.role) if self.earlier else None

    @cached_property
    def texts(self) -> list[str]:
        """A sample of the cells that hold something."""
        return [text for text in cells.sample(self.raw) if not is_missing(text)]

    @cached_property
    def filled(self) -> int:
        return int(self.raw.filled.sum())

    @property
    def fill(self) -> float:
        """The share of rows with a value, once they are read."""
        return float(self.values.filled.mean()) if self.values else 0.0

    @cached_property
    def variety(self) -> float:
        """Distinct values for each filled row: 1 if none repeats."""
        blanks = self.filled < len(self.raw.codes)
        return (len(self.raw.distinct) - blanks) / max(self.filled, 1)

    @cached_property
    def length(self) -> float:
        return sum(map(len, self.texts)) / max(len(self.texts), 1)

    @property
    def known(self) -> list[str]:
        """The levels or tags of the column's last version."""
        if self.earlier_values is None or self.earlier_role is not self.role:
            return []
        values = filter(None, self.earlier_values.distinct)
        return list(dict.fromkeys(chain(*values) if self.role is Role.TAGS else values))

    def set(self, **changes: Any) -> None:
        self.column = replace(self.column, **changes)

    @property
    def numbers(self) -> NDArray[np.float64]:
        """A number column by row, once it is read."""
        assert self.values is not None
        return self.values.numbers

    def warn(self, rows: Mask, what: str) -> None:
        self.warnings += self.drafter.table.about(rows, what)

    def added(self, suffix: str, raw: Cells, role: Role) -> "Draft":
        """A new column that is taken from this one."""
        name = f"{self.name} {suffix}"
        while name in self.drafter.table.columns:
            name += "*"
        draft = self.drafter.draft(name, raw, role, self.name)
        topic = self.column.label if self.role is Role.NUMBER else ""
        if len(topic) > 12:  # "Screen type" fits a card, and "Screen resolution type" does not.
            topic = topic.split()[0]
        draft.set(label=headers.label(f"{topic} {suffix}"))
        return draft

    def leave_out(self, note: Note | None, about: str | None = None) -> None:
        """Ignores the column, but keeps any values that were read from it."""
        if self.role is not Role.IGNORED:
            self.set(read_as=self.role if self.values else None, role=Role.IGNORED)
        part_of = about if note in (Note.IN_PRICE, Note.FORMER_PRICE, Note.JOINED) else None
        self.set(note=note, about=about, part_of=part_of, is_price=False, is_kind=False, doubt=None)


@dataclass(frozen=True)
class Drafter:
    """Makes a table's drafts, and holds all that reading a column may draw on."""

    table: Table
    corrections: Corrections
    previous: Catalog | None

    @cached_property
    def prefix(self) -> str:
        return headers.shared_prefix(list(self.table.columns))

    def earlier(self, name: str) -> Column | None:
        columns = self.previous.columns if self.previous else ()
        return next((column for column in columns if column.name == name), None)

    def draft(self, name: str, raw: Cells, role: Role, source: str | None = None) -> Draft:
        hint = self.table.hint(name)
        header, fix = name.removeprefix(self.prefix), self.corrections.of(name)
        label, unit = headers.describe(header)
        warnings = []
        raw = _unwrapped(header, raw)
        if (stand_in := _stand_in(name, raw)) and not source and not fix.real_zero:
            rows = raw.codes == raw.distinct.index(stand_in)
            warnings = self.table.about(rows, f"“{name}” is {stand_in}, read as missing")
            raw = cells.mapped(raw, lambda text: "" if text == stand_in else text)
        if words.PRICE.within(header) and any(map(numbers.is_in_parts, raw.distinct[:200])):
            raw = cells.mapped(raw, numbers.from_parts)
        shown = dict.fromkeys(" ".join(text[:200].split())[:60] for text in raw.distinct[:20])
        samples = tuple(text for text in shown if not is_missing(text))[:3]
        label, unit = hint.label or label, hint.unit or unit
        column = Column(name, role, label, unit, samples=samples, source=source)
        before = self.previous.cells.get(name) if self.previous else None
        return Draft(
            self, column, header, raw, fix, hint, self.earlier(name), before, None, warnings
        )


def _unwrapped(header: str, raw: Cells) -> Cells:
    """The cells without the brackets or caption that a scraper or a page put on every value."""
    head = list(filter(None, raw.distinct[:20]))
    if cells.mostly(head, _WRAPPED.fullmatch, 0.3):
        return cells.mapped(raw, lambda text: _WRAPPED.sub(r"\2", text).strip())
    if cells.mostly(head, _BRACKETED.fullmatch, 0.9):
        return cells.mapped(raw, lambda text: _BRACKETED.sub(r"\1", text))
    if words.PRICE.within(header) or words.RATING.within(header):
        captions = [found[0] for found in map(_CAPTION.match, head) if found]
        is_shared = len(set(captions)) <= 2 and len(captions) >= max(3, 0.8 * len(head))
        if is_shared and not any(map(numbers.split_loosely, head)):
            return cells.mapped(raw, lambda text: _CAPTION.sub("", text))
    return raw


def _stand_in(header: str, raw: Cells) -> str | None:
    """The -1 that some scrapers write for "unknown", in a column that is otherwise above 0."""
    head = raw.distinct[:2000]
    found = next((text for text in ("-1", "-1.0", "-999", "-9999") if text in head), None)
    if found is None or words.SIGNED.within(header):
        return None
    if any(text in ("0", "0.0") or re.match(r"-\d", text) for text in head if text != found):
        return None
    is_flag = set(head) <= {found, "1", "1.0", ""}
    return found if not is_flag and cells.counts(raw)[head.index(found)] > 2 else None
