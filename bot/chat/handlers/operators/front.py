"""/front and /stats: how a catalog presents itself, and what its customers do."""

from bot.chat.context import Context
from bot.chat.views.operators import front as views
from bot.chat.views.words import LANGUAGES
from engine.catalog import limits
from engine.errors import CatalogError
from engine.service.catalogs.cache import OpenCatalog
from engine.service.mailbox import Write
from engine.service.records import Entry
from engine.service.shops import demand, front

PROMPT = "front"


async def show(context: Context, opened: OpenCatalog) -> None:
    _show(context, opened, opened.entry)


async def ask_for_text(context: Context, opened: OpenCatalog, position: int) -> None:
    context.chat.next_prompt = f"{PROMPT}:{opened.entry.id}:{position}"
    context.show(
        views.prompt(context.words, opened.entry, views.TYPED[position % len(views.TYPED)])
    )


async def typed(context: Context, opened: OpenCatalog, position: int) -> None:
    field = views.TYPED[position % len(views.TYPED)]
    try:
        _save(context, opened, *front.set_text(opened.entry, field, context.event.text))
    except CatalogError as error:
        context.chat.next_prompt = context.chat.prompt
        context.show(views.prompt(context.words, opened.entry, field, str(error)))


async def set_language(context: Context, opened: OpenCatalog, position: int) -> None:
    _save(
        context,
        opened,
        *front.set_text(opened.entry, "language", LANGUAGES[position % len(LANGUAGES)]),
    )


async def take_questions(context: Context, opened: OpenCatalog, on: int) -> None:
    _save(context, opened, *front.take_questions(opened.entry, bool(on)))


async def stats(context: Context, opened: OpenCatalog) -> None:
    found, catalog = demand.survey(context.service, opened.entry.id), opened.catalog
    context.show(
        views.stats(context.words, opened.entry, found, catalog.price, has_kinds=bool(catalog.kind))
    )


def _save(context: Context, opened: OpenCatalog, entry: Entry, write: Write) -> None:
    context.chat.write(write)
    _show(context, opened, entry)


def _show(context: Context, opened: OpenCatalog, entry: Entry) -> None:
    links = {kind: context.host.link(entry, kind) for kind, _ in limits.kinds(opened.catalog, None)}
    context.show(views.front(context.words, entry, context.host.link(entry), links))
