"""Works out what the viewer shows at each step, so that the page needs no rules of its own."""

from typing import Any

from ..mtgr import statements as s
from ..mtgr.model import Game
from ..mtgr.replay import replay
from ..mtgr.state import GameObject, State
from ..mtgr.values import Cause, Ref
from .prose import Speaker, label

_SHOWN = ("battlefield", "hand", "graveyard", "stack", "exile", "command")
# Each of these is told once, not card by card.
_IN_BULK = {"untap": "untaps", "opening-hand": "draws an opening hand", "mulligan": None}


def _card(obj: GameObject, game: Game, role: str | None) -> dict[str, Any] | None:
    if obj.zone not in _SHOWN:
        return None
    player = obj.controller if obj.zone in ("battlefield", "stack") else obj.owner
    card = {
        "zone": obj.zone,
        "seat": int(player.name == game.players[1]),
        "name": label(obj.source or obj) if obj.name or obj.source or obj.kind == "emblem" else None,
        "text": obj.text,
        "land": "land" in (obj.types or "") and not obj.pt,
        "pt": obj.pt,
        "tapped": obj.tapped,
        "counters": ", ".join(f"{count} {name}" for name, count in sorted(obj.counters.items())),
        "role": role if obj.zone == "battlefield" else None,
    }
    return {key: value for key, value in card.items() if value or key == "seat"}


def _totals(state: State[GameObject]) -> list[dict[str, Any]]:
    return [
        {"life": p.life, "library": p.library, "counters": {**p.counters, **({"poison": p.poison} if p.poison else {})}}
        for p in state.players.values()
    ]


def game_steps(game: Game) -> list[dict[str, Any]]:
    """Each step has its words, and the cards and totals that differ from the step before."""
    objects: dict[int, GameObject] = {}
    speaker, roles = Speaker(objects), dict[int, str]()
    shown: dict[int, dict[str, Any] | None] = {}
    steps: list[dict[str, Any]] = []
    totals = None
    for line, state in replay(game):
        statement = line.statement
        subject = getattr(statement, "object", None) or getattr(statement, "id", None)
        changed = [subject.id if isinstance(subject, Ref) else subject] if subject else []
        objects |= {number: state.objects[number] for number in changed if number in state.objects}
        changed = [number for number in changed if number in objects]  # an invalid file may use any id
        if changed and (isinstance(statement, s.Attack | s.Block) or getattr(statement, "attacking", None)):
            roles[changed[0]] = "blocking" if isinstance(statement, s.Block) else "attacking"
        elif isinstance(statement, s.Keyframe) or statement in (s.Step("end-of-combat"), s.Step("end")):
            changed, roles = list(objects if isinstance(statement, s.Keyframe) else roles), {}
        text = speaker.say(line)
        if line.cause and line.cause.kind == "rule" and line.cause.value in _IN_BULK and changed:
            words = _IN_BULK[str(line.cause.value)]
            text = words and f"{objects[changed[0]].controller.name} {words}"
            text = None if steps and text == steps[-1]["text"] else text
        if line.cause == Cause("rule", "declare-attackers"):
            text = None
        if text:
            step = {"time": line.time, "turn": state.turn, "step": state.step, "text": text, "cards": {}}
            steps.append(step | {"estimated": line.estimated, "heading": isinstance(statement, s.Turn | s.Pregame)})
        if not steps:  # the deck, before the pregame
            continue
        for number in changed:
            card = _card(objects[number], game, roles.get(number)) if number in state.objects else None
            if card and (
                (line.estimated and isinstance(statement, s.Move | s.Pt | s.NewCard))
                or (not isinstance(statement, s.Move | s.Play | s.Cast) and (shown.get(number) or {}).get("estimated"))
            ):
                card["estimated"] = True
            if card != shown.get(number):
                shown[number] = steps[-1]["cards"][number] = card
        if totals != (totals := _totals(state)):
            steps[-1]["totals"] = totals
    return steps
