"""Brings an archive up to date with a set of logs."""

import contextlib
import gc
import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from ..cards.sources import indexed
from ..errors import Error
from . import naming
from .catalog import Catalog, Input
from .context import Context
from .folder import Folder
from .jobs import Job, Planner
from .kept import kept_folder
from .options import Options, Outcome, StrPath, Summary
from .pairings import read_pairings
from .pseudonyms import key_path
from .sources import open_zip
from .tally import Tally
from .tasks import Prepared, Task, in_chunks
from .workers import in_workers

_WORTH_A_WORKER = 2  # chunks; starting a process takes about as long


@dataclass(kw_only=True)
class Run:
    """The settings of `update_archive`, checked, and the state that `watch` carries from match to match."""

    folder: Path
    options: Options
    name: str | None = None
    force: bool = False
    dry_run: bool = False
    jobs: int = 1
    keeps: bool = False
    reporting: bool = False
    notify: Callable[[Outcome], None] | None = None
    progress: Callable[[int, int], None] | None = None
    waiting: Callable[[], None] | None = None

    def __post_init__(self) -> None:
        options = self.options
        if self.name is not None:
            naming.check_template(self.name)
        if options.anonymize and key_path(options.key).resolve().is_relative_to(self.folder.resolve()):
            raise Error("the key would be published with the archive; give a --key outside the output folder")
        if self.keeps and kept_folder().resolve().is_relative_to(self.folder.resolve()):
            raise Error(f"{self.folder} holds mtgo2mtgr's private data folder; choose another output folder")
        self.pairings = read_pairings(options.pairings) if options.pairings else None
        self.context = Context(options)
        self.context.check()
        self.tally = Tally(self.notify, self.reporting, self.context.pseudonyms)
        self.catalog = Catalog(self.context, self.tally.add, self.keeps and not self.dry_run)
        self.unfinished: set[str] = set()

    def add_kept_logs(self) -> None:
        if self.keeps and any(kept_folder().glob("*.gz")):
            self.catalog.add_all([kept_folder()])

    def store(self, tokens: Iterable[str] | None = None, only_finished: bool = False) -> None:
        """With `only_finished`, a match whose last game is under way goes into `unfinished` instead."""
        planner = Planner(self.catalog, self.pairings, self.tally.summary)
        if not self.catalog.sources:
            return
        self._total, self._done = len(self.catalog.sources), 0
        folder = Folder(self.folder, self.name, self.dry_run, self.waiting or (lambda: None))
        with contextlib.closing(folder), _rare_collections():
            for task, result in self._results(self._tasks(planner.jobs(tokens), folder, only_finished)):
                self._finish(task, result, folder)
        open_zip.cache_clear()

    def _tasks(self, jobs: Iterator[Job], folder: Folder, only_finished: bool) -> Iterator[Task]:
        pseudonyms, digest = self.context.pseudonyms, self.context.digest + repr(self.name).encode()
        for job in jobs:
            token = pseudonyms.token(job.token) if pseudonyms else job.token
            made_from = sorted([(source.stamp, source.start, source.dated) for source in job.sources])
            signature = hashlib.sha256(digest + repr((made_from, job.owner, job.past, job.round)).encode()).hexdigest()[
                :20
            ]
            stored = folder.file_of(token)
            if stored and (notes := folder.notes(stored, signature)):
                self._count(
                    Outcome(
                        inputs=job.inputs,
                        status="unchanged",
                        token=token,
                        output=os.path.join(folder.path, stored),
                    ),
                    notes,
                )
            else:
                yield Task(job, folder.path, stored, signature, self.force, self.dry_run, only_finished)

    def _results(self, tasks: Iterator[Task]) -> Iterator[tuple[Task, Prepared | Outcome | None]]:
        chunks = in_chunks(tasks)
        first = list(islice(chunks, _WORTH_A_WORKER * self.jobs))
        workers = len(first) // _WORTH_A_WORKER
        if workers < 2:
            return (
                pair for chunk in chain(first, chunks) for pair in zip(chunk, prepare(chunk, self.context), strict=True)
            )
        for source in self.context.card_sources:
            indexed(source)  # once, rather than in each worker
        return in_workers(prepare, chain(first, chunks), self.context, workers)

    def _finish(self, task: Task, result: Prepared | Outcome | None, folder: Folder) -> None:
        inputs = task.job.inputs
        self.unfinished.discard(task.job.token)
        if result is None:
            self._count(Outcome(inputs=inputs, status="failed", message="the process converting it died; try --jobs 1"))
        elif isinstance(result, Outcome):
            self._count(result)
        elif result.waiting:
            self.unfinished.add(task.job.token)
        else:
            try:
                path, changed = folder.put(result, task.stored, task.signature)
            except Error as error:
                self._count(Outcome(inputs=inputs, status="failed", message=str(error)))
                return
            token = task.job.token if result.tags["Match"] == task.job.token else result.tags["Match"]
            self._count(
                Outcome(inputs=inputs, status="written" if changed else "unchanged", token=token, output=path),
                result.notes,
            )

    def _count(self, outcome: Outcome, notes: dict[str, object] | None = None) -> None:
        self.tally.add(outcome, notes)
        self._done += 1
        if self.progress:
            self.progress(self._done, self._total)


def prepare(tasks: list[Task], context: Context) -> list[Prepared | Outcome]:
    from . import storing  # the converter itself, which only a process that has work to do loads

    return storing.prepare(tasks, context)


@contextlib.contextmanager
def _rare_collections() -> Iterator[None]:
    """A match makes thousands of objects and frees them all; collecting every 700 only wastes time."""
    before = gc.get_threshold()
    gc.set_threshold(20_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def update_archive(
    inputs: Iterable[Input] | Input,
    folder: StrPath,
    options: Options | None = None,
    *,
    name: str | None = None,
    force: bool = False,
    dry_run: bool = False,
    jobs: int = 1,
    keep_client_logs: bool = False,
    report: StrPath | None = None,
    on_outcome: Callable[[Outcome], None] | None = None,
    on_progress: Callable[[int, int], None] | None = None,
    on_wait: Callable[[], None] | None = None,
) -> Summary:
    """Converts logs into a folder, one file a match, doing only what has changed.

    Raises Error only for settings that cannot be used: bad input is counted, and `on_outcome` hears
    of it. With `jobs` above 1, a script must guard its entry point with `if __name__ == "__main__"`.
    `keep_client_logs` saves each match's lines of mtgo.log, and converts those saved earlier too.
    `on_wait` is called if another run has the folder.
    """
    run = Run(
        folder=Path(folder), options=options or Options(), name=name, force=force, dry_run=dry_run, jobs=jobs,
        keeps=keep_client_logs, reporting=report is not None, notify=on_outcome, progress=on_progress, waiting=on_wait,
    )  # fmt: skip
    run.catalog.add_all(inputs)
    run.add_kept_logs()
    run.store()
    if report is not None:
        run.tally.write_report(Path(report), run.folder)
    return run.tally.summary
