"""Converts matches into temporary files. This is the part of a run that workers do."""

from dataclasses import replace
from pathlib import Path

from .. import limits
from ..annotations.model import Annotations
from ..errors import explain
from ..files import write_temporary
from ..inputs.sources import Source
from ..match.conversion import Conversion, convert_match
from ..match.evidence import Evidence
from ..match.organizer import add_organizers_word
from ..match.pipeline import attempt, convert_jobs
from ..mtgr.own_tags import EVIDENCE, PUBLIC, SEAL
from ..mtgr.quick import GameText, split_file
from ..mtgr.seal import seal, unseal
from ..settings.context import Context
from ..settings.results import Outcome
from ..text import decode
from .alignment import line_up
from .index import Notes
from .kept_copies import key_of
from .merge import cut_short, merge, shows_as_much
from .secrets import is_public, objection, secrets_in
from .tasks import Prepared, Result, Task, Unfinished, Unwritten
from .twins import is_twin
from .withdrawal import withdrawn_copies

NAMING_TAGS = ("Match", "Event", "Round", "Format", "Date", "Player1", "Player2")


class _LeftAloneError(Exception):
    """The stored file must stay as it is."""

    def __init__(self, reason: str, refused: bool = False) -> None:
        self.reason = reason
        self.refused = refused


def prepare(tasks: list[Task], context: Context) -> list[Result]:
    return [
        done if isinstance(done, Outcome) else attempt(task.job, _prepared, task, *done, context)
        for task, done in zip(tasks, convert_jobs([task.job for task in tasks], context), strict=True)
    ]


def _prepared(task: Task, evidence: Evidence, done: Conversion, context: Context) -> Result:
    own_context = context.for_match(task.job.own_options)
    withdrawn = withdrawn_copies(task.job, own_context) if evidence.dispute else []
    if withdrawn:
        remaining = tuple(source for source in task.job.sources if source not in withdrawn)
        task = replace(task, job=replace(task.job, sources=remaining))
        [again] = convert_jobs([task.job], context)
        if isinstance(again, Outcome):
            return again
        evidence, done = again
    if task.only_finished and not done.games[-1].finished:
        return Unfinished()
    twins = [name for name in task.namesakes if is_twin(Path(task.folder, name), done.games)]
    draft = _Draft(task, evidence, done, own_context, withdrawn)
    stored = task.stored or next(iter(twins), None)
    try:
        return draft.prepared(stored, twins)
    except _LeftAloneError as stop:
        return Outcome(
            inputs=task.job.inputs,
            status="kept",
            message=f"{stored} was left as it is: {stop.reason}",
            token=done.token,
            output=str(Path(task.folder, stored or "")),
            refused=stop.refused,
        )
    except OSError as error:
        return Unwritten(f"cannot write to {task.folder}: {explain(error)}")


class _Draft:
    """A conversion on its way to taking the place of whatever is stored of its match."""

    def __init__(
        self, task: Task, evidence: Evidence, done: Conversion, context: Context, withdrawn: list[Source]
    ) -> None:
        self.task = task
        self.evidence = evidence
        self.done = done
        self.context = context
        self.withdrawn = withdrawn
        self.is_whole = evidence.has_every_copy
        """The kept evidence tells all that the replay will."""

    def prepared(self, stored_name: str | None, twins: list[str]) -> Prepared:
        """Raises _LeftAloneError or OSError."""
        task = self.task
        before = None
        if stored_name:
            with Path(task.folder, stored_name).open("rb") as stream:
                before = stream.read(limits.MTGR_BYTES)
            if stored := unseal(before):
                self._take_the_place_of(stored)
            else:
                _check_replaceable(before, self.done.games, task.force)
        if task.annotations is not None:
            self._annotate(task.annotations)
        data = seal(self.done.games)
        temporary = None
        if data != before and not task.dry_run:
            temporary = write_temporary(task.folder, data, durable=True)
        tags = self.done.games[0].tags
        return Prepared(
            tags={name: tags[name] for name in NAMING_TAGS},
            notes=self._notes(),
            changed=data != before,
            temporary=temporary,
            dispute=self.evidence.dispute,
            stored=stored_name,
            twins=twins,
            checksum=tags[SEAL] if self.is_whole else "",
            names=self.done.names,
            withdrawn=list(map(key_of, self.withdrawn)),
        )

    def _annotate(self, annotations: Annotations) -> None:
        from .notes import annotated

        self.done.games, warnings = annotated(self.done.games, annotations)
        self.done.warnings += warnings

    def _notes(self) -> Notes:
        done = self.done
        labels = (self.context.shown_label(source.label) for source in self.withdrawn)
        withdrawals = [
            f"the copy {label} has gone and the others contradict it, so it is withdrawn" for label in labels
        ]
        return Notes(
            [game.tags.get(EVIDENCE, "?") for game in done.games],
            done.warnings + withdrawals,
            done.unmapped,
            dict(+done.contradictions),
            sorted(done.unnamed),
            done.owner_known,
            done.fingerprint,
        )

    def _take_the_place_of(self, stored: list[GameText]) -> None:
        options = self.context.options
        shown = secrets_in(stored)
        was_public = is_public(stored)
        holds_nothing_else = stored[0].tags[SEAL] == self.task.checksum
        if not (holds_nothing_else and self.is_whole) or options.narration_only:
            self._merge_with(stored)
        if reason := objection(shown, was_public, secrets_in(self.done.games), options, self.task.force):
            raise _LeftAloneError(reason, refused=True)
        if was_public and not self.task.force:
            for game in self.done.games:
                game.tags[PUBLIC] = "yes"

    def _merge_with(self, stored: list[GameText]) -> None:
        """For a replay that may rest on evidence which is gone."""
        unmerged = seal(self.done.games)
        partials = cut_short(self.done.games, stored)
        if partials:
            self._resume(partials)
        done = self.done
        done.games, remarks = merge(done.games, stored, done.owner_known, partials, bool(self.withdrawn))
        done.warnings += remarks
        add_organizers_word(
            done.games, done.players, self.task.job, self.evidence, anonymous=self.context.options.anonymize
        )
        self.is_whole &= seal(done.games) == unmerged

    def _resume(self, partials: dict[int, GameText]) -> None:
        from ..game.partial_replay import PartialReplay

        given = {
            place: PartialReplay(seal([game]).decode(), game.observed_turns, exact=game.rank > 1)
            for place, game in partials.items()
        }
        self.done = convert_match(self.task.job, self.evidence, self.context, given)
        for place, game in partials.items():
            if secrets_in([game])["hand"]:
                self.done.games[place].tags.pop(PUBLIC, None)


def _check_replaceable(data: bytes, new: list[GameText], force: bool) -> None:
    """For a file that is not as we left it."""
    if seal(new).startswith(data.rstrip(b"\0")):  # a power cut has left none of it, or only its start
        return
    text = decode(data)
    if not force:
        who = "has been edited" if '[Recorder "mtgo2mtgr ' in text else "was written by another program"
        raise _LeftAloneError(f"it {who}; --force replaces it")
    exact = [game for game in split_file(text) if game.rank and game.tags.get("Game", "").isdecimal()]
    if exact:
        for row in line_up(new, exact):
            if row.stored and not (row.new and shows_as_much(row.new, row.stored)):
                raise _LeftAloneError("it has been edited, and is an exact replay that these logs cannot give again")
