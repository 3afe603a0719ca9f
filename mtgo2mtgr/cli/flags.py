"""The flags that several commands share."""

import contextlib
import datetime as dt
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import click

import mtgo2mtgr

from .console import complain
from .paths import PATH

F = TypeVar("F", bound=Callable[..., Any])

mappings = click.option(
    "--mappings", type=PATH, metavar="DIR", help="Lay your own YAML mappings over the built-in ones."
)
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to use.  [default: one a core]"
)


def day(name: str, text: str) -> Callable[[F], F]:
    def as_date(ctx: click.Context, param: click.Parameter, value: dt.datetime | None) -> dt.date | None:
        return value.date() if value else None

    return click.option(
        name, type=click.DateTime(["%Y-%m-%d", "%Y.%m.%d"]), metavar="YYYY-MM-DD", callback=as_date, help=text
    )


_SHEETS = (
    click.option(
        "--players", type=PATH, metavar="FILE.csv", help="Each player's time zone, name to show and deck name."
    ),
    click.option(
        "--column", multiple=True, metavar="JOB=HEADING", help="Say what a sheet's column is for, e.g. round=Week."
    ),
    click.option(
        "--swiss-rounds", type=click.IntRange(min=0), metavar="N", help="The rounds after the first N are a playoff."
    ),
)
_PRIVACY = (
    click.option("--anonymize", is_flag=True, help="Replace every name with a pseudonym, and drop MTGO's ids."),
    click.option(
        "--key", type=PATH, metavar="FILE", help="The secret for --anonymize.  [default: one in your data folder]"
    ),
    click.option("--public", is_flag=True, help="Leave out what only the log's owner saw: hand, looks and deck."),
)
_CONVERSION = (
    click.option(
        "--name", metavar="TEMPLATE", help='Lay the files out, e.g. "{event}/Round {round}/{player1} vs {player2}".'
    ),
    click.option("--player", metavar="NAME", help="Whose logs these are."),
    click.option(
        "--timezone", metavar="ZONE", help="The logs' time zone, e.g. Europe/Paris.  [default: this machine's]"
    ),
    day("--date", "The day on which a client or text log starts."),
    click.option("--cards", type=PATH, metavar="FILE", help="A Scryfall bulk file, for names and newer cards."),
    mappings,
    click.option("--no-estimates", is_flag=True, help="Write only what the log states or forces."),
    click.option("--narration-only", is_flag=True, help="Use only a client log's narration."),
    click.option("--chat", is_flag=True, help="Include the players' chat."),
    click.option("--event", metavar="TEXT", help="Set the Event tag."),
    click.option("--round", metavar="TEXT", help="Set the Round tag."),
    click.option("--format", metavar="TEXT", help="Set the Format tag; Limited and Commander also set the deck size."),
    click.option(
        "--pairings",
        type=PATH,
        metavar="FILE.csv",
        help="Give each match its round: a round, two players and a result a row.",
    ),
    *_SHEETS,
    day("--since", "Leave out matches from before this day."),
    day("--until", "Leave out matches from after this day."),
    click.option("--only-paired", is_flag=True, help="Leave out matches that are not in --pairings."),
    *_PRIVACY,
    click.option("--mymtgo", is_flag=True, help="Also put exact replays where MyMTGO imports them."),
    click.option("--remember", is_flag=True, help="Have every later run on this archive take these flags too."),
    click.option(
        "--without",
        multiple=True,
        metavar="FLAG",
        help="Pass over a remembered flag, such as mappings, or all. With --remember, forget it.",
    ),
    jobs,
    click.option("-q", "--quiet", is_flag=True, help="Say nothing unless something fails."),
)


def _all_of(options: Sequence[Callable[[Any], Any]]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


conversion = _all_of(_CONVERSION)
privacy = _all_of(_PRIVACY)
sheets = _all_of(_SHEETS)


def options_of(no_estimates: bool, **fields: Any) -> "mtgo2mtgr.Options":
    return mtgo2mtgr.Options(estimates=not no_estimates, **fields)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def inputs_of(paths: tuple[str, ...]) -> list[str | bytes]:
    """`-` is standard input. One byte more than any log may have is enough to refuse it."""
    from ..limits import CLIENT_MATCH_BYTES

    return [sys.stdin.buffer.read(CLIENT_MATCH_BYTES + 1) if path == "-" else path for path in paths]


@contextlib.contextmanager
def checking_settings() -> Iterator[None]:
    """Bad input is reported and never raised, so an Error here means that the call was wrong."""
    try:
        yield
    except mtgo2mtgr.Error as error:
        complain(f"Error: {error}")
        sys.exit(2)


def remember_flags(
    folder: str,
    options: "mtgo2mtgr.Options",
    name: str | None,
    mymtgo: bool,
    without: tuple[str, ...],
    quiet: bool,
    dry_run: bool = False,
) -> None:
    with checking_settings():
        file = mtgo2mtgr.remember_settings(folder, options, name=name, mymtgo=mymtgo, without=without, dry_run=dry_run)
    if not quiet and not dry_run:
        complain(
            f"The archive's flags are remembered in {file}" if file.exists() else "The archive remembers no flags."
        )
