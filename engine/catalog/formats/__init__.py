"""From bytes to a table of text, one module for each family of formats."""

import re

import chardet

from engine.catalog.formats.delimited import read_delimited
from engine.catalog.formats.records import read_json
from engine.catalog.formats.workbook import read_workbook
from engine.catalog.formats.xml_feed import read_xml
from engine.catalog.table import Table
from engine.errors import CatalogError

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
_SEND = "Send CSV, Excel, ODS, JSON or a Google Merchant feed."
_HEAD = 64_000
_XML = re.compile(r"\s*<(?:[?!]|[\w:]+(?:\s+[\w:]+=|/>|>\s*<))")
_JSON = re.compile(  # Up to its first bracket, past any comments.
    r'(?:\s*+(?://|#|/\*|```).*+){0,20}\s*+(?=\{\s*["}]|\[\s*(?:[\[\]{"]|[-\d.]+\s*,\s*[-\d]))'
)


def read(content: bytes) -> Table:
    if content.startswith(_WORKBOOKS):
        return read_workbook(content)
    for signature, kind in _OTHERS.items():
        if content.startswith(signature):
            raise CatalogError(f"The file is {kind}, not a table. {_SEND}")
    encoding = chardet.detect(
        content,
        max_bytes=len(content) or 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise CatalogError(f"The file is neither text nor a workbook. {_SEND}")
    head = content[:_HEAD].decode(encoding, "replace").lstrip("\ufeff")
    if re.match(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)", head, re.IGNORECASE):
        raise CatalogError(f"The file is a web page (HTML), perhaps one to sign in. {_SEND}")
    is_xml, json_start = _XML.match(head), _JSON.match(head)
    if not is_xml and not json_start:
        return read_delimited(content, encoding, head)
    text = content.decode(encoding, "replace").lstrip("\ufeff")
    return read_json(text, json_start.end()) if json_start else read_xml(text)
