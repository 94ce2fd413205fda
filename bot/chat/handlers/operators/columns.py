"""/columns: seeing and correcting how a file was read."""

from dataclasses import replace

import msgspec

from bot.chat.buttons import keyed
from bot.chat.context import Context
from bot.chat.job_queue import submit
from bot.chat.views.operators import columns as views
from bot.chat.views.operators import tuning
from engine.service import consulting
from engine.service.catalogs.cache import OpenCatalog
from engine.service.catalogs.requests import Fix

PROMPT, CARD_PROMPT = "fix:", "tune:"  # The second returns to the sample card.


async def list_columns(context: Context, opened: OpenCatalog, page: int = 0) -> None:
    healths = context.service.health(opened.entry)
    context.show(views.overview(context.words, opened.entry, opened.catalog, healths, page))


async def show_column(context: Context, opened: OpenCatalog, column_key: int) -> None:
    if column := keyed(opened.catalog.columns, column_key):
        context.show(views.one(context.words, opened.entry, opened.catalog, column))
    else:
        await list_columns(context, opened)


async def fix(
    context: Context, opened: OpenCatalog, column_key: int, choice: int, panel: int | None = None
) -> None:
    """With a `panel`, the button was under the sample card."""
    column = keyed(opened.catalog.columns, column_key)
    if choice in range(len(views.CHOICES)) and (column or column_key == views.NO_COLUMN):
        name = column.name if column else None
        submit(context, Fix(opened.entry.name, name, *views.CHOICES[choice]), panel)
    else:
        await list_columns(context, opened)


async def tune(context: Context, opened: OpenCatalog, panel: int) -> None:
    entry, healths = opened.entry, context.service.health(opened.entry)
    link = context.host.link(entry)
    context.show(tuning.screen(context.words, entry, opened.catalog, healths, link, panel))


async def take_proposal(context: Context, opened: OpenCatalog) -> None:
    if fixes := consulting.proposal(context.service, opened.entry.id):
        context.chat.write(consulting.keep_proposal(opened.entry.id, ()))
        submit(context, fixes, tuning.Panel.SUMMARY)
    else:
        await tune(context, opened, tuning.Panel.SUMMARY)


async def prompt(
    context: Context, opened: OpenCatalog, position: int, column_key: int = -1, on_card: int = False
) -> None:
    """Asks for a setting that has to be typed."""
    column, setting = (
        keyed(opened.catalog.columns, column_key),
        views.TYPED[position % len(views.TYPED)],
    )
    order = Fix(opened.entry.name, column.name if column else None, setting, "")
    context.chat.next_prompt = (CARD_PROMPT if on_card else PROMPT) + msgspec.json.encode(
        order
    ).decode()
    context.show(views.prompt(context.words, opened.entry, setting))


def awaits_text(context: Context) -> bool:
    return (context.chat.prompt or "").startswith((PROMPT, CARD_PROMPT))


def typed(context: Context) -> None:
    asked = context.chat.prompt or ""
    order = msgspec.json.decode(asked.partition(":")[2], type=Fix)
    panel = tuning.Panel.SUMMARY if asked.startswith(CARD_PROMPT) else None
    submit(context, replace(order, value=context.event.text), panel)
