"""Several sites in one catalog, and refreshes that must not reach people."""

import asyncio
import json
import logging
import re

import aiohttp
import pytest

from engine.service.catalogs import orders, upkeep
from engine.service.catalogs.requests import Fix, Load
from simulation.standin.people import until
from tests.support.market import answer, as_csv, car, cars, load, named
from tests.support.shops import HOME, shopify

PRICE = "price (USD)"


def linked(rows, host):
    return [row | {"url": f"https://{host}.test/{row['id']}"} for row in rows]


def other_site(rows):
    """The same cars in other words, numbered from 1."""
    return [
        {
            "listingId": number,
            "headline": row["title"],
            "cost": f"${row[PRICE]}",
            "odometer (km)": row["mileage (km)"],
            "oomph": row["power (hp)"],
            "link": f"https://b.test/{row['id']}",
        }
        for number, row in enumerate(rows, 1)
    ]


def vans(count):
    return [x | {"id": f"v{n}", "title": f"Car v{n}"} for n, x in enumerate(cars(count, seed=1))]


async def items(bot):
    return {x["title"]: x for x in json.loads(await bot.command("items", "cars"))["items"]}


async def alerts_sent(bot, person):
    await until(lambda: not bot.query("SELECT 1 FROM pending_alerts"))
    await bot.idle()
    return [message.text for message in person.messages if "Ranks #" in message.text]


async def hide_first_and_save_second(person, rows):
    hidden, saved, *_ = named(await person.say("/top"), rows)
    for label in ("Not for me", "Save"):
        await person.tap(label)
    return saved, hidden


async def test_a_source_replaces_only_its_own_items_and_can_be_removed(bot, operator, ann):
    await load(bot, cars(30))
    await operator.upload("b.csv", as_csv(other_site(vans(20))), "/load cars source=B")
    report = (await operator.wait_for("new source, b, with 20 items. It now has 50")).text
    assert "cost → price (USD)\n• odometer (km) → mileage (km)\nOnly here: oomph" in report

    await operator.tap("Match the columns of b")
    await operator.tap("oomph")
    await operator.press("power (hp)")
    await operator.wait_for("oomph → power (hp)")
    assert (await load(bot, other_site(vans(25)), source="b")).added == 5
    assert (await load(bot, cars(28))).size == 53
    await asyncio.to_thread(upkeep.fix, bot.settings.database, Fix("cars", "Power", "label", "Go"))
    assert (await items(bot))["Car v24"]["values"]["power (hp)"] == vans(25)[24]["power (hp)"]

    assert "b: 25 items" in (await operator.say("/manage")).text
    await operator.tap((2, 1))
    await operator.tap("Remove this source")
    await operator.press((0, 0))
    await operator.wait_for("b is removed")
    assert (await ann.say("/catalogs")).labels == ["cars · 28"]
    await operator.say("/rollback")
    restored = (await operator.say("/manage")).text
    assert "b: 25 items" in restored and "years ago" not in restored


async def test_a_load_among_named_sources_must_name_one(bot, operator):
    await load(bot, cars(30), source="a")
    assert "a new name: a." in (await operator.upload("b.csv", as_csv(vans(9)), "/load cars")).text


async def test_a_hold_for_another_cause_is_reported_again(bot, operator):
    await load(bot, cars(30))
    await load(bot, cars(3))
    await operator.wait_for("27 of 30")
    await bot.idle()
    await load(bot, cars(4))
    assert bot.query("SELECT reminded_at > 0 FROM sources") == [(1,)]
    await load(bot, [row | {"colour": "red"} for row in cars(30)])
    await operator.wait_for("changed its columns")


async def test_an_item_on_two_sites_alerts_once_and_outlives_either(bot, ann):
    rows, dream = cars(60), car("dream")
    await load(bot, linked(rows, "a"))
    await load(bot, other_site(rows[:10]), source="b")
    await answer(ann, rows, 10)
    await ann.say("/alerts on")
    await load(bot, linked([*rows, dream], "a"))
    await ann.wait_for("Car dream")
    assert (await load(bot, other_site([dream, *rows[:10]]), source="b")).size == 61
    both = (await items(bot))["Car dream"]["offers"]
    assert both == [
        {"price": 4000, "link": "https://a.test/dream", "options": {}, "source": "main"},
        {"price": 4000, "link": "https://b.test/dream", "options": {}, "source": "b"},
    ]
    assert (await load(bot, linked(rows, "a"))).removed == 0
    assert len(await alerts_sent(bot, ann)) == 1
    assert 'href="https://b.test/dream"' in (await ann.say("/top")).html


async def test_a_held_source_waits_while_another_refreshes(bot, operator, ann):
    await load(bot, cars(30))
    await load(bot, vans(20), source="b")
    await operator.upload("b.csv", as_csv(vans(3)), "/load cars source=b")
    held = await operator.wait_for("cars · b was not refreshed")
    assert (await load(bot, cars(35))).size == 55
    await operator.press("accept", held)
    await operator.wait_for("is live")
    assert (await ann.say("/catalogs")).labels == ["cars · 38"]


async def test_no_bad_refresh_reaches_people(bot, ann):
    rows = [{"id": x["id"], "title": x["title"], "price": f"${x[PRICE]}"} for x in cars(40)]
    text, file = as_csv(rows), bot.settings.database.with_name("feed.csv")
    await load(bot, rows)
    await answer(ann, rows, 10, lambda row: -int(row["price"][1:]))
    await ann.say("/alerts on")
    await ann.say("under 30000")
    top = (await ann.say("/top")).text
    for bad in (
        text.rstrip()[:-2],
        text[: text.index("n004")],
        text.replace("$", "¥"),
        re.sub(r"\$\d+", "$0", text),
        re.sub(r"\$\d+", "Call us", text),
        re.sub(r"\$(\d+)\d{3}", r"$\1", text),
    ):
        file.write_text(bad)
        loaded = await asyncio.to_thread(orders.load, bot.settings.database, Load("cars"), file, ())
        assert loaded.held, bad
    assert (await ann.say("/top")).text == top
    assert await alerts_sent(bot, ann) == []


async def test_a_sorted_file_with_row_numbers_swaps_nothing(bot, ann):
    def numbered(rows):
        return [row | {"id": number} for number, row in enumerate(rows, 1)]

    rows = cars(60)
    await load(bot, numbered(rows))
    await answer(ann, rows, 10)
    await ann.say("/alerts on")
    saved, hidden = await hide_first_and_save_second(ann, rows)
    loaded = await load(bot, numbered(sorted(rows, key=lambda row: row[PRICE])))
    assert (loaded.added, loaded.changed, loaded.removed) == (0, 0, 0)
    assert named(await ann.say("/saved"), rows) == [saved]
    assert hidden not in named(await ann.say("/top"), rows)
    assert await alerts_sent(bot, ann) == []


@pytest.mark.parametrize("rollbacks", [1, 2])
async def test_a_rollback_takes_peoples_marks_along(bot, operator, ann, rollbacks):
    rows = cars(60)
    await load(bot, rows)
    await answer(ann, rows, 10)
    saved, hidden = await hide_first_and_save_second(ann, rows)
    loaded = await load(
        bot, [x | {"id": x["id"] + "x"} if x in (saved, hidden) else x for x in rows]
    )
    assert loaded.added == 2
    for _ in range(rollbacks):
        await operator.say("/rollback")
    screen = await ann.say("/saved")
    assert named(screen, rows) == [saved]
    assert "no longer" not in screen.text
    assert hidden not in named(await ann.say("/top"), rows)


async def test_a_wrong_price_that_was_rolled_back_silences_no_real_cut(bot, operator, ann):
    rows = cars(60)
    await load(bot, rows)
    await answer(ann, rows, 10)
    await ann.say("/alerts on")
    best = named(await ann.say("/top"), rows)[0]
    for share in (0.6, 0.9):
        price = int(best[PRICE] * share)
        await load(bot, [x | {PRICE: price} if x is best else x for x in rows])
        await ann.wait_for(f"${price:,}")
        await alerts_sent(bot, ann)
        await operator.say("/rollback")


async def test_a_shops_address_is_enough_and_its_health_is_seen(bot, site, operator, caplog):
    caplog.set_level(logging.INFO, "bot")
    await bot.restart()
    site.put("/products.json", shopify(300))
    site.put("/", HOME)
    await operator.say(f"/load shop http://ann:hunter2@127.0.0.1:{site.port}/?key=hunter2")
    assert f'href="{site.url}/products/board-' in (await operator.wait_for("300 items")).html
    assert "Price: €200" in operator.last.text
    await until(lambda: f"shop/main from {site.url}/: 300 added" in caplog.text)

    async def metrics():
        address = re.search(r"metrics are at (\S+)", caplog.text)[1]
        async with aiohttp.ClientSession() as session, session.get(address) as response:
            return await response.text()

    assert 'rather_source_stale{catalog="shop",source="main"} 0' in await metrics()
    site.put("/products.json", shopify(100))
    await operator.say("/load shop")
    await operator.wait_for("200 of 300")
    assert 'rather_source_stale{catalog="shop",source="main"} 1' in await metrics()
    await until(lambda: "is held" in caplog.text)
    listed = await bot.command("list")
    assert "300 items, listed, https://t.me/rather_test_bot?start=shop" in listed
    assert "hunter2" not in caplog.text + listed + (await operator.say("/manage")).text


def flat(site, number, price=None, **changes):
    """The same flats have other titles, ids and roundings on the site b."""
    row = {
        "id": f"{site}{7 * number + 100}",
        "title": f"Car {site}{number}",
        PRICE: price or 900 + 37 * number + 60 * (site == "a"),
        "area (m2)": 40 + number * 13 % 50 + 0.4 * (site == "b"),
        "rooms": 1 + number % 4,
        "address": f"{number + 1} {('Oak', 'Elm', 'Ash')[number % 3]} Street",
        "url": f"https://{site}.test/{number}",
    }
    return row | changes


A, B = ([flat(site, number) for number in range(20)] for site in "ab")


@pytest.fixture
async def hunter(bot, ann):
    await load(bot, A, source="a")
    assert (await load(bot, B, source="b")).size == 20
    for _ in range(8):
        await ann.say("/next")
        await ann.tap("Same")
    await ann.say("/alerts on")
    await ann.tap("Top 30")
    return ann


async def first_two(person):
    """Saves one flat and hides another, and returns their numbers."""
    _, hidden = await hide_first_and_save_second(person, A)
    return A.index(named(await person.say("/saved"), A)[0]), A.index(hidden)


async def test_the_best_offer_is_shown_and_a_flapping_site_is_silent(bot, hunter):
    saved, hidden = await first_two(hunter)
    screen = await hunter.say("/saved")
    assert f'href="https://b.test/{saved}"' in screen.html
    assert f"${B[saved][PRICE]:,} ·" in screen.text
    assert f"Also on a.test ${A[saved][PRICE]:,}" in screen.text

    a, b = ([x for n, x in enumerate(rows) if n not in (saved, hidden)] for rows in (A, B))
    for source, rows in [("a", a), ("a", A), ("b", b), ("a", a), ("b", B), ("a", A)]:
        await load(bot, rows, source=source)
        assert not re.search(rf"Car [ab]{hidden}\b", (await hunter.say("/top")).text)
    assert "No longer" not in (await hunter.say("/saved")).text
    assert await alerts_sent(bot, hunter) == []

    await load(bot, [*b, B[hidden] | {PRICE: 600}, B[saved] | {PRICE: 700}], source="b")
    (alert,) = await alerts_sent(bot, hunter)
    assert f"${B[saved][PRICE]:,} → $700" in alert
    assert "$600" not in alert


@pytest.mark.parametrize("moved", "ab")
async def test_marks_follow_what_was_seen_through_a_split_and_a_join(bot, hunter, moved):
    saved, _ = await first_two(hunter)
    rows = {"a": A, "b": B}[moved]
    elsewhere = [x | {"address": "9 Far Lane"} if x is rows[saved] else x for x in rows]
    assert (await load(bot, elsewhere, source=moved)).size == 21
    assert f'href="https://b.test/{saved}"' in (await hunter.say("/saved")).html
    assert (await load(bot, rows, source=moved)).size == 20
    assert "1 saved item" in (await hunter.say("/saved")).text
    assert await alerts_sent(bot, hunter) == []


async def test_a_saved_item_does_not_turn_into_one_that_took_its_id(bot, ann):
    rows = linked(cars(40), "a")
    await load(bot, rows)
    await answer(ann, rows, 8)
    saved, _ = await hide_first_and_save_second(ann, rows)
    other = car("other") | {"id": saved["id"], "url": saved["url"]}
    await load(bot, [other if row is saved else row for row in rows])
    screen = await ann.say("/saved")
    assert named(screen, rows) == [saved]
    assert "No longer listed" in screen.text


async def test_only_what_was_marked_as_sold_out_is_news_on_its_return(bot, ann):
    rows = [row | {"availability": "in stock"} for row in cars(40)]
    await load(bot, rows)
    await answer(ann, rows, 8)
    await ann.say("/alerts on")
    sold, missed, *_ = named(await ann.say("/top"), rows)
    rest = [row for row in rows if row not in (sold, missed)]
    for version in (rest, [*rest, sold | {"availability": "sold out"}], rows, rest, rows):
        await load(bot, version)
        told = await alerts_sent(bot, ann)
    (alert,) = told
    assert f"{sold['title']}\n" in alert and "Now in stock" in alert
    assert missed["title"] not in alert


async def test_a_source_is_rolled_back_whatever_the_others_did_since(bot, operator, hunter):
    await load(bot, [*A[:15], flat("a", 40, 500)], source="a")
    await hunter.wait_for("Car a40")
    for count in (19, 18):
        await load(bot, B[:count], source="b")
    await operator.say("/rollback cars a")
    await operator.wait_for("cars · a is back")
    offers = [x["source"] for item in (await items(bot)).values() for x in item["offers"]]
    assert (offers.count("a"), offers.count("b")) == (20, 18)
    assert "cars has 20 items" in await bot.command("rollback", "cars", "--source", "b")
    assert "b: 19 items" in (await operator.say("/manage")).text

    await operator.tap((2, 0))
    screen = operator.last
    await operator.press("Roll back", screen)
    await until(lambda: not bot.query("SELECT 1 FROM jobs") and "is back" in operator.last.text)
    assert "Car a40" in await items(bot)
    assert len(await alerts_sent(bot, hunter)) == 1
    await operator.say("/rollback cars c")
    await operator.wait_for("no source c. It has a, b")
