"""An alert, and the settings for alerts."""

from collections.abc import Sequence

from markupsafe import Markup, escape

from bot.chat.buttons import Act, button
from bot.chat.views import results
from bot.chat.views.items import Place, facts, mark_buttons, remarks
from bot.chat.views.text import CAPTION_LENGTH, MESSAGE_LENGTH, cut, in_rows, length, lines, linked
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.catalog.model import Column
from engine.catalog.own_columns import place_of
from engine.service.alerts.composing import MOST_EXPLAINED, Alert, Happening
from engine.service.alerts.settings import EVERY_MATCH, TOPS
from engine.service.records import Listing, Subscription

MOST_APART = 3
MOST_OPENED = 20  # The items of a long digest that get a button.
QUIET_HOURS = ((0, 0), (22, 8), (23, 7), (0, 9))


def alerts(words: Words, found: Alert) -> list[Screen]:
    """A message with its photo for each of a few items, or one digest."""
    count = len(found.listings)
    if count <= MOST_APART:
        return [_in_full(words, found, [at]) for at in range(count)]
    return [
        _in_full(words, found, range(count)) if count <= MOST_EXPLAINED else _brief(words, found)
    ]


def _in_full(words: Words, found: Alert, which: Sequence[int]) -> Screen:
    catalog, listings, rows = found.entry.id, [found.listings[at] for at in which], []
    for number, listing in enumerate(listings, 1):
        row = mark_buttons(words, catalog, listing.id, listing.mark, Place.ALERT)
        row.append(words.button("button-only-details", Act.DETAILS, catalog, listing.id, 0, True))
        rows.append([Button(f"{number} · {b.label}", b.data) for b in row] if listings[1:] else row)
    heading = words("alert-heading", name=found.entry.label, count=len(listings))
    news = [
        _news(words, found, found.listings[at], found.ranks[at], found.happenings[at])
        for at in which
    ]
    photos = (listings[0].item.photo,) if listings[0].item.photo and not listings[1:] else ()
    first = 1 if listings[1:] else None  # A typed "save 1" is about the ranking, not this item.
    parts = [heading, *results.listed(words, listings, _besides_places(found), first, news)]
    if not photos and length(lines(*parts, most=10**6)) > MESSAGE_LENGTH:
        return _brief(words, found)
    text = lines(*parts, most=CAPTION_LENGTH if photos else MESSAGE_LENGTH)
    return Screen(text, [*rows, _last_row(words, catalog)], photos)


def _brief(words: Words, found: Alert) -> Screen:
    """A line for each item, which starts with its rank. Whatever else fits follows its title."""
    catalog, listings = found.entry.id, found.listings
    parts: list[str] = [
        words("alert-digest", name=found.entry.label, count=len(listings), total=found.total)
    ]
    width = (MESSAGE_LENGTH - length(parts[0])) // len(listings) - 1
    own = [x for x in found.columns if x.is_price or place_of(x.name)]
    for listing, rank, happening in zip(listings, found.ranks, found.happenings, strict=True):
        line = Markup(f"#{rank} {linked(cut(listing.item.title, 40), listing.item.link)}")
        mark = "📉 " * (happening is Happening.CHEAPER) + "⚠️ " * listing.doubted
        address, room = _address(found, listing), width - length(line) - length(mark) - 6
        known = facts(words, listing.item, _besides_places(found))
        if length(escape(f"{known}{address or ''}")) > room:
            known = facts(words, listing.item, own)
        for part in filter(None, (known and mark + known, address)):
            line += f" · {part}" if length(line) + length(escape(part)) + 3 <= width else ""
        parts.append(line)
    buttons = [
        button(f"#{rank} ›", Act.DETAILS, catalog, listing.id, 0, True)
        for rank, listing in zip(found.ranks[:MOST_OPENED], listings, strict=False)
    ]
    return Screen(lines(*parts), [*in_rows(buttons, 5), _last_row(words, catalog)])


def _besides_places(found: Alert) -> list[Column]:
    return [column for column in found.columns if column not in found.places]


def _last_row(words: Words, catalog: int) -> list[Button]:
    return [
        words.button("button-top", Act.TOP, catalog, 0, True),
        words.button("button-stop-alerts", Act.ALERTS_SWITCH, catalog, False, True),
    ]


def _address(found: Alert, listing: Listing) -> str | None:
    """The parts of it that the title lacks."""
    parts, said = [], listing.item.title
    for column in found.places:
        if (
            text := listing.item.values.get(column.name)
        ) and text.casefold() not in said.casefold():
            parts.append(text)
            said += text
    return f"📍 {cut(', '.join(parts), 80)}" if parts else None


def _news(
    words: Words, found: Alert, listing: Listing, rank: int, happening: Happening
) -> list[str]:
    said: list[str] = [words(f"alert-{happening}", rank=rank, total=found.total)]
    if listing.old_price is not None:
        price = found.columns[0]
        old, new = (
            words.value(price, x) for x in (listing.old_price, listing.item.values[price.name])
        )
        said.insert(0, words("price-dropped", old=old, new=new))
    # The news is about one variant, whether or not the person has chosen it.
    is_named = listing.is_chosen or happening in (Happening.CHEAPER, Happening.IN_STOCK)
    listing = listing._replace(old_price=None, is_chosen=is_named)
    return [
        *filter(None, [_address(found, listing)]),
        *said,
        *remarks(words, listing, found.columns),
    ]


def settings(words: Words, name: str, wanted: Subscription, detail: str | None) -> Screen:
    catalog = wanted.catalog
    back = words.button("button-top", Act.TOP, catalog)
    if not wanted.active:
        start = words.button("button-alert-me", Act.ALERTS_SWITCH, catalog, True)
        every = words.button("button-every-match", Act.ALERTS_ALL, catalog)
        return Screen(lines(words("alerts-off", name=name)), [[start], [every], [back]])

    def choice(text: str, chosen: bool, act: Act, *numbers: int) -> Button:
        return button("✓ " * chosen + text, act, catalog, *numbers)

    quiet = (wanted.quiet_from, wanted.quiet_until)
    text = lines(
        words(
            "alerts-all" if wanted.top == EVERY_MATCH else "alerts-on", name=name, top=wanted.top
        ),
        detail,
        words("alerts-daily" if wanted.daily else "alerts-at-once"),
        words("alerts-quiet", hours=_hours(*quiet)) if len(set(quiet)) > 1 else None,
    )
    buttons = [
        [
            choice(words.plain("button-picky", top=n), n == wanted.top, Act.ALERTS_TOP, n)
            for n in TOPS
        ],
        [choice(words.plain("button-every-match"), wanted.top == EVERY_MATCH, Act.ALERTS_ALL)],
        [
            choice(words.plain("button-at-once"), not wanted.daily, Act.ALERTS_DAILY, False),
            choice(words.plain("button-daily"), wanted.daily, Act.ALERTS_DAILY, True),
        ],
        *in_rows(
            [
                choice(
                    f"🌙 {_hours(*hours)}" if any(hours) else words.plain("button-any-hour"),
                    hours == quiet,
                    Act.ALERTS_QUIET,
                    *hours,
                )
                for hours in QUIET_HOURS
            ],
            2,
        ),
        [words.button("button-stop-alerts", Act.ALERTS_SWITCH, catalog, False), back],
    ]
    return Screen(text, buttons)


def clock(words: Words, catalog: int, now: float, quiet: tuple[int, int]) -> Screen:
    """Telegram does not tell a bot anyone's time zone."""
    hour, minute = divmod(int(now) // 60 % 1440, 60)
    buttons = [
        button(f"{local:02}:{minute:02}", Act.ALERTS_CLOCK, catalog, (local - hour) % 24, *quiet)
        for local in range(24)
    ]
    back = words.button("button-cancel", Act.ALERTS, catalog)
    return Screen(lines(words("alerts-clock")), [*in_rows(buttons, 4), [back]])


def _hours(start: int, end: int) -> str:
    return f"{start:02}:00–{end:02}:00"
