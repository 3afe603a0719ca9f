"""What is handed to a worker, in what portions, and what comes back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .. import limits
from ..inputs.jobs import Job
from ..settings.results import Finding
from .index import Notes

_CHUNK = 16  # matches
_CHUNK_BYTES = 2 * limits.MB


@dataclass(slots=True)
class Task:
    """One match to convert and store."""

    job: Job
    folder: str
    stored: str | None
    """The match's present file, relative to the folder."""
    signature: str
    force: bool
    dry_run: bool
    only_finished: bool


@dataclass(slots=True)
class Prepared:
    """A match's file, ready to be put in place."""

    tags: dict[str, str]
    notes: Notes
    changed: bool
    temporary: str | None
    dispute: Finding | None


@dataclass(slots=True)
class Unfinished:
    """The match's last game is under way, so it can wait."""


@dataclass(slots=True)
class Unwritten:
    """The match was converted, and could not be saved."""

    message: str


def in_chunks(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    """A chunk is held in memory at once, so a client log, or any other that is large, ends one."""
    chunk: list[Task] = []
    size = 0
    for task in tasks:
        chunk.append(task)
        size += max(_CHUNK_BYTES if source.kind == "client log" else source.size for source in task.job.sources)
        if len(chunk) == _CHUNK or size >= _CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
