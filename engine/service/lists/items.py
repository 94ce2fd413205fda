"""A list's items as a catalog. An item's id is its name, so answers about it outlive any edit."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from engine.catalog import cells
from engine.catalog.model import Catalog, Column, Role
from engine.importer.identity import made_unique
from engine.service.lists.quotas import ListError
from engine.service.lists.typed import folded

_UNUSED = (Role.PHOTO, Role.ID, Role.TITLE, Role.IGNORED)


def of_names(names: Sequence[str]) -> Catalog:
    return Catalog((), _ids(names), list(names), {})


def of_catalog(read: Catalog) -> Catalog:
    """Without photos, so that nothing is ever fetched, and without kinds: all items compete."""
    kept: list[Column] = [replace(c, is_kind=False) for c in read.columns if c.role not in _UNUSED]
    values = {column.name: read.cells[column.name] for column in kept}
    catalog, seen, repeats = Catalog(tuple(kept), _ids(read.titles), read.titles, values), set(), []
    for row, title in enumerate(catalog.titles):
        if (whole := (folded(title), *(column[row] for column in values.values()))) in seen:
            repeats.append(catalog.ids[row])
        seen.add(whole)
    return removing(catalog, repeats)


def adding(catalog: Catalog, names: Sequence[str]) -> Catalog:
    """In a list with columns, a new item's values are unknown."""
    known = set(map(folded, catalog.titles))
    if not (new := [name for name in names if folded(name) not in known]):
        raise ListError("known")
    return with_items(catalog, Catalog((), made_unique(_ids(new), catalog.ids), new, {}))


def with_items(catalog: Catalog, more: Catalog) -> Catalog:
    """Adds those of `more` that it lacks."""
    more = without(more, catalog.rows)
    blank = cells.constant(None, len(more))
    return replace(
        catalog,
        ids=[*catalog.ids, *more.ids],
        titles=[*catalog.titles, *more.titles],
        cells={
            column.name: cells.stack(
                catalog.cells[column.name],
                more.cells[column.name] if _has_alike(more, column) else blank,
            )
            for column in catalog.columns
        },
    )


def removing(catalog: Catalog, ids: Collection[str]) -> Catalog:
    if not len(rest := without(catalog, ids)):
        raise ListError("last")
    return rest


def without(catalog: Catalog, ids: Collection[str]) -> Catalog:
    rows = np.flatnonzero([item not in ids for item in catalog.ids])
    return replace(
        catalog,
        ids=[catalog.ids[row] for row in rows],
        titles=[catalog.titles[row] for row in rows],
        cells={name: cells.take(column, rows) for name, column in catalog.cells.items()},
    )


def meant(catalog: Catalog, name: str) -> list[str]:
    """The id of the item with this name, or else those of all whose names contain it."""
    wanted, titles = folded(name), dict(zip(catalog.ids, map(folded, catalog.titles), strict=True))
    exact = [item for item, title in titles.items() if title == wanted]
    return exact or [item for item, title in titles.items() if wanted in title]


def _has_alike(catalog: Catalog, column: Column) -> bool:
    meaning = column.name, column.role, column.unit
    return any((own.name, own.role, own.unit) == meaning for own in catalog.columns)


def _ids(names: Sequence[str]) -> list[str]:
    return made_unique(list(map(folded, names)))
