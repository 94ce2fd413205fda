"""An operator's screens for one catalog."""

from collections.abc import Sequence

from bot.chat.buttons import Act, button
from bot.chat.views.opening import MOST_BUTTONS
from bot.chat.views.operators import channels, sources
from bot.chat.views.operators.columns import MOST_SOURCES
from bot.chat.views.text import CAPTION_LENGTH, cut, in_rows, lines
from bot.chat.views.words import Words
from bot.events import Attachment, Button, Screen
from engine.service.catalogs.audience import Audience
from engine.service.catalogs.health import Health
from engine.service.records import Entry


def standing(words: Words, entry: Entry, healths: Sequence[Health], link: str) -> list[str]:
    """Who can open the catalog, and how it is kept fresh."""
    message = "is-listed" if entry.listed else "is-link-only"
    access = words("is-for-subscribers" if entry.subscribers_of else message, link=link)
    if len(healths) == 1:
        return [access, *sources.upkeep(words, healths[0])]
    return [access, "", *(sources.summary(words, x) for x in healths[:MOST_SOURCES])]


def actions(words: Words, entry: Entry) -> list[list[Button]]:
    listing = "button-make-link-only" if entry.listed else "button-make-listed"
    second = [words.button(listing, Act.LISTING, entry.id, not entry.listed)]
    if entry.previous:
        second.append(words.button("button-rollback", Act.ROLLBACK, entry.id, entry.version))
    first = [
        words.button("button-try", Act.OPEN, entry.id),
        words.button("button-columns", Act.COLUMNS, entry.id),
        words.button("button-stats", Act.STATS, entry.id),
    ]
    return [first, second]


def overview(words: Words, entry: Entry, healths: Sequence[Health], link: str) -> Screen:
    parts = [
        words("manage-heading", name=entry.name, count=entry.size),
        *standing(words, entry, healths, link),
    ]
    rows = actions(words, entry)
    if len(healths) == 1:
        parts += sources.state(words, healths[0])
        rows += sources.controls(words, healths[0].source)
    else:
        names = [button(x.source.name, Act.SOURCE, entry.id, x.source.id) for x in healths]
        rows += in_rows(names[:MOST_BUTTONS], 3)
    followed = (x.source for x in healths if x.channel and x.channel.is_followed)
    rows += channels.audience(words, entry, next(followed, None))
    rows.append([words.button("button-front", Act.FRONT, entry.id)])
    rows.append([words.button("button-drop", Act.DROP, entry.id)])
    return Screen(lines(*parts), rows)


def which(words: Words, entries: Sequence[Entry], act: Act, *, known: bool) -> Screen:
    buttons = [
        [button(entry.name, act, entry.id, *[entry.version] * (act is Act.ROLLBACK))]
        for entry in entries[:MOST_BUTTONS]
    ]
    return Screen(
        lines(None if known else words("catalog-unknown"), words("which-catalog")), buttons
    )


def done(words: Words, entry: Entry, *parts: str | None) -> Screen:
    return Screen(lines(*parts), [[words.button("button-manage", Act.MANAGE, entry.id)]])


def audience(words: Words, entry: Entry, found: Audience, chart: Attachment | None) -> Screen:
    wanted = [
        f"{number}. {cut(title, 70)} ({count / found.sampled:.0%})"
        for number, (title, count) in enumerate(found.wanted, 1)
    ]
    text = lines(
        words("manage-heading", name=entry.label, count=entry.size),
        "",
        words("stats-wanted", count=found.sampled) if wanted else words("stats-too-early"),
        *wanted,
        most=CAPTION_LENGTH,
    )
    return Screen(text, done(words, entry).buttons, picture=chart)
