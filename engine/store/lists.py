"""People's own lists. Each is small, so a version of it is written in one transaction."""

import secrets
from typing import NamedTuple

from engine.store import alerts, boards, catalogs, versions
from engine.store.chats import StoredChat
from engine.store.database import Connection
from engine.store.rows import first, select

PREFIX = "list:"  # Of a list's name. No operator's catalog can have a colon in its own.
EDITS_BYTES = 2_000_000  # Kept for each list, which is room for thousands of ordinary changes.


class Packed(NamedTuple):
    size: int
    catalog: bytes
    scaling: bytes
    prior: bytes


class Edit(NamedTuple):
    """What it takes to undo a change."""

    added: str  # The items' ids, as JSON.
    removed: bytes  # A packed catalog of those items.


def create(db: Connection, owner: int, title: str, packed: Packed) -> None:
    added = db.execute(
        "INSERT INTO catalogs (secret, listed, owner, title) VALUES (?, 0, ?, ?)",
        (secrets.token_hex(16), owner, title),
    )
    catalog = added.lastrowid or 0
    catalogs.update(db, catalog, name=f"{PREFIX}{catalog}")
    publish(db, catalog, packed)


def publish(db: Connection, catalog: int, packed: Packed, made: Edit | None = None) -> None:
    """Does nothing to a list that has been deleted meanwhile."""
    alive = "SELECT version, announced FROM catalogs WHERE id = ? AND name NOT NULL"
    if not (row := db.execute(alive, (catalog,)).fetchone()):
        return
    version = versions.add_whole(db, catalog, *packed)
    announced = row[1] if alerts.anyone_listens(db, catalog) else version
    catalogs.update(db, catalog, version=version, previous=row[0], announced=announced)
    for group in groups(db, catalog):
        boards.touch(db, group.id, catalog)
    if made:
        db.execute("INSERT INTO list_edits VALUES (?, ?, ?, ?)", (catalog, version, *made))
        db.execute(_FORGET_OLD_EDITS, (catalog, EDITS_BYTES))


_FORGET_OLD_EDITS = """DELETE FROM list_edits WHERE catalog = ?1 AND version IN (
    SELECT version FROM (
        SELECT version, sum(length(added) + length(removed)) OVER (ORDER BY version DESC) AS bytes
        FROM list_edits WHERE catalog = ?1)
    WHERE bytes > ?2)"""


def edit(db: Connection, catalog: int, version: int) -> Edit | None:
    """The one that made `version`."""
    return first(db, Edit, "list_edits WHERE catalog = ? AND version = ?", catalog, version)


def groups(db: Connection, catalog: int) -> list[StoredChat]:
    sharing = "SELECT chat FROM sessions WHERE catalog = ?"
    return select(db, StoredChat, f"chats WHERE id IN ({sharing}) AND title NOT NULL", catalog)


def unshare(db: Connection, catalog: int, group: int) -> None:
    """Its members, link and board go with the session."""
    db.execute("DELETE FROM sessions WHERE chat = ? AND catalog = ?", (group, catalog))
