"""What is kept of a turn once it has been played."""

from dataclasses import dataclass
from typing import NamedTuple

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


class Sign(NamedTuple):
    """Something in a turn that may have made a value wrong, such as text that is not understood."""

    name: str
    stake: Stake


@dataclass(slots=True, eq=False)
class PlayedTurn:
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
