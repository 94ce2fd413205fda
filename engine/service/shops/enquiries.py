"""“Ask about this”: a customer's question goes to the operators, and their reply comes back."""

import secrets
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, NamedTuple
from zlib import crc32

from engine.catalog.model import Item
from engine.service.chats.chat import Chat
from engine.service.chats.visit import Visit
from engine.service.shops import demand
from engine.store import catalogs, chats, enquiries
from engine.store.catalogs import Entry
from engine.store.database import Connection
from engine.store.enquiries import Enquiry
from engine.store.writer import Write

__all__ = ["Enquiry", "Exchange"]

MOST_A_DAY = 5  # New questions from one person.
MOST_UNANSWERED = 3  # Messages in one of them, before a reply must come.
LONGEST_MESSAGE = 1000
MOST_RECIPIENTS = 5  # Offered to an operator whose message could be for several customers.

Refusal = Literal["off", "too-many", "too-long", "words-only", "ended", "wait", "unreachable"]


class Exchange(NamedTuple):
    enquiry: Enquiry
    entry: Entry
    by_customer: bool


def refusal_to_ask(visit: Visit, operators: Iterable[int], text: str = "") -> Refusal | None:
    if not visit.entry.takes_questions:
        return "off"
    if enquiries.started_since(visit.db, visit.chat, time.time() - 86400) >= MOST_A_DAY:
        return "too-many"
    if not any(_is_reachable(visit.db, user) for user in operators):
        return "unreachable"
    return "too-long" if len(text) > LONGEST_MESSAGE else None


def draft(visit: Visit, listing: int, text: str) -> int:
    """Keeps the message until it is confirmed. The number stands for all that would be shared."""
    visit.remember(draft=(listing, text))
    return _seal(visit)


def drafted(visit: Visit) -> tuple[int, str] | None:
    return visit.memory.draft


def send(visit: Visit, seal: int, item: Item, name: str) -> Enquiry | None:
    """None if anything has changed since the person was shown what would be shared."""
    if seal != _seal(visit):
        return None
    enquiry = Enquiry(secrets.randbits(50), *visit.key, name, item.title, time.time())
    visit.write(partial(enquiries.add, enquiry=enquiry))
    visit.remember(draft=None)
    demand.note_step(visit, demand.Milestone.ASKED)
    return enquiry


def exchange(chat: Chat, number: int, *, as_operator: bool) -> Exchange | None:
    """An open one in which this chat has that part."""
    enquiry = enquiries.get(chat.db, number)
    entry = enquiry and catalogs.by_id(chat.db, enquiry.catalog)
    if not (enquiry and entry and enquiry.is_open):
        return None
    has_part = chat.by_operator if as_operator else enquiry.chat == chat.id
    return Exchange(enquiry, entry, not as_operator) if has_part else None


def refusal_to_write(found: Exchange, text: str = "") -> Refusal | None:
    if found.by_customer and not found.entry.takes_questions:
        return "off"
    if found.by_customer and found.enquiry.unanswered >= MOST_UNANSWERED:
        return "wait"
    return "too-long" if len(text) > LONGEST_MESSAGE else None


def count_message(chat: Chat, found: Exchange) -> None:
    is_reply = not found.by_customer
    chat.write(partial(enquiries.count_message, enquiry=found.enquiry.id, is_reply=is_reply))


def uncount_message(enquiry: int | None) -> Write:
    """One that never arrived does not await a reply."""
    return partial(enquiries.uncount_message, enquiry=enquiry)


def waiting_for_operators(chat: Chat) -> list[Enquiry]:
    return enquiries.unanswered(chat.db, MOST_RECIPIENTS)


def change_prompt(chat: Chat, of: int, change: Callable[[str | None], str | None]) -> None:
    """Another chat's, as it stands when the event is committed."""
    if of in chat.service.operators():  # One who has only sent commands has no row yet.
        chat.write(partial(chats.enrol, chat=of))
    chat.write(partial(enquiries.replace_prompt, chat=of, change=change))


def end(chat: Chat, found: Exchange) -> None:
    chat.write(partial(enquiries.end, enquiry=found.enquiry.id))


def _is_reachable(db: Connection, user: int) -> bool:
    """Of someone without a row, only sending will tell."""
    known = chats.get(db, user)
    return known is None or bool(known.reachable)


def _seal(visit: Visit) -> int:
    return crc32(repr((visit.memory.draft, visit.limits, visit.wishes)).encode())
