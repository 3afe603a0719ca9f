"""What a double-click on mtgo2mtgr.exe does."""

import contextlib
import os
import sys

import click

import mtgo2mtgr

from . import flags
from .console import complain, count, progress_bar, say
from .converting import checking_settings, not_found
from .inspecting import open_in_browser, reading
from .paths import arguments
from .summary import summary_lines, tell_outcome


@click.command()
@arguments(required=False, metavar="[PATH]...")
def start(paths: tuple[str, ...]) -> None:
    """Convert every match on this computer, or those given, and show them.

    A double-click on mtgo2mtgr.exe runs this, and so does dropping files on it.
    """
    login = mtgo2mtgr.login_setting()
    folder = str(mtgo2mtgr.default_folder())
    replays = [str(file) for file in mtgo2mtgr.find_replays(paths, lambda error: None) if _is_replay(str(file))]
    logs = [path for path in paths if not _is_replay(path)] if paths else _own_logs()
    pages = [path for path in logs if path.lower().endswith((".html", ".htm"))]
    logs = [path for path in logs if path not in pages]
    replays = _with_notes_kept([path for path in paths if _is_replay(path)] + pages, replays, folder)
    made, failed = _convert(logs, folder, everything=not paths, has_replays=bool(replays))
    shown = [*replays, *made] if paths else [folder]
    if not shown:
        raise mtgo2mtgr.Error("There is no match to show.")
    with reading(None) as (errors, how):
        page = mtgo2mtgr.write_pages(shown, **how)
    say(f"Opening {page}")
    open_in_browser(page)
    if login is None and not paths:
        _offer_login(folder)
    elif login and login.on and login.outdated and login.folder:
        mtgo2mtgr.set_at_login(login.folder, login.arguments)
    sys.exit(failed or errors.seen)


def _with_notes_kept(dropped: list[str], replays: list[str], folder: str) -> list[str]:
    """Keeps the notes that were dropped. Returns the replays, with the archive's own in place of those that had any."""
    outcomes: list[mtgo2mtgr.Outcome] = []
    if not dropped or not os.path.isdir(folder):
        return replays
    with checking_settings():
        mtgo2mtgr.update_archive(dropped, folder, on_outcome=outcomes.append)
    kept = {outcome.token: outcome for outcome in outcomes if outcome.status == "read"}
    for outcome in outcomes:
        if outcome.token in kept or outcome.inputs[0] not in replays:
            tell_outcome(outcome, quiet=False)
    made = {outcome.token: outcome.output for outcome in outcomes if outcome.output and outcome.token in kept}
    if kept:
        say(f"The notes and corrections of {count(len(kept), 'match', 'matches')} are kept in {folder}")
    replaced = {kept[token].inputs[0] for token in made}
    shown = [replay for replay in replays if replay not in replaced] + list(made.values())
    return shown or [folder] * bool(kept)


def _own_logs() -> list[str]:
    return [*(str(folder.path) for folder in mtgo2mtgr.find_logs()), *map(str, mtgo2mtgr.find_draft_logs())]


def _is_replay(path: str) -> bool:
    return path.lower().endswith(".mtgr")


def _convert(logs: list[str], folder: str, everything: bool, has_replays: bool) -> tuple[list[str], bool]:
    """The replays of these logs, or the archive if they give only results or drafts, and whether one failed."""
    made: list[str] = []
    failures: list[mtgo2mtgr.Outcome] = []

    def hear(outcome: mtgo2mtgr.Outcome) -> None:
        if outcome.output and not outcome.remade:
            made.append(outcome.output)
        elif outcome.status == "failed" and not (has_replays and outcome.message.startswith("no MTGO logs")):
            failures.append(outcome)
            tell_outcome(outcome, quiet=True)

    if logs:
        say("Converting your matches ...")
    elif not everything:
        return [], False
    with checking_settings(), progress_bar(True, unit=" matches") as progress:
        summary = mtgo2mtgr.update_archive(
            logs, folder, jobs=flags.cores(), keep_client_logs=everything, on_outcome=hear, on_progress=progress
        )
    has_anything = summary.matches or summary.results or summary.drafts
    if everything and not has_anything and not summary.without_log:
        complain("To convert logs from elsewhere, drop their folder on this program.")
        raise not_found()
    if summary.dropped_notice:
        complain(summary.dropped_notice)
    for line in summary_lines(summary, folder, dry_run=False) if has_anything else ():
        say(line)
    if has_anything and not made:
        made.append(folder)
    return made, bool(failures)


def _offer_login(folder: str) -> None:
    say("MTGO erases the exact record of your matches each time that it starts.")
    with contextlib.suppress(click.Abort):  # nobody is there to answer, so it is asked again next time
        wanted = click.confirm("Save each match as it ends, from now on and at each login?", default=True)
        mtgo2mtgr.set_at_login(folder if wanted else None)
