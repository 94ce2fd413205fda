"""An operator's view of one catalog: who sees it, its schedule, its figures, rollback and drop."""

import asyncio
from functools import partial

from bot.buttons import Act, button
from bot.handlers.general import say
from bot.turn import Turn
from bot.views import general, managing
from bot.views.chart import weights_chart
from engine.service.audience import survey
from engine.service.shelf import Stock
from engine.store import catalogs
from engine.store.catalogs import Entry


def target(turn: Turn, catalog: int | None, act: Act | None) -> Entry | None:
    """The catalog that a button or a command means. If that is unclear, the operator is asked."""
    every, name = catalogs.published(turn.db), turn.event.text.strip().lower()
    if catalog is not None:
        meant = [entry for entry in every if entry.id == catalog]
    else:
        meant = [entry for entry in every if name in ("", entry.name)]
    if len(meant) == 1:
        return meant[0]
    if every and act:
        turn.show(managing.which(turn.words, every, act, known=bool(meant)))
    else:
        say(turn, "load-how")
    return None


async def overview(turn: Turn, stock: Stock) -> None:
    _show(turn, stock.entry)


async def set_listed(turn: Turn, stock: Stock, listed: int) -> None:
    turn.write(partial(catalogs.update, catalog=stock.entry.id, listed=bool(listed)))
    _show(turn, stock.entry._replace(listed=bool(listed)))


async def set_schedule(turn: Turn, stock: Stock, hours: int) -> None:
    turn.write(partial(catalogs.update, catalog=stock.entry.id, refresh_hours=abs(hours)))
    _show(turn, stock.entry._replace(refresh_hours=abs(hours)))


async def decide(turn: Turn, stock: Stock, held: int, accepted: int) -> None:
    """The button names a version, so that an old message cannot publish a later one."""
    entry = stock.entry
    if held == entry.held and accepted:
        turn.write(partial(catalogs.accept, catalog=entry.id, held=held))
        turn.show(managing.done(turn.words, entry, turn.words("accepted", name=entry.name)))
    elif held == entry.held:
        turn.write(
            partial(catalogs.update, catalog=entry.id, held=None, held_url=None, trouble=None)
        )
        _show(turn, entry._replace(held=None, trouble=None))
    else:
        turn.toast("toast-not-held")
        _show(turn, entry)


async def roll_back(turn: Turn, stock: Stock, version: int | None = None) -> None:
    """The button names the version to leave, so that a double tap does not roll forward again."""
    entry = stock.entry
    if version not in (None, entry.version):
        _show(turn, entry)
        return
    turn.write(partial(catalogs.roll_back, catalog=entry.id, version=entry.version))
    scheduled = bool(entry.previous and entry.url and entry.refresh_hours)
    text = turn.words("rolled-back" if entry.previous else "no-previous", name=entry.name)
    turn.show(
        managing.done(turn.words, entry, text, turn.words("still-scheduled") if scheduled else None)
    )


async def drop(turn: Turn, stock: Stock, confirmed: int = False) -> None:
    words, entry = turn.words, stock.entry
    if confirmed:
        turn.write(partial(catalogs.drop, catalog=entry.id))
        if turn.chat.catalog == entry.id:
            turn.chat = turn.chat._replace(catalog=None)
        say(turn, "dropped", name=entry.name)
    else:
        yes = button(words.plain("button-yes-drop"), Act.DROP, entry.id, True)
        no = button(words.plain("button-cancel"), Act.MANAGE, entry.id)
        turn.show(general.confirmation(words, words("drop-ask", name=entry.name), yes, no))


async def stats(turn: Turn, stock: Stock) -> None:
    words, audience, chart = turn.words, await survey(turn.db, stock), None
    if audience.values:
        texts = words.plain("chart-audience"), words.plain("chart-audience-range")
        chart = await asyncio.to_thread(weights_chart, *texts, audience.values)
    turn.show(managing.stats(words, stock.entry, audience, chart), anew=True)


def _show(turn: Turn, entry: Entry) -> None:
    turn.show(managing.overview(turn.words, entry, turn.services.link(entry)))
