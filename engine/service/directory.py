"""Looks catalogs up, for the bot's screens and for the command line. Quick to import."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from engine.errors import CatalogError
from engine.service.catalogs import health
from engine.service.catalogs.health import Health
from engine.service.catalogs.requests import named
from engine.store import backups, catalogs, lists, operators
from engine.store.catalogs import Entry
from engine.store.database import Connection, connect, transaction


@dataclass(frozen=True)
class Directory:
    path: Path
    db: Connection  # Only `engine.service` uses it.

    def entry(self, catalog: int) -> Entry | None:
        return catalogs.by_id(self.db, catalog)

    def named(self, name: str) -> Entry:
        """Raises CatalogError with the names that there are."""
        return named(self.db, name)

    def public(self) -> list[Entry]:
        """The operators' catalogs, listed or not."""
        return catalogs.public(self.db)

    def health(self, entry: Entry) -> list[Health]:
        """Of each of its sources."""
        return health.of(self.db, entry)

    def username(self) -> str | None:
        """The bot's, once it has run on this database."""
        return operators.username(self.db)

    def own_lists(self) -> list[tuple[Entry, int]]:
        """People's lists, each with the number of groups that share it."""
        found = sorted((x for x in catalogs.published(self.db) if x.owner), key=lambda x: x.id)
        return [(entry, len(lists.groups(self.db, entry.id))) for entry in found]

    def remove_list(self, name: str) -> Entry:
        if not name.startswith(lists.PREFIX):
            raise CatalogError(f"Name a list as `rather lists` does, such as {lists.PREFIX}7.")
        entry = self.named(name)
        with transaction(self.db):
            catalogs.drop(self.db, entry.id)
        return entry

    def back_up(self, file: Path) -> None:
        backups.back_up(self.db, file)


@contextmanager
def open_directory(path: Path) -> Iterator[Directory]:
    """Raises RatherError if there is no database."""
    with closing(connect(path, create=False)) as db:
        yield Directory(path, db)
