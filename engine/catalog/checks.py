"""What a person would notice at a glance about a file that was read wrongly, and the way out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.catalog.model import Catalog, Column, Role
from engine.catalog.notes import Note

SCALES_APART = 15  # Prices with a gap this many times wide are not of one kind of thing.
_FEW_QUALITIES = 1.5  # With only one quality, there is nothing to weigh it against.
_OFFERED = 4
_NEVER = (Note.VOLATILE, Note.HOUSEKEEPING, Note.CONSTANT, Note.CONTACT, Note.POSTCODE, Note.JOINED)
_WARNINGS = {
    "no_price": "No column was read as the price. If one is, give it the role price.",
    "unsure_price": "“{column}” was taken for the price. If another column is, give that one the"
    " role price.",
    "few_prices": "{count:,} items have no price in “{column}”. Check its cells, or give another"
    " column the role price.",
    "zero_prices": "{count:,} items cost 0 and will lead the results. If they are not free, set"
    " zero to missing for “{column}”.",
    "two_scales": "The prices in “{column}” fall into two groups far apart, as rents and sales do."
    " Give the role kind to the column that tells them apart, or load them apart.",
    "same_titles": "Titles repeat: only {count:,} differ. If a column names the items better, give"
    " it the role title.",
    "same_photos": "{count:,} items repeat another's photo. If they are sizes or colours of one"
    " product, add columns “Parent” and “Size” or “Colour”.",
    "sideways": "The first column, “{column}”, reads like headers. If each item is a column,"
    " transpose the file.",
    "no_attributes": "The items have no qualities to be compared by. Add columns, or give an"
    " ignored one a role.",
    "few_attributes": "There is little to learn from: items have hardly more than one quality to be"
    " compared by. Add columns, or give an ignored one a role.",
}
_HEADER = re.compile(r"(?i)(?:price|preis|prix|precio|prezzo|preço|cena|цена|стоимость)\b.{0,8}")


class Check(NamedTuple):
    code: str
    column: str = ""
    items: int = 0

    @property
    def warning(self) -> str:
        return _WARNINGS[self.code].format(column=self.column, count=self.items)


def checks(catalog: Catalog) -> list[Check]:
    found = list(_of_prices(catalog))
    titles = len(set(catalog.titles))
    if len(catalog) >= 6 and titles <= min(len(catalog) / 2, max(50, len(catalog) / 20)):
        found.append(Check("same_titles", items=titles))
    if (repeats := _repeated_photos(catalog)) > max(len(catalog) / 3, 5):
        found.append(Check("same_photos", items=repeats))
    first = catalog.cells.get(catalog.columns[0].name)
    if first and len(catalog) <= 200 and any(_HEADER.fullmatch(str(v)) for v in first.distinct):
        found.insert(0, Check("sideways", catalog.columns[0].name))
    if len(catalog) >= 6 and (len(catalog.columns) > 1 or not catalog.title_from):
        if catalog.attributes in ((), (catalog.price,)):
            found.append(Check("no_attributes"))
        elif _qualities(catalog) < _FEW_QUALITIES:
            found.append(Check("few_attributes"))
    return found


def _repeated_photos(catalog: Catalog) -> int:
    """How many items repeat a photo other than the commonest, which may be a placeholder."""
    if not (column := catalog.first(Role.PHOTO)):
        return 0
    photos = catalog.cells[column.name]
    uses = np.sort(np.bincount(photos.codes[photos.filled]))
    return int((uses[:-1] - 1).clip(0).sum())


def _qualities(catalog: Catalog) -> float:
    """How many qualities the average item has. Dates, options and tags from text do not count."""
    columns = [
        column
        for column in catalog.facts
        if column.role not in (Role.DATE, Role.OPTIONS)
        and not (column.role is Role.TAGS and column.source)
    ]
    return sum(float(catalog.cells[column.name].filled.mean()) for column in columns)


def _of_prices(catalog: Catalog) -> Iterator[Check]:
    if (price := catalog.price) is None:
        if len(catalog.columns) > 1:  # A bare list of names has lost nothing.
            yield Check("no_price")
        return
    prices = catalog.cells[price.name].numbers
    if price.is_unsure:
        yield Check("unsure_price", price.name)
    if (unknown := int(np.isnan(prices).sum())) > len(prices) / 3:
        yield Check("few_prices", price.name, unknown)
    if (free := int((prices == 0).sum())) > len(prices) / 20 and not price.real_zero:
        yield Check("zero_prices", price.name, free)
    paid = np.sort(prices[prices > 0])
    usual = paid[len(paid) // 10 : len(paid) - len(paid) // 10]
    step = len(paid) // 50 + 1  # A few prices may stray into the gap.
    if len(paid) >= 10 and not catalog.kind and (usual[step:] > SCALES_APART * usual[:-step]).any():
        yield Check("two_scales", price.name)


def title_candidates(catalog: Catalog) -> list[Column]:
    """Other columns that could name the items, those whose texts differ most first."""

    def variety(column: Column) -> float:
        cells = catalog.cells.get(column.name)
        share = len(cells.distinct) / len(catalog) if cells else 1
        return share - 0.5 * (column.role is Role.DESCRIPTION) - 0.9 * _has_digits(column)

    roles = (Role.ID, Role.CATEGORY, Role.DESCRIPTION, Role.TAGS, Role.NUMBER, Role.IGNORED)
    found = [c for c in _readable(catalog) if c.role in roles and (c.name,) != catalog.title_from]
    found = [c for c in found if any(re.search(r"[^\W\d]{4}", text) for text in c.samples)]
    return sorted(found, key=variety, reverse=True)[:_OFFERED]


def price_candidates(catalog: Catalog) -> list[Column]:
    """Other numbers that could be the price: those in its currency first, then the largest."""

    def likeness(column: Column) -> tuple[bool, bool, float]:
        cells = catalog.cells.get(column.name)
        known = cells.numbers[cells.filled] if cells and cells.holds_numbers else np.zeros(0)
        is_money = bool(re.fullmatch("[A-Z]{3}", column.unit or ""))
        return is_money, not column.unit, float(np.median(known)) if len(known) else 0

    found = [c for c in _readable(catalog) if not c.is_price and c.unit != "year"]
    found = [c for c in found if c.role not in (Role.ID, Role.DATE, Role.COORDINATES, Role.YES_NO)]
    found = [c for c in found if Role.NUMBER in (c.role, c.read_as) or _has_digits(c)]
    return sorted(found, key=likeness, reverse=True)[:_OFFERED]


def _readable(catalog: Catalog) -> list[Column]:
    """The file's own columns, without its addresses and bookkeeping."""
    own = [c for c in catalog.columns if c.samples and not c.source and c.note not in _NEVER]
    return [column for column in own if "://" not in column.samples[0]]


def _has_digits(column: Column) -> bool:
    return all(sum(map(str.isdigit, text)) > len(text) / 3 for text in column.samples)
