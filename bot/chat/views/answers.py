"""A person's past answers."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.buttons import Act
from bot.chat.views import items
from bot.chat.views.cards import ANSWERS
from bot.chat.views.phrases import advantage
from bot.chat.views.results import arrows
from bot.chat.views.text import lines, title
from bot.chat.views.words import Words
from bot.events import Screen
from engine.catalog.model import Column, Item
from engine.service.records import Answer, Page, PastAnswer

REMOVE = -1  # In place of a position in ANSWERS.
_OPPOSITE = {Answer.LEFT: Answer.RIGHT, Answer.RIGHT: Answer.LEFT}


def answers(
    words: Words,
    catalog: int,
    past: Sequence[PastAnswer],
    price: Column | None,
    odd: Sequence[int],
    page: Page,
) -> Screen:
    """`odd` holds the numbers of the answers that contradict the rest, on any page."""
    parts: list[str | None] = [words("answers-heading", count=page.total)]
    if odd:
        parts.append(words("answers-odd", numbers=", ".join(map(str, odd[-20:]))))
    rows = []

    def named(item: Item) -> Markup:
        facts = price and items.facts(words, item, [price])
        return title(item, 60) + (f" ({facts})" if facts else "")

    for number, question, choice, because in past:
        left, right, given = choice.left, choice.right, choice.answer
        first, second = (right, left) if given is Answer.RIGHT else (left, right)
        message = "answer-chose" if given in _OPPOSITE else f"answer-{given}"
        parts += ["", words(message, number=number, first=named(first), second=named(second))]
        if because:
            values = (item.values.get(because.name) for item in (first, second))
            parts.append(words("answer-because", reason=advantage(words, because, *values)))
        if number in odd:
            parts.append(words("answer-odd"))
        changes = {"button-remove": REMOVE}
        if given in _OPPOSITE:
            changes = {"button-flip": ANSWERS.index(_OPPOSITE[given])} | changes
        rows.append(
            [
                words.button(text, Act.AMEND, catalog, question, to, page.number, number=number)
                for text, to in changes.items()
            ]
        )
    onward = [
        words.button("button-continue", Act.NEXT, catalog),
        words.button("button-top", Act.TOP, catalog),
        words.button("button-download", Act.DOWNLOAD),
    ]
    return Screen(lines(*parts), [*rows, *arrows(words, page, Act.ANSWERS, catalog), onward])
