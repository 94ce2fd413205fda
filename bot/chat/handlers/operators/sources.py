"""One source of a catalog: its schedule, its held refresh, its columns' matches, its removal."""

from collections.abc import Sequence

from bot.chat.buttons import Act, key, keyed
from bot.chat.context import Context
from bot.chat.job_queue import submit
from bot.chat.views import general
from bot.chat.views.operators import managing
from bot.chat.views.operators import sources as views
from engine.service.catalogs import managing as catalogs
from engine.service.catalogs.cache import OpenCatalog
from engine.service.catalogs.health import Health
from engine.service.catalogs.requests import Accept, Fix, Remove, Restore


async def show(context: Context, opened: OpenCatalog, source: int) -> None:
    show_changed(context, opened, _find(context, opened, source))


async def set_schedule(
    context: Context, opened: OpenCatalog, hours: int, source: int | None = None
) -> None:
    if own := _find(context, opened, source):
        own = own._replace(source=catalogs.set_schedule(context.chat, own.source, abs(hours)))
    show_changed(context, opened, own)


async def decide(context: Context, opened: OpenCatalog, held: int, accepted: int) -> None:
    """The button names a version, so that an old message cannot publish a later one."""
    own = next((x for x in _all(context, opened) if x.source.held == held), None)
    if own and accepted:
        submit(context, Accept(opened.entry.name, held))
    elif own:
        show_changed(
            context, opened, own._replace(source=catalogs.reject_held(context.chat, own.source))
        )
    else:
        context.toast("toast-not-held")
        show_changed(
            context, opened, next((x for x in _all(context, opened) if x.source.held), None)
        )


async def dismiss(context: Context, opened: OpenCatalog, source: int) -> None:
    if (own := _find(context, opened, source)) and own.source.held is None:
        own = own._replace(source=catalogs.dismiss_trouble(context.chat, own.source))
    show_changed(context, opened, own)


async def remove(context: Context, opened: OpenCatalog, source: int, confirmed: int = 0) -> None:
    words, entry = context.words, opened.entry
    if (own := _find(context, opened, source)) is None:
        show_changed(context, opened, None)
    elif confirmed:
        submit(context, Remove(entry.name, own.source.name))
    else:
        yes = words.button("button-yes-remove", Act.REMOVE_SOURCE, entry.id, source, True)
        no = words.button("button-cancel", Act.SOURCE, entry.id, source)
        question = words("source-remove-ask", name=entry.name, source=own.source.name)
        context.show(general.confirmation(words, question, yes, no))


async def roll_back(context: Context, opened: OpenCatalog, source: int, previous: int) -> None:
    """The button names the version to go back to, so that a double tap does not undo itself."""
    if (own := _find(context, opened, source)) and own.share.previous == previous:
        submit(context, Restore(opened.entry.name, own.source.name, previous))
    else:
        show_changed(context, opened, own)


async def match(
    context: Context,
    opened: OpenCatalog,
    source: int,
    column_key: int | None = None,
    target_key: int | None = None,
) -> None:
    """Each number more is a step further: a source, one of its columns, and that one's match."""
    own, healths = _find(context, opened, source), _all(context, opened)
    if own is None:
        show_changed(context, opened, None)
    elif not (header := next((x for x in own.share.names if key(x) == column_key), None)):
        context.show(views.matches(context.words, own, healths))
    elif target_key is None:
        context.show(views.targets(context.words, opened.catalog, own, healths, header))
    else:
        target = keyed(opened.catalog.columns, target_key)
        wanted = target.name if target else "none"
        submit(context, Fix(opened.entry.name, header, "match", wanted, own.source.name))


def _all(context: Context, opened: OpenCatalog) -> Sequence[Health]:
    return context.service.health(opened.entry)


def _find(context: Context, opened: OpenCatalog, source: int | None) -> Health | None:
    """A button from when a catalog had one source names none."""
    return next((x for x in _all(context, opened) if source in (None, x.source.id)), None)


def show_changed(context: Context, opened: OpenCatalog, own: Health | None) -> None:
    """`own` may hold a change that is not stored yet."""
    entry, words = opened.entry, context.words
    healths = [own if own and x.source.id == own.source.id else x for x in _all(context, opened)]
    if own and len(healths) > 1:
        context.show(views.one(words, own))
    else:
        context.show(managing.overview(words, entry, healths, context.host.link(entry)))
