"""CSV that opens safely in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TextIO

from engine.service.directory import Directory
from engine.store import answers

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(\.\d+)?")


def write_catalog_answers(directory: Directory, catalog: int, out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(("chat", "left", "right", "answer", "time", "reason"))
    directory.db.execute("BEGIN")  # One moment of the database for both queries.
    with directory.db:
        ids = {
            shown: as_text(item_id)
            for shown, item_id in answers.item_ids(directory.db, catalog).items()
        }
        writer.writerows(
            (chat, ids[left], ids[right], answer, time, column_text(because))
            for chat, left, right, answer, time, because in answers.in_catalog(
                directory.db, catalog
            )
        )


def as_file(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([header, *rows])
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell


@lru_cache(maxsize=1024)
def column_text(name: str | None) -> str:
    """An own column's name has control characters between its parts."""
    return as_text((name or "").strip().replace("\x1f", ", "))
