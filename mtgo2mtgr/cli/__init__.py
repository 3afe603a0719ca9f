"""The commands: arguments in, messages out. All the work is the public API's."""

import contextlib
import io
import os
import sys

import click

import mtgo2mtgr

from . import convert, correct, logs, replays, start, stats, watch
from .console import complain, is_closed_pipe


class _Commands(click.Group):
    """Turns whatever stops a command into a message and an exit status."""

    def invoke(self, ctx: click.Context) -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            complain("Stopped. Every file is whole; run the command again to finish.")
            sys.exit(130)
        except mtgo2mtgr.Error as error:
            complain(str(error))
            sys.exit(1)
        except OSError as error:
            if not is_closed_pipe(error):  # a reader that has seen enough is no failure
                complain(f"{error.filename or 'output'}: {error.strerror or error}")
            with contextlib.suppress(OSError):  # or Python would fail again as it flushes on the way out
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(not is_closed_pipe(error))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(mtgo2mtgr.__version__, prog_name="mtgo2mtgr", message="%(prog)s %(version)s")
def commands() -> None:
    """Turn the logs of Magic: The Gathering Online into .mtgr replays.

    \b
    Examples:
      mtgo2mtgr convert --auto           every match on this computer
      mtgo2mtgr convert logs -o replays  one folder of logs
      mtgo2mtgr watch                    each new match as it ends
      mtgo2mtgr view replays             look at them in a browser
    """


for command in (
    start.start,
    *convert.COMMANDS,
    *logs.COMMANDS,
    *watch.COMMANDS,
    *replays.COMMANDS,
    *stats.COMMANDS,
    correct.correct,
):
    commands.add_command(command)


def main(args: list[str] | None = None) -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # it was started with no console
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # an old Windows console lacks most letters
    commands.main(args, prog_name="mtgo2mtgr", windows_expand_args=False)


def main_of_exe() -> None:
    """With no command, it was double-clicked or had files dropped on it, and its window goes when it ends."""
    given = sys.argv[1:]
    if given and (given[0] in commands.commands or not all(map(os.path.exists, given))):
        main()
    try:
        main(["start", "--", *given])
    except SystemExit as stop:
        if stop.code:
            with contextlib.suppress(EOFError, KeyboardInterrupt):
                input("Press Enter to close this window.")
        raise
