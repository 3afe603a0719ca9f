"""Wins, losses and draws, with their rate."""

from dataclasses import dataclass
from math import sqrt
from typing import TypeVar

from .summaries import GameSummary, MatchSummary

FEWEST = 5
"""Of the results that a report gives a rate for."""

_Z = 1.96  # for 95%


@dataclass(slots=True)
class Record:
    """Matches or games that have a result."""

    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    @property
    def rate(self) -> float | None:
        """The share that was won, from 0 to 1."""
        return self.won / self.played if self.played else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval for `rate`."""
        if self.rate is None:
            return None
        count = self.played
        middle = self.won + _Z**2 / 2
        reach = _Z * sqrt(self.won * (count - self.won) / count + _Z**2 / 4)
        return max((middle - reach) / (count + _Z**2), 0), min((middle + reach) / (count + _Z**2), 1)


@dataclass(slots=True)
class Sample(Record):
    """A record in a report. With fewer than five results it has `too_few`, and neither rate nor interval."""

    @property
    def too_few(self) -> bool:
        return self.played < FEWEST

    @property
    def rate(self) -> float | None:
        return None if self.too_few else self.won / self.played


R = TypeVar("R", bound=Record)


def add(record: R, seat: int, result: MatchSummary | GameSummary) -> R:
    """Counts a match or a game from one seat, and returns the record."""
    if result.winner is None:
        record.drawn += result.drawn
    elif result.winner == seat:
        record.won += 1
    else:
        record.lost += 1
    return record
