"""Moves through the steps of a turn."""

from ...mapping.facts import Fact, Verb
from ...mtgr.values import STEPS
from ..output.objects import Seat
from ..output.unseen import draw
from ..state.steps import STEP_NAMED, Step
from .combat import write_combat_damage
from .moves import write_moves
from .origins import predecessor
from .resolution import resolve_departed
from .scene import NO_LIMIT, Scene

_ONLY_IF_SHOWN = range(Step.BEGINNING_OF_COMBAT, Step.END)
_BEGIN_A_STEP = (Verb.TURN, Verb.ATTACK, Verb.BLOCK)


def go_to(scene: Scene, goal: Step | None) -> None:
    """Write the steps up to one. A step that the mappings do not know is None, and changes nothing."""
    recorder = scene.recorder
    if goal is None or not recorder.state.turn:
        return
    scene.cease_tokens()
    if Step.DECLARE_ATTACKERS <= scene.step < Step.END_OF_COMBAT < goal:
        recorder.step(STEPS[Step.END_OF_COMBAT])
    while scene.step < goal:
        step = Step(scene.step + 1)
        is_first_draw = step is Step.DRAW and recorder.state.turn == 1
        if is_first_draw or (step in _ONLY_IF_SHOWN and step is not goal):
            recorder.state.step = STEPS[step]
            continue
        recorder.step(STEPS[step])
        if step is Step.DRAW and goal is not step and not scene.has_drawn and scene.library_surplus(scene.active) > 0:
            draw_for_the_turn(scene, scene.active)  # logs from before October 2025 do not narrate it


def go_to_the_step_of_an_action(scene: Scene, later: list[Fact], likeliest: Step) -> None:
    """That is the view's step, unless another step begins before the view. A snapshot shows none."""
    if scene.stack:
        return
    if scene.view.exact and not any(_begins_a_step(scene, fact) for fact in later):
        go_to(scene, STEP_NAMED.get(scene.view.step))
    else:
        go_to(scene, likeliest)


def _begins_a_step(scene: Scene, fact: Fact) -> bool:
    if fact.verb is Verb.DRAW:
        return not fact.source and not scene.has_drawn
    return fact.verb in _BEGIN_A_STEP


def next_main_phase(scene: Scene) -> Step:
    return Step.PRECOMBAT_MAIN if scene.step <= Step.PRECOMBAT_MAIN else Step.POSTCOMBAT_MAIN


def draw_for_the_turn(scene: Scene, player: Seat) -> None:
    by = scene.recorder.causes["draw-step"]
    scene.has_drawn = True
    for thing in scene.unwritten.values():
        if thing.zone == "hand" and thing.owner == scene.seat(player) and predecessor(scene, thing) is None:
            scene.draws[player] += 1
            write_moves(scene, by, limit=thing.oid + 1)
            return
    if player.library > 0:
        draw(scene.recorder, player, by)


def catch_up(scene: Scene, limit: int = NO_LIMIT) -> None:
    """Write the resolutions and the combat damage that came before the thing with the id `limit`."""
    resolve_departed(scene, limit)
    if not scene.is_combat_damage_due or scene.stack:
        return
    scene.is_combat_damage_due = False
    if any(attacker.permanent for attacker in scene.attackers):
        go_to(scene, Step.DECLARE_BLOCKERS)
    write_combat_damage(scene, limit)
    if scene.view.step != "combat-damage":
        go_to(scene, Step.END_OF_COMBAT)


def turn_number(scene: Scene, round_: int, seat: int) -> int:
    """MTGO counts rounds, and .mtgr both players' turns."""
    if seat == scene.seat(scene.starting_player):
        return 2 * round_ - 1
    return 2 * round_
