"""Dumps the replay state: as a keyframe, or as the stack under a priority line."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...mtgr.state import State, entry_player
from ...mtgr.values import Choice, Ref, quote
from .pieces import Piece


def keyframe_lines(state: State[Piece], clocks: Mapping[str, str]) -> list[str]:
    lines = ["keyframe"]
    for player in state.players.values():
        line = f"player {player.quoted} life {player.life} poison {player.poison} library {player.library}"
        if player.counters:
            line += _counters(player.counters)
        lines.append(f"{line} clock {clocks[player.name]}" if clocks else line)
    if state.daytime:
        lines.append(state.daytime)
    lines += filter(None, [piece.entry_text or _entry(piece) for piece in state.objects.values()])
    return lines


def _entry(piece: Piece) -> str:
    zone = piece.zone
    if zone is None:
        return f"{piece.ref} effect {effect_words(piece)}"
    if (zone == "hand" or zone == "graveyard") and not piece.counters and piece.kind != "emblem":
        line = piece.entry_text = f"{piece.ref} {zone} {piece.owner.quoted}"
        return line
    if zone[0] == "o" and not piece.companion:
        return ""
    player = entry_player(piece)
    line = f"{piece.ref} {zone} {player.quoted}" if player else f"{piece.ref} {zone}"
    if piece.face:
        line += f" face {quote(piece.face)}"
    if piece.types:
        line += f" types {piece.types} pt {piece.pt}" if piece.pt else f" types {piece.types}"
    if piece.tapped:
        line += " tapped"
    if piece.attached:
        line += f" attached #{piece.attached}"
    if piece.exiled_with:
        line += f" with #{piece.exiled_with}"
    if piece.adventure:
        line += f" adventure {quote(piece.adventure)}"
    if piece.companion:
        line += " companion"
    if piece.counters:
        line += _counters(piece.counters)
    if piece.position:
        line += f" {piece.position[0]} {piece.position[1]}"
    if piece.kind == "emblem":
        line += f" emblem {quote(piece.text or '')}"
    piece.entry_text = line
    return line


def effect_words(effect: Piece) -> str:
    assert isinstance(effect.source, Piece)
    text = "?" if effect.text is None else quote(effect.text)
    return f"of {effect.source.ref} {text} controller {effect.controller.quoted}"


def _counters(counters: dict[str, int]) -> str:
    return "".join([f" counters {quote(name)} {count}" for name, count in sorted(counters.items())])


def stack_lines(state: State[Piece]) -> Iterator[str]:
    if state.stack:
        yield "  stack"
    for piece in reversed(state.stack):
        if isinstance(piece.source, Piece):
            text = "?" if piece.text is None else quote(piece.text)
            head = f"{piece.ref} {piece.ability} of {piece.source.ref} {text}"
        else:
            head = piece.ref + (" fused" if piece.fused else f" face {quote(piece.face)}" if piece.face else "")
        choices = "".join(f" {_renamed(choice, state)}" for choice in piece.choices)
        yield f"    {head} controller {piece.controller.quoted}{choices}"


def _renamed(choice: Choice, state: State[Piece]) -> Choice:
    """A target is written with the name that it has now."""
    if isinstance(choice.value, Ref) and (target := state.objects.get(choice.value.id)):
        return replace(choice, value=Ref(target.id, target.name))
    return choice
