"""Delayed triggers, from the effect that sets one up to the ability that it becomes."""

from ...mapping.views import Thing
from ..output.pieces import Piece
from ..output.reasons import by_effect
from .scene import Item, Scene


def write_new_effects(scene: Scene, item: Item | None) -> None:
    """Those that `item` has set up as it resolved; with none, those that nothing has claimed."""
    for oid, thing in scene.view.delayed.items():
        source = scene.live(thing.previous)
        if oid in scene.effects or (item and source and source is not item.source):
            continue
        source = source or (item.source if item and item.source.live else None)
        if source:
            by = item.by if item else by_effect(source)
            effect = scene.recorder.new_effect(source, thing.text, scene.recorder.seats[thing.controller], by)
            scene.effects[oid] = effect


def effect_behind(scene: Scene, trigger: Thing | None, source: Piece) -> Piece | None:
    """The effect that a trigger on the stack comes from, if it is a delayed one."""
    own = [(oid, effect) for oid, effect in scene.effects.items() if effect.source is source and effect.live]
    fitting = [(oid, effect) for oid, effect in own if trigger and effect.text == trigger.text]
    return min(fitting, key=lambda pair: pair[0] in scene.view.delayed, default=(0, None))[1]


def end_effects(scene: Scene, only: Piece | None = None) -> None:
    """Those that no longer wait."""
    by = scene.recorder.causes["effect-ends"]
    for oid, effect in list(scene.effects.items()):
        if oid not in scene.view.delayed and only in (effect, None):
            scene.recorder.cease(scene.effects.pop(oid), by)
