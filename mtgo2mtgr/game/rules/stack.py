"""Resolves the stack."""

from ...cards.model import FACE_DOWN
from ...cards.terms import Zone
from ..state import events
from ..state.causes import BY_RULE, SURELY_BY_RULE, Cause, Rule, effect_of
from ..state.game import FOR_EVER, GameState
from ..state.objects import GameObject, Kind
from ..state.stack import StackItem
from .attachments import attach
from .effects import run_effects
from .entering import enter
from .leaving import move, put
from .questions import IsPermanentSpell
from .state_based import check_state, end_saga

_LEAVES_AT_END_OF_TURN = frozenset({"warp", "dash", "blitz"})
_BY_RESOLVING = SURELY_BY_RULE[Rule.RESOLUTION]
_STACK = Zone.STACK
_CARD = Kind.CARD


def resolve_top(game: GameState) -> None:
    """Finish the spell or ability that is resolving or, if none is, resolve the top of the stack."""
    if game.resolving is None:
        item = game.stack[-1]
        if item.targets and _has_no_legal_target(item) and fizzle(game, item, BY_RULE[Rule.NO_LEGAL_TARGET]):
            return
        begin_resolving(game)
    finish_resolving(game)


def resolve_all(game: GameState) -> None:
    while game.stack or game.resolving:
        resolve_top(game)


def resolve_through(game: GameState, obj: GameObject) -> None:
    """Resolve the stack down to and including an object."""
    while obj.zone is _STACK and (game.stack or game.resolving):
        resolve_top(game)


def begin_resolving(game: GameState) -> None:
    """Start the top of the stack resolving. For a permanent spell, that is nearly all there is to it."""
    item = game.stack[-1]
    if not game.apply(events.Resolve(item)):
        return
    unread = item.ability.unread
    if item.is_spell and not item.face.types:
        unread = item.face.spell.unread or item.face.unread
    for text in unread:
        game.apply(events.Unfollowed(text.stakes))
    if item.face.types and item.obj.kind is _CARD:
        _become_permanent(game, item)


def finish_resolving(game: GameState) -> None:
    """Carry out the rest of what is resolving, if anything is, and put it away."""
    item = game.resolving
    if item is None:
        return
    run_effects(game, item, len(item.effects))
    game.apply(events.FinishResolving())
    if item.obj.zone is _STACK and item.obj.kind is _CARD:
        _put_away(game, item)
    elif item.obj.zone is _STACK:
        game.apply(events.Cease(item.obj, _BY_RESOLVING))
    if item.ability.name == "madness" and item.source.zone is Zone.EXILE:  # it was not cast
        put(game, item.source, Zone.GRAVEYARD, effect_of(item.obj))
    if "saga" in item.source.traits and not any(other.source is item.source for other in game.stack):
        end_saga(game, item.source)
    check_state(game)


def _has_no_legal_target(item: StackItem) -> bool:
    """Whether each of its targets has left, or has gained hexproof since it was chosen."""
    if item.is_spell and item.face.types:
        return False
    for target in item.targets:
        subject = target.subject
        if not isinstance(subject, GameObject):
            return False
        is_shielded = subject.controller is not item.controller and "hexproof" in subject.status.this_turn.traits
        if target.is_there() and not is_shielded:
            return False
    return True


def _become_permanent(game: GameState, item: StackItem) -> None:
    card = item.obj
    host = item.targets[0] if item.targets else None
    if card.is_hidden:
        enter(game, card, _BY_RESOLVING, item.controller, FACE_DOWN)
        return
    is_no_permanent = card.face.types == "?" and not game.choose(IsPermanentSpell(item))
    has_lost_its_host = "aura" in card.traits and host is not None and not host.is_there()
    if is_no_permanent or has_lost_its_host:
        burial = events.Move(card, Zone.GRAVEYARD, BY_RULE[Rule.RESOLUTION], is_conditional=True)
        if move(game, burial):
            return
    sneaks = "sneak" in item.named_costs
    enter(game, card, _BY_RESOLVING, item.controller, card.face, sneaks, item)
    if sneaks and game.combat and card.is_creature:
        game.apply(events.JoinAttack(card, game.opponent(item.controller)))
    if host and isinstance(host.subject, GameObject) and host.is_there():
        _take_host(game, item, host.subject)
    if not _LEAVES_AT_END_OF_TURN.isdisjoint(item.named_costs):
        game.apply(events.DelayTrigger())


def _take_host(game: GameState, aura: StackItem, host: GameObject) -> None:
    if "aura" not in aura.obj.traits and "bestow" not in aura.named_costs:
        return
    if host.zone is Zone.GRAVEYARD:
        enter(game, host, effect_of(aura.obj), aura.controller)
    attach(game, aura.obj, host, _BY_RESOLVING)


def _put_away(game: GameState, spell: StackItem) -> None:
    card = spell.obj
    zone = spell.destination
    cause = _BY_RESOLVING
    is_adventure = "adventure" in card.traits
    if spell.is_flashed_back and not is_adventure:
        zone = Zone.EXILE
        if card.card and len(card.card.faces) > 1:  # or the format would take a second half for an adventure
            cause = effect_of(card, is_certain=True)
    elif is_adventure:
        zone = Zone.EXILE
    elif "omen" in card.traits:
        zone = Zone.LIBRARY
    elif zone is Zone.GRAVEYARD and "buyback" in spell.named_costs:
        zone = Zone.HAND
    put(game, card, zone, cause)
    if is_adventure:
        game.apply(events.AllowPlay(card, spell.controller, FOR_EVER))
    if zone is Zone.LIBRARY:
        game.apply(events.Shuffle(card.owner, effect_of(card, is_certain=True)))


def fizzle(game: GameState, item: StackItem, cause: Cause) -> bool:
    """Take the top of the stack off it, having done nothing. Return whether that has happened."""
    if not game.apply(events.Fizzle(item, cause)):
        return False
    if item.obj.kind is _CARD:
        put(game, item.obj, Zone.EXILE if item.is_flashed_back else Zone.GRAVEYARD, cause)
    if item.obj.zone is _STACK:
        game.apply(events.Cease(item.obj, cause))
    return True
