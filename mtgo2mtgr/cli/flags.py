"""The flags that several commands share."""

import datetime as dt
import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

import mtgo2mtgr

from .paths import PATH

F = TypeVar("F", bound=Callable[..., Any])

mappings = click.option(
    "--mappings", type=PATH, metavar="DIR", help="Lay your own YAML mappings over the built-in ones."
)
_CONVERSION = (
    click.option(
        "--name", metavar="TEMPLATE", help='Lay the files out, e.g. "{event}/Round {round}/{player1} vs {player2}".'
    ),
    click.option("--player", metavar="NAME", help="Whose logs these are."),
    click.option(
        "--timezone", metavar="ZONE", help="The logs' time zone, e.g. Europe/Paris.  [default: this machine's]"
    ),
    click.option(
        "--date",
        type=click.DateTime(["%Y-%m-%d", "%Y.%m.%d"]),
        metavar="YYYY-MM-DD",
        help="The day on which a client or text log starts.",
    ),
    click.option("--cards", type=PATH, metavar="FILE", help="A Scryfall bulk file, for names and newer cards."),
    mappings,
    click.option("--no-estimates", is_flag=True, help="Write only what the log states or forces."),
    click.option("--narration-only", is_flag=True, help="Use only a client log's narration."),
    click.option("--chat", is_flag=True, help="Include the players' chat."),
    click.option("--event", metavar="TEXT", help="Set the Event tag."),
    click.option("--round", metavar="TEXT", help="Set the Round tag."),
    click.option("--format", metavar="TEXT", help="Set the Format tag; Limited and Commander also set the deck size."),
    click.option(
        "--pairings", type=PATH, metavar="FILE.csv", help="Give each match its round: a round and two players a row."
    ),
    click.option("--anonymize", is_flag=True, help="Replace every name with a pseudonym, and drop MTGO's ids."),
    click.option(
        "--key", type=PATH, metavar="FILE", help="The secret for --anonymize.  [default: one in your data folder]"
    ),
    click.option("--public", is_flag=True, help="Leave out what only the log's owner saw: hand, looks and deck."),
    click.option("--mymtgo", is_flag=True, help="Also put exact replays where MyMTGO imports them."),
    click.option(
        "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to use.  [default: one a core]"
    ),
    click.option("-q", "--quiet", is_flag=True, help="Say nothing unless something fails."),
)


def conversion(command: F) -> F:
    for option in reversed(_CONVERSION):
        command = option(command)
    return command


def options_of(no_estimates: bool, date: dt.datetime | None, **fields: Any) -> "mtgo2mtgr.Options":
    return mtgo2mtgr.Options(estimates=not no_estimates, date=date.date() if date else None, **fields)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def inputs_of(paths: tuple[str, ...]) -> list[str | bytes]:
    """`-` is standard input. One byte more than any log may have is enough to refuse it."""
    from ..limits import CLIENT_MATCH_BYTES

    return [sys.stdin.buffer.read(CLIENT_MATCH_BYTES + 1) if path == "-" else path for path in paths]
