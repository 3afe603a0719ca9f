"""A parsed file: games of lines, and what can be wrong with them."""

from dataclasses import dataclass, field

from .statements import Statement
from .values import Cause


@dataclass(slots=True)
class Line:
    """One body line. `time` is `-` inside a variation; `number` is its place in the file."""

    time: str
    depth: int
    statement: Statement
    cause: Cause | None = None
    replacements: tuple[int, ...] = ()
    glyphs: tuple[int, ...] = ()
    comment: str | None = None
    remark: str | None = None
    number: int = field(default=0, compare=False)

    @property
    def estimated(self) -> bool:
        """Whether the line is marked `; estimated`."""
        return self.remark is not None and self.remark.split()[:1] == ["estimated"]


@dataclass(slots=True)
class Game:
    """One game: its tags, its body and its result line."""

    tags: dict[str, str]
    lines: list[Line]
    result: str
    number: int = field(default=1, compare=False)
    """The line of the file at which the game starts."""

    @property
    def players(self) -> tuple[str, str]:
        return self.tags["Player1"], self.tags["Player2"]

    @property
    def winner(self) -> str | None:
        return {"1-0": self.players[0], "0-1": self.players[1]}.get(self.result)


@dataclass(slots=True, frozen=True, order=True)
class Problem:
    """A failed check. Problems sort by line, then by check."""

    line: int
    check: int
    message: str


@dataclass(slots=True, frozen=True, order=True)
class Blemish(Problem):
    """A problem of the parser's that costs no line, so that the game can still be read."""
