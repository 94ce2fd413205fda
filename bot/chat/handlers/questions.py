"""The opening steps, then one question after another."""

from dataclasses import replace

from bot.chat.buttons import Act, key
from bot.chat.context import Context
from bot.chat.handlers import alerts, results
from bot.chat.handlers.general import LIMIT_PROMPT
from bot.chat.handlers.groups.board import finished_note
from bot.chat.views import cards, general, opening
from bot.chat.views.text import cut, joined
from engine.catalog import limits
from engine.catalog.limits import Limit
from engine.catalog.model import Role
from engine.service import consulting
from engine.service.chats import asking, shortlist, stated_wants
from engine.service.chats.asking import Step
from engine.service.chats.examples import example, usual_wishes
from engine.service.chats.narrowing import budgets, kind_limits, open_kinds, settle_kind
from engine.service.chats.visit import Visit


def proceed(
    context: Context,
    visit: Visit,
    note: str | None = None,
    *,
    insist: bool = False,
    offers_alerts: bool = False,
) -> None:
    """Shows whatever comes next: an opening step, a question or the results.

    With `insist` it is a question, if there is one.
    """
    words, catalog = context.words, visit.entry.id
    match asking.next_step(visit, context.service.picking, insist=insist):
        case Step.KIND:
            told = _model_notice(context, visit)
            context.show(opening.kinds(words, catalog, open_kinds(visit), note, told))
        case Step.SENTENCE:
            ask_for_sentence(context, visit, note)
        case Step.EXHAUSTED:
            why = words("no-question-within" if visit.limits else "no-question-left")
            results.show_top(
                context, visit, note=note or finished_note(context, visit) or why, can_ask=False
            )
        case Step() as step:
            why = words("results-settled" if step is Step.SETTLED else "results-ready")
            results.show_top(context, visit, note=note or finished_note(context, visit) or why)
        case card:
            if not (visit.answers or visit.catalog.attributes):  # It has had no opening step.
                note = joined(filter(None, [note, _model_notice(context, visit)]), "\n") or None
            screen = cards.question(
                words,
                catalog,
                card,
                visit.leading_columns(),
                number=len(visit.answers) + 1,
                progress=visit.course.progress,
                can_undo=bool(visit.answers or visit.memory.earlier),
                with_photos=visit.catalog.first(Role.PHOTO) is not None,
                note=note or (words("card-settled") if visit.course.is_settled else None),
            )
            if offers_alerts:
                screen = replace(screen, buttons=[*screen.buttons, *alerts.offer(context, visit)])
            context.show(screen)


def go_on(context: Context, visit: Visit, note: str | None) -> None:
    """After a change of wishes: back to the list that was in view, or on with the questions."""
    if shortlist.in_view(visit) or not visit.allowed().any():
        results.show_top(context, visit, note=note)
    else:
        proceed(context, visit, note, offers_alerts=True)


def ask_for_sentence(context: Context, visit: Visit, note: str | None = None) -> None:
    catalog, allowed = visit.catalog, visit.allowed()
    chosen = {(wish.column, wish.kind) for wish in visit.wishes}
    usual = [
        (column, wish, (wish.column, wish.kind) in chosen)
        for wish in usual_wishes(catalog, allowed)
        if (column := visit.column(wish.column))
    ]
    context.chat.next_prompt = LIMIT_PROMPT + catalog.price.name if catalog.price else None
    screen = opening.sentence(
        context.words,
        visit.entry.id,
        example(catalog, context.words.language, allowed),
        usual,
        catalog.price,
        budgets(visit),
        has_places=catalog.first(Role.COORDINATES) is not None,
        kinds=[str(kind) for limit in kind_limits(visit) for kind in limit.wanted],
        note=note,
        closing=_model_notice(context, visit),
    )
    context.show(screen)


def _model_notice(context: Context, visit: Visit) -> str | None:
    return context.words("model-notice") if consulting.is_used_in(context.service, visit) else None


async def next_question(context: Context, visit: Visit) -> None:
    kind = settle_kind(visit)
    proceed(context, visit, kind and context.words("kind-chosen", kind=cut(kind, 40)), insist=True)


async def choose_kind(context: Context, visit: Visit, kind_key: int) -> None:
    set_kind(visit, kind_key)
    proceed(context, visit)


def set_kind(visit: Visit, kind_key: int) -> None:
    for kind, _ in limits.kinds(visit.catalog, None):
        if visit.catalog.kind and key(kind) == kind_key:
            stated_wants.tell(visit, (Limit(visit.catalog.kind.name, wanted=(kind,)),))


async def answer(
    context: Context, visit: Visit, question: int, position: int, reason: int = 0
) -> None:
    known = position in range(len(cards.ANSWERS))
    counted = known and asking.answer(visit, cards.ANSWERS[position], question, reason)
    if not counted and not asking.was_just_answered(visit, question):
        context.toast("toast-old-card")
    proceed(context, visit)


async def show_all_lines(context: Context, visit: Visit, question: int) -> None:
    if visit.course.is_open(question):
        visit.course.show_all_lines()
    proceed(context, visit)


async def undo(context: Context, visit: Visit, question: int | None = None) -> None:
    """The button names its card, so that a double tap undoes only one answer."""
    if question is not None and not visit.course.is_open(question):
        proceed(context, visit)
    elif stated_wants.undo(visit):
        go_on(context, visit, context.words("undone-wish"))
    elif asking.undo(visit, context.service.picking):
        proceed(context, visit, context.words("undone"), insist=True)
    else:
        proceed(context, visit, context.words("nothing-to-undo"))


async def reset(context: Context, visit: Visit) -> None:
    words, entry = context.words, visit.entry
    if context.event.command:
        yes = words.button("button-yes-reset", Act.RESET, entry.id)
        context.show(general.confirmation(words, words("reset-ask", name=entry.label), yes))
    else:
        visit.reset()
        proceed(context, visit, words("reset-done"))
