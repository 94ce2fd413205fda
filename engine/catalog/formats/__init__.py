"""From bytes to a table of text, one module for each family of formats."""

import chardet

from engine.catalog.formats.delimited import read_delimited
from engine.catalog.table import Table


def read(content: bytes) -> Table:
    encoding = chardet.detect(content, max_bytes=len(content) or 1)["encoding"]
    return read_delimited(content.decode(encoding or "utf-8", "replace").lstrip("\ufeff"))
