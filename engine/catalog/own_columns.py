"""Columns that one chat adds for itself: the distance to a place, how well an item matches a
search, whether it has a word, its price for each square metre, and a language model's verdict.

A column's name says all that defines it, so a limit, a wish or an answer needs to hold no more.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.catalog import distances
from engine.catalog.distances import Place as Place
from engine.catalog.model import Catalog, Column, Item, Role
from engine.catalog.word_index import word_index
from engine.notation import units

MOST_PLACES = 3
MOST_WORDS = 8  # So many words may be wished for or against one by one.
MOST_SEARCHED = 24
AND = " + "  # Between the words of `has_word`, when all are required.
BEST_FIT = 3

_OWN = "\x1f"  # No header holds a control character.
_DISTANCE, _WORD, _GROUP, _SEARCH, _PER, _FIT = (
    f"{_OWN}{x} " for x in ("distance", "word", "group", "search", "per", "fit")
)

# Which of a chat's words an item has. People see this in place of a score or a yes or no, since a
# text that lacks a word does not say that the thing is lacking.
MENTIONS = Column(f"{_OWN}mentions", Role.TAGS, "Mentions")


def distance_to(place: Place) -> Column:
    name = f"{_DISTANCE}{place[0]:.5f},{place[1]:.5f}"
    return Column(name, Role.NUMBER, "Distance", "km", direction=-1)


def has_word(word: str) -> Column:
    """`word` may be a short phrase, and is shown as it was typed."""
    return Column(_WORD + word, Role.YES_NO, word, direction=1)


def has_any(label: str, phrases: Iterable[str]) -> Column:
    """Whether an item has any of the phrases, as "pickups" stands for "F-150" and "Tacoma"."""
    return Column(_GROUP + _OWN.join([label, *phrases]), Role.YES_NO, label, direction=1)


def search_for(words: Iterable[str]) -> Column:
    """How well an item matches, from 0 to 1 for the best. No word may have a space in it."""
    label = " ".join(words)
    return Column(_SEARCH + label, Role.NUMBER, label, direction=1)


def price_per(area: str, unit: str) -> Column:
    """`area` names a column, and `unit` is such as "EUR/m²"."""
    label = f"Price per {unit.rpartition('/')[2]}"
    return Column(f"{_PER}{unit}{_OWN}{area}", Role.NUMBER, label, unit.lstrip("/"), direction=-1)


def fit_by(verdicts: Mapping[str, int]) -> Column:
    """How well some items fit a need, by id, from 0 to BEST_FIT. It is unknown for the rest."""
    name = _FIT + msgspec.json.encode(verdicts).decode()
    return Column(name, Role.NUMBER, "Fit", direction=1)


@lru_cache(maxsize=4096)
def named(name: str) -> Column | None:
    """The own column of this name, or None for one of the catalog's."""
    if place := place_of(name):
        return distance_to(place)
    if name.startswith(_PER):
        unit, _, area = name.removeprefix(_PER).partition(_OWN)
        return price_per(area, unit)
    if words := searched(name):
        return search_for(words)
    if fits := verdicts(name):
        return fit_by(fits)
    if phrases := group_of(name):
        return has_any(name.removeprefix(_GROUP).partition(_OWN)[0], phrases)
    if word := word_of(name):
        return has_word(word)
    return MENTIONS if name == MENTIONS.name else None


def searched(name: str) -> tuple[str, ...]:
    """The words of a search, and none for any other column."""
    return tuple(name.removeprefix(_SEARCH).split()) if name.startswith(_SEARCH) else ()


def word_of(name: str) -> str | None:
    return name.removeprefix(_WORD) if name.startswith(_WORD) else None


def group_of(name: str) -> tuple[str, ...]:
    """The phrases of `has_any`, and none for any other column."""
    return tuple(name.removeprefix(_GROUP).split(_OWN)[1:]) if name.startswith(_GROUP) else ()


def verdicts(name: str) -> dict[str, int]:
    is_fit = name.startswith(_FIT)
    return msgspec.json.decode(name.removeprefix(_FIT), type=dict[str, int]) if is_fit else {}


def is_about_text(name: str) -> bool:
    """Whether it comes from reading the items' text: a word, a search or a verdict."""
    return is_about_words(name) or name.startswith(_FIT)


def is_about_words(name: str) -> bool:
    return name.startswith((_WORD, _GROUP, _SEARCH))


def shown_as(name: str) -> str:
    return MENTIONS.name if is_about_words(name) else name


def column_named(catalog: Catalog, name: str) -> Column | None:
    """The catalog's or own column of this name. None if the catalog cannot supply its values."""
    if place_of(name) and not catalog.first(Role.COORDINATES):
        return None
    if name.startswith(_PER) and not _area_factor(catalog, name):
        return None
    return named(name) or next((column for column in catalog.facts if column.name == name), None)


def found_again(catalog: Catalog, name: str, label: str, unit: str | None) -> Column | None:
    """The column that something stored was about, unless it has gone or changed its unit."""
    found = column_named(catalog, name)
    if not found and not named(name):
        found = next((column for column in catalog.facts if column.label == label), None)
    return found if found and unit in (None, found.unit) else None


def place_of(name: str) -> Place | None:
    if not name.startswith(_DISTANCE):
        return None
    latitude, longitude = name.removeprefix(_DISTANCE).split(",")
    return float(latitude), float(longitude)


def numbers(catalog: Catalog, name: str, rows: ArrayLike | None = None) -> NDArray[np.float64]:
    """An own column's values for these rows or all. Unknown is NaN, and having a word is 1."""
    if place := place_of(name):
        return distances.kilometres(catalog, place, rows)
    chosen = slice(None) if rows is None else np.asarray(rows, np.intp)
    if words := searched(name):
        scores = word_index(catalog).scores(words)
        return np.asarray(scores[chosen] / (scores.max() or 1), np.float64)
    if word := word_of(name):
        found = [word_index(catalog).mentioning(each)[chosen] for each in word.split(AND)]
        return np.asarray(np.all(found, axis=0), np.float64)
    if phrases := group_of(name):
        return np.asarray(word_index(catalog).first_of(phrases)[chosen] >= 0, np.float64)
    if fits := verdicts(name):
        known, every = fits.keys() & catalog.rows.keys(), np.full(len(catalog), np.nan)
        every[[catalog.rows[item] for item in known]] = [fits[item] for item in known]
        return every[chosen]
    if not (factor := _area_factor(catalog, name)) or not catalog.price:
        return np.full(len(catalog), np.nan)[chosen]
    area = catalog.cells[name.rpartition(_OWN)[2]].numbers[chosen] * factor
    return catalog.cells[catalog.price.name].numbers[chosen] / np.where(area > 0, area, np.nan)


def with_values(catalog: Catalog, row: int, names: Iterable[str]) -> Item:
    """The item, with a value for each of these own columns. An answer keeps them as shown."""
    item = catalog.item(row)  # It is new, and nobody else has it yet.
    for name in names:
        value = float(numbers(catalog, name, [row])[0])
        if word := word_of(name):
            item.values[name] = bool(value)
            found = [word] if value else []
        elif (phrases := group_of(name)) and (column := named(name)):
            item.values[name] = bool(value)
            phrase = phrases[word_index(catalog).first_of(phrases)[row]]
            found = [f"{phrase} ({column.label})"] if value else []
        else:
            digits = (1 if value < 100 else 0) if place_of(name) else 2
            item.values[name] = None if np.isnan(value) else round(value, digits)
            found = word_index(catalog).matched(words, row) if (words := searched(name)) else []
        if is_about_words(name):
            item.values[MENTIONS.name] = (*item.values.get(MENTIONS.name, ()), *found)
    return item


def _area_factor(catalog: Catalog, name: str) -> float | None:
    """What turns the area column into the unit of a price per area. None once the area has gone,
    or the price is in another currency."""
    unit, _, area = name.removeprefix(_PER).partition(_OWN)
    money, _, per = unit.rpartition("/")
    column = next((c for c in catalog.facts if c.name == area and c.role is Role.NUMBER), None)
    if not (column and catalog.price) or money != (catalog.price_unit or "").partition("/")[0]:
        return None
    return units.factor(column.unit, per)
