"""A typed message or a pin: what it asks for applies at once, and the conversation goes on."""

from bot.chat.buttons import key
from bot.chat.consultations import Consultation, Topic, submit
from bot.chat.context import Context
from bot.chat.handlers import alerts, general, notes, questions, replies, results, shortlist
from bot.chat.handlers.general import LIMIT_PROMPT, say
from bot.chat.views import wishes as views
from bot.chat.views.general import notice
from bot.chat.views.phrases import example_line, in_sentence, name_of
from bot.chat.views.text import joined
from bot.events import Screen
from engine.service import consulting
from engine.service.chats import asking, stated_wants
from engine.service.chats.examples import example
from engine.service.chats.narrowing import counts
from engine.service.chats.shortlist import in_view, meant
from engine.service.chats.visit import Visit
from engine.service.records import (
    Answer,
    Ask,
    Compare,
    Details,
    Heard,
    MarkItems,
    Say,
    Saying,
    Similar,
    Subject,
)


async def message(context: Context, visit: Visit) -> None:
    if notes.typed(context, visit):
        return
    event, words, prompt = context.event, context.words, context.chat.prompt
    asked = next((c for c in visit.catalog.facts if prompt == LIMIT_PROMPT + c.name), None)
    before = visit.packed
    if event.location:
        heard = stated_wants.hear_pin(visit, event.location)
    else:
        heard = stated_wants.hear(visit, event.text, words.language, asked)
    is_understood = heard.changes_wants or heard.doubts or heard.request or heard.wants_alerts
    if _is_for_model(context, visit, heard):
        unhelped = None if is_understood else _puzzled(context, visit, heard)
        _consult(context, visit, heard, unhelped, is_change=visit.packed != before)
    elif is_understood:
        await _respond(context, visit, heard)
    else:
        context.chat.next_prompt = prompt  # The next try is about the same column.
        context.show(_puzzled(context, visit, heard))


async def resolve(context: Context, visit: Visit, text_key: int, option: int) -> None:
    text = next((text for text in stated_wants.doubts(visit) if key(text) == text_key), None)
    heard = Heard() if text is None else stated_wants.resolve(visit, text, bool(option))
    await _respond(context, visit, heard)


def carry_on(context: Context, visit: Visit, note: str | None) -> None:
    if not _ask_about_doubt(context, visit, note):
        questions.go_on(context, visit, note)


def _puzzled(context: Context, visit: Visit, heard: Heard) -> Screen:
    words = context.words
    if context.event.location:
        return notice(words, words("heard-no-places"))
    if heard.problems:
        return notice(words, _note(context, visit, heard) or "")
    columns = [*visit.leading_columns()[:6], *visit.catalog.options[:2]]
    names = (in_sentence(name_of(words, column, 24)) for column in columns)
    known = words("heard-nothing", columns=", ".join(names) or words.plain("names"))
    how = example_line(words, example(visit.catalog, words.language, visit.allowed()))
    return notice(words, joined(filter(None, [known, how]), "\n"))


def _is_for_model(context: Context, visit: Visit, heard: Heard) -> bool:
    """A question about items goes to their listings first. With none in view, it may be a need."""
    if not (context.event.text and consulting.may_ask(context.service, visit)):
        return False
    if isinstance(ask := heard.request, Ask) and (any(ask.subject) or meant(visit, ask.subject)):
        return False
    return consulting.is_worth_asking(visit.catalog, heard)


def _consult(
    context: Context, visit: Visit, heard: Heard, unhelped: Screen | None, *, is_change: bool
) -> None:
    note = _with_alerts(context, visit, heard._replace(unread=()))
    if isinstance(heard.request, Ask):
        unhelped = replies.from_listings(context, visit, heard.request, note).screen
    asked = Consultation(
        Topic.NEED,
        context.event,
        context.words.language,
        visit.entry.id,
        note=str(note or ""),
        unread=str(_note(context, visit, Heard(unread=heard.unread)) or ""),
        unhelped=unhelped,
    )
    stated_wants.await_model(visit, asked.ticket, is_change=is_change)
    context.chat.next_prompt = asked.slot  # Any other event clears it, so it shows who still waits.
    submit(context, asked, "model-waiting")


def _ask_about_doubt(context: Context, visit: Visit, note: str | None) -> bool:
    for text, options in stated_wants.doubts(visit).items():
        texts = [views.text_of(context.words, visit.column, option) for option in options]
        context.show(views.doubt(context.words, visit.entry.id, text, texts, note))
        return True
    return False


def _with_alerts(context: Context, visit: Visit, heard: Heard) -> str | None:
    note = _note(context, visit, heard)
    if heard.wants_alerts:
        return joined(filter(None, [note, alerts.turn_on(context, visit)]), "\n")
    return note


async def _respond(context: Context, visit: Visit, heard: Heard) -> None:
    note = _with_alerts(context, visit, heard)
    if _ask_about_doubt(context, visit, note):
        return
    match heard.request:
        case Similar(subject) if heard.wishes and subject == Subject() and in_view(visit):
            shortlist.like(context, visit, heard.request, note, alike=False)
        case Similar(subject) if subject != Subject() or not heard.wishes:
            shortlist.like(context, visit, heard.request, note)
        case Compare(subject):
            shortlist.compare_numbers(context, visit, subject)
        case Details(subject):
            await shortlist.open_item(context, visit, subject, note)
        case MarkItems():
            shortlist.mark(context, visit, heard.request, note)
        case Ask():
            replies.answer(context, visit, heard.request, note)
        case Say(what) if not heard.changes_wants or what in ("top", *Answer):
            await _obey(context, visit, what, note)
        case _:
            lifts_all = all(limit.lifts for limit in heard.limits) and not heard.wishes
            if heard.limits and lifts_all and visit.course.is_opening:  # "Skip", or "no budget".
                await questions.next_question(context, visit)
            else:
                questions.go_on(context, visit, note)


async def _obey(context: Context, visit: Visit, what: Saying, note: str | None) -> None:
    if what in tuple(Answer):
        if not in_view(visit):
            asking.answer(visit, Answer(what))
        questions.proceed(context, visit, note, insist=visit.course.is_opening)
    elif what == "top":
        results.show_top(context, visit, note=note)
    elif what == "next":
        await questions.next_question(context, visit)
    elif what == "undo":
        await questions.undo(context, visit)
    elif what == "help":
        await general.show_help(context)
    elif what == "alerts-off":
        alerts.stop_all(context)
    elif what == "alerts-all":
        await alerts.want_every_match(context, visit)
    elif what == "thanks":
        say(context, "heard-thanks")
    else:
        questions.proceed(context, visit)


def _note(context: Context, visit: Visit, heard: Heard) -> str | None:
    return views.heard(context.words, visit.catalog, visit.column, heard, counts(visit))
