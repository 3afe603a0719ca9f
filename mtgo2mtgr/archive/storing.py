"""Converts matches into temporary files. This is the part of a run that workers do."""

import os

from .. import limits
from ..errors import explain
from ..files import write_temporary
from ..match.conversion import Conversion, add_organizers_word, convert_match
from ..match.evidence import Evidence
from ..match.pipeline import attempt, convert_jobs
from ..match.replays import PUBLIC, GameText, seal, split_file, unseal
from ..settings.context import Context
from ..settings.results import Outcome
from ..text import decode
from .index import Notes
from .merging import cut_short, merge, shows_as_much
from .secrets import is_public, objection, secrets_in
from .tasks import Prepared, Task, Unfinished, Unwritten

NAMING_TAGS = ("Match", "Event", "Round", "Format", "Date", "Player1", "Player2")


class _LeftAloneError(Exception):
    """The stored file must stay as it is."""

    def __init__(self, reason: str, refused: bool = False) -> None:
        self.reason, self.refused = reason, refused


def prepare(tasks: list[Task], context: Context) -> list[Prepared | Unfinished | Unwritten | Outcome]:
    return [
        done if isinstance(done, Outcome) else attempt(task.job, _store, task, *done, context)
        for task, done in zip(tasks, convert_jobs([task.job for task in tasks], context), strict=True)
    ]


def _store(
    task: Task, evidence: Evidence, done: Conversion, context: Context
) -> Prepared | Unfinished | Unwritten | Outcome:
    if task.only_finished and not done.games[-1].finished:
        return Unfinished()
    path, before = os.path.join(task.folder, task.stored or ""), None
    try:
        if task.stored:
            with open(path, "rb") as stream:
                before = stream.read(limits.MTGR_BYTES)
            if stored := unseal(before):
                done = _merged(task, evidence, done, stored, context)
            else:
                _check_replaceable(before, done.games, task.force)
        data = seal(done.games)
        temporary = None
        if data != before and not task.dry_run:
            temporary = write_temporary(task.folder, data, durable=before is not None)
    except _LeftAloneError as stop:
        message = f"{task.stored} was left as it is: {stop.reason}"
        return Outcome(
            inputs=task.job.inputs, status="kept", message=message, token=done.token, output=path, refused=stop.refused
        )
    except OSError as error:
        return Unwritten(f"cannot write to {task.folder}: {explain(error)}")
    notes = Notes(
        [game.tags.get("LOG_Evidence", "?") for game in done.games],
        done.warnings,
        done.unmapped,
        dict(+done.contradictions),
        sorted(done.unnamed),
        done.owner_known,
        done.fingerprint,
    )
    return Prepared(
        {name: done.games[0].tags[name] for name in NAMING_TAGS}, notes, data != before, temporary, evidence.dispute
    )


def _check_replaceable(data: bytes, new: list[GameText], force: bool) -> None:
    """For a file that is not as we left it."""
    text = decode(data)
    if not force:
        who = "has been edited" if '[Recorder "mtgo2mtgr ' in text else "was written by another program"
        raise _LeftAloneError(f"it {who}; --force replaces it")
    by_number = {game.tags["Game"]: game for game in new}
    for edited in split_file(text):
        game = by_number.get(edited.tags.get("Game", ""))
        if edited.rank and not (game and shows_as_much(game, edited)):
            raise _LeftAloneError("it has been edited, and is an exact replay that these logs cannot give again")


def _merged(task: Task, evidence: Evidence, done: Conversion, stored: list[GameText], context: Context) -> Conversion:
    shown, was_public = secrets_in(stored), is_public(stored)
    if beginnings := cut_short(done.games, stored):
        from ..game.resuming import Beginning

        given = {
            place: Beginning(seal([game]).decode(), game.observed_turns, exact=game.rank > 1)
            for place, game in beginnings.items()
        }
        done = convert_match(task.job, evidence, context, given)
        for place, game in beginnings.items():
            if secrets_in([game])["hand"]:
                done.games[place].tags.pop(PUBLIC, None)
    done.games, passed_over = merge(done.games, stored, done.owner_known, beginnings)
    add_organizers_word(done, task.job, evidence)
    if passed_over:
        done.warnings.append(f"the archive has better evidence for {passed_over} of its games, which stay")
    if reason := objection(shown, was_public, secrets_in(done.games), context.options, task.force):
        raise _LeftAloneError(reason, refused=True)
    if was_public and not task.force:
        for game in done.games:
            game.tags[PUBLIC] = "yes"
    return done
