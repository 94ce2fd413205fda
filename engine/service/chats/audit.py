"""Checks that what is stored is what the answers give."""

from functools import cache

from engine.learning.history import History
from engine.learning.prior import Prior
from engine.service.catalogs.cache import read_prior
from engine.service.chats.estimating import estimate
from engine.store import answers, catalogs, estimates, sessions
from engine.store.database import Connection


def stale_estimates(db: Connection) -> list[tuple[int, int]]:
    """Every (chat, catalog) whose stored estimates differ from a rebuild."""

    @cache
    def prior(prior_id: int) -> Prior | None:
        try:
            return read_prior(db, prior_id)
        except LookupError:
            return None

    def agrees(chat: int, catalog: int) -> bool:
        stored, history = estimates.get(db, chat, catalog), answers.history_of(db, chat, catalog)
        if stored is None:
            return history == History()
        under = prior(stored.prior)
        return under is not None and stored == estimate(
            stored.prior, under, history, with_svm=stored.has_svm
        )

    return [
        (chat, entry.id)
        for entry in catalogs.published(db)
        for chat in sessions.sample(db, entry.id, min_answers=0, most=-1)
        if not agrees(chat, entry.id)
    ]
