"""A spell or ability on the stack, and how far it has resolved."""

from dataclasses import dataclass

from ..actions import Action, Plan
from ..pieces import Piece, Seat

Aim = tuple[Piece | Seat, int, int | None]
"""A target, the `born` that it had when it was chosen, and its share of what is divided."""


@dataclass(slots=True, eq=False)
class Cast:
    """An action on the stack."""

    action: Action
    plan: Plan
    piece: Piece
    source: Piece
    player: Seat
    by: str
    x: int
    source_born: int
    targets: tuple[Aim, ...] = ()
    """Those that no effect has used yet."""
    used: tuple[Aim, ...] = ()
    fighter: Piece | None = None
    done: int = -1
    """How many effects have happened; -1 until it starts to resolve."""
    it: tuple[Piece, ...] = ()
    sizes: tuple[int, int] = (0, 0)
    """The power and toughness that `it` had."""
    whom: Seat | None = None
    that: int = 0
    did: bool = False
    contested: bool = False
    """A counterspell was aimed at it."""
    shown: tuple[Piece, ...] = ()
    """Cards that the log reveals or moves for one of its effects."""
    destination: str = "graveyard"
    """Where a spell goes; `flashback` is exile however it leaves the stack."""
