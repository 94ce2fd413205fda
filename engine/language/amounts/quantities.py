"""Joins amounts and the words that compare them into one part.

quantity = [not] [comparison] [about] amount [to amount | or amount ...] ["or more" | "or so"]
"""

from engine.catalog.stems import is_cyrillic
from engine.language.amounts.numerals import amount_at, unit_at
from engine.language.words.parts import COMPARISONS, Part, at
from engine.notation import units
from engine.notation.quantity import Amount, Quantity, Relation

_OPENINGS: dict[str, tuple[Relation, bool, str | None]] = {
    "at-most": ("high", False, None),
    "at-least": ("low", False, None),
    "below": ("high", True, None),
    "above": ("low", True, None),
    "before": ("high", True, "new"),
    "after": ("low", True, "new"),
    "since": ("low", False, "new"),
    "exactly": ("exact", False, None),
}
_ENDINGS: dict[str, tuple[Relation, str | None]] = {
    "or-more": ("low", None),
    "or-less": ("high", None),
    "onwards": ("low", "new"),
}
_PERIODS = ("night", "day", "week", "month", "year")

Step = tuple[Quantity, int] | None  # The quantity with some more parts taken in, and how many.


def with_quantities(parts: list[Part], mark: str) -> list[Part]:
    """Joins the parts of each quantity into one. `mark` is the person's decimal mark."""
    done, place = list[Part](), 0
    while place < len(parts):
        if not (found := _amounts(parts, place, mark)):
            done.append(parts[place])
            place += 1
            continue
        quantity, end = found
        quantity, before, names = _open(done, quantity)
        quantity, after, passed = _close(parts, end, quantity)
        taken = [*done[before:], *parts[place:after]]
        tokens = [token for part in taken if part not in names + passed for token in part.tokens]
        tokens.sort(key=lambda token: token.start)
        joined = Part(tokens, quantity=quantity, stance=taken[0].stance)
        done[before:], place = [*names, joined, *passed], after
    return done


def _amounts(parts: list[Part], place: int, mark: str) -> tuple[Quantity, int] | None:
    if not (found := amount_at(parts, place, mark)):
        return None
    (first, end), before = found, at(parts, place - 1)
    if first.units == ("s",) and first.could_be_year:  # "The 1990s"
        return Quantity((Amount((first.value,)), Amount((first.value + 9,))), "range"), end
    join, between = at(parts, end), at(parts, place - 1 - bool(before.columns)).any_of("between")
    is_range = join.any_of("dash", "to") or (between and join.any_of("and"))
    more = amount_at(parts, end + 1, mark) if is_range or join.any_of("or") else None
    # "Up to" begins a budget in "Peugeot 308 up to 20k".
    is_budget = join.any_of("at-most") and (before.is_level or before.is_unknown)
    if more and not is_budget and (pair := _alike(first, more[0])):
        amounts = tuple(sorted(pair, key=lambda amount: amount.value))
        return Quantity(amounts, "range" if is_range else "choice"), more[1]
    return Quantity((first,)), end


def _alike(first: Amount, second: Amount) -> tuple[Amount, Amount] | None:
    """Gives both amounts the scale and unit, as in "10-20k". None if they measure two things."""
    if first.could_be_year and first.value % 50 and not second.could_be_year:
        short = first.value // 100 * 100 + second.value  # As in "2015-18".
        return (first, first._replace(readings=(short,))) if 0 < short - first.value < 50 else None
    if first.scale == 1 and first.readings[0] <= second.readings[0]:
        first = first._replace(scale=second.scale)
    is_alike = first.value <= 0 or 1 / 30 < second.value / first.value < 30
    if first.units and second.units:
        is_alike = units.factor(first.units[0], second.units[0]) is not None
    first = first._replace(units=first.units or second.units)
    return (first, second._replace(units=second.units or first.units)) if is_alike else None


def _open(done: list[Part], quantity: Quantity) -> tuple[Quantity, int, list[Part]]:
    """Takes in the words before an amount. Returns the quantity, where it starts, and any column's
    name that lies inside it, as in "max price 20k"."""
    start, names = len(done), list[Part]()
    place = start - 1
    while place >= 0:
        word, before = done[place], at(done, place - 1)
        is_bounded = before.any_of("at-most", "at-least") and not before.any_of("filler")
        if step := _opening(done, place, quantity):
            quantity, size = step
            start = place = place + 1 - size
        elif word.columns and is_bounded and quantity.relation == "plain" and not names:
            names.append(word)
        elif word.columns or not word.any_of("filler", "colon"):
            break
        place -= 1
    return quantity, start, [name for name in names if name in done[start:]]


def _opening(parts: list[Part], place: int, quantity: Quantity) -> Step:
    word, meaning = parts[place], next((x for x in _OPENINGS if x in parts[place].says), None)
    if word.any_of("between") and quantity.relation == "range":
        return quantity, 1
    is_span = "years" in quantity.units and not quantity.amounts[0].could_be_year  # "After 3 years"
    meaning = None if is_span and word.any_of("before", "after", "since") else meaning
    if meaning and quantity.relation in ("plain", "range", "choice"):
        relation, strict, quality = _OPENINGS[meaning]
        amounts = quantity.amounts[:1] if relation == "low" else quantity.amounts[-1:]
        return Quantity(amounts, relation, strict, quality, roughly=quantity.roughly), 1
    if quantity.relation == "plain" and (step := _comparative(parts, place, quantity)):
        return step
    if word.any_of("about"):
        return quantity._replace(roughly=True), 1
    if word.any_of("not", "without") and quantity.strict:
        side: Relation = "high" if quantity.relation == "low" else "low"
        return quantity._replace(relation=side, strict=False), 1
    return None


def _comparative(parts: list[Part], place: int, quantity: Quantity) -> Step:
    """newer than | less expensive than | дешевле"""
    has_than = parts[place].any_of("than")
    word, adverb = at(parts, place - has_than), at(parts, place - has_than - 1)
    has_adverb = has_than and adverb.any_of("high", "low") and adverb.is_comparative
    has_ending = word.is_comparative and (has_than or is_cyrillic(word.words))
    if not (quality := word.meaning("qualities")) or not (has_adverb or has_ending):
        return None
    side: Relation = "high" if has_adverb and adverb.any_of("low") else "low"
    return quantity._replace(relation=side, strict=True, quality=quality), 1 + has_than + has_adverb


def _close(parts: list[Part], end: int, quantity: Quantity) -> tuple[Quantity, int, list[Part]]:
    """Takes in the words after an amount. Returns the quantity, where it ends, and any column's
    name that lies inside it, as in "8 GB of RAM or more"."""
    place, passed = end, list[Part]()
    while place < len(parts) and place < end + 3:
        word = parts[place]
        if step := _ending(parts, place, quantity):
            quantity, size = step
            end = place = place + size
        elif word.any_of("filler") or (word.columns and not any(x.columns for x in passed)):
            passed.append(word)
            place += 1
        else:
            break
    return quantity, end, [part for part in passed if part in parts[:end]]


def _ending(parts: list[Part], place: int, quantity: Quantity) -> Step:
    word, after, last = (at(parts, place + ahead) for ahead in range(3))
    slash = word.words == "/"
    if period := next((x for x in _PERIODS if x in at(parts, place + slash).says), None):
        return quantity._replace(period=period), 1 + slash
    if word.any_of("or-so") and not _opens_next(parts, place):
        named, end = unit_at(parts, place + 1)  # As in "80ish dollars".
        amounts = tuple(x._replace(units=x.units or named) for x in quantity.amounts)
        return quantity._replace(amounts=amounts, roughly=True), end - place
    if quantity.relation != "plain":
        return None
    quality = None if last.any_of("than") or last.kind == "number" else after.meaning("qualities")
    # "2018 and newer" is one thing, but "900 and lighter" is two.
    is_of_time = quantity.amounts[0].could_be_year and quality in ("new", "old")
    if quality and after.is_comparative and word.any_of("or", "and" if is_of_time else "or"):
        return quantity._replace(relation="low", quality=quality), 2
    meaning = next((x for x in _ENDINGS if x in word.says), None)
    if not meaning or _opens_next(parts, place):
        return None
    relation, quality = _ENDINGS[meaning]
    named, end = (quantity.units, place + 1) if quantity.units else unit_at(parts, place + 1)
    amount = quantity.amounts[0]._replace(units=named)  # As in "400+ hp".
    return quantity._replace(amounts=(amount,), relation=relation, quality=quality), end - place


def _opens_next(parts: list[Part], place: int) -> bool:
    """Whether a "max" or a "+" belongs to what follows, and not to the number before it."""
    word, after = parts[place], at(parts, place + 1)
    is_name = bool(after.columns or after.units)
    if word.any_of("and"):
        return word.start > parts[place - 1].end and after.kind != "sign" and not is_name
    ahead = at(parts, place + 2) if is_name or after.any_of("filler") else after
    return word.any_of(*COMPARISONS, "about") and "number" in (after.kind, ahead.kind)
