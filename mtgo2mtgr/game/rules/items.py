"""A spell or ability on the stack, and how far it has resolved."""

from dataclasses import dataclass

from ...cards.effects import Effect
from ...cards.model import Ability, Face
from ..record.pieces import Piece, Seat
from ..record.reasons import Reason


@dataclass(slots=True, eq=False)
class Aim:
    """A target as it was chosen, with its share of what is divided."""

    target: Piece | Seat
    moves: int = 0
    share: int | None = None

    @staticmethod
    def at(target: Piece | Seat, share: int | None = None) -> "Aim":
        return Aim(target, target.moves if isinstance(target, Piece) else 0, share)

    def is_there(self) -> bool:
        """False once it has become a new object."""
        return not isinstance(self.target, Piece) or self.target.moves == self.moves


@dataclass(slots=True, eq=False)
class StackItem:
    """A spell or ability from when it is announced until it has resolved."""

    piece: Piece
    source: Piece
    controller: Seat
    face: Face
    ability: Ability
    effects: tuple[Effect, ...]
    reason: Reason
    source_moves: int
    paid: tuple[str, ...] = ()
    """The named costs that it was cast with."""
    x: int | None = None
    told: tuple[int, ...] = ()
    """The numbers of the effects that its caller carries out."""
    targets: tuple[Aim, ...] = ()
    """Those that no effect has used yet."""
    repeats: int = 0
    """How many times a cost such as replicate was paid."""
    delved: tuple[Piece, ...] = ()
    won_flip: bool | None = None
    original: "StackItem | None" = None
    """What it is a copy of."""
    destination: str = "graveyard"
    """Where a spell goes when it has resolved."""
    flashback: bool = False
    """It is exiled however it leaves the stack."""

    # What its effects have done so far, for the later ones to refer to.
    done: int = -1
    """How many have happened; -1 until it starts to resolve."""
    used: tuple[Aim, ...] = ()
    fighter: Piece | None = None
    it: tuple[Piece, ...] = ()
    how_many: int = 0
    """The objects that the last effect reached."""
    that_player: Seat | None = None
    that_much: int = 0
    did: bool = False
    shown: tuple[Piece, ...] = ()
    """The cards that a search or a dig is known to have turned up."""

    def send_to(self, zone: str) -> None:
        self.destination, self.flashback = zone, False
