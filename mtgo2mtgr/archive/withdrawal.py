"""Settles a dispute once the user has removed the wrong copy."""

from dataclasses import replace

from ..errors import Error
from ..inputs.jobs import Job
from ..inputs.sources import Source
from ..match.best_evidence import gather
from ..settings.context import Context


def withdrawn_copies(job: Job, context: Context) -> list[Source]:
    """The copies that have gone from where they were found, and that those which remain contradict.

    A copy that has merely gone stays as evidence, since MTGO deletes its logs.
    """
    remaining = tuple(source for source in job.sources if not source.missing)
    if not remaining or _disagree(job, remaining, context):
        return []
    return [source for source in job.sources if source.missing and _disagree(job, (*remaining, source), context)]


def _disagree(job: Job, sources: tuple[Source, ...], context: Context) -> bool:
    try:
        return gather(replace(job, sources=sources), context).dispute is not None
    except Error:
        return False
