"""Items that are like one which a person has in mind, and good for them."""

import numpy as np
from numpy.typing import NDArray

from engine.catalog.limits import Mask
from engine.catalog.model import Column
from engine.learning.advisor import Advisor
from engine.learning.features.scaling import BLOCK
from engine.learning.insights.ranking import Ranking
from engine.learning.space import Space

# What being unlike costs. A distance is how far apart a stranger's worths for two items usually
# are, so hardly any gain pays for three times that.
UNLIKE = 3.0


def similar(advisor: Advisor, row: int, allowed: Mask) -> Ranking:
    """Ranks the other allowed items by their scores, less a cost for being unlike this row."""
    others = allowed.copy()
    others[row] = False
    return Ranking(advisor.scores() - UNLIKE * distances(advisor.space, row), others)


def distances(space: Space, row: int, but_for: Column | None = None) -> NDArray[np.floating]:
    """The distance from every item to this one, in all columns except `but_for`."""
    scaling = space.scaling
    sizes = (scaling.weight_sizes**2).astype(np.float32)
    if but_for:
        sizes[scaling.feature_owners[:, scaling.names.index(but_for.name)] > 0] = 0
    blocks = np.array_split(space.features, len(space.features) // BLOCK + 1)
    squares = np.concatenate([(block - space.features[row]) ** 2 @ sizes for block in blocks])
    levels, its = space.keys[:, 1:], space.keys[row, 1:]
    rare = (levels != its) * ((levels != 0) + (its != 0).astype(np.float32))
    return np.asarray(np.sqrt(squares + rare @ scaling.spreads[1:] ** 2))
