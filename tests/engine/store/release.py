"""Writes the fixture for the current schema: python -m tests.engine.store.release"""

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.service.catalogs import upkeep
from engine.sqlite import Connection
from simulation.standin import BotInProcess, Channel, Model, Telegram
from simulation.standin.shop import Shop
from tests.support.advice import suggestions, wish
from tests.support.friends import board, finish, join, settled
from tests.support.market import answer, car, cars, load
from tests.support.posts import listing

RELEASED = Path(__file__).with_name("released")
ROWS = cars(30)
ANN, GROUP = 100, -500
CUSTOMER, FRIENDS, CLUB = 200, (300, 301), -600
WATCHER, CYCLIST = 400, 500


async def fill_shop(bot, telegram):
    """Two sources and a front, and a customer with wishes, a reason and an open question."""
    operator, customer = telegram.person(1), telegram.person(CUSTOMER, name="Customer")
    await load(bot, ROWS[:15], "vans")
    await load(bot, ROWS[15:], "vans", source="north")
    await operator.say("/front vans")
    await operator.tap("Turn on")
    await operator.tap("Greeting")
    await operator.say("Welcome to the yard")
    await customer.say("/start vans")
    card = await customer.say("low mileage, diesel if possible")
    await customer.tap(next(label for label in card.labels if label.startswith("A:")))
    await customer.say("/top")
    for label in ("1 ›", "Ask about this"):
        await customer.tap(label)
    await customer.say("Is it still there?")
    await customer.tap("Yes")
    await operator.wait_for("still there")


async def fill_club(bot, telegram):
    """An own list, with one vote of two cast."""
    friends = [telegram.person(friend, name=f"Friend {friend}") for friend in FRIENDS]
    club = telegram.group(CLUB, "Club", friends)
    await club.say(friends[0], "/list Film night\nAlien\nBrazil\nCasablanca")
    await join(bot, club, *friends)
    for friend in friends:
        await finish(bot, friend)
    await club.press(friends[0], "Brazil", board(club))
    await settled(bot)


async def fill_channel(bot, telegram):
    """A followed channel, and a watcher with a note on a saved post whose price has fallen."""
    channel, operator, watcher = Channel(telegram), telegram.person(1), telegram.person(WATCHER)
    channel.add_bot(operator)
    operator.send("/load lot @car_lot link-only")
    link = (await operator.wait_for("No need to scroll")).button("Find mine").url
    await watcher.say(f"/start {link.partition('=')[2]}")
    await watcher.say("/alerts all")
    post = channel.post(listing("Honda Jazz", 7250))
    await watcher.wait_for("Honda Jazz")
    await watcher.tap("Details")
    await watcher.say("note: viewing on Tuesday")
    channel.edit(post, listing("Honda Jazz", 6500))
    await watcher.wait_for("$6,500")


async def fill_bikes(bot, telegram, model):
    """Variants, a limit on the size, and a language model's suggestion."""
    shop, cyclist = Shop(20), telegram.person(CYCLIST)
    await load(bot, shop.offers(), "bikes", listed=False)
    ((secret,),) = bot.query("SELECT secret FROM catalogs WHERE name = 'bikes'")
    await cyclist.say(f"/start {secret}")
    await cyclist.say("size L")
    model.replies["suggestions"] = suggestions(wish("gears", "more"))
    cyclist.send("I tow a trailer uphill daily")
    await cyclist.wait_for("For towing")


async def fill(bot, telegram, model):
    """Something of everything that is stored."""
    people = [telegram.person(ANN + number, name=f"Person {number}") for number in range(5)]
    ann, group, operator = people[0], telegram.group(GROUP), telegram.person(1)
    await load(bot, ROWS[:-1])
    await operator.say("/columns")
    await operator.tap("Link template")
    await operator.say("https://shop.test/{id}")
    await operator.wait_for("Saved")
    await ann.say("price under 30k")
    for person in people:
        await answer(person, ROWS, 9)
    await ann.say("/top")
    for label in ("Not for me", "Save"):
        await ann.tap(label)
    link = (await group.say(ann, "/start")).button("Join").url
    await ann.say(f"/start {link.partition('=')[2]}")
    await ann.tap((0, 0))
    await ann.say("/alerts on")
    await fill_shop(bot, telegram)
    await fill_club(bot, telegram)
    await fill_channel(bot, telegram)
    await fill_bikes(bot, telegram, model)
    await bot.idle()
    await bot.stop()
    await load(bot, [*ROWS, car("dream")])  # Its alert stays pending.
    upkeep.tidy(bot.settings.database)


async def main():
    with TemporaryDirectory() as folder:
        async with (
            Telegram() as telegram,
            Model() as model,
            BotInProcess(telegram, Path(folder), lists="anyone", model_url=model.address) as bot,
        ):
            await fill(bot, telegram, model)
            with closing(Connection(bot.settings.database)) as db:
                db.execute("DELETE FROM inbox")  # Every stand-in counts its updates from 1.
                (version,) = db.execute("PRAGMA user_version").fetchone()
                db.execute("VACUUM INTO ?", (str(RELEASED / f"{version}.db"),))


if __name__ == "__main__":
    asyncio.run(main())
