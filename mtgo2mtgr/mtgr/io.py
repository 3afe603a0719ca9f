"""Reading, writing and validating whole .mtgr files."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from .. import limits
from ..errors import Error, explain
from ..files import walk, write_atomically
from ..text import clean, wide_encoding
from .checks import check
from .model import Blemish, Game, Problem
from .parser import parse
from .writer import dumps

File = str | os.PathLike[str] | BinaryIO
OnWarning = Callable[[str], None]


def name_of(file: File) -> str:
    return os.fspath(file) if isinstance(file, str | os.PathLike) else str(getattr(file, "name", "<stream>"))


def read_bytes(file: File | bytes) -> bytes:
    if isinstance(file, bytes):
        return file
    try:
        if isinstance(file, str | os.PathLike):
            with open(file, "rb") as stream:
                data = stream.read(limits.MTGR_BYTES + 1)
        else:
            data = file.read(limits.MTGR_BYTES + 1)
    except OSError as error:
        raise Error(f"{name_of(file)}: {explain(error)}") from error
    if len(data) > limits.MTGR_BYTES:
        raise Error(f"{name_of(file)}: {limits.too_large('the file', limits.MTGR_BYTES)}")
    return data


def as_saved(data: bytes) -> str:
    return data.decode(wide_encoding(data) or "utf-8", "replace" if wide_encoding(data) else "surrogateescape")


def tidied(saved: str) -> str:
    return saved.removeprefix("\ufeff").replace("\r\n", "\n")


def _describe(problems: list[Problem], name: str) -> str:
    first = min(problems, key=lambda problem: (problem.line, problem.check, problem.message))
    return f"{name}:{first.line}: check {first.check}: {clean(first.message)}"


def games_in(saved: str, name: str, on_warning: OnWarning | None) -> list[Game]:
    text = tidied(saved)
    if not text.startswith("[Mtgr") and "\n[Mtgr " not in text[:4096]:
        raise Error(f"{name}:1: check 1: not a .mtgr replay; if it is a log, convert it first with 'mtgo2mtgr convert'")
    games = []
    flaws = [] if text == saved else [Problem(1, 1, "the file has a byte-order mark or CRLF line ends")]
    for game, problems in parse(text):
        if fatal := [problem for problem in problems if not isinstance(problem, Blemish)]:
            raise Error(_describe(fatal, name))
        flaws = flaws or problems or check(game)
        games.append(game)
    if flaws:
        message = f"{_describe(flaws, name)}; the file was read all the same"
        if on_warning:
            on_warning(message)
        else:
            warnings.warn(message, stacklevel=3)
    return games


def loads(text: str | bytes, *, on_warning: OnWarning | None = None) -> list[Game]:
    """The games in a .mtgr text. Raises Error if it does not parse.

    One that parses and is not valid is read, with one warning: to `on_warning`, or else through `warnings`.
    """
    return games_in(text if isinstance(text, str) else as_saved(text), "<text>", on_warning)


def load(file: File, *, on_warning: OnWarning | None = None) -> list[Game]:
    """As `loads`, for a .mtgr file given as a path or a binary stream."""
    return games_in(as_saved(read_bytes(file)), name_of(file), on_warning)


def dump(games: Iterable[Game], file: File) -> None:
    """Writes games to a binary stream, or atomically to a path."""
    data = dumps(games).encode()
    if isinstance(file, str | os.PathLike):
        write_atomically(Path(file), data)
    else:
        file.write(data)


def validate(file: File | bytes) -> list[Problem]:
    """Every problem of a .mtgr file (a path, a binary stream or its bytes), by line and then check."""
    text = read_bytes(file).decode("utf-8", "surrogateescape")
    found = [problem for game, problems in parse(text) for problem in problems or check(game)]
    return sorted(Problem(p.line, p.check, clean(p.message)) for p in found)


def find_replays(paths: Iterable[File], on_error: Callable[[Error], None] | None = None) -> Iterator[File]:
    """The files named, with each folder replaced by the .mtgr files in and below it.

    `on_error` hears of a folder that has none, or cannot be read.
    """
    report = on_error or (lambda error: None)
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    for path in paths:
        if not isinstance(path, str | os.PathLike) or not os.path.isdir(path):
            yield path
            continue
        entries = walk(path, lambda folder, error: report(Error(f"{folder}: {explain(error)}")))
        found = [entry.path for entry in entries if entry.name.lower().endswith(".mtgr")]
        if not found:
            report(Error(f"{path}: no .mtgr files in this folder; convert logs first with 'mtgo2mtgr convert'"))
        yield from found
