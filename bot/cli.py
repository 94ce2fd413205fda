"""The `rather` command. Each one imports only what it needs, so that the help appears at once."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from engine.errors import STORAGE_ERRORS, RatherError

_FILE = click.Path(path_type=Path)
_LANGUAGE = click.Choice(["en", "es", "ru"])


def _print_version(context: click.Context, _: object, wanted: bool) -> None:
    if wanted:
        from engine.version import versions

        print(versions())
        context.exit()


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show Rather's and SQLite's versions.",
)
def rather() -> None:
    """Asks “A or B?” a dozen times, then ranks a whole catalog for you."""


@rather.command("try")
@click.argument("file", type=_FILE, required=False)
@click.option("--strategy", default="default", help="A paper's method, such as qian or guo.")
@click.option("--language", default="en", type=_LANGUAGE)
@click.option("--photos", is_flag=True, help="Fetch photos and save them to files.")
@click.option("--keep", type=_FILE, help="Keep the answers in this file, to go on later.")
def try_out(**options: Any) -> None:
    """Talk to the bot in the terminal, with no token.

    FILE is a catalog. Without one, it asks about houses sold in Ames, Iowa.
    """
    from bot import commands

    commands.try_out(**options)


@rather.command()
def run() -> None:
    """Run the bot."""
    import asyncio

    from bot.app import serve
    from bot.settings import read_settings

    asyncio.run(serve(read_settings()))


@rather.command()
@click.argument("name")
@click.argument("file_or_url")
@click.option("--source", help="One of several sites. Only its items change.")
@click.option("--merge", is_flag=True, help="Add and update, rather than replace.")
@click.option("--expire-days", type=float, help="When merged items not seen again go (14).")
@click.option("--every", "refresh_hours", type=float, help="Hours between refreshes (1), or 0.")
@click.option("--listed/--link-only", default=None, help="Who can open it.")
@click.option("--accept", is_flag=True, help="Apply even a refresh that looks broken.")
@click.option("--json", "as_json", is_flag=True, help="Print only the outcome, as JSON.")
@click.option("--quiet", "-q", is_flag=True, help="Print nothing but errors.")
def load(name: str, file_or_url: str, as_json: bool, quiet: bool, **options: Any) -> None:
    """Create or refresh a catalog, also while the bot runs.

    FILE_OR_URL is a file, a feed's address or a shop's. /dev/stdin reads a pipe.
    """
    from bot import commands
    from engine.service.catalogs.requests import Load

    options = {option: value for option, value in options.items() if value is not None}
    file = None if "://" in file_or_url else Path(file_or_url)
    order = Load(name, file.name, **options) if file else Load(name, url=file_or_url, **options)
    commands.load(order, file, names_source="source" in options, as_json=as_json, quiet=quiet)


@rather.command()
@click.argument("name")
@click.option("--source", help="Undo only this source's last change, whatever came after it.")
def rollback(name: str, source: str | None) -> None:
    """Swap a catalog's current version for the previous one."""
    from bot import commands

    commands.roll_back(name, source and source.lower())


@rather.command("list")
@click.option("--json", "as_json", is_flag=True, help="As JSON.")
def list_catalogs(as_json: bool) -> None:
    """Show the catalogs, and how their sources are doing."""
    from bot import listing

    listing.catalogs(as_json=as_json)


@rather.command()
@click.option("--remove", metavar="list:N", help="Delete this one.")
def lists(remove: str | None) -> None:
    """Show people's own lists. `items` and `export` take their list:N names."""
    from bot import listing

    listing.lists(remove)


@rather.command()
@click.argument("name")
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def items(name: str) -> None:
    """Print a catalog's columns and items as JSON."""
    from bot import listing

    listing.items(name)


@rather.command()
@click.argument("file", type=_FILE)
@click.option("--json", "as_json", is_flag=True, help="Every column and item, as JSON.")
def inspect(file: Path, as_json: bool) -> None:
    """Show how a file is read, without loading it."""
    from bot import commands

    commands.inspect(file, as_json=as_json)


@rather.command()
@click.argument("name")
@click.argument("column", required=False)
@click.option("--role", help="number, category, price, ignored and so on.")
@click.option("--direction", help="What most people like: more, less or none.")
@click.option("--unit", help="Such as km or EUR, or none.")
@click.option("--label", help="The name that people see.")
@click.option("--decimal", help="point or comma.")
@click.option("--zero", help="Whether 0 is a value: real or missing.")
@click.option("--match", help="With --source: what the other sources call it, or none.")
@click.option("--link", help="For the catalog, such as https://shop.example/{Handle}.")
@click.option("--currency", help="For the catalog, such as EUR.")
@click.option("--rows", help="For the catalog: all, or only those offered.")
@click.option("--source", help="Correct this source alone. COLUMN is then its own header.")
def columns(name: str, column: str | None, source: str | None, **settings: str | None) -> None:
    """List a catalog's columns, or correct how they are read."""
    from bot import commands
    from engine.service.catalogs.requests import Fix

    fixes = [
        Fix(
            name,
            None if setting in ("link", "currency", "rows") else column,
            setting,
            value,
            source,
        )
        for setting, value in settings.items()
        if value is not None
    ]
    if (column or source) and not any(fix.column or not column for fix in fixes):
        raise RatherError(
            f"Say what to change about {column or source}, such as --role or --label."
        )
    commands.columns(name, fixes)


@rather.command()
@click.argument("name")
@click.option("--name", "title", help="The name that people see, or none.")
@click.option("--greeting", help="What a newcomer reads first, or none.")
@click.option("--language", type=_LANGUAGE, help="For people whose own the bot does not speak.")
@click.option("--questions/--no-questions", default=None, help="Offer “Ask about this”.")
def front(name: str, questions: bool | None, **texts: str | None) -> None:
    """Show or change how a catalog presents itself."""
    from bot import commands

    commands.front(name, {field: x for field, x in texts.items() if x is not None}, questions)


@rather.command()
@click.argument("name")
def export(name: str) -> None:
    """Print a catalog's answers as CSV."""
    from bot.settings import read_settings
    from engine.service.directory import open_directory
    from engine.service.privacy.exports import write_catalog_answers

    with open_directory(read_settings().database) as directory:
        write_catalog_answers(directory, directory.named(name).id, sys.stdout)


@rather.command()
@click.argument("file", type=_FILE)
def backup(file: Path) -> None:
    """Copy the database, also while the bot runs."""
    from bot.settings import read_settings
    from engine.service.directory import open_directory

    with open_directory(read_settings().database) as directory:
        directory.back_up(file)
    print(f"Saved a copy in {file}.")


@rather.command("check-model")
def check_model() -> None:
    """Try the language model on a few sentences whose meaning is known."""
    from bot import model_check

    model_check.check_model()


def main() -> None:
    # Our matrices are small, and BLAS threads would only fight taps for the cores.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    gc.set_threshold(20_000)  # At the default of 700, collecting takes a tenth of start-up.
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Unbuffered output, as containers ask for, would cost an export a system call a row.
        sys.stdout.reconfigure(encoding="utf-8", write_through=False)
    try:
        rather(prog_name="rather")
    except (RatherError, *STORAGE_ERRORS) as error:
        sys.exit(f"rather: {error}")
