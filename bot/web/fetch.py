"""Downloads a URL that somebody else chose: public addresses only, bounded in size and time."""

import asyncio
import os
import socket
from base64 import b64encode
from collections.abc import Collection

import aiohttp
from yarl import URL

from bot.web.addresses import may_connect
from engine.errors import RatherError

MAX_REDIRECTS = 5
_REDIRECTS = {301, 302, 303, 307, 308}
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Rather)"}


class _Refused(Exception):
    """Its text finishes the sentence "Cannot fetch ...:"."""


def shown(url: str) -> str:
    """The address without its user, password and query, where secrets live."""
    try:
        parts = URL(url)
    except ValueError:
        return "that address"
    # An unescaped "/", "?" or "#" in a password makes its beginning look like the host.
    if not parts.host or (parts.user is None and parts.password is None and _has_login(url)):
        return "that address"
    return str(parts.with_user(None).with_query(None).with_fragment(None))


def _has_login(url: str) -> bool:
    before, at, _ = url.partition("://")[2].partition("@")
    return bool(at) and ":" in before


async def fetch(url: str, *, allow_hosts: Collection[str], max_bytes: int, seconds: float) -> bytes:
    """Raises RatherError with the cause. `max_bytes` counts the body once decompressed."""
    try:
        async with asyncio.timeout(seconds):
            return await _follow(URL(url), allow_hosts, max_bytes)
    except _Refused as refusal:
        cause = str(refusal)
    except TimeoutError:
        cause = f"it took longer than {seconds:g} seconds"
    except aiohttp.ClientConnectorDNSError:
        cause = "its host name was not found"
    except aiohttp.ClientSSLError:
        cause = "its HTTPS certificate or handshake was not accepted"
    except aiohttp.ClientConnectorError as error:
        reason = f" ({os.strerror(error.errno).lower()})" if error.errno else ""
        cause = f"the server could not be reached{reason}"
    except ValueError:
        cause = "it is not a valid web address"
    except (aiohttp.ClientError, OSError):
        cause = "the server broke off or garbled its answer"
    # Raised out here, so that no library error quoting the full URL is chained to it.
    raise RatherError(f"Cannot fetch {shown(url)}: {cause}.")


async def _follow(url: URL, allow_hosts: Collection[str], max_bytes: int) -> bytes:
    logins: dict[URL, dict[str, str]] = {}  # By origin: a redirect elsewhere gets no password.
    cookies = aiohttp.CookieJar()
    for _ in range(MAX_REDIRECTS + 1):
        if url.scheme not in ("http", "https") or not url.host:
            raise _Refused("only http:// and https:// addresses are fetched")
        if url.user is not None or url.password is not None:
            login = b64encode(f"{url.user or ''}:{url.password or ''}".encode()).decode()
            logins[url.origin()] = {"Authorization": f"Basic {login}"}
            url = url.with_user(None)
        async with (
            _guarded_session(url, allow_hosts, cookies) as session,
            await _get(session, url, logins.get(url.origin())) as response,
        ):
            if response.status not in _REDIRECTS or "Location" not in response.headers:
                return await _read(response, max_bytes)
            url = url.join(URL(response.headers["Location"]))
    raise _Refused(f"it redirects more than {MAX_REDIRECTS} times")


class _PrivateAddress(OSError):
    """An OSError, so that the connector goes on to the host's other addresses."""


def _guarded_session(
    url: URL, allow_hosts: Collection[str], cookies: aiohttp.CookieJar
) -> aiohttp.ClientSession:
    """The check sits where the socket is made, so no spelling of a host and no second answer
    from DNS gets round it."""

    def open_socket(info: aiohttp.AddrInfoType) -> socket.socket:
        family, kind, protocol, _, address = info
        if not may_connect(url, address[0], allow_hosts):
            raise _PrivateAddress
        return socket.socket(family, kind, protocol)

    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(socket_factory=open_socket),
        headers=_HEADERS,
        cookie_jar=cookies,
        timeout=aiohttp.ClientTimeout(),
    )


async def _get(
    session: aiohttp.ClientSession, url: URL, login: dict[str, str] | None
) -> aiohttp.ClientResponse:
    try:
        return await session.get(url, headers=login, allow_redirects=False)
    except aiohttp.ClientConnectorError as error:
        if isinstance(error.os_error, _PrivateAddress):
            raise _Refused(
                "it leads to a private address, which must be listed in RATHER_ALLOW_HOSTS"
            ) from None
        raise


async def _read(response: aiohttp.ClientResponse, max_bytes: int) -> bytes:
    if response.status != 200:
        hint = ", so it is not public or needs a password" if response.status in (401, 403) else ""
        raise _Refused(f"the server answered with status {response.status}{hint}")
    too_large = _Refused(f"it is larger than {max_bytes / 1e6:.3g} MB")
    if (response.content_length or 0) > max_bytes:
        raise too_large
    body = bytearray()
    async for chunk in response.content.iter_chunked(1 << 16):
        body += chunk
        if len(body) > max_bytes:
            raise too_large
    return bytes(body)
