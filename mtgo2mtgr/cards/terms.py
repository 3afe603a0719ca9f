"""The small parts of rules text, as trees: whom, which objects, how many, and on what condition."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Who(StrEnum):
    """Whom or what an effect is done to."""

    NOBODY = auto()
    SELF = auto()
    IT = auto()
    ATTACHED = auto()
    TARGET = auto()
    TARGETS = auto()
    EACH = auto()
    CHOICE = auto()
    YOU = auto()
    OPPONENT = auto()
    PLAYERS = auto()
    THAT_PLAYER = auto()
    CONTROLLER = auto()


TARGETED = frozenset({Who.TARGET, Who.TARGETS})


class Zone(StrEnum):
    """Where a card is, spelled as .mtgr does."""

    BATTLEFIELD = auto()
    GRAVEYARD = auto()
    HAND = auto()
    EXILE = auto()
    LIBRARY = auto()


class InLibrary(StrEnum):
    """Where in its library a card is put."""

    TOP = auto()
    BOTTOM = auto()
    SHUFFLED = auto()


Destination = Zone | InLibrary


class Duration(StrEnum):
    """How long something is allowed."""

    THIS_TURN = auto()
    NEXT_TURN = auto()
    ALWAYS = auto()


# Filters


class Relation(StrEnum):
    """What an object may be, other than by its own text."""

    YOURS = auto()
    THEIRS = auto()
    ITSELF = auto()
    OTHER = auto()
    TOKEN = auto()
    PERMANENT = auto()
    ATTACKING = auto()
    ANY_TARGET = auto()
    UNREAD = auto()
    """A qualifier that was not understood. Everything passes it."""


@dataclass(slots=True, frozen=True)
class CardType:
    """Creature, land and so on, which effects may change."""

    word: str


@dataclass(slots=True, frozen=True)
class Trait:
    """A subtype, supertype, colour or keyword."""

    word: str


class Measure(StrEnum):
    """A number that an object has."""

    MANA_VALUE = auto()
    POWER = auto()
    TOUGHNESS = auto()


class Comparison(StrEnum):
    """How a number stands to a limit."""

    AT_MOST = auto()
    AT_LEAST = auto()
    EXACTLY = auto()


@dataclass(slots=True, frozen=True)
class Bound:
    """Such as "with power 2 or less"."""

    measure: Measure
    comparison: Comparison
    limit: "Quantity"


@dataclass(slots=True, frozen=True)
class Not:
    """The opposite of a term."""

    term: "Term"


@dataclass(slots=True, frozen=True)
class AnyOf:
    """Such as "artifact or enchantment"."""

    terms: "tuple[Term, ...]"


Term = Relation | CardType | Trait | Bound | Not | AnyOf


@dataclass(slots=True, frozen=True)
class Filter:
    """Which objects: those for which every term holds."""

    terms: tuple[Term, ...] = ()
    allows_players: bool = field(init=False, compare=False, repr=False)
    only_players: bool = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        words = [leaf.word for leaf in self.leaves() if isinstance(leaf, Trait)]
        named = any("player" in word or "opponent" in word for word in words)
        object.__setattr__(self, "allows_players", named or self.terms == (Relation.ANY_TARGET,))
        object.__setattr__(self, "only_players", self.terms in ((Trait("player"),), (Trait("opponent"),)))

    def leaves(self) -> list[Term]:
        """The terms, with each "or" taken apart."""
        return [leaf for term in self.terms for leaf in (term.terms if isinstance(term, AnyOf) else (term,))]

    def plus(self, *terms: Term) -> "Filter":
        return Filter(self.terms + terms)


ANYTHING = Filter()
ANY_TARGET = Filter((Relation.ANY_TARGET,))
ITSELF = Filter((Relation.ITSELF,))


# Quantities


class Value(StrEnum):
    """A number that the text names. "It" is what was last mentioned, and the others are the source's or yours."""

    X = auto()
    THAT_MUCH = auto()
    POWER = auto()
    COUNTERS = auto()
    ITS_POWER = auto()
    ITS_TOUGHNESS = auto()
    ITS_MANA_VALUE = auto()
    LIFE = auto()
    ENERGY_PAID = auto()
    COLORS_SPENT = auto()
    SPELLS_DELVED = auto()
    LANDS_PLAYED = auto()
    ALL = auto()
    UNREAD = auto()


@dataclass(slots=True, frozen=True)
class Times:
    """A multiple of another quantity."""

    factor: int
    quantity: "Quantity"


@dataclass(slots=True, frozen=True)
class Count:
    """How many objects in a zone pass a filter."""

    zone: Zone
    what: Filter
    of_that_player: bool = False
    """The filter's "you" is the player who is affected."""


@dataclass(slots=True, frozen=True)
class CardTypes:
    """How many card types there are among the cards in your graveyard, or in all."""

    everyones: bool


@dataclass(slots=True, frozen=True)
class Devotion:
    """How many mana symbols of a colour your permanents have."""

    symbol: str


Quantity = int | Value | Times | Count | CardTypes | Devotion


# Conditions


class Circumstance(StrEnum):
    """A condition with no parts."""

    DID = auto()
    KICKED = auto()
    ESCAPED = auto()
    YOUR_TURN = auto()
    TAKEN_AS_MET = auto()
    """One that a player checks before aiming a spell."""
    UNREAD = auto()


@dataclass(slots=True, frozen=True)
class Unless:
    """The opposite of a condition."""

    condition: "Condition"


@dataclass(slots=True, frozen=True)
class NthTime:
    """It is the ability's first, second or third resolution this turn."""

    number: int


@dataclass(slots=True, frozen=True)
class ItIs:
    """What was last mentioned passes a filter."""

    what: Filter


@dataclass(slots=True, frozen=True)
class AtLeast:
    """A quantity reaches a number."""

    quantity: Quantity
    least: int


Condition = Circumstance | Unless | NthTime | ItIs | AtLeast
