"""A catalog's columns and items, for the command line to print."""

from typing import Any

import numpy as np

from engine.catalog import cells, offers
from engine.catalog.model import Catalog, Column
from engine.catalog.notes import Note, in_english
from engine.catalog.packing import unpack_catalog
from engine.importer.reading import SAMPLE, read_file
from engine.service.directory import Directory
from engine.store import versions
from engine.store.catalogs import Entry

__all__ = ["SAMPLE", "inspection", "published", "read_file"]


def published(directory: Directory, entry: Entry) -> Catalog:
    return unpack_catalog(versions.part(directory.db, entry.version, "catalog"))


def inspection(catalog: Catalog) -> dict[str, Any]:
    """What `rather inspect --json` prints. Values include the columns that cards leave out."""
    names = [column.name for column in catalog.columns if column.name in catalog.cells]
    columns = [cells.decode(catalog.cells[name]) for name in names]
    offered = offers.of(catalog, np.arange(len(catalog)))
    rows = zip(catalog.ids, catalog.titles, offered, *columns, strict=True)
    items = [
        {
            "id": item,
            "title": title,
            "values": dict(zip(names, values, strict=True)),
            "offers": list(map(_offer, own)),
        }
        for item, title, own, *values in rows
    ]
    described = list(map(_described, catalog.columns))
    return {"columns": described, "items": items, "warnings": list(catalog.warnings)}


def _offer(offer: offers.Offer) -> dict[str, Any]:
    """An option is shown as its one value, or as the list of those to choose from."""
    options = {name: values if values[1:] else values[0] for name, values in offer.options.items()}
    return {"price": offer.price, "link": offer.link, "options": options, "source": offer.source}


def _described(column: Column) -> dict[str, Any]:
    role = column.read_as if column.note in (Note.IN_PRICE, Note.JOINED) else None
    role = role or column.role
    details = {
        "label": column.label,
        "direction": column.direction,
        "order": list(column.order),
        "is_price": column.is_price,
        "is_kind": column.is_kind,
        "decimal": column.decimal,
        "note": column.note and in_english(column.note, column.about),
        "read_as": column.read_as and column.read_as.value,
        "source": column.source,
    }
    described = {"name": column.name, "role": role.value, "unit": column.unit}
    return described | {key: value for key, value in details.items() if value}
