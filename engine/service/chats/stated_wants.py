"""What a person says they want: limits and wishes, typed or tapped. All of it can be undone."""

from engine.catalog import limits, own_columns, wishes
from engine.catalog.limits import Limit, Limits
from engine.catalog.model import Column, Role
from engine.catalog.wishes import Wish, Wishes, WishKind
from engine.language.heard import Heard
from engine.language.message import read_message
from engine.learning.wants import Wants, applied, changes, changes_kind, with_suggestions
from engine.service.chats.memory import MOST_UNDOS, Reading
from engine.service.chats.narrowing import settle_kind
from engine.service.chats.visit import Visit
from engine.service.shops.demand import note_unmet

MOST_DOUBTS = 4


def hear(visit: Visit, text: str, language: str, asked: Column | None) -> Heard:
    """Applies what was understood, and keeps the doubts to ask about."""
    heard = read_message(
        visit.catalog, text, language, limits=visit.limits, wishes=visit.wishes, asked=asked
    )
    stored = _apply(visit, heard)
    note_unmet(visit, heard)
    unsure = {x.text: tuple(map(_reading, x.options)) for x in heard.doubts[:MOST_DOUBTS]}
    visit.remember(doubts=unsure)
    return stored


def hear_pin(visit: Visit, place: own_columns.Place) -> Heard:
    if not visit.catalog.first(Role.COORDINATES):
        return Heard()
    visit.remember(doubts={})
    nearer = wishes.wish_on(own_columns.distance_to(place), WishKind.LESS)
    return _apply(visit, Heard(wishes=(nearer,)))


def doubts(visit: Visit) -> dict[str, list[Limit | Wish]]:
    """Those still open, by the words that were typed. A refresh may have taken a column away."""
    found = {
        text: [said for x in readings if (said := x.limit or x.wish) and visit.column(said.column)]
        for text, readings in visit.memory.doubts.items()
    }
    return {text: options for text, options in found.items() if len(options) == 2}


def resolve(visit: Visit, text: str, second: bool) -> Heard:
    chosen = doubts(visit)[text][second]
    heard = Heard(limits=(chosen,)) if isinstance(chosen, Limit) else Heard(wishes=(chosen,))
    visit.remember(doubts={x: pair for x, pair in visit.memory.doubts.items() if x != text})
    return _apply(visit, heard)


def tell(visit: Visit, limits: Limits = (), wishes: Wishes = ()) -> None:
    _apply(visit, Heard(limits, wishes))


def lift(visit: Visit, column: str) -> None:
    _change(visit, Wants(limits.without(visit.limits, column), visit.wishes))


def replace_limit(visit: Visit, limit: Limit) -> None:
    """Unlike `tell`, it keeps nothing of the column's earlier limit."""
    tell(visit, (Limit(limit.column), limit))


def withdraw(visit: Visit, wish: Wish) -> None:
    _apply(visit, Heard(withdrawn=(wish,)))


def await_model(visit: Visit, ticket: int, *, is_change: bool) -> None:
    """A message that is with a language model can be undone, even if it has changed nothing yet."""
    earlier = visit.memory.earlier if is_change else (*visit.memory.earlier, visit.packed)
    awaited = (*visit.memory.awaited, ticket)
    visit.remember(earlier=earlier[-MOST_UNDOS:], awaited=awaited[-MOST_UNDOS:])


def suggest(
    visit: Visit, suggestions: Wishes, not_literal: tuple[str, ...], *, joins_last: bool
) -> Wishes:
    """Takes a language model's wishes, and returns those that are new. With `joins_last`, one undo
    takes back both them and the last change, which came from the same message."""
    before, earlier = Wants(visit.limits, visit.wishes), visit.memory.earlier
    fitting = wishes.in_force(suggestions, visit.catalog)  # A refresh may have come between.
    _change(visit, with_suggestions(visit.catalog, before, fitting, not_literal), keeps_card=True)
    if joins_last:
        visit.remember(earlier=earlier[:-1] if earlier[-1:] == (visit.packed,) else earlier)
    return tuple(wish for wish in visit.wishes if wish.need and wish not in before.wishes)


def dismiss(visit: Visit, suggestion: Wish) -> None:
    rest = tuple(wish for wish in visit.wishes if wish != suggestion)
    _change(visit, Wants(visit.limits, rest), keeps_card=True)


def switchable(visit: Visit) -> list[tuple[Limit | Wish, bool]]:
    """The limits, the wishes and a model's suggestions, each with whether it can change sides."""
    hard = [(limit, bool(_softened(visit, limit))) for limit in visit.limits]
    soft = sorted(visit.wishes, key=lambda wish: wish.need)
    return [*hard, *((wish, bool(_hardened(visit, wish))) for wish in soft)]


def _softened(visit: Visit, limit: Limit) -> Wishes:
    """Nothing for a limit that cannot be a wish, such as the kind or a size in stock."""
    column = visit.column(limit.column)
    return wishes.as_wishes(limit, column) if column and not column.is_kind else ()


def soften(visit: Visit, limit: Limit) -> None:
    if soft := _softened(visit, limit):
        tell(visit, (Limit(limit.column),), soft)


def _hardened(visit: Visit, wish: Wish) -> Limit | None:
    return wishes.as_limit(wish, visit.catalog, visit.allowed())


def harden(visit: Visit, wish: Wish) -> None:
    if limit := _hardened(visit, wish):
        _apply(visit, Heard((limit,), withdrawn=(wish,)))


def undo(visit: Visit) -> bool:
    """Takes back the last change, unless there is none or an answer has come since."""
    earlier = visit.memory.earlier
    if not earlier or earlier[-1].answers < len(visit.answers):
        return False
    visit.restore(earlier[-1])
    visit.remember(earlier=earlier[:-1], doubts={}, awaited=())
    visit.course.reconsider()
    if visit.answers:
        settle_kind(visit)
    else:
        visit.course.back_to_opening()
    return True


def _apply(visit: Visit, heard: Heard) -> Heard:
    """Returns it with the limits and wishes as they are now stored."""
    if not heard.changes_wants:
        return heard
    before, said = Wants(visit.limits, visit.wishes), Wants(heard.limits, heard.wishes)
    _change(visit, applied(visit.catalog, before, said, heard.withdrawn))
    return heard._replace(**changes(before, said, Wants(visit.limits, visit.wishes))._asdict())


def _change(visit: Visit, new: Wants, *, keeps_card: bool = False) -> None:
    """With `keeps_card`, a card that is on screen can still be answered."""
    before = visit.packed
    if changes_kind(visit.catalog, visit.limits, new.limits):
        visit.course.start_another_kind()
        visit.remember(listed={}, focus=None, awaited=())
    visit.want(*new)
    if visit.packed != before:
        visit.remember(earlier=(*visit.memory.earlier, before)[-MOST_UNDOS:])
        if not keeps_card:
            visit.course.reconsider()


def _reading(option: Limit | Wish) -> Reading:
    return Reading(limit=option) if isinstance(option, Limit) else Reading(wish=option)
