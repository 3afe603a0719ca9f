"""Does one piece of work for each replay: on every core, in order, and only where the cache has no answer."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..errors import Error
from ..mtgr.io import File, OnWarning, name_of
from ..workers import in_workers, rare_collections
from .cache import Cache
from .replay_files import OnError, Replay, Text, raise_any, read_text

R = TypeVar("R")
Work = Callable[[Replay, Text], R]
"""It must be one that pickle can send to a worker."""
OnProgress = Callable[[int, int], None]

_CHUNK = 16
_WORTH_A_WORKER = 100  # replays; starting a process takes about as long


def place_of(paths: Iterable[File]) -> list[str]:
    """Tells one set of inputs from another."""
    return [os.path.abspath(name_of(path)) for path in paths]


@dataclass
class Batch:
    """How to run, and whom to tell. Without `on_error`, errors wait for `finish`."""

    jobs: int = 1
    on_error: OnError | None = None
    on_warning: OnWarning | None = None
    on_progress: OnProgress | None = None
    _errors: list[Error] = field(default_factory=list)

    def report(self, error: Error) -> None:
        (self.on_error or self._errors.append)(error)

    def finish(self) -> None:
        raise_any(self._errors)

    def run(
        self,
        replays: list[Replay],
        work: Work[R],
        cache: Cache,
        *,
        keep: Callable[[Replay, R], R] = lambda replay, made: made,
        stale: Callable[[Replay], bool] = lambda _: False,
    ) -> Iterator[tuple[Replay, R]]:
        """`keep` gets each fresh result, and returns what stands for it from then on. It may raise Error."""
        wanted = [not cache.has(replay.name, replay.stamp) or stale(replay) for replay in replays]
        fresh = self._results([replay for replay, is_wanted in zip(replays, wanted, strict=True) if is_wanted], work)
        with rare_collections():
            for done, (replay, is_wanted) in enumerate(zip(replays, wanted, strict=True), 1):
                known = None if is_wanted else cache.get(replay.name, replay.stamp)
                try:
                    if known is None:
                        result = next(fresh) if is_wanted else _attempt(replay, work)
                        if isinstance(result, Error):
                            raise result
                        known = keep(replay, result[0]), result[1]
                        cache.put(replay.name, replay.stamp, known)
                except Error as error:
                    self.report(error)
                    continue
                if known[1]:
                    (self.on_warning or warnings.warn)(known[1])
                if self.on_progress:
                    self.on_progress(done, len(replays))
                yield replay, known[0]

    def _results(self, replays: list[Replay], work: Work[R]) -> Iterator[tuple[R, str | None] | Error]:
        workers = min(self.jobs, len(replays) // _WORTH_A_WORKER)
        if workers < 2:
            return (_attempt(replay, work) for replay in replays)
        chunks = (replays[at : at + _CHUNK] for at in range(0, len(replays), _CHUNK))
        return (
            result or Error(f"{replay.name}: the process reading it died; try --jobs 1")
            for replay, result in in_workers(_attempt_all, chunks, work, workers)
        )


def _attempt(replay: Replay, work: Work[R]) -> tuple[R, str | None] | Error:
    try:
        text = read_text(replay)
        return work(replay, text), text.warning
    except Error as error:
        return error
    except Exception as error:
        if os.environ.get("MTGO2MTGR_DEBUG"):
            raise
        return Error(f"{replay.name}: a fault in mtgo2mtgr ({type(error).__name__}); please report it, with this file")


def _attempt_all(replays: list[Replay], work: Work[Any]) -> list[Any]:
    return [_attempt(replay, work) for replay in replays]
