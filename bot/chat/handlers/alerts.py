"""/alerts: whether, how picky, how often and at what hours."""

import time

from markupsafe import Markup

from bot.chat.buttons import Act
from bot.chat.context import Context
from bot.chat.handlers.general import say
from bot.chat.views import alerts as views
from bot.chat.views.limits import describe
from bot.chat.views.text import cut, joined
from bot.events import Button
from engine.service.alerts import settings
from engine.service.chats.results import Results
from engine.service.chats.visit import Visit
from engine.service.records import Subscription


def is_typed(context: Context, message: str) -> bool:
    return context.event.text.strip().lower() in context.words.vocabulary(message)


def stop_all(context: Context) -> None:
    settings.stop_all(context.chat)
    say(context, "alerts-stopped")


def turn_on(context: Context, visit: Visit) -> Markup:
    """For "tell me if". Returns the lines that say so."""
    wanted = settings.switch(visit, True, every_match=settings.suits_every_match(visit))
    words, needed = context.words, visit.course.answers_needed
    if wanted.top == settings.EVERY_MATCH:
        return words("heard-alerts-all")
    return joined(
        [words("heard-alerts"), *[words("alerts-need-answers", count=needed)] * bool(needed)], " "
    )


def offer(context: Context, visit: Visit) -> list[list[Button]]:
    """A row with the button for every new match, where that suits the person."""
    every = context.words.button("button-every-match", Act.ALERTS_ALL, visit.entry.id)
    return [[every]] if settings.suits_every_match(visit) else []


async def show_settings(context: Context, visit: Visit) -> None:
    if is_typed(context, "typed-on"):
        await switch(context, visit, True)
    elif is_typed(context, "typed-all"):
        await want_every_match(context, visit)
    else:
        _show(context, visit, settings.current(visit))


async def want_every_match(context: Context, visit: Visit) -> None:
    context.chat.topic = context.event.topic if visit.in_group else context.chat.topic
    _show(context, visit, settings.switch(visit, True, every_match=True))


async def switch(context: Context, visit: Visit, on: int, from_alert: int = False) -> None:
    context.chat.topic = context.event.topic if visit.in_group else context.chat.topic
    if from_alert:
        context.chat.stay()
    _show(context, visit, settings.switch(visit, bool(on)), anew=bool(from_alert))


async def set_top(context: Context, visit: Visit, top: int) -> None:
    _show(context, visit, settings.set_top(visit, top))


async def set_daily(context: Context, visit: Visit, daily: int) -> None:
    _show(context, visit, settings.set_daily(visit, bool(daily)))


async def set_quiet(context: Context, visit: Visit, start: int, end: int) -> None:
    await set_clock(context, visit, None, start, end)


async def set_clock(
    context: Context, visit: Visit, offset: int | None, start: int, end: int
) -> None:
    if wanted := settings.set_quiet(visit, start, end, offset):
        _show(context, visit, wanted)
    else:
        context.show(views.clock(context.words, visit.entry.id, time.time(), (start, end)))


def _show(context: Context, visit: Visit, wanted: Subscription, *, anew: bool = False) -> None:
    results, words = Results(visit), context.words
    detail: str | None
    if wanted.top == settings.EVERY_MATCH and visit.in_group:
        detail = words("alerts-within-group")  # The members' limits are private.
    elif wanted.top == settings.EVERY_MATCH:
        within = [describe(words, visit.catalog, limit) for limit in visit.limits]
        detail = (
            words("alerts-within", limits=cut(" · ".join(within), 600))
            if within
            else words("alerts-no-limits")
        )
    else:
        needed = results.answers_needed
        detail = words("alerts-need-answers", count=needed) if needed else None
    context.show(views.settings(words, visit.entry.label, wanted, detail), anew=anew)
