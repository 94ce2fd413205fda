"""Faults reported in other bots, tried on the real conversation. A kill in mid-batch is in
test_fault_run.py and the token in the log in test_service.py."""

import asyncio
import itertools

import pytest

from bot.buttons import Act
from bot.operations import work
from engine.service.orders import Load
from tests.standin import until
from tests.standin.methods import NOT_MODIFIED, QUERY_TOO_OLD
from tests.standin.shop import Shop, ids_on, is_question


async def load(bot, shop, name="bikes"):
    file = bot.settings.database.with_name("shop.csv")
    file.write_text(shop.csv(), encoding="utf-8")
    await asyncio.to_thread(work.load, bot.settings.database, Load(name), file, frozenset(), print)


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


async def join(telegram, group, person, topic=None):
    invitation = await group.say(person, "/start", topic)
    await person.say("/start " + invitation.button("Join").url.partition("start=")[2])
    await person.tap((0, 0))
    await answer(person, 8)
    await group.say(person, "/alerts on", topic)


async def test_a_double_tap_is_one_vote_and_no_error(telegram, bot, shop, ann):
    card = await ann.say("/next")
    toasts = await asyncio.gather(ann.press((0, 0), card), ann.press((0, 1), card))
    await bot.idle()
    assert (answers(bot), toasts) == (1, ["", ""])
    assert len(ann.messages) == 1 and is_question(ann.last) and ann.last != card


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


@pytest.mark.parametrize("title", ["Велосипед " * 20, "<b>&_*[ </i> a < b"])
async def test_long_and_marked_up_titles_pass_the_strict_checks(bot, ann, title):
    await load(bot, Shop(20, title=title))
    await answer(ann, 1)
    assert title[:18] in ann.last.text
    assert title[:18] in (await ann.say("/top")).text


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


@pytest.mark.parametrize("announce", [True, False])
async def test_votes_and_alerts_follow_an_upgrade(telegram, bot, shop, ann, announce):
    group = telegram.group(-5)
    await join(telegram, group, ann)
    best = ids_on(await group.say(ann, "/top"))
    supergroup = group.upgrade(-1001234567890, announce=announce)
    await cut_prices(bot, shop)
    assert len(alerts(supergroup)) == 1
    assert set(ids_on(await supergroup.say(ann, "/top"))) & set(best)


async def test_an_edited_command_does_not_run_again(telegram, bot, shop):
    operator = telegram.person(1)
    update = operator.send("/stats")
    await bot.idle()
    telegram.feed.repeat({"update_id": 1, "edited_message": update["message"]})
    await operator.say("/help")
    await bot.idle()
    assert len(operator.history) == 2


async def test_replies_and_alerts_stay_in_their_topic(telegram, bot, shop, ann):
    group = telegram.group(-5)
    await join(telegram, group, ann, topic=9)
    await cut_prices(bot, shop)
    assert alerts(group)
    assert {message.topic for message in group.history} == {9}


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


async def test_forged_buttons_reach_nothing_of_anyone_else(telegram, bot, shop, ann):
    """A stranger sends every action with every plausible number, and all of Ann's buttons."""
    operator, stranger = telegram.person(1), telegram.person(66)
    await operator.upload("a.csv", Shop(20, title="Secret").csv(), "/load vault link-only")
    await operator.wait_for("is ready")
    ((vault, secret),) = bot.query("SELECT id, secret FROM catalogs WHERE name = 'vault'")
    await ann.say("/start bikes")
    await join(telegram, group := telegram.group(-5), ann)
    await ann.say(f"/start {secret}")
    await answer(ann, 1)
    for command in ("/top", "/answers", "/next"):
        await ann.say(command)
    await stranger.say("/start bikes")
    await bot.idle()

    def of_others():
        tables = ("sessions", "answers", "marks", "members", "subscriptions")
        rows = [bot.query(f"SELECT * FROM {name} WHERE chat != 66") for name in tables]
        settings = "SELECT name, version, listed, secret, refresh_hours FROM catalogs"
        return rows, bot.query(settings), len(ann.history), len(group.history)

    before = of_others()
    seen = [*ann.history, *group.history, *operator.history]
    forged = {key.data for message in seen for row in message.buttons for key in row if key.data}
    for act, first, rest in itertools.product(Act, (1, vault, ann.id, group.id), range(4)):
        forged.add(":".join(map(str, [act, first, *[1] * rest])))
    for data in sorted(forged):
        await stranger.forge(data)
    await bot.idle()
    assert of_others() == before
    assert bot.query("SELECT catalog FROM sessions WHERE chat = 66") in ([], [(1,)])
    shown = repr([(message.html, message.buttons) for message in stranger.history])
    assert not any(word in shown for word in ("Secret", "vault", secret, "Ann"))
    assert len(operator.history) <= 2  # The load's progress and report, and no failure.
