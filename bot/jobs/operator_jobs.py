"""An operator's loads and corrections. Each is stored with its command and survives a restart."""

import asyncio
import logging
from functools import partial
from pathlib import Path

import msgspec

from bot.chat.consultations import Consultation, Topic
from bot.chat.context import Host
from bot.chat.job_queue import Job, catalog_of
from bot.chat.views import general
from bot.chat.views.operators import (
    channels,
    columns,
    loading,
    managing,
    proposals,
    sources,
    tuning,
)
from bot.chat.views.text import lines
from bot.chat.views.words import words_for
from bot.events import Event, Outcome, Reply, Screen
from bot.jobs.child import Task, run_child
from bot.jobs.lanes import Lanes, Report
from bot.settings import Settings
from engine.errors import RatherError
from engine.service import consulting
from engine.service.catalogs import schedule
from engine.service.catalogs.cache import OpenCatalog
from engine.service.catalogs.requests import Fix, Load, Progress

log = logging.getLogger(__name__)


async def start_jobs(host: Host, settings: Settings, lanes: Lanes) -> None:
    """Each catalog's jobs keep their order."""
    firsts: dict[str, tuple[int, bytes]] = {}
    for number, stored in schedule.waiting_jobs(host.service):
        firsts.setdefault(catalog_of(stored), (number, stored))
    for catalog, first in firsts.items():
        lanes.offer(catalog, partial(_run, host, settings, *first))


async def _run(host: Host, settings: Settings, number: int, stored: bytes, report: Report) -> None:
    try:
        job = msgspec.json.decode(stored, type=Job)
        await _Run(host, settings, number, job, report).finish()
    except Exception:  # Not even its reply could be made. The jobs behind it must go on.
        log.exception("An operator's job was given up.")
        await host.front_end.post(Outcome([schedule.finish_job(number)]))


class _Run:
    def __init__(
        self, host: Host, settings: Settings, number: int, job: Job, report: Report
    ) -> None:
        self.host, self.settings, self.number, self.job = host, settings, number, job
        self.report = report
        self.words = words_for(job.language)
        self.progress = Progress("working")
        self.outcome = Outcome([schedule.finish_job(number)])

    async def finish(self) -> None:
        progress = asyncio.create_task(self._show_progress())
        try:
            screen = await self._work()
        except RatherError as error:
            screen = general.notice(self.words, self.words("job-refused", cause=str(error)[:3000]))
        except Exception:
            log.exception("An operator's job failed.")
            screen = general.notice(self.words, self.words("job-failed"))
        finally:
            progress.cancel()
        self.outcome.replies.insert(0, self._reply(screen))
        await self.host.front_end.post(self.outcome)

    async def _work(self) -> Screen:
        job, words, database = self.job, self.words, str(self.settings.database)
        if job.load:
            return await self._load(job.load)
        if job.is_preview:
            return await self._preview(job.fixes)
        if fixes := (job.fix,) if job.fix else job.fixes:
            await run_child(Task(database, fixes=fixes))
            return await self._corrected(fixes[0])
        loaded = await run_child(
            Task(database, accept=job.accept, remove=job.remove, restore=job.restore)
        )
        order = job.accept or job.remove or job.restore
        assert loaded and order
        entry = (await self._open(order.name)).entry
        message = (
            "accepted" if job.accept else "source-removed" if job.remove else "source-rolled-back"
        )
        own = (x for x in self.host.service.health(entry) if x.source.name == loaded.source)
        caution = words("still-scheduled") if job.restore and next(own).is_scheduled else None
        text = words(message, name=entry.name, source=loaded.source)
        return managing.done(words, entry, text, caution)

    async def _preview(self, fixes: tuple[Fix, ...]) -> Screen:
        task = Task(str(self.settings.database), fixes=fixes, preview_in=self.job.language)
        try:
            tried = await run_child(task)
        except RatherError:
            return general.notice(self.words, self.words("proposal-unusable"))
        assert tried
        entry = self.host.service.named(fixes[0].name)
        self.outcome.writes.append(consulting.keep_proposal(entry.id, fixes))
        return proposals.offer(self.words, entry, fixes, tried.sample)

    async def _corrected(self, fix: Fix) -> Screen:
        opened = await self._open(fix.name)
        entry, catalog = opened.entry, opened.catalog
        healths = self.host.service.health(entry)
        if fix.setting == "match":
            own = next(x for x in healths if x.source.name == fix.source)
            return sources.matches(self.words, own, healths, self.words("columns-saved"))
        if self.job.topic is not None:
            link = self.host.link(entry)
            return tuning.screen(self.words, entry, catalog, healths, link, self.job.topic)
        return columns.corrected(self.words, entry, catalog, healths, fix.column)

    async def _load(self, order: Load) -> Screen:
        host, settings = self.host, self.settings
        # Always the same name, so that the job removes after a restart what a kill left. Only
        # jobs with an address run side by side.
        file = Path(f"{settings.database}.upload") if self.job.upload and not order.url else None
        try:
            if file and self.job.upload:
                file.touch(mode=0o600)
                await host.front_end.download(self.job.upload, file)
            task = Task(
                str(settings.database), settings.allow_hosts, order, str(file) if file else None
            )
            loaded = await run_child(task, self._note_progress)
        except RatherError:  # The reply is today's reminder.
            self.outcome.writes.append(schedule.reminded(order.name, order.source))
            raise
        finally:
            if file:
                file.unlink(missing_ok=True)
        assert loaded
        if loaded.is_void:
            return general.notice(self.words, self.words("load-void"))
        opened = await self._open(order.name)
        entry, healths = opened.entry, host.service.health(opened.entry)
        if order.channel:
            pin = channels.pin(self.words, entry, host.link(entry))
            self.outcome.replies += [Reply(self.job.chat, screen) for screen in pin]
        if loaded.created and loaded.size and host.service.model:
            review = Consultation(Topic.REVIEW, Event(self.job.chat), self.job.language, entry.id)
            self.outcome.writes.append(review.stored())
        if loaded.held:  # This reply is today's reminder.
            source = next(x.source for x in healths if x.source.name == order.source)
            self.outcome.writes.append(schedule.reminded(order.name, order.source))
            return sources.trouble(self.words, source)
        return loading.report(self.words, entry, opened.catalog, healths, loaded, host.link(entry))

    async def _open(self, name: str) -> OpenCatalog:
        return await self.host.service.cache.get(self.host.service.named(name))

    def _note_progress(self, progress: Progress) -> None:
        self.progress = progress
        self.report(progress)

    async def _show_progress(self) -> None:
        shown = None
        while True:
            await asyncio.sleep(loading.QUIET_SECONDS)
            if shown != (text := loading.progress(self.words, self.progress)):
                shown = text
                await self.host.front_end.post(Outcome(replies=[self._reply(Screen(lines(text)))]))

    def _reply(self, screen: Screen) -> Reply:
        return Reply(self.job.chat, screen, replaces=self.job.origin, slot=f"job-{self.number}")
