"""What changed from one version of a catalog to the next."""

from dataclasses import dataclass

import numpy as np

from engine.catalog import cells, offers
from engine.catalog.cells import Mask, Rows
from engine.catalog.links import same_links
from engine.catalog.model import SOURCE, VARIANT, Catalog, Role


@dataclass(frozen=True)
class Changes:
    added: list[str]
    changed: list[str]
    removed: list[str]


def compare(old: Catalog, new: Catalog) -> Changes:
    origin = np.array([old.rows.get(item, -1) for item in new.ids], dtype=np.intp)
    kept = np.flatnonzero(origin >= 0)
    same = cells.equal(cells.encode(old.titles), origin[kept], cells.encode(new.titles), kept)
    for column in new.columns:
        if column.role not in (Role.IGNORED, Role.ID, Role.TITLE) and column.name in old.cells:
            pair = old.cells[column.name], origin[kept], new.cells[column.name], kept
            is_link = column.role in (Role.LINK, Role.PHOTO)
            same &= same_links(*pair, of_same_items=True) if is_link else cells.equal(*pair)
    if old.offers or new.offers:
        same &= _have_same_offers(old, origin[kept], new, kept)
    return Changes(
        added=[new.ids[row] for row in np.flatnonzero(origin < 0).tolist()],
        changed=[new.ids[row] for row in kept[~same].tolist()],
        removed=[item for item in old.ids if item not in new.rows],
    )


def _have_same_offers(old: Catalog, old_rows: Rows, new: Catalog, new_rows: Rows) -> Mask:
    """Whether each pair of rows has the same offers, apart from their links and photos."""
    before, after = offers.every(old), offers.every(new)
    sizes = np.bincount(after.owners)[new_rows]
    same = np.bincount(before.owners)[old_rows] == sizes
    items = np.repeat(np.flatnonzero(same), sizes[same])
    places = np.arange(len(items)) - items.searchsorted(items)
    was, now = (
        x.owners.searchsorted(rows)[items] + places
        for x, rows in ((before, old_rows), (after, new_rows))
    )
    names = {SOURCE, VARIANT, *(column.name for column in (new.price, *new.options) if column)}
    for name in names & before.cells.keys():
        same[items[~cells.equal(before.cells[name], was, after.cells[name], now)]] = False
    return np.asarray(same)
