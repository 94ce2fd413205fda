"""The commands that read catalogs, and so need the whole engine."""

import asyncio
import re
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.chat.views.operators import columns as column_views
from bot.chat.views.operators import front as front_views
from bot.chat.views.operators import loading, managing, sample, sources
from bot.chat.views.text import cut, plain
from bot.chat.views.words import words_for
from bot.listing import link_to, link_to_come, print_json
from bot.settings import read_settings
from engine.catalog.model import Catalog, Role
from engine.errors import RatherError
from engine.service.catalogs import orders, upkeep
from engine.service.catalogs.health import Health
from engine.service.catalogs.inspecting import SAMPLE, inspection, published, read_file
from engine.service.catalogs.managing import is_all_that_changed, store_rollback
from engine.service.catalogs.options import ignored_option, sources_to_choose
from engine.service.catalogs.requests import (
    Fix,
    Load,
    Loaded,
    Progress,
    Restore,
)
from engine.service.directory import open_directory
from engine.service.shops.front import store_front

_IGNORED = {
    "every": "--every is for a URL: a file cannot be fetched again.",
    "expire": "--expire-days goes with --merge: other loads remove missing items at once.",
}
_REPORTED = ("source", "created", "added", "changed", "removed", "held", "suspicion")


def try_out(
    file: Path | None, strategy: str, language: str, *, photos: bool, keep: Path | None
) -> None:
    from bot.terminal import CHAT, converse

    name = (re.sub(r"\W+", "-", file.stem).strip("-")[:30] or "catalog") if file else "houses"
    with TemporaryDirectory(prefix="rather-") as folder:
        database = keep or Path(folder, "try.db")
        settings = replace(read_settings(), database=database, admins=frozenset({CHAT}))
        order = Load(name, (file or SAMPLE).name, encoding=None if file else "utf-8", accept=True)
        orders.load(settings.database, order, file or SAMPLE, ())
        photos = photos or bool(settings.allow_hosts)
        asyncio.run(converse(settings, order.name, language, strategy, photos=photos))


def load(order: Load, file: Path | None, *, names_source: bool, as_json: bool, quiet: bool) -> None:
    settings, words = read_settings(), words_for("en")
    is_new = not settings.database.exists()
    if is_new and quiet and not (settings.names_database or settings.token):
        raise RatherError(
            f"There is no database at {settings.database.resolve()}, and RATHER_DATABASE is not"
            " set. Set it to the bot's database, or load once without --quiet to create this one."
        )
    with orders.counted_against(settings.database, order):
        _check(order, file, settings.database, names_source=names_source)
    with _progress(shown=not (as_json or quiet)) as progress:
        loaded = orders.load(settings.database, order, file, settings.allow_hosts, progress)
    database = str(settings.database.resolve())
    outcome = {"name": order.name, "items": loaded.size}
    outcome |= {name: getattr(loaded, name) for name in _REPORTED}
    outcome |= {"warnings": [], "link": None, "database": database, "created_database": is_new}
    if loaded.is_void:
        if as_json:
            print_json(outcome)
        elif not quiet:
            print(words.plain("load-void"))
        return
    with open_directory(settings.database) as directory:
        entry = directory.named(order.name)
        healths, link = directory.health(entry), link_to(directory, entry)
        catalog = None if quiet and not as_json else published(directory, entry)
    if as_json and catalog:
        print_json(outcome | {"warnings": catalog.warnings, "link": link})
    if loaded.held:
        raise RatherError(
            f"{entry.name}/{loaded.source} is held. {loaded.suspicion}"
            " The last good version stays. If this is right, add --accept."
        )
    if not order.accept:
        _warn_of_losses(entry.name, loaded, healths)
    if as_json or catalog is None:
        return
    if is_new:
        print(f"Created a new database, {database}. The bot must use the same (RATHER_DATABASE).")
    print(*map(plain, loading.headline(words, entry, healths, loaded)), sep="\n")
    link = link or f"{link_to_come(entry)} (the bot has not run on this database yet)"
    if loaded.created:
        print(*map(plain, managing.standing(words, entry, healths, link)), "", sep="\n")
        _describe(catalog, in_brief=True)
    else:
        print("\n" * loaded.is_new_source + f"Its link is {link}")
        _warn(catalog)


def _check(order: Load, file: Path | None, database: Path, *, names_source: bool) -> None:
    if file and not file.exists():
        raise RatherError(
            f"Cannot read {file}: there is no such file. An address starts with https://."
        )
    with open_directory(database) if database.exists() else nullcontext() as directory:
        if ignored := ignored_option(directory, order):
            raise RatherError(_IGNORED[ignored])
        if directory and not names_source and (names := sources_to_choose(directory, order)):
            raise RatherError(
                f"Say which source of {order.name} this is, with --source and"
                f" one of these or a new name: {', '.join(names)}."
            )


def _warn_of_losses(name: str, loaded: Loaded, healths: Sequence[Health]) -> None:
    """On stderr, so that cron mails it."""
    size = next(x.share.size for x in healths if x.source.name == loaded.source)
    before = size - loaded.added + loaded.removed
    if loaded.removed and loaded.removed >= before / 3:
        print(
            f"rather: {name}/{loaded.source} lost {loaded.removed:,} of {before:,} items."
            f" `rather rollback {name} --source {loaded.source}` undoes this.",
            file=sys.stderr,
        )


def roll_back(name: str, source: str | None) -> None:
    database = read_settings().database
    with open_directory(database) as directory:
        is_whole = not source or is_all_that_changed(directory, directory.named(name), source)
    if source and not is_whole:
        size = orders.change(database, Restore(name, source)).size
        print(f"{name}/{source} is back to its previous version. {name} has {size:,} items.")
    else:
        entry = store_rollback(database, name)
        print(f"{entry.name} is back to its previous version, with {entry.size:,} items.")


@contextmanager
def _progress(*, shown: bool) -> Iterator[Callable[[Progress], None]]:
    """Prints where a load is every few seconds, so a quick one prints nothing."""
    latest, over = deque([Progress("working")], maxlen=1), threading.Event()

    def report() -> None:
        printed = None
        while not over.wait(loading.QUIET_SECONDS):
            if printed != (text := plain(loading.progress(words_for("en"), latest[0]))):
                print(printed := text, flush=True)

    reporter = threading.Thread(target=report if shown else None)
    reporter.start()
    try:
        yield latest.append
    finally:
        over.set()
        reporter.join()


def inspect(file: Path, *, as_json: bool) -> None:
    catalog = read_file(file)
    if as_json:
        print_json(inspection(catalog))
    else:
        print(plain(words_for("en")("manage-heading", name=file.name, count=len(catalog))) + "\n")
        _describe(catalog)


def columns(name: str, fixes: Sequence[Fix]) -> None:
    database = read_settings().database
    for fix in fixes:
        upkeep.fix(database, fix)
    with open_directory(database) as directory:
        entry = directory.named(name)
        catalog, healths = published(directory, entry), directory.health(entry)
    _describe(catalog)
    for own in healths[1:]:
        print("", *map(plain, sources.matched(words_for("en"), own, healths)), sep="\n")


def front(name: str, texts: Mapping[str, str], takes_questions: bool | None) -> None:
    with open_directory(read_settings().database) as directory:
        entry = store_front(directory, name, texts, takes_questions)
    print(*map(plain, front_views.settings(words_for("en"), entry)), sep="\n")


def _describe(catalog: Catalog, *, in_brief: bool = False) -> None:
    words = words_for("en")
    unused = [c.name for c in catalog.columns if c.role is Role.IGNORED] if in_brief else []
    for column in column_views.in_use_first(catalog):
        if column.name not in unused:
            print(plain(column_views.summary(words, catalog, column)))
    if unused:
        print(plain(words("reading-unused", names=cut(", ".join(unused), 300), count=len(unused))))
    _warn(catalog)
    print("", *map(plain, sample.sample_card(words, catalog)), sep="\n")


def _warn(catalog: Catalog) -> None:
    if catalog.warnings:
        print("", *(f"⚠️ {cut(warning, 1000)}" for warning in catalog.warnings), sep="\n")
