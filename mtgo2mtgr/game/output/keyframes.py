"""Dumps the replay state: as a keyframe, or as the stack under a priority line."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...mtgr.state import State, entry_player
from ...mtgr.values import Choice, Ref, quote
from .objects import RecordedObject


def keyframe_lines(state: State[RecordedObject], clocks: Mapping[str, str]) -> list[str]:
    lines = ["keyframe"]
    for player in state.players.values():
        line = f"player {player.quoted} life {player.life} poison {player.poison} library {player.library}"
        if player.counters:
            line += _counters(player.counters)
        lines.append(f"{line} clock {clocks[player.name]}" if clocks else line)
    if state.daytime:
        lines.append(state.daytime)
    lines += filter(None, [obj.entry_text or _entry(obj) for obj in state.objects.values()])
    return lines


def _entry(obj: RecordedObject) -> str:
    zone = obj.zone
    if zone is None:
        return f"{obj.ref} effect {effect_words(obj)}"
    if zone.startswith("outside") and not obj.companion:
        return ""
    player = entry_player(obj)
    place = f"{zone} {player.quoted}" if player else zone
    obj.entry_text = f"{obj.ref} {place}{_details(obj)}"
    return obj.entry_text


def _details(obj: RecordedObject) -> str:
    """What follows the zone in an entry, in the standard's order."""
    line = ""
    if obj.face:
        line += f" face {quote(obj.face)}"
    if obj.types:
        line += f" types {obj.types} pt {obj.pt}" if obj.pt else f" types {obj.types}"
    if obj.tapped:
        line += " tapped"
    if obj.attached:
        line += f" attached #{obj.attached}"
    if obj.exiled_with:
        line += f" with #{obj.exiled_with}"
    if obj.adventure:
        line += f" adventure {quote(obj.adventure)}"
    if obj.companion:
        line += " companion"
    if obj.counters:
        line += _counters(obj.counters)
    if obj.position:
        line += f" {obj.position[0]} {obj.position[1]}"
    if obj.kind == "emblem":
        line += f" emblem {quote(obj.text or '')}"
    return line


def effect_words(effect: RecordedObject) -> str:
    assert isinstance(effect.source, RecordedObject)
    text = "?" if effect.text is None else quote(effect.text)
    return f"of {effect.source.ref} {text} controller {effect.controller.quoted}"


def _counters(counters: dict[str, int]) -> str:
    return "".join([f" counters {quote(name)} {count}" for name, count in sorted(counters.items())])


def stack_lines(state: State[RecordedObject]) -> Iterator[str]:
    if state.stack:
        yield "  stack"
    for obj in reversed(state.stack):
        if isinstance(obj.source, RecordedObject):
            text = "?" if obj.text is None else quote(obj.text)
            head = f"{obj.ref} {obj.ability} of {obj.source.ref} {text}"
        else:
            head = obj.ref + _face_cast(obj)
        choices = "".join(f" {_renamed(choice, state)}" for choice in obj.choices)
        yield f"    {head} controller {obj.controller.quoted}{choices}"


def _face_cast(spell: RecordedObject) -> str:
    if spell.fused:
        return " fused"
    return f" face {quote(spell.face)}" if spell.face else ""


def _renamed(choice: Choice, state: State[RecordedObject]) -> Choice:
    """A target is written with the name that it has now."""
    if isinstance(choice.value, Ref) and (target := state.objects.get(choice.value.id)):
        return replace(choice, value=Ref(target.id, target.name))
    return choice
