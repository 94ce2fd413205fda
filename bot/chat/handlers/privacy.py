"""A person's data is theirs: to take away, and to erase."""

from bot.chat.buttons import Act
from bot.chat.context import Context
from bot.chat.handlers.groups.admission import subscription
from bot.chat.views import general
from bot.chat.views.text import lines
from bot.events import Screen
from engine.service.privacy.download import own_data


async def download(context: Context) -> None:
    words = context.words
    chat, host = context.chat, context.host
    closed = [x.id for x in chat.catalogs() if not (await subscription(host, chat.id, x)).admits]
    screens = [general.file(words, *file) for file in (await own_data(chat, closed)).items()]
    for screen in screens or [general.notice(words, words("answers-heading", count=0))]:
        context.show(screen, anew=True)


async def forget(context: Context) -> None:
    words = context.words
    if context.event.command:
        yes = words.button("button-yes-forget", Act.FORGET)
        context.show(general.confirmation(words, words("forget-ask"), yes))
    else:
        context.chat.forget()
        context.outcome.forget = True
        context.show(
            Screen(lines(words("forget-done")), [[words.button("button-start", Act.CANCEL)]])
        )
