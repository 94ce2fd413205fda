"""What the bot does unasked."""

import asyncio
import gc
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial

from bot.chat.context import Host
from bot.chat.job_queue import busy_catalogs
from bot.chat.views.operators import sources
from bot.events import Outcome
from bot.jobs.child import Task, end_spare, run_child
from bot.jobs.consulting import Consultant
from bot.jobs.lanes import Lanes, Report
from bot.jobs.operator_jobs import start_jobs
from bot.settings import Settings
from engine.errors import RatherError
from engine.service.catalogs import health, schedule
from engine.service.catalogs.requests import Load
from engine.service.core import Service

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
TIDY_SECONDS = 15
FREEZE_AFTER_SECONDS = 0.3  # The first screen goes first.


async def run_background(host: Host, settings: Settings) -> None:
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as chores:
        jobs, feeds, consultant = Lanes(), Lanes(), Consultant(host, settings)
        for close in (end_spare, jobs.close, feeds.close, consultant.close):
            stack.push_async_callback(close)
        for chore, seconds in (
            (partial(start_jobs, host, settings, jobs), 0.1),
            # With no model, only what was stored before it was switched off is left to finish.
            (consultant.start_waiting, 0.05 if host.service.model else 5),
            (host.service.cache.maintain, 0.5),
            (partial(_start_refreshes, host, settings, feeds), 0.3),
            (partial(_log_loads, host), 1),
            (partial(_remember_username, host), 3600),
            (partial(_remind, host), 1),
            (partial(_send_news, host.service), 1),
            (partial(_tidy, host.service, set()), TIDY_SECONDS),
        ):
            chores.create_task(_repeat(chore, seconds))
        await asyncio.sleep(FREEZE_AFTER_SECONDS)
        gc.collect()  # Or the garbage would be frozen too.
        gc.freeze()  # A full collection would spend 50 ms on the libraries' objects alone.


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await chore()
        except Exception:
            log.exception("Background work failed and will be tried again.")
            await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(seconds)


async def _start_refreshes(host: Host, settings: Settings, lanes: Lanes) -> None:
    for source in schedule.due_refreshes(host.service):
        lanes.offer(source.id, partial(_refresh, host, settings, source))


async def _refresh(host: Host, settings: Settings, source: health.Source, report: Report) -> None:
    order = Load(
        source.catalog_name,
        url=source.url,
        merge=bool(source.merges),
        scheduled=True,
        source=source.name,
        channel=source.channel,
    )
    try:
        await run_child(Task(str(settings.database), settings.allow_hosts, order), report)
    except (RatherError, OSError) as error:
        await host.front_end.post(Outcome([schedule.refresh_failed(source, str(error))]))


async def _log_loads(host: Host) -> None:
    """Those of the command line too."""
    lines, done = schedule.unlogged(host.service)
    if lines:
        await host.front_end.post(Outcome([done]))
    for failed, line in lines:
        log.log(logging.WARNING if failed else logging.INFO, "%s", line)


async def _remember_username(host: Host) -> None:
    if host.service.username() != host.front_end.username:
        await host.front_end.post(Outcome([schedule.remember_username(host.front_end.username)]))


async def _remind(host: Host) -> None:
    in_hand = busy_catalogs(host.service)
    for source in schedule.due_reminders(host.service, in_hand):
        replies = host.to_operators(partial(sources.trouble, source=source))
        reminded = schedule.reminded(source.catalog_name, source.name)
        await host.front_end.post(Outcome([reminded], replies))


async def _send_news(service: Service) -> None:
    if schedule.has_unscreened_news(service):
        await run_child(Task(str(service.path), news=True))


async def _tidy(service: Service, current_scalings: set[int]) -> None:
    if not await asyncio.to_thread(schedule.tidy_if_quick, service.path, current_scalings):
        await run_child(Task(str(service.path)))
