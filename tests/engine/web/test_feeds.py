"""Feeds from shops as their platforms serve them, on loopback."""

import asyncio
import json
from email.utils import formatdate

import pytest
from aiohttp import web

from engine.errors import RatherError
from engine.service.catalogs import feeds, orders
from engine.service.catalogs.feeds import read_feed
from engine.service.catalogs.requests import Load
from simulation.standin import Site
from tests.support.market import as_csv, cars
from tests.support.shops import BED, HOME, VARIATIONS, shopify, woocommerce


async def read(url, conditions=(), allow=("127.0.0.1",)):
    return await asyncio.to_thread(read_feed, url, allow, conditions)


def ids(feed):
    pages = map(json.loads, feed.pages)
    lists = (page["products"] if isinstance(page, dict) else page for page in pages)
    return [product["id"] for products in lists for product in products]


def linked(pages, link=lambda number: f"?cursor=a%2F{number}"):
    async def answer(request):
        number = int(request.query.get("cursor", "a/0")[2:])
        if isinstance(pages[number], int):
            return web.Response(status=pages[number])
        more = f', <{link(number + 1)}>; rel="next"' if number + 1 < len(pages) else ""
        return web.json_response(pages[number], headers={"Link": f"</>; rel=first{more}"})

    return answer


async def test_shopify_is_read_to_its_empty_page_in_large_pages(site):
    feed = await read(site.put("/products.json", shopify(600)))
    assert ids(feed) == list(range(600))
    assert len(site.requests) == 5


async def test_woocommerce_is_read_by_its_count_of_pages(site):
    feed = await read(site.put("/wp-json/wc/store/v1/products", woocommerce(250)) + "?key=a%2Fb")
    assert ids(feed) == list(range(250))
    assert site.requests[-1].raw_path.endswith(
        "?key=a%2Fb&catalog_visibility=catalog&per_page=100&page=3"
    )


async def test_link_headers_are_followed_as_written(site):
    feed = await read(site.put("/ads", linked([[{"id": 1}], [{"id": 2}], [{"id": 3}]])))
    assert ids(feed) == [1, 2, 3]
    assert site.requests[-1].raw_path == "/ads?cursor=a%2F2"


async def test_a_plain_file_named_like_shopifys_is_read_once(site):
    products = (await read(site.put("/products.json", shopify(5)))).pages[0]
    assert ids(await read(site.put("/files/products.json", products))) == list(range(5))


@pytest.mark.parametrize(
    ("path", "page", "cause"),
    [
        ("/ads", linked([[{"id": 1}], 500, [{"id": 3}]]), "at page 2 .* status 500"),
        ("/ads", linked([[{"id": 1}], 404]), "at page 2 .* status 404"),
        ("/ads", linked([[{"id": 1}], [{"id": 2}], []], lambda _: "?cursor=a/1"), "pages repeat"),
        ("/ads", linked([[{"id": n}] for n in range(9)]), "more than 5 pages"),
        ("/ads", linked([[{"id": str(n) * 400_000}] for n in range(3)]), "larger than 1 MB"),
        ("/products.json", shopify(600, broken={2: HOME}), "page 2 is not a list"),
        ("/", HOME.encode(), "no Shopify or WooCommerce"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_page_that_fails_fails_the_feed(site, monkeypatch, path, page, cause):
    monkeypatch.setattr(feeds, "MOST_PAGES", 5)
    monkeypatch.setattr(feeds, "MAX_BYTES", 1_000_000)
    with pytest.raises(RatherError, match=cause):
        await read(site.put(path, page))


async def test_a_busy_server_is_waited_for_but_not_for_long(site):
    waits = ["0.0", "0"]

    async def busy(request):
        if waits:
            return web.Response(status=429, headers={"Retry-After": waits.pop()})
        return web.Response(text="a,b")

    url = site.put("/feed", busy)
    assert (await read(url)).pages == [b"a,b"]
    waits.append(formatdate(4e9, usegmt=True))
    with pytest.raises(RatherError, match="status 429"):
        await read(url)
    assert len(site.requests) == 4


async def test_a_next_page_elsewhere_is_guarded_and_gets_no_password(site):
    async with Site() as other:
        second = other.put("/more", '[{"id": 2}]')
        site.put("/ads", linked([[{"id": 1}], []], lambda _: second))
        url = f"http://ann:secret@127.0.0.1:{site.port}/ads"
        with pytest.raises(RatherError, match="private address"):
            await read(url, allow=[f"127.0.0.1:{site.port}"])
        assert ids(await read(url)) == [1, 2]
        assert "Authorization" in site.requests[-1].headers
        assert [r.headers.get("Authorization") for r in other.requests] == [None]


async def test_a_shops_plain_address_finds_its_feed(site):
    async def blog(request):
        link = f'<{site.url}/wp/?rest_route=/>; rel="https://api.w.org/"'
        return web.Response(text=HOME, headers={"Link": link})

    site.put("/wp-json/wc/store/v1/products", woocommerce(120))
    assert len(ids(await read(site.put("/", HOME)))) == 120
    site.put("/wp/", woocommerce(7))
    assert len(ids(await read(site.put("/shop/", blog)))) == 7
    assert site.requests[-1].query["rest_route"] == "/wc/store/v1/products"
    site.put("/collections/boots/products.json", shopify(9))
    assert len(ids(await read(site.put("/collections/boots", HOME)))) == 9
    with pytest.raises(RatherError, match="sign in"):
        await read(site.put("/export.csv", HOME))


async def test_every_page_must_be_unchanged_for_a_feed_to_be(site):
    url = site.put("/products.json", shopify(300))
    conditions = (await read(url)).conditions
    assert await read(url, conditions) is None
    site.put("/products.json", shopify(301))
    assert len(ids(await read(url, conditions))) == 301


async def test_an_unchanged_file_is_not_fetched_or_stored_again(site, tmp_path):
    modified, rows = formatdate(1e9, usegmt=True), cars(20)

    async def dated(request):
        if request.headers.get("If-Modified-Since") == modified:
            return web.Response(status=304)
        return web.Response(text=as_csv(rows), headers={"Last-Modified": modified})

    async def load():
        order = Load("cars", url=site.put("/feed", dated))
        return await asyncio.to_thread(orders.load, tmp_path / "db", order, None, ["127.0.0.1"])

    await load()
    rows.pop()
    assert (await load()).size == 20
    modified = formatdate(usegmt=True)  # Within this second it may change again.
    assert (await load()).size == 19
    rows.pop()
    assert (await load()).size == 18
    assert len(site.requests) == 4


WORDPRESS = "<!doctype html><html><body class='{}'></body></html>"


@pytest.mark.parametrize(
    ("path", "classes", "only"),
    [
        ("/", "home", {}),
        ("/product-category/garden/pots/", "", {"category": "pots"}),
        ("/product-category/pots/page/2/?orderby=price", "", {"category": "pots"}),
        ("/?product_cat=pots", "", {"category": "pots"}),
        ("/product-tag/clay/", "", {"tag": "clay"}),
        ("/kategorie/toepfe/", "archive tax-product_cat term-toepfe term-17 x", {"category": "17"}),
    ],
)
async def test_woocommerce_is_asked_for_what_the_page_shows(site, path, classes, only):
    site.put(path.partition("?")[0], WORDPRESS.format(classes))
    site.put("/wp-json/wc/store/v1/products", woocommerce(150))
    await read(site.url + path)
    wanted = {"catalog_visibility": "catalog", "per_page": "100", "page": "2"}
    assert dict(site.requests[-1].query) == wanted | only


@pytest.mark.parametrize("count", [740, 750])
async def test_shopifys_last_page_may_be_its_limit(site, monkeypatch, count):
    monkeypatch.setattr("engine.web.shops.MOST_LISTED", 750)
    pages = shopify(count)

    async def limited(request):
        return (
            web.Response(status=400) if request.query.get("page") == "4" else await pages(request)
        )

    url = site.put("/products.json", limited)
    if count < 750:
        assert len(ids(await read(url))) == count
    else:
        with pytest.raises(RatherError, match="first 750 products"):
            await read(url)


async def to_password(_):
    raise web.HTTPFound("/password")


@pytest.mark.parametrize(
    ("home", "products", "cause"),
    [
        (HOME, 430, "Shopify blocks"),
        (430, 430, "Shopify blocks"),
        (to_password, 401, "password page"),
        (HOME, to_password, "password page"),
        (HOME, 403, "list of products was refused"),
    ],
)
async def test_a_shop_that_refuses_is_not_called_no_shop(site, home, products, cause):
    site.put("/password", HOME)
    site.put("/products.json", products)
    with pytest.raises(RatherError, match=cause):
        await read(site.put("/", home))


@pytest.mark.parametrize(("status", "wanted"), [(200, [5, 6, 7]), (400, [5]), (None, [5])])
async def test_woocommerces_variations_are_fetched_too(site, status, wanted):
    async def answer(request):
        if request.query.get("type") != "variation" or status is None:
            return web.json_response([BED])
        assert request.query["parent"] == "5"
        return web.json_response(VARIATIONS, status=status)

    site.put("/wp-json/wc/store/v1/products", answer)
    assert ids(await read(f"{site.url}/wp-json/wc/store/v1/products")) == wanted
