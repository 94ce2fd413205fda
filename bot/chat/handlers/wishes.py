"""/wishes, and the usual wishes of the opening."""

from bot.chat.buttons import key
from bot.chat.context import Context
from bot.chat.handlers import questions, results, typed
from bot.chat.views.wishes import wish_key
from engine.service.chats import stated_wants
from engine.service.chats.examples import usual_wishes
from engine.service.chats.visit import Visit


async def list_wishes(context: Context, visit: Visit) -> None:
    if context.event.text.strip():
        await typed.message(context, visit)
    else:
        results.show_wishes(context, visit)


async def choose_usual(context: Context, visit: Visit, chosen: int, on: int) -> None:
    for wish in usual_wishes(visit.catalog, visit.allowed()) if on else visit.wishes:
        if wish_key(wish) == chosen and on:
            stated_wants.tell(visit, wishes=(wish,))
        elif wish_key(wish) == chosen:
            stated_wants.withdraw(visit, wish)
    questions.ask_for_sentence(context, visit)


async def soften(context: Context, visit: Visit, column_key: int) -> None:
    for limit in visit.limits:
        if key(limit.column) == column_key:
            stated_wants.soften(visit, limit)
    results.show_wishes(context, visit)


async def harden(context: Context, visit: Visit, chosen: int) -> None:
    for wish in visit.wishes:
        if wish_key(wish) == chosen:
            stated_wants.harden(visit, wish)
    results.show_wishes(context, visit)


async def withdraw(context: Context, visit: Visit, chosen: int) -> None:
    for wish in visit.wishes:
        if wish_key(wish) == chosen:
            stated_wants.withdraw(visit, wish)
    results.show_wishes(context, visit)
