"""A message for the language model is stored with its event, and `bot/jobs` picks it up."""

import secrets
from dataclasses import dataclass, field, replace
from enum import StrEnum

import msgspec
from markupsafe import Markup

from bot.chat.context import Context
from bot.chat.views.text import lines
from bot.events import Event, Screen
from engine.service import consulting
from engine.service.catalogs.requests import Fix
from engine.service.consulting import Advice
from engine.service.mailbox import Write


class Topic(StrEnum):
    NEED = "need"
    QUESTION = "question"
    VOICE = "voice"
    REVIEW = "review"  # Of a new catalog's columns.


@dataclass(frozen=True)
class Consultation:
    topic: Topic
    event: Event
    language: str
    catalog: int = 0
    ticket: int = field(default_factory=lambda: secrets.randbits(40))
    listings: dict[str, int] = field(default_factory=dict)  # That a question is about, by name.
    prompt: str | None = None  # What a voice message was an answer to.
    note: str = ""  # What the rules made of the message, as HTML,
    unread: str = ""  # and what they could not use.
    unhelped: Screen | None = None  # In place of going on, if the model adds nothing.
    # What came of it.
    advice: Advice = field(default_factory=Advice)
    fixes: tuple[Fix, ...] = ()
    failure: str = ""  # The message that says why nothing did.

    @property
    def slot(self) -> str:
        """The message that says "thinking" holds it, and the outcome takes its place."""
        return f"{consulting.SLOT}{self.ticket}"

    def stored(self) -> Write:
        return consulting.add(self.event.chat, msgspec.json.encode(self))


decode = msgspec.json.Decoder(Consultation).decode


def submit(context: Context, consultation: Consultation, waiting: str) -> None:
    """The screen has no buttons: one would put another screen where the outcome is to go."""
    context.chat.write(consultation.stored())
    screen = Screen(lines(Markup(consultation.note), "", context.words(waiting)))
    context.show(screen)
    in_slot(context, consultation, -1)


def in_slot(context: Context, consultation: Consultation, reply: int) -> None:
    """Puts one of the event's replies in the consultation's message, also after a restart."""
    replies = context.outcome.replies
    replies[reply] = replace(replies[reply], slot=consultation.slot, lasting=True)
