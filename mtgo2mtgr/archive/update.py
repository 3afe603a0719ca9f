"""Brings an archive up to date with a set of logs."""

import contextlib
import hashlib
import os
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from ..cards.database.sources import indexed
from ..errors import Error, WriteError
from ..files import sweep
from ..inputs.catalog import Catalog, Input
from ..inputs.event.pairings import Sheet
from ..inputs.event.roster import read_roster
from ..inputs.event.scores import Score
from ..inputs.jobs import Job, Planner
from ..inputs.kept import keep, kept_folder
from ..inputs.places import open_zip
from ..settings.context import Context
from ..settings.options import Options, StrPath
from ..settings.pseudonyms import check_key_outside
from ..settings.results import Finding, Outcome, Summary
from ..workers import in_workers, rare_collections
from . import naming
from .folder import Folder
from .index import Notes
from .mymtgo import MyMtgo
from .tally import Tally, check_report
from .tasks import Prepared, Task, Unfinished, Unwritten, in_chunks

_Result = Prepared | Unfinished | Unwritten | Outcome

_WORTH_A_WORKER = 2  # chunks; starting a process takes about as long
_LONGEST_WRITE = 2.0  # seconds; a temporary file that is older was left by a kill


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
    mymtgo: bool = False
    prune: bool = False
    reporting: bool = False
    notify: Callable[[Outcome], None] | None = None
    progress: Callable[[int, int], None] | None = None
    waiting: Callable[[], None] | None = None

    def __post_init__(self) -> None:
        options = self.options
        if self.name is not None:
            naming.check_template(self.name)
        if options.anonymize:
            check_key_outside(options.key, self.folder, "archive")
        if self.keeps and kept_folder().resolve().is_relative_to(self.folder.resolve()):
            raise Error(f"{self.folder} holds mtgo2mtgr's private data folder; choose another output folder")
        if self.mymtgo and options.anonymize:
            raise Error("MyMTGO finds a match by its token, which --anonymize changes; give only one of the two")
        self.sheet = Sheet(options.pairings) if options.pairings else None
        self.context = Context(options)
        self.context.check()
        read_roster(options.players)
        self.tally = Tally(self.notify, self.reporting, self.context.pseudonyms)
        self.catalog = Catalog(self.context, self.tally.add)
        self.unfinished: set[str] = set()
        self._unmended: dict[str, str] = {}
        self._left_out: set[tuple[str, ...]] = set()
        self._outputs: dict[str, str] = {}  # for an event, by token

    def keep_excerpts(self) -> None:
        """Saves what has been cut out of client logs. What cannot be saved stays for the next call."""
        excerpts, self.catalog.excerpts = self.catalog.excerpts, []
        for source in excerpts if self.keeps and not self.dry_run else ():
            try:
                keep(source)
                self.tally.saved(f"lines of {source.token}")
            except WriteError as error:
                self.catalog.excerpts.append(source)
                self.tally.failed_to_save(f"lines of {source.token}", (source.label,), str(error))

    def add_kept_logs(self) -> None:
        self.keep_excerpts()
        if self.keeps and not self.dry_run:
            sweep(kept_folder(), time.time() - _LONGEST_WRITE)
        if self.keeps and any(kept_folder().glob("*.gz")):
            self.catalog.add_all([kept_folder()])

    def store(self, tokens: Iterable[str] | None = None, only_finished: bool = False) -> None:
        """With `only_finished`, a match whose last game is under way goes into `unfinished` instead."""
        self.catalog.report_histories()
        planner = Planner(self.catalog, self.sheet, score_of)
        self.tally.note_pairings(planner)
        for outcome in planner.left_out:
            if outcome.inputs not in self._left_out:
                self._left_out.add(outcome.inputs)
                self.tally.add(outcome)
        if not planner.matches and not any(self.folder.rglob("*.mtgr")):
            return
        self.context.use_installs(planner.installs())
        self._importer = MyMtgo() if self.mymtgo and not self.dry_run else None
        self._total, self._done = len(planner.matches), 0
        folder = Folder(self.folder, self.name, self.dry_run, self.waiting or (lambda: None))
        with contextlib.closing(folder), rare_collections():
            self.tally.summary.mended += folder.mended
            for path in self._unmended.keys() - folder.unmended.keys():
                self.tally.saved(path)
            self._unmended = folder.unmended
            for path, message in folder.unmended.items():
                self.tally.failed_to_save(path, (path,), message)
            if tokens is None:
                self._note_others(planner, folder)
            for task, result in self._results(self._tasks(planner, tokens, folder, only_finished)):
                self._finish(task, result, folder)
            if tokens is None and self.catalog.decklists is not None:
                from ..event.checking import check_event

                kept_in = None if self.dry_run else self.folder
                self.tally.summary.findings += check_event(planner, self.catalog, self._outputs, kept_in)
        open_zip.cache_clear()

    def _note_others(self, planner: Planner, folder: Folder) -> None:
        """A log that could not be read would seem to be gone, so nothing is removed after a failure."""
        summary, shown = self.tally.summary, self.context.pseudonyms.token if self.context.pseudonyms else str
        summary.without_log = folder.others(set(map(shown, planner.all_tokens())))
        if self.prune and summary.without_log and (summary.failed or not planner.matches):
            summary.findings.append(
                Finding(kind="note", message="Nothing was pruned, since not every input could be read.")
            )
        elif self.prune:
            summary.pruned = sum(folder.remove(relative, self.force) for relative in summary.without_log)

    def _tasks(
        self, planner: Planner, tokens: Iterable[str] | None, folder: Folder, only_finished: bool
    ) -> Iterator[Task]:
        pseudonyms, digest = self.context.pseudonyms, self.context.digest + repr(self.name).encode()
        shown = pseudonyms.token if pseudonyms else str
        for job in planner.jobs(tokens):
            token = shown(job.token)
            made_from = sorted([(source.stamp, source.start, source.dated) for source in job.sources])
            known = job.owner, job.usual_player, job.past, job.round, sorted(job.accounts), job.entrants
            signature = hashlib.sha256(digest + repr((made_from, known)).encode()).hexdigest()[:20]
            stored = folder.file_of(token) or folder.take_over(map(shown, job.earlier_tokens()))
            notes = folder.notes(stored, signature) if stored else None
            if job.has_client_log and (not notes or notes.unnamed):
                job.linked_names = planner.linked_names
            if stored and notes and job.linked_names.keys().isdisjoint(notes.unnamed):
                output = os.path.join(folder.path, stored)
                self.tally.saved(job.token)
                self._count(job, Outcome(inputs=job.inputs, status="unchanged", token=token, output=output), notes)
            else:
                yield Task(job, folder.path, stored, signature, self.force, self.dry_run, only_finished)

    def _results(self, tasks: Iterator[Task]) -> Iterator[tuple[Task, _Result | None]]:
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

    def _finish(self, task: Task, result: _Result | None, folder: Folder) -> None:
        job = task.job
        self.unfinished.discard(job.token)
        if result is None:
            result = Outcome(inputs=job.inputs, status="failed", message="the process converting it died; try --jobs 1")
        notes = result.notes if isinstance(result, Prepared) else None
        if isinstance(result, Prepared):
            result = self._put(task, result, folder)
        if isinstance(result, Unfinished):
            self.unfinished.add(job.token)
        elif isinstance(result, Unwritten):
            self.tally.failed_to_save(job.token, job.inputs, result.message)
        else:
            self.tally.saved(job.token)
            self._count(job, result, notes if result.output else None)

    def _put(self, task: Task, prepared: Prepared, folder: Folder) -> Unwritten | Outcome:
        inputs, notes = task.job.inputs, prepared.notes
        # The index lies in the archive, which may be published, and a path may hold the user's name.
        names_paths = bool(prepared.dispute) or any(label in warning for warning in notes.warnings for label in inputs)
        if prepared.dispute and prepared.dispute not in self.tally.summary.findings:
            self.tally.summary.findings.append(prepared.dispute)
        try:
            path, changed = folder.put(prepared, task.stored, None if names_paths else task.signature)
        except WriteError as error:
            return Unwritten(str(error))
        except Error as error:
            return Outcome(inputs=inputs, status="failed", message=str(error))
        token = task.job.token if prepared.tags["Match"] == task.job.token else prepared.tags["Match"]  # one string
        return Outcome(inputs=inputs, status="written" if changed else "unchanged", token=token, output=path)

    def _count(self, job: Job, outcome: Outcome, notes: Notes | None = None) -> None:
        if outcome.output and self.catalog.decklists is not None:
            self._outputs[job.token] = outcome.output
        self.tally.add(outcome, notes)
        if self._importer and notes and outcome.output and outcome.token and set(notes.evidence) == {"states"}:
            try:
                self.tally.summary.for_mymtgo += self._importer.offer(outcome.output, outcome.token)
            except Error as error:
                self.tally.failed_to_save(outcome.token, outcome.inputs, str(error))
        self._done += 1
        if self.progress:
            self.progress(self._done, self._total)


def score_of(job: Job, context: Context, players: tuple[str, str]) -> Score | None:
    from ..match import gathering

    return gathering.score_of(job, context, players)


def prepare(tasks: list[Task], context: Context) -> list[_Result]:
    from . import storing  # the converter itself, which only a process that has work to do loads

    return storing.prepare(tasks, context)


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
    mymtgo: bool = False,
    prune: bool = False,
) -> Summary:
    """Converts logs into a folder, one file a match, doing only what has changed.

    Raises Error only for settings that cannot be used: bad input is counted, and `on_outcome` hears
    of it. With `jobs` above 1, a script must guard its entry point with `if __name__ == "__main__"`.
    `keep_client_logs` saves each match's lines of mtgo.log, and converts those saved earlier too.
    `on_wait` is called if another run has the folder. `mymtgo` also copies exact replays to where MyMTGO imports them.
    `prune` removes the replays that the summary lists as `without_log`.
    """
    started = time.time()
    if report is not None:
        check_report(Path(report))
    run = Run(
        folder=Path(folder), options=options or Options(), name=name, force=force, dry_run=dry_run, jobs=jobs,
        mymtgo=mymtgo, prune=prune, keeps=keep_client_logs, reporting=report is not None,
        notify=on_outcome, progress=on_progress, waiting=on_wait,
    )  # fmt: skip
    run.catalog.add_all(inputs)
    run.add_kept_logs()
    run.store()
    if report is not None:
        run.tally.write_report(Path(report), run.folder)
        sweep(Path(report).parent, started)
    return run.tally.summary
