"""Catalog photos: fetched once, kept small in a bounded cache, and joined into pictures."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor

from cachetools import LRUCache, TTLCache

from bot.photos.collage import compose, shrink
from engine.errors import RatherError
from engine.service.channels.following import PHOTO_PREFIX
from engine.web.fetch import fetch

log = logging.getLogger(__name__)

MAX_BYTES = 10_000_000
FETCH_SECONDS = 15
# Long enough for a quick server, which saves a card its second edit, and too short to notice.
GRACE_SECONDS = 0.25
MAX_FETCHES = 32
MAX_QUEUED = 512
CACHE_BYTES = 32_000_000
RETRY_SECONDS = 600

Urls = Sequence[str | None]

# Apart from the default pool, where a slow DNS lookup would hold a card up. One thread unpacks,
# so that only one large photo is in memory at a time.
_UNPACKING = ThreadPoolExecutor(1, "unpack")
_JOINING = ThreadPoolExecutor(1, "join")


class Photos:
    def __init__(
        self,
        allow_hosts: Collection[str],
        from_telegram: Callable[[str], Awaitable[bytes]] | None = None,
    ) -> None:
        self._allow_hosts, self._from_telegram = allow_hosts, from_telegram
        self._tiles: LRUCache[str, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)
        self._dead: TTLCache[str, bool] = TTLCache(10_000, RETRY_SECONDS)
        self._slow_hosts: LRUCache[str, bool] = LRUCache(1_000)
        self._fetching: dict[str, asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(MAX_FETCHES)

    async def picture(self, urls: Urls) -> bytes:
        """One photo, or two side by side marked A and B. Missing ones become placeholders."""
        await self.gather(urls)
        return await self.draw(self.at_hand(urls))

    async def gather(self, urls: Urls, seconds: float | None = None) -> bool:
        """Fetches what is not known yet. False if some are still on their way after `seconds`."""
        for url in urls:
            if url and self._is_new(url) and len(self._fetching) < MAX_QUEUED:
                self._fetching[url] = asyncio.create_task(self._fetch(url))
        tasks = [self._fetching[url] for url in urls if url in self._fetching]
        return not tasks or not (await asyncio.wait(tasks, timeout=seconds))[1]

    async def gather_briefly(self, urls: Urls) -> bool:
        """For a card that must not wait. A host that was too slow last time gets no grace."""
        hosts = {url: _host(url) for url in urls if url and url not in self._tiles}
        hopeless = any(self._slow_hosts.get(host) for host in hosts.values())
        complete = await self.gather(urls, 0 if hopeless else GRACE_SECONDS)
        self._slow_hosts.update((hosts[url], True) for url in hosts if url in self._fetching)
        return complete

    def at_hand(self, urls: Urls) -> tuple[str | None, ...]:
        return tuple(url if url in self._tiles else None for url in urls)

    async def draw(self, urls: Urls) -> bytes:
        tiles = [self._tiles.get(url) if url else None for url in urls]
        return await asyncio.get_running_loop().run_in_executor(_JOINING, compose, tiles)

    def close(self) -> None:
        for task in self._fetching.values():
            task.cancel()

    def _is_new(self, url: str) -> bool:
        return not (url in self._tiles or url in self._dead or url in self._fetching)

    async def _download(self, url: str) -> bytes:
        if url.startswith(PHOTO_PREFIX) and self._from_telegram:
            return await self._from_telegram(url.removeprefix(PHOTO_PREFIX))
        return await fetch(
            url, allow_hosts=self._allow_hosts, max_bytes=MAX_BYTES, seconds=FETCH_SECONDS
        )

    async def _fetch(self, url: str) -> None:
        tile, start = None, time.monotonic()
        try:
            async with self._slots:
                content = await self._download(url)
                tile = await asyncio.get_running_loop().run_in_executor(_UNPACKING, shrink, content)
        except RatherError as error:
            log.debug("%s", error)
        finally:
            del self._fetching[url]
        self._slow_hosts[_host(url)] = time.monotonic() - start > GRACE_SECONDS
        if tile:
            self._tiles[url] = tile
        else:
            self._dead[url] = True


def _host(url: str) -> str:
    return url.partition("//")[2].partition("/")[0]
