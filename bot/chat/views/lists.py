"""Own lists: how to make one, what is on it, and what has changed."""

from collections.abc import Mapping, Sequence

from bot.chat.buttons import Act, button, key
from bot.chat.views.general import add_to_group
from bot.chat.views.groups.standing import NAME_LENGTH
from bot.chat.views.text import cut, in_rows, lines
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.catalog.model import Catalog
from engine.service.lists import quotas
from engine.service.lists.editing import ListChange
from engine.service.records import Entry

ON_A_PAGE = 30
MOST_NAMED = 10
MOST_BUTTONS = 30


def overview(
    words: Words, entries: Sequence[Entry], at: str, note: str | None, *, may_make: bool
) -> Screen:
    bounds = words(
        "list-quotas",
        lists=quotas.MOST_LISTS,
        items=quotas.MOST_ITEMS,
        columns=quotas.MOST_COLUMNS,
        kilobytes=quotas.MOST_KILOBYTES,
    )
    how = [words("list-how", at=at), "", bounds] if may_make else [words("list-refused-closed")]
    rows = [
        [words.button("button-catalog", Act.LIST, x.id, name=x.label, count=x.size)]
        for x in entries[:MOST_BUTTONS]
    ]
    text = lines(note, "", *how, "", words("list-yours") if entries else None)
    return Screen(text, rows or [[words.button("button-help", Act.HELP)]])


def contents(
    words: Words,
    entry: Entry,
    catalog: Catalog,
    page: int,
    note: str | None,
    *,
    bot: str,
    in_group: bool,
    groups: Mapping[int, str] | None,
) -> Screen:
    """`groups` has the titles of those that share it, and is None for all but the owner."""
    shown, turning = _paged(words, catalog.titles, page, Act.LIST, entry)
    edits = [
        words.button("button-list-add", Act.LIST_ADD, entry.id),
        words.button("button-list-remove", Act.LIST_REMOVE, entry.id),
    ]
    start = words.button("menu-group-start" if in_group else "button-list-rank", Act.OPEN, entry.id)
    rows = [[] if in_group and note else [start], turning, edits]  # The board follows a note.
    if groups is not None:
        rows.insert(1, [add_to_group(words, bot, entry.secret)])
        rows += [
            [
                words.button(
                    "button-list-unshare", Act.LIST_UNSHARE, entry.id, group, group=cut(title, 30)
                )
            ]
            for group, title in list(groups.items())[:MOST_BUTTONS]
        ]
        rows.append([words.button("button-list-delete", Act.LIST_DELETE, entry.id)])
    text = lines(
        note,
        words("list-heading", name=entry.label, count=len(catalog)),
        *(f"• {cut(title, 60)}" for title in shown),
        "",
        words("list-group-edits", at=f"@{bot}") if in_group else None,
        None if groups is None else words("list-private"),
    )
    return Screen(text, [row for row in rows if row])


def ask_for_items(words: Words, entry: Entry, at: str) -> Screen:
    text = (
        words("list-add-here", name=entry.label, at=at)
        if at
        else words("list-add", name=entry.label)
    )
    return Screen(lines(text), [[back(words, entry)]])


def removal(
    words: Words, entry: Entry, catalog: Catalog, ids: Sequence[str], page: int, note: str | None
) -> Screen:
    shown, turning = _paged(words, ids, page, Act.LIST_REMOVE, entry)
    buttons = [
        button(
            f"✕ {cut(catalog.titles[catalog.rows[x]], 30)}", Act.LIST_REMOVE, entry.id, 0, key(x)
        )
        for x in shown
    ]
    rows = [*in_rows(buttons, 2), turning * (len(ids) == len(catalog)), [back(words, entry)]]
    return Screen(lines(note, words("list-remove", name=entry.label)), [row for row in rows if row])


def changed(
    words: Words, change: ListChange, *, in_group: bool, actor: str = "", can_undo: bool = False
) -> Screen:
    entry = change.entry
    said = [
        words(message, names=_named(names))
        for message, names in (("list-added", change.added), ("list-removed", change.removed))
        if names
    ]
    if actor and said:
        said.append(words("list-changed-by", name=cut(actor, NAME_LENGTH)))
    hint = words("list-answer-more" if in_group else "list-your-turn") if change.recalled else None
    row = [words.button("button-list-show", Act.LIST, entry.id)]
    if can_undo:
        row.append(words.button("button-list-undo", Act.LIST_UNDO, entry.id, entry.version))
    onward = words.button("menu-next", Act.NEXT, entry.id)
    heading = words("list-heading", name=entry.label, count=entry.size)
    text = lines(heading, *said, words("list-answers-stay"), hint)
    return Screen(text, [row] if in_group else [[onward], row])


def withdrawn(words: Words, entry: Entry) -> Screen:
    return notice(words, words("list-withdrawn", name=entry.label))


def notice(words: Words, text: str) -> Screen:
    return Screen(lines(text), [[lists_button(words)]])


def lists_button(words: Words) -> Button:
    return words.button("menu-list", Act.LISTS)


def back(words: Words, entry: Entry) -> Button:
    return words.button("button-cancel", Act.LIST, entry.id)


def _named(names: Sequence[str]) -> str:
    more = [f"+{len(names) - MOST_NAMED}"] if len(names) > MOST_NAMED else []
    return " · ".join([*(cut(name, 60) for name in names[:MOST_NAMED]), *more])


def _paged(
    words: Words, things: Sequence[str], page: int, act: Act, entry: Entry
) -> tuple[Sequence[str], list[Button]]:
    pages = in_rows(things, ON_A_PAGE)
    page = max(0, min(page, len(pages) - 1))
    turns = (("button-previous", page - 1), ("button-more", page + 1))
    return pages[page], [
        words.button(label, act, entry.id, to) for label, to in turns if 0 <= to < len(pages)
    ]
