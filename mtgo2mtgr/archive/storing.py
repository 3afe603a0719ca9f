"""Converts matches into temporary files. This is the part of a run that workers do."""

import os

from .. import limits
from ..errors import Error, explain
from ..files import write_temporary
from .context import Context
from .evidence import gather
from .matches import Conversion, convert_match
from .options import Outcome
from .replays import merge, seal, unseal
from .tasks import Prepared, Task
from .workers import attempt

NAMING_TAGS = ("Match", "Event", "Round", "Format", "Date", "Player1", "Player2")


def prepare(tasks: list[Task], context: Context) -> list[Prepared | Outcome]:
    """All are read, then all told, then all written: the processor's caches make that faster than one by one."""
    read = [attempt(task.job, gather, task.job, context) for task in tasks]
    told = [
        evidence if isinstance(evidence, Outcome) else attempt(task.job, convert_match, task.job, evidence, context)
        for task, evidence in zip(tasks, read, strict=True)
    ]
    return [
        done if isinstance(done, Outcome) else attempt(task.job, _write, task, done, context)
        for task, done in zip(tasks, told, strict=True)
    ]


def _write(task: Task, done: Conversion, context: Context) -> Prepared | Outcome:
    games, before = done.games, None
    if task.only_finished and games[-1].tags["Result"] == "*":
        return Prepared({}, waiting=True)
    try:
        if task.stored:
            path = os.path.join(task.folder, task.stored)
            with open(path, "rb") as stream:
                before = stream.read(limits.MTGR_BYTES)
            stored = unseal(before)
            if stored is None and not task.force:
                who = "has been edited" if b'[Recorder "mtgo2mtgr ' in before else "was written by another program"
                message = f"{task.stored} {who}, so it was left as it is; --force replaces it"
                return Outcome(inputs=task.job.inputs, status="kept", message=message, token=done.token, output=path)
            if stored:
                games, passed_over = merge(games, stored, done.owner_known)
                if passed_over:
                    done.warnings.append(f"the archive has better evidence for {passed_over} of its games, which stay")
                if context.options.public and any(game.body.startswith("0:00 deck ") for game in games):
                    done.warnings.append(
                        "a game in the archive still shows a hand and deck; use a new folder for --public"
                    )
        data = seal(games)
        prepared = Prepared({name: games[0].tags[name] for name in NAMING_TAGS}, changed=data != before)
        if prepared.changed and not task.dry_run:
            prepared.temporary = write_temporary(task.folder, data, durable=before is not None)
    except OSError as error:
        raise Error(f"cannot write to {task.folder}: {explain(error)}") from error
    prepared.notes = {
        "evidence": [game.tags.get("LOG_Evidence", "?") for game in games],
        "warnings": done.warnings,
        "unmapped": done.unmapped,
        "contradictions": +done.contradictions,
        "unnamed": sorted(done.unnamed),
        "owner_known": done.owner_known,
        "fingerprint": done.fingerprint,
    }
    return prepared
