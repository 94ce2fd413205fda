"""The question card, and any two items side by side."""

from collections.abc import Sequence
from html import escape  # Quicker than markupsafe's, which makes an object.
from itertools import zip_longest

from markupsafe import Markup

from bot.chat.buttons import Act, button
from bot.chat.views.items import written
from bot.chat.views.phrases import advantage, capitalised, having, in_sentence, name_of
from bot.chat.views.text import CAPTION_LENGTH, MESSAGE_LENGTH, cut, length, lines, title
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.catalog.model import Column, Item
from engine.catalog.own_columns import MENTIONS, shown_as
from engine.service.chats.asking import OpenCard
from engine.service.records import Answer

ANSWERS = tuple(Answer)  # A button carries the position.
BAR_LENGTH = 10
REASON_LENGTH = 24  # Two such buttons fit across a phone.


def question(
    words: Words,
    catalog: int,
    card: OpenCard,
    columns: Sequence[Column],
    *,
    number: int,
    progress: float,
    can_undo: bool,
    with_photos: bool,
    note: str | None = None,
) -> Screen:
    """`columns` are all that could be shown, most important first."""
    (a, b), names = card.items, card.layout.lines
    by_name = {column.name: column for column in columns}
    differing = [c for c in columns if a.values.get(c.name) != b.values.get(c.name)]
    drawn = [by_name[name] for name in dict.fromkeys(map(shown_as, names or ())) if name in by_name]
    shown = differing if names is None else [c for c in drawn if c != MENTIONS or c in differing]
    filled = int(progress * BAR_LENGTH)
    footer = words("card-progress", bar="▰" * filled + "▱" * (BAR_LENGTH - filled), number=number)
    most = CAPTION_LENGTH if with_photos else MESSAGE_LENGTH
    # The answer is about every line, so a crowded card gets terser, not shorter.
    for width in (30, 22, 16, 10):
        parts = [*comparison(words, a, b, shown, width), "", footer]
        if length(lines(note, "", *parts, most=10**6)) <= most:
            break
    else:
        note = None
    text = lines(note, "", *parts, most=most)

    def answer(given: Answer, text: str = "", *reason: int) -> Button:
        text = text or words.plain(f"button-{given}")
        return button(text, Act.ANSWER, catalog, card.question, ANSWERS.index(given), *reason)

    sides = ((Answer.LEFT, "A", a, b), (Answer.RIGHT, "B", b, a))
    reasons = [
        [
            answer(given, f"{side}: {text}", at)
            for at, text in _reasons(words, by_name, offered, own, other)
        ]
        for (given, side, own, other), offered in zip(sides, card.layout.reasons, strict=True)
    ]
    last_row = [words.button("button-undo", Act.UNDO, catalog, card.question)] * can_undo
    if set(differing) - set(shown):
        last_row.append(words.button("button-all-lines", Act.ALL_LINES, catalog, card.question))
    buttons = [
        [answer(Answer.LEFT), answer(Answer.RIGHT)],
        *([reason for reason in row if reason] for row in zip_longest(*reasons)),
        [answer(Answer.SAME), answer(Answer.NEITHER), answer(Answer.SKIP)],
        [*last_row, words.button("button-top", Act.TOP, catalog)],
    ]
    return Screen(text, buttons, photos=(a.photo, b.photo) if with_photos else ())


def comparison(
    words: Words, a: Item, b: Item, columns: Sequence[Column], width: int = 30
) -> list[str]:
    """The question, both titles, and a line for each column."""
    titles = (title(item, max(width * 2, 40)) for item in (a, b))
    heads = [Markup(f"{side} {name}") for side, name in zip("🅰🅱", titles, strict=True)]
    return [
        words("card-question"),
        *heads,
        *[""] * bool(columns),
        *_lines(words, a, b, columns, width),
    ]


def side_by_side(words: Words, a: Item, b: Item, columns: Sequence[Column]) -> list[str]:
    """A line for each difference, and one for all that is the same."""
    differing = [c for c in columns if a.values.get(c.name) != b.values.get(c.name)]
    known = (c for c in columns if c not in differing and a.values.get(c.name) not in (None, ()))
    same = cut(", ".join(in_sentence(name_of(words, column)) for column in known), 120)
    return [*_lines(words, a, b, differing, 40), *[words("side-same", what=same)] * bool(same)]


def _lines(words: Words, a: Item, b: Item, columns: Sequence[Column], width: int) -> list[str]:
    found: list[str] = []
    both, versus = words.plain("card-both"), words.plain("card-versus")
    for column in columns:
        left, right = a.values.get(column.name), b.values.get(column.name)
        name = capitalised(name_of(words, column, max(width * 2 // 3, 12)))
        differs = left != right and column.name != MENTIONS.name
        if differs and isinstance(left, tuple) and isinstance(right, tuple):
            left, right = _only(left, right), _only(right, left)
        first, second = words.value(column, left, width), words.value(column, right, width)
        if column.is_price and (a.is_from or b.is_from):
            left, right = first, second = tuple(written(words, x, column, width) for x in (a, b))
        rest = f"<i>({both})</i>" if left == right else f"<i>{versus}</i> {escape(second)}"
        found.append(Markup(f"<b>{escape(name)}</b>: {escape(first)} {rest}"))
    return found


def _reasons(
    words: Words, columns: dict[str, Column], offered: Sequence[str], own: Item, other: Item
) -> list[tuple[int, str]]:
    """Each with its number among those offered. Two that would read alike name their columns."""
    known = {
        at: columns[name] for at, name in enumerate(map(shown_as, offered), 1) if name in columns
    }
    if not _only(*(item.values.get(MENTIONS.name, ()) for item in (own, other))):
        known = {at: column for at, column in known.items() if column != MENTIONS}
    texts = {
        at: advantage(words, c, own.values.get(c.name), other.values.get(c.name))
        for at, c in known.items()
    }
    alike = [at for at, text in texts.items() if list(texts.values()).count(text) > 1]
    texts |= {at: having(words, known[at], own.values.get(known[at].name)) for at in alike}
    return [(at, cut(text, REASON_LENGTH)) for at, text in texts.items()]


def _only(tags: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(tag for tag in tags if tag not in others)
