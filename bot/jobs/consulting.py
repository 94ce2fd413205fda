"""Puts stored consultations to the language model: chats side by side, each in order."""

import asyncio
import logging
import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from bot import metrics
from bot.chat import consultations
from bot.chat.consultations import Consultation, Topic
from bot.chat.context import Host
from bot.chat.job_queue import Job
from bot.chat.views import general
from bot.delivery.tasks import Tasks
from bot.events import Outcome, Upload
from bot.settings import Settings
from engine.errors import ModelError, RatherError
from engine.service import consulting
from engine.service.catalogs import schedule
from engine.service.consulting import Caps, ContactError, LanguageModel, StoredConsultation

log = logging.getLogger(__name__)

FAILURES_TO_PAUSE = 5  # In a row.
PAUSE_SECONDS = 300


class _NotAsked(ModelError):
    """Its text names the message that tells the person."""


@dataclass
class _Record:
    """How a model has been doing."""

    failures: int = 0
    paused_until: float = 0


def model_of(settings: Settings) -> LanguageModel | None:
    if not (url := settings.model_url):
        return None
    from bot.delivery.proxy import route_to  # aiohttp is slow to import.

    # A plain http:// address is a server nearby, which a proxy could not reach.
    proxies = {scheme: x for scheme, x in settings.proxies.items() if scheme != "http"}
    names = settings.model, settings.model_key, settings.speech_model
    return LanguageModel(url, *names, route=partial(route_to, url, proxies))


class Consultant:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._caps = Caps(settings.model_calls_per_chat, settings.model_calls_per_day)
        self._tasks = Tasks()
        self._busy: set[int] = set()
        self._text, self._speech = _Record(), _Record()
        self._told_of_cap = False

    async def start_waiting(self) -> None:
        for row in consulting.waiting(self._host.service):
            if row.chat not in self._busy:
                self._busy.add(row.chat)
                task = self._tasks.start(self._finish(row))
                task.add_done_callback(partial(self._release, row.chat))

    async def close(self) -> None:
        """What is cut short stays stored for the next start."""
        await self._tasks.finish(0)

    def _release(self, chat: int, _: object) -> None:
        self._busy.discard(chat)

    async def _finish(self, row: StoredConsultation) -> None:
        front_end, finish = self._host.front_end, partial(consulting.finish, row=row)
        done = None
        try:
            done = replace(asked := consultations.decode(row.content), failure="model-failed")
            done = await self._consult(asked)
        except Exception:
            log.exception("A consultation failed.")
        if done and done.topic is not Topic.REVIEW:
            event = replace(done.event, origin=None, consulted=msgspec.json.encode(done))
            await front_end.follow_up(event, finish)
        elif done and done.fixes:
            job = Job(row.chat, done.language, fixes=done.fixes, is_preview=True)
            await front_end.post(Outcome([finish, schedule.add_job(msgspec.json.encode(job))]))
        else:
            await front_end.post(Outcome([finish]))

    async def _consult(self, asked: Consultation) -> Consultation:
        record = self._speech if asked.topic is Topic.VOICE else self._text
        if not (model := self._host.service.model):
            return replace(asked, failure="model-failed")
        permit = partial(self._permit, asked.event.chat, record)
        model = replace(model, before_call=permit, count_tokens=_count_tokens)
        try:
            asked, error = await self._ask(model, asked)
        except ModelError as caught:
            error = caught
        if isinstance(error, _NotAsked):
            return replace(asked, failure=str(error))
        if asked.advice.suggestions:  # Even if the verdicts then failed, it is worth asking.
            record.failures = 0
        await self._note(record, error)
        return replace(asked, failure="model-failed") if error else asked

    async def _ask(
        self, model: LanguageModel, asked: Consultation
    ) -> tuple[Consultation, ModelError | None]:
        service, event = self._host.service, asked.event
        about = service, model, event.chat, asked.catalog, event.text, asked.language
        if asked.topic is Topic.NEED:
            advice, error = await consulting.about_need(*about)
            return replace(asked, advice=advice), error
        if asked.topic is Topic.QUESTION:
            advice = await consulting.about_question(*about, asked.listings)
            return replace(asked, advice=advice), None
        if event.voice:
            text = await consulting.transcript(
                model, await self._audio(event.voice), event.voice.seconds
            )
            return replace(asked, event=replace(event, text=text)), None
        fixes = await consulting.corrections(service, model, asked.catalog)
        return replace(asked, fixes=fixes), None

    async def _audio(self, voice: Upload) -> bytes:
        with TemporaryDirectory(prefix="rather-") as folder:
            file = Path(folder, "voice")
            try:
                await self._host.front_end.download(voice, file)
            except RatherError:
                raise _NotAsked("model-failed") from None
            return await asyncio.to_thread(file.read_bytes)

    async def _permit(self, chat: int, record: _Record) -> None:
        """A call is counted on disk before it is made, so that no restart lifts a cap."""
        if time.monotonic() < record.paused_until:
            raise _NotAsked("model-failed")
        call = consulting.Call(chat, self._caps)
        await self._host.front_end.post(Outcome([call.take]))
        cap = call.forbidden_by
        if cap == "in_all" and not self._told_of_cap:
            self._told_of_cap = True
            await self._tell_operators("operator-model-spent", count=self._caps.in_all)
        if cap:
            raise _NotAsked("model-spent")
        self._told_of_cap = False
        metrics.MODEL_CALLS.inc()

    async def _note(self, record: _Record, error: ModelError | None) -> None:
        """After a pause, one more failure brings another. The operators hear only of the first."""
        if not error:
            record.failures = 0
            return
        log.warning("%s", error)
        metrics.MODEL_FAILURES.inc()
        if isinstance(error, ContactError):
            return
        record.failures += 1
        pause = PAUSE_SECONDS if record.failures >= FAILURES_TO_PAUSE else 0
        until = time.monotonic() + max(pause, min(error.wait, 3600))
        record.paused_until = max(record.paused_until, until)
        if record.failures == FAILURES_TO_PAUSE:
            minutes = PAUSE_SECONDS // 60
            await self._tell_operators("operator-model-paused", cause=str(error), minutes=minutes)

    async def _tell_operators(self, message: str, **arguments: str | int) -> None:
        replies = self._host.to_operators(lambda x: general.notice(x, x(message, **arguments)))
        await self._host.front_end.post(Outcome(replies=replies))


def _count_tokens(read: int, written: int) -> None:
    metrics.MODEL_TOKENS.labels("in").inc(read)
    metrics.MODEL_TOKENS.labels("out").inc(written)
