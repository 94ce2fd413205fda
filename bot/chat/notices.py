"""Writes each pending alert, and each group's news, when its turn to be sent comes."""

import time
from collections.abc import Container
from functools import partial

from bot.chat.context import Host
from bot.chat.handlers.groups import admission, news
from bot.chat.views import alerts as views
from bot.chat.views.words import words_for
from bot.events import Notice, Outcome, Presence, Reply
from engine.service.alerts import composing

RETRY_SECONDS = 60


def due(host: Host, limit: int, busy: Container[int]) -> list[Notice]:
    """A group is waiting for its news, so that goes before any alert."""
    first = news.due(host, limit, busy)
    return first + [
        Notice(x.chat, partial(_write, host, x), partial(composing.postpone, x))
        for x in composing.due(host.service, limit - len(first), busy)
    ]


async def _write(host: Host, pending: composing.Pending) -> Outcome:
    standing = await admission.standing_in(host, pending.chat, pending.catalog)
    if standing is Presence.UNKNOWN:
        return Outcome([composing.postpone(pending, time.time() + RETRY_SECONDS)])
    if not standing.admits:
        return Outcome([composing.drop(pending)])
    alert, after = await composing.compose(host.service, pending)
    if alert is None:
        return Outcome(after)
    screens = views.alerts(words_for(alert.language, alert.entry.language), alert)
    await host.front_end.post(Outcome(alert.before))
    return Outcome(after, [Reply(pending.chat, screen, alert.topic) for screen in screens])
