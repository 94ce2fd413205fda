"""A catalog's file, from an address."""

import asyncio
import re
from collections.abc import Collection

from bot.web.fetch import fetch
from engine.errors import CatalogError

SECONDS = 120
_GOOGLE_SHEET = re.compile(
    r"https://docs\.google\.com/spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)(/\w*)?"
)


def read_feed(url: str, allow_hosts: Collection[str], max_bytes: int) -> bytes:
    address = export_address(url)
    content = asyncio.run(
        fetch(address, allow_hosts=allow_hosts, max_bytes=max_bytes, seconds=SECONDS)
    )
    if address != url and content[:100].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        raise CatalogError(
            "This sheet is private. Share it as “Anyone with the link” and try again."
        )
    return content


def export_address(url: str) -> str:
    """Where the cells behind a Google Sheets share link are. Any other address is its own."""
    sheet = _GOOGLE_SHEET.match(url)
    if sheet is None or sheet[3] in ("/export", "/gviz") or "output=" in url:
        return url
    tab = re.search(r"[?&#](gid=\d+)", url)
    published, name = sheet[1], sheet[2]
    path = f"e/{name}/pub?output=csv" if published else f"{name}/export?format=csv"
    return f"https://docs.google.com/spreadsheets/d/{path}" + (f"&{tab[1]}" if tab else "")
