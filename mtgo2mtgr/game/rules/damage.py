"""Damage, and what it does."""

from ..record.pieces import Piece, Seat
from ..record.reasons import Reason
from .characteristics import has
from .events import ChangeLife, Damage
from .state import GameState
from .zones import add_counters


def deal_damage(
    game: GameState,
    source: Piece,
    target: Piece | Seat,
    amount: int,
    reason: Reason,
    batch: dict[Seat, int] | None = None,
) -> int:
    """Returns how much was dealt. Changes of life go into `batch`, if given, to be made together."""
    if amount <= 0 or (isinstance(target, Piece) and not target.permanent):
        return 0
    infects, life = has(source, "infect"), {} if batch is None else batch
    if not isinstance(target, Piece) and not infects and not game.choices.loses_life(target, amount, source):
        return 0
    damage = game.perform(Damage(source, target, amount, reason))
    if damage.prevented:
        return 0
    amount = damage.amount
    if isinstance(target, Piece):
        _wound(game, damage, target)
    elif not infects:
        life[target] = life.get(target, 0) - amount
    elif not game.choices.counts_counters("poison"):
        add_counters(game, target, "poison", amount, reason)
    last = source.last_known if source.zone != "stack" and not source.permanent else None
    if has(source, "lifelink") or (last and "lifelink" in last.this_turn.keywords | last.from_statics.keywords):
        life[source.controller] = life.get(source.controller, 0) + amount
    if batch is None:
        change_life(game, life, reason)
    return amount


def change_life(game: GameState, changes: dict[Seat, int], reason: Reason) -> None:
    for player, change in changes.items():
        game.perform(ChangeLife(player, change, reason))


def _wound(game: GameState, damage: Damage, target: Piece) -> None:
    source, amount, reason = damage.source, damage.amount, damage.reason
    types, permanent = target.types or "", target.permanent
    for kind, counter in (("planeswalker", "loyalty"), ("battle", "defense")):
        if kind in types and not game.choices.counts_counters(counter):
            add_counters(game, target, counter, -amount, reason)
    if permanent and "creature" in types:
        if not (damage.as_counters or has(source, "infect") or has(source, "wither")):
            permanent.damage += amount
        elif not game.choices.counts_counters("-1/-1"):
            add_counters(game, target, "-1/-1", amount, reason)
        permanent.deathtouched |= has(source, "deathtouch")
        game.this_turn.changed[target] = None
        game.to_check.append(target)


def fight(game: GameState, one: Piece, other: Piece, reason: Reason) -> None:
    if one.permanent and other.permanent:
        for source, target, power in ((one, other, one.permanent.power), (other, one, other.permanent.power)):
            deal_damage(game, source, target, power, reason)
