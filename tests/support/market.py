"""Made-up cars, and ways to load them and answer about them."""

import asyncio
import csv
import io
import random
import re
import time

from engine.service.catalogs import orders
from engine.service.catalogs.requests import Load
from simulation.standin.people import until

TITLE = re.compile(r"Car \w+")


def cars(count=120, seed=0):
    rng = random.Random(seed)
    return [
        car(
            f"n{number:03}",
            price=rng.randrange(40, 400) * 100,
            mileage=rng.randrange(5, 200) * 1000,
            power=rng.randrange(70, 300),
            fuel=rng.choice(["Petrol", "Diesel", "Hybrid"]),
        )
        for number in range(count)
    ]


def car(id, price=4000, mileage=5000, power=300, fuel="Petrol", **more):
    """By default, better than any of `cars()`."""
    row = {"id": id, "title": f"Car {id}", "price (USD)": price, "mileage (km)": mileage}
    return row | {"power (hp)": power, "fuel": fuel, **more}


def worth(row):
    return row["power (hp)"] / 70 - row["price (USD)"] / 7000 - row["mileage (km)"] / 60000


def as_csv(rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


async def load(bot, rows, name="cars", **options):
    """Through the code of `rather load`, without the wait for a new process."""
    database = bot.settings.database
    file = database.with_name(f"{name}.csv")
    file.write_text(as_csv(rows))
    return await asyncio.to_thread(orders.load, database, Load(name, **options), file, ())


def named(message, rows):
    """The rows that a message names, in order."""
    by_title = {row["title"]: row for row in rows}
    return [by_title[title] for title in TITLE.findall(message.text)]


def is_card(message):
    return message.labels[:2] == ["A", "B"]


async def answer(person, rows, count, taste=worth):
    """Answers by `taste`, going on past the results. Returns the pairs that were asked."""
    asked, message = [], await person.say("/next")
    for _ in range(count):
        if not is_card(message):
            message = await person.say("/next")
        a, b = named(message, rows)
        asked.append((a, b))
        message = await person.tap("A" if taste(a) > taste(b) else "B")
    return asked


def stored_answers(bot):
    return [answer for (answer,) in bot.query("SELECT answer FROM answers")]


async def alerts_sent(bot):
    await until(lambda: not bot.query("SELECT 1 FROM catalogs WHERE version != announced"))
    await until(lambda: not bot.query("SELECT 1 FROM pending_alerts WHERE due <= ?", time.time()))
    await bot.idle()


async def refresh(bot, person, rows):
    """The alerts that a refresh brings."""
    before = len(person.messages)
    await load(bot, rows)
    await alerts_sent(bot)
    return person.messages[before:]
