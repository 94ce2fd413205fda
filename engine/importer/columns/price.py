"""Chooses the price, and what it says of the other numbers."""

import re

import numpy as np
from numpy.typing import NDArray

from engine.catalog import cells
from engine.catalog.model import Role
from engine.catalog.notes import Note
from engine.importer.columns import numeric
from engine.importer.columns import vocabulary as words
from engine.importer.columns.draft import Draft
from engine.notation import numbers, units

_UNREAD = re.compile(r"Column \d+|[^A-Za-zА-Яа-я]+")
_MODE = re.compile(r"(%|percent)|amount|fixed|flat", re.IGNORECASE)
_BADGE = re.compile(r"^[-−–]|off$", re.IGNORECASE)  # As a page shows it, beside the reduced price.
_NEVER_FREE = 50  # Where the usual price is this high, a 0 stands for "ask".


def choose_price(drafts: list[Draft], currency: str | None) -> None:
    amounts = [d for d in drafts if d.role is Role.NUMBER and d.values]
    _end_sales(drafts, amounts)
    price = _likeliest([d for d in amounts if _may_be_price(d)])
    if price:
        for other in amounts:
            if other is not price and not other.fix.role and not price.fix.is_price:
                _set_beside(price, other)
                if _score(other) >= 4:  # Such as a rent, where the price is that of a sale.
                    what = f"No price in “{price.name}”, though “{other.name}” has one"
                    price.warn(~(price.numbers > 0) & (other.numbers > 0), what)
        is_named = words.PRICE.within(price.header) or words.COST.exactly(price.column.label)
        is_sure = price.told or (is_named and not words.PRIVATE.within(price.header))
        price.set(is_price=True, is_unsure=not is_sure, direction=-1)
        price.set(unit=currency or price.column.unit)
    for draft in amounts:
        if draft.role is Role.NUMBER and (draft.column.is_price or _zero_is_unknown(draft)):
            _settle_zeros(draft)
        if price and draft is not price:
            draft.set(direction=_direction_beside(price, draft, amounts))


def _end_sales(drafts: list[Draft], amounts: list[Draft]) -> None:
    """A sale price stays in a shop's file after the column beside it has turned the sale off."""
    flags = [d for d in drafts if d.role is Role.YES_NO and words.ON_SALE.exactly(d.header)]
    sales = [d for d in amounts if words.SALE.within(d.header)]
    if flags and sales and any(words.PRICE.exactly(draft.header) for draft in amounts):
        assert flags[0].values and sales[0].values
        is_over = cells.where(flags[0].values, lambda flag: flag is False)
        sales[0].values = cells.choose(is_over, cells.constant(None, len(is_over)), sales[0].values)


def _may_be_price(draft: Draft) -> bool:
    is_flag = not {*draft.texts} - {"0", "1"} and "1" in draft.texts  # Such as "Show price".
    is_other = draft.hint.is_old_price or draft.hint.is_specification or is_flag
    return not is_other if draft.fix.is_price is None else draft.fix.is_price


def _likeliest(amounts: list[Draft]) -> Draft | None:
    scores = {draft: _score(draft) for draft in amounts}
    sizes = {draft: numeric.median(draft.values) for draft in amounts if scores[draft] >= 1}
    for draft, size in sizes.items():
        # A "bus fare" of 3 is not the price of what "costs" 20,000.
        if size < max(sizes.values()) / 50 and not words.PRICE.exactly(draft.column.label):
            scores[draft] = 0.5

    def rank(draft: Draft) -> tuple[bool, bool, bool, float, int]:
        was = bool(draft.earlier and draft.earlier.is_price)
        return bool(draft.fix.is_price), draft.hint.is_price, was, scores[draft], draft.filled

    best = max(amounts, key=rank, default=None)
    if best and any(rank(best)[:4]):
        return best
    # Under no header, or one in a script that has no vocabulary here, the largest is the price.
    bare = [d for d in amounts if _UNREAD.fullmatch(d.header) and not (d.column.unit or d.earlier)]
    best = max(bare, key=lambda draft: numeric.median(draft.values), default=None)
    return best if best and numeric.median(best.values) > 10 and not best.told else None


def _score(draft: Draft) -> float:
    name, label = draft.header, draft.column.label
    is_extra = words.EXTRA.within(name) or words.PRICE_LINKED.within(name)
    if words.PRICE.within(name):
        score = 4 + words.PRICE.exactly(label) + draft.fill - 2 * is_extra
        score -= 3 * words.PER_UNIT.within(name) + 2 * words.FORMER.within(name)
        score -= 3 * words.ABOUT_PRICE.within(name)
        return max(score + (2 if draft.fill >= 0.9 else -3) * words.SALE.within(name), 0)
    if is_extra or words.INCOME.within(name):
        return 0
    is_cost = words.COST.exactly(label) + 0.5 * ("cost" in label.lower().split())
    return units.is_money(draft.column.unit) + is_cost


def _set_beside(price: Draft, other: Draft) -> None:
    """Leaves out a number that is the price over again."""
    name, is_on_sale = other.header, words.SALE.within(price.header)
    if other.hint.is_old_price:
        other.leave_out(Note.FORMER_PRICE, price.name)
    elif words.SALE.within(f"{name} {other.hint.label}") and not is_on_sale:
        _fold_in(price, sale=other, regular=price)
    elif is_on_sale and (words.FORMER.within(name) or words.PRICE.exactly(other.column.label)):
        _fold_in(price, sale=price, regular=other)
    elif words.FORMER.within(name) or _is_before_markdown(price, other):
        other.leave_out(Note.FORMER_PRICE, price.name)
    elif words.PRICE.within(name) and (words.PER_UNIT.within(name) or _is_tiny(price, other)):
        other.leave_out(Note.UNIT_PRICE)


def _is_tiny(price: Draft, other: Draft) -> bool:
    """Whether a number is under a hundredth of the price and rises with it, as a gram's does."""
    is_small = numeric.median(other.values) < numeric.median(price.values) / 100
    is_fee = words.EXTRA.within(other.header)
    return is_small and not is_fee and numeric.correlation(price, other) > 0.5


def _is_before_markdown(price: Draft, other: Draft) -> bool:
    """Whether a number is never below the price, and equal or blank for items not on sale."""
    if not words.PRICE.within(other.header) or words.EXTRA.within(other.header):
        return False
    lower, higher = (other.numbers < price.numbers).mean(), (other.numbers > price.numbers).mean()
    is_near = numeric.median(other.values) < 3 * numeric.median(price.values)
    return bool(lower < 0.02 and higher < 0.9 and is_near)


def _fold_in(price: Draft, sale: Draft, regular: Draft) -> None:
    """Makes `price` what a buyer would pay."""
    if sale.values and regular.values:
        price.values = cells.choose(sale.values.numbers > 0, sale.values, regular.values)
    other = regular if price is sale else sale
    price.set(label="Price", unit=price.column.unit or other.column.unit)
    other.leave_out(Note.IN_PRICE, price.name)


def apply_discount(drafts: list[Draft]) -> list[Draft]:
    """Takes a discount off the price, unless that includes it. Returns the former price."""
    amounts = [d for d in drafts if d.values and d.values.holds_numbers]
    price = next((draft for draft in amounts if draft.column.is_price), None)
    named = [d for d in drafts if words.DISCOUNT.exactly(d.column.label) and not d.fix.role]
    found = [draft for draft in named if draft in amounts and draft is not price]
    if not (price and price.values and found) or words.SALE.within(price.header):
        return []
    mode = next((draft for draft in named if cells.mostly(draft.texts, _MODE.match, 1)), None)
    discount = max(found, key=lambda draft: draft.column.unit == "%")
    paid = _discounted(price, found, mode)
    reduced = (paid > 0) & (paid < price.numbers)
    for other in (draft for draft in amounts if draft is not price):
        is_former = np.isclose(_discounted(other, found, mode), price.numbers, 0.01)[reduced]
        if other.column.part_of == price.name or is_former.sum() >= len(is_former) / 2:
            return []  # The file states both prices.
    if not (mode or words.FORMER.within(price.header)) and _seems_included(discount):
        price.warnings.append(f"“{price.name}” was taken to include “{discount.name}” already.")
        return []
    former = price.added("before discount", price.raw, Role.NUMBER)
    former.values = price.values
    former.set(unit=price.column.unit)
    former.leave_out(Note.FORMER_PRICE, price.name)
    price.values = cells.choose(reduced, cells.encode(paid.round(2).tolist()), price.values)
    for draft in filter(None, [*found, mode]):
        draft.leave_out(Note.IN_PRICE, price.name)
    what = f"“{discount.name}” was taken off the price (ignore it if the price includes it)"
    price.warn(reduced, what)
    return [former]


def _discounted(price: Draft, discounts: list[Draft], mode: Draft | None) -> NDArray[np.float64]:
    """The prices after each row's largest discount, which is a percentage or an amount."""
    paid = price.numbers
    for discount in discounts:
        sizes, unit = abs(discount.numbers), discount.column.unit
        is_bare = not (unit or _MODE.search(discount.header) or np.nanmax(sizes) > 100)
        is_percent = np.array(is_bare or unit == "%" or "percent" in discount.header.lower())
        if mode:
            is_percent = cells.where(mode.raw, lambda text: (word := _MODE.match(text)) and word[1])
        whole = 1 if np.nanmax(sizes) < 1 else 100  # A spreadsheet stores 25% as 0.25.
        paid = np.fmin(paid, price.numbers - sizes * np.where(is_percent, price.numbers / whole, 1))
    return paid


def _seems_included(discount: Draft) -> bool:
    """Whether the price is reduced already. Shops set round discounts; pages compute odd ones."""
    if (before := discount.earlier) and (before.part_of or before.role is Role.NUMBER):
        return not before.part_of  # A change of mind would move every price.
    sizes = abs(discount.numbers[abs(discount.numbers) > 0])
    is_odd = (sizes * (100 if sizes.max() < 1 else 1)).round(6) % 5 > 0
    return any(map(_BADGE.search, discount.texts)) or bool(is_odd.mean() > 0.5)


def _zero_is_unknown(draft: Draft) -> bool:
    """No car is free, no flat has 0 m², and nothing is rated 0 where the rest have 3 to 5."""
    if draft.fix.real_zero is not None:
        return not draft.fix.real_zero
    if words.RANK.within(draft.header) or words.AREA.exactly(draft.header.partition(".")[0]):
        return bool((draft.numbers == 0).sum() > 1)  # Only one item could rank 0.
    is_rating = words.RATING.within(draft.header)
    if not (draft.column.is_price or is_rating) or not (draft.numbers > 0).any():
        return False
    rest = draft.numbers[draft.numbers > 0]
    if draft.column.is_price:
        return bool(np.median(rest) >= _NEVER_FREE)
    return bool(len(rest) >= 10 and np.quantile(rest, 0.1) > rest.max() / 2)


def _settle_zeros(draft: Draft) -> None:
    """Makes a written 0 missing where it stands for "unknown". The word "free" stays 0."""
    zeros = draft.numbers == 0
    written = cells.take(draft.raw, zeros)
    zeros[zeros] = cells.where(written, lambda text: not text or numbers.split_loosely(text))
    is_unknown = zeros.any() and _zero_is_unknown(draft)
    draft.set(real_zero=bool(is_unknown or not zeros.any()))
    if is_unknown and draft.values:
        what = f"“{draft.name}” is 0, read as missing (set its zero to real if that is meant)"
        draft.warn(zeros, what)
        draft.values = cells.choose(zeros, cells.constant(None, len(zeros)), draft.values)


def _direction_beside(price: Draft, draft: Draft, amounts: list[Draft]) -> int:
    """A smaller sum of money is a fee. Light is good, unless the weight is what one pays for."""
    name, unit = draft.header, draft.column.unit
    if units.is_money(unit) and not (words.INCOME.within(name) or words.PRICE_LINKED.within(name)):
        is_fee = numeric.median(draft.values) < numeric.median(price.values)
        return -1 if is_fee else min(draft.column.direction, 0)
    if not words.WEIGHT.within(name) or (unit and units.measures(unit) != "mass"):
        return draft.column.direction
    is_device = any(units.measures(other.column.unit) in ("data", "charge") for other in amounts)
    return -1 if is_device or numeric.correlation(draft, price) < 0.3 else draft.column.direction
