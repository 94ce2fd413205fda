"""What is worked out from a catalog once, and goes when the catalog goes."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import TypeVar
from weakref import WeakKeyDictionary

from engine.catalog.model import Catalog

T = TypeVar("T")


def per_catalog(build: Callable[[Catalog], T]) -> Callable[[Catalog], T]:
    """Keeps what `build` returns for each catalog, and shares it with people's views of that
    catalog. A thread that asks while another is building waits for the same result.

    The result must not refer to the catalog, or neither is ever freed.
    """
    built: WeakKeyDictionary[Catalog, T] = WeakKeyDictionary()
    locks: WeakKeyDictionary[Catalog, Lock] = WeakKeyDictionary()

    @wraps(build)
    def cached(catalog: Catalog) -> T:
        catalog = catalog.whole or catalog
        if catalog not in built:
            with locks.setdefault(catalog, Lock()):
                if catalog not in built:
                    built[catalog] = build(catalog)
        return built[catalog]

    return cached
