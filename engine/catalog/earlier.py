"""An item from an earlier version, beside today's columns."""

import re
from dataclasses import replace

from engine.catalog.model import Catalog, Column, Item, Role, Value


def as_read_now(catalog: Catalog, item: Item) -> Item:
    """The item with a value for each of today's facts, or None where the role has changed."""
    values = {column: item.values.get(column.name) for column in catalog.facts}
    return replace(item, values={c.name: v if _suits(c, v) else None for c, v in values.items()})


def _suits(column: Column, value: Value) -> bool:
    match value:
        case bool():
            return column.role is Role.YES_NO
        case float():
            return column.role is Role.NUMBER
        case (float(), float()):
            return column.role is Role.COORDINATES
        case tuple():
            return column.role in (Role.TAGS, Role.OPTIONS)
        case str() if column.role is Role.DATE:
            return bool(re.fullmatch(r"\d{4}-[01]\d-[0-3]\d", value))
    return column.role is Role.CATEGORY
