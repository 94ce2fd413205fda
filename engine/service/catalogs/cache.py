"""Published catalogs, opened when first asked for and shared by every chat."""

import asyncio
import gc
import math
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from engine.catalog import limits
from engine.catalog.limits import Mask
from engine.catalog.model import Catalog
from engine.catalog.packing import unpack_catalog
from engine.language.message import prepare
from engine.learning.features.scaling import Scaling
from engine.learning.methods import Method, Strategy
from engine.learning.prior import Prior
from engine.learning.space import Space
from engine.service.catalogs.footprint import footprint
from engine.service.giving_way import courteously
from engine.store import catalogs, chores, versions
from engine.store.catalogs import Entry
from engine.store.database import Connection, connect

# Opening a version larger than this takes long enough that taps go on with the old one meanwhile.
LARGE = 20_000
SMALL = 500  # Items. Such a catalog opens in a moment, so it is not kept ready.
MOST_BYTES = 180_000_000
FEWEST_OPEN = 3  # Whatever their size.
HALF_LIFE_SECONDS = 60  # Of the count of a catalog's uses.
# Use adds masks and own features, a few bytes an item. It is weighed again after this many items.
WEIGH_AFTER = 2_000_000
MASK_CACHE_BYTES = 8 * 2**20
T = TypeVar("T")


@dataclass(frozen=True)
class OpenCatalog:
    """One version of a catalog, ready to be asked about."""

    entry: Entry
    space: Space
    prior: Prior
    within: Callable[[bytes], Mask]  # The rows that packed limits allow. Shared: do not change it.
    strategy: Strategy | None = None  # A paper's method in place of the default.

    @property
    def catalog(self) -> Catalog:
        return self.space.catalog

    def space_within(self, packed: bytes) -> Space:
        """With each item at its best offer within packed limits."""
        has_choice = self.catalog.offers is not None
        return self.space.within(limits.unpack(packed, self.catalog)) if has_choice else self.space


def read_catalog(db: Connection, version: int) -> Catalog:
    return unpack_catalog(versions.part(db, version, "catalog"))


def open_catalog(db: Connection, entry: Entry) -> OpenCatalog:
    catalog = read_catalog(db, entry.version)
    space = Space(catalog, Scaling.unpack(versions.scaling(db, entry.scaling)))

    @lru_cache(maxsize=min(1024, MASK_CACHE_BYTES // (len(catalog) + 1)))
    def within(packed: bytes) -> Mask:
        mask = limits.allowed(catalog, limits.unpack(packed, catalog))
        mask.flags.writeable = False
        return mask

    return OpenCatalog(entry, space, read_prior(db, entry.prior, space.scaling), within)


def read_prior(db: Connection, prior: int, scaling: Scaling | None = None) -> Prior:
    """Raises LookupError for one that has been replaced. `scaling` is its own, if already open."""
    stored = versions.prior(db, prior)
    if stored is None:
        raise LookupError(f"prior {prior} has just been replaced")
    return Prior.unpack(stored[1], scaling or Scaling.unpack(versions.scaling(db, stored[0])))


@dataclass
class _Kept:
    opened: OpenCatalog
    size: int  # In bytes.
    unweighed_uses: float = 0


class CatalogCache:
    """When it is full, the least used catalog goes, and of equals the newest. Dropping the oldest
    instead would miss every time when people take turns at more catalogs than fit."""

    def __init__(self, path: Path, db: Connection, strategy: Method | None = None) -> None:
        self._path, self._db, self._strategy = path, db, strategy
        self._kept: dict[int, _Kept] = {}
        self._opening: dict[int, asyncio.Task[OpenCatalog]] = {}
        # Always the same one, since memory that a thread frees is reused only by that thread.
        self._thread = ThreadPoolExecutor(1)
        self._uses: Counter[int] = Counter()  # Of closed catalogs too, which may win a place.
        self._halved_at = time.monotonic()

    @property
    def sizes(self) -> dict[int, int]:
        """The bytes of each open catalog."""
        return {catalog: kept.size for catalog, kept in self._kept.items()}

    async def get(self, entry: Entry, *, hurry: bool = False) -> OpenCatalog:
        """The version that `entry` names or, in a hurry, the one that is already open."""
        self._uses[entry.id] += 1
        if kept := self._kept.get(entry.id):
            kept.unweighed_uses += 1
        if kept and kept.opened.entry.version == entry.version:
            opened = kept.opened
        else:
            opening = self._start_opening(entry)
            if kept and hurry and entry.size > LARGE:
                return kept.opened
            opened = await asyncio.shield(opening)
        if opened.entry != entry:
            same = opened.entry.prior == entry.prior
            prior = (
                opened.prior if same else read_prior(self._db, entry.prior, opened.space.scaling)
            )
            opened = replace(opened, entry=entry, prior=prior)
            if (kept := self._kept.get(entry.id)) and kept.opened.space is opened.space:
                kept.opened = opened
        return opened

    async def maintain(self) -> None:
        """Opens new versions before anyone asks, and lets go of what is dropped or idle."""
        if time.monotonic() - self._halved_at > HALF_LIFE_SECONDS:
            self._halved_at = time.monotonic()
            self._uses = Counter({key: uses // 2 for key, uses in self._uses.items() if uses})
        if not self._kept and (entry := catalogs.by_id(self._db, chores.busiest(self._db))):
            await self.get(entry)
        for catalog in list(self._kept):
            if not (kept := self._kept.get(catalog)):
                continue  # It has lost its place while an earlier one was weighed.
            if kept.unweighed_uses * max(kept.opened.entry.size, 2000) > WEIGH_AFTER:
                kept.unweighed_uses = 0
                kept.size = await self._in_gaps(_weigh, kept.opened)
                self._make_room(catalog)
            if kept.opened.entry.size <= SMALL:
                if catalog not in self._uses:
                    self._kept.pop(catalog, None)
            elif (entry := catalogs.by_id(self._db, catalog)) is None:
                self._kept.pop(catalog, None)
            elif catalog in self._kept and entry.version != kept.opened.entry.version:
                await asyncio.shield(self._start_opening(entry))

    def _start_opening(self, entry: Entry) -> asyncio.Task[OpenCatalog]:
        if entry.version not in self._opening:
            self._opening[entry.version] = asyncio.create_task(self._open(entry))
        return self._opening[entry.version]

    async def _open(self, entry: Entry) -> OpenCatalog:
        try:
            if entry.size > LARGE:
                kept = await self._in_gaps(self._read, entry)
            else:  # Taps are waiting for it, so it gives way to nothing.
                kept = await asyncio.to_thread(self._read, entry)
        finally:
            del self._opening[entry.version]
        self._kept[entry.id], count = kept, len(self._kept)
        self._make_room(entry.id)
        if entry.size > SMALL and len(self._kept) <= count:
            gc.collect()  # One has gone, and any stray cycle would hold all of its memory.
        return kept.opened

    async def _in_gaps(self, work: Callable[..., T], /, *arguments: object) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, courteously, work, *arguments)

    def _read(self, entry: Entry) -> _Kept:
        with closing(connect(self._path)) as db:
            opened = open_catalog(db, entry)
        opened.space.prepare()
        if self._strategy:
            opened = replace(opened, strategy=self._strategy(opened.catalog))
        if entry.size <= SMALL or (entry.size > LARGE and entry.id in self._kept):
            return _Kept(opened, _weigh(opened))
        # People are waiting for it, so its words are indexed when `maintain` next weighs it.
        return _Kept(opened, footprint(opened), unweighed_uses=math.inf)

    def _make_room(self, spared: int) -> None:
        excess, newest_first = sum(self.sizes.values()) - MOST_BYTES, reversed(self._kept)
        for catalog in sorted(newest_first, key=self._uses.__getitem__):
            if excess <= 0 or len(self._kept) <= FEWEST_OPEN:
                break
            if catalog != spared:
                excess -= self._kept.pop(catalog).size


def _weigh(opened: OpenCatalog) -> int:
    """Its bytes, with all that reading a sentence needs. That is built here if it is missing."""
    return footprint(opened, prepare(opened.catalog))
