"""What every shop's format needs: its columns by meaning, and products from variants."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import Cells, Role
from engine.catalog.notes import Note
from engine.importer.columns import headers
from engine.importer.table import LIST_SEPARATOR, Hint, Table
from engine.importer.values import dates, quantities
from engine.notation import numbers
from engine.notation.words import Terms, fold

AVAILABILITY = Hint(Role.IGNORED, note=Note.AVAILABILITY)
HOUSEKEEPING = Hint(Role.IGNORED, note=Note.HOUSEKEEPING)
PRICE = Hint(Role.NUMBER, "Price", is_price=True)
SHIPPING_WEIGHT = Hint(Role.NUMBER, note=Note.HOUSEKEEPING)  # Read, but no taste.
_MOST_OPTIONS = 40

Options = dict[str, list[str]]  # Such as {"Size": ["S", "M"]}.


@dataclass(frozen=True)
class Products:
    table: Table  # One row a product.
    withdrawn: dict[str, Mask]  # The rows that are not on offer, by reason.


class Export:
    """A table whose columns are known by what they mean."""

    def __init__(self, table: Table, spellings: dict[str, str]) -> None:
        self.table = table
        self.headers: dict[str, str] = {}
        for meaning, spelled in spellings.items():
            if found := next(filter(Terms(spelled).exactly, table.columns), None):
                self.headers[meaning] = found

    def has(self, *meanings: str) -> bool:
        return all(meaning in self.headers for meaning in meanings)

    def texts(self, meaning: str) -> list[str]:
        return cells.decode(self.table.column(self.headers.get(meaning, "")))

    def where(self, meaning: str, test: Callable[[str], object]) -> Mask:
        column = self.table.column(self.headers.get(meaning, ""))
        return cells.where(column, lambda text: test(text.lower()))

    def numbers(self, meaning: str) -> np.typing.NDArray[np.float64]:
        column = self.table.column(self.headers.get(meaning, ""))
        mark = quantities.proven_mark(column.distinct) or "."
        return cells.mapped(column, lambda text: numbers.parse(text, mark)).numbers

    def hints(self, known: dict[str, Hint], is_free: Callable[[str], object]) -> dict[str, Hint]:
        """Hints by header. Columns that are neither `known` nor free to guess are housekeeping."""
        hints = {name: HOUSEKEEPING for name in self.table.columns if not is_free(name)}
        return hints | {self.headers[key]: hint for key, hint in known.items() if self.has(key)}

    def own(self, *meanings: str) -> list[str]:
        return [self.headers[meaning] for meaning in meanings if meaning in self.headers]

    def old_prices(self, paid: str, regular: str) -> Cells:
        """The regular price in the rows that are marked down."""
        blank, now = cells.constant("", len(self.table)), self.numbers(paid)
        column = self.table.column(self.headers.get(regular, ""))
        return cells.choose((self.numbers(regular) > now) & (now > 0), column, blank)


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


def without(table: Table, header: str | None, rows: Mask) -> Table:
    """Blanks a column in some rows."""
    if header is None or not rows.any():
        return table
    blank = cells.constant("", len(table))
    return table.replacing(header, cells.choose(rows, blank, table.columns[header]))


def cheapest(rows: list[int], prices: list[float]) -> int:
    return min(rows, key=lambda row: prices[row] if prices[row] > 0 else np.inf)


def gather(
    table: Table, families: list[list[int]], variants: list[int], own: list[str], old_prices: Cells
) -> Table:
    """One row a family: each column's first filled cell, or in `own` columns its variant's."""
    members = np.concatenate(families)
    starts = np.cumsum([0, *map(len, families)])[:-1]
    heads, chosen = members[starts], np.array(variants)
    has_own = np.any([table.columns[name].filled[chosen] for name in own], axis=0)
    chosen = np.where(has_own, chosen, heads)
    columns = {}
    for name, column in table.columns.items():
        filled = column.filled
        if name in own:
            rows = chosen
        else:
            places = np.where(filled[members], np.arange(len(members)), len(members))
            first = np.minimum.reduceat(places, starts)
            rows = np.where(first < len(members), members[first % len(members)], heads)
        columns[name] = cells.take(column, rows)
    joined = np.zeros(len(table), dtype=bool)
    joined[members] = True
    joined &= ~np.isin(table.lines, table.lines[heads])  # In JSON a product has one number.
    table = table.warn(joined, "Joined to their products as variants or further photos")
    table = replace(table, columns=columns, lines=table.lines[heads])
    old = cells.take(old_prices, chosen)
    hint = Hint(Role.NUMBER, is_old_price=True)
    return table.with_column("Old price", old, hint) if old.filled.any() else table


def join_sizes(
    shop: Export, prices: list[float], old_prices: Cells, reasons: dict[str, Mask], own: list[str]
) -> Products:
    """Products from a feed with a row for each offer. `reasons` take rows off offer.

    Shops misuse the group for a whole category, so only sizes of one title are one product.
    """
    grouped: defaultdict[object, list[int]] = defaultdict(list)
    sizes, groups = shop.texts("size"), shop.texts("item_group_id")
    for row, title in enumerate(shop.texts("title")):
        key: object = row
        if groups[row] and sizes[row]:
            key = groups[row], frozenset(fold(title).split()) - set(fold(sizes[row]).split())
        grouped[key].append(row)
    families = list(grouped.values())
    on_offer = (~np.any(list(reasons.values()), axis=0)).tolist()
    stocked = [[row for row in family if on_offer[row]] for family in families]
    chosen = [cheapest(a or b, prices) for a, b in zip(stocked, families, strict=True)]
    merged = gather(shop.table, families, chosen, own, old_prices)
    if shop.has("size"):
        in_stock = [LIST_SEPARATOR.join(sizes[row] for row in rows) for rows in stocked]
        merged = merged.replacing(shop.headers["size"], cells.encode(in_stock))
    return Products(merged, {why: rows[chosen] for why, rows in reasons.items()})


def with_options(table: Table, options: list[Options], limits: set[str] | None = None) -> Table:
    """Adds a column for each named option. Those in `limits`, or all, are not tastes."""
    usage = Counter(name for product in options for name in product)
    spelling = {name.casefold(): name for name, _ in reversed(usage.most_common())}
    texts: defaultdict[str, list[str]] = defaultdict(lambda: [""] * len(options))
    wanted = {name.casefold() for name, _ in usage.most_common(_MOST_OPTIONS)}
    for row, product in enumerate(options):
        for name, values in product.items():
            if name.casefold() in wanted:
                texts[name.casefold()][row] = LIST_SEPARATOR.join(dict.fromkeys(values))
    for key, column in texts.items():
        name, is_limit = spelling[key], limits is None or key in limits
        hint = Hint(Role.OPTIONS, name) if is_limit else Hint(label=headers.describe(name)[0])
        table = table.with_column(name, cells.encode(column), hint)
    return table
