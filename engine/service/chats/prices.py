"""Which of an item's prices can be believed. A typo must not pass for a sale."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from engine.catalog.model import Catalog, Item
from engine.catalog.per_catalog import per_catalog
from engine.learning.space import Space

DEEPEST_CUT = 0.15  # No sale leaves less of a price than this.


def believable(space: Space, item: Item, prices: Iterable[float | None]) -> set[float]:
    """A price is doubted if it is too good for such an item. Of two that no sale could lie
    between, the one that is further from the catalog's usual price is doubted too."""
    known = [price for price in dict.fromkeys(prices) if price is not None]
    versions = [replace(item, values=item.values | space.catalog.priced(price)) for price in known]
    known = [x for x, odd in zip(known, space.scaling.doubted(versions), strict=True) if not odd]
    usual = _usual_price(space.catalog)
    oddness = {price: abs(math.log(price / usual)) if price > 0 else math.inf for price in known}
    likeliest = min(known, key=oddness.__getitem__, default=0)
    return {x for x in known if min(x, likeliest) >= DEEPEST_CUT * max(x, likeliest)}


@per_catalog
def _usual_price(catalog: Catalog) -> float:
    prices = catalog.cells[catalog.price.name].numbers if catalog.price else np.empty(0)
    return float(np.median(prices[prices > 0])) if (prices > 0).any() else 1.0
