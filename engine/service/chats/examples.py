"""What a person could say about this very catalog."""

from dataclasses import replace
from datetime import date

import numpy as np

from engine.catalog import limits
from engine.catalog.limits import Mask
from engine.catalog.model import Catalog, Column, Role
from engine.catalog.wishes import Wish, Wishes, WishKind, wish_on
from engine.language.message import read_message
from engine.language.words.lexicon import lexicon_of
from engine.language.words.phrasebook import Sense, phrasebook

MOST_WISHES = 4
MOST_TRIED = 6  # Columns.


def example(catalog: Catalog, language: str, allowed: Mask) -> str:
    """A sentence with a level, a wish and a budget, each of which has been read back."""
    words = phrasebook().languages[language]["examples"]
    chosen = []
    for column in _categories(catalog, allowed):
        common = [level for level, _ in limits.levels(catalog, column, allowed).most_common(2)]
        text = words["prefer"].format(*common)
        wish = replace(wish_on(column, WishKind.LIKE), levels=tuple(common))
        if len(text) < 50 and _means(catalog, text, language, wish):
            chosen.append(text)
            break
    for wish in usual_wishes(catalog, allowed):
        column = lexicon_of(catalog).columns[wish.column]
        texts = [words.get(f"{wish.kind}-{concept}") for concept in _concepts(catalog, column)]
        texts.append(words.get(wish.kind, "").format(column.label.lower()))
        said = next((x for x in texts if x and _means(catalog, x, language, wish)), None)
        if said and not column.is_price:
            chosen.append(said)
            break
    if (price := catalog.price) and (amounts := limits.suggestions(catalog, price, allowed)):
        amount = np.format_float_positional(amounts[len(amounts) * 2 // 3], trim="-")
        for text in (words[x].format(amount) for x in ("under", "budget")):
            found = read_message(catalog, ", ".join([*chosen, text]), language)
            if [x.column for x in found.limits] == [price.name] and not found.unread:
                chosen.append(text)
                break
    return ", ".join(chosen)


def usual_wishes(catalog: Catalog, allowed: Mask) -> Wishes:
    """Those that most people have, on columns in which the allowed items differ."""
    usual = phrasebook().signed("lists", "usual")
    ranked = []
    for column in catalog.attributes:
        concept = next((x for x in _concepts(catalog, column) if x in usual), None)
        if sign := column.direction or usual.get(concept or "", 0):
            ranked.append((list(usual).index(concept) if concept else len(usual), column, sign))
    found: list[Wish] = []
    for _, column, sign in sorted(ranked, key=lambda entry: entry[0]):
        codes = catalog.cells[column.name].codes[allowed & catalog.cells[column.name].filled]
        if len(found) == MOST_WISHES:
            break
        if len(codes) * 2 < np.count_nonzero(allowed) or not (codes != codes[:1]).any():
            continue
        if column.role is Role.YES_NO:
            found.append(
                replace(
                    wish_on(column, WishKind.LIKE if sign > 0 else WishKind.DISLIKE), levels=(True,)
                )
            )
        elif column.role in limits.RANGE_ROLES or column.order:
            found.append(wish_on(column, WishKind.MORE if sign > 0 else WishKind.LESS))
    return tuple(found)


def typical(catalog: Catalog, column: Column) -> str:
    """A round amount that could be typed for this column."""
    values = limits.amounts(catalog, column) if column.role in limits.RANGE_ROLES else np.empty(0)
    known = values[~np.isnan(values)]
    middle = limits.rounded(column, float(np.median(known))) if known.size else 10.0
    if column.role is Role.DATE:
        return str(date.fromordinal(int(middle)).year)
    return np.format_float_positional(middle, trim="-")


def _concepts(catalog: Catalog, column: Column) -> list[str]:
    """The usual concepts that this column stands for best."""
    lexicon = lexicon_of(catalog)
    senses = [
        x
        for concept in phrasebook().signed("lists", "usual")
        if lexicon.has(x := Sense("columns", concept))
    ]
    return [x.meaning for x in senses if next(iter(lexicon.named("", [x]))) == column.name]


def _categories(catalog: Catalog, allowed: Mask) -> list[Column]:
    """Those with at least two levels left, the brand first."""
    lexicon = lexicon_of(catalog)
    liked = [
        x
        for name in ("brand", "district", "city")
        for x in lexicon.named("", [Sense("columns", name)])
    ]
    columns = [
        x for x in catalog.attributes if x.role is Role.CATEGORY and not (x.is_kind or x.order)
    ]
    columns.sort(key=lambda column: column.name not in liked)
    return [x for x in columns[:MOST_TRIED] if len(limits.levels(catalog, x, allowed)) > 2]


def _means(catalog: Catalog, text: str, language: str, wish: Wish) -> bool:
    heard = read_message(catalog, text, language)
    return heard.wishes == (wish,) and not (heard.limits or heard.unread or heard.doubts)
