"""Every new match, prices that can be believed, notes, and a group that keeps searching."""

import time

import pytest

from simulation.standin.people import until
from simulation.standin.site import photo
from tests.support.friends import board, join, settled
from tests.support.market import TITLE, answer, car, cars, load, named, refresh

PRICE = "price (USD)"


@pytest.fixture
async def hunter(rows, ann):
    await ann.say("/start")
    await ann.say("under 9000")
    await ann.say("/alerts all")
    return ann


@pytest.fixture
async def saver(bot, rows, ann):
    """Has saved the first car, at 20,000."""
    rows[0][PRICE] = 20000
    await load(bot, rows)
    await load_and_save(ann, rows)
    return ann


async def load_and_save(person, rows):
    await person.say("/start")
    await person.say(rows[0]["title"])
    await person.tap("Save")
    await person.say("/alerts all")


def at(rows, price):
    return [rows[0] | {PRICE: price}, *rows[1:]]


def arrivals(count):
    return [
        car(f"x{n}", price=8800 - 50 * n, mileage=190000 - 1000 * n, power=75) for n in range(count)
    ]


async def test_every_match_is_offered_with_the_first_limit_and_needs_no_cards(bot, rows, ann):
    await ann.say("/start")
    assert not (await ann.say("low mileage")).button("Every new match")
    await ann.say("under 9000")
    assert "$9,000" in (await ann.tap("Every new match")).text
    poor, dear = car("poor", price=8900, mileage=199000, power=70), car("dear", price=9100)
    best, worst = await refresh(bot, ann, [*rows, poor, dear, car("best")])
    assert "Car best" in best.text
    assert "Ranks #1 of" in best.text
    assert "Car poor" in worst.text
    assert not bot.query("SELECT 1 FROM answers")


async def test_alerts_go_on_and_off_in_plain_words(bot, rows, ann):
    await ann.say("under 9000")
    await ann.say("send me every new one")
    first, second = arrivals(2)
    (alert,) = await refresh(bot, ann, [*rows, first])
    assert f"\n{first['title']}" in alert.text
    await ann.say("stop alerts")
    assert not await refresh(bot, ann, [*rows, first, second])


async def test_it_is_not_offered_where_many_match_each_day(bot, rows, ann, monkeypatch):
    await load(bot, [*rows, *arrivals(60)])
    now = time.time() + 2 * 86400
    monkeypatch.setattr(time, "time", lambda: now)
    await ann.say("/start")
    assert not (await ann.say("under 9000")).button("Every new match")
    assert (await ann.say("under 6000")).button("Every new match")


@pytest.mark.parametrize(("count", "messages"), [(3, 3), (4, 1), (20, 1), (70, 1), (90, 2)])
async def test_more_than_three_are_a_digest_that_names_each_once(
    bot, rows, hunter, count, messages
):
    new = arrivals(count)
    alerts = await refresh(bot, hunter, rows + new)
    assert len(alerts) == messages
    assert [row for alert in alerts for row in named(alert, new)] == new[::-1]


async def test_an_alert_has_the_photo_the_address_and_the_link(bot, site, ann):
    picture = site.put("/flat.jpg", photo("red"))

    def flat(n):
        about = {
            "address": f"{n + 1} Elm Street",
            "link": f"https://flats.example/{n}",
            "photo": picture,
        }
        return {
            "id": f"f{n}",
            "title": f"Bright flat f{n}",
            "rent (EUR)": 500 + 7 * n,
            "rooms": 1 + n % 4,
        } | about

    await load(bot, [flat(n) for n in range(40)])
    await ann.say("/alerts all")
    (alert,) = await refresh(bot, ann, [flat(n) for n in range(41)])
    assert alert.photo
    assert "📍 41 Elm Street" in alert.text
    assert 'href="https://flats.example/40"' in alert.html


@pytest.mark.parametrize(("reaction", "rises"), [("Save", True), ("Not for me", False)])
async def test_a_reaction_to_an_alert_teaches(bot, rows, hunter, reaction, rises):
    async def rank_of(name, known):
        known.append(car(name, price=7000, mileage=110000, power=150, fuel="Diesel"))
        known[-1]["mileage (km)"] += len(known)
        (alert,) = await refresh(bot, hunter, known)
        return int(alert.text.partition("Ranks #")[2].split()[0]), alert

    before, alert = await rank_of("first", rows)
    await hunter.press(reaction, alert)
    after, _ = await rank_of("second", rows)
    assert (after < before) if rises else (after > before)


async def test_a_second_sale_is_news_but_a_price_that_flaps_is_not(bot, rows, saver):
    told = [
        await refresh(bot, saver, at(rows, x)) for x in (20000, 16000, 20000, 16000, 20000, 16000)
    ]
    assert list(map(len, told[1:])) == [1, 0, 1, 0, 0]
    assert "$20,000 → $16,000" in told[3][0].text


@pytest.mark.parametrize("typo", [2, 2_000_000])
async def test_a_typo_is_no_drop_and_hides_none(bot, rows, saver, typo):
    await refresh(bot, saver, at(rows, 20000))
    assert await refresh(bot, saver, at(rows, typo)) == []
    assert await refresh(bot, saver, at(rows, 20000)) == []
    assert await refresh(bot, saver, at(rows, typo)) == []
    (alert,) = await refresh(bot, saver, at(rows, 16000))
    assert "$20,000 → $16,000" in alert.text
    prices = (await saver.tap("Details", alert)).text.partition("Recent prices: ")[2].split("\n")[0]
    assert [part.split()[0] for part in prices.split(" → ")][-2:] == ["$20,000", "$16,000"]


async def test_a_saved_item_is_news_each_time_that_it_is_back_in_stock(bot, ann):
    rows = [row | {"availability": "in stock"} for row in cars()]
    await load(bot, rows)
    await load_and_save(ann, rows)
    for _ in range(2):
        assert await refresh(bot, ann, [rows[0] | {"availability": "sold out"}, *rows[1:]]) == []
        (alert,) = await refresh(bot, ann, rows)
        assert "Now in stock" in alert.text


async def test_details_say_how_long_an_item_has_been_listed(bot, rows, hunter, monkeypatch):
    (alert,) = await refresh(bot, hunter, [*rows, car("new")])
    assert "Listed today" in (await hunter.tap("Details", alert)).text
    now = time.time() + 3.5 * 86400
    monkeypatch.setattr(time, "time", lambda: now)
    assert "Listed for 3 days" in (await hunter.tap("Details", alert)).text
    assert "Listed for at least 3 days" in (await hunter.say(rows[0]["title"])).text


async def test_a_saved_item_that_returns_is_news_only_after_days(bot, rows, saver):
    await load(bot, rows[1:])
    assert not await refresh(bot, saver, rows)
    await load(bot, rows[1:])
    bot.query("UPDATE absent_offers SET time = time - 4 * 86400")
    (alert,) = await refresh(bot, saver, rows)
    assert TITLE.findall(alert.text) == [rows[0]["title"]]


async def test_a_note_is_shown_downloaded_and_forgotten(bot, rows, ann):
    second = named(await ann.say("/top"), rows)[1]
    saved = await ann.say("Note 2: viewing on <b>Tuesday</b>, under 5000")
    assert named(saved, rows) == [second]
    assert "📝 viewing on <b>Tuesday</b>, under 5000" in saved.text
    assert "5,000" not in (await ann.say("/wishes")).text

    await load(bot, [row | {"id": "again"} if row is second else row for row in rows])
    assert "Tuesday" in (await ann.say("/saved")).text
    assert "at most 300" in (await ann.say("note 1: " + "long " * 70)).text
    ann.send("/data")
    file = await ann.wait_for(
        lambda message: message.document and message.document.name == "notes.csv"
    )
    assert b"Tuesday" in file.document.content

    await ann.say("/forget")
    await ann.tap("Yes")
    await bot.idle()
    assert b"Tuesday" not in bot.stored_bytes()


async def test_a_note_can_answer_an_alert_and_be_taken_back(bot, rows, hunter):
    first, _ = await refresh(bot, hunter, [*rows, car("one"), car("two", price=5000)])
    saved = await hunter.reply_to(first, "note: rang them")
    assert TITLE.findall(saved.text) == ["Car one"]
    assert "📝 rang them" in saved.text
    assert "📝 rang them · viewing tue" in (await hunter.reply_to(first, "note viewing tue")).text
    assert "rang them" not in (await hunter.say("note 1:")).text


async def test_a_group_keeps_searching_and_each_member_hears_once(bot, telegram, rows, ann, bob):
    group = telegram.group(-500, "Flatmates")
    await join(bot, group, ann, bob)
    await group.press(ann, "Keep searching")
    await ann.say("under 9000")
    await bob.say("no diesel")
    assert "9,000" not in (await group.say(ann, "/alerts all")).text
    await ann.say("/alerts all")
    told = len(group.messages)
    private = await refresh(bot, ann, [*rows, car("ours"), car("hers", fuel="Diesel")])
    assert [TITLE.findall(alert.text) for alert in private] == [["Car hers"]]
    (shared,) = group.messages[told:]
    assert TITLE.findall(shared.text) == ["Car ours"]

    await group.press(bob, "Save", shared)
    await group.say(ann, "/saved")
    quoted = group.chat.message_json(shared)
    await group.say(ann, "note: viewing on Tuesday", reply_to_message=quoted)
    both = await group.say(bob, "/note 1: I can drive")
    assert "Ann: viewing on Tuesday" in both.text
    assert "Bob: I can drive" in both.text

    rows += [car("ours"), car("hers", fuel="Diesel")]
    for person in (ann, bob):
        await answer(person, rows, 15)
    await settled(bot)
    assert "no winner and no vote" in board(group).text
    assert not bot.query("SELECT 1 FROM boards WHERE ballot")
    await ann.say("/forget")
    await ann.tap("Yes")
    assert "Ann" not in (await group.say(bob, "/saved")).text
    await group.press(bob, "Decide now", board(group))
    await until(lambda: bot.query("SELECT 1 FROM boards WHERE ballot"))
