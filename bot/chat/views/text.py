"""Other people's text, made safe and cut to size. Cut first, escape second."""

import html
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from markupsafe import Markup, escape

from engine.catalog.model import Item

T = TypeVar("T")

MESSAGE_LENGTH = 4096
CAPTION_LENGTH = 1024
TITLE_LENGTH = 80

# Spaces, line breaks, control characters, and the marks that would reverse the text after them.
_GAP = re.compile("[\x00-\x20\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_TAG = re.compile("<[^>]*>")
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]{1,500}", re.IGNORECASE)


@lru_cache(maxsize=4096)
def cut(text: str, most: int) -> str:
    """One line of at most `most` characters."""
    text = _GAP.sub(" ", text[: most * 4]).strip()
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def title(item: Item, most: int = TITLE_LENGTH) -> Markup:
    """In bold, and linked to the listing if it has one."""
    return Markup(f"<b>{linked(cut(item.title, most), item.link)}</b>")


def linked(text: str, link: str | None) -> Markup:
    """Anything but a web address is left out."""
    if link and _WEB_ADDRESS.fullmatch(link):
        return Markup(f'<a href="{escape(link)}">{escape(text)}</a>')
    return escape(text)


def sites(links: Iterable[str]) -> Markup:
    """Each link under its site's name."""
    return joined(
        linked(cut(link.split("/")[2].rpartition("@")[2].removeprefix("www."), 30), link)
        for link in links
        if _WEB_ADDRESS.fullmatch(link)
    )


def plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def length(markup: str) -> int:
    """As Telegram counts: UTF-16 units, after parsing."""
    return len(plain(markup).encode("utf-16-le")) // 2


def lines(*parts: str | None, most: int = MESSAGE_LENGTH) -> str:
    """One part a line, escaped unless it is Markup. Lines past the limit give way to "…"."""
    kept = [x if isinstance(x, Markup) else escape(x) for x in parts if x is not None]
    text = "\n".join(kept).strip()
    while len(text) * 2 > most and length(text) > most:
        kept.pop()
        text = "\n".join([*kept, "…"])
    return text


def joined(parts: Iterable[str], separator: str = ", ") -> Markup:
    return Markup(separator).join(parts)


def in_rows(things: Sequence[T], width: int) -> list[list[T]]:
    return [list(things[start : start + width]) for start in range(0, len(things), width)]
