"""Reads limits as people type them: "price under 15k", "3+ bedrooms", "fuel: diesel, hybrid"."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from bot.views.text import cut
from bot.views.words import Words, label
from engine.catalog import limits
from engine.catalog.amounts import read_amount, unit_of
from engine.catalog.limits import Bound, Limit, Limits
from engine.catalog.model import Catalog, Column, Role, Value
from engine.catalog.values.units import is_money

LONGEST = 300
_LEVEL_ROLES = (Role.CATEGORY, Role.TAGS, Role.OPTIONS)
_PIN = re.compile(r"(-?\d\d?\.\d{2,}), *(-?\d{1,3}\.\d{2,})")
# A comparison's message, the side that it bounds, and whether it leaves out the value itself.
_COMPARISONS = (
    ("typed-at-most", "high", False),
    ("typed-at-least", "low", False),
    ("typed-below", "high", True),
    ("typed-above", "low", True),
)


class NotUnderstoodError(Exception):
    def __init__(self, message: str, **arguments: str) -> None:
        self.message, self.arguments = message, arguments


def read_limits(
    words: Words, catalog: Catalog, text: str, current: Limits, asked: Column | None = None
) -> list[Limit]:
    """Nothing, if the text is no attempt at a limit. `asked` is the column just offered."""
    if len(text) > LONGEST:
        return []
    reader = _Reader(words, catalog, current, asked)
    parts = [part for line in re.split(r"[;\n]", text) if (part := _plain(line))]
    return [limit for part in parts for limit in reader.limits(part)]


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").split()).strip("!? ").rstrip(".")


class _Reader:
    def __init__(
        self, words: Words, catalog: Catalog, current: Limits, asked: Column | None
    ) -> None:
        self.words, self.catalog, self.current, self.asked = words, catalog, current, asked

    def limits(self, text: str) -> list[Limit]:
        """Commas part the levels of one limit or, failing that, several limits."""
        problem = None
        for pieces in ([text], text.split(", ")):
            try:
                found = [limit for piece in pieces if (limit := self._limit(piece))]
            except NotUnderstoodError as error:
                problem = problem or error
            else:
                if len(found) == len(pieces):
                    return found
        if problem:
            raise problem
        return []

    def _limit(self, text: str) -> Limit | None:
        places = self.catalog.first(Role.COORDINATES)
        if places and (pin := _PIN.fullmatch(text)):
            return Limit(places.name, near=(float(pin[1]), float(pin[2])))
        if places and (distance := self._after("typed-within", text)):
            return self._range(places, distance)
        problem = None
        for column, rest in self._named(text):
            try:
                return self._of(column, rest)
            except NotUnderstoodError as error:
                problem = problem or error
        found = self._unnamed(text)
        if problem and not found:
            raise problem
        return found

    def _named(self, text: str) -> Iterator[tuple[Column, str]]:
        """Columns that the text starts or ends with, likeliest first, each with what remains."""
        tokens = list(re.finditer(r"[^\s:=<>≤≥]+", text))
        for loose in (False, True):
            for count in range(min(len(tokens), 6), 0, -1):
                head, tail = tokens[count - 1].end(), tokens[-count].start()
                for name, rest in ((text[:head], text[head:]), (text[tail:], text[:tail])):
                    for column in self._columns(name, loose):
                        yield column, rest.lstrip(": ").strip()

    def _columns(self, name: str, loose: bool) -> Iterator[Column]:
        for column in self.catalog.facts:
            names = {_plain(column.label), _plain(column.name)}
            if column.is_price:
                names |= set(self.words.vocabulary("typed-price"))
            if loose:  # "fuel" for "Fuel type", "mileage" for "milage".
                names |= {word for full in names for word in full.split()}
                if len(name) > 2 and get_close_matches(name, names, cutoff=0.82):
                    yield column
            elif name in names:
                yield column

    def _unnamed(self, text: str) -> Limit | None:
        """Levels speak for themselves, and so do amounts: by their unit, or as a budget."""
        has_letters = re.search(r"[^\W\d]", text)
        for column in filter(None, (self.asked, *self.catalog.facts)):
            if column.role in _LEVEL_ROLES and (has_letters or column is self.asked):
                with suppress(NotUnderstoodError):
                    return self._levels(column, text, exact=column is not self.asked)
        unit, price = unit_of(self._comparison(text)[2]), self.catalog.price
        by_unit = [c for c in self.catalog.facts if unit and c.unit == unit]
        if price and not by_unit and is_money(unit):
            return self._range(price, text)
        for column in filter(None, (*by_unit, self.asked)):
            with suppress(NotUnderstoodError):
                return self._of(column, text)
        with suppress(NotUnderstoodError):
            budget = self._range(price, text) if price else None
            # A stray "5" is not a budget of 5 for a car.
            if budget and limits.allowed(self.catalog, [budget]).any():
                return budget
        return None

    def _of(self, column: Column, text: str) -> Limit:
        if column.role in (*limits.RANGE_ROLES, Role.COORDINATES):
            return self._range(column, text.lstrip("= "))
        if column.role is Role.YES_NO:
            for wanted, message in ((True, "typed-yes"), (False, "typed-not")):
                if (text.lstrip("= ") or "yes") in self.words.vocabulary(message):
                    return Limit(column.name, wanted=(wanted,))
            raise NotUnderstoodError("limit-yes-or-no", label=label(column))
        side, strict, rest = self._comparison(text)
        if side and column.order:
            at = column.order.index(str(self._matches(column, column.order, rest, False)[0]))
            chosen = (
                column.order[at + strict :] if side == "low" else column.order[: at + 1 - strict]
            )
            if chosen:
                return Limit(column.name, wanted=chosen)
        return self._levels(column, text.lstrip("= "), exact=False)

    def _range(self, column: Column, text: str) -> Limit:
        limit = Limit(column.name)
        if column.role is Role.COORDINATES:
            pinned = limits.on(self.current, column.name)
            if pinned is None:
                raise NotUnderstoodError("limit-ask-pin", label=label(column))
            limit = Limit(column.name, near=pinned.near)

        def bound(amount: str, side: str, strict: bool = False, like: str = "") -> Bound:
            late = (side == "high") != strict  # "after 2015" and "until 2015" mean its end.
            value = read_amount(self.catalog, column, amount, self.words.decimal_mark, late, like)
            if value is None:
                raise NotUnderstoodError(
                    "limit-no-number", label=label(column), unit=column.unit or "none"
                )
            return Bound(value, strict)

        joins = "|".join(map(re.escape, self.words.vocabulary("typed-and")))
        both = self._after("typed-between", text) or text
        dash = r" [-–—] |(?<=\d{4})[-–—](?=\d{4})" if column.role is Role.DATE else " ?[-–—] ?"
        ends = re.fullmatch(rf"(.*?\d\D*?)(?:{dash}| ?\.\. ?| (?:{joins}) )(\D*\d.*)", both)
        if ends and not limit.near:
            (_, low_strict, low), (_, high_strict, high) = map(self._comparison, ends.groups())
            return replace(
                limit,
                low=bound(low, "low", low_strict, high),
                high=bound(high, "high", high_strict),
            )
        side, strict, amount = self._comparison(text)
        side = side or (
            "high" if limit.near or column.is_price else ("", "low", "high")[column.direction]
        )
        return replace(
            limit,
            low=bound(amount, "low", strict) if side != "high" else None,
            high=bound(amount, "high", strict) if side != "low" else None,
        )

    def _comparison(self, text: str) -> tuple[str, bool, str]:
        """The side that the text bounds ("" if it does not say), its strictness, and the rest."""
        for message, side, strict in _COMPARISONS:
            if rest := self._after(message, text):
                return side, strict, rest
        for message, side in (("typed-or-more", "low"), ("typed-or-less", "high")):
            for ending in self.words.vocabulary(message):
                if text.endswith(ending):
                    return side, False, text.removesuffix(ending).strip()
        return "", False, text

    def _after(self, message: str, text: str) -> str | None:
        """What follows, if the text starts with one of a message's phrases."""
        for phrase in self.words.vocabulary(message):
            rest = text.removeprefix(phrase)
            if rest != text and not (phrase[-1].isalpha() and rest[:1].isalpha()):
                return rest.strip(" .")
        return None

    def _levels(self, column: Column, text: str, *, exact: bool) -> Limit:
        known = [level for level, _ in limits.levels(self.catalog, column).most_common()]
        if whole := [level for level in known if _plain(str(level)) == text]:
            return Limit(column.name, wanted=tuple(whole))
        negated = self._after("typed-not", text)
        joins = "|".join(map(re.escape, self.words.vocabulary("typed-or")))
        names = re.split(rf" ?, ?| (?:{joins}) ", negated or text)
        found = tuple(
            dict.fromkeys(x for name in names for x in self._matches(column, known, name, exact))
        )
        return Limit(column.name, unwanted=found) if negated else Limit(column.name, wanted=found)

    def _matches(
        self, column: Column, known: Iterable[Value], name: str, exact: bool
    ) -> list[Value]:
        spelt = {_plain(str(level)): level for level in known}
        found = [name] if name in spelt else []
        if name and not found and not exact:
            found = [x for x in spelt if re.search(rf"(?<!\w){re.escape(name)}", x)]
            found = found or get_close_matches(name, spelt, n=1, cutoff=0.8)
        if not found:
            choices = cut(", ".join(map(str, list(spelt.values())[:12])), 300)
            raise NotUnderstoodError(
                "limit-no-level", label=label(column), name=cut(name, 40), choices=choices
            )
        return [spelt[x] for x in (found[:1] if column.role is Role.TAGS else found)]
