"""/limits: must-haves, by buttons."""

from dataclasses import replace

from bot.chat.buttons import key, keyed
from bot.chat.context import Context
from bot.chat.handlers import questions, results, typed
from bot.chat.handlers.general import LIMIT_PROMPT
from bot.chat.views import limits as views
from bot.chat.views import wishes as wish_views
from bot.chat.views.limits import MILLI
from engine.catalog import limits
from engine.catalog.limits import Bound, Limit
from engine.catalog.model import Column, Role
from engine.service.chats import stated_wants
from engine.service.chats.examples import example
from engine.service.chats.narrowing import counts
from engine.service.chats.visit import Visit
from engine.service.records import Heard


async def list_limits(context: Context, visit: Visit) -> None:
    if context.event.text.strip():
        await typed.message(context, visit)
    else:
        _show_overview(context, visit)


async def choose_budget(context: Context, visit: Visit, amount: int) -> None:
    price = visit.catalog.price
    heard = Heard((Limit(price.name, high=Bound(amount / MILLI)),) if price else ())
    stated_wants.tell(visit, heard.limits)
    questions.go_on(
        context,
        visit,
        wish_views.heard(context.words, visit.catalog, visit.column, heard, counts(visit)),
    )


async def show_choices(context: Context, visit: Visit, column_key: int) -> None:
    _show_choices(context, visit, keyed(visit.catalog.facts, column_key))


async def choose_bound(
    context: Context, visit: Visit, column_key: int, side: int, amount: int
) -> None:
    if column := keyed(visit.catalog.facts, column_key):
        bound = Bound(amount / MILLI)
        limit = Limit(column.name, low=bound) if side > 0 else Limit(column.name, high=bound)
        stated_wants.tell(visit, (limits.on_column(limit, column),))
    _show_overview(context, visit)


async def choose_level(
    context: Context, visit: Visit, column_key: int, level_key: int, on: int
) -> None:
    column = keyed(visit.catalog.facts, column_key)
    if column and column.role not in (*limits.RANGE_ROLES, Role.COORDINATES):
        old = limits.on(visit.limits, column.name) or Limit(column.name)
        wanted = [] if column.is_kind else [x for x in old.wanted if key(x) != level_key]
        wanted += [x for x in limits.levels(visit.catalog, column) if on and key(x) == level_key]
        every = column.role is Role.TAGS
        stated_wants.replace_limit(visit, Limit(column.name, wanted=tuple(wanted), every=every))
    _show_choices(context, visit, column)


async def choose_radius(context: Context, visit: Visit, kilometres: int) -> None:
    """For the buttons that release 0.1 sent under a pin."""
    for limit in visit.limits:
        if limit.near:
            stated_wants.tell(visit, (replace(limit, high=Bound(float(kilometres))),))
    _show_overview(context, visit)


async def remove(
    context: Context, visit: Visit, column_key: int, among_wishes: int = False
) -> None:
    column = keyed(visit.catalog.facts, column_key)
    if column and column.is_kind:  # There is always a kind, so this asks for another.
        _show_choices(context, visit, column)
        return
    for limit in visit.limits:
        if key(limit.column) == column_key:
            stated_wants.lift(visit, limit.column)
    (results.show_wishes if among_wishes else _show_overview)(context, visit)


def _status(context: Context, visit: Visit) -> list[str]:
    return views.status(context.words, visit.catalog, visit.limits, int(visit.allowed().sum()))


def _show_overview(context: Context, visit: Visit) -> None:
    words, catalog, allowed = context.words, visit.catalog, visit.allowed()
    how = example(catalog, words.language, allowed) if (left := int(allowed.sum())) else ""
    context.show(views.overview(words, visit.entry.id, catalog, visit.limits, left, how))


def _show_choices(context: Context, visit: Visit, column: Column | None) -> None:
    if column is None:
        _show_overview(context, visit)
        return
    words, catalog, catalog_id = context.words, visit.catalog, visit.entry.id
    own, status = limits.on(visit.limits, column.name), _status(context, visit)
    others = limits.allowed(catalog, limits.without(visit.limits, column.name))
    context.chat.next_prompt = LIMIT_PROMPT + column.name
    if column.role is Role.COORDINATES:
        context.show(views.pin(words, catalog_id, column, status))
    elif column.role in limits.RANGE_ROLES:
        amounts = limits.suggestions(catalog, column, others)
        context.show(views.thresholds(words, catalog_id, column, amounts, status))
    else:
        sizes = limits.levels(catalog, column, None if column.is_kind else others).most_common()
        context.show(
            views.levels(words, catalog_id, column, sizes, own.wanted if own else (), status)
        )
