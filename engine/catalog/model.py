"""What a catalog is, once read."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property
from itertools import filterfalse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.catalog.notes import SPARE, Note

# By role: a number is a float, yes/no a bool, tags and options a tuple of str, coordinates
# (latitude, longitude), a date an ISO str, anything else a str. None is missing.
Value = Any


class Role(StrEnum):
    ID = "id"
    TITLE = "title"
    LINK = "link"
    PHOTO = "photo"
    DESCRIPTION = "description"
    TEXT = "text"  # An address or an author: shown and searched, but too varied to learn from.
    NUMBER = "number"
    CATEGORY = "category"
    YES_NO = "yes/no"
    TAGS = "tags"
    DATE = "date"
    COORDINATES = "coordinates"
    OPTIONS = "options"  # Sizes in stock and the like: a limit, never a taste.
    IGNORED = "ignored"


TASTE_ROLES = frozenset({Role.NUMBER, Role.CATEGORY, Role.YES_NO, Role.TAGS, Role.DATE})
_WORDED_ROLES = (Role.TITLE, Role.DESCRIPTION, Role.TEXT, Role.CATEGORY, Role.TAGS, Role.OPTIONS)


# What an offer has besides columns. These are keys of `cells`, and no header holds a control
# character.
VARIANT = "\x1fvariant"  # Its name, such as "King / Oak". "" if the item has no variants.
SOURCE = "\x1fsource"
IS_FROM = "\x1ffrom"  # Its price is only the lowest of several.
MAIN = "main"  # The source of a load that names none.


def day_number(iso_date: str) -> float:
    """A date as a number, in limits and features alike: days since the year 1."""
    return float(date.fromisoformat(iso_date[:10]).toordinal())


@dataclass(frozen=True)
class Column:
    name: str  # The file's header, and the key of `Item.values`.
    role: Role
    label: str  # What people see.
    unit: str | None = None  # An ISO code for money.
    direction: int = 0  # 1 if most people like more, -1 if less, 0 if unknown.
    order: tuple[str, ...] = ()  # An ordered category's levels, lowest first.
    is_price: bool = False  # At most one column.
    is_unsure: bool = False  # Its header does not say that it is the price.
    real_zero: bool = False  # Its zeros are known to be meant.
    is_kind: bool = False  # At most one: it separates products that nobody would compare.
    decimal: str | None = None  # A number column's decimal mark: "." or ",".
    doubt: str | None = None  # The question to ask when the file cannot settle that mark.
    note: Note | None = None  # Why it is ignored.
    about: str | None = None  # The column that the note names.
    samples: tuple[str, ...] = ()  # A few cells as the file has them.
    read_as: Role | None = None  # The role of a column that was read fine, but left out.
    source: str | None = None  # The header that an added column was taken from.
    pooled: int = 0  # Many spellings became one level each, of at most this many words.
    part_of: str | None = None  # The column that took this one in: a sale price, a longitude.
    lost_role: Role | None = None  # The role it had until its cells stopped fitting it.

    def __hash__(self) -> int:
        return hash(self.name)  # Columns are keys of many caches, and all the fields would be slow.

    @property
    def has_order(self) -> bool:
        """Whether one can want more or less of it."""
        return self.role in (Role.NUMBER, Role.DATE, Role.YES_NO) or bool(self.order)


@dataclass(frozen=True)
class Item:
    """What a person ranks, with the price, link and photo of one of its offers. Its id outlives
    refreshes; its values may not."""

    id: str
    title: str
    values: dict[str, Value] = field(hash=False)
    link: str | None = None
    photo: str | None = None
    description: str | None = None
    variant: str = ""  # That offer's name, such as "King / Oak".
    is_from: bool = False  # A variant that is left to choose costs more.


@dataclass(frozen=True, eq=False)
class Cells:
    """One column's values, each stored once: row r holds `distinct[codes[r]]`."""

    codes: NDArray[np.int32]
    distinct: list[Value]

    def __getitem__(self, row: int) -> Value:
        return self.distinct[self.codes[row]]

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        """The rows that hold something: not None, nor the "" of a cell not yet read."""
        if self.holds_numbers:
            return ~np.isnan(self.numbers)
        held = np.ones(len(self.distinct), dtype=bool)
        for value in filterfalse(None, self.distinct):
            held[self.distinct.index(value)] = value not in (None, "")
        return held[self.codes]

    @property
    def holds_numbers(self) -> bool:
        return isinstance(next(filter(None, self.distinct), None), float)

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """A number column by row, NaN where missing."""
        return np.array(self.distinct, dtype=np.float64)[self.codes]


@dataclass(frozen=True, eq=False)
class Offers:
    """The ways to get a catalog's items: a shop's variants, or each site's listing. Those of one
    item lie together, the cheapest first."""

    owners: NDArray[np.intp]  # Each offer's item, as a row of the catalog.
    cells: dict[str, Cells]  # For `Catalog.offered`, and for VARIANT, SOURCE and IS_FROM.


@dataclass(frozen=True, eq=False, repr=False)
class Catalog:
    """Items, stored by column so that 100,000 of them open and filter at once."""

    columns: tuple[Column, ...]
    ids: list[str]
    titles: list[str]
    cells: dict[str, Cells]  # For every column that is not ignored, or has `read_as`.
    warnings: tuple[str, ...] = ()
    title_from: tuple[str, ...] = ()  # The columns that titles are made of.
    offers: Offers | None = None  # None if each item is its own only offer.
    source: str = MAIN  # Where the items came from, if there are no `offers`.
    whole: "Catalog | None" = None  # If this is one person's view of another: see `offers.view`.

    def __len__(self) -> int:
        return len(self.ids)

    def item(self, row: int) -> Item:
        link, photo, description = (
            self.cells[column.name][row] if column else None for column in self._extras
        )
        values = {column.name: self.cells[column.name][row] for column in self._valued}
        offer = (self.cells[VARIANT][row], self.cells[IS_FROM][row]) if self.offers else ("", False)
        return Item(self.ids[row], self.titles[row], values, link, photo, description, *offer)

    @cached_property
    def items(self) -> list[Item]:
        """Every item, in file order. `item(row)` builds just one."""
        return [self.item(row) for row in range(len(self))]

    @cached_property
    def rows(self) -> dict[str, int]:
        """Row number by item id."""
        return dict(zip(self.ids, range(len(self)), strict=True))

    @cached_property
    def attributes(self) -> tuple[Column, ...]:
        """The columns that cards show and tastes are learned over."""
        return tuple(column for column in self.columns if column.role in TASTE_ROLES)

    @cached_property
    def facts(self) -> tuple[Column, ...]:
        """The columns that a person can set a limit on."""
        roles = TASTE_ROLES | {Role.OPTIONS, Role.COORDINATES}
        return tuple(column for column in self.columns if column.role in roles)

    @cached_property
    def texts(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role is Role.TEXT)

    @cached_property
    def readable(self) -> tuple[Column, ...]:
        """The columns that a buyer may be told of, including those that cards have no room for."""
        return tuple(
            column
            for column in self.columns
            if column.name in self.cells
            and (column.role is not Role.IGNORED or column.note in SPARE)
        )

    @cached_property
    def worded(self) -> tuple[Column, ...]:
        """The columns that are searched beside the title."""
        return tuple(
            column
            for column in self.readable
            if (column.read_as or column.role) in _WORDED_ROLES
            and column.name not in self.title_from
        )

    @cached_property
    def _valued(self) -> tuple[Column, ...]:
        return self.facts + self.texts

    @property
    def price_unit(self) -> str | None:
        return self.price.unit if self.price else None

    def price_of(self, item: Item) -> float | None:
        return item.values.get(self.price.name) if self.price else None

    def priced(self, price: float | None) -> dict[str, Value]:
        """The values that give an item this price."""
        return {self.price.name: price} if self.price else {}

    @cached_property
    def price(self) -> Column | None:
        return next((column for column in self.attributes if column.is_price), None)

    @cached_property
    def kind(self) -> Column | None:
        return next((column for column in self.attributes if column.is_kind), None)

    @cached_property
    def former_price(self) -> Column | None:
        """The column in which the source says what a marked-down offer used to cost."""
        former = (c for c in self.columns if c.note is Note.FORMER_PRICE)
        return next((c for c in former if c.name in self.cells and c.read_as is Role.NUMBER), None)

    @cached_property
    def posted(self) -> Column | None:
        """The day on which a channel first posted each item."""
        return next((c for c in self.columns if c.note is Note.POSTED and c.read_as), None)

    @cached_property
    def options(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role is Role.OPTIONS)

    @cached_property
    def offered(self) -> tuple[Column, ...]:
        """The columns in which one item's offers may differ."""
        return (*filter(None, (self.price, self.former_price, *self._extras[:2])), *self.options)

    def first(self, role: Role) -> Column | None:
        return next((column for column in self.columns if column.role is role), None)

    @cached_property
    def _extras(self) -> tuple[Column | None, ...]:
        return self.first(Role.LINK), self.first(Role.PHOTO), self.first(Role.DESCRIPTION)
