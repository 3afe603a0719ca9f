"""Works out how a card came to move: the keyword action, such as "destroy", and the cause."""

from msgspec import Struct

from ...cards import effects as fx
from ...mapping.facts import Verb
from ..output.objects import RecordedObject
from ..output.reasons import UNKNOWN, Reason, by_player
from ..state.causes import Agent
from .scene import Scene, StackEntry

_STATED_ACTIONS = ("discard", "sacrifice", "mill")
_DEALS_DAMAGE = (fx.Damage, fx.Bite, fx.Fight)
_SHRINKS = (fx.Pump, fx.AddCounters)


class Manner(Struct, frozen=True):
    """How a move is written. `action` may be empty."""

    action: str
    by: Reason


def manner_of(scene: Scene, obj: RecordedObject, zone: str, by: Reason, entry: StackEntry | None) -> Manner:
    """`by` is the cause that the move has unless the rules explain it."""
    if (obj.zone, zone) == ("library", "hand") and scene.draws[obj.owner] > 0:
        return Manner("draw", by)
    if action := _stated_action(scene, obj):
        return Manner(action, by)
    if (obj.zone, zone) != ("battlefield", "graveyard"):
        return Manner("", by)
    if by.agent is Agent.COST:
        return Manner("sacrifice", by)
    if entry and entry.does(fx.Destroy):
        return Manner("destroy", by)
    if entry and entry.does(fx.Sacrifice):
        return Manner("sacrifice", by)
    return _manner_of_dying(scene, obj, by, entry)


def is_state_based(scene: Scene, manner: Manner) -> bool:
    return manner.by is scene.recorder.causes["state-based-action"]


def _stated_action(scene: Scene, obj: RecordedObject) -> str:
    for fact in scene.stated:
        says = fact.says
        if fact.verb is not Verb.MOVE or says.action not in _STATED_ACTIONS or says.origin != obj.zone:
            continue
        if any(link.oid == obj.oid or link.name == obj.printed.name for link in fact.cards):
            return says.action
    return ""


def _manner_of_dying(scene: Scene, obj: RecordedObject, by: Reason, entry: StackEntry | None) -> Manner:
    """For a permanent that nothing is known to have destroyed or sacrificed."""
    causes = scene.recorder.causes
    state_based = causes["state-based-action"]
    if _runs_out(obj):
        return Manner("", state_based)
    if by is causes["combat-damage"]:
        return Manner("destroy", state_based)
    if entry and obj.pt and entry.does(*_DEALS_DAMAGE):
        return Manner("destroy", state_based)
    if entry and obj.pt and entry.does(*_SHRINKS):
        return Manner("", state_based)
    if by is UNKNOWN and obj.printed.mana:
        return Manner("sacrifice", by_player(obj.controller))
    return Manner("", state_based if _is_second_legend(scene, obj) else by)


def _runs_out(obj: RecordedObject) -> bool:
    """Whether it is of a kind that goes by itself: with its host, its loyalty or its last chapter."""
    face = obj.printed
    return "aura" in face.traits or "planeswalker" in (obj.types or "") or face.static(fx.Saga) is not None


def _is_second_legend(scene: Scene, obj: RecordedObject) -> bool:
    permanents = scene.recorder.state.battlefield.values()
    return "legendary" in obj.printed.traits and sum(other.name == obj.name for other in permanents) > 1
