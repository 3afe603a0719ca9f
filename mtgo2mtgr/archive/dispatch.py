"""Hands tasks to workers in portions, or does them here if there are few."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from .. import limits
from ..cards.database.sources import indexed
from ..settings.context import Context
from ..workers import in_workers
from .tasks import Result, Task

_CHUNK = 16  # matches
_CHUNK_BYTES = 2 * limits.MB
_WORTH_A_WORKER = 2  # chunks; starting a process takes about as long


def results_of(tasks: Iterator[Task], context: Context, jobs: int) -> Iterator[tuple[Task, Result | None]]:
    """Each task with its result, in order. None is for a task that killed its worker."""
    chunks = _in_chunks(tasks)
    first = list(islice(chunks, _WORTH_A_WORKER * jobs))
    workers = len(first) // _WORTH_A_WORKER
    if workers < 2:
        return (pair for chunk in chain(first, chunks) for pair in zip(chunk, prepare(chunk, context), strict=True))
    for source in context.card_sources:
        indexed(source)  # once, rather than in each worker
    return in_workers(prepare, chain(first, chunks), context, workers)


def _in_chunks(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    """A chunk is held in memory at once, so a client log, or any other that is large, ends one."""
    chunk: list[Task] = []
    size = 0
    for task in tasks:
        chunk.append(task)
        size += max(_CHUNK_BYTES if source.kind == "client log" else source.size for source in task.job.sources)
        if len(chunk) == _CHUNK or size >= _CHUNK_BYTES:
            yield chunk
            chunk = []
            size = 0
    if chunk:
        yield chunk


def prepare(tasks: list[Task], context: Context) -> list[Result]:
    from . import preparation

    return preparation.prepare(tasks, context)
