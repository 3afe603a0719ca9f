"""The players' totals."""

from ..causes import Cause
from ..game import GameState
from ..objects import Player
from .base import Event


class SetUp(Event):
    """A player sits down, with a life total and a library."""

    player: Player
    life: int
    library_size: int

    def happen(self, game: GameState) -> None:
        self.player.life = self.player.starting_life = self.life
        self.player.library_size = self.library_size


class ChangeLife(Event):
    """A player gains life or, for a negative change, loses it."""

    player: Player
    change: int
    cause: Cause

    def happen(self, game: GameState) -> None:
        self.player.life += self.change
        game.other_changes += 1


class SetPool(Event):
    """A player adds or spends mana, and this is what they then have."""

    player: Player
    pool: tuple[str, ...]

    def happen(self, game: GameState) -> None:
        self.player.pool = self.pool
