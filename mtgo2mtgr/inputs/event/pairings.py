"""An organizer's pairings, as a spreadsheet saves them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations

from ...errors import Error
from ...settings.options import StrPath
from ...text import clean
from .cells import cell, count_wide, read_cells
from .scores import ResultColumns, Score

BYE = ""

_ROUND_HEADING = re.compile(
    r"(?:round|rd|rnd|runde|ronde|ronda|rodada|stage)(?:[ _.#]*(?:no|nr|number))?[ _.#]*", re.IGNORECASE
)
_PLAYER_HEADING = re.compile(r"player|opponent|name|^(?:p[12ab]|home|away)$", re.IGNORECASE)
_NOT_A_PLAYER = re.compile(r"result|score|point|win|loser|deck|record|games|event|table|\bid\b", re.IGNORECASE)
_ROUND = re.compile(r"(?:round|rd|r)?\.? ?(\d{1,9})(?:[.,]0+)?", re.IGNORECASE)
_NO_PAIRINGS = "no pairings found; each row needs a round and two players"
_SECOND = re.compile(r"2|\bb\b|opponent|away", re.IGNORECASE)
_NOBODY = re.compile(r"drop(?:ped)?|-+", re.IGNORECASE)


@dataclass(slots=True, frozen=True)
class Pairing:
    """Two players who are to meet in a round. For a bye, the second is `BYE`."""

    round: str
    players: tuple[str, str]
    score: Score | None = field(default=None, compare=False)
    said: str = field(default="", compare=False)
    """The result as it stands in the sheet."""

    def __str__(self) -> str:
        return f"Round {self.round}, {' vs '.join(self.players)}"


def pair_key(players: Iterable[str]) -> frozenset[str]:
    return frozenset(player.casefold() for player in players)


class Sheet:
    """The cells of a pairings file. Which columns hold the players is settled once the logs are known."""

    def __init__(self, path: StrPath) -> None:
        self._path = path
        self._rows, self._mark = read_cells(path)
        if not count_wide(self._rows, 2):
            raise self._error(_NO_PAIRINGS)
        headed = (at for at, row in enumerate(self._rows[:20]) if _is_heading(row))
        self._start = next(headed, -1) + 1
        self._headings = self._rows[self._start - 1] if self._start else []

    def _error(self, message: str) -> Error:
        return Error(clean(f"{self._path}: {message}"))

    def cells(self) -> set[str]:
        return {text for row in self._rows for text in row}

    def pairings(self, logged: Iterable[tuple[str, ...]] = (), byes: bool = False) -> list[Pairing]:
        """In the order of the rounds, each once. `logged` has the players of each log."""
        pairs = {pair_key(players) for players in logged}
        names = frozenset[str]().union(*pairs)
        players = self._columns_with(pairs, names) or self._columns_by_heading()
        if _SECOND.search(self._heading(players[0])) and not _SECOND.search(self._heading(players[1])):
            players = players[1], players[0]  # a result is from the first player's side
        round_column = self._round_column(players)
        listed = list(self._listed(round_column, players, names))
        played = [(row, pairing.players) for pairing, row in listed if pairing.players[1] != BYE]
        if not played:
            raise self._error(_NO_PAIRINGS)
        # Where cells are parted by semicolons, a date's day is typed first.
        columns = ResultColumns(self._headings, played, players, round_column, day_first=self._mark == ";")
        found: dict[tuple[str, frozenset[str]], Pairing] = {}
        for pairing, row in listed:
            key = pairing.round, pair_key(pairing.players)
            if pairing.players[1] == BYE:
                found |= {key: replace(pairing, score=Score((2, 0), 0, 0))} if byes else {}
            elif key not in found or not found[key].score:  # a sheet may list a match from both sides
                found[key] = replace(pairing, score=columns.score(row, pairing.players), said=columns.text(row))
        return sorted(found.values(), key=lambda pairing: int(pairing.round) if pairing.round.isdecimal() else 10**9)

    def _listed(
        self, round_column: int | None, players: tuple[int, int], names: frozenset[str]
    ) -> Iterator[tuple[Pairing, list[str]]]:
        above = None
        for number, row in enumerate(self._rows[self._start :], self._start + 1):
            round_, both = cell(row, round_column), [cell(row, at) for at in players]
            present = [name for name in both if name and not _is_bye(name) and not _NOBODY.fullmatch(name)]
            is_bye = len(present) == 1 and any(map(_is_bye, row))
            if (len(present) < 2 and not is_bye) or _ROUND_HEADING.fullmatch(round_):
                continue
            numbered = _ROUND.fullmatch(round_)
            if not (numbered or self._headings or above or names & pair_key(present)):
                continue  # a title, or headings in another language
            if not round_ and not above and round_column is not None:
                raise self._error(f"line {number} has no round")
            # A round that is left blank is a merged cell: the same as the one above.
            above = str(int(numbered[1])) if numbered else round_ or above or "?"
            yield Pairing(above, (present[0], BYE if is_bye else present[1])), row

    def _heading(self, column: int) -> str:
        return cell(self._headings, column)

    def _columns_with(self, pairs: set[frozenset[str]], names: frozenset[str]) -> tuple[int, int] | None:
        """The two columns that most often hold a log's two players. A column of winners holds them less often."""
        hits: Counter[tuple[int, int]] = Counter()
        for row in self._rows[self._start :]:
            known = [at for at, text in enumerate(row) if text.casefold() in names]
            hits.update((a, b) for a, b in combinations(known, 2) if pair_key((row[a], row[b])) in pairs)

        def rank(columns: tuple[int, int]) -> tuple[int, int, tuple[int, int]]:
            return (
                sum(bool(re.search("win|loser", self._heading(at), re.IGNORECASE)) for at in columns),
                -hits[columns],
                columns,
            )

        return min(hits, key=rank, default=None)

    def _columns_by_heading(self) -> tuple[int, int]:
        usable = [at for at, text in enumerate(self._headings) if text and not _NOT_A_PLAYER.search(text)]
        usable = [at for at in usable if not _ROUND_HEADING.fullmatch(self._headings[at])]
        named = [at for at in usable if _PLAYER_HEADING.search(self._headings[at])]
        filled = self._filled_columns()[1:]
        one, other, *_ = next((each for each in (named, usable, filled) if len(each) >= 2), [1, 2])
        return one, other

    def _filled_columns(self) -> list[int]:
        return sorted({at for row in self._rows if sum(map(bool, row)) >= 2 for at, text in enumerate(row) if text})

    def _round_column(self, players: tuple[int, int]) -> int | None:
        if self._headings:
            return next(at for at, text in enumerate(self._headings) if _ROUND_HEADING.fullmatch(text))
        others = [at for at in self._filled_columns() if at not in players]
        numbered = (at for at in others if any(at < len(row) and _ROUND.fullmatch(row[at]) for row in self._rows))
        return next((at for at in numbered if at < max(players)), others[0] if others else None)


def _is_heading(row: list[str]) -> bool:
    return sum(map(bool, row)) >= 3 and any(map(_ROUND_HEADING.fullmatch, row))


def _is_bye(text: str) -> bool:
    return text.lower().strip("*- ") == "bye"
