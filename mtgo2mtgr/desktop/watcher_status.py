"""Where a watcher leaves word of itself, and where it is asked to stop."""

import contextlib
import datetime as dt
import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import Error, explain
from ..files import data_folder, discard, write_atomically

_LONGEST_STOP = 60.0  # seconds that a watcher gets to finish what it is writing


@dataclass(frozen=True, kw_only=True)
class WatcherStatus:
    """What is known of the watcher of one archive. The last match and error each start with their local time."""

    folder: Path
    running: bool
    last_match: str | None
    last_error: str | None
    log: Path


class Post:
    """One archive's watcher's files. The system frees the lock when its holder dies, so it never goes stale."""

    def __init__(self, stem: Path) -> None:
        self._lock, self._notes, self._stop, self.log = (
            stem.with_suffix(f".{x}") for x in ("lock", "json", "stop", "log")
        )

    @classmethod
    def of(cls, archive: Path) -> "Post":
        name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(archive)))).hexdigest()[:12]
        return cls(_folder() / name)

    @contextlib.contextmanager
    def held(self, archive: Path) -> Iterator[None]:
        """Raises Error if another watcher has it."""
        lock = FileLock(self._lock)
        try:
            self._lock.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire(timeout=1)  # `status` takes it for a moment
        except Timeout:
            raise Error(f"a watcher is already running for {archive}; 'mtgo2mtgr status' tells more") from None
        except OSError as error:
            raise Error(f"{self._lock}: {explain(error)}") from error
        try:
            discard(self._stop)
            self._write(folder=os.path.abspath(archive))
            yield
        finally:
            lock.release()

    def _is_free(self, within: float = 0) -> bool:
        try:
            with FileLock(self._lock, timeout=within):
                return True
        except OSError as error:
            return not isinstance(error, Timeout)

    def _read(self) -> dict[str, str]:
        try:
            return {key: str(value) for key, value in json.loads(self._notes.read_bytes()).items()}
        except (OSError, ValueError, AttributeError):
            return {}

    def _write(self, **notes: str) -> None:
        with contextlib.suppress(Error):  # watching matters more
            write_atomically(self._notes, json.dumps(self._read() | notes).encode())

    def note(self, kind: str, text: str) -> None:
        self._write(**{kind: f"{dt.datetime.now():%Y-%m-%d %H:%M} {text}"})

    def status(self) -> WatcherStatus:
        notes = self._read()
        return WatcherStatus(
            folder=Path(notes.get("folder", "?")),
            running=not self._is_free(),
            last_match=notes.get("match"),
            last_error=notes.get("error"),
            log=self.log,
        )

    @property
    def asked_to_stop(self) -> bool:
        return self._stop.exists()

    def stop(self) -> None:
        if not self._is_free():
            self._stop.touch()
            if not self._is_free(_LONGEST_STOP):
                raise Error("the watcher is still busy; try again in a minute")


def _folder() -> Path:
    return data_folder() / "watchers"


def watcher_status() -> list[WatcherStatus]:
    """The status of each archive that has been watched: those whose watcher runs first, then the latest."""
    posts = [Post(path) for path in sorted(_folder().glob("*.json"), key=os.path.getmtime, reverse=True)]
    return sorted((post.status() for post in posts), key=lambda status: not status.running)
