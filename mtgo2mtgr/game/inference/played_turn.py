"""What is kept of a turn once it has been played."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from ...cards.effects import Stake
from ..state.events import Event
from ..state.snapshots import Snapshot
from .checks import Failure
from .choice_points import Decision


class Totals(NamedTuple):
    """One player's numbers at the start of a turn. Each zone's is its count of cards."""

    life: int
    hand: int
    library: int
    battlefield: int
    """Both players' permanents."""
    graveyard: int


class OpenChoice(StrEnum):
    """The signs that a player may have chosen otherwise than we think. All other signs point to a fault of ours."""

    PAIN_UNUSED = "a painful source left unused"
    LIFE_FOR_MANA = "life paid for mana"
    FETCHED_LAND = "a fetched land that may have cost life"
    ONE_OF_TWO_KEYWORDS = "a choice of two keywords"
    LIFE_FROM_A_GUESS = "life that depends on a guessed object"
    UNSEEN = "unseen choice"
    CLOSE_RIVAL = "a close rival disagrees"
    DISTANT_RIVAL = "a distant rival disagrees"


class Sign(Struct, frozen=True, order=True):
    """Something in a turn that may have made a value wrong, such as text that is not understood."""

    name: str
    stake: Stake


class PlayedTurn(Struct, eq=False):
    """One turn of one run. The pregame counts as a turn."""

    number: int
    """As the replay numbers it."""
    events: list[Event]
    decisions: list[Decision]
    failures: list[Failure]
    signs: list[Sign]
    totals: tuple[Totals, Totals]
    """At its end."""
    end: Snapshot

    def cost(self) -> int:
        """How unlikely its choices are, and its failures."""
        choices = sum(decision.cost_of(decision.chosen) for decision in self.decisions)
        return choices + sum(failure.cost for failure in self.failures)
