"""The turn's steps, and what happens in them without being announced."""

from ...cards import effects as fx
from ...cards.terms import Duration
from ..state import events
from ..state.causes import BY_RULE, SURELY_BY_RULE, Rule, effect_of
from ..state.game import GameState, Modifier
from ..state.objects import NO_BONUS, GameObject, Player
from ..state.steps import Step
from .characteristics import refresh
from .combat import deal_combat_damage
from .entering import add_lore
from .library import draw
from .permanents import untap
from .scope import in_force, reaches
from .stack import resolve_all
from .state_based import check_state, end_saga

_BEGIN = {step: events.BeginStep(step) for step in Step}
_UPKEEP = Step.UPKEEP
_DRAW = Step.DRAW
_MAIN = Step.PRECOMBAT_MAIN
_END_OF_COMBAT = Step.END_OF_COMBAT


def begin_turn(game: GameState, number: int, player: Player, draws: bool = True, untaps: bool = True) -> None:
    """Begin a turn and play its untap step. Without `draws`, the caller sees to the draw step's card."""
    game.apply(events.BeginTurn(number, player, draws and number != 1))
    if any(boost.when for source in game.with_statics for boost in source.face.boosts):
        check_state(game)  # one may hold only in its controller's turn
    if not untaps:
        return
    cause = SURELY_BY_RULE[Rule.UNTAP_STEP]
    may_stay_tapped = game.with_statics or game.modifiers or game.ongoing
    for permanent in game.battlefield:
        if permanent.status.is_tapped and permanent.controller is player:
            if "stun" in permanent.counters or (may_stay_tapped and _stays_tapped(game, permanent)):
                continue
            game.apply(events.Tap(permanent, False, cause))
    if game.with_statics:
        _untap_out_of_turn(game)


def _untap_out_of_turn(game: GameState) -> None:
    for scope, effect in in_force(game, fx.UntapsEveryTurn):
        for permanent in game.permanents_of(scope.you):
            if scope.you is not game.active and reaches(scope, effect, permanent):
                untap(game, permanent, effect_of(scope.source))


def _stays_tapped(game: GameState, permanent: GameObject) -> bool:
    """A player keeps a source tapped for as long as that keeps its effect going."""
    for effect, item, _ in game.ongoing:
        if item.source is permanent and effect.duration is Duration.WHILE_SOURCE_IS_TAPPED:
            return any(subject.is_permanent for subject in item.it)
    if game.is_under(Modifier.STAYS_TAPPED, permanent):
        return True
    return any(reaches(scope, effect, permanent) for scope, effect in in_force(game, fx.StaysTapped))


def advance(game: GameState, goal: Step) -> None:
    """Empty the stack and go on to a step, through those that must come before it."""
    if game.stack or game.resolving:
        resolve_all(game)
    step = game.step
    if step >= goal or not game.turn:
        return
    if step < _UPKEEP < goal:
        game.apply(_BEGIN[_UPKEEP])
    if step < _DRAW < goal and game.turn > 1:
        game.apply(_BEGIN[_DRAW])
    if step < _MAIN <= goal:
        _begin_main_phase(game)
    if _MAIN < step < _END_OF_COMBAT <= goal:
        deal_combat_damage(game)
        game.apply(_BEGIN[_END_OF_COMBAT])
    if game.step is not goal:
        game.apply(_BEGIN[goal])


def _begin_main_phase(game: GameState) -> None:
    if game.owes_draw:
        game.apply(events.SettleDraw())
        draw(game, game.active, SURELY_BY_RULE[Rule.DRAW_STEP])
    game.apply(_BEGIN[_MAIN])
    for permanent in game.with_statics:
        if "saga" in permanent.traits and permanent.controller is game.active:
            add_lore(game, permanent)


def leave_untap_step(game: GameState) -> None:
    """Go on to the upkeep, with the stack as it is."""
    if game.step < _UPKEEP and game.turn:
        game.apply(_BEGIN[_UPKEEP])


def main_phase(game: GameState) -> None:
    """Go on to a main phase with an empty stack, where a sorcery could be cast."""
    advance(game, _MAIN if game.step <= _MAIN else Step.POSTCOMBAT_MAIN)


def combat_damage(game: GameState) -> None:
    """Go on to just after combat damage, if there is a combat."""
    resolve_all(game)
    deal_combat_damage(game)


def start_combat(game: GameState) -> None:
    """Go on to the declaring of attackers, in a further combat if there has been one."""
    if game.step >= Step.DECLARE_ATTACKERS:
        advance(game, _END_OF_COMBAT)
        deal_combat_damage(game)
        game.apply(_BEGIN[Step.BEGINNING_OF_COMBAT])
    advance(game, Step.BEGINNING_OF_COMBAT)
    check_state(game, is_thorough=True)
    advance(game, Step.DECLARE_ATTACKERS)


def end_step(game: GameState) -> None:
    advance(game, Step.END)
    deal_combat_damage(game)
    for permanent in list(game.with_statics):
        if "saga" in permanent.traits:
            end_saga(game, permanent)
    check_state(game, is_thorough=True)


def cleanup(game: GameState) -> None:
    """Play the cleanup step, which ends the turn."""
    advance(game, Step.CLEANUP)
    cause = BY_RULE[Rule.CLEANUP]
    for permanent in game.affected_this_turn:
        if permanent.is_permanent:
            had_bonus = permanent.status.this_turn is not NO_BONUS
            game.apply(events.WearOff(permanent))
            if had_bonus:
                refresh(game, permanent, cause)
    for permanent, controller in game.borrowed.items():
        if permanent.is_permanent:
            game.apply(events.GainControl(permanent, controller, cause))
    check_state(game)
    game.apply(events.EndTurn())
