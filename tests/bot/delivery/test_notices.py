import asyncio
import math

import pytest

from bot.delivery import notices
from bot.events import Outcome
from simulation.standin import until


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(notices, "POLL_SECONDS", 0.01)


def crowd(telegram, count):
    return [telegram.person(id) for id in range(100, 100 + count)]


async def all_sent(bot):
    await until(lambda: not bot.query("SELECT * FROM toy_notices"))
    await bot.idle()


async def test_notices_keep_to_the_rate_and_taps_pass_them(telegram, toy, toy_bot, ann):
    await toy_bot.restart(alerts_per_second=50)
    people = crowd(telegram, 40)
    await ann.say("/start")
    await toy.notify([person.id for person in people])
    await people[0].wait_for("News")
    await ann.tap("Next")
    assert not people[-1].messages
    await all_sent(toy_bot)
    assert [len(person.messages) for person in people] == [1] * 40
    assert people[-1].last.at - people[0].last.at > 30 / 50


@pytest.mark.parametrize(("patience", "goes_first"), [(600, "tap"), (0.05, "notice")])
async def test_a_notice_gives_way_to_a_tap_but_not_for_ever(
    telegram, toy, ann, monkeypatch, patience, goes_first
):
    monkeypatch.setattr(notices, "YIELD_SECONDS", patience)
    (listener,), card, may_end = crowd(telegram, 1), await ann.say("/start"), asyncio.Event()

    async def slow_tap(event):
        await toy.notify([listener.id])
        await may_end.wait()
        return Outcome()

    toy.script = slow_tap
    ann.send_tap("Next", card)
    if goes_first == "tap":
        await asyncio.sleep(30 * notices.POLL_SECONDS)
        assert not listener.messages
        may_end.set()
    await listener.wait_for("News")
    may_end.set()


async def test_one_blocked_chat_does_not_end_the_run(telegram, toy, toy_bot):
    people = crowd(telegram, 5)
    people[1].block(announce=False)
    await toy.notify([person.id for person in people])
    await all_sent(toy_bot)
    assert [len(person.messages) for person in people] == [1, 0, 1, 1, 1]
    assert [(event.chat, event.reachable) for event in toy.events] == [(people[1].id, False)]


async def test_a_429_is_waited_out_and_each_notice_arrives_once(telegram, toy, toy_bot):
    people = crowd(telegram, 5)
    telegram.fail("sendMessage", 429, retry_after=1, chat=people[2].id)
    await toy.notify([person.id for person in people])
    await all_sent(toy_bot)
    assert [len(person.messages) for person in people] == [1] * 5
    refused = telegram.called("sendMessage", people[2].id)[0]
    assert min(people[2].last.at, people[4].last.at) - refused.at >= 1


async def test_a_long_429_holds_everyone_only_if_two_chats_get_it(
    telegram, toy, toy_bot, monkeypatch
):
    monkeypatch.setattr(notices, "PROBE_SECONDS", 0.05)
    people = crowd(telegram, 5)
    for person, seconds in [(people[0], 600), (people[2], 1), (people[3], 1)]:
        telegram.fail("sendMessage", 429, retry_after=seconds, chat=person.id)
    await toy_bot.restart(alerts_per_second=10)
    await toy.notify([person.id for person in people])
    await people[4].wait_for("News")
    assert people[1].messages
    assert people[4].last.at - telegram.called("sendMessage", people[3].id)[0].at >= 1


async def test_failures_are_postponed_and_stop_nobody_else(telegram, toy, toy_bot):
    unwritable, down, flaky, refused, fine = crowd(telegram, 5)
    telegram.fail("sendMessage", 500, "Internal Server Error", chat=down.id, times=math.inf)
    telegram.fail("sendMessage", 502, chat=flaky.id)
    telegram.fail("sendMessage", 400, "SOMETHING_NEW", chat=refused.id)
    await toy.notify([unwritable.id], "fail")
    await toy.notify([down.id, flaky.id, refused.id, fine.id])
    await flaky.wait_for("News")
    await until(lambda: toy_bot.query("SELECT chat FROM toy_notices") == [(100,), (101,)])
    assert fine.last.at < flaky.last.at
    assert len(telegram.called("sendMessage", down.id)) < 5


async def test_a_notice_follows_an_upgraded_group(telegram, toy, toy_bot):
    supergroup = telegram.group(-5).upgrade(-1005, announce=False)
    await toy.notify([-5], "one two")
    await all_sent(toy_bot)
    assert [message.text for message in supergroup.messages] == ["one", "two"]


async def test_a_restart_in_mid_run_repeats_and_loses_none(telegram, toy, toy_bot):
    people = crowd(telegram, 10)
    await toy.notify([person.id for person in people])
    await people[3].wait_for("News")
    await toy_bot.restart()
    await all_sent(toy_bot)
    assert [len(person.messages) for person in people] == [1] * 10


async def test_a_group_that_muted_the_bot_counts_as_out_of_reach(telegram, toy, toy_bot, caplog):
    group = telegram.group(-5)
    group.mute_bot()
    await toy.notify([group.id])
    await all_sent(toy_bot)
    assert [(event.chat, event.reachable) for event in toy.events] == [(group.id, False)]
    assert "Gave up" not in caplog.text
