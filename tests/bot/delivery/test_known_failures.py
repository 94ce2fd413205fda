"""Faults reported in other bots, tried on the real conversation. A kill in mid-batch and the
token in the log are in test_service.py. Double taps, hostile titles, topics and the upgrade to a
supergroup are in tests/conversation/."""

import asyncio
import itertools

import pytest

from engine.service.catalogs import orders
from engine.service.catalogs.requests import Load
from simulation.standin import until
from simulation.standin.methods import NOT_MODIFIED, QUERY_TOO_OLD
from simulation.standin.shop import Shop, ids_on, is_question


async def load(bot, shop, name="bikes"):
    file = bot.settings.database.with_name("shop.csv")
    file.write_text(shop.csv(), encoding="utf-8")
    await asyncio.to_thread(
        orders.load, bot.settings.database, Load(name), file, frozenset(), print
    )


def answers(bot):
    return bot.query("SELECT count(*) FROM answers")[0][0]


async def answer(person, count):
    await person.say("/next")
    for _ in range(count):
        if not is_question(person.last):
            await person.say("/next")
        await person.tap((0, 0))


@pytest.fixture
async def shop(bot):
    await load(bot, shop := Shop(60))
    return shop


@pytest.fixture
def ann(telegram):
    return telegram.person(7, name="Ann")


@pytest.fixture
async def listeners(telegram, shop):
    people = [telegram.person(id) for id in range(10, 15)]
    for person in people:
        await answer(person, 8)
        await person.say("/alerts on")
    return people


async def cut_prices(bot, shop):
    shop.discount(shop.items)
    await load(bot, shop)
    await until(lambda: not bot.query("SELECT * FROM pending_alerts"))
    await bot.idle()


def alerts(window):
    return [message for message in window.messages if "Ranks #" in message.text]


async def test_not_modified_keeps_the_keyboard(telegram, bot, shop, ann):
    await ann.say("/next")
    telegram.fail("editMessageText", 400, NOT_MODIFIED)
    await ann.press((0, 0))
    await bot.idle()
    assert [is_question(message) for message in ann.messages] == [True]


async def test_a_late_tap_answer_keeps_the_vote(telegram, bot, shop, ann):
    card = await ann.say("/next")
    telegram.fail("answerCallbackQuery", 400, QUERY_TOO_OLD)
    ann.send_tap((0, 0))
    assert ids_on(await ann.wait_for(is_question)) != ids_on(card)
    assert answers(bot) == 1


async def test_a_dead_photo_url_still_gives_a_card(bot, ann, site):
    await load(bot, Shop(20, photo=lambda number: f"{site.url}/{number}.jpg"))
    await answer(ann, 2)
    assert is_question(ann.last) and site.requests


async def test_a_blocked_chat_and_a_429_end_no_broadcast(telegram, bot, shop, listeners):
    listeners[1].block(announce=False)
    telegram.fail("sendMessage", 429, retry_after=1, chat=listeners[3].id)
    await cut_prices(bot, shop)
    assert [len(alerts(person)) for person in listeners] == [1, 0, 1, 1, 1]
    assert bot.query("SELECT id FROM chats WHERE NOT reachable") == [(listeners[1].id,)]
    refused, accepted = telegram.called("sendMessage", listeners[3].id)[-2:]
    assert accepted.at - refused.at >= 1


async def test_an_edited_command_does_not_run_again(telegram, bot, shop):
    operator = telegram.person(1)
    update = operator.send("/stats")
    await bot.idle()
    telegram.feed.repeat({"update_id": 1, "edited_message": update["message"]})
    await operator.say("/help")
    await bot.idle()
    assert len(operator.history) == 2


async def test_an_oversized_upload_is_refused(telegram, bot, shop):
    before = bot.query("SELECT * FROM catalogs")
    reply = await telegram.person(1).upload("big.csv", bytes(21 * 2**20), "/load bikes")
    assert "20 MB" in reply.text
    assert bot.query("SELECT * FROM catalogs") == before


async def test_taps_during_a_large_import_are_all_kept(telegram, bot, shop, caplog):
    operator = telegram.person(1)
    operator.send("/load big", document=operator.document("big.csv", Shop(20_000).csv()))
    given = 0
    for id in itertools.count(10):
        person = telegram.person(id)
        await person.say("/start bikes")
        await answer(person, 5)
        given += 5
        if given >= 200 and any("is ready" in message.text for message in operator.messages):
            break
    assert answers(bot) == given
    assert not caplog.text
