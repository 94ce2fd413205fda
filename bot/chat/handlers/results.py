"""/top, an item's details, saving and hiding. A group's go through the same screens."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.buttons import Act
from bot.chat.context import Context
from bot.chat.handlers import alerts
from bot.chat.handlers.groups import board
from bot.chat.views import limits as limit_views
from bot.chat.views import results as views
from bot.chat.views import shortlist as shortlist_views
from bot.chat.views import wishes as wish_views
from bot.chat.views.items import MARKS, Place
from bot.chat.views.phrases import example_line, in_sentence
from bot.chat.views.taste import liking_text
from bot.chat.views.text import cut
from engine.service.alerts import settings
from engine.service.chats import shortlist, stated_wants
from engine.service.chats.examples import example
from engine.service.chats.narrowing import kind_limits, settle_kind
from engine.service.chats.results import Results
from engine.service.chats.visit import Visit
from engine.service.records import PAGE_SIZE, MarkKind


async def top(context: Context, visit: Visit, page: int = 0, anew: int = False) -> None:
    show_top(context, visit, page, anew=bool(anew))


def show_top(
    context: Context,
    visit: Visit,
    number: int = 0,
    *,
    note: str | None = None,
    can_ask: bool = True,
    anew: bool = False,
) -> None:
    if visit.in_group:
        board.show_top(context, visit, number, note, anew)
        return
    settle_kind(visit)
    words, entry, results = context.words, visit.entry, Results(visit)
    if not (size := results.ranking.size):
        context.toast("toast-nothing-left")
        show_wishes(context, visit, note)
        return
    page, listings = results.top(number)
    heading = words("top", name=_scope(visit), count=size)
    if not page.number and (wants := results.wants()):
        texts = dict.fromkeys(
            in_sentence(x.wish.need) if x.wish and x.wish.need else liking_text(words, x)
            for x in wants
        )
        heading += Markup("\n") + words("top-wants", list=cut(", ".join(texts), 120))
    can_ask = can_ask and size > 1
    how = "top-how" if visit.catalog.attributes else "top-how-names"
    closing = [words("top-early" if can_ask and results.answers_needed else how)]
    alerts_on = settings.current(visit).active
    onward = views.onward(words, entry.id, can_ask=can_ask, alerts_on=alerts_on)
    onward += alerts.offer(context, visit)
    about = entry.id, listings, visit.leading_columns(), page
    screen = views.top(words, *about, heading=[note, "", heading], closing=closing, onward=onward)
    context.show(screen, anew=anew)


async def details(
    context: Context, visit: Visit, listing_id: int, page: int, anew: int = False
) -> None:
    if not (listing := Results(visit).details(listing_id)):
        show_top(context, visit)
        return
    words, catalog, more = context.words, visit.entry.id, []
    if not (listing.gone or visit.in_group):
        changes, in_view = shortlist.changes_to_offer(visit, listing.item), shortlist.in_view(visit)
        rivals = in_view if listing.id in in_view.values() else {}
        more = shortlist_views.under_item(words, catalog, listing.id, changes, rivals)
        if visit.entry.takes_questions:
            more.insert(0, [words.button("button-ask", Act.ASK, catalog, listing.id)])
    columns = list(
        dict.fromkeys([*visit.leading_columns(), *visit.catalog.facts, *visit.catalog.texts])
    )
    context.show(views.details(words, catalog, listing, columns, page, more), anew=bool(anew))


async def mark(
    context: Context, visit: Visit, listing_id: int, position: int, place: int, page: int
) -> None:
    shown = visit.recall(listing_id)
    if shown is None or position not in range(len(MARKS)):
        context.toast("toast-unusable")
        return
    kind = MARKS[position]
    Results(visit).mark(shown, kind)
    context.toast(f"toast-{kind or 'unmarked'}")
    if place == Place.DETAILS:
        await details(context, visit, listing_id, page)
    elif place == Place.TOP:
        show_top(context, visit, page)
    elif place == Place.ALERT:
        visit.remember(focus=listing_id)
        context.chat.stay()
    else:
        listed = MarkKind.SAVED if place == Place.SAVED else MarkKind.HIDDEN
        await marked(context, visit, MARKS.index(listed), page)


async def marked(context: Context, visit: Visit, position: int = 0, number: int = 0) -> None:
    kind = MarkKind.HIDDEN if position == MARKS.index(MarkKind.HIDDEN) else MarkKind.SAVED
    _show_marked(context, visit, kind, number)


def show_saved(context: Context, visit: Visit, item_id: str, note: str) -> None:
    """The page that has this item."""
    saved = [x.id for _, x in reversed(visit.marked(MarkKind.SAVED))]
    number = saved.index(item_id) // PAGE_SIZE if item_id in saved else 0
    _show_marked(context, visit, MarkKind.SAVED, number, note)


def _show_marked(
    context: Context, visit: Visit, kind: MarkKind, number: int, note: str | None = None
) -> None:
    page, listings = Results(visit).marked(kind, number)
    columns, others = visit.leading_columns(), len(visit.marks) - page.total
    how = "note-hint-group" if visit.in_group else "note-hint"
    hint = context.words(how, bot=context.host.front_end.username, number=page.start + 1)
    closing = note or (hint if listings and kind is MarkKind.SAVED else None)
    about = visit.entry.id, kind, listings, columns, page, others
    context.show(views.marked(context.words, *about, closing))


def _scope(visit: Visit) -> str:
    """The catalog's name, and the kind of product if the ranking is within one."""
    names = [visit.entry.label, *(str(x) for limit in kind_limits(visit) for x in limit.wanted)]
    return cut(" · ".join(names), 80)


def show_wishes(context: Context, visit: Visit, note: str | None = None) -> None:
    """Also what a person sees in place of a top, when their limits leave nothing."""
    words, catalog, allowed = context.words, visit.catalog, visit.allowed()
    if left := int(allowed.sum()):
        how = example_line(words, example(catalog, words.language, allowed))
        closing = [words("limits-left", count=left, total=len(catalog)), words("wishes-how"), how]
    else:
        closing = [limit_views.advice(words, catalog, visit.limits)]
    entries = stated_wants.switchable(visit)
    screen = wish_views.overview(words, visit.entry.id, visit.column, entries, closing, note)
    context.show(replace(screen, buttons=[*screen.buttons, *alerts.offer(context, visit)]))
