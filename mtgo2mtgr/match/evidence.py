"""What is known of a match: one narration, with the client log's views beside it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..game.games import ClientRecord
from ..mapping.facts import Fact
from ..readers.records import Record
from ..settings.results import Finding

if TYPE_CHECKING:
    from ..readers.frames import ClientMatch


@dataclass(slots=True)
class Evidence:
    """The best of a match's copies, laid out in order."""

    players: tuple[str, str]
    records: list[Record]
    facts: list[Fact] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    utc: bool = False
    has_every_copy: bool = True
    """False if one could not be read."""
    event: str = ""
    round: str = ""
    """This and the event are what a bot has announced."""
    utc_offset: int | None = None
    """Of the records' times, in minutes, where the client log tells it."""
    zone: str = ""
    """That of the player who sent the log, if the organizer has given it."""
    date_estimated: bool = False
    timed: bool = True
    client: "ClientMatch | None" = None
    client_records: dict[int, ClientRecord] = field(default_factory=dict)
    """By game id."""
    dispute: Finding | None = None
    disputed: dict[int, str] = field(default_factory=dict)
    """By place in the match, what the copies of a game differ in: `winner` or `plays`."""
    inserted: list[Fact] = field(default_factory=list)
    """Game boundaries and chat: facts that stand before the record that they name."""
