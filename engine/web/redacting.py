"""An address as messages and logs may show it."""

from yarl import URL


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
