"""What a person has asked for: the reply to a sentence, a doubt about it, and the whole list."""

from collections.abc import Callable, Iterable, Sequence

from markupsafe import Markup

from bot.chat.buttons import Act, button, key
from bot.chat.views.phrases import capitalised, limit_text, name_of, wish_text
from bot.chat.views.text import cut, joined, lines
from bot.chat.views.words import Words
from bot.events import Screen
from engine.catalog import limits
from engine.catalog.limits import Limit
from engine.catalog.model import Catalog, Column
from engine.catalog.wishes import Wish
from engine.service.chats.examples import typical
from engine.service.records import Heard, Problem

ColumnNamed = Callable[[str], Column | None]

LINE_LENGTH = 160  # Three such lines and a card still fit in a photo's caption.
MOST_LISTED = 40


def wish_key(wish: Wish) -> int:
    return key((wish.column, wish.kind.value))


def text_of(words: Words, column_named: ColumnNamed, said: Limit | Wish) -> str:
    column = column_named(said.column)
    assert column, "what is in force has a column"
    return (
        limit_text(words, column, said)
        if isinstance(said, Limit)
        else wish_text(words, column, said)
    )


def heard(
    words: Words, catalog: Catalog, column_named: ColumnNamed, found: Heard, counts: tuple[int, int]
) -> Markup | None:
    """What was understood, and what was not."""

    def line(message: str, texts: Iterable[str], separator: str = " · ") -> list[str]:
        said = list(texts)  # One long list of levels must not push a budget off the line.
        each = max(LINE_LENGTH // max(len(said), 1), 40)
        listed = cut(separator.join(cut(text, each) for text in said), LINE_LENGTH)
        return [words(message, list=listed)] if listed else []

    troubled = [problem.text for problem in found.problems[:1]]
    unread = (x for x in found.unread if not any(text and text in x for text in troubled))
    parts = [
        *line("heard-limits", (text_of(words, column_named, x) for x in found.limits)),
        *line("heard-wishes", (text_of(words, column_named, x) for x in found.wishes)),
        *line("heard-withdrawn", (text_of(words, column_named, x) for x in found.withdrawn)),
        *line("heard-unread", (words.plain("quoted", text=cut(x, 40)) for x in unread), ", "),
        *(_problem(words, catalog, column_named, problem) for problem in found.problems[:1]),
    ]
    if found.limits and counts[0]:
        parts.append(words("heard-left", count=counts[0], total=counts[1]))
    return joined(parts, "\n") if parts else None


def doubt(
    words: Words, catalog: int, text: str, options: Sequence[str], note: str | None
) -> Screen:
    buttons = [
        [button(cut(capitalised(option), 50), Act.RESOLVE, catalog, key(text), position)]
        for position, option in enumerate(options)
    ]
    asked = words("doubt-ask", text=words.plain("quoted", text=cut(text, 60)))
    return Screen(lines(note, "", asked), buttons)


def overview(
    words: Words,
    catalog: int,
    column_named: ColumnNamed,
    entries: Sequence[tuple[Limit | Wish, bool]],
    closing: Sequence[str | None],
    note: str | None = None,
) -> Screen:
    """Limits come first. Each entry says whether it can change sides."""
    parts: list[str | None] = [note] if entries else [note, words("wishes-none")]
    rows = []
    for number, (said, switches) in enumerate(entries[:MOST_LISTED], 1):
        if (heading := _heading(words, said)) not in parts:
            parts += ["", heading]
        parts.append(f"{number}. {capitalised(text_of(words, column_named, said))}")
        remove = words.plain("button-remove", number=number)
        if isinstance(said, Limit):
            switch = words.button(
                "button-soften", Act.SOFTEN, catalog, key(said.column), number=number
            )
            rows.append(
                [switch] * switches + [button(remove, Act.UNLIMIT, catalog, key(said.column), True)]
            )
        else:
            switch = words.button(
                "button-harden", Act.HARDEN, catalog, wish_key(said), number=number
            )
            rows.append([switch] * switches + [button(remove, Act.UNWISH, catalog, wish_key(said))])
    onward = [
        words.button("button-continue", Act.NEXT, catalog),
        words.button("button-top", Act.TOP, catalog),
    ]
    more = [words.button("button-add-limit", Act.LIMITS, catalog)]
    return Screen(lines(*parts, "", *closing), [*rows, more, onward])


def _heading(words: Words, said: Limit | Wish) -> str:
    if isinstance(said, Limit):
        return words("wishes-limits")
    return words("suggested", need=capitalised(said.need)) if said.need else words("wishes-wishes")


def _problem(words: Words, catalog: Catalog, column_named: ColumnNamed, problem: Problem) -> str:
    column = column_named(problem.column)
    arguments = {"label": name_of(words, column) if column else ""}
    if column and problem.code == "limit-no-number":
        example = typical(catalog, column) if column.name in catalog.cells else "5"
        arguments |= {"unit": column.unit or "none", "example": example}
    elif column and problem.code == "limit-no-level":
        common = ", ".join(str(x) for x, _ in limits.levels(catalog, column).most_common(8))
        arguments |= {"name": cut(problem.text, 40), "choices": cut(common, 120)}
    return words(problem.code, **arguments)
