"""The replay state: what the statements so far make of the game.

The validator and the converter's recorder both change the game through this class, so the
converter cannot hold a different idea of the board than the checks do.
"""

import copy
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from .values import SIDEBOARD, ZONES, Choice, quote

NO_COUNTERS: dict[str, int] = {}  # shared, so `counters` is replaced and never changed in place


@dataclass(slots=True, eq=False)
class GameObject:
    """A card, token, copy, ability, effect or emblem."""

    id: int
    kind: str
    name: str | None
    owner: "Player[Any]"
    controller: "Player[Any]"
    zone: str | None
    face: str | None = None
    fused: bool = False
    types: str | None = None
    pt: str | None = None
    tapped: bool = False
    counters: dict[str, int] = field(default_factory=dict)
    attached: int | None = None
    exiled_with: int | None = None
    adventure: str | None = None
    companion: bool = False
    goaded: tuple[str, ...] = ()
    position: tuple[str, int] | None = None
    choices: tuple[Choice, ...] = ()
    source: "GameObject | None" = None
    """For an ability or effect, the object that it comes from."""
    ability: str | None = None
    text: str | None = None
    live: bool = True
    """False once its id has ended."""
    entry_text: str = ""  # its keyframe entry, kept until the object changes


T = TypeVar("T", bound=GameObject)


class Player(Generic[T]):
    """One player's totals. `library` counts every card there, with an id or not."""

    __slots__ = ("counters", "library", "life", "name", "poison", "pool", "quoted", "zones")

    def __init__(self, name: str, battlefield: dict[int, T]) -> None:
        self.name = name
        self.quoted = quote(name)
        self.life = 0
        self.poison = 0
        self.library = 0
        self.counters = NO_COUNTERS
        self.pool: Counter[str] = Counter()
        # The objects that this player owns, by zone; the battlefield is everyone's.
        self.zones: dict[str | None, dict[int, T]] = {zone: {} for zone in (*ZONES, SIDEBOARD)}
        self.zones["battlefield"] = battlefield


def with_counter(counters: dict[str, int], name: str, count: int) -> dict[str, int]:
    changed = {**counters, name: count}
    if not count:
        del changed[name]
    return changed


class State(Generic[T]):
    """The live objects by id, the stack (top last), and the players by name."""

    __slots__ = ("_linked", "active", "battlefield", "daytime", "objects", "players", "stack", "step", "turn")

    def __init__(self, players: tuple[str, str]) -> None:
        self.objects: dict[int, T] = {}
        self.battlefield: dict[int, T] = {}
        self.stack: list[T] = []
        self.players = {name: Player(name, self.battlefield) for name in players}
        self.daytime: str | None = None
        self.turn = 0
        self.active: str | None = None
        self.step: str | None = None
        self._linked: dict[int, list[T]] = {}

    def zone(self, name: str, player: str | None = None) -> list[T]:
        """The objects in a zone; with `player`, those they control (battlefield, stack) or own."""
        found = self.stack if name == "stack" else [o for o in self.objects.values() if o.zone == name]
        if player is None:
            return list(found)
        shared = name in ("battlefield", "stack")
        return [o for o in found if (o.controller if shared else o.owner).name == player]

    def copy(self) -> "State[T]":
        """One that the rest of the game leaves as it is."""
        state: State[T] = State.__new__(State)
        state.objects = {}
        state.battlefield = {}
        state.stack = []
        state._linked = {}
        state.daytime = self.daytime
        state.turn = self.turn
        state.active = self.active
        state.step = self.step
        players: dict[str, Player[T]] = {}
        twins: dict[int, Any] = {}

        def seat(old: Player[T]) -> Player[T]:
            if old.name not in players:
                new = players[old.name] = Player(old.name, state.battlefield)
                new.life = old.life
                new.poison = old.poison
                new.library = old.library
                new.counters = dict(old.counters)
                new.pool = old.pool.copy()
            return players[old.name]

        def twin(old: GameObject) -> Any:
            if old.id not in twins:
                new = twins[old.id] = copy.copy(old)
                new.owner = seat(old.owner)
                new.controller = seat(old.controller)
                new.counters = dict(old.counters)
                new.source = old.source and twin(old.source)
            return twins[old.id]

        state.players = {name: seat(player) for name, player in self.players.items()}
        for obj in self.objects.values():
            state.add(twin(obj))
        state.stack = list(map(twin, self.stack))
        return state

    def add(self, obj: T) -> None:
        self.objects[obj.id] = obj
        if obj.zone == "stack":
            self.stack.append(obj)
        elif obj.zone in obj.owner.zones:
            obj.owner.zones[obj.zone][obj.id] = obj
        else:
            obj.owner.zones[obj.zone] = {obj.id: obj}

    def end(self, obj: T) -> None:
        del self.objects[obj.id]
        obj.live = False
        if obj.zone == "stack":
            self._unstack(obj)
        else:
            del obj.owner.zones[obj.zone][obj.id]

    def _unstack(self, obj: T) -> None:
        if self.stack[-1] is obj:
            self.stack.pop()
        else:
            self.stack.remove(obj)

    def link(self, obj: T, holder: int) -> None:
        obj.exiled_with = holder
        self._linked.setdefault(holder, []).append(obj)

    def move(self, obj: T, zone: str, action: str | None = None, place: str | None = None) -> None:
        origin = obj.zone
        zones = obj.owner.zones
        if origin == "stack":
            self._unstack(obj)
        else:
            del zones[origin][obj.id]
            if origin == "library":
                obj.owner.library -= 1
                if zones[origin]:
                    _close_gap(obj, action)
                obj.position = None
        if obj.id in self._linked and (origin, zone) != ("stack", "battlefield"):
            for other in self._linked.pop(obj.id):
                if other.exiled_with == obj.id:
                    other.exiled_with = None
                    other.entry_text = ""
        obj.zone = zone
        obj.tapped = obj.fused = obj.companion = False
        obj.face = obj.types = obj.pt = obj.attached = obj.exiled_with = obj.adventure = None
        obj.counters = NO_COUNTERS
        obj.goaded = ()
        obj.entry_text = ""
        if zone == "stack":
            obj.choices = ()
            self.stack.append(obj)
            return
        if zone == "library":
            _make_room(obj, place)
            obj.owner.library += 1
        if zone not in zones:
            zones[zone] = {}
        zones[zone][obj.id] = obj

    def shuffle(self, player: Player[T]) -> None:
        for obj in list(player.zones["library"].values()):
            self.end(obj)


def _close_gap(obj: GameObject, action: str | None) -> None:
    left = obj.position or (("top", 1) if action in ("draw", "mill") else None)
    for other in obj.owner.zones["library"].values():
        if other.position and not left:
            other.position = None
            other.entry_text = ""
        elif other.position and left and other.position[0] == left[0] and other.position[1] > left[1]:
            other.position = (left[0], other.position[1] - 1)
            other.entry_text = ""


def _make_room(obj: GameObject, place: str | None) -> None:
    end, _, depth = (place or "").partition(" ")
    at = int(depth) if depth.isdigit() else 1
    below = obj.owner.library - (at - 1)
    for other in obj.owner.zones["library"].values():
        if other.position:
            side, number = other.position
            if not place:
                other.position = None
                other.entry_text = ""
            elif number >= at if side == end else at > 1 and number > below:
                other.position = (side, number + 1)
                other.entry_text = ""
    obj.position = (end, at) if place and depth != "?" else None


def entry_player(obj: GameObject) -> Player[Any] | None:
    """The player that the object's keyframe entry names."""
    if obj.zone == "battlefield" or obj.kind == "emblem":
        return obj.controller
    return None if obj.zone in ("exile", "ante", "command", "stack") else obj.owner
