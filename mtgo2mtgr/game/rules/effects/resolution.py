"""What carrying out an effect has to hand, and the register of which function carries out which effect."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from ....cards.effects import Damage, Effect
from ....cards.stakes import stakes_of
from ....cards.terms import Quantity, Who
from ...state import events
from ...state.causes import Cause
from ...state.game import GameState
from ...state.stack import StackItem
from ..scope import Scope

_MOST_CARDS = 100  # that one effect moves


class Resolution(Struct):
    """A spell or ability whose effects, or costs, are being carried out."""

    game: GameState
    item: StackItem
    cause: Cause
    scope: Scope

    def amount(self, effect: Effect, quantity: Quantity) -> int | None:
        """Work out one of an effect's numbers. None if it is not known."""
        if isinstance(quantity, int):
            return quantity
        item = self.item
        subjects = item.it
        if isinstance(effect, Damage) or effect.who is Who.SELF:  # as in "equal to the sacrificed creature's power"
            item.it = item.earlier_it or subjects
        amount = self.scope.amount(quantity)
        item.it = subjects
        if amount is None:
            self.game.apply(events.Unfollowed(stakes_of(effect), events.Unknown.AMOUNT))
        return amount

    def card_count(self, effect: Effect, quantity: Quantity) -> int | None:
        count = self.amount(effect, quantity)
        return None if count is None else min(count, _MOST_CARDS)


Handler = Callable[[Resolution, Any, Any], bool | None]
"""Carries out an effect on one of its subjects. False says that it did not happen, for a later "if you do"."""
H = TypeVar("H", bound=Handler)

ON_OBJECTS: dict[type[Effect], Handler] = {}
ON_PLAYERS: dict[type[Effect], Handler] = {}


def on_objects(*kinds: type[Effect]) -> Callable[[H], H]:
    """Register what these effects do to an object."""
    return lambda handler: _register(ON_OBJECTS, kinds, handler)


def on_players(*kinds: type[Effect]) -> Callable[[H], H]:
    """Register what these effects do to a player."""
    return lambda handler: _register(ON_PLAYERS, kinds, handler)


def _register(handlers: dict[type[Effect], Handler], kinds: tuple[type[Effect], ...], handler: H) -> H:
    handlers.update(dict.fromkeys(kinds, handler))
    return handler
