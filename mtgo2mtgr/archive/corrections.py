"""Corrects what a replay has estimated."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from ..annotations.model import Annotations
from ..annotations.notes_file import read_annotations, write_annotations
from ..errors import Error
from ..export.sides import suggestion
from ..mtgr import statements as s
from ..mtgr.io import load
from ..mtgr.model import Game
from ..settings.options import StrPath
from ..settings.results import Outcome
from ..text import clean
from .identity import ID_FILE
from .index import NAME as INDEX_FILE
from .notes import annotate_in_place
from .run import Run
from .setup import Setup

_LARGEST_LIFE = 999_999


@dataclass(frozen=True, kw_only=True)
class Correction:
    """What `correct` did. `file` is where the archive keeps the match's corrections."""

    file: Path
    active_player: str | None
    """Whose turn it is that the life was corrected for."""
    warnings: tuple[str, ...]
    """Such as that the correction contradicts the log."""


def correct(
    replay: StrPath,
    player: str,
    *,
    archetype: str | None = None,
    game: int | None = None,
    turn: int | None = None,
    life: int | None = None,
) -> Correction:
    """Names a player's archetype, or gives their life total at the start of a turn, and makes the replay again.

    `turn` is the replay's number, which counts both players' turns. The replay must be in an archive, which keeps the
    correction. Raises Error.
    """
    path = Path(replay)
    games = load(path, on_warning=lambda warning: None)
    name = _player_called(player, games[0], path)
    new = Annotations()
    active_player = None
    if archetype and archetype.strip():
        new.archetypes[name] = clean(archetype).strip()
    if game is not None and turn is not None and life is not None and abs(life) <= _LARGEST_LIFE:
        active_player = _active_player(games, game, turn, path)
        new.life[str(game), turn, name] = life
    elif (game, turn, life) != (None, None, None) or not new:
        raise Error("give --archetype, or all of --game, --turn and --life")
    archive = _archive_of(path)
    token = games[0].tags["Match"]
    annotations = read_annotations(archive, token).with_added(new)
    file = write_annotations(archive, token, annotations)
    warnings = _made_again(archive, token)
    if warnings is None:
        warnings = annotate_in_place(path, annotations, has_new_life=bool(new.life))
    return Correction(file=file, active_player=active_player, warnings=tuple(warnings))


def _player_called(typed: str, game: Game, path: Path) -> str:
    for player in game.players:
        if player.casefold() == typed.casefold():
            return player
    raise Error(clean(f"{path}: {typed} did not play in this match{suggestion(typed, set(game.players))}"))


def _active_player(games: list[Game], number: int, turn: int, path: Path) -> str:
    game = next((game for game in games if game.tags["Game"] == str(number)), None)
    if game is None:
        raise Error(f"{path}: the match has no game {number}")
    turns = {line.statement.number: line.statement.player for line in game.lines if isinstance(line.statement, s.Turn)}
    if turn not in turns:
        raise Error(f"{path}: game {number} has no turn {turn}; its last is {max(turns, default=0)}")
    return turns[turn]


def _archive_of(replay: Path) -> Path:
    for folder in replay.absolute().parents:
        if (folder / ID_FILE).exists() or (folder / INDEX_FILE).exists():
            return folder
    raise Error(f"{replay}: this file is in no archive; correct the one in the folder that 'convert' has written")


def _made_again(archive: Path, token: str) -> list[str] | None:
    """Returns its warnings. None if its evidence is gone, or was converted with flags that are not remembered."""
    outcomes: list[Outcome] = []
    with contextlib.closing(Run(setup=Setup(archive, {}, ()), notify=outcomes.append)) as run:
        kept = run.keeper.matches.get(token)
        if kept is None or run.lacks_flags_of_the_whole_archive():
            return None
        run.catalog.has_inputs = True  # so that each match keeps the flags that it came with
        run.annotated.add(token)
        run.store([kept.token], keeps_flags=True)
    for outcome in outcomes:
        if outcome.status in ("failed", "kept"):
            raise Error(f"the correction is kept, but the replay was not made again: {outcome.message}")
    return [warning for outcome in outcomes for warning in outcome.warnings]
