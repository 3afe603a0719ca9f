"""Converts each match as it ends, while MTGO is still writing."""

import os
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from .. import limits
from ..errors import Error, WriteError, explain
from ..inputs.discovery import install_roots
from ..readers.clientlog import Splitter
from ..readers.sniff import HEAD_BYTES, sniff
from ..settings.options import Options, StrPath
from ..settings.results import Outcome, Summary
from ..text import wide_encoding
from .update import Run

_LONGEST_PAUSE = 30  # looks between two tries at a write that fails
_GIVE_UP_SECONDS = 30.0  # a match that has been quiet this long is written as far as it goes
_HOT_SECONDS = 6 * 3600  # a file older than this is looked at only when its folder changes
_LANDMARK = 256


class _Tail:
    """Follows one client log. The file is open only for the moment it takes to read what is new."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.splitter = Splitter()
        self.offset = 0
        self.modified = 0.0
        self.handed_over: dict[int, tuple[int, int]] = {}  # by match: its size, and its games ended
        self._landmarks = (b"", b"")

    def read(self) -> bool:
        """False if the file is no longer the one that was being read."""
        with open(self.path, "rb") as stream:
            if self._read_landmarks(stream.seek, stream.read) != self._landmarks:
                return False
            stream.seek(self.offset)
            while (line := stream.readline(limits.LINE_BYTES)).endswith(b"\n") or len(line) == limits.LINE_BYTES:
                self.splitter.feed(line)
                self.offset += len(line)
            self._landmarks = self._read_landmarks(stream.seek, stream.read)
            self.modified = os.fstat(stream.fileno()).st_mtime
        return True

    def _read_landmarks(self, seek: Callable[[int], int], read: Callable[[int], bytes]) -> tuple[bytes, bytes]:
        size = min(self.offset, _LANDMARK)
        seek(0)
        first = read(size)
        seek(self.offset - size)
        return first, read(size)


class _Watcher:
    """Looks for what has changed below the roots, and has it stored."""

    def __init__(self, run: Run, roots: list[str]) -> None:
        self.run = run
        self.roots = roots
        self.folders: dict[str, int] = {}
        self.stamps: dict[str, tuple[int, int]] = {}
        self.hot: set[str] = set()
        self.tails: dict[str, _Tail] = {}
        self.settling: set[str] = set()  # changed at the last look, so perhaps in mid-record
        self.last_change = time.monotonic()
        self.looked = False
        self.failed_looks = 0
        self._output = os.path.abspath(run.folder)

    def look(self, final: bool = False) -> None:
        catalog = self.run.catalog
        touched = catalog.touched = catalog.touched or set()
        first, self.looked = not self.looked, True
        changed = {path for path in self._candidates() if self._has_changed(path)}
        if changed:
            self.last_change = time.monotonic()
        flush = final or time.monotonic() - self.last_change > _GIVE_UP_SECONDS
        ready = self.settling | changed if first or final else self.settling - changed
        self.settling = (self.settling | changed) - ready
        for path in sorted(changed):
            if path in self.tails or _is_client_log(path):
                self._follow(path)
        for path in sorted(ready - self.tails.keys()):
            if self.stamps.get(path, (0, 0))[0]:  # MTGO makes a file before it writes to it
                catalog.add_file(path)
        for tail in self.tails.values():
            self._hand_over(tail, everything=flush or first)
        if first:
            self.run.add_kept_logs()
        tokens = touched | self.run.unfinished if flush else touched
        catalog.touched = set()
        if tokens or first:
            self._store(tokens, only_finished=not flush and not first)
        elif self.run.tally.unwritten:
            self.failed_looks += 1
            if final or self.failed_looks < _LONGEST_PAUSE or not self.failed_looks % _LONGEST_PAUSE:
                self._store(set(), only_finished=False)
        if final and tokens and self.run.tally.unwritten:
            self._store(set(), only_finished=False)

    def _store(self, tokens: set[str], only_finished: bool) -> None:
        """Also tries again whatever could not be saved before."""
        run = self.run
        run.keep_excerpts()
        tokens = tokens | (run.tally.unwritten & run.catalog.sources.keys())
        try:
            run.store(tokens, only_finished)
        except WriteError as error:  # the folder itself is out of reach
            for token in tokens:
                run.tally.failed_to_save(token, (run.catalog.sources[token][0].label,), str(error))
        if not run.tally.unwritten:
            self.failed_looks = 0

    def _candidates(self) -> set[str]:
        found = set(self.hot)
        pending = [root for root in self.roots if root not in self.folders] + list(self.folders)
        while pending:
            path = pending.pop()
            try:
                if not os.path.isdir(path):
                    found.add(path)
                    self.folders.pop(path, None)
                    continue
                stamp = os.stat(path).st_mtime_ns
                # A change within the file system's clock tick would not show, so a fresh folder is listed again.
                if self.folders.get(path) != stamp or time.time_ns() - stamp < 3e9:
                    self.folders[path] = stamp
                    with os.scandir(path) as entries:
                        for entry in entries:
                            if not entry.is_dir(follow_symlinks=False):
                                found.add(entry.path)
                            elif entry.path not in self.folders and os.path.abspath(entry.path) != self._output:
                                pending.append(entry.path)
            except OSError:
                self.folders.pop(path, None)
        return found

    def _has_changed(self, path: str) -> bool:
        try:
            status = os.stat(path)
        except OSError:
            return False
        if time.time() - status.st_mtime < _HOT_SECONDS or path.lower().endswith((".log", "history")):
            self.hot.add(path)
        else:
            self.hot.discard(path)
        stamp, before = (status.st_size, status.st_mtime_ns), self.stamps.get(path)
        self.stamps[path] = stamp
        return stamp != before

    def _follow(self, path: str) -> None:
        tail = self.tails.get(path) or self.tails.setdefault(path, _Tail(path))
        self.hot.add(path)
        try:
            if not tail.read():  # MTGO has started again: what was read is all that is left of the old log
                self._hand_over(tail, everything=True)
                self._store(self.run.catalog.touched or set(), only_finished=False)
                self.tails[path] = _Tail(path)
                self.tails[path].read()
        except OSError:
            self.stamps.pop(path, None)  # locked for now; it is tried again at the next look

    def _hand_over(self, tail: _Tail, everything: bool) -> None:
        for excerpt in tail.splitter.excerpts.values():
            size, ended = tail.handed_over.get(excerpt.match_id, (0, 0))
            if excerpt.size != size and (everything or excerpt.games_ended != ended):
                tail.handed_over[excerpt.match_id] = excerpt.size, excerpt.games_ended
                self.run.catalog.add_excerpt(excerpt, tail.path, tail.splitter.clock.now, tail.modified)


def _is_client_log(path: str) -> bool:
    try:
        with open(path, "rb") as stream:
            head = stream.read(HEAD_BYTES)
        return sniff(head) == "client log" and not wide_encoding(head)  # one in UTF-16 is a saved copy
    except OSError:
        return path.lower().endswith(".log")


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
) -> Summary:
    """Converts what is there, then each match as it ends, until `stop` is set or Ctrl-C is pressed.

    With no `paths`, it watches MTGO's own folders. A write that fails is tried again until it works;
    the summary's `unwritten` counts those that never did.
    """
    roots = [os.fspath(path) for path in paths or install_roots()]
    if not roots:
        raise Error("no MTGO folder was found on this machine; name the folder to watch")
    for root in roots:
        if not os.path.exists(root) and not root.lower().endswith(".log"):
            raise Error(f"{root}: {explain(FileNotFoundError())}")
    run = Run(folder=Path(folder), options=options or Options(), name=name, jobs=jobs, keeps=True, notify=on_outcome)
    watcher, stop = _Watcher(run, roots), stop or threading.Event()
    try:
        watcher.look()
        while not stop.wait(interval):
            watcher.look()
    except KeyboardInterrupt:
        pass
    watcher.look(final=True)
    return run.tally.summary
