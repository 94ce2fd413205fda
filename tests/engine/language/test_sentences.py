import pytest

from engine import Catalog, Learner
from engine.catalog.limits import Bound, Limit
from engine.catalog.own_columns import distance_to
from engine.catalog.wishes import WishKind, wish_on
from engine.language.message import read_message
from tests.support.heard import heard

NO_ACCIDENT = "Accident = None reported"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (
            "I need a reliable family car under 22000, Japanese, low mileage, no accidents",
            f"Price < 22000; {NO_ACCIDENT}; ~Brand like Honda|Toyota; ~Mileage less; "
            "[reliable family]",
        ),
        ("Toyota after 2018 mileage under 50000", "Brand = Toyota; Year > 2018; Mileage < 50000"),
        (
            "price 20000 mileage 60000 year 2018",
            "Price <= 20000; Mileage <= 60000; Year >= 2018; ~Year exactly 2018",
        ),
        ("diesel and under 20k", "Fuel = Diesel; Price < 20000"),
        ("Honda Civic or Kia Rio", "Brand = Honda|Kia; “civic rio”"),
        ("red with a black interior", "Exterior colour = Red; Interior colour = Black"),
        ("dark blue", "“dark”; ~Exterior colour like Blue"),
        ("no accidents and a clean title", f"{NO_ACCIDENT}; Clean title = True"),
        ("Porsche 911", "Brand = Porsche; “911”"),
        ("Hi! Something automatic please, thanks", "Transmission = Automatic"),
    ],
)
def test_a_sentence_is_read_in_parts(cars, text, meaning):
    assert heard(cars, text) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("no more than 20 grand", "Price <= 20000"),
        ("twenty-five thousand max", "Price <= 25000"),
        ("one hundred and fifty thousand miles or less", "Mileage <= 150000"),
        ("a hundred thousand miles max", "Mileage <= 100000"),
        ("20000ish dollars", "~Price about 20000"),
        ("budget 20", "Price <= 20000"),
        ("I wouldn't pay over 30k", "Price <= 30000"),
        ("nothing older than 2014", "Year >= 2014"),
        ("2015-18", "Year >= 2015 <= 2018"),
        ("max mileage 100000 km", "Mileage <= 62137.12"),
        ("300+ hp", "Power >= 300"),
    ],
)
def test_amounts(cars, text, meaning):
    assert heard(cars, text) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("prefer Toyota, Honda or Kia", "~Brand like Toyota|Honda|Kia"),
        (
            "prefer a red Toyota under 20k",
            "Price < 20000; ~Exterior colour like Red; ~Brand like Toyota",
        ),
        ("Toyota, if possible", "~Brand like Toyota"),
        ("under 50k miles would be nice", "~Mileage within 50000"),
        ("I'd rather not have a diesel", "~Fuel dislike Diesel"),
        ("too many Fords", "~Brand dislike Ford"),
        ("about 20k", "~Price about 20000"),
        ("cheap, powerful, not too old", "~Price less; ~Power more; ~Year more"),
        ("mileage matters most", "~Mileage matters"),
        ("price matters, year doesn't", "~Price matters; ~Year ignore"),
        ("mileage is more important than price", "~Mileage matters; [price]"),
        ("ignore colour", "~Exterior colour ignore; ~Interior colour ignore"),
        ("I don't care about the brand or the year", "~Brand ignore; ~Year ignore"),
    ],
)
def test_wishes(cars, text, meaning):
    assert heard(cars, text) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("no Ford, Kia or Honda", "Brand != Ford|Kia|Honda"),
        ("any colour but red", "Exterior colour != Red"),
        ("interior must not be beige", "Interior colour != Beige"),
        ("Toyota yes, Ford no", "Brand = Toyota != Ford"),
        ("rule out diesel", "Fuel != Diesel"),
        ("no major accidents", f"{NO_ACCIDENT}; [no major]"),
        ("no ford cheap", "Brand != Ford; ~Price less"),
        ("no accidents automatic", f"{NO_ACCIDENT}; Transmission = Automatic"),
        ("accident-free", NO_ACCIDENT),
        ("no accidents is a must", NO_ACCIDENT),
    ],
)
def test_exclusions(cars, text, meaning):
    assert heard(cars, text) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("over 30000", "? Price > 30000 / Mileage > 30000"),
        ("low mileage under 20000", "~Mileage less; ? Mileage < 20000 / Price < 20000"),
        ("deposit under 9000", "[deposit under 9000]"),
        ("under 20000 furlongs", "[under 20000 furlongs]"),
        ("no Ford, Kia", "Brand != Ford; [Kia]"),
        ("never got on with diesel", "Fuel != Diesel"),
        ("not wild about diesel", "~Fuel dislike Diesel; [not wild]"),
        ("diesel won't suit", "[diesel won't suit]"),
        ("no salvage titles", "[no salvage titles]"),
        ("Fords are junk", "[Fords are junk]"),
        ("my old car was a Ford", "[Ford]"),
        ("it doesn't have to be a Toyota", "[doesn't have to be a Toyota]"),
        ("diesel or automatic", "~Fuel like Diesel; ~Transmission like Automatic"),
        ("Honda would be nice but Kia is fine too", "~Brand like Honda|Kia"),
        ("toyta", "Brand = Toyota"),
        ("block", "~Exterior colour like Black"),
    ],
)
def test_a_limit_is_never_guessed(cars, text, meaning):
    assert heard(cars, text) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (
            "a light laptop, about 900 euros, 16 GB if possible",
            "~Weight less; ~Price about 900; ~RAM exactly 16",
        ),
        ("512gb", "Storage >= 512; ~Storage exactly 512"),
        ("32 GB of RAM or more", "RAM >= 32"),
        ("14 inch", "Screen >= 14 <= 14.9"),
        ('15.6"', "Screen >= 15.6 <= 15.6"),
        ("lighter than 3 pounds", "Weight < 1.36"),
        ("big screen, for gaming", "~Screen more; ~Type like Gaming"),
        ("2-in-1, not hp", "Type = 2 in 1 Convertible; Company != HP"),
    ],
)
def test_units_find_their_columns(laptops, text, meaning):
    assert heard(laptops, text) == meaning


@pytest.mark.parametrize(
    ("catalog", "language", "text", "meaning"),
    [
        ("cars", "ru", "хочу тойоту или хонду без аварий", f"Brand = Toyota|Honda; {NO_ACCIDENT}"),
        ("cars", "ru", "фольксваген, пробег до 80000", "Brand = Volkswagen; Mileage <= 80000"),
        ("cars", "ru", "до 20 тысяч, не старше 2015 года", "Price <= 20000; Year >= 2015"),
        ("cars", "ru", "камри поновее, цена не важна", "“camry”; ~Year more; ~Price ignore"),
        ("cars", "es", "más barato y sin accidentes", f"{NO_ACCIDENT}; ~Price less"),
        ("cars", "es", "roja, hasta 20 mil", "Exterior colour = Red; Price <= 20000"),
        ("cars", "es", "me importa mucho el kilometraje", "~Mileage matters"),
        (
            "pisos",
            "en",
            "2 bedrooms with a lift",
            "Habitaciones >= 2; Ascensor = True; ~Habitaciones exactly 2",
        ),
        ("pisos", "en", "above the 3rd floor in chamberi", "Planta > 3; Barrio = Chamberí"),
        ("mashiny", "en", "white Toyota", "Цвет = белый; Марка = Тойота"),
        ("mashiny", "ru", "киа до 1,5 млн", "Марка = Kia; Цена <= 1500000"),
    ],
)
def test_any_language_on_any_headers(request, catalog, language, text, meaning):
    assert heard(request.getfixturevalue(catalog), text, language) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("3 beds and a garage", "Bedrooms >= 3; Garage spaces >= 1; ~Bedrooms exactly 3"),
        ("no garage", "Garage spaces <= 0"),
        ("in good condition", "Condition = Good|Excellent"),
        ("at least 2", "? Bathrooms >= 2 / Garage spaces >= 2"),
        ("fireplaces", "“fireplaces”"),
        ("con balcón", "“balcony”"),
        ("without a balcony", "balcony = False"),
        ("moat, agency", "[moat]"),
        ("near 42.03, -93.62, within 2 miles", "Distance <= 3.22; ~Distance less"),
    ],
)
def test_houses(houses, text, meaning):
    assert heard(houses, text) == meaning


def test_a_radius_is_about_the_place_in_force(houses):
    place = distance_to((42.03, -93.62))
    wishes = (wish_on(place, WishKind.LESS),)
    assert read_message(houses, "within 5 km", wishes=wishes).limits == (
        Limit(place.name, high=Bound(5)),
    )
    pin = Limit(houses.facts[-1].name, high=Bound(1), near=(42.03, -93.62))
    (widened,) = read_message(houses, "within 5 km", limits=(pin,)).limits
    assert (widened.column, widened.near, widened.high) == (pin.column, pin.near, Bound(5))
    assert [x.code for x in read_message(houses, "within 5 km").problems] == ["limit-ask-pin"]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("all-mountain, beginner", "“all mountain beginner”"),
        ("no rocker", "rocker = False"),
        ("155-160cm", "Size = 158cm"),
        ("warm", "[warm]"),
        ("easy to ride", "[easy to ride]"),
        ("now boots, size 10", "Type = Snowboard Boots|Ski Boots; Size = 10"),
        ("botas de snowboard", "Type = Snowboard Boots"),
        ("a snowboard jacket, size M or L", "Type = Jackets; Size = Medium|Large"),
    ],
)
def test_words_and_sizes_within_a_kind(shop, text, meaning):
    boards = Limit(shop.kind.name, wanted=("Snowboards",))
    assert heard(shop, text, limits=(boards,)) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("forget the price limit", "Price any"),
        ("no budget", "Price any"),
        ("drop the Toyota", "Brand = Kia"),
        ("any brand", "Brand any; ~Brand ignore"),
    ],
)
def test_limits_in_force_are_taken_back(cars, text, meaning):
    limits = (Limit("Price", high=Bound(20000)), Limit("Brand", wanted=("Toyota", "Kia")))
    assert heard(cars, text, limits=limits) == meaning


@pytest.mark.parametrize(
    ("column", "text", "meaning"),
    [
        ("Mileage", "30000", "Mileage <= 30000"),
        ("Price", "skip", "Price any"),
        ("Price", "a family of 4", "[family of 4]"),
        ("Interior colour", "black", "Interior colour = Black"),
        ("Clean title", "no", "Clean title = False"),
    ],
)
def test_a_reply_is_about_the_column_that_was_offered(cars, column, text, meaning):
    asked = next(x for x in cars.facts if x.name == column)
    assert heard(cars, text, asked=asked) == meaning


@pytest.mark.parametrize(
    ("sizes", "text", "wanted"),
    [
        ("Single Double King", "double or king under 200", ("Double", "King")),
        ("S M L", "something blue in l under 50", ("L",)),
        ("S M L", "sorry, size L not M", ("L",)),
        ("S M L", "it's for a wedding", None),
    ],
)
def test_a_shops_size_needs_no_label(sizes, text, wanted):
    rows = [
        {"sku": f"k{7 * n}", "title": f"Model {n}", "size": size, "price": 20 + 9 * n}
        for n in range(20)
        for size in sizes.split()
    ]
    limits = Learner(Catalog.read(rows)).tell(text).limits
    assert next((x.wanted for x in limits if x.column == "size"), None) == wanted


@pytest.mark.parametrize(
    ("name", "text", "meaning"),
    [
        ("cars", "the 2010s", "Year >= 2010 <= 2019"),
        ("cars", "about 15-20k", "~Price within 15000 20000"),
        ("cars", "high mileage is fine", "[high mileage is fine]"),
        ("cars", "red interior black", "Exterior colour = Red; Interior colour = Black"),
        ("houses", "under $1.2m", "Price < 1200000"),
        ("houses", "2 full bathrooms", "Bathrooms >= 2; ~Bathrooms exactly 2"),
        ("houses", "a garage is important", "~Garage spaces within 1; ~Garage spaces matters"),
        ("shop", "snowboards with boots", "Type = Snowboards; [boots]"),
    ],
)
def test_rarer_turns_of_phrase(request, name, text, meaning):
    assert heard(request.getfixturevalue(name), text) == meaning
