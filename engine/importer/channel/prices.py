"""The asking price among a post's sums of money. Where that is in doubt, there is none."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from engine.importer.channel import vocabulary as words
from engine.importer.channel.lines import Line
from engine.notation import numbers, units
from engine.notation.words import unaccented

_MONEY_MARKS = set("💰💵💲💶💷💴💸🤑🏷")
_NUMBER = re.compile(
    r"(?<![\d*])(?<!\d[.,])(?:\d{4}[., ]000"  # People also group digits in odd ways.
    r"|\d{1,3}(?:[.,'] ?\d{3}(?!\d)| \d{3}(?!\d)|[.,]\d{6}(?!\d))+(?:[.,]\d\d?(?!\d))?"
    r"|\d+(?:[.,]\d+)?)(?![\d*]|[.,]?[\d*])"
)
_WORD = r"[A-Za-z]{0,2}\$|[^\W\d_]\.[^\W\d_]\b\.?|so['‘`]m|[^\W\d_][^\s\d.,:;!/()+$-]*\.?|[^\w\s]"
_NEXT = re.compile(rf" ?({_WORD})")
_AT = re.compile(r"@ ?(?:just|only)?$", re.IGNORECASE)
_BRACKETED = re.compile(r"\D{0,12}\(([^()\d]{1,8})\)")
_LAST = re.compile(r"([A-Z]{0,2}\$|(?<![\w-])[^\W\d_]+\.?|[^\w\s]) ?$")
_CLAUSE = re.compile(r"[,;.!|] |[()+]")
_TIMES = re.compile(r"\d ?[x×х] ?\W?$")  # "24 x $410"
# Other currency codes in lower case may be words, as "all" and "try" are.
_WRITTEN_SMALL = ("usd", "eur", "rub", "etb", "uzs", "aed", "thb", "inr", "toman", "kr")


class Sign(IntEnum):
    """What shows that a number is the price, from the weakest."""

    # A round number that leads a line or has a multiplier. It counts only among like prices.
    ROUND = 1
    CURRENCY = 2
    EMOJI = 3
    WORD = 4


class Sum(NamedTuple):
    amount: float
    currency: str | None
    sign: Sign
    line: int
    span: tuple[int, int]


def sums_in(lines: Sequence[Line]) -> list[Sum]:
    """Those that may be the price: no deposit, instalment, former price or price per unit."""
    return [found for at in range(len(lines)) for found in _sums(lines, at)]


def likeliest(sums: Sequence[Sum], currency: str | None) -> list[Sum]:
    """The differing sums with the best claim. Of one price in two currencies, the channel's."""
    best = [x for x in sums if x.sign == max(y.sign for y in sums)]
    if best and best[0].currency not in (currency, None):
        best += [x for x in sums if x.line == best[0].line and x.currency == currency]
    own = [x for x in best if x.currency in (currency, None)] or best[:1]
    return list({x.amount: x for x in own}.values())


def _sums(lines: Sequence[Line], at: int) -> Iterator[Sum]:
    line, end = lines[at], 0
    above = lines[at - 1] if at else line._replace(text="", mark="")
    # A label may stand on a line of its own, or be parted from its amount by an emoji.
    label = above.text if len(above.text) < 25 and not re.search(r"\d", above.text) else ""
    for number in _NUMBER.finditer(line.text):
        if number.start() < end:
            continue
        before, is_first = line.text[end : number.start()], not end
        amount, currency, end = _amount(line.text, number)
        after = line.text[end:]
        leading = _LAST.search(before)
        currency = currency or (leading and _currency(leading[1]))
        if amount < 10 and (currency == "ETB" or after[:1].isalpha()):  # As in "3br" and "5a".
            continue
        if not currency and (later := _BRACKETED.match(line.text, end)):
            currency = _currency(later[1])
        is_bare = is_first and len(before.strip(" -:")) <= 3
        before = _CLAUSE.split(f"{label} {before}" if is_bare else before.rstrip(".:( "))[-1][-40:]
        is_instalment = _TIMES.search(line.text[: number.start()])
        if not amount or is_instalment or _is_other(before, after, currency):
            continue
        named = list(words.PRICE.finditer(before))
        stands_out = (not number.start() or end > number.end()) and not re.search(r"\d", after)
        if named and (currency or len(before) - named[-1].end() < 16):
            sign = Sign.WORD
        elif is_first and _MONEY_MARKS & set(line.mark) and (currency or is_bare):
            sign = Sign.EMOJI
        elif currency or _AT.search(before) or after.startswith("/-"):
            sign = Sign.CURRENCY
        elif stands_out and amount % 50 == 0 and amount != 2000:  # That one is also a year.
            sign = Sign.ROUND
        else:
            continue
        yield Sum(amount, currency, sign, at, (number.start(), end))


def _amount(text: str, number: re.Match[str]) -> tuple[float, str | None, int]:
    """With its multiplier and currency, and where they end. "1 mln 200" is one amount."""
    digits, end = re.sub(r"(?<=[.,]) ", "", number[0]), number.end()
    word = _NEXT.match(text, end)
    name = word[1].casefold().rstrip(".") if word else ""
    scale = words.SCALES.get(name) or numbers.SCALES.get(unaccented(name), 1)
    if scale == 1 and re.fullmatch(r"[1-9]\d{0,3}(?:[., ']\d{3}|[.,]\d{6})+", digits):
        digits = re.sub(r"\D", "", digits)
    mark = "," if scale > 1e3 and "," in digits else "."
    amount = (numbers.value(digits, mark) or 0) * scale
    if word and scale > 1:
        end = word.end()
        if rest := _NUMBER.match(text, len(text) - len(text[end:].lstrip(" و"))):
            more, currency, later = _amount(text, rest)
            if rest.start() == end and rest[0].isdecimal() and later - rest.end() < 2:
                more = float(f"0.{rest[0]}") * scale  # In "2k5", the multiplier is the point.
            elif scale >= 1e6 and more < 1000:
                more, amount = more * 1000, amount * (more >= 100)  # "2 mln 50" may mean either.
            if scale / 1000 <= more < scale:
                return amount and amount + more, currency, later
        word = _NEXT.match(text, end)
    currency = word and _currency(word[1])
    is_next_ones = word and text[end] == " " and text[word.end() : word.end() + 1].isdecimal()
    if word and currency and not is_next_ones:
        return amount, currency, word.end()
    return amount, None, end


def _currency(word: str) -> str | None:
    code = words.CURRENCIES.get(word.casefold().replace(".", "")) or units.symbol(word)
    is_word = code and word.rstrip(".") == code.lower() and word not in _WRITTEN_SMALL
    return code if units.is_money(code) and not is_word else None


def _is_other(before: str, after: str, currency: str | None) -> bool:
    """A word before the amount says what it is. So does one after it, unless it leads the next."""
    first = _NEXT.match(after)
    is_measure = not currency and first and units.measures(units.symbol(first[1]))
    other, named = list(words.OTHER_SUM.finditer(before)), list(words.PRICE.finditer(before))
    is_relabelled = other and named and named[-1].start() > other[-1].end() + 6
    follower = (words.DOWN_PAYMENT if named else words.OTHER_SUM).match(after := after.strip())
    is_followed = follower and not re.match(r" ?[:=-]? ?[$€£]?\d", after[follower.end() :])
    is_rate = words.PER_UNIT.search(f"{before[-14:]} {after[:10]}")
    return bool(is_measure or (other and not is_relabelled) or is_followed or is_rate)
