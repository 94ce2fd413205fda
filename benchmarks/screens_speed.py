"""Each screen through HTTP, and a restart, on a small catalog and on a large database."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import population
from benchmarks.report import Row
from engine.service.catalogs import upkeep
from engine.store.database import connect
from simulation.shoppers import Shopper
from simulation.standin import BotProcess, Telegram
from simulation.standin.shop import is_question

PEOPLE, CHATS, REPEATS = 50, 20_000, 7
SENTENCE = "A typed sentence to its card"
SAID = ("/top", "/taste", "/answers", "/wishes", "price under 30k", "/data")
TAPPED = {  # In turn, from the top.
    "An item's details": ("1 ›",),
    "More like this": ("1 ›", "More like this"),
    "Two items compared": ("1 ›", "⚖️"),
}


async def _milliseconds(reply: Awaitable[Any]) -> float:
    started = time.monotonic()
    return float(1000 * ((await reply).at - started))


async def _restart(bot: BotProcess, person: Any) -> float:
    """From the new process's start to the reply that was waiting for it."""
    await bot.stop()
    reply = asyncio.create_task(_milliseconds(person.say("/next")))
    await bot.start()
    return await reply


async def _tapped(person: Any, labels: tuple[str, ...]) -> float:
    await person.say("/top")
    return [await _milliseconds(person.tap(label)) for label in labels][-1]


async def _newcomer(person: Any, sentence: str) -> tuple[float, float]:
    opening = await _milliseconds(person.say(f"/start {population.NAME}"))
    card = await _milliseconds(person.say(sentence))
    assert is_question(person.last), person.last
    return opening, card


async def _screens(file: Path, folder: Path, sentences: list[str]) -> dict[str, float]:
    database = folder / "rather.db"
    async with Telegram() as telegram, BotProcess(telegram, folder) as bot:
        await bot.stop()
        population.publish(database, file)
        with closing(connect(database)) as db:
            catalog = population.current(db).catalog
            chats = population.add_people(db, [Shopper(catalog, n) for n in range(PEOPLE)], 15)
            upkeep.tidy(database)
            chats = population.multiply(db, chats, CHATS)
            db.execute(
                "UPDATE priors SET people = ? WHERE people", (CHATS,)
            )  # Copies teach nothing.
        people = map(telegram.person, chats)  # A fresh chat each time, so that none is paced.
        await bot.start()
        restart = median([await _restart(bot, next(people)) for _ in range(3)])
        await asyncio.sleep(3)  # The words of a catalog are indexed just after the start.

        taps = []
        for _ in range(3 * REPEATS):
            await (person := next(people)).say("/next")
            taps.append(await _milliseconds(person.tap("A")))
        times = {"A tap": median(taps)} | {
            f"`{text}`": median(
                [await _milliseconds(next(people).say(text)) for _ in range(REPEATS)]
            )
            for text in SAID
        }
        for what, labels in TAPPED.items():
            times[what] = median([await _tapped(next(people), labels) for _ in range(REPEATS)])
        new = [await _newcomer(telegram.person(100 + n), x) for n, x in enumerate(sentences)]
        times["The opening"] = median(opening for opening, _ in new)
        times[SENTENCE] = median(card for _, card in new)
        times["`/stats`"] = min(
            [await _milliseconds(telegram.person(1).say("/stats")) for _ in range(2)]
        )
        members = [next(people) for _ in range(PEOPLE)]
        group = telegram.group(-1, people=members)
        link = (await group.say(members[0], "/start")).button("Join").url
        for member in members:
            await member.say(f"/start {link.partition('=')[2]}")
            await member.tap((0, 0))
        times[f"`/top` in a group of {PEOPLE}"] = min(
            [await _milliseconds(group.say(members[0], "/top")) for _ in range(2)]
        )
    return times | {f"Restart to the first reply, with {CHATS:,} chats": restart}


def measure(data: Path) -> list[Row]:
    laptops = [f"light, prefer Dell or HP, 8gb ram, under {900 + 50 * n}" for n in range(REPEATS)]
    cars = [
        f"low mileage, prefer diesel, ideally with {word}, under {20 + n}k"
        for n, word in enumerate(population.WORDS[: 20 * REPEATS : 20])
    ]
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        population.write_cars(big := Path(large, "big.csv"), 100_000, described=True)
        file = data / "catalogs" / "laptop_price.csv"
        few = asyncio.run(_screens(file, Path(small), laptops))
        many = asyncio.run(_screens(big, Path(large), cars))
    rows = [Row(f"{x}: 100,000 described items, beside 1,303", many[x], few[x], "ms") for x in few]
    what = "A typed sentence with its search, 100,000 items, beside a tap"
    return [*rows, Row(what, many[SENTENCE], many["A tap"], "ms")]
