"""The guard is tested on loopback servers and by pure address checks: nothing else is dialled."""

import asyncio
import gzip
import socket
import traceback

import pytest
from aiohttp import web
from yarl import URL

from engine.errors import RatherError
from engine.web.addresses import is_public, may_connect
from engine.web.fetch import fetch
from engine.web.redacting import shown
from simulation.standin import Site


async def get(url, allow=("127.0.0.1",), max_bytes=100_000, seconds=20):
    return await fetch(url, allow_hosts=allow, max_bytes=max_bytes, seconds=seconds)


def redirect(target):
    async def answer(request):
        return web.Response(status=302, headers={"Location": target})

    return answer


NOT_PUBLIC = """
    127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1
    255.255.255.255 198.18.0.1 192.0.0.192 :: ::1 fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::127.0.0.1
    ::ffff:127.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001:0:a00:1::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize(
    "address", ["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"]
)
def test_addresses_that_are(address):
    assert is_public(address)


@pytest.mark.parametrize(
    ("entry", "allowed"),
    [
        ("NAS.lan", True),
        ("nas.lan:8080", True),
        ("10.0.0.5", True),
        ("10.0.0.0/8", True),
        ("nas.lan:80", False),
        ("lan", False),
        ("10.0.0.6", False),
    ],
)
def test_what_an_allowed_host_covers(entry, allowed):
    assert may_connect(URL("http://nas.lan:8080/feed"), "10.0.0.5", [entry]) is allowed


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]"])
async def test_loopback_is_refused_with_the_way_out(site, host):
    site.put("/feed", "a,b")
    with pytest.raises(RatherError, match=r"private address.*RATHER_ALLOW_HOSTS"):
        await get(f"http://{host}:{site.port}/feed", allow=())
    assert not site.requests


@pytest.mark.parametrize("host", ["2130706433", "0x7f.1", "127.1", "0177.0.0.1"])
async def test_other_spellings_of_loopback_are_refused(site, host):
    site.put("/feed", "a,b")
    with pytest.raises(RatherError):
        await get(f"http://{host}:{site.port}/feed", allow=())
    assert not site.requests


async def test_a_name_is_judged_by_the_address_it_gives(site, monkeypatch):
    lookup = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: lookup("127.0.0.1", *rest))
    site.put("/feed", "a,b")
    url = f"http://shop.example:{site.port}/feed"
    with pytest.raises(RatherError, match="private address"):
        await get(url, allow=())
    assert await get(url, allow=["shop.example"]) == b"a,b"


async def test_each_redirect_is_checked(site):
    async with Site() as inner:
        url = site.put("/feed", redirect(inner.put("/secret", "a,b")))
        with pytest.raises(RatherError, match="private address"):
            await get(url, allow=[f"127.0.0.1:{site.port}"])
        assert not inner.requests
        assert await get(url) == b"a,b"


async def test_a_password_goes_to_its_own_site_only(site):
    async with Site() as other:
        site.put("/feed", redirect(site.put("/moved", redirect(other.put("/copy", "a,b")))))
        assert await get(f"http://ann:p%40ss@127.0.0.1:{site.port}/feed") == b"a,b"
        assert [r.headers["Authorization"] for r in site.requests] == ["Basic YW5uOnBAc3M="] * 2
        assert "Authorization" not in other.requests[0].headers


async def test_a_signed_link_is_sent_byte_for_byte_also_after_a_redirect(site):
    first, second = "/a%2Fb/%7e?Sig=x%2Fy%3D%2b&k=a:b@c", "/c%2fd?Sig=%2F%41+&empty="
    site.put("/a/b/~", redirect(second))
    site.put("/c/d", "a,b")
    assert await get(site.url + first) == b"a,b"
    assert [request.raw_path for request in site.requests] == [first, second]
    assert await get(site.put("/прайс 100%.csv", "a,b")) == b"a,b"


async def test_long_headers_and_cookies_with_equals_signs(site):
    async def gate(request):
        if request.headers.get("Cookie") == "pass=YWJj==":
            return web.Response(text="a,b", headers={"Content-Security-Policy": "a" * 40_000})
        return web.Response(status=302, headers={"Location": "/", "Set-Cookie": "pass=YWJj=="})

    assert await get(site.put("/", gate)) == b"a,b"


async def zipped(request):
    return web.Response(body=gzip.compress(bytes(10**7)), headers={"Content-Encoding": "gzip"})


async def endless(request):
    response = web.StreamResponse()
    await response.prepare(request)
    while True:
        await response.write(bytes(10_000))
        await asyncio.sleep(0)


async def dripping(request):
    response = web.StreamResponse()
    await response.prepare(request)
    while True:
        await response.write(b"a")
        await asyncio.sleep(0.01)


async def cut_short(request):
    response = web.StreamResponse(headers={"Content-Length": "1000"})
    await response.prepare(request)
    await response.write(b"a,b")
    request.transport.close()
    return response


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (bytes(100_001), "larger than 0.1 MB"),
        (zipped, "larger than"),
        (endless, "larger than"),
        (dripping, "longer than"),
        (cut_short, "broke off"),
        (404, "status 404"),
        (401, "needs a password"),
        (redirect("/feed"), "redirects more than"),
        (redirect("file:///feed.csv"), "only http"),
        (redirect("http://[bad"), "not a valid"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_failure_names_its_cause_and_no_secret(site, page, cause):
    site.put("/feed", page)
    url = f"http://ann:hunter2@127.0.0.1:{site.port}/feed?key=hunter2"
    with pytest.raises(RatherError, match=cause) as caught:
        await get(url, seconds=0.1 if page is dripping else 20)
    assert f"{site.url}/feed:" in str(caught.value)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


async def test_a_server_that_has_stopped():
    async with Site() as site:
        pass
    with pytest.raises(RatherError, match="connection refused"):
        await get(site.url)


@pytest.mark.parametrize(
    "url",
    [
        "https://ann:hunter2@shop.example/a?key=hunter2#hunter2",
        "https://hunter2@shop.example/a",
        "https://ann:x@hunter2@shop.example/a",
        "https://ann:hunter2/x@shop.example/a",
        "https://ann:12/hunter2@shop.example/a",
        "ann:hunter2@shop.example/a",
    ],
)
def test_shown_hides_secrets(url):
    assert "hunter2" not in shown(url)
