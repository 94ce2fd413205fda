"""Which lists a chat may see and change."""

from engine.service.chats.chat import Chat
from engine.service.lists.quotas import ListError
from engine.service.lists.typed import folded
from engine.store import catalogs
from engine.store.catalogs import Entry


def may_undo(chat: Chat, entry: Entry) -> bool:
    return entry.owner == chat.user


def meant(chat: Chat, catalog: int | None) -> Entry:
    """A button's list. For a command, the chat's current list or its only one."""
    known = chat.lists()
    wanted = chat.catalog if catalog is None else catalog
    if entry := next((x for x in known if x.id == wanted), None):
        return entry
    if wanted in chat.unconfirmed_lists or (catalog is None and chat.unconfirmed_lists):
        raise ListError("unconfirmed")
    if wanted in chat.closed_lists:  # Or the command would go to another list.
        raise ListError("gone")
    if catalog is None and len(known) == 1:
        return known[0]
    raise ListError("gone" if catalog is not None else "which" if known else "none")


def owned(chat: Chat, catalog: int) -> Entry:
    """For what only an owner can do, in their own chat."""
    if (entry := meant(chat, catalog)).owner != chat.id:
        raise ListError("owner")
    return entry


def open_by_name(chat: Chat, name: str) -> Entry | None:
    return _named(chat.lists(), name)


def own_by_name(chat: Chat, name: str) -> Entry | None:
    """Of whoever wrote, also in a group."""
    return _named(catalogs.owned(chat.db, chat.user), name)


def _named(entries: list[Entry], name: str) -> Entry | None:
    return next((entry for entry in entries if folded(entry.label) == folded(name)), None)
