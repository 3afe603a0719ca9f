"""Makes the files of release 0.1.0 valid, with no need of their logs."""

import re

from .grammar import STRING
from .quick import GameText
from .seal import seal, unseal
from .values import unquote

_AFTER_LAST_INCOMPLETE = re.compile(r"^(\S+)( +incomplete .*)((?:\n\S+ +[A-Z]+_.*)+)\Z", re.MULTILINE)
_FIRST_LIFE = re.compile(
    rf"^(\S+ pregame\n\S+   keyframe\n(?:\S+     .*\n)+)\S+   ({STRING}) life (-?\d+) -> (-?\d+) .*\n", re.MULTILINE
)


def mended(data: bytes) -> bytes:
    """The same bytes, if the file needs nothing or is not as we left it."""
    games = unseal(data)
    if not games:
        return data
    for game in games:
        _mend(game)
    return seal(games)


def _mend(game: GameText) -> None:
    if owner := re.match(rf"0:00 deck ({STRING})", game.body):
        game.tags["Perspective"] = unquote(owner[1])
    if not game.finished and (tail := _AFTER_LAST_INCOMPLETE.search(game.body)):
        time = tail[3].rpartition("\n")[2].split()[0]
        game.body = f"{game.body[: tail.start()]}{tail[3][1:]}\n{time}{tail[2]}"
    while life := _FIRST_LIFE.search(game.body):  # the game then starts with that total
        keyframe, player, old, new = life.groups()
        keyframe = keyframe.replace(f"player {player} life {old} ", f"player {player} life {new} ")
        game.body = game.body[: life.start()] + keyframe + game.body[life.end() :]
