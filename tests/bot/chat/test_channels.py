"""A channel as a catalog, from the bot's being added to a subscriber's alert."""

import json
import time

import pytest

from engine.service.channels import following
from simulation.standin import Channel, until
from simulation.standin.site import photo
from tests.support.market import alerts_sent
from tests.support.posts import export, listing

STOCK = {"Toyota Yaris": 9400, "Honda Jazz": 7250, "Mazda CX-5": 18300, "Kia Ceed": 13100}


@pytest.fixture(autouse=True)
def short_lull(monkeypatch):
    monkeypatch.setattr(following, "LULL_SECONDS", 0.2)


@pytest.fixture
async def channel(bot, telegram, operator):
    """Followed as the catalog car_lot, with no posts yet."""
    channel = Channel(telegram)
    channel.add_bot(operator)
    await operator.wait_for("Shall I follow it?")
    await operator.tap((0, 0))
    await operator.wait_for("No need to scroll")
    return channel


@pytest.fixture
async def stocked(bot, channel):
    for title, price in STOCK.items():
        channel.post(listing(title, price))
    await refreshed(bot)
    return channel


async def refreshed(bot):
    await bot.idle()
    behind = """SELECT 1 FROM sources JOIN channels c ON c.id = channel
        WHERE changes != changes_read OR NOT refreshed_at"""
    await until(lambda: not bot.query("SELECT 1 FROM jobs"))
    await until(lambda: not bot.query(behind))
    await alerts_sent(bot)


async def listed(bot, name="car_lot"):
    """Each item's price and link, by its title."""
    await refreshed(bot)
    items = json.loads(await bot.command("items", name))["items"]
    return {
        item["title"]: (item["values"].get("Price"), item["offers"][0]["link"]) for item in items
    }


async def test_from_being_added_to_a_subscribers_first_alert(bot, telegram, channel, operator, ann):
    link = operator.last.button("Find mine").url
    assert "Nothing is listed" in (await ann.say(f"/start {link.partition('=')[2]}")).text
    await ann.say("under 10000")
    await ann.tap("Every new match")
    for command in ("/top", "/next", "/limits", "/taste", "/saved", "/answers", "/data"):
        await ann.say(command)
    for command in ("/manage", "/columns", "/stats", "/front", "/posts"):
        await operator.say(command)

    seen = len(ann.messages)
    channel.post(listing("Mazda CX-5", 18300))
    channel.post("The yard is shut on Monday.")
    channel.post(photo=photo("red"), media_group_id="1")
    post = channel.post(listing("Honda Jazz", "~$7,900~ $7,250"), photo("blue"), media_group_id="1")
    await refreshed(bot)
    (alert,) = ann.messages[seen:]
    assert "Honda Jazz" in alert.text
    assert "$7,250" in alert.text
    assert f'href="https://t.me/car_lot/{post}"' in alert.html
    assert "555" not in (await ann.tap("Details", alert)).text
    assert telegram.called("getFile")
    assert alert.photo
    assert not channel.chat.history


async def test_edits_reposts_and_sales(bot, stocked, ann):
    await ann.say("/alerts all")
    await ann.say("Toyota Yaris")
    await ann.tap("Save")
    seen = len(ann.messages)
    cheaper = stocked.post(listing("Toyota Yaris", 8900))
    dearer = stocked.post(listing("Honda Jazz", 7500))
    stocked.edit(3, listing("Mazda CX-5", 18300) + "\n#SOLD")
    stocked.post("Still available!", reply_to=4)
    assert await listed(bot) == {
        "Toyota Yaris": (8900, f"https://t.me/car_lot/{cheaper}"),
        "Honda Jazz": (7500, f"https://t.me/car_lot/{dearer}"),
        "Kia Ceed": (13100, "https://t.me/car_lot/4"),
    }
    (alert,) = ann.messages[seen:]
    assert "$9,400 → $8,900" in alert.text
    assert "No longer" not in (await ann.say("/saved")).text

    for post in (1, dearer, 4):
        stocked.post("Sold", reply_to=post)
    assert await listed(bot) == {}
    assert "No longer listed" in (await ann.say("/saved")).text
    await ann.say("/top")


async def test_a_burst_is_one_refresh_and_a_restart_loses_none(bot, channel, monkeypatch):
    monkeypatch.setattr(following, "LULL_SECONDS", 1e6)
    for number in range(150):
        channel.post(listing(f"Car n{number}", 5000 + number))
    await bot.idle()
    await bot.stop()
    channel.post(listing("Car late", 6000))
    await bot.start()
    await bot.idle()
    monkeypatch.setattr(following, "LULL_SECONDS", 0.2)
    assert len(await listed(bot)) == 151
    assert bot.query("SELECT max(id) FROM versions") == [(2,)]


async def test_only_a_channel_that_an_operator_chose_is_heard(bot, telegram, operator, ann):
    strangers, offered = Channel(telegram), Channel(telegram, -1001000000002, "Other", "other_lot")
    strangers.add_bot(ann)
    offered.add_bot(operator)
    await operator.wait_for("Shall I follow it?")
    for each in (strangers, offered):
        each.post(listing("Secret Saab", 5000))
    await bot.idle()
    assert not ann.messages
    assert not bot.query("SELECT 1 FROM chats")
    assert b"Saab" not in bot.stored_bytes()
    assert await ann.forge(f"cf:{strangers.chat.id}", (await ann.say("/help")))
    assert not bot.query("SELECT 1 FROM channels")


async def test_load_names_a_channel_and_says_why_it_cannot(bot, telegram, operator, ann):
    channel = Channel(telegram)
    for name in ("@car_lot", "@nobodys"):
        assert "in which I’m an admin" in (await operator.say(f"/load cars {name}")).text
    channel.add_bot(ann)
    channel.chat.is_protected = True
    assert "protected" in (await operator.say("/load cars @car_lot")).text
    channel.chat.is_protected = False
    await operator.say("/load cars https://t.me/car_lot")
    channel.post(listing("Kia Ceed", 13100))
    assert list(await listed(bot, "cars")) == ["Kia Ceed"]

    channel.chat.is_protected = True
    channel.post(listing("Secret Saab", 5000))
    await operator.wait_for("restricts saving content")
    assert b"Saab" not in bot.stored_bytes()


async def test_the_operator_hears_when_the_bot_is_put_out_and_can_go_on(bot, stocked, operator):
    stocked.remove_bot(operator)
    await operator.wait_for("no longer an admin")
    stocked.add_bot(operator)
    await operator.wait_for("Shall I follow it?")
    await operator.tap("Yes, follow it")
    stocked.post(listing("Seat Leon", 9950))
    assert len(await listed(bot)) == 5
    assert bot.query("SELECT trouble FROM sources") == [(None,)]


async def test_live_posts_continue_an_export(bot, telegram, operator):
    texts = [listing(title, price) for title, price in STOCK.items()]
    await operator.upload("result.json", export(texts, time.time() - 400 * 86400), "/load cars")
    assert (await listed(bot, "cars"))["Kia Ceed"] == (13100, "https://t.me/c/1000000001/4")

    channel = Channel(telegram)
    for text in texts:
        channel.post(text)
    channel.add_bot(operator)
    await operator.wait_for("Shall I follow it?")
    await operator.tap("Yes, follow it")
    channel.post(listing("Toyota Yaris", 8900))
    channel.post("Sold!", reply_to=2)
    assert await listed(bot, "cars") == {
        "Mazda CX-5": (18300, "https://t.me/car_lot/3"),
        "Kia Ceed": (13100, "https://t.me/car_lot/4"),
        "Toyota Yaris": (8900, "https://t.me/car_lot/5"),
    }
    refusal = await operator.upload("cars.csv", "title,price\nA,1\nB,2\n", "/load cars")
    assert "made of a channel's posts" in refusal.text


async def test_forwards_bring_earlier_posts_with_one_reply(bot, telegram, operator):
    channel = Channel(telegram)
    posts = [channel.post(listing(title, price), photo("red")) for title, price in STOCK.items()]
    channel.add_bot(operator)
    await operator.say("/load cars @car_lot")
    await operator.wait_for("No need to scroll")
    seen = len(operator.messages)
    for post in posts:
        channel.forward(post, operator)
    assert (await listed(bot, "cars")).keys() == STOCK.keys()
    (reply,) = operator.messages[seen:]
    assert "channel: 4." in reply.text


async def test_a_forward_counts_before_the_first_load_has_ended(bot, telegram, operator):
    channel = Channel(telegram)
    post = channel.post(listing("Kia Ceed", 13100))
    channel.add_bot(operator)
    operator.send("/load cars @car_lot")
    channel.forward(post, operator)
    await operator.wait_for("No need to scroll")
    assert (await listed(bot, "cars")).keys() == {"Kia Ceed"}


async def test_posts_expire_and_an_operator_removes_and_restores(bot, stocked, operator):
    old = stocked.post(listing("Seat Leon", 9950), date=int(time.time()) - 10 * 86400)
    assert "Seat Leon" in await listed(bot)
    assert "30 days after" in (await operator.say("/manage")).text
    await operator.tap("7 days")
    assert "Seat Leon" not in await listed(bot)

    assert "Expired" in (await operator.say("/posts")).text
    await operator.tap(f"List #{old}")
    await operator.say("https://t.me/car_lot/2")
    await operator.tap("Remove #2")
    stocked.post(listing("Honda Jazz", 7000))
    assert (await listed(bot)).keys() == {"Toyota Yaris", "Mazda CX-5", "Kia Ceed", "Seat Leon"}


async def test_a_catalog_for_subscribers_only(bot, telegram, stocked, operator, ann, bob):
    stocked.chat.people |= {ann.id, bob.id}
    for person in (ann, bob):
        await person.say("/top")
        await person.say("/alerts all")
    await operator.say("/manage")
    await operator.tap("Subscribers only")
    stocked.chat.people.remove(bob.id)
    group, seen = telegram.group(-500, "Friends"), len(bob.history)
    assert "only in a private chat" in (await group.say(ann, "/start car_lot")).text
    for command in ("/start car_lot", "/top", "cheap"):
        assert "for subscribers of @car_lot" in (await bob.say(command)).text
    await bob.tap("1 ›")
    stocked.post(listing("Seat Leon", 9950))
    await ann.wait_for("Seat Leon")
    await refreshed(bot)
    assert all("for subscribers" in message.text for message in bob.history[seen:])
