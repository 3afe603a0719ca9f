"""Objects that leave the battlefield or a graveyard, or come back."""

from ....cards import effects as fx
from ....cards.terms import Duration, InLibrary, Value, Who, Zone
from ...state import events
from ...state.causes import Agent
from ...state.objects import Bonus, GameObject, Player
from ..characteristics import add_bonus
from ..entering import enter
from ..leaving import destroy, link, move, put, sacrifice
from ..library import new_card
from ..questions import HowManyFound, WhichObjects
from .ongoing import last_turn_of
from .resolution import Resolution, on_objects, on_players
from .spells import take_off_stack
from .subjects import take_linked

_OTHER_COPIES = 3


def _is_conditional(effect: fx.Effect) -> bool:
    """Whether the text may well leave the object where it is. What it does to itself often hangs on an "if"."""
    return effect.when is not None or effect.optional or effect.who is Who.SELF


@on_objects(fx.Destroy)
def _destroy(resolution: Resolution, effect: fx.Destroy, permanent: GameObject) -> bool:
    return destroy(resolution.game, permanent, resolution.cause, _is_conditional(effect), effect.regenerable)


def _send(resolution: Resolution, effect: fx.Effect, going: events.Move) -> bool:
    """Make a move that an effect asks for, from wherever the object is."""
    obj = going.obj
    if obj is resolution.item.obj:
        resolution.item.send_to(going.zone)
        return True
    if obj.zone in (going.zone, Zone.LIBRARY):
        return False
    if obj.zone is Zone.STACK:
        return take_off_stack(resolution.game, obj, going.zone, resolution.cause)
    going.is_conditional = _is_conditional(effect)
    return move(resolution.game, going)


@on_objects(fx.Bounce, fx.Regrow)
def _return_to_hand(resolution: Resolution, effect: fx.Effect, obj: GameObject) -> bool:
    return _send(resolution, effect, events.Move(obj, Zone.HAND, resolution.cause))


@on_objects(fx.Tuck)
def _tuck(resolution: Resolution, effect: fx.Tuck, obj: GameObject) -> bool:
    has_moved = _send(resolution, effect, events.Move(obj, Zone.LIBRARY, resolution.cause, place=effect.place))
    if obj.zone is Zone.LIBRARY and effect.place is InLibrary.SHUFFLED:
        resolution.game.apply(events.Shuffle(obj.owner, resolution.cause))
    return has_moved


@on_objects(fx.Exile)
def _exile(resolution: Resolution, effect: fx.Exile, obj: GameObject) -> bool:
    game = resolution.game
    source = resolution.item.source
    is_held = effect.duration is Duration.WHILE_SOURCE_STAYS
    if is_held and not source.is_permanent:
        return False
    if not _send(resolution, effect, events.Move(obj, Zone.EXILE, resolution.cause, holder=source)):
        return False
    link(game, source, obj, Zone.BATTLEFIELD if is_held else None)
    if effect.playable:
        game.apply(events.AllowPlay(obj, obj.owner, last_turn_of(game, effect.playable, obj.owner)))
    return True


@on_objects(fx.Bury)
def _bury(resolution: Resolution, effect: fx.Bury, obj: GameObject) -> bool:
    return _send(resolution, effect, events.Move(obj, Zone.GRAVEYARD, resolution.cause))


@on_objects(fx.Sacrifice)
def _sacrifice(resolution: Resolution, effect: fx.Sacrifice, permanent: GameObject) -> bool:
    return sacrifice(
        resolution.game, permanent, resolution.cause, is_conditional=resolution.cause.agent is not Agent.COST
    )


@on_players(fx.Sacrifice)
def _sacrifice_some(resolution: Resolution, effect: fx.Sacrifice, player: Player) -> bool:
    game = resolution.game
    item = resolution.item
    fitting = resolution.scope.fitting(Zone.BATTLEFIELD, effect.what)
    candidates = [permanent for permanent in fitting if permanent.controller is player]
    count = len(candidates) if effect.count is Value.ALL else resolution.scope.amount(effect.count)
    if count is not None:
        count = max(count, 0)
    chosen = game.choose(WhichObjects(candidates, count, effect, item))
    item.how_many = item.that_much = len(chosen)
    item.it = chosen or item.it
    for permanent in chosen:
        sacrifice(game, permanent, resolution.cause)
    return bool(chosen)


@on_objects(fx.Blink)
def _blink(resolution: Resolution, effect: fx.Blink, obj: GameObject) -> bool:
    if obj is resolution.item.obj:  # a spell that becomes a permanent by way of exile
        put(resolution.game, obj, Zone.EXILE, resolution.cause)
    elif obj.is_permanent:
        _send(resolution, effect, events.Move(obj, Zone.EXILE, resolution.cause))
    return obj.zone is Zone.EXILE and _come_back(resolution, effect, obj)


@on_objects(fx.Reanimate, fx.ReturnExiled)
def _come_back(resolution: Resolution, effect: fx.Return, card: GameObject) -> bool:
    game = resolution.game
    item = resolution.item
    if card.zone not in (Zone.EXILE, Zone.GRAVEYARD):
        return False
    player = item.controller if effect.to_you else card.owner
    face = card.card.faces[-1] if card.card and effect.transformed else None
    enter(game, card, resolution.cause, player, face, effect.tapped)
    if not card.is_permanent:
        return False
    if effect.attacking and game.combat:
        game.apply(events.JoinAttack(card, game.opponent(player)))
    if item.ability.name == "unearth":
        add_bonus(
            game, card, Bonus(traits=frozenset({fx.EXILED_ON_LEAVING, "haste"})), resolution.cause, is_lasting=True
        )
    if card is item.source:
        item.source_moves = card.moves
    elif isinstance(effect, fx.Reanimate):
        link(game, item.source, card)
    return True


@on_players(fx.Blink, fx.Reanimate, fx.ReturnExiled)
def _give_back(resolution: Resolution, effect: fx.Return, player: Player) -> bool:
    cards = [card for card in take_linked(resolution.game, resolution.item.source) if card.zone is Zone.EXILE]
    for card in cards:
        put(resolution.game, card, Zone.HAND, resolution.cause)
    return bool(cards)


@on_players(fx.ExileNamesakes)
def _exile_namesakes(resolution: Resolution, effect: fx.ExileNamesakes, player: Player) -> None:
    game = resolution.game
    item = resolution.item
    if not item.it:
        game.apply(events.Unfollowed((fx.Stake.LIBRARY,)))
        return
    first = item.it[0]
    for zone in (Zone.GRAVEYARD, Zone.HAND, Zone.LIBRARY):
        for card in list(first.owner.zones[zone]):
            if card.card and card.card is first.card:
                move(game, events.Move(card, Zone.EXILE, resolution.cause, is_conditional=True))
    game.apply(events.Unfollowed((fx.Stake.LIBRARY, fx.Stake.HAND), events.Unknown.AMOUNT))
    if first.card:
        found = game.choose(HowManyFound(item, first.owner, None, Zone.EXILE))
        for _ in range(min(found, _OTHER_COPIES, first.owner.library_size)):
            put(game, new_card(game, first.owner, Zone.LIBRARY, (first.card, first.face)), Zone.EXILE, resolution.cause)


@on_players(fx.EmptyGraveyard)
def _empty_graveyard(resolution: Resolution, effect: fx.EmptyGraveyard, player: Player) -> None:
    for card in list(player.zones[Zone.GRAVEYARD]):
        going = events.Move(card, Zone.EXILE, resolution.cause, is_conditional=True)
        if isinstance(effect.to, InLibrary):
            going.zone = Zone.LIBRARY
            going.place = effect.to
            going.depth = 0
        move(resolution.game, going)
    if effect.to is InLibrary.SHUFFLED:
        resolution.game.apply(events.Shuffle(player, resolution.cause))
