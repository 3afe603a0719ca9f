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
from .pieces import PermanentState, Piece, Seat
from .reasons import ESTIMATED, UNKNOWN, Reason, by_effect

SECOND = 10_000_000

_quoted = lru_cache(maxsize=4096)(quote)

_HOUR = 3600
_PREGAME_LINES = 2  # `pregame` and its keyframe
_TIMES = [f"{minute}:{second:02}" for minute in range(60) for second in range(60)]
_MARKS = ("", ESTIMATED)


def spell(target: Piece | Seat) -> str:
    return target.ref if isinstance(target, Piece) else target.quoted


class Recorder:
    """One game's lines so far, and the state that they lead to.

    `on_new_object` hears of each piece that is made, or is a new object for having changed zones.
    """

    def __init__(
        self, players: tuple[str, str], causes: Mapping[str, Reason], start: int, on_new_object: Callable[[Piece], None]
    ) -> None:
        self.state: State[Piece] = State(players)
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
        self.lines, self.last_id = lines, last_id
        self._seconds, self.time = seconds, spell_time(seconds)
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
        for piece in state.stack[::-1]:  # only after a gap
            self.untrack(piece)
        state.turn, state.active, state.step = max(number, state.turn + 1), player.name, "untap"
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
        """The body. Ends the recording: the pieces and players are parted, so they are freed at once."""
        for seat in self.seats:
            seat.zones.clear()
        return "\n".join(self.lines)

    # New objects

    def _new(self, kind: str, named: Named | None, owner: Seat, zone: str | None) -> Piece:
        number = self.last_id = self.last_id + 1
        piece = Piece(number, kind, None, owner, owner, zone, None, False, None, None, False, NO_COUNTERS)
        if named:
            piece.card, piece.facts = named
            piece.name = named[0].name
            piece.ref = f"#{number} {named[0].quoted}"
        else:
            piece.ref = f"#{number}"
        self.state.add(piece)
        if number > limits.OBJECTS and len(self.state.objects) > limits.OBJECTS:
            raise Error(f"a game has more objects than the limit of {limits.OBJECTS:,}")
        return piece

    def new_hidden(self, owner: Seat, zone: str, top: int = 0, estimated: bool = False) -> Piece:
        """In any zone but the battlefield, where the line would need types."""
        piece = self._new("card", None, owner, zone)
        piece.hidden = True
        piece.position = ("top", top) if top else None
        rest = f" top {top}" if top else ""
        self.lines.append(f"{self._at}new hidden {piece.ref} owner {owner.quoted} in {zone}{rest}{_MARKS[estimated]}")
        return piece

    def new_card(
        self, named: Named | None, catalog: int, owner: Seat, zone: str, top: int = 0, estimated: bool = False
    ) -> Piece:
        piece = self._new("card", named, owner, zone)
        piece.position = ("top", top) if top else None
        rest = f" top {top}" if top else self._arrive(piece) if zone == "battlefield" else ""
        head = piece.ref if named else piece.ref + " ?"
        self.note(f"new card {head} owner {owner.quoted} in {zone}{rest}{_source(catalog)}{_MARKS[estimated]}")
        self._admit_unknown_size(piece, UNKNOWN.as_estimate(estimated))
        return piece

    def new_token(
        self, named: Named | None, catalog: int, owner: Seat, zone: str, by: Reason,
        tapped: bool = False, attacking: Piece | Seat | None = None,
    ) -> Piece:  # fmt: skip
        piece = self._new("token", named, owner, zone)
        self._on_new_object(piece)
        rest = self._arrive(piece, tapped, attacking) if zone == "battlefield" else ""
        head = piece.ref if named else piece.ref + " ?"
        self.note(f"new token {head} owner {owner.quoted} in {zone}{rest}{_source(catalog)} by {by.text}")
        self._admit_unknown_size(piece, by)
        return piece

    def new_copy(self, original: Piece, owner: Seat, by: Reason, face: Face | None = None) -> Piece:
        """A copy of a spell, which keeps the original's targets; or with `face`, one in exile that is to be cast."""
        named = (original.card, original.facts) if original.card else None
        named = (Card(face.name, "normal", (face,)), face) if face else named
        piece = self._new("copy", named, owner, "exile" if face else "stack")
        self._on_new_object(piece)
        piece.choices = () if face else original.choices
        name = named[0].quoted if named else "?"
        self.note(f"new copy #{piece.id} of {original.ref} {name} owner {owner.quoted} in {piece.zone} by {by.text}")
        return piece

    def new_ability(self, kind: str, source: Piece, text: str, controller: Seat, effect: Piece | None = None) -> Piece:
        """`source` must be live. `effect` is the one that a delayed trigger comes from."""
        piece = self._new("ability", None, controller, "stack")
        piece.ability, piece.source = kind, source
        self._on_new_object(piece)
        # After a source with no name, a text would be read as that name.
        piece.text = text if text and source.name is not None else None
        said = "?" if piece.text is None else _quoted(text)
        self.lines.append(
            f"{self._at}new ability {piece.ref} {kind} of {source.ref} {said} controller {controller.quoted} in stack"
            + (f" from #{effect.id}" if effect else "")
        )
        return piece

    def new_effect(self, source: Piece, text: str, controller: Seat, by: Reason) -> Piece:
        """`source` must be live."""
        piece = self._new("effect", None, controller, None)
        piece.source, piece.text = source, text if text and source.name is not None else None
        self.note(f"new effect {piece.ref} {effect_words(piece)} by {by.text}")
        return piece

    def new_emblem(self, text: str, owner: Seat, by: Reason) -> Piece:
        piece = self._new("emblem", None, owner, "command")
        self._on_new_object(piece)
        piece.text = text
        self.note(f"new emblem {piece.ref} {quote(text)} owner {owner.quoted} by {by.text}")
        return piece

    def identify(self, piece: Piece, named: Named | None, catalog: int) -> None:
        if not piece.hidden or not piece.live:
            return
        name = named[0].quoted if named else "?"
        self.lines.append(f"{self._at}{piece.ref} identify {name}{_source(catalog)}")
        piece.hidden, piece.entry_text = False, ""
        if named:
            piece.card, piece.facts = named
            piece.name, piece.ref = named[0].name, f"{piece.ref} {name}"

    # Zone changes

    def draw_hidden(self, owner: Seat, by: Reason) -> Piece:
        """The commonest event of all, for a library in which no card is known to be on top."""
        piece = self._new("card", None, owner, "hand")
        piece.hidden = True
        at, ref = self._at, piece.ref
        owner.library -= 1
        self._on_new_object(piece)
        self.lines.append(
            f"{at}new hidden {ref} owner {owner.quoted} in library\n{at}{ref} move library -> hand as draw by {by.text}"
        )
        return piece

    def move(
        self, piece: Piece, zone: str, by: Reason, action: str = "", place: str = "", holder: Piece | None = None
    ) -> None:
        """To any zone but the battlefield and the stack. `holder` is the source of the effect."""
        if not piece.live:
            return
        line = f"{self._at}{piece.ref} move {piece.zone} -> {zone}"
        if action:
            line += f" as {action}"
        if place:
            line += f" {place}"
        face = piece.face if piece.zone == "stack" else None
        self._depart(piece, zone, action, place)
        if zone == "exile":
            if face and by.cause == "rule:resolve" and face == (piece.name or "").partition(" // ")[2]:
                piece.adventure = piece.controller.name
            if holder and holder.permanent and holder.facts.holds_cards() and holder.live:
                line += f" with #{holder.id}"
                self.state.link(piece, holder.id)
        self.lines.append(f"{line} by {by.text}")

    def _depart(self, piece: Piece, zone: str, action: str = "", place: str = "") -> None:
        resolves = piece.zone == "stack" and zone == "battlefield"
        if self._own_names and (own := self._own_names.pop(piece.id, None)):
            self._rename(piece, own)
        self.state.move(piece, zone, action, place)
        if not resolves:
            piece.moves += 1
            self._on_new_object(piece)
        piece.permanent = None
        if piece.card:
            piece.facts = piece.card.faces[0]

    def enter(
        self, piece: Piece, by: Reason | None, face: Face | None = None, tapped: bool = False,
        attacking: Piece | Seat | None = None,
    ) -> None:  # fmt: skip
        """Onto the battlefield. With no cause, it is a land being played."""
        if not piece.live:
            return
        ref, origin, face = piece.ref, piece.zone, face or piece.facts
        self._depart(piece, "battlefield")
        piece.facts = face
        if by is None:
            self.lines.append(f"{self._at}{ref} play from {origin}{self._arrive(piece, tapped)}")
        else:
            self.note(f"{ref} move {origin} -> battlefield{self._arrive(piece, tapped, attacking)} by {by.text}")
        if piece.types == "?":
            self._admit_unknown_size(piece, by or UNKNOWN)

    def _arrive(self, piece: Piece, tapped: bool = False, attacking: Piece | Seat | None = None) -> str:
        facts, words = piece.facts, ""
        permanent = piece.permanent = PermanentState(self.state.turn)
        if piece.card and facts is not piece.card.faces[0] and facts in piece.card.faces:
            piece.face = facts.name
            words = f" face {quote(facts.name)}"
        if tapped:
            piece.tapped = True
            words += " tapped"
        if attacking is not None and (not isinstance(attacking, Piece) or attacking.live):
            words += f" attacking {spell(attacking)}"
        piece.types = facts.types or "?"
        if "creature" not in facts.types:
            return f"{words} types {piece.types}"
        if facts.power is None or facts.toughness is None:
            piece.types = "?"  # entering takes numbers
            return words + " types ?"
        permanent.base = facts.size
        permanent.power = facts.power
        piece.pt = f"{facts.power}/{facts.toughness}"
        return f"{words} types {piece.types} pt {piece.pt}"

    def _admit_unknown_size(self, piece: Piece, by: Reason) -> None:
        if piece.types == "?" and "creature" in piece.facts.types:
            self.shape(piece, piece.facts.types, "?", by)

    def cast(self, piece: Piece, face: Face, by: Piece | None = None, fused: bool = False) -> None:
        if not piece.live:
            return
        line = f"{self._at}{piece.ref} cast from {piece.zone}"
        self._depart(piece, "stack")
        card = piece.card
        if card and len(card.faces) > 1:
            if fused:
                piece.fused, line = True, line + " fused"
            elif face is not card.faces[0] or card.layout == "split":
                piece.face, line = face.name, f"{line} face {quote(face.name)}"
        piece.facts = face if card else NO_FACE
        self.lines.append(f"{line} by #{by.id}" if by else line)

    def cease(self, piece: Piece, by: Reason) -> None:
        if piece.live:
            self.lines.append(f"{self._at}{piece.ref} cease by {by.text}")
            self.state.end(piece)

    def untrack(self, piece: Piece) -> None:
        if piece.live:
            self.note(f"{piece.ref} untracked")
            self.state.end(piece)

    def shuffle(self, player: Seat, by: Reason) -> None:
        self.note(f"{player.quoted} shuffle by {by.text}")
        self.state.shuffle(player)

    # The stack

    def choose(self, piece: Piece, kind: str, value: str | int | Piece | Seat, estimated: bool = False) -> None:
        if piece.live and (choice := self._choice(kind, value)):
            piece.choices += (choice,)
            self.note(f"{piece.ref} choose {choice}{_MARKS[estimated]}")

    def target(self, piece: Piece, target: Piece | Seat, amount: int | None = None) -> None:
        if (piece.kind != "copy" or piece.moves) and piece.live and (choice := self._choice("target", target)):
            choice.amount = amount
            piece.choices += (choice,)
            self.note(f"{piece.ref} target {spell(target)}" + ("" if amount is None else f" amount {amount}"))

    def _choice(self, kind: str, value: str | int | Piece | Seat) -> Choice | None:
        if isinstance(value, Piece):
            return Choice(kind, Ref(value.id, value.name)) if value.live else None
        return Choice(kind, value if isinstance(value, (str, int)) else value.name)

    def leave_top(self, piece: Piece, fizzles: bool = False) -> None:
        """The top of the stack begins to resolve, or fails to."""
        stack = self.state.stack
        if stack and stack[-1] is piece:
            self.lines.append(f"{self._at}{piece.ref} {'fizzle' if fizzles else 'resolve'}")

    # Events that change no state

    def _act(self, piece: Piece, verb: str, other: Piece | Seat | None, rest: str) -> None:
        if piece.live and not (isinstance(other, Piece) and not other.live):
            self.lines.append(f"{self._at}{piece.ref} {verb}{'' if other is None else ' ' + spell(other)}{rest}")

    def attack(self, piece: Piece, target: Piece | Seat, estimated: bool = False) -> None:
        self._act(piece, "attack", target, _MARKS[estimated])

    def block(self, blocker: Piece, attacker: Piece) -> None:
        self._act(blocker, "block", attacker, "")

    def damage(self, source: Piece, target: Piece | Seat, amount: int, by: Reason, prevented: bool = False) -> None:
        self._act(source, "damage", target, f" {amount}{' prevented' if prevented else ''} by {by.text}")

    def reveal(self, piece: Piece, by: Reason) -> None:
        self._act(piece, "reveal", None, f" by {by.text}")

    def look(self, piece: Piece, player: Seat, by: Reason) -> None:
        self._act(piece, "look", player, f" by {by.text}")

    def countered(self, piece: Piece, by: Reason) -> None:
        self._act(piece, "countered", None, f" by {by.text}")

    def special(self, piece: Piece, action: str) -> None:
        self._act(piece, "special", None, f" {action}")

    def search(self, player: Seat, by: Reason) -> None:
        self.note(f"{player.quoted} search library by {by.text}")

    # Permanents and players

    def tap(self, piece: Piece, tapped: bool, by: Reason) -> None:
        if piece.tapped != tapped and piece.zone == "battlefield" and piece.live:
            piece.tapped, piece.entry_text = tapped, ""
            self.lines.append(f"{self._at}{piece.ref} {'tap' if tapped else 'untap'} by {by.text}")

    def counters(self, holder: Piece | Seat, name: str, count: int, by: Reason) -> None:
        """Sets how many there are."""
        count = min(max(count, 0), limits.NUMBER)
        if name == "poison":
            if not isinstance(holder, Piece) and count != holder.poison:
                self.note(f"{holder.quoted} poison {holder.poison} -> {count} by {by.text}")
                holder.poison = count
            return
        old = holder.counters.get(name, 0)
        if old == count or (isinstance(holder, Piece) and not holder.live):
            return
        self.note(f"{spell(holder)} counters {_quoted(name)} {old} -> {count} by {by.text}")
        holder.counters = with_counter(holder.counters, name, count)
        if isinstance(holder, Piece):
            holder.entry_text = ""

    def add_counters(self, holder: Piece | Seat, name: str, change: int, by: Reason) -> None:
        held = holder.poison if name == "poison" and not isinstance(holder, Piece) else holder.counters.get(name, 0)
        self.counters(holder, name, held + change, by)

    def life(self, player: Seat, total: int, by: Reason) -> None:
        old, player.life = player.life, total
        if total == old:
            return
        if len(self.lines) == _PREGAME_LINES:  # the format has no place for the line, so the game starts with this
            self.lines.pop()
            self._keyframe({})
        else:
            self.lines.append(f"{self._at}{player.quoted} life {old} -> {total} by {by.text}")

    def shape(self, piece: Piece, types: str, pt: str | None, by: Reason) -> None:
        """Sets types and pt together, since a creature has pt and nothing else does."""
        if piece.zone != "battlefield" or not piece.live:
            return
        types = types or "?"
        if types != "?":
            pt = (pt or "?") if "creature" in types else None
        if types != piece.types:
            self.note(f"{piece.ref} types {piece.types} -> {types} by {by.text}")
        if pt != piece.pt:
            self.note(f"{piece.ref} pt {piece.pt or 'none'} -> {pt or 'none'} by {by.text}")
        piece.types, piece.pt, piece.entry_text = types, pt, ""

    def attach(self, piece: Piece, host: Piece | None, by: Reason) -> None:
        if piece.live and piece.attached != (host and host.id) and (not host or host.live):
            self.note(f"{piece.ref} attach {host.ref} by {by.text}" if host else f"{piece.ref} unattach by {by.text}")
            piece.attached, piece.entry_text = host.id if host else None, ""

    def control(self, piece: Piece, player: Seat, by: Reason) -> None:
        if piece.controller is not player and piece.live:
            self.note(f"{piece.ref} control {player.quoted} by {by.text}")
            piece.controller, piece.entry_text = player, ""

    def transform(self, piece: Piece, by: Reason) -> None:
        faces = piece.card.faces if piece.card and piece.live else ()
        if len(faces) == 2 and piece.name == f"{faces[0].name} // {faces[1].name}":
            piece.facts = faces[1] if piece.face in (None, faces[0].name) else faces[0]
            piece.face, piece.entry_text = None if piece.facts is faces[0] else faces[1].name, ""
            self.note(f"{piece.ref} transform by {by.text}")

    def become_copy(self, piece: Piece, original: Piece, by: Reason) -> None:
        if piece.card and original.card and original.live and piece.zone == "battlefield" and piece.live:
            self.note(f"{piece.ref} become-copy {original.ref} by {by.text}")
            self._own_names.setdefault(piece.id, (piece.card, piece.facts))
            self._rename(piece, (original.card, original.facts))

    def _rename(self, piece: Piece, named: Named) -> None:
        piece.card, piece.facts = named
        piece.name, piece.ref, piece.entry_text = named[0].name, f"#{piece.id} {named[0].quoted}", ""

    def daytime(self, which: str, by: Reason) -> None:
        self.state.daytime = which
        self.note(f"{which} by {by.text}")

    def companion(self, named: Named | None, catalog: int, owner: Seat) -> Piece:
        piece = self.new_card(named, catalog, owner, SIDEBOARD)
        self.reveal(piece, by_effect(piece))
        piece.companion = not self.state.turn
        return piece


def _source(catalog: int) -> str:
    return f" src mtgo:{catalog}" if catalog > 0 else ""
