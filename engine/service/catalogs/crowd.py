"""Keeps each catalog's prior up with its crowd, and every stored estimate up with the prior."""

import time
from collections.abc import Iterator
from contextlib import suppress

from engine.learning.crowd import MOST_PEOPLE, fit_crowd
from engine.learning.features.scaling import CACHED_ITEMS, Scaling
from engine.learning.history import History
from engine.learning.prior import Prior
from engine.service.catalogs.cache import read_prior
from engine.service.chats.estimating import estimate, packed_svm
from engine.store import answers, catalogs, chores, estimates, sessions, teachers, versions
from engine.store.catalogs import Entry
from engine.store.database import Connection, transaction

MIN_ANSWERS = 5  # For a chat to count as one of the crowd.
MIN_PEOPLE = 5

GROWTH = 2  # A refit waits until the crowd has grown by this much.
PAUSE_SECONDS = 10  # Without an answer. Then a chat's SVM is worth fitting.
FEW_CHATS = 100  # Refitting so many takes less than starting a process for it.


def behind(db: Connection) -> list[Entry]:
    """The catalogs that `catch_up` has work in."""
    return _entries(db, [*_changed(db), *chores.with_old_estimates(db)])


def is_quick(db: Connection, entries: list[Entry]) -> bool:
    """Forgetting is not: the old priors must then be erased, under the lock."""
    chats = sum(sessions.count(db, entry.id, 0) for entry in entries)
    chats = max(chats, len(paused_chats(db, FEW_CHATS + 1)))
    return chats <= FEW_CHATS and not any(entry.forgotten for entry in entries)


def catch_up(db: Connection) -> None:
    for work, due in ((refit, _changed), (sweep, chores.with_old_estimates)):
        for entry in _entries(db, due(db)):
            try:
                work(db, entry)
            except Exception:
                if catalogs.by_id(db, entry.id):  # Otherwise it was deleted meanwhile.
                    raise
    fit_svms(db)


def refit(db: Connection, entry: Entry) -> None:
    people = sessions.count(db, entry.id, MIN_ANSWERS)
    scaling = Scaling.unpack(versions.scaling(db, entry.scaling))
    if people >= MIN_PEOPLE:
        chats = sessions.sample(db, entry.id, MIN_ANSWERS, MOST_PEOPLE)
        teachers.note(db, entry.id, chats)
        histories = [answers.history_of(db, chat, entry.id) for chat in chats]
        items = [item for history in histories for x in history.choices for item in x[:2]]
        scaling.encode(items[:CACHED_ITEMS])  # It remembers them. One by one is far slower.
        prior = fit_crowd(scaling, histories)
    else:
        prior, people = Prior.initial(scaling), 0
    with transaction(db):
        if people or versions.prior_people(db, entry.prior):
            versions.add_prior(db, entry.scaling, people, prior.pack())
        if entry.forgotten:
            versions.reset_other_priors(db, entry.id, entry.scaling)
        catalogs.count_refit(db, entry)


def sweep(db: Connection, entry: Entry) -> None:
    """Moves chats that have not answered lately to the current prior."""
    prior = read_prior(db, entry.prior)
    changes = (
        (chat, old, estimate(entry.prior, prior, history, with_svm=old.has_svm))
        for chat, old, history in _stored(db, entry, estimates.behind(db, entry.id, entry.prior))
    )
    estimates.replace(db, entry.id, changes)


def paused_chats(db: Connection, most: int = -1) -> list[tuple[int, int]]:
    return estimates.awaiting_svm(db, time.time() - PAUSE_SECONDS, most)


def fit_svms(db: Connection) -> None:
    """For the chats that have paused."""
    paused = paused_chats(db)
    for entry in _entries(db, [catalog for _, catalog in paused]):
        with suppress(LookupError):  # Its prior has just been replaced.
            prior, chats = read_prior(db, entry.prior), [x for x, y in paused if y == entry.id]
            changes = (
                (chat, old, old._replace(svm=packed_svm(prior, history)))
                for chat, old, history in _stored(db, entry, chats)
                if old.prior == entry.prior
            )
            estimates.replace(db, entry.id, changes)


def _stored(
    db: Connection, entry: Entry, chats: list[int]
) -> Iterator[tuple[int, estimates.Estimates, History]]:
    """The old estimate is read before the answers: a tap in between then cancels the update."""
    for chat in chats:
        if old := estimates.get(db, chat, entry.id):
            yield chat, old, answers.history_of(db, chat, entry.id)


def _changed(db: Connection) -> list[int]:
    return chores.with_changed_crowd(db, MIN_ANSWERS, MIN_PEOPLE, GROWTH)


def _entries(db: Connection, ids: list[int]) -> list[Entry]:
    return [entry for catalog in dict.fromkeys(ids) if (entry := catalogs.by_id(db, catalog))]
