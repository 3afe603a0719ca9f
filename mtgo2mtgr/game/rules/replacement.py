"""Replacement and prevention effects, which change an event before it happens."""

import math
from collections.abc import Iterator
from typing import TypeVar

from ... import limits
from ...cards import effects as fx
from ...cards.terms import Relation, Who
from ..record.pieces import Piece, Seat
from .characteristics import UNEARTHED, has, is_protected, is_silenced
from .events import ChangeLife, Damage, Move
from .measures import Scope
from .state import GameState, Replacements

E = TypeVar("E", bound=fx.Effect)


def in_force(game: GameState, kind: type[E]) -> Iterator[tuple[Scope, E]]:
    """The static effects of a kind that apply now, each with its source's point of view."""
    for watcher in game.statics.watchers:
        for effect in watcher.facts.statics:
            if isinstance(effect, kind) and Relation.UNREAD not in effect.what.terms and not is_silenced(watcher):
                scope = Scope(game, watcher.controller, watcher)
                if scope.holds(effect.when):
                    yield scope, effect


def _is_among(who: Who, scope: Scope, player: Seat) -> bool:
    return who is Who.PLAYERS or who is (Who.YOU if player is scope.you else Who.OPPONENT)


def _exile_instead(game: GameState, move: Move) -> None:
    if move.zone != "graveyard":
        return
    piece = move.piece
    for scope, effect in in_force(game, fx.ExileInstead) if game.statics.watchers else ():
        is_meant = scope.source is piece if effect.who is Who.SELF else _is_among(effect.who, scope, piece.owner)
        if is_meant and (piece.permanent or not effect.only_dying) and scope.fits(piece, effect.what):
            move.zone, move.reason = "exile", move.reason.replaced_by(scope.source).as_estimate(game.estimates)
            return
    if piece.permanent and (piece.permanent.exiled_if_it_dies or "finality" in piece.counters or has(piece, UNEARTHED)):
        move.zone = "exile"


def _change_damage(game: GameState, damage: Damage) -> None:
    """Only what is estimated: a log that states damage has allowed for all this."""
    target, turn = damage.target, game.this_turn
    if damage.prevented or not damage.reason.estimated:
        return
    amount = damage.amount
    for scope, effect in in_force(game, fx.ChangeDamage) if game.statics.watchers else ():
        if _applies(scope, effect, damage):
            amount = max(amount * effect.factor + (scope.amount(effect.plus) or 0), scope.amount(effect.at_least) or 0)
            amount //= 1 + effect.halved
            damage.as_counters |= effect.as_counters
    if shielded := min(turn.shields.get(target, 0), amount):
        turn.shields[target] -= shielded
    is_safe = is_protected(target, damage.source) if isinstance(target, Piece) else target in game.statics.protected
    if is_safe or damage.source in turn.disarmed or amount <= shielded:
        damage.prevented = True
    else:
        damage.amount = min(amount - shielded, limits.NUMBER)


def _applies(scope: Scope, effect: fx.ChangeDamage, damage: Damage) -> bool:
    target = damage.target
    if effect.combat not in (None, damage.reason.cause == "rule:combat-damage"):
        return False
    if isinstance(target, Piece):
        reaches = effect.to_permanents and scope.fits(target, effect.to)
    else:
        reaches = (
            effect.to_players and (Relation.THEIRS if target is scope.you else Relation.YOURS) not in effect.to.terms
        )
    return reaches and scope.fits(damage.source, effect.what)


def _change_life_gain(game: GameState, gain: ChangeLife) -> None:
    if gain.change <= 0 or not gain.reason.estimated:
        return
    changes = [
        effect for scope, effect in in_force(game, fx.ChangeLifeGain) if _is_among(effect.who, scope, gain.player)
    ]
    gain.change += sum(effect.plus for effect in changes)
    gain.change = min(gain.change * math.prod(effect.factor for effect in changes), limits.NUMBER)
    if gain.player in game.statics.gain_no_life | game.this_turn.gain_no_life:
        gain.change = 0


REPLACEMENTS: Replacements = {Move: _exile_instead, Damage: _change_damage, ChangeLife: _change_life_gain}
