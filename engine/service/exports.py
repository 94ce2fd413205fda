"""CSV that opens safely in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import TextIO

from engine.catalog.model import Catalog
from engine.learning.insights.ranking import Ranking
from engine.store import answers
from engine.store.answers import StoredAnswer
from engine.store.database import Connection

MOST_RANKED = 10_000

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(\.\d+)?")


def write_catalog_answers(db: Connection, catalog: int, out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(("chat", "left", "right", "answer", "time"))
    db.execute("BEGIN")  # One moment of the database for both queries.
    with db:
        ids = {shown: _text(item_id) for shown, item_id in answers.item_ids(db, catalog).items()}
        writer.writerows(
            (chat, ids[left], ids[right], answer, time)
            for chat, left, right, answer, time in answers.in_catalog(db, catalog)
        )


def own_answers(stored: Iterable[StoredAnswer]) -> bytes:
    rows = (
        (
            *(
                _text(text)
                for item in (row.choice.left, row.choice.right)
                for text in (item.id, item.title)
            ),
            row.choice.answer,
            f"{datetime.fromtimestamp(row.time, UTC):%Y-%m-%dT%H:%M:%SZ}",
        )
        for row in stored
    )
    return _file(("left", "left_title", "right", "right_title", "answer", "time"), rows)


def own_ranking(catalog: Catalog, ranking: Ranking) -> bytes:
    rows = (
        (rank, _text(catalog.ids[row]), _text(catalog.titles[row]), f"{ranking.scores[row]:.3f}")
        for rank, row in enumerate(ranking.best(MOST_RANKED), 1)
    )
    return _file(("rank", "id", "title", "score"), rows)


def _file(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([header, *rows])
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def _text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell
