"""What /data sends a person: a few files, however many catalogs they have used."""

import asyncio
from collections.abc import Container, Iterator, Sequence
from datetime import UTC, date, datetime

from engine.catalog.model import Role
from engine.learning.insights.ranking import Ranking
from engine.service.chats.chat import Chat
from engine.service.chats.results import Results
from engine.service.chats.visit import Visit
from engine.service.privacy.exports import as_file, as_text, column_text
from engine.store import catalogs, notes, sessions

MOST_RANKED = 10_000  # In one catalog,
MOST_RANKED_IN_ALL = 100_000  # and in the file, which Telegram must accept.
HEADERS = {
    "wishes": ("column", "kind", "from", "to", "levels", "unit"),
    "answers": ("left", "left_title", "right", "right_title", "answer", "time", "reason"),
    "ranking": ("rank", "id", "title", "score"),
    "notes": ("id", "title", "note"),
}

Row = Sequence[object]


async def own_data(chat: Chat, closed: Container[int]) -> dict[str, bytes]:
    """CSV by the file's name. Each row ends with its catalog. One that is `closed` to them now
    has no ranking."""
    parts: dict[str, list[Row]] = {name: [] for name in HEADERS}
    known = sorted(sessions.catalogs_of(chat.db, chat.id))
    for entry in filter(None, (catalogs.by_id(chat.db, catalog) for catalog in known)):
        visit = Visit(chat.db, await chat.service.cache.get(entry), chat.id)
        found = {"wishes": list(_wishes(visit)), "answers": list(_answers(visit))}
        if (visit.answers or visit.wishes) and chat.visited(entry.id) and entry.id not in closed:
            most = min(MOST_RANKED, MOST_RANKED_IN_ALL // len(known))
            found["ranking"] = await asyncio.to_thread(
                _ranking, visit, Results(visit).ranking, most
            )
        for name, rows in found.items():
            parts[name] += [(*row, _name_of(entry)) for row in rows]
    for note in notes.by(chat.db, chat.id):  # Those that they wrote in groups too.
        if noted_in := catalogs.by_id(chat.db, note.catalog):
            texts = map(as_text, (note.item_id, note.title, note.text))
            parts["notes"].append((*texts, _name_of(noted_in)))
    return {
        name: await asyncio.to_thread(as_file, (*HEADERS[name], "catalog"), rows)
        for name, rows in parts.items()
        if rows
    }


def _name_of(entry: catalogs.Entry) -> str:
    return as_text(entry.label) if entry.owner else entry.name


def _wishes(visit: Visit) -> Iterator[Row]:
    def row(name: str, kind: str, ends: Sequence[float | None], levels: Sequence[object]) -> Row:
        column = visit.column(name)
        dated = column and column.role is Role.DATE
        amounts = [date.fromordinal(int(end)) if end and dated else end for end in ends]
        listed = as_text(", ".join(map(str, levels)))
        return column_text(name), kind, *amounts, listed, as_text((column and column.unit) or "")

    for limit in visit.limits:
        ends = [bound.value if bound else None for bound in (limit.low, limit.high)]
        if limit.wanted or any(end is not None for end in ends):
            yield row(limit.column, "must", ends, limit.near or limit.wanted)
        if limit.unwanted:
            yield row(limit.column, "must not", (None, None), limit.unwanted)
    for wish in visit.wishes:
        ends = [wish.low, wish.high] if wish.value is None else [wish.value] * 2
        kind = f"{wish.kind} (suggested: {wish.need})" if wish.need else wish.kind
        yield row(wish.column, kind, ends, wish.levels)


def _answers(visit: Visit) -> Iterator[Row]:
    for stored in visit.answers:
        choice = stored.choice
        names = (as_text(text) for x in (choice.left, choice.right) for text in (x.id, x.title))
        time = f"{datetime.fromtimestamp(stored.time, UTC):%Y-%m-%dT%H:%M:%SZ}"
        yield *names, choice.answer, time, column_text(choice.because)


def _ranking(visit: Visit, ranking: Ranking, most: int) -> list[Row]:
    ids, titles = visit.catalog.ids, visit.catalog.titles
    return [
        (rank, as_text(ids[row]), as_text(titles[row]), f"{ranking.scores[row]:.3f}")
        for rank, row in enumerate(ranking.best(most), 1)
    ]
