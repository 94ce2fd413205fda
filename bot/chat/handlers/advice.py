"""What comes back from the language model: suggestions, an answer, a transcript, or nothing."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from markupsafe import Markup

from bot.chat import consultations
from bot.chat.consultations import Consultation, Topic
from bot.chat.context import Context
from bot.chat.handlers import typed
from bot.chat.handlers.general import say
from bot.chat.views import advice as views
from bot.chat.views import general
from bot.chat.views.text import cut, joined, lines
from bot.chat.views.wishes import wish_key
from bot.events import Screen, Upload
from engine.service import consulting
from engine.service.chats import stated_wants
from engine.service.chats.visit import Visit

Follow = Callable[[Context], Awaitable[None]]


def listen(context: Context, voice: Upload) -> None:
    chat = context.chat
    chat.next_prompt = chat.prompt
    if voice.seconds > consulting.LONGEST_VOICE or (voice.size or 0) > consulting.LARGEST_VOICE:
        say(context, "voice-too-long", seconds=consulting.LONGEST_VOICE)
    elif not consulting.has_room(context.service, chat.id):
        say(context, "voice-failed")
    else:
        asked = Consultation(Topic.VOICE, context.event, context.words.language, prompt=chat.prompt)
        consultations.submit(context, asked, "voice-waiting")


async def arrive(context: Context, follow_typed: Follow) -> None:
    """The first screen takes the place of the one that said "thinking"."""
    done, chat = consultations.decode(context.event.consulted or b""), context.chat
    chat.keep_state()
    if done.topic is Topic.VOICE:
        await _transcribed(context, done, follow_typed)
    elif done.topic is Topic.NEED and (entry := chat.visited(done.catalog)):
        _suggested(context, await chat.enter(entry), done)
        chat.stay()
    else:
        _answered(context, done)
    consultations.in_slot(context, done, 0)


async def dismiss(context: Context, visit: Visit, chosen: int) -> None:
    for wish in visit.wishes:
        if wish.need and wish_key(wish) == chosen:
            stated_wants.dismiss(visit, wish)
            context.toast("toast-unsuggested")
    left = [wish for wish in visit.wishes if wish.need]
    context.show(views.suggestions(context.words, visit.entry.id, visit.column, left, is_edit=True))


async def _transcribed(context: Context, done: Consultation, follow_typed: Follow) -> None:
    words, text = context.words, context.event.text
    if done.failure or not text:
        context.show(general.notice(words, words("voice-failed")))
    else:
        context.show(Screen(lines(words("voice-heard", text=cut(text, 1500)))))
        context.event = replace(context.event, voice=None, consulted=None)
        chat = context.chat
        newer = chat.prompt if chat.prompt != done.prompt else None  # It still awaits its answer.
        chat.prompt, chat.next_prompt = done.prompt, None
        await follow_typed(context)
        chat.next_prompt = newer or chat.next_prompt


def _suggested(context: Context, visit: Visit, done: Consultation) -> None:
    """Someone who has gone on meanwhile keeps the screen that they are on."""
    words, awaited = context.words, visit.memory.awaited
    is_waiting = context.chat.prompt == done.slot
    if is_waiting:
        context.chat.next_prompt = None
    if done.ticket not in awaited:
        context.show(Screen(lines(words("model-dropped"))))
        return
    visit.remember(awaited=tuple(ticket for ticket in awaited if ticket != done.ticket))
    suggestions, not_literal, _ = done.advice
    if new := stated_wants.suggest(visit, suggestions, not_literal, joins_last=is_waiting):
        note = None if is_waiting else Markup(done.note)
        context.show(views.suggestions(words, visit.entry.id, visit.column, new, note))
        if is_waiting:
            visit.course.reconsider()
            typed.carry_on(context, visit, Markup(done.note) or None)
    elif done.unhelped:
        _answered(context, done)
    else:
        parts = Markup(done.note), Markup(done.unread), _remark(context, done)
        note = joined(filter(None, parts), "\n")
        if is_waiting:
            typed.carry_on(context, visit, note or None)
        else:
            context.show(Screen(lines(note or words("model-nothing"))))


def _answered(context: Context, done: Consultation) -> None:
    unhelped = done.unhelped or Screen(lines(context.words("model-nothing")))
    above = done.note if done.advice.answer else unhelped.text
    text = lines(Markup(above), "", _remark(context, done))
    context.show(replace(unhelped, text=text))


def _remark(context: Context, done: Consultation) -> Markup | None:
    if done.advice.answer:
        return context.words("model-answer", text=done.advice.answer)
    return context.words(done.failure) if done.failure else None
