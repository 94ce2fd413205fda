"""Whether a chat wants alerts, how picky it is, how often and at what hours."""

import time
from functools import partial

from engine.service.chats.chat import Chat
from engine.service.chats.narrowing import kind_limits, settle_kind
from engine.service.chats.visit import Visit
from engine.store import alerts, histories, sessions
from engine.store.alerts import EVERY_MATCH as EVERY_MATCH
from engine.store.alerts import Subscription

TOPS = (3, 10, 30)
FEW_A_DAY = 10  # New matches. With more, an alert for each would be a nuisance.
PACE_DAYS = 14  # Over which they are counted, and about how long a listing stays up.
DAY = 86400


def current(visit: Visit) -> Subscription:
    return alerts.subscription(visit.db, *visit.key)


def switch(visit: Visit, on: bool, *, every_match: bool = False) -> Subscription:
    if on:
        settle_kind(visit)
    wanted = current(visit)._replace(active=on)
    return _save(visit, wanted._replace(top=EVERY_MATCH) if every_match else wanted)


def suits_every_match(visit: Visit) -> bool:
    """Whether to offer it: the chat's limits leave few new items a day, and it does not have it."""
    wanted = current(visit)
    is_narrowed = len(visit.limits) > len(kind_limits(visit)) or not len(visit.catalog)
    if not is_narrowed or (wanted.active and wanted.top == EVERY_MATCH):
        return False
    now, allowed, rows = time.time(), visit.allowed(), visit.catalog.rows
    days = min((now - visit.entry.created_at) / DAY, PACE_DAYS)
    if days < 1:  # It is too young to have shown its pace.
        return bool(allowed.sum() <= FEW_A_DAY * PACE_DAYS)
    new = histories.listed_since(visit.db, visit.entry.id, now - days * DAY)
    return bool(allowed[[rows[x] for x in new if x in rows]].sum() <= FEW_A_DAY * days)


def stop_all(chat: Chat) -> None:
    for catalog in sessions.catalogs_of(chat.db, chat.id):
        wanted = alerts.subscription(chat.db, chat.id, catalog)
        chat.write(partial(alerts.subscribe, wanted=wanted._replace(active=False)))


def set_top(visit: Visit, top: int) -> Subscription:
    return _save(visit, current(visit)._replace(top=top)) if top in TOPS else current(visit)


def set_daily(visit: Visit, daily: bool) -> Subscription:
    return _save(visit, current(visit)._replace(daily=daily))


def set_quiet(visit: Visit, start: int, end: int, utc_offset: int | None) -> Subscription | None:
    """None if the chat must first say what time it is there."""
    wanted, start, end = current(visit), start % 24, end % 24
    if utc_offset is not None:
        wanted = wanted._replace(utc_offset=utc_offset % 24)
    # Choosing the same hours again is how somebody who has moved sets their clock.
    elif (start or end) and (
        wanted.utc_offset is None or (start, end) == (wanted.quiet_from, wanted.quiet_until)
    ):
        return None
    return _save(visit, wanted._replace(quiet_from=start, quiet_until=end))


def next_moment(wanted: Subscription, now: float) -> float:
    """The first time from `now` at which the chat is willing to hear an alert."""
    moment = max(now, wanted.sent_at + DAY) if wanted.daily else now
    since_quiet = (moment + ((wanted.utc_offset or 0) - wanted.quiet_from) * 3600) % DAY
    quiet_length = (wanted.quiet_until - wanted.quiet_from) % 24 * 3600
    return moment + max(0, quiet_length - since_quiet)


def _save(visit: Visit, wanted: Subscription) -> Subscription:
    visit.write(partial(alerts.subscribe, wanted=wanted))
    return wanted
