"""How far people got in a catalog, what they would spend, and what they missed."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.store.database import Connection
from engine.store.rows import upsert

MOST_UNMET_EACH = 30


class Reached(NamedTuple):
    chat: int
    catalog: int
    kind: str
    step: str
    day: int
    budget: float | None
    best: str | None


def add_step(db: Connection, step: Reached) -> None:
    upsert(db, "steps", ("chat", "catalog", "kind", "step"), **step._asdict())


def add_unmet(
    db: Connection, chat: int, catalog: int, kind: str, wishes: Iterable[str], day: int
) -> None:
    key = {"chat": chat, "catalog": catalog, "kind": kind}
    for wish in wishes:
        upsert(db, "unmet", (*key, "wish"), **key, wish=wish, day=day)
    db.execute(
        "DELETE FROM unmet WHERE (chat, catalog, kind, wish) IN (SELECT chat, catalog, kind, wish"
        " FROM unmet WHERE chat = ? AND catalog = ? ORDER BY day DESC LIMIT -1 OFFSET ?)",
        (chat, catalog, MOST_UNMET_EACH),
    )


def people(db: Connection, catalog: int, since: int) -> dict[tuple[str, str], int]:
    """By kind and step."""
    query = "SELECT kind, step, count(*) FROM steps WHERE catalog = ? AND day >= ? GROUP BY 1, 2"
    return {(kind, step): count for kind, step, count in db.execute(query, (catalog, since))}


def budgets(db: Connection, catalog: int, step: str, since: int) -> list[tuple[str, float]]:
    """(kind, budget) for each person who had one."""
    query = (
        "SELECT kind, budget FROM steps WHERE catalog = ? AND day >= ? AND step = ? AND budget > 0"
    )
    return db.execute(query, (catalog, since, step)).fetchall()


def most_wanted(db: Connection, catalog: int, since: int, most: int) -> list[tuple[str, int]]:
    query = """SELECT best, count(*) FROM steps WHERE catalog = ? AND day >= ? AND best NOT NULL
        GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?"""
    return db.execute(query, (catalog, since, most)).fetchall()


def unmet(db: Connection, catalog: int, since: int, fewest: int) -> list[tuple[str, str, int]]:
    """(kind, wish, people), commonest first."""
    query = """SELECT kind, wish, count(*) FROM unmet WHERE catalog = ? AND day >= ?
        GROUP BY 1, 2 HAVING count(*) >= ? ORDER BY 3 DESC, 2"""
    return db.execute(query, (catalog, since, fewest)).fetchall()
