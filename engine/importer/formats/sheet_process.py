"""Reads a workbook from standard input, and prints its main sheet as lines of JSON.

A small workbook can ask for gigabytes (two cells in far corners, a row repeated a billion times),
and the parser aborts its process when memory runs out. So this runs as a process of its own,
within the memory that its one argument allows. It imports nothing of the project, to start fast.
"""

import html
import io
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_SECONDS = 120
_WEB = ("http://", "https://")
_FORMULA = re.compile(
    rb'<c r="(\w+)"[^<>]*>\s*<f[^<>]*>\s*=?HYPERLINK\('
    rb'(?:"|&quot;)((?:(?!&quot;)[^"<])*+)(?:"|&quot;)\s*[,;)]'
)

Link = tuple[int, int, str]  # Row and column from 0, and address.


def main() -> None:
    with suppress(ImportError, ValueError):  # Not every system can limit a process.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (_SECONDS, _SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]), int(sys.argv[1])))
    content = sys.stdin.buffer.read()
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [
        book.get_sheet_by_name(sheet.name)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    # The first sheet of some size is the main one: covers are small, and lookup lists come later.
    largest = max(map(_area, sheets))
    chosen = next(sheet for sheet in sheets if _area(sheet) >= largest / 2)
    others = [
        (sheet.name, sheet.height) for sheet in sheets if sheet is not chosen and sheet.height
    ]
    links = []
    left = chosen.start[1] if chosen.start else 0  # Rows are printed from the first filled column.
    with suppress(zipfile.BadZipFile, LookupError, ValueError):  # XLS, or parts oddly named.
        archive = zipfile.ZipFile(io.BytesIO(content))  # The parser gives no links, but this does.
        find_links = _ods_links if "content.xml" in archive.namelist() else _xlsx_links
        for row_number, at, url in find_links(archive, chosen.name):
            if at >= left and url.lower().startswith(_WEB):
                links.append((row_number, at - left, url))
    _print([chosen.name, others, links])
    for row in chosen.iter_rows() if chosen.height else ():
        _print(row)


def _area(sheet: CalamineSheet) -> int:
    return sheet.height * (sheet.width - 1) + bool(sheet.height)


def _xlsx_links(book: zipfile.ZipFile, sheet: str) -> Iterator[Link]:
    def targets(part: str) -> dict[str, str]:
        path = "{0}/_rels/{2}.rels".format(*part.rpartition("/"))
        found = _tags(book.read(path), "Relationship") if path in book.namelist() else ()
        return {tag["Id"]: tag["Target"] for tag in found}

    ids = {tag["name"]: tag["id"] for tag in _tags(book.read("xl/workbook.xml"), "sheet")}
    part = "xl/" + targets("xl/workbook.xml")[ids[sheet]].lstrip("/").removeprefix("xl/")
    addresses, rest = targets(part), b""
    with book.open(part) as file:
        while chunk := file.read(1 << 22):  # Row by row, as the whole would double the memory.
            text, _, rest = (rest + chunk).rpartition(b"</row>")
            for found in _FORMULA.finditer(text) if b"HYPERLINK(" in text else ():
                yield *_place(found[1].decode()), html.unescape(found[2].decode())
    for tag in _tags(rest, "hyperlink") if addresses else ():  # They follow the last row.
        anchor = f"#{tag['location']}" if "location" in tag else ""
        yield *_place(tag["ref"]), addresses.get(tag.get("id", ""), "") + anchor


def _ods_links(book: zipfile.ZipFile, sheet: str) -> Iterator[Link]:
    row = column = rows = columns = 0
    content, name = book.read("content.xml"), None
    wanted = "table|table-row|(?:covered-)?table-cell|a"
    for tag in _tags(content, wanted) if b"<text:a " in content else ():
        if tag[""] == "table":
            name, row, rows = tag.get("name"), 0, 0
        elif tag[""] == "table-row":
            row, rows, column, columns = row + rows, int(tag.get("number-rows-repeated", 1)), 0, 0
        elif tag[""] != "a":
            column, columns = column + columns, int(tag.get("number-columns-repeated", 1))
        elif name == sheet:
            yield row, column, tag.get("href", "")


def _tags(xml: bytes, names: str) -> Iterator[dict[str, str]]:
    """Some start tags' attributes, and under "" their names. A tree would take gigabytes."""
    attributes = r"""([\w-]+)=(?:"([^"]*)"|'([^']*)')"""
    start_tag = rf"""<(?:\w+:)?({names})((?:\s(?:[^>"]|"[^"]*")*+)?)/?>"""
    for tag in re.finditer(start_tag.encode(), xml):
        pairs = re.findall(attributes, tag[2].decode())
        yield {"": tag[1].decode()} | {key: html.unescape(a or b) for key, a, b in pairs}


def _place(reference: str) -> tuple[int, int]:
    """`B3`, or a range that starts there, is (2, 1)."""
    column, cell = 0, reference.partition(":")[0]
    for letter in filter(str.isalpha, cell.upper()):
        column = 26 * column + ord(letter) - 64
    return int("".join(filter(str.isdigit, cell))) - 1, column - 1


def _print(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


if __name__ == "__main__":
    main()
