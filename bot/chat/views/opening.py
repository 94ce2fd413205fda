"""Choosing a catalog, a kind, and saying what one wants."""

from collections.abc import Sequence

from bot.chat.buttons import Act, button, key
from bot.chat.views.limits import MILLI
from bot.chat.views.lists import lists_button
from bot.chat.views.phrases import capitalised, example_line, wish_text
from bot.chat.views.text import cut, in_rows, lines
from bot.chat.views.wishes import wish_key
from bot.chat.views.words import Words
from bot.events import Screen
from engine.catalog.model import Column
from engine.catalog.wishes import Wish
from engine.service.records import Entry

MOST_BUTTONS = 60


def catalogs(
    words: Words, entries: Sequence[Entry], note: str | None, *, may_make_list: bool
) -> Screen:
    if not entries:
        help_button = words.button("button-help", Act.HELP)
        if may_make_list:
            return Screen(lines(note, words("list-offer")), [[lists_button(words)], [help_button]])
        return Screen(lines(note, words("catalogs-none")), [[help_button]])
    buttons = [
        [words.button("button-catalog", Act.OPEN, entry.id, name=entry.label, count=entry.size)]
        for entry in entries[:MOST_BUTTONS]
    ]
    more = words("catalogs-more") if len(entries) > MOST_BUTTONS else None
    return Screen(lines(note, words("catalogs-choose"), more), buttons)


def kinds(
    words: Words,
    catalog: int,
    sizes: Sequence[tuple[str, int]],
    note: str | None,
    closing: str | None,
) -> Screen:
    buttons = [
        button(f"{cut(kind, 28)} · {words.amount(size)}", Act.KIND, catalog, key(kind))
        for kind, size in sizes[:MOST_BUTTONS]
    ]
    more = words("kind-more") if len(sizes) > MOST_BUTTONS else None
    rows = [buttons[:1], *in_rows(buttons[1:], 2)]
    return Screen(lines(note, "", words("kind-ask"), more, closing), rows)


def sentence(
    words: Words,
    catalog: int,
    example: str,
    usual: Sequence[tuple[Column, Wish, bool]],
    price: Column | None,
    budgets: Sequence[float],
    *,
    has_places: bool,
    kinds: Sequence[str],
    note: str | None,
    closing: str | None,
) -> Screen:
    """`usual` holds the wishes to offer, and whether each is chosen."""
    wishes = [
        button(
            "✓ " * chosen + cut(capitalised(wish_text(words, column, wish)), 24),
            Act.USUAL_WISH,
            catalog,
            wish_key(wish),
            not chosen,
        )
        for column, wish, chosen in usual
    ]
    amounts = [
        button(f"≤ {words.value(price, amount)}", Act.BUDGET, catalog, round(amount * MILLI))
        for amount in budgets
        if price
    ]
    onward = "button-continue" if any(chosen for *_, chosen in usual) else "button-just-ask"
    text = lines(
        note,
        "",
        cut(", ".join(kinds), 60) or None,
        words("sentence-ask"),
        example_line(words, example),
        "",
        words("sentence-pin") if has_places else None,
        words("sentence-or-tap") if wishes and amounts else None,
        closing,
    )
    skip = [words.button(onward, Act.NEXT, catalog)]
    return Screen(text, [skip, *in_rows(wishes, 2), *in_rows(amounts, 3)])
