import shutil
from contextlib import closing

import pytest

from engine.store.database import connect
from simulation.standin import BotInProcess, Channel
from tests.engine.store.release import (
    ANN,
    CLUB,
    CUSTOMER,
    CYCLIST,
    FRIENDS,
    GROUP,
    RELEASED,
    ROWS,
    WATCHER,
)
from tests.support.market import answer, car, load
from tests.support.posts import listing


@pytest.fixture(params=["1.db", "2.db", "3.db"])
def released(request, tmp_path):
    return shutil.copy(RELEASED / request.param, tmp_path / "rather.db")


def test_a_released_database_migrates_to_the_current_schema(released, tmp_path):
    schemas = []
    for path in (released, tmp_path / "new.db"):
        with closing(connect(path)) as db:
            schemas.append(sorted(db.execute("SELECT name, sql FROM sqlite_master")))
    assert schemas[0] == schemas[1]


async def test_a_released_database_opens_whole(released, telegram, tmp_path):
    ann, group, operator = telegram.person(ANN), telegram.group(GROUP), telegram.person(1)
    async with BotInProcess(telegram, tmp_path) as bot:
        assert 'href="https://shop.test/dream"' in (await ann.wait_for("Car dream")).html
        assert len((await bot.command("export", "cars")).splitlines()) == 1 + 5 * 9
        assert "Your 9 answers" in (await ann.say("/answers")).text
        assert "Price: under $30,000" in (await ann.say("/limits")).text
        saved = await ann.say("/saved")
        assert "1 saved item" in saved.text
        assert saved.button("Hidden · 1")
        assert "Person 0" in (await group.say(ann, "/top")).text

        await operator.say("/rollback cars")
        assert "cars · 29" in (await ann.say("/catalogs")).labels
        assert (await load(bot, [car("new")], merge=True)).size == 30
        await answer(ann, [*ROWS, car("new")], 2)
        assert "Your 11 answers" in (await ann.say("/answers")).text


@pytest.mark.parametrize(
    ("released", "whole_items"),
    [("1.db", True), ("2.db", False), ("3.db", False)],
    indirect=["released"],
)
async def test_buttons_that_the_release_sent_still_work(released, whole_items, telegram, tmp_path):
    ann = telegram.person(ANN)
    async with BotInProcess(telegram, tmp_path) as bot:
        await ann.wait_for("Car dream")
        ((catalog, question),) = bot.query(
            "SELECT catalog, question FROM sessions WHERE chat = ?", ANN
        )
        ((saved,),) = bot.query("SELECT shown FROM marks WHERE kind = 'saved' AND chat = ?", ANN)
        for data, text in (
            (f"a:{catalog}:{question}:2", "Question 11"),
            (f"d:{catalog}:{saved}:0", "Price"),
            (f"b:{catalog}:20000000", "up to $20,000"),
            (f"t:{catalog}:0:1", "Your top"),
        ):
            await ann.forge(data)
            await ann.wait_for(text)
        tenth = bot.query("SELECT answer, card IS NULL FROM answers WHERE position = 9")
        assert tenth == [("same", whole_items)]


@pytest.mark.parametrize(
    ("released", "reason"),
    [("2.db", "price (USD)"), ("3.db", "mileage (km)")],
    indirect=["released"],
)
async def test_wishes_sources_questions_and_votes_open_whole(released, reason, telegram, tmp_path):
    customer, operator = telegram.person(CUSTOMER), telegram.person(1)
    friends = [telegram.person(friend) for friend in FRIENDS]
    club = telegram.group(CLUB, "Club", friends)
    async with BotInProcess(telegram, tmp_path, lists="anyone") as bot:
        wishes = (await customer.say("/wishes")).text
        assert "lower mileage" in wishes.lower()
        assert "Diesel" in wishes
        (_, answered) = (await bot.command("export", "vans")).splitlines()
        assert answered.endswith(f",{reason}")
        sources = (await operator.say("/manage vans")).text
        assert "main: 15 items" in sources
        assert "north: 15 items" in sources
        assert "Welcome to the yard" in (await operator.say("/front vans")).text

        ((enquiry,),) = bot.query("SELECT id FROM enquiries")
        await operator.forge(f"qw:{enquiry}:1")
        await operator.say("Until Friday.")
        await customer.wait_for("Until Friday")

        assert (await friends[0].say("/list")).labels == ["Film night · 3"]
        assert "Voted: 1 of 2" in (await club.say(friends[0], "/start")).text
        await club.press(friends[1], "Brazil")
        await club.wait_for("decided: Brazil")


@pytest.mark.parametrize("released", ["3.db"], indirect=True)
async def test_channels_notes_offers_and_suggestions_open_whole(released, telegram, tmp_path):
    watcher, cyclist, channel = (
        telegram.person(WATCHER),
        telegram.person(CYCLIST),
        Channel(telegram),
    )
    with closing(connect(released)) as db:  # Or the post would expire as the fixture ages.
        db.execute("UPDATE posts SET renewed_at = unixepoch()")
    channel.post("The post that the database has.")
    channel.chat.bot_is_admin = True
    async with BotInProcess(telegram, tmp_path):
        assert "viewing on Tuesday" in (await watcher.say("/saved")).text
        assert "$7,250 → $6,500" in (await watcher.tap("Details")).text
        channel.post(listing("Kia Ceed", 7100))
        await watcher.wait_for("Kia Ceed")

        wishes = (await cyclist.say("/wishes")).text
        assert "Size: L" in wishes
        assert "For towing" in wishes
        assert "10 of 20" in wishes
