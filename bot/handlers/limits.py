"""/limits, by buttons, by typing and by location pin."""

from dataclasses import replace

from bot.buttons import key
from bot.handlers import questions
from bot.handlers.common import LIMIT_PROMPT, keyed
from bot.handlers.general import say
from bot.turn import Turn
from bot.typed.limits import read_limits
from bot.typed.phrases import NotUnderstoodError
from bot.views import limits as views
from bot.views.limits import MILLI, RADII_KM
from bot.views.text import joined
from engine.catalog import limits
from engine.catalog.limits import Bound, Limit
from engine.catalog.model import Column, Role
from engine.service.visit import Visit
from engine.store.sessions import Stage

ENOUGH_NEARBY = 20  # A new pin's radius is the smallest that holds this many items.


async def list_limits(turn: Turn, visit: Visit) -> None:
    if turn.event.text.strip():
        await typed(turn, visit)
    else:
        _show_overview(turn, visit)


async def typed(turn: Turn, visit: Visit) -> None:
    words, catalog = turn.words, visit.catalog
    asked = next((c for c in catalog.facts if turn.prompt == LIMIT_PROMPT + c.name), None)
    places = catalog.first(Role.COORDINATES)
    try:
        if turn.event.location:
            found = [Limit(places.name, near=turn.event.location)] if places else []
        else:
            found = read_limits(words, catalog, turn.event.text, visit.limits, asked)
    except NotUnderstoodError as error:
        found = []
        say(turn, error.message, **error.arguments)
    else:
        if not found:
            say(turn, "puzzled-text", examples=views.examples(words, catalog))
    if not found:
        turn.chat = turn.chat._replace(prompt=turn.prompt)  # The next try is about the same column.
        return
    for limit in found:
        _add(visit, _with_radius(visit, limit) if limit.near and not limit.high else limit)
    if (
        asked
        and asked.is_price
        and found == [Limit(asked.name)]
        and visit.session.stage == Stage.OPENING
    ):
        questions.proceed(turn, visit, insist=True)
    elif places and found[-1].near:
        _show_choices(turn, visit, places)
    else:
        _go_on(turn, visit)


async def choose_budget(turn: Turn, visit: Visit, amount: int) -> None:
    if price := visit.catalog.price:
        _add(visit, Limit(price.name, high=Bound(amount / MILLI)))
    _go_on(turn, visit)


async def show_choices(turn: Turn, visit: Visit, column_key: int) -> None:
    _show_choices(turn, visit, keyed(visit.catalog.facts, column_key))


async def choose_bound(turn: Turn, visit: Visit, column_key: int, side: int, amount: int) -> None:
    if column := keyed(visit.catalog.facts, column_key):
        bound = Bound(amount / MILLI)
        _add(visit, Limit(column.name, low=bound) if side > 0 else Limit(column.name, high=bound))
    _show_overview(turn, visit)


async def choose_level(turn: Turn, visit: Visit, column_key: int, level_key: int, on: int) -> None:
    column = keyed(visit.catalog.facts, column_key)
    if column and column.role not in (*limits.RANGE_ROLES, Role.COORDINATES):
        old = limits.on(visit.limits, column.name) or Limit(column.name)
        wanted = [] if column.is_kind else [x for x in old.wanted if key(x) != level_key]
        wanted += [x for x in limits.levels(visit.catalog, column) if on and key(x) == level_key]
        visit.set_limits(limits.without(visit.limits, column.name))
        if wanted:
            _add(visit, Limit(column.name, wanted=tuple(wanted), every=column.role is Role.TAGS))
    _show_choices(turn, visit, column)


async def choose_radius(turn: Turn, visit: Visit, kilometres: int) -> None:
    for limit in visit.limits:
        if limit.near:
            _add(visit, replace(limit, high=Bound(float(kilometres))))
    _show_overview(turn, visit)


async def remove(turn: Turn, visit: Visit, column_key: int) -> None:
    column = keyed(visit.catalog.facts, column_key)
    if column:
        visit.set_limits(limits.without(visit.limits, column.name))
    if column and column.is_kind:  # There is always a kind, so this asks for another.
        _show_choices(turn, visit, column)
    else:
        _show_overview(turn, visit)


def _add(visit: Visit, limit: Limit) -> None:
    visit.set_limits(limits.with_limit(visit.limits, limit))


def _with_radius(visit: Visit, pin: Limit) -> Limit:
    circles = [replace(pin, high=Bound(float(km))) for km in RADII_KM]
    enough = min(ENOUGH_NEARBY, len(visit.catalog) // 10 + 1)
    return next(
        (x for x in circles if limits.allowed(visit.catalog, [x]).sum() >= enough), circles[-1]
    )


def _go_on(turn: Turn, visit: Visit) -> None:
    """In the opening a limit leads to the next step; later, to the list of limits."""
    if visit.session.stage == Stage.OPENING and visit.allowed().any():
        questions.proceed(turn, visit, joined(_status(turn, visit), "\n"))
    else:
        _show_overview(turn, visit)


def _status(turn: Turn, visit: Visit) -> list[str]:
    return views.status(turn.words, visit.catalog, visit.limits, int(visit.allowed().sum()))


def _show_overview(turn: Turn, visit: Visit) -> None:
    left = int(visit.allowed().sum())
    turn.show(views.overview(turn.words, visit.stock.entry.id, visit.catalog, visit.limits, left))


def _show_choices(turn: Turn, visit: Visit, column: Column | None) -> None:
    if column is None:
        _show_overview(turn, visit)
        return
    words, catalog, catalog_id = turn.words, visit.catalog, visit.stock.entry.id
    own, status = limits.on(visit.limits, column.name), _status(turn, visit)
    others = limits.allowed(catalog, limits.without(visit.limits, column.name))
    turn.chat = turn.chat._replace(prompt=LIMIT_PROMPT + column.name)
    if column.role is Role.COORDINATES:
        turn.show(views.radii(words, catalog_id, column, own is not None, status))
    elif column.role in limits.RANGE_ROLES:
        amounts = limits.suggestions(catalog, column, others)
        turn.show(views.thresholds(words, catalog_id, column, amounts, status))
    else:
        sizes = limits.levels(catalog, column, None if column.is_kind else others).most_common()
        turn.show(views.levels(words, catalog_id, column, sizes, own.wanted if own else (), status))
