"""The `rather` command. Each one imports only what it needs, so that the help appears at once."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from engine.errors import STORAGE_ERRORS, RatherError

app = Typer(
    help="Asks “A or B?” a dozen times, then ranks a whole catalog for you.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Name = Annotated[str, Argument(help="The catalog's name.")]


@app.command("try")
def try_out(
    file: Annotated[Path | None, Argument(help="A catalog. Without one, houses in Ames.")] = None,
    strategy: Annotated[str, Option(help="A paper's method, such as qian or guo.")] = "default",
    language: Annotated[str, Option(help="en, es or ru.")] = "en",
    photos: Annotated[
        bool, Option("--photos", help="Fetch photos and save them to files.")
    ] = False,
    keep: Annotated[
        Path | None, Option(help="Keep the answers in this file, to go on later.")
    ] = None,
) -> None:
    """Talk to the bot in the terminal, with no token."""
    from bot.commands import try_out

    try_out(file, strategy, language, photos=photos, keep=keep)


@app.command()
def run() -> None:
    """Run the bot."""
    import asyncio

    from bot.delivery.service import serve
    from bot.settings import read_settings

    asyncio.run(serve(read_settings()))


@app.command()
def load(
    name: Name,
    file_or_url: Annotated[str, Argument(help="A file, or an address to refresh from.")],
    merge: Annotated[bool, Option("--merge", help="Add and update, rather than replace.")] = False,
    expire_days: Annotated[float | None, Option(help="When unseen merged items go (14).")] = None,
    every: Annotated[float | None, Option(help="Hours between refreshes (1); 0 for never.")] = None,
    listed: Annotated[bool | None, Option("--listed/--link-only", help="Who can open it.")] = None,
    accept: Annotated[bool, Option("--accept", help="Apply even a suspicious refresh.")] = False,
) -> None:
    """Create or refresh a catalog, also while the bot runs."""
    from bot.commands import load
    from engine.service.orders import Load

    url = file_or_url if "://" in file_or_url else None
    file = None if url else Path(file_or_url)
    order = Load(
        name, file.name if file else "", url, merge, listed, expire_days, every, accept=accept
    )
    load(order, file)


@app.command()
def inspect(
    file: Path,
    json: Annotated[bool, Option("--json", help="Every column and item, as JSON.")] = False,
) -> None:
    """Show how a file is read, without loading it."""
    from bot.commands import inspect

    inspect(file, as_json=json)


@app.command()
def columns(
    name: Name,
    column: Annotated[str | None, Argument(help="The column to correct.")] = None,
    role: Annotated[str | None, Option(help="number, category, price, ignored and so on.")] = None,
    direction: Annotated[
        str | None, Option(help="What most people like: more, less, none.")
    ] = None,
    unit: Annotated[str | None, Option(help="Such as km or EUR, or none.")] = None,
    label: Annotated[str | None, Option(help="The name that people see.")] = None,
    decimal: Annotated[str | None, Option(help="point or comma.")] = None,
    link: Annotated[str | None, Option(help="Such as https://shop.example/{Handle}.")] = None,
    currency: Annotated[str | None, Option(help="Of the prices, such as EUR.")] = None,
) -> None:
    """List a catalog's columns, or correct how they are read."""
    from bot.commands import columns
    from engine.service.orders import Fix

    of_column = {
        "role": role,
        "direction": direction,
        "unit": unit,
        "label": label,
        "decimal": decimal,
    }
    fixes = [
        Fix(name, target, setting, value)
        for target, settings in ((column, of_column), (None, {"link": link, "currency": currency}))
        for setting, value in settings.items()
        if value is not None
    ]
    columns(name, fixes)


@app.command()
def export(name: Name) -> None:
    """Print a catalog's answers as CSV."""
    from contextlib import closing

    from bot.settings import read_settings
    from engine.service.exports import write_catalog_answers
    from engine.service.orders import named
    from engine.store.database import connect

    with closing(connect(read_settings().database, create=False)) as db:
        write_catalog_answers(db, named(db, name).id, sys.stdout)


@app.command()
def backup(file: Path) -> None:
    """Copy the database, also while the bot runs."""
    from contextlib import closing

    from bot.settings import read_settings
    from engine.store.database import back_up, connect

    with closing(connect(read_settings().database, create=False)) as db:
        back_up(db, file)
    print(f"Saved a copy in {file}.")


def main() -> None:
    # Our matrices are small, and BLAS threads would only fight taps for the cores.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    gc.set_threshold(20_000)  # At the default of 700, collecting takes a tenth of start-up.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except (RatherError, *STORAGE_ERRORS) as error:
        sys.exit(f"rather: {error}")
