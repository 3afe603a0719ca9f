"""The one way from jobs to converted matches, whether they go to disk or stay in memory."""

import os
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from ..errors import Error, SkippedError
from ..inputs.jobs import Job
from ..settings.context import Context
from ..settings.results import Outcome
from .best_evidence import gather
from .conversion import Conversion, convert_match
from .evidence import Evidence

R = TypeVar("R")
P = ParamSpec("P")


def attempt(job: Job, work: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R | Outcome:
    """Whatever goes wrong with one match, the batch goes on."""
    try:
        return work(*args, **kwargs)
    except SkippedError as error:
        return Outcome(inputs=job.inputs, status="skipped", message=str(error))
    except Error as error:
        return Outcome(inputs=job.inputs, status="failed", message=str(error))
    except Exception as error:
        if os.environ.get("MTGO2MTGR_DEBUG"):
            raise
        message = f"a fault in mtgo2mtgr ({type(error).__name__}); please report it, with this log"
        return Outcome(inputs=job.inputs, status="failed", message=message)


def convert_jobs(jobs: list[Job], context: Context) -> list[tuple[Evidence, Conversion] | Outcome]:
    """Read all the jobs, and then convert all: the processor's caches make that faster than one by one."""
    read = [attempt(job, _gathered, job, context) for job in jobs]
    return [
        evidence if isinstance(evidence, Outcome) else attempt(job, _converted, job, evidence, context)
        for job, evidence in zip(jobs, read, strict=True)
    ]


def _gathered(job: Job, context: Context) -> Evidence:
    return gather(job, context.for_match(job.own_options))


def _converted(job: Job, evidence: Evidence, context: Context) -> tuple[Evidence, Conversion]:
    return evidence, convert_match(job, evidence, context.for_match(job.own_options))
