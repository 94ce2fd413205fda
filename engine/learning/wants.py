"""How something newly said changes a person's limits and wishes. The later statement stands.

The bot and `Learner` both apply what they hear with `applied`, and report it with `changes`.
"""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from engine.catalog import limits, own_columns, wishes
from engine.catalog.limits import Limit, Limits
from engine.catalog.model import Catalog
from engine.catalog.wishes import Wish, Wishes, WishKind
from engine.catalog.word_index import stems_of
from engine.learning.own_features import measured

MOST_SUGGESTED = 12


class Wants(NamedTuple):
    limits: Limits = ()
    wishes: Wishes = ()


def applied(catalog: Catalog, before: Wants, said: Wants, withdrawn: Wishes = ()) -> Wants:
    """First clears away whatever the new statements contradict, and then adds them."""
    hard, soft = _for_kind(catalog, before, said.limits)
    for wish in withdrawn:
        soft = _without(soft, wish)
    for limit in said.limits:
        soft = _wishes_beside(limit, soft, limits.on(hard, limit.column))
    for wish in said.wishes:
        if not (catalog.kind and wish.column == catalog.kind.name):
            hard = tuple(x for old in hard if not (x := _making_room(old, wish)).lifts)
    hard = reduce(limits.with_limit, said.limits, hard)
    soft = reduce(wishes.with_wish, said.wishes, soft)
    return Wants(hard, tuple(x if x in before.wishes else measured(catalog, x) for x in soft))


def with_suggestions(
    catalog: Catalog, before: Wants, suggestions: Wishes, not_literal: tuple[str, ...] = ()
) -> Wants:
    """Adds a language model's wishes. They never displace a person's own, on one column or past the
    cap on wishes. They do replace its earlier ones on a column, and its earlier verdicts."""

    def topic(wish: Wish) -> str:
        return "" if own_columns.verdicts(wish.column) else wish.column

    own = tuple(wish for wish in before.wishes if not wish.need)
    taken = {x.column for x in own} | {x.column for x in before.limits}
    new = reduce(wishes.with_wish, (x for x in suggestions if x.column not in taken), Wishes())
    if not new:
        return before
    earlier = [x for x in before.wishes if x.need and topic(x) not in map(topic, new)]
    suggested = [*earlier, *(measured(catalog, wish) for wish in new)][-MOST_SUGGESTED:]
    own = wishes.without_words(own, not_literal)
    own = tuple(x if x in before.wishes else measured(catalog, x) for x in own)
    return Wants(before.limits, (*suggested, *own)[-wishes.MOST_WISHES :])


def changes(before: Wants, said: Wants, after: Wants) -> Wants:
    """What now stands, for each column that was spoken of or has changed. A limit that has gone
    is one that asks for nothing."""
    changed = [old.column for old in before.limits if old not in after.limits]
    columns = dict.fromkeys([*(limit.column for limit in said.limits), *changed])
    spoken = {(wish.column, wish.kind) for wish in said.wishes}
    return Wants(
        tuple(limits.on(after.limits, column) or Limit(column) for column in columns),
        tuple(x for x in after.wishes if x not in before.wishes or (x.column, x.kind) in spoken),
    )


def changes_kind(catalog: Catalog, old: Limits, new: Limits) -> bool:
    name = catalog.kind.name if catalog.kind else ""
    was, now = limits.on(old, name), limits.on(new, name)
    return bool(was and now and now.wanted and set(was.wanted).isdisjoint(now.wanted))


def _for_kind(catalog: Catalog, before: Wants, new: Limits) -> Wants:
    """Another kind of product drops words, suggestions, and the limits that it cannot meet."""
    if not (catalog.kind and changes_kind(catalog, before.limits, new)):
        return before
    kind = [limit for limit in new if limit.column == catalog.kind.name]
    return Wants(
        tuple(x for x in before.limits if limits.allowed(catalog, [*kind, x]).any()),
        tuple(x for x in before.wishes if not (x.need or own_columns.is_about_words(x.column))),
    )


def _without(soft: Wishes, gone: Wish) -> Wishes:
    if words := own_columns.searched(gone.column):
        return wishes.without_words(soft, words)
    kept = []
    for wish in soft:
        if (wish.column, wish.kind) != (gone.column, gone.kind):
            kept.append(wish)
        elif rest := tuple(level for level in wish.levels if level not in gone.levels):
            kept.append(replace(wish, levels=rest))
    return tuple(kept)


def _wishes_beside(limit: Limit, soft: Wishes, replaced: Limit | None) -> Wishes:
    """The earlier wishes that a new limit leaves standing."""
    if word := own_columns.word_of(limit.column):
        return wishes.without_words(soft, [word])
    for wish in [wish for wish in soft if wish.column == limit.column]:
        # A bare "3 bedrooms" is a limit and a wish, which come and go together.
        is_twin = replaced and replaced.low and replaced.low.value == wish.value
        if wish.levels:
            soft = _without(soft, replace(wish, levels=_contradicted(limit, wish)))
        elif is_twin or wish.kind is WishKind.WITHIN or _making_room(limit, wish) != limit:
            soft = _without(soft, wish)
    return soft


def _making_room(limit: Limit, wish: Wish) -> Limit:
    """What is left of an earlier limit beside a new wish."""
    if (word := own_columns.word_of(limit.column)) and limit.wanted == (False,):
        asked = stems_of(" ".join(own_columns.searched(wish.column)))
        return Limit(limit.column) if set(stems_of(word)) <= set(asked) else limit
    if wish.column != limit.column:
        return limit
    if levels := _contradicted(limit, wish):
        is_elsewhere = wish.kind is WishKind.LIKE and levels == wish.levels and not limit.every
        wanted = () if is_elsewhere else tuple(x for x in limit.wanted if x not in levels)
        return replace(
            limit, wanted=wanted, unwanted=tuple(x for x in limit.unwanted if x not in levels)
        )
    aims = [aim for aim in (wish.value, wish.low, wish.high) if aim is not None]
    low = None if limit.low and any(aim < limit.low.value for aim in aims) else limit.low
    high = None if limit.high and any(aim > limit.high.value for aim in aims) else limit.high
    return limit if (low, high) == (limit.low, limit.high) else Limit(limit.column)


def _contradicted(limit: Limit, wish: Wish) -> tuple[str | bool, ...]:
    """The wish's levels that it likes though the limit shuts them out, or the other way round."""
    if wish.kind is WishKind.DISLIKE:
        return tuple(level for level in wish.levels if level in limit.wanted)
    only = () if limit.every else limit.wanted
    return tuple(x for x in wish.levels if x in limit.unwanted or (only and x not in only))
