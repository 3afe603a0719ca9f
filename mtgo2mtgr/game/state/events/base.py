"""What all events have in common."""

from msgspec import Struct

from ..game import GameState


class Event(Struct, eq=False):
    """One thing that happens in a game."""

    def happen(self, game: GameState) -> None:
        """Change the state. Some events, such as revealing a card, change nothing."""
