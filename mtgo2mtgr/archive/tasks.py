"""What is handed to a worker, in what portions, and what comes back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from .jobs import Job

_CHUNK = 16  # game logs


@dataclass(slots=True)
class Task:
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
    tags: dict[str, str]
    notes: dict[str, Any] = field(default_factory=dict)
    """What the summary needs, which the index keeps for the runs that skip the match."""
    changed: bool = True
    temporary: str | None = None
    waiting: bool = False


def in_chunks(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    """A chunk is held in memory at once, so a client log, which is large, ends one."""
    chunk: list[Task] = []
    for task in tasks:
        chunk.append(task)
        if len(chunk) == _CHUNK or any(source.kind == "client log" for source in task.job.sources):
            yield chunk
            chunk = []
    if chunk:
        yield chunk
