"""One run on an archive: from its inputs and its kept evidence to its replays."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..errors import Error, WriteError
from ..inputs.catalog import Catalog
from ..inputs.file_access import open_zip
from ..inputs.jobs import Job, Planner
from ..inputs.known_drafts import KnownDrafts
from ..settings.results import Outcome
from ..workers import rare_collections
from .dispatch import results_of
from .folder import Folder
from .identity import evidence_folder
from .index import Notes
from .keeper import Keeper
from .mymtgo import MyMtgo
from .plan import Entry, Plan
from .prune import prune
from .setup import Setup
from .tally import Tally
from .tasks import Prepared, Result, Task, Unfinished, Unwritten

_OF_THE_WHOLE_ARCHIVE = ("mappings", "cards", "no-estimates", "narration-only", "anonymize")
EVIDENCE = "the evidence"
"""What the tally calls it while it cannot be saved."""


@dataclass(kw_only=True)
class Run:
    """What `update_archive` is asked to do, and the state that `watch` carries from match to match."""

    setup: Setup
    force: bool = False
    dry_run: bool = False
    jobs: int = 1
    own_logs: bool = False
    """The inputs are all of the player's logs, so the client lines that were kept count among them."""
    prune: bool = False
    reporting: bool = False
    notify: Callable[[Outcome], None] | None = None
    progress: Callable[[int, int], None] | None = None
    waiting: Callable[[], None] | None = None

    def __post_init__(self) -> None:
        self.folder: Path = self.setup.archive
        self.tally = Tally(self.notify, self.reporting, self.setup.context.pseudonyms)
        self._may_keep = not evidence_folder().resolve().is_relative_to(self.folder.resolve())
        if not self._may_keep and self.own_logs:
            raise Error(f"{self.folder} holds mtgo2mtgr's private data folder; choose another output folder")
        if not self._may_keep:
            self.tally.remark(f"No evidence is kept, since {self.folder} holds mtgo2mtgr's private data folder.")
        self.keeper = Keeper(self.folder)
        self.catalog = Catalog(self.setup.context, self.tally.add, lambda: self.keeper.copies)
        self.tally.summary.dropped_flags = self.setup.dropped(self.keeper.home.flags if self.keeper.home else {})
        self.unfinished: set[str] = set()
        self.annotated: set[str] = set()
        """The tokens of the replays that have just got notes or corrections."""
        self._unmended: dict[str, str] = {}
        self._left_out: set[tuple[str, ...]] = set()
        self._outputs: dict[str, str] = {}  # for an event, by token

    def close(self) -> None:
        self.keeper.close()
        open_zip.cache_clear()

    def lacks_flags_of_the_whole_archive(self) -> bool:
        """Whether the last run had one that this one lacks, and that a match does not keep for itself."""
        last = self.keeper.home.flags if self.keeper.home else {}
        return any(flag in last and flag not in self.setup.flags for flag in _OF_THE_WHOLE_ARCHIVE)

    def change_setup(self, setup: Setup) -> None:
        self.setup = setup
        self.catalog.context = setup.context
        self.tally.pseudonyms = setup.context.pseudonyms

    def store(
        self,
        tokens: Collection[str] | None = None,
        only_finished: bool = False,
        review: bool = False,
        keeps_flags: bool = False,
    ) -> None:
        """Brings these matches up to date, or all of them. Raises WriteError if the archive is out of reach.

        With `only_finished`, a match whose last game is under way goes into `unfinished` instead. With `review`,
        the archive as a whole is held against the inputs, and against an event's sheets. With `keeps_flags`, the next
        run is compared with the last one's flags, and not with these.
        """
        self.catalog.report_histories()
        plan = self._plan(None)
        if plan.is_empty and not any(self.folder.rglob("*.mtgr")):
            self._report_planning(plan.planner)
            return
        with contextlib.closing(self._open_folder(tokens)) as folder, rare_collections(), self._keeping(keeps_flags):
            self._report_mending(folder)
            plan = self._plan(folder)
            self._report_planning(plan.planner)
            self._keep_annotations(plan, folder)
            if review and (self.catalog.sources or not self.tally.summary.annotated):
                prune(plan, folder, self.tally.summary, self.prune and not self.dry_run, self.force)
            self._convert(plan, folder, tokens, only_finished)
            self._store_results_and_drafts(plan)
            if review:
                self._check_event(plan)
        open_zip.cache_clear()

    def _open_folder(self, tokens: Collection[str] | None) -> Folder:
        try:
            return Folder(self.folder, self.dry_run, self.waiting or (lambda: None))
        except WriteError:
            with self._keeping():  # MTGO will not wait for the archive to come back
                list(self._plan(None).entries(tokens))
            raise

    def _keep_annotations(self, plan: Plan, folder: Folder) -> None:
        if self.catalog.annotated:
            from .notes import keep_annotations

            self.annotated = keep_annotations(plan, folder, self.tally)
            self.tally.summary.annotated += len(self.annotated)

    def _store_results_and_drafts(self, plan: Plan) -> None:
        if self.catalog.history or self.catalog.drafts or self.keeper.drafts:
            from .results_and_drafts import Extras

            Extras(self.folder, plan, self.tally, self.dry_run).store(self.force)

    def _check_event(self, plan: Plan) -> None:
        if self.catalog.decklists is not None:
            from ..event.findings import check_event

            kept_in = None if self.dry_run else self.folder
            self.tally.summary.findings += check_event(plan.planner, self.catalog, self._outputs, kept_in)

    def _plan(self, folder: Folder | None) -> Plan:
        return Plan(self.setup, self.catalog, self.keeper, folder, self.own_logs)

    @contextlib.contextmanager
    def _keeping(self, keeps_flags: bool = False) -> Iterator[None]:
        keeper = self.keeper
        if self.dry_run or not self._may_keep:
            yield
            return
        keeper.begin(keeper.home.flags if keeps_flags and keeper.home else self.setup.spelled_flags())
        keeper.keep_history(self.catalog.history)
        keeper.keep_drafts(KnownDrafts([*keeper.drafts.values(), *self.catalog.drafts.values()]).all())
        try:
            yield
        finally:
            keeper.finish()
            if keeper.failure:
                self.tally.failed_to_save(
                    EVIDENCE, (str(evidence_folder()),), f"cannot keep the logs: {keeper.failure}"
                )
            else:
                self.tally.saved(EVIDENCE)
            if keeper.damaged:
                self.tally.remark(
                    f"The kept evidence was damaged, and was moved to {keeper.damaged}. No replay is harmed."
                )

    def _report_planning(self, planner: Planner) -> None:
        self.tally.note_pairings(planner)
        for outcome in planner.left_out:
            if outcome.inputs not in self._left_out:
                self._left_out.add(outcome.inputs)
                self.tally.add(outcome)

    def _report_mending(self, folder: Folder) -> None:
        self.tally.summary.mended += folder.mended
        for path in self._unmended.keys() - folder.unmended.keys():
            self.tally.saved(path)
        self._unmended = folder.unmended
        for path, message in folder.unmended.items():
            self.tally.failed_to_save(path, (path,), message)

    def _convert(self, plan: Plan, folder: Folder, tokens: Collection[str] | None, only_finished: bool) -> None:
        context = self.setup.context
        context.use_installs(plan.planner.installs())
        self._importer = MyMtgo() if self.setup.mymtgo and not self.dry_run else None
        self._total = plan.size
        self._done = 0
        under_way: dict[str, Entry] = {}

        def tasks() -> Iterator[Task]:
            for entry in plan.entries(tokens):
                stored, notes = plan.stored(entry, folder)
                if entry.fault:
                    message = f"{entry.fault}; the replay was left as it is"
                    self.tally.add(Outcome(inputs=entry.job.inputs, status="failed", message=message))
                elif stored and notes:
                    self._count_unchanged(entry, folder.path_of(stored), notes)
                elif not stored and plan.was_deleted(entry, folder):
                    self._total -= 1
                else:
                    under_way[entry.job.token] = entry
                    yield plan.task(entry, folder, stored, self.force, self.dry_run, only_finished)

        for task, result in results_of(tasks(), context, self.jobs):
            self._finish(plan, under_way.pop(task.job.token), task, result, folder)

    def _count_unchanged(self, entry: Entry, output: str, notes: Notes) -> None:
        self.tally.saved(entry.job.token)
        self._count(
            entry, Outcome(inputs=entry.job.inputs, status="unchanged", token=entry.token, output=output), notes
        )

    def _finish(self, plan: Plan, entry: Entry, task: Task, result: Result | None, folder: Folder) -> None:
        job = entry.job
        self.unfinished.discard(job.token)
        if result is None:
            result = Outcome(inputs=job.inputs, status="failed", message="the process converting it died; try --jobs 1")
        notes = None
        if isinstance(prepared := result, Prepared):
            result = self._put(entry, task, prepared, folder)
            if isinstance(result, Outcome) and result.output:
                notes = prepared.notes
                plan.note_stored(entry, prepared)
                self.tally.found_logs_of(prepared.twins)
        if isinstance(result, Unfinished):
            self.unfinished.add(job.token)
        elif isinstance(result, Unwritten):
            self.tally.failed_to_save(job.token, job.inputs, result.message)
        elif isinstance(result, Outcome):
            if result.refused:
                plan.note_refused(entry)
            self.tally.saved(job.token)
            self._count(entry, result, notes)

    def _put(self, entry: Entry, task: Task, prepared: Prepared, folder: Folder) -> Unwritten | Outcome:
        inputs = entry.job.inputs
        if prepared.dispute:
            self.tally.find(prepared.dispute)
        # The index lies in the archive, which may be published, and a path may hold the user's name.
        signature = None if prepared.dispute or _names_a_path(prepared.notes, entry.job) else entry.signature
        try:
            path, changed = folder.put(prepared, task.template, signature)
        except WriteError as error:
            return Unwritten(str(error))
        except Error as error:
            return Outcome(inputs=inputs, status="failed", message=str(error))
        return Outcome(inputs=inputs, status="written" if changed else "unchanged", token=entry.token, output=path)

    def _count(self, entry: Entry, outcome: Outcome, notes: Notes | None) -> None:
        """A match that is not among the inputs is told of only if its replay has changed, or has been annotated."""
        outcome.remade = not entry.is_input and outcome.status == "written"
        if entry.is_input or outcome.remade or entry.token in self.annotated:
            self.tally.add(outcome, notes)
        if entry.is_input and outcome.output and self.catalog.decklists is not None:
            self._outputs[entry.job.token] = outcome.output
        if self._importer and notes and outcome.output and set(notes.evidence) == {"states"}:
            try:
                self.tally.summary.for_mymtgo += self._importer.offer(outcome.output, entry.token)
            except Error as error:
                self.tally.failed_to_save(entry.token, outcome.inputs, str(error))
        self._done += 1
        if self.progress:
            self.progress(self._done, self._total)


def _names_a_path(notes: Notes, job: Job) -> bool:
    return any(source.label in warning for warning in notes.warnings for source in job.sources)
