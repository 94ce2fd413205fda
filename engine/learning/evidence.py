"""A whole history as linear algebra."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Keys
from engine.catalog.model import Item
from engine.learning.features.scaling import Scaling
from engine.learning.history import Answer, Choice, History
from engine.learning.layout import Layout, plain_layout
from engine.learning.margins import margin_type, of_choice, of_verdict, winner_first
from engine.learning.parameters import MODEL

CHANCE_LOSSES = 2  # So many in a row are not held against an item itself.
REJECTION_STREAK = 5  # A rejection is held against an item as this many losses are.
# A fit is cubic in the margins, so only the latest count.
MOST_CHOICES = 160
MOST_REASONS = 24
MOST_REJECTIONS = 40
MOST_LIKES = 20


class Evidence(NamedTuple):
    """Margin i is `differences[i] @ weights + loadings[i] @ effects`."""

    differences: Floats  # (margins, dims)
    loadings: Floats  # (margins, effects)
    keys: Keys  # (effects,) ascending.
    slots: NDArray[np.intp]  # (effects,)
    variances: Floats  # (effects,) before the answers,
    grudges: Floats  # of which this much is for items that keep losing.
    noises: Floats  # (margins,)
    slips: Floats  # (margins,)
    ties: NDArray[np.bool_]  # (margins,)


def gather(layout: Layout | Scaling, history: History, most: int = MOST_CHOICES) -> Evidence:
    layout = layout if isinstance(layout, Layout) else plain_layout(layout)
    choices = [choice for choice in history.choices if choice.answer != Answer.SKIP][-most:]
    compared = [choice for choice in choices if choice.answer != Answer.NEITHER]
    spurned = [(x, c.lines) for c in choices if c.answer == Answer.NEITHER for x in c[:2]]
    spurned = [*spurned, *((item, None) for item in history.rejected)][-MOST_REJECTIONS:]
    for at in [at for at, choice in enumerate(compared) if choice.because][:-MOST_REASONS]:
        compared[at] = compared[at]._replace(because=None)

    parts = [_packed(layout, choice) for choice in compared]
    liked = history.liked[-MOST_LIKES:]
    if spurned:
        winners = [*(winner_first(choice)[0] for choice in compared), *liked]
        if not winners:  # It was shown for meeting the wishes, so they are not what is wrong.
            wished = {wish.column for wish in history.wishes}
            spurned = [(x, tuple({*(lines or layout.names)} - wished)) for x, lines in spurned]
        chosen = _average(layout, winners)
        parts += [of_verdict(layout, *one, chosen, is_liked=False).tobytes() for one in spurned]
    if liked:
        losers = [*(winner_first(choice)[1] for choice in compared), *(x for x, _ in spurned)]
        passed = _average(layout, losers)
        parts += [of_verdict(layout, x, None, passed, is_liked=True).tobytes() for x in liked]
    kind = margin_type(len(layout.feature_owners), len(layout.spreads))
    margins = np.frombuffer(b"".join(parts), kind)

    held = margins["keys"]
    keys = np.array(sorted({0, *held.ravel().tolist()}), np.uint64)  # Key 0 marks an unused slot.
    places = keys.searchsorted(held)
    slots = np.zeros(len(keys), np.intp)
    slots[places] = np.arange(len(layout.spreads))
    cells = places + np.arange(len(margins))[:, None, None] * len(keys)
    loadings = np.bincount(cells.ravel(), margins["loadings"].ravel(), len(margins) * len(keys))

    grudges, streaks, row = np.zeros(len(keys)), _streaks(compared), 0
    for at, part in enumerate(parts):
        streak = REJECTION_STREAK if at < len(parts) - len(liked) else 0
        if at < len(compared):
            streak = streaks.get(winner_first(compared[at])[1].id, 0)
        if streak > CHANCE_LOSSES:
            grudges[places[row, 1, 0]] = MODEL.grudge * (streak - CHANCE_LOSSES) ** 2
        row += len(part) // kind.itemsize
    return Evidence(
        np.ascontiguousarray(margins["difference"]),
        loadings.reshape(len(margins), len(keys))[:, 1:].astype(np.float64),
        keys[1:],
        slots[1:],
        (layout.spreads[slots] ** 2 + grudges)[1:],
        grudges[1:],
        margins["noise"],
        margins["slip"],
        margins["tie"] != 0,
    )


def _average(layout: Layout, items: list[Item]) -> Floats:
    """Of their features. With no items it is 0, which stands for the catalog's average item."""
    features = [layout.features_of(item).features for item in items]
    return np.asarray(np.sum(features, axis=0, dtype=np.float64) / max(len(items), 1))


@lru_cache(maxsize=2048)
def _packed(layout: Layout, choice: Choice) -> bytes:
    """Every tap fits the whole history again, and all but its last answer were seen before."""
    return of_choice(layout, choice).tobytes()


def _streaks(choices: list[Choice]) -> dict[str, int]:
    """How often each item has lost, for no stated reason, since it last won. The columns seldom
    miss much about an item, but may miss a great deal; a streak is the sign of it."""
    streaks: dict[str, int] = {}
    for choice in choices:
        if choice.has_winner:
            winner, loser = winner_first(choice)
            streaks[winner.id] = 0
            streaks[loser.id] = streaks.get(loser.id, 0) + (choice.because is None)
    return streaks
