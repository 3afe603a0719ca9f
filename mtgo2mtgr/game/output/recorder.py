"""Writes a game's body. Every verb changes the validator's own replay state and says what it did.

A verb reads the old value from the state and does nothing where the format would forbid the line,
so no sequence of calls can give an invalid file. Lines are written as text, not built as
statements, which would double the time; the tests parse them back.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache

from ... import limits
from ...cards.model import NO_FACE, Card, Face, Named
from ...errors import Error
from ...mtgr.state import NO_COUNTERS, State, with_counter
from ...mtgr.values import SIDEBOARD, Choice, Ref, quote, spell_time
from .keyframes import effect_words, keyframe_lines, stack_lines
from .objects import PermanentState, RecordedObject, Seat
from .reasons import ESTIMATED, UNKNOWN, Reason, by_effect

SECOND = 10_000_000

_quoted = lru_cache(maxsize=4096)(quote)

_HOUR = 3600
_PREGAME_LINES = 2  # `pregame` and its keyframe
_TIMES = [f"{minute}:{second:02}" for minute in range(60) for second in range(60)]
_MARKS = ("", ESTIMATED)


def spell(target: RecordedObject | Seat) -> str:
    return target.ref if isinstance(target, RecordedObject) else target.quoted


class Recorder:
    """One game's lines so far, and the state that they lead to.

    `on_new_object` hears of each object that is made, or is a new object for having changed zones.
    """

    def __init__(
        self,
        players: tuple[str, str],
        causes: Mapping[str, Reason],
        start: int,
        on_new_object: Callable[[RecordedObject], None],
    ) -> None:
        self.state: State[RecordedObject] = State(players)
        self.seats = list(self.state.players.values())
        self.causes = causes
        self.lines: list[str] = []
        self.last_id = 0
        self.time = "0:00"
        self._on_new_object = on_new_object
        self._start = start
        self._seconds = 0
        self._indent = "   "
        self._at = "0:00   "
        self._entries = 0
        self._own_names: dict[int, Named] = {}

    def other(self, player: Seat) -> Seat:
        return self.seats[player is self.seats[0]]

    # Time and structure

    def set_time(self, ticks: int) -> None:
        seconds = (ticks - self._start) // SECOND
        step = seconds - self._seconds
        if not step:
            return
        if not -1800 < step < 3600 and abs(step) < 2 * _HOUR:
            # No game stands still for an hour: the clocks have changed.
            shift = _HOUR if step > 0 else -_HOUR
            self._start += shift * SECOND
            seconds -= shift
        if seconds > self._seconds:
            self._seconds = seconds
            self.time = _TIMES[seconds] if seconds < _HOUR else spell_time(seconds)
            self._at = self.time + self._indent

    def resume(self, lines: list[str], last_id: int, seconds: int) -> None:
        """Goes on from lines that were written before, once the state has been made theirs."""
        self.lines = lines
        self.last_id = last_id
        self._seconds = seconds
        self.time = spell_time(seconds)
        self._indent = "     " if self.state.turn else "   "
        self._at = self.time + self._indent

    def note(self, statement: str) -> None:
        """A line that changes no state."""
        self.lines.append(self._at + statement)

    def pregame(self) -> None:
        self.lines.append(f"{self.time} pregame")
        self._keyframe({})

    def turn(self, number: int, player: Seat, clocks: Mapping[str, str], estimated: bool = False) -> None:
        state = self.state
        for obj in state.stack[::-1]:  # only after a gap
            self.untrack(obj)
        state.turn = max(number, state.turn + 1)
        state.active = player.name
        state.step = "untap"
        self.lines.append(f"{self.time} turn {state.turn} {player.quoted}{_MARKS[estimated]}")
        self._keyframe(clocks)
        self.lines.append(f"{self.time}   untap")
        self._indent = "     "
        self._at = self.time + self._indent

    def _keyframe(self, clocks: Mapping[str, str]) -> None:
        self._entries += len(self.state.objects)
        if self._entries > limits.KEYFRAME_ENTRIES:
            raise Error(f"a game's keyframes pass the limit of {limits.KEYFRAME_ENTRIES:,} entries")
        self.lines.append(f"{self.time}   " + f"\n{self.time}     ".join(keyframe_lines(self.state, clocks)))

    def step(self, name: str) -> None:
        if self.state.turn:
            self.state.step = name
            self.lines.append(f"{self.time}   {name}")

    def priority(self, player: Seat, clocks: Mapping[str, str]) -> None:
        both = "".join(f" {seat.quoted} {clocks[seat.name]}" for seat in self.seats)
        self.note(f"{player.quoted} priority clock{both}")
        self.lines += [self._at + line for line in stack_lines(self.state)]

    def text(self) -> str:
        """The body. Ends the recording: the objects and players are parted, so they are freed at once."""
        for seat in self.seats:
            seat.zones.clear()
        return "\n".join(self.lines)

    # New objects

    def _new(self, kind: str, named: Named | None, owner: Seat, zone: str | None) -> RecordedObject:
        number = self.last_id = self.last_id + 1
        obj = RecordedObject(number, kind, None, owner, owner, zone, None, False, None, None, False, NO_COUNTERS)
        if named:
            obj.card, obj.printed = named
            obj.name = named[0].name
            obj.ref = f"#{number} {named[0].quoted}"
        else:
            obj.ref = f"#{number}"
        self.state.add(obj)
        if number > limits.OBJECTS and len(self.state.objects) > limits.OBJECTS:
            raise Error(f"a game has more objects than the limit of {limits.OBJECTS:,}")
        return obj

    def new_hidden(self, owner: Seat, zone: str, top: int = 0, estimated: bool = False) -> RecordedObject:
        """Introduce a hidden card, in any zone but the battlefield, where the line would need types."""
        obj = self._new("card", None, owner, zone)
        obj.hidden = True
        obj.position = ("top", top) if top else None
        rest = f" top {top}" if top else ""
        self.lines.append(f"{self._at}new hidden {obj.ref} owner {owner.quoted} in {zone}{rest}{_MARKS[estimated]}")
        return obj

    def new_card(
        self, named: Named | None, catalog: int, owner: Seat, zone: str, top: int = 0, estimated: bool = False
    ) -> RecordedObject:
        obj = self._new("card", named, owner, zone)
        obj.position = ("top", top) if top else None
        rest = f" top {top}" if top else ""
        if zone == "battlefield":
            rest = self._arrive(obj)
        head = obj.ref if named else obj.ref + " ?"
        self.note(f"new card {head} owner {owner.quoted} in {zone}{rest}{_source(catalog)}{_MARKS[estimated]}")
        self._admit_unknown_size(obj, UNKNOWN.as_estimate(estimated))
        return obj

    def new_token(
        self,
        named: Named | None,
        catalog: int,
        owner: Seat,
        zone: str,
        by: Reason,
        tapped: bool = False,
        attacking: RecordedObject | Seat | None = None,
    ) -> RecordedObject:
        obj = self._new("token", named, owner, zone)
        self._on_new_object(obj)
        rest = self._arrive(obj, tapped, attacking) if zone == "battlefield" else ""
        head = obj.ref if named else obj.ref + " ?"
        self.note(f"new token {head} owner {owner.quoted} in {zone}{rest}{_source(catalog)} by {by.text}")
        self._admit_unknown_size(obj, by)
        return obj

    def new_copy(self, original: RecordedObject, owner: Seat, by: Reason, face: Face | None = None) -> RecordedObject:
        """A copy of a spell, which keeps the original's targets; or with `face`, one in exile that is to be cast."""
        named = (original.card, original.printed) if original.card else None
        named = (Card(face.name, "normal", (face,)), face) if face else named
        obj = self._new("copy", named, owner, "exile" if face else "stack")
        self._on_new_object(obj)
        obj.choices = () if face else original.choices
        name = named[0].quoted if named else "?"
        self.note(f"new copy #{obj.id} of {original.ref} {name} owner {owner.quoted} in {obj.zone} by {by.text}")
        return obj

    def new_ability(
        self, kind: str, source: RecordedObject, text: str, controller: Seat, effect: RecordedObject | None = None
    ) -> RecordedObject:
        """`source` must be live. `effect` is the one that a delayed trigger comes from."""
        obj = self._new("ability", None, controller, "stack")
        obj.ability = kind
        obj.source = source
        self._on_new_object(obj)
        # After a source with no name, a text would be read as that name.
        obj.text = text if text and source.name is not None else None
        said = "?" if obj.text is None else _quoted(text)
        self.lines.append(
            f"{self._at}new ability {obj.ref} {kind} of {source.ref} {said} controller {controller.quoted} in stack"
            + (f" from #{effect.id}" if effect else "")
        )
        return obj

    def new_mana_ability(self, source: RecordedObject, controller: Seat) -> int:
        """Return its id. It uses no stack and leaves nothing in the state. The logs do not quote its text."""
        self.last_id += 1
        self.note(f"new ability #{self.last_id} mana of {source.ref} ? controller {controller.quoted}")
        return self.last_id

    def new_effect(self, source: RecordedObject, text: str, controller: Seat, by: Reason) -> RecordedObject:
        """`source` must be live."""
        obj = self._new("effect", None, controller, None)
        obj.source = source
        obj.text = text if text and source.name is not None else None
        self.note(f"new effect {obj.ref} {effect_words(obj)} by {by.text}")
        return obj

    def new_emblem(self, text: str, owner: Seat, by: Reason) -> RecordedObject:
        obj = self._new("emblem", None, owner, "command")
        self._on_new_object(obj)
        obj.text = text
        self.note(f"new emblem {obj.ref} {quote(text)} owner {owner.quoted} by {by.text}")
        return obj

    def identify(self, obj: RecordedObject, named: Named | None, catalog: int) -> None:
        if not obj.hidden or not obj.live:
            return
        name = named[0].quoted if named else "?"
        self.lines.append(f"{self._at}{obj.ref} identify {name}{_source(catalog)}")
        obj.hidden = False
        obj.entry_text = ""
        if named:
            obj.card, obj.printed = named
            obj.name = named[0].name
            obj.ref = f"{obj.ref} {name}"

    # Zone changes

    def draw_hidden(self, owner: Seat, by: Reason) -> RecordedObject:
        """The commonest event of all, for a library in which no card is known to be on top."""
        obj = self._new("card", None, owner, "hand")
        obj.hidden = True
        at = self._at
        ref = obj.ref
        owner.library -= 1
        self._on_new_object(obj)
        self.lines.append(
            f"{at}new hidden {ref} owner {owner.quoted} in library\n{at}{ref} move library -> hand as draw by {by.text}"
        )
        return obj

    def move(
        self,
        obj: RecordedObject,
        zone: str,
        by: Reason,
        action: str = "",
        place: str = "",
        holder: RecordedObject | None = None,
    ) -> None:
        """Move an object to any zone but the battlefield and the stack. `holder` is the source of the effect."""
        if not obj.live:
            return
        line = f"{self._at}{obj.ref} move {obj.zone} -> {zone}"
        if action:
            line += f" as {action}"
        if place:
            line += f" {place}"
        face = obj.face if obj.zone == "stack" else None
        self._depart(obj, zone, action, place)
        if zone == "exile":
            if face and by.cause == "rule:resolve" and face == (obj.name or "").partition(" // ")[2]:
                obj.adventure = obj.controller.name
            if holder and holder.permanent and holder.printed.holds_cards() and holder.live:
                line += f" with #{holder.id}"
                self.state.link(obj, holder.id)
        self.lines.append(f"{line} by {by.text}")

    def _depart(self, obj: RecordedObject, zone: str, action: str = "", place: str = "") -> None:
        resolves = obj.zone == "stack" and zone == "battlefield"
        if self._own_names and (own := self._own_names.pop(obj.id, None)):
            self._rename(obj, own)
        self.state.move(obj, zone, action, place)
        if not resolves:
            obj.moves += 1
            self._on_new_object(obj)
        obj.permanent = None
        if obj.card:
            obj.printed = obj.card.faces[0]

    def enter(
        self,
        obj: RecordedObject,
        by: Reason | None,
        face: Face | None = None,
        tapped: bool = False,
        attacking: RecordedObject | Seat | None = None,
    ) -> None:
        """Put an object onto the battlefield. With no cause, it is a land being played."""
        if not obj.live:
            return
        ref = obj.ref
        origin = obj.zone
        face = face or obj.printed
        self._depart(obj, "battlefield")
        obj.printed = face
        if by is None:
            self.lines.append(f"{self._at}{ref} play from {origin}{self._arrive(obj, tapped)}")
        else:
            self.note(f"{ref} move {origin} -> battlefield{self._arrive(obj, tapped, attacking)} by {by.text}")
        if obj.types == "?":
            self._admit_unknown_size(obj, by or UNKNOWN)

    def _arrive(self, obj: RecordedObject, tapped: bool = False, attacking: RecordedObject | Seat | None = None) -> str:
        printed = obj.printed
        words = ""
        permanent = obj.permanent = PermanentState(self.state.turn)
        if obj.card and printed is not obj.card.faces[0] and printed in obj.card.faces:
            obj.face = printed.name
            words = f" face {quote(printed.name)}"
        if tapped:
            obj.tapped = True
            words += " tapped"
        if attacking is not None and (not isinstance(attacking, RecordedObject) or attacking.live):
            words += f" attacking {spell(attacking)}"
        obj.types = printed.types or "?"
        if "creature" not in printed.types:
            return f"{words} types {obj.types}"
        if printed.power is None or printed.toughness is None:
            obj.types = "?"  # entering takes numbers
            return words + " types ?"
        permanent.base = printed.size
        permanent.power = printed.power
        obj.pt = f"{printed.power}/{printed.toughness}"
        return f"{words} types {obj.types} pt {obj.pt}"

    def _admit_unknown_size(self, obj: RecordedObject, by: Reason) -> None:
        if obj.types == "?" and "creature" in obj.printed.types:
            self.shape(obj, obj.printed.types, "?", by)

    def cast(self, obj: RecordedObject, face: Face, by: RecordedObject | None = None, fused: bool = False) -> None:
        if not obj.live:
            return
        line = f"{self._at}{obj.ref} cast from {obj.zone}"
        self._depart(obj, "stack")
        card = obj.card
        if card and len(card.faces) > 1:
            if fused:
                obj.fused = True
                line = line + " fused"
            elif face is not card.faces[0] or card.layout == "split":
                obj.face = face.name
                line = f"{line} face {quote(face.name)}"
        obj.printed = face if card else NO_FACE
        self.lines.append(f"{line} by #{by.id}" if by else line)

    def cease(self, obj: RecordedObject, by: Reason) -> None:
        if obj.live:
            self.lines.append(f"{self._at}{obj.ref} cease by {by.text}")
            self.state.end(obj)

    def untrack(self, obj: RecordedObject) -> None:
        if obj.live:
            self.note(f"{obj.ref} untracked")
            self.state.end(obj)

    def shuffle(self, player: Seat, by: Reason) -> None:
        self.note(f"{player.quoted} shuffle by {by.text}")
        self.state.shuffle(player)

    # The stack

    def choose(
        self, obj: RecordedObject, kind: str, value: str | int | RecordedObject | Seat, estimated: bool = False
    ) -> None:
        if obj.live and (choice := self._choice(kind, value)):
            obj.choices += (choice,)
            self.note(f"{obj.ref} choose {choice}{_MARKS[estimated]}")

    def target(self, obj: RecordedObject, target: RecordedObject | Seat, amount: int | None = None) -> None:
        if (obj.kind != "copy" or obj.moves) and obj.live and (choice := self._choice("target", target)):
            choice.amount = amount
            obj.choices += (choice,)
            self.note(f"{obj.ref} target {spell(target)}" + ("" if amount is None else f" amount {amount}"))

    def _choice(self, kind: str, value: str | int | RecordedObject | Seat) -> Choice | None:
        if isinstance(value, RecordedObject):
            return Choice(kind, Ref(value.id, value.name)) if value.live else None
        return Choice(kind, value if isinstance(value, (str, int)) else value.name)

    def leave_top(self, obj: RecordedObject, fizzles: bool = False) -> None:
        """The top of the stack begins to resolve, or fails to."""
        stack = self.state.stack
        if stack and stack[-1] is obj:
            self.lines.append(f"{self._at}{obj.ref} {'fizzle' if fizzles else 'resolve'}")

    # Events that change no state

    def _act(self, obj: RecordedObject, verb: str, other: RecordedObject | Seat | None, rest: str) -> None:
        if obj.live and not (isinstance(other, RecordedObject) and not other.live):
            self.lines.append(f"{self._at}{obj.ref} {verb}{'' if other is None else ' ' + spell(other)}{rest}")

    def attack(self, obj: RecordedObject, target: RecordedObject | Seat, estimated: bool = False) -> None:
        self._act(obj, "attack", target, _MARKS[estimated])

    def block(self, blocker: RecordedObject, attacker: RecordedObject) -> None:
        self._act(blocker, "block", attacker, "")

    def damage(
        self, source: RecordedObject, target: RecordedObject | Seat, amount: int, by: Reason, prevented: bool = False
    ) -> None:
        self._act(source, "damage", target, f" {amount}{' prevented' if prevented else ''} by {by.text}")

    def reveal(self, obj: RecordedObject, by: Reason) -> None:
        self._act(obj, "reveal", None, f" by {by.text}")

    def look(self, obj: RecordedObject, player: Seat, by: Reason) -> None:
        self._act(obj, "look", player, f" by {by.text}")

    def countered(self, obj: RecordedObject, by: Reason) -> None:
        self._act(obj, "countered", None, f" by {by.text}")

    def special(self, obj: RecordedObject, action: str) -> None:
        self._act(obj, "special", None, f" {action}")

    def search(self, player: Seat, by: Reason) -> None:
        self.note(f"{player.quoted} search library by {by.text}")

    # Permanents and players

    def tap(self, obj: RecordedObject, tapped: bool, by: Reason) -> None:
        if obj.tapped != tapped and obj.zone == "battlefield" and obj.live:
            obj.tapped = tapped
            obj.entry_text = ""
            self.lines.append(f"{self._at}{obj.ref} {'tap' if tapped else 'untap'} by {by.text}")

    def counters(self, holder: RecordedObject | Seat, name: str, count: int, by: Reason) -> None:
        """Sets how many there are."""
        count = min(max(count, 0), limits.NUMBER)
        if name == "poison":
            if not isinstance(holder, RecordedObject) and count != holder.poison:
                self.note(f"{holder.quoted} poison {holder.poison} -> {count} by {by.text}")
                holder.poison = count
            return
        old = holder.counters.get(name, 0)
        if old == count or (isinstance(holder, RecordedObject) and not holder.live):
            return
        self.note(f"{spell(holder)} counters {_quoted(name)} {old} -> {count} by {by.text}")
        holder.counters = with_counter(holder.counters, name, count)
        if isinstance(holder, RecordedObject):
            holder.entry_text = ""

    def add_counters(self, holder: RecordedObject | Seat, name: str, change: int, by: Reason) -> None:
        held = (
            holder.poison
            if name == "poison" and not isinstance(holder, RecordedObject)
            else holder.counters.get(name, 0)
        )
        self.counters(holder, name, held + change, by)

    def life(self, player: Seat, total: int, by: Reason) -> None:
        old = player.life
        player.life = total
        if total == old:
            return
        if len(self.lines) == _PREGAME_LINES:  # the format has no place for the line, so the game starts with this
            self.lines.pop()
            self._keyframe({})
        else:
            self.lines.append(f"{self._at}{player.quoted} life {old} -> {total} by {by.text}")

    def shape(self, obj: RecordedObject, types: str, pt: str | None, by: Reason) -> None:
        """Sets types and pt together, since a creature has pt and nothing else does."""
        if obj.zone != "battlefield" or not obj.live:
            return
        types = types or "?"
        if types != "?":
            pt = (pt or "?") if "creature" in types else None
        if types != obj.types:
            self.note(f"{obj.ref} types {obj.types} -> {types} by {by.text}")
        if pt != obj.pt:
            self.note(f"{obj.ref} pt {obj.pt or 'none'} -> {pt or 'none'} by {by.text}")
        obj.types = types
        obj.pt = pt
        obj.entry_text = ""

    def attach(self, obj: RecordedObject, host: RecordedObject | None, by: Reason) -> None:
        if obj.live and obj.attached != (host and host.id) and (not host or host.live):
            self.note(f"{obj.ref} attach {host.ref} by {by.text}" if host else f"{obj.ref} unattach by {by.text}")
            obj.attached = host.id if host else None
            obj.entry_text = ""

    def control(self, obj: RecordedObject, player: Seat, by: Reason) -> None:
        if obj.controller is not player and obj.live:
            self.note(f"{obj.ref} control {player.quoted} by {by.text}")
            obj.controller = player
            obj.entry_text = ""

    def transform(self, obj: RecordedObject, by: Reason) -> None:
        faces = obj.card.faces if obj.card and obj.live else ()
        if len(faces) == 2 and obj.name == f"{faces[0].name} // {faces[1].name}":
            obj.printed = faces[1] if obj.face in (None, faces[0].name) else faces[0]
            obj.face = None if obj.printed is faces[0] else faces[1].name
            obj.entry_text = ""
            self.note(f"{obj.ref} transform by {by.text}")

    def become_copy(self, obj: RecordedObject, original: RecordedObject, by: Reason) -> None:
        if obj.card and original.card and original.live and obj.zone == "battlefield" and obj.live:
            self.note(f"{obj.ref} become-copy {original.ref} by {by.text}")
            self._own_names.setdefault(obj.id, (obj.card, obj.printed))
            self._rename(obj, (original.card, original.printed))

    def _rename(self, obj: RecordedObject, named: Named) -> None:
        obj.card, obj.printed = named
        obj.name = named[0].name
        obj.ref = f"#{obj.id} {named[0].quoted}"
        obj.entry_text = ""

    def daytime(self, which: str, by: Reason) -> None:
        self.state.daytime = which
        self.note(f"{which} by {by.text}")

    def companion(self, named: Named | None, catalog: int, owner: Seat) -> RecordedObject:
        obj = self.new_card(named, catalog, owner, SIDEBOARD)
        self.reveal(obj, by_effect(obj))
        obj.companion = not self.state.turn
        return obj


def _source(catalog: int) -> str:
    return f" src mtgo:{catalog}" if catalog > 0 else ""
