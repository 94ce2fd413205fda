"""Looking back at answers, and changing one's mind."""

from asyncio import to_thread

import numpy as np

from engine.catalog.own_columns import shown_as
from engine.learning.contradictions import overruled
from engine.learning.history import Answer
from engine.service.chats.estimating import packed_svm
from engine.service.chats.visit import Visit
from engine.service.records import PAGE_SIZE, Page, PastAnswer
from engine.store.answers import layout


def past_answers(visit: Visit, number: int) -> tuple[Page, list[PastAnswer]]:
    """A page of them, newest first."""
    page = Page.within(number, len(visit.answers))
    on_page = list(enumerate(visit.answers, 1))[::-1][page.start : page.start + PAGE_SIZE]
    return page, [
        PastAnswer(at, x.question, x.choice, visit.column(shown_as(x.choice.because or "")))
        for at, x in on_page
    ]


async def contradictions(visit: Visit) -> list[int]:
    """The numbers of the answers that the SVM cannot reconcile with the rest."""
    stored, history = visit.estimates(), visit.advisor.history
    svm = stored.svm if stored.has_svm else await to_thread(packed_svm, visit.opened.prior, history)
    weights = np.frombuffer(svm, "<f4")
    return [at + 1 for at in overruled(visit.opened.space.scaling, history, weights)]


def amend(visit: Visit, question: int, answer: Answer | None) -> None:
    """None removes the answer. A reason for the old answer is none for the new."""
    for old in [stored for stored in visit.answers if stored.question == question]:
        if answer is None:
            visit.remove_answer(old)
        elif answer is not old.choice.answer:
            choice = layout(old.card).choice(old.choice.left, old.choice.right, answer, None)
            visit.save_answer(old._replace(choice=choice))
