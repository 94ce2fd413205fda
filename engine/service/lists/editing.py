"""Making, changing and giving up a list.

A change is committed before its event ends, one at a time, so that two friends' additions both
count and the reply can use the list. Repeating one, as after a crash, changes nothing more.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from engine.catalog.model import Catalog
from engine.catalog.packing import pack_catalog, unpack_catalog
from engine.learning.features.scaling import Scaling
from engine.learning.prior import Prior
from engine.service.catalogs.cache import read_catalog
from engine.service.chats.chat import Chat
from engine.service.groups.ranking import is_short
from engine.service.lists import files, items, quotas
from engine.service.lists.access import own_by_name
from engine.service.lists.quotas import ListError
from engine.service.lists.recalling import recall
from engine.store import catalogs, chats, erasure, lists
from engine.store.catalogs import Entry
from engine.store.chats import StoredChat
from engine.store.writer import Write

Commit = Callable[[list[Write]], Awaitable[None]]


class ListChange(NamedTuple):
    entry: Entry
    catalog: Catalog
    added: list[str]
    removed: list[str]
    recalled: Collection[int] = ()  # Members who had finished, and are asked about what is new.
    is_first: bool = False


def may_make(chat: Chat) -> bool:
    return chat.service.lists.open_to_all or _is_operator(chat)


def content(chat: Chat, entry: Entry) -> Catalog:
    return read_catalog(chat.db, entry.version)


async def begin(chat: Chat, name: str, commit: Commit) -> None:
    """Comes before `read_file` and `make`, so that a refusal costs nothing."""
    if not chat.user:
        raise ListError("anonymous")
    if not may_make(chat):
        raise ListError("closed")
    _require_room(chat, name)
    _count_edit(chat)
    await commit([partial(chats.enrol, chat=chat.user)])


async def read_file(
    chat: Chat, name: str, size: int | None, download: Callable[[Path], Awaitable[None]]
) -> Catalog:
    quotas.check_bytes(size or 0)
    turn = chat.service.lists.reading
    try:
        await asyncio.wait_for(turn.acquire(), files.SECONDS)
    except TimeoutError:
        raise ListError("busy") from None
    try:
        with TemporaryDirectory(prefix="rather-") as folder:
            await download(path := Path(folder, "list"))
            return await files.read(path, name)
    finally:
        turn.release()


async def make(chat: Chat, name: str, catalog: Catalog, commit: Commit) -> ListChange:
    """Replaces the items of the writer's list of this name, if they have one."""
    async with chat.service.lists.editing:
        if entry := own_by_name(chat, name):
            return await _publish(chat, entry, catalog, commit)
        _require_room(chat, name)
        packed = await asyncio.to_thread(_packed, catalog)
        if not chats.get(chat.db, chat.user):  # Forgotten since `begin`, with this event in hand.
            chat.write(erasure.request)
            raise ListError("gone")
        await commit([partial(lists.create, owner=chat.user, title=name, packed=packed)])
        return ListChange(
            _alive(own_by_name(chat, name)), catalog, catalog.titles, [], is_first=True
        )


async def edit(
    chat: Chat, entry: Entry, change: Callable[[Catalog], Catalog], commit: Commit
) -> ListChange:
    """`entry` is a list that the chat may open."""
    _count_edit(chat)
    async with chat.service.lists.editing:
        entry = _alive(catalogs.by_id(chat.db, entry.id))
        return await _publish(chat, entry, change(content(chat, entry)), commit)


async def undo(chat: Chat, entry: Entry, version: int, commit: Commit) -> ListChange:
    """Takes back the change that made `version`. Later changes stay."""

    def undone(catalog: Catalog) -> Catalog:
        now = _alive(catalogs.by_id(chat.db, entry.id))
        if now.version == version and now.previous is not None:
            return read_catalog(chat.db, now.previous)
        if not (past := lists.edit(chat.db, entry.id, version)):
            raise ListError("moved")
        restored = items.with_items(catalog, unpack_catalog(past.removed))
        return items.removing(restored, json.loads(past.added))

    return await edit(chat, entry, undone, commit)


def groups(chat: Chat, entry: Entry) -> list[StoredChat]:
    return lists.groups(chat.db, entry.id)


def unshare(chat: Chat, entry: Entry, group: StoredChat) -> None:
    chat.write(partial(lists.unshare, catalog=entry.id, group=group.id))


async def _publish(chat: Chat, entry: Entry, catalog: Catalog, commit: Commit) -> ListChange:
    old, recalled = content(chat, entry), set[int]()
    added, removed = items.without(catalog, old.rows), items.without(old, catalog.rows)
    if pack_catalog(old) != pack_catalog(catalog):
        packed, writes = await asyncio.to_thread(_packed, catalog), list[Write]()
        if added and is_short(catalog):
            recalled, writes = recall(chat.db, entry.id, len(added))
        made = lists.Edit(json.dumps(added.ids), pack_catalog(removed))
        await commit([partial(lists.publish, catalog=entry.id, packed=packed, made=made), *writes])
    entry = _alive(catalogs.by_id(chat.db, entry.id))
    return ListChange(entry, catalog, added.titles, removed.titles, recalled)


def _packed(catalog: Catalog) -> lists.Packed:
    quotas.check_items(len(catalog))
    quotas.check_bytes(len(packed := pack_catalog(catalog)))
    scaling = Scaling.fit(catalog)
    return lists.Packed(len(catalog), packed, scaling.pack(), Prior.initial(scaling).pack())


def _alive(entry: Entry | None) -> Entry:
    if entry is None:
        raise ListError("gone")
    return entry


def _require_room(chat: Chat, name: str) -> None:
    is_full = len(catalogs.owned(chat.db, chat.user)) >= quotas.MOST_LISTS
    if is_full and not own_by_name(chat, name) and not _is_operator(chat):
        raise ListError("many", most=quotas.MOST_LISTS)


def _count_edit(chat: Chat) -> None:
    if not _is_operator(chat):
        chat.service.lists.count_edit(chat.user or chat.id)


def _is_operator(chat: Chat) -> bool:
    return chat.user in chat.service.operators()
