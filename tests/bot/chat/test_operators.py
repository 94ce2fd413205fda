import asyncio
import json
import threading
from contextlib import closing

import pytest

from bot.chat.views.operators import loading
from bot.chat.views.operators.columns import CHOICES
from engine.service.catalogs import cache, upkeep
from engine.sqlite import Connection
from simulation.standin.people import until
from tests.support.market import answer, as_csv, car, cars, load, named, stored_answers


def backdate(bot, column, days=1):
    """As if a day had passed."""
    with closing(Connection(bot.settings.database)) as db, db:
        db.execute(f"UPDATE sources SET {column} = {column} - {days * 86400}")


async def test_a_load_reports_what_was_understood(operator, ann):
    rows = [row | {"supplier cost": 5} for row in cars()]
    await operator.reply_to_file("cars.csv", as_csv(rows + rows[:1]), "/load Cars")
    report = (await operator.wait_for("120 items")).text
    assert "listed for everyone" in report
    assert "https://t.me/rather_test_bot?start=cars" in report
    assert "Title from: title\nPrice from: price (USD)\nLess is better: Mileage" in report
    assert "Not used (1): supplier cost" in report
    assert "⚠️" in report
    assert "A sample card" in report
    assert "budget" in (await ann.say("/start cars")).text


async def test_only_operators_may_load_or_manage(bot, rows, ann):
    assert "operators" in (await ann.upload("x.csv", as_csv(cars(5)), "/load cars")).text
    for command in ("/columns", "/stats", "/rollback", "/drop cars", "/manage"):
        assert "operators" in (await ann.say(command)).text
    assert "/load" not in (await ann.say("/help")).text
    assert bot.query("SELECT size FROM versions") == [(120,)]


async def test_the_one_time_link_makes_one_operator(bot, capsys, ann, bob):
    await bot.restart(admins="")
    code = capsys.readouterr().out.split("?start=")[1].split()[0]
    assert "now this bot’s operator" in (await ann.say(f"/start {code}")).text
    await bob.say(f"/start {code}")
    assert "Only this bot’s operators" in (await bob.say("/load x")).text
    await bot.restart()
    assert "?start=" not in capsys.readouterr().out
    assert "To load a catalog" in (await ann.say("/load")).text


@pytest.mark.parametrize(
    ("content", "caption", "cause"),
    [
        ("", "/load cars", "empty"),
        ("a,b\n1,2\n", "/load my cars", "one word"),
        ("a,b\n1,2\n", "/load c<rs", "one word"),
        ("a,b\n1,2\n", "/load cars expire=0", "above 0"),
        ("a,b\n1,2\n", "/load cars expire=3", "goes with merge"),
        ("a,b\n1,2\n", "/load cars every=3", "is for an address"),
        ("a,b\n1,2\n", "/load cars http://127.0.0.1/feed", "both a file and an address"),
        ("a,b\n1,2\n", None, "/load cars"),
    ],
)
async def test_a_refusal_names_its_cause_and_changes_nothing(
    bot, rows, operator, content, caption, cause
):
    await operator.upload("cars.csv", content, caption)
    await operator.wait_for(cause)
    assert bot.query("SELECT size FROM versions") == [(120,)]


async def test_a_refresh_keeps_tastes_and_can_be_rolled_back(bot, rows, operator, ann):
    await answer(ann, rows, 10)
    top = named(await ann.say("/top"), rows)
    changed = [r | {"power (hp)": 71} if r is top[4] else r for r in rows if r is not top[0]]
    await operator.upload("new.csv", as_csv([*changed, car("x", 30000, 99000)]), "/load cars")
    report = await operator.wait_for("1 added, 1 changed, 1 removed")
    assert named(await ann.say("/top"), rows)[:3] == top[1:4]

    await load(bot, [*changed, car("x", 30000, 99000)])  # Unchanged: it costs no rollback.
    await operator.say("/rollback")
    assert named(await ann.say("/top"), rows) == top
    await operator.tap("Roll back", report)  # That button was for a version that has gone.
    assert named(await ann.say("/top"), rows) == top


async def test_merge_adds_and_updates(bot, rows, operator):
    page = [rows[0] | {"price (USD)": 777}, car("new")]
    await operator.upload("page.csv", as_csv(page), "/load cars merge")
    await operator.wait_for("1 added, 1 changed, 0 removed. It now has 121 items")


async def test_a_correction_outlives_refreshes_and_rollbacks(bot, rows, operator, ann):
    await answer(ann, rows, 4)
    await load(bot, rows[:-1])
    await operator.say("/columns")
    await operator.tap("fuel")
    await operator.press("ignored")
    await operator.wait_for("Saved")
    await operator.tap("Columns")
    await operator.tap("Link template")
    await operator.say("https://shop.test/p/{id}")
    await operator.wait_for("Saved")
    for step in (operator.say("/rollback"), load(bot, rows[:-2])):
        await step
        card = await ann.say("/next")
        assert "Fuel" not in card.text
        assert f'href="https://shop.test/p/{named(card, rows)[0]["id"]}"' in card.html
    assert len(stored_answers(bot)) == 4


async def test_an_ambiguous_number_is_asked_about(operator):
    await operator.upload("x.csv", 'name,size\nash,"1,250"\nelm,"2,500"\nfir,"3,750"\n', "/load x")
    await operator.wait_for("3 items")
    await operator.press("decimal comma")
    await operator.wait_for("1.25 vs 2.5")


async def test_a_feed_refreshes_and_a_bad_one_is_held(bot, site, operator, ann):
    rows = cars()
    url = site.put("/feed.csv", as_csv(rows))
    await operator.say(f"/load cars {url}")
    await operator.wait_for("every hour")

    site.put("/feed.csv", as_csv(rows[:100]))
    backdate(bot, "refreshed_at")
    await until(lambda: bot.query("SELECT 1 FROM catalogs WHERE previous"))
    site.put("/feed.csv", 500)
    backdate(bot, "refreshed_at")
    await operator.wait_for("status 500")
    site.put("/feed.csv", as_csv(rows[:10]))
    backdate(bot, "refreshed_at")
    await operator.wait_for(lambda message: message.button("accept"))
    assert (await ann.say("/catalogs")).labels == ["cars · 100"]

    await operator.say("/help")
    backdate(bot, "reminded_at")
    await operator.wait_for("last good version")
    await operator.press("accept")
    await operator.wait_for("is live")
    assert (await ann.say("/catalogs")).labels == ["cars · 10"]
    await until(lambda: bot.query("SELECT 1 FROM catalogs WHERE announced = version"))


async def test_a_wrong_address_replaces_nothing_until_it_is_accepted(bot, site, operator):
    good = site.put("/good.csv", as_csv(cars()))
    for url, sign in ((good, "✅"), (site.put("/a.csv", as_csv(cars(10))), "⚠️ cars")):
        await operator.say(f"/load cars {url}")
        first = await operator.wait_for(sign)
    await operator.say(f"/load cars {site.put('/b.csv', as_csv(cars(3)))}")
    second = await operator.wait_for("⚠️ cars")
    await operator.tap("accept", first)
    await operator.tap("keep the old one", second)
    assert bot.query("SELECT url, held, previous FROM sources, catalogs") == [(good, None, None)]


async def test_the_sample_card_is_changed_tap_by_tap(operator):
    rows = [x | {"nickname": f"Old Bessie {n}", "fee": n % 7} for n, x in enumerate(cars(20))]
    await operator.upload("cars.csv", as_csv(rows), "/load cars")
    await operator.wait_for("20 items")
    for topic, choice, effect in (
        ("Title", "Title: nickname", lambda text: "🅰 Old Bessie" in text),
        ("Price", "Price: fee", lambda text: "Price from: fee" in text),
        ("Attributes", "✓ Power", lambda text: "Power" not in text),
        ("Directions", "Mileage: more", lambda text: "More is better: Mileage" in text),
    ):
        assert not effect((await operator.tap(topic)).text)
        await operator.press(choice)
        await operator.wait_for(lambda message, effect=effect: effect(message.text))
        assert "20 items" in (await operator.tap("Done")).text
    text = (await operator.tap("Columns")).text
    assert text.index("In use") < text.index("fee") < text.index("Not used") < text.index("power")


async def test_rows_that_a_guess_left_out_come_back_in_one_tap(operator):
    rows = [x | {"sold": "yes" if n < 4 else "no"} for n, x in enumerate(cars(20))]
    await operator.upload("cars.csv", as_csv(rows), "/load cars")
    await operator.wait_for("16 items")
    await operator.press("Bring back left-out rows (4)")
    await operator.wait_for("20 items")


async def test_a_clock_that_was_ahead_postpones_no_refresh(bot, site, operator):
    await operator.say(f"/load cars {site.put('/feed.csv', as_csv(cars(20)))}")
    await operator.wait_for("20 items")
    site.put("/feed.csv", as_csv(cars(21)))
    backdate(bot, "refreshed_at", -30)
    await until(lambda: bot.query("SELECT 1 FROM versions WHERE size = 21"))


async def test_a_job_that_the_release_queued_is_done(bot, site, operator):
    url = site.put("/feed.csv", as_csv(cars(10)))
    order = {"name": "cars", "file_name": "", "url": url, "merge": False, "listed": None}
    order |= {"expire_days": 3, "refresh_hours": 6, "encoding": None, "scheduled": False}
    job = {"chat": 1, "language": "en", "load": order, "upload": None, "fix": None, "origin": None}
    with closing(Connection(bot.settings.database)) as db:
        db.execute("INSERT INTO jobs (content) VALUES (?)", (json.dumps(job).encode(),))
    await operator.wait_for("every 6 hours")


async def test_a_job_that_breaks_blocks_no_other(bot, operator, monkeypatch, caplog):
    with closing(Connection(bot.settings.database)) as db:
        db.execute("INSERT INTO jobs (content) VALUES (x'00')")
    with monkeypatch.context() as broken:
        broken.setattr(loading, "report", None)
        await operator.upload("cars.csv", as_csv(cars(10)), "/load cars")
        await operator.wait_for("Something went wrong")
    await operator.upload("cars.csv", as_csv(cars(11)), "/load cars")
    await operator.wait_for("11 items")
    assert [r.levelname for r in caplog.records].count("ERROR") == 2
    assert not list(bot.settings.database.parent.glob("*.upload"))
    caplog.clear()


async def test_a_refresh_keeps_the_scaling(bot, rows):
    await load(bot, [car("new", price=9999.5), *rows[::-1]])
    assert bot.query("SELECT count(*) FROM scalings") == [(1,)]


async def test_a_load_survives_a_restart(bot, operator):
    operator.send("/load cars", document=operator.document("cars.csv", as_csv(cars())))
    await until(lambda: bot.query("SELECT 1 FROM jobs"))
    await bot.restart()
    await operator.wait_for("120 items")


async def test_drop_asks_first_and_leaves_nobody_stranded(bot, rows, operator, ann):
    await answer(ann, rows, 2)
    assert (await operator.say("/drop cars")).labels[0].startswith("Yes")
    await ann.tap("A")
    await operator.tap((0, 0))
    await load(bot, cars(10))
    gone = await ann.tap("A")
    assert "no longer available" in gone.text
    assert "budget" in (await ann.tap("cars")).text
    await asyncio.to_thread(upkeep.tidy, bot.settings.database)
    assert stored_answers(bot) == []
    assert bot.query("SELECT size FROM versions") == [(10,)]


async def test_with_several_catalogs_the_operator_is_asked_which(bot, rows, operator):
    await load(bot, cars(10), "vans")
    assert (await operator.say("/drop")).labels == ["cars", "vans"]
    assert "Drop vans?" in (await operator.tap("vans")).text


async def test_a_setting_typed_under_the_sample_card_returns_to_it(operator):
    await operator.upload("cars.csv", as_csv(cars(20)), "/load cars")
    card = await operator.wait_for("20 items")
    await operator.tap("Link template")
    operator.send("https://shop.test/{id}")
    again = await operator.wait_for("20 items")
    assert again.labels == [label for label in card.labels if label != "Link template"]


async def test_stats(rows, operator, ann, bob):
    assert "Answers: 0" in (await operator.say("/stats")).text
    await answer(ann, rows, 15)
    await answer(bob, rows, 2)
    stats = await operator.say("/stats cars")
    assert "Chats: 2\nAnswers: 17\nFinished the questions: 1" in stats.text
    audience = await operator.tap("What they value")
    assert named(audience, rows)[0] == named(await ann.say("/top"), rows)[0]
    assert audience.photo


async def test_taps_go_on_while_a_large_version_opens(bot, rows, ann, monkeypatch):
    monkeypatch.setattr(cache, "LARGE", 50)
    await answer(ann, rows, 1)
    opened, real = threading.Event(), cache.open_catalog
    monkeypatch.setattr(cache, "open_catalog", lambda *given: opened.wait(30) and real(*given))
    await load(bot, rows[:100])
    assert "Question 3" in (await ann.tap("A")).text
    opened.set()
    assert "out of 100" in (await ann.say("/top")).text


def test_a_button_from_an_earlier_release_still_names_its_choice():
    released = "point comma less none more price kind id title link photo description number"
    released += " category yes/no tags date coordinates options ignored real missing all offered"
    assert [value for _, value in CHOICES[:24]] == released.split()
