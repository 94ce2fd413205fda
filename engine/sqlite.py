"""The one SQLite library in the process, in the shape of Python's own `sqlite3`.

The system's is often older than 3.51.3, and can then lose commits when two processes write
(sqlite.org/wal.html, "The WAL-Reset Bug"). APSW's wheels carry a current one. Two libraries in one
process do not see each other's locks, so nothing may open a database through another.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import apsw

VERSION = apsw.sqlite_lib_version()
OLDEST = "3.51.3"

Error = apsw.Error
BusyError = apsw.BusyError
FullError = apsw.FullError
# The disk or a lock is to blame, so the same statement may succeed later.
FAULTS = (BusyError, apsw.CantOpenError, FullError, apsw.IOError, apsw.ReadOnlyError)


class Cursor(apsw.Cursor):
    @property
    def rowcount(self) -> int:
        return self.connection.changes()

    @property
    def lastrowid(self) -> int:
        return self.connection.last_insert_rowid()

    if TYPE_CHECKING:

        def fetchone(self) -> Any: ...
        def fetchall(self) -> list[Any]: ...


class Connection(apsw.Connection):
    """In autocommit mode. A `with` block ends the transaction that was begun, if any."""

    def __init__(self, path: Path | str) -> None:
        super().__init__(str(path))
        self.cursor_factory = Cursor
        self.set_busy_timeout(30_000)

    def commit(self) -> None:
        if self.in_transaction:
            self.execute("COMMIT")

    def rollback(self) -> None:
        if self.in_transaction:
            self.execute("ROLLBACK")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, stack: object) -> Literal[False]:
        try:
            if error is None:
                self.commit()
        finally:
            self.rollback()
        return False

    if TYPE_CHECKING:

        def execute(self, sql: str, values: Any = ..., /) -> Cursor: ...  # type: ignore[override]
        def executemany(self, sql: str, rows: Iterable[Any], /) -> Cursor: ...  # type: ignore[override]


def is_recent(version: str) -> bool:
    return [*map(int, version.split("."))] >= [*map(int, OLDEST.split("."))]
