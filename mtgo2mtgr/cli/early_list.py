"""Opens the list while a large archive is still being converted, and keeps it up to date."""

import contextlib
import time

import mtgo2mtgr

from . import flags
from .console import complain
from .replays import open_in_browser

_FIRST_MATCHES = 16
_WORTH_IT = 200  # matches still to come; fewer take only a few seconds
_PAUSE = 20.0  # seconds between two lists


class EarlyList:
    """Follows a conversion. The newest matches are converted first, so they are what the first list shows."""

    def __init__(self, folder: str) -> None:
        self.is_open = False
        self._folder = folder
        self._written = 0
        self._next_time = 0.0

    def on_outcome(self, outcome: "mtgo2mtgr.Outcome") -> None:
        if outcome.status == "written":
            self._written += 1

    def on_progress(self, done: int, total: int) -> None:
        to_come = total - done
        if self._written < _FIRST_MATCHES or to_come < _WORTH_IT or time.monotonic() < self._next_time:
            return
        with contextlib.suppress(mtgo2mtgr.Error):  # the last list, which is made in any case, reports every fault
            page = mtgo2mtgr.write_pages(
                [self._folder], to_come=to_come, jobs=flags.cores(), on_error=_ignore, on_warning=_ignore
            )
            if not self.is_open:
                self.is_open = True
                complain(f"Opening {page} with the newest matches. Keep this window open until the rest are done.")
                open_in_browser(page)
        self._next_time = time.monotonic() + _PAUSE


def _ignore(message: object) -> None:
    pass
