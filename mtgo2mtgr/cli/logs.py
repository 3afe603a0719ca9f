"""The commands that look at MTGO's logs and convert nothing: `find` and `unmapped`."""

import sys

import click

import mtgo2mtgr

from . import flags
from .console import complain, count, say
from .flags import checking_settings
from .paths import arguments
from .summary import print_outcome


def own_logs() -> list[str]:
    """MTGO's folders on this computer, and the draft logs that it has written."""
    return [*(str(folder.path) for folder in mtgo2mtgr.find_logs()), *map(str, mtgo2mtgr.find_draft_logs())]


def not_found() -> mtgo2mtgr.Error:
    complain("Looked for MTGO's logs in:")
    for place in mtgo2mtgr.places_searched():
        complain(f"  {place}")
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
        print_outcome(problem, quiet=False)
    for shape in shapes:
        sys.stdout.buffer.write(f"# Seen {count(shape.count, 'time')}.\n{shape.stub}\n".encode())
    complain(f"{count(sum(shape.count for shape in shapes), 'unmapped sentence')} of {count(len(shapes), 'shape')}.")
    sys.exit(any(problem.status == "failed" for problem in problems))


COMMANDS = (find, unmapped)
