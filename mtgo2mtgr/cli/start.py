"""What a double-click on mtgo2mtgr.exe does."""

import contextlib
import os
import sys
from dataclasses import dataclass, field

import click

import mtgo2mtgr

from . import flags
from .console import complain, count, progress_bar, say
from .early_list import EarlyList
from .flags import checking_settings
from .logs import not_found, own_logs
from .paths import arguments
from .replays import open_in_browser, reading
from .summary import print_outcome, summary_lines


@click.command()
@arguments(required=False, metavar="[PATH]...")
def start(paths: tuple[str, ...]) -> None:
    """Convert every match on this computer, or those given, and show them.

    A double-click on mtgo2mtgr.exe runs this, and so does dropping files on it.
    """
    login = mtgo2mtgr.login_setting()
    folder = str(mtgo2mtgr.default_folder())
    has_failed = _show_dropped(paths, folder) if paths else _show_everything(folder)
    if login is None and not paths:
        _offer_login(folder)
    elif login and login.on and login.outdated and login.folder:
        mtgo2mtgr.set_at_login(login.folder, login.arguments)
    sys.exit(has_failed)


def _show_everything(folder: str) -> bool:
    """Return whether anything failed."""
    early_list = EarlyList(folder)
    converted = _Conversion(folder, early_list=early_list)
    summary = converted.run(own_logs(), is_everything=True)
    if not _has_anything(summary) and not summary.without_log:
        complain("To convert logs from elsewhere, drop their folder on this program.")
        raise not_found()
    return _show([folder], is_open=early_list.is_open) or converted.has_failed


def _show_dropped(paths: tuple[str, ...], folder: str) -> bool:
    """They may be logs, replays and pages with notes, or folders of them. Return whether anything failed."""
    named_replays = list(filter(_is_replay, paths))
    pages = list(filter(_is_page, paths))
    logs = [path for path in paths if not _is_replay(path) and not _is_page(path)]
    replays = list(filter(_is_replay, map(str, mtgo2mtgr.find_replays(paths, lambda error: None))))
    if (named_replays or pages) and os.path.isdir(folder):
        replays = _with_notes_kept(named_replays + pages, replays, folder)
    converted = _Conversion(folder, may_lack_logs=bool(replays))
    if logs and _has_anything(converted.run(logs, is_everything=False)):
        replays += converted.replays or [folder]  # they may give only results or drafts
    if not replays:
        raise mtgo2mtgr.Error("There is no match to show.")
    return _show(replays) or converted.has_failed


def _show(paths: list[str], is_open: bool = False) -> bool:
    """Return whether a replay could not be read."""
    with reading(None) as (errors, how):
        page = mtgo2mtgr.write_pages(paths, **how)
    if is_open:
        say(f"The list in your browser now has every match: {page}")
    else:
        say(f"Opening {page}")
        open_in_browser(page)
    return errors.seen


def _with_notes_kept(dropped: list[str], replays: list[str], folder: str) -> list[str]:
    """Keep the notes that were dropped. Return the replays, with the archive's own in place of those that had any."""
    outcomes: list[mtgo2mtgr.Outcome] = []
    with checking_settings():
        mtgo2mtgr.update_archive(dropped, folder, on_outcome=outcomes.append)
    kept = {outcome.token: outcome.inputs[0] for outcome in outcomes if outcome.status == "read"}
    annotated: dict[str | None, str] = {}
    for outcome in outcomes:
        if outcome.token in kept or outcome.inputs[0] not in replays:
            print_outcome(outcome, quiet=False)
        if outcome.token in kept and outcome.output:
            annotated[outcome.token] = outcome.output
    if not kept:
        return replays
    say(f"The notes and corrections of {count(len(kept), 'match', 'matches')} are kept in {folder}")
    replaced = {kept[token] for token in annotated}
    others = [replay for replay in replays if replay not in replaced]
    return [*others, *annotated.values()] or [folder]


def _is_replay(path: str) -> bool:
    return path.lower().endswith(".mtgr")


def _is_page(path: str) -> bool:
    return path.lower().endswith((".html", ".htm"))


def _has_anything(summary: "mtgo2mtgr.Summary") -> bool:
    return bool(summary.matches or summary.results or summary.drafts)


@dataclass
class _Conversion:
    """Converts logs into the archive, and says what came of it."""

    folder: str
    may_lack_logs: bool = False
    """A folder that was dropped for its replays need have no logs."""
    early_list: EarlyList | None = None
    replays: list[str] = field(default_factory=list)
    has_failed: bool = False

    def run(self, logs: list[str], is_everything: bool) -> "mtgo2mtgr.Summary":
        if logs:
            say("Converting your matches ...")
        with checking_settings(), progress_bar(True, unit=" matches") as show_progress:

            def on_progress(done: int, total: int) -> None:
                if show_progress:
                    show_progress(done, total)
                if self.early_list:
                    self.early_list.on_progress(done, total)

            summary = mtgo2mtgr.update_archive(
                logs,
                self.folder,
                jobs=flags.cores(),
                keep_client_logs=is_everything,
                on_outcome=self._on_outcome,
                on_progress=on_progress,
            )
        if summary.dropped_notice:
            complain(summary.dropped_notice)
        if _has_anything(summary):
            for line in summary_lines(summary, self.folder, dry_run=False):
                say(line)
        return summary

    def _on_outcome(self, outcome: "mtgo2mtgr.Outcome") -> None:
        if self.early_list:
            self.early_list.on_outcome(outcome)
        if outcome.output and not outcome.remade:
            self.replays.append(outcome.output)
        elif outcome.status == "failed" and not (self.may_lack_logs and outcome.message.startswith("no MTGO logs")):
            self.has_failed = True
            print_outcome(outcome, quiet=True)


def _offer_login(folder: str) -> None:
    say("MTGO erases the exact record of your matches each time that it starts.")
    with contextlib.suppress(click.Abort):  # nobody is there to answer, so it is asked again next time
        wanted = click.confirm("Save each match as it ends, from now on and at each login?", default=True)
        mtgo2mtgr.set_at_login(folder if wanted else None)
