"""Runs `watch` for days on end."""

import contextlib
import logging
import logging.handlers
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path

from .. import limits
from ..archive.watcher import watch
from ..errors import Error
from ..settings.options import Options, StrPath
from ..settings.results import Outcome, Summary
from ..site.pages import write_pages
from ..text import clean
from .login import is_withdrawn
from .unpacked import UnpackedFiles, run_afresh
from .watcher_status import Post

_LOG_BYTES = limits.MB // 2  # for the log, and as much again for the one before it
_CHECK_FILES_EVERY = 20  # seconds


class _Diary:
    """Keeps the log, the status and the pages in step with the archive."""

    def __init__(self, post: Post, folder: Path, jobs: int) -> None:
        self.post = post
        self.folder = folder
        self.jobs = jobs
        self.handler = logging.handlers.RotatingFileHandler(post.log, "a", _LOG_BYTES, 1, "utf-8", delay=True)
        self.handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        self._latest: str | None = None
        self._pages_made = False

    def write(self, text: str) -> None:
        with contextlib.suppress(OSError):
            self.handler.handle(logging.makeLogRecord({"msg": clean(text)[:2000]}))

    def error(self, text: str) -> None:
        self.write(f"error: {text}")
        self.post.note("error", text)

    def hear(self, outcome: Outcome) -> None:
        if outcome.status == "failed" or outcome.refused:
            self.error(f"{outcome.inputs[0]}: {outcome.message}")
        elif outcome.status == "written":
            self._latest = f"{outcome.output} (from {' and '.join(dict.fromkeys(outcome.evidence))})"
            self.write(f"saved {self._latest}")
        elif outcome.status == "read":
            for warning in outcome.warnings:
                self.write(warning)

    def catch_up(self) -> None:
        if self._latest:
            self.post.note("match", self._latest)
        if (self._latest or not self._pages_made) and any(self.folder.rglob("*.mtgr")):
            try:
                write_pages([self.folder], jobs=self.jobs, on_error=lambda error: self.write(str(error)))
            except (Error, OSError) as error:
                self.error(f"the pages were not brought up to date: {error}")
        self._latest = None
        self._pages_made = True


@contextlib.contextmanager
def _stopped_when(is_time: Callable[[], bool], stop: threading.Event) -> Iterator[None]:
    over = threading.Event()

    def listen() -> None:
        while not over.wait(1):
            if is_time():
                stop.set()

    threading.Thread(target=listen, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def run_watcher(
    paths: Iterable[StrPath] | None,
    folder: StrPath,
    options: Options | None = None,
    *,
    name: str | None = None,
    jobs: int = 1,
    stop: threading.Event | None = None,
    on_outcome: Callable[[Outcome], None] | None = None,
    mymtgo: bool = False,
    without: Iterable[str] = (),
    ticket: str | None = None,
) -> Summary:
    """As `watch`, and also keeps a log, the word that `watcher_status` gives, and the pages that `view` opens.

    Raises Error if the folder has a watcher already. If this is a one-file program whose unpacked files are deleted,
    its command is run afresh. `ticket` is for the command that `set_at_login` makes.
    """
    post = Post.of(Path(folder))
    stop = stop or threading.Event()
    diary = _Diary(post, Path(folder), jobs)
    unpacked = UnpackedFiles()
    seconds = count(1)

    def hear(outcome: Outcome) -> None:
        diary.hear(outcome)
        if on_outcome:
            on_outcome(outcome)

    def is_time_to_stop() -> bool:
        return post.asked_to_stop or (not next(seconds) % _CHECK_FILES_EVERY and not unpacked.are_whole)

    with post.held(Path(folder)), contextlib.closing(diary.handler), _stopped_when(is_time_to_stop, stop):
        summary = Summary()
        if ticket and is_withdrawn(ticket):
            return summary
        diary.write(f"watching; replays go to {folder}")
        try:
            summary = watch(
                paths,
                folder,
                options,
                name=name,
                jobs=jobs,
                stop=stop,
                on_outcome=hear,
                mymtgo=mymtgo,
                on_stored=diary.catch_up,
                without=without,
            )
        except Exception as error:
            if unpacked.are_whole:
                diary.error(_explained(error))
                raise
        finally:
            diary.write("stopped")
        if unpacked.are_whole or post.asked_to_stop:
            return summary
        diary.error("the program's unpacked files were deleted, as Windows' cleaner does, so the watcher starts again")
    if run_afresh():
        raise Error("the watcher has ended with an error; 'mtgo2mtgr status' tells more")
    return summary


def _explained(error: Exception) -> str:
    return str(error) if isinstance(error, Error) else f"a fault in mtgo2mtgr ({error!r}); please report it"
