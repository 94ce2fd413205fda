import re

import pytest

from tests.support.friends import FILMS, board, finish, join, saying, settled
from tests.support.market import load

WINNER = "🏆"


@pytest.fixture
async def voting(bot, films, group, ann, bob):
    await join(bot, group, ann, bob)
    group.chat.people = {ann.id, bob.id}
    await finish(bot, ann)
    await finish(bot, bob)


async def press(bot, group, person, label):
    toast = await group.press(person, label, board(group))
    await settled(bot)
    return toast


async def test_the_winner_is_posted_once_all_have_finished(bot, group, ann, bob, cy):
    await load(bot, [{"title": title} for title in FILMS], "films")
    await join(bot, group, ann, bob, cy)
    first = board(group).id
    others = [title for title in FILMS if title != "Heat"]
    # Heat is nobody's favourite, and has the best average place by far.
    asked = await finish(bot, ann, [others[0], "Heat", *others[1:]])
    assert len(set(map(frozenset, asked))) == len(asked) == 15
    assert "done your part" in ann.last.text
    await finish(bot, bob, [others[-1], "Heat", *others[-2::-1]])
    assert board(group).id == first
    assert "Finished: Ann, Bob\n⏳ Still answering: Cy" in board(group).text
    assert not saying(group, WINNER)

    await finish(bot, cy, [*others[2:4], "Heat", *others[4:], *others[:2]])
    [result] = saying(group, WINNER)
    assert result.text.startswith("🏆 The winner: Heat")
    assert "best average place" in result.text
    assert re.search("gives? up", result.text)
    assert "Runners-up" in result.text
    assert board(group).labels[0] == "🗳 Heat"
    top = await group.say(ann, "/top")
    assert max(map(int, re.findall(r"everyone’s top (\d+)", top.text)), default=0) <= 3
    assert re.search(r"#\d for \w+, #\d for", top.text)


async def test_the_first_to_finish_do_not_end_it(bot, films, group, ann, bob, monkeypatch):
    await join(bot, group, ann)
    await finish(bot, ann)
    assert "Waiting for someone else" in board(group).text
    await join(bot, group, bob)
    monkeypatch.setattr("engine.service.groups.deciding.JOINING_SECONDS", 3600)
    await finish(bot, bob)
    assert not saying(group, WINNER)
    [(wait,)] = bot.query("SELECT due - max(joined_at) FROM boards, members")
    assert wait == pytest.approx(3600)

    monkeypatch.setattr("engine.service.groups.deciding.JOINING_SECONDS", 0)
    bot.query("UPDATE boards SET due = 1")
    await group.wait_for("The winner: Alien")


@pytest.mark.parametrize("patient", [True, False])
async def test_an_idle_member_blocks_nobody(bot, films, group, ann, bob, cy, monkeypatch, patient):
    if patient:
        monkeypatch.setattr("engine.service.groups.deciding.IDLE_SECONDS", 0)
    await join(bot, group, ann, bob, cy)
    await finish(bot, ann)
    assert not saying(group, WINNER)
    await finish(bot, bob)
    assert not saying(group, WINNER)
    if patient:
        assert len(saying(cy, "is waiting for you")) == 1
        bot.query("UPDATE members SET reminded_at = reminded_at - 600; UPDATE boards SET due = 1")
        await group.wait_for(WINNER)
    else:
        stale = board(group)
        await press(bot, group, ann, "Decide now")
        assert "already" in await group.press(bob, "Decide now", stale)
    [result] = saying(group, WINNER)
    assert "before Cy had finished" in result.text
    await settled(bot)
    assert [len(saying(person, "⏰")) for person in (ann, bob, cy)] == [0, 0, 1]
    await press(bot, group, ann, "Brazil")
    await press(bot, group, bob, "Brazil")
    assert "decided: Brazil" in board(group).text


async def test_the_vote_can_overturn_the_winner(bot, voting, group, ann, bob, cy):
    ballot = board(group)
    group.chat.people.add(cy.id)
    assert "Join first" in await press(bot, group, cy, "Alien")
    await press(bot, group, ann, "Alien")
    assert await press(bot, group, ann, "Brazil") == "Your vote: Brazil"
    assert "Alien — 0\nBrazil — 1" in board(group).text
    await press(bot, group, bob, "Brazil")
    assert "decided: Brazil\n\nAlien — 0\nBrazil — 2" in group.messages[-1].text
    assert "over" in await group.press(ann, "Alien", ballot)

    decided = board(group)
    await press(bot, group, ann, "Choose another")
    assert "over" in await group.press(ann, "Choose another", decided)
    assert "over" in await group.press(ann, "Alien", ballot)
    assert board(group).labels[:3] == ["🗳 Alien", "🗳 Casablanca", "🗳 Dune"]
    assert "Voted: 0 of 2" in board(group).text


async def test_the_ranking_breaks_a_tie(bot, voting, group, ann, bob):
    await press(bot, group, ann, "Casablanca")
    await press(bot, group, bob, "Brazil")
    assert "decided: Brazil" in saying(group, "tied")[0].text


async def test_a_vote_can_be_closed_without_anyone(bot, voting, group, ann):
    await press(bot, group, ann, "Close the vote")
    assert "decided: Alien" in saying(group, "Nobody voted")[0].text


async def test_a_latecomer_is_counted_while_the_vote_is_open(bot, voting, group, ann, cy):
    await press(bot, group, ann, "Brazil")
    group.chat.people.add(cy.id)
    await join(bot, group, cy)
    assert len(saying(group, WINNER)) == 1
    await finish(bot, cy)
    assert "3 of 3 prefer it" in saying(group, WINNER)[1].text
    assert "Brazil — 1" in board(group).text


async def test_a_finalist_that_leaves_the_list_leaves_the_vote(bot, voting, group, ann):
    await load(bot, [{"title": title} for title in FILMS[1:5]], "films")
    assert "over" in await press(bot, group, ann, "Alien")
    assert "The winner: Brazil" in saying(group, WINNER)[-1].text
    assert not board(group).button("Alien")


async def test_one_message_is_edited_across_a_restart(bot, films, group, ann, bob):
    await join(bot, group, ann, bob)
    before = board(group).id
    await bot.restart()
    await finish(bot, ann)
    assert board(group).id == before
    assert "Finished: Ann" in board(group).text
    group.delete(board(group))
    await finish(bot, bob)
    assert "Finished: Ann, Bob" in board(group).text


async def test_a_rush_of_joins_is_told_in_few_messages(bot, telegram, films, monkeypatch):
    people = [telegram.person(1000 + n, name=f"P{n}.") for n in range(25)]
    crowd = telegram.group(-7, people=people)
    link = (await crowd.say(people[0], "/start")).button("Join").url.partition("=")[2]
    monkeypatch.setattr("bot.delivery.pacing.GROUP_SECONDS", 3600)
    for person in people:
        await person.say(f"/start {link}")
        await person.tap((0, 0))
    monkeypatch.setattr("bot.delivery.pacing.GROUP_SECONDS", 0.02)
    await settled(bot)
    [greeting] = saying(crowd, "👋")
    assert all(person.user["first_name"] in greeting.text for person in people)
    assert len(crowd.history) == 3


async def test_someone_who_answered_a_little_before_joining_is_asked_the_rest(bot, group, ann):
    await load(bot, [{"title": title} for title in FILMS], "films")
    await ann.say("/start")
    await ann.tap("A")
    bot.query("UPDATE sessions SET stage = 'results', progress = 1")
    await join(bot, group, ann)
    assert len(await finish(bot, ann)) == 14


async def test_a_vote_goes_on_in_an_upgraded_group(bot, voting, group, ann, bob):
    await press(bot, group, ann, "Brazil")
    supergroup = group.upgrade(-1001234567890)
    await settled(bot)
    await press(bot, supergroup, bob, "Brazil")
    assert "Brazil — 2" in supergroup.messages[-1].text


@pytest.mark.parametrize("earlier_members", [0, 1])
async def test_a_vote_outlives_the_late_news_of_an_upgrade(
    bot, films, group, ann, bob, cy, earlier_members
):
    await group.say(ann, "/start")
    if earlier_members:
        await join(bot, group, cy)
    supergroup = group.upgrade(-1001234567890, announce=False)
    await join(bot, supergroup, ann, bob)
    await finish(bot, ann)
    await finish(bot, bob)
    await press(bot, supergroup, ann, "Decide now")
    await press(bot, supergroup, ann, "Brazil")
    supergroup.send(None, migrate_from_chat_id=group.id)
    await settled(bot)
    await press(bot, supergroup, bob, "Brazil")
    assert "Brazil — 2" in supergroup.messages[-1].text


async def test_a_group_from_before_boards_hears_its_winner(bot, voting, group, ann):
    bot.query("DELETE FROM boards")
    await group.say(ann, "/start")
    await settled(bot)
    assert len(saying(group, WINNER)) == 2


@pytest.mark.parametrize("cards", [0, 1])
async def test_nobody_is_spoken_for_on_one_card(bot, films, group, ann, bob, cy, cards):
    await join(bot, group, ann, bob, cy)
    for person in (ann, bob):
        await finish(bot, person)
    for _ in range(cards):
        await cy.tap("A")
    top = await group.say(ann, "/top")
    assert "Too few answers yet to say what Cy would like" in top.text
    await press(bot, group, ann, "Decide now")
    [result] = saying(group, WINNER)
    assert "First choice for Ann, Bob" in result.text
    assert "2 of 3 prefer it" in result.text
    assert not re.search("(?i)everyone|for Cy|gives? up", top.text + result.text)
