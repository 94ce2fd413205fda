"""A person's data is theirs: to take away, and to erase."""

import asyncio
from functools import partial

from bot.buttons import Act, button
from bot.exchange import Attachment, Screen
from bot.turn import Turn
from bot.views import general
from bot.views.text import lines
from engine.service import exports
from engine.service.visit import Visit
from engine.store import chats


async def download(turn: Turn, visit: Visit) -> None:
    words, name = turn.words, visit.stock.entry.name
    ranking = await asyncio.to_thread(exports.own_ranking, visit.catalog, visit.ranking())
    onward = [[button(words.plain("button-continue"), Act.CANCEL)]]
    for part, content in (("answers", exports.own_answers(visit.answers)), ("ranking", ranking)):
        text, document = (
            lines(words(f"download-{part}", name=name)),
            Attachment(f"{name}-{part}.csv", content),
        )
        turn.show(Screen(text, onward if part == "ranking" else (), document=document), anew=True)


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
