"""/taste."""

import asyncio
from dataclasses import replace

from bot.chat.context import Context
from bot.chat.handlers.general import say
from bot.chat.views import taste as views
from bot.chat.views.chart import weights_chart
from bot.chat.views.phrases import name_of
from engine.service.chats.results import Results
from engine.service.chats.visit import Visit

MIN_ANSWERS = 3


async def show_taste(context: Context, visit: Visit) -> None:
    words = context.words
    if visit.course.answered < MIN_ANSWERS and not visit.wishes:
        say(context, "taste-too-early", count=MIN_ANSWERS - visit.course.answered)
        return
    found = Results(visit).taste()
    if not found.weights:
        say(context, "taste-no-columns")
        return
    texts = words.plain("chart-taste"), words.plain("chart-taste-range")
    named = [
        x._replace(column=replace(x.column, label=name_of(words, x.column, 36)))
        for x in found.weights
    ]
    chart = await asyncio.to_thread(weights_chart, *texts, named)
    context.show(views.taste(words, visit.entry.id, found, visit.catalog.price, chart), anew=True)
