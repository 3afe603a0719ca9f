"""The commands for the watcher."""

import datetime as dt
import os
import shlex
import signal
import sys
from collections.abc import Iterator
from typing import Any

import click

import mtgo2mtgr

from . import flags
from .console import complain, count, say
from .flags import checking_settings, remember_flags
from .headings import CommandWithHeadings
from .paths import PATH, arguments
from .summary import print_outcome


@click.command(cls=CommandWithHeadings)
@arguments(required=False, metavar="[PATH]...")
@click.option(
    "-o", "--output", type=PATH, metavar="DIR", help="The folder for the replays.  [default: Documents/MTGO Replays]"
)
@flags.conversion
@click.option(
    "--at-login", type=click.Choice(["on", "off"]), help="Watch with no window, now and at each login; or no longer."
)
@click.option("--ticket", hidden=True)
def watch(
    paths: tuple[str, ...],
    output: str | None,
    name: str | None,
    jobs: int | None,
    quiet: bool,
    mymtgo: bool,
    at_login: str | None,
    remember: bool,
    without: tuple[str, ...],
    ticket: str | None,
    **fields: Any,
) -> None:
    """Convert each match as it ends, until Ctrl-C.

    This saves the exact replay before MTGO overwrites its client log. With no PATH, it watches
    MTGO's own folders. --at-login on keeps the other flags that are given with it.
    """
    folder = output or str(mtgo2mtgr.default_folder())
    options = flags.options_of(**fields)
    if at_login == "off":
        mtgo2mtgr.set_at_login(None)
        say("The watcher is stopped, and will not start at login.")
        return
    if remember:
        remember_flags(folder, options, name, mymtgo, without, quiet)
    if at_login == "on":
        with checking_settings():  # later there will be no window to say what is wrong
            mtgo2mtgr.remember_settings(folder, options, name=name, mymtgo=mymtgo, without=without, dry_run=True)
            if missing := [path for path in paths if not os.path.exists(path) and not path.lower().endswith(".log")]:
                raise mtgo2mtgr.Error(f"{missing[0]}: no such file or folder; check the spelling")
        mtgo2mtgr.set_at_login(folder, _kept_arguments(click.get_current_context()))
        say(f"Watching now and at each login; replays go to {folder}. 'mtgo2mtgr status' tells how it goes.")
        return

    def on_outcome(outcome: mtgo2mtgr.Outcome) -> None:
        if outcome.status != "unchanged":
            print_outcome(outcome, quiet)
        if outcome.status == "written" and not quiet:
            evidence = " and ".join(dict.fromkeys(outcome.evidence))
            say(f"{outcome.output}: {count(len(outcome.evidence), 'game')} from {evidence}")
            sys.stdout.flush()

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    if not quiet:
        complain(f"Watching for matches; replays go to {folder}. Press Ctrl-C to stop.")
    with checking_settings():
        summary = mtgo2mtgr.run_watcher(
            paths,
            folder,
            options,
            name=name,
            jobs=jobs or flags.cores(),
            on_outcome=on_outcome,
            mymtgo=mymtgo,
            without=without,
            ticket=ticket,
        )
    if summary.unwritten:
        complain(
            f"{count(summary.unwritten, 'file')} could not be saved; run 'mtgo2mtgr convert --auto' before MTGO starts."
        )
    sys.exit(bool(summary.unwritten or summary.refused))


def _kept_arguments(context: click.Context) -> list[str]:
    """The call as it must be made from any other folder. What the archive remembers is left to it, to be edited."""
    words = []
    for flag in context.command.params:
        value = context.params[flag.name or ""]
        if context.params["remember"] and flag.name not in ("jobs", "quiet", "date"):
            continue
        if flag.name not in ("paths", "output", "at_login", "ticket"):
            words += _as_typed(flag, value)
    return [*words, *map(os.path.abspath, context.params["paths"])]


def _as_typed(flag: click.Parameter, value: Any) -> list[str]:
    name = flag.opts[-1]
    if flag.multiple:
        return [f"{name}={each}" for each in value]
    if value is None or value is False or value == "":
        return []
    if value is True:
        return [name]
    if isinstance(value, dt.date):
        return [name, f"{value:%Y-%m-%d}"]
    return [name, os.path.abspath(value) if flag.type is PATH else str(value)]


@click.command()
def status() -> None:
    """Say whether the watcher runs, with its last match and error, and what evidence is kept."""
    watchers = mtgo2mtgr.watcher_status()
    login = mtgo2mtgr.login_setting()
    for watcher in [each for each in watchers if each.running] or watchers[:1]:
        say(f"The watcher is {'running' if watcher.running else 'not running'}. Its replays go to {watcher.folder}")
        say(f"Last match: {watcher.last_match or 'none yet'}")
        say(f"Last error: {watcher.last_error or 'none'}")
        say(f"Log: {watcher.log}")
    if not watchers:
        say("The watcher is not running, and never has.")
    if login and login.on:
        say(f"Start at login: on {shlex.join(login.arguments)}".rstrip())
    elif login and login.turned_off:
        where = "Task Manager" if sys.platform == "win32" else "the system's startup programs"
        say(f"Start at login: turned off in {where} ('mtgo2mtgr watch --at-login on' turns it on again)")
    else:
        say("Start at login: off ('mtgo2mtgr watch --at-login on' turns it on)")
    for line in _evidence_lines(mtgo2mtgr.kept_evidence()):
        say(line)


def _evidence_lines(holdings: "list[mtgo2mtgr.KeptEvidence]") -> Iterator[str]:
    yield "Evidence kept:" if holdings else "Evidence kept: none yet"
    for kept in holdings:
        amount = f"{count(kept.matches, 'match', 'matches')}, {max(kept.size / 1e6, 0.1):,.1f} MB"
        if kept.archive is None:
            yield f"  Saved by an earlier release: {amount}, in {kept.folder}"
            yield "    Once each of your archives has been converted again, you may delete that folder."
        elif kept.gone:
            yield f"  For {kept.archive}, which is no longer there: {amount}"
            yield f"    If it has moved, convert into it there. If it is gone for good, delete {kept.folder}"
        else:
            yield f"  For {kept.archive}: {amount}, in {kept.folder}"


COMMANDS = (watch, status)
