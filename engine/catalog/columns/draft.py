"""A column while it is being understood."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from engine.catalog import cells
from engine.catalog.corrections import ColumnFix
from engine.catalog.model import Cells, Column, Role
from engine.catalog.table import Hint
from engine.catalog.values.words import is_missing


@dataclass(eq=False)
class Draft:
    column: Column
    raw: Cells
    fix: ColumnFix
    hint: Hint
    earlier: Column | None  # The same column in the catalog's last version.
    earlier_values: Cells | None
    values: Cells | None = None
    warnings: list[str] = field(default_factory=list)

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

    @cached_property
    def variety(self) -> float:
        """Distinct values for each filled row: 1 if none repeats."""
        blanks = self.filled < len(self.raw.codes)
        return (len(self.raw.distinct) - blanks) / max(self.filled, 1)

    @cached_property
    def length(self) -> float:
        return sum(map(len, self.texts)) / max(len(self.texts), 1)

    def set(self, **changes: Any) -> None:
        self.column = replace(self.column, **changes)

    def leave_out(self, note: str, part_of: str | None = None) -> None:
        """Ignores the column, but keeps any values that were read from it."""
        if self.role is not Role.IGNORED:
            self.set(read_as=self.role if self.values else None, role=Role.IGNORED)
        self.set(note=note, part_of=part_of, is_price=False, is_kind=False, doubt=None)
