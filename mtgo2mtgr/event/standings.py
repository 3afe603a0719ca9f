"""Ranks the players as the Magic Tournament Rules do (appendix C)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from ..errors import Error
from ..export.batch import Batch
from ..export.reading import OnError
from ..export.statistics import Record, read_summaries
from ..export.summaries import MatchSummary
from ..inputs.event.pairings import BYE, Sheet
from ..inputs.event.roster import Entrant, read_roster
from ..mtgr.io import File, OnWarning
from ..settings.options import Options
from ..settings.pseudonyms import Pseudonyms, is_pseudonym
from .meetings import Meeting, meetings_of

_FLOOR = Fraction(1, 3)


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One player's place. `omw`, `gw` and `ogw` are the tiebreakers, from 0 to 1. `name` is the one to show."""

    rank: int
    player: str
    name: str
    points: int
    omw: float
    gw: float
    ogw: float
    record: Record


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
        players, result = meeting.pairing.players, meeting.result
        for seat, player in enumerate(players):
            run = runs[player]
            if result and result.wins:
                run.matches.won += result.winner == seat
                run.matches.lost += result.winner == 1 - seat
                run.matches.drawn += result.winner is None
                run.games.won += result.wins[seat]
                run.games.lost += result.wins[1 - seat]
                run.games.drawn += result.draws
                run.opponents += [] if players[1 - seat] == BYE else [players[1 - seat]]
    runs.pop(BYE, None)
    return runs


def rank(meetings: list[Meeting], roster: dict[str, Entrant]) -> list[Standing]:
    runs = _runs(meetings)

    def mean(shares: list[Fraction]) -> Fraction:
        return sum(shares, Fraction()) / len(shares) if shares else _FLOOR

    def worth(player: str) -> tuple[int, Fraction, Fraction, Fraction]:
        run = runs[player]
        met = [runs[name] for name in run.opponents]
        return (
            _points(run.matches),
            mean([_share(o.matches) for o in met]),
            _share(run.games),
            mean([_share(o.games) for o in met]),
        )

    ranked = []
    for place, player in enumerate(sorted(sorted(runs, key=str.casefold), key=worth, reverse=True), 1):
        points, omw, gw, ogw = worth(player)
        ranked.append(Standing(
            rank=place, player=player, name=roster.get(player.casefold(), Entrant()).shown or player, points=points,
            omw=float(omw), gw=float(gw), ogw=float(ogw), record=runs[player].matches,
        ))  # fmt: skip
    return ranked


def pseudonyms_for(matches: list[MatchSummary], options: Options) -> Pseudonyms | None:
    """Beside replays that are anonymous, the sheet's names would give them away."""
    hidden = any(all(map(is_pseudonym, match.players)) for match in matches)
    return Pseudonyms.load(options.key) if hidden or options.anonymize else None


def roster_for(options: Options, pseudonyms: Pseudonyms | None) -> dict[str, Entrant]:
    roster = read_roster(options.players)
    return (
        {pseudonyms.name(name).casefold(): Entrant(deck=e.deck) for name, e in roster.items()} if pseudonyms else roster
    )


def _with_pseudonyms(match: MatchSummary, pseudonyms: Pseudonyms) -> MatchSummary:
    names = {seat: pseudonyms.hidden(match.tags[seat]) for seat in ("Player1", "Player2")}
    return match._replace(tags=match.tags | names)


def standings(
    paths: Iterable[File], options: Options, *, on_error: OnError | None = None, on_warning: OnWarning | None = None
) -> list[Standing]:
    """From `options.pairings`, and from the replays where that has no result.

    `players`, `anonymize` and `key` count too.
    `on_warning` also hears of each pairing whose log disagrees, or that has no result at all.
    """
    if not options.pairings:
        raise Error("standings need --pairings")
    sheet, batch = Sheet(options.pairings), Batch(1, on_error, on_warning)
    matches = read_summaries(paths, batch, may_be_empty=True)
    if pseudonyms := pseudonyms_for(matches, options):
        matches = [_with_pseudonyms(match, pseudonyms) for match in matches]
    meetings = meetings_of(sheet, matches, pseudonyms)
    for meeting in meetings:
        trouble = "the log disagrees with the sheet, which counts" if meeting.disagrees else meeting.doubt
        if on_warning and (trouble or not meeting.result):
            on_warning(f"{meeting.pairing}: {trouble or 'no result yet'}")
    batch.finish()
    return rank(meetings, roster_for(options, pseudonyms))
