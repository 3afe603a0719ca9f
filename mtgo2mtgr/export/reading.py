"""Goes through replays one file at a time, setting aside those that are not valid."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from ..errors import Error
from ..mtgr.io import File, find_replays, load_valid, name_of
from ..mtgr.model import Game

OnError = Callable[[Error], None]


def read_matches(paths: Iterable[File], on_error: OnError) -> Iterator[tuple[str, list[Game]]]:
    """Each match with the name of its file."""
    for file in find_replays(paths, on_error):
        try:
            games = load_valid(file)
        except Error as error:
            on_error(error)
            continue
        for _, match in groupby(games, lambda game: game.tags["Match"]):
            yield name_of(file), list(match)


def raise_any(errors: list[Error]) -> None:
    if errors:
        raise Error("\n".join(map(str, errors)))
