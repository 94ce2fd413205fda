"""However a source stops bringing good items, the operators hear of it."""

import asyncio
import time
from types import SimpleNamespace

import pytest
from aiohttp import web

from engine.errors import RatherError
from engine.service.catalogs import orders
from engine.service.catalogs.health import expected_by
from engine.service.catalogs.requests import Load
from simulation.standin.people import until
from tests.support.market import as_csv, car, cars, load

HOUR = 3600


async def load_text(bot, text, **options):
    file = bot.settings.database.with_name("scraped")
    file.write_text(text)
    return await asyncio.to_thread(
        orders.load, bot.settings.database, Load("cars", **options), file, ()
    )


@pytest.fixture
def clock(monkeypatch):
    """When loads take place, in hours from now."""
    clock = SimpleNamespace(hours=0)
    shifted = SimpleNamespace(time=lambda: time.time() + clock.hours * HOUR)
    monkeypatch.setattr("engine.service.catalogs.loading.time", shifted)
    return clock


@pytest.mark.parametrize("text", ["[]", "", "<html><body>Blocked</body></html>"])
async def test_a_failed_load_from_a_script_reaches_the_operator(bot, rows, operator, text):
    with pytest.raises(RatherError):
        await load_text(bot, text)
    await operator.wait_for("cars was not refreshed")
    assert "was not refreshed" in (await operator.say("/manage cars")).text
    await load(bot, rows)
    assert "was not refreshed" not in (await operator.say("/manage cars")).text


async def test_a_failed_upload_is_reported_once_and_can_be_dismissed(bot, rows, operator):
    await operator.upload("cars.json", "[]", "/load cars")
    await operator.wait_for("no items")
    assert bot.query("SELECT trouble NOT NULL, reminded_at > 0 FROM sources") == [(1, 1)]
    await operator.say("/manage cars")
    assert "was not refreshed" not in (await operator.tap("stop reminding")).text


@pytest.mark.parametrize("text", ["[]", "", "id,title\n", '{"items": []}'])
async def test_an_empty_merge_only_lets_items_expire(bot, clock, text):
    clock.hours = -15 * 24
    await load(bot, [car("old"), *cars(20)])
    clock.hours = -2 * 24
    await load(bot, cars(20), merge=True)
    clock.hours = 0
    loaded = await load_text(bot, text, merge=True)
    assert (loaded.size, loaded.changed, loaded.removed, loaded.held) == (20, 0, 1, False)


async def test_a_source_that_stops_arriving_is_reported(bot, clock, operator):
    for clock.hours in (-6, -5, -4, -3):
        await load(bot, cars(20))
    await operator.wait_for("the last one was 3 hours ago")
    assert "Is the job that loads it running?" in await bot.command("list")
    clock.hours = 0
    await load(bot, cars(20))
    assert "was not refreshed" not in (await operator.say("/manage cars")).text


@pytest.mark.parametrize(
    ("hours", "patience"),
    [
        ([0, 1, 2], None),
        ([0, 0.001, 0.002, 0.003, 0.004], None),
        ([0, 0.1, 0.15, 1, 26, 29], None),
        ([0, 1, 2.1, 3], 2),
        ([0, 1, 2, 3, 75, 76, 77], 2),
        ([day * 24 + hour for day in range(3) for hour in range(8, 21)], 24),
    ],
    ids=["too few", "a burst", "by hand", "hourly", "one outage", "never at night"],
)
def test_only_steady_loads_have_a_pace(hours, patience):
    moment = expected_by([hour * HOUR for hour in hours])
    assert (moment and round(moment / HOUR - hours[-1])) == patience


@pytest.mark.parametrize("scheduled", [True, False])
async def test_a_slow_feed_delays_no_other(bot, site, operator, scheduled):
    released = asyncio.Event()

    async def slow(_):
        await released.wait()
        return web.Response(text=as_csv(cars(30)))

    for name in ("a", "b"):
        order = Load(name, url=site.put(f"/{name}", as_csv(cars(20))))
        await asyncio.to_thread(orders.load, bot.settings.database, order, None, ["127.0.0.1"])
    site.put("/a", slow)
    site.put("/b", as_csv(cars(25)))
    if scheduled:
        bot.query("UPDATE sources SET refreshed_at = id")
    else:
        operator.send("/load a")
        operator.send("/load b")
    sizes = "SELECT size FROM catalogs c JOIN versions v ON v.id = version ORDER BY name"
    await until(lambda: bot.query(sizes) == [(20,), (25,)])
    released.set()
    await until(lambda: bot.query(sizes) == [(30,), (25,)])


async def test_a_column_that_mostly_turns_to_text_is_held(bot, rows):
    broken = [row | {"mileage (km)": "Ask agent"} if n % 5 else row for n, row in enumerate(rows)]
    assert "“mileage (km)”" in (await load(bot, broken)).suspicion


async def test_a_column_that_turns_to_text_is_held_and_limits_survive(bot, rows, ann):
    await ann.say("mileage under 50000")
    broken = [row | {"mileage (km)": "Ask agent"} for row in rows]
    assert "“mileage (km)” was read as number" in (await load(bot, broken)).suspicion
    assert "under 50,000" in (await ann.say("/limits")).text
    for _ in range(2):
        assert not (await load(bot, broken, accept=True)).held
    assert not (await load(bot, rows)).held
    assert "under 50,000" in (await ann.say("/limits")).text
