"""Who has priority, and when they pass it."""

from ...mapping.facts import Fact, Verb
from ...mtgr.values import spell_time
from .scene import Scene

_ACTS = (Verb.CAST, Verb.ACTIVATE, Verb.PLAY)


def write_pass(scene: Scene) -> None:
    if scene.has_priority:
        scene.recorder.note(f"{scene.has_priority.quoted} pass")
    scene.has_priority = None


def write_pass_before(scene: Scene, facts: list[Fact]) -> None:
    """Write that the player with priority passed, if the game has gone on and they did nothing."""
    if scene.has_priority is None:
        return
    view = scene.view
    seat = scene.seat(scene.has_priority)
    if any(fact.verb in _ACTS and fact.player == seat for fact in facts[:2]):
        scene.has_priority = None
        return
    is_new_step = view.step != scene.recorder.state.step or any(fact.verb is Verb.TURN for fact in facts)
    if not (scene.top_has_left or is_new_step or view.priority != seat):
        return
    if view.exact and (scene.top_has_left or view.priority is not None):
        write_pass(scene)
    scene.has_priority = None


def write_priority(scene: Scene) -> None:
    """Write who has priority in the view, unless that is the last line already."""
    recorder = scene.recorder
    view = scene.view
    if view.exact:
        times = (spell_time(max(left, 0)) for left in view.clocks)
        scene.clocks = {player.name: time for player, time in zip(recorder.seats, times, strict=True)}
    if view.priority is None or not recorder.state.turn or min(view.life) <= 0:
        return
    if scene.top and scene.top.is_resolving:
        return
    player = recorder.seats[view.priority]
    if scene.has_priority is not player or len(recorder.lines) != scene.lines_at_priority:
        scene.has_priority = player
        recorder.priority(player, scene.clocks)
        scene.lines_at_priority = len(recorder.lines)
