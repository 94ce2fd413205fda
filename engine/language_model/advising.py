"""When a message is worth a model's time, and what comes of asking. The bot and `Learner` both
ask here."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.catalog import wishes
from engine.catalog.limits import Mask
from engine.catalog.model import Catalog, Item
from engine.catalog.own_columns import BEST_FIT, fit_by
from engine.catalog.wishes import Wish, Wishes, WishKind, wish_on
from engine.errors import ModelError
from engine.language.heard import Ask, Heard, Say
from engine.language.words.parts import parts_of
from engine.language.words.tokens import tokenize
from engine.language_model import briefing, client
from engine.language_model.client import LanguageModel, Prompt, in_time, record
from engine.language_model.contacts import without_contacts
from engine.language_model.suggesting import suggest
from engine.learning.advisor import Advisor
from engine.learning.insights.ranking import Ranking
from engine.learning.wants import Wants, with_suggestions

MESSAGE_LENGTH = 600
JUDGED = 20
_JUDGING = f"""\
You help a buyer search a catalog. Say how well each numbered item fits what they ask for, using \
what you know of the world: 3 fits in every way, 2 fits mostly, 1 fits in part, 0 does not fit or \
has something that they must avoid. {briefing.DISTRUST}"""


class Advice(NamedTuple):
    suggestions: Wishes = ()
    not_literal: tuple[str, ...] = ()  # Words that should leave the person's search.
    answer: str = ""  # From general knowledge.


def is_worth_asking(catalog: Catalog, heard: Heard) -> bool:
    """Whether the rules only searched for a word, or left one unread that means nothing to them.
    A command is complete as it is."""
    if heard.request and not isinstance(heard.request, Ask) and heard.request != Say("hello"):
        return False
    if isinstance(heard.request, Ask) or wishes.searched(heard.wishes):
        return True
    unread = [x for x in heard.unread if not any(y.text and y.text in x for y in heard.problems)]
    tokens = tokenize(", ".join(unread)[:MESSAGE_LENGTH])
    parts = parts_of(tokens, catalog)
    return any(x.is_unknown and not x.meaning("sayings") and x.words[2:] for x in parts)


def quoted(text: str, said: Wishes) -> str:
    """A message as the model gets it, after the needs that it found in earlier ones."""
    needs = "; ".join(dict.fromkeys(wish.need for wish in said if wish.need))
    message = f"The buyer's message: {without_contacts(text, MESSAGE_LENGTH)}"
    return f"Their earlier needs: {needs}\n{message}" if needs else message


async def advise(
    model: LanguageModel, advisor: Advisor, wants: Wants, allowed: Mask, text: str, language: str
) -> tuple[Advice, ModelError | None]:
    """Asks for suggestions, then for verdicts on the leading items. The suggestions stand even if
    the verdicts fail. `wants` already hold what the rules made of the text."""
    catalog, advice, message = advisor.space.catalog, Advice(), quoted(text, wants.wishes)
    searched = tuple(without_contacts(" ".join(wishes.searched(wants.wishes)), 300).split())
    allowed = allowed if allowed.any() else np.ones_like(allowed)
    try:
        async with in_time(client.SECONDS):
            halfway = time.monotonic() + client.SECONDS / 2
            found = await suggest(model, catalog, allowed, message, searched, language)
            advice = Advice(found.wishes, found.not_literal, found.answer)
            if found.needs_judging and time.monotonic() < halfway:
                after = with_suggestions(catalog, wants, found.wishes, found.not_literal)
                advisor = replace(advisor, history=advisor.history._replace(wishes=after.wishes))
                # In the file's order, since a model tends to favour what comes first.
                leaders = map(catalog.item, sorted(Ranking(advisor.scores(), allowed).best(JUDGED)))
                if verdicts := await _judge(model, catalog, list(leaders), message, found.need):
                    advice = advice._replace(suggestions=(*found.wishes, verdicts))
    except ModelError as error:
        return advice, error
    return advice, None


async def _judge(
    model: LanguageModel, catalog: Catalog, items: Sequence[Item], message: str, need: str
) -> Wish | None:
    """Has the model grade the items, for a need that no column or word expresses. Returns the
    grades as a wish, or None if they are all the same. Raises ModelError."""
    numbered = {str(number): item for number, item in enumerate(items, 1)}
    lines = (f"{n}. {briefing.item_line(catalog, x, described=True)}" for n, x in numbered.items())
    grades = list(range(BEST_FIT + 1))
    schema = record(**{number: {"type": "integer", "enum": grades} for number in numbered})
    prompt = Prompt("verdicts", _JUDGING, "\n".join([*lines, "", message]), schema)
    fits = await model.ask(prompt, dict[str, int])
    if fits.keys() != numbered.keys() or not set(fits.values()) <= set(grades):
        raise ModelError("The model's verdicts did not match the items.")
    if len(set(fits.values())) < 2:
        return None
    column = fit_by({item.id: fits[number] for number, item in numbered.items()})
    return replace(wish_on(column, WishKind.MORE), need=need)
