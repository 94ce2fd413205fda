"""/alerts: whether, how picky, how often and at what hours."""

import time
from functools import partial

from bot.handlers.common import settle_kind
from bot.handlers.general import say
from bot.turn import Turn
from bot.views import alerts as views
from engine.service.asking import ENOUGH_ANSWERS
from engine.service.group import Group
from engine.service.visit import Visit
from engine.store import alerts, sessions
from engine.store.alerts import Subscription


def is_typed(turn: Turn, message: str) -> bool:
    return turn.event.text.strip().lower() in turn.words.vocabulary(message)


def stop_all(turn: Turn) -> None:
    for catalog in sessions.catalogs_of(turn.db, turn.chat.id):
        wanted = alerts.subscription(turn.db, turn.chat.id, catalog)
        turn.write(partial(alerts.subscribe, wanted=wanted._replace(active=False)))
    say(turn, "alerts-stopped")


async def show_settings(turn: Turn, visit: Visit) -> None:
    if is_typed(turn, "typed-on"):
        await switch(turn, visit, True)
    else:
        _show(turn, visit, _wanted(turn, visit))


async def switch(turn: Turn, visit: Visit, on: int, from_alert: int = False) -> None:
    if turn.in_group:
        turn.chat = turn.chat._replace(topic=turn.event.topic)
    elif on:
        settle_kind(visit)
    if from_alert:
        turn.stay()
    _save(turn, visit, _wanted(turn, visit)._replace(active=bool(on)), anew=bool(from_alert))


async def set_top(turn: Turn, visit: Visit, top: int) -> None:
    wanted = _wanted(turn, visit)
    _save(turn, visit, wanted._replace(top=top if top in views.TOPS else wanted.top))


async def set_daily(turn: Turn, visit: Visit, daily: int) -> None:
    _save(turn, visit, _wanted(turn, visit)._replace(daily=bool(daily)))


async def set_quiet(turn: Turn, visit: Visit, start: int, end: int) -> None:
    wanted, hours = _wanted(turn, visit), (start % 24, end % 24)
    # Choosing the same hours again is how somebody who has moved sets their clock.
    unknown = wanted.utc_offset is None or hours == (wanted.quiet_from, wanted.quiet_until)
    if unknown and any(hours):
        turn.show(views.clock(turn.words, wanted.catalog, time.time(), hours))
    else:
        _save(turn, visit, wanted._replace(quiet_from=hours[0], quiet_until=hours[1]))


async def set_clock(turn: Turn, visit: Visit, offset: int, start: int, end: int) -> None:
    wanted = _wanted(turn, visit)
    _save(
        turn,
        visit,
        wanted._replace(utc_offset=offset % 24, quiet_from=start % 24, quiet_until=end % 24),
    )


def _wanted(turn: Turn, visit: Visit) -> Subscription:
    return alerts.subscription(turn.db, *visit.key)


def _save(turn: Turn, visit: Visit, wanted: Subscription, *, anew: bool = False) -> None:
    turn.write(partial(alerts.subscribe, wanted=wanted))
    _show(turn, visit, wanted, anew=anew)


def _show(turn: Turn, visit: Visit, wanted: Subscription, *, anew: bool = False) -> None:
    answered = (Group(visit) if turn.in_group else visit.session).answered
    screen = views.settings(turn.words, visit.stock.entry.name, wanted, ENOUGH_ANSWERS - answered)
    turn.show(screen, anew=anew)
