"""What every shop's format needs: its columns by meaning, and its sale dates."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import Cells, Role
from engine.catalog.notes import Note
from engine.importer.table import Hint, Table
from engine.importer.values import dates, quantities
from engine.importer.variants import gathering
from engine.importer.variants.gathering import QUERY, Family, Products
from engine.notation import numbers
from engine.notation.words import Terms, unaccented

AVAILABILITY = Hint(Role.IGNORED, note=Note.AVAILABILITY)
HOUSEKEEPING = Hint(Role.IGNORED, note=Note.HOUSEKEEPING)
OLD_PRICE = Hint(Role.NUMBER, is_old_price=True)
REFERRAL = "utm_source=rather"  # So that a shop's own analytics show the sales that came from here.
# Hints by what a column means. A meaning has Google Merchant's name for it, where there is one.
HINTS = {
    "id": Hint(Role.ID),
    "title": Hint(Role.TITLE),
    "description": Hint(Role.DESCRIPTION),
    "summary": Hint(Role.DESCRIPTION),
    "link": Hint(Role.LINK),
    "image_link": Hint(Role.PHOTO),
    "price": Hint(Role.NUMBER, "Price", is_price=True),
    "sale_price": Hint(Role.NUMBER, "Sale price"),
    "brand": Hint(Role.CATEGORY, "Brand"),
    "product_type": Hint(Role.CATEGORY, is_kind=True),
    "category": Hint(Role.CATEGORY, "Category", is_kind=True),
    "tags": Hint(Role.TAGS),
    "size": Hint(Role.OPTIONS),
    "shipping_weight": Hint(Role.NUMBER, note=Note.HOUSEKEEPING),  # It is not shown on cards.
    **dict.fromkeys(("availability", "quantity", "expiration_date", "pause"), AVAILABILITY),
    **dict.fromkeys(("published", "status", "disabled", "archived"), AVAILABILITY),
}


class ShopTable:
    """A table whose columns are known by what they mean."""

    def __init__(self, table: Table, spellings: dict[str, str]) -> None:
        self.table = table
        found = {k: next(filter(Terms(x).exactly, table.columns), "") for k, x in spellings.items()}
        self.headers = {meaning: header for meaning, header in found.items() if header}
        self.own: list[str] = []  # Headers in which variants differ, besides price, link and photo.

    def has(self, *meanings: str) -> bool:
        return all(meaning in self.headers for meaning in meanings)

    def column(self, meaning: str) -> Cells:
        return self.table.column(self.headers.get(meaning, ""))

    def texts(self, meaning: str) -> list[str]:
        return cells.decode(self.column(meaning))

    def where(self, meaning: str, test: Callable[[str], object]) -> Mask:
        return cells.where(self.column(meaning), lambda text: test(text.lower()))

    def numbers(self, meaning: str) -> np.typing.NDArray[np.float64]:
        column = self.column(meaning)
        mark = quantities.proven_mark(column.distinct) or "."
        return cells.mapped(column, lambda text: numbers.parse(text, mark)).numbers

    def clear(self, meaning: str, rows: Mask) -> None:
        self.table = self.table.cleared(self.headers.get(meaning, ""), rows)

    def set_hints(self, is_free: Callable[[str], object], **special: Hint) -> None:
        """Columns that have no hint by meaning and are not free to guess are housekeeping."""
        hints = {name: HOUSEKEEPING for name in self.table.columns if not is_free(name)}
        hints |= {self.headers[key]: x for key, x in (HINTS | special).items() if self.has(key)}
        self.table = replace(self.table, hints=hints)

    def add_old_prices(self, paid: str, regular: str) -> None:
        """Adds a column with the regular price of the rows that are marked down, if any are."""
        is_marked = (self.numbers(regular) > self.numbers(paid)) & (self.numbers(paid) > 0)
        if is_marked.any():
            column = cells.choose(is_marked, self.column(regular), self.table.column(""))
            self.table = self.table.with_column("Old price", column, OLD_PRICE)

    def add_queries(self, queries: Cells) -> None:
        """`queries` are the parameters with which a product's link opens each row's variant."""
        joined = cells.mapped(queries, lambda x: f"{x}&{REFERRAL}".lstrip("&"))
        self.table = self.table.replacing(QUERY, joined)

    def products(self, families: list[Family], reasons: dict[str, Mask]) -> Products:
        """One row for each family. `reasons` has the rows that are not on offer, by cause."""
        own = [self.headers.get(key, "") for key in ("link", "image_link")] + self.own
        amounts = [self.headers.get(key, "") for key in ("price", "sale_price", "old price")]
        amounts += [name for name, hint in self.table.hints.items() if hint.is_old_price]
        sale = self.numbers("sale_price")
        prices = np.where(sale > 0, sale, self.numbers("price"))
        return gathering.gather(self.table, families, own, amounts, prices, reasons)


def slug(name: str) -> str:
    """A name as WordPress writes it in an address. Only Latin letters lose their accents."""
    plain = "".join(unaccented(letter) if letter < "\u0250" else letter for letter in name.lower())
    return "-".join(re.findall(r"\w+", plain))


def is_over(end: str) -> bool:
    return (_moment(end, time.max) or math.inf) < datetime.now().timestamp()


def is_to_come(start: str) -> bool:
    return (_moment(start, time.min) or 0) > datetime.now().timestamp()


def _moment(text: str, hour: time) -> float | None:
    """A time with its zone is exact. Otherwise the shop's clock is unknown, and the day counts."""
    text = text.strip().upper()
    with suppress(ValueError):
        if (exact := datetime.fromisoformat(text)).tzinfo:
            return exact.timestamp()
    day = dates.parse(text) or dates.parse(text[:10])
    return datetime.combine(date.fromisoformat(day[:10]), hour, UTC).timestamp() if day else None
