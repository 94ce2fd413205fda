"""What is believed of one person's taste: a pure function of a prior and their history."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, Keys, Singles
from engine.catalog.model import Item
from engine.learning.evidence import MOST_SHARED_CHOICES, Evidence, gather
from engine.learning.features.levels import look_up
from engine.learning.history import History
from engine.learning.layout import FeatureLayout
from engine.learning.parameters import MODEL
from engine.learning.personal_prior import personal_prior
from engine.learning.prior import Prior
from engine.learning.space import Space
from engine.learning.stored_bends import add_stored_bends, pack_bends
from engine.native.fit import Posterior
from engine.native.pick import Gaussian
from engine.native.scores import add_effects

_WEIGHT = np.dtype("<f4")
_EFFECT = np.dtype([("key", "<u8"), ("mean", "<f4")])


class StoredBelief(NamedTuple):
    mean: bytes  # A float32 for each of the catalog's features.
    effects: bytes  # A 64-bit key and a float32 for each.
    sites: bytes  # Two float32 for each margin.
    own: bytes = b""  # The person's own features, with their weights: see `stored_bends`.


@dataclass(frozen=True, eq=False, repr=False)
class Belief:
    prior: Prior
    layout: FeatureLayout
    evidence: Evidence
    fitted: Posterior
    # The evidence's keys and mean effects, then the prior's. A key in both has the sum of the two.
    keys: Keys
    effects: Floats

    @property
    def mean(self) -> Floats:
        """The mean weights of the catalog's features, and then of the person's own."""
        return self.fitted.mean

    @property
    def covariance(self) -> Floats:
        return self.fitted.covariance

    def pack(self) -> StoredBelief:
        effects = np.empty(len(self.effects), _EFFECT)
        effects["key"], effects["mean"] = self.keys, self.effects
        weights, dims = self.mean.astype(_WEIGHT), self.prior.scaling.dims
        shared, own = weights[:dims], weights[dims:]
        return StoredBelief(
            shared.tobytes(),
            effects.tobytes(),
            self.fitted.sites.astype(_WEIGHT).tobytes(),
            pack_bends(self.layout.bends, own),
        )

    def scores(self, space: Space, rows: ArrayLike | None = None) -> Singles:
        """Each item's expected worth; the average item has about 0, and the spread is about 1."""
        stored = self.pack()
        scores = score_stored(space, [stored.mean], [stored.effects], rows, [stored.own])
        return scores.ravel()

    def means(self, items: Sequence[Item]) -> Floats:
        features, keys, _ = self.layout.encode(items)
        means: Floats = features @ self.mean + self.effects_of(keys).sum(axis=1)
        return means

    def parts(self, items: Sequence[Item]) -> Floats:
        """(items, columns): what each of `layout.names` adds to an item's mean. The rest of the
        mean is the item's own effect."""
        layout = self.layout
        features, keys, _ = layout.encode(items)
        effects = self.effects_of(keys)
        parts: Floats = features * self.mean @ layout.feature_owners + effects @ layout.slot_owners
        return parts

    def importance(self) -> Floats:
        """For each of `layout.names`, the expected spread of its part over the catalog."""
        layout = self.layout
        squares = (layout.scatter * self.covariance).sum(axis=1)
        squares += layout.scatter @ self.mean * self.mean
        rare = layout.scaling.variety * self.fitted.slot_variances @ layout.slot_owners
        importance: Floats = np.sqrt(np.maximum(squares @ layout.feature_owners + rare, 0))
        return importance

    def joint(self, items: Sequence[Item]) -> tuple[Floats, Floats]:
        """The mean (items,) and covariance (items, items) of any items' worths."""
        evidence, fitted = self.evidence, self.fitted
        features, keys, _ = self.layout.encode(items)
        loadings = (keys[:, :, None] == evidence.keys).sum(axis=1)
        covariance = features @ self.covariance @ features.T
        for slot, variance in zip(keys.T, fitted.slot_variances, strict=True):
            covariance += variance * ((slot[:, None] == slot) & (slot != 0))
        covariance += (loadings * evidence.grudges) @ loadings.T
        by_weights = features @ fitted.reach.T
        variances = fitted.slot_variances[evidence.slots] + evidence.grudges
        by_effects = (loadings * variances) @ evidence.loadings.T
        learned = (by_weights + by_effects / 2) @ fitted.grip @ by_effects.T
        return self.means(items), covariance - learned - learned.T

    def gaussian(self) -> Gaussian:
        """The weights' exact covariance, and each effect's variance apart from the rest."""
        fitted, changes = self.fitted, np.zeros((2, len(self.keys)))
        changes[0], changes[1, : len(self.evidence.keys)] = self.effects, fitted.effects[1]
        return Gaussian(
            self.mean,
            self.covariance,
            fitted.slot_variances,
            self.keys,
            changes,
            MODEL.noise,
            MODEL.planned_slip,
        )

    def effects_of(self, keys: Keys) -> Floats:
        own = look_up(self.evidence.keys, self.effects, keys)
        return own + look_up(self.prior.keys, self.prior.effects, keys)


def fit(prior: Prior, history: History) -> Belief:
    is_short = len(history.choices) <= MOST_SHARED_CHOICES
    plain = gather(prior.scaling, history) if is_short and prior.is_of_crowd else None
    prior = prior.suited_to(history, plain)
    expected = personal_prior(prior, history.wishes)
    layout = expected.layout
    evidence = plain if plain and not (layout.own or layout.bends) else gather(layout, history)
    offsets = evidence.loadings @ look_up(prior.keys, prior.effects, evidence.keys)
    fitted = expected.mixture.fit(
        evidence.differences,
        evidence.loadings,
        evidence.slots,
        evidence.grudges,
        offsets,
        evidence.noises,
        evidence.slips,
        evidence.ties,
    )
    if (at := expected.price_feature) is not None and fitted.mean[at] > 0:
        # Someone who asked for a low price and takes dearer items does not mind the price. Were
        # that taken for a liking, the dearest item of all would come first.
        along = fitted.covariance[at] / fitted.covariance[at, at]
        fitted = fitted._replace(mean=fitted.mean - fitted.mean[at] * along)
    keys = np.concatenate([evidence.keys, prior.keys])
    effects = np.concatenate([fitted.effects[0], prior.effects])
    return Belief(prior, layout, evidence, fitted, keys, effects)


def score_stored(
    space: Space,
    means: Sequence[bytes],
    effects: Sequence[bytes],
    rows: ArrayLike | None = None,
    own: Sequence[bytes] = (),
) -> Singles:
    """(chats, rows) scores, from the stored beliefs of chats that share the space's scaling."""
    weights = np.frombuffer(b"".join(means), _WEIGHT).reshape(len(means), space.scaling.dims)
    scores: Singles = weights @ space.features.T
    stored = np.frombuffer(b"".join(effects), _EFFECT)
    lengths = np.fromiter(map(len, effects), np.intp, len(effects)) // _EFFECT.itemsize
    add_effects(scores, space.keys, stored["key"], stored["mean"], lengths)
    add_stored_bends(scores, space, own)
    return scores if rows is None else scores[:, np.asarray(rows, np.intp)]
