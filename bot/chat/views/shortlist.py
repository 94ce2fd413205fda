"""More like an item, two items side by side, and the buttons that lead there."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from bot.chat.buttons import Act, key
from bot.chat.views import cards, results
from bot.chat.views.phrases import leaning
from bot.chat.views.text import cut, lines, title
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.catalog.model import Column
from engine.service.records import Listing, Page


def under_item(
    words: Words,
    catalog: int,
    listing: int,
    changes: Sequence[tuple[Column, int]],
    in_view: Mapping[int, int],
) -> list[list[Button]]:
    rows = [
        [
            words.button(
                "button-similar-but",
                Act.SIMILAR,
                catalog,
                listing,
                key(column.name),
                side,
                change=leaning(words, column, side),
            )
        ]
        for column, side in changes
    ]
    others = [
        words.button("button-compare", Act.COMPARE, catalog, listing, other, number=number)
        for number, other in in_view.items()
        if other != listing
    ]
    similar = [words.button("button-similar", Act.SIMILAR, catalog, listing)]
    return [*rows, similar, *([others] if others else [])]


def found(
    words: Words,
    catalog: int,
    heading: Sequence[str | None],
    listings: Sequence[Listing],
    columns: Sequence[Column],
) -> Screen:
    body = results.listed(words, listings, columns, 1) or [words("similar-none")]
    numbers = results.number_buttons(catalog, listings, Page(0, len(listings))) if listings else []
    back = [words.button("button-back-to-top", Act.TOP, catalog)]
    return Screen(lines(*heading, *body), [*numbers, back])


def heading(words: Words, name: str, changes: Sequence[str], *, alike: bool) -> Markup:
    message = "beside" if not alike else "similar-but" if changes else "similar"
    return words(message, title=cut(name, 50), changes=cut(", ".join(changes), 100))


def side_by_side(
    words: Words,
    catalog: int,
    pair: Sequence[tuple[str, Listing]],
    columns: Sequence[Column],
    ahead: str,
) -> Screen:
    """Each listing comes with what it is called: its number in the list, or a letter."""
    (_, a), (_, b) = pair
    heads: list[str] = []
    for name, listing in pair:
        heads += [
            Markup(f"{name}. {title(listing.item)}"),
            *[words("price-doubted")] * listing.doubted,
        ]
    facts = cards.side_by_side(words, a.item, b.item, columns)[:40]
    text = lines(words("side-by-side"), *heads, "", *facts, "", words("side-better", number=ahead))
    details = [
        words.button("button-details", Act.DETAILS, catalog, listing.id, 0, number=name)
        for name, listing in pair
    ]
    return Screen(text, [details, [words.button("button-back-to-top", Act.TOP, catalog)]])
