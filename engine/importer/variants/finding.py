"""Variants in a file of no known format.

Rows are one product if they name a parent, if a parent lists them, or if they repeat or leave
blank what names the product.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import Cells, Role
from engine.importer.columns import vocabulary as words
from engine.importer.shops.export import AVAILABILITY, HOUSEKEEPING
from engine.importer.table import Table, number_text
from engine.importer.values import texts
from engine.importer.variants import gathering
from engine.importer.variants.gathering import SOLD_OUT, Family, Options, Products
from engine.notation import numbers
from engine.notation.words import Terms, any_within, fold

_PARENT = Terms("parent* master* *group_id variant_of eltern* padre родител*")
_VARIANT = Terms("varia[nt]* options? combination* editions children модификац* вариа*")
_NAME, _VALUE = Terms("name nombre nome nom"), Terms("values? description valor valeurs? wert")
_SURCHARGE = Terms("surcharge impact_on_price price_(adjust*|extra) aufpreis")
_OF_THE_OFFER = (words.PRICE, words.PRICE_LINKED, words.COUNTED, words.WEIGHT)
_NO_OPTIONS = (*_OF_THE_OFFER, words.CODE, words.PHOTO)
_LIST = re.compile(r" ?(?:[;|=]|,(?!\d\b)) ?")
_SWATCH = re.compile(r"(?:^|(?<=;))(?:#\w+|rgba?\([^)]*\)|[a-z]+):(?! )")  # As in "#000:Black".
_CHOICE_IN_LINK = re.compile(r"(?i)[?&](?:size|colou?r|variant|attribute_)\w*=[^&#]*")

Groups = list[list[int]]


def products(table: Table, off_offer: Callable[[str, Cells], Mask | None]) -> Products | None:
    """One row a product, if the table has variants or names its options in cells. `off_offer`
    gives the rows that a column marks as gone, or None if it is about something else."""
    pairs = _option_pairs(table)
    named = [x for x in table.columns if _is_option(x) and x not in (*pairs, *pairs.values())]
    named = [name for name in named if table.hint(name).role is not Role.IGNORED]
    named = [name for name in named if {*table.columns[name].distinct} - {"", "0", "1"}]
    if not ((pairs or named) and (title := _title(table))):
        return None
    groups = next(filter(None, _groupings(table, title, [*named, *pairs.values()])), None)
    if not (groups or pairs):
        return None
    groups = groups or [[row] for row in range(len(table))]

    values = {name: table.texts(name) for name in named}
    named = [x for x in named if any(len({values[x][at] for at in g} - {""}) > 1 for g in groups)]
    options = _options(table, pairs, groups)
    prices = list(filter(words.PRICE.within, table.columns))
    priced = table.column(next(iter(prices), ""))
    families = [_family(table, rows, named, options, priced.filled) for rows in groups]
    gone = {x: rows for x, raw in table.columns.items() if (rows := off_offer(x, raw)) is not None}
    is_gone, titles = np.zeros(len(table), dtype=bool), table.texts(title)
    for (head, *_), variants in families:
        if head in variants:
            titles[head] = gathering.shared_title([titles[row] for row in variants])
        # A parent has no stock of its own, but takes its variants along if it is unpublished.
        elif any(marked[head] for name, marked in gone.items() if not words.COUNTED.within(name)):
            is_gone[variants] = True
    spent = (x for x in table.columns if any_within(x, _VARIANT, _SURCHARGE))
    hints = table.hints | {x: HOUSEKEEPING for x in spent if not any_within(x, *_NO_OPTIONS)}
    hints |= dict.fromkeys(gone, AVAILABILITY)
    hints |= {name: replace(table.hint(name), role=Role.OPTIONS) for name in named}
    table = replace(table.replacing(title, cells.encode(titles)), hints=hints)
    table = gathering.with_options(_with_surcharges(table, prices, families), options)
    own = [name for name, raw in table.columns.items() if texts.is_url(raw.distinct[-1])]
    own += [*gone, *filter(words.PRICE_LINKED.within, table.columns)]
    amounts = cells.mapped(table.column(next(iter(prices), "")), numbers.parse).numbers
    reasons = {f"{SOLD_OUT} or unpublished": sum(gone.values(), is_gone)}
    return gathering.gather(table, families, own, prices, amounts, reasons)


def _title(table: Table) -> str | None:
    """The column that names a product. A stock list may just head it "Bike", and put it first."""
    names = [x for x, raw in table.columns.items() if any(raw.distinct)]
    names = [x for x in names if not (any_within(x, _VARIANT, words.PERSON) or _is_option(x))]
    if titled := [*filter(words.TITLE.within, names)]:
        return max(titled, key=lambda x: (words.TITLE.exactly(x), words.PRODUCT.within(x)))
    others = (x for x in names if not any_within(x, words.CODE, words.KIND, words.BRAND))
    return next(others, None) if _counts_stock(table) else None


def _counts_stock(table: Table) -> bool:
    return any(words.AVAILABLE.exactly(x) and words.COUNTED.within(x) for x in table.columns)


def _is_option(header: str) -> bool:
    """Whether a column may say which variant a row is."""
    field = header.rpartition(".")[2]
    is_known = words.SIZES.exactly(field) or words.COLOUR.exactly(field)
    return is_known or (_VARIANT.within(header) and not any_within(header, *_NO_OPTIONS))


def _option_pairs(table: Table) -> dict[str, str]:
    """Maps each header such as "Option 1 name" to its "Option 1 value"."""
    found: defaultdict[tuple[str, ...], dict[bool, str]] = defaultdict(dict)
    for header in filter(_VARIANT.within, table.columns):
        parts = re.findall(r"\d+|[^\W\d]+", fold(header))
        rest = tuple(x for x in parts if not (_NAME.exactly(x) or _VALUE.exactly(x)))
        if len(rest) == len(parts) - 1:
            found[rest][any(map(_NAME.exactly, parts))] = header
    return {pair[True]: pair[False] for pair in found.values() if len(pair) == 2}


def _groupings(table: Table, title: str, choices: list[str]) -> Iterator[Groups | None]:
    """Each way to tell the products apart, the surest first. None where one joins nothing."""
    keys = [name for name in table.columns if words.CODE.within(name) and not _PARENT.within(name)]
    parents, lists = ([*filter(x.within, table.columns)] for x in (_PARENT, _VARIANT))
    is_keyed = parents or lists or any(len(table.columns[x].distinct) < len(table) for x in keys)
    alike = cache(partial(_alike_but_for_choices, table, [title, *keys], choices))
    if not (is_keyed or alike()):
        return
    every = range(len(table))
    rows = {table.columns[x][row]: row for x in keys[::-1] for row in every[::-1]}
    latest = np.maximum.accumulate(np.where(table.columns[title].filled, every, 0)).tolist()
    written = map(" ".join, zip(*map(table.texts, choices), strict=True))
    chosen = [frozenset(fold(text).split()) for text in written]
    names = [frozenset(fold(table.columns[title][at]).split()) - chosen[at] for at in latest]

    def is_product(own: list[int]) -> bool:
        """Its rows share much of a name, and differ in their options or only continue the first."""
        shared = frozenset.intersection(*(names[x] for x in own))
        are_variants = len({chosen[x] for x in own}) > 1 or {latest[x] for x in own} == {own[0]}
        return are_variants and 2 * len(shared) >= min(len(names[x]) for x in own)

    for header in parents:
        named = enumerate(table.texts(header))
        yield _grouped([rows.get(x, x) if x.strip("0") else row for row, x in named], is_product)
    for header in lists:
        members = ((x, row) for row in every for x in _LIST.split(table.columns[header][row]))
        listed = {rows[x]: row for x, row in members if x in rows and x and not x.isdecimal()}
        yield _grouped([listed.get(row, row) for row in every], is_product)
    whole = (table.columns[name] for name in keys if table.columns[name][0])
    repeated = (_grouped([(key[at], names[at]) for at in latest], is_product) for key in whole)
    yield min(filter(None, repeated), key=len, default=None)
    # Cars of one name in two colours are two cars, unless the file itself speaks of variants.
    if keys and any(map(_VARIANT.within, choices)):
        yield _grouped(names, is_product)
    yield _grouped(alike(), is_product)


def _alike_but_for_choices(table: Table, names: list[str], choices: list[str]) -> list[int]:
    """For each row the first with its title and cells, but for what differs between sizes. Empty
    unless they are a shop's stock, or share a page or a description too: flats can be alike in all
    but their size."""
    own = (*_OF_THE_OFFER, words.AVAILABLE)
    rest = [x for x in table.columns if x not in (*names, *choices) and not any_within(x, *own)]
    samples = (cells.sample(table.columns[name], 20) for name in rest)
    has_page = any(cells.mostly(x, lambda y: texts.is_url(y) or len(y) > 200, 0.5) for x in samples)
    if not (has_page or _counts_stock(table)):
        return []
    first = table.first_alike([names[0], *rest], partial(_CHOICE_IN_LINK.sub, ""))
    return first.tolist() if (first != np.arange(len(table))).any() else []


def _grouped(keys: Iterable[Hashable], is_product: Callable[[list[int]], bool]) -> Groups | None:
    """The rows by key, if at least half of the groups of several rows look like one product."""
    groups = gathering.rows_by_key(keys)
    joined = [rows for rows in groups if rows[1:]]
    return groups if 0 < len(joined) <= 2 * sum(map(is_product, joined)) else None


def _options(table: Table, pairs: dict[str, str], groups: Groups) -> list[Options]:
    """Each row's options. A product's first row may name them for all, and list their values."""
    options: list[Options] = [{} for _ in range(len(table))]
    for names, values in (map(table.texts, pair) for pair in pairs.items()):
        for head, row in ((rows[0], row) for rows in groups for row in rows if values[row]):
            if name := names[row] or names[head]:
                text = _SWATCH.sub("", values[row])
                options[row][name] = _LIST.split(text) if row == head else [text]
    return options


def _family(
    table: Table, rows: list[int], named: list[str], options: list[Options], is_priced: Mask
) -> Family:
    """The first row is only their parent if it has no options, lists those of the others, or
    leaves the price to them."""
    variants = [row for row in rows if options[row] or any(table.columns[x][row] for x in named)]
    is_list = any(values[1:] for values in options[rows[0]].values())
    is_list |= bool(options[rows[0]]) and options[rows[0]] in (options[x] for x in rows[1:])
    if variants[1:] and (is_list or is_priced[variants[1]] > is_priced[rows[0]]):
        variants = [row for row in variants if row != rows[0]]
    return Family(rows, variants or rows[:1])


def _with_surcharges(table: Table, prices: list[str], families: list[Family]) -> Table:
    extra = next(filter(_SURCHARGE.within, table.columns), None)
    price = next((name for name in prices if name != extra), None)
    if not (extra and price):
        return table
    amounts, extras = table.texts(price), table.texts(extra)
    for rows, variants in families:
        base = numbers.parse(amounts[rows[0]])
        for row in variants:
            if base is not None and (more := numbers.parse(extras[row])):
                amounts[row] = number_text(base + more)
    return table.replacing(price, cells.encode(amounts))
