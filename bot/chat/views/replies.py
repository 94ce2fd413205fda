"""The answer to a question about some items, or about a term."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.views import items, offers
from bot.chat.views.phrases import capitalised, name_of
from bot.chat.views.text import cut, linked, sites, title
from bot.chat.views.words import Words
from engine.catalog.limits import RANGE_ROLES
from engine.catalog.model import Column, Role, Value
from engine.catalog.quoting import LONGEST
from engine.service.chats.replying import ListingSays, Term
from engine.service.records import Listing, Pricing


def about_items(
    words: Words, replies: Sequence[tuple[str, ListingSays]], columns: Sequence[Column]
) -> list[str]:
    """Each reply comes with what its item is called on screen, such as "2." or "🅰"."""
    if replies[1:] and all(reply.is_empty for _, reply in replies):
        return [words("reply-none-say")]
    parts: list[str] = []
    for name, reply in replies:
        head = Markup(f"{name} {title(reply.listing.item, 60)}".strip())
        parts += ["", head, *(_said(words, reply, columns) or [words("reply-not-said")])]
    return parts


def about_term(words: Words, found: Sequence[Term]) -> list[str]:
    uses: list[str] = []
    for column, values in found:
        between = " – " if column.role in RANGE_ROLES else ", "
        listed = between.join(words.value(column, value, 24) for value in values)
        uses.append(words("reply-term-use", label=name_of(words, column), values=listed))
    return uses


def _said(words: Words, reply: ListingSays, columns: Sequence[Column]) -> list[str]:
    said: list[str] = [
        words(
            "reply-in-stock" if held else "reply-not-in-stock", value=linked(cut(options, 40), link)
        )
        for options, held, link in reply.stock
    ]
    said += [_fact(words, reply.listing, column, value) for column, value in reply.facts]
    if not (reply.stock or reply.rank) and any(column.is_price for column, _ in reply.facts):
        said += offers.elsewhere(words, reply.listing, columns)
    if reply.sentence:
        said.append(words("reply-quote", text=cut(reply.sentence, LONGEST)))
    if said and reply.unsaid:
        said.append(words("reply-not-said-of", list=cut(", ".join(reply.unsaid), 60)))
    if link := sites([reply.link] if reply.link else []):
        said.append(words("reply-link", site=link))
    if reply.pricing:
        said += [words("price-doubted")] * reply.listing.doubted
        said += _pricing(words, reply, reply.pricing, columns[0])
    if reply.rank is not None:
        said.append(words("reply-rank", rank=reply.rank))
        reasons = items.remarks(words, reply.listing, columns)
        said += reasons or [words("reply-no-reason")] * bool(reply.rank)
    return said


def _fact(words: Words, listing: Listing, column: Column, value: Value) -> Markup:
    text: str = words.value(column, value, 160)
    if value == listing.item.values.get(column.name):  # Else it is another variant's.
        text = items.written(words, listing.item, column, 160, listing.regular_price)
    if column.role is Role.COORDINATES:
        address = "https://www.openstreetmap.org/?mlat={}&mlon={}".format(*value)
        text = sites([address])
    return Markup("<b>{}</b>: {}").format(capitalised(name_of(words, column)), text)


def _pricing(words: Words, reply: ListingSays, found: Pricing, price: Column) -> list[str]:
    low, high = (words.value(price, amount) for amount in (found.low, found.high))
    said: list[str] = [words("reply-peers", range=low if low == high else f"{low} – {high}")]
    for message, points in (("reply-raising", found.raising), ("reply-lowering", found.lowering)):
        texts = (items.point_text(words, reply.listing.item, point, True) for point in points)
        said += [words(message, points=", ".join(texts))] if points else []
    return said if said[1:] else [*said, words("reply-price-unexplained")]
