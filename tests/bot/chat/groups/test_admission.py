"""Telegram does not always say that somebody has left, and does not always answer when asked."""

import pytest

from simulation.standin import BotInProcess
from simulation.standin.people import until
from tests.support.friends import board, finish, join, payload, saying, settled
from tests.support.market import is_card

NIGHT = "/list Film night\nAlien\nBrazil\nCasablanca\nDune"


@pytest.fixture
async def bot(telegram, tmp_path):
    async with BotInProcess(telegram, tmp_path, lists="anyone") as bot:
        yield bot


@pytest.fixture
async def shared(bot, group, ann, bob, cy):
    await group.say(ann, NIGHT)
    await join(bot, group, ann, bob, cy)


async def items(person):
    text = (await person.say("/list film night")).text
    return sorted(line[2:] for line in text.splitlines() if line.startswith("• "))


def members(bot):
    return sorted(name for (name,) in bot.query("SELECT name FROM members"))


@pytest.mark.parametrize("typed", ["/top", "/list film night", "/remove Dune", "/start", "dune"])
@pytest.mark.parametrize("who_left", ["member", "bot"])
async def test_a_list_closes_to_whoever_left_unannounced(
    bot, shared, group, ann, bob, who_left, typed
):
    if who_left == "member":
        group.leave(bob, announce=False)
    else:
        group.remove_bot(ann, announce=False)
    reply = await bob.say(typed)
    assert "Brazil" not in reply.text
    assert "Dune" not in reply.text
    assert await items(ann) == ["Alien", "Brazil", "Casablanca", "Dune"]
    assert ("Bob" in members(bot)) == (who_left == "bot")


async def test_whoever_left_cannot_vote(bot, shared, group, ann, bob, cy):
    for person in (ann, bob, cy):
        await finish(bot, person)
    group.leave(cy, announce=False)
    assert "Only people in this group" in await group.press(cy, "Brazil", board(group))
    assert members(bot) == ["Ann", "Bob"]
    assert not bot.query("SELECT 1 FROM members WHERE vote NOT NULL")


async def test_whoever_left_hears_of_no_new_item(bot, shared, group, ann, bob):
    await finish(bot, bob)
    await bob.say("/alerts on")
    group.leave(bob, announce=False)
    await ann.say("/add Zodiac")
    await until(lambda: not bot.query("SELECT 1 FROM catalogs WHERE version != announced"))
    await until(lambda: not bot.query("SELECT 1 FROM pending_alerts"))
    await settled(bot)
    assert not saying(bob, "Zodiac")


async def test_an_admin_bot_hears_who_leaves(bot, shared, group, bob):
    group.chat.bot_is_admin = True
    group.leave(bob, announce=False)
    await settled(bot)
    assert members(bot) == ["Ann", "Cy"]


@pytest.mark.parametrize(
    ("code", "text"), [(429, ""), (502, ""), (400, "PARTICIPANT_ID_INVALID"), (400, "not found")]
)
async def test_a_failed_check_admits_nobody_and_can_be_tried_again(
    bot, telegram, films, group, ann, bob, code, text
):
    group.chat.bot_is_admin = True
    await join(bot, group, ann)
    for person, outcome in ((telegram.person(77), "not in it"), (bob, "Join Flat")):
        telegram.fail("getChatMember", code, text, retry_after=1)
        assert "couldn’t check" in (await person.say(f"/start {payload(board(group))}")).text
        assert outcome in (await person.tap("Try again")).text
    assert members(bot) == ["Ann"]


async def test_a_failed_check_costs_a_member_nothing(bot, telegram, shared, bob):
    for typed in ("/next", "/remove Alien"):
        telegram.fail("getChatMember", 429, retry_after=1)
        assert "couldn’t check" in (await bob.say(typed)).text
    assert is_card(await bob.say("/next"))
    assert "Alien" in await items(bob)


async def test_the_owner_can_undo_any_edit(bot, shared, group, ann, bob, cy):
    await bob.say("/remove Alien\nBrazil")
    await group.say(cy, "/add Spam")
    await group.say(cy, "/remove Dune")
    await bob.say("/add Heat")
    await settled(bot)
    for change in ("Removed: Alien", "Added: Spam"):
        [told] = saying(ann, change)
        await bob.forge(told.button("Undo").data)
        assert "owner" in bob.toast
        await ann.tap("Undo", told)
    assert await items(ann) == ["Alien", "Brazil", "Casablanca", "Heat"]
