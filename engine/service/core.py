"""What every chat shares for as long as the bot runs."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from engine.language_model.client import LanguageModel
from engine.learning.methods import Method
from engine.service.catalogs.cache import CatalogCache
from engine.service.lists.quotas import Desk
from engine.store import catalogs, chats, operators
from engine.store.database import Connection, connect


@dataclass(frozen=True)
class Picking:
    budget_ms: float
    observe: Callable[[float, bool], None]  # Told each pick's seconds, and if the deadline cut it.


@dataclass(frozen=True)
class Service:
    path: Path
    db: Connection  # For reading. An operation returns its writes, and the caller commits them.
    cache: CatalogCache
    picking: Picking
    admins: frozenset[int]
    lists: Desk
    model: LanguageModel | None = None

    def operators(self) -> frozenset[int]:
        return self.admins or operators.claimed(self.db)

    def entry(self, catalog: int) -> catalogs.Entry | None:
        return catalogs.by_id(self.db, catalog)

    def language_of(self, chat: int) -> str:
        known = chats.get(self.db, chat)
        return known.language if known else ""


@contextmanager
def open_service(
    path: Path,
    admins: frozenset[int],
    picking: Picking,
    strategy: Method | None = None,
    *,
    lists_for_all: bool = False,
    model: LanguageModel | None = None,
) -> Iterator[Service]:
    with closing(connect(path)) as db:
        cache = CatalogCache(path, db, strategy)
        yield Service(path, db, cache, picking, admins, Desk(lists_for_all), model)
