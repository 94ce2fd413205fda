"""Typed questions and commands about the items in view."""

import pytest

from tests.support.market import answer, car, cars, load, named, worth

PRICE, MILEAGE = "price (USD)", "mileage (km)"
STATE = "SELECT limits, wishes, question, stage FROM sessions"


@pytest.fixture
async def rows(bot):
    """Price falls with mileage. Every fourth has a tow bar, far into its description."""
    rows = cars()
    for number, row in enumerate(rows):
        extra = "A tow bar was fitted in spring." if number % 4 == 0 else "It is kept indoors."
        row[PRICE] = 32000 - row[MILEAGE] // 8 + number
        row["url"] = f"https://cars.example/{row['id']}"
        row["description"] = f"Offered as lot {number}. " + "Ask for a drive. " * 70 + extra
    await load(bot, rows)
    return rows


async def test_a_fact_is_given_and_nothing_changes(bot, rows, ann):
    await ann.say("diesel under 25k")
    second = named(await ann.say("/top"), rows)[1]
    before = bot.query(STATE)
    reply = await ann.say("how many km has 2 done")
    assert named(reply, rows) == [second]
    assert f"{second[MILEAGE]:,}" in reply.text
    assert "Diesel" in (await ann.say("is it a hybrid?")).text
    assert second["url"] in (await ann.say("ok ill take it, where do i buy")).html
    assert bot.query(STATE) == before


async def test_a_question_under_a_card_is_about_both_items(bot, rows, ann):
    card = await ann.say("/next")
    reply = await ann.say("what fuel do they take?")
    assert named(reply, rows) == named(card, rows)
    assert all(f"Fuel: {row['fuel']}" in reply.text for row in named(card, rows))
    assert (await ann.tap("Continue")).text == card.text


async def test_the_description_is_quoted_or_the_question_is_declined(rows, operator, ann):
    await ann.say("tow bar")
    top = await ann.say("/top")
    assert "mentions: tow, bar" in top.text
    assert "“A tow bar was fitted in spring.”" in (await ann.say("does 1 have a tow bar")).text
    declined = await ann.say("is the first one good in snow?")
    assert "The listing doesn’t say" in declined.text
    assert not [label for label in declined.labels if "Ask about" in label]
    await operator.say("/front")
    await operator.tap("Turn on")
    await ann.say("is the first one good in snow?")
    assert "Type your question" in (await ann.tap("Ask about this")).text


async def test_a_missing_word_is_never_held_against_an_item(rows, ann):
    await ann.say("tow bar")
    lacking = next(row for row in rows if "tow bar" not in row["description"])
    details = (await ann.say(lacking["title"])).text
    assert lacking["title"] in details
    assert "tow" not in details.casefold() and "👎" not in details


async def test_a_price_is_explained_by_what_goes_with_price(rows, ann):
    await ann.say("cheap")
    assert named(await ann.say("/top"), rows)[0][MILEAGE] > 120_000
    reply = (await ann.say("why is the first one so cheap")).text
    assert "usually cost" in reply
    assert "a lower price goes with: higher mileage" in reply
    assert "ranks #2" in (await ann.say("why did you pick 2")).text


async def test_a_size_in_stock(bot, ann):
    sizes = {"Alder": ["Small", "Medium"], "Birch": ["Large"], "Cedar": ["Small"]}
    shop = [
        {"Handle": x, "Title": x, "Option1 Name": "Size", "Option1 Value": y, "Variant Price": 50}
        for x in sizes
        for y in sizes[x]
    ]
    await load(bot, shop, "coats")
    assert "Medium is in stock" in (await ann.say("does the alder come in medium")).text
    assert "Small is in stock" in (await ann.say("do u have it in small")).text
    reply = (await ann.say("does the birch come in medium")).text
    assert "Medium is not in stock" in reply and "Size: Large" in reply


async def test_a_distance_needs_a_pin(bot, ann):
    flats = [car(f"n{n}", price=900 + n, lat=52.5 + n / 100, lon=13.4) for n in range(9)]
    await load(bot, flats)
    await ann.say("/top")
    assert "send its pin" in (await ann.say("how far is 3 from the opera")).text
    await ann.say("52.50, 13.40")
    third = named(ann.last, flats)[2]
    kilometres = round((third["lat"] - 52.5) * 111.2, 1)
    assert f"Distance: {kilometres:g}" in (await ann.say("how far is 3")).text


async def test_a_term_is_declined_with_what_the_catalog_knows(rows, ann):
    reply = (await ann.say("what does hybrid mean")).text
    assert "no definition" in reply and "Diesel" in reply


async def test_seen_like_forget_and_tell_me_do_what_they_say(bot, rows, ann):
    await ann.say("tow bar, prefer diesel")
    first, second, *_ = named(await ann.say("/top"), rows)
    assert named(await ann.say("seen 1 already"), rows)[:2] == [first, second]  # No lesson.
    assert first not in named(await ann.say("/top"), rows)
    like, *others = named(await ann.say(f"something like {second['title']}"), rows)
    assert like == second and len(others) == 5 and second not in others
    assert "Dropped: mentions: tow, bar" in (await ann.say("forget the tow bar")).text
    listed = (await ann.say("/wishes")).text
    assert "Diesel" in listed and "tow" not in listed
    assert "every new match" in (await ann.say("tell me if a hybrid comes up under 22k")).text
    assert "every new match" in (await ann.say("/alerts")).text


async def test_several_titles_can_be_seen_at_once_but_a_bare_seen_asks_which(rows, ann):
    first, second, *_ = top = named(await ann.say("/top"), rows)
    assert "Which one?" in (await ann.say("seen it")).text
    assert named(await ann.say("/top"), rows) == top
    await ann.say(f"seen {first['title']} and {second['title']}")
    assert not [row for row in named(await ann.say("/top"), rows) if row in (first, second)]


async def test_a_search_counts_in_alerts_and_can_be_undone(bot, rows, ann):
    await ann.say("tow bar")
    await answer(ann, rows, 8, lambda row: worth(row) + 9 * ("tow" in row["description"]))
    await ann.say("/alerts on")
    best = named(await ann.say("/top"), rows)[0]
    twins = [
        best | car(name, best[PRICE] - 2000, best[MILEAGE], best["power (hp)"], best["fuel"])
        | {"url": f"https://cars.example/{name}", "description": text}
        for name, text in (("towing", best["description"]), ("plain", rows[1]["description"]))
    ]  # fmt: skip
    await load(bot, rows + twins)
    alert = await ann.wait_for("Car towing")
    assert "mentions: tow, bar" in alert.text and "Car plain" not in alert.text
    await ann.say("indoors")
    await ann.say("/undo")
    assert "1. Mentions: tow, bar\n" in (await ann.say("/wishes")).text


async def test_the_reply_says_what_is_stored(rows, ann):
    await ann.say("mileage over 20000")
    assert "over 20,000\xa0km, under 90,000" in (await ann.say("mileage under 90000")).text
