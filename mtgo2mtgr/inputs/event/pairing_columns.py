"""Settles the columns of a pairings sheet that its headings leave open, and says what was taken for what."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import combinations

from .cells import Row, cell
from .columns import Table
from .pairings import pair_key
from .result_words import NotUnderstoodError, read_result
from .round_names import is_round_name

RESULT_JOBS = ("result", "score", "winner", "loser", "wins1", "wins2", "draws")

_GAMES = re.compile(r"[0-5](?:[.,]0+)?")

Pairs = set[frozenset[str]]
"""The players of each log, in lowercase."""


class PairingColumns:
    """Fills in a table's `columns`."""

    def __init__(self, table: Table, logged: Pairs, mtgo_name: Callable[[str], str]) -> None:
        self._table = table
        self._columns = table.columns
        self._logged = logged
        self._mtgo_name = mtgo_name
        self._played: list[Row] = []

    def settle(self) -> None:
        """Raises Error where the sheet could mean two things."""
        self._find_players()
        self._played = [row for row in self._table.rows if all(self._players(row))]
        if self._table.headings:
            self._check_round()
            self._check_results()
        else:
            self._place_round()
            self._place_results()

    def _players(self, row: Row) -> tuple[str, str]:
        return self._table.value(row, "player1"), self._table.value(row, "player2")

    def _filled(self, column: int) -> list[str]:
        return [text for row in self._played if (text := cell(row.cells, column))]

    # The players

    def _find_players(self) -> None:
        columns = self._columns
        if self._names_only_winner_and_loser():
            columns |= {"player1": columns["winner"], "player2": columns["loser"]}
            return
        if self._table.is_chosen("player1") or self._table.is_chosen("player2"):
            hits: Counter[tuple[int, int]] = Counter()
        else:
            hits = self._columns_with_logged_players()
        headed = [columns[job] for job in ("player1", "player2") if job in columns]
        if len(headed) == 2 and (not hits or hits[min(headed), max(headed)]):
            return
        if hits:
            self._take_players(list(hits.most_common(1)[0][0]))
        else:
            self._take_name_columns(headed)

    def _names_only_winner_and_loser(self) -> bool:
        if self._table.is_settled("player1") or self._table.is_settled("player2"):
            return False
        return "winner" in self._columns and "loser" in self._columns and len(self._name_columns()) < 2

    def _take_name_columns(self, headed: list[int]) -> None:
        """With no log to go by, the players' columns are those that hold names."""
        found = headed + self._name_columns()
        if len(found) > 2 and self._table.headings:
            raise self._table.ambiguous("player2" if "player1" in self._columns else "player1", found[len(headed) :])
        if len(found) < 2:
            raise self._table.error("no pairings found; each row needs a round and two players")
        self._take_players(sorted(found)[:2])

    def _take_players(self, found: list[int]) -> None:
        """A column that its heading makes the second player's stays so."""
        if self._columns.get("player2") == found[0] or self._columns.get("player1") == found[1]:
            found.reverse()
        self._columns |= {"player1": found[0], "player2": found[1]}

    def _columns_with_logged_players(self) -> Counter[tuple[int, int]]:
        """How often each two columns hold the two players of a log."""
        jobs = {at: job for job, at in self._columns.items()}
        hits: Counter[tuple[int, int]] = Counter()
        if self._logged:
            for row in self._table.rows:
                names = {at: self._mtgo_name(text) for at, text in enumerate(row.cells) if text}
                usable = [at for at in names if jobs.get(at, "player").startswith("player")]
                hits.update(
                    (a, b) for a, b in combinations(usable, 2) if pair_key((names[a], names[b])) in self._logged
                )
        return hits

    def _name_columns(self) -> list[int]:
        """The spare columns that mostly hold words which are neither rounds nor results."""
        rows = [row for row in self._table.rows if row.filled > 1]
        if not self._table.headings:  # but for a title, or headings in a language that is not known
            rows = [row for row in rows if any(map(is_round_name, row.cells))] or rows

        def holds_names(column: int) -> bool:
            names = [text for row in rows if _may_be_a_name(text := cell(row.cells, column))]
            return 2 * len(names) >= len(rows)

        return list(filter(holds_names, self._table.spare_columns()))

    # A sheet with headings is never read by its cells, but they show what would be lost in silence.

    def _check_round(self) -> None:
        if self._table.is_settled("round"):
            return
        if fitting := [at for at in self._table.spare_columns() if _mostly(is_round_name, self._filled(at))]:
            raise self._table.ambiguous("round", fitting)

    def _check_results(self) -> None:
        columns = self._columns
        if ("wins1" in columns) != ("wins2" in columns):
            lacking, there = ("wins2", "wins1") if "wins1" in columns else ("wins1", "wins2")
            raise self._table.error(
                f"{self._table.title(columns[there])} has one player's games, and no column is known for the other's."
                f" Give --column {lacking}=HEADING, or --column {there}= to pass it over"
            )
        if any(map(self._table.is_settled, RESULT_JOBS)):
            return
        spare = self._table.spare_columns()
        if fitting := list(filter(self._holds_results, spare)):
            raise self._table.ambiguous("result", fitting)
        if len(fitting := list(filter(self._holds_games, spare))) > 1:
            raise self._table.ambiguous("wins1", fitting)

    def _holds_games(self, column: int) -> bool:
        return _mostly(_GAMES.fullmatch, self._filled(column))

    def _holds_results(self, column: int) -> bool:
        cells = [(cell(row.cells, column), self._players(row)) for row in self._played if cell(row.cells, column)]
        return 2 * sum(_is_a_result(text, players) for text, players in cells) > len(cells)

    # A sheet without headings has the round before the players, and the result after the first of them.

    def _spare_columns_before_the_players(self) -> list[int]:
        before = (at for at in self._table.spare_columns() if at < self._columns["player1"])
        return [at for at in before if self._filled(at) and not self._holds_results(at)]

    def _place_round(self) -> None:
        if self._table.is_settled("round"):
            return
        before = self._spare_columns_before_the_players()
        fitting = [at for at in before if _mostly(is_round_name, self._filled(at))] or before
        if len(fitting) > 1:
            fitting = [at for at in fitting if self._has_nobody_twice(at)] or fitting
        if any(self._filled(at) != self._filled(fitting[0]) for at in fitting):
            raise self._table.ambiguous("round", fitting)
        if fitting:
            self._columns["round"] = fitting[0]

    def _has_nobody_twice(self, column: int) -> bool:
        """As a column of rounds has, and one of tables seldom does."""
        seats = [(cell(row.cells, column), player) for row in self._played for player in self._players(row)]
        return len(seats) == len(set(seats))

    def _place_results(self) -> None:
        if any(map(self._table.is_settled, RESULT_JOBS)):
            return
        after = [at for at in self._table.spare_columns() if at > self._columns["player1"] and self._filled(at)]
        games = list(filter(self._holds_games, after))
        words = [at for at in after if at not in games and self._holds_results(at)]
        if len(games) > 3:
            raise self._table.ambiguous("wins1", games)
        if len(words) > 2:
            raise self._table.ambiguous("result", words)
        if len(games) > 1:
            self._columns |= dict(zip(("wins1", "wins2", "draws"), games, strict=False))
        elif not words:
            words = after[:1]  # so that what stands there is an error, and is not passed over
        self._columns |= dict(zip(("result", "score"), words, strict=False))


def _mostly(test: Callable[[str], object], texts: list[str]) -> bool:
    return 2 * sum(bool(test(text)) for text in texts) > len(texts)


def _may_be_a_name(text: str) -> bool:
    if not re.search(r"[^\W\d]", text) or is_round_name(text):
        return False
    return len(text) == 1 or not _is_a_result(text, ("", ""))


def _is_a_result(text: str, players: tuple[str, str]) -> bool:
    try:
        return read_result(text, ([players[0]], [players[1]])) is not None
    except NotUnderstoodError:
        return False


def describe(table: Table) -> str:
    """Which column was taken for what."""

    def titles(*jobs: str) -> str:
        return " and ".join(table.title(table.columns[job]) for job in jobs if job in table.columns)

    taken = {
        "round": titles("round"),
        "Swiss or playoff": titles("stage"),
        "players": titles("player1", "player2"),
        "result": titles("result", "score"),
        "winner": titles("winner"),
        "loser": titles("loser"),
        "games won": titles("wins1", "wins2"),
        "games drawn": titles("draws"),
    }
    parts = [f"{what} from {columns}" for what, columns in taken.items() if columns]
    if not titles(*RESULT_JOBS):
        parts.append("no column of results")
    if not titles("round"):
        parts.append("no column of rounds")
    return "; ".join(parts)
