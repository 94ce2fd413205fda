"""Each update takes effect once, in its chat's order, and is confirmed only when on disk."""

import asyncio
from contextlib import closing

import pytest

from bot.delivery import dispatcher
from bot.events import Outcome, Reply, Screen, Upload
from engine.errors import RatherError
from engine.service import mailbox
from engine.sqlite import Connection
from simulation.standin import until
from simulation.standin.methods import Methods
from tests.support.toy import sql


async def test_chats_run_side_by_side_and_each_in_order(telegram, toy, toy_bot, ann):
    gate = asyncio.Event()

    async def script(event):
        if event.text == "1":
            await gate.wait()
        return Outcome(replies=[Reply(event.chat, Screen(event.text))])

    toy.script = script
    for text in "123":
        ann.send(text)
    await telegram.person(8).say("not held up")
    assert not ann.messages
    gate.set()
    await toy_bot.idle()
    assert [message.text for message in ann.messages] == ["1", "2", "3"]


async def test_a_repeated_update_counts_once_even_after_a_restart(telegram, toy, toy_bot, ann):
    await ann.say("/start")
    tap = ann.send_tap("Next")
    telegram.feed.repeat(tap)
    await toy_bot.idle()
    await toy_bot.restart()
    telegram.feed.repeat(tap)
    await ann.say("after")
    assert toy.taps(ann.id) == 1


async def test_ids_may_start_again_lower(telegram, toy_bot, ann):
    await ann.say("before")
    await toy_bot.idle()
    telegram.feed.ids = iter(range(1, 10))
    assert (await ann.say("after a quiet week")).text == "after a quiet week"


async def test_polling_outlasts_faults(telegram, toy_bot, ann):
    telegram.fail("getUpdates", 502, times=6)
    telegram.stall("getUpdates", lose="after")
    telegram.fail("getUpdates", 409, "terminated by other getUpdates request")
    for text in "abc":
        await ann.say(text)
    assert [message.text for message in ann.messages] == ["a", "b", "c"]


async def test_an_event_that_always_fails_is_set_aside(toy, toy_bot, ann):
    ann.send("/fail")
    ann.send("next")
    await toy_bot.idle()
    assert [message.text for message in ann.messages] == ["Sorry", "next"]
    assert [event.command for event in toy.failures] == ["fail"]


async def test_a_failing_write_takes_its_whole_event_with_it(toy, toy_bot, ann):
    async def script(event):
        writes = [sql("INSERT INTO toy_taps VALUES (7, 0)"), sql("INSERT INTO nowhere VALUES (1)")]
        return Outcome(writes, [Reply(event.chat, Screen("Stored"))])

    await ann.say("/start")
    toy.script = script
    assert (await ann.tap("Next")).text == "Sorry"
    assert toy.taps(ann.id) == 0


async def test_an_event_that_hangs_is_set_aside_even_if_the_apology_fails(toy, ann, monkeypatch):
    monkeypatch.setattr(dispatcher, "HANDLE_SECONDS", 0.05)
    toy.failed = None
    ann.send("/slow 600")
    assert (await ann.say("next")).text == "next"


@pytest.mark.parametrize(
    "broken",
    [{"chat": None}, {"chat": {"id": 2**70}}, {"text": 5}, {"text": "\ud800"}],
    ids=["no chat", "huge id", "wrong type", "half a character"],
)
async def test_an_unreadable_update_blocks_nobody(telegram, ann, broken, caplog):
    telegram.feed.push(message={"message_id": 1, "chat": {"id": 7}, "text": "x", **broken})
    assert (await ann.say("next")).text == "next"
    assert "Set aside" in caplog.text


async def test_an_upgrade_is_handled_before_the_supergroup_speaks(telegram, toy, toy_bot, ann):
    handle, order = toy.handle, []

    async def slow_to_move(event):
        await asyncio.sleep(0.05 if event.moved_to else 0)
        order.append(event.command or event.moved_to)
        return await handle(event)

    toy.handle = slow_to_move
    await telegram.group(-5).upgrade(-1005).say(ann, "/top")
    assert [step for step in order if step] == [-1005, -1005, "top"]


async def test_finished_rows_are_few_and_say_nothing(telegram, toy_bot, monkeypatch):
    monkeypatch.setattr(mailbox, "KEPT_IDS", 50)
    monkeypatch.setattr(mailbox, "PRUNE_EVERY", 10)
    for _ in range(10):
        await asyncio.gather(*(telegram.person(id).say("hello") for id in range(10, 40)))
    await toy_bot.idle()
    rows = toy_bot.query("SELECT chat, event, tap FROM inbox")
    assert 50 <= len(rows) <= 80
    assert set(rows) == {(None, None, None)}


async def test_forgetting_leaves_no_byte_behind(telegram, toy_bot):
    person = telegram.person(0x1A2B3C4D5E, name="Zebedee")
    traces = [b"Zebedee", b"my secret", str(person.id).encode(), person.id.to_bytes(5, "big")]
    await person.say("my secret")
    await person.say("/start")
    assert all(trace in toy_bot.stored_bytes() for trace in traces)

    with closing(Connection(toy_bot.settings.database)) as export:
        reading = export.execute("SELECT * FROM inbox")  # Holds the log until it ends.
        person.send("/forget goodbye")
        person.send_tap("Next")
        await toy_bot.idle()
        assert person.last.text != "goodbye"
        reading.close()
    await person.wait_for("goodbye")
    await until(lambda: not telegram.taps)
    assert not [trace for trace in [*traces, b"goodbye"] if trace in toy_bot.stored_bytes()]


async def test_another_process_may_hold_the_lock(telegram, toy_bot, ann):
    with closing(Connection(toy_bot.settings.database)) as loader:
        loader.execute("BEGIN IMMEDIATE")
        ann.send("hello")
        await asyncio.sleep(0.1)
        assert telegram.feed.pending
    await ann.wait_for("hello")


async def test_a_download_is_retried(telegram, toy, toy_bot, tmp_path):
    file = telegram.store_file("cars.csv", b"a,b")
    telegram.fail("getFile", 502)
    await toy.front_end.download(Upload(file.id, file.name, 3), tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == b"a,b"


@pytest.mark.parametrize("stated_size", [21 * 2**20, None])
async def test_a_file_that_is_too_big_points_to_a_url(
    telegram, toy, toy_bot, tmp_path, stated_size
):
    file = telegram.store_file("cars.csv", bytes(21 * 2**20))
    with pytest.raises(RatherError, match=r"20 MB.*URL"):
        await toy.front_end.download(Upload(file.id, file.name, stated_size), tmp_path / "copy")


async def test_a_local_server_hands_over_a_larger_file(telegram, toy, toy_bot, tmp_path):
    telegram.local_folder = tmp_path
    file = telegram.store_file("cars.csv", bytes(21 * 2**20))
    upload = Upload(file.id, file.name, len(file.content))
    await toy.front_end.download(upload, tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == file.content
    with pytest.raises(RatherError, match="200 MB"):
        await toy.front_end.download(Upload(file.id, file.name, 10**9), tmp_path / "copy")


async def test_a_local_server_whose_folder_is_not_shared_is_named(
    telegram, toy, toy_bot, tmp_path, monkeypatch
):
    elsewhere = {"file_path": str(tmp_path / telegram.token / "file")}
    monkeypatch.setattr(Methods, "getFile", lambda *_: elsewhere)
    with pytest.raises(RatherError, match=r"^The bot cannot read the local Bot API server's"):
        await toy.front_end.download(Upload("id", "cars.csv", 3), tmp_path / "copy")


async def test_a_repeat_that_jumps_the_queue_confirms_nothing_before_it(telegram, toy, toy_bot):
    await toy_bot.stop()
    updates = [telegram.person(id).send("hello") for id in range(10, 120)]
    await asyncio.sleep(0.01)  # Or the stopped bot's last poll would swallow the repeat.
    telegram.feed.repeat(updates[-1])
    await toy_bot.start()
    await toy_bot.idle()
    assert len(toy.events) == 110
