"""The opening steps, then one question after another."""

from bot.buttons import Act, button, key
from bot.handlers import results
from bot.handlers.common import LIMIT_PROMPT, leading_columns, settle_kind
from bot.turn import Turn
from bot.views import cards, general, opening
from bot.views.text import cut
from engine.catalog import limits
from engine.catalog.limits import Limit
from engine.catalog.model import Role
from engine.service import asking
from engine.service.visit import Visit
from engine.store.sessions import Stage


def proceed(turn: Turn, visit: Visit, note: str | None = None, *, insist: bool = False) -> None:
    """Shows whatever comes next: an opening step, a question or the results.

    With `insist` it is a question, if there is one.
    """
    if visit.session.stage == Stage.OPENING:
        if not insist and (_ask_kind(turn, visit, note) or _ask_budget(turn, visit, note)):
            return
        visit.move_to(Stage.ASKING)
    card = asking.ask(visit, turn.services.picking)
    finished = visit.answers and (asking.progress(visit) >= 1 or not (card or visit.limits))
    if visit.session.stage == Stage.ASKING and finished:
        visit.move_to(Stage.RESULTS)
    if visit.session.stage == Stage.RESULTS and insist:
        visit.move_to(Stage.EXTRA)
    if card is None:
        results.show_top(
            turn,
            visit,
            note=turn.words("no-question-within" if visit.limits else "no-question-left"),
            can_ask=False,
        )
    elif visit.session.stage == Stage.RESULTS:
        settled = visit.session.settled >= 1
        results.show_top(
            turn, visit, note=turn.words("results-settled" if settled else "results-ready")
        )
    else:
        screen = cards.question(
            turn.words,
            visit.stock.entry.id,
            card,
            leading_columns(visit),
            number=len(visit.answers) + 1,
            progress=asking.progress(visit),
            with_photos=visit.catalog.first(Role.PHOTO) is not None,
            note=note,
        )
        turn.show(screen)


async def next_question(turn: Turn, visit: Visit) -> None:
    kind = settle_kind(visit)
    proceed(turn, visit, kind and turn.words("kind-chosen", kind=cut(kind, 40)), insist=True)


async def choose_kind(turn: Turn, visit: Visit, kind_key: int) -> None:
    if column := visit.catalog.kind:
        wanted = tuple(
            kind for kind in limits.levels(visit.catalog, column) if key(kind) == kind_key
        )
        if wanted:
            visit.set_limits(limits.with_limit(visit.limits, Limit(column.name, wanted=wanted)))
    proceed(turn, visit)


async def answer(turn: Turn, visit: Visit, question: int, position: int) -> None:
    counted = position in range(len(cards.ANSWERS)) and asking.answer(
        visit, question, cards.ANSWERS[position]
    )
    double_tap = visit.answers and visit.answers[-1].question == question
    if not counted and not double_tap:
        turn.toast("toast-old-card")
    proceed(turn, visit)


async def undo(turn: Turn, visit: Visit, question: int | None = None) -> None:
    """The button names its card, so that a double tap undoes only one answer."""
    if question not in (None, visit.session.question):
        proceed(turn, visit)
    elif asking.undo(visit, turn.services.picking):
        proceed(turn, visit, turn.words("undone"), insist=True)
    else:
        proceed(turn, visit, turn.words("nothing-to-undo"))


async def reset(turn: Turn, visit: Visit) -> None:
    words, entry = turn.words, visit.stock.entry
    if turn.event.command:
        yes = button(words.plain("button-yes-reset"), Act.RESET, entry.id)
        turn.show(general.confirmation(words, words("reset-ask", name=entry.name), yes))
    else:
        visit.reset()
        proceed(turn, visit, words("reset-done"))


def _ask_kind(turn: Turn, visit: Visit, note: str | None) -> bool:
    column, kinds = visit.catalog.kind, asking.kinds(visit)
    if column is None or len(kinds) < 2 or limits.on(visit.limits, column.name):
        return False
    turn.show(opening.kinds(turn.words, visit.stock.entry.id, kinds, note))
    return True


def _ask_budget(turn: Turn, visit: Visit, note: str | None) -> bool:
    price = visit.catalog.price
    if price is None or limits.on(visit.limits, price.name) or visit.allowed().sum() < 3:
        return False
    amounts = limits.suggestions(visit.catalog, price, visit.allowed())
    if len(amounts) < 2:
        return False
    turn.chat = turn.chat._replace(prompt=LIMIT_PROMPT + price.name)
    turn.show(opening.budget(turn.words, visit.stock.entry.id, price, amounts, note))
    return True
