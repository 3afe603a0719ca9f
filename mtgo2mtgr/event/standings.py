"""Ranks the players as the Magic Tournament Rules do (10.4 and appendix C)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ..errors import Error
from ..export.batch import Batch
from ..export.records import Record
from ..export.replay_files import OnError, listed
from ..export.statistics import read_summaries
from ..inputs.event.pairings import BYE
from ..mtgr.io import File, OnWarning
from ..settings.options import Options
from .bracket import Bracket
from .event import Event, OnNote, read_event
from .meetings import Meeting

_FLOOR = Fraction(1, 3)


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One player's place. `omw`, `gw` and `ogw` are the tiebreakers, from 0 to 1. `name` is the one to show.

    `points` and `record` count every match, and the tiebreakers only the Swiss. `playoff` says how far the player
    got in one, such as "Semifinal" or "Champion".
    """

    rank: int
    player: str
    name: str
    points: int
    omw: float
    gw: float
    ogw: float
    record: Record
    playoff: str = ""


@dataclass(slots=True)
class _Run:
    """One player's event."""

    matches: Record = field(default_factory=Record)
    games: Record = field(default_factory=Record)
    opponents: list[str] = field(default_factory=list)


def _points(record: Record) -> int:
    return 3 * record.won + record.drawn


def _share(record: Record) -> Fraction:
    return max(Fraction(_points(record), 3 * record.played), _FLOOR) if record.played else _FLOOR


def _runs(meetings: list[Meeting]) -> dict[str, _Run]:
    """A bye is a win by 2-0 with no opponent. A player who drops is measured by the rounds that they played."""
    runs: defaultdict[str, _Run] = defaultdict(_Run)
    for meeting in meetings:
        players = meeting.pairing.players
        result = meeting.result
        for seat, player in enumerate(players):
            run = runs[player]
            if result and result.wins:
                run.matches.won += result.winner == seat
                run.matches.lost += result.winner == 1 - seat or result.both_lost
                run.matches.drawn += result.winner is None and not result.both_lost
                run.games.won += result.wins[seat]
                run.games.lost += result.wins[1 - seat]
                run.games.drawn += result.draws
                run.opponents += [] if players[1 - seat] == BYE else [players[1 - seat]]
    runs.pop(BYE, None)
    return runs


class _Worth(NamedTuple):
    """What the Swiss is ranked by, in order."""

    points: int
    omw: Fraction
    gw: Fraction
    ogw: Fraction


def _mean(shares: list[Fraction]) -> Fraction:
    return sum(shares, Fraction()) / len(shares) if shares else _FLOOR


def _worth(run: _Run, runs: dict[str, _Run]) -> _Worth:
    met = [runs[name] for name in run.opponents]
    return _Worth(
        points=_points(run.matches),
        omw=_mean([_share(opponent.matches) for opponent in met]),
        gw=_share(run.games),
        ogw=_mean([_share(opponent.games) for opponent in met]),
    )


def rank(event: Event) -> list[Standing]:
    """The playoff places by how far each player got, and then by the Swiss."""
    whole = _runs(event.meetings)
    swiss = _runs([meeting for meeting in event.meetings if not meeting.pairing.playoff])
    worths = {player: _worth(swiss.get(player, _Run()), swiss) for player in whole}
    bracket = Bracket(event.meetings)
    by_name = sorted(whole, key=str.casefold)
    ranked = sorted(by_name, key=lambda player: (bracket.progress(player), worths[player]), reverse=True)
    return [
        Standing(
            rank=place,
            player=player,
            name=event.shown_name(player),
            points=_points(whole[player].matches),
            omw=float(worths[player].omw),
            gw=float(worths[player].gw),
            ogw=float(worths[player].ogw),
            record=whole[player].matches,
            playoff=bracket.finish(player),
        )
        for place, player in enumerate(ranked, 1)
    ]


def standings(
    paths: Iterable[File],
    options: Options,
    *,
    on_error: OnError | None = None,
    on_warning: OnWarning | None = None,
    on_note: OnNote | None = None,
) -> list[Standing]:
    """From `options.pairings`, and from the replays where that has no result.

    `players`, `column`, `swiss_rounds`, `mappings`, `anonymize` and `key` count too. `on_error` also hears of each
    row whose result is not understood or is disputed, `on_warning` of whatever else should be checked, and `on_note`
    of which column was taken for what.
    """
    if not options.pairings:
        raise Error("standings need --pairings")
    batch = Batch(1, on_error, on_warning)
    event = read_event(read_summaries(listed(paths), batch, may_be_empty=True), options, batch, on_note)
    batch.finish()
    return rank(event)
