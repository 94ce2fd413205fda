"""A note on a saved item: "note 1: viewing on Tuesday", or the same after /note."""

import re

from bot.chat.buttons import Act, read_button
from bot.chat.context import Context
from bot.chat.handlers import results
from bot.chat.handlers.general import say
from engine.service.chats import shortlist
from engine.service.chats.results import LONGEST_NOTE, Results
from engine.service.chats.visit import Visit

_NOTE = re.compile(r"\s*(?:[#№]?(\d{1,3})\b\.?)?\s*([:–—-])?\s*(.*)", re.DOTALL)


def after_keyword(context: Context) -> str | None:
    """The rest of a message that starts with the word "note"."""
    word = re.match(r"[^\W\d]+", context.event.text)
    is_note = word and word[0].lower() in context.words.vocabulary("typed-note")
    return context.event.text[word.end() :] if word and is_note else None


def typed(context: Context, visit: Visit) -> bool:
    """False for a message that is no note, such as a search for a "Note 10 under 300"."""
    number, mark, text = _parts(after_keyword(context) or "")
    has_item = shortlist.numbered(visit, number) or (context.event.quoted and number is None)
    if not (mark or (text and has_item)):
        return False
    _write(context, visit, number, text)
    return True


async def command(context: Context, visit: Visit) -> None:
    number, mark, text = _parts(context.event.text)
    if text or mark:
        _write(context, visit, number, text)
    else:
        say(context, "note-how")


def _parts(typed: str) -> tuple[int | None, str | None, str]:
    found = _NOTE.fullmatch(typed)
    assert found, "it matches any text"
    return int(found[1]) if found[1] else None, found[2], " ".join(found[3].split())


def _write(context: Context, visit: Visit, number: int | None, text: str) -> None:
    """A reply to an alert or to details is about the items of that message."""
    buttons = map(read_button, context.event.quoted or ())
    quoted = dict.fromkeys(x[1] for act, x in buttons if act in (Act.MARK, Act.DETAILS) and x[1:])
    listing = next(iter(quoted)) if len(quoted) == 1 else shortlist.numbered(visit, number)
    if not (shown := visit.recall(listing)):
        say(context, "note-how")
    elif not Results(visit).note(shown, context.event.user or context.chat.id, text):
        say(context, "note-too-long", most=LONGEST_NOTE)
    else:
        note = context.words("note-kept" if text else "note-removed")
        results.show_saved(context, visit, shown.item.id, note)
