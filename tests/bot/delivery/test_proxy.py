import asyncio
from contextlib import asynccontextmanager, closing

import pytest
from telegram.error import NetworkError
from yarl import URL

from bot.delivery.api import open_api
from bot.settings import read_settings
from engine.errors import RatherError


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in ("http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


async def socks_handshake(reader, writer):
    """Returns the login."""
    await reader.readexactly((await reader.readexactly(2))[1])
    writer.write(b"\5\2")
    user = await reader.readexactly((await reader.readexactly(2))[1])
    password = await reader.readexactly((await reader.readexactly(1))[0])
    writer.write(b"\1\0")
    await reader.readexactly(10)  # An IPv4 address and a port.
    writer.write(b"\5\0\0\1" + bytes(6))
    return user, password


@asynccontextmanager
async def proxy_to(telegram, handshake=None):
    """Yields its address, and an entry for each connection that it has passed on."""
    passed = []

    async def pipe(reader, writer):
        with closing(writer):
            while data := await reader.read(65536):
                writer.write(data)

    async def serve(reader, writer):
        passed.append(handshake and await handshake(reader, writer))
        answers, calls = await asyncio.open_connection("127.0.0.1", URL(telegram.url).port)
        await asyncio.gather(pipe(reader, calls), pipe(answers, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", passed


@pytest.mark.parametrize(
    ("prefix", "handshake", "login"),
    [
        ("", None, None),
        ("http://", None, None),
        ("socks5://ann:p%40ss@", socks_handshake, (b"ann", b"p@ss")),
        ("socks5h://ann:pass@", socks_handshake, (b"ann", b"pass")),
    ],
)
async def test_calls_go_through_the_proxy(telegram, monkeypatch, prefix, handshake, login):
    async with proxy_to(telegram, handshake) as (address, passed):
        monkeypatch.setenv("http_proxy", prefix + address)
        async with open_api(telegram.url, telegram.token, read_settings().proxies) as api:
            assert (await api.get_me()).username == telegram.username
    assert passed == [login]


async def test_a_socks_proxy_that_is_down_is_a_network_fault(telegram, monkeypatch):
    async with proxy_to(telegram) as (address, _):
        monkeypatch.setenv("HTTP_PROXY", f"socks5://{address}")
    async with open_api(telegram.url, telegram.token, read_settings().proxies) as api:
        with pytest.raises(NetworkError, match="connect to proxy"):
            await api.get_me()


@pytest.mark.parametrize("value", ["ftp://ann:secret@127.0.0.1", "http://", "127.0.0.1:secret"])
async def test_an_unusable_proxy_is_refused_at_once(telegram, value):
    with pytest.raises(RatherError, match=r"^HTTPS_PROXY is not valid") as raised:
        async with open_api(
            telegram.url.replace("http", "https"), telegram.token, {"https": value}
        ):
            pass
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(("exception", "proxied"), [("", 1), ("NO_PROXY=127.0.0.1", 0)])
async def test_a_proxy_can_be_named_in_the_env_file(
    telegram, tmp_path, monkeypatch, exception, proxied
):
    monkeypatch.chdir(tmp_path)
    async with proxy_to(telegram) as (address, passed):
        (tmp_path / ".env").write_text(f"HTTP_PROXY={address}\n{exception}\n")
        async with open_api(telegram.url, telegram.token, read_settings().proxies) as api:
            await api.get_me()
    assert len(passed) == proxied
