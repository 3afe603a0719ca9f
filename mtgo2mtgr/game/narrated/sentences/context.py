"""What a sentence that tells of a change is told with."""

from dataclasses import dataclass

from ....cards.effects import Effect
from ....mapping.facts import Fact
from ...record.pieces import Piece, Seat
from ...record.reasons import Reason
from ...rules.items import StackItem
from ..finding import find
from ..narration import Narration

FIELD = ("battlefield",)
ANYWHERE = ("battlefield", "exile", "stack", "graveyard", "command")


@dataclass(slots=True)
class Told:
    """A sentence, why it happens, and the spell or ability that it is part of."""

    log: Narration
    fact: Fact
    reason: Reason
    item: StackItem | None

    @property
    def player(self) -> Seat:
        return self.log.recorder.seats[self.fact.player] if self.fact.player >= 0 else self.log.game.active

    @property
    def effect(self) -> Effect | None:
        """The one that it tells of."""
        action, number = self.log.look.parents.get(self.fact, (None, -1))
        return action.plan.effects[number] if action and number >= 0 else None

    def holders(self) -> list[Piece | Seat]:
        """The objects and players that it is about."""
        fact, seats = self.fact, self.log.recorder.seats
        zones = ("exile", *ANYWHERE) if fact.says.counter == "time" else ANYWHERE
        targets = fact.targets or [fact.card or fact.player]
        return [
            seats[t] if isinstance(t, int) else find(self.log, t, zones, self.player, insist=False) for t in targets
        ]
