"""Mana, and what is done to spells."""

from ....cards import effects as fx
from ....cards.mana_costs import read_mana_cost
from ....cards.terms import Zone
from ...state import events
from ...state.causes import Cause
from ...state.game import GameState
from ...state.objects import GameObject, Kind, Player, new_object
from ...state.stack import StackItem, Target
from ..costs import Price, pay_mana
from ..leaving import put
from ..mana import added_mana
from .resolution import Resolution, on_objects, on_players

_MOST_COPIES = 200


def waiting_item(game: GameState, obj: GameObject) -> StackItem | None:
    """The spell or ability that an object is, if it has not begun to resolve."""
    return next((item for item in reversed(game.stack) if item.obj is obj), None)


def take_off_stack(game: GameState, obj: GameObject, zone: Zone, cause: Cause) -> bool:
    """Remove a spell or ability before it resolves. Return whether that has happened."""
    item = waiting_item(game, obj)
    if item is None:
        return False
    if obj.kind is not Kind.CARD:
        return game.apply(events.Cease(obj, cause))
    return put(game, obj, Zone.EXILE if item.is_flashed_back else zone, cause)


def counter(game: GameState, obj: GameObject, zone: Zone, cause: Cause) -> bool:
    item = waiting_item(game, obj)
    if item is None or not game.apply(events.Countered(item, cause)):
        return False
    return take_off_stack(game, obj, zone, cause)


@on_objects(fx.Counter)
def _counter(resolution: Resolution, effect: fx.Counter, obj: GameObject) -> bool:
    return counter(resolution.game, obj, effect.to, resolution.cause)


def _copy_spell(resolution: Resolution, original: StackItem) -> StackItem:
    controller = resolution.item.controller
    card = original.obj.card
    copy = new_object(Kind.COPY, controller, (card, original.face) if card else None)
    item = StackItem(copy, copy, controller, original.face, original.ability, original.effects)
    item.named_costs = original.named_costs
    item.x = original.x
    item.left_to_caller = original.left_to_caller
    item.targets = original.targets
    item.original = original
    resolution.game.apply(events.CopySpell(item, original.obj, resolution.cause))
    return item


@on_players(fx.Storm, fx.Replicate)
def _copy_itself(resolution: Resolution, effect: fx.Storm | fx.Replicate, player: Player) -> None:
    spells = resolution.game.spells
    places = [place for place, spell in enumerate(spells) if spell.obj is resolution.item.source]
    if not places:
        return
    original = spells[places[-1]]
    count = places[-1]
    if isinstance(effect, fx.Replicate):
        count = original.repeats
    elif isinstance(effect.count, int):
        count = effect.count
    for _ in range(min(count, _MOST_COPIES)):
        _copy_spell(resolution, original)


@on_objects(fx.CopySpell)
def _copy(resolution: Resolution, effect: fx.CopySpell, obj: GameObject) -> bool:
    """Copy an instant or sorcery. A copied permanent spell becomes a token, which is the caller's to make."""
    item = resolution.item
    original = waiting_item(resolution.game, obj)
    if original is None or not original.is_spell or original.face.types or item.original:
        return False
    copy = _copy_spell(resolution, original)
    is_aimed_at_copier = any(target.subject is item.controller for target in original.targets)
    if is_aimed_at_copier and item.controller is not original.controller:  # they will have turned it on its caster
        copy.targets = (Target.at(original.controller),)
        resolution.game.apply(events.Unfollowed((fx.Stake.LIFE,)))
    return True


@on_players(fx.Delay)
def _delay(resolution: Resolution, effect: fx.Delay, player: Player) -> None:
    """The source remembers what "it" will mean when the trigger goes off."""
    game = resolution.game
    item = resolution.item
    game.apply(events.DelayTrigger())
    if item.it and item.source not in game.jailers:
        game.apply(events.Link(item.source, item.it))


@on_players(fx.AddMana)
def _add_mana(resolution: Resolution, effect: fx.AddMana, player: Player) -> None:
    resolution.game.apply(events.SetPool(player, player.pool + added_mana(effect, resolution.scope)))


@on_players(fx.PayMana)
def _pay(resolution: Resolution, effect: fx.PayMana, player: Player) -> None:
    pay_mana(resolution.game, player, Price(read_mana_cost(effect.cost)), resolution.item)
