import time

import pytest

from tests.support.market import answer, car, load, named, refresh, worth


@pytest.fixture
async def listener(rows, ann):
    await answer(ann, rows, 15)
    await ann.say("/alerts on")
    return ann


def priced(rows, which, share):
    return [r | {"price (USD)": r["price (USD)"] * share} if r is which else r for r in rows]


async def test_a_new_top_item_is_told_once_with_its_rank_and_reason(bot, rows, listener):
    junk = car("junk", price=39000, mileage=199000, power=70)
    (alert,) = await refresh(bot, listener, [*rows, car("dream"), junk])
    assert "Car dream" in alert.text
    assert "Car junk" not in alert.text
    assert "Ranks #1 of 122" in alert.text
    assert "👍" in alert.text
    assert await refresh(bot, listener, [*rows, car("dream"), junk]) == []
    assert await refresh(bot, listener, [*rows, car("dream", power=301), junk]) == []

    await listener.press("Save", alert)
    assert "Car dream" in (await listener.say("/saved")).text
    await listener.tap("Stop alerts", alert)
    assert await refresh(bot, listener, [*rows, car("another", price=3000)]) == []


async def test_price_drops_add_up_from_the_price_last_told(bot, rows, listener):
    best = named(await listener.say("/top"), rows)[0]
    assert await refresh(bot, listener, priced(rows, best, 0.98)) == []
    (alert,) = await refresh(bot, listener, priced(rows, best, 0.96))
    assert f"${best['price (USD)']:,} → ${round(best['price (USD)'] * 0.96):,}" in alert.text
    for share in (0.95, 0.97, 0.95):
        assert await refresh(bot, listener, priced(rows, best, share)) == []
    assert len(await refresh(bot, listener, priced(rows, best, 0.9))) == 1


async def test_a_saved_item_is_watched_wherever_it_ranks(bot, rows, listener):
    await listener.say("/top")
    for _ in range(8):
        page = await listener.tap("More")
    saved, unsaved, *_ = named(page, rows)
    await listener.tap("Save")
    (alert,) = await refresh(bot, listener, priced(priced(rows, saved, 0.95), unsaved, 0.95))
    assert named(alert, rows) == [saved]


async def test_a_change_that_lifts_an_item_into_the_top_is_news(bot, rows, listener):
    worst = min(rows, key=worth)
    mended = worst | {"mileage (km)": 5000, "power (hp)": 300, "price (USD)": 4000}
    (alert,) = await refresh(bot, listener, [mended if row is worst else row for row in rows])
    assert named(alert, rows) == [worst]


async def test_what_is_not_news(bot, rows, listener, operator):
    best = named(await listener.say("/top"), rows)[0]
    rest = [row for row in rows if row is not best]
    described = [
        row | {"description": f"Edited {row['id']}. " + "Very fine indeed. " * 9} for row in rows
    ]
    for version in (rest, rows, [*rest, best | {"id": "relisted"}], described, rest):
        assert await refresh(bot, listener, version) == []
    await operator.say("/rollback cars")
    assert await refresh(bot, listener, described) == []


async def test_limits_bind_alerts_and_few_answers_get_none(bot, rows, listener, bob):
    await listener.say("fuel: diesel")
    await answer(bob, rows, 7)
    assert "after 1 more answer" in (await bob.say("/alerts on")).text
    told = len(bob.messages)
    (alert,) = await refresh(bot, listener, [*rows, car("petrol"), car("diesel", fuel="Diesel")])
    assert "Car diesel" in alert.text
    assert "Car petrol" not in alert.text
    assert len(bob.messages) == told


async def test_daily_alerts_merge_and_are_written_when_sent(bot, rows, listener):
    await listener.tap("Daily")
    new = [
        car("first"),
        car("second", price=4100),
        car("gone", price=4200),
        car("third", price=4300),
    ]
    assert len(await refresh(bot, listener, rows + new[:1])) == 1
    assert await refresh(bot, listener, rows + new[:3]) == []
    assert await refresh(bot, listener, rows + new[:2] + new[3:]) == []
    ((due,),) = bot.query("SELECT due FROM pending_alerts")
    assert due > time.time() + 23 * 3600

    await bot.restart()
    await listener.tap("At once")
    await listener.wait_for("Car third")
    assert [named(alert, new) for alert in listener.messages[-2:]] == [[new[1]], [new[3]]]


async def test_silent_hours_hold_an_alert_until_they_end(bot, rows, listener):
    await listener.tap("22:00–08:00")
    await listener.tap("02:")
    assert await refresh(bot, listener, [*rows, car("dream")]) == []
    ((due,),) = bot.query("SELECT due FROM pending_alerts")
    assert 4 < (due - time.time()) / 3600 <= 6
    await listener.tap("Any hour")
    await listener.wait_for("Car dream")


async def test_more_finds_than_fit_one_message_all_arrive(bot, rows, listener):
    await listener.tap("Top 30")
    new = [car(f"new{n}", price=3000 + 50 * n) for n in range(14)]
    alerts = await refresh(bot, listener, rows + new)
    assert sorted(row["id"] for alert in alerts for row in named(alert, new)) == sorted(
        row["id"] for row in new
    )


async def test_a_blocked_chat_is_switched_off_until_it_returns(bot, rows, listener):
    listener.block(announce=False)
    assert await refresh(bot, listener, [*rows, car("dream")]) == []
    assert bot.query("SELECT reachable FROM chats") == [(0,)]
    listener.unblock()
    await bot.idle()
    assert len(await refresh(bot, listener, [*rows, car("dream"), car("next", price=3000)])) == 1


async def test_a_load_from_another_process_brings_alerts(bot, rows, listener, tmp_path):
    with (tmp_path / "cars.csv").open("a") as file:
        file.write("dream,Car dream,4000,5000,300,Petrol\r\n")
    assert "1 added" in await bot.command("load", "cars", "cars.csv")
    await listener.wait_for("Car dream")


async def test_a_column_that_changes_role_breaks_no_screen(bot, rows, listener):
    await listener.say("/top")
    await listener.tap("Save")
    await listener.say("price under 30k")
    gone = named(await listener.say("/saved"), rows)[0]
    rest = [row for row in rows if row is not gone]
    dated = [row | {"fuel": f"2020-01-{n % 28 + 1:02}"} for n, row in enumerate(rest)]
    await refresh(bot, listener, dated)
    await listener.say("fuel after 2019")
    await refresh(bot, listener, rest)
    await refresh(bot, listener, dated)
    for command in ("/answers", "/top", "/taste", "/saved"):
        await listener.say(command)
    assert "No longer listed" in (await listener.tap("Details")).text


async def test_marks_and_told_prices_follow_a_relisted_item(bot, rows, listener):
    hidden, saved, *_ = named(await listener.say("/top"), rows)
    for label in ("2 ›", "Save", "Back to the top", "Not for me"):
        await listener.tap(label)
    rest = [row for row in rows if row not in (hidden, saved)]
    assert len(await refresh(bot, listener, [*rows, car("dream")])) == 1
    await refresh(bot, listener, [*rows, car("dream", price=4500)])
    cheaper = hidden | {"id": "h2", "price (USD)": hidden["price (USD)"] * 0.9}
    again = [cheaper, saved | {"id": "s2"}, car("dream", price=4500) | {"id": "d2"}]
    assert await refresh(bot, listener, rest + again) == []
    assert hidden["title"] not in (await listener.say("/top")).text
    assert "No longer listed" not in (await listener.say("/saved")).text
    assert "Nothing is saved" in (await listener.tap("Saved")).text


async def test_a_price_that_rises_or_comes_back_is_no_drop(bot, rows, listener):
    await listener.say("price under 30k")
    best = named(await listener.say("/top"), rows)[0]
    blank = [row | {"price (USD)": ""} if row is best else row for row in rows]
    assert await refresh(bot, listener, blank) == []
    assert await refresh(bot, listener, rows) == []

    await listener.tap("Save")
    await listener.say("/alerts off")
    await refresh(bot, listener, priced(rows, best, 0.8))
    await listener.say("/alerts on")
    assert await refresh(bot, listener, priced(rows, best, 0.9)) == []


async def test_alerts_and_other_catalogs_keep_out_of_each_others_way(bot, rows, listener, operator):
    await load(bot, rows[:30], "vans")
    await listener.say("/start vans")
    await answer(listener, rows, 2)
    (alert,) = await refresh(bot, listener, [*rows, car("dream")])
    await listener.press("Save", alert)
    assert "Question 2" in (await listener.say("/undo")).text

    await operator.say("/drop vans")
    await operator.tap((0, 0))
    await listener.say("/alerts off")
    assert await refresh(bot, listener, [*rows, car("next", price=3000)]) == []


async def test_a_price_in_another_currency_is_no_drop(bot, rows, listener):
    await listener.say("/top")
    await listener.tap("Save")
    assert len(await refresh(bot, listener, [*rows, car("dream")])) == 1

    def in_pounds(row, share=0.8):
        return {**row, "price (USD)": f"£{row['price (USD)'] * share:.0f}"}

    pounds = [in_pounds(row) for row in [*rows, car("dream")]]
    await load(bot, pounds, accept=True)
    nudged = [row | {"mileage (km)": row["mileage (km)"] + 1} for row in pounds]
    await refresh(bot, listener, nudged)
    assert not [message for message in listener.messages if "Price drop" in message.text]
    assert "The price was" not in (await listener.say("/saved")).text
