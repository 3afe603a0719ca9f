"""Checks the conditions of rules text, such as "if you control a Swamp". None means unknown."""

from typing import TYPE_CHECKING

from ...cards.terms import AllOf, AtLeast, CastWith, Circumstance, Condition, ItIs, NthTime, SourceIs, Unless
from ..state import events
from ..state.stack import StackItem

if TYPE_CHECKING:
    from .scope import Scope

_KICKERS = frozenset({"kicker", "bargain", "gift"})


def holds(scope: "Scope", condition: Condition | None) -> bool | None:
    item = scope.item
    match condition:
        case None:
            return True
        case AtLeast():
            value = scope.amount(condition.quantity)
            return None if value is None else value >= condition.least
        case Unless():
            result = holds(scope, condition.condition)
            return None if result is None else not result
        case Circumstance():
            return _is_the_case(scope, condition)
        case CastWith():
            return any(cost in _named_costs(scope) for cost in condition.costs)
        case AllOf():
            return _all_hold(scope, condition)
        case SourceIs():
            obj = scope.source.status.host if condition.attached else scope.source
            return obj is not None and scope.fits(obj, condition.what)
        case ItIs() if item and not item.it and item.done > 1 and not item.did:  # nothing has become "it"
            return False
        case ItIs() if item and item.it and (item.it[0].card or item.it[0].is_permanent):
            return scope.fits(item.it[0], condition.what)
        case NthTime() if item:
            return _resolutions(scope, item) == condition.number
    return None


def _all_hold(scope: "Scope", all_of: AllOf) -> bool | None:
    results = [holds(scope, condition) for condition in all_of.conditions]
    if False in results:
        return False
    return None if None in results else True


def _is_the_case(scope: "Scope", circumstance: Circumstance) -> bool | None:
    item = scope.item
    match circumstance:
        case Circumstance.TAKEN_AS_MET:
            return True
        case Circumstance.DID:
            return item is not None and item.did
        case Circumstance.KICKED:
            return not _KICKERS.isdisjoint(_named_costs(scope))
        case Circumstance.WON_FLIP if item:
            return item.won_flip
        case Circumstance.CAST:
            return not scope.source.is_permanent or scope.source.status.was_cast
        case Circumstance.YOUR_TURN:
            return scope.game.active is scope.you
    return None


def _named_costs(scope: "Scope") -> tuple[str, ...]:
    costs = scope.source.status.named_costs
    if scope.item:
        costs += scope.item.named_costs
    return costs


def _resolutions(scope: "Scope", item: StackItem) -> int:
    """How many times an ability has resolved in this turn."""
    resolved = (event.item for event in scope.game.events if type(event) is events.Resolve)
    return sum(other.source is item.source and other.effects is item.effects for other in resolved)
