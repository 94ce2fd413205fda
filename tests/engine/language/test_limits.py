import random
from functools import reduce

import pytest

from bot.chat.views.limits import describe
from bot.chat.views.words import words_for
from engine.catalog import limits
from engine.language.message import read_message
from tests.support.files import load
from tests.support.market import as_csv


@pytest.fixture(scope="module")
def flats():
    rng = random.Random(0)
    rows = [
        {
            "title": f"Flat {number}",
            "Price": f"${rng.randrange(8, 60) * 1000:,}",
            "Bedrooms": rng.randint(1, 5),
            "Floor area": f"{rng.randint(30, 140)} m²",
            "Build year": rng.randint(1950, 2020),
            "Fuel type": rng.choice(["Gas", "Diesel", "Hybrid", "Plug-In Hybrid"]),
            "Size": rng.choice(["Small", "Medium", "Large"]),
            "Parking": rng.choice(["yes", "no"]),
            "Amenities": ", ".join(rng.sample(["pool", "gym", "free wifi", "sauna"], 2)),
            "Renovated": f"{rng.randint(2005, 2022)}-0{rng.randint(1, 9)}-15",
        }
        for number in range(80)
    ]
    return load(as_csv(rows)).catalog


def read(catalog, text, language="en"):
    found = read_message(catalog, text, language).limits
    return "; ".join(describe(words_for("en"), catalog, x) for x in found).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("price under 15k", "Price: under $15,000"),
        ("undr 15k", "Price: under $15,000"),
        ("price less then 15k", "Price: under $15,000"),
        ("Price<15000", "Price: under $15,000"),
        ("price <= $15,000.", "Price: up to $15,000"),
        ("15000", "Price: up to $15,000"),
        ("15 000", "Price: up to $15,000"),
        ("15.000", "Price: up to $15,000"),
        ("$15.5k", "Price: up to $15,500"),
        ("budget 1m", "Price: up to $1,000,000"),
        ("under 20k", "Price: under $20,000"),
        ("20k max", "Price: up to $20,000"),
        ("price 10-20k", "Price: from $10,000, up to $20,000"),
        ("price 9000-20k", "Price: from $9,000, up to $20,000"),
        ("price between 10k and 20k", "Price: from $10,000, up to $20,000"),
        ("price from 10,000 to 20,000", "Price: from $10,000, up to $20,000"),
        ("3+ bedrooms", "Bedrooms: from 3"),
        ("at least 2 bedrooms", "Bedrooms: from 2"),
        ("bedroom over 2", "Bedrooms: over 2"),
        ("area at least 1076.39 sq ft", "Floor area: from 100 m²"),
        ("over 60 m2", "Floor area: over 60 m²"),
        ("year after 2000", "Build year: over 2000"),
        ("year 2010 or newer", "Build year: from 2010"),
        ("renovated after 2015", "Renovated: over Dec 31, 2015"),
        ("renovated since 2015-06-01", "Renovated: from Jun 1, 2015"),
        ("renovated 2010-2015", "Renovated: from Jan 1, 2010, up to Dec 31, 2015"),
        ("fuel: diesel, hybrid", "Fuel type: Diesel or Hybrid"),
        ("FUEL TYPE = gas or disel", "Fuel type: Gas or Diesel"),
        ("fuel plug", "Fuel type: Plug-In Hybrid"),
        ("diesel", "Fuel type: Diesel"),
        ("no diesel", "Fuel type: not Diesel"),
        ("size at least medium", "Size: Medium or Large"),
        ("parking", "Parking: yes"),
        ("parking: no", "Parking: no"),
        ("without parking", "Parking: no"),
        ("amenities: pool and wifi", "Amenities: pool, free wifi"),
        ("sauna; 30k", "Amenities: sauna; Price: up to $30,000"),
        (
            "diesel, under 30k, 2+ bedrooms",
            "Fuel type: Diesel; Price: under $30,000; Bedrooms: from 2",
        ),
        ("after 1990", "Build year: over 1990"),
        ("2018 or newer", "Build year: from 2018"),
        ("older than 2015", "Build year: under 2015"),
        ("fuel != diesel", "Fuel type: not Diesel"),
        (
            "fuel: diesel, hybrid, price under 20k",
            "Fuel type: Diesel or Hybrid; Price: under $20,000",
        ),
        ("price under 15k,fuel: gas", "Price: under $15,000; Fuel type: Gas"),
        ("price under 15k and area over 50", "Price: under $15,000; Floor area: over 50 m²"),
        ("price over 10k under 20k", "Price: over $10,000, under $20,000"),
        ("3 bedrooms under 20k", "Bedrooms: from 3; Price: under $20,000"),
        ("3 beds", "Bedrooms: from 3"),
        ("bedrooms = 3", "Bedrooms: 3"),
        ("pool or sauna", "Amenities: pool or sauna"),
        ("with pool", "Amenities: pool"),
        ("wifi", "Amenities: free wifi"),
        ("size m", "Size: Medium"),
        ("my budget is 20k", "Price: up to $20,000"),
        ("I want a diesel under 20k please", "Fuel type: Diesel; Price: under $20,000"),
        ("price: any", "Price: any"),
        ("hello", ""),
        ("see you at 5", ""),
        ("5", ""),
        ("x" * 5000, ""),
    ],
)
def test_limits_as_people_type_them(flats, text, meaning):
    assert read(flats, text) == meaning


@pytest.mark.parametrize(
    ("language", "text", "meaning"),
    [
        ("es", "precio hasta 15.000", "Price: up to $15,000"),
        ("es", "precio entre 10,5k y 20k", "Price: from $10,500, up to $20,000"),
        ("es", "15 mil", "Price: up to $15,000"),
        ("ru", "до 15000 долларов", "Price: up to $15,000"),
        ("es", "sin parking", "Parking: no"),
        ("ru", "цена до 15 тыс", "Price: up to $15,000"),
        ("ru", "не больше 15к", "Price: up to $15,000"),
        ("ru", "price under 15,000", "Price: under $15,000"),
    ],
)
def test_limits_in_other_languages(flats, language, text, meaning):
    assert read(flats, text, language) == meaning


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("price under lots", "limit-no-number"),
        ("price under 15000 €", "limit-no-number"),
        ("€15000", "limit-no-number"),
        ("floor area over 5 kg", "limit-no-number"),
        ("fuel: steam", "limit-no-level"),
        ("parking: maybe", "limit-yes-or-no"),
    ],
)
def test_a_failed_attempt_says_why(flats, text, message):
    heard = read_message(flats, text)
    assert [problem.code for problem in heard.problems] == [message]
    assert (heard.limits, heard.unread) == ((), (text,))


def test_any_text_gives_limits_that_can_be_stored_or_a_clear_refusal(flats):
    pieces = "price size fuel renovated parking under from not and or to + - : , ; < = 1e99 0 15k"
    pieces = [*pieces.split(), "2015", "diesel", "large", "within", "$", "٣", "9" * 40, "(", "."]
    rng, understood = random.Random(0), 0
    for _ in range(1500):
        text = rng.choice(["", " ", " "]).join(rng.choices(pieces, k=rng.randint(1, 5)))
        found = reduce(limits.with_limit, read_message(flats, text).limits, ())
        assert limits.unpack(limits.pack(found), flats) == found
        understood += bool(read(flats, text))
    assert understood > 50
