"""Looks after the database's file while the bot runs."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from engine.errors import RatherError
from engine.store import backups, channels, shown
from engine.store.database import connect
from engine.store.private_files import locked


@contextmanager
def only_copy(database: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(database, "lock", wait=False))
        except BlockingIOError:
            raise RatherError(
                f"Another copy of the bot is already running on {database}. Stop that one first."
            ) from None
        except OSError as error:
            raise RatherError(
                f"Cannot open the database {database}: {error}. Check RATHER_DATABASE."
            ) from None
        yield


def back_up_if_due(database: Path, kept: int) -> Path | None:
    return backups.rotate(database, kept) if kept else None


def prune(database: Path) -> None:
    with closing(connect(database)) as db:
        shown.prune(db)
        channels.remove_unused(db)
    backups.complete_erasures(database)
