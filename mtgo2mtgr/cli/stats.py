"""The commands that count results."""

import dataclasses
import json
import sys
from typing import Any

import click

import mtgo2mtgr

from ..text import csv_text
from . import flags
from .console import aligned, complain, say
from .paths import PATH, arguments
from .replays import files_or_archive, reading
from .stats_text import ROWS, overview, report_lines


@click.command()
@arguments(required=False, metavar="[PATH]...")
@click.option("--player", metavar="NAME", help="Whose results.  [default: the owner of the logs]")
@click.option("--format", metavar="NAME", help="Only this format, or this set of Limited.")
@click.option("--deck", metavar="NAME", help="Only with this deck, by its name or archetype.")
@click.option("--against", metavar="NAME", help="Only against this archetype.")
@click.option("--opponent", metavar="NAME", help="Only against this player.")
@click.option("--month", metavar="YYYY-MM", help="Only in this month.")
@flags.day("--since", "Only from this day on.")
@flags.day("--until", "Only up to and including this day.")
@click.option("--on", type=click.Choice(["play", "draw"]), help="Only games on the play, or on the draw.")
@click.option("--mulligans", type=click.IntRange(min=0), metavar="N", help="Only games with this many mulligans.")
@click.option("--sideboard", type=click.Choice(["before", "after"]), help="Only first games, or only later ones.")
@click.option("--card", metavar="NAME", help="Only games in which this card was seen, on either side.")
@click.option("--result", type=click.Choice(["won", "lost"]), help="Only matches that were won, or lost.")
@click.option(
    "--show",
    multiple=True,
    type=click.Choice(["runs", "cards", "matchups", "sideboard", "hands", "clock"]),
    help="Print this report.",
)
@click.option("--all", "every_row", is_flag=True, help=f"Show more than {ROWS} rows of each kind.")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@flags.jobs
def stats(
    paths: tuple[str, ...],
    player: str | None,
    show: tuple[str, ...],
    every_row: bool,
    as_json: bool,
    jobs: int | None,
    **only: Any,
) -> None:
    """Print win rates with their 95% intervals, by format, deck, opponent and more.

    With no PATH, it counts MTGO Replays in your Documents.

    \b
    Examples:
      mtgo2mtgr stats replays --format Modern --since 2026-01-01
      mtgo2mtgr stats replays --opponent Moss.Warden
      mtgo2mtgr stats replays --show cards --deck Burn
      mtgo2mtgr stats replays --card "Lightning Bolt" --json
    """
    with reading(jobs) as (errors, how):
        reports = None if as_json and not show else show
        selection = mtgo2mtgr.Selection(**only)
        found = mtgo2mtgr.statistics(files_or_archive(paths), selection, player=player, show=reports, **how)
    if as_json:
        print(json.dumps(found, default=_plain))
    else:
        for line in report_lines(found, every_row) if show else overview(found, every_row):
            say(line)
    sys.exit(errors.seen)


def _plain(value: Any) -> dict[str, Any]:
    names = [field.name for field in dataclasses.fields(value)]
    if isinstance(value, mtgo2mtgr.Record):
        names += ["rate", "interval"]
    if isinstance(value, mtgo2mtgr.Sample):
        names.append("too_few")
    return {name: getattr(value, name) for name in names}


@click.command()
@arguments(metavar="ARCHIVE")
@click.option("--pairings", type=PATH, required=True, metavar="FILE.csv", help="The rounds, with their results.")
@flags.sheets
@flags.mappings
@click.option("--to", type=click.Choice(["text", "csv"]), default="text", show_default=True, help="How to print them.")
@click.option("--anonymize", is_flag=True, help="Replace every name with its pseudonym.")
@click.option(
    "--key", type=PATH, metavar="FILE", help="The secret for --anonymize.  [default: one in your data folder]"
)
def standings(paths: tuple[str, ...], to: str, **fields: Any) -> None:
    """Rank an event's players by the playoff, match points and the three usual tiebreakers.

    A result in the sheet counts with or without a log; where it has none, the log's does.
    """
    with reading(1) as (errors, how):
        ranked = mtgo2mtgr.standings(
            paths, mtgo2mtgr.Options(**fields), on_error=errors, on_warning=how["on_warning"], on_note=complain
        )
    share = "{:.4f}" if to == "csv" else "{:.1%}"
    rows = [
        [str(s.rank), s.player if to == "csv" else s.name, str(s.points), *map(share.format, (s.omw, s.gw, s.ogw))]
        + [str(number) for number in (s.record.won, s.record.lost, s.record.drawn)]
        for s in ranked
    ]
    if to == "csv":
        sys.stdout.buffer.write(csv_text(["rank player points omw gw ogw won lost drawn".split(), *rows]).encode())
    else:
        headings = "Rank Player Points OMW GW OGW Won Lost Drawn".split()
        if any(standing.playoff for standing in ranked):
            headings.append("Playoff")
            rows = [[*row, standing.playoff] for row, standing in zip(rows, ranked, strict=True)]
        for line in aligned([headings, *rows]):
            say(line)
    sys.exit(errors.seen)


COMMANDS = (stats, standings)
