"""What one answer says: that some margins, such as winner's worth less loser's, are positive."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.catalog.model import Item
from engine.learning.history import Answer, Choice
from engine.learning.layout import Layout
from engine.learning.parameters import MODEL


@lru_cache(maxsize=64)
def margin_type(dims: int, slots: int) -> np.dtype[np.void]:
    """A margin is `difference @ weights + loadings @ (the effects of keys)`."""
    effects = [("keys", np.uint64, (2, slots)), ("loadings", np.float64, (2, slots))]
    numbers = [(name, np.float64) for name in ("noise", "slip", "tie")]
    return np.dtype([("difference", np.float64, (dims,)), *effects, *numbers])


def winner_first(choice: Choice) -> tuple[Item, Item]:
    left, right = choice[:2]
    return (right, left) if choice.answer == Answer.RIGHT else (left, right)


@lru_cache(maxsize=1024)
def shown(names: tuple[str, ...], lines: tuple[str, ...] | None) -> Floats:
    """1 for each name that is among the lines."""
    return np.array([lines is None or name in lines for name in names], np.float64)


def of_choice(layout: Layout, choice: Choice) -> NDArray[Any]:
    """The margin over the lines shown. Then, with a reason: that its line spoke for the winner,
    and did so more than each other one that had a button."""
    names, because = layout.names, choice.because
    counted = [shown(names, choice.lines)]
    if because in names and choice.has_winner:
        reason = shown(names, (because,))
        rivals = [name for name in choice.offered if name != because and name in names]
        counted += [reason, *(reason - shown(names, (name,)) for name in rivals)]
    margins = _margins(layout, *winner_first(choice), np.array(counted))
    margins["noise"], margins["slip"] = MODEL.reason_noise, MODEL.reason_slip
    margins["noise"][0], margins["slip"][0] = MODEL.noise, MODEL.slip
    margins["tie"][0] = choice.answer == Answer.SAME
    return margins


def of_verdict(
    layout: Layout, item: Item, lines: tuple[str, ...] | None, rival: Floats, *, is_liked: bool
) -> NDArray[Any]:
    """An item that was judged alone beats, or loses to, an item with the features `rival`."""
    counted = shown(layout.names, lines)[None]
    margins = _margins(layout, item, item, counted)
    difference = (layout.features_of(item).features - rival) * (1 if is_liked else -1)
    margins["difference"] = difference * (counted @ layout.feature_owners.T)
    margins["loadings"][:, int(is_liked)] = 0  # The rival has no effects of its own.
    margins["noise"], margins["slip"] = MODEL.rejection_noise, MODEL.slip
    return margins


def _margins(layout: Layout, winner: Item, loser: Item, counted: Floats) -> NDArray[Any]:
    """One for each row of `counted`, which says how often each column counts."""
    won, lost = layout.features_of(winner), layout.features_of(loser)
    margins = np.zeros(len(counted), margin_type(len(won.features), len(won.keys)))
    margins["difference"] = counted @ layout.feature_owners.T * (won.features - lost.features)
    margins["keys"] = won.keys, lost.keys
    in_slots = counted @ layout.slot_owners.T
    in_slots[0, 0] = 1  # The title and the photo are always shown, and are never the reason.
    margins["loadings"][:, 0], margins["loadings"][:, 1] = in_slots, -in_slots
    return margins
