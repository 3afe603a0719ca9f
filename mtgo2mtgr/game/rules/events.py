"""Everything that can happen in a game. `GameState.perform` makes it happen."""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, TypeVar, dataclass_transform

from ...cards.model import Face, Named
from ...cards.terms import Deed
from ..record import unseen
from ..record.pieces import Piece, Seat
from ..record.reasons import Reason
from ..record.recorder import Recorder

T = TypeVar("T")


class Event:
    """A change to the game. One that leaves no trace in a replay records nothing."""

    __slots__ = ()
    is_remembered: ClassVar[bool] = False
    """Whether cards may ask about it later in the turn."""

    def record(self, recorder: Recorder) -> None:
        pass


@dataclass_transform(field_specifiers=(field,))
def event(kind: type[T]) -> type[T]:
    return dataclass(slots=True, eq=False, repr=False, match_args=False)(kind)


# Turns


@event
class BeginTurn(Event):
    """A turn begins, with its untap step."""

    number: int
    player: Seat

    def record(self, recorder: Recorder) -> None:
        recorder.turn(self.number, self.player, {})


@event
class BeginStep(Event):
    """A step begins."""

    name: str

    def record(self, recorder: Recorder) -> None:
        recorder.step(self.name)


@event
class BecomeDayOrNight(Event):
    """It becomes day, or night."""

    which: str
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.daytime(self.which, self.reason)


# Zones


@event
class Move(Event):
    """A piece goes to any zone but the battlefield and the stack. `holder` is the source of the effect."""

    piece: Piece
    zone: str
    reason: Reason
    action: str = ""
    place: str = ""
    holder: Piece | None = None
    was_permanent: bool = False
    controller: Seat | None = None
    """Before the move."""
    is_remembered = True

    def record(self, recorder: Recorder) -> None:
        self.was_permanent, self.controller = self.piece.permanent is not None, self.piece.controller
        recorder.move(self.piece, self.zone, self.reason, self.action, self.place, self.holder)


@event
class Enter(Event):
    """A piece enters the battlefield. With no reason, it is a land being played."""

    piece: Piece
    reason: Reason | None
    face: Face
    tapped: bool
    was_permanent: bool = False
    is_remembered = True

    def record(self, recorder: Recorder) -> None:
        self.was_permanent = self.piece.permanent is not None
        recorder.enter(self.piece, self.reason, self.face, self.tapped)


@event
class Draw(Event):
    """A player draws a card."""

    player: Seat
    reason: Reason
    is_remembered = True

    def record(self, recorder: Recorder) -> None:
        unseen.draw(recorder, self.player, self.reason)


@event
class Shuffle(Event):
    """A player shuffles."""

    player: Seat
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.shuffle(self.player, self.reason)


@event
class SearchLibrary(Event):
    """A player searches their library."""

    player: Seat
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.search(self.player, self.reason)


@event
class Reveal(Event):
    """A card is shown to both players."""

    piece: Piece
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.reveal(self.piece, self.reason)


@event
class Look(Event):
    """A player looks at a card."""

    piece: Piece
    player: Seat
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.look(self.piece, self.player, self.reason)


@event
class ScryToBottom(Event):
    """A card goes from the top of its library to the bottom."""

    piece: Piece
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.move(self.piece, "library", self.reason, place="bottom")


@event
class PickUpTop(Event):
    """A player takes up the top cards of their library, to choose among them."""

    count: int


@event
class BottomUnseen(Event):
    """Cards that nobody else has seen go under a library, so what was known of its top is lost."""

    player: Seat
    count: int

    def record(self, recorder: Recorder) -> None:
        for piece in list(self.player.zones["library"].values()):
            if piece.position and piece.position[0] == "top":
                recorder.untrack(piece)


@event
class CreateToken(Event):
    """A token comes to be. It is `piece` afterwards."""

    named: Named
    owner: Seat
    reason: Reason
    zone: str = "battlefield"
    tapped: bool = False
    attacking: Piece | Seat | None = None
    catalog: int = 0
    piece: Piece = field(init=False)
    is_remembered = True

    def record(self, recorder: Recorder) -> None:
        self.piece = recorder.new_token(
            self.named, self.catalog, self.owner, self.zone, self.reason, self.tapped, self.attacking
        )


@event
class CopyCard(Event):
    """A copy of a card, or of a part of one, is made in exile to be cast. It is `piece` afterwards."""

    original: Piece
    face: Face
    owner: Seat
    reason: Reason
    piece: Piece = field(init=False)

    def record(self, recorder: Recorder) -> None:
        self.piece = recorder.new_copy(self.original, self.owner, self.reason, self.face)


@event
class CreateEmblem(Event):
    """A player gets an emblem."""

    text: str
    owner: Seat
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.new_emblem(self.text, self.owner, self.reason)


@event
class Cease(Event):
    """A token, copy or ability ceases to exist."""

    piece: Piece
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.cease(self.piece, self.reason)


# The stack


@event
class CastSpell(Event):
    """A card goes onto the stack; `during` is what is resolving and lets it be cast."""

    piece: Piece
    face: Face
    during: Piece | None = None
    fused: bool = False
    is_remembered = True

    def record(self, recorder: Recorder) -> None:
        recorder.cast(self.piece, self.face, self.during, self.fused)


@event
class PutAbility(Event):
    """An ability goes onto the stack. It is `piece` afterwards."""

    kind: str
    source: Piece
    text: str
    controller: Seat
    piece: Piece = field(init=False)

    def record(self, recorder: Recorder) -> None:
        self.piece = recorder.new_ability(self.kind, self.source, self.text, self.controller)


@event
class CopySpell(Event):
    """A copy of a spell goes onto the stack. It is `piece` afterwards."""

    original: Piece
    controller: Seat
    reason: Reason
    piece: Piece = field(init=False)

    def record(self, recorder: Recorder) -> None:
        self.piece = recorder.new_copy(self.original, self.controller, self.reason)


@event
class Resolve(Event):
    """The top of the stack begins to resolve, or fizzles."""

    piece: Piece
    fizzles: bool = False

    def record(self, recorder: Recorder) -> None:
        recorder.leave_top(self.piece, self.fizzles)


@event
class Countered(Event):
    """A spell or ability is countered."""

    piece: Piece
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.countered(self.piece, self.reason)


@event
class SpecialAction(Event):
    """A player suspends or plots a card, or takes their companion."""

    piece: Piece
    action: str

    def record(self, recorder: Recorder) -> None:
        recorder.special(self.piece, self.action)


@event
class DelayTrigger(Event):
    """A delayed trigger is set up."""


# Combat, damage and life


@event
class Attack(Event):
    """A creature is declared as an attacker."""

    piece: Piece
    target: Piece | Seat
    estimated: bool = False
    is_remembered = True

    def record(self, recorder: Recorder) -> None:
        recorder.attack(self.piece, self.target, self.estimated)


@event
class Block(Event):
    """A creature is declared as a blocker."""

    blocker: Piece
    attacker: Piece
    is_remembered = True

    def record(self, recorder: Recorder) -> None:
        recorder.block(self.blocker, self.attacker)


@event
class BeginCombatDamage(Event):
    """A combat damage step begins."""

    def record(self, recorder: Recorder) -> None:
        recorder.step("combat-damage")


@event
class Damage(Event):
    """Damage is dealt, or prevented. What it does to life and toughness follows."""

    source: Piece
    target: Piece | Seat
    amount: int
    reason: Reason
    prevented: bool = False
    as_counters: bool = False
    is_remembered = True

    def record(self, recorder: Recorder) -> None:
        recorder.damage(self.source, self.target, self.amount, self.reason, self.prevented)


@event
class ChangeLife(Event):
    """A player gains life or, for a negative change, loses it."""

    player: Seat
    change: int
    reason: Reason
    is_remembered = True

    def record(self, recorder: Recorder) -> None:
        recorder.life(self.player, self.player.life + self.change, self.reason)


# Permanents


@event
class Tap(Event):
    """A permanent taps or untaps."""

    piece: Piece
    tapped: bool
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.tap(self.piece, self.tapped, self.reason)


@event
class ChangeCounters(Event):
    """An object or a player gets counters or, for a negative change, loses them."""

    holder: Piece | Seat
    name: str
    change: int
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.add_counters(self.holder, self.name, self.change, self.reason)


@event
class Reshape(Event):
    """A permanent's types or size change. A creature with no `pt` is of unknown size."""

    piece: Piece
    types: str
    pt: str | None
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.shape(self.piece, self.types, self.pt, self.reason)


@event
class Attach(Event):
    """A permanent is attached to another, or to none."""

    piece: Piece
    host: Piece | None
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.attach(self.piece, self.host, self.reason)


@event
class GainControl(Event):
    """A player gains control of an object."""

    piece: Piece
    player: Seat
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.control(self.piece, self.player, self.reason)


@event
class Transform(Event):
    """A permanent turns over."""

    piece: Piece
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.transform(self.piece, self.reason)


@event
class BecomeCopy(Event):
    """A permanent becomes a copy of another object."""

    piece: Piece
    original: Piece
    reason: Reason

    def record(self, recorder: Recorder) -> None:
        recorder.become_copy(self.piece, self.original, self.reason)


class Done(NamedTuple):
    """An event, as cards see it that ask what has happened."""

    player: Seat | None
    piece: Piece | None = None
    amount: int = 1


def deed_in(event: Event, deed: Deed) -> Done | None:
    match event:
        case CastSpell() if deed is Deed.CAST:
            return Done(event.piece.owner, event.piece)
        case Draw() if deed is Deed.DREW:
            return Done(event.player)
        case ChangeLife() if deed is (Deed.GAINED_LIFE if event.change > 0 else Deed.LOST_LIFE):
            return Done(event.player, amount=abs(event.change))
        case Attack() if deed is Deed.ATTACKED:
            return Done(event.piece.controller, event.piece)
        case Block() if deed is Deed.BLOCKED:
            return Done(event.blocker.controller, event.blocker)
        case Enter() | CreateToken() if deed is Deed.ENTERED:
            return Done(event.piece.controller, event.piece)
        case Move() if deed is Deed.DISCARDED and event.action == "discard":
            return Done(event.piece.owner, event.piece)
        case Move() if event.was_permanent and (deed is Deed.LEFT or (deed is Deed.DIED and event.zone == "graveyard")):
            return Done(event.controller, event.piece)
    return None
