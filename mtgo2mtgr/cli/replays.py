"""The commands that read replays, and those for card data."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, Literal

import click

import mtgo2mtgr

from ..windows import usual_dlls
from . import flags
from .console import complain, count, progress_bar, say
from .paths import PATH, arguments


def files_of(paths: tuple[str, ...]) -> list[str | BinaryIO]:
    return [sys.stdin.buffer if path == "-" else path for path in paths]


def files_or_archive(paths: tuple[str, ...]) -> list[str | BinaryIO]:
    """The files that are named or, with no path, the default archive."""
    if paths:
        return files_of(paths)
    archive = mtgo2mtgr.default_folder()
    if not archive.is_dir():
        raise mtgo2mtgr.Error(
            f"There is no archive in {archive} yet. Run 'mtgo2mtgr convert --auto', or name a folder."
        )
    return [str(archive)]


class Errors:
    """Prints each error, and remembers that there was one."""

    def __init__(self) -> None:
        self.seen = False

    def __call__(self, error: mtgo2mtgr.Error) -> None:
        self.seen = True
        complain(str(error))


def open_in_browser(page: Path) -> None:
    import webbrowser

    with usual_dlls():
        opened = webbrowser.open(page.resolve().as_uri())
    if not opened:
        complain("No browser could be started; open that file in one.")


@contextlib.contextmanager
def reading(jobs: int | None) -> Iterator[tuple[Errors, dict[str, Any]]]:
    """With the arguments that every function which reads many replays takes."""
    errors = Errors()
    with progress_bar(True, unit=" replays", delay=0.5) as progress:
        how = {"jobs": jobs or flags.cores(), "on_error": errors, "on_progress": progress}
        yield errors, how | {"on_warning": lambda message: complain(f"warning: {message}")}


@click.command()
@arguments()
def validate(paths: tuple[str, ...]) -> None:
    """Check .mtgr files and folders against the format.

    Prints FILE:LINE: check N: message for each problem, and exits with 1 if there is one. A PATH
    of - is standard input.
    """
    errors = Errors()
    files = 0
    invalid = 0
    for file in mtgo2mtgr.find_replays(files_of(paths), errors):
        try:
            problems = mtgo2mtgr.validate(file)
        except mtgo2mtgr.Error as error:
            errors(error)
            continue
        files += 1
        invalid += bool(problems)
        for problem in problems:
            say(f"{file if isinstance(file, str) else '-'}:{problem.line}: check {problem.check}: {problem.message}")
    if files:
        sys.stdout.flush()
        complain(f"{count(files, 'file')} checked, {f'{invalid:,} with problems' if invalid else 'all valid'}.")
    sys.exit(bool(invalid or errors.seen))


@click.command()
@arguments(required=False, metavar="[PATH]...")
@click.option(
    "--to", type=click.Choice(["csv", "jsonl", "parquet"]), default="csv", show_default=True, help="The tables' format."
)
@click.option(
    "-o", "--output", required=True, type=PATH, metavar="DIR", help="The folder for the tables; - is standard output."
)
@click.option("--table", metavar="NAME", help="The one table for -o -.  [default: matches]")
@flags.jobs
def export(
    paths: tuple[str, ...], to: Literal["csv", "jsonl", "parquet"], output: str, table: str | None, jobs: int | None
) -> None:
    """Write the tables matches, games, turns, events, finals, decks, cards, notes, results and picks.

    With no PATH, it reads MTGO Replays in your Documents.

    \b
    Examples:
      mtgo2mtgr export replays --to csv -o tables
      mtgo2mtgr export replays -o - --table games
    """
    if table and output != "-":
        raise click.UsageError("--table goes with -o -; a folder gets every table.")
    with reading(jobs) as (errors, how):
        if output == "-":
            mtgo2mtgr.write_table(files_or_archive(paths), table or "matches", sys.stdout.buffer, to=to, **how)
            sys.exit(errors.seen)
        rows = mtgo2mtgr.export_tables(files_or_archive(paths), output, to=to, **how)
    if any(rows.values()):
        say(f"{output}: " + ", ".join(f"{name}.{to} ({count(number, 'row')})" for name, number in rows.items()))
    sys.exit(errors.seen)


@click.command()
@arguments(required=False, metavar="[PATH]...")
@click.option("-o", "--output", type=PATH, metavar="DIR|FILE.html", help="Only write the pages, here.")
@click.option("--images", is_flag=True, help="Show Scryfall's pictures, which the browser then fetches.")
@click.option("--cards", type=PATH, metavar="FILE", help="A Scryfall bulk file, for texts and pictures.")
@click.option("--player", metavar="NAME", help="Whose side the list takes.  [default: the owner of the logs]")
@click.option("--pairings", type=PATH, metavar="FILE.csv", help="Make an event's site, with standings and rounds.")
@flags.sheets
@flags.mappings
@click.option(
    "--decklists", type=PATH, metavar="DIR", help="Show the registered decks in this folder, even with --public."
)
@flags.privacy
@flags.jobs
def view(
    paths: tuple[str, ...], output: str | None, images: bool, decklists: str | None, jobs: int | None, **fields: Any
) -> None:
    """Step through a replay in the browser, or browse a folder of them.

    With no PATH, it shows MTGO Replays in your Documents.

    \b
    Examples:
      mtgo2mtgr view replays
      mtgo2mtgr view final.mtgr -o final.html --public
      mtgo2mtgr view open -o site --pairings pairings.csv
    """
    with reading(jobs) as (errors, how):
        page = mtgo2mtgr.write_pages(
            files_or_archive(paths),
            output,
            options=mtgo2mtgr.Options(**fields),
            images=images,
            decklists=decklists,
            on_note=complain,
            **how,
        )
    say(str(page))
    if output is None:
        open_in_browser(page)
    sys.exit(errors.seen)


@click.group()
def cards() -> None:
    """What is known of cards."""


@cards.command()
@click.option("--force", is_flag=True, help="Download even if the last download is less than a day old.")
@click.option("--api", metavar="URL", envvar="MTGO2MTGR_SCRYFALL_API", help="Another address for Scryfall's API.")
def update(force: bool, api: str | None) -> None:
    """Download Scryfall's card data (about 80 MB), for more names and the newest cards."""
    with progress_bar(True, unit="B", unit_scale=True) as progress:
        path, fetched = mtgo2mtgr.update_cards(force=force, api=api, on_progress=progress)
    say(f"{path}: {'downloaded' if fetched else 'less than a day old, so it was kept (--force downloads it again)'}")


@cards.command()
@click.argument("name", nargs=-1, required=True)
@click.option("--cards", type=PATH, metavar="FILE", help="A Scryfall bulk file, for newer cards.")
@flags.mappings
def show(name: tuple[str, ...], cards: str | None, mappings: str | None) -> None:
    """Say what is understood of the card NAME."""
    for line in mtgo2mtgr.describe_card(" ".join(name), mtgo2mtgr.Options(cards=cards, mappings=mappings)).split("\n"):
        say(line)


COMMANDS = (validate, export, view, cards)
