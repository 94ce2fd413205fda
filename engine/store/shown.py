"""Items as somebody saw them. A price cut or a sale never rewrites what was chosen."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from engine.catalog.model import Item, Value
from engine.store.database import Connection


class Shown(NamedTuple):
    id: int
    item: Item


def snapshot(catalog: int, item: Item) -> Shown:
    digest = blake2b(_encode(item), digest_size=8, salt=catalog.to_bytes(8)).digest()
    return Shown(int.from_bytes(digest) >> 1, item)


def add(db: Connection, catalog: int, shown: Shown) -> None:
    db.execute(
        "INSERT OR IGNORE INTO shown_items VALUES (?, ?, ?, ?)",
        (shown.id, catalog, shown.item.id, _encode(shown.item)),
    )


def get(db: Connection, catalog: int, shown: int) -> Shown | None:
    row = db.execute(
        "SELECT content FROM shown_items WHERE id = ? AND catalog = ?", (shown, catalog)
    ).fetchone()
    return Shown(shown, decode(row[0])) if row else None


@lru_cache(maxsize=4096)
def decode(content: bytes) -> Item:
    item_id, title, values, link, photo = msgspec.json.decode(content)
    return Item(item_id, title, restored(values), link, photo)


def restored(values: dict[str, Value]) -> dict[str, Value]:
    """JSON gives back tuples as lists."""
    return {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}


def _encode(item: Item) -> bytes:
    # Descriptions are long and no estimate reads them.
    return msgspec.json.encode((item.id, item.title, item.values, item.link, item.photo))
