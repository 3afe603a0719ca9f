"""What the grammar makes of a sentence: a list of steps.

Most steps are effects already. Those in this file take their meaning from what came before them, and linking.py turns
them into effects.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, TypeVar

from ..effects import Effect, Stake
from ..terms import ANYTHING, Destination, Filter, Quantity, Who, Zone

E = TypeVar("E", bound=Effect)
Steps = list[Effect]


class Pile(Enum):
    """Some cards that are no zone of their own."""

    TOP = auto()
    """Of a library."""
    SEEN = auto()
    """Those that have just been looked at, revealed or milled."""
    REST = auto()
    """Those of them that have not been taken."""
    LINKED = auto()
    """Those that the source has exiled."""


@dataclass(frozen=True)
class Origin:
    """Where some cards are."""

    place: Zone | Pile
    owner: Who = Who.PLAYERS


ON_THE_BATTLEFIELD = Origin(Zone.BATTLEFIELD)


@dataclass(frozen=True)
class Subject:
    """The players or objects that a phrase names."""

    who: Who
    what: Filter = ANYTHING
    count: Quantity = 1
    origin: Origin = ON_THE_BATTLEFIELD

    def given(self, effect: E) -> E:
        """An effect as it is done to this subject."""
        return replace(effect, who=self.who, what=self.what, count=self.count)


@dataclass(frozen=True)
class Place:
    """Where cards are put, and how."""

    to: Destination
    tapped: bool = False
    attacking: bool = False
    transformed: bool = False
    to_you: bool = False
    afterwards: tuple[Effect, ...] = ()
    """What they get as they arrive, such as counters."""


@dataclass(frozen=True)
class Move(Effect):
    """Put some cards somewhere."""

    cards: Subject
    place: Place
    actor: Who = Who.YOU
    is_revealed: bool = False


@dataclass(frozen=True)
class Pick(Effect):
    """Choose or reveal some cards, for a later step to move."""

    cards: Subject
    is_revealed: bool = False


@dataclass(frozen=True)
class Rider(Effect):
    """More about an earlier effect, such as "it can't be regenerated"."""

    kinds: tuple[type[Effect], ...]
    changes: Mapping[str, Any] = field(hash=False)


class LetPlay(Effect):
    """The cards that have just been exiled may be played."""


@dataclass(frozen=True)
class Grant(Effect):
    """Give an ability that stands in quotes."""

    quote: int
    is_emblem: bool = False


@dataclass(frozen=True)
class DefineX(Effect):
    """Say what X is."""

    amount: Quantity


class Otherwise(Effect):
    """The steps of this sentence happen if the last one with a condition has not."""


@dataclass(frozen=True)
class Unfollowed(Effect):
    """Something that is understood, but that the rules here cannot carry out."""

    stakes: tuple[Stake, ...]
