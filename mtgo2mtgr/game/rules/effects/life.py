"""Damage and life."""

from .... import limits
from ....cards import effects as fx
from ....cards.terms import Value, Who
from ...state import events
from ...state.causes import STATE_BASED
from ...state.game import FOR_EVER, Modifier
from ...state.objects import GameObject, Player, Subject
from ..characteristics import size_of
from ..damage import deal_damage, fight, gain_life
from ..leaving import destroy
from ..questions import HowMuchLife, IsLethal
from .resolution import Resolution, on_objects, on_players


def _share(resolution: Resolution, effect: fx.Damage, recipient: Subject) -> int | None:
    """How much of an effect's damage goes to one recipient."""
    amount = resolution.amount(effect, effect.amount, recipient if isinstance(recipient, Player) else None)
    if not effect.divided:
        return amount
    targets = resolution.item.last_targets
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
    if effect.exiles:
        game.apply(events.Modify(Modifier.EXILED_IF_IT_DIES, permanent, game.turn))
    amount = _share(resolution, effect, permanent)
    if amount is not None:
        _deal(resolution, resolution.item.source, permanent, amount)
    elif game.choose(IsLethal(permanent, is_aimed=effect.who is not Who.EACH)):
        destroy(game, permanent, STATE_BASED)


@on_objects(fx.Choose)
def _choose(resolution: Resolution, effect: fx.Choose, obj: GameObject) -> bool:
    if obj.is_permanent or obj is resolution.item.source:
        resolution.item.fighter = obj
    return obj.is_permanent


@on_objects(fx.Bite)
@on_players(fx.Bite)
def _bite(resolution: Resolution, effect: fx.Bite, recipient: Subject) -> None:
    fighter = resolution.item.fighter
    if fighter and (size := size_of(fighter)):
        _deal(resolution, fighter, recipient, size[0])


@on_objects(fx.Fight)
def _fight(resolution: Resolution, effect: fx.Fight, creature: GameObject) -> bool:
    if resolution.item.fighter:
        fight(resolution.game, resolution.item.fighter, creature, resolution.cause)
    return creature.is_permanent


@on_players(fx.GainLife)
def _gain(resolution: Resolution, effect: fx.GainLife, player: Player) -> bool:
    amount = resolution.amount(effect, effect.amount, player) or 0
    if amount > 0:
        gain_life(resolution.game, player, amount, resolution.cause)
    return amount > 0


@on_players(fx.LoseLife, fx.PayLife)
def _lose(resolution: Resolution, effect: fx.LoseLife | fx.PayLife, player: Player) -> bool:
    amount = resolution.amount(effect, effect.amount, player)
    if isinstance(effect, fx.LoseLife) and effect.half:
        amount = (player.life + 1) // 2
    if amount is None and player is not resolution.item.controller:
        amount = resolution.game.choose(HowMuchLife(player, resolution.item.source))
    if amount is None or amount <= 0:
        return False
    resolution.game.apply(events.ChangeLife(player, -amount, resolution.cause))
    resolution.item.that_much = amount
    return True


@on_players(fx.SetLife)
def _set_life(resolution: Resolution, effect: fx.SetLife, player: Player) -> None:
    if total := resolution.amount(effect, effect.amount):
        resolution.game.apply(events.ChangeLife(player, total - player.life, resolution.cause))


@on_players(fx.Fog)
def _fog(resolution: Resolution, effect: fx.Fog, player: Player) -> None:
    resolution.game.apply(events.Modify(Modifier.FOG, None, resolution.game.turn))


@on_objects(fx.Prevent)
@on_players(fx.Prevent)
def _prevent(resolution: Resolution, effect: fx.Prevent, subject: Subject) -> None:
    game = resolution.game
    if effect.by_it:
        game.apply(events.Modify(Modifier.DEALS_NO_DAMAGE, subject, game.turn))
    elif effect.amount is Value.ALL:
        game.apply(events.Shield(subject, limits.NUMBER))
    else:
        game.apply(events.Shield(subject, resolution.amount(effect, effect.amount) or 0))


@on_players(fx.ChangeLifeGain)
def _bar_life_gain(resolution: Resolution, effect: fx.ChangeLifeGain, player: Player) -> None:
    game = resolution.game
    if effect.this_turn:
        game.apply(events.Modify(Modifier.GAINS_NO_LIFE, player, game.turn))
    elif any(target.subject is player for target in resolution.item.targets):
        game.apply(events.Modify(Modifier.GAINS_NO_LIFE, player, FOR_EVER))


@on_players(fx.Pump)
def _protect(resolution: Resolution, effect: fx.Pump, player: Player) -> None:
    """Protect a player until their next turn."""
    game = resolution.game
    if "protection from everything" in effect.keywords:
        last_turn = game.turn + 1 if game.active is player else game.turn
        game.apply(events.Modify(Modifier.PROTECTED, player, last_turn))
