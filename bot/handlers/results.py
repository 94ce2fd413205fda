"""/top, an item's details, saving and hiding. A group's go through the same screens."""

from collections.abc import Sequence

from bot.handlers import groups
from bot.handlers.common import leading_columns, settle_kind
from bot.turn import Turn
from bot.views import groups as group_views
from bot.views import items, results
from bot.views import limits as limit_views
from bot.views.items import MARKS, Place
from bot.views.results import PAGE_SIZE, Listing, Page
from bot.views.text import cut
from bot.views.words import Words
from engine.catalog import limits
from engine.catalog.model import Item
from engine.learning.insights import ranking as rankings
from engine.learning.insights.reasons import reasons
from engine.service.asking import ENOUGH_ANSWERS
from engine.service.group import Group
from engine.service.visit import Visit
from engine.store import alerts
from engine.store.answers import MarkKind
from engine.store.shown import Shown

LAST_PAGE = 99


async def top(turn: Turn, visit: Visit, page: int = 0, anew: int = False) -> None:
    if not turn.in_group:
        settle_kind(visit)
    show_top(turn, visit, page, anew=bool(anew))


def show_top(
    turn: Turn,
    visit: Visit,
    number: int = 0,
    *,
    note: str | None = None,
    can_ask: bool = True,
    anew: bool = False,
) -> None:
    words, entry = turn.words, visit.stock.entry
    group = Group(visit) if turn.in_group else None
    if group and not group.voters:
        groups.invite(turn, visit, words("group-no-answers"))
        return
    ranking = (group or visit).ranking()
    if not ranking.size:
        _show_nothing_left(turn, visit, group)
        return
    page = Page.within(number, min(ranking.size, (LAST_PAGE + 1) * PAGE_SIZE))
    shown = rankings.page(visit.catalog, ranking, page.number, PAGE_SIZE)
    peers = rankings.page(visit.catalog, ranking, 0, PAGE_SIZE) if page.number else shown
    listings = [
        _listing(visit, visit.show(item), said)
        for item, said in zip(shown, remarks(words, visit, group, shown, peers), strict=True)
    ]
    if group:
        voters = group_views.names([voter.name for voter in group.voters])
        heading = [words("group-top", name=entry.name, count=ranking.size, names=voters)]
        closing = group_views.disputes(words, group.disputes()) if not page.number else []
        onward = group_views.onward(words, entry.id, groups.link(turn, visit))
    else:
        heading = [words("top", name=_scope(visit), count=ranking.size)]
        early = can_ask and visit.session.answered < ENOUGH_ANSWERS
        closing = [words("top-early")] if early else []
        alerts_on = alerts.subscription(turn.db, *visit.key).active
        onward = results.onward(words, entry.id, can_ask=can_ask, alerts_on=alerts_on)
    screen = results.top(
        words,
        entry.id,
        listings,
        leading_columns(visit),
        page,
        heading=[note, *heading],
        closing=closing,
        onward=onward,
    )
    turn.show(screen, anew=anew)


def remarks(
    words: Words, visit: Visit, group: Group | None, shown: Sequence[Item], peers: Sequence[Item]
) -> list[Sequence[str]]:
    """Why each item is there: for a person beside their `peers`, for a group by who likes it."""
    if group:
        return [items.standing(words, group.ranks(item)) for item in shown]
    found = reasons(visit.belief, visit.catalog.attributes, shown, peers)
    return [items.why(words, reason) for reason in found]


async def details(turn: Turn, visit: Visit, shown_id: int, page: int) -> None:
    shown = visit.recall(shown_id)
    if shown is None:
        show_top(turn, visit)
        return
    item, group = visit.current(shown.item), Group(visit) if turn.in_group else None
    said = _changes(turn.words, visit, shown.item)
    if item and (group is None or group.voters):
        peers = rankings.page(visit.catalog, (group or visit).ranking(), 0, PAGE_SIZE)
        said += remarks(turn.words, visit, group, [item], peers)[0]
    columns = list(dict.fromkeys([*leading_columns(visit), *visit.catalog.facts]))
    listing = _listing(visit, visit.show(visit.latest(shown.item)), said)
    turn.show(results.details(turn.words, visit.stock.entry.id, listing, columns, page))


async def mark(
    turn: Turn, visit: Visit, shown_id: int, position: int, place: int, page: int
) -> None:
    shown = visit.recall(shown_id)
    if shown is None or position not in range(len(MARKS)):
        turn.toast("toast-unusable")
        return
    kind = MARKS[position]
    visit.mark(shown, kind)
    turn.toast(f"toast-{kind or 'unmarked'}")
    if place == Place.DETAILS:
        await details(turn, visit, shown_id, page)
    elif place == Place.TOP:
        show_top(turn, visit, page)
    elif place == Place.ALERT:
        turn.stay()
    else:
        listed = MarkKind.SAVED if place == Place.SAVED else MarkKind.HIDDEN
        await marked(turn, visit, MARKS.index(listed), page)


async def marked(turn: Turn, visit: Visit, position: int = 0, number: int = 0) -> None:
    kind = MarkKind.HIDDEN if position == MARKS.index(MarkKind.HIDDEN) else MarkKind.SAVED
    every = visit.marked(kind)[::-1]
    page = Page.within(number, len(every))
    listings = [
        Listing(
            visit.show(visit.latest(then.item)),
            kind,
            _changes(turn.words, visit, then.item),
        )
        for then in every[page.start : page.start + PAGE_SIZE]
    ]
    others = len(visit.marks) - len(every)
    columns = leading_columns(visit)
    turn.show(
        results.marked(turn.words, visit.stock.entry.id, kind, listings, columns, page, others)
    )


def _scope(visit: Visit) -> str:
    """The catalog's name, and the kind of product if the ranking is within one."""
    kind = visit.catalog.kind
    chosen = limits.on(visit.limits, kind.name) if kind else None
    names = [visit.stock.entry.name, *map(str, chosen.wanted if chosen else ())]
    return cut(" · ".join(names), 80)


def _listing(visit: Visit, shown: Shown, said: Sequence[str]) -> Listing:
    known = visit.marks.get(shown.item.id)
    return Listing(shown, known and known.kind, said)


def _changes(words: Words, visit: Visit, then: Item) -> list[str]:
    """What has happened to an item since it was shown."""
    now, price = visit.current(then), visit.catalog.price
    if now is None:
        return [words("item-gone")]
    if price and (old := then.values.get(price.name)) and old != now.values[price.name]:
        return [words("price-was", old=words.value(price, old))]
    return []


def _show_nothing_left(turn: Turn, visit: Visit, group: Group | None) -> None:
    words, catalog = turn.words, visit.catalog
    turn.toast("toast-nothing-left")
    if group is None:
        turn.show(limit_views.overview(words, visit.stock.entry.id, catalog, visit.limits, 0))
        return
    tightest = limits.best_to_loosen(catalog, group.limits)
    owners = [m.name for m in group.members if tightest and tightest[0] in m.visit.limits]
    advice = limit_views.advice(words, catalog, group.limits)
    turn.show(group_views.impasse(words, visit.stock.entry.id, advice, owners))
