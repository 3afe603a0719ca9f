"""The commands that read MTGO's logs."""

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import Any

import click

import mtgo2mtgr

from . import flags
from .console import complain, count, progress_bar, say
from .headings import CommandWithHeadings
from .paths import PATH, arguments
from .summary import finding_lines, lines_without_log, summary_lines, tell_outcome


@contextlib.contextmanager
def checking_settings() -> Iterator[None]:
    """Bad input is reported and never raised, so an Error here means that the call was wrong."""
    try:
        yield
    except mtgo2mtgr.Error as error:
        complain(f"Error: {error}")
        sys.exit(2)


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
def convert(
    paths: tuple[str, ...], output: str | None, auto: bool, stdout: bool, name: str | None, jobs: int | None,
    quiet: bool, force: bool, dry_run: bool, report: str | None, mymtgo: bool,
    prune: bool, remember: bool, without: tuple[str, ...], **fields: Any,
) -> None:  # fmt: skip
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
    if not (paths or auto or (output and (remember or os.path.isdir(output)))):
        raise click.UsageError("Name the logs to convert, or give --auto to find them.")
    if stdout and (output or name or report or dry_run or mymtgo or prune or remember or without):
        raise click.UsageError("--stdout does not go with the flags for an archive, such as -o, --name or --prune.")
    if not (output or auto or stdout):
        raise click.UsageError("Give a folder for the replays, such as: -o replays")
    options, inputs = flags.options_of(**fields), flags.inputs_of(paths)
    if auto:
        inputs += [str(folder.path) for folder in mtgo2mtgr.find_logs()]
        inputs += map(str, mtgo2mtgr.find_draft_logs())
    if stdout:
        _to_stdout(inputs, options, quiet)
        return
    folder = output or str(mtgo2mtgr.default_folder())

    def hear(outcome: mtgo2mtgr.Outcome) -> None:
        tell_outcome(outcome, quiet)
        if dry_run and outcome.status == "written" and not quiet:
            say(f"would write {outcome.output}")

    if remember:
        remember_flags(folder, options, name, mymtgo, without, quiet, dry_run)
    with checking_settings(), progress_bar(not quiet, unit=" matches") as progress:
        summary = mtgo2mtgr.update_archive(
            inputs, folder, options, name=name, force=force, dry_run=dry_run, jobs=jobs or flags.cores(),
            keep_client_logs=auto, mymtgo=mymtgo, prune=prune, without=without,
            report=report, on_outcome=hear, on_progress=progress,
            on_wait=None if quiet else lambda: complain(f"Waiting for another run to finish with {folder} ..."),
        )  # fmt: skip
    if auto and not inputs and not summary.matches and not summary.mended:
        raise not_found()
    if summary.dropped_notice and not quiet:
        complain(summary.dropped_notice)
    for line in summary_lines(summary, folder, dry_run) if not quiet else ():
        say(line)
    # A player's archive is there to outlast its logs.
    for line in lines_without_log(summary, prune and not dry_run) if not quiet and (prune or not auto) else ():
        say(line)
    unsettled = [finding for finding in summary.findings if finding.unsettled]
    for line in [finding.message for finding in unsettled] if quiet else finding_lines(summary.findings):
        (complain if quiet else say)(line)
    sys.exit(bool(summary.failed or summary.refused or unsettled))


def remember_flags(
    folder: str,
    options: "mtgo2mtgr.Options",
    name: str | None,
    mymtgo: bool,
    without: tuple[str, ...],
    quiet: bool,
    dry_run: bool = False,
) -> None:
    with checking_settings():
        file = mtgo2mtgr.remember_settings(folder, options, name=name, mymtgo=mymtgo, without=without, dry_run=dry_run)
    if not quiet and not dry_run:
        complain(
            f"The archive's flags are remembered in {file}" if file.exists() else "The archive remembers no flags."
        )


def _to_stdout(inputs: list[str | bytes], options: "mtgo2mtgr.Options", quiet: bool) -> None:
    problems: list[mtgo2mtgr.Outcome] = []
    disputed = False

    def hear(outcome: mtgo2mtgr.Outcome) -> None:
        problems.append(outcome)
        tell_outcome(outcome, quiet)

    with checking_settings():
        matches = mtgo2mtgr.convert(inputs, options, on_problem=hear)
        for number, match in enumerate(matches):
            disputed |= "\n[LOG_Disputed " in match.text
            tell_outcome(mtgo2mtgr.Outcome(inputs=match.inputs, status="written", warnings=match.warnings), quiet)
            sys.stdout.buffer.write(b"\n" * bool(number) + match.text.encode())
    sys.exit(disputed or any(problem.status == "failed" for problem in problems))


def not_found() -> mtgo2mtgr.Error:
    for line in ("Looked for MTGO's logs in:", *(f"  {place}" for place in mtgo2mtgr.places_searched())):
        complain(line)
    return mtgo2mtgr.Error(
        "No MTGO logs were found on this machine. If they are elsewhere, run: mtgo2mtgr convert FOLDER -o replays"
    )


@click.command()
def find() -> None:
    """List MTGO's folders on this machine, with what each holds."""
    folders = mtgo2mtgr.find_logs()
    if not folders:
        raise not_found()
    for folder in folders:
        counts = {"game log": folder.game_logs, "client log": folder.client_logs, "history file": folder.histories}
        say(f"{folder.path}: {', '.join(count(number, noun) for noun, number in counts.items() if number)}")
    complain(f"'mtgo2mtgr convert --auto' converts them all into {mtgo2mtgr.default_folder()}.")


@click.command()
@arguments()
@flags.mappings
def unmapped(paths: tuple[str, ...], mappings: str | None) -> None:
    """Print a YAML stub for each shape of sentence that no mapping knows.

    \b
    Example:
      mtgo2mtgr unmapped logs > mine/messages.yaml
      mtgo2mtgr convert logs -o replays --mappings mine
    """
    problems: list[mtgo2mtgr.Outcome] = []
    with checking_settings():
        shapes = mtgo2mtgr.find_unmapped(
            flags.inputs_of(paths), mtgo2mtgr.Options(mappings=mappings), on_problem=problems.append
        )
    for problem in problems:
        tell_outcome(problem, quiet=False)
    for shape in shapes:
        sys.stdout.buffer.write(f"# Seen {count(shape.count, 'time')}.\n{shape.stub}\n".encode())
    complain(f"{count(sum(shape.count for shape in shapes), 'unmapped sentence')} of {count(len(shapes), 'shape')}.")
    sys.exit(any(problem.status == "failed" for problem in problems))


COMMANDS = (convert, find, unmapped)
