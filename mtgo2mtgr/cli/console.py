"""Results go to standard output and messages to standard error, always as harmless text."""

import contextlib
import errno
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any

from ..text import clean

_bars: list[Any] = []


def say(text: str) -> None:
    print(clean(text))


def complain(text: str) -> None:
    for bar in _bars:
        bar.clear()
    print(clean(text), file=sys.stderr, flush=True)


def is_closed_pipe(error: OSError) -> bool:
    return error.errno == errno.EPIPE or (
        sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    )


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def aligned(rows: Iterable[list[str]]) -> Iterator[str]:
    """A row of one cell is a title, and widens no column."""
    table = [list(map(clean, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*(row for row in table if len(row) > 1), fillvalue="")]
    return ("  ".join(map(str.ljust, row, widths or [0])).rstrip() for row in table)


@contextlib.contextmanager
def progress_bar(wanted: bool, **style: Any) -> Iterator[Callable[[int, int], None] | None]:
    """Show a bar with the time left, if this is a terminal."""
    if not wanted or not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    with tqdm(leave=False, file=sys.stderr, **style) as bar:

        def update(done: int, total: int) -> None:
            bar.total = total or None
            bar.update(done - bar.n)

        _bars.append(bar)
        try:
            yield update
        finally:
            _bars.clear()
