"""One process at a time changes a database's versions. Taps are not held up by it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from engine.errors import STORAGE_ERRORS
from engine.store import versions
from engine.store.database import Connection, connect
from engine.store.private_files import locked

_LOCK = "load-lock"


@contextmanager
def exclusive(path: Path, *, create: bool = False) -> Iterator[Connection]:
    with closing(connect(path, create=create)) as db, locked(path, _LOCK):
        try:
            yield db
        except BaseException:
            with suppress(*STORAGE_ERRORS):  # Then the bot's upkeep removes them.
                db.execute("PRAGMA secure_delete=FAST")  # Overwriting would take yet more room.
                versions.remove_unused(db)
            raise
        versions.remove_unused(db)


def is_loading(path: Path) -> bool:
    try:
        with locked(path, _LOCK, wait=False):
            return False
    except BlockingIOError:
        return True
