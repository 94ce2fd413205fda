"""/health and /metrics, on a port of their own."""

import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import generate_latest

from bot import metrics
from bot.delivery.api import Api
from bot.delivery.listening import listen
from engine.service.directory import Directory
from engine.service.mailbox import Mailbox

log = logging.getLogger(__name__)

# Unless an address is asked for, a second bot on the machine takes any free port.
DEFAULT_ADDRESSES = ("127.0.0.1:9464", "127.0.0.1:0")
SILENCE_SECONDS = 90  # An idle bot hears from Telegram every 25.


@asynccontextmanager
async def monitor(api: Api, mailbox: Mailbox, address: str | None) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        if mailbox.is_failing:
            return web.Response(status=503, text="cannot write to the database\n")
        if time.monotonic() - api.last_success > SILENCE_SECONDS:
            return web.Response(status=503, text="cannot reach Telegram\n")
        return web.Response(text="ok\n")

    async def figures(_: web.Request) -> web.Response:
        for queue, depth in mailbox.depths().items():
            metrics.QUEUE_DEPTH.labels(queue).set(depth)
        _measure_sources(mailbox.directory)
        return web.Response(text=generate_latest().decode())

    routes = [web.get("/health", health), web.get("/metrics", figures)]
    addresses = [address] if address else DEFAULT_ADDRESSES
    async with listen(routes, addresses, "RATHER_METRICS_ADDRESS") as url:
        log.info("Health is at %s/health and metrics are at %s/metrics", url, url)
        yield


def _measure_sources(directory: Directory) -> None:
    gauges = metrics.SOURCE_ITEMS, metrics.SOURCE_AGE, metrics.SOURCE_STALE
    for gauge in gauges:
        gauge.clear()  # Of sources that have gone.
    for entry in directory.public():
        for own in directory.health(entry):
            for gauge, value in zip(gauges, (own.share.size, own.age, own.is_stale), strict=True):
                gauge.labels(entry.name, own.source.name).set(value)
