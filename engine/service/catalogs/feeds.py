"""All the pages behind a source's address."""

import asyncio
import re
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from email.utils import parsedate_to_datetime
from itertools import count
from typing import NamedTuple

from engine.errors import CatalogError
from engine.importer.formats import survey
from engine.importer.table import MAX_BYTES, check_size
from engine.service.catalogs.requests import Condition, Progress
from engine.web import shops
from engine.web.fetch import Client, WebPage, cannot_fetch

SECONDS = 120  # For each request.
SECONDS_IN_ALL = 1800
MOST_PAGES = 2500
TRIES = 5
LONGEST_WAIT = 120  # A server that asks for more is tried at the next refresh.


class Feed(NamedTuple):
    pages: list[bytes]
    address: str  # Of the first page, without any password.
    conditions: list[Condition]  # Empty unless they would reveal every change.
    currency: str | None  # From the shop's home page.


def read_feed(
    url: str,
    allow_hosts: Collection[str],
    conditions: Sequence[Condition] = (),
    progress: Callable[[Progress], None] = lambda _: None,
) -> Feed | None:
    """None if the server says that nothing has changed. Any page that fails raises RatherError."""

    async def read() -> Feed | None:
        async with asyncio.timeout(SECONDS_IN_ALL):
            return await _Reader(url, allow_hosts, progress).read(conditions)

    try:
        return asyncio.run(read())
    except TimeoutError:
        raise cannot_fetch(url, f"its pages took over {SECONDS_IN_ALL // 60} minutes") from None


class _Reader:
    def __init__(
        self, url: str, allow_hosts: Collection[str], progress: Callable[[Progress], None]
    ) -> None:
        self._url, self._progress = url, progress
        self._client = Client(allow_hosts, MAX_BYTES, SECONDS, self._report)
        self._pages: dict[str, WebPage] = {}  # By the address that was asked for.
        self._early: dict[str, WebPage] = {}  # One that came in answer to a condition.
        self._currency: str | None = None

    async def read(self, conditions: Sequence[Condition]) -> Feed | None:
        async with self._client:
            if conditions and await self._are_unchanged(conditions):
                return None
            url, page = await self._first_page()
            is_silent = "next" not in page.links and shops.is_storefront(page.url)
            if is_silent and survey(page.body).schema == "shopify":
                await self._count_up(url, page)
                has_sure_end = True
            else:
                await self._follow_headers(url, page)
                await self._add_variations()
                # A full last page may gain a successor and keep its own content.
                has_sure_end = len(self._pages) == 1 and shops.total_pages(page) is None
        found = [_condition(*asked) for asked in self._pages.items()]
        usable = has_sure_end and all(condition.headers for condition in found)
        pages = list(self._pages.values())
        return Feed(
            [page.body for page in pages], pages[0].url, found if usable else [], self._currency
        )

    async def _are_unchanged(self, conditions: Sequence[Condition]) -> bool:
        for url, headers in conditions:
            if (page := await self._get(url, headers)).status != 304:
                self._early[url] = page
                return False
        return True

    async def _first_page(self) -> tuple[str, WebPage]:
        url = shops.export_address(self._url)
        asked = shops.without_hidden(url)
        page = self._sound(await self._get(asked))
        if not shops.is_web_page(page):
            return asked, page
        if url != self._url:
            raise CatalogError(
                "This sheet is private. Share it as “Anyone with the link” and try again."
            )
        refusal = None
        for url in shops.likely_feeds(page):
            feed = await self._get(url)
            if feed.status in (429, 430) or feed.status >= 500 or shops.is_password_page(feed):
                self._sound(feed)
            if schema := survey(feed.body).schema:
                self._currency = shops.currency(page) if schema == "shopify" else None
                return url, feed
            if feed.status in (401, 403):
                refusal = f"its list of products was refused: {feed.failure}"
        raise cannot_fetch(
            self._url,
            refusal
            or "it is a web page (HTML), perhaps one to sign in, and no Shopify or WooCommerce"
            " products were found behind it. Give the address of a file or a feed",
        )

    async def _count_up(self, url: str, page: WebPage) -> None:
        if larger := shops.with_large_pages(page.url, "limit", 250):
            url, page = larger, self._sound(await self._get(larger))
        first, products = page, 0
        for number in count(shops.page_number(first.url) + 1):
            self._add(url, page)
            if (size := survey(page.body).products) is None:
                raise cannot_fetch(self._url, f"page {number - 1} is not a list of products")
            check_size(products := products + size, 1)
            if not size:
                return
            url = shops.with_parameter(first.url, "page", number)
            page, limit = await self._get(url), shops.page_size(url)
            if page.status == 400 and number * limit > shops.MOST_LISTED:
                if size < limit:  # The page before was the last.
                    return
                raise cannot_fetch(
                    self._url,
                    f"Shopify lists only a shop's first {shops.MOST_LISTED:,} products. Load its"
                    " collections as separate sources, or its CSV export",
                )
            if self._sound(page).body == first.body:  # A plain file, which has no pages.
                return

    async def _follow_headers(self, url: str, page: WebPage) -> None:
        is_paged = (shops.total_pages(page) or 0) > 1
        if is_paged and (larger := shops.with_large_pages(page.url, "per_page", 100)):
            url, page = larger, self._sound(await self._get(larger))
        while True:
            self._add(url, page)
            # Behind a proxy WordPress may misname itself in its links, so its count goes first.
            if (number := shops.page_number(page.url)) < (shops.total_pages(page) or 0):
                url = shops.with_parameter(page.url, "page", number + 1)
            elif not (url := page.links.get("next", "")):
                return
            earlier, page = page, self._sound(await self._get(url))
            if url in self._pages or page.body == earlier.body:
                raise cannot_fetch(self._url, "its pages repeat")

    async def _add_variations(self) -> None:
        """An old shop refuses the request, or answers it with its products again."""
        for url in filter(None, map(shops.variation_list, list(self._pages.values()))):
            page = await self._get(url)
            if page.status != 400 and not shops.variation_list(self._sound(page)):
                await self._follow_headers(url, page)

    def _add(self, url: str, page: WebPage) -> None:
        if len(self._pages) >= MOST_PAGES:
            raise cannot_fetch(self._url, f"it has more than {MOST_PAGES:,} pages")
        self._pages[url] = page

    async def _get(self, url: str, headers: Mapping[str, str] | None = None) -> WebPage:
        """Waits and asks again for as long as the server says that it is busy."""
        if url in self._early:
            return self._early.pop(url)
        page = await self._client.get(url, headers)
        for tries in range(1, TRIES):
            if (seconds := _wait(page, tries)) is None or seconds > LONGEST_WAIT:
                break
            self._progress(Progress("waiting", seconds, len(self._pages)))
            await asyncio.sleep(seconds)
            page = await self._client.get(url, headers)
        return page

    def _sound(self, page: WebPage) -> WebPage:
        if shops.is_password_page(page):
            raise cannot_fetch(
                self._url,
                "the shop is behind its password page. Open it to the public, or load its CSV"
                " export",
            )
        if page.status != 200:
            where = f"at page {len(self._pages) + 1} " if self._pages else ""
            raise cannot_fetch(self._url, where + page.failure)
        return page

    def _report(self, received: int) -> None:
        self._progress(Progress("fetching", received / 1e6, len(self._pages) + 1))


def _wait(page: WebPage, tries: int) -> float | None:
    asked = page.headers.get("Retry-After") or page.headers.get("RateLimit-Retry-After", "")
    if page.status != 429 and not (page.status == 503 and asked):
        return None
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", asked):  # Shopify writes "2.0".
        return float(asked)
    if until := _moment(asked):
        return max(until - (_moment(page.headers.get("Date", "")) or time.time()), 0)
    return 2.0**tries


def _condition(url: str, page: WebPage) -> Condition:
    modified, sent = (page.headers.get(name, "") for name in ("Last-Modified", "Date"))
    headers = {"If-None-Match": page.headers.get("ETag", "")}
    # A file that was written this very second may change again under the same date.
    if 0 < _moment(modified) < _moment(sent) - 1:
        headers["If-Modified-Since"] = modified
    return Condition(url, {name: text for name, text in headers.items() if text and text.isascii()})


def _moment(text: str) -> float:
    """0 if it is no date."""
    try:
        return parsedate_to_datetime(text).timestamp()
    except (ValueError, OverflowError):
        return 0
