"""What is handed to a worker, and what comes back."""

from dataclasses import dataclass

from ..annotations.model import Annotations
from ..inputs.jobs import Job
from ..settings.results import Finding, Outcome
from .index import Notes
from .kept_copies import Key


@dataclass(slots=True)
class Task:
    """One match to convert and store."""

    job: Job
    folder: str
    stored: str | None
    """The match's present file, relative to the folder."""
    namesakes: list[str]
    """Files of the same players, which may hold this match under another token."""
    checksum: str
    """That of a file which holds nothing but what the kept evidence tells."""
    template: str | None
    """For the file's name. With none, a file stays where it is."""
    force: bool
    dry_run: bool
    only_finished: bool
    annotations: Annotations | None
    """None if the archive has no file of them."""


@dataclass(slots=True)
class Prepared:
    """A match's file, ready to be put in place."""

    tags: dict[str, str]
    notes: Notes
    changed: bool
    temporary: str | None
    dispute: Finding | None
    stored: str | None
    """The file whose place it takes."""
    twins: list[str]
    """The files that hold the match under another token."""
    checksum: str
    """The file's, if it holds nothing but what the kept evidence tells."""
    names: dict[int, str]
    withdrawn: list[Key]


@dataclass(slots=True)
class Unfinished:
    """The match's last game is under way, so it can wait."""


@dataclass(slots=True)
class Unwritten:
    """The match was converted, and could not be saved."""

    message: str


Result = Prepared | Unfinished | Unwritten | Outcome
