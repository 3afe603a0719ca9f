"""The commands that read MTGO's logs."""

import contextlib
import signal
import sys
from collections.abc import Iterator
from typing import Any

import click

import mtgo2mtgr

from . import flags
from .console import complain, count, progress_bar, say
from .summary import summary_lines, tell_outcome


@contextlib.contextmanager
def _settings() -> Iterator[None]:
    """Bad input is reported and never raised, so an Error here means that the call was wrong."""
    try:
        yield
    except mtgo2mtgr.Error as error:
        complain(f"Error: {error}")
        sys.exit(2)


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option("-o", "--output", metavar="DIR", help="The folder for the replays.")
@click.option("--auto", is_flag=True, help="Convert every log that 'find' lists.")
@click.option("--stdout", is_flag=True, help="Write the replays to standard output.")
@flags.conversion
@click.option("--force", is_flag=True, help="Also replace edited files, and change what a file shows or hides.")
@click.option("--dry-run", is_flag=True, help="List the files that would be written, and write none.")
@click.option("--report", metavar="FILE.json", help="List every input with what became of it.")
def convert(
    paths: tuple[str, ...], output: str | None, auto: bool, stdout: bool, name: str | None, jobs: int | None,
    quiet: bool, force: bool, dry_run: bool, report: str | None, **fields: Any,
) -> None:  # fmt: skip
    """Convert logs to .mtgr, one file a match.

    A PATH is a game log, mtgo.log, mtgo_game_history, a text log, a zip file, a folder of any of
    these, or - for standard input. Exits with 1 if some input failed.

    \b
    Examples:
      mtgo2mtgr convert --auto
      mtgo2mtgr convert logs -o replays
      mtgo2mtgr convert entries.zip -o open --event "Spring Open" --pairings rounds.csv
      mtgo2mtgr convert pasted.txt --stdout
    """
    if not paths and not auto:
        raise click.UsageError("Name the logs to convert, or give --auto to find them.")
    if stdout and (output or name or report or dry_run):
        raise click.UsageError("--stdout does not go with -o, --name, --report or --dry-run.")
    if not (output or auto or stdout):
        raise click.UsageError("Give a folder for the replays, such as: -o replays")
    options, inputs = flags.options_of(**fields), flags.inputs_of(paths)
    if auto:
        inputs += [str(folder.path) for folder in mtgo2mtgr.find_logs()]
    if stdout:
        _to_stdout(inputs, options, quiet)
        return
    folder = output or str(mtgo2mtgr.default_folder())

    def hear(outcome: mtgo2mtgr.Outcome) -> None:
        tell_outcome(outcome, quiet)
        if dry_run and outcome.status == "written" and not quiet:
            say(f"would write {outcome.output}")

    with _settings(), progress_bar(not quiet, unit=" matches") as progress:
        summary = mtgo2mtgr.update_archive(
            inputs, folder, options, name=name, force=force, dry_run=dry_run, jobs=jobs or flags.cores(),
            keep_client_logs=auto, report=report, on_outcome=hear, on_progress=progress,
            on_wait=None if quiet else lambda: complain(f"Waiting for another run to finish with {folder} ..."),
        )  # fmt: skip
    if not inputs and not summary.matches and not summary.mended:
        raise mtgo2mtgr.Error(_NOT_FOUND)
    for line in summary_lines(summary, folder, dry_run) if not quiet else ():
        say(line)
    sys.exit(bool(summary.failed or summary.refused))


def _to_stdout(inputs: list[str | bytes], options: "mtgo2mtgr.Options", quiet: bool) -> None:
    problems: list[mtgo2mtgr.Outcome] = []

    def hear(outcome: mtgo2mtgr.Outcome) -> None:
        problems.append(outcome)
        tell_outcome(outcome, quiet)

    with _settings():
        matches = mtgo2mtgr.convert(inputs, options, on_problem=hear)
        for number, match in enumerate(matches):
            tell_outcome(mtgo2mtgr.Outcome(inputs=match.inputs, status="written", warnings=match.warnings), quiet)
            sys.stdout.buffer.write(b"\n" * bool(number) + match.text.encode())
    sys.exit(any(problem.status == "failed" for problem in problems))


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("-o", "--output", metavar="DIR", help="The folder for the replays.  [default: Documents/MTGO Replays]")
@flags.conversion
def watch(
    paths: tuple[str, ...], output: str | None, name: str | None, jobs: int | None, quiet: bool, **fields: Any
) -> None:
    """Convert each match as it ends, until Ctrl-C.

    This saves the exact replay before MTGO overwrites its client log. With no PATH, it watches
    MTGO's own folders.
    """
    folder = output or str(mtgo2mtgr.default_folder())

    def hear(outcome: mtgo2mtgr.Outcome) -> None:
        if outcome.status != "unchanged":
            tell_outcome(outcome, quiet)
        if outcome.status == "written" and not quiet:
            evidence = " and ".join(dict.fromkeys(outcome.evidence))
            say(f"{outcome.output}: {count(len(outcome.evidence), 'game')} from {evidence}")
            sys.stdout.flush()

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    if not quiet:
        complain(f"Watching for matches; replays go to {folder}. Press Ctrl-C to stop.")
    with _settings():
        summary = mtgo2mtgr.watch(
            paths, folder, flags.options_of(**fields), name=name, jobs=jobs or flags.cores(), on_outcome=hear
        )
    if summary.unwritten:
        complain(
            f"{count(summary.unwritten, 'file')} could not be saved; run 'mtgo2mtgr convert --auto' before MTGO starts."
        )
    sys.exit(bool(summary.unwritten or summary.refused))


_NOT_FOUND = "No MTGO logs were found on this machine. If they are elsewhere, run: mtgo2mtgr convert FOLDER -o replays"


@click.command()
def find() -> None:
    """List MTGO's folders on this machine, with what each holds."""
    folders = mtgo2mtgr.find_logs()
    if not folders:
        raise mtgo2mtgr.Error(_NOT_FOUND)
    for folder in folders:
        counts = {"game log": folder.game_logs, "client log": folder.client_logs, "history file": folder.histories}
        say(f"{folder.path}: {', '.join(count(number, noun) for noun, number in counts.items() if number)}")
    complain(f"'mtgo2mtgr convert --auto' converts them all into {mtgo2mtgr.default_folder()}.")


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@flags.mappings
def unmapped(paths: tuple[str, ...], mappings: str | None) -> None:
    """Print a YAML stub for each shape of sentence that no mapping knows.

    \b
    Example:
      mtgo2mtgr unmapped logs > mine/messages.yaml
      mtgo2mtgr convert logs -o replays --mappings mine
    """
    problems: list[mtgo2mtgr.Outcome] = []
    with _settings():
        shapes = mtgo2mtgr.find_unmapped(
            flags.inputs_of(paths), mtgo2mtgr.Options(mappings=mappings), on_problem=problems.append
        )
    for problem in problems:
        tell_outcome(problem, quiet=False)
    for shape in shapes:
        sys.stdout.buffer.write(f"# Seen {count(shape.count, 'time')}.\n{shape.stub}\n".encode())
    complain(f"{count(sum(shape.count for shape in shapes), 'unmapped sentence')} of {count(len(shapes), 'shape')}.")
    sys.exit(any(problem.status == "failed" for problem in problems))


COMMANDS = (convert, watch, find, unmapped)
