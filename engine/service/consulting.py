"""The language model's part in the bot: who may ask it, how often, and about what.

A call takes seconds, so it is never part of an event. The event stores a consultation, background
work asks the model, and the reply comes back as an event of its own.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import msgspec

from engine.errors import ModelError
from engine.language_model import client
from engine.language_model.advising import Advice as Advice
from engine.language_model.advising import advise, quoted
from engine.language_model.advising import is_worth_asking as is_worth_asking
from engine.language_model.client import LanguageModel as LanguageModel
from engine.language_model.client import in_time
from engine.language_model.contacts import ContactError as ContactError
from engine.language_model.explaining import explain
from engine.language_model.reviewing import review
from engine.learning.wants import Wants
from engine.service.catalogs.requests import Fix
from engine.service.chats import shortlist
from engine.service.chats.visit import Visit
from engine.service.core import Service
from engine.store import catalogs, consultations
from engine.store.consultations import SLOT as SLOT
from engine.store.consultations import StoredConsultation as StoredConsultation
from engine.store.database import Connection
from engine.store.writer import Write

MOST_WAITING = 3  # For one chat. The rules alone hear whatever it types meanwhile.
LONGEST_VOICE, LARGEST_VOICE = 60, 2_000_000  # In seconds and bytes.
REVIEW_SECONDS = 60  # Nobody is waiting for it.


class Caps(NamedTuple):
    """On the calls of one day."""

    each_chat: int
    in_all: int


def has_room(service: Service, chat: int) -> bool:
    return bool(service.model) and consultations.count(service.db, chat) < MOST_WAITING


def is_used_in(service: Service, visit: Visit) -> bool:
    """A person's own list goes to the model only when they themselves type about it."""
    return bool(service.model) and visit.entry.owner in (None, visit.chat)


def may_ask(service: Service, visit: Visit) -> bool:
    return is_used_in(service, visit) and has_room(service, visit.chat)


def add(chat: int, content: bytes) -> Write:
    return partial(consultations.add, chat=chat, content=content)


def waiting(service: Service) -> list[StoredConsultation]:
    return consultations.firsts(service.db)


def finish(db: Connection, row: StoredConsultation) -> bool:
    return consultations.finish(db, row.id)


@dataclass
class Call:
    chat: int
    caps: Caps
    forbidden_by: str | None = None  # The name of a cap, once `take` has been committed.

    def take(self, db: Connection) -> None:
        """Counts the call, unless a cap has been reached."""
        counts = zip(Caps._fields, consultations.calls_today(db, self.chat), self.caps, strict=True)
        self.forbidden_by = next((name for name, calls, cap in counts if calls >= cap), None)
        if not self.forbidden_by:
            consultations.add_call(db, self.chat)


async def about_need(
    service: Service, model: LanguageModel, chat: int, catalog: int, text: str, language: str
) -> tuple[Advice, ModelError | None]:
    if not (visit := await _visit(service, chat, catalog)):
        return Advice(), None
    wants = Wants(visit.limits, visit.wishes)
    return await advise(model, visit.advisor, wants, visit.allowed(), text, language)


async def about_question(
    service: Service,
    model: LanguageModel,
    chat: int,
    catalog: int,
    text: str,
    language: str,
    listings: Mapping[str, int],
) -> Advice:
    """`listings` go by what they are called on screen. Raises ModelError."""
    if not (visit := await _visit(service, chat, catalog)):
        return Advice()
    items = {name: item for name, x in listings.items() if (item := shortlist.item_of(visit, x))}
    async with in_time(client.SECONDS):
        message = quoted(text, visit.wishes)
        return Advice(answer=await explain(model, visit.catalog, items, message, language))


async def transcript(model: LanguageModel, voice: bytes, seconds: int) -> str:
    """A slow machine takes about as long as the speaker did. Raises ModelError."""
    async with in_time(client.SECONDS + seconds):
        return " ".join((await model.transcribe(voice))[:4096].split())


async def corrections(service: Service, model: LanguageModel, catalog: int) -> tuple[Fix, ...]:
    """Raises ModelError."""
    entry = catalogs.by_id(service.db, catalog)
    if not entry or entry.owner:
        return ()
    opened = await service.cache.get(entry)
    async with in_time(REVIEW_SECONDS):
        found = await review(model, opened.catalog)
    return tuple(Fix(entry.name, x.column, x.setting, x.value) for x in found)


def proposal(service: Service, catalog: int) -> tuple[Fix, ...]:
    stored = consultations.proposal(service.db, catalog)
    return msgspec.json.decode(stored, type=tuple[Fix, ...]) if stored else ()


def keep_proposal(catalog: int, fixes: tuple[Fix, ...]) -> Write:
    content = msgspec.json.encode(fixes) if fixes else None
    return partial(consultations.set_proposal, catalog=catalog, content=content)


async def _visit(service: Service, chat: int, catalog: int) -> Visit | None:
    entry = catalogs.by_id(service.db, catalog)
    return Visit(service.db, await service.cache.get(entry), chat) if entry else None
