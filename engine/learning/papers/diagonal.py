"""Guo and Sanner's belief (sections 2 and 3): an independent Gaussian for each attribute choice.

An item is a row of choice numbers, one for each attribute, and its utility is their sum.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_ndtr, ndtr

from engine.arrays import Floats, Rows
from engine.learning.history import Answer
from engine.native.losses import losses_after

Choices = NDArray[np.int32]

OUTCOMES = (Answer.LEFT, Answer.RIGHT, Answer.SAME)
UNINFORMED_CHANCES = np.array([0.45, 0.45, 0.1])


class Diagonal(NamedTuple):
    means: Floats
    variances: Floats
    beta: float = 1.0  # The noise in each choice's worth as an answer is given.
    draw_margin: float = 10.0  # Both defaults are the paper's.

    def utilities(self, items: Choices) -> tuple[Floats, Floats]:
        """Each item's mean and variance."""
        return self.means[items].sum(axis=-1), self.variances[items].sum(axis=-1)

    def updated(self, left: Choices, right: Choices, answer: Answer) -> "Diagonal":
        """TrueSkill's update for two teams, without the choices that both items share."""
        differ = left != right
        if answer not in OUTCOMES or not differ.any():  # To the paper, "neither" is a skip.
            return self
        steps, shrinks = self._corrections(*self._difference(left, right))
        outcome = OUTCOMES.index(answer)
        means, variances = self.means.copy(), self.variances.copy()
        for team, sign in ((left[differ], 1), (right[differ], -1)):
            means[team] += sign * steps[outcome] * variances[team]
            variances[team] -= shrinks[outcome] * variances[team] ** 2
        return self._replace(means=means, variances=variances)

    def losses_after(
        self, items: Choices, pairs: Rows, informed: bool, as_printed: bool = False
    ) -> Floats:
        """For each pair of unequal rows of `items`, the maximum expected loss that its answer is
        expected to leave. EVOI (equation 10) is the present loss less this.

        As printed, equation 8 is the negative of the loss, which turns the maximum into a minimum.
        """
        mean, variance, players = self._difference(items[pairs[:, 0]], items[pairs[:, 1]])
        steps, shrinks = self._corrections(mean, variance, players)
        losses = losses_after(items, self.means, self.variances, pairs, steps, shrinks, as_printed)
        if not informed:
            return np.asarray(losses @ UNINFORMED_CHANCES)
        left, right = ndtr((np.array([mean, -mean]) - self.draw_margin) / np.sqrt(variance))
        return np.asarray((losses * np.column_stack([left, right, 1 - left - right])).sum(axis=1))

    def _difference(self, left: Choices, right: Choices) -> tuple[Floats, Floats, Rows]:
        """The mean and variance of left's utility less right's, and how many choices take part."""
        differ = left != right
        mean = (self.means[left] - self.means[right]).sum(axis=-1)
        variance = ((self.variances[left] + self.variances[right]) * differ).sum(axis=-1)
        return mean, variance, 2 * differ.sum(axis=-1)

    def _corrections(self, mean: Floats, variance: Floats, players: Rows) -> tuple[Floats, Floats]:
        """Moment matching for each of OUTCOMES, on the last axis. A left choice's mean gains its
        variance times the step, and every choice's variance loses its square times the shrink."""
        spread = np.sqrt(variance + players * self.beta**2)
        lead, margin = mean / spread, self.draw_margin / spread

        z = np.array([lead - margin, -lead - margin])
        v_win = np.exp(_log_pdf(z) - log_ndtr(z))
        w_win = v_win * (v_win + z)

        # Mirrored into the lower tail, where the mass between the margins does not cancel to 0.
        upper, lower = margin - np.abs(lead), -margin - np.abs(lead)
        log_upper = log_ndtr(upper)
        log_mass = log_upper + np.log(-np.expm1(log_ndtr(lower) - log_upper))
        at_upper, at_lower = np.exp(_log_pdf(upper) - log_mass), np.exp(_log_pdf(lower) - log_mass)
        v_draw = (at_lower - at_upper) * np.sign(lead)
        w_draw = v_draw**2 + upper * at_upper - lower * at_lower

        steps = np.array([v_win[0], -v_win[1], v_draw]) / spread
        return steps.T, (np.array([*w_win, w_draw]) / spread**2).T


def expected_losses(means: Floats, variances: Floats) -> Floats:
    """What each item might be better by than the best one's mean: equation 8, sign corrected."""
    spreads = np.sqrt(variances)
    z = (means - means.max()) / spreads
    return np.asarray(spreads * (z * ndtr(z) + np.exp(_log_pdf(z))))


def _log_pdf(z: Floats) -> Floats:
    return np.asarray(-(z**2 + np.log(2 * np.pi)) / 2)
