"""The database and the files beside it. They belong to the bot's user, whoever creates them:
otherwise one command run as root would lock the bot out."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def create(path: Path, database: Path) -> None:
    """An empty file that only its owner can read, unless the file is there already."""
    with suppress(FileExistsError):
        owner = _owner(database)
        _hand_over(os.open(path, os.O_CREAT | os.O_EXCL, 0o600), owner)


def create_folder(path: Path, database: Path) -> None:
    with suppress(FileExistsError):
        path.mkdir(mode=0o700)
        _hand_over(os.open(path, os.O_DIRECTORY | os.O_NOFOLLOW), _owner(database))


@contextmanager
def locked(database: Path, purpose: str, *, wait: bool = True) -> Iterator[None]:
    """The system releases the lock when the process dies, however it dies. Without `wait`, a
    lock that is taken raises BlockingIOError."""
    path = Path(f"{database.resolve()}.{purpose}")
    create(path, database.resolve())
    with path.open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield


def _owner(database: Path) -> os.stat_result:
    """A database that is yet to be made goes to the owner of its folder."""
    return (database if database.exists() else database.parent).stat()


def _hand_over(descriptor: int, owner: os.stat_result) -> None:
    """By descriptor, so that a link put in the file's place cannot redirect it."""
    with suppress(PermissionError):  # Only root can give a file away, and only root needs to.
        os.fchown(descriptor, owner.st_uid, owner.st_gid)
    os.close(descriptor)
