"""Converts each match as it ends, while MTGO is still writing."""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from ..errors import Error, explain
from ..inputs.discovery import install_roots
from ..inputs.draft_folders import SETTINGS, draft_folder_in, draft_logs_in
from ..settings.options import Options, StrPath
from ..settings.results import Outcome, Summary
from ..windows import long_path
from .client_log_tail import Tail, is_client_log
from .remembered_flags import flags_of
from .run import EVIDENCE, Run
from .setup import Setup

_LONGEST_PAUSE = 30  # looks between two tries at a write that fails
_GIVE_UP_SECONDS = 30.0  # a match that has been quiet this long is written as far as it goes
_HOT_SECONDS = 6 * 3600  # a file older than this is looked at only when its folder changes
_ALL_FOLDERS_EVERY = 10  # looks; the others go only to the folders that have hot files
_CLOCK_TICK = 3e9  # nanoseconds; a change this soon after another may leave a folder's time as it was


class _Watcher:
    """Looks for what has changed below the roots, and has it stored."""

    def __init__(self, run: Run, roots: list[str], on_stored: Callable[[], None]) -> None:
        self.run = run
        self.on_stored = on_stored
        self.roots = roots
        self.folders: dict[str, int] = {}
        self.stamps: dict[str, tuple[int, int]] = {}
        self.hot: set[str] = set()
        self.draft_folders: set[Path] = set()
        self.tails: dict[str, Tail] = {}
        self.settling: set[str] = set()  # changed at the last look, so perhaps in mid-record
        self.last_change = time.monotonic()
        self.looks = 0
        self.failed_looks = 0
        self._output = os.path.abspath(run.folder)
        self._setup_stamps = run.setup.stamps
        self._all_is_due = True  # the whole archive is still to be brought up to date
        for root in roots:
            run.catalog.note_given(root)

    def look(self, final: bool = False) -> None:
        """The first look and the final one take every file as it is. The others wait for a match to end."""
        catalog = self.run.catalog
        tokens = catalog.touched = catalog.touched or set()
        is_first = not self.looks
        self.looks += 1
        changed = {path for path in self._candidates(final) if self._has_changed(path)}
        if changed:
            self.last_change = time.monotonic()
        is_quiet = final or time.monotonic() - self.last_change > _GIVE_UP_SECONDS
        self._read(changed, is_waiting=not (is_first or final))
        for tail in self.tails.values():
            self._hand_over(tail, everything=is_quiet or is_first)
        has_news = self._has_new_setup() | self._has_new_history_or_draft()
        if is_quiet:
            tokens |= self.run.unfinished
        catalog.touched = set()
        if tokens or is_first or has_news:
            self._store(tokens, only_finished=not (is_quiet or is_first))
        elif self.run.tally.unwritten:
            self._try_again(final)
        if final and tokens and self.run.tally.unwritten:
            self._try_again(final)

    def _read(self, changed: set[str], is_waiting: bool) -> None:
        """A client log is followed at once. Any other file is read once it has stayed the same for one look."""
        pending = self.settling | changed
        self.settling = changed if is_waiting else set()
        for path in sorted(changed):
            if path in self.tails or is_client_log(path):
                self._follow(path)
        for path in sorted(pending - self.settling - self.tails.keys()):
            if os.path.basename(path) == SETTINGS:
                self.draft_folders.update(filter(None, [draft_folder_in(path)]))
            elif self.stamps.get(path, (0, 0))[0]:  # MTGO makes a file before it writes to it
                self.run.catalog.add_file(path)

    def _has_new_history_or_draft(self) -> bool:
        """Either may change any replay."""
        has_news = self.run.catalog.has_news
        self.run.catalog.has_news = False
        self._all_is_due |= has_news
        return has_news

    def _try_again(self, final: bool) -> None:
        """Write what could not be saved: at each look for a while, and then only now and then."""
        self.failed_looks += 1
        if final or self.failed_looks < _LONGEST_PAUSE or not self.failed_looks % _LONGEST_PAUSE:
            self._store(set(), only_finished=False)

    def _has_new_setup(self) -> bool:
        """Takes up an edit of the settings or the sheets. After a wrong one, the watcher goes on as it was."""
        run = self.run
        stamps = run.setup.file_stamps()
        if stamps == self._setup_stamps:
            return False
        self._setup_stamps = stamps
        try:
            run.change_setup(Setup(run.folder, run.setup.given, run.setup.without))
        except Error as error:
            message = f"{error}; the earlier settings hold until this is mended"
            run.tally.add(Outcome(inputs=(str(run.folder),), status="failed", message=message))
            return False
        self._setup_stamps = run.setup.stamps
        self._all_is_due = True
        return True

    def _store(self, tokens: set[str], only_finished: bool) -> None:
        """Store some matches, and try again whatever could not be saved before."""
        run = self.run
        tokens = tokens | (run.tally.unwritten & run.catalog.sources.keys())
        run.catalog.forget_vanished(tokens)
        try:
            run.store(None if self._all_is_due or EVIDENCE in run.tally.unwritten else tokens, only_finished)
            self._all_is_due = False
        except Error as error:  # the folder is out of reach, or the pairings do not fit the logs
            for token in tokens & run.catalog.sources.keys():
                run.tally.failed_to_save(token, (run.catalog.sources[token][0].label,), str(error))
        self.on_stored()
        if not run.tally.unwritten:
            self.failed_looks = 0

    def _candidates(self, thorough: bool) -> set[str]:
        """The files that may have changed since the last look."""
        found = set(self.hot)
        folders = set(self.folders)
        if thorough or self.looks % _ALL_FOLDERS_EVERY == 0:
            found.update(str(log) for folder in self.draft_folders for log in draft_logs_in(folder))
        else:
            folders &= {os.path.dirname(path) for path in self.hot}
        pending = list(folders.union(self.roots))
        while pending:
            path = pending.pop()
            if not os.path.isdir(path):
                found.add(path)
                self.folders.pop(path, None)
                continue
            try:
                for entry in self._entries_if_changed(path):
                    if not entry.is_dir(follow_symlinks=False):
                        found.add(entry.path)
                    elif entry.path not in self.folders and os.path.abspath(entry.path) != self._output:
                        pending.append(entry.path)
            except OSError:
                self.folders.pop(path, None)
        return found

    def _entries_if_changed(self, folder: str) -> list[os.DirEntry[str]]:
        """What a folder holds, or nothing if that is as it was at the last look."""
        stamp = os.stat(folder).st_mtime_ns
        is_fresh = time.time_ns() - stamp < _CLOCK_TICK
        if self.folders.get(folder) == stamp and not is_fresh:
            return []
        self.folders[folder] = stamp
        with os.scandir(long_path(folder)) as entries:
            return list(entries)

    def _has_changed(self, path: str) -> bool:
        try:
            status = os.stat(path)
        except OSError:
            if path not in self.tails:
                self.hot.discard(path)
            self.stamps.pop(path, None)
            return False
        if time.time() - status.st_mtime < _HOT_SECONDS or path.lower().endswith((".log", "history")):
            self.hot.add(path)
        else:
            self.hot.discard(path)
        stamp = (status.st_size, status.st_mtime_ns)
        before = self.stamps.get(path)
        self.stamps[path] = stamp
        return stamp != before

    def _follow(self, path: str) -> None:
        tail = self.tails.get(path) or self.tails.setdefault(path, Tail(path))
        self.hot.add(path)
        try:
            if not tail.read():  # MTGO has started again: what was read is all that is left of the old log
                self._hand_over(tail, everything=True)
                self._store(self.run.catalog.touched or set(), only_finished=False)
                self.tails[path] = Tail(path)
                self.tails[path].read()
        except OSError:
            self.stamps.pop(path, None)  # locked for now; it is tried again at the next look

    def _hand_over(self, tail: Tail, everything: bool) -> None:
        if tail.draft_changes != tail.splitter.session.drafts.changes:
            tail.draft_changes = tail.splitter.session.drafts.changes
            for draft in tail.splitter.drafts():
                self.run.catalog.add_draft(draft, tail.path)
        for excerpt in tail.splitter.excerpts.values():
            size, ended = tail.handed_over.get(excerpt.match_id, (0, 0))
            if excerpt.size != size and (everything or excerpt.games_ended != ended):
                tail.handed_over[excerpt.match_id] = excerpt.size, excerpt.games_ended
                self.run.catalog.add_excerpt(tail.splitter, excerpt, tail.path, tail.modified)


def watch(
    paths: Iterable[StrPath] | None,
    folder: StrPath,
    options: Options | None = None,
    *,
    name: str | None = None,
    jobs: int = 1,
    interval: float = 1.0,
    stop: threading.Event | None = None,
    on_outcome: Callable[[Outcome], None] | None = None,
    mymtgo: bool = False,
    on_stored: Callable[[], None] | None = None,
    without: Iterable[str] = (),
) -> Summary:
    """Converts what is there, then each match as it ends, until `stop` is set or Ctrl-C is pressed.

    With no `paths`, it watches MTGO's own folders. A write that fails is tried again until it works;
    the summary's `unwritten` counts those that never did. `on_stored` is called after each batch of outcomes.
    The other arguments are as for `update_archive`.
    """
    named = [long_path(path) for path in paths or ()]
    roots = named or [long_path(root) for root in install_roots()]
    if not roots:
        raise Error("no MTGO folder was found on this machine; name the folder to watch")
    for root in roots:
        if not os.path.exists(root) and not root.lower().endswith(".log"):
            raise Error(f"{root}: {explain(FileNotFoundError())}")
    setup = Setup(Path(folder), flags_of(options or Options(), name, mymtgo), without)
    run = Run(setup=setup, jobs=jobs, own_logs=not named, notify=on_outcome)
    if on_outcome and (notice := run.tally.summary.dropped_notice):
        on_outcome(Outcome(inputs=(str(folder),), status="read", warnings=(notice,)))
    watcher = _Watcher(run, roots, on_stored or (lambda: None))
    stop = stop or threading.Event()
    with contextlib.closing(run):
        with contextlib.suppress(KeyboardInterrupt):
            watcher.look()
            while not stop.wait(interval):
                watcher.look()
        watcher.look(final=True)
    return run.tally.summary
