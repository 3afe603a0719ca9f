"""Hands exact replays to MyMTGO, which shows whatever it imports as fact."""

import re
from functools import cached_property
from pathlib import Path

from .. import limits
from ..errors import WriteError, explain
from ..files import head_of, write_atomically
from ..game.evidence_tags import ESTIMATED_MANA
from ..match.replays import SEAL, GameText, read_tags, unseal
from .secrets import secrets_in

_LARGEST = 20 * limits.MB  # that it imports
_NAMELESS = re.compile(r"^\S+ +(?:new (?:card|token) #\d+|#\d+ identify|(?:main|side) \d+) \?", re.MULTILINE)


def _is_exact(games: list[GameText]) -> bool:
    """From the first game on, with no gap, no guess in the play, and no card that it would show as a card back.

    The colour of mana that paid a generic cost is nearly always a guess, and changes nothing, so that is allowed.
    """
    return all(
        game.tags["Game"] == str(number)
        and game.tags.get("LOG_Evidence") == "states"
        and "LOG_ObservedTurns" not in game.tags
        and " incomplete " not in game.body
        and " ; estimated" not in ESTIMATED_MANA.sub("", game.body[len(game.deck) :])
        and not _NAMELESS.search(game.body)
        for number, game in enumerate(games, 1)
    )


class MyMtgo:
    """Its import folder, for the length of one pass over an archive."""

    def __init__(self) -> None:
        import platformdirs

        self.folder = platformdirs.user_documents_path() / "MtgReplay"

    @cached_property
    def _own_matches(self) -> set[str]:
        """It links by token, whatever a file's name, so ours would take the place of these."""
        heads = (head_of(path, 8192).decode("utf-8", "replace") for path in self.folder.glob("*.mtgr"))
        return {tags.get("Match", "").lower() for tags in map(read_tags, heads) if SEAL not in tags}

    def offer(self, replay: str, token: str) -> bool:
        """Whether a copy was written. Raises Error."""
        target = self.folder / f"Match_{token}.mtgr"
        try:
            data, before = Path(replay).read_bytes(), target.read_bytes() if target.exists() else None
        except OSError as error:
            raise WriteError(f"{target}: {explain(error)}") from error
        if data == before or len(data) > _LARGEST or token in self._own_matches:
            return False
        games, earlier = unseal(data), [] if before is None else unseal(before)
        if not games or earlier is None or not _is_exact(games):
            return False
        if len(games) < len(earlier) or secrets_in(earlier) - secrets_in(games):
            return False
        write_atomically(target, data)
        return True
