"""Rows that are ways to get one product, in shops' formats and in files of no known format."""

import json
from urllib.parse import unquote

import pytest

from engine import Catalog, Learner
from engine.importer.corrections import NO_CORRECTIONS, Corrections
from engine.importer.formats import read_pages
from engine.importer.refresh import refresh, reinterpret
from engine.service.catalogs.inspecting import inspection
from tests.support.files import load, read, roles
from tests.support.shops import BED, VARIATIONS, money


def offers(catalog, *fields):
    found = {item["title"]: item["offers"] for item in inspection(catalog)["items"]}
    return {
        title: [
            (*offer["options"].values(), *(offer[x] for x in fields or ["price"])) for offer in own
        ]
        for title, own in found.items()
    }


SHAPES = {
    "a repeated key and blank titles": """handleId,fieldType,name,price,surcharge,inventory,\
productOptionName1,productOptionDescription1
k1,Product,Cap,10,,InStock,Size,S;M;L
k1,Variant,,,,InStock,,S
k1,Variant,,,2.5,InStock,,M
k1,Variant,,,9,OutOfStock,,L
k2,Product,Mug,7,,InStock,,
""",
    "a parent that lists its children": """sku,name,price,is_in_stock,size,configurable_variations
C-S,Cap - S,10,1,S,
C-M,Cap - M,12.5,1,M,
C-L,Cap - L,19,0,L,
C,Cap,,1,,"sku=C-S,size=S|sku=C-M,size=M|sku=C-L,size=L"
U,Mug,7,1,,
""",
    "children that name a parent": """sku,parent_sku,title,size,price,stock
C,,Cap,,,0
C-S,C,Cap S,S,10,4
C-M,C,Cap M,M,12.5,2
C-L,C,Cap L,L,19,0
U,,Mug,,7,9
""",
    "a stock list with a row for each size": """Goods,Size,Price,In stock
Cap,S,10,4
Cap,M,12.5,2
Cap,L,19,0
Mug,,7,9
""",
    "siblings that name a group": """sku,group_id,title,size,price,stock
C-S,g,"Cap, S",S,10,4
U,,Mug,,7,9
C-M,g,"Cap, M",M,12.5,2
C-L,g,"Cap, L",L,19,0
""",
    "blank rows under the first": """Product ID,Title,SKU,Option Name 1,Option Value 1,Price,\
Sale Price,On Sale,Stock
a1,Cap,C-S,Size,S,10,8,No,4
,,C-M,Size,M,15,12.5,Yes,2
,,C-L,Size,L,19,0,No,0
a2,Mug,U,,,7,0,No,9
""",
    "one name with named variations": """Variation ID,Item Name,Variation Name,SKU,Price,Visible
t1,Cap,S,1a,10,Yes
t2,Cap,M,1b,12.5,Yes
t3,Cap,L,1c,19,No
t4,Mug,,2a,7,Yes
""",
}


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_variants_become_offers_in_any_shape(text):
    edition = load(text)
    assert offers(edition.catalog) == {"Cap": [("S", 10), ("M", 12.5)], "Mug": [(7,)]}
    assert [column.is_price for column in edition.catalog.attributes] == [True]
    assert offers(reinterpret(edition, Corrections(currency="EUR")).catalog) == offers(
        edition.catalog
    )
    page = [line.replace(",7,", ",6,") for line in text.splitlines()]
    merged = load("\n".join([page[0], *(x for x in page if "Mug" in x)]), edition, merge=True)
    assert offers(merged.catalog) == {"Cap": [("S", 10), ("M", 12.5)], "Mug": [(6,)]}


def test_options_that_a_row_lists_go_by_their_own_names():
    catalog = read(
        [
            [
                "title",
                "price",
                *(f"variation {n} {x}" for n in "12" for x in ("type", "name", "values")),
            ],
            ["Tee", 18, "Color", "Shade", "Red,Sand", "Custom", "Size", "M,L"],
            ["Top", 19, "Custom", "Size", "S,M", "Color", "Shade", "Teal"],
        ]
    )
    assert [item.values for item in catalog.items] == [
        {"price": 18, "Shade": ("Red", "Sand"), "Size": ("M", "L")},
        {"price": 19, "Shade": ("Teal",), "Size": ("S", "M")},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "id,title,colour,price\n1,Ford Ka,Red,900\n2,Ford Ka,Blue,1200\n3,Fiat Uno,Red,700",
        "id,parent_id,name,colour,price\n1,3,Hammer,Red,9\n2,3,Saw,Blue,12\n3,4,Drill,Red,70",
        "title,colour,price,url\nFord Ka,Red,900,https://cars.example/ad?id=1\n"
        "Ford Ka,Blue,1200,https://cars.example/ad?id=2\nUno,Red,700,https://cars.example/ad?id=3",
    ],
    ids=["cars of one name", "a parent that is a shelf", "pages that differ in their query"],
)
def test_rows_that_only_look_related_stay_items(text):
    catalog = read(text)
    assert (len(catalog), roles(catalog)["colour"]) == (3, "category")


def dress(number, *variants):
    return {
        "title": f"Dress {number}",
        "handle": f"dress-{number}",
        "options": [{"name": "Color"}, {"name": "Size"}],
        "images": [{"src": "https://a.example/blue.jpg"}],
        "variants": [
            {
                "id": 10 * number + at,
                "option1": colour,
                "option2": size,
                "price": f"{price}.00",
                "compare_at_price": "99.00" if size == "M" else None,
                "available": True,
                "featured_image": {"src": "https://a.example/red.jpg"} if colour == "Red" else None,
            }
            for at, (colour, size, price) in enumerate(variants)
        ],
    }


DRESSES = [
    dress(1, ("Red", "XS", 20), ("Black", "M", 30)),
    dress(2, ("Blue", "XS", 25), ("Red", "M", 80), ("Red", "XS", 40)),
    dress(3, ("Red", "M", 45), ("Blue", "M", 45)),
]


def from_shop(pages, address):
    table = read_pages([json.dumps(page).encode() for page in pages], address)
    return refresh(None, table, NO_CORRECTIONS).catalog


def test_limits_hold_for_one_offer_whose_price_link_and_photo_are_shown():
    catalog = from_shop([{"products": DRESSES}], "https://a.example/products.json")
    learner, page = Learner(catalog), "https://a.example/products/dress-"

    def top():
        found = sorted(learner.top(9), key=lambda item: item.id)
        return [
            (x.values["Variant Price"], x.is_from, x.link[len(page) :], x.photo[18:]) for x in found
        ]

    assert top() == [
        (20, True, "1?variant=10&utm_source=rather", "red.jpg"),
        (25, True, "2?variant=20&utm_source=rather", "blue.jpg"),
        (45, False, "3?variant=30&utm_source=rather", "red.jpg"),
    ]
    learner.tell("color: red, size: M")
    assert top() == [
        (80, False, "2?variant=21&utm_source=rather", "red.jpg"),
        (45, False, "3?variant=30&utm_source=rather", "red.jpg"),
    ]
    assert {item.values["Variant Price"] for item in learner.ask()} == {80, 45}
    assert learner.scores()[2] > learner.scores()[1]
    learner.tell("under 50")
    assert [item.id for item in learner.top(9)] == ["dress-3"]
    assert catalog.former_price  # Although no cheapest variant but one has it.
    assert [item.values["Size"] for item in catalog.items] == [("XS", "M"), ("XS", "M"), ("M",)]


@pytest.mark.parametrize("seed", range(3))
def test_a_view_scores_as_a_catalog_of_those_offers_would(seed):
    rows = [
        {"id": f"p{n}", "title": f"Bed {n}", "size": size, "slats": n % 7, "wood": "ABC"[n % 3]}
        | {"price": 100 + (37 * n + seed) % 200 + extra * (n % 5)}
        for n in range(60)
        for size, extra in (("Single", 0), ("King", 90))
    ]
    learner = Learner(Catalog.read(rows))
    learner.tell("size: King")
    best = learner.top(60)
    assert {item.id: item.values["price"] for item in best} == {
        x["id"]: x["price"] for x in rows[1::2]
    }
    scores = learner.scores()[[learner.catalog.rows[item.id] for item in best]]
    assert scores == pytest.approx(learner.belief.means(best), abs=1e-4)


@pytest.mark.parametrize(("pages", "king"), [([[BED]], 149), ([[BED], VARIATIONS], 549)])
def test_woocommerces_sizes_are_those_of_its_variations(pages, king):
    catalog = from_shop(pages, "https://a.example/wp-json/wc/store/v1/products")
    link = "https://a.example/bed/?attribute_pa_size={}&utm_source=rather".format
    assert offers(catalog, "price", "link") == {
        "Bed": [("Single", 149, link("single")), ("King", king, link("king"))]
    }
    learner = Learner(catalog)
    learner.tell("size: King")
    assert learner.top(1)[0].is_from == (king == 149)  # Its own price is not known.


def test_a_feeds_colours_are_one_product_and_its_campaign_gives_way():
    rows = [["id", "item_group_id", "title", "color", "price", "link", "image_link"]]
    for number, colour in enumerate(("Red", "Blue")):
        link = f"https://a.example/tee?v={number}&utm_source=google&utm_medium=cpc"
        rows.append(
            [number + 7, "g", f"{colour} Tee", colour, "9 EUR", link, "https://a.example/1.jpg"]
        )
    assert offers(read(rows), "link") == {
        "Tee": [
            (colour, f"https://a.example/tee?v={number}&utm_source=rather")
            for number, colour in enumerate(("Red", "Blue"))
        ]
    }


def test_a_variant_with_a_price_of_its_own_is_not_in_its_parents_sale():
    bed = BED | {"prices": money(99, regular_price="14900")}
    single = VARIATIONS[0] | {"prices": bed["prices"]}
    catalog = from_shop([[bed], [single, VARIATIONS[1]]], None)
    assert offers(catalog) == {"Bed": [("Single", 99), ("King", 549)]}


def test_a_grouped_product_lends_nothing_to_its_members_and_slugs_keep_their_letters():
    header = ["ID", "Type", "Name", "Regular price", "Images", "Grouped products", "Parent"]
    rows = [
        [*header, *(f"Attribute 1 {x}" for x in ("name", "value(s)", "global"))],
        [1, "grouped", "Set", "", "https://a.example/set.jpg", "id:2", "", "", "", ""],
        [2, "simple", "Cup", 4, "", "", "", "", "", ""],
        [3, "variable", "Hat", "", "", "", "", "Tône", "Синий, SkyBlue", 1],
        [4, "variation", "", 9, "", "", "id:3", "Tône", "Синий", 1],
        [5, "variation", "", 8, "", "", "id:3", "Tône", "SkyBlue", 1],
    ]
    template = Corrections(link_template="https://a.example/?p={ID}&my_utm_source=x")
    catalog = load(rows, corrections=template).catalog
    assert [item.photo for item in catalog.items] == ["https://a.example/set.jpg", None, None]
    links = [unquote(link).partition("=x&")[2] for _, link in offers(catalog, "link")["Hat"]]
    assert links == [f"attribute_pa_tone={x}&utm_source=rather" for x in ("skyblue", "синий")]


def test_a_repeated_row_is_no_second_offer():
    text = SHAPES["children that name a parent"] + "C-M,C,Cap M,M,12.5,2\n"
    assert offers(read(text))["Cap"] == [("S", 10), ("M", 12.5)]


def test_a_video_is_not_an_items_link():
    rows = [[f"Watch {n}", 9 + n, f"https://tube.example/{n}"] for n in range(3)]
    assert read([["title", "price", "VideoURL"], *rows]).item(0).link is None


def test_untitled_rows_of_photos_and_variants_continue_the_product_above():
    text = """Item,ID,Name,Option Name,Option Value,Price,Image URL
Product,77,Cap,,,10,
Variant,1,,Size,S,,
Variant,2,,Size,M,12.5,
Product,78,Mug,,,7,
Image,3,,,,,https://a.example/mug.jpg
Product,79,Pen,,,2,
Image,4,,,,,https://a.example/pen.jpg
"""
    catalog = read(text)
    assert offers(catalog) == {"Cap": [("S", 10), ("M", 12.5)], "Mug": [(7,)], "Pen": [(2,)]}
    assert catalog.item(1).photo == "https://a.example/mug.jpg"


def test_of_two_links_the_plainer_one_is_the_items():
    rows = [
        [f"Job {n}", f"https://a.example/apply/{n}", f"https://a.example/{n}"] for n in range(3)
    ]
    assert read([["name", "apply_page_url", "page_url"], *rows]).item(0).link == rows[0][2]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            "handleId,name,price,surcharge,productOptionName1,productOptionDescription1\n"
            "k1,Cap,0,,Size,S;M\nk1,,,10,,S\nk1,,,12,,M\nk2,Mug,7,,,\n",
            id="the whole price is a surcharge",
        ),
        pytest.param(
            "sku,parent_sku,name,price,has_options,size\n"
            "c,,Cap,10,1,\nc-s,c,Cap S,10,0,S\nc-m,c,Cap M,12,0,M\nm,,Mug,7,0,\n",
            id="a flag says that there are options",
        ),
        pytest.param(
            "UID,Parent UID,Title,Price,Editions\n"
            "11,,Cap,,choose one\n12,11,Cap - S,10,S\n13,11,Cap - M,12,M\n14,,Mug,7,\n",
            id="the parent leaves the price to its variants",
        ),
        pytest.param(
            "id,handle,name,price,option name,option value\n"
            "a1,cap,Cap,10,Size,S\na2,cap,Cap,12,Size,M\na3,mug,Mug,7,,\na3,,,,,\n",
            id="an earlier key joins fewer rows",
        ),
        pytest.param(
            "name,taglia,price,url\nCap,S,10,https://shop.example/cap?size=S\n"
            "Mug,S,7,https://shop.example/mug\nCap,M,12,https://shop.example/cap?size=M\n",
            id="no key, but one page",
        ),
    ],
)
def test_a_products_variants_are_its_only_offers(text):
    assert offers(read(text))["Cap"] == [("S", 10), ("M", 12)]


def test_a_flag_about_the_price_is_not_the_price():
    rows = [[f"Chair {n}", 1, 4 + n] for n in range(5)]
    assert read([["name", "Show price (0 = No, 1 = Yes)", "weight"], *rows]).price is None


def test_a_lone_variant_has_its_parents_price_and_goes_with_it():
    catalog = read(
        "handleId,name,price,surcharge,visible,productOptionName1,productOptionDescription1\n"
        "k1,Cap,10,,true,Size,S\nk1,,,,true,,S\nk2,Hat,9,,false,Size,M\nk2,,,,true,,M\n"
        "k3,Mug,7,,true,,\n"
    )
    assert offers(catalog)["Cap"] == [("S", 10)]
    assert list(catalog.titles) == ["Cap", "Mug"]
