"""Attributes from what descriptions list, for each kind of product whose columns say little."""

import html
import re
from collections import Counter
from functools import lru_cache

import numpy as np

from engine.catalog import cells
from engine.catalog.model import TASTE_ROLES, Catalog, Role
from engine.importer.columns import headers
from engine.importer.columns import vocabulary as words
from engine.importer.table import MAX_COLUMNS, Hint, Table
from engine.importer.values import levels, quantities
from engine.importer.values.texts import TAG
from engine.notation import numbers, units
from engine.notation.words import Terms

_FEATURES = "features"  # The entries of a list that have no name.
_ROLES = {"text": Role.CATEGORY, "flag": Role.YES_NO, "tags": Role.TAGS}  # Digits may be codes.
_FEW = 5  # A kind with this many attributes of its own needs no more.
_MOST = 5  # Specifications, and features, for one kind.
_MOST_COLUMNS = 30
_LONGEST = 40
_SAMPLE = 100
_INNER = r"(?:\s*</?(?:p|div|span|b|strong)\b[^<>]*>){0,6}\s*"
_CELL = re.compile(rf"</(?:t[dh]|dt)>\s*<(?:t[dh]|dd)\b[^<>]*>{_INNER}", re.IGNORECASE)
_ENTRY = re.compile(rf"<li\b[^<>]*>{_INNER}", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:p|br|li|div|h\d|tr|d[dt])\b[^<>]*>|\\n", re.IGNORECASE)
_LINE = re.compile(r"([•*·✓✔–-] ?)?(?:([^\W\d][^:.,]{1,28}?) ?(?::[: ]*| [–—-] ))?(\S.*)")
_NOISE = re.compile(r"[™®*]|\bNEW | ?[\[(][^\[(]*?[\])]|\.$")
_EXTRAS = re.compile(r" (?:with|[Ff]eaturing|mit|avec) .*")
_CLAUSE = re.compile(r"[,;.](?: |$)|(?: [Pp]owered)? (?:and|by|for|in|of|to)\b")
_NO_QUALITY = Terms("notes? sizes size_range shipping delivery returns? https? features")

Facts = dict[str, str]  # By name in lower case. A feature is its own name, after a bullet.


def with_specifications(table: Table, previous: Catalog | None) -> Table:
    """Adds a column for each specification, preferring those that the catalog had before."""
    prose = [name for name, hint in table.hints.items() if hint.role is Role.DESCRIPTION]
    if not prose:
        return table
    texts = cells.combined([table.column(name) for name in prose], lambda *parts: "\n".join(parts))
    named = [table.column(name) for name, hint in table.hints.items() if hint.is_kind]
    kinds = max(named, key=lambda column: column.filled.sum(), default=table.column(""))
    had = {c.name.partition(" (")[0].casefold() for c in previous.attributes} if previous else set()
    own = {
        name.casefold(): column
        for name, column in table.columns.items()
        if (hint := table.hint(name)).role in {None, *TASTE_ROLES}
        and not (hint.note or hint.is_old_price)
    }

    # A name is one column wherever it measures the same: a board's flex is not a boot's.
    columns: dict[tuple[str, str], list[str]] = {}
    first_kind: dict[tuple[str, str], str] = {}
    sizes = cells.counts(kinds)
    for code in np.argsort(-sizes, kind="stable")[: min(np.sum(sizes >= 4), 200)]:
        rows = np.flatnonzero(kinds.codes == code)
        sample = rows[cells.spread(len(rows), _SAMPLE)]
        filled = (name for name, column in own.items() if column.filled[sample].mean() >= 0.5)
        telling = {name for name in filled if np.ptp(own[name].codes[sample])}
        if len(telling) >= _FEW:
            continue
        fields, features = _choose([_facts(texts[row]) for row in sample], telling, had)
        for field in fields:
            if len(columns) < min(_MOST_COLUMNS, MAX_COLUMNS - len(table.columns)):
                first_kind.setdefault(field, kinds.distinct[code])
                columns.setdefault(field, [""] * len(table))
        fields = [field for field in fields if field in columns]
        for row in rows.tolist() if fields else ():
            facts = _facts(texts[row])
            facts[_FEATURES] = " ".join(f"{facts[key]} |" for key in features if key in facts)
            for field in fields:
                columns[field][row] = facts.get(field[0], "")

    for field, column in columns.items():
        name = headers.label(field[0])
        hint = Hint(_ROLES.get(field[1]), headers.describe(name)[0], is_specification=True)
        if words.PRICE.exactly(name) and not any(told.is_price for told in table.hints.values()):
            hint = Hint(Role.NUMBER, is_price=True)  # An ad whose title has none.
        is_taken = name.casefold() in map(str.casefold, table.columns)
        name = f"{name} ({first_kind[field] or 'description'})" if is_taken else name
        table = table.with_column(name, cells.encode(column), hint)
    return table


def _choose(
    products: list[Facts], own: set[str], had: set[str]
) -> tuple[list[tuple[str, str]], list[str]]:
    """One kind's fields, as (name, what it measures), and its features."""
    fields, features = [], []
    usage = Counter(name for facts in products for name in facts)
    for name in sorted(usage, key=lambda name: (name not in had, -usage[name])):
        share = usage[name] / len(products)
        if usage[name] < 3 or share < 0.2 or name in own:
            continue
        values = [facts[name] for facts in products if name in facts]
        spread = Counter(map(str.casefold, values))
        is_dull = max(spread.values()) > 0.85 * len(values) or _NO_QUALITY.within(name)
        # No buyer can weigh a trade name such as "Super Fly 800G Core" against another.
        is_trade = cells.mostly(values, lambda x: sum(y[0].isupper() for y in x.split()) > 2, 0.5)
        if name[0] == "•":
            features += [name] * (share <= 0.85)
        elif (is_dull or share < 0.3) and name not in had:
            continue
        elif quantities.is_numeric(values):
            stated = (parts[1].unit for parts in filter(None, map(numbers.split, values)))
            fields.append((name, units.measures(next(filter(None, stated), None)) or "number"))
        elif (len(spread) <= 0.67 * len(values) and not is_trade) or name in had:
            fields.append((name, "flag" if levels.is_yes_no(values, []) else "text"))
    tags = [(_FEATURES, "tags")] * (len(features) > 1)
    return [*fields[: _MOST - len(tags)], *tags], features[:_MOST]


def _facts(description: str) -> Facts:
    """What a description's lists, tables and `Name: value` lines state."""
    text = description[:20_000]
    if "<" in text:
        # A cell's own paragraphs do not end its row.
        text = _CELL.sub(": ", re.sub(r"</(?:p|div)>\s*(?=</[td])", "", text))
        text = TAG.sub("", _BREAK.sub("\n", _ENTRY.sub("\n• ", text)))
    return dict(filter(None, map(_fact, text.split("\n"))))


@lru_cache(maxsize=4096)  # A shop repeats most lines.
def _fact(line: str) -> tuple[str, str] | None:
    if not (match := _LINE.match(" ".join(html.unescape(line[:300]).split()))):
        return None
    bullet, name, value = match[1], match[2], _NOISE.sub("", match[3]).replace("|", "/").strip()
    if not name:
        is_feature = bullet and 2 < len(value) <= _LONGEST
        return (f"•{value.casefold()}", value) if is_feature else None
    if len(value := _EXTRAS.sub("", value)) > _LONGEST:
        value = _CLAUSE.split(value[: _LONGEST + 1].rpartition(" ")[0])[0]
    return (name.casefold(), value) if value.strip(":") and name.count(" ") < 4 else None
