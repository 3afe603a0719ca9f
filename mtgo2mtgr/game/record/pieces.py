"""The converter's objects: the replay state's own, with what the cards and the log add to them."""

from dataclasses import dataclass
from typing import NamedTuple

from ...cards.model import Card, Face
from ...mtgr.state import GameObject, Player

NO_FACE = Face("")


class Bonus(NamedTuple):
    """What effects add to a creature."""

    power: int = 0
    toughness: int = 0
    keywords: frozenset[str] = frozenset()
    base: tuple[int, int] | None = None
    """In place of its own."""

    def plus(self, other: "Bonus") -> "Bonus":
        power, toughness = self.power + other.power, self.toughness + other.toughness
        return Bonus(power, toughness, self.keywords | other.keywords, other.base or self.base)


NO_BONUS = Bonus()


@dataclass(slots=True, eq=False)
class Piece(GameObject):
    """A card, token, copy, ability or emblem in the game."""

    ref: str = ""
    """How a statement names it."""
    card: Card | None = None
    facts: Face = NO_FACE
    """The face in use."""
    hidden: bool = False
    moves: int = 0
    """How often it has become a new object by changing zones."""
    oid: int = 0
    """MTGO's id for it in its present zone, or 0 while that is not known."""
    likely_oid: int = 0
    """What that id should be, going by the count of events."""
    permanent: "PermanentState | None" = None
    last_known: "PermanentState | None" = None
    """As it was when it last left the battlefield."""


@dataclass(slots=True)
class PermanentState:
    """What is tracked of a permanent beyond what .mtgr holds. A zone change starts a new one."""

    turn: int
    """When it entered."""
    base: tuple[int, int] | None = None
    """Power and toughness before any change, if it is a creature and they are known."""
    power: int = 0
    toughness: int = 0
    this_turn: Bonus = NO_BONUS
    from_statics: Bonus = NO_BONUS
    lasting: frozenset[str] = frozenset()
    """Keywords and subtypes that it has gained for good."""
    is_animated: bool = False
    """For good."""
    level: int = 1
    host: int = 0
    """The last permanent that it was attached to."""
    was_cast: bool = False
    damage: int = 0
    deathtouched: bool = False
    regenerations: int = 0
    exiled_if_it_dies: bool = False
    paid: tuple[str, ...] = ()
    """The named costs that it was cast with."""
    x: int = 0
    entry_triggered: bool = False


Seat = Player[Piece]
