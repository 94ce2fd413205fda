"""How a catalog presents itself, and what its customers do."""

from collections.abc import Mapping

from babel import Locale
from markupsafe import Markup

from bot.chat.buttons import Act, button
from bot.chat.views.text import cut, lines
from bot.chat.views.words import LANGUAGES, Words
from bot.events import Screen
from engine.catalog.model import Column
from engine.service.records import Entry
from engine.service.shops.demand import Demand, KindDemand

TYPED = ("title", "greeting")  # A button carries the position.
MOST_KINDS = 12
MOST_KIND_LINKS = 30
MOST_UNMET = 8


def settings(words: Words, entry: Entry) -> list[str]:
    return [
        words("front-heading", name=entry.name),
        words("front-title", text=entry.label),
        words(
            "front-greeting",
            text=entry.greeting or words("greeting", name=entry.label, count=entry.size),
        ),
        words("front-language", text=_name(entry.language or LANGUAGES[0])),
        words(f"front-questions-{'on' if entry.takes_questions else 'off'}"),
    ]


def front(words: Words, entry: Entry, link: str, kind_links: Mapping[str, str]) -> Screen:
    language = entry.language or LANGUAGES[0]
    switch = "off" if entry.takes_questions else "on"
    links = [f"{cut(kind, 30)}: {url}" for kind, url in kind_links.items()][:MOST_KIND_LINKS]
    text = lines(
        *settings(words, entry),
        "",
        words("front-link", link=link),
        *([words("front-kind-links"), *links] if links[1:] else []),
    )
    buttons = [
        [
            words.button(f"button-front-{x}", Act.FRONT_PROMPT, entry.id, at)
            for at, x in enumerate(TYPED)
        ],
        [
            button("✓ " * (x == language) + _name(x), Act.FRONT_SPEAK, entry.id, at)
            for at, x in enumerate(LANGUAGES)
        ],
        [words.button(f"button-questions-{switch}", Act.FRONT_ASKING, entry.id, switch == "on")],
        [words.button("button-done", Act.MANAGE, entry.id)],
    ]
    return Screen(text, buttons)


def prompt(words: Words, entry: Entry, field: str, note: str | None = None) -> Screen:
    cancel = words.button("button-cancel", Act.FRONT, entry.id)
    return Screen(lines(note, words(f"front-ask-{field}")), [[cancel]])


def stats(
    words: Words, entry: Entry, demand: Demand, price: Column | None, *, has_kinds: bool
) -> Screen:
    parts: list[str] = [
        words("stats", name=entry.label, items=entry.size, **demand.totals._asdict())
    ]
    if demand.wanted:
        wanted = (
            f"{at}. {cut(title, 70)} ({count})"
            for at, (title, count) in enumerate(demand.wanted, 1)
        )
        parts += ["", words("demand-wanted"), *wanted]
    if demand.kinds:
        parts += ["", words("demand-heading")]
    for found in demand.kinds[:MOST_KINDS]:
        name = cut(found.kind, 40) or words.plain("demand-no-kind")
        parts += [
            *[Markup("<b>{}</b>").format(name)] * has_kinds,
            *_of_kind(words, found, price),
            "",
        ]
    buttons = [
        words.button("button-audience", Act.AUDIENCE, entry.id),
        words.button("button-manage", Act.MANAGE, entry.id),
    ]
    return Screen(lines(*parts), [buttons])


def _of_kind(words: Words, found: KindDemand, price: Column | None) -> list[str]:
    parts: list[str] = [
        words(f"demand-{step}", counts=" / ".join(map(words.amount, counts)))
        for step, counts in found.people.items()
    ]
    if price and found.budgets:
        low, usual, high = (words.value(price, amount) for amount in found.budgets)
        parts.append(
            words("demand-budget", amount=usual if low == high else f"{usual} ({low}–{high})")
        )
    if found.unmet:
        listed = ", ".join(f"{wish} ({people})" for wish, people in found.unmet[:MOST_UNMET])
        parts.append(words("demand-unmet", list=listed))
    return parts


def _name(language: str) -> str:
    return str(Locale(language).language_name).capitalize()
