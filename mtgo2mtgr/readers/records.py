"""What the readers hand on."""

import datetime as dt
from dataclasses import dataclass, field

SECOND = 10_000_000  # times are .NET ticks: 100 ns since 0001-01-01
HOUR = 3600 * SECOND
DAY = 24 * HOUR
TICKS_MASK = (1 << 62) - 1

Record = tuple[int, str]
"""A time and one piece of narration, in MTGO's markup."""


def ticks_of(moment: dt.datetime) -> int:
    return (moment.replace(tzinfo=None) - dt.datetime.min) // dt.timedelta(microseconds=1) * 10


def moment_of(ticks: int) -> dt.datetime | None:
    """None for a time at which no game of MTGO can have been played."""
    if not 2000 * 365 * DAY < ticks < 3000 * 365 * DAY:
        return None
    return dt.datetime.min + dt.timedelta(seconds=ticks // SECOND)


@dataclass(slots=True)
class Transcript:
    """A match's narration."""

    token: str
    records: list[Record]
    warnings: list[str] = field(default_factory=list)
    utc: bool = False
    bare: bool = False
    """Card names stand in the text with nothing to mark them."""
    doubtful_token: bool = False
    """The header gives two."""
    event: str = ""
    round: str = ""
    """This and the event are what a bot has announced."""
