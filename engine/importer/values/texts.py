"""Values that are read one cell at a time: links, descriptions, titles and coordinates."""

import html
import re

from engine.notation.words import is_missing

_URL = re.compile(r"(?:https?:)?//[^\s|\"'<>]+(?:'[^\s|\"'<>,\]]+)*|^www\.\S+", re.IGNORECASE)
_ONE_URL = re.compile(r"https?://[\w./?=&%#:~+-]+", re.ASCII)
_STARTS_URL = re.compile(r"[\['\"]*(?:(?:https?:)?//|www\.)\w", re.IGNORECASE)
_SUFFIX = r"\.(?:jpe?g|png|webp|gif|avif)"
PICTURE = re.compile(rf"{_SUFFIX}(?:$|[?#,;\s'\"])|/image(?:$|[?;])", re.IGNORECASE)
_SPACED_PICTURE = re.compile(
    rf"https?://[^\s,;|]+/[\w()-]+ [\w() -]+{_SUFFIX}(?=$| \|)", re.IGNORECASE
)
_HIDDEN = re.compile(r"<(script|style)\b.*?(?:</\1>|$)|<!--.*?(?:-->|$)", re.DOTALL | re.IGNORECASE)
_BREAK = re.compile(r"</?(?:p|br|li|ul|ol|div|h\d|t[rdh])\b[^<>]*>|\\n", re.IGNORECASE)
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_WRAPPED = re.compile(r"<(span|div|p|td|strong|font|h\d)\b[^<>]{0,200}>[^<>]{0,200}</\1>")
_DEGREES = r"(-?\d{1,3}\.\d{2,})"
_PAIR = re.compile(rf"(POINT ?)?[(\[]?{_DEGREES}(?:[,;|]| \|)? ?{_DEGREES}[)\]]?", re.IGNORECASE)


def is_url(text: str) -> bool:
    return _STARTS_URL.match(text) is not None


def first_url(text: str) -> str | None:
    """The first web address of a cell that may list several."""
    if _ONE_URL.fullmatch(text):
        return text
    if spaced := _SPACED_PICTURE.match(text):
        return spaced[0].replace(" ", "%20")
    if not is_url(text) or not (match := _URL.search(text)):
        return None
    url = match[0].rstrip(",;")
    if "," in url or ";" in url:
        url = re.split("[,;](?=https?://)", url)[0]
    if url[0] in "hH":
        return url
    return f"https:{url}" if url[0] == "/" else f"https://{url}"


def plain(text: str) -> str | None:
    """A description without its markup."""
    if "<" in text or "&" in text or "\\" in text:
        text = TAG.sub("", _BREAK.sub(" ", _HIDDEN.sub("", text)))
        text = " ".join(html.unescape(text).split())
    return None if is_missing(text) else text


def unwrapped(text: str) -> str:
    """Without the element around a short cell, which a scraper has kept."""
    return plain(text) or "" if _WRAPPED.fullmatch(text) else text


def title(text: str) -> str | None:
    """One line. Anything like markup stays as text, since a title may well hold < and >."""
    if "&" in text:
        text = re.sub(r"&(?:amp|quot|nbsp|#\d{2,5});", lambda found: html.unescape(found[0]), text)
    return None if is_missing(text) else text.replace("\n", " ")[:300]


def degrees(text: str) -> float | None:
    try:
        return float(text.replace("−", "-").replace(",", ".").rstrip("°"))
    except ValueError:
        return None


def place(latitude: float | None, longitude: float | None) -> tuple[float, float] | None:
    """None for a point off the globe, and for the 0, 0 that stands for "unknown"."""
    if latitude is None or longitude is None or latitude == longitude == 0:
        return None
    return (latitude, longitude) if abs(latitude) <= 90 and abs(longitude) <= 180 else None


def point(text: str) -> tuple[float, float] | None:
    """Coordinates that share one cell. The latitude comes first, except in a WKT point."""
    if not (match := _PAIR.fullmatch(text.replace("−", "-"))):
        return None
    first, second = float(match[2]), float(match[3])
    return place(second, first) if match[1] else place(first, second)
