"""More like an item, two side by side, and an item by its name: by button or by typing."""

from bot.chat.buttons import keyed
from bot.chat.context import Context
from bot.chat.handlers import questions, results
from bot.chat.handlers.general import say
from bot.chat.views import items
from bot.chat.views import shortlist as views
from bot.chat.views.text import cut, joined
from bot.chat.views.wishes import text_of
from engine.catalog.wishes import Wishes, WishKind, wish_on
from engine.service.chats import shortlist
from engine.service.chats.results import Results
from engine.service.chats.visit import Visit
from engine.service.records import PAGE_SIZE, MarkItems, MarkKind, Similar, Subject


async def similar(
    context: Context, visit: Visit, listing: int, column_key: int = -1, side: int = 0
) -> None:
    column = keyed(visit.leading_columns(), column_key)
    changes = (wish_on(column, WishKind.MORE if side > 0 else WishKind.LESS),) if column else ()
    _show_like(context, visit, listing, changes, None, alike=True)


def like(
    context: Context, visit: Visit, request: Similar, note: str | None, *, alike: bool = True
) -> None:
    listing = next(iter(shortlist.meant(visit, request.subject)), None)
    _show_like(context, visit, listing, request.changes, note, alike=alike)


async def compare(context: Context, visit: Visit, first: int, second: int) -> None:
    _compare(context, visit, first, second)


def compare_numbers(context: Context, visit: Visit, subject: Subject) -> None:
    _compare(context, visit, *shortlist.meant(visit, subject))


async def open_item(context: Context, visit: Visit, subject: Subject, note: str | None) -> None:
    listings, words = shortlist.meant(visit, subject), context.words
    if subject.rows and (listings[1:] or note):
        heading, found = [note, "", words("found")], shortlist.named(visit, subject.rows)
        context.show(views.found(words, visit.entry.id, heading, found, visit.leading_columns()))
    elif listings:
        await results.details(context, visit, listings[0], _page(subject))
    else:
        _not_in_view(context, visit)


def mark(context: Context, visit: Visit, request: MarkItems, note: str | None) -> None:
    """A typed message gets no toast, so the screen says what was done."""
    kind, subject = MarkKind.SAVED if request.how == "save" else MarkKind.HIDDEN, request.subject
    listings = shortlist.meant(visit, subject)
    if subject == Subject() and listings[1:]:
        say(context, "which-one")
        return
    if not (found := list(filter(None, map(visit.recall, listings)))):
        _not_in_view(context, visit)
        return
    for shown in found:
        Results(visit).mark(shown, kind, was_seen=request.how == "seen")
    titles = ", ".join(cut(shown.item.title, 60) for shown in found)
    done = joined(filter(None, [f"{titles}: {context.words.plain(f'toast-{kind}')}", note]), "\n")
    if shortlist.on_card(visit):
        questions.proceed(context, visit, done)
    else:
        results.show_top(context, visit, _page(subject), note=done)


def _page(subject: Subject) -> int:
    return (min(subject.numbers, default=1) - 1) // PAGE_SIZE


def _show_like(
    context: Context,
    visit: Visit,
    listing: int | None,
    changes: Wishes,
    note: str | None,
    *,
    alike: bool,
) -> None:
    if not (item := shortlist.item_of(visit, listing)):
        _not_in_view(context, visit)
        return
    words, listings = context.words, shortlist.like(visit, item, changes, alike=alike)
    texts = [text_of(words, visit.column, change) for change in changes]
    heading = [note, "", views.heading(words, item.title, texts, alike=alike)]
    changed = {change.column for change in changes}
    columns = sorted(visit.leading_columns(), key=lambda c: not (c.is_price or c.name in changed))
    heading.append(items.facts(words, item, columns))
    context.show(views.found(words, visit.entry.id, heading, listings, columns))


def _compare(context: Context, visit: Visit, *ids: int | None) -> None:
    both = [item for listing in ids if (item := shortlist.item_of(visit, listing))]
    if len(both) < 2:
        _not_in_view(context, visit)
        return
    numbers = {listing: str(number) for number, listing in shortlist.in_view(visit).items()}
    names = [numbers.get(listing or 0, letter) for listing, letter in zip(ids, "AB", strict=True)]
    pair = list(zip(names, Results(visit).explained(both), strict=True))
    ahead = names[shortlist.ahead(visit, both)]
    context.show(
        views.side_by_side(context.words, visit.entry.id, pair, visit.leading_columns(), ahead)
    )


def _not_in_view(context: Context, visit: Visit) -> None:
    results.show_top(context, visit, note=context.words("no-such-number"))
