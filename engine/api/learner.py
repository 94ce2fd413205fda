"""One person's questions and ranking, for use from Python."""

import math
import os
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats
from engine.catalog import limits
from engine.catalog.limits import Limits, Mask
from engine.catalog.model import Catalog, Item
from engine.defaults import PICK_BUDGET_MS
from engine.language.heard import Heard
from engine.learning.advisor import Advisor
from engine.learning.belief import Belief
from engine.learning.history import Answer, Card, Choice, History, Question
from engine.learning.insights.ranking import Ranking
from engine.learning.methods import DEFAULT, method_named
from engine.learning.prior import Prior
from engine.learning.space import Space
from engine.learning.wants import Wants, applied, changes, with_suggestions

if TYPE_CHECKING:
    from engine.language_model.client import LanguageModel


class Learner:
    """Holds a history, and runs on it the same functions as the bot."""

    def __init__(
        self,
        catalog: Catalog,
        seed: int = 0,
        *,
        strategy: str = DEFAULT,
        prior: Prior | None = None,
        budget_ms: float | None = None,
    ) -> None:
        self.catalog, self.seed = catalog, int(seed)
        self.budget_ms = _budget(budget_ms)
        self.settled = 0.0  # As of the last `ask`; see `Pick`.
        method = method_named(strategy)
        if method and prior is not None:
            raise ValueError(f"Only the default strategy takes a prior, not {strategy!r}.")
        self.limits: Limits = ()
        self._options: dict[str, Any] = {
            "strategy": strategy,
            "prior": prior,
            "budget_ms": self.budget_ms,
        }
        self._within: Mask | None = None  # The items that meet the limits, if there are any.
        self._space = space = Space.of(catalog, prior.scaling if prior else None)
        prior = prior or space.initial
        self._advisor = Advisor(space, prior, History(), method(catalog) if method else None)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles only the arguments and the history. What the C library holds is built again."""
        state = (self.history, self.limits, self._within, self.settled, self.budget_ms)
        return partial(type(self), **self._options), (self.catalog, self.seed), state

    def __setstate__(self, state: tuple[History, Limits, Mask | None, float, float]) -> None:
        history, self.limits, self._within, self.settled, self.budget_ms = state
        self._remember(history)

    @property
    def history(self) -> History:
        return self._advisor.history

    def tell(
        self,
        text: str,
        language: str = "en",
        *,
        model: "LanguageModel | None" = None,
        allowed: ArrayLike | None = None,
    ) -> Heard:
        """Applies the wishes and limits in a sentence. Limits bind `ask` and `top`. A `model` is
        asked about what the rules could not use, with only the `allowed` items in view."""
        from engine.language.message import read_message  # Slow to import.
        from engine.language.words.phrasebook import LANGUAGES

        if not isinstance(text, str):
            raise ValueError(f"Expected a sentence, not {text!r}.")
        if language not in LANGUAGES:
            raise ValueError(f"Unknown language {language!r}. Choose from: {', '.join(LANGUAGES)}.")
        catalog, before = self.catalog, Wants(self.limits, self.history.wishes)
        self._allowed(allowed)  # A bad mask must change nothing.
        heard = read_message(catalog, text, language, **before._asdict(), opens_items=False)
        said = Wants(heard.limits, heard.wishes)
        self.limits, wishes = after = applied(catalog, before, said, heard.withdrawn)
        self._within = limits.allowed(catalog, self.limits) if self.limits else None
        self._remember(self.history._replace(wishes=wishes))
        # There is nobody here to settle a doubt, and no list in view for a request to be about.
        unread = (*heard.unread, *(doubt.text for doubt in heard.doubts))
        if heard.request and not (heard.changes_wants or unread):
            unread = (text.strip(),)
        if model:
            heard = self._consult(model, heard, text, language, allowed)
            is_used = heard.answer or self.history.wishes != wishes
            after, unread = Wants(self.limits, self.history.wishes), () if is_used else unread
        return heard._replace(unread=unread, **changes(before, said, after)._asdict())

    def ask(self, allowed: ArrayLike | None = None) -> Question | None:
        """The next question, or None when none is left. `allowed` masks `catalog.items`."""
        found = self._advisor.pick(self._allowed(allowed), self.seed, self.budget_ms)
        self.settled = found.settled if found else 1.0
        return Question(*map(self._advisor.item, found[:2])) if found else None

    def card(self, question: Question | Card) -> Card:
        """The lines and reasons that the bot would show."""
        return self._advisor.card(*self._pair(question))

    def answer(self, question: Question | Card, answer: Answer, because: str | None = None) -> None:
        """An answer to a card is about its lines, and one to a question about the whole items.
        `because` names the column that decided it."""
        choice = Choice(*self._pair(question), Answer(answer))
        if isinstance(question, Card):
            offered = question.reasons[choice.answer == Answer.RIGHT] if choice.has_winner else ()
            choice = choice._replace(lines=tuple(question.lines), offered=tuple(offered))
        if because is not None:
            choice = choice._replace(because=self._reason(choice, because))
        self._remember(self.history._replace(choices=(*self.history.choices, choice)))

    def reject(self, item: Item) -> None:
        """Marks an item "not for me": it leaves questions and the top, and teaches the model."""
        self._remember(self.history._replace(rejected=(*self.history.rejected, self._own(item))))

    def scores(self) -> Floats:
        """One number for each of `catalog.items`; higher is better."""
        return np.asarray(self._advisor.scores(), np.float64)

    def top(self, count: int = 5, allowed: ArrayLike | None = None) -> list[Item]:
        """Each with the price, link and photo of its best offer within the limits."""
        if not isinstance(count, int | np.integer) or count < 0:
            raise ValueError(f"Cannot list {count!r} items.")
        ranking = Ranking(self.scores(), self._listed(allowed))
        return list(map(self._advisor.item, ranking.best(count)))

    @property
    def belief(self) -> Belief:
        if self._advisor.strategy:
            raise ValueError("Only the default strategy has a belief.")
        return self._advisor.belief

    def _consult(
        self,
        model: "LanguageModel",
        heard: Heard,
        text: str,
        language: str,
        allowed: ArrayLike | None,
    ) -> Heard:
        import asyncio  # These are slow to import.
        from concurrent.futures import ThreadPoolExecutor

        from engine.language_model.advising import advise, is_worth_asking

        if not is_worth_asking(self.catalog, heard):
            return heard
        wants = Wants(self.limits, self.history.wishes)
        asking = advise(model, self._advisor, wants, self._listed(allowed), text, language)
        with ThreadPoolExecutor(1) as thread:  # This thread may have a loop already, in a notebook.
            advice, failure = thread.submit(asyncio.run, asking).result()
        after = with_suggestions(self.catalog, wants, advice.suggestions, advice.not_literal)
        self._remember(self.history._replace(wishes=after.wishes))
        return heard._replace(answer=advice.answer, failure=str(failure or ""))

    def _listed(self, allowed: ArrayLike | None) -> Mask:
        """The allowed items that are within the limits and not rejected."""
        mask = self._allowed(allowed)
        mask = np.ones(len(self.catalog), np.bool_) if mask is None else mask.copy()
        mask[[self.catalog.rows[item.id] for item in self.history.rejected]] = False
        return mask

    def _remember(self, history: History) -> None:
        space = self._space.within(self.limits)
        self._advisor = replace(self._advisor, space=space, history=history)

    def _allowed(self, allowed: ArrayLike | None) -> Mask | None:
        if allowed is None:
            return self._within
        mask = np.asarray(allowed, np.bool_)
        if mask.shape != (len(self.catalog),):
            raise ValueError(
                f"allowed must be {len(self.catalog)} booleans, got shape {mask.shape}"
            )
        return mask if self._within is None else mask & self._within

    def _pair(self, question: Question | Card) -> tuple[Item, Item]:
        if isinstance(question, Card):
            return self._pair(Question(question.left, question.right))
        if not isinstance(question, tuple | list) or len(question) != 2:
            raise ValueError(f"Expected a question, a card or two items, not {question!r}.")
        left, right = map(self._own, question)
        if left.id == right.id:
            raise ValueError(f"A question needs two different items, not {left.id!r} twice.")
        return left, right

    def _own(self, item: Item) -> Item:
        """The item, with any values of this person's own columns that it lacks."""
        row = self.catalog.rows.get(item.id) if isinstance(item, Item) else None
        if row is None or self.catalog.titles[row] != item.title:
            raise ValueError(f"{getattr(item, 'title', item)!r} is not an item of this catalog.")
        if all(wish.column in item.values for wish in self.history.wishes):
            return item
        return replace(item, values=self._advisor.item(row).values | item.values)

    def _reason(self, choice: Choice, because: str) -> str:
        if not choice.has_winner:
            raise ValueError(
                f"Only a choice of one side has a reason, not {choice.answer.value!r}."
            )
        names = self._advisor.belief.layout.names if choice.lines is None else choice.lines
        if because not in names:
            raise ValueError(f"because must be one of {list(names)}, not {because!r}.")
        return because


def _budget(given: float | None) -> float:
    name = "RATHER_PICK_BUDGET_MS" if given is None else "budget_ms"
    value = (os.environ.get(name) or PICK_BUDGET_MS) if given is None else given
    try:
        budget = float(value)
    except (TypeError, ValueError):
        budget = math.nan
    if not budget > 0:
        raise ValueError(f"{name} must be a positive number of milliseconds, not {value!r}.")
    return budget
