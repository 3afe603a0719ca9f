"""An organizer's sheet of pairings, from its cells to one pairing for each match."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from .columns import Table
from .pairing_columns import PairingColumns, describe
from .pairing_rows import PairingRows
from .pairings import Pairing, pair_key, round_title
from .playoffs import in_rounds, with_playoff, with_restart_marked
from .roster import Roster

_NO_PAIRINGS = "no pairings found; each row needs a round and two players"
_FEW = 0.25  # of the players of all rounds


@dataclass(frozen=True)
class Reading:
    """What a sheet says."""

    pairings: list[Pairing]
    """In the order of the rounds, each once, with the byes."""
    columns: str
    """Which column was taken for what."""
    warnings: list[str]
    """They name rows, and no player."""


class Sheet:
    """Where the headings do not say which columns hold the players, that is settled once the logs are known."""

    def __init__(self, table: Table, roster: Roster, swiss_rounds: int | None) -> None:
        if not any(row.filled > 1 for row in table.rows):
            raise table.error(_NO_PAIRINGS)
        self.path = table.path
        self._table = table
        self._headed = dict(table.columns)
        self._roster = roster
        self._swiss_rounds = swiss_rounds

    def names(self) -> set[str]:
        """Everything in it that may be a player's name on MTGO."""
        return {self._roster.mtgo_name(text) for row in self._table.rows for text in row.cells}

    def read(self, logged: Iterable[tuple[str, ...]] = ()) -> Reading:
        """`logged` has the players of each log. Raises Error if the sheet could mean two things."""
        table = self._table
        table.columns = dict(self._headed)
        PairingColumns(table, set(map(pair_key, logged)), self._roster.mtgo_name).settle()
        rows = PairingRows(table, self._roster)
        reports = list(rows.reports())
        if not any(all(report.players) for report in reports):
            raise table.error(_NO_PAIRINGS)
        rounds = in_rounds(_each_once(with_restart_marked(reports)))
        pairings, remark = with_playoff(rounds, self._swiss_rounds)
        warnings = [*rows.warnings, *_odd_rounds(pairings), *_seated_twice(pairings), *filter(None, [remark])]
        return Reading(pairings, describe(table), warnings)


def _each_once(reports: list[Pairing]) -> list[Pairing]:
    """Both players may report a match."""
    by_match: dict[tuple[bool, str, frozenset[str]], list[Pairing]] = {}
    for report in reports:
        by_match.setdefault((report.playoff, report.round, pair_key(report.players)), []).append(report)
    return list(map(_agreed, by_match.values()))


def _agreed(reports: list[Pairing]) -> Pairing:
    first = reports[0]
    scores = []
    for report in reports:
        if report.score:
            is_same_side = report.players[0].casefold() == first.players[0].casefold()
            scores.append(report.score if is_same_side else report.score.flipped())
    if faulty := [report for report in reports if report.fault]:
        return replace(first, score=None, fault=faulty[0].fault, said=faulty[0].said, rows=faulty[0].rows)
    if not scores:
        return first
    scored = [report for report in reports if report.score]
    together = replace(first, said=tuple(r.said[0] for r in scored), rows=tuple(r.rows[0] for r in scored))
    fullest = max(scores, key=lambda score: score.wins is not None)
    if all(map(fullest.agrees_with, scores)):
        return replace(together, score=fullest)
    said = tuple(score.spelled(first.players) for score in scores)
    return replace(together, score=None, fault="disputed", said=said)


def _odd_rounds(pairings: list[Pairing]) -> list[str]:
    """A name among numbers may be a slip, or a playoff's round in words that are not known."""
    swiss = [pairing for pairing in pairings if not pairing.playoff]
    if not any(pairing.round.isdecimal() for pairing in swiss):
        return []
    named = {pairing.round: pairing for pairing in reversed(swiss) if not pairing.round.isdecimal()}
    return [f"{pairing.place} has a round with no number, which counts as a Swiss round" for pairing in named.values()]


def _seated_twice(pairings: list[Pairing]) -> list[str]:
    """A league may let everyone play several matches a week, but where few do, a round or a name is mistyped."""
    seats = Counter((p.round, name.casefold()) for p in pairings if not p.playoff for name in p.players if name)
    twice = [seat for seat, count in seats.items() if count > 1]
    if len(twice) > _FEW * len(seats):
        return []
    warnings = []
    for round_, name in twice:
        rows = [str(p.rows[0]) for p in pairings if p.round == round_ and name in pair_key(p.players)]
        warnings.append(f"rows {' and '.join(rows)} give one player two matches in {round_title(round_).lower()}")
    return list(dict.fromkeys(warnings))
