"""The command `convert`."""

import os
import sys
from dataclasses import dataclass, fields
from typing import Any, Self

import click

import mtgo2mtgr

from . import flags
from .console import complain, progress_bar, say
from .flags import checking_settings, remember_flags
from .headings import CommandWithHeadings
from .logs import not_found, own_logs
from .paths import PATH, arguments
from .summary import finding_lines, lines_without_log, print_outcome, summary_lines


@dataclass(frozen=True, kw_only=True)
class _ArchiveFlags:
    """The flags of `convert` that say what to do with the archive, and not what goes into a replay."""

    output: str | None
    name: str | None
    jobs: int | None
    force: bool
    dry_run: bool
    report: str | None
    mymtgo: bool
    prune: bool
    remember: bool
    without: tuple[str, ...]

    @classmethod
    def take_from(cls, given: dict[str, Any]) -> Self:
        return cls(**{each.name: given.pop(each.name) for each in fields(cls)})

    @property
    def need_an_archive(self) -> bool:
        values = self.output, self.name, self.report, self.dry_run, self.mymtgo, self.prune, self.remember, self.without
        return any(values)


@click.command(cls=CommandWithHeadings)
@arguments(required=False)
@click.option("-o", "--output", type=PATH, metavar="DIR", help="The folder for the replays.")
@click.option("--auto", is_flag=True, help="Convert every log that 'find' lists.")
@click.option("--stdout", is_flag=True, help="Write the replays to standard output.")
@flags.conversion
@click.option("--force", is_flag=True, help="Also replace edited files, and change what a file shows or hides.")
@click.option("--prune", is_flag=True, help="Remove the replays whose logs are no longer among the inputs.")
@click.option("--dry-run", is_flag=True, help="List the files that would be written, and write none.")
@click.option("--report", type=PATH, metavar="FILE.json", help="List every input with what became of it.")
def convert(paths: tuple[str, ...], auto: bool, stdout: bool, quiet: bool, **given: Any) -> None:
    """Convert logs to .mtgr, one file a match.

    A PATH is a game log, mtgo.log, mtgo_game_history, a text or draft log, a zip file, a folder of any of
    these, or - for standard input. Exits with 1 if some input failed, if copies of a log disagree,
    or if a log disagrees with the reported result.

    The logs are kept as evidence, so a replay can be made again when they are gone. With -o and no
    PATH, that is all that is done.

    \b
    Examples:
      mtgo2mtgr convert --auto
      mtgo2mtgr convert logs -o replays
      mtgo2mtgr convert entries.zip -o open --event "Spring Open" --pairings rounds.csv
      mtgo2mtgr convert pasted.txt --stdout
    """
    archive = _ArchiveFlags.take_from(given)
    _check_usage(bool(paths), auto, stdout, archive)
    options = flags.options_of(**given)
    inputs = flags.inputs_of(paths)
    if auto:
        inputs += own_logs()
    if stdout:
        sys.exit(_to_stdout(inputs, options, quiet))
    folder = archive.output or str(mtgo2mtgr.default_folder())
    if archive.remember:
        remember_flags(folder, options, archive.name, archive.mymtgo, archive.without, quiet, archive.dry_run)
    summary = _update(inputs, folder, options, archive, auto, quiet)
    if auto and not inputs and not summary.matches and not summary.mended:
        raise not_found()
    unsettled = [finding for finding in summary.findings if finding.unsettled]
    if quiet:
        for finding in unsettled:
            complain(finding.message)
    else:
        _print_summary(summary, folder, archive, auto)
    sys.exit(bool(summary.failed or summary.refused or unsettled))


def _check_usage(has_paths: bool, auto: bool, stdout: bool, archive: _ArchiveFlags) -> None:
    is_about_an_archive = archive.output and (archive.remember or os.path.isdir(archive.output))
    if not (has_paths or auto or is_about_an_archive):
        raise click.UsageError("Name the logs to convert, or give --auto to find them.")
    if stdout and archive.need_an_archive:
        raise click.UsageError("--stdout does not go with the flags for an archive, such as -o, --name or --prune.")
    if not (archive.output or auto or stdout):
        raise click.UsageError("Give a folder for the replays, such as: -o replays")


def _update(
    inputs: list[str | bytes],
    folder: str,
    options: "mtgo2mtgr.Options",
    archive: _ArchiveFlags,
    auto: bool,
    quiet: bool,
) -> "mtgo2mtgr.Summary":
    def on_outcome(outcome: mtgo2mtgr.Outcome) -> None:
        print_outcome(outcome, quiet)
        if archive.dry_run and outcome.status == "written" and not quiet:
            say(f"would write {outcome.output}")

    def on_wait() -> None:
        if not quiet:
            complain(f"Waiting for another run to finish with {folder} ...")

    with checking_settings(), progress_bar(not quiet, unit=" matches") as progress:
        return mtgo2mtgr.update_archive(
            inputs,
            folder,
            options,
            name=archive.name,
            force=archive.force,
            dry_run=archive.dry_run,
            jobs=archive.jobs or flags.cores(),
            keep_client_logs=auto,
            mymtgo=archive.mymtgo,
            prune=archive.prune,
            without=archive.without,
            report=archive.report,
            on_outcome=on_outcome,
            on_progress=progress,
            on_wait=on_wait,
        )


def _print_summary(summary: "mtgo2mtgr.Summary", folder: str, archive: _ArchiveFlags, auto: bool) -> None:
    if summary.dropped_notice:
        complain(summary.dropped_notice)
    lines = list(summary_lines(summary, folder, archive.dry_run))
    if archive.prune or not auto:  # a player's archive is there to outlast its logs
        lines += lines_without_log(summary, archive.prune and not archive.dry_run)
    lines += finding_lines(summary.findings)
    for line in lines:
        say(line)


def _to_stdout(inputs: list[str | bytes], options: "mtgo2mtgr.Options", quiet: bool) -> bool:
    """Return whether an input failed, or a match is disputed."""
    problems: list[mtgo2mtgr.Outcome] = []
    is_disputed = False

    def on_problem(outcome: mtgo2mtgr.Outcome) -> None:
        problems.append(outcome)
        print_outcome(outcome, quiet)

    with checking_settings():
        for number, match in enumerate(mtgo2mtgr.convert(inputs, options, on_problem=on_problem)):
            is_disputed |= "\n[LOG_Disputed " in match.text
            print_outcome(mtgo2mtgr.Outcome(inputs=match.inputs, status="written", warnings=match.warnings), quiet)
            if number:
                sys.stdout.buffer.write(b"\n")
            sys.stdout.buffer.write(match.text.encode())
    return is_disputed or any(problem.status == "failed" for problem in problems)


COMMANDS = (convert,)
