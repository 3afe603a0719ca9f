"""The converter's objects: the replay state's own, with what the log and the cards add to them."""

from dataclasses import dataclass

from ..cards.model import Card, Face
from ..mtgr.state import GameObject, Player

NO_FACE = Face("")
NO_KEYWORDS: frozenset[str] = frozenset()

Bonus = tuple[int, int, frozenset[str]]
"""Power, toughness and keywords."""
NO_BONUS: Bonus = (0, 0, NO_KEYWORDS)


@dataclass(slots=True, eq=False)
class Piece(GameObject):
    ref: str = ""
    """How a statement names it."""
    card: Card | None = None
    facts: Face = NO_FACE
    """The face in use."""
    hidden: bool = False
    oid: int = 0
    """MTGO's id for it in its present zone, or 0 while that is not known."""
    born: int = 0
    """What that id should be, going by the count of events."""
    sheet: "Sheet | None" = None

    def has(self, keyword: str) -> bool:
        if keyword in self.facts.traits or keyword in self.counters:
            return True
        sheet = self.sheet
        return sheet is not None and (keyword in sheet.pump[2] or keyword in sheet.boost[2])


@dataclass(slots=True)
class Sheet:
    """What is tracked of a permanent beyond what .mtgr holds. A zone change starts a new one."""

    turn: int
    """When it entered."""
    base: tuple[int, int] | None = None
    """Power and toughness before any change, if it is a creature and they are known."""
    power: int = 0
    toughness: int = 0
    pump: Bonus = NO_BONUS
    boost: Bonus = NO_BONUS
    damage: int = 0
    deathtouched: bool = False
    regenerations: int = 0
    banished: bool = False
    """If it dies this turn, it is exiled instead."""
    paid: tuple[str, ...] = ()
    """The named costs that it was cast with."""
    x: int = 0
    greeted: bool = False
    """Its enters trigger has been seen."""


Seat = Player[Piece]
