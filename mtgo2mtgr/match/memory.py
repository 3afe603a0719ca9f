"""Converts without writing anything."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ..errors import Error
from ..inputs.catalog import Catalog, Input
from ..inputs.event.sheets import open_sheets
from ..inputs.file_access import open_zip
from ..inputs.jobs import Job, Planner
from ..mapping.facts import Verb
from ..mtgr.seal import seal
from ..settings.context import Context
from ..settings.options import Options
from ..settings.results import Match, Outcome
from .best_evidence import gather, score_of
from .pipeline import attempt, convert_jobs

OnProblem = Callable[[Outcome], None]


def jobs_in(inputs: Iterable[Input] | Input, context: Context, report: OnProblem) -> Iterator[Job]:
    sheets = open_sheets(context)
    catalog = Catalog(context, lambda outcome: report(outcome) if outcome.message else None)
    try:
        catalog.add_all(inputs)
        catalog.report_histories()
        planner = Planner(catalog, sheets, score_of)
        for outcome in planner.left_out:
            report(outcome)
        context.use_installs(planner.installs())
        for job in planner.jobs():
            if job.has_client_log:
                job.linked_names = planner.linked_names
            yield job
    finally:
        open_zip.cache_clear()


def convert(
    inputs: Iterable[Input] | Input, options: Options | None = None, *, on_problem: OnProblem | None = None
) -> Iterator[Match]:
    """The matches in files, folders, zip files or bytes, each converted when it is asked for.

    A bad input never stops the others. `on_problem` hears of each one that is skipped or fails;
    without it, failures are raised as one Error after the last match.
    """
    context = Context(options or Options())
    context.check()
    return _convert(inputs, context, on_problem)


def _convert(inputs: Iterable[Input] | Input, context: Context, on_problem: OnProblem | None) -> Iterator[Match]:
    problems: list[Outcome] = []
    report = on_problem or problems.append
    for job in jobs_in(inputs, context, report):
        [result] = convert_jobs([job], context)
        if isinstance(result, Outcome):
            report(result)
            continue
        _, done = result
        yield Match(
            token=done.token,
            players=done.players,
            text=seal(done.games).decode(),
            inputs=job.inputs,
            warnings=tuple(done.warnings),
            unmapped=tuple(done.unmapped),
            contradictions=dict(+done.contradictions),
        )
    if failures := [f"{problem.inputs[0]}: {problem.message}" for problem in problems if problem.status == "failed"]:
        raise Error("\n".join(failures))


@dataclass(frozen=True, kw_only=True)
class UnmappedShape:
    """Sentences that no mapping knows and that differ only in players, cards and numbers."""

    pattern: str
    count: int
    stub: str
    """An entry for messages.yaml."""


def find_unmapped(
    inputs: Iterable[Input] | Input, options: Options | None = None, *, on_problem: OnProblem | None = None
) -> list[UnmappedShape]:
    """The commonest first."""
    from ..mapping.examples import shape_of, stub

    context = Context(options or Options())
    report = on_problem or (lambda outcome: None)
    context.check()
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for job in jobs_in(inputs, context, report):
        evidence = attempt(job, gather, job, context)
        if isinstance(evidence, Outcome):
            report(evidence)
            continue
        for fact in evidence.facts:
            if fact.verb is Verb.UNMAPPED:
                pattern, example = shape_of(fact.says.how, evidence.players)
                counts[pattern] += 1
                examples.setdefault(pattern, example)
    return [UnmappedShape(pattern=p, count=count, stub=stub(p, examples[p])) for p, count in counts.most_common()]
