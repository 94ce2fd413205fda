"""Hundreds of chats talk while sources refresh and a channel posts. Meanwhile Telegram and the
language model misbehave, and the bot is killed.

The seed fixes every choice that the run makes, though not the order in which they interleave.
"""

import asyncio
import csv
import itertools
import random
import re
import shutil
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from traceback import format_exc

import numpy as np
import psutil

from bot.delivery.api import CALL_SECONDS
from engine.catalog import limits, offers
from engine.service.catalogs.cache import read_catalog
from engine.service.catalogs.requests import named
from engine.service.chats.audit import stale_estimates
from engine.store import catalogs, sessions
from engine.store.database import connect
from simulation import car_lot
from simulation.car_lot import CarLot
from simulation.standin import BotProcess, Message, Person, Telegram, until
from simulation.standin.model import PoorModel
from simulation.standin.rules import Refusal
from simulation.standin.server import Call, Fault, too_many_requests
from simulation.standin.shop import Shop, is_question

ANSWERS = {"A": "left", "B": "right", "Same": "same", "Skip": "skip"}
SENTENCES = {"low weight": "weight", "more gears": "gears", "prefer carbon or steel": "frame"}
SIZE_SENTENCE, NEED = "size L", "I tow a trailer uphill daily"
WISH: dict[str, object]
WISH = {
    "column": "gears",
    "want": "more",
    "number": None,
    "levels": [],
    "essential": False,
}
SUGGESTION = {"need": "For hills", "wishes": [WISH], "groups": []}
SOURCES = ("north", "south")  # The first comes by the command line, the second by upload.
FIRST_CHAT = 1000
OWNERS = range(900, 903)  # Of lists.
PATIENCE_SECONDS = 120
REFRESH_SECONDS = 3
UNFINISHED = """SELECT 1 FROM jobs UNION SELECT 1 FROM pending_alerts
    UNION SELECT 1 FROM catalogs WHERE version != announced
    UNION SELECT 1 FROM sources JOIN channels c ON c.id = channel WHERE changes != changes_read"""


@dataclass
class Findings:
    happened: Counter[str] = field(default_factory=Counter)
    peaks: Counter[str] = field(default_factory=Counter)
    wrong: Counter[str] = field(default_factory=Counter)


def _ids(text: str) -> list[str]:
    """Of the shops' and lists' items, and of the cars in a released database."""
    return re.findall(r"(?:#|Car )(\w+)", text)


def _answer(chat: object, left: str, right: str, answer: str, reason: str) -> tuple[str, ...]:
    """A stored answer, with its items named as a card names them."""
    ids = (next(iter(_ids(item)), item.rpartition(":")[2]) for item in (left, right))
    return str(chat), *ids, answer, "why" if reason else ""


class Storm:
    def __init__(self, telegram: Telegram, folder: Path, seed: int, *, time_outs: bool) -> None:
        self.telegram, self.folder, self.seed = telegram, folder, seed
        self.model = PoorModel(seed, 3, SUGGESTION)
        self.bot = BotProcess(telegram, folder, lists="anyone", model_calls_per_chat=1000)
        self.lot = CarLot(telegram, seed)
        self.sized: set[int] = set()  # The chats that asked for a size.
        self.shops = {name: Shop(150, f"{seed} {name}", name) for name in SOURCES}
        self.wished: set[tuple[int, str]] = set()  # Chats and columns.
        self.listed: Counter[tuple[int, str]] = Counter()  # Owners and titles.
        self.earlier_chats: list[int] = []
        self.findings = Findings()
        self.given: Counter[tuple[str, ...]] = Counter()  # As `rather export` would list them.
        self.over = asyncio.Event()
        self._dice = random.Random(seed)
        self._faults = {
            "429s": (0.02, Fault(refusal=too_many_requests(1))),
            "500s": (0.02, Fault(refusal=Refusal(500, "Internal Server Error"))),
            "502s": (0.01, Fault(refusal=Refusal(502, "Bad Gateway"))),
            "requests lost": (0.01, Fault(lose="before")),
            "responses lost": (0.02, Fault(lose="after")),
            "slow calls": (0.05, Fault(delay=0.1)),
            "time-outs": (0.002 * time_outs, Fault(delay=CALL_SECONDS + 1, lose="before")),
        }

    async def start_from(self, database: Path) -> None:
        """That of an earlier release. Its chats go on where they were, and must lose nothing."""
        shutil.copy(database, self.bot.settings.database)
        for chat, title in self.bot.query("SELECT id, title FROM chats"):
            (self.telegram.group if title else self.telegram.person)(chat)
        query = """SELECT chats.id FROM chats JOIN catalogs ON catalogs.id = catalog
            WHERE chats.title IS NULL AND name NOT LIKE 'list:%'"""  # A list's questions run out.
        self.earlier_chats = [chat for (chat,) in self.bot.query(query)]
        has_reasons = self.bot.query("PRAGMA user_version")[0][0] > 1
        query = f"""SELECT chat, l.item_id, r.item_id, answer, {"because" if has_reasons else "''"}
            FROM answers JOIN shown_items l ON l.id = left_item
            JOIN shown_items r ON r.id = right_item"""
        self.given.update(_answer(*row) for row in self.bot.query(query))

    async def run(self, chats: int, kills: int, seconds: float, life_seconds: float) -> Findings:
        """Ends after `kills` or `seconds`, whichever comes first."""
        async with self.model, self.bot:
            await self.bot.restart(model_url=self.model.address)
            for source in SOURCES:
                await self.refresh_by_command(source)
            await self.lot.open()
            self.telegram.chaos = self.chaos
            async with asyncio.TaskGroup() as tasks:
                for chat in (*self.earlier_chats, *OWNERS, *range(FIRST_CHAT, FIRST_CHAT + chats)):
                    tasks.create_task(self.shop_around(self.telegram.person(chat), chats / 100))
                tasks.create_task(self.keep_refreshing())
                tasks.create_task(self.keep_posting())
                tasks.create_task(self.keep_watching())
                await self.keep_killing(kills, time.monotonic() + seconds, life_seconds)
                self.over.set()
            await self.bot.idle(PATIENCE_SECONDS)
            await until(lambda: not self.bot.query(UNFINISHED), PATIENCE_SECONDS)
            await self.bot.idle(PATIENCE_SECONDS)
        await self.audit()
        return self.findings

    def chaos(self, call: Call) -> Fault | None:
        for name, (chance, fault) in self._faults.items():
            if self._dice.random() < chance:
                self.findings.happened[name] += 1
                return fault
        return None

    async def keep_killing(self, kills: int, end: float, life_seconds: float) -> None:
        """One time in four the bot dies while it is starting; otherwise while it is at work."""
        dice, happened = random.Random(self.seed), self.findings.happened
        while happened["kills"] < kills and time.monotonic() < end:
            if happened["kills"] % 4 != 2:
                before = happened["cards"] + 5  # A few may have been on their way.
                await until(lambda n=before: happened["cards"] > n, PATIENCE_SECONDS)
                await asyncio.sleep(dice.uniform(0, life_seconds))
            else:
                await asyncio.sleep(dice.random())
            self.bot.check()
            await self.bot.kill()
            happened["kills"] += 1
            await self.bot.launch()

    async def keep_refreshing(self) -> None:
        operator = self.telegram.person(1)
        for source in itertools.cycle(SOURCES):
            if await self.rest(REFRESH_SECONDS):
                return
            by_upload, shop = source == SOURCES[1], self.shops[source]
            if by_upload and self.bot.query("SELECT 1 FROM jobs"):
                continue
            shop.turn_over(8)
            self.findings.happened["refreshes"] += 1
            if by_upload:
                file = operator.document("a.csv", shop.csv(shop.offers()))
                operator.send(f"/load bikes source={source}", document=file)
            else:
                await self.refresh_by_command(source)

    async def refresh_by_command(self, source: str) -> None:
        shop = self.shops[source]
        (self.folder / "bikes.csv").write_text(shop.csv(shop.offers()))
        await self.bot.command("load", "bikes", "bikes.csv", "--source", source)

    async def keep_posting(self) -> None:
        while not await self.rest(self._dice.uniform(0, 2 * REFRESH_SECONDS)):
            self.lot.trade()
            self.findings.happened["posts and sales"] += 1

    async def keep_watching(self) -> None:
        while not await self.rest(0.5):
            (inbox,), (outbox,) = self.bot.query(
                "SELECT count(*) FROM inbox UNION ALL SELECT count(*) FROM outbox"
            )
            self.findings.peaks |= Counter({"inbox rows": inbox, "outbox rows": outbox})
            with suppress(psutil.NoSuchProcess):
                resident = psutil.Process(self.bot.process.pid).memory_info().rss
                self.findings.peaks |= Counter({"resident MB": resident // 10**6})

    async def rest(self, seconds: float) -> bool:
        """True if the storm is over."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.over.wait(), seconds)
        return self.over.is_set()

    async def shop_around(self, person: Person, thinking_seconds: float) -> None:
        """Taps each card when it appears and never asks again, so a lost card ends the chat.
        The last tap comes after the last kill, which proves that card to be alive too."""
        dice = random.Random(f"{self.seed} {person.id}")
        try:
            is_new = person.id >= FIRST_CHAT
            async with asyncio.timeout(PATIENCE_SECONDS):
                for text in ("/start bikes", "/alerts on") * is_new:
                    person.send(text)
                if person.id in OWNERS:
                    self.add_to_list(person, "/list trips\n", 12)
                card, last_tap = await self.say(person, "/next"), False
            while not last_tap:
                last_tap = await self.rest(dice.uniform(0, 2 * thinking_seconds))
                if is_new and is_question(card) and dice.random() < 0.05:
                    card = await self.consult(person)
                async with asyncio.timeout(PATIENCE_SECONDS):
                    is_spent = not (is_question(card) or card.button("Keep going"))
                    if is_spent and person.id not in OWNERS:
                        self.findings.happened["chats that ran out of questions"] += 1
                        return
                    if is_new and is_question(card) and dice.random() < 0.1:
                        text, column = dice.choice(list(SENTENCES.items()))
                        self.wished.add((person.id, column))
                        self.findings.happened["sentences"] += 1
                        card = await self.say(person, text)
                    elif is_new and is_question(card) and dice.random() < 0.02:
                        self.sized.add(person.id)
                        card = await self.say(person, SIZE_SENTENCE)
                    elif person.id in OWNERS and (is_spent or dice.random() < 0.1):
                        self.add_to_list(person, "/add ", 1)
                        card = await self.say(person, "/next")
                    card = await self.tap(person, card, dice)
                self.findings.happened["cards"] += 1
        except TimeoutError:
            self.findings.wrong["dead cards"] += 1
            replies = [x for x in person.history if "Stop alerts" not in x.labels][-4:]
            print(f"Chat {person.id} is stuck after {replies}", format_exc(), file=sys.stderr)

    def add_to_list(self, owner: Person, command: str, count: int) -> None:
        titles = [f"#{self.listed.total() + number} trip" for number in range(count)]
        self.listed.update((owner.id, title) for title in titles)
        self.findings.happened["edits of lists"] += 1
        owner.send(command + "\n".join(titles))

    async def say(self, person: Person, text: str) -> Message:
        """Returns the newest card, since a kill may repeat one and an alert may follow it."""
        before = {message.id for message in person.messages}
        await self.settled(person, person.send(text))
        for message in reversed(person.messages):
            if message.id not in before and (is_question(message) or message.button("Keep going")):
                return message
        raise TimeoutError

    async def consult(self, person: Person) -> Message:
        """Whatever the model does, the chat must end on a screen that it can go on from. A bot that
        is killed before the model answers asks again, so patience runs only once the kills end."""
        self.findings.happened["needs for the model"] += 1
        asked = time.monotonic()
        answered = asyncio.create_task(self.settled(person, person.send(NEED)))
        while not (answered.done() or await self.rest(0.1)):
            pass
        async with asyncio.timeout(PATIENCE_SECONDS):
            await answered
            waited = int(time.monotonic() - asked)
            self.findings.peaks |= Counter({"seconds of waiting for the model": waited})
            shown = [x for x in person.messages if x.buttons or "Asking" in x.text][-1]
            self.findings.wrong["chats left waiting for the model"] += not shown.buttons
            return await self.say(person, "/next")

    async def tap(self, person: Person, card: Message, dice: random.Random) -> Message:
        happened, label = self.findings.happened, "Keep going"
        if is_question(card):
            label = dice.choices(list(ANSWERS), [8, 8, 1, 1])[0]
            answer, reasons = ANSWERS[label], [x for x in card.labels if x.startswith(f"{label}:")]
            if is_reason := bool(reasons) and dice.random() < 0.4:
                label = dice.choice(reasons)
                happened["reasons"] += 1
            self.given[str(person.id), *_ids(card.text), answer, "why" * is_reason] += 1
        happened["taps"] += 1
        update = person.send_tap(label, card)
        if dice.random() < 0.1:
            happened["repeated updates"] += 1
            self.telegram.feed.repeat(update)
        if dice.random() < 0.05:
            happened["double taps"] += 1
            # Either tap may draw a card, and only the second is sure to count when tapped.
            await self.settled(person, person.send_tap(label, card))
        while person.chat.messages[card.id].buttons == card.buttons:
            person.chat.changed.clear()
            await person.chat.changed.wait()
        return person.chat.messages[card.id]

    async def settled(self, person: Person, update: dict[str, object]) -> None:
        queues = ("inbox", "outbox", "consultations")
        queued = " UNION ".join(f"SELECT 1 FROM {table} WHERE chat = ?1" for table in queues)
        while update in self.telegram.feed.pending or self.bot.query(queued, person.id):  # noqa: ASYNC110
            await asyncio.sleep(0.3)

    async def audit(self) -> None:
        stored = Counter[tuple[str, ...]]()
        for (name,) in self.bot.query("SELECT name FROM catalogs"):
            for x in csv.DictReader((await self.bot.command("export", name)).splitlines()):
                stored[_answer(x["chat"], x["left"], x["right"], x["answer"], x["reason"])] += 1
        with closing(connect(self.bot.settings.database)) as db:
            stale, bikes = stale_estimates(db), named(db, "bikes")
            catalog = read_catalog(db, bikes.version)
            cars = read_catalog(db, named(db, car_lot.NAME).version)
            chats = sessions.sample(db, bikes.id, 0, -1)
            own = list(filter(None, (sessions.get(db, chat, bikes.id) for chat in chats)))
            wishes = ((x.chat, wish) for x in own for wish in sessions.decode_wishes(x.wishes))
            wished = {(chat, wish.column) for chat, wish in wishes if not wish.need}
            limited = {x.chat for x in own if limits.unpack(x.limits, catalog)}
            listed = Counter[tuple[int, str]]()
            for entry in catalogs.published(db):
                if entry.owner and entry.owner in OWNERS:
                    listed.update((entry.owner, x) for x in read_catalog(db, entry.version).titles)
            (integrity,) = db.execute("PRAGMA integrity_check").fetchone()
        rows = (row for shop in self.shops.values() for row in shop.offers())
        offered = {(row["title"], row["size"], float(row["price"][1:])) for row in rows}
        found = zip(catalog.titles, offers.of(catalog, np.arange(len(catalog))), strict=True)
        held = {(title, offer.variant, offer.price) for title, own in found for offer in own}
        self.findings.happened["alerts repeated"] = self.lot.alerts_repeated()
        self.findings.happened["calls to the model"] = len(self.model.calls)
        self.findings.happened["answers"] = self.given.total()
        self.findings.wrong.update(
            {
                "answers lost": (self.given - stored).total(),
                "answers stored twice or wrongly": (stored - self.given).total(),
                "wishes lost or made up": len(wished ^ self.wished),
                "limits lost or made up": len(limited ^ self.sized),
                "offers unlike their sources'": len(held ^ offered),
                **self.lot.mistakes(cars),
                "list items lost or doubled": len(listed.items() ^ self.listed.items()),
                "damaged databases": int(integrity != "ok"),
                "estimates unlike a rebuild": len(stale),
                "dead cards": 0,
                "malformed calls": len(self.telegram.mistakes),
                "errors in the log": self.bot.output.count(" ERROR "),
            }
        )
