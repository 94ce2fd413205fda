import pytest

from engine.language.heard import Similar, Subject
from engine.language.message import read_message
from tests.engine.language.conftest import made
from tests.support.heard import heard


@pytest.mark.parametrize(
    ("catalog", "text"),
    [
        ("cars", "I abhor Fords"),
        ("cars", "I've always fancied Honda"),
        ("cars", "diesel stinks"),
        ("cars", "Ford and Kia are too far out for us"),
        ("cars", "after 30 years of minivans"),
        ("cars", "we have seen it a hundred times"),
        ("cars", "my brother has a Toyota"),
        ("cars", "cambio mi Ford"),
        ("cars", "у меня форд"),
        ("cars", "cheaper than a Toyota"),
        ("cars", "as reliable as a Toyota"),
        ("cars", "más barato que un Toyota"),
        ("cars", "дешевле тойоты"),
        ("cars", "I wouldn't say no to a diesel"),
        ("cars", "avoid non diesel"),
        ("cars", "no quiero que no sea diésel"),
        ("cars", "Porsche is too expensive"),
        ("cars", "Kia is the worst"),
        ("cars", "30k is too much"),
        ("cars", "100000 miles is a lot"),
        ("cars", "I got married in 2015"),
        ("cars", "hago 30000 km al año"),
        ("cars", "проезжаю 30000 км в год"),
        ("cars", "warranty at least 20000 miles"),
        ("cars", "I sold my bike for 8000"),
        ("cars", "price under 20000 guineas"),
        ("houses", "we now have 2 bedrooms"),
        ("laptops", "64 гб мало"),
        ("pisos", "a 100 metros de la playa"),
        ("pisos", "trabajo en Retiro"),
    ],
)
def test_a_remark_sets_no_limit(request, catalog, text):
    assert read_message(request.getfixturevalue(catalog), text).limits == ()


@pytest.mark.parametrize(
    "text",
    [
        "diesel stinks",
        "cheaper than a Toyota",
        "last car was Ford",
        "it need not be a Toyota",
        "my neighbour has a Kia and never shuts up about it",
        "selling our diesel Passat",
        "he basically lives in his Porsche",
    ],
)
def test_a_level_that_is_judged_compared_or_told_is_not_even_a_wish(cars, text):
    found = read_message(cars, text)
    assert found.limits == () and not [wish for wish in found.wishes if wish.levels]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("2 million?? i said 25k max", "Price <= 25000"),
        ("have about 25k saved cant go over", "Price <= 25000"),
        ("no i want a diesel", "Fuel = Diesel"),
        ("anything but white it shows the mud", "Exterior colour != White; [mud]"),
        ("my old Ford died at 240k so i need a Kia", "Brand = Kia; [Ford died at 240k]"),
        ("I have 2 kids and need a diesel", "Fuel = Diesel; [2 kids]"),
        ("I want a zippy diesel", "~Fuel like Diesel; [zippy]"),
        ("un diésel familiar", "~Fuel like Diesel; [familiar]"),
        ("семейный дизель", "~Fuel like Diesel; [семейный]"),
        ("у меня форд, хочу хонду", "Brand = Honda; [форд]"),
        ("20 mil mi máximo", "Price <= 20000"),
        ("Ford no Kia no", "Brand != Ford|Kia"),
        ("I have 20k", "Price <= 20000"),
        ("20k is all I can spend", "Price <= 20000"),
        ("no quiero ningún Ford", "Brand != Ford"),
        ("не хочу никаких фордов", "Brand != Ford"),
        ("under 20k mi / no hybrids", "Mileage < 20000; Fuel != Hybrid"),
        ("'15 or newer", "Year >= 2015"),
        ("пежо 12 до 30 тысяч", "Price <= 30000; [пежо 12]"),
    ],
)
def test_a_request_keeps_its_limits(cars, text, meaning):
    assert heard(cars, text) == meaning


def test_a_number_is_not_rescaled_beside_an_unknown_word(cars):
    assert heard(cars, "mileage under 50") == "Mileage < 50000"
    assert heard(cars, "mileage under 50 leagues") == "[mileage under 50 leagues]"
    assert not read_message(cars, "mileage under 50 soul").limits  # A word from the titles.


def test_a_model_number_is_no_year():
    def row(rng, number):
        year, name = 2008 + number % 12, ["Peugeot 2008", "Suzuki Swift"][number // 12 % 2]
        return {"title": f"{name} {year} n{number}", "Price": f"${9000 + number}", "Year": year}

    catalog = made(96, row)
    assert "Year" not in heard(catalog, "a cheap Peugeot 2008")
    assert "Year >= 2008" in heard(catalog, "a cheap Swift 2008")


def test_halves_and_places_in_the_list(laptops):
    assert heard(laptops, "under a kilo and a half") == "Weight < 1.5"
    assert heard(laptops, "under two and a half kilos") == "Weight < 2.5"
    assert read_message(laptops, "similar to no. 4").request == Similar(Subject((4,)))
