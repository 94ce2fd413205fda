"""“Ask about this”: a customer's question, and the messages that follow it both ways."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from bot.chat.buttons import Act, key, read_button
from bot.chat.context import Context
from bot.chat.handlers import opening, typed
from bot.chat.handlers.general import say
from bot.chat.handlers.groups import admission
from bot.chat.views import enquiries as views
from bot.chat.views import general
from bot.chat.views.text import cut, title
from bot.chat.views.words import Words
from bot.events import Receipt, Reply, Screen
from engine.catalog.model import Item
from engine.service.chats.shortlist import item_of
from engine.service.chats.visit import Visit
from engine.service.shops import enquiries
from engine.service.shops.enquiries import Enquiry, Exchange, Refusal

QUESTION_PROMPT, MESSAGE_PROMPT, REPLIED_PROMPT = "ask", "write", "replied"


async def begin(context: Context, visit: Visit, listing: int) -> None:
    item = item_of(visit, listing)
    if refusal := enquiries.refusal_to_ask(visit, context.service.operators()):
        _refuse(context, refusal)
    elif item is None:
        say(context, "item-gone")
    else:
        context.chat.next_prompt = f"{QUESTION_PROMPT}:{visit.entry.id}:{listing}"
        text = context.words("ask-write", item=title(item), shop=visit.entry.label)
        context.show(views.prompt(context.words, text), anew=True)


async def drafted(context: Context, visit: Visit, listing: int) -> None:
    if refusal := enquiries.refusal_to_ask(visit, context.service.operators(), context.event.text):
        _refuse(context, refusal)
    elif context.event.is_caption:
        _refuse(context, "words-only")
    else:
        _confirm(context, visit, listing, context.event.text)


async def send(context: Context, visit: Visit, seal: int) -> None:
    listing, text = enquiries.drafted(visit) or (0, "")
    if not (item := item_of(visit, listing)):
        context.toast("toast-unusable")
    elif refusal := enquiries.refusal_to_ask(visit, context.service.operators()):
        _refuse(context, refusal)
    elif enquiry := enquiries.send(visit, seal, item, context.event.name):
        questions = context.host.to_operators(
            lambda words: views.message(
                words, enquiry, [_shared(context, visit, item, text, words)], for_operator=True
            )
        )
        _carry(context, Exchange(enquiry, visit.entry, by_customer=True), questions)
    else:
        _confirm(context, visit, listing, text)


async def write(context: Context, number: int, as_operator: int) -> None:
    """A tap asks for the message, and the typed message is passed on."""
    words, text = context.words, context.event.text
    if not (found := _open_for(context, number, as_operator, text)):
        return
    if context.event.button:
        context.chat.next_prompt = f"{MESSAGE_PROMPT}:{number}:{as_operator}"
        cancel = words.button("button-cancel", Act.ASK_CANCEL, number, as_operator)
        text = words("ask-write-more", name=_other_side(found))
        context.show(views.prompt(words, text, cancel), anew=True)
    elif context.event.quoted is None or quoted_exchange(context):
        _pass_on(context, found, text)
        name, begun = read_button(context.chat.prompt or "")
        if name == MESSAGE_PROMPT and begun[0] != number:  # That reply is still to be written.
            context.chat.next_prompt = f"{REPLIED_PROMPT}:{begun[0]}:{begun[1]}"
    else:  # They tapped Reply, and then quoted something else.
        await hold(context, number, as_operator)


def quoted_exchange(context: Context) -> list[int] | None:
    """The enquiry and the side that the quoted message is about. Its buttons name both."""
    buttons = map(read_button, context.event.quoted or ())
    acts = (Act.ASK_WRITE, Act.ASK_CANCEL)
    return next((numbers for act, numbers in buttons if act in acts and len(numbers) == 2), None)


async def cancel(context: Context, _number: int, _as_operator: int) -> None:
    await opening.resume(context)


async def hold(context: Context, number: int, as_operator: int = False, seal: int = 0) -> None:
    """Asks whom a message is for. One typed straight after another arrived may be a reply to
    that one, to an earlier one, or for the person's own search. With `seal`, it adds to a text that
    is held already."""
    chat, text = context.chat, context.event.text
    if context.event.is_caption:
        _refuse(context, "words-only")
        return
    text = f"{_held(context)} {text}" if seal else text
    if not (found := enquiries.exchange(chat, number, as_operator=bool(as_operator))):
        await _search(context, text)
        return
    waiting = enquiries.waiting_for_operators(chat) if as_operator else []
    others = [enquiry for enquiry in waiting if enquiry.id != number]
    chat.next_prompt = f"{REPLIED_PROMPT}:{number}:{int(as_operator)}:{key(text)} {text}"
    context.show(views.follow_up(context.words, found, _other_side(found), others, text))


async def follow_up(
    context: Context, seal: int, to_send: int, number: int | None = None, as_operator: int = False
) -> None:
    """`seal` stands for the held text. Buttons without a `number` used the enquiry's for it."""
    about, text = (context.chat.prompt or "").partition(" ")[0], _held(context)
    if about.rpartition(":")[2] != str(seal):
        context.toast("toast-unusable")
    elif not to_send:
        await _search(context, text)
    elif found := _open_for(context, number or seal, as_operator, text):
        _pass_on(context, found, text)


def _held(context: Context) -> str:
    return (context.chat.prompt or "").partition(" ")[2]


def _open_for(context: Context, number: int, as_operator: int, text: str) -> Exchange | None:
    """The exchange, if it takes this message. Otherwise the writer is told why not."""
    found = enquiries.exchange(context.chat, number, as_operator=bool(as_operator))
    refusal = enquiries.refusal_to_write(found, text) if found else "ended"
    if refusal := refusal or ("words-only" if context.event.is_caption else None):
        _refuse(context, refusal)
        return None
    return found


def _other_side(found: Exchange) -> str:
    return found.entry.label if found.by_customer else cut(found.enquiry.name, 40)


async def _search(context: Context, text: str) -> None:
    if not (entry := context.chat.visited(context.chat.catalog or 0)):
        say(context, "puzzled")
    elif await admission.may_open(context, entry):
        context.event = replace(context.event, text=text)
        await typed.message(context, await context.chat.enter(entry))


async def end(context: Context, number: int, as_operator: int) -> None:
    if not (found := enquiries.exchange(context.chat, number, as_operator=bool(as_operator))):
        context.toast("ask-refused-ended")
        return
    enquiries.end(context.chat, found)

    def closed(name: str, words: Words) -> Screen:
        text = words("ask-closed", name=cut(name, 60), item=cut(found.enquiry.item, 80))
        return general.notice(words, text)

    host, enquiry = context.host, found.enquiry
    to_customer = host.to(enquiry.chat, partial(closed, found.entry.label), found.entry)
    _post(context, enquiry, [*host.to_operators(partial(closed, enquiry.name)), to_customer])


def _pass_on(context: Context, found: Exchange, text: str) -> None:
    host, enquiry = context.host, found.enquiry

    def passed(heading: str, for_operator: bool, words: Words) -> Screen:
        return views.passed_on(
            words, enquiry, found.entry.label, heading, text, for_operator=for_operator
        )

    enquiries.count_message(context.chat, found)
    if found.by_customer:
        _carry(context, found, host.to_operators(partial(passed, "ask-from", True)))
        return
    to_customer = host.to(enquiry.chat, partial(passed, "ask-reply-from", False), found.entry)
    others = host.to_operators(partial(passed, "ask-replied-by-other", True))
    _carry(context, found, [to_customer], [x for x in others if x.chat != context.chat.id])
    context.chat.next_prompt = f"{REPLIED_PROMPT}:{enquiry.id}:1"  # They may well add a line.


def _carry(
    context: Context, found: Exchange, copies: Sequence[Reply], witnesses: Sequence[Reply] = ()
) -> None:
    """Sends a message to the other side. Its writer hears "Sent" only once it has arrived."""
    words, enquiry, to_operators = context.words, found.enquiry, found.by_customer
    origin, slot = context.event.origin, f"receipt-{secrets.token_hex(8)}"

    def told(message: str) -> Reply:
        text = [words(message, name=_other_side(found))]
        screen = views.message(
            words, enquiry, text, for_operator=not to_operators, label="button-add-message"
        )
        return Reply(context.chat.id, screen, replaces=origin, slot=slot, names=(enquiry.chat,))

    arrived = "ask-sent" if to_operators else "ask-replied"
    witnesses = tuple(replace(reply, names=(enquiry.chat,)) for reply in witnesses)
    counted_in = enquiry.id if to_operators else None
    receipt = Receipt(told(arrived), told("ask-lost"), told("ask-delayed"), witnesses, counted_in)
    _post(context, enquiry, (replace(copy, receipt=receipt) for copy in copies))
    if not copies:
        context.outcome.replies.append(receipt.lost)
    doubt = partial(_after_arrival, numbers=f"{enquiry.id}:{int(to_operators)}")
    for copy in copies:
        enquiries.change_prompt(context.chat, copy.chat, doubt)


def _after_arrival(prompt: str | None, numbers: str) -> str | None:
    """What a chat's next text is taken for, once a message of this enquiry has come in between.
    A reply that was begun to somebody else is no longer sent unasked."""
    name, _, begun = (prompt or "").partition(":")
    if " " in begun:  # A text is held, and its buttons name whom it is for.
        return prompt
    if name == MESSAGE_PROMPT and begun != numbers:
        return f"{REPLIED_PROMPT}:{begun}"
    return f"{REPLIED_PROMPT}:{numbers}" if name in ("", REPLIED_PROMPT) else prompt


def _post(context: Context, enquiry: Enquiry, replies: Iterable[Reply]) -> None:
    """They are dropped, if they have yet to leave when the customer is forgotten."""
    context.outcome.replies += [replace(reply, names=(enquiry.chat,)) for reply in replies]


def _confirm(context: Context, visit: Visit, listing: int, text: str) -> None:
    if item := item_of(visit, listing):
        words, seal = context.words, enquiries.draft(visit, listing, text)
        shared = _shared(context, visit, item, text, words)
        context.show(views.confirm(words, visit.entry.id, visit.entry.label, shared, seal))
    else:
        say(context, "item-gone")


def _shared(context: Context, visit: Visit, item: Item, text: str, words: Words) -> Markup:
    about = visit.entry.label, context.event.name, item, visit.catalog.price
    own = [wish for wish in visit.wishes if not wish.need]  # A model's are not the customer's.
    return views.question(words, *about, text, visit.column, (visit.limits, own))


def _refuse(context: Context, refusal: Refusal) -> None:
    if refusal in ("too-long", "words-only"):
        context.chat.next_prompt = context.chat.prompt
    amounts = {"questions": enquiries.MOST_A_DAY, "characters": enquiries.LONGEST_MESSAGE}
    text = context.words(f"ask-refused-{refusal}", **amounts)
    context.show(general.notice(context.words, text), anew=True)
