"""What a load is doing, and what it did."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from bot.chat.buttons import Act, button
from bot.chat.views.operators import managing, sample, sources, tuning
from bot.chat.views.text import cut, lines
from bot.chat.views.words import Words
from bot.events import Screen
from engine.catalog.model import Catalog
from engine.service.catalogs.health import Health
from engine.service.catalogs.requests import Loaded, Progress
from engine.service.records import Entry

QUIET_SECONDS = 2.5  # Work that is over sooner needs no word of its progress.
FEW_POSTS = 10  # With fewer items, a channel needs its history more than a sample card.
FEW_ROWS = 2000  # They take no time, so their count would explain no wait.


def progress(words: Words, now: Progress) -> str:
    if now.stage in ("understanding", "saving") and now.amount < FEW_ROWS:
        return words("progress-working")
    amount = round(now.amount, 1 if now.amount < 10 else None)
    return words(f"progress-{now.stage}", amount=max(amount, 0.1), page=now.page)


def headline(words: Words, entry: Entry, healths: Sequence[Health], loaded: Loaded) -> list[str]:
    if loaded.created:
        return [words("loaded", name=entry.name, count=loaded.size)]
    if loaded.is_new_source:
        own = next(x for x in healths if x.source.name == loaded.source)
        counts = {"size": own.share.size, "twins": loaded.twins, "count": loaded.size}
        added = words("source-added", name=entry.name, source=loaded.source, **counts)
        return [added, "", *sources.matched(words, own, healths)]
    counts = {"added": loaded.added, "changed": loaded.changed, "removed": loaded.removed}
    parts: list[str] = [words("refreshed", name=entry.name, count=loaded.size, **counts)]
    if loaded.suspicion:
        parts.append(words("refresh-suspect", cause=cut(loaded.suspicion, 400)))
    return parts


def report(
    words: Words,
    entry: Entry,
    catalog: Catalog,
    healths: Sequence[Health],
    loaded: Loaded,
    link: str,
) -> Screen:
    head = headline(words, entry, healths, loaded)
    if (
        any(x.channel and x.channel.id == loaded.channel and x.channel.is_followed for x in healths)
        and loaded.size < FEW_POSTS
    ):
        screen = managing.overview(words, entry, healths, link)
        return replace(
            screen, text=lines(Markup(screen.text), "", words("channel-history", name=entry.name))
        )
    if loaded.created:
        return tuning.summary(words, entry, catalog, healths, link, head)
    standing = managing.standing(words, entry, healths, link)
    rows = managing.actions(words, entry)
    if loaded.is_new_source:
        own = next(x.source for x in healths if x.source.name == loaded.source)
        text = words.plain("button-match", source=own.name)
        rows.insert(0, [button(text, Act.MATCH, entry.id, own.id)])
    return Screen(lines(*head, *sample.cautions(words, catalog), "", *standing), rows)
