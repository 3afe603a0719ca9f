"""Damage and life."""

from .... import limits
from ....cards import effects as fx
from ....cards.terms import Count, Quantity, Times, Value, Who
from ...record.pieces import Piece, Seat
from ..characteristics import size_of
from ..damage import deal_damage, fight
from ..events import ChangeLife
from ..zones import destroy
from .doing import Doing, does


@does(fx.Damage)
def _damage(doing: Doing, effect: fx.Damage, target: Piece | Seat) -> None:
    item, amount = doing.item, doing.amount(effect.amount)
    if isinstance(target, Piece) and target.permanent:
        target.permanent.exiled_if_it_dies |= effect.exiles
    elif not isinstance(target, Piece) and _is_that_players(effect.amount):
        amount = doing.scope.for_player(target).amount(effect.amount)
    if effect.divided:
        amount = next(aim.share for aim in item.used if aim.target is target) or (amount and amount // len(item.used))
    if amount is None and not isinstance(target, Piece):
        amount = doing.game.choices.fatal(target, item.source)
    elif amount is None and isinstance(target, Piece) and effect.who is not Who.EACH:
        destroy(doing.game, target, doing.game.sba, sure=False)  # an unknown amount, aimed to kill
    item.that_much = deal_damage(doing.game, item.source, target, amount or 0, doing.reason) or item.that_much


def _is_that_players(quantity: Quantity) -> bool:
    counted = quantity.quantity if isinstance(quantity, Times) else quantity
    return isinstance(counted, Count) and counted.of_that_player


@does(fx.Choose, to=Piece)
def _choose(doing: Doing, effect: fx.Choose, piece: Piece) -> bool:
    if piece.permanent or piece is doing.item.source:
        doing.item.fighter = piece
    return piece.permanent is not None


@does(fx.Bite)
def _bite(doing: Doing, effect: fx.Bite, target: Piece | Seat) -> None:
    item = doing.item
    size = item.fighter and size_of(item.fighter)
    if item.fighter and size:
        item.that_much = deal_damage(doing.game, item.fighter, target, size[0], doing.reason) or item.that_much


@does(fx.Fight, to=Piece)
def _fight(doing: Doing, effect: fx.Fight, piece: Piece) -> bool:
    is_there = piece.permanent is not None
    if doing.item.fighter:
        fight(doing.game, doing.item.fighter, piece, doing.reason)
    return is_there


@does(fx.GainLife, to=Seat)
def _gain(doing: Doing, effect: fx.GainLife, player: Seat) -> bool:
    amount = max(doing.amount(effect.amount) or 0, 0)
    doing.game.perform(ChangeLife(player, amount, doing.reason))
    return amount > 0


@does(fx.LoseLife, fx.PayLife, to=Seat)
def _lose(doing: Doing, effect: fx.LoseLife | fx.PayLife, player: Seat) -> bool:
    scope = doing.scope.for_player(player) if _is_that_players(effect.amount) else None
    amount = scope.amount(effect.amount) if scope else doing.amount(effect.amount)
    if amount is None and player is not doing.item.controller:
        amount = doing.game.choices.fatal(player, doing.item.source)
    if not amount or amount < 0:
        return False
    if isinstance(effect, fx.LoseLife) and effect.half:
        amount = (player.life + 1) // 2
    if amount > 0 and doing.game.choices.loses_life(player, amount, doing.item.source):
        doing.game.perform(ChangeLife(player, -amount, doing.reason))
        doing.item.that_much = amount
    return True


@does(fx.Fog)
def _fog(doing: Doing, effect: fx.Fog, player: Seat) -> None:
    doing.game.this_turn.fog = True


@does(fx.Prevent)
def _prevent(doing: Doing, effect: fx.Prevent, target: Piece | Seat) -> None:
    turn = doing.game.this_turn
    if not effect.by_it:
        amount = limits.NUMBER if effect.amount is Value.ALL else doing.amount(effect.amount) or 0
        turn.shields[target] = turn.shields.get(target, 0) + amount
    elif isinstance(target, Piece):
        turn.disarmed.add(target)


@does(fx.SetLife, to=Seat)
def _set_life(doing: Doing, effect: fx.SetLife, player: Seat) -> None:
    if total := doing.amount(effect.amount):
        doing.game.perform(ChangeLife(player, total - player.life, doing.reason))


@does(fx.ChangeLifeGain, to=Seat)
def _bar_life_gain(doing: Doing, effect: fx.ChangeLifeGain, player: Seat) -> None:
    if effect.this_turn:
        doing.game.this_turn.gain_no_life.add(player)
    elif any(aim.target is player for aim in doing.item.used):
        doing.game.statics.gain_no_life.add(player)


@does(fx.Pump, to=Seat)
def _protect(doing: Doing, effect: fx.Pump, player: Seat) -> None:
    if "protection from everything" in effect.keywords:
        doing.game.statics.protected.add(player)
