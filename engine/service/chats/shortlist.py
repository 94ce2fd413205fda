"""Work on the list in view: more like an item, two side by side, an item by its name."""

from collections.abc import Sequence

import numpy as np

from engine.catalog import limits, own_columns, wishes
from engine.catalog.limits import Mask
from engine.catalog.model import Column, Item, Role
from engine.catalog.wishes import Wish, Wishes, WishKind
from engine.language.heard import Subject
from engine.learning.insights.ranking import Ranking
from engine.learning.insights.similar import similar
from engine.service.chats.asking import open_card
from engine.service.chats.results import Results, page_of
from engine.service.chats.visit import Visit
from engine.service.records import Listing

MOST_CHANGES = 3  # Offered as buttons under an item.


def in_view(visit: Visit) -> dict[int, int]:
    """The ids of the listings on screen, by their number. Empty under a card."""
    return visit.memory.listed


def meant(visit: Visit, subject: Subject) -> list[int]:
    """The listings that a message is about, the likeliest first. With no name or number, that is
    the one last opened or asked about, or else all that are on screen."""
    listed = in_view(visit)
    if subject.rows:
        on_screen = [x for x in _on_screen(visit) if _row_of(visit, x) in subject.rows]
        return on_screen or [visit.show(x).id for x in page_of(visit, _among(visit, subject.rows))]
    if subject.numbers:
        listed = listed or dict(enumerate(on_card(visit), 1))
        return [listed[number] for number in subject.numbers if number in listed]
    return [visit.memory.focus] if visit.memory.focus else _on_screen(visit)


def numbered(visit: Visit, number: int | None) -> int | None:
    """The listing with this number on screen. With no number, the one last opened or saved."""
    return visit.memory.focus if number is None else in_view(visit).get(number)


def on_card(visit: Visit) -> list[int]:
    card = None if in_view(visit) else open_card(visit)
    return [card.left.id, card.right.id] if card else []


def item_of(visit: Visit, listing_id: int | None) -> Item | None:
    """As it is today, if it is still listed."""
    then = visit.recall(listing_id)
    return then and visit.current(then.item)


def changes_to_offer(visit: Visit, item: Item) -> list[tuple[Column, int]]:
    """The numbers that matter most, each with its better side, in which some item beats this."""
    sides = {WishKind.MORE: 1, WishKind.LESS: -1}
    wished = {wish.column: sides[wish.kind] for wish in visit.wishes if wish.kind in sides}
    found: list[tuple[Column, int]] = []
    for column in visit.leading_columns():
        side = wished.get(column.name, -1 if column.is_price else column.direction)
        offer = side and column.role in limits.RANGE_ROLES and len(found) < MOST_CHANGES
        if offer and (_beyond(visit, item, column, side) & visit.allowed()).any():
            found.append((column, side))
    return found


def like(visit: Visit, item: Item, changes: Wishes, *, alike: bool = True) -> list[Listing]:
    """Items within the limits that differ from this one as asked. If `alike`, in little else."""
    row = visit.catalog.rows[item.id]
    allowed = visit.allowed() & limits.of_same_kind(visit.catalog, row)
    allowed[row] = False
    for change in changes:
        allowed &= _changed(visit, item, change)
    if not allowed.any():
        return []
    ranking = (
        similar(visit.advisor, row, allowed) if alike else Ranking(visit.advisor.scores(), allowed)
    )
    return _listed(visit, ranking)


def ahead(visit: Visit, items: Sequence[Item]) -> int:
    """The position of the one that suits this person best."""
    return int(visit.advisor.scores()[[visit.catalog.rows[item.id] for item in items]].argmax())


def named(visit: Visit, rows: Sequence[int]) -> list[Listing]:
    """Best first, whatever the limits: they were asked for by name."""
    return _listed(visit, _among(visit, rows))


def _among(visit: Visit, rows: Sequence[int]) -> Ranking:
    among = np.zeros(len(visit.catalog), np.bool_)
    among[list(rows)] = True
    return Ranking(visit.advisor.scores(), among)


def _on_screen(visit: Visit) -> list[int]:
    return list(in_view(visit).values()) or on_card(visit)


def _row_of(visit: Visit, listing_id: int) -> int | None:
    then = visit.recall(listing_id)
    return visit.catalog.rows.get(then.item.id) if then else None


def _listed(visit: Visit, ranking: Ranking) -> list[Listing]:
    results = Results(visit)
    return results.on_screen(results.explained(page_of(visit, ranking)))


def _changed(visit: Visit, item: Item, change: Wish) -> Mask:
    column = own_columns.column_named(visit.catalog, change.column)
    if column and change.kind in (WishKind.MORE, WishKind.LESS):
        return _beyond(visit, item, column, 1 if change.kind is WishKind.MORE else -1)
    limit = wishes.as_limit(change, visit.catalog, visit.allowed())
    return limits.allowed(visit.catalog, [limit] if limit else [])


def _beyond(visit: Visit, item: Item, column: Column, side: int) -> Mask:
    """The items that have more (1) or less (-1) of a column than this one."""
    if column.role is Role.CATEGORY:
        cells = visit.catalog.cells[column.name]
        steps = {level: step for step, level in enumerate(column.order)}
        values = np.array([steps.get(level, np.nan) for level in cells.distinct])[cells.codes]
    else:
        values = limits.amounts(visit.catalog, column)
    return np.asarray(side * (values - values[visit.catalog.rows[item.id]]) > 0)
