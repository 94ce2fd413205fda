"""Which addresses a catalog may make the bot connect to."""

from collections.abc import Collection
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from yarl import URL

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_IETF_PROTOCOLS = IPv4Network("192.0.0.0/24")  # Global to Pythons before 3.11.10.


def is_public(address: str) -> bool:
    ip = _unwrap(address)
    if isinstance(ip, IPv6Address) and (ip not in _GLOBAL_UNICAST or ip.teredo):
        return False
    return ip.is_global and not ip.is_multicast and ip not in _IETF_PROTOCOLS


def may_connect(url: URL, address: str, allow_hosts: Collection[str]) -> bool:
    """`allow_hosts` holds names, addresses and networks; a name or address may have a port."""
    names = {url.host, url.raw_host, url.host_subcomponent}
    names |= {f"{name}:{url.port}" for name in names}
    for entry in allow_hosts:
        if entry.lower() in names:
            return True
        with suppress(ValueError):
            if _unwrap(address) in ip_network(entry, strict=False):
                return True
    return is_public(address)


def _unwrap(address: str) -> IPv4Address | IPv6Address:
    """An IPv6 address that only carries an IPv4 one is judged as that."""
    ip = ip_address(address)
    if isinstance(ip, IPv4Address):
        return ip
    if ip in _NAT64:
        return IPv4Address(ip.packed[-4:])
    return ip.ipv4_mapped or ip.sixtofour or ip
