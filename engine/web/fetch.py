"""Downloads a URL that somebody else chose: public addresses only, bounded in size and time."""

import asyncio
import os
import re
import socket
import string
from base64 import b64encode
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple, Self
from urllib.parse import quote, urljoin, urlsplit

import aiohttp
from yarl import URL

from engine.errors import RatherError
from engine.web.addresses import may_connect
from engine.web.redacting import shown

MAX_REDIRECTS = 5
MAX_HEADER_BYTES = 128 * 1024  # A shop's security policy alone can pass aiohttp's 8 KB.
_REDIRECTS = {301, 302, 303, 307, 308}
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Rather)"}
_HINTS = dict.fromkeys((401, 403), ", so it is not public or needs a password") | {
    430: ", with which Shopify blocks what it takes for a bot. Try later, or load the shop's export"
}
_LONE_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
_LINK = re.compile(r'<([^<>]*)>[^<]*?\brel\s*=\s*(?:"([^"<]*)"|([^\s;,<]+))', re.IGNORECASE)


class WebPage(NamedTuple):
    url: str  # After redirects, and without any password.
    status: int
    headers: Mapping[str, str]
    links: dict[str, str]  # The Link header's addresses, by relation.
    body: bytes  # Read only with status 200.

    @property
    def failure(self) -> str:
        return f"the server answered with status {self.status}{_HINTS.get(self.status, '')}"


class _Refused(Exception):
    """Its text finishes the sentence "Cannot fetch ...:"."""


class _PrivateAddress(OSError):
    """An OSError, so that the connector goes on to the host's other addresses."""


def cannot_fetch(url: str, cause: str) -> RatherError:
    return RatherError(f"Cannot fetch {shown(url)}: {cause}.")


async def fetch(url: str, *, allow_hosts: Collection[str], max_bytes: int, seconds: float) -> bytes:
    """Raises RatherError with the cause. `max_bytes` counts the body once decompressed."""
    async with Client(allow_hosts, max_bytes, seconds) as client:
        page = await client.get(url)
    if page.status != 200:
        raise cannot_fetch(url, page.failure)
    return page.body


class Client:
    """Requests that share cookies, passwords and one allowance of bytes. `seconds` is for each."""

    def __init__(
        self,
        allow_hosts: Collection[str],
        max_bytes: int,
        seconds: float,
        on_bytes: Callable[[int], None] = lambda _: None,
    ) -> None:
        self._allow_hosts, self._max_bytes, self._seconds = allow_hosts, max_bytes, seconds
        self._on_bytes, self._received = on_bytes, 0
        self._cookies = aiohttp.CookieJar(unsafe=True, quote_cookie=False)
        self._logins: dict[URL, dict[str, str]] = {}  # By origin: no other gets the password.
        self._sessions: dict[URL, aiohttp.ClientSession] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for session in self._sessions.values():
            await session.close()

    async def get(self, url: str, headers: Mapping[str, str] | None = None) -> WebPage:
        """An answer of any status. Raises RatherError if there is none."""
        try:
            async with asyncio.timeout(self._seconds):
                return await self._follow(url, dict(headers or {}))
        except _Refused as refusal:
            cause = str(refusal)
        except TimeoutError:
            cause = f"it took longer than {self._seconds:g} seconds"
        except aiohttp.ClientConnectorDNSError:
            cause = "its host name was not found"
        except aiohttp.ClientSSLError:
            cause = "its HTTPS certificate or handshake was not accepted"
        except aiohttp.ClientConnectorError as error:
            reason = f" ({os.strerror(error.errno).lower()})" if error.errno else ""
            cause = f"the server could not be reached{reason}"
            if isinstance(error.os_error, _PrivateAddress):
                cause = "it leads to a private address, which must be listed in RATHER_ALLOW_HOSTS"
        except ValueError:
            cause = "it is not a valid web address"
        except (aiohttp.ClientError, OSError):
            cause = "the server broke off or garbled its answer"
        # Raised out here, so that no library error quoting the full URL is chained to it.
        raise cannot_fetch(url, cause)

    async def _follow(self, address: str, headers: dict[str, str]) -> WebPage:
        for _ in range(MAX_REDIRECTS + 1):
            given = URL(address)
            if given.scheme not in ("http", "https") or not given.host:
                raise _Refused("only http:// and https:// addresses are fetched")
            origin = given.origin()
            if given.user is not None or given.password is not None:
                login = b64encode(f"{given.user or ''}:{given.password or ''}".encode()).decode()
                self._logins[origin] = {"Authorization": f"Basic {login}"}
            url = _as_written(origin, address)
            async with self._session(origin).get(
                url, headers=headers | self._logins.get(origin, {}), allow_redirects=False
            ) as response:
                if response.status not in _REDIRECTS or "Location" not in response.headers:
                    body = await self._read(response) if response.status == 200 else b""
                    links = _links(str(url), response.headers.getall("Link", ()))
                    return WebPage(str(url), response.status, response.headers, links, body)
                address = urljoin(str(url), response.headers["Location"])
        raise _Refused(f"it redirects more than {MAX_REDIRECTS} times")

    def _session(self, origin: URL) -> aiohttp.ClientSession:
        """The check sits where the socket is made, so no spelling of a host and no second answer
        from DNS gets round it."""

        def open_socket(info: aiohttp.AddrInfoType) -> socket.socket:
            family, kind, protocol, _, address = info
            if not may_connect(origin, address[0], self._allow_hosts):
                raise _PrivateAddress
            return socket.socket(family, kind, protocol)

        if origin not in self._sessions:
            self._sessions[origin] = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(socket_factory=open_socket),
                headers=_HEADERS,
                cookie_jar=self._cookies,
                timeout=aiohttp.ClientTimeout(),
                max_line_size=MAX_HEADER_BYTES,
                max_field_size=MAX_HEADER_BYTES,
            )
        return self._sessions[origin]

    async def _read(self, response: aiohttp.ClientResponse) -> bytes:
        too_large = _Refused(f"it is larger than {self._max_bytes / 1e6:.3g} MB")
        if self._received + (response.content_length or 0) > self._max_bytes:
            raise too_large
        body = bytearray()
        async for chunk in response.content.iter_chunked(1 << 16):
            body += chunk
            self._received += len(chunk)
            if self._received > self._max_bytes:
                raise too_large
            self._on_bytes(self._received)
        return bytes(body)


def _as_written(origin: URL, address: str) -> URL:
    """A signature covers a link's very bytes, so only what HTTP cannot carry is escaped."""
    parts = urlsplit(address)
    target = f"{parts.path or '/'}?{parts.query}" if parts.query else parts.path
    escaped = quote(target, string.punctuation, errors="surrogateescape")
    return URL(f"{origin}{_LONE_PERCENT.sub('%25', escaped)}", encoded=True)


def _links(base: str, headers: Iterable[str]) -> dict[str, str]:
    """Not aiohttp's own, which respells the addresses."""
    found: dict[str, str] = {}
    for address, quoted, bare in _LINK.findall(",".join(headers)):
        for relation in (quoted or bare).lower().split():
            found.setdefault(relation, urljoin(base, address))
    return found
