"""Goes through replays one file at a time, setting aside those that do not parse."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from ..errors import Error
from ..mtgr.io import File, OnWarning, find_replays, load, name_of
from ..mtgr.model import Game

OnError = Callable[[Error], None]

_PSEUDONYM = re.compile(r"Player-[0-9a-f]{10}")


def read_matches(
    paths: Iterable[File], on_error: OnError, on_warning: OnWarning | None
) -> Iterator[tuple[str, list[Game]]]:
    """Each match with the name of its file."""
    for given in [paths] if isinstance(paths, str | os.PathLike) else paths:
        for file in find_replays([given], on_error):
            try:
                games = load(file, on_warning=on_warning)
            except Error as error:
                on_error(error)
                continue
            name = _within(given, file) if _is_for_others(games[0]) else name_of(file)
            for _, match in groupby(games, lambda game: game.tags["Match"]):
                yield name, list(match)


def _is_for_others(game: Game) -> bool:
    """Whether it was written with --public or --anonymize."""
    return "LOG_Public" in game.tags or all(map(_PSEUDONYM.fullmatch, game.players))


def _within(given: File, file: File) -> str:
    """The file's name without the folders that lead to it, which may hold the user's."""
    if file is given:
        return os.path.basename(name_of(file))
    return os.path.relpath(name_of(file), name_of(given)).replace(os.sep, "/")


def raise_any(errors: list[Error]) -> None:
    if errors:
        raise Error("\n".join(map(str, errors)))
