"""Must-haves: the list, one column's choices, and what to loosen."""

from collections.abc import Sequence

from bot.chat.buttons import Act, button, key
from bot.chat.views.phrases import example_line, limit_text, name_of, threshold
from bot.chat.views.text import cut, in_rows, lines
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.catalog import own_columns
from engine.catalog.limits import Limit, Limits, best_to_loosen
from engine.catalog.model import Catalog, Column, Value

MILLI = 1000  # A button carries an amount in thousandths.
MOST_COLUMNS = 36
MOST_LEVELS = 24


def describe(words: Words, catalog: Catalog, limit: Limit) -> str:
    column = own_columns.column_named(catalog, limit.column)
    assert column, "a limit in force has a column"
    return limit_text(words, column, limit)


def status(words: Words, catalog: Catalog, limits: Limits, left: int) -> list[str]:
    stated = [f"• {describe(words, catalog, limit)}" for limit in limits]
    return [*stated, words("limits-left", count=left, total=len(catalog))]


def advice(words: Words, catalog: Catalog, limits: Limits) -> str:
    """For when nothing is left."""
    if not len(catalog):
        return words("catalog-empty")
    if tightest := best_to_loosen(catalog, limits):
        return words(
            "limits-loosen", limit=describe(words, catalog, tightest[0]), count=tightest[1]
        )
    return words("limits-all-hidden")


def overview(
    words: Words, catalog_id: int, catalog: Catalog, limits: Limits, left: int, example: str
) -> Screen:
    text = lines(
        words("limits-heading" if limits else "limits-none"),
        *status(words, catalog, limits, left),
        "",
        words("limits-how") if left else advice(words, catalog, limits),
        example_line(words, example),
    )
    removals = [
        [
            button(
                f"✕ {cut(describe(words, catalog, x), 40)}", Act.UNLIMIT, catalog_id, key(x.column)
            )
        ]
        for x in limits[:MOST_COLUMNS]
    ]
    columns = [
        button(name_of(words, column, 18), Act.LIMIT, catalog_id, key(column.name))
        for column in sorted(catalog.facts, key=lambda column: not column.is_price)[:MOST_COLUMNS]
    ]
    onward = [
        words.button("button-continue", Act.NEXT, catalog_id),
        words.button("button-top", Act.TOP, catalog_id),
    ]
    return Screen(text, [*removals, *in_rows(columns, 3), onward])


def thresholds(
    words: Words, catalog: int, column: Column, amounts: Sequence[float], status: Sequence[str]
) -> Screen:
    # With a known direction, only one kind of limit makes sense: nobody asks for high mileage.
    sides = [side for side in (-1, 1) if side != -column.direction]
    buttons = [
        button(
            f"{'≥' if side > 0 else '≤'} {threshold(words, column, amount)}",
            Act.BOUND,
            catalog,
            key(column.name),
            side,
            round(amount * MILLI),
        )
        for side in sides
        for amount in amounts
    ]
    return _choices(words, catalog, column, "limit-ask-number", in_rows(buttons, 3), status)


def levels(
    words: Words,
    catalog: int,
    column: Column,
    sizes: Sequence[tuple[Value, int]],
    chosen: Sequence[Value],
    status: Sequence[str],
) -> Screen:
    buttons = [
        button(
            f"{'✓ ' * (level in chosen)}{words.value(column, level, 20)} · {words.amount(size)}",
            Act.LEVEL,
            catalog,
            key(column.name),
            key(level),
            level not in chosen,
        )
        for level, size in sizes[:MOST_LEVELS]
    ]
    return _choices(words, catalog, column, "limit-ask-levels", in_rows(buttons, 2), status)


def pin(words: Words, catalog: int, column: Column, status: Sequence[str]) -> Screen:
    return _choices(words, catalog, column, "limit-ask-pin", [], status)


def _choices(
    words: Words,
    catalog: int,
    column: Column,
    ask: str,
    rows: list[list[Button]],
    status: Sequence[str],
) -> Screen:
    last_row = [
        words.button("button-no-limit", Act.UNLIMIT, catalog, key(column.name)),
        words.button("button-done", Act.LIMITS, catalog),
    ]
    return Screen(lines(words(ask, label=name_of(words, column)), "", *status), [*rows, last_row])
