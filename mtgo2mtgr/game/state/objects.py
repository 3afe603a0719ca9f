"""The players, and the cards, tokens and abilities that they play with."""

from collections.abc import Mapping
from enum import StrEnum, auto

from msgspec import Struct, field

from ...cards.model import NO_FACE, Card, Face, Named
from ...cards.terms import Zone

Size = tuple[int, int]
"""Power and toughness."""

POISON = "poison"
LETHAL_POISON = 10
_NOWHERE = Zone.NOWHERE


class Kind(StrEnum):
    """What an object is, spelled as .mtgr does."""

    CARD = auto()
    TOKEN = auto()
    COPY = auto()
    ABILITY = auto()
    EMBLEM = auto()


class Bonus(Struct, frozen=True):
    """What effects add to a permanent."""

    power: int = 0
    toughness: int = 0
    traits: frozenset[str] = frozenset()
    """Keywords, card types and subtypes."""
    base: Size | None = None
    """A size in place of the printed one."""

    def plus(self, later: "Bonus") -> "Bonus":
        power = self.power + later.power
        toughness = self.toughness + later.toughness
        return Bonus(power, toughness, self.traits | later.traits, later.base or self.base)


NO_BONUS = Bonus()


class Status(Struct, eq=False):
    """How an object stands on the battlefield. Once it has left, this is its last known information."""

    turn: int
    """The turn in which it entered."""
    types: str = ""
    """Its card types as .mtgr writes them, or `?`."""
    size: Size | None = None
    """None unless it is a creature whose size is known."""
    is_tapped: bool = False
    host: "GameObject | None" = None
    """What it is attached to."""
    damage: int = 0
    is_deathtouched: bool = False
    regenerations: int = 0
    lasting: Bonus = NO_BONUS
    from_statics: Bonus = NO_BONUS
    this_turn: Bonus = NO_BONUS
    level: int = 1
    chosen: str = ""
    """The creature type or colour that was chosen for it."""
    was_cast: bool = False
    named_costs: tuple[str, ...] = ()
    """Those that it was cast with, such as kicker."""
    x: int = 0
    repeats: int = 0
    """How many times a cost such as multikicker was paid."""
    last_traits: frozenset[str] = frozenset()
    """The traits that it had as it left."""
    last_counters: int = 0


NO_STATUS = Status(turn=-1)
"""Shared by all that has not been on the battlefield. Events change the status of permanents only."""


class GameObject(Struct, eq=False):
    """A card, token, copy, ability or emblem. It stays one Python object through every change of zone."""

    kind: Kind
    owner: "Player"
    controller: "Player"
    card: Card | None = None
    """None while it has no name."""
    face: Face = NO_FACE
    """The face in use. A card with no name may have a face that is only likely."""
    traits: frozenset[str] = frozenset()
    """Its types, colours and keywords, with those that effects give it."""
    is_hidden: bool = False
    zone: Zone = Zone.NOWHERE
    is_permanent: bool = False
    """Whether it is on the battlefield."""
    moves: int = 0
    """How often it has become a new object in the sense of the rules, by changing zones."""
    counters: Mapping[str, int] = field(default_factory=dict)
    status: Status = field(default_factory=lambda: NO_STATUS)
    printed: Named | None = None
    """What it was before it became a copy."""
    number: int = 0
    """Its place among the game's objects."""

    @property
    def is_creature(self) -> bool:
        return self.is_permanent and "creature" in self.traits

    @property
    def exists(self) -> bool:
        return self.zone is not _NOWHERE


def new_object(kind: Kind, owner: "Player", named: Named | None = None) -> GameObject:
    """Make an object that is in no zone yet. An event brings it into the game."""
    if named is None:
        return GameObject(kind, owner, owner)
    card, face = named
    return GameObject(kind, owner, owner, card, face, face.traits)


Objects = dict[GameObject, None]
"""A set of objects that keeps its order, so that every run of a game is the same."""


class Player(Struct, eq=False):
    """One player's totals and zones."""

    seat: int
    """0 or 1."""
    zones: Mapping[Zone, Objects]
    """The objects that they own. The battlefield and the stack hold both players' objects."""
    life: int = 0
    starting_life: int = 0
    counters: Mapping[str, int] = field(default_factory=dict)
    library_size: int = 0
    """It counts every card there. Only the cards that have been seen or moved are objects."""
    top_cards: tuple[GameObject | None, ...] = ()
    """The top of the library as far as it is known, with None for a card that is no object yet."""
    least_library_size: int = 0
    """Below zero, it shows that the deck was larger than was thought."""
    pool: tuple[str, ...] = ()
    """Their unspent mana. Each holds the letters of the colours that it may be."""
    turns: int = 0
    lands_played: int = 0
    """Since their turn began."""

    @property
    def has_lost(self) -> bool:
        return self.life <= 0 or self.counters.get(POISON, 0) >= LETHAL_POISON


Subject = GameObject | Player
"""What can be a target, take damage or have counters."""
