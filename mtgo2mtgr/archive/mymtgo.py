"""Hands exact replays to MyMTGO, which shows whatever it imports as fact."""

from functools import cached_property
from pathlib import Path

from .. import limits
from ..errors import WriteError, explain
from ..files import head_of, write_atomically
from ..mtgr.own_tags import EVIDENCE, OBSERVED_TURNS, SEAL
from ..mtgr.quick import GameText, read_tags
from ..mtgr.seal import unseal
from .secrets import secrets_in

_LARGEST = 20 * limits.MB  # that it imports


def _is_exact(games: list[GameText]) -> bool:
    """From the first game on, with no gap, no guess in the play, and no card that it would show as a card back.

    The colour of mana that paid a generic cost is nearly always a guess, and changes nothing, so that is allowed.
    """
    return all(
        game.tags["Game"] == str(number)
        and game.tags.get(EVIDENCE) == "states"
        and OBSERVED_TURNS not in game.tags
        and game.estimates() <= {"deck", "mana"}
        and not game.has_a_gap()
        and not game.has_a_nameless_card()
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
            data = Path(replay).read_bytes()
            before = target.read_bytes() if target.exists() else None
        except OSError as error:
            raise WriteError(f"{target}: {explain(error)}") from error
        if data == before or len(data) > _LARGEST or token in self._own_matches:
            return False
        games = unseal(data)
        earlier = [] if before is None else unseal(before)
        if not games or earlier is None or not _is_exact(games):
            return False
        if len(games) < len(earlier) or secrets_in(earlier) - secrets_in(games):
            return False
        write_atomically(target, data)
        return True
