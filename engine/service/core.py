"""What every chat shares for as long as the bot runs."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from engine.language_model.client import LanguageModel
from engine.learning.methods import method_named
from engine.service.catalogs.cache import CatalogCache
from engine.service.directory import Directory
from engine.service.lists.quotas import ListWork
from engine.store import chats, operators
from engine.store.database import connect


@dataclass(frozen=True)
class Picking:
    budget_ms: float
    observe: Callable[[float, bool], None]  # Told each pick's seconds, and if the deadline cut it.


@dataclass(frozen=True)
class Service(Directory):
    """It only reads. An operation returns its writes, and the caller commits them."""

    cache: CatalogCache
    picking: Picking
    admins: frozenset[int]
    lists: ListWork
    model: LanguageModel | None = None

    def operators(self) -> frozenset[int]:
        return self.admins or operators.claimed(self.db)

    def language_of(self, chat: int) -> str:
        known = chats.get(self.db, chat)
        return known.language if known else ""


@contextmanager
def open_service(
    path: Path,
    admins: frozenset[int],
    picking: Picking,
    strategy: str = "default",
    *,
    lists_for_all: bool = False,
    model: LanguageModel | None = None,
) -> Iterator[Service]:
    with closing(connect(path)) as db:
        cache = CatalogCache(path, db, method_named(strategy))
        yield Service(path, db, cache, picking, admins, ListWork(lists_for_all), model)
