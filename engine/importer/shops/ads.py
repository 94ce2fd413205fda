"""Classified ads in RSS, Atom or RDF, whose titles are HTML and end in their price and size."""

import html
import math
import re
from dataclasses import replace
from statistics import median

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import Role
from engine.importer.columns import vocabulary as words
from engine.importer.shops.export import HOUSEKEEPING
from engine.importer.table import Hint, Table
from engine.notation import numbers, units

_AMOUNT = r"\d{1,3}(?:[ \xa0.,']\d{3}(?!\w))+(?:[.,]\d\d?(?!\d))?|\d+(?:[.,]\d+)*"
# After a sign, a space ends the amount: in `$900 420ft²` the size follows.
_FACT = re.compile(
    r"(?<![\w.,])(?:(?P<sign>(?:[A-Z]{1,2})?[$€£₽₹¥₴₺]|USD|EUR|GBP|CHF|AED|Rs\.?) ?"
    rf"(?:{_AMOUNT})(?! ?(?:sq|ft|m[2²]))k?(?!\w)"
    rf"|(?P<digits>{_AMOUNT})[ -]?(?P<unit>(?:sq|кв)\.? ?[^\W\d]+|[^\W\d]+2?|[$€£₽₴₺](?! ?\d)))"
    r"(?P<period> ?(?:/ ?|per )(?:month|mo|week|wk|night|day|мес)\b| (?:pcm|pw)\b)?\.?"
)
_BEDROOMS = re.compile(r"bd|br|bdrm|bed(?:room)?s?", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:a|b|i|u|p|br|em|div|strong|span|font|small|su[bp])\b[^<>]*>", re.I)
_GAP = r"[\s,;:|/–—-]*"
_FIELDS = {"link": Role.LINK, "title": Role.TITLE}
_FIELDS |= dict.fromkeys(("description", "summary", "content"), Role.DESCRIPTION)
_ABOUT_THE_FEED = {"about", "source", "language", "rights", "comments", "guid.isPermaLink"}
_ABOUT_THE_FEED |= {"enclosure.type", "enclosure.length"}
_BREAKS = (" -", " –", " |", " /", ": ", ", ")
_LEADING = re.compile(r"(\d{1,3}) (?=[1-9]\d\d(?!\d))")
_DOUBTFUL = (
    "A title's first digits may be a model's or the price's, as in “iPhone 12 450 €”."
    " The reading nearer to the other prices was taken"
)
_HINTS = {
    "Price": Hint(Role.NUMBER, is_price=True),
    "Size": Hint(Role.NUMBER),
    "Bedrooms": Hint(Role.NUMBER),
    "Location": Hint(),
}


def with_facts(table: Table) -> Table:
    """Clean titles and, unless the feed has a field for the price, a column for each fact."""
    if "title" not in table.columns:
        return table
    titles = cells.mapped(table.columns["title"], _plain)
    columns = {**table.columns, "title": titles}
    if any(map(words.PRICE.exactly, columns)):
        return replace(table, columns=columns)
    hints = {name: Hint(role) for name, role in _FIELDS.items() if name in columns}
    hints |= dict.fromkeys(_ABOUT_THE_FEED & columns.keys(), HOUSEKEEPING)
    found = list(map(_facts, titles.distinct))
    table = table.warn(_settle_prices(titles.distinct, found)[titles.codes], _DOUBTFUL)
    taken = {name.casefold() for name in columns}
    for name, hint in _HINTS.items():
        column = cells.recode(titles, [facts.get(name, "") for facts in found])
        if column.filled.mean() >= 0.2 and name.casefold() not in taken:
            columns[name], hints[name] = column, hint
    if "Price" in hints:
        columns["title"] = cells.recode(titles, [facts["title"] for facts in found])
    return replace(table, columns=columns, hints=table.hints | hints)


def _settle_prices(titles: list[str], found: list[dict[str, str]]) -> Mask:
    """Reads again the titles whose price may have swallowed a model's number, and marks them."""
    others: dict[int, dict[str, str]] = {}
    for at, (title, facts) in enumerate(zip(titles, found, strict=True)):
        if leading := _LEADING.match(facts.get("Price", "")):
            before, price, after = title.rpartition(facts["Price"])
            if re.search(r"\w $", before):
                others[at] = _facts(f"{before}{leading[1]} - {price[leading.end() :]}{after}")

    def size(facts: dict[str, str]) -> float:
        return math.log1p(abs(numbers.parse(facts.get("Price", "")) or 0))

    sure = [size(facts) for at, facts in enumerate(found) if at not in others and size(facts)]
    usual = median(sure or [size(found[at]) for at in others] or [0])
    for at, other in others.items():
        found[at] = min(found[at], other, key=lambda facts: abs(size(facts) - usual))
    return np.isin(np.arange(len(titles)), list(others))


def _plain(title: str) -> str:
    title = html.unescape(title).replace("<sup>2</sup>", "²")
    return " ".join(_MARKUP.sub("", title).split())


def _facts(title: str) -> dict[str, str]:
    """What a title states, and the title without the facts that a site put at either end."""
    stated = [(name, fact) for fact in _FACT.finditer(title, 0, 500) if (name := _name(fact))]
    start, end = 0, len(title)
    for fact in sorted(dict(stated).values(), key=lambda fact: -fact.start()):
        if re.fullmatch(_GAP, title[fact.end() : end]):
            end = fact.start()
    for _, fact in stated:
        if re.fullmatch(_GAP, title[start : fact.start()]) and title[fact.end() :][:2] in _BREAKS:
            start = fact.end()
    # The site's own figure beats one in the seller's words: "$500 off! Loft $2100".
    stated.sort(key=lambda pair: pair[1].start() >= end or pair[1].end() <= start)
    facts = {name: fact["digits"] if name == "Bedrooms" else fact[0] for name, fact in stated}
    facts["title"] = rest = title[start:end].strip(" ,;:|/–—-") or title
    if end < len(title) and (place := re.search(r"\(([^()\d]{3,60})\)$", rest)):
        facts["Location"] = place[1]
    return facts


def _name(fact: re.Match[str]) -> str | None:
    unit = units.symbol(fact["sign"] or fact["unit"])
    if units.is_money(unit):
        return "Price"
    if units.measures(unit) == "area":
        return "Size"
    return "Bedrooms" if _BEDROOMS.fullmatch(fact["unit"] or "") else None
