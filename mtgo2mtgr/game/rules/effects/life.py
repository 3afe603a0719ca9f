"""Damage and life."""

from .... import limits
from ....cards import effects as fx
from ....cards.stakes import stakes_of
from ....cards.terms import Value, Who
from ...state import events
from ...state.causes import STATE_BASED
from ...state.game import Modifier
from ...state.objects import GameObject, Player, Subject
from ..characteristics import size_of
from ..damage import deal_damage, fight, gain_life
from ..leaving import destroy
from ..questions import HowMuchLife, IsLethal
from .resolution import Resolution, on_objects, on_players


def _share(resolution: Resolution, effect: fx.Damage, recipient: Subject) -> int | None:
    """How much of an effect's damage goes to one recipient."""
    item = resolution.item
    amount = resolution.amount(effect, effect.amount)
    if not effect.divided:
        return amount
    targets = item.last_targets
    stated = next(target.share for target in targets if target.subject is recipient)
    return stated or (amount and amount // len(targets))


def _deal(resolution: Resolution, source: GameObject, recipient: Subject, amount: int) -> bool:
    dealt = deal_damage(resolution.game, source, recipient, amount, resolution.cause)
    resolution.item.that_much = dealt or resolution.item.that_much
    return dealt > 0


@on_players(fx.Damage)
def _damage_player(resolution: Resolution, effect: fx.Damage, player: Player) -> bool:
    amount = _share(resolution, effect, player)
    if amount is None:
        amount = resolution.game.choose(HowMuchLife(player, resolution.item.source))
    return _deal(resolution, resolution.item.source, player, amount)


@on_objects(fx.Damage)
def _damage_permanent(resolution: Resolution, effect: fx.Damage, permanent: GameObject) -> None:
    game = resolution.game
    if not permanent.is_permanent:
        return
    amount = _share(resolution, effect, permanent)
    if amount is not None:
        _deal(resolution, resolution.item.source, permanent, amount)
    elif game.choose(IsLethal(permanent, is_aimed=effect.who is not Who.EACH)):
        destroy(game, permanent, STATE_BASED)


@on_objects(fx.Choose)
def _choose(resolution: Resolution, effect: fx.Choose, obj: GameObject) -> bool:
    item = resolution.item
    is_the_other_fighter = item.fighter is not None and item.effects[item.done :][:1] == (fx.Fight(who=Who.IT),)
    if (obj.is_permanent or obj is item.source or effect.who is Who.IT) and not is_the_other_fighter:
        item.fighter = obj
    return obj.is_permanent


@on_objects(fx.Bite)
@on_players(fx.Bite)
def _bite(resolution: Resolution, effect: fx.Bite, recipient: Subject) -> None:
    fighter = resolution.item.fighter
    if fighter and (size := size_of(fighter)):
        _deal(resolution, fighter, recipient, size[0])
    else:
        resolution.game.apply(events.Unfollowed(stakes_of(effect), events.Unknown.SIZE))


@on_objects(fx.Fight)
def _fight(resolution: Resolution, effect: fx.Fight, creature: GameObject) -> bool:
    fighter = resolution.item.fighter
    if fighter and fighter is not creature:
        fight(resolution.game, fighter, creature, resolution.cause)
    return creature.is_permanent


@on_players(fx.GainLife)
def _gain(resolution: Resolution, effect: fx.GainLife, player: Player) -> bool:
    amount = resolution.amount(effect, effect.amount) or 0
    if amount > 0:
        gain_life(resolution.game, player, amount, resolution.cause)
    return amount > 0


@on_players(fx.LoseLife, fx.PayLife)
def _lose(resolution: Resolution, effect: fx.LoseLife | fx.PayLife, player: Player) -> bool:
    amount = resolution.amount(effect, effect.amount)
    if amount is None and player is not resolution.item.controller:
        amount = resolution.game.choose(HowMuchLife(player, resolution.item.source))
    if amount is None or amount <= 0:
        return False
    resolution.game.apply(events.ChangeLife(player, -amount, resolution.cause))
    item = resolution.item
    if effect.who is Who.PLAYERS and player is not resolution.game.active:  # "that much" is what both have lost
        amount += item.that_much or 0
    item.that_much = amount
    return True


@on_players(fx.SetLife)
def _set_life(resolution: Resolution, effect: fx.SetLife, player: Player) -> None:
    total = resolution.amount(effect, effect.amount)
    if total and total != player.life:
        resolution.game.apply(events.ChangeLife(player, total - player.life, resolution.cause))


@on_players(fx.ExchangeLife)
def _exchange_life(resolution: Resolution, effect: fx.ExchangeLife, player: Player) -> None:
    game = resolution.game
    other = game.opponent(player)
    if difference := other.life - player.life:
        game.apply(events.ChangeLife(player, difference, resolution.cause))
        game.apply(events.ChangeLife(other, -difference, resolution.cause))


@on_objects(fx.Prevent)
@on_players(fx.Prevent)
def _prevent(resolution: Resolution, effect: fx.Prevent, subject: Subject) -> None:
    amount = limits.NUMBER if effect.amount is Value.ALL else resolution.amount(effect, effect.amount)
    resolution.game.apply(events.Shield(subject, amount or 0))


@on_objects(fx.ExileIfItDies)
def _exile_if_it_dies(resolution: Resolution, effect: fx.ExileIfItDies, permanent: GameObject) -> None:
    game = resolution.game
    game.apply(events.Modify(Modifier.EXILED_IF_IT_DIES, permanent, game.turn))
