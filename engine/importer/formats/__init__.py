"""From bytes to a table of text, one module for each family of formats.

The XML and workbook readers are imported on demand, as imports take most of a small file's time.
"""

import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from urllib.parse import quote, urljoin, urlsplit

from engine.catalog import cells
from engine.errors import CatalogError
from engine.importer import memory
from engine.importer.columns import vocabulary as words
from engine.importer.formats.delimited import read_delimited
from engine.importer.formats.json_items import JSON_START, read_json, survey_json
from engine.importer.shops import ads
from engine.importer.table import (
    LIST_SEPARATOR,
    MAX_BYTES,
    NoItemsError,
    Schema,
    Table,
    check_bytes,
)
from engine.importer.values import texts

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHERS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "compressed",
    b"Rar!\x1a": "compressed",
    b"7z\xbc\xaf": "compressed",
    b"SQLite format": "a database",
    b"{\\rtf": "a text document",
}
_SEND = "Send CSV, Excel, ODS, JSON or an XML feed."
_HEAD = 64_000
_PIECE = 1_000_000
_XML = re.compile(r"\s*<(?:[?!]|[\w:]+(?:\s+[\w:]+=|/>|>\s*<))")
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']((?!utf)[\w-]+)""", re.IGNORECASE)
_PATH = re.compile(r"\.{0,2}/[^/\s]\S*|[\w%-]+/\S{2,}|[\w%-]+\.(?:html?|php|aspx?)\S*")
# The path of a shop's own feed, perhaps under a market's prefix. A copy elsewhere does not match.
_SHOPIFY_FEED = re.compile(r"(/[a-z]{2}(?:-[a-zA-Z]{2})?(?=/))?(?:[^.]*|.*/products\.json)")


class Survey(NamedTuple):
    schema: Schema | None
    products: int | None  # None unless the page is JSON.


def read_pages(
    pages: Sequence[bytes], address: str | None = None, encoding: str | None = None
) -> Table:
    """The pages of one feed as one table. Its links are completed from the feed's `address`."""
    tables, size, held, empty = [], 0, 0.0, NoItemsError("The feed has no pages.")
    for number, content in enumerate(map(_unpacked, pages), 1):
        check_bytes(size := size + len(content))
        try:
            tables.append(_read_page(content, encoding))
        except CatalogError as error:
            # A feed's last page may list nothing, but one with no bytes at all has failed.
            if not isinstance(error, NoItemsError) or (pages[1:] and not content.strip()):
                raise CatalogError(f"Page {number}: " * (number > 1) + str(error)) from None
            empty = error
        else:
            # A page counts half, since values that pages share are held once after joining.
            held += sum(map(memory.weight, tables[-1].columns.values())) / 2 if pages[1:] else 0
            memory.check_weight(held)
    if not tables:
        raise empty
    table = _joined(tables) if tables[1:] else tables[0]
    if address:
        table = _with_full_links(table, address)
    return ads.with_facts(table) if table.schema is Schema.FEED else table


def survey(content: bytes) -> Survey:
    """Which shop's JSON a page is and how many products it holds, without making a table."""
    content = _unpacked(content)
    if not JSON_START.match(content[:_HEAD].decode("utf-8-sig", "replace")):
        return Survey(None, None)
    return Survey(*survey_json(_pieces(content, "utf-8")))


def _unpacked(content: bytes) -> bytes:
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
        except (EOFError, OSError, zlib.error):
            raise CatalogError("The gzip file is damaged or cut off.") from None
    check_bytes(len(content))
    return content


def _read_page(content: bytes, encoding: str | None) -> Table:
    if content.startswith(_WORKBOOKS):
        from engine.importer.formats.workbook import read_workbook

        return read_workbook(content)
    for signature, kind in _OTHERS.items():
        if content.startswith(signature):
            raise CatalogError(f"The file is {kind}, not a table. {_SEND}")
    encoding = encoding or _detect(content)
    head = content[:_HEAD].decode(encoding, "replace").lstrip("\ufeff")
    if re.match(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)", head, re.IGNORECASE):
        raise CatalogError(f"The file is a web page (HTML), perhaps one to sign in. {_SEND}")
    if JSON_START.match(head):
        return read_json(_pieces(content, encoding))
    if _XML.match(head):
        from engine.importer.formats.xml_feed import read_xml

        return read_xml(_pieces(content, encoding))
    return read_delimited(content, encoding, head)


def _pieces(content: bytes, encoding: str) -> Iterator[str]:
    """The text in pieces. In one string, a single emoji would make every letter four bytes."""
    stream = io.TextIOWrapper(io.BytesIO(content), encoding, "replace", newline="")
    yield stream.read(_PIECE).lstrip("\ufeff")
    yield from iter(lambda: stream.read(_PIECE), "")


def _detect(content: bytes) -> str:
    """UTF-8 if most of its letters fit, else what the XML declares, else a guess."""
    if not content.isascii() and b"\0" not in content[:_HEAD]:
        text = content.lstrip(bytes(range(128)))[:1_000_000].decode("utf-8", "replace")
        letters = len(text) - len(text.encode("ascii", "ignore"))
        if 2 * text.count("\ufffd") <= letters:
            return "utf-8"
    if declared := _DECLARED.match(content):
        with suppress(LookupError, UnicodeError):
            b"<".decode(name := declared[1].decode(), "replace")
            return "cp1252" if name.lower() == "iso-8859-1" else name  # As browsers read it.
    import chardet

    encoding = chardet.detect(
        content,
        max_bytes=len(content) or 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise CatalogError(f"The file is neither text nor a workbook. {_SEND}")
    return encoding


def _joined(pages: list[Table]) -> Table:
    """Several pages as one table, whose rows are numbered on from page to page."""
    first, start = pages[0], 0
    parts, aside = [], []
    for number, page in enumerate(pages, 1):
        if page.schema is not first.schema or not page.columns.keys() & first.columns.keys():
            raise CatalogError(f"Page {number} is not the same kind of list as the first.")
        parts.append(replace(page, lines=page.lines + start))
        if page.set_aside:
            aside.append(replace(page.set_aside, lines=page.set_aside.lines + start))
        start += page.lines[-1]
    return replace(
        memory.stacked(parts),
        set_aside=memory.stacked(aside) if aside else None,
        warnings=tuple(f"Page {n}: {text}" for n, p in enumerate(pages, 1) for text in p.warnings),
        is_cut_off=any(page.is_cut_off for page in pages),
    )


def _with_full_links(table: Table, address: str) -> Table:
    """Completes relative links. People see them, so the feed's password and query stay out."""
    parts = urlsplit(address)
    site = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    if table.schema is Schema.SHOPIFY and (feed := _SHOPIFY_FEED.fullmatch(parts.path)):
        stem, own = f"{site}{feed[1] or ''}/products/", table.columns["URL"]
        links = cells.mapped(table.columns["Handle"], lambda handle: stem + quote(handle, "%"))
        table = table.replacing("URL", cells.choose(own.filled, own, links))
    for name, column in table.columns.items():
        if words.LINK.within(name) or words.PHOTO.within(name):
            full = cells.mapped(column, partial(_full, site + parts.path))
            if full is not column and any(map(texts.is_url, column.distinct)):
                table = table.replacing(name, full)
            elif full is not column and cells.mostly(cells.sample(full), texts.is_url, 0.6):
                table = table.with_column(f"{name} (full)", full)  # A link template needs the path.
    return table


def _full(base: str, text: str) -> str:
    path = text.partition(LIST_SEPARATOR)[0]
    is_path = _PATH.fullmatch(path) and not path.startswith("image/")  # That is a photo's type.
    return urljoin(base, path) if is_path else text
