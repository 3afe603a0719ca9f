"""Applies statements to the replay state. Judges nothing: checks.py does."""

import re
from collections.abc import Iterator

from . import statements as s
from .model import Game, Line
from .state import GameObject, Player, State, with_counter
from .values import SIDEBOARD, Cause, Choice

ENTRIES = (s.PlayerEntry, s.RoundClock, s.DayNightEntry, s.EffectEntry, s.ObjectEntry)
STACK_ENTRIES = (s.SpellEntry, s.AbilityEntry)
Block = list[Line]


def blocks(game: Game) -> Iterator[tuple[Line, Block]]:
    """The replayed lines, each with its entries: a keyframe's, or a priority's stack and its entries.

    An extension that stands among the entries is one of them.
    """
    head: Line | None = None
    children: Block = []
    for line in game.lines:
        if line.time == "-" or isinstance(line.statement, s.Escape | s.Variation):
            continue
        if isinstance(line.statement, s.Extension):
            if head and isinstance(head.statement, s.Keyframe | s.Priority) and line.depth > head.depth:
                children.append(line)
            continue
        if isinstance(line.statement, (*ENTRIES, *STACK_ENTRIES, s.Stack)):
            children.append(line)
            continue
        if head:
            yield head, children
        head = line
        children = []
    if head:
        yield head, children


def replay(game: Game) -> Iterator[tuple[Line, State[GameObject]]]:
    """Each line of a game with the state after it.

    The state is one object that changes as the loop goes on. A keyframe or a stack snapshot is one
    step, and variations are left out.
    """
    replayer = Replayer(game)
    steps = {id(line): children for line, children in blocks(game)}
    for line in game.lines:
        if id(line) in steps:
            replayer.apply(line, steps[id(line)])
        elif line.time == "-" or not isinstance(line.statement, s.Extension):
            continue
        yield line, replayer.state


def position_of(text: str | None) -> tuple[str, int] | None:
    end, _, number = (text or "").partition(" ")
    return (end, int(number)) if text else None


def mana_of(text: str) -> list[str]:
    return re.findall("[A-Z]", text)


class Replayer:
    """A game's state as its lines are applied, with what the checks need beyond it."""

    def __init__(self, game: Game) -> None:
        self.state: State[GameObject] = State(game.players)
        self.known: dict[int, GameObject] = {}  # ended objects too
        self.hidden: set[int] = set()
        self.costs: dict[int, str] = {}
        self._own_names: dict[int, str | None] = {}
        self._copied_targets: set[int] = set()
        self._strangers: dict[str, Player[GameObject]] = {}

    def player(self, name: str) -> Player[GameObject]:
        # The format lets an owner or controller be neither player.
        if found := self.state.players.get(name) or self._strangers.get(name):
            return found
        return self._strangers.setdefault(name, Player(name, self.state.battlefield))

    def apply(self, line: Line, children: Block) -> None:
        statement = line.statement
        state = self.state
        if subject := getattr(statement, "object", None):
            if obj := state.objects.get(subject.id):
                self._change_object(obj, statement, line.cause)
            return
        match statement:
            case s.Step():
                state.step = statement.name
            case s.Turn():
                state.turn = statement.number
                state.active = statement.player
                state.step = None
            case s.Keyframe():
                self._replace(children)
            case s.DayNight():
                state.daytime = statement.verb
            case s.Total():
                setattr(self.player(statement.player), statement.verb, statement.new)
            case s.PlayerCounters():
                player = self.player(statement.player)
                player.counters = with_counter(player.counters, statement.counter, statement.new)
            case s.PlayerEvent(verb="shuffle"):
                state.shuffle(self.player(statement.player))
            case s.Mana():
                player = self.player(statement.player)
                change = player.pool.update if statement.verb == "add" else player.pool.subtract
                change(mana_of(statement.mana))
                player.pool = +player.pool
            case _ if hasattr(statement, "id"):
                self._introduce(statement)

    def _introduce(self, new: s.Statement) -> None:
        def create(number: int, kind: str, name: str | None, who: str, zone: str | None) -> GameObject:
            return GameObject(number, kind, name, self.player(who), self.player(who), zone)

        match new:
            case s.NewCard():
                obj = create(new.id, "card", new.name, new.owner, new.zone)
                obj.position = position_of(new.position)
            case s.NewHidden():
                obj = create(new.id, "card", None, new.owner, new.zone)
                obj.position = position_of(new.position)
                self.hidden.add(new.id)
            case s.NewToken():
                obj = create(new.id, "token", new.name, new.owner, new.zone)
            case s.NewCopy():
                obj = create(new.id, "copy", new.name, new.owner, new.zone)
                self._copy_choices(obj, new.original.id)
            case s.NewAbilityCopy():
                obj = create(new.id, "ability", None, new.controller, "stack")
                if original := self.known.get(new.original):
                    obj.ability = original.ability
                    obj.source = original.source
                    obj.text = original.text
                self._copy_choices(obj, new.original)
            case s.NewAbility():
                obj = create(new.id, "ability", None, new.controller, "stack" if new.in_stack else None)
                obj.ability = new.kind
                obj.source = self.known.get(new.source.id)
                obj.text = new.text
            case s.NewEffect():
                obj = create(new.id, "effect", None, new.controller, None)
                obj.source = self.known.get(new.source.id)
                obj.text = new.text
            case s.NewEmblem():
                obj = create(new.id, "emblem", None, new.owner, "command")
                obj.text = new.text
            case _:
                return
        if isinstance(new, s.Entering):
            _enter(obj, new)
        if obj.id not in self.known:
            self.known[obj.id] = obj
            self.state.add(obj)

    def _copy_choices(self, copy: GameObject, original: int) -> None:
        if copy.zone == "stack" and original in self.known:
            copy.choices = self.known[original].choices
            self._copied_targets.add(copy.id)

    def _move(self, obj: GameObject, zone: str, action: str | None = None, place: str | None = None) -> None:
        if obj.zone == "battlefield" and obj.id in self._own_names:
            obj.name = self._own_names.pop(obj.id)
        if zone == "stack":
            self.costs.pop(obj.id, None)
        self.state.move(obj, zone, action, place)

    def _change_object(self, obj: GameObject, event: s.Statement, cause: Cause | None) -> None:
        match event:
            case s.Move():
                self._apply_move(obj, event, cause)
            case s.Act():
                self._act(obj, event.verb, cause)
            case s.Play():
                self._move(obj, "battlefield")
                _enter(obj, event)
            case s.Cast():
                self._move(obj, "stack")
                obj.face = event.face
                obj.fused = event.fused
            case s.Identify():
                obj.name = event.name
                self.hidden.discard(obj.id)
            case s.Choose():
                obj.choices += (event.choice,)
            case s.Target():
                self._add_target(obj, event)
            case s.Mark(verb="untracked"):
                self.state.end(obj)
            case _:
                self._change_trait(obj, event)

    def _apply_move(self, obj: GameObject, move: s.Move, cause: Cause | None) -> None:
        resolves_to_exile = (obj.zone, move.zone) == ("stack", "exile") and cause == Cause("rule", "resolve")
        goes_on_an_adventure = resolves_to_exile and obj.face is not None and obj.face == _back_face(obj)
        self._move(obj, move.zone, move.action, move.place)
        _enter(obj, move)
        if goes_on_an_adventure:
            obj.adventure = obj.controller.name
        if move.exiled_with:
            self.state.link(obj, move.exiled_with)

    def _add_target(self, obj: GameObject, event: s.Target) -> None:
        """A copy's first own target takes the place of those that it was made with."""
        if obj.id in self._copied_targets:
            self._copied_targets.remove(obj.id)
            obj.choices = tuple(choice for choice in obj.choices if choice.kind != "target")
        obj.choices += (Choice("target", event.target, event.amount),)

    def _change_trait(self, obj: GameObject, event: s.Statement) -> None:
        match event:
            case s.Counters():
                obj.counters = with_counter(obj.counters, event.counter, event.new)
            case s.Pt():
                obj.pt = None if event.new == "none" else event.new
            case s.Types():
                obj.types = event.new
            case s.Cost():
                self.costs[obj.id] = event.new
            case s.Relate(verb="attach"):
                obj.attached = event.other.id
            case s.Relate() if event.other.id in self.known:
                self._own_names.setdefault(obj.id, obj.name)
                obj.name = self.known[event.other.id].name
            case s.RelatePlayer(verb="control"):
                obj.controller = self.player(event.player)
            case s.RelatePlayer(verb="end-goad"):
                obj.goaded = tuple(name for name in obj.goaded if name != event.player)

    def _act(self, obj: GameObject, verb: str, cause: Cause | None) -> None:
        if verb == "cease":
            self.state.end(obj)
        elif verb in ("tap", "untap"):
            obj.tapped = verb == "tap"
        elif verb == "unattach":
            obj.attached = None
        elif verb == "transform":
            front = obj.face is None or obj.face == (obj.name or "").split(" // ")[0]
            obj.face = _back_face(obj) if front else None
        elif verb == "reveal":
            if obj.zone == SIDEBOARD and not self.state.turn and cause == Cause("object", obj.id):
                obj.companion = True
        elif verb == "goad" and cause:
            name = self._player_behind(cause)
            if name is not None and name not in obj.goaded:
                obj.goaded += (name,)

    def _player_behind(self, cause: Cause) -> str | None:
        if isinstance(cause.value, int):
            source = self.known.get(cause.value)
            return source.controller.name if source else None
        return cause.value if cause.kind == "player" else None

    def _clear_for_a_keyframe(self) -> None:
        """End all that a keyframe lists. An ability on the stack stays alive, in no zone."""
        state = self.state
        state.daytime = None
        for player in state.players.values():
            player.pool.clear()
        for obj in list(state.objects.values()):
            if obj.zone == "stack" and obj.kind == "ability":
                state.end(obj)
                obj.zone = None
                self._revive(obj)
            elif obj.kind != "ability" and not (obj.zone or "").startswith("outside"):
                state.end(obj)

    def _replace(self, entries: Block) -> None:
        """Make the state that of a keyframe's entries."""
        state = self.state
        self._clear_for_a_keyframe()
        for line in entries:
            match entry := line.statement:
                case s.PlayerEntry():
                    player = self.player(entry.player)
                    player.life = entry.life
                    player.poison = entry.poison
                    player.library = entry.library
                    player.counters = {name: count for name, count in entry.counters if count}
                case s.DayNightEntry():
                    state.daytime = entry.verb
                case s.EffectEntry() if entry.id in self.known and entry.id not in state.objects:
                    self._revive(self.known[entry.id])
                case s.ObjectEntry() if entry.object.id in self.known:
                    self._restore(self.known[entry.object.id], entry)

    def _restore(self, obj: GameObject, entry: s.ObjectEntry) -> None:
        if obj.id in self.state.objects:
            self.state.end(obj)
        obj.name = obj.name if obj.name is not None else entry.object.name
        obj.zone = entry.zone
        obj.face = entry.face
        obj.types = entry.types
        obj.tapped = entry.tapped
        obj.pt = None if entry.pt == "none" else entry.pt
        obj.attached = entry.attached
        obj.adventure = entry.adventure
        obj.companion = entry.companion
        obj.goaded = entry.goaded
        obj.position = position_of(entry.position)
        obj.exiled_with = None
        obj.counters = {name: count for name, count in entry.counters if count}
        if entry.zone == "battlefield" and entry.player is not None:
            obj.controller = self.player(entry.player)
        if entry.exiled_with:
            self.state.link(obj, entry.exiled_with)
        self._revive(obj)

    def _revive(self, obj: GameObject) -> None:
        obj.live = True
        self.state.add(obj)


def _enter(obj: GameObject, event: s.Entering) -> None:
    obj.face = event.face
    obj.tapped = event.tapped
    obj.types = event.types
    obj.pt = event.pt


def _back_face(obj: GameObject) -> str | None:
    return (obj.name or "").partition(" // ")[2] or None
