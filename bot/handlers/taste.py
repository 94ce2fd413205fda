"""/taste."""

import asyncio

from bot.handlers.general import say
from bot.turn import Turn
from bot.views import taste as views
from bot.views.chart import weights_chart
from engine.learning.insights.taste import profile, taste
from engine.service.visit import Visit

MIN_ANSWERS = 3


async def show_taste(turn: Turn, visit: Visit) -> None:
    words = turn.words
    if visit.session.answered < MIN_ANSWERS:
        say(turn, "taste-too-early", count=MIN_ANSWERS - visit.session.answered)
        return
    found = taste(visit.belief, profile(visit.catalog, visit.allowed()))
    if not found.weights:
        say(turn, "taste-no-columns")
        return
    texts = words.plain("chart-taste"), words.plain("chart-taste-range")
    chart = await asyncio.to_thread(weights_chart, *texts, found.weights)
    turn.show(
        views.taste(words, visit.stock.entry.id, found, visit.catalog.price, chart), anew=True
    )
