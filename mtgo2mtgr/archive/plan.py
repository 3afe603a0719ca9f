"""Joins a run's inputs with the kept evidence, and works out what each match needs."""

import hashlib
import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from ..annotations.model import FOLDER, Annotations
from ..errors import Error
from ..inputs.catalog import Catalog
from ..inputs.jobs import Earlier, Job, Planner
from ..inputs.sources import Source
from ..settings.context import Context
from ..settings.options import WHO_MAY_SEE
from .circumstances import Circumstances, own_options_in
from .folder import Folder
from .index import Notes
from .keeper import Keeper
from .kept_copies import with_content
from .setup import Setup
from .tasks import Prepared, Task

if TYPE_CHECKING:
    from ..inputs.event.scores import Score

_OF_THE_PLAYER = ("player", "timezone", *WHO_MAY_SEE)  # what a run says even of saved lines that it did not ask for


@dataclass(slots=True)
class Entry:
    """One match of the archive, with all that its replay is made from."""

    job: Job
    token: str
    """The replay's."""
    is_input: bool
    """Only then do the run's flags speak of it. Otherwise it has those that it was last given."""
    circumstances: Circumstances
    signature: str = ""
    """Changes with anything that could change the replay."""
    annotations: Annotations | None = None
    fault: str = ""
    """Why its notes cannot be read."""


class Plan:
    """The matches of one pass over an archive. `folder` is None until the archive is open, or if it cannot be."""

    def __init__(self, setup: Setup, catalog: Catalog, keeper: Keeper, folder: Folder | None, own_logs: bool) -> None:
        self.setup = setup
        self.catalog = catalog
        self.keeper = keeper
        self._folder = folder
        self._own_logs = own_logs
        self._own_options = own_options_in(setup.options)
        pseudonyms = setup.context.pseudonyms
        self.shown = pseudonyms.token if pseudonyms else str
        """Gives a replay's token for that of its logs."""
        self.forgotten: set[str] = set()
        """The tokens of the matches that this pass has pruned."""
        self.withdraws_all = False
        """Every kept copy that is not among the inputs counts as removed by the user."""

    @property
    def is_empty(self) -> bool:
        catalog = self.catalog
        given = catalog.sources or catalog.history or catalog.drafts or catalog.annotated
        return not (given or self.planner.others or self.planner.matches)

    @property
    def size(self) -> int:
        return len(self.planner.matches) + len(self.planner.others.keys() - self.forgotten)

    @cached_property
    def planner(self) -> Planner:
        catalog = self.catalog
        present = (source for sources in catalog.sources.values() for source in sources)
        absent = self.keeper.absent_copies(present, self.shown)
        for source in self.keeper.lines_to_adopt(self._holds):
            absent.setdefault(source.token, []).append(source)
        invited = {token for token, sources in absent.items() if self._counts_as_input(sources)}
        earlier = Earlier(absent, invited, self.keeper.history, list(self.keeper.drafts.values()))
        return Planner(catalog, self.setup.sheets, score_of, earlier)

    def _holds(self, token: str) -> bool:
        return bool(self._folder and self._folder.file_of(self.shown(token)))

    def _counts_as_input(self, kept: list[Source]) -> bool:
        """A run with no inputs is about the whole archive."""
        if not self.catalog.has_inputs:
            return True
        return self._own_logs and any(source.kind == "client log" for source in kept)

    def entries(self, tokens: Collection[str] | None) -> Iterator[Entry]:
        """Keeps each match's evidence as it gives the match."""
        for job in self.planner.jobs(tokens, newest_first=True):
            yield self._entry(job, is_input=True)
        for job in self.planner.other_jobs(tokens):
            if job.token not in self.forgotten:
                yield self._entry(job, is_input=False)

    def _entry(self, job: Job, is_input: bool) -> Entry:
        token = self.shown(job.token)
        circumstances = self._circumstances(job, token, is_input)
        job.sources = self.keeper.keep(job.sources)
        job.own_options = circumstances.own_options
        job.round = circumstances.round
        job.entrants = circumstances.entrants
        if job.entrants and not job.senders:
            job.senders = self.planner.senders_of(job.token)
        if token not in self.keeper.matches:
            self.keeper.note(token, circumstances)
        entry = Entry(job, token, is_input, circumstances)
        if self._notes_files:
            self._add_annotations(entry)
        return entry

    @cached_property
    def _notes_files(self) -> set[str]:
        if not (self.setup.archive / FOLDER).is_dir():  # which spares most runs the loading of YAML
            return set()
        from ..annotations.notes_file import files_in

        return files_in(self.setup.archive)

    def _add_annotations(self, entry: Entry) -> None:
        from ..annotations.notes_file import file_name, read_annotations

        if file_name(entry.token) in self._notes_files:
            try:
                entry.annotations = read_annotations(self.setup.archive, entry.token)
                entry.job.corrected_life = entry.annotations.life
            except Error as error:
                entry.fault = str(error)

    @cached_property
    def replay_tokens(self) -> set[str]:
        """Of the matches that can be made from their logs or their kept evidence."""
        return {*map(self.shown, self.planner.matches), *map(self.shown, self.planner.others)}

    def _circumstances(self, job: Job, token: str, is_input: bool) -> Circumstances:
        known = self._known_circumstances(job, token)
        if is_input:
            return (known or Circumstances(job.token)).updated(job, self._own_options, self.setup.template)
        if known:
            return known
        own_options = {name: value for name, value in self._own_options.items() if name in _OF_THE_PLAYER}
        return Circumstances(job.token, own_options)

    def _known_circumstances(self, job: Job, token: str) -> Circumstances | None:
        """A text that has grown has those of its shorter copy."""
        kept = self.keeper.matches
        if token in kept:
            return kept[token]
        for source in job.sources:
            if earlier := kept.get(self.shown(source.token)):
                return earlier
        return None

    def stored(self, entry: Entry, folder: Folder) -> tuple[str | None, Notes | None]:
        """The match's file, and if that is up to date, what was noted when it was made."""
        job = entry.job
        entry.signature = self._signature(entry)
        stored = folder.file_of(entry.token) or folder.take_over(map(self.shown, job.earlier_tokens()))
        notes = folder.notes(stored, entry.signature) if stored else None
        if job.has_client_log and (not notes or notes.unnamed):
            job.linked_names = self.planner.linked_names | entry.circumstances.names
        if notes and not (entry.circumstances.stored and job.linked_names.keys().isdisjoint(notes.unnamed)):
            return stored, None
        return stored, notes

    def was_deleted(self, entry: Entry, folder: Folder) -> bool:
        """Whether the user has deleted a match's file, and this run is not one to bring it back."""
        return entry.circumstances.stored and not (entry.is_input or self._own_logs or folder.has_emptied_files)

    def _signature(self, entry: Entry) -> str:
        job = entry.job
        copies = {(each.digest, each.start, each.dated, job.senders.get(each.label, "")) for each in job.sources}
        owner = job.owner, job.usual_player, sorted(job.accounts), job.is_imported
        drafts = [(draft.id, draft.fullness, draft.start, draft.format_code) for draft in job.drafts]
        event = job.past, job.round, job.entrants, drafts, entry.annotations
        made_from = (
            sorted(copies),
            owner,
            event,
            sorted(entry.circumstances.own_options.items()),
            entry.circumstances.template,
        )
        return hashlib.sha256(self.setup.context.digest + ascii(made_from).encode()).hexdigest()[:20]

    def task(
        self, entry: Entry, folder: Folder, stored: str | None, force: bool, dry_run: bool, only_finished: bool
    ) -> Task:
        job = entry.job
        circumstances = entry.circumstances
        if job.groupings:
            entry.circumstances = replace(circumstances, saved_decks=self.keeper.keep_decks(job.groupings))
        elif circumstances.saved_decks:
            job.groupings = self.keeper.decks_of(circumstances.saved_decks)
        left_out = _left_out_of_the_call(entry)
        job.sources = tuple(self._for_a_worker(source, left_out) for source in job.sources)
        template = self.setup.template if entry.is_input else None
        return Task(
            job=job,
            folder=folder.path,
            stored=stored,
            namesakes=self._namesakes(job, folder),
            checksum=circumstances.checksum,
            template=template if stored else circumstances.template,
            force=force and entry.is_input,
            dry_run=dry_run,
            only_finished=only_finished,
            annotations=entry.annotations,
        )

    def _for_a_worker(self, source: Source, left_out: set[str]) -> Source:
        if not source.kept:
            return source
        return replace(with_content(source), missing=source.digest in left_out or self._is_missing(source))

    def _is_missing(self, kept: Source) -> bool:
        if kept.kind == "client log" and os.path.exists(kept.origin):
            return False  # MTGO has overwritten it, which is no word of the user's
        return self.withdraws_all or self.catalog.covers(kept.origin)

    def _namesakes(self, job: Job, folder: Folder) -> list[str]:
        """The replays that may be of a pasted text's match: those of its players that no log accounts for."""
        if job.sources[0].kind != "text":
            return []
        pseudonyms = self.setup.context.pseudonyms
        players = frozenset(map(pseudonyms.name if pseudonyms else str, job.sources[0].players))
        return folder.files_of_players(players, self._accounted_for)

    @cached_property
    def _accounted_for(self) -> set[str]:
        tokens = (*self.planner.all_tokens(), *self.planner.others, *self.planner.out_of_dates)
        return {*map(self.shown, tokens), *self.keeper.matches}

    def note_stored(self, entry: Entry, prepared: Prepared) -> None:
        keeper = self.keeper
        names = entry.circumstances.names | prepared.names
        keeper.note(entry.token, replace(entry.circumstances, stored=True, checksum=prepared.checksum, names=names))
        keeper.withdraw(prepared.withdrawn)
        if entry.job.sources[0].kind == "text":
            keeper.rename(map(self.shown, entry.job.earlier_tokens()), entry.token)

    def note_refused(self, entry: Entry) -> None:
        """The run's flags do not suit this replay, so until some do, it is taken to show as little as it can."""
        circumstances = self.keeper.matches[entry.token]
        if not circumstances.stored:
            own_options = {name: value for name, value in circumstances.own_options.items() if name not in WHO_MAY_SEE}
            self.keeper.note(entry.token, replace(circumstances, own_options=own_options | {"public": True}))


def _left_out_of_the_call(entry: Entry) -> set[str]:
    """The digests of the copies in memory that came with these before, and now do not. Notes those that do."""
    given = {source.digest for source in entry.job.sources if not source.kept and not source.origin}
    earlier = set(entry.circumstances.given_together)
    if len(given) > 1:
        entry.circumstances = replace(entry.circumstances, given_together=sorted(given))
    return earlier - given if earlier & given else set()


def score_of(job: Job, context: Context, players: tuple[str, str]) -> "Score | None":
    from ..match import best_evidence

    return best_evidence.score_of(job, context, players)
