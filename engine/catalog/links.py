"""An item's links, and when two links are the same link."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from engine.catalog import cells
from engine.catalog.cells import Mask, Rows
from engine.catalog.model import Cells

_TRACKING = re.compile(
    r"(?:utm_\w*|\w*clid|[gw]braid|mc_[ce]id|_ga|_gl|ref|ref_\w*|referr?er|source|src|campaign"
    r"|aff\w*|track\w*|trk\w*|_trk\w*|spm|igshid|srsltid|session_?id|phpsessid|search_?id|context"
    r"|qid|sr|rank|pos|position|from|_pos|_sid|_ss|gad_\w+|pd_rd_\w+|pf_rd_\w+)(?:=|$)",
    re.IGNORECASE,
)


def without_tracking(url: str) -> str:
    """What stays the same about a link from one visit to the next."""
    url = url.removeprefix("https://").removeprefix("http://").removeprefix("www.")
    if "?" not in url and "#" not in url and "/ref=" not in url:
        return url.rstrip("/")
    url, _, fragment = url.partition("#")
    path, _, query = url.partition("?")
    kept = [part for part in query.split("&") if part and not _TRACKING.match(part)]
    kept.sort()
    if re.search(r"^[/!]|\d", fragment) and "=" not in fragment:  # It may name the item.
        kept.append(fragment)
    return "&".join([path.partition("/ref=")[0].rstrip("/"), *kept])


def parameters(url: str) -> tuple[str, list[tuple[str, str]]]:
    """A link without its parameters, and those by name. A bare value has the name ""."""
    address, mark, fragment = url.partition("#")
    page, *parts = re.split("[?&;]", address)
    named = [(part.partition("=")[0] if "=" in part else "", part) for part in parts if part]
    return page + mark + fragment, named


def without_parameters(url: str, names: Collection[str]) -> str:
    page, found = parameters(url)
    page, mark, fragment = page.partition("#")
    query = "&".join(part for name, part in found if name not in names)
    return f"{page}{'?' if query else ''}{query}{mark}{fragment}"


def times_changed(changes: Iterable[set[tuple[str, str]]]) -> Counter[str]:
    """How often each parameter changed. A change is the `parameters` in which two links differ."""
    return Counter(name for change in changes for name in {name for name, _ in change})


def with_query(url: str | None, query: str) -> str | None:
    """The query's parameters replace the link's own of the same names. A new `utm_source` also
    ends the campaign that the link was part of."""
    if not (url and query):
        return url
    names = {part.partition("=")[0] for part in query.split("&")}
    address, mark, fragment = url.partition("#")
    page, _, own = address.partition("?")
    replaced = (*(f"{name}=" for name in names), *["utm_"] * ("utm_source" in names))
    kept = [part for part in own.split("&") if part and not part.startswith(replaced)]
    return f"{page}?{'&'.join([*kept, query])}{mark}{fragment}"


def same_links(
    these: Cells, rows: Rows, others: Cells, other_rows: Rows, *, of_same_items: bool = False
) -> Mask:
    """Like `cells.equal`, tracking aside. Only the pairs that differ are looked into.

    Between two versions of the same items, a parameter that changed in most is tracking too.
    """
    same = cells.equal(these, rows, others, other_rows)
    pairs = zip(rows[~same].tolist(), other_rows[~same].tolist(), strict=True)
    links = [(str(these[a]), str(others[b])) for a, b in pairs]
    if of_same_items:
        changes = (set(parameters(a)[1]) ^ set(parameters(b)[1]) for a, b in links)
        changing = times_changed(changes)
        stamps = {name for name, count in changing.items() if count > max(len(rows) / 2, 1)}
        links = [(without_parameters(a, stamps), without_parameters(b, stamps)) for a, b in links]
    same[~same] = [without_tracking(a) == without_tracking(b) for a, b in links]
    return same
