"""Permanents that enter the battlefield, or take on another face there."""

from ...cards import effects as fx
from ...cards.model import Face
from ...cards.stakes import stakes_of
from ...cards.terms import Who, Zone
from ..state import events
from ..state.causes import BY_RULE, Agent, Cause, Rule, act_of, effect_of
from ..state.game import GameState
from ..state.objects import Bonus, GameObject, Player
from ..state.stack import StackItem
from .characteristics import add_bonus, refresh
from .leaving import put
from .permanents import add_counters, tap
from .questions import PaysToUntap
from .replacement import counters_put
from .scope import Scope, in_force


def enter(
    game: GameState,
    obj: GameObject,
    cause: Cause | None,
    player: Player,
    face: Face | None = None,
    is_tapped: bool = False,
    spell: StackItem | None = None,
    pays_life: bool | None = None,
) -> None:
    """Put an object onto the battlefield under a player's control. With no cause, it is a land that is played.

    `pays_life` settles beforehand whether the player pays for a land to enter untapped.
    """
    face = face or obj.face
    has_own_text = bool(face.statics) and not _is_silenced_on_entering(game, obj, face)
    entry = events.Enter(obj, cause, face, is_tapped or (has_own_text and face.always_enters_tapped))
    if spell:
        _note_how_it_was_cast(entry, spell)
    life = 0
    if game.with_statics and not entry.is_tapped:
        entry.is_tapped = _any_applies(game, fx.EntersTapped, obj, player, face)
    if has_own_text and not entry.is_tapped:
        is_tapped, life = _how_it_enters(Scope(game, player, obj), face, pays_life)
    if (is_tapped or entry.is_tapped or life) and _any_applies(game, fx.EntersUntapped, obj, player, face):
        is_tapped = entry.is_tapped = False
        life = 0
    if not obj.exists or (cause and _is_kept_out(game, obj, player, face, cause)) or not game.apply(entry):
        return
    if obj.controller is not player:
        game.apply(events.GainControl(obj, player, cause or act_of(player)))
    if is_tapped:
        tap(game, obj, effect_of(obj))
    if life:
        game.apply(events.ChangeLife(player, -life, effect_of(obj)))
    settle_in(game, obj, spell)


def _note_how_it_was_cast(entry: events.Enter, spell: StackItem) -> None:
    entry.named_costs = spell.named_costs
    entry.x = spell.x or 0
    entry.repeats = spell.repeats


def _as_it_will_be(obj: GameObject, player: Player, face: Face) -> GameObject:
    """A stand-in for an object that is about to enter, for testing it against filters."""
    return GameObject(obj.kind, player, player, face=face, traits=face.traits)


def _is_kept_out(game: GameState, card: GameObject, player: Player, face: Face, cause: Cause) -> bool:
    """Whether a static ability stops a card from entering that was not cast. What the log shows is never stopped."""
    if card.zone is Zone.STACK or cause.is_certain or cause.agent is Agent.UNKNOWN:
        return False
    if _any_applies(game, fx.ExileInsteadOfEntering, card, player, face):
        return card.zone is Zone.EXILE or put(game, card, Zone.EXILE, cause)
    return card.zone in (Zone.GRAVEYARD, Zone.LIBRARY) and _any_applies(game, fx.CannotEnter, card, player, face)


def _any_applies(game: GameState, kind: type[fx.Static], obj: GameObject, player: Player, face: Face) -> bool:
    """Whether a static ability of some kind is about an object that is about to enter."""
    for scope, effect in in_force(game, kind):
        if effect.who is Who.EACH and scope.fits(_as_it_will_be(obj, player, face), effect.what):
            return True
    return False


def _is_silenced_on_entering(game: GameState, obj: GameObject, face: Face) -> bool:
    """Whether a land enters without its abilities, as under Blood Moon."""
    if not game.with_statics or "land" not in face.types:
        return False
    model = _as_it_will_be(obj, obj.owner, face)
    for scope, effect in in_force(game, fx.Boost):
        if fx.NO_ABILITIES in effect.keywords and effect.what.card_types and scope.fits(model, effect.what):
            return True
    return False


def _how_it_enters(scope: Scope, face: Face, pays_life: bool | None) -> tuple[bool, int]:
    """Whether a permanent enters tapped, and the life that is paid so that it does not."""
    for effect in face.statics:
        if isinstance(effect, fx.EntersTapped) and effect.who is Who.SELF:
            return bool(scope.holds(effect.when)), 0
        if isinstance(effect, fx.EntersTappedUnlessPaid):
            if pays_life is None:
                pays_life = scope.game.choose(PaysToUntap(scope.you, face, effect.life))
            return (False, effect.life) if pays_life else (True, 0)
    return False, 0


def settle_in(game: GameState, permanent: GameObject, spell: StackItem | None = None) -> None:
    """Give a permanent that has just arrived, or has a new face, the counters and the shape that it starts with."""
    face = permanent.face
    if not permanent.is_permanent:
        return
    if spell and spell.named_costs:
        _shape_by_cost(game, permanent, spell.named_costs)
    if face.loyalty or face.statics:
        _add_own_counters(game, permanent, face, spell)
    for scope, addition in in_force(game, fx.EntersWithCounters):
        is_another = addition.who is not Who.SELF and scope.source is not permanent
        if is_another and permanent.status.turn == game.turn and scope.fits(permanent, addition.what):
            _enter_with_counters(scope, addition, permanent)
    for unread in face.unread:
        game.apply(events.Unfollowed(unread.stakes, events.Unknown.STATIC_ABILITY))
    if face.toughness == 0:
        refresh(game, permanent, effect_of(permanent))


def _add_own_counters(game: GameState, permanent: GameObject, face: Face, spell: StackItem | None) -> None:
    """Put on a permanent the counters that its own card has it enter with."""
    if face.loyalty:
        name = "defense" if "battle" in face.types else "loyalty"
        change = face.loyalty - permanent.counters.get(name, 0)
        add_counters(game, permanent, name, change, effect_of(permanent, is_certain=True), is_automatic=True)
    for effect in face.statics:
        if isinstance(effect, fx.EntersWithCounters) and effect.who is Who.SELF:
            _enter_with_counters(Scope(game, permanent.controller, permanent, spell), effect, permanent)
        elif isinstance(effect, fx.Saga):
            add_counters(game, permanent, "lore", 1, BY_RULE[Rule.LORE], is_automatic=True)


def _shape_by_cost(game: GameState, permanent: GameObject, named_costs: tuple[str, ...]) -> None:
    cause = effect_of(permanent, is_certain=True)
    if "impending" in named_costs:
        add_bonus(game, permanent, Bonus(traits=frozenset({fx.NOT_A_CREATURE})), cause, is_lasting=True)
    if "prototype" in named_costs and (prototype := permanent.face.static(fx.Prototype)):
        add_bonus(game, permanent, Bonus(base=prototype.size), cause, is_lasting=True)


def _enter_with_counters(scope: Scope, effect: fx.EntersWithCounters, permanent: GameObject) -> None:
    applies = scope.holds(effect.when)
    count = scope.amount(effect.amount)
    if applies is None or (applies and count is None):
        scope.game.apply(events.Unfollowed(stakes_of(effect), events.Unknown.AMOUNT))
    elif applies and count:
        count = counters_put(scope.game, permanent, effect.counter, count)
        add_counters(scope.game, permanent, effect.counter, count, effect_of(scope.source), is_automatic=True)


def add_lore(game: GameState, saga: GameObject) -> None:
    add_counters(game, saga, "lore", 1, BY_RULE[Rule.LORE])


def transform(game: GameState, permanent: GameObject, cause: Cause) -> None:
    card = permanent.card
    if not permanent.is_permanent or card is None or len(card.faces) != 2:
        return
    front, back = card.faces
    if game.apply(events.Transform(permanent, back if permanent.face is front else front, cause)):
        refresh(game, permanent, cause)
        settle_in(game, permanent)


def become_copy(game: GameState, permanent: GameObject, original: GameObject, cause: Cause) -> None:
    if not (permanent.is_permanent and permanent.card and original.card and original.exists):
        return
    if game.apply(events.BecomeCopy(permanent, original, (original.card, original.face), cause)):
        refresh(game, permanent, cause)
        settle_in(game, permanent)
