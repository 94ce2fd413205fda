"""A language model's suggestions, each with a button that removes it."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat.buttons import Act, button
from bot.chat.views.phrases import capitalised
from bot.chat.views.text import cut, in_rows, lines
from bot.chat.views.wishes import ColumnNamed, text_of, wish_key
from bot.chat.views.words import Words
from bot.events import Screen
from engine.catalog.wishes import Wish


def suggestions(
    words: Words,
    catalog: int,
    column_named: ColumnNamed,
    wishes: Sequence[Wish],
    note: str | None = None,
    *,
    is_edit: bool = False,
) -> Screen:
    """After an edit, a list further down is out of date, so a button brings a new one."""
    texts = {wish: capitalised(text_of(words, column_named, wish)) for wish in wishes}
    parts = [note]
    for need, its in groupby(wishes, lambda wish: wish.need):
        parts += ["", words("suggested", need=capitalised(need)), *(f"• {texts[x]}" for x in its)]
    buttons = [
        button("✖ " + cut(text.partition(" (")[0], 24), Act.UNSUGGEST, catalog, wish_key(wish))
        for wish, text in texts.items()
    ]
    top = [words.button("button-top", Act.TOP, catalog, 0, True)] * is_edit
    closing = words("suggested-how" if wishes else "suggested-none")
    return Screen(lines(*parts, "", closing), [*in_rows(buttons, 2), *filter(None, [top])])
