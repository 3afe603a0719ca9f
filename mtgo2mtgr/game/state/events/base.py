"""What all events have in common."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

from ..game import GameState

T = TypeVar("T")


class Event:
    """One thing that happens in a game."""

    __slots__ = ()

    def happen(self, game: GameState) -> None:
        """Change the state. Some events, such as revealing a card, change nothing."""


@dataclass_transform(field_specifiers=(field,))
def event(kind: type[T]) -> type[T]:
    """Make a dataclass of an event, without the methods that would only slow the program's start."""
    return dataclass(slots=True, eq=False, repr=False, match_args=False)(kind)
