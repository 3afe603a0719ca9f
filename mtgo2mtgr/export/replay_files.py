"""Finds replays and reads their text. One that this program has sealed is not checked again."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import Error
from ..files import relative_to
from ..mtgr.io import File, as_saved, find_replays, games_in, name_of, read_bytes, tidied
from ..mtgr.own_tags import PUBLIC
from ..mtgr.seal import FIRST_RELEASE, is_sealed
from ..settings.pseudonyms import is_pseudonym

OnError = Callable[[Error], None]


@dataclass(slots=True)
class Replay:
    """A .mtgr file that has not been read yet, or a stream that has."""

    name: str
    short_name: str
    """Without the folders that lead to it, which may hold the user's name."""
    stamp: str | None
    """Changes when the file does."""
    data: bytes | None = None

    def shown(self, tags: dict[str, str]) -> str:
        is_for_others = PUBLIC in tags or all(is_pseudonym(tags[f"Player{seat}"]) for seat in "12")
        return self.short_name if is_for_others else self.name


class Text(NamedTuple):
    """A file's text, which parses."""

    text: str
    valid: bool
    warning: str | None


def listed(paths: Iterable[File] | File) -> list[File]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)  # type: ignore[arg-type]


def find_all(paths: Iterable[File], on_error: OnError) -> list[Replay]:
    found = []
    for given in paths:
        for file in find_replays([given], on_error):
            name = name_of(file)
            short = os.path.basename(name) if file is given else relative_to(name, name_of(given))
            try:
                if os.path.isfile(name) and isinstance(file, str | os.PathLike):
                    found.append(Replay(name, short, stamp_of(name)))
                else:
                    found.append(Replay(name, short, None, read_bytes(file)))
            except Error as error:
                on_error(error)
    return found


def stamp_of(path: str | os.PathLike[str]) -> str | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ino}"


def read_text(replay: Replay) -> Text:
    """Raises Error for a file that does not parse."""
    data = read_bytes(replay.name) if replay.data is None else replay.data
    if is_sealed(data) and FIRST_RELEASE.encode() not in data:
        return Text(data.decode("utf-8", "replace"), True, None)
    warnings: list[str] = []
    games_in(saved := as_saved(data), replay.name, warnings.append)
    return Text(tidied(saved), False, warnings[0] if warnings else None)


def raise_any(errors: list[Error]) -> None:
    if errors:
        raise Error("\n".join(map(str, errors)))
