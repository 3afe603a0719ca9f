"""Has two exports to one folder take turns."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from ..files import cache_folder
from .cache import short_digest


@contextlib.contextmanager
def turn_at(folder: Path) -> Iterator[None]:
    """The lock lies in the cache folder, so that it is not among the tables. If it cannot, there is none."""
    from filelock import FileLock

    name = short_digest(os.path.normcase(os.path.realpath(folder)))
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            stack.enter_context(FileLock(cache_folder() / "locks" / f"{name}.lock"))
        yield
