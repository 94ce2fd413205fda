"""The running bot, timed through HTTP against the stand-in, which adds no delay."""

import asyncio
import csv
import gc
import io
import itertools
import random
import sys
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil
from aiohttp import web
from PIL import Image

from benchmarks.population import (
    NAME,
    add_people,
    copy_catalog,
    current,
    multiply,
    publish,
    write_cars,
)
from benchmarks.report import Row
from engine.service.catalogs import upkeep
from engine.store.database import connect
from engine.store.estimates import UNFITTED
from simulation.shoppers import Shopper
from simulation.standin import BotProcess, Person, Site, Telegram, until
from simulation.standin.shop import Shop, is_question

CHATS = 32
TAPS_A_ROUND = 500
ROUNDS = 3
NEW_SECONDS = 15
LISTENERS = 2_000
QUIET_SECONDS = 8
IDLE_SECONDS = 4
TELEGRAM_PER_SECOND = 30  # Its guide value for messages that nobody asked for.


class Tappers:
    """Each person sends /next, answers until the results appear and gives way to a new one."""

    def __init__(self, telegram: Telegram) -> None:
        self._telegram = telegram
        self._ids = itertools.count(10**6)
        self._dice = random.Random(1)
        self._idle: deque[Person] = deque()

    async def step(self) -> float:
        """The seconds from one tap, or one newcomer's first message, to its card."""
        started = time.monotonic()
        if self._idle:
            person = self._idle.popleft()
            card = await person.tap((0, self._dice.randrange(2)))
        else:
            person = self._telegram.person(next(self._ids))
            card = await person.say("/next")
        if is_question(card):
            self._idle.append(person)
        return float(card.at - started)

    async def flat_out(self, steps: int) -> None:
        async def chat() -> None:
            for _ in range(steps // CHATS):
                await self.step()

        await asyncio.gather(*(chat() for _ in range(CHATS)))

    async def steadily(self, per_second: float, during: Awaitable[object]) -> list[float]:
        """Taps arrive at random moments, whether or not the earlier ones have been served."""
        end, steps, due = asyncio.ensure_future(during), [], time.monotonic()
        gc.disable()  # Or this process's own pauses would be the tail.
        while not end.done():
            due += self._dice.expovariate(per_second)
            await asyncio.sleep(due - time.monotonic())
            steps.append(asyncio.create_task(self.step()))
        gc.enable()
        await end
        return await asyncio.gather(*steps)

    async def once_a_second(self, person: Person) -> None:
        await asyncio.sleep(self._dice.random())
        started, card = time.monotonic(), await person.say("/next")
        for second in range(1, NEW_SECONDS + 1):
            await asyncio.sleep(started + second - time.monotonic())
            card = await person.tap((0, self._dice.randrange(2)) if is_question(card) else "Keep")

    async def newcomers(self, count: int) -> None:
        """Each answers one question and leaves."""
        for _ in range(count // CHATS):
            self._idle.clear()
            await self.flat_out(2 * CHATS)


class Rig:
    def __init__(self, telegram: Telegram, bot: BotProcess, folder: Path) -> None:
        self.telegram, self.bot, self.folder = telegram, bot, folder
        self.tappers = Tappers(telegram)

    async def load(self, name: str, content: str | Path) -> None:
        """As an operator would, through the chat."""
        operator, file = self.telegram.person(1), self.folder / f"{time.monotonic_ns()}.csv"
        if isinstance(content, Path):
            file = content
        else:
            file.write_text(content, encoding="utf-8")

        async def feed(_: object) -> web.FileResponse:
            return web.FileResponse(file)  # Sending it from memory would hold up the tappers.

        async with Site() as site:
            operator.send(f"/load {name} {site.put('/feed.csv', feed)}")
            await operator.wait_for("✅", 300)

    async def round(self) -> tuple[float, float]:
        """Milliseconds of the bot's CPU a tap, and taps a second."""
        cpu, started = self.cpu_seconds(), time.monotonic()
        await self.tappers.flat_out(TAPS_A_ROUND)
        taps = TAPS_A_ROUND // CHATS * CHATS
        cpu, seconds = self.cpu_seconds() - cpu, time.monotonic() - started
        return 1000 * cpu / taps, taps / seconds

    async def catch_up(self) -> None:
        """Waits until every chat has its SVM, under the latest prior."""
        behind = "SELECT 1 FROM estimates WHERE svm = ? OR prior < (SELECT max(id) FROM priors)"
        while self.bot.query(behind, UNFITTED):  # noqa: ASYNC110
            await asyncio.sleep(0.2)

    @property
    def process(self) -> psutil.Process:
        return psutil.Process(self.bot.process.pid)

    def cpu_seconds(self) -> float:
        """With its children, ended or not."""
        family = (self.process, *self.process.children(recursive=True))
        return sum(sum(process.cpu_times()[:4]) for process in family)

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@asynccontextmanager
async def _rig(**options: Any) -> AsyncIterator[Rig]:
    with TemporaryDirectory() as folder:
        async with Telegram() as telegram, BotProcess(telegram, Path(folder), **options) as bot:
            yield Rig(telegram, bot, Path(folder))


def _stock(updates_at_once: int) -> tuple[str, ...]:
    return (sys.executable, "-m", "benchmarks.stock_bot", str(updates_at_once))


async def _whole_tap(cars: str) -> tuple[list[Row], float]:
    async with _rig() as ours, _rig(program=_stock(CHATS)) as stock, _rig(program=_stock(1)) as one:
        await ours.load(NAME, cars)
        rounds = [[await rig.round() for rig in (ours, stock, one)] for _ in range(1 + ROUNDS)]
    cpu, rate = np.median(rounds[1:], axis=0).T.tolist()
    return [
        Row("CPU for a whole tap, 32 chats, beside a stock bot", cpu[0], cpu[1], "ms"),
        Row("The same, beside a stock bot that takes one update at a time", cpu[0], cpu[2], "ms"),
        Row("Peak taps, beside the faster stock bot", rate[0], max(rate[1:]), "a second"),
    ], rate[0]


async def _new_chats(cars: str) -> Row:
    """Side by side, so that a busy spell slows them alike."""
    async with _rig() as ours, _rig(program=_stock(CHATS)) as stock:
        await ours.load(NAME, cars)
        for rig in (ours, stock):  # Until start-up is over.
            await rig.tappers.flat_out(2 * CHATS)
        await ours.catch_up()
        before = np.array([ours.cpu_seconds(), stock.cpu_seconds()])
        people = itertools.product((ours, stock), range(100, 100 + CHATS))
        await asyncio.gather(*(x.tappers.once_a_second(x.telegram.person(n)) for x, n in people))
        stock_after = stock.cpu_seconds()
        await ours.catch_up()
        assert ours.bot.query("SELECT max(people) FROM priors")[0][0], "the crowd must be refitted"
        each = 1000 * ([ours.cpu_seconds(), stock_after] - before) / (CHATS * NEW_SECONDS)
    what = (
        f"CPU for a tap with its SVM and the crowd's refit, {CHATS} new chats tapping once a second"
    )
    return Row(f"{what}, beside a stock bot", each[0], each[1], "ms")


async def _add_listeners(rig: Rig) -> None:
    await rig.bot.stop()
    with closing(connect(rig.bot.settings.database)) as db:
        catalog = current(db).catalog
        people = add_people(db, [Shopper(catalog, seed) for seed in range(50)], answers=10)
        for chat in multiply(db, people, LISTENERS):
            rig.telegram.person(chat)
    upkeep.tidy(rig.bot.settings.database)
    await rig.bot.start()


def _cheaper(cars: str) -> str:
    """A tenth off 500 prices, which is news to most listeners."""
    header, *rows = csv.reader(io.StringIO(cars))
    place, text = header.index("price"), io.StringIO()
    for row in random.Random(1).sample(rows, 500):
        row[place] = f"${int(''.join(filter(str.isdigit, row[place]))) * 9 // 10:,}"
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()


async def _under_load(cars: str, peak: float) -> list[Row]:
    async with _rig() as rig:
        write_cars(big := rig.folder / "big.csv", 100_000)
        cheaper = _cheaper(cars)
        await rig.load(NAME, cars)
        await _add_listeners(rig)
        await rig.tappers.flat_out(TAPS_A_ROUND)

        def pending() -> int:
            return int(rig.bot.query("SELECT count(*) FROM pending_alerts")[0][0])

        async def upheaval() -> None:
            await rig.load(NAME, cheaper)
            await rig.load("big link-only", big)
            assert pending(), "the alerts must outlast the load"

        quiet = await rig.tappers.steadily(peak / 2, asyncio.sleep(QUIET_SECONDS))
        lean = rig.megabytes()
        busy = await rig.tappers.steadily(peak / 2, upheaval())
        resident = rig.megabytes()

        await rig.bot.restart(alerts_per_second=100_000)
        await until(lambda: not pending(), 600)
        rig.telegram.calls.clear()
        await rig.load(NAME, _cheaper(cheaper))
        while pending():  # noqa: ASYNC110
            await asyncio.sleep(0.5)
        sent = [call for call in rig.telegram.called("sendMessage") if call["chat_id"] != 1]
    p99_busy, p99_quiet = (1000 * float(np.quantile(waits, 0.99)) for waits in (busy, quiet))
    what = (
        "p99 from tap to card at half of peak, with a 100,000-row load and alerts, beside without"
    )
    seconds = sent[-1].at - sent[0].at
    alerts, chats = len(sent) / seconds, len({call["chat_id"] for call in sent}) / seconds
    return [
        Row(what, p99_busy, p99_quiet, "ms"),
        Row("Peak alerts, beside what Telegram allows", alerts, TELEGRAM_PER_SECOND, "a second"),
        Row("The chats that they reach, beside the same", chats, TELEGRAM_PER_SECOND, "a second"),
        Row("Resident memory with 100,000 items more, beside without", resident, lean, "MB"),
    ]


async def _photo_card() -> Row:
    """No photo is in the cache: each 1200 x 900 JPEG is fetched, shrunk, joined and uploaded."""
    grain = np.random.default_rng(0).integers(256, size=(90, 120, 3), dtype=np.uint8)
    Image.fromarray(grain).resize((1200, 900)).save(jpeg := io.BytesIO(), "JPEG", quality=85)
    content, medians = jpeg.getvalue(), []
    async with Site() as site:
        for photo in (lambda number: site.put(f"/{number}.jpg", content), None):
            async with _rig() as rig:
                await rig.load("bikes", Shop(5_000, photo=photo).csv())
                medians.append(
                    1000 * float(np.median([await rig.tappers.step() for _ in range(60)]))
                )
    return Row("Median from tap to photo card, beside a text card", medians[0], medians[1], "ms")


async def _memory(cars: str) -> Row:
    """The caches of recent chats hold 5,000, so they are full at the first reading."""
    async with _rig() as rig:
        await rig.load(NAME, cars)
        await rig.tappers.newcomers(5_000)
        few = rig.megabytes()
        await rig.tappers.newcomers(3_000)
        return Row("Resident memory after 8,000 chats, beside 5,000", rig.megabytes(), few, "MB")


async def _many_catalogs(count: int, items: int) -> tuple[float, float]:
    """Peak megabytes once people have tapped in up to 30 of them, and CPU ms an idle second."""
    async with _rig() as rig:
        await rig.bot.stop()
        write_cars(file := rig.folder / "cars.csv", items)
        publish(rig.bot.settings.database, file)
        with closing(connect(rig.bot.settings.database)) as db:
            db.execute("PRAGMA synchronous=OFF")
            for number in range(1, count):
                copy_catalog(db, f"{NAME}{number}")
        await rig.bot.start()
        peak = 0.0
        for number in range(min(count, 30)):
            person = rig.telegram.person(100 + number)
            for text in (f"/start {NAME}{number or ''}", f"low mileage, under {20 + number}k"):
                await person.say(text)
            await person.tap("A")
            peak = max(peak, rig.megabytes())
        before = rig.cpu_seconds()
        await asyncio.sleep(IDLE_SECONDS)
        return peak, 1000 * (rig.cpu_seconds() - before) / IDLE_SECONDS


def measure(data: Path) -> list[Row]:
    cars = (data / "catalogs" / "cars_us_used.csv").read_text(encoding="cp1252")
    rows, peak = asyncio.run(_whole_tap(cars))
    rows += [asyncio.run(_new_chats(cars))]
    rows += asyncio.run(_under_load(cars, peak))
    rows += [asyncio.run(_photo_card()), asyncio.run(_memory(cars))]
    (few, calm), (many, _), (_, idle) = (
        asyncio.run(_many_catalogs(*sizes)) for sizes in ((3, 20_000), (30, 20_000), (3_000, 20))
    )
    return [
        *rows,
        Row("Resident memory with 30 catalogs of 20,000 items, beside 3", many, few, "MB"),
        Row("CPU in an idle second with 3,000 catalogs, beside 3", idle, calm, "ms"),
    ]
