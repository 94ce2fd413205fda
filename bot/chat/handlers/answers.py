"""/answers: looking back, and changing one's mind."""

from bot.chat.context import Context
from bot.chat.views import answers as views
from bot.chat.views.cards import ANSWERS
from engine.service.chats import answers
from engine.service.chats.visit import Visit


async def list_answers(context: Context, visit: Visit, number: int = 0) -> None:
    page, past = answers.past_answers(visit, number)
    odd, price = await answers.contradictions(visit), visit.catalog.price
    context.show(views.answers(context.words, visit.entry.id, past, price, odd, page))


async def amend(context: Context, visit: Visit, question: int, position: int, page: int) -> None:
    if position == views.REMOVE or position in range(len(ANSWERS)):
        answers.amend(visit, question, None if position == views.REMOVE else ANSWERS[position])
    await list_answers(context, visit, page)
