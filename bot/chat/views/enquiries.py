"""“Ask about this”, as the customer and the operators see it."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.buttons import Act, button, key
from bot.chat.views import items
from bot.chat.views.general import confirmation
from bot.chat.views.text import cut, joined, lines, title
from bot.chat.views.wishes import ColumnNamed, text_of
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.catalog.limits import Limit
from engine.catalog.model import Column, Item
from engine.catalog.wishes import Wish
from engine.service.shops.enquiries import Enquiry, Exchange


def question(
    words: Words,
    shop: str,
    name: str,
    item: Item,
    price: Column | None,
    text: str,
    column_named: ColumnNamed,
    said: Sequence[Sequence[Limit | Wish]],
) -> Markup:
    """All that the operators get. The customer is shown the same."""
    parts = [words("ask-from", name=cut(name, 40), item=title(item), shop=shop), _quoted(text), ""]
    parts += filter(None, [items.facts(words, item, [price] if price else [])])
    for message, things in zip(("heard-limits", "heard-wishes"), said, strict=True):
        if listed := " · ".join(text_of(words, column_named, thing) for thing in things):
            parts.append(words(message, list=cut(listed, 600)))
    return joined(parts, "\n")


def confirm(words: Words, catalog: int, shop: str, shared: Markup, seal: int) -> Screen:
    yes = words.button("button-yes-send", Act.ASK_SEND, catalog, seal)
    return confirmation(words, joined([words("ask-confirm", shop=shop), "", shared], "\n"), yes)


def message(
    words: Words,
    enquiry: Enquiry,
    parts: Sequence[str],
    *,
    for_operator: bool,
    label: str = "button-reply",
) -> Screen:
    buttons = [
        words.button(label, Act.ASK_WRITE, enquiry.id, for_operator),
        words.button("button-end", Act.ASK_END, enquiry.id, for_operator),
    ]
    return Screen(lines(*parts), [buttons])


def passed_on(
    words: Words, enquiry: Enquiry, shop: str, heading: str, text: str, *, for_operator: bool
) -> Screen:
    about = {"name": cut(enquiry.name, 40), "item": cut(enquiry.item, 80), "shop": shop}
    return message(
        words, enquiry, [words(heading, **about), _quoted(text)], for_operator=for_operator
    )


def follow_up(
    words: Words, found: Exchange, recipient: str, others: Sequence[Enquiry], text: str
) -> Screen:
    def send(label: str, to: Enquiry) -> list[Button]:
        return [button(label, Act.ASK_FOLLOW, key(text), True, to.id, not found.by_customer)]

    rows = [send(words.plain("button-yes-send"), found.enquiry)]
    for other in others:
        about = {"name": cut(other.name, 20), "item": cut(other.item, 30)}
        rows.append(send(words.plain("button-send-to-other", **about), other))
    rows.append([words.button("button-for-search", Act.ASK_FOLLOW, key(text), False)])
    asking = words("ask-follow-up", name=recipient, item=cut(found.enquiry.item, 80))
    return Screen(lines(joined([asking, _quoted(text)], "\n")), rows)


def prompt(words: Words, text: str, cancel: Button | None = None) -> Screen:
    return Screen(lines(text), [[cancel or words.button("button-cancel", Act.CANCEL)]])


def _quoted(text: str) -> Markup:
    """Set apart, so that nobody's words pass for the bot's."""
    return Markup("<blockquote>{}</blockquote>").format(cut(text, 1000))
