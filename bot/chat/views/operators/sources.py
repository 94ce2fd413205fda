"""A source: how it is doing, and which of its columns are the other sources' too."""

import time
from collections.abc import Sequence
from datetime import timedelta

from babel.dates import format_timedelta
from markupsafe import Markup

from bot.chat.buttons import Act, button, key
from bot.chat.views.operators import channels
from bot.chat.views.text import cut, in_rows, lines
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.catalog.model import MAIN, Catalog, Role
from engine.service.catalogs.health import Health, Source, is_troubled
from engine.web.redacting import shown

SCHEDULES = (1, 6, 24, 0)  # In hours.
MOST_COLUMNS = 45


def summary(words: Words, health: Health) -> Markup:
    return words(
        "source-summary",
        mark="⚠️" if health.is_stale else "•",
        source=health.source.name,
        count=health.share.size,
        ago=_ago(words, health.source),
    )


def upkeep(words: Words, health: Health) -> list[str]:
    source = health.source
    if health.channel:
        return channels.standing(words, source, health.channel)
    parts: list[str] = [words("is-scheduled", hours=source.refresh_hours)] if source.url else []
    if source.url and source.merges:
        parts.append(words("is-merged", days=source.expire_days))
    return parts


def state(words: Words, health: Health) -> list[str]:
    source = health.source
    origin = cut(shown(source.url), 200) if source.url else words.plain("source-file")
    loaded = words("source-loaded", origin=origin, ago=_ago(words, health.source))
    parts: list[str] = [] if health.channel else ["", loaded]
    return parts + (["", _trouble(words, source)] if is_troubled(source) else [])


def controls(words: Words, source: Source) -> list[list[Button]]:
    schedules = [
        button(
            "✓ " * (hours == source.refresh_hours) + words.plain("button-schedule", hours=hours),
            Act.SCHEDULE,
            source.catalog,
            hours,
            source.id,
        )
        for hours in SCHEDULES
    ]
    own = channels.controls(words, source) if source.channel else [schedules] * bool(source.url)
    return [*own, *_verdicts(words, source)]


def one(words: Words, health: Health) -> Screen:
    source = health.source
    name = f"{source.catalog_name} · {source.name}"
    heading = words("manage-heading", name=name, count=health.share.size)
    own = [
        words.button("button-columns", Act.MATCH, source.catalog, source.id),
        words.button("button-remove-source", Act.REMOVE_SOURCE, source.catalog, source.id),
    ]
    if previous := health.share.previous:
        place = source.catalog, source.id, previous
        own.insert(1, words.button("button-rollback", Act.UNDO_SOURCE, *place))
    text = lines(heading, *upkeep(words, health), *state(words, health))
    return Screen(text, [*controls(words, source), own, _manage(words, source)])


def trouble(words: Words, source: Source) -> Screen:
    buttons = [*_verdicts(words, source), _manage(words, source)]
    return Screen(lines(_trouble(words, source)), buttons)


def matched(words: Words, health: Health, healths: Sequence[Health]) -> list[str]:
    """A line for each column that goes by another name, then the rest in brief."""
    names, theirs = health.share.names, _names_of_others(health, healths)
    shared = [own for own in health.share.readable if names[own] in theirs]
    parts: list[str] = [
        Markup("• {} → <b>{}</b>").format(cut(own, 30), cut(names[own], 30))
        for own in shared[:MOST_COLUMNS]
        if own != names[own]
    ]
    for message, headers in (
        ("match-same", [own for own in shared if own == names[own]]),
        ("match-alone", [own for own in health.share.readable if own not in shared]),
    ):
        parts += [words(message, names=cut(", ".join(headers), 300))] if headers else []
    return [words("match-heading", source=health.source.name), *parts]


def matches(
    words: Words, health: Health, healths: Sequence[Health], note: str | None = None
) -> Screen:
    source, share = health.source, health.share
    headers = sorted(share.names, key=lambda own: own not in share.readable)[:MOST_COLUMNS]
    buttons = [button(cut(x, 22), Act.MATCH, source.catalog, source.id, key(x)) for x in headers]
    text = lines(note, *matched(words, health, healths), "", words("match-how"))
    return Screen(text, [*in_rows(buttons, 3), _manage(words, source)])


def targets(
    words: Words, catalog: Catalog, health: Health, healths: Sequence[Health], header: str
) -> Screen:
    source, theirs = health.source, _names_of_others(health, healths)
    now, place = health.share.names[header], (source.catalog, source.id, key(header))
    names = [c.name for c in catalog.columns if c.name in theirs and c.role is not Role.IGNORED]
    buttons = [
        button("✓ " * (name == now) + cut(name, 22), Act.MATCH, *place, key(name))
        for name in names[:MOST_COLUMNS]
    ]
    last = [
        button("✓ " * (now not in theirs) + words.plain("button-no-match"), Act.MATCH, *place, -1),
        words.button("button-cancel", Act.MATCH, source.catalog, source.id),
    ]
    text = lines(words("match-ask", column=cut(header, 60), source=source.name))
    return Screen(text, [*in_rows(buttons, 3), last])


def _names_of_others(health: Health, healths: Sequence[Health]) -> set[str]:
    others = [x.share for x in healths if x.source.id != health.source.id]
    return {share.names[own] for share in others for own in share.readable}


def _verdicts(words: Words, source: Source) -> list[list[Button]]:
    """On a held version. One from the usual address would only come back at the next refresh."""
    if source.held is None:
        recurs = source.url and source.refresh_hours
        dismiss = words.button("button-dismiss", Act.DISMISS, source.catalog, source.id)
        return [[dismiss]] if is_troubled(source) and not recurs else []
    returns = source.held_url and source.held_url == source.url
    choices = {"button-accept": True} | ({} if returns else {"button-reject": False})
    return [
        [words.button(text, Act.ACCEPT, source.catalog, source.held, yes)]
        for text, yes in choices.items()
    ]


def _trouble(words: Words, source: Source) -> Markup:
    cause = cut(source.trouble or "", 1000) or words("source-late", ago=_ago(words, source))
    return words("trouble", name=_name(source), cause=cause)


def _name(source: Source) -> str:
    return source.catalog_name + (f" · {source.name}" if source.name != MAIN else "")


def _ago(words: Words, source: Source) -> str:
    age = timedelta(seconds=-max(time.time() - source.succeeded_at, 1))
    return format_timedelta(age, add_direction=True, locale=words.language)


def _manage(words: Words, source: Source) -> list[Button]:
    return [words.button("button-manage", Act.MANAGE, source.catalog)]
