"""Who is to meet whom, as an organizer's sheet has it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from .scores import Score

BYE = ""
NO_ROUND = "?"

Fault = Literal["not understood", "disputed"]


@dataclass(slots=True, frozen=True)
class Pairing:
    """Two players who are to meet in a round. For a bye, the second is `BYE`."""

    round: str
    players: tuple[str, str]
    playoff: bool = False
    score: Score | None = field(default=None, compare=False)
    said: tuple[str, ...] = field(default=(), compare=False)
    """The result as it stands in each of `rows`."""
    rows: tuple[int, ...] = field(default=(), compare=False)
    fault: Fault | None = field(default=None, compare=False)
    """Why what was reported gives no score."""

    def __str__(self) -> str:
        players = " vs ".join(name or "a bye" for name in self.players)
        return f"{round_title(self.round)}, {players}"

    @property
    def needs_a_log(self) -> bool:
        return BYE not in self.players and not (self.score and self.score.forfeit)

    @property
    def place(self) -> str:
        """Where it stands in the sheet."""
        word = "rows" if len(self.rows) > 1 else "row"
        return f"{word} {' and '.join(map(str, self.rows))}"

    @property
    def complaint(self) -> str:
        """Its fault in words."""
        quoted = " and ".join(f'"{text}"' for text in dict.fromkeys(self.said))
        if self.fault == "disputed":
            return f"{self}: the reports differ{f' ({quoted})' if quoted else ''}; remove the wrong one"
        return f"{self}: the result {quoted and quoted + ' '}is not understood; write it as 2-1"


def round_title(label: str) -> str:
    return f"Round {label}" if label.isdecimal() or label == NO_ROUND else label


def pair_key(players: Iterable[str]) -> frozenset[str]:
    return frozenset(player.casefold() for player in players)
