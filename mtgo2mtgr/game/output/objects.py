"""The converter's objects: the replay state's own, with what the cards and the log add to them."""

from dataclasses import dataclass

from ...cards.model import NO_FACE, Card, Face
from ...mtgr.state import GameObject, Player


@dataclass(slots=True, eq=False)
class RecordedObject(GameObject):
    """A card, token, copy, ability or emblem that has an id in the replay."""

    ref: str = ""
    """How a statement names it."""
    card: Card | None = None
    printed: Face = NO_FACE
    """The face in use."""
    hidden: bool = False
    moves: int = 0
    """How often it has become a new object by changing zones."""
    oid: int = 0
    """MTGO's id for it in its present zone, or 0 while that is not known."""
    likely_oid: int = 0
    """What that id should be, going by the count of events."""
    permanent: "PermanentState | None" = None


@dataclass(slots=True)
class PermanentState:
    """What frames need to know of a permanent beyond what .mtgr holds. A zone change starts a new one."""

    turn: int
    """When it entered."""
    base: tuple[int, int] | None = None
    """Power and toughness before any change, if it is a creature and they are known."""
    power: int = 0
    damage: int = 0


Seat = Player[RecordedObject]
"""One of the two players."""
