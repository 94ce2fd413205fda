"""The proxy that the settings name for calls to Telegram."""

from collections.abc import Mapping
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from yarl import URL

from engine.errors import RatherError

PROXY_ERRORS = (ProxyConnectionError, ProxyError, ProxyTimeoutError, EOFError)
CONNECTIONS = 256

_SOCKS = {"socks4": "socks4", "socks4a": "socks4", "socks5": "socks5", "socks5h": "socks5"}


def route_to(root: str, proxies: Mapping[str, str]) -> tuple[aiohttp.TCPConnector, URL | None]:
    """A session's connector, and its HTTP proxy if it has one."""
    proxy = _proxy_for(URL(root), proxies)
    if proxy and proxy.scheme in _SOCKS:
        # The proxy looks the name up: where Telegram is blocked, local DNS often is too.
        address = proxy.with_scheme(_SOCKS[proxy.scheme]).with_port(proxy.port or 1080)
        return ProxyConnector.from_url(str(address), rdns=True, limit=CONNECTIONS), None
    return aiohttp.TCPConnector(limit=CONNECTIONS, ttl_dns_cache=60), proxy


def _proxy_for(api: URL, proxies: Mapping[str, str]) -> URL | None:
    """An error never repeats the value, which may hold a password."""
    text = proxies.get(api.scheme)
    if not text or proxy_bypass_environment(api.host or "", proxies):
        return None
    try:
        proxy = URL(text if "://" in text else f"http://{text}")
        if proxy.host and proxy.scheme in ("http", "https", *_SOCKS):
            return proxy
    except ValueError:
        pass
    raise RatherError(
        f"{api.scheme.upper()}_PROXY is not valid: it should be like http://host:3128"
        " or socks5://user:password@host:1080."
    )
