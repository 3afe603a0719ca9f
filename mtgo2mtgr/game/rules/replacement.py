"""Replacement and prevention effects, which change an event before it happens."""

import math

from ... import limits
from ...cards import effects as fx
from ...cards.terms import Relation, Who, Zone
from ..state import events
from ..state.causes import Cause, Rule
from ..state.game import GameState, Modifier
from ..state.objects import GameObject, Player
from .characteristics import is_protected
from .scope import Scope, in_force


def replace_burial(game: GameState, move: events.Move) -> None:
    """Send an object that is on its way to a graveyard into exile instead, if an effect says so."""
    obj = move.obj
    for scope, effect in in_force(game, fx.ExileInstead):
        is_meant = scope.source is obj if effect.who is Who.SELF else scope.includes(effect.who, obj.owner)
        if is_meant and (obj.is_permanent or not effect.only_dying) and scope.fits(obj, effect.what):
            move.zone = Zone.EXILE
            move.is_sure_to_leave = move.cause.is_certain
            move.cause = Cause(move.cause.agent, move.cause.source, replaced_by=scope.source)
            return
    if not obj.is_permanent:
        return
    if (
        game.is_under(Modifier.EXILED_IF_IT_DIES, obj)
        or "finality" in obj.counters
        or fx.EXILED_ON_LEAVING in obj.traits
    ):
        move.zone = Zone.EXILE


def replace_damage(game: GameState, damage: events.Damage) -> bool:
    """Change or prevent damage that is about to be dealt. Return whether it is dealt as -1/-1 counters."""
    amount = damage.amount
    as_counters = False
    is_preventable = not any(in_force(game, fx.Unpreventable))
    for scope, effect in in_force(game, fx.ChangeDamage):
        if _changes(scope, effect, damage) and (is_preventable or not effect.prevents):
            amount = max(amount * effect.factor + (scope.amount(effect.plus) or 0), scope.amount(effect.at_least) or 0)
            if effect.halved:
                amount //= 2
            as_counters = as_counters or effect.as_counters
            if effect.only_once:
                _use_up(game, effect)
    shielded = min(game.shields.get(damage.recipient, 0), amount) if is_preventable else 0
    if shielded > 0:
        game.apply(events.Shield(damage.recipient, -shielded))
    if amount <= shielded or (is_preventable and _is_protected(damage)):
        damage.is_prevented = True
    else:
        damage.amount = min(amount - shielded, limits.NUMBER)
    return as_counters


def _use_up(game: GameState, effect: fx.ChangeDamage) -> None:
    for ongoing in game.ongoing:
        if ongoing.effect is effect:
            game.apply(events.EndOngoing(ongoing))


def _is_protected(damage: events.Damage) -> bool:
    return isinstance(damage.recipient, GameObject) and is_protected(damage.recipient, damage.source)


def _changes(scope: Scope, effect: fx.ChangeDamage, damage: events.Damage) -> bool:
    recipient = damage.recipient
    is_combat = damage.cause.source is Rule.COMBAT_DAMAGE
    if effect.combat not in (None, is_combat) or not scope.fits(damage.source, effect.what):
        return False
    if isinstance(recipient, GameObject):
        return effect.to_permanents and scope.fits(recipient, effect.to)
    other_side = Relation.THEIRS if recipient is scope.you else Relation.YOURS
    return effect.to_players and other_side not in effect.to.terms


def counters_put(game: GameState, permanent: GameObject, name: str, count: int) -> int:
    """How many counters a permanent gets that would get this many."""
    changes = [
        effect
        for scope, effect in in_force(game, fx.MoreCounters)
        if effect.counter in ("", name) and scope.fits(permanent, effect.what)
    ]
    count += sum(effect.plus for effect in changes)
    return min(count * math.prod(effect.factor for effect in changes), limits.NUMBER)


def life_gained(game: GameState, player: Player, amount: int) -> int:
    """How much life a player gains who would gain this much."""
    changes = [effect for scope, effect in in_force(game, fx.ChangeLifeGain) if scope.includes(effect.who, player)]
    amount += sum(effect.plus for effect in changes)
    return min(amount * math.prod(effect.factor for effect in changes), limits.NUMBER)
