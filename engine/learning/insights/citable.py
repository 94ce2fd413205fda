"""The columns that may be cited to a person: those they spoke of, or that their answers show."""

from collections import Counter

import numpy as np

from engine.arrays import Floats, block_diagonal
from engine.catalog.model import Column, Item, Role, Value
from engine.catalog.wishes import Wish, Wishes, WishKind
from engine.learning.belief import Belief
from engine.learning.features.numbers import as_number
from engine.learning.history import History, winner_first

CLEAR = 3.7  # The log odds, from a person's own taps, that a column counts for them.
TAPPED = 1.0  # Each tap of it as a reason is worth at least this, even for a rare level.
FOR_PRICE = 3.4  # The price starts with these log odds, since nearly everyone minds it.
SIDES = {WishKind.MORE: 1, WishKind.LESS: -1}
NEAR = 0.4  # A value is about another within this many of the column's standard deviations.


def citable_columns(belief: Belief, history: History, clear: float = CLEAR) -> dict[str, Wishes]:
    """The names of those columns, each with the wishes for it, if there are any."""
    said: dict[str, tuple[Wish, ...]] = {}
    for wish in history.wishes:
        said[wish.column] = (*said.get(wish.column, ()), wish)
    tapped = Counter(choice.because for choice in history.choices)
    found = {}
    for column, odds in zip(belief.layout.columns, _log_odds(belief).tolist(), strict=True):
        its = said.get(column.name, ())
        wishes = tuple(wish for wish in its if wish.kind is not WishKind.IGNORE)
        odds = max(odds, TAPPED * tapped[column.name]) + FOR_PRICE * column.is_price
        if wishes or odds > clear * (2 if its else 1):
            found[column.name] = wishes
    return found


def tapped_for(history: History, column: Column) -> list[Item]:
    """The items that were chosen because of their level of this category."""
    choices = history.choices if column.role is Role.CATEGORY else ()
    return [winner_first(choice)[0] for choice in choices if choice.because == column.name]


def meets(wish: Wish, column: Column, value: Value, side: int) -> bool | None:
    """Whether a value meets a wish or misses it, and None if it does neither. `side` is 1 if the
    value is above whatever it is compared with, and -1 if it is below."""
    if value is None:
        return None
    number = as_number(column, value)
    match wish.kind:
        case WishKind.MORE | WishKind.LESS if side:
            return side == SIDES[wish.kind]
        case WishKind.LIKE | WishKind.DISLIKE:
            held = value if isinstance(value, tuple) else (value,)
            return any(level in wish.levels for level in held) == (wish.kind is WishKind.LIKE)
        case WishKind.WITHIN:
            return (wish.low is None or number >= wish.low) and (
                wish.high is None or number <= wish.high
            )
        case WishKind.ABOUT if wish.value is not None:
            near = NEAR * float(np.std(wish.scale or (0.75 * wish.value, 1.25 * wish.value)))
            return abs(number - wish.value) <= near
    return None


def _log_odds(belief: Belief) -> Floats:
    """For each column, how much better the answers are explained with it than without.

    That is how far they have moved the belief away from weights of zero (Savage and Dickey), so
    what was believed before them, of strangers or of the crowd, counts for nothing.
    """
    prior, layout, dims = belief.prior, belief.layout, belief.prior.scaling.dims
    owners = layout.feature_owners[:dims]
    # Answers leave the size of all weights together unsure, which is no doubt about one column.
    # So each column's covariance is taken given the size of the other columns' weights.
    rest = np.outer(layout.scatter @ belief.mean, np.ones(len(layout.names)))
    rest[:dims] *= 1 - owners
    along = belief.covariance @ rest
    shared = along[:dims] * owners @ np.maximum((along * rest).sum(axis=0), 1e-12) ** -0.5
    covariance = belief.covariance[:dims, :dims] - np.outer(shared, shared)
    after = _surprise(belief.mean[:dims], covariance, owners)
    return after - _surprise(prior.mean, prior.covariance, owners)


def _surprise(mean: Floats, covariance: Floats, owners: Floats) -> Floats:
    """For each column, the negated log density of its weights being zero, up to a constant.

    Without the covariances between columns, one Cholesky factor serves them all. With the mean as
    an extra row, the factor's last row is the mean in standard deviations.
    """
    bordered = block_diagonal([covariance * (owners @ owners.T), np.array([[1e300]])])
    bordered[-1, :-1] = mean
    root = np.linalg.cholesky(bordered + 1e-9 * np.eye(len(bordered)))
    return np.asarray((root[-1, :-1] ** 2 / 2 + np.log(root.diagonal()[:-1])) @ owners)
