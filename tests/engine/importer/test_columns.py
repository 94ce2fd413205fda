import random

import msgspec
import pytest

from engine.importer.columns.headers import describe
from engine.service.catalogs.inspecting import inspection
from tests.support.files import column, read, read_column, roles, values, warned


@pytest.mark.parametrize(
    ("header", "texts", "role"),
    [
        ("laptop_ID", [1, 2, 3], "id"),
        ("Objekt-Nr.", [1001, 1002, 1007], "id"),
        ("seller_id", [5, 6, 7], "ignored"),
        ("PLZ", [10115, 80331, 10115], "ignored"),
        ("zip", [78701, 78702, 78701], "ignored"),
        ("other", ["01067", "04109", "10115"], "ignored"),
        ("other", [4006381333931, 4006381333948, 4006381333931], "ignored"),
        ("other", ["+49 170 1234567", "(212) 555-0100", "212-555-0101"], "ignored"),
        ("Телефон", [89161234567, 89161234568, 89161234569], "ignored"),
        ("scraped_at", ["2025-01-01 10:00", "2025-01-01 10:01", "2025-01-02 10:00"], "ignored"),
        ("where", ["https://a.example/1", "https://a.example/2", ""], "link"),
        ("other", ["https://a.example/1.jpg", "//a.example/2.png?v=1", ""], "photo"),
        ("Beschreibung", ["Hell und ruhig", "Mit Balkon", ""], "description"),
        ("Aufzug", ["ja", "Nein", "JA"], "yes/no"),
        ("Mémoire interne", [64, 128, 64], "number"),
        ("Internal storage", [64, 128, 64], "number"),
        ("Internal grade", ["A", "B", "A"], "ignored"),
        ("bedrooms", [0, 1, 1], "number"),
        ("pool area", [0] * 99 + [40], "number"),
        ("drive", ["4WD", "2WD", "4WD"], "category"),
        ("location", ["Austin, TX", "Dallas, TX", "Austin, TX"], "category"),
        ("other", ["wifi, pool", "pool", "bar, wifi, pool"], "tags"),
        ("genres", ["['Drama', 'War']", "['War']", "[]"], "tags"),
        ("Sizes", ["S, M", "M, L", "S, M, L"], "options"),
        ("renovated", ["3 March 2021", "Jan 5, 2020", "12 марта 2024"], "date"),
        ("date", [45366, 45293, 45290], "date"),
        ("other", [45366, 45293, 45290], "number"),
        ("coordinates", ["52.52, 13.40", "48.14, 11.58", ""], "coordinates"),
    ],
)
def test_roles(header, texts, role):
    assert roles(read_column(header, texts))[header] == role


@pytest.mark.parametrize(
    ("header", "label", "unit"),
    [
        ("Price_euros", "Price", "EUR"),
        ("model_year", "Model year", None),
        ("Engine power [KM]", "Engine power", "hp"),
        ("Range (WLTP) [km]", "Range (WLTP)", "km"),
        ("Площадь, м²", "Площадь", "m²"),
        ("Preis in €", "Preis", "EUR"),
        ("kms_driven", "Kms driven", "km"),
        ("Conso Min", "Conso min", None),
        ("Price per sqft", "Price per sqft", None),
        ("ext_col", "Exterior colour", None),
    ],
)
def test_headers(header, label, unit):
    assert describe(header) == (label, unit)


@pytest.mark.parametrize("seed", range(100))
def test_a_header_means_the_same_however_it_is_typed(seed):
    rng = random.Random(seed)
    name, spelled, unit, direction = rng.choice(
        [
            ("living area", "sqm", "m²", 1),
            ("asking price", "usd", "USD", -1),
            ("battery capacity", "kwh", "kWh", 1),
            ("net weight", "kg", "kg", 0),
            ("total mileage", "miles", "mi", -1),
        ]
    )
    case = rng.choice([str.lower, str.upper, str.title])
    name = rng.choice([" ", "_", "  "]).join(case(name).split())
    header = rng.choice(["{} ({})", "{} [{}]", "{}_{}", "{}, {}", "{} in {}", "{}({})"])
    (found,) = read_column(header.format(name, case(spelled)), [10, 25, 40]).attributes
    assert (found.unit, found.direction) == (unit, direction)
    assert found.label.lower() == " ".join(name.replace("_", " ").lower().split())


@pytest.mark.parametrize(
    ("header", "order", "direction"),
    [
        ("condition", ("Poor", "Good", "Very good", "Like new"), 1),
        ("size", ("S", "M", "XL"), 0),
        ("Energieklasse", ("D", "B", "A+"), 1),
        ("experience", ("0-2 years", "3-5 years", "10+ years"), 0),
        ("colour", (), 0),
    ],
)
def test_plainly_ordered_categories(header, order, direction):
    levels = sorted(order or ("red", "blue")) * 3
    found = column(read_column(header, levels), header)
    assert (found.role, found.order, found.direction) == ("category", order, direction)


def test_case_and_missing_markers_make_no_levels():
    catalog = read_column("fuel", ["Diesel", "diesel", "DIESEL", "Diesel.", "–", "Petrol"])
    assert values(catalog, "fuel") == ["Diesel"] * 4 + [None, "Petrol"]


def test_the_order_of_day_and_month_is_the_column_s():
    assert values(read_column("built", ["01/02/2024", "25/02/2024"]), "built")[0] == "2024-02-01"
    assert values(read_column("built", ["01/02/2024", "02/25/2024"]), "built")[0] == "2024-01-02"
    assert warned(read_column("built", ["01/02/2024", "03/02/2024"]), "ambiguous")


def test_facts_inside_text_are_kept():
    catalog = read_column(
        "engine",
        [
            "300.0HP 3.7L V6 Cylinder Engine",
            "2.0L I4 16V Turbo",
            "150.0HP 1.5L 4 Cylinder Engine Turbo",
            "420.0HP 5.0L 8 Cylinder Engine",
        ],
    )
    assert values(catalog, "engine") == [300, None, 150, 420]
    assert values(catalog, "engine volume") == [3.7, 2, 1.5, 5]
    assert values(catalog, "engine cylinders") == [6, 4, 4, 8]
    assert values(catalog, "engine keywords") == [(), ("Turbo",), ("Turbo",), ()]
    assert (column(catalog, "engine").label, column(catalog, "engine").unit) == (
        "Engine power",
        "hp",
    )


def test_drives_add_up_but_memory_and_storage_do_not():
    drives = read_column("Memory", ["128GB SSD +  1TB HDD", "256GB SSD", "1TB HDD", "500GB HDD"])
    assert values(drives, "Memory") == [1128, 256, 1000, 500]
    assert values(drives, "Memory keywords")[:2] == [("SSD", "HDD"), ("SSD",)]
    phones = read_column("Memory", ["8 GB RAM + 128 GB Storage", "4 GB RAM + 64 GB Storage"])
    assert (values(phones, "Memory"), values(phones, "Memory storage")) == ([8, 4], [128, 64])


def test_a_bare_catalog_learns_from_titles_and_descriptions():
    rows = [
        [
            f"Flat, {30 + n} m²",
            900 + n,
            f"A home with {'a balcony' if n % 3 else 'a garden'}, no. {n}",
        ]
        for n in range(30)
    ]
    item = read([["title", "price", "description"], *rows]).item(1)
    assert item.values == {"price": 901, "title area": 31, "description keywords": ("balcony",)}


def test_many_spellings_are_pooled():
    gearboxes = [f"{n}-Speed {kind}" for n in range(4, 9) for kind in ("A/T", "Automatic", "M/T")]
    catalog = read_column("transmission", gearboxes)
    assert values(catalog, "transmission")[:3] == ["Automatic", "Automatic", "Manual"]


def test_what_a_shop_keeps_to_itself_is_not_read():
    catalog = read(
        "Product,Cost,Price,Margin %,Supplier,Internal notes,Running cost\n"
        "Ski,50,99,49,Acme,slow seller,3\nBoot,20,45,55,Globex,reorder,4"
    )
    assert [c.name for c in catalog.attributes] == ["Price", "Running cost"]
    assert b"Acme" not in msgspec.json.encode(inspection(catalog))
    assert read("plan,cost,supplier\na,5,Acme\nb,6,Globex").price.name == "cost"


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("brand,model,year\nBMW,X5,2019\nFord,Ford Ka,2011", ["BMW X5 2019", "Ford Ka 2011"]),
        ("review_title,product_name\nGreat,Cable\nBad,Plug", ["Cable", "Plug"]),
        (
            "body,fuel\nSUV,petrol\nSUV,diesel\nvan,diesel",
            ["SUV, petrol", "SUV, diesel", "van, diesel"],
        ),
        ("x1,x2\n0.5,1\n0.25,2", ["X1 0.5, X2 1", "X1 0.25, X2 2"]),
        (
            "name,photo\n<b>Tom</b>,https://a.example/1\n1984,https://a.example/2",
            ["<b>Tom</b>", "1984"],
        ),
    ],
)
def test_titles(text, titles):
    assert read(text).titles == titles


def test_a_wide_file_gets_a_dozen_attributes_without_near_duplicates():
    rng = random.Random(0)
    header = ["name", "price", "power", "power again", *(f"detail {n}" for n in range(30))]
    rows = []
    for n in range(60):
        power = rng.randrange(50, 300)
        rows.append(
            [f"Car {n}", rng.randrange(9999), power, 2 * power, *rng.choices(range(99), k=30)]
        )
    catalog = read([header, *rows])
    names = [c.name for c in catalog.attributes]
    assert (len(names), names[:2], "power again" in names) == (12, ["price", "power"], False)

    report = inspection(catalog)
    assert [c["name"] for c in report["columns"]] == header
    assert list(report["items"][0]["values"].values()) == rows[0]


def test_only_a_general_shop_s_category_is_a_kind():
    prices = {"Socks": 8, "Jackets": 120, "Skis": 500}
    rows = [
        [f"Thing {n}{kind}", kind, price + n, 2000 + n]
        for kind, price in prices.items()
        for n in range(5)
    ]
    assert read([["name", "category", "price"], *(row[:3] for row in rows)]).kind.name == "category"
    assert read([["name", "category", "price", "year"], *rows]).kind is None


def test_latitude_and_longitude_become_one_place():
    catalog = read("name;lng;lat\na;13,405;52,52\nb;0;0")
    assert [item.values for item in catalog.items] == [{"lat": (52.52, 13.405)}, {"lat": None}]


def test_every_dropped_row_is_explained():
    catalog = read(
        "id,name,price,status,scraped\n1,a,5,active,1\n2,b,6,sold,1\n1,a,5,active,2\n"
        "3,c,9,active,1\n3,c,8,active,2"
    )
    assert [(item.id, item.values["price"]) for item in catalog.items] == [("1", 5), ("3", 8)]
    assert warned(catalog, "duplicate", "row 4")
    assert warned(catalog, "later row updates", "row 5")
    assert warned(catalog, "sold out", "row 3")


@pytest.mark.parametrize("seed", range(150))
def test_any_jumble_reads_without_a_crash(seed):
    rng = random.Random(seed)
    headers = "id name price sale_price year url image lat lon tags engine currency date size model"
    texts = [
        *(
            "",
            "-",
            "0",
            "1",
            "1,000",
            "1.5",
            "1e99",
            "9" * 400,
            "$5",
            "€",
            "5 kg",
            "1TB + 2",
            "yes",
        ),
        *(
            "a, b",
            "V6",
            "3 x 4",
            "31/02/2020",
            "2020-01-01",
            "https://",
            "https://a.example/?",
            "²",
        ),
        *(
            "<p>",
            "[",
            "{}",
            "٣",
            "2 h 5 m",
            "8GB SSD",
            "1.2.3",
            "52.52, 13.40",
            "+ 2GB",
            "nan",
            "inf",
        ),
    ]
    pools = [rng.sample(texts, rng.randrange(1, 6)) for _ in range(6)]
    rows = [[f"Thing {n}", *map(rng.choice, pools)] for n in range(rng.choice([1, 2, 40]))]
    catalog = read([["title", *rng.sample(headers.split(), 6)], *rows])
    assert len(set(catalog.ids)) == len(catalog) > 0
    assert all(catalog.titles)
    assert len(msgspec.json.decode(msgspec.json.encode(inspection(catalog)))["items"]) == len(
        catalog
    )


def test_names_under_a_blank_header_are_not_row_numbers():
    assert read(",doors,price\nGolf,5,900\nPolo,5,900").titles == ["Golf", "Polo"]
    assert len(read(",name,price\n0,Golf,900\n1,Golf,900")) == 1
