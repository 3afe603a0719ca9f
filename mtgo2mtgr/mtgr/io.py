"""Reading, writing and validating whole .mtgr files."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from .. import limits
from ..errors import Error, explain
from ..files import walk, write_atomically
from ..text import clean
from .checks import check
from .model import Game, Problem
from .parser import parse
from .writer import dumps

File = str | os.PathLike[str] | BinaryIO


def name_of(file: File) -> str:
    return os.fspath(file) if isinstance(file, str | os.PathLike) else str(getattr(file, "name", "<stream>"))


def _read(file: File | bytes) -> str:
    if isinstance(file, bytes):
        return file.decode("utf-8", "surrogateescape")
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
    return _read(data)


def _games(text: str, name: str, checked: bool) -> list[Game]:
    games = []
    for game, problems in parse(text):
        if problems := problems or (check(game) if checked else []):
            first = min(problems)
            raise Error(f"{name}:{first.line}: check {first.check}: {clean(first.message)}")
        games.append(game)
    return games


def loads(text: str | bytes) -> list[Game]:
    """The games in a .mtgr text. Raises Error if it does not parse; `validate` makes the other checks."""
    return _games(text if isinstance(text, str) else _read(text), "<text>", checked=False)


def load(file: File) -> list[Game]:
    """The games in a .mtgr file, given as a path or a binary stream."""
    return _games(_read(file), name_of(file), checked=False)


def load_valid(file: File) -> list[Game]:
    return _games(_read(file), name_of(file), checked=True)


def dump(games: Iterable[Game], file: File) -> None:
    """Writes games to a binary stream, or atomically to a path."""
    data = dumps(games).encode()
    if isinstance(file, str | os.PathLike):
        write_atomically(Path(file), data)
    else:
        file.write(data)


def validate(file: File | bytes) -> list[Problem]:
    """Every problem of a .mtgr file (a path, a binary stream or its bytes), by line and then check."""
    found = [problem for game, problems in parse(_read(file)) for problem in problems or check(game)]
    return sorted(Problem(p.line, p.check, clean(p.message)) for p in found)


def find_replays(paths: Iterable[File], on_error: Callable[[Error], None] | None = None) -> Iterator[File]:
    """The files named, with each folder replaced by the .mtgr files in and below it.

    `on_error` hears of a folder that has none, or cannot be read.
    """
    report = on_error or (lambda error: None)
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        if not isinstance(path, str | os.PathLike) or not os.path.isdir(path):
            yield path
            continue
        entries = walk(path, lambda folder, error: report(Error(f"{folder}: {explain(error)}")))
        found = [entry.path for entry in entries if entry.name.lower().endswith(".mtgr")]
        if not found:
            report(Error(f"{path}: no .mtgr files in this folder; 'mtgo2mtgr convert' makes them"))
        yield from found
