"""Checks 6 and 7: do a stack snapshot and a keyframe agree with the replayed state?"""

from collections.abc import Iterator
from typing import Any

from . import statements as s
from .replay import Block, position_of
from .state import GameObject, Player, State, entry_player
from .values import Choice, Ref

_Listed = tuple[int, s.ObjectEntry | s.EffectEntry]
"""An entry of a keyframe, with its id."""


def stack_differences(state: State[GameObject], entries: Block) -> Iterator[str]:
    listed = [e.statement for e in entries if isinstance(e.statement, s.SpellEntry | s.AbilityEntry)]
    written = [entry.object.id if isinstance(entry, s.SpellEntry) else entry.id for entry in listed]
    replayed = [obj.id for obj in reversed(state.stack)]
    if written != replayed:
        yield f"the stack is {_ids(replayed)}, not {_ids(written)}"
        return
    for entry, obj in zip(listed, reversed(state.stack), strict=True):
        fields: dict[str, tuple[Any, Any]] = {
            "controller": (entry.controller, obj.controller.name),
            "choices": (_bare(entry.choices), _bare(obj.choices)),
        }
        if isinstance(entry, s.SpellEntry):
            fields["kind"] = (None, obj.ability)
            fields["name"] = (entry.object.name, obj.name)
            fields["face"] = ((entry.face, entry.fused), (obj.face, obj.fused))
        else:
            fields["kind"] = (entry.kind, obj.ability)
            fields["source"] = (entry.source.id, obj.source and obj.source.id)
            fields["text"] = (entry.text, obj.text)
        yield from _differences(f"#{obj.id}", fields)


def keyframe_differences(state: State[GameObject], entries: Block, waived: set[str]) -> Iterator[str]:
    statements = [line.statement for line in entries]
    if state.stack:
        yield "the stack is not empty"
    if "mana" not in waived and any(player.pool for player in state.players.values()):
        yield "a mana pool is not empty"
    for entry in statements:
        if isinstance(entry, s.PlayerEntry) and entry.player in state.players:
            yield from _player_differences(entry, state.players[entry.player])
    daytime = next((entry.verb for entry in statements if isinstance(entry, s.DayNightEntry)), None)
    if daytime != state.daytime:
        yield f"it is {state.daytime or 'neither day nor night'}"
    yield from _object_differences(state, list(_objects_listed(statements, waived)), waived)


def _player_differences(entry: s.PlayerEntry, player: Player[GameObject]) -> Iterator[str]:
    fields: dict[str, tuple[Any, Any]] = {
        "life": (entry.life, player.life),
        "poison": (entry.poison, player.poison),
        "library": (entry.library, player.library),
        "counters": (_counted(entry.counters), player.counters),
    }
    return _differences(entry.player, fields)


def _objects_listed(entries: list[s.Statement], waived: set[str]) -> Iterator[_Listed]:
    for entry in entries:
        match entry:
            case s.EffectEntry() if "effects" not in waived:
                yield entry.id, entry
            case s.ObjectEntry() if entry.zone != "library" or "library" not in waived:
                yield entry.object.id, entry


def _object_differences(state: State[GameObject], listed: list[_Listed], waived: set[str]) -> Iterator[str]:
    written = [number for number, _ in listed]
    live = {obj.id for obj in state.objects.values() if _is_listed(obj, waived)}
    if missing := live.difference(written):
        yield f"the keyframe leaves out {_ids(sorted(missing))}"
    elif extra := set(written) - live:
        yield f"the keyframe should not list {_ids(sorted(extra))}"
    elif written != sorted(live):
        yield "the entries are not in increasing order of id"
    else:
        for number, entry in listed:
            yield from _differences(f"#{number}", _entry_fields(entry, state.objects[number]))


def _is_listed(obj: GameObject, waived: set[str]) -> bool:
    if obj.kind == "effect":
        return "effects" not in waived
    if obj.kind == "ability" or obj.zone == "stack":
        return False
    if obj.zone == "library":
        return "library" not in waived
    return obj.companion or not (obj.zone or "").startswith("outside")


def _entry_fields(entry: s.ObjectEntry | s.EffectEntry, obj: GameObject) -> dict[str, tuple[Any, Any]]:
    if isinstance(entry, s.EffectEntry):
        return {
            "kind": ("effect", obj.kind),
            "source": (entry.source.id, obj.source and obj.source.id),
            "text": (entry.text, obj.text),
            "controller": (entry.controller, obj.controller.name),
        }
    player = entry_player(obj)
    plain = ("zone", "face", "types", "tapped", "attached", "exiled_with", "adventure", "companion")
    return {name: (getattr(entry, name), getattr(obj, name)) for name in plain} | {
        "name": (entry.object.name, obj.name),
        "player": (entry.player, player and player.name),
        "pt": (entry.pt, obj.pt),
        "goaded": (sorted(entry.goaded), sorted(obj.goaded)),
        "counters": (_counted(entry.counters), obj.counters),
        "position": (position_of(entry.position), obj.position),
        "emblem": (entry.emblem, obj.text if obj.kind == "emblem" else None),
    }


def _differences(subject: str, fields: dict[str, tuple[Any, Any]]) -> Iterator[str]:
    for name, (written, replayed) in fields.items():
        if written != replayed:
            yield f"{subject} has {name} {replayed!r}, not {written!r}"


def _counted(counters: tuple[tuple[str, int], ...]) -> dict[str, int]:
    return {name: count for name, count in counters if count}


def _bare(choices: tuple[Choice, ...]) -> list[str]:
    """Without names, since a target may have been identified since it was chosen."""
    return [str(Choice(c.kind, Ref(c.value.id), c.amount) if isinstance(c.value, Ref) else c) for c in choices]


def _ids(numbers: list[int]) -> str:
    return " ".join(f"#{number}" for number in numbers[:12]) or "empty"
