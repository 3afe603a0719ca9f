"""What carrying out an effect has to hand, and the register of who carries out which."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from ....cards.effects import Effect
from ....cards.stakes import stakes_of
from ....cards.terms import Quantity
from ...record.pieces import Piece, Seat
from ...record.reasons import Reason
from ..items import StackItem
from ..measures import Scope
from ..state import GameState


@dataclass(slots=True)
class Doing:
    """A spell or ability whose effects, or costs, are being carried out."""

    game: GameState
    item: StackItem
    reason: Reason
    effect: Effect | None = None
    """The one that is under way."""

    @property
    def scope(self) -> Scope:
        return Scope.of(self.game, self.item)

    def amount(self, quantity: Quantity) -> int | None:
        if isinstance(quantity, int):
            return quantity
        amount = self.scope.amount(quantity)
        if amount is None and self.effect:
            self.game.choices.doubt(stakes_of(self.effect))
        return amount


Handler = Callable[[Doing, Any, Any], bool | None]
"""From an effect and one of its subjects. False says that it did not happen, for a later "if you do"."""
H = TypeVar("H", bound=Handler)

ON_PIECES: dict[type[Effect], Handler] = {}
ON_PLAYERS: dict[type[Effect], Handler] = {}


def does(*kinds: type[Effect], to: type[Piece] | type[Seat] | None = None) -> Callable[[H], H]:
    """Registers what these effects do to a piece, to a player, or with no `to`, to either."""

    def register(handler: H) -> H:
        for handlers in (ON_PIECES, ON_PLAYERS) if to is None else (ON_PIECES if to is Piece else ON_PLAYERS,):
            handlers.update(dict.fromkeys(kinds, handler))
        return handler

    return register
