"""State-based actions (CR 704)."""

from functools import lru_cache

from ...cards import effects as fx
from ...cards.model import Face
from ...cards.terms import Count, Duration, Relation, Who, Zone
from ..state import events
from ..state.causes import BY_RULE, STATE_BASED, UNEXPLAINED, Rule, effect_of
from ..state.game import GameState
from ..state.objects import Bonus, GameObject
from ..state.stack import StackItem
from .attachments import check_attachments
from .boosts import apply_boosts
from .characteristics import UNKNOWN_SIZE, add_bonus
from .entering import enter
from .leaving import destroy, put, sacrifice
from .permanents import add_counters
from .questions import IsLethal, WhichObjects

_CROWDED = 60  # permanents
_MOST_ROUNDS = 8
_IN_COMBAT = frozenset({Relation.ATTACKING, Relation.BLOCKING, Relation.TAPPED})
_LEGEND_RULE = fx.Sacrifice(who=Who.YOU)


def check_state(game: GameState, is_thorough: bool = False) -> None:
    """Apply static effects and then state-based actions, until nothing more changes.

    On a crowded battlefield static effects lag a little unless `is_thorough`, or a long combo turn would be slow.
    """
    for _ in range(_MOST_ROUNDS):
        if game.jailers:
            _release_prisoners(game)
        if game.attachments:
            check_attachments(game)
        if game.ongoing:
            _end_with_their_sources(game)
        if (game.with_statics or game.boosted or game.ongoing) and _are_boosts_due(game, is_thorough):
            apply_boosts(game)
        if not game.unchecked:
            return
        permanents = list(game.unchecked)
        game.apply(events.StateChecked())
        for permanent in permanents:
            if permanent.is_permanent:
                _check(game, permanent)


def _are_boosts_due(game: GameState, is_thorough: bool) -> bool:
    if not is_thorough and (game.changes + game.other_changes) * _CROWDED <= len(game.battlefield):
        return False
    if game.changes and (game.boosted or game.ongoing):
        return True
    for source in game.with_statics:
        if source.face.boosts and (game.changes or (game.other_changes and _looks_further(source.face))):
            return True
    return False


@lru_cache(maxsize=1024)
def _looks_further(face: Face) -> bool:
    """Whether a face's static abilities may depend on more than what is on the battlefield."""
    for boost in face.boosts:
        if boost.when or not _IN_COMBAT.isdisjoint(boost.what.leaves()):
            return True
        for amount in (boost.power, boost.toughness):
            if not isinstance(amount, int) and not (isinstance(amount, Count) and amount.zone is Zone.BATTLEFIELD):
                return True
    return False


def _end_with_their_sources(game: GameState) -> None:
    for ongoing in game.ongoing:
        effect, item, _ = ongoing
        if _has_ended(effect.duration, item):
            game.apply(events.EndOngoing(ongoing))
            if isinstance(effect, fx.GainControl):
                for permanent in item.it:
                    if permanent.is_permanent:
                        game.apply(events.GainControl(permanent, permanent.owner, BY_RULE[Rule.EFFECT_ENDS]))


def _has_ended(duration: Duration, item: StackItem) -> bool:
    has_left = item.source.moves != item.source_moves
    if duration is Duration.WHILE_SOURCE_IS_TAPPED:
        return has_left or not item.source.status.is_tapped
    return duration is Duration.WHILE_SOURCE_STAYS and has_left


def _release_prisoners(game: GameState) -> None:
    """Give back the cards that were exiled until a permanent leaves, once it has."""
    for jailer, (zone, moves) in list(game.jailers.items()):
        if jailer.moves == moves:
            continue
        cards = [card for card in game.linked.get(jailer, ()) if card.zone is Zone.EXILE]
        game.apply(events.Link(jailer, ()))
        for card in cards:
            if zone is Zone.BATTLEFIELD:
                enter(game, card, effect_of(jailer), card.owner)
            else:
                put(game, card, zone, effect_of(jailer))


def _check(game: GameState, permanent: GameObject) -> None:
    counters = permanent.counters
    if "+1/+1" in counters and "-1/-1" in counters:
        pairs = min(counters["+1/+1"], counters["-1/-1"])
        for name in ("+1/+1", "-1/-1"):
            add_counters(game, permanent, name, -pairs, STATE_BASED, is_automatic=True)
    if "creature" in permanent.traits:
        _check_creature(game, permanent)
    elif "planeswalker" in permanent.traits and "loyalty" not in counters and permanent.face.loyalty:
        put(game, permanent, Zone.GRAVEYARD, STATE_BASED)
    if "legendary" in permanent.traits and permanent.is_permanent:
        _apply_legend_rule(game, permanent)


def _check_creature(game: GameState, creature: GameObject) -> None:
    status = creature.status
    if status.size and status.size[1] <= 0:
        if not put(game, creature, Zone.GRAVEYARD, STATE_BASED):  # so its size is not what it seemed
            unknown = Bonus(traits=frozenset({UNKNOWN_SIZE}))
            add_bonus(game, creature, unknown, UNEXPLAINED, is_lasting=status.this_turn.toughness >= 0)
    elif (
        status.is_deathtouched
        or (status.size and status.damage >= status.size[1])
        or (status.damage and not status.size and game.choose(IsLethal(creature, is_aimed=False)))
    ):
        destroy(game, creature, STATE_BASED)


def _apply_legend_rule(game: GameState, legend: GameObject) -> None:
    namesakes = [obj for obj in game.battlefield if obj.face is legend.face and obj.controller is legend.controller]
    if len(namesakes) > 1 and legend.card:
        for loser in game.choose(WhichObjects(namesakes, len(namesakes) - 1, _LEGEND_RULE)):
            put(game, loser, Zone.GRAVEYARD, STATE_BASED)


def end_saga(game: GameState, permanent: GameObject) -> None:
    """Sacrifice a Saga whose last chapter is over."""
    saga = permanent.face.static(fx.Saga)
    if saga and permanent.counters.get("lore", 0) >= saga.chapters:
        sacrifice(game, permanent, STATE_BASED, is_conditional=True)
