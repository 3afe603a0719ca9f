"""The headings by which the columns of an organizer's sheets are known, from sheets.yaml."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from ..text import folded
from .nodes import Node

PAIRINGS = "pairings"
PLAYERS = "players"
JOBS = {
    PAIRINGS: ("round", "stage", "player1", "player2", "result", "score", "winner", "loser", "wins1", "wins2", "draws"),
    PLAYERS: ("player", "shown", "real", "zone", "deck"),
}
"""What a column can be for, in each kind of sheet."""

_OTHER = "other"


def heading_key(heading: str) -> str:
    """The same for every way of typing a heading."""
    return "".join(filter(str.isalnum, folded(heading)))


def fits(key: str, pattern: str) -> bool:
    return bool(key) and fnmatchcase(key, pattern)


@dataclass
class Headings:
    """The patterns of one kind of sheet. Those of a column are by its job."""

    jobs: tuple[str, ...]
    surely: dict[str, list[str]] = field(default_factory=dict)
    probably: dict[str, list[str]] = field(default_factory=dict)
    other: list[str] = field(default_factory=list)

    def is_other(self, key: str) -> bool:
        return any(fits(key, pattern) for pattern in self.other)

    def has_a_job(self, key: str) -> bool:
        lists = (*self.surely.values(), *self.probably.values())
        return any(fits(key, pattern) for patterns in lists for pattern in patterns)


def read_headings(sheet: str, files: Iterable[Node]) -> Headings:
    """A later file's patterns come before an earlier one's."""
    headings = Headings(JOBS[sheet])
    for file in files:
        section = file.fields(JOBS).get(sheet)
        if section is None:
            continue
        for job, node in section.fields((*headings.jobs, _OTHER)).items():
            if job == _OTHER:
                headings.other += _patterns(node)
                continue
            for certainty, listed in node.fields(("surely", "probably")).items():
                by_job = headings.surely if certainty == "surely" else headings.probably
                by_job[job] = _patterns(listed) + by_job.get(job, [])
    return headings


def _patterns(node: Node) -> list[str]:
    return ["*".join(map(heading_key, item.text().split("*"))) for item in node.items()]
