import random

import pytest

from tests.support.market import (
    answer,
    car,
    cars,
    is_card,
    load,
    named,
    refresh,
    stored_answers,
    worth,
)

PRICE = "price (USD)"


@pytest.fixture
async def wide(bot):
    rng = random.Random(0)
    names = ["seats", "doors", "owners", "gears", "airbags", "cylinders", "speakers"]
    rows = [row | {name: rng.randint(1, 9) for name in names} for row in cars()]
    await load(bot, rows)
    return rows


def facts(card):
    return [line.partition(":")[0] for line in card.text.split("\n") if " vs " in line]


async def test_a_card_is_short_and_one_button_shows_the_rest(bot, wide, ann):
    card = await ann.say("/next")
    for _ in range(6):
        assert len(facts(card)) <= 7
        assert len(card.labels) <= 14
        assert [button.label for button in card.buttons[0]] == ["A", "B"]
        card = await ann.tap("A")
    whole = await ann.tap("More facts")
    a, b = named(whole, wide)
    assert named(card, wide) == [a, b]
    assert len(facts(whole)) == sum(a[name] != b[name] for name in a) - 2  # The id and the title.
    await ann.tap("B")
    lines = [card for (card,) in bot.query("SELECT card FROM answers ORDER BY position")]
    assert [packed.startswith(b"[null") for packed in lines] == [False] * 6 + [True]


async def test_one_tap_gives_the_choice_and_its_reason(bot, rows, ann):
    card = await ann.say("/next")
    while not (labels := [x for x in card.labels if x.endswith(": lower mileage")]):
        card = await ann.tap("Skip")
    a, b = named(card, rows)
    assert labels[0][0] == "AB"[b["mileage (km)"] < a["mileage (km)"]]
    await ann.tap(labels[0])
    given, reason = (await bot.command("export", "cars")).splitlines()[-1].split(",")[3::2]
    assert (given, reason) == ("left" if labels[0][0] == "A" else "right", "mileage (km)")
    assert "Your reason: lower mileage" in (await ann.say("/answers")).text
    assert "Your reason" not in (await ann.tap("Flip")).text


async def test_a_reason_that_was_not_offered_is_refused(bot, rows, ann):
    card = await ann.say("/next")
    await ann.forge(f"{card.button('A').data}:9")
    assert stored_answers(bot) == []


async def test_neither_is_an_answer_by_button_or_typed(bot, rows, ann):
    pair = named(await ann.say("/next"), rows)
    assert not [row for row in named(await ann.tap("Neither"), rows) if row in pair]
    assert is_card(await ann.say("neither"))
    assert stored_answers(bot) == ["neither"] * 2


async def test_the_bar_never_goes_back(rows, ann):
    message, bars, rng = await ann.say("/next"), [], random.Random(1)
    while is_card(message):
        bars.append(message.text.count("▰"))
        a, b = named(message, rows)
        message = await ann.tap("AB"[(worth(a) < worth(b)) != (rng.random() < 0.3)])
    assert bars == sorted(bars)


async def test_a_top_of_one_asks_for_no_more_answers(rows, ann):
    cheapest = min(row[PRICE] for row in rows)
    message = await ann.say(f"price up to {cheapest}")
    for message in (message, await ann.say("/top")):  # noqa: B020
        assert len(named(message, rows)) == 1
        assert "early guess" not in message.text
        assert not message.button("Keep going")


async def test_the_top_is_calm_and_can_save_or_hide_its_first_item(rows, ann):
    await answer(ann, rows, 3)
    top = await ann.say("/top")
    assert len(top.labels) <= 12
    await ann.tap("Save")
    assert named(await ann.say("/saved"), rows) == named(top, rows)[:1]


async def test_a_price_too_good_to_be_true_is_marked_wherever_it_shows(bot, ann):
    def priced(row):
        return row | {PRICE: 9000 + row["power (hp)"] * 150 - row["mileage (km)"] // 20}

    rows = [priced(row) for row in cars(200)]
    dream = priced(car("dream", mileage=20000, power=290))
    await load(bot, [*rows, dream])
    await answer(ann, [*rows, dream], 8)
    await ann.say("Car dream")
    await ann.press("Save")
    await ann.say("/alerts on")
    rows.append(dream | {PRICE: 250})
    assert await refresh(bot, ann, rows) == []
    assert "too good to be true" in (await ann.say("/saved")).text
    assert not any(rows[-1] in pair for pair in await answer(ann, rows, 6))
