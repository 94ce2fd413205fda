"""The ids that one source's listings get in the whole, and what passes from old ids to new."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from secrets import token_hex
from typing import NamedTuple

from engine.catalog import offers
from engine.catalog.links import without_tracking
from engine.catalog.model import Catalog, Item
from engine.importer.identity import is_lasting
from engine.service.catalogs.recognising import Recognised
from engine.store import renaming
from engine.store.database import Connection
from engine.store.renaming import Half


class Move(NamedTuple):
    """A listing that belongs to another item than before."""

    source: str
    old: str
    new: str


def item_ids(
    own: Sequence[str],
    past: Recognised,
    twins: Sequence[str | None],
    others: Collection[str],
    used_before: Callable[[Collection[str]], Iterable[str]],
) -> list[str]:
    """A listing takes its twin's id, or keeps the one that it had. Otherwise it gets its `own`,
    unless that means another item, among the `others` or in the past."""
    ids = [
        twin or (None if was in others or row in past.relisted else was)
        for row, (twin, was) in enumerate(zip(twins, past.former, strict=True))
    ]
    fresh = [row for row, item in enumerate(ids) if item is None]
    if not fresh:
        return list(filter(None, ids))
    taken = {*others, *filter(None, ids), *(x.item_id for x in past.departures)}
    taken |= set(used_before([own[row] for row in fresh])) - {
        own[row] for row in fresh if past.former[row] == own[row]
    }
    # A site that numbers its rows uses an id over and over, so counting its uses would be slow.
    wanted = [f"{own[row]}-{token_hex(3)}" if own[row] in taken else own[row] for row in fresh]
    named = dict(zip(fresh, wanted, strict=True))
    return [item or named[row] for row, item in enumerate(ids)]


def moves_of(source: str, past: Recognised, ids: Sequence[str]) -> list[Move]:
    pairs = zip(past.former, ids, strict=True)
    return [Move(source, old, new) for old, new in pairs if old not in (None, new) and old]


def pass_on(
    db: Connection, catalog: int, old: Catalog, new: Catalog, moves: Sequence[Move]
) -> None:
    """In the transaction that publishes `new`."""
    parted = [move for move in moves if move.old in new.rows]
    if parted:
        renaming.split(db, catalog, {move.old: _halves(old, new, move) for move in parted})
    if renamed := {move.old: move.new for move in moves if move.old not in new.rows}:
        renaming.rename(db, catalog, renamed)


def _halves(old: Catalog, new: Catalog, move: Move) -> tuple[Half, Half]:
    before = offers.of_row(old, old.rows[move.old]) if move.old in old.rows else []

    def half(item_id: str, has_left: bool) -> Half:
        prices = (x.price for x in before if (x.source == move.source) == has_left)
        return Half(item_id, next(prices, None), partial(_is_as_seen, new, new.rows[item_id]))

    return half(move.old, False), half(move.new, True)


def _is_as_seen(catalog: Catalog, row: int, seen: Item) -> bool:
    """It has the link that the person was shown, or else all that they were shown."""
    links = {without_tracking(x.link) for x in offers.of_row(catalog, row) if x.link}
    if seen.link and without_tracking(seen.link) in links:
        return True
    item = catalog.item(row)
    names = [c.name for c in (*catalog.facts, *catalog.texts) if is_lasting(c) and seen.link]
    pairs = ((seen.values.get(name), item.values[name]) for name in names)
    return item.title == seen.title and all(a == b or None in (a, b) for a, b in pairs)
