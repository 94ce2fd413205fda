"""One row a product. Its variants travel in one cell of that row, so that whatever drops, merges
or stores rows takes them along."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.cells import Mask, Rows
from engine.catalog.model import IS_FROM, VARIANT, Role
from engine.importer.columns import headers
from engine.importer.table import Hint, Table
from engine.notation.words import fold

# Columns that no file has, since no header holds a control character.
VARIANTS = "\x1fvariants"
QUERY = "\x1fquery"  # What to add to the link.
SOLD_OUT = "as sold out"
_MOST_OPTIONS = 40

Options = dict[str, list[str]]  # Such as {"Size": ["S", "M"]}.


class Family(NamedTuple):
    rows: list[int]  # The product's own row first.
    variants: list[int]  # Those that can be bought, or could if they were in stock.


class Variants(NamedTuple):
    cells: dict[str, list[str]]  # By header, a cell for each variant in stock.
    sold_out: list[str]  # The others' names.


class Products(NamedTuple):
    table: Table  # One row a product.
    withdrawn: dict[str, Mask]  # The rows that are not on offer, by reason.


def gather(
    table: Table,
    families: list[Family],
    own: list[str],
    amounts: list[str],
    prices: NDArray[np.float64],
    reasons: dict[str, Mask],
) -> Products:
    """A product has its cheapest variant's cells in the `own` columns, the `amounts` and the
    options, and its family's first filled cell in the others. `reasons` take rows off offer."""
    options = [name for name, hint in table.hints.items() if hint.role is Role.OPTIONS]
    own = [name for name in (*own, *amounts, *options, QUERY, IS_FROM) if name in table.columns]
    heads = np.array([family.rows[0] for family in families])
    is_off = np.any([np.zeros(len(table), dtype=bool), *reasons.values()], axis=0).tolist()
    names = cells.combined([table.column(name) for name in options or [""]], _variant_name)
    texts = {name: table.texts(name) for name in own} | {VARIANT: cells.decode(names)}
    costs = np.where(prices > 0, prices, np.inf).tolist()
    shared = {rows[0]: sorted({*rows} - {*variants}) for rows, variants in families}

    def cell(name: str, row: int, family: Family) -> str:
        """A variant's cell. A blank one is taken from the parent's row or a photo's, except that
        a variant with a price of its own does not join its parent's sale."""
        if texts[name][row] or name == VARIANT or (name in amounts and costs[row] < np.inf):
            return texts[name][row]
        return next(filter(None, (texts[name][other] for other in shared[family.rows[0]])), "")

    cheapest, packed = [], []
    for family in families:
        stocked = [row for row in family.variants if not is_off[row]]
        cheapest.append(min(stocked or family.variants, key=costs.__getitem__))
        if family.variants[1:] or texts[VARIANT][family.variants[0]]:
            each = {name: [cell(name, row, family) for row in stocked] for name in texts}
            sold_out = [texts[VARIANT][row] for row in family.variants if is_off[row]]
            packed.append(msgspec.json.encode(Variants(each, sold_out)).decode())
        else:
            packed.append("")

    members = np.concatenate([family.rows for family in families])
    starts = np.cumsum([0, *(len(family.rows) for family in families)])[:-1]
    columns = {}
    for name, column in table.columns.items():
        places = np.where(column.filled[members], np.arange(len(members)), len(members))
        first = np.minimum.reduceat(places, starts)
        rows = np.where(first < len(members), members[first % len(members)], heads)
        columns[name] = cells.take(column, rows)
    for name in own:
        columns[name] = cells.encode(list(map(partial(cell, name), cheapest, families)))
    if any(packed):
        columns[VARIANTS] = cells.encode(packed)
    joined = np.isin(np.arange(len(table)), members)
    joined &= ~np.isin(table.lines, table.lines[heads])  # In JSON a product has one number.
    table = table.warn(joined, "Joined to their products as variants or further photos")
    table = replace(table, columns=columns, lines=table.lines[heads])
    return Products(table, {why: rows[cheapest] for why, rows in reasons.items()})


def variants_of(table: Table) -> list[Variants | None]:
    decode = msgspec.json.Decoder(Variants).decode
    return [decode(text) if text else None for text in table.texts(VARIANTS)]


def spread_out(table: Table, shared: list[str]) -> tuple[Table, Rows]:
    """A row for each offer, and the product's row for each. Where a variant has nothing in one of
    the `shared` columns, it has the product's cell."""
    found = [variants.cells if variants else {VARIANT: [""]} for variants in variants_of(table)]
    sizes = [len(own[VARIANT]) for own in found]
    owners = np.repeat(np.arange(len(table)), sizes)
    columns = {name: cells.at(x, owners) for name, x in table.columns.items() if name != VARIANTS}
    for name in {name for own in found for name in own} & {*columns, VARIANT}:
        products = zip(found, table.texts(name), sizes, strict=True)
        columns[name] = cells.encode(
            [
                text or (whole if name in shared else "")
                for own, whole, size in products
                for text in own.get(name, [whole] * size)
            ]
        )
    return replace(table, columns=columns, lines=table.lines[owners]), owners


def with_options(table: Table, options: list[Options], limits: set[str] | None = None) -> Table:
    """Adds a column for each named option. With `limits`, the other names are plain attributes."""
    usage = Counter(name for row in options for name in row)
    spelling = {name.casefold(): name for name, _ in reversed(usage.most_common())}
    wanted = {name.casefold() for name, _ in usage.most_common(_MOST_OPTIONS)}
    folded = [{name.casefold(): values for name, values in row.items()} for row in options]
    for key in dict.fromkeys(name.casefold() for name in usage if name.casefold() in wanted):
        name, is_limit = spelling[key], limits is None or key in limits
        hint = Hint(Role.OPTIONS, name) if is_limit else Hint(label=headers.describe(name)[0])
        # Even a lone option ends in a bar, or its own comma would be taken for the separator.
        texts = [" | ".join([*row.get(key, ()), *[""] * is_limit]).strip() for row in folded]
        table = table.with_column(name, cells.encode(texts), hint)
    return table


def rows_by_key(keys: Iterable[Hashable]) -> list[list[int]]:
    """The rows that share each key. A key that is a row's number puts that row first."""
    found: defaultdict[Hashable, list[int]] = defaultdict(list)
    for row, key in enumerate(keys):
        found[key].insert(0 if key == row else len(found[key]), row)
    return list(found.values())


def shared_title(titles: list[str]) -> str:
    """The words that all of a product's variants have: "Tee" for "Tee - S" and "Tee - M"."""
    words = [set(fold(title).split()) for title in titles if title]
    kept = [x for x in titles[0].split() if all(set(fold(x).split()) <= each for each in words)]
    return " ".join(kept).strip(" ,;:|/–—-") or titles[0]


def _variant_name(*options: str) -> str:
    """Such as "King / Oak". An option that is still to be chosen is no part of it."""
    return " / ".join(dict.fromkeys(x.rstrip(" |") for x in options if x and " | " not in x))
