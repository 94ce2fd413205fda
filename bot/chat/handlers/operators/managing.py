"""An operator's view of one catalog: who sees it, what its audience values, rollback and drop."""

import asyncio

from bot.chat.buttons import Act
from bot.chat.context import Context
from bot.chat.handlers.general import say
from bot.chat.job_queue import submit
from bot.chat.views import general
from bot.chat.views.chart import weights_chart
from bot.chat.views.operators import managing
from engine.service.catalogs import managing as catalogs
from engine.service.catalogs.audience import survey
from engine.service.catalogs.cache import OpenCatalog
from engine.service.catalogs.requests import Restore
from engine.service.records import Entry


def target(context: Context, catalog: int | None, act: Act | None) -> Entry | None:
    """The catalog that a button or a command means. If that is unclear, the operator is asked."""
    every = [entry for entry in context.chat.catalogs() if not entry.owner]
    name, _ = _names(context)
    if catalog is not None:
        meant = [entry for entry in every if entry.id == catalog]
    else:
        meant = [entry for entry in every if name in ("", entry.name)]
    if len(meant) == 1:
        return meant[0]
    if every and act:
        context.show(managing.which(context.words, every, act, known=bool(meant)))
    else:
        say(context, "load-how")
    return None


async def overview(context: Context, opened: OpenCatalog) -> None:
    show_entry(context, opened.entry)


async def set_listed(context: Context, opened: OpenCatalog, listed: int) -> None:
    show_entry(context, catalogs.set_listed(context.chat, opened.entry, bool(listed)))


async def roll_back(context: Context, opened: OpenCatalog, version: int | None = None) -> None:
    """The button names the version to leave, so that a double tap does not roll forward again."""
    entry = opened.entry
    if version not in (None, entry.version):
        show_entry(context, entry)
        return
    source = None if version else _names(context)[1]
    if source and not catalogs.is_all_that_changed(context.service, entry, source):
        submit(context, Restore(entry.name, source))
        return
    await catalogs.roll_back(context.chat, entry)
    scheduled = entry.previous and any(x.is_scheduled for x in context.service.health(entry))
    text = context.words("rolled-back" if entry.previous else "no-previous", name=entry.name)
    context.show(
        managing.done(
            context.words, entry, text, context.words("still-scheduled") if scheduled else None
        )
    )


async def drop(context: Context, opened: OpenCatalog, confirmed: int = False) -> None:
    words, entry = context.words, opened.entry
    if confirmed:
        catalogs.drop(context.chat, entry)
        say(context, "dropped", name=entry.name)
    else:
        yes = words.button("button-yes-drop", Act.DROP, entry.id, True)
        no = words.button("button-cancel", Act.MANAGE, entry.id)
        context.show(general.confirmation(words, words("drop-ask", name=entry.name), yes, no))


async def show_audience(context: Context, opened: OpenCatalog) -> None:
    words, audience, chart = context.words, await survey(context.service, opened), None
    if audience.values:
        texts = words.plain("chart-audience"), words.plain("chart-audience-range")
        chart = await asyncio.to_thread(weights_chart, *texts, audience.values)
    context.show(managing.audience(words, opened.entry, audience, chart), anew=True)


def _names(context: Context) -> tuple[str, str]:
    """The catalog and the source after a command: "flats b" or "flats source=b"."""
    name, source, *_ = (*context.event.text.lower().split(), "", "")
    if name.startswith("source="):
        name, source = source, name
    return name, source.removeprefix("source=")


def show_entry(context: Context, entry: Entry) -> None:
    healths = context.service.health(entry)
    context.show(managing.overview(context.words, entry, healths, context.host.link(entry)))
