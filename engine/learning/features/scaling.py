"""From items to the numbers that tastes are learned over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from engine.arrays import Floats, Keys, Rows, Singles, block_diagonal, pack, unpack
from engine.catalog.cells import Mask, constant
from engine.catalog.model import Catalog, Column, Item, Role
from engine.learning.features.levels import Levels, effect_keys, fit_levels
from engine.learning.features.market import Goods, Market
from engine.learning.features.numbers import Numbers, as_number, number_table
from engine.learning.parameters import MODEL

EDITION = 3  # A scaling of an earlier edition still works, but should be fitted again.
MOST_FEATURES = 96
CACHED_ITEMS = 8192
BLOCK = 4096  # Rows encoded at a time, which bounds the temporaries.
SAMPLE = 8192  # Rows that the price regression and the overall scale are fitted on.

_CACHE_LOCK = Lock()  # One for all scalings, since they are pickled and a lock cannot be.


class Encoded(NamedTuple):
    """An item's worth is `features @ weights`, plus one independent effect for each key."""

    features: Singles  # (items, dims), zero for the average item.
    keys: Keys  # (items, slots): the item itself, then each category's rare level, or 0.
    doubted: Mask  # The price is too good to be true, and the features hold a believable one.


@dataclass(frozen=True, eq=False, repr=False)
class Scaling:
    """How a catalog's items become features. It outlives refreshes, and so do weights."""

    attributes: tuple[Column, ...]
    size: int  # The number of items that it was fitted on.
    numbers: Numbers
    levels: tuple[Levels, ...]
    market: Market | None
    centre: Singles
    scatter: Floats  # (dims, dims) the features' covariance over the items, within attributes.
    # A stranger's taste, in units where their utility has a variance of about 1 over the catalog.
    mean: Floats
    covariance: Floats
    spreads: Floats  # (slots,) the standard deviation of an effect.
    variety: Floats  # (slots,) the variance over the items that a spread of 1 would give.
    edition: int = 1

    @staticmethod
    def fit(catalog: Catalog) -> "Scaling":
        if not len(catalog):  # One item with no known values stands in, and sets no scale.
            blank = dict.fromkeys(catalog.cells, constant(None, 1))
            catalog = replace(catalog, ids=[""], titles=[""], cells=blank)
        attributes = _essentials(catalog)
        ordered = [column for column in attributes if column.has_order]
        table = number_table(catalog, ordered)
        numbers = Numbers.fit(ordered, table)
        levels = fit_levels(
            [column for column in attributes if column.role in (Role.CATEGORY, Role.TAGS)],
            catalog.cells,
            len(catalog),
            max(MOST_FEATURES - len(numbers.mean), 0),
        )
        variances = np.array([part.spread**2 for part in levels for _ in part.common])
        # The fewer the columns, the more of an item's appeal they must miss.
        own = (MODEL.unseen / (1 + len(attributes))) ** 0.5
        draft = Scaling(
            attributes,
            len(catalog),
            numbers,
            levels,
            None,
            np.zeros(len(numbers.mean) + len(variances), np.float32),
            np.empty(0),
            np.concatenate([numbers.mean, np.zeros(len(variances))]),
            block_diagonal([numbers.covariance, np.diag(variances)]),
            np.array([own, *(p.spread for p in levels if p.column.role is Role.CATEGORY)]),
            np.empty(0),
            EDITION,
        )
        sample = slice(None, None, len(catalog) // SAMPLE + 1)
        table = table[sample].clip(*numbers.ends)  # One typo must not set the scale for all.
        blocks, keys = draft._levels_of(catalog, sample)
        plain = draft._plain(table, [block[codes] for block, codes in blocks])
        shares = plain[:, len(numbers.mean) :].mean(axis=0)
        draft.mean[len(numbers.mean) :] = MODEL.popular * np.sqrt(variances * shares)
        goods = Goods(table, plain, keys, catalog.titles[sample])
        place = next((at for at, column in enumerate(ordered) if column.is_price), None)
        if place is not None:
            draft = replace(draft, market=Market.fit(place, goods, numbers.sources))
        return draft._normalised(draft._encoded(goods))

    @staticmethod
    def unpack(data: bytes) -> "Scaling":
        return unpack(data, Scaling)

    def pack(self) -> bytes:
        return pack(self)

    @property
    def dims(self) -> int:
        return len(self.mean)

    @property
    def is_current(self) -> bool:
        return self.edition == EDITION

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.attributes)

    @cached_property
    def weight_sizes(self) -> Floats:
        """(dims,) the root mean square of a stranger's weights."""
        return np.sqrt(self.covariance.diagonal() + self.mean**2)

    @cached_property
    def feature_owners(self) -> Floats:
        """(dims, attributes): 1 where the feature comes from the attribute."""
        ordered = [self.numbers.columns[at] for at in self.numbers.sources]
        return self._owners([*ordered, *(part.column for part in self.levels for _ in part.common)])

    @cached_property
    def slot_owners(self) -> Floats:
        """(slots, attributes): the same for effects. An item's own comes from no attribute."""
        categories = [part.column for part in self.levels if part.column.role is Role.CATEGORY]
        return np.vstack([np.zeros(len(self.names)), self._owners(categories)])

    def reads(self, catalog: Catalog) -> bool:
        """Whether the catalog has the same attributes, with the same meanings."""
        return _essentials(catalog) == self.attributes

    def suits(self, catalog: Catalog) -> bool:
        """Whether a refreshed catalog can keep this scaling."""
        outgrown = self.size < 500 and len(catalog) > 4 * self.size
        return (
            self.is_current
            and self.reads(catalog)
            and len(catalog) > 0
            and not outgrown
            and self.numbers.covers(number_table(catalog, self.numbers.columns))
            and all(part.covers(catalog.cells[part.column.name]) for part in self.levels)
        )

    def doubted(self, items: Sequence[Item]) -> Mask:
        """Which of these items' prices are too good to be true."""
        return self.encode(items).doubted

    def encode_catalog(self, catalog: Catalog) -> Encoded:
        table = number_table(catalog, self.numbers.columns)
        blocks, keys = self._levels_of(catalog, slice(None))
        features = np.empty((len(table), self.dims), np.float32)
        doubted = np.empty(len(table), np.bool_)
        for start in range(0, len(table), BLOCK):
            run = slice(start, start + BLOCK)
            plain = self._plain(table[run], [block[codes[run]] for block, codes in blocks])
            goods = Goods(table[run], plain, keys[run], catalog.titles[run])
            features[run], _, doubted[run] = self._encoded(goods)
        return Encoded(features, keys, doubted)

    def repriced(self, catalog: Catalog, before: Encoded, rows: Rows) -> Encoded:
        """Encodes a catalog that differs from `before` only in the numbers of some rows."""
        table = number_table(catalog, self.numbers.columns)[rows]
        common = (before.features[rows] + self.centre)[:, len(self.numbers.mean) :].round()
        titles = [catalog.titles[row] for row in rows.tolist()]
        goods = Goods(table, self._plain(table, [common]), before.keys[rows], titles)
        features, doubted = before.features.copy(), before.doubted.copy()
        features[rows], _, doubted[rows] = self._encoded(goods)
        return Encoded(features, before.keys, doubted)

    def encode(self, items: Sequence[Item]) -> Encoded:
        """Takes any items: gone from the catalog, changed since, or made up (with the id "")."""
        names = list(map(self._cache_key, items))
        try:
            with _CACHE_LOCK:
                records = list(map(self._cache.get, names))
        except TypeError:  # Some values cannot be hashed, such as tags in a list.
            return self._encode_afresh(items)
        if new := [at for at, record in enumerate(records) if record is None]:
            fresh = self._encode_afresh([items[at] for at in new])
            for row, at in enumerate(new):
                records[at] = self.remember(items[at], fresh, row)
        table = np.frombuffer(b"".join(filter(None, records)), self._record)
        return Encoded(table["features"], table["keys"], table["doubted"])

    def remember(self, item: Item, encoded: Encoded, row: int) -> bytes:
        """Caches a row as an item's encoding, which saves `encode` the work. Returns the record."""
        record = b"".join([part[row].tobytes() for part in encoded])
        with _CACHE_LOCK:
            self._cache[self._cache_key(item)] = record
        return record

    def _cache_key(self, item: Item) -> tuple[object, ...]:
        return item.id, item.title, *map(item.values.get, self.names)

    def _encode_afresh(self, items: Sequence[Item]) -> Encoded:
        effects, blocks = [item.id for item in items], []
        for part in self.levels:
            values = [item.values.get(part.column.name) for item in items]
            blocks.append(part.encode(values))
            if part.column.role is Role.CATEGORY:
                effects += part.effects(values)
        keys = effect_keys(effects).reshape(-1, len(items)).T
        columns, titles = self.numbers.columns, [item.title for item in items]
        table = np.array([[as_number(c, x.values.get(c.name)) for c in columns] for x in items])
        return self._encoded(Goods(table, self._plain(table, blocks), keys, titles))

    def _levels_of(
        self, catalog: Catalog, rows: slice
    ) -> tuple[list[tuple[Singles, NDArray[np.int32]]], Keys]:
        """For each of `levels`, its distinct values' features and the rows' codes; and the keys."""
        keys, blocks = [effect_keys(catalog.ids[rows])], []
        for part in self.levels:
            cells = catalog.cells[part.column.name]
            blocks.append((part.encode(cells.distinct), cells.codes[rows]))
            if part.column.role is Role.CATEGORY:
                keys.append(effect_keys(part.effects(cells.distinct))[cells.codes[rows]])
        return blocks, np.column_stack(keys)

    def _plain(self, table: Floats, common: list[Singles]) -> Singles:
        """The features before they are centred, with every price taken at its word."""
        return np.concatenate([self.numbers.encode(table), *common], axis=1)

    def _encoded(self, goods: Goods) -> Encoded:
        """Centres the features, with a believable price in place of a doubted or missing one."""
        features, doubted = goods.features - self.centre, np.zeros(len(goods.table), np.bool_)
        if market := self.market:
            prices, doubted = market.appraise(goods)
            if (changed := prices != goods.table[:, market.place]).any():
                table, numbers = goods.table[changed], slice(len(self.numbers.mean))
                table[:, market.place] = prices[changed]
                features[changed, numbers] = self.numbers.encode(table) - self.centre[numbers]
        return Encoded(features, goods.keys, doubted)

    def _owners(self, columns: list[Column]) -> Floats:
        return np.eye(len(self.names))[[self.names.index(column.name) for column in columns]]

    def _normalised(self, sample: Encoded) -> "Scaling":
        """Centres the features on a sample, and scales a stranger's worths to a variance of 1."""
        centre = sample.features.mean(axis=0)
        centred = sample.features - centre
        scatter = (centred.T @ centred / len(centred)).astype(np.float64)
        variance = np.sum(scatter * (self.covariance + np.outer(self.mean, self.mean)))
        variety = np.array([_variety(slot) for slot in sample.keys.T])
        variance = variance + variety @ self.spreads**2 or 1
        return replace(
            self,
            centre=centre,
            variety=variety,
            scatter=scatter * (self.feature_owners @ self.feature_owners.T),
            mean=self.mean / variance**0.5,
            covariance=self.covariance / variance,
            spreads=self.spreads / variance**0.5,
        )

    @cached_property
    def _cache(self) -> LRUCache[tuple[object, ...], bytes]:
        return LRUCache(CACHED_ITEMS)

    @cached_property
    def _record(self) -> np.dtype[np.void]:
        """One row of `Encoded`. As bytes, many rows are joined much faster than as arrays."""
        shapes = ("f4", (self.dims,)), ("u8", (len(self.spreads),)), "?"
        return np.dtype(list(zip(Encoded._fields, shapes, strict=True)))


def _essentials(catalog: Catalog) -> tuple[Column, ...]:
    """The attributes, less what has no bearing on features."""
    return tuple(
        Column(c.name, c.role, "", c.unit, c.direction, c.order, c.is_price)
        for c in catalog.attributes
    )


def _variety(keys: Keys) -> float:
    shares = np.unique(keys[keys != 0], return_counts=True)[1] / len(keys)
    return float(shares @ (1 - shares))
