"""What a channel's posts are read as."""

import pytest

from engine.errors import CatalogError
from engine.importer.reading import read_file
from tests.support.posts import export, listing

STOCK = [listing(f"Car n{number}", 6000 + 900 * number) for number in range(10)]


@pytest.fixture
def read(tmp_path):
    def read(*posts, beside=STOCK):
        """By the number of the post, counted from the first of `posts`."""
        (file := tmp_path / "result.json").write_text(export([*beside, *posts]))
        found = {int(x.link.rpartition("/")[2]) - len(beside): x for x in read_file(file).items}
        return {number: item for number, item in found.items() if number > 0}

    return read


def priced(line):
    return listing("Seat Leon", "?").replace("💵 Price: ?", line)


@pytest.mark.parametrize(
    ("line", "price"),
    [
        ("Price: 9.950$", 9950),
        ("💵 9 950 💲", 9950),
        ("💵 9950 or near offer", 9950),
        ("PRICE-9,950", 9950),
        ("Цена:\n9950 у.е.", 9950),
        ("Price: 9.5k", 9500),
        ("Price 9k5", 9500),
        ("𝗣𝗿𝗶𝗰𝗲: ９９５０", 9950),
        ("قیمت: ۹۹۵۰ دالر", 9950),
        ("Was $11,000, now $9,950", 9950),
        ("Old price: $11,000\nNew price: $9,950", 9950),
        ("Deposit: $2,000\nPrice: $9,950", 9950),
        ("Price $9,950 deposit $2,000", 9950),
        ("Price: €9,100 ($9,950)", 9950),
        ("Price: $9,950\nNew clutch ($700)", 9950),
        ("Price: $9,950 or 24 x $450", 9950),
        ("💵 $3,000 down, then 24 x $410", None),
        ("Price: $3,000 down", None),
        ("Первый взнос 3000$", None),
        ("Price: ask", None),
        ("Price: 9.9", None),
        ("Price: €9,100", None),
        ("Manual $9,000\nAutomatic $9,900", None),
    ],
)
def test_a_price_is_right_or_missing(read, line, price):
    assert read(priced(line))[1].values["Price"] == price


def test_a_struck_out_price_is_not_the_price(read):
    before, after = priced("Price: ?").split("?")
    struck = {"type": "strikethrough", "text": "$11,000"}
    items = read(
        {"text": [before, struck, " $9,950", after]},
        {"text": ["Van\n", before[12:], struck, after]},
    )
    assert [item.values["Price"] for item in items.values()] == [9950, None]


@pytest.mark.parametrize(
    "post",
    [
        "The yard is shut on Monday. See you on Tuesday!",
        "WANTED: a small automatic, 2015 or newer, up to $8,000\n☎️ +1 202 555 0145",
        "Our 2019 Leon sold for $9,000 today. Thank you!",
        "Learn English in 3 months, only $40. Ring +1 202 555 0177",
        {"text": "🛞 Winter tyres, $1,900 for 4", "forwarded_from": "Tyre Shop"},
        {"type": "service", "text": ""},
        "Fiat Doblo 2016, 160,000 km: $6,100\nOpel Combo 2018, 118,000 km: $8,400",
        "SOLD ✅\n" + listing("Seat Leon", 9950),
        listing("Seat Leon (sold)", 9950),
        listing("Seat Leon", 9950).replace("+1 202 555 0101", "#продано"),
    ],
)
def test_what_offers_no_one_item_stays_out(read, post):
    assert read(post) == {}


def test_prose_is_a_listing_whose_facts_join_the_columns(read):
    item = read(
        "Renault Clio 2013, 148 thousand km, sold with two keys, 4,300 dollars. Ring 202 555 0123"
    )[1]
    assert [item.values[name] for name in ("Price", "Year", "Mileage")] == [4300, 2013, 148000]
    assert "555" not in repr(item)


@pytest.mark.parametrize("beside", [STOCK, []])
def test_contacts_and_footers_are_in_no_title_or_column(read, beside):
    item = read(listing("Seat Leon @seller_bob", 9950).replace("☎️", "Seller: Bob"), beside=beside)[
        1
    ]
    assert item.title == "Seat Leon"
    assert not any(text in repr((item.values, item.description)) for text in ("555", "@", "wash"))


def test_each_sellers_way_with_thousands_is_read(read):
    posts = [
        f"Car m{n}\nYear: 2015\nMileage: {x}\nPrice: $9,000"
        for n, x in enumerate(["58.000 km", "58k km", "58 000 km", "58.*** km"])
    ]
    assert [item.values["Mileage"] for item in read(*posts).values()] == [58000] * 4


def test_a_repost_replaces_but_a_twin_does_not(read):
    leon = listing("Seat Leon", 9950)
    reduced = "Reduced!\n" + listing("Seat Leon", 9500)
    other_seller, other_car = leon.replace("0101", "0199"), leon.replace(",000 km", ",500 km")
    items = read(leon, reduced, other_seller, other_car)
    assert list(items) == [2, 3, 4]
    assert items[2].id == read(leon)[1].id


@pytest.mark.parametrize(
    ("reply", "price"),
    [
        ("Sold", None),
        ("It has found a new owner", None),
        ("Not sold yet", 9950),
        ("More photos", 9950),
        ("Now $9,500", 9500),
    ],
)
def test_a_reply_withdraws_or_reprices(read, reply, price):
    items = read(listing("Seat Leon", 9950), {"text": reply, "reply_to_message_id": len(STOCK) + 1})
    assert [item.values["Price"] for item in items.values()] == [price] * bool(price)


def test_rents_sales_and_nights_are_kinds(read):
    def flat(deal, size, price):
        facts = f"Комнат: {size // 25}\n{size} м², этаж {size % 9}/9"
        return f"{deal} квартира\n📍 #Старый_порт_{size % 2}\n{facts}\nЦена: {price}"

    rents = [flat("Сдаётся", size, f"{size * 10}$") for size in range(30, 80, 7)]
    items = read(
        flat("Продаётся", 88, "96.000$"),
        flat("Сдаётся", 27, "30$ в сутки"),
        flat("Сдаётся", 51, "510$"),
        beside=rents,
    )
    assert [(x.values["Price"], x.values["Deal"]) for x in items.values()] == [
        (96000, "For sale"),
        (30, "By the day"),
        (510, "For rent"),
    ]
    assert [items[3].values[x] for x in ("Комнат", "Этаж", "Area", "Tags")] == [
        2,
        6,
        51,
        ("Старый порт 1",),
    ]


def test_an_export_that_is_cut_off_or_sells_nothing_says_so(tmp_path):
    for text, cause in ((export(STOCK)[:-200], "cut off"), (export(["Hello!"]), "offers anything")):
        (file := tmp_path / "result.json").write_text(text)
        with pytest.raises(CatalogError, match=cause):
            read_file(file)


def test_a_notice_that_names_one_listing_as_sold_removes_it(read):
    cars = [listing(x, 9000) for x in ("BMW 320d M Sport", "Ford Focus ST", "Ford Focus Zetec")]
    assert set(read(*cars, "The BMW 320d is now sold")) == {2, 3}
    assert set(read(*cars, "The Ford Focus is now sold")) == {1, 2, 3}
    assert set(read(*cars, "The BMW 320d is not sold yet")) == {1, 2, 3}
    assert set(read(*cars, "zetec sold", "the sport is gone thanks all")) == {2}
    assert set(read(*cars, "focus sold", "ford focus st sold")) == {1, 3}
    for chatter in ("sport seats sold", "sold 320 this year", "found a ford focus st key"):
        assert set(read(*cars, chatter)) >= {1, 2, 3}


def test_a_reposts_banner_is_not_its_title(read):
    focus = listing("Ford Focus", 9000)
    assert [x.title for x in read(focus, f"⬆️ STILL HERE ⬆️\n{focus}").values()] == ["Ford Focus"]


def test_phrases_that_some_listings_share_are_tags(read):
    kinds = ["Automatic, petrol", "Manual, diesel", "Manual, petrol"] * 3
    posts = [listing(f"Car k{n}", 9000).replace("💵", f"⚙️ {x}\n💵") for n, x in enumerate(kinds)]
    assert set(read(*posts, beside=[])[1].values["Tags"]) == {"Automatic", "Petrol"}
    terse = "nissan micra 2015 90k km automatic not diesel price 8500$"
    assert set(read(*posts, terse, beside=[])[10].values["Tags"]) == {"Automatic"}
