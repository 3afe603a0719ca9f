"""Counters on objects and players."""

from collections.abc import Iterator

from ...cards import effects as fx
from ...mapping.facts import Fact, Verb
from ...mapping.views import SEATS
from ..output.objects import RecordedObject, Seat
from ..output.reasons import Reason
from .printed import resize
from .scene import Scene

_ALWAYS_MAPPED = ("+1/+1", "-1/-1", "loyalty", "energy")

Holder = RecordedObject | Seat


def write_players_counters(scene: Scene, by: Reason) -> None:
    for seat, shown in scene.view.player_counters.items():
        if seat in SEATS:
            player = scene.recorder.seats[seat]
            if shown or player.counters or player.poison:
                write_counters(scene, player, shown, by)


def write_counters(scene: Scene, holder: Holder, shown: dict[str | int, int], by: Reason) -> None:
    """Make the counters on an object or player those that a view shows."""
    counts = dict.fromkeys(holder.counters, 0)
    if not isinstance(holder, RecordedObject) and holder.poison:
        counts["poison"] = 0
    for key, count in shown.items():
        counts[key if isinstance(key, str) else _name_of(scene, key, holder)] = count
    for name, count in sorted(counts.items()):
        scene.recorder.counters(holder, name, count, by)


def _name_of(scene: Scene, number: int, holder: Holder) -> str:
    """The narration or the card names a counter whose number no mapping has."""
    if number not in scene.counter_names:
        taken = {*scene.counter_names.values(), *_ALWAYS_MAPPED}
        free = (name for name in _likely_names(scene, holder) if name not in taken)
        scene.counter_names[number] = next(free, f"unknown {number:x}")
    return scene.counter_names[number]


def _likely_names(scene: Scene, holder: Holder) -> Iterator[str]:
    oid = holder.oid if isinstance(holder, RecordedObject) else scene.seat(holder)
    for fact in scene.counter_facts:
        for target in fact.targets or [fact.player]:
            if oid == (target if isinstance(target, int) else target.oid):
                yield fact.says.counter or "poison"
    if isinstance(holder, RecordedObject):
        face = holder.printed
        yield from (effect.counter for effect in face.statics if isinstance(effect, fx.EntersWithCounters))
        if face.static(fx.Saga):
            yield "lore"


def write_stated_counters(scene: Scene, by: Reason) -> None:
    """A snapshot shows no counters, so the narration's are used."""
    for fact in scene.stated:
        if fact.verb is Verb.POISON:
            scene.recorder.counters(scene.recorder.seats[fact.player], "poison", fact.says.count, by)
        elif fact.verb is Verb.ADD_COUNTERS:
            _change_counters(scene, fact, fact.says.count, by)
        elif fact.verb is Verb.REMOVE_COUNTERS:
            _change_counters(scene, fact, -fact.says.count, by)
    scene.stated = [fact for fact in scene.stated if not fact.says.counter and fact.verb is not Verb.POISON]


def _change_counters(scene: Scene, fact: Fact, change: int, by: Reason) -> None:
    recorder = scene.recorder
    for target in fact.targets or [fact.card or fact.player]:
        if isinstance(target, int):
            recorder.add_counters(recorder.seats[target], fact.says.counter, change, by)
        elif obj := scene.live(target.oid):
            recorder.add_counters(obj, fact.says.counter, change, by)
            resize(recorder, obj, by)
