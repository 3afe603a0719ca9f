"""Delayed triggers, from the effect that sets one up to the ability that it becomes."""

from ...mapping.views import Thing
from ..output.objects import RecordedObject
from ..output.reasons import by_effect
from .scene import Scene, StackEntry


def write_delayed_effects(scene: Scene, entry: StackEntry | None) -> None:
    """Write those that a spell or ability has set up as it resolved; with none, those that nothing has claimed."""
    recorder = scene.recorder
    for oid, thing in scene.view.delayed.items():
        if oid in scene.delayed:
            continue
        source = scene.live(thing.previous)
        if entry and source is None:
            source = entry.source
        if source is None or not source.live or (entry and source is not entry.source):
            continue
        by = entry.by if entry else by_effect(source)
        scene.delayed[oid] = recorder.new_effect(source, thing.text, recorder.seats[thing.controller], by)


def effect_behind(scene: Scene, trigger: Thing | None, source: RecordedObject) -> RecordedObject | None:
    """The effect that a trigger on the stack comes from, if it is a delayed one."""
    if trigger is None:
        return None
    fitting = [
        oid
        for oid, effect in scene.delayed.items()
        if effect.source is source and effect.live and effect.text == trigger.text
    ]
    if not fitting:
        return None
    return scene.delayed[min(fitting, key=lambda oid: oid in scene.view.delayed)]


def end_delayed_effect(scene: Scene, effect: RecordedObject) -> None:
    """End an effect, unless the view shows that it still waits."""
    for oid, other in list(scene.delayed.items()):
        if other is effect and oid not in scene.view.delayed:
            scene.recorder.cease(scene.delayed.pop(oid), scene.recorder.causes["effect-ends"])


def end_delayed_effects(scene: Scene) -> None:
    """End all that no longer wait. While a trigger is still to be announced, it may come from one of them."""
    if scene.view.exact and not scene.triggering:
        for effect in list(scene.delayed.values()):
            end_delayed_effect(scene, effect)
