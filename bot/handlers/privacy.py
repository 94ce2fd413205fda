"""A person's data is theirs: to take away, and to erase."""

import asyncio
from functools import partial

from bot.buttons import Act, button
from bot.exchange import Screen
from bot.turn import Turn
from bot.views import general
from bot.views.text import lines
from engine.service import exports
from engine.service.visit import Visit
from engine.store import catalogs, chats, sessions


async def download(turn: Turn) -> None:
    """Two files for each catalog that the person has answered in."""
    words, screens = turn.words, []
    for catalog in sorted(sessions.catalogs_of(turn.db, turn.chat.id)):
        if entry := catalogs.by_id(turn.db, catalog):
            visit = Visit(turn.db, await turn.services.shelf.get(entry), turn.chat.id)
            if visit.answers:
                ranking = await asyncio.to_thread(
                    exports.own_ranking, visit.catalog, visit.ranking()
                )
                files = {"answers": exports.own_answers(visit.answers), "ranking": ranking}
                screens += [general.file(words, entry.name, *file) for file in files.items()]
    for screen in screens or [general.notice(words, words("answers-heading", count=0))]:
        turn.show(screen, anew=True)


async def forget(turn: Turn) -> None:
    words = turn.words
    if turn.event.command:
        yes = button(words.plain("button-yes-forget"), Act.FORGET)
        turn.show(general.confirmation(words, words("forget-ask"), yes))
    else:
        turn.write(partial(chats.forget, chat=turn.chat.id))
        turn.outcome.forget = True
        turn.show(
            Screen(lines(words("forget-done")), [[button(words.plain("button-start"), Act.CANCEL)]])
        )
