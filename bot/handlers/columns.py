"""/columns: seeing and correcting how a file was read."""

from dataclasses import replace

import msgspec

from bot.handlers.common import keyed
from bot.operations.jobs import submit
from bot.turn import Turn
from bot.views import columns as views
from engine.service.orders import Fix
from engine.service.shelf import Stock

PROMPT = "fix:"


async def list_columns(turn: Turn, stock: Stock, page: int = 0) -> None:
    turn.show(views.overview(turn.words, stock.entry, stock.catalog, page))


async def show_column(turn: Turn, stock: Stock, column_key: int) -> None:
    column = keyed(stock.catalog.columns, column_key)
    turn.show(
        views.corrected(
            turn.words, stock.entry, stock.catalog, column.name if column else None, done=False
        )
    )


async def fix(turn: Turn, stock: Stock, column_key: int, choice: int) -> None:
    column = keyed(stock.catalog.columns, column_key)
    if column and choice in range(len(views.CHOICES)):
        submit(turn, fix=Fix(stock.entry.name, column.name, *views.CHOICES[choice]))
        turn.toast("toast-applying")
    else:
        await list_columns(turn, stock)


async def prompt(turn: Turn, stock: Stock, position: int, column_key: int = -1) -> None:
    """Asks for a setting that has to be typed."""
    column, setting = (
        keyed(stock.catalog.columns, column_key),
        views.TYPED[position % len(views.TYPED)],
    )
    order = Fix(stock.entry.name, column.name if column else None, setting, "")
    turn.chat = turn.chat._replace(prompt=PROMPT + msgspec.json.encode(order).decode())
    turn.show(views.prompt(turn.words, stock.entry, setting))


def awaits_text(turn: Turn) -> bool:
    return (turn.prompt or "").startswith(PROMPT)


def typed(turn: Turn) -> None:
    order = msgspec.json.decode((turn.prompt or "").removeprefix(PROMPT), type=Fix)
    submit(turn, fix=replace(order, value=turn.event.text))
