"""Whether what was heard in a message agrees with its label."""

from dataclasses import dataclass
from fnmatch import fnmatch
from itertools import product
from math import isclose
from typing import NamedTuple

from benchmarks.messages.labels import Part, Reading
from engine.catalog import own_columns
from engine.catalog.limits import Bound, Limit, Mask, allowed, levels, on
from engine.catalog.model import Catalog, day_number
from engine.catalog.wishes import Wish, WishKind
from engine.language.heard import Ask, Compare, Details, Heard, Say, Similar

OPPOSITE = {"more": "less", "less": "more", "=": "!=", "!=": "="}
COURTESIES = ("hello", "thanks")


class Verdict(NamedTuple):
    missed: list[str]
    wrong_limits: list[Limit]
    contradictions: list[object]
    unlabelled_wishes: list[Wish]

    @property
    def understood(self) -> bool:
        return not (self.missed or self.wrong_limits or self.contradictions)


@dataclass(frozen=True)
class Judge:
    catalog: Catalog
    headers: dict[str, str]

    def verdict(self, parts: tuple[Part, ...], heard: Heard, in_force: list[Limit]) -> Verdict:
        readings = [reading for part in parts for reading in part.readings]
        request = heard.request
        wishes = [*heard.wishes, *(request.changes if isinstance(request, Similar) else ())]
        found = {x for x in readings if self._wished(x, wishes) or self._other(x, heard)}
        wrong = []
        for column in dict.fromkeys(limit.column for limit in heard.limits):
            limits = [x for x in heard.limits if x.column == column]
            matched = self._limited(parts, limits)
            found |= matched
            idle = limits == [Limit(column)] and not on(tuple(in_force), column)  # Lifts nothing.
            if not matched and not idle:
                wrong += [x for x in limits if x not in in_force]
        extra = [x for x in wishes if not any(self._explains(y, x) for y in readings)]
        against: list[object] = [x for x in extra if any(self._opposes(y, x) for y in readings)]
        if not _harmless(heard) and not any(self._requested(x, heard) for x in readings):
            against.append(request)
        missed = [x.text for x in parts if not x.optional and found.isdisjoint(x.readings)]
        return Verdict(missed, wrong, against, extra)

    def limit(self, reading: Reading) -> Limit:
        name, relation = self.headers[reading.column], reading.relation
        if relation == "any":
            return Limit(name)
        if relation == "=":
            return Limit(name, wanted=self._levels(reading))
        if relation == "!=":
            return Limit(name, unwanted=self._levels(reading))
        ends = [Bound(x, relation in ("<", ">")) for x in _amounts(reading)]
        low, high = "<" not in relation, ">" not in relation
        return Limit(name, ends[0] if low else None, ends[-1] if high else None)

    def _levels(self, reading: Reading) -> tuple[str | bool, ...]:
        name = self.headers[reading.column]
        known = levels(self.catalog, next(x for x in self.catalog.facts if x.name == name))
        found: list[str | bool] = []
        for pattern in reading.values:
            if not (some := [x for x in known if fnmatch(str(x).lower(), pattern.lower())]):
                raise ValueError(f"{name} has no level {pattern}")
            found += some
        return tuple(found)

    def _admitted(self, limits: list[Limit]) -> Mask:
        """Unknown values are left out, so that "not A" and "B" agree where there are two levels."""
        return allowed(self.catalog, limits) & self.catalog.cells[limits[0].column].filled

    def _limited(self, parts: tuple[Part, ...], limits: list[Limit]) -> set[Reading]:
        """The readings that, alone or together, admit the same items as one column's limits."""
        choices = [[x for x in part.readings if x.what == "limit"] for part in parts]
        first = limits[0]
        if first.near or own_columns.named(first.column):
            return {x for readings in choices for x in readings if _own_limit(x, first)}
        if limits == [Limit(first.column)]:
            lifts = (x for readings in choices for x in readings if x.relation == "any")
            return {x for x in lifts if self.headers[x.column] == first.column}
        admitted, found = self._admitted(limits), set[Reading]()
        for short, header in self.headers.items():
            if header != first.column and (admitted.all() or not admitted.any()):
                continue  # Any two columns can agree on all or nothing.
            options = [[None, *(x for x in each if x.column == short)] for each in choices]
            for picked in product(*options):
                chosen = [x for x in picked if x and x.relation != "any"]
                if chosen and (self._admitted([*map(self.limit, chosen)]) == admitted).all():
                    found.update(chosen)
        return found

    def _wished(self, reading: Reading, wishes: list[Wish]) -> bool:
        agreeing = [x for x in wishes if reading.what == "wish" and self._explains(reading, x)]
        if not agreeing or reading.relation not in ("=", "!=") or reading.column == "word":
            return bool(agreeing)
        heard = {level for wish in agreeing for level in self._likes(wish, reading.relation)}
        each = (reading._replace(values=(pattern,)) for pattern in reading.values)
        return all(heard.intersection(self._levels(x)) for x in each)

    def _explains(self, reading: Reading, wish: Wish) -> bool:
        relation = reading.relation
        if reading.what != "wish":
            return False
        if reading.column == "word":
            return _has_word(reading, wish.column) and True in self._likes(wish, relation)
        if reading.column == "place":
            place = own_columns.place_of(wish.column)
            if place and relation == "near":
                return all(abs(a - b) < 1e-3 for a, b in zip(place, _amounts(reading), strict=True))
            return bool(place) and _near(wish.high, _amounts(reading)[0])
        if self.headers[reading.column] != wish.column:
            return False
        if relation in ("=", "!="):
            return not self._likes(wish, relation).isdisjoint(self._levels(reading))
        if relation in ("about", "==") and wish.kind is WishKind.ABOUT:
            return _near(wish.value, _amounts(reading)[0])
        if relation in tuple(WishKind):
            return relation != "about" and wish.kind == relation
        limit = self.limit(reading)
        low, high = (end.value if end else None for end in (limit.low, limit.high))
        ends = zip((wish.low, wish.high), (low, high), strict=True)
        return wish.kind is WishKind.WITHIN and all(_near(*pair) for pair in ends)

    def _likes(self, wish: Wish, relation: str) -> set[str | bool]:
        """The levels that a wish is for ("=") or against ("!="). Liking yes is disliking no."""
        kind = {"like": "=", "more": "=", "dislike": "!=", "less": "!="}.get(wish.kind)
        named = wish.levels or (True,)
        if kind == relation:
            return set(named)
        return {not x for x in named if isinstance(x, bool)} if kind else set()

    def _opposes(self, reading: Reading, wish: Wish) -> bool:
        if wish.kind is WishKind.IGNORE or reading.relation == "ignore":
            return self.headers.get(reading.column) == wish.column and reading.relation != "any"
        opposite = OPPOSITE.get(reading.relation)
        return bool(opposite) and self._explains(
            reading._replace(what="wish", relation=opposite or ""), wish
        )

    def _other(self, reading: Reading, heard: Heard) -> bool:
        if reading.what == "unread":
            return reading.values[0].casefold() in " ".join(heard.unread).casefold()
        if reading.what == "ask":
            headers = {self.headers[x] for x in reading.values}
            return any({x.column for x in doubt.options} <= headers for doubt in heard.doubts)
        return self._requested(reading, heard)

    def _requested(self, reading: Reading, heard: Heard) -> bool:
        what, values = reading.what, reading.values
        match heard.request:
            case Say() as say:
                return what == "say" and say.what in values
            case Similar(subject):
                return what == "similar" and str(next(iter(subject.numbers), None)) in values
            case Compare(subject):
                return what == "compare" and set(map(str, subject.numbers)) == set(values)
            case Details(subject) | Ask(subject) if what == "find" and subject.rows:
                return values[0].casefold() in self.catalog.titles[subject.rows[0]].casefold()
            case Details(subject) | Ask(subject):
                return what == "details" and tuple(map(str, subject.numbers)) == values
        return False


def _harmless(heard: Heard) -> bool:
    """A courtesy, or the request that comes with every bare comparative."""
    request = heard.request
    if isinstance(request, Say):
        return request.what in COURTESIES
    return request is None or (isinstance(request, Similar) and not any(request.subject))


def _own_limit(reading: Reading, limit: Limit) -> bool:
    if limit.near or own_columns.place_of(limit.column):
        high = limit.high.value if limit.high else None
        return reading.column == "place" and _near(high, _amounts(reading)[0])
    wanted = "=" if True in limit.wanted or False in limit.unwanted else "!="
    return reading[1:3] == ("word", wanted) and _has_word(reading, limit.column)


def _has_word(reading: Reading, name: str) -> bool:
    column = own_columns.named(name)
    if not column or not own_columns.is_about_words(name):
        return False
    return any(stem.casefold() in column.label.casefold() for stem in reading.values)


def _amounts(reading: Reading) -> list[float]:
    return [day_number(x) if x.count("-") == 2 else float(x) for x in reading.values]


def _near(heard: float | None, meant: float | None) -> bool:
    """Within the rounding of a converted unit, which is about one in a year."""
    if heard is None or meant is None:
        return heard is meant
    return isclose(heard, meant, rel_tol=0.0006, abs_tol=0.02)
