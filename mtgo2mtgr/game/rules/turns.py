"""The turn's steps, and what happens in them unannounced."""

from ...cards.effects import Saga, StaysTapped
from ...cards.terms import Who
from ..record.pieces import NO_BONUS, Piece, Seat
from .characteristics import reprint, resize
from .combat import deal_combat_damage
from .events import BeginStep, BeginTurn, Draw, GainControl, Tap
from .stack import resolve_all
from .state import ORDER, GameState, ThisTurn
from .state_based import catch_up, check_state, end_saga
from .zones import add_lore, cease_tokens

_UPKEEP, _DRAW, _MAIN = ORDER["upkeep"], ORDER["draw"], ORDER["precombat-main"]
_COMBAT_OVER = ORDER["end-of-combat"]
_BEGIN = {name: BeginStep(name) for name in ORDER}


def begin_turn(game: GameState, number: int, player: Seat, draws: bool = True, untaps: bool = True) -> None:
    """Without `draws`, the caller sees to the draw step's draw."""
    game.perform(BeginTurn(number, player))
    game.active, game.step, game.owes_draw = player, 0, draws and number != 1
    game.statics.protected.discard(player)
    mana = game.mana[player]
    mana.turns, mana.spent, mana.lands_played = mana.turns + 1, 0, 0
    mana.unusable.clear()
    mana.symbols.clear()
    reason, watchers = game.recorder.causes["untap-step"], game.statics.watchers
    for piece in game.state.battlefield.values() if untaps else ():
        if piece.tapped and piece.controller is player and not (watchers and _stays_tapped(game, piece)):
            game.perform(Tap(piece, False, reason))


def _stays_tapped(game: GameState, piece: Piece) -> bool:
    effects = ((watcher, watcher.facts.static(StaysTapped)) for watcher in game.statics.watchers)
    return any(effect and piece.id == (w.id if effect.who is Who.SELF else w.attached) for w, effect in effects)


def advance(game: GameState, name: str) -> None:
    """Empties the stack and goes on to a step, through those that must come before it."""
    if game.stack:
        resolve_all(game)
    step, goal = game.step, ORDER[name]
    if step >= goal or not game.state.turn:
        return
    if step < _UPKEEP < goal:
        game.perform(_BEGIN["upkeep"])
    if step < _DRAW < goal and game.state.turn > 1:
        game.perform(_BEGIN["draw"])
    if step < _MAIN <= goal:
        _begin_main_phase(game)
    if _MAIN < step < _COMBAT_OVER <= goal:
        deal_combat_damage(game)
        game.perform(_BEGIN["end-of-combat"])
    if goal != _MAIN and goal != _COMBAT_OVER:
        game.perform(_BEGIN[name])
    game.step = goal


def _begin_main_phase(game: GameState) -> None:
    if game.owes_draw:
        game.owes_draw = False
        game.perform(Draw(game.active, game.recorder.causes["draw-step"]))
    game.perform(_BEGIN["precombat-main"])
    for piece in game.statics.watchers:
        if piece.facts.static(Saga) and piece.controller is game.active:
            add_lore(game, piece)


def leave_untap_step(game: GameState) -> None:
    """With the stack as it is."""
    if game.step < _UPKEEP:
        game.step = _UPKEEP
        game.perform(_BEGIN["upkeep"])


def main_phase(game: GameState) -> None:
    """For what can only be done with an empty stack in a main phase."""
    if game.step != _MAIN or game.stack:
        advance(game, "precombat-main" if game.step <= _MAIN else "postcombat-main")


def combat_damage(game: GameState) -> None:
    resolve_all(game)
    if game.combat:
        deal_combat_damage(game)
        game.step = ORDER["combat-damage"]


def start_combat(game: GameState) -> None:
    if game.step >= ORDER["declare-attackers"]:  # a further combat
        advance(game, "end-of-combat")
        deal_combat_damage(game)
        game.step = _MAIN
    advance(game, "beginning-of-combat")
    catch_up(game)
    advance(game, "declare-attackers")


def end_step(game: GameState) -> None:
    advance(game, "end")
    catch_up(game)
    if game.combat:
        deal_combat_damage(game)
    if game.estimates:
        for piece in list(game.statics.watchers):
            end_saga(game, piece)


def cleanup(game: GameState) -> None:
    advance(game, "cleanup")
    turn, reason = game.this_turn, game.by_rule("cleanup")
    for piece in turn.changed:
        if permanent := piece.permanent:
            permanent.damage, permanent.regenerations, permanent.this_turn = 0, 0, NO_BONUS
            permanent.deathtouched = permanent.exiled_if_it_dies = False
            is_for_good = permanent.is_animated or permanent.from_statics.base
            was_animated = not is_for_good and piece.types not in (piece.facts.types, "?", "enchantment")
            game.perform_all(reprint(piece, reason) if was_animated else resize(piece, reason))
    for piece, controller in turn.borrowed:
        if piece.permanent:
            game.perform(GainControl(piece, controller, reason))
    if turn.changed or turn.borrowed:
        check_state(game)
    if game.ceasing:
        cease_tokens(game)
    game.this_turn = ThisTurn()
    if game.playable:
        game.playable = {piece: until for piece, until in game.playable.items() if until[1] > game.state.turn}
