"""A typed question is answered, and leaves everything else as it was."""

from typing import NamedTuple

from bot.chat.buttons import Act, button
from bot.chat.consultations import Consultation, Topic, submit
from bot.chat.context import Context
from bot.chat.views import replies as views
from bot.chat.views.text import lines
from bot.events import Button, Screen
from engine.service import consulting
from engine.service.chats import replying, shortlist
from engine.service.chats.visit import Visit
from engine.service.records import Ask, Subject

_LETTERS = str.maketrans("🅰🅱", "AB")


class Answered(NamedTuple):
    screen: Screen
    known: str  # What stays on screen above a language model's answer.
    unanswered: dict[str, int] | None  # The listings to ask it about. None if they said it all.


def answer(context: Context, visit: Visit, ask: Ask, note: str | None) -> None:
    screen, known, listings = from_listings(context, visit, ask, note)
    if listings is not None and consulting.may_ask(context.service, visit):
        about = context.event, context.words.language, visit.entry.id
        asked = Consultation(Topic.QUESTION, *about, listings=listings, note=known, unhelped=screen)
        submit(context, asked, "model-waiting")
    else:
        context.show(screen)


def from_listings(context: Context, visit: Visit, ask: Ask, note: str | None) -> Answered:
    words, catalog, parts = context.words, visit.entry.id, list[str]()
    found = {
        x: item
        for x in shortlist.meant(visit, ask.subject)
        if (item := shortlist.item_of(visit, x))
    }
    replies = replying.replies(visit, ask, list(found.values()))
    names = {x: f"{number}." for number, x in shortlist.in_view(visit).items()}
    names |= dict(zip(shortlist.on_card(visit), "🅰🅱", strict=False))
    named = [(names.get(x, ""), reply) for x, reply in zip(found, replies, strict=True)]
    rows: list[list[Button]] = []
    if "term" in ask.topics:
        parts += views.about_term(words, replying.terms(visit, ask))
        quoted = [(name, reply) for name, reply in named if reply.sentence]
        parts += views.about_items(words, quoted[:1], visit.leading_columns())
    elif not replies:
        parts.append(words("reply-no-item" if ask.subject == Subject() else "reply-no-such-item"))
    else:
        parts += views.about_items(words, named, visit.leading_columns())
        parts += ["", words("sentence-pin")] * replying.needs_pin(visit, ask)
    if len(replies) == 1:
        listing = replies[0].listing.id
        visit.remember(focus=listing)
        rows.append([words.button("button-only-details", Act.DETAILS, catalog, listing, 0)])
        if visit.entry.takes_questions:
            rows.insert(0, [words.button("button-ask", Act.ASK, catalog, listing)])
    elif visit.entry.takes_questions and any(reply.is_empty for reply in replies):
        text = words.plain("button-ask")
        rows += [
            [button(f"{name} {text}".strip(), Act.ASK, catalog, reply.listing.id)]
            for name, reply in named
            if reply.is_empty and "term" not in ask.topics
        ]
    if shortlist.in_view(visit):
        rows.append([words.button("button-back-to-top", Act.TOP, catalog)])
    else:
        rows.append([words.button("button-continue", Act.NEXT, catalog)])
    known = lines(note, "", *parts)
    if "term" in ask.topics:
        return Answered(
            Screen(lines(note, "", words("reply-no-definition"), *parts), rows), known, {}
        )
    is_open = any(reply.is_empty or reply.unsaid for reply in replies)
    listings = {name.strip(".").translate(_LETTERS) or "It": x.listing.id for name, x in named}
    return Answered(Screen(known, rows), known, listings if is_open else None)
