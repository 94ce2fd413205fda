"""An item is what a person ranks, and an offer is one way to get it.

A catalog has one row for each item, filled from the item's cheapest offer. Someone who wants
another size gets a view of it: the same rows, filled from the cheapest offer in their size.
"""

from copy import copy
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Mask, Rows
from engine.catalog.model import (
    IS_FROM,
    SOURCE,
    VARIANT,
    Catalog,
    Cells,
    Column,
    Offers,
    Role,
    Value,
)
from engine.catalog.per_catalog import per_catalog

Options = dict[str, tuple[str, ...]]  # Such as {"Size": ("M",), "Colour": ("Red", "Blue")}.


class Offer(NamedTuple):
    source: str
    variant: str
    price: float | None
    options: Options
    link: str | None = None
    is_from: bool = False

    @property
    def key(self) -> str:
        """What tells it from its item's other offers, from one version to the next."""
        return f"{self.source}/{self.variant}"


def with_offers(catalog: Catalog, offers: Offers) -> Catalog:
    """Fills each item's row from its offers, which may come in any order. An item's options are
    all that any of them has."""
    link = catalog.first(Role.LINK)
    is_linked = offers.cells[link.name].filled if link else np.ones(len(offers.owners), np.bool_)
    order = np.lexsort((~is_linked, _prices(catalog, offers), offers.owners))
    options = {c.name: _together(offers.cells[c.name], offers.owners) for c in catalog.options}
    ordered = {name: cells.at(column, order) for name, column in offers.cells.items()}
    catalog = replace(catalog, offers=Offers(offers.owners[order], ordered))
    chosen = _chosen(catalog, np.ones(len(order), np.bool_))
    compact = {name: cells.take(column, np.arange(len(catalog))) for name, column in chosen.items()}
    return replace(catalog, cells=catalog.cells | compact | options)


def view(catalog: Catalog, wanted: Mask) -> Catalog:
    """The catalog with each item at the cheapest of its `wanted` offers, if it has any."""
    whole = catalog.whole or catalog
    seen = copy(whole)  # So that it shares what has been worked out about the rows and columns.
    vars(seen).pop("items", None)
    vars(seen).update(cells=whole.cells | _chosen(whole, wanted), whole=whole)
    return seen


def having(catalog: Catalog, wanted: Mask) -> Mask:
    """The items that have one of these offers."""
    return np.bincount(every(catalog).owners[wanted], minlength=len(catalog)) > 0


@per_catalog
def every(catalog: Catalog) -> Offers:
    """All the catalog's offers. If it lists none, each item is its own only offer."""
    if catalog.offers:
        return catalog.offers
    same = {VARIANT: "", SOURCE: catalog.source, IS_FROM: False}
    own = {name: cells.constant(value, len(catalog)) for name, value in same.items()}
    own |= {column.name: catalog.cells[column.name] for column in catalog.offered}
    return Offers(np.arange(len(catalog)), own)


def of(catalog: Catalog, items: Rows) -> list[list[Offer]]:
    """For each of these rows its offers, the cheapest first."""
    offers, link = every(catalog), catalog.first(Role.LINK)
    starts, ends = (offers.owners.searchsorted(items, side).tolist() for side in ("left", "right"))
    rows = np.fromiter(chain.from_iterable(map(range, starts, ends)), np.intp)

    def values(name: str | None) -> list[Value]:
        return cells.decode(cells.at(offers.cells[name], rows)) if name else [None] * len(rows)

    options: list[Options] = [{} for _ in rows]
    for column in catalog.options:
        for own, value in zip(options, values(column.name), strict=True):
            own |= {column.name: value} if value else {}
    prices, links = (values(column.name if column else None) for column in (catalog.price, link))
    found = map(Offer, values(SOURCE), values(VARIANT), prices, options, links, values(IS_FROM))
    return [list(islice(found, end - start)) for start, end in zip(starts, ends, strict=True)]


def of_row(catalog: Catalog, row: int) -> list[Offer]:
    return of(catalog, np.array([row]))[0]


def _chosen(catalog: Catalog, wanted: Mask) -> dict[str, Cells]:
    """For each item, the cells of its first wanted offer."""
    offers = every(catalog)
    owners = offers.owners
    wanted = wanted | ~having(catalog, wanted)[owners]
    rows = np.flatnonzero(wanted)
    best = rows[_starts(owners[rows])]
    prices, sources = _prices(catalog, offers), offers.cells[SOURCE].codes
    # A higher price on another site is for the same thing, so it makes no "from" price.
    is_dearer = wanted & (prices > prices[best][owners]) & (sources == sources[best][owners])
    is_from = having(catalog, is_dearer) | cells.where(offers.cells[IS_FROM], bool)[best]
    own = [column for column in catalog.offered if column not in catalog.options]
    return {column.name: _of_best(offers, column, best) for column in own} | {
        VARIANT: cells.at(offers.cells[VARIANT], best),
        IS_FROM: Cells(is_from.astype(np.int32), [False, True]),
    }


def _of_best(offers: Offers, column: Column, best: Rows) -> Cells:
    own = offers.cells[column.name]
    if column.role is Role.PHOTO:  # Another offer's photo is better than none.
        rows = np.flatnonzero(own.filled)
        spare = best.copy()
        spare[offers.owners[rows[::-1]]] = rows[::-1]
        best = np.where(own.filled[best], best, spare)
    return cells.at(own, best)


def _prices(catalog: Catalog, offers: Offers) -> np.typing.NDArray[np.float64]:
    if catalog.price is None:
        return np.zeros(len(offers.owners))
    return offers.cells[catalog.price.name].numbers


def _starts(owners: Rows) -> Rows:
    return np.flatnonzero(np.diff(owners, prepend=-1))


def _together(options: Cells, owners: Rows) -> Cells:
    """For each item, every value that its offers have, in the order in which they came."""
    order = np.argsort(owners, kind="stable")
    values = cells.decode(cells.at(options, order))
    ends = [*_starts(owners[order]).tolist(), len(order)]
    joined = (chain.from_iterable(filter(None, values[a:b])) for a, b in pairwise(ends))
    return cells.encode([tuple(dict.fromkeys(each)) or None for each in joined])
