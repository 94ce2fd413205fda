"""A history as margins that should be positive, such as a winner's worth less the loser's."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Keys, Rows, Singles
from engine.catalog import own_columns
from engine.learning.features.scaling import Scaling
from engine.learning.history import Answer, Choice, History, winner_first
from engine.learning.layout import FeatureLayout
from engine.learning.parameters import MODEL
from engine.learning.wish_shapes import shape_of

CHANCE_LOSSES = 2  # So many losses in a row are not held against an item itself.
REJECTION_STREAK = 5  # A rejection is held against an item as this many losses are.
# The time of a fit is cubic in the number of margins, so only the latest answers count.
MOST_CHOICES = 160
MOST_REASONS = 24
MOST_REJECTIONS = 40
MOST_LIKES = 20
MOST_SHARED_CHOICES = 40  # When one person is compared with the crowd.

Names = tuple[str, ...]


class Evidence(NamedTuple):
    """Margin i is `differences[i] @ weights + loadings[i] @ effects`."""

    differences: Floats  # (margins, dims)
    loadings: Floats  # (margins, effects)
    keys: Keys  # (effects,) ascending.
    slots: Rows  # (effects,)
    variances: Floats  # (effects,) before the answers.
    grudges: Floats  # (effects,) the part of `variances` that is added for items that keep losing.
    noises: Floats  # (margins,)
    slips: Floats  # (margins,)
    ties: NDArray[np.bool_]  # (margins,)


def gather(layout: FeatureLayout | Scaling, history: History, most: int = MOST_CHOICES) -> Evidence:
    """Every answer is a duel, which gives one margin, or several if it has a reason. A rejected
    item loses a duel to the average winner, and a liked item wins one against the average loser."""
    choices = [choice for choice in history.choices if choice.answer != Answer.SKIP][-most:]
    compared = [choice for choice in choices if choice.answer != Answer.NEITHER]
    for at in [at for at, choice in enumerate(compared) if choice.because][:-MOST_REASONS]:
        compared[at] = compared[at]._replace(because=None)
    liked, names = history.liked[-MOST_LIKES:], layout.names
    spurned = [(x, c.lines) for c in choices if c.answer == Answer.NEITHER for x in c[:2]]
    spurned = [*spurned, *((item, None) for item in history.rejected)][-MOST_REJECTIONS:]
    if spurned and not (compared or liked):
        # These items were shown for meeting the wishes, so the wished columns are not at fault.
        wished = {wish.column for wish in history.wishes}
        spurned = [(item, tuple({*(lines or names)} - wished)) for item, lines in spurned]

    pairs = [winner_first(choice) for choice in compared]
    winners = [*(winner for winner, _ in pairs), *liked]
    losers = [*(loser for _, loser in pairs), *(item for item, _ in spurned)]
    features, item_keys, _ = layout.encode(winners + losers)
    keys = np.array(sorted({0, *item_keys.ravel().tolist()}), np.uint64)  # 0 is an unused slot.
    places = keys.searchsorted(item_keys)
    slots = np.zeros(len(keys), np.intp)
    slots[places] = np.arange(len(layout.spreads))
    differences, sides = _duels(features, places, len(winners), len(pairs))

    margins = [
        _counted(names, c.lines, c.because, c.offered) if c.has_winner else _counted(names, c.lines)
        for c in compared
    ]
    margins += [_counted(names, lines) for _, lines in spurned]
    margins += [_counted(names, None) for _ in liked]
    counted = np.concatenate([np.empty((0, len(names))), *margins])
    duels = np.array([at for at, rows in enumerate(margins) for _ in range(len(rows))], np.intp)
    is_reason = duels.searchsorted(duels) != np.arange(len(duels))  # All but each duel's first.

    in_slots = counted @ layout.slot_owners.T
    in_slots[:, 0] = ~is_reason  # The title and the photo are always shown, and are never a reason.
    loadings, rows = np.zeros((len(duels), len(keys))), np.arange(len(duels))[:, None]
    loadings[rows, sides[0, duels]] = in_slots
    loadings[rows, sides[1, duels]] -= in_slots

    grudges, streaks = np.zeros(len(keys)), _streaks(compared)
    for at, loser in enumerate(losers):
        streak = streaks.get(loser.id, 0) if at < len(pairs) else REJECTION_STREAK
        if streak > CHANCE_LOSSES:
            grudges[sides[1, at, 0]] = MODEL.grudge * (streak - CHANCE_LOSSES) ** 2

    alone = len(spurned) + len(liked)
    noises = np.array([MODEL.noise] * len(pairs) + [MODEL.rejection_noise] * alone)
    ties = np.array([c.answer == Answer.SAME for c in compared] + [False] * alone, np.bool_)
    return Evidence(
        counted @ layout.feature_owners.T * differences[duels],
        loadings[:, 1:].copy(),
        keys[1:],
        slots[1:],
        (layout.spreads[slots] ** 2 + grudges)[1:],
        grudges[1:],
        np.where(is_reason, MODEL.reason_noise, noises[duels]),
        np.where(is_reason, MODEL.reason_slip, MODEL.slip),
        ties[duels],
    )


def shared_evidence(scaling: Scaling, history: History, plain: Evidence | None = None) -> Evidence:
    """What a history says of the features that everyone shares, for comparing it with others'.

    After the answers comes a margin for each wish: the slope of the taste along the wished shape.
    `plain` is the answers' evidence in those features, if the caller has it already.
    """
    evidence = plain or gather(scaling, history, MOST_SHARED_CHOICES)
    if not history.wishes:
        return evidence
    columns = dict(zip(scaling.names, scaling.attributes, strict=True))
    said = (x for x in history.wishes if x.column in columns and not x.need)  # Not a model's.
    shapes = [shape_of(scaling, columns[wish.column], wish) for wish in said]
    # A shape with bends is about one value or bound, which the shared features cannot hold.
    wished = [np.asarray(shape.weights) for shape in shapes if shape and not shape.bends]
    slopes = [
        w @ scaling.scatter / size**0.5 for w in wished if (size := w @ scaling.scatter @ w) > 0
    ]
    has_own = any(own_columns.named(wish.column) for wish in history.wishes)
    count = len(slopes)
    return evidence._replace(
        differences=np.vstack([evidence.differences, *slopes]),
        loadings=np.vstack([evidence.loadings, np.zeros((count, len(evidence.keys)))]),
        # A person's own columns, which nobody shares, count as noise. A wish counts as a reason.
        noises=np.append(evidence.noises + MODEL.noise * has_own, [MODEL.reason_noise] * count),
        slips=np.append(evidence.slips, [MODEL.reason_slip] * count),
        ties=np.append(evidence.ties, np.zeros(count, np.bool_)),
    )


@lru_cache(maxsize=1024)
def _shown(names: Names, lines: Names | None) -> Floats:
    """1 for each name that is among a card's lines. No lines stand for all of them."""
    return np.array([lines is None or name in lines for name in names], np.float64)


@lru_cache(maxsize=4096)
def _counted(
    names: Names, lines: Names | None, because: str | None = None, offered: Names = ()
) -> Floats:
    """(margins, columns): how much each column counts in each of an answer's margins.

    The first margin is over the lines shown. A reason adds that its line spoke for the winner,
    and that it did so more than each other line that had a button.
    """
    counted = [_shown(names, lines)]
    if because in names:
        reason = _shown(names, (because,))
        rivals = [name for name in offered if name != because and name in names]
        counted += [reason, *(reason - _shown(names, (name,)) for name in rivals)]
    return np.array(counted)


def _duels(
    features: Singles, places: Rows, winners: int, pairs: int
) -> tuple[NDArray[np.floating], Rows]:
    """The winner's features less the loser's, and the (2, duels, slots) places of their effects.

    The arrays have rows for the winners and then for the losers, and the first `pairs` of each met
    one another. The duels are those pairs, then the other losers', then the other winners'.
    """
    won, lost = features[:winners], features[winners:]
    differences: list[NDArray[np.floating]] = [won[:pairs] - lost[:pairs]]
    if len(features) > 2 * pairs:
        differences += [_average(won) - lost[pairs:], won[pairs:] - _average(lost)]
    sides = np.zeros((2, len(features) - pairs, places.shape[1]), np.intp)  # An average has none.
    sides[0, :pairs], sides[0, len(lost) :] = places[:pairs], places[pairs:winners]
    sides[1, : len(lost)] = places[winners:]
    return np.concatenate(differences), sides


def _average(features: Singles) -> Floats:
    """With no items it is 0, which stands for the catalog's average item."""
    return np.asarray(features.sum(axis=0, dtype=np.float64) / max(len(features), 1))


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
