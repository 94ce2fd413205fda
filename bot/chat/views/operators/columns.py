"""How each column was understood, and the buttons that correct it."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from bot.chat.buttons import Act, button, key
from bot.chat.views.text import cut, in_rows, joined, lines
from bot.chat.views.words import Words, label
from bot.events import Button, Screen
from engine.catalog.model import Catalog, Column, Role
from engine.service.catalogs.health import Health
from engine.service.records import Entry

PAGE_SIZE = 15
MOST_SOURCES = 20  # On one screen.
# A button carries a position in one of these, so new entries go at the end.
CHOICES = (
    ("decimal", "point"),
    ("decimal", "comma"),
    ("direction", "less"),
    ("direction", "none"),
    ("direction", "more"),
    ("role", "price"),
    ("role", "kind"),
    *(("role", role.value) for role in Role if role is not Role.TEXT),
    ("zero", "real"),
    ("zero", "missing"),
    ("rows", "all"),
    ("rows", "offered"),
    ("role", Role.TEXT.value),
)
NO_COLUMN = -1  # In place of a key, for a setting of the whole catalog.
TYPED = ("label", "unit", "link", "currency")


def summary(words: Words, catalog: Catalog, column: Column) -> Markup:
    """One line: the role, what else is known, and two values as read (or why it is ignored)."""
    traits: list[str] = [words(f"role-{_role(column).replace('/', '-')}")]
    if column.role is not Role.IGNORED:
        traits += [cut(column.unit, 16)] if column.unit else []
        if column.direction:
            traits.append(words("direction-more" if column.direction > 0 else "direction-less"))
    samples = "; ".join(_samples(words, catalog, column))
    line = Markup("• <b>{}</b>: {}").format(cut(column.name, 30), joined(traits))
    return line + Markup(" — <i>{}</i>").format(samples) if samples else line


def overview(
    words: Words,
    entry: Entry,
    catalog: Catalog,
    healths: Sequence[Health],
    page: int,
    note: str | None = None,
) -> Screen:
    ordered = in_use_first(catalog)
    pages = in_rows(ordered, PAGE_SIZE)
    page = max(0, min(page, len(pages) - 1))
    parts = [note, words("columns-heading", name=entry.name, count=len(ordered))]
    for unused, group in groupby(pages[page], lambda column: column.role is Role.IGNORED):
        parts += ["", words("columns-unused" if unused else "columns-in-use")]
        parts += [summary(words, catalog, column) for column in group]
    buttons = [button(cut(c.name, 22), Act.COLUMN, entry.id, key(c.name)) for c in pages[page]]
    arrows = [
        words.button(message, Act.COLUMNS, entry.id, to)
        for message, to in (("button-previous", page - 1), ("button-more", page + 1))
        if to in range(len(pages))
    ]
    matches = [
        words.button("button-match", Act.MATCH, entry.id, x.source.id, source=x.source.name)
        for x in healths[1:MOST_SOURCES]
    ]
    last = [
        words.button("button-sample", Act.TUNE, entry.id, 0),
        words.button("button-done", Act.MANAGE, entry.id),
    ]
    typed = [typed_button(words, entry, setting) for setting in ("link", "currency")]
    rows = [*in_rows(buttons, 3), arrows, *in_rows(matches, 2), rows_button(words, entry, healths)]
    return Screen(lines(*parts), [*filter(None, rows), typed, last])


def corrected(
    words: Words, entry: Entry, catalog: Catalog, healths: Sequence[Health], name: str | None
) -> Screen:
    """One column's screen or, for a setting of the whole catalog, the list."""
    note = words("columns-saved")
    if column := next((column for column in catalog.columns if column.name == name), None):
        return one(words, entry, catalog, column, note)
    return overview(words, entry, catalog, healths, 0, note)


def one(
    words: Words, entry: Entry, catalog: Catalog, column: Column, note: str | None = None
) -> Screen:
    text = lines(
        note,
        summary(words, catalog, column),
        words("column-label", label=label(column, 40)),
        words("column-cells", cells=" | ".join(cut(x, 60) for x in column.samples))
        if column.samples
        else None,
        column.doubt and f"❓ {cut(column.doubt, 300)}",
        "",
        words("column-how"),
    )
    now = {
        "role": _role(column),
        "direction": ("none", "more", "less")[column.direction],
        "decimal": {".": "point", ",": "comma"}.get(column.decimal or "")
        if not column.doubt
        else None,
    }
    rows = in_rows(choices(words, entry, column, "role", now["role"]), 3)
    if column.has_order:
        rows.append(choices(words, entry, column, "direction", now["direction"]))
    if column.role is Role.NUMBER:
        rows.append(choices(words, entry, column, "decimal", now["decimal"]))
        rows.append(choices(words, entry, column, "zero", "real" if column.real_zero else None))
    settings = ("label", "unit") if column.role is Role.NUMBER else ("label",)
    rows.append([typed_button(words, entry, setting, key(column.name)) for setting in settings])
    return Screen(text, [*rows, [words.button("button-columns", Act.COLUMNS, entry.id)]])


def choices(
    words: Words, entry: Entry, column: Column, setting: str, now: str | None
) -> list[Button]:
    texts = {
        value: "✓ " * (value == now) + words.plain(f"{setting}-{value.replace('/', '-')}")
        for of, value in CHOICES
        if of == setting
    }
    return [fix_button(text, entry, column, setting, value) for value, text in texts.items()]


def fix_button(
    text: str, entry: Entry, column: Column | None, setting: str, value: str, *panel: int
) -> Button:
    column_key = key(column.name) if column else NO_COLUMN
    return button(text, Act.FIX, entry.id, column_key, CHOICES.index((setting, value)), *panel)


def rows_button(words: Words, entry: Entry, healths: Sequence[Health], *panel: int) -> list[Button]:
    """Brings back the rows that a guess left out, or takes that back."""
    if count := sum(x.share.left_out for x in healths):
        text = words.plain("button-rows-all", count=count)
        return [fix_button(text, entry, None, "rows", "all", *panel)]
    if any(x.share.has_all_rows for x in healths):
        text = words.plain("button-rows-offered")
        return [fix_button(text, entry, None, "rows", "offered", *panel)]
    return []


def prompt(words: Words, entry: Entry, setting: str) -> Screen:
    cancel = words.button("button-cancel", Act.COLUMNS, entry.id)
    return Screen(lines(words(f"prompt-{setting}")), [[cancel]])


def in_use_first(catalog: Catalog) -> list[Column]:
    return sorted(catalog.columns, key=lambda column: column.role is Role.IGNORED)


def _role(column: Column) -> str:
    if column.role is Role.IGNORED:
        return column.role.value
    return "price" if column.is_price else "kind" if column.is_kind else column.role.value


def _samples(words: Words, catalog: Catalog, column: Column) -> Sequence[str]:
    if column.role is Role.IGNORED:
        about = cut(column.about or "", 40)
        return [words(f"note-{column.note}", about=about)] if column.note else []
    values = [value for value in catalog.cells[column.name].distinct[:3] if value is not None]
    return list(dict.fromkeys(words.value(column, value, 24) for value in values[:2]))


def typed_button(words: Words, entry: Entry, setting: str, *numbers: int) -> Button:
    return words.button(f"button-{setting}", Act.PROMPT, entry.id, TYPED.index(setting), *numbers)
