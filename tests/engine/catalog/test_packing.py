import sys
from dataclasses import replace

import pytest

from engine.catalog import cells
from engine.catalog.model import Catalog, Column, Role
from engine.catalog.packing import decode_all, pack_catalog, unpack_catalog


def numbered(count):
    texts = cells.encode([f"Text {count - row}" for row in range(count)])
    ids, titles = ([f"{word} {row}" for row in range(count)] for word in ("id", "Title"))
    return Catalog((Column("text", Role.DESCRIPTION, "Text"),), ids, titles, {"text": texts})


@pytest.mark.parametrize("count", [0, 1, 10_000, 10_001, 25_000])
def test_a_stored_catalog_reads_the_same_by_row_and_as_a_whole(count):
    catalog = numbered(count)
    stored, rows = unpack_catalog(pack_catalog(catalog)), range(count)[::-1][::5000]
    assert len(stored) == count
    for _ in ("before decoding", "after"):
        assert [stored.item(row) for row in rows] == [catalog.item(row) for row in rows]
        assert pack_catalog(stored) == pack_catalog(catalog)


def test_a_stored_catalog_can_be_changed_like_any_other():
    changed = replace(unpack_catalog(pack_catalog(numbered(3))), ids=["a", "b"])
    assert (len(changed), changed.ids, changed.titles[2]) == (2, ["a", "b"], "Title 2")


def test_decoding_everything_lets_go_of_the_stored_bytes():
    content = pack_catalog(numbered(25_000))
    unheld = sys.getrefcount(content)
    stored = unpack_catalog(content)
    assert sys.getrefcount(content) > unheld
    decode_all(stored)
    assert sys.getrefcount(content) == unheld
