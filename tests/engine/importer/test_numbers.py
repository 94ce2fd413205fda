import random

import numpy as np
import pytest

from engine.language.message import read_message
from engine.notation import numbers
from tests.support.files import column, read, read_column, values, warned


@pytest.mark.parametrize(
    ("text", "number", "unit"),
    [
        ("$10,300 ", 10300, "USD"),
        ("51,000 mi.", 51000, "mi"),
        ("4,25,000", 425000, None),
        ("1.299,00 €", 1299, "EUR"),
        ("1 445 € / month", 1445, "EUR"),
        ("67,3 м²", 67.3, "m²"),
        ("1.37kg", 1.37, "kg"),
        ("12k", 12000, None),
        ("-5", -5, None),
        ("−5,5 °C", -5.5, "°C"),
        ("45%", 45, "%"),
        ("0.125", 0.125, None),
        (".5", 0.5, None),
        ("1e-3", 0.001, None),
        ("CHF 1'250.50", 1250.5, "CHF"),
        ("€ 28.009,-", 28009, "EUR"),
        ("Rs. 1.1 Lakh", 110000, "INR"),
        ("$1.2M", 1200000, "USD"),
        ("-$20", -20, "USD"),
        ("($20)", -20, "USD"),
        ("5,2 млн ₽", 5200000, "RUB"),
        ("ca. 80 qm", 80, "m²"),
        ("4.5 out of 5", 4.5, None),
        ("110 kW (150 PS)", 110, "kW"),
        ("6,1 l/100 km", 6.1, "L/100 km"),
        ("2h 15m", 135, "min"),
        ("１２９９．５", 1299.5, None),
        ("3 rooms", 3, "rooms"),
    ],
)
def test_a_number_as_people_write_it(text, number, unit):
    catalog = read_column("value", [text, ""])
    assert values(catalog, "value") == [number, None]
    assert column(catalog, "value").unit == unit


def written(number, decimals, group, mark, indian=False):
    whole, _, fraction = f"{abs(number):.{decimals}f}".partition(".")
    parts = [whole[-3:]]
    whole = whole[:-3]
    while whole:
        size = 2 if indian else 3
        parts.insert(0, whole[-size:])
        whole = whole[:-size]
    return "-" * (number < 0) + group.join(parts) + (mark + fraction if fraction else "")


STYLES = [(",", "."), (".", ","), (" ", ","), ("\u202f", ","), ("'", "."), ("", "."), ("", ",")]
AROUND = ["{}", "{} €", "{}kg", "CHF {}", "{} km", "{} %", "{} руб."]


@pytest.mark.parametrize("seed", range(300))
def test_any_style_reads_back_or_is_asked_about(seed):
    rng = random.Random(seed)
    (group, mark), decimals, around = rng.choice(STYLES), rng.randrange(5), rng.choice(AROUND)
    top, indian = rng.choice([2, 3, 5, 8]), group == "," and rng.random() < 0.3
    truth = [
        round(rng.choice([1, 1, -1]) * 10 ** rng.uniform(top - 2, top), decimals) for _ in range(8)
    ]
    texts = [around.format(written(number, decimals, group, mark, indian)) for number in truth]
    catalog = read_column("value", [*texts, rng.choice(["", "N/A", "–", "Ask For Price"])])
    if not column(catalog, "value").doubt:
        assert values(catalog, "value") == [*truth, None], texts
    else:
        assert decimals in (0, 3)
        assert warned(catalog, "ambiguous")


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("seed", range(100))
def test_reading_a_column_at_once_agrees_with_reading_each_cell(seed, mark):
    rng = random.Random(seed)
    around = rng.choice([*AROUND, "${}", "-{}", "{}k", "{}/5"])
    others = rng.choice([AROUND, []])
    alphabet = rng.choice(["0123456789", "0123456789.", "0123456789-.e", "0011223399.,, -\n"])
    texts = ["".join(rng.choices(alphabet, k=rng.randrange(1, 9))).strip() for _ in range(200)]
    texts = [rng.choice([around] * 9 + others).format(text) for text in texts]
    amounts, codes, affixes = numbers.read_all(texts, mark)
    for row, text in enumerate(texts):
        if (expected := numbers.parse(text, mark)) is not None:
            assert amounts[row] * affixes[codes[row]].scale == expected, text
        elif not numbers.split_loosely(text):
            assert np.isnan(amounts[row]), text


def test_the_rest_of_the_file_settles_the_decimal_mark():
    french = read("nom;puissance;conso\na;96,000;7,5\nb;200,000;6,25")
    american = read('name,miles,rating\na,"96,000",4.5\nb,"200,000",3.5')
    assert values(french, "puissance") == [96, 200]
    assert values(american, "miles") == [96000, 200000]
    assert not warned(french, "ambiguous") + warned(american, "ambiguous")


def test_an_unsettled_mark_is_a_question():
    catalog = read("name;size\na;1,250\nb;2,500")
    assert "“1,250” 1.25 or 1250?" in column(catalog, "size").doubt
    assert column(catalog, "size").doubt in catalog.warnings


def test_a_program_s_decimal_points_do_not_shrink_people_s_prices():
    catalog = read("name,price,rating\na,12.500 €,4.5\nb,9.900 €,3.5")
    assert values(catalog, "price") == [12500, 9900]


@pytest.mark.parametrize(
    ("header", "texts", "expected", "unit"),
    [
        ("disk", ["512GB", "1TB", "2 TB"], [512, 1000, 2000], "GB"),
        ("weight (kg)", ["2", "500 g", "3"], [2, 0.5, 3], "kg"),
        ("rent", ["£1,000 pcm", "£1,200 pcm", "£300 pw"], [1000, 1200, 1300], "GBP"),
    ],
)
def test_mixed_units_are_converted(header, texts, expected, unit):
    catalog = read_column(header, texts)
    assert (values(catalog, header), column(catalog, header).unit) == (expected, unit)
    assert warned(catalog, "converted")


@pytest.mark.parametrize(
    "text",
    [
        "name,price\na,10 €\nb,$12\nc,14 €",
        "name,price,currency\na,10,EUR\nb,12,USD\nc,14,EUR",
        "name,price\na,10 €\nb,KSh 12\nc,14 €",
    ],
)
def test_mixed_currencies_are_never_compared(text):
    catalog = read(text)
    assert (values(catalog, "price"), catalog.price.unit) == ([10, None, 14], "EUR")
    assert warned(catalog, "mixes currencies", "row 3")


def test_an_unknown_unit_among_known_ones_is_not_compared():
    catalog = read_column("area (sq ft)", ["900", "1200", "41 perches", "800"])
    assert values(catalog, "area (sq ft)") == [900, 1200, None, 800]


def test_junk_in_a_number_column_is_missing_and_reported():
    catalog = read_column("year", ["2007", "zest", "2018", "150k", "2011"])
    assert values(catalog, "year") == [2007, None, 2018, None, 2011]
    assert column(catalog, "year").unit == "year"
    assert warned(catalog, "rows 3, 5")


def test_no_car_is_free_but_an_app_may_be():
    assert values(read_column("price", [9000, 0, 7000]), "price") == [9000, None, 7000]
    assert values(read_column("price", [2, 0, "Free"]), "price") == [2, 0, 0]


@pytest.mark.parametrize("text", ["2 millones", "2 млн", "2 million", "20 lakh"])
def test_a_scale_means_the_same_in_a_file_as_when_typed(text):
    catalog = read_column("price", [text, "900000", "1500000", "2600000"])
    assert values(catalog, "price")[0] == 2e6
    assert read_message(catalog, f"price under {text}").limits[0].high.value == 2e6
