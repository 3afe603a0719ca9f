"""Works out whom or what an effect is done to."""

from ....cards import effects as fx
from ....cards.model import DELAYED_TRIGGER, Occasion
from ....cards.stakes import stakes_of
from ....cards.terms import TARGETED, Relation, Who, Zone
from ...state import events
from ...state.game import GameState
from ...state.objects import GameObject, Kind, Player, Subject
from ...state.stack import StackItem, Target
from ..questions import WhichObjects
from ..scope import Scope
from .resolution import Resolution

_FOLLOW_THEIR_SOURCE = (fx.ReturnExiled, fx.Tuck, fx.Bounce, fx.Reanimate, fx.Choose, fx.CopySpell)
"""These effects find their own source in the zone that it has gone to."""
_FOR_A_PERMANENT = ("dash", "warp", "blitz")
"""These keywords trigger even if their permanent has left, and then do nothing."""
_OTHERS = frozenset({Relation.THEIRS, Relation.THAT_PLAYERS, Relation.TARGET_PLAYERS})
_AT_A_PLAYER = fx.Choose(who=Who.TARGET, what=fx.A_PLAYER)
_DONE_TO_PLAYERS = (fx.PlayerEffect, fx.Sacrifice, fx.ChangeLifeGain, fx.ChangeCost, fx.CannotLose)
_USE_LINKED = (fx.ReturnExiled, fx.Sacrifice, fx.Exile, fx.Bounce)
_YOU = Who.YOU


def subjects_of(resolution: Resolution, effect: fx.Effect, may_ask: bool = True) -> list[Subject]:
    """Find an effect's subjects, use up its targets, and note what a later "it" or "that player" will mean."""
    game = resolution.game
    item = resolution.item
    who = effect.who
    item.earlier_it = item.it
    if who is _YOU:
        return [item.controller]
    if who is Who.CONTROLLER:
        has_no_target = not item.targets and any(each.who in TARGETED for each in item.effects)
        return [] if has_no_target else [_controller(game, item)]
    found: list[Subject]
    if who in TARGETED:
        found = _take_targets(item, effect)
    elif who is Who.OPPONENT:
        found = [game.opponent(item.controller)]
    elif who is Who.PLAYERS:
        found = [game.active, game.opponent(game.active)]
    elif who is Who.THAT_PLAYER:
        found = [resolution.scope.that_player()]
    else:
        found = list(_objects(resolution, effect, may_ask))
    that_player = item.that_player
    _remember(item, found)
    if who is Who.SELF and that_player:  # "sacrifice it" does not change who "that player" is
        item.that_player = that_player
    return found


def _remember(item: StackItem, found: list[Subject]) -> None:
    if not found:
        return
    first = found[0]
    if isinstance(first, Player):
        item.that_player = first
    else:
        item.that_player = first.controller
        item.it = tuple(subject for subject in found if isinstance(subject, GameObject))


def _caster(game: GameState, item: StackItem) -> Player | None:
    """The player whose spell set off a trigger."""
    if Occasion.CAST in item.ability.occasions and game.spells:
        return game.spells[-1].controller
    return None


def _controller(game: GameState, item: StackItem) -> Player:
    is_of_a_dealer = item.ability.about and Occasion.DAMAGE in item.ability.occasions and item.done == 1
    if is_of_a_dealer and item.it:  # "that player" is the one who was hit
        return item.it[0].controller
    if item.that_player:
        return item.that_player
    if host := item.source.status.host:
        return host.controller
    return _caster(game, item) or item.controller


def _take_targets(item: StackItem, effect: fx.Effect) -> list[Subject]:
    targets = [
        target for target in item.targets if target not in item.used_targets and _may_aim_at(effect, target.subject)
    ]
    if effect.who is Who.TARGET:
        targets = targets[:1] or _named_once(item, effect)
    item.last_targets = tuple(targets)
    item.used_targets += item.last_targets
    return [target.subject for target in targets if target.is_there()]


def _named_once(item: StackItem, effect: fx.Effect) -> list[Target]:
    """A log may name a target only once though it was chosen for several modes, or for the same effect again."""
    is_repeated = item.done > 1 and item.effects[item.done - 2] == effect
    if effect.optional or not (is_repeated or isinstance(effect, fx.PlayerEffect)):
        return []
    return [target for target in item.used_targets if _may_aim_at(effect, target.subject)][-1:]


def _may_aim_at(effect: fx.Effect, subject: Subject) -> bool:
    what = effect.what
    if isinstance(effect, _DONE_TO_PLAYERS) or what.only_players:
        return isinstance(subject, Player)
    return what.allows_players or isinstance(subject, GameObject)


def _objects(resolution: Resolution, effect: fx.Effect, may_ask: bool) -> list[GameObject]:
    source = resolution.item.source
    if effect.who is Who.SELF:
        return [source] if _reaches_its_source(resolution.item, effect) else []
    if effect.who is Who.ATTACHED:
        return [source.status.host] if source.status.host else []
    if effect.who in (Who.IT, Who.NOBODY):
        return _it(resolution.game, resolution.item, effect)
    return _described(resolution, effect, may_ask)


def _reaches_its_source(item: StackItem, effect: fx.Effect) -> bool:
    """A source that has changed zones since is a new object, which most effects do not find."""
    if item.ability.name in _FOR_A_PERMANENT:
        return item.source.is_permanent
    return item.source.moves == item.source_moves or isinstance(effect, _FOLLOW_THEIR_SOURCE)


def _described(resolution: Resolution, effect: fx.Effect, may_ask: bool) -> list[GameObject]:
    """The objects that fit an effect's description: all of them, or those that are chosen."""
    item = resolution.item
    zone = Zone.GRAVEYARD if is_about_a_graveyard(effect) else Zone.BATTLEFIELD
    objects = resolution.scope.fitting(zone, effect.what)
    if Relation.TARGET_PLAYERS in effect.what.terms and not item.that_player:
        _remember(item, _take_targets(item, _AT_A_PLAYER))
    if effect.who is Who.EACH and Relation.UNREAD not in effect.what.terms:
        return objects
    if not may_ask:
        return []
    count = None
    if effect.who is Who.CHOICE:
        count = resolution.scope.amount(effect.count)
        if _OTHERS.isdisjoint(effect.what.terms):
            objects = [obj for obj in objects if _belongs_to(obj, item.controller)]
    return list(resolution.game.choose(WhichObjects(objects, count, effect, item)))


def _belongs_to(obj: GameObject, player: Player) -> bool:
    return (obj.controller if obj.is_permanent else obj.owner) is player


def _it(game: GameState, item: StackItem, effect: fx.Effect) -> list[GameObject]:
    if effect.who is Who.IT and item.it:
        return list(item.it)
    if isinstance(effect, fx.Counter | fx.CopySpell):
        return [other.obj for other in game.stack if other.obj.kind is not Kind.ABILITY][-1:]
    if isinstance(effect, _USE_LINKED) or item.ability.name == DELAYED_TRIGGER:
        return _linked_that_fit(game, item, effect)
    if effect.who is Who.IT and item.targets and not item.used_targets:  # the sentence that named it does nothing
        return [each.subject for each in item.targets if isinstance(each.subject, GameObject) and each.is_there()]
    if effect.who is Who.IT and not item.targets and item.done == 1:
        game.apply(events.Unfollowed(stakes_of(effect)))
    return []


def _linked_that_fit(game: GameState, item: StackItem, effect: fx.Effect) -> list[GameObject]:
    """An effect that takes only some kind of card from among the linked ones leaves the others linked."""
    linked = take_linked(game, item.source)
    if not isinstance(effect, fx.ReturnExiled) or not effect.what.terms:
        return linked
    scope = Scope.of(game, item)
    taken = [card for card in reversed(linked) if scope.fits(card, effect.what)][: scope.amount(effect.count)]
    game.apply(events.Link(item.source, tuple(card for card in linked if card not in taken)))
    return taken


def take_linked(game: GameState, source: GameObject) -> list[GameObject]:
    """The objects that a source has exiled or made. It refers to them this once."""
    linked = list(game.linked.get(source, ()))
    if linked:
        game.apply(events.Link(source, ()))
    return linked


def is_about_a_graveyard(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Exile | fx.Tuck):
        return effect.from_graveyard
    return isinstance(effect, fx.Reanimate | fx.Regrow)
