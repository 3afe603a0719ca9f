"""The result of a match."""

from dataclasses import dataclass, replace


@dataclass(slots=True, frozen=True)
class Score:
    """A match's result, from the side of the first of two players. `wins` is None if only the winner is given."""

    wins: tuple[int, int] | None
    draws: int = 0
    winner: int | None = None
    whole: bool = True
    """Every game is counted. A log may lack some."""
    either_way: bool = False
    """A spreadsheet made a date of it, which does not show whether day or month was typed first."""
    forfeit: bool = False
    """It was not played, so there is no log to ask for."""
    both_lost: bool = False

    def flipped(self) -> "Score":
        """The same result, from the other player's side."""
        wins = None if self.wins is None else (self.wins[1], self.wins[0])
        winner = None if self.winner is None else 1 - self.winner
        return replace(self, wins=wins, winner=winner)

    def points(self, seat: int) -> int:
        if self.winner is None:
            return 0 if self.both_lost else 1
        return 3 if self.winner == seat else 0

    def allows(self, log: "Score") -> bool:
        """Whether a log can be of the match that was reported so. One may stop short, or end by a concession."""
        if log.winner is not None and log.winner != self.winner:
            return False
        if self.wins is None or log.wins is None:
            return True
        if log.whole and log.winner is not None and max(log.wins) > 1:
            return log.wins == self.wins
        return log.wins[0] <= self.wins[0] and log.wins[1] <= self.wins[1]

    def agrees_with(self, other: "Score") -> bool:
        """Whether two reports can be of one match. One of them may leave out the games."""
        if (self.winner, self.both_lost) != (other.winner, other.both_lost):
            return False
        return self.wins is None or other.wins is None or self.wins == other.wins

    def spelled(self, players: tuple[str, str]) -> str:
        if self.both_lost:
            return "a loss for both"
        outcome = "a draw" if self.winner is None else f"{players[self.winner]} won"
        if self.wins is None:
            return outcome
        games = f"{self.wins[0]}-{self.wins[1]}"
        if self.draws:
            games += f"-{self.draws}"
        if self.winner is None:
            return games
        return f"{games} ({outcome})"


def of_games(first: int, second: int, draws: int = 0, either_way: bool = False) -> Score | None:
    """The result of a match in which each player won so many games, or None if no game was played."""
    if first == second == draws == 0:
        return None
    winner = None
    if first > second:
        winner = 0
    elif second > first:
        winner = 1
    return Score((first, second), draws, winner, either_way=either_way)


def won_by(winner: int, score: Score | None) -> Score:
    """Beside a winner's name, a score is often given from the winner's side."""
    if score is None or score.wins is None:
        return replace(score or Score(None), winner=winner)
    if score.winner == 1 - winner:
        score = score.flipped()
    return replace(score, winner=winner, either_way=False)


DOUBLE_LOSS = Score((0, 0), forfeit=True, both_lost=True)
