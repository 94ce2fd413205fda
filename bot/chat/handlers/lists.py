"""/list, /add and /remove, and what only a list's owner can do."""

from functools import partial

from bot.chat.buttons import Act, key
from bot.chat.context import Context
from bot.chat.handlers.groups import board
from bot.chat.handlers.list_news import owner_of, report, tell_groups, tell_others
from bot.chat.views import general
from bot.chat.views import lists as views
from bot.events import Outcome, Reply
from engine.errors import RatherError
from engine.service.catalogs.managing import drop
from engine.service.chats.visit import Visit
from engine.service.lists import access, editing, items, typed
from engine.service.lists.editing import Commit
from engine.service.lists.quotas import ListError
from engine.service.records import Entry


async def make(context: Context) -> None:
    chat, upload = context.chat, context.event.upload
    first_line, _, rest = context.event.text.partition("\n")
    if not (upload or rest):
        await _show_named(context, first_line.rstrip(":"))
        return
    name = typed.list_name(first_line)
    await editing.begin(chat, name, _commit(context))
    if upload and rest:
        raise ListError("both")
    if upload:
        download = partial(context.host.front_end.download, upload)
        try:
            catalog = await editing.read_file(chat, upload.name, upload.size, download)
        except ListError:
            raise
        except RatherError as error:
            raise ListError("file", cause=str(error)) from None
    else:
        catalog = items.of_names(typed.names(rest))
    change = await editing.make(chat, name, catalog, _commit(context))
    visit = await chat.enter(change.entry)
    if change.is_first:
        _show(context, change.entry, context.words("list-made"))
    elif not chat.visited(change.entry.id):  # What it held before is not this group's business.
        introduce(context, visit)
        await tell_others(context, change)
        if change.removed:
            removed = partial(views.changed, change=change, in_group=False, can_undo=True)
            context.outcome.replies.append(context.host.to(chat.user, removed))
    else:
        await report(context, change)
    if chat.in_group:
        chat.topic = context.event.topic
        board.invite(context, visit)


async def show_all(context: Context, note: str | None = None) -> None:
    chat = context.chat
    may_make, at = editing.may_make(chat), _at(context)
    note = note or (context.words("group-unconfirmed") if chat.unconfirmed_lists else None)
    context.show(views.overview(context.words, chat.lists(), at, note, may_make=may_make))


async def show(context: Context, catalog: int, page: int = 0) -> None:
    _show(context, access.meant(context.chat, catalog), page=page)


async def add(context: Context, catalog: int | None = None) -> None:
    entry = access.meant(context.chat, catalog)
    if names := typed.names(context.event.text):
        adding = partial(items.adding, names=names)
        await report(context, await editing.edit(context.chat, entry, adding, _commit(context)))
        return
    if not context.chat.in_group:
        context.chat.next_prompt = f"add:{entry.id}"
    elif entry.id != context.chat.catalog:
        await context.chat.enter(entry)  # So that the command means this list.
    context.show(views.ask_for_items(context.words, entry, _at(context)))


async def remove(
    context: Context, catalog: int | None = None, page: int = 0, item_key: int | None = None
) -> None:
    entry = access.meant(context.chat, catalog)
    content = editing.content(context.chat, entry)
    names = typed.names(context.event.text)
    matches = [items.meant(content, name) for name in names]
    if item_key is not None:
        names, matches = ["…"], [[item for item in content.ids if key(item) == item_key]]
    for name, ids in zip(names, matches, strict=True):
        if len(ids) != 1:  # Nothing goes until every line is clear.
            note = context.words("list-which-item" if ids else "list-no-item", name=name)
            context.show(views.removal(context.words, entry, content, ids or content.ids, 0, note))
            return
    if matches:
        removing = partial(items.removing, ids={ids[0] for ids in matches})
        await report(context, await editing.edit(context.chat, entry, removing, _commit(context)))
    else:
        context.show(views.removal(context.words, entry, content, content.ids, page, None))


async def undo(context: Context, catalog: int, version: int) -> None:
    entry = access.meant(context.chat, catalog)
    if not access.may_undo(context.chat, entry):
        context.toast("list-owner-only")
    else:
        await report(context, await editing.undo(context.chat, entry, version, _commit(context)))


async def unshare(context: Context, catalog: int, group: int, confirmed: int = False) -> None:
    words, entry = context.words, access.owned(context.chat, catalog)
    found = next((x for x in editing.groups(context.chat, entry) if x.id == group), None)
    if found and not confirmed:
        yes = words.button("button-list-yes-unshare", Act.LIST_UNSHARE, catalog, group, True)
        text = words("list-unshare-ask", name=entry.label, group=found.title or "")
        context.show(general.confirmation(words, text, yes, views.back(words, entry)))
    elif found:
        editing.unshare(context.chat, entry, found)
        tell_groups(context, entry, partial(views.withdrawn, entry=entry), only=group)
        await show_all(context, words("list-unshared", name=entry.label, group=found.title or ""))
    else:
        _show(context, entry)


async def delete(context: Context, catalog: int, confirmed: int = False) -> None:
    words, entry = context.words, access.owned(context.chat, catalog)
    if confirmed:
        drop(context.chat, entry)
        tell_groups(context, entry, partial(views.withdrawn, entry=entry))
        context.show(views.notice(words, words("list-deleted", name=entry.label)))
    else:
        yes = words.button("button-list-yes-delete", Act.LIST_DELETE, catalog, True)
        text = words("list-delete-ask", name=entry.label)
        context.show(general.confirmation(words, text, yes, views.back(words, entry)))


def introduce(context: Context, visit: Visit) -> None:
    """A group that is given a list sees what is on it."""
    if visit.entry.owner and not context.chat.visited(visit.entry.id):
        _show(context, visit.entry, context.words("list-shared"))


def refuse(context: Context, error: ListError) -> None:
    text = context.words(f"list-refused-{error.reason}", **error.details)
    context.show(views.notice(context.words, text), anew=True)


async def _show_named(context: Context, name: str) -> None:
    if entry := access.open_by_name(context.chat, name):
        _show(context, entry)
    elif entry := access.own_by_name(context.chat, name):  # Named in a group that lacks it.
        visit = await context.chat.enter(entry)
        introduce(context, visit)
        context.chat.topic = context.event.topic
        board.invite(context, visit)
    else:
        is_told = name and editing.may_make(context.chat)
        await show_all(context, context.words("list-unknown", name=name[:60]) if is_told else None)


def _show(context: Context, entry: Entry, note: str | None = None, page: int = 0) -> None:
    chat = context.chat
    groups = editing.groups(chat, entry) if entry.owner == chat.id else None
    screen = views.contents(
        context.words,
        entry,
        editing.content(chat, entry),
        page,
        note,
        bot=context.host.front_end.username,
        in_group=chat.in_group,
        groups=None if groups is None else {x.id: x.title or "" for x in groups},
    )
    context.outcome.replies.append(
        Reply(chat.id, screen, context.event.topic, context.event.origin, names=owner_of(entry))
    )


def _at(context: Context) -> str:
    """What follows a command: under privacy mode a bare one may not reach the bot."""
    return f"@{context.host.front_end.username}" if context.chat.in_group else ""


def _commit(context: Context) -> Commit:
    return lambda writes: context.host.front_end.post(Outcome(writes))
