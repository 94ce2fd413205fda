"""A typed question is answered, and leaves everything else as it was."""

from bot.chat.buttons import Act, button
from bot.chat.context import Context
from bot.chat.views import replies as views
from bot.chat.views.text import lines
from bot.events import Button, Screen
from engine.language.heard import Ask, Subject
from engine.service.chats import replying, shortlist
from engine.service.chats.visit import Visit


def answer(context: Context, visit: Visit, ask: Ask, note: str | None) -> None:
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
        parts.append(views.about_term(words, replying.terms(visit, ask)))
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
        rows.append([button(words.plain("button-only-details"), Act.DETAILS, catalog, listing, 0)])
        if visit.entry.takes_questions:
            rows.insert(0, [button(words.plain("button-ask"), Act.ASK, catalog, listing)])
    elif visit.entry.takes_questions and any(reply.is_empty for reply in replies):
        text = words.plain("button-ask")
        rows += [
            [button(f"{name} {text}".strip(), Act.ASK, catalog, reply.listing.id)]
            for name, reply in named
            if reply.is_empty and "term" not in ask.topics
        ]
    if shortlist.in_view(visit):
        rows.append([button(words.plain("button-back-to-top"), Act.TOP, catalog)])
    else:
        rows.append([button(words.plain("button-continue"), Act.NEXT, catalog)])
    context.show(Screen(lines(note, "", *parts), rows))
