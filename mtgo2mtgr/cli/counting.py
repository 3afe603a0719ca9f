"""The commands that count results."""

import dataclasses
import json
import sys
from collections.abc import Iterator
from typing import Any

import click

import mtgo2mtgr

from ..text import csv_lines
from . import flags
from .console import aligned, complain, count, say
from .inspecting import files_or_archive, reading
from .paths import PATH, arguments

_TITLES = {
    "format": "Format", "deck": "Your deck", "against": "Against", "opponent": "Opponent", "month": "Month",
    "on": "On the", "mulligans": "Mulligans", "sideboard": "Sideboarding",
}  # fmt: skip
_ROWS = 12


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
@click.option("--all", "every_row", is_flag=True, help=f"Show more than {_ROWS} rows of each kind.")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@flags.jobs
def stats(
    paths: tuple[str, ...], player: str | None, every_row: bool, as_json: bool, jobs: int | None, **only: Any
) -> None:
    """Print win rates with their 95% intervals, by format, deck, opponent and more.

    With no PATH, it counts MTGO Replays in your Documents.

    \b
    Examples:
      mtgo2mtgr stats replays --format Modern --since 2026-01-01
      mtgo2mtgr stats replays --opponent Moss.Warden
      mtgo2mtgr stats replays --card "Lightning Bolt" --json
    """
    with reading(jobs) as (errors, how):
        found = mtgo2mtgr.statistics(files_or_archive(paths), mtgo2mtgr.Selection(**only), player=player, **how)
    if as_json:
        print(json.dumps(found, default=_plain))
    else:
        for line in _report(found, every_row):
            say(line)
    sys.exit(errors.seen)


def _plain(value: Any) -> dict[str, Any]:
    names = [field.name for field in dataclasses.fields(value)]
    return {
        n: getattr(value, n) for n in ([*names, "rate", "interval"] if isinstance(value, mtgo2mtgr.Record) else names)
    }


def _cells(record: "mtgo2mtgr.Record") -> list[str]:
    if record.rate is None or record.interval is None:
        return ["", ""]
    score = f"{record.won}-{record.lost}" + (f"-{record.drawn}" if record.drawn else "")
    return [score, f"{record.rate:4.0%} ({record.interval[0] * 100:.0f}-{record.interval[1]:.0%})"]


def _report(found: "mtgo2mtgr.Statistics", every_row: bool) -> Iterator[str]:
    others = found.other_accounts
    yield found.player + (
        f", with {count(len(others), 'other owner')} such as {others[0]}; --player picks one" if others else ""
    )
    if found.owner_guessed:
        yield f"The owner is a guess in {count(found.owner_guessed, 'match', 'matches')}; --player NAME settles it."
    if found.of_others:
        yield f"Not counted: {count(found.of_others, 'match', 'matches')} between other players; --player picks one."
    if not found.latest:
        yield "No game fits these filters."
        return
    if found.unfinished:
        yield f"{count(found.unfinished, 'match', 'matches')} with no result: only the finished games count."
    rows = [[""], ["", "Matches", "", "Games"], ["All", *_cells(found.matches), *_cells(found.games)]]
    for kind, groups in found.by.items():
        shown = groups if every_row else groups[-_ROWS:] if kind == "month" else groups[:_ROWS]
        rows += [[""], [_TITLES.get(kind, kind)]]
        rows += ([f"  {g.name}", *_cells(g.matches), *_cells(g.games), "; ".join(g.cards)] for g in shown)
        rows += [[f"  and {len(groups) - len(shown):,} more (--all)"]] if len(groups) > len(shown) else []
    yield from aligned(rows)
    yield from ("", "Latest")
    yield from aligned(
        [
            f"  {m['date'] or '?'}",
            f"{m['result'] or '?'} {m['score']}",
            f"{m['opponent']}",
            f"{m['against']}",
            f"{m['file']}",
        ]
        for m in found.latest
    )
    yield from (
        "",
        "Brackets hold 95% intervals. Archetypes, and formats that no log gives, are estimated from the cards.",
    )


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
        sys.stdout.buffer.write(
            "".join(csv_lines(["rank player points omw gw ogw won lost drawn".split(), *rows])).encode()
        )
    else:
        headings = "Rank Player Points OMW GW OGW Won Lost Drawn".split()
        if any(standing.playoff for standing in ranked):
            headings.append("Playoff")
            rows = [[*row, standing.playoff] for row, standing in zip(rows, ranked, strict=True)]
        for line in aligned([headings, *rows]):
            say(line)
    sys.exit(errors.seen)


COMMANDS = (stats, standings)
