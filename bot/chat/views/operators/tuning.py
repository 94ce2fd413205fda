"""The taps that change a sample card's title, price, attributes and directions."""

from collections.abc import Sequence
from enum import IntEnum

from bot.chat.buttons import Act
from bot.chat.views.operators import columns, managing
from bot.chat.views.operators.columns import fix_button
from bot.chat.views.operators.sample import cautions, reading, sample_card
from bot.chat.views.text import cut, in_rows, lines
from bot.chat.views.words import Words, label
from bot.events import Button, Screen
from engine.catalog import checks as checking
from engine.catalog.model import TASTE_ROLES, Catalog, Column, Role
from engine.notation import units
from engine.service.catalogs.health import Health
from engine.service.records import Entry

MOST_REMEDIES = 4
MOST_CHOICES = 30


class Panel(IntEnum):
    """Buttons carry these numbers."""

    SUMMARY = 0
    TITLE = 1
    PRICE = 2
    ATTRIBUTES = 3
    DIRECTIONS = 4


def screen(
    words: Words, entry: Entry, catalog: Catalog, healths: Sequence[Health], link: str, panel: int
) -> Screen:
    choices = {
        Panel.TITLE: _titles,
        Panel.PRICE: _prices,
        Panel.ATTRIBUTES: _attributes,
        Panel.DIRECTIONS: _directions,
    }
    if panel not in choices:
        head = [words("manage-heading", name=entry.name, count=entry.size)]
        return summary(words, entry, catalog, healths, link, head)
    chosen = Panel(panel)
    rows = choices[chosen](words, entry, catalog, chosen)
    prompt = words(f"tune-{chosen.name.lower()}" if rows else "tune-nothing")
    text = lines(*sample_card(words, catalog), "", *reading(words, catalog), "", prompt)
    last = [
        words.button("button-done", Act.TUNE, entry.id, Panel.SUMMARY),
        words.button("button-columns", Act.COLUMNS, entry.id),
    ]
    return Screen(text, [*rows, last])


def summary(
    words: Words,
    entry: Entry,
    catalog: Catalog,
    healths: Sequence[Health],
    link: str,
    head: Sequence[str],
) -> Screen:
    lacks = {
        "currency": catalog.price and not catalog.price.unit,
        "link": not catalog.first(Role.LINK),
    }
    lacking = [setting for setting in lacks if lacks[setting]]
    tips = [words(f"lacks-{setting}") for setting in lacking]
    text = lines(
        *head,
        *managing.standing(words, entry, healths, link),
        "",
        *sample_card(words, catalog),
        "",
        *reading(words, catalog),
        *(cautions(words, catalog) or [""]),
        *tips,
    )
    panels = [
        words.button(f"button-tune-{panel.name.lower()}", Act.TUNE, entry.id, panel)
        for panel in list(Panel)[1:]
    ]
    last = [
        words.button(message, act, entry.id)
        for message, act in (
            ("button-try", Act.OPEN),
            ("button-columns", Act.COLUMNS),
            ("button-manage", Act.MANAGE),
        )
    ]
    remedies = _remedies(words, entry, catalog)[:MOST_REMEDIES]
    typed = [
        columns.typed_button(words, entry, setting, columns.NO_COLUMN, True) for setting in lacking
    ]
    rows = [*remedies, columns.rows_button(words, entry, healths, Panel.SUMMARY), typed]
    return Screen(text, [*filter(None, rows), *in_rows(panels, 2), last])


def _remedies(words: Words, entry: Entry, catalog: Catalog) -> list[list[Button]]:
    """For what looks wrong, the likeliest corrections."""
    codes, rows = {check.code for check in checking.checks(catalog)}, []
    if codes & {"no_price", "unsure_price", "few_prices"}:
        amounts = [c for c in checking.price_candidates(catalog) if not units.measures(c.unit)]
        rows += _as_role(words, entry, amounts[:2], "price", Panel.SUMMARY)
    if "same_titles" in codes:
        rows += _titles(words, entry, catalog, Panel.SUMMARY)[:2]
    if "zero_prices" in codes:
        rows.append(_zeros(words, entry, catalog, Panel.SUMMARY))
    if "two_scales" in codes:
        kinds = [column for column in catalog.attributes if column.role is Role.CATEGORY]
        kinds.sort(key=lambda column: len(catalog.cells[column.name].distinct))
        rows += _as_role(words, entry, kinds[:2], "kind", Panel.SUMMARY)
    for column in (column for column in catalog.attributes if column.doubt):
        texts = {mark: words.plain(f"decimal-{mark}") for mark in ("point", "comma")}
        rows.append(
            [
                fix_button(
                    f"{cut(column.name, 14)}: {text}", entry, column, "decimal", mark, Panel.SUMMARY
                )
                for mark, text in texts.items()
            ]
        )
    return rows


def _titles(words: Words, entry: Entry, catalog: Catalog, panel: Panel) -> list[list[Button]]:
    return _as_role(words, entry, checking.title_candidates(catalog), "title", panel)


def _prices(words: Words, entry: Entry, catalog: Catalog, panel: Panel) -> list[list[Button]]:
    rows = _as_role(words, entry, checking.price_candidates(catalog), "price", panel)
    if catalog.price:
        rows.append(_zeros(words, entry, catalog, panel))
        text = words.plain("button-no-price")
        rows.append([fix_button(text, entry, catalog.price, "role", "number", panel)])
    return rows


def _zeros(words: Words, entry: Entry, catalog: Catalog, panel: Panel) -> list[Button]:
    return [
        fix_button(words.plain(f"zero-{meaning}"), entry, catalog.price, "zero", meaning, panel)
        for meaning in ("missing", "real")
    ]


def _as_role(
    words: Words, entry: Entry, candidates: Sequence[Column], role: str, panel: Panel
) -> list[list[Button]]:
    rows = []
    for column in candidates:
        name, example = cut(column.name, 18), cut(next(iter(column.samples), "…"), 16)
        text = words.plain(f"button-as-{role}", column=name, example=example)
        rows.append([fix_button(text, entry, column, "role", role, panel)])
    return rows


def _attributes(words: Words, entry: Entry, catalog: Catalog, panel: Panel) -> list[list[Button]]:
    on = [column for column in catalog.attributes if not column.is_price]
    off = [c for c in catalog.columns if c.read_as in TASTE_ROLES and not c.part_of]
    shown = {column.name for column in [*on, *off][:MOST_CHOICES]}
    buttons = [
        fix_button(
            "✓ " * (not column.read_as) + label(column, 20),
            entry,
            column,
            "role",
            column.read_as or Role.IGNORED,
            panel,
        )
        for column in catalog.columns  # In file order, so that a tap moves no button.
        if column.name in shown
    ]
    return in_rows(buttons, 2)


def _directions(words: Words, entry: Entry, catalog: Catalog, panel: Panel) -> list[list[Button]]:
    """A tap on the ticked one clears it."""

    def choice(column: Column, way: str, sign: int) -> Button:
        is_on, is_flag = column.direction == sign, column.role is Role.YES_NO
        word = words.value(column, sign > 0) if is_flag else words.plain(f"button-way-{way}")
        text = f"{'✓ ' * is_on}{label(column, 16)}: {word}"
        return fix_button(text, entry, column, "direction", "none" if is_on else way, panel)

    directed = [c for c in catalog.attributes if c.has_order and not c.is_price]
    return [[choice(c, "less", -1), choice(c, "more", 1)] for c in directed[:MOST_CHOICES]]
