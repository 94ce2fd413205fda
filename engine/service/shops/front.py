"""How a catalog presents itself to people."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from engine.errors import CatalogError
from engine.service.catalogs.requests import managed
from engine.service.directory import Directory
from engine.store import catalogs
from engine.store.catalogs import Entry
from engine.store.database import transaction
from engine.store.writer import Write

LONGEST = {"title": 60, "greeting": 300, "language": 8}


def set_text(entry: Entry, field: str, text: str) -> tuple[Entry, Write]:
    """`field` is one of LONGEST. A dash or "none" restores the default."""
    text = " ".join(text.split())
    if len(text) > LONGEST[field]:
        raise CatalogError(f"That is {len(text)} characters, and at most {LONGEST[field]} fit.")
    return _change(entry, {field: None if text.lower() in ("", "-", "none") else text})


def take_questions(entry: Entry, on: bool) -> tuple[Entry, Write]:
    return _change(entry, {"takes_questions": on})


def store_front(
    directory: Directory, name: str, texts: Mapping[str, str], takes_questions: bool | None
) -> Entry:
    """For the command line: all the changes, or none."""
    with transaction(directory.db):
        entry = managed(directory.db, name)
        for field, text in texts.items():
            entry, write = set_text(entry, field, text)
            write(directory.db)
        if takes_questions is not None:
            entry, write = take_questions(entry, takes_questions)
            write(directory.db)
    return entry


def _change(entry: Entry, fields: dict[str, Any]) -> tuple[Entry, Write]:
    return entry._replace(**fields), partial(catalogs.update, catalog=entry.id, **fields)
