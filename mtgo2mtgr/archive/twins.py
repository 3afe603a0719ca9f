"""Finds the replay that an earlier release made of a text log.

A text's token comes from its sentences, so it changes when the text is read better.
"""

import uuid
from pathlib import Path

from ..mtgr.quick import GameText
from ..mtgr.seal import unseal
from .alignment import ENOUGH_PLAYS


def is_twin(path: Path, games: list[GameText]) -> bool:
    """Whether the file is an unedited replay of a text, whose plays these games have too."""
    try:
        stored = unseal(path.read_bytes())
    except OSError:
        return False
    if not stored or not _is_from_text(stored):
        return False
    earlier = [play for game in stored for play in game.plays()]
    plays = [play for game in games for play in game.plays()]
    return len(earlier) >= ENOUGH_PLAYS and "\n".join(earlier) in "\n".join(plays)


def _is_from_text(games: list[GameText]) -> bool:
    """MTGO's own tokens are random UUIDs, and its own logs give catalog ids."""
    try:
        has_mtgos_token = uuid.UUID(games[0].tags["Match"]).version == 4
    except ValueError:
        return False
    return not has_mtgos_token or not any(" src mtgo:" in game.body for game in games)
