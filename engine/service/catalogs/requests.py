"""What an operator can ask of the loading process, and what comes back. Quick to import."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from engine.catalog.model import MAIN
from engine.errors import CatalogError
from engine.store import catalogs
from engine.store.catalogs import Entry
from engine.store.database import Connection

SHORTEST_REFRESH_HOURS = 1 / 60
_NAME = re.compile(r"\w[\w-]{0,29}")
_SOURCE_NAME = re.compile(r"\w[\w.-]{0,39}")


@dataclass(frozen=True)
class Load:
    """Options left at None keep what the source has."""

    name: str
    file_name: str = ""
    url: str | None = None
    merge: bool = False
    listed: bool | None = None
    expire_days: float | None = None
    refresh_hours: float | None = None
    encoding: str | None = None  # Where it is known, which saves detecting it.
    scheduled: bool = False
    accept: bool = False  # Even if the refresh looks like a broken source.
    source: str = MAIN
    channel: int | None = None  # The followed channel to read, in place of a file or an address.

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name):
            raise CatalogError(
                "A catalog's name is one word of up to 30 letters, digits, - or _, such as cars."
            )
        if not _SOURCE_NAME.fullmatch(self.source):
            raise CatalogError(
                "A source's name is one word of up to 40 letters, digits, ., - or _, such as ebay."
            )
        if self.expire_days is not None and not 0 < self.expire_days < 1e5:
            raise CatalogError("Items expire after a number of days above 0.")
        if self.refresh_hours and not SHORTEST_REFRESH_HOURS <= self.refresh_hours < 1e5:
            raise CatalogError("Refreshes come at least a minute apart. 0 hours turns them off.")
        object.__setattr__(self, "name", self.name.lower())
        object.__setattr__(self, "source", self.source.lower())


@dataclass(frozen=True)
class Fix:
    name: str
    column: str | None
    setting: str
    value: str
    source: str | None = None  # With one, `column` is that source's own header.


@dataclass(frozen=True)
class Accept:
    """Publishes a refresh that was held."""

    name: str
    held: int


@dataclass(frozen=True)
class Remove:
    name: str
    source: str


@dataclass(frozen=True)
class Restore:
    """Rolls back one source among several."""

    name: str
    source: str
    previous: int | None = None  # Only if this is still the version to go back to.


class Condition(NamedTuple):
    """The headers with which a page's server can say that it has not changed."""

    url: str
    headers: dict[str, str]


class Progress(NamedTuple):
    stage: str  # What `amount` counts follows from it: megabytes, seconds, rows or items.
    amount: float = 0
    page: int = 0


@dataclass(frozen=True)
class Loaded:
    catalog: int
    size: int  # Of the whole catalog, as people now see it.
    created: bool = False
    added: int = 0
    changed: int = 0
    removed: int = 0
    suspicion: str | None = None
    held: bool = False  # The last good version stays until the operator accepts this one.
    source: str = MAIN
    is_new_source: bool = False
    twins: int = 0  # The source's items that another one has too.
    is_void: bool = False  # An empty merge into a source that does not exist yet.
    channel: int | None = None  # The one that its items came from.
    sample: str = ""  # For corrections that were only tried: how a card would look.


def named(db: Connection, name: str) -> Entry:
    entry = catalogs.by_name(db, name)
    if entry is None:
        names = ", ".join(entry.name for entry in catalogs.public(db)) or "none yet"
        raise CatalogError(f"There is no catalog called {name}. Catalogs: {names}.")
    return entry


def managed(db: Connection, name: str) -> Entry:
    """One that an operator may change."""
    if (entry := named(db, name)).owner:
        raise CatalogError(f"{name} is a person's own list, which only they can change.")
    return entry
