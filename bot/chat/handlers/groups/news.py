"""What a group hears unasked: a join, the winner, the vote's outcome, and the board's changes."""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from bot.chat.context import Host
from bot.chat.handlers.groups.board import drawn, naming
from bot.chat.views.groups import joining, members, results
from bot.chat.views.words import words_for
from bot.events import Notice, Outcome, Presence
from engine.service.groups import deciding


def due(host: Host, limit: int, busy: Container[int]) -> list[Notice]:
    return [
        Notice(x.chat, partial(_write, host, x), partial(deciding.postpone, x))
        for x in deciding.due(host.service, limit, busy)
    ]


async def _write(host: Host, pending: deciding.StoredBoard) -> Outcome:
    news, after = await deciding.advance(host.service, pending, host.front_end.headcount)
    if news is None or news.board.visit.entry.subscribers_of:
        return Outcome(after)
    found, entry = news.board, news.board.visit.entry
    words, screens = words_for(news.chat.language, entry.language), []
    if news.winners:
        screens.append(results.winners(words, found, news.winners))
    if news.has_closed:
        screens.append(results.outcome(words, found))
    # An edit rings no phone, so the board is sent anew when it needs everyone.
    board = replace(drawn(host, words, found), moves=bool(news.winners or news.has_stalled))
    if news.newcomers:  # Last, since the group may change while Telegram is asked.
        is_first, user = len(news.newcomers) == len(found.group.members), news.newcomers[0].user
        unchecked = (
            is_first and await host.front_end.presence(pending.chat, user) is Presence.HIDDEN
        )
        screens.insert(
            0, members.newcomers(words, news.newcomers, entry.label, unchecked=unchecked)
        )
    replies = [*(naming(found.group, screen) for screen in screens), board]
    replies = [replace(reply, topic=news.chat.topic) for reply in replies]
    reminder = partial(
        joining.reminder,
        group=news.chat.title or "",
        catalog=entry.id,
        name=entry.label,
        is_voting=bool(news.winners),
    )
    replies += [host.to(member.user, reminder, entry) for member in news.slow]
    return Outcome([*found.visit.writes(), *after], replies)
