"""An organizer's pairings, as a spreadsheet saves them."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from ..errors import Error
from ..settings.options import StrPath
from ..text import clean, decode, ungarbled
from .places import Place

_ROUND_HEADING = re.compile(
    r"(?:round|rd|rnd|runde|ronde|ronda|rodada|stage)(?:[ _.#]*(?:no|nr|number))?[ _.#]*", re.IGNORECASE
)
_PLAYER_HEADING = re.compile(r"player|opponent|name|^(?:p[12ab]|home|away)$", re.IGNORECASE)
_NOT_A_PLAYER = re.compile(r"result|score|point|win|loser|deck|record|games|event|table|\bid\b", re.IGNORECASE)
_ROUND = re.compile(r"(?:round|rd|r)?\.? ?(\d{1,9})(?:[.,]0+)?", re.IGNORECASE)
_NO_PAIRINGS = "no pairings found; each row needs a round and two players"
_MOST_COLUMNS = 60


@dataclass(slots=True, frozen=True)
class Pairing:
    """Two players who are to meet in a round."""

    round: str
    players: tuple[str, str]


def pair_key(players: Iterable[str]) -> frozenset[str]:
    return frozenset(player.casefold() for player in players)


class Sheet:
    """The cells of a pairings file. Which columns hold the players is settled once the logs are known."""

    def __init__(self, path: StrPath) -> None:
        self._path = path
        try:
            text = decode(Place(os.fspath(path)).read())
            if text.startswith("PK\x03\x04"):
                raise Error("this is a spreadsheet; save it as CSV")
            readings = (_rows(text, mark) for mark in ",;\t|")
            self._rows = max(readings, key=lambda rows: (_count_wide(rows, 3), _count_wide(rows, 2)))
            if not _count_wide(self._rows, 2):
                raise Error(_NO_PAIRINGS)
        except (Error, csv.Error) as error:
            raise self._error(str(error)) from error
        headed = (at for at, row in enumerate(self._rows[:20]) if _is_heading(row))
        self._start = next(headed, -1) + 1
        self._headings = self._rows[self._start - 1] if self._start else []

    def _error(self, message: str) -> Error:
        return Error(clean(f"{self._path}: {message}"))

    def pairings(self, logged: Iterable[tuple[str, ...]] = ()) -> list[Pairing]:
        """In the order of the rounds, without byes. `logged` has the players of each log."""
        pairs = {pair_key(players) for players in logged}
        names = frozenset[str]().union(*pairs)
        players = self._columns_with(pairs, names) or self._columns_by_heading()
        round_column = self._round_column(players)
        pairings: list[Pairing] = []
        for number, row in enumerate(self._rows[self._start :], self._start + 1):
            round_, one, other = (
                row[at] if at is not None and at < len(row) else "" for at in (round_column, *players)
            )
            if not one or not other or _is_bye(one) or _is_bye(other) or _ROUND_HEADING.fullmatch(round_):
                continue
            numbered = _ROUND.fullmatch(round_)
            if not (numbered or self._headings or pairings or names & pair_key((one, other))):
                continue  # a title, or headings in another language
            if not round_ and not pairings and round_column is not None:
                raise self._error(f"line {number} has no round")
            # A round that is left blank is a merged cell: the same as the one above.
            above = pairings[-1].round if pairings else "?"
            pairings.append(Pairing(str(int(numbered[1])) if numbered else round_ or above, (one, other)))
        if not pairings:
            raise self._error(_NO_PAIRINGS)
        return sorted(pairings, key=lambda pairing: int(pairing.round) if pairing.round.isdecimal() else 10**9)

    def _heading(self, column: int) -> str:
        return self._headings[column] if column < len(self._headings) else ""

    def _columns_with(self, pairs: set[frozenset[str]], names: frozenset[str]) -> tuple[int, int] | None:
        """The two columns that most often hold a log's two players. A column of winners holds them less often."""
        hits: Counter[tuple[int, int]] = Counter()
        for row in self._rows[self._start :]:
            known = [at for at, cell in enumerate(row) if cell.casefold() in names]
            hits.update((a, b) for a, b in combinations(known, 2) if pair_key((row[a], row[b])) in pairs)

        def rank(columns: tuple[int, int]) -> tuple[int, int, tuple[int, int]]:
            return (
                sum(bool(re.search("win|loser", self._heading(at), re.IGNORECASE)) for at in columns),
                -hits[columns],
                columns,
            )

        return min(hits, key=rank, default=None)

    def _columns_by_heading(self) -> tuple[int, int]:
        usable = [at for at, cell in enumerate(self._headings) if cell and not _NOT_A_PLAYER.search(cell)]
        usable = [at for at in usable if not _ROUND_HEADING.fullmatch(self._headings[at])]
        named = [at for at in usable if _PLAYER_HEADING.search(self._headings[at])]
        filled = self._filled_columns()[1:]
        one, other, *_ = next((each for each in (named, usable, filled) if len(each) >= 2), [1, 2])
        return one, other

    def _filled_columns(self) -> list[int]:
        return sorted({at for row in self._rows if sum(map(bool, row)) >= 2 for at, cell in enumerate(row) if cell})

    def _round_column(self, players: tuple[int, int]) -> int | None:
        if self._headings:
            return next(at for at, cell in enumerate(self._headings) if _ROUND_HEADING.fullmatch(cell))
        others = [at for at in self._filled_columns() if at not in players]
        numbered = (at for at in others if any(at < len(row) and _ROUND.fullmatch(row[at]) for row in self._rows))
        return next((at for at in numbered if at < max(players)), others[0] if others else None)


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return [
        [re.sub(r"^'(?=[=+@-])", "", clean(ungarbled(cell)).strip()) for cell in row[:_MOST_COLUMNS]] for row in rows
    ]


def _count_wide(rows: list[list[str]], cells: int) -> int:
    return sum(len(row) >= cells for row in rows)


def _is_heading(row: list[str]) -> bool:
    return sum(map(bool, row)) >= 3 and any(map(_ROUND_HEADING.fullmatch, row))


def _is_bye(cell: str) -> bool:
    return cell.lower().strip("*- ") == "bye"
