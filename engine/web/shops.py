"""Where a shop's products are, and how to ask for the next page of them."""

import re
from urllib.parse import urlsplit

import msgspec

from engine.web.fetch import WebPage

MOST_LISTED = 25_000  # Shopify answers 400 for any page past this many products.

_WORDPRESS_API = "https://api.w.org/"
_STORE_API = "wc/store/v1/products"
_NOT_HIDDEN = "catalog_visibility=catalog"  # What the shop's own pages list.
_ARCHIVE_BODY = re.compile(r"<body[^>]*\btax-product_(cat|tag|brand)\b[^>]*\sterm-([0-9]+)[\s\"']")
_ARCHIVE_ADDRESS = re.compile(
    r"[/?&]product[-_](cat|tag|brand)(?:egory)?[/=](?:[^/?&]+/)*?([^/?&]+)(?:/page/[0-9]+)?/?(?:$|[?&])"
)
_FILE = re.compile(r"\.(?!html?$|php$)\w{2,5}$", re.IGNORECASE)
_COLLECTION = re.compile(r"(.*/collections/[^/]+)")
_SIGNED = re.compile(r"(?:^|&)[^=&]*(?:sig|hmac|expires)", re.IGNORECASE)
_GOOGLE_SHEET = re.compile(
    r"https://docs\.google\.com/spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)(/\w*)?"
)


class _Product(msgspec.Struct):
    id: int
    variations: list[object] = []


def is_web_page(page: WebPage) -> bool:
    head = page.body[:2000].lstrip(b"\xef\xbb\xbf \t\r\n")
    return head.startswith(b"<") and bool(re.search(rb"(?i)<(?:!doctype html|html)", head))


def likely_feeds(home: WebPage) -> list[str]:
    """What Shopify and WooCommerce publish for the shop that a page belongs to."""
    parts = urlsplit(home.url)
    if _FILE.search(parts.path):
        return []  # A file's address that shows a page is a sign-in, not a shop.
    wanted = "&".join(filter(None, [_NOT_HIDDEN, _archive(home), "per_page=100"]))
    if api := home.links.get(_WORDPRESS_API):
        return [_with_query(api + _STORE_API, wanted)]
    site, collection = f"{parts.scheme}://{parts.netloc}", _COLLECTION.match(parts.path)
    if collection:
        return [f"{site}{collection[1]}/products.json?limit=250"]
    roots = dict.fromkeys([site + parts.path.rstrip("/"), site])
    feeds = ("products.json?limit=250", f"wp-json/{_STORE_API}?{wanted}")
    return [f"{root}/{feed}" for root in roots for feed in feeds]


def _archive(page: WebPage) -> str | None:
    """The Store API's filter for the category, tag or brand that a WooCommerce page shows.

    Shops rename and translate these addresses, so the classes of the page's body go first.
    """
    text = page.body.decode("ascii", "replace")
    found = _ARCHIVE_BODY.search(text) or _ARCHIVE_ADDRESS.search(page.url)
    return found and f"{'category' if found[1] == 'cat' else found[1]}={found[2]}"


def without_hidden(url: str) -> str:
    """WooCommerce's Store API lists hidden products too, unless it is asked not to."""
    is_list = re.search(r"wc/store/(?:v\d/)?products/?(?:$|[?&])", url)
    if not is_list or "catalog_visibility=" in url or _SIGNED.search(urlsplit(url).query):
        return url
    return _with_query(url, _NOT_HIDDEN)


def variation_list(page: WebPage) -> str | None:
    """The Store API gives each variation's own price and stock only in a list of its own."""
    is_list = re.match(r".*wc/store/(?:v\d/)?products/?(?=$|[?&])", page.url)
    try:
        products = msgspec.json.decode(page.body, type=list[_Product]) if is_list else []
    except msgspec.DecodeError:
        return None
    parents = ",".join(str(product.id) for product in products if product.variations)
    query = f"type=variation&parent={parents}&per_page=100"
    return _with_query(is_list[0], query) if is_list and parents else None


def _with_query(url: str, query: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}{query}"


def is_password_page(page: WebPage) -> bool:
    """Shopify redirects there from every address of a shop that has yet to open."""
    return urlsplit(page.url).path.endswith("/password")


def currency(home: WebPage) -> str | None:
    """Shopify's list of products names no currency, but its pages tell their scripts."""
    found = re.search(rb'Shopify\.currency\s*=\s*\{\s*"active"\s*:\s*"([A-Z]{3})"', home.body)
    return found[1].decode() if found else None


def is_storefront(url: str) -> bool:
    """Shopify's public list says nothing of its pages: they go on until one is empty."""
    parts = urlsplit(url)
    is_public = parts.path.endswith("/products.json") and "/admin/" not in parts.path
    return is_public and not _SIGNED.search(parts.query)


def with_large_pages(url: str, name: str, size: int) -> str | None:
    """By default Shopify gives 30 products a page and WooCommerce 10."""
    query = urlsplit(url).query
    if re.search(r"(?:^|&)(?:limit|page|per_page|offset)=", query) or _SIGNED.search(query):
        return None
    return with_parameter(url, name, size)


def total_pages(page: WebPage) -> int | None:
    total = page.headers.get("X-WP-TotalPages", "")
    return int(total) if re.fullmatch("[0-9]{1,9}", total) else None


def page_number(url: str) -> int:
    number = re.search(r"[?&]page=([0-9]{1,9})", url)
    return max(int(number[1]), 1) if number else 1


def page_size(url: str) -> int:
    """Of Shopify's list."""
    limit = re.search(r"[?&]limit=([0-9]{1,9})", url)
    return min(int(limit[1]), 250) if limit else 30


def with_parameter(url: str, name: str, value: int) -> str:
    """The rest of the query keeps its spelling."""
    path, _, query = url.partition("?")
    others = [part for part in query.split("&") if part and part.partition("=")[0] != name]
    return f"{path}?{'&'.join([*others, f'{name}={value}'])}"


def export_address(url: str) -> str:
    """Where the cells behind a Google Sheets share link are. Any other address is its own."""
    sheet = _GOOGLE_SHEET.match(url)
    if sheet is None or sheet[3] in ("/export", "/gviz") or "output=" in url:
        return url
    tab = re.search(r"[?&#](gid=\d+)", url)
    published, name = sheet[1], sheet[2]
    path = f"e/{name}/pub?output=csv" if published else f"{name}/export?format=csv"
    return f"https://docs.google.com/spreadsheets/d/{path}" + (f"&{tab[1]}" if tab else "")
