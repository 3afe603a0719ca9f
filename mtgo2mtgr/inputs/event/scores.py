"""The result of a match, and reading it from a row of a sheet."""

import datetime as dt
import re
from dataclasses import dataclass, replace

from .cells import cell

_SCORE = re.compile(r"(?<![\d/.:-])([0-5]) ?(?:[-–—:/x]|to) ?([0-5])(?: ?[-–—:/] ?([0-5]))?(?![\d/.:-])")
_MONTHS = {"jan": 1, "ene": 1, "gen": 1, "jän": 1, "feb": 2, "fev": 2, "fév": 2, "mar": 3, "mär": 3, "mrz": 3, "mrt": 3}
_NAMED_DATE = re.compile(r"(?:(0?[1-3])[-./ ]+)?([^\W\d]{3,9})\.?(?:[-./ ]+(\d{1,2}))?(?:[-./, ]+(\d{2,4}))?")
_NUMBERED_DATE = re.compile(r"0?([1-3])[-./]0?([1-3])(?:[-./](\d\d|\d{4})|\.)?(?: 0?0:00.*| 12:00:00 am)?")
_ISO_DATE = re.compile(r"(\d{4})[-/]0([1-3])[-/]0([1-3])(?:[ t]00:00.*)?")
_SERIAL_DAY_ZERO = dt.date(1899, 12, 30)
_DRAW = re.compile(r"(?:intentional )?draw[n]?|i\.?d\.?|tied?|remis|unentschieden|empate")
_WORDS = {"w": 0, "win": 0, "won": 0, "l": 1, "loss": 1, "lost": 1}
_ABSENT = re.compile(r"\b(?:drop(?:ped|s)?|no.?show|forfeit(?:ed|s)?|concede[ds]|lost|loses)\b")
_RESULT_HEADING = re.compile(r"result|score|winner|won by|outcome|ergebnis|sieger|r[eé]sulta", re.IGNORECASE)
_NO_RESULT_HEADING = re.compile(
    r"table|tisch|date|datum|time|record|point|seat|pod|board|^match\W*(?:no|number)?$|\bid\b|^#$", re.IGNORECASE
)


@dataclass(slots=True, frozen=True)
class Score:
    """From the side of the first of two players. `wins` is None where only the winner is told."""

    wins: tuple[int, int] | None
    draws: int = 0
    winner: int | None = None
    whole: bool = True
    """Every game is counted. A log may lack some."""
    either_way: bool = False
    """A spreadsheet made a date of it, which does not show whether day or month was typed first."""

    def flipped(self) -> "Score":
        wins = self.wins and (self.wins[1], self.wins[0])
        return replace(self, wins=wins, winner=None if self.winner is None else 1 - self.winner)

    def allows(self, log: "Score") -> bool:
        """Whether a log can be of the match that was reported so. One may stop short, or end by a concession."""
        if log.winner is not None and log.winner != self.winner:
            return False
        if self.wins is None or log.wins is None:
            return True
        if log.whole and log.winner is not None and max(log.wins) > 1:
            return log.wins == self.wins
        return log.wins[0] <= self.wins[0] and log.wins[1] <= self.wins[1]

    def spelled(self, players: tuple[str, str]) -> str:
        games = f"{self.wins[0]}-{self.wins[1]}" + (f"-{self.draws}" if self.draws else "") if self.wins else ""
        if self.winner is None:
            return games or "a draw"
        return f"{games} ({players[self.winner]} won)" if games else f"{players[self.winner]} won"


def _of_games(first: int, second: int, draws: int = 0, either_way: bool = False) -> Score | None:
    winner = None if first == second else int(second > first)
    return Score((first, second), draws, winner, either_way=either_way) if first or second or draws else None


def _draws(year: str | None) -> int:
    """2-1-0 becomes a day in the year 2000; 2-1 gets the present year."""
    return int(year) % 100 if year and int(year) % 100 <= 3 else 0


def _from_date(text: str, day_first: bool) -> Score | None:
    if re.fullmatch(r"[345]\d{4}", text):
        text = (_SERIAL_DAY_ZERO + dt.timedelta(days=int(text))).isoformat()
    if numbered := _NUMBERED_DATE.fullmatch(text):  # shown in the order in which it was typed
        return _of_games(int(numbered[1]), int(numbered[2]), _draws(numbered[3]))
    if iso := _ISO_DATE.fullmatch(text):
        year, month, day = iso[1], int(iso[2]), int(iso[3])
    elif (named := _NAMED_DATE.fullmatch(text)) and (month := _MONTHS.get(named[2][:3], 0)):
        if not named[1] and named[3] == "00":  # 2-0 is taken for February 2000
            return _of_games(month, 0)
        day, year = int(named[1] or named[3] or 0), named[4] or (named[3] if named[1] else None)
        day_first = text.startswith("0")  # only where the day comes first does Excel pad it
    else:
        return None
    if not 1 <= day <= 3:
        return None
    return _of_games(*((day, month) if day_first else (month, day)), _draws(year), either_way=True)


def _named_winner(text: str, players: tuple[str, str]) -> int | None:
    named = [
        seat
        for seat, name in enumerate(players)
        if re.search(rf"(?<![\w.-]){re.escape(name.casefold())}(?![\w-])", text)
    ]
    if len(named) != 1:
        return None
    return 1 - named[0] if _ABSENT.search(text.replace(players[named[0]].casefold(), "")) else named[0]


def _won_by(score: Score | None, winner: int) -> Score:
    """Beside a winner's name, a score is often given from the winner's side."""
    if score is None or score.wins is None:
        return Score(None, 0, winner)
    return replace(score.flipped() if score.winner == 1 - winner else score, winner=winner, either_way=False)


def read_score(text: str, players: tuple[str, str], day_first: bool = False) -> Score | None:
    text = text.casefold().strip("'=\" ")
    winner = _named_winner(text, players)
    for name in players if winner is not None else ():
        text = text.replace(name.casefold(), "")
    games = _SCORE.search(text)
    score = _of_games(int(games[1]), int(games[2]), int(games[3] or 0)) if games else _from_date(text, day_first)
    if winner is not None:
        return _won_by(score, winner)
    if score is None and text in _WORDS:
        return Score(None, 0, _WORDS[text])
    return score or (Score(None) if _DRAW.fullmatch(text) else None)


class ResultColumns:
    """Finds the columns of a sheet that tell results, by their headings and by what stands in them."""

    def __init__(
        self,
        headings: list[str],
        rows: list[tuple[list[str], tuple[str, str]]],
        players: tuple[int, int],
        round_column: int | None,
        day_first: bool,
    ) -> None:
        self._day_first, self._second_first = day_first, players[0] > players[1]
        self._said: list[int] = []
        self._games: list[int] = []
        for at in range(max((len(row) for row, _ in rows), default=0)):
            heading, filled = cell(headings, at), [(row[at], names) for row, names in rows if cell(row, at)]
            if at in (*players, round_column) or not filled or _NO_RESULT_HEADING.search(heading):
                continue
            if all(re.fullmatch(r"[0-3](?:[.,]0+)?", text) for text, _ in filled):
                self._games += [at] if at > min(players) else []
            elif _RESULT_HEADING.search(heading) or self._mostly_results(filled, heading):
                self._said.append(at)

    def _mostly_results(self, filled: list[tuple[str, tuple[str, str]]], heading: str) -> bool:
        scores = [score for text, players in filled if (score := read_score(text, players, self._day_first))]
        # Names alone may be anything, such as who played first, unless there is no heading to say so.
        return 2 * len(scores) > len(filled) and (
            not heading or any(s.wins for s in scores) or "win" in heading.lower()
        )

    def text(self, row: list[str]) -> str:
        return " ".join(filter(None, (cell(row, at) for at in self._said)))

    def score(self, row: list[str], players: tuple[str, str]) -> Score | None:
        scores = [read_score(cell(row, at), players, self._day_first) for at in self._said]
        numbers = [int(cell(row, at)[:1] or 0) for at in self._games[:3]]
        if len(numbers) > 1:
            numbers[:2] = numbers[1::-1] if self._second_first else numbers[:2]
            scores.append(_of_games(numbers[0], numbers[1], sum(numbers[2:])))
        games = next((score for score in scores if score and score.wins), None)
        named = next((score for score in scores if score and not score.wins), None)
        return _won_by(games, named.winner) if named and named.winner is not None else games or named
