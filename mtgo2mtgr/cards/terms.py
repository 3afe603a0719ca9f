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
    """Where an object is, spelled as .mtgr does."""

    BATTLEFIELD = auto()
    GRAVEYARD = auto()
    HAND = auto()
    EXILE = auto()
    LIBRARY = auto()
    STACK = auto()
    COMMAND = auto()
    SIDEBOARD = 'outside "sideboard"'
    NOWHERE = auto()
    """It has not been made yet, or has ceased to exist."""


class InLibrary(StrEnum):
    """Where in its library a card is put."""

    TOP = auto()
    BOTTOM = auto()
    SHUFFLED = auto()


Destination = Zone | InLibrary


class Duration(StrEnum):
    """How long something lasts."""

    THIS_TURN = auto()
    UNTIL_YOUR_TURN = auto()
    NEXT_TURN = auto()
    """Until the end of your next turn."""
    WHILE_SOURCE_STAYS = auto()
    WHILE_SOURCE_IS_TAPPED = auto()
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
    BLOCKING = auto()
    BLOCKED = auto()
    OPPOSING = auto()
    """It blocks the source, or is blocked by it."""
    DAMAGED = auto()
    """It has been dealt damage this turn."""
    MODIFIED = auto()
    FACE_DOWN = auto()
    TAPPED = auto()
    NEW = auto()
    """It entered this turn."""
    NAMESAKE = auto()
    """It has the source's name."""
    CHOSEN = auto()
    """It has the type or colour that was chosen for the source."""
    ENCHANTED = auto()
    EQUIPPED = auto()
    ATTACHED = auto()
    """To the source or, if the source is attached, to its host."""
    ATTACHING = auto()
    """It is attached to something."""
    IT = auto()
    """It is what was last mentioned."""
    ITS_NAMESAKE = auto()
    LINKED = auto()
    """The source has exiled it."""
    THAT_PLAYERS = auto()
    """The player who was last mentioned controls it."""
    TARGET_PLAYERS = auto()
    """The targeted player controls it."""
    HOST = auto()
    """The source is attached to it."""
    ANY_TARGET = auto()
    OBJECT = auto()
    """Anything but a player."""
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


@dataclass(slots=True, frozen=True)
class HasCounter:
    """It has a counter of this kind or, with no name, of any."""

    name: str = ""


@dataclass(slots=True, frozen=True)
class HasName:
    """It has this name, which is in lowercase."""

    name: str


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


@dataclass(slots=True, frozen=True)
class Both:
    """One side of an "or" that has several words, such as "basic land"."""

    terms: "tuple[Term, ...]"


Term = Relation | CardType | Trait | HasCounter | HasName | Bound | Not | AnyOf | Both


_ABOUT_THE_SOURCE = (
    Relation.ITSELF, Relation.OTHER, Relation.NAMESAKE, Relation.CHOSEN, Relation.HOST, Relation.OPPOSING,
    Relation.ATTACHED, Relation.LINKED,
)  # fmt: skip


def _is_for_any_source(term: Term) -> bool:
    if isinstance(term, Not):
        return _is_for_any_source(term.term)
    if isinstance(term, AnyOf | Both):
        return all(map(_is_for_any_source, term.terms))
    if isinstance(term, Bound):
        return isinstance(term.limit, int)
    return term not in _ABOUT_THE_SOURCE


@dataclass(slots=True, frozen=True)
class Filter:
    """Which objects: those for which every term holds."""

    terms: tuple[Term, ...] = ()
    allows_players: bool = field(init=False, compare=False, repr=False)
    only_players: bool = field(init=False, compare=False, repr=False)
    card_types: frozenset[str] = field(init=False, compare=False, repr=False)
    """The card types that an object must have. They are set apart because they are quick to test."""
    other_terms: tuple[Term, ...] = field(init=False, compare=False, repr=False)
    for_any_source: "Filter | None" = field(init=False, compare=False, repr=False)
    """The filter less its "other", unless it then still depends on which object's text it is."""

    def __post_init__(self) -> None:
        words = [leaf.word for leaf in self.leaves() if isinstance(leaf, Trait)]
        named = any("player" in word or "opponent" in word for word in words)
        object.__setattr__(self, "allows_players", named or self.terms == (Relation.ANY_TARGET,))
        object.__setattr__(self, "only_players", self.terms in ((Trait("player"),), (Trait("opponent"),)))
        card_types = frozenset(term.word for term in self.terms if isinstance(term, CardType))
        object.__setattr__(self, "card_types", card_types)
        object.__setattr__(self, "other_terms", tuple(term for term in self.terms if not isinstance(term, CardType)))
        object.__setattr__(self, "for_any_source", self._for_any_source())

    def _for_any_source(self) -> "Filter | None":
        if Relation.OTHER in self.terms:
            return Filter(tuple(term for term in self.terms if term is not Relation.OTHER)).for_any_source
        return self if all(map(_is_for_any_source, self.terms)) else None

    def leaves(self) -> list[Term]:
        """The terms, with each "or" taken apart."""
        return [leaf for term in self.terms for leaf in (term.terms if isinstance(term, AnyOf) else (term,))]

    def with_owner(self, owner: Relation) -> "Filter":
        """The filter with this in place of its "they control"."""
        return Filter((*(term for term in self.terms if term is not Relation.THAT_PLAYERS), owner))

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
    TOUGHNESS = auto()
    COUNTERS = auto()
    PRINTED = auto()
    """The power or toughness that the card has."""
    LEVEL = auto()
    THIS_WAY = auto()
    """How many objects the last effect reached."""
    ANY_NUMBER = auto()
    """As many as the player likes."""
    ONE_OF_EACH_TYPE = auto()
    """A card for each card type."""
    CARDS_SHOWN = auto()
    DOMAIN = auto()
    COLORS_AMONG = auto()
    """Your permanents."""
    ITS_COLORS = auto()
    ITS_SIZE_GAP = auto()
    """Between its power and its toughness."""
    OPPONENTS_LIFE = auto()
    LIBRARY_SIZE = auto()
    ITS_POWER = auto()
    ITS_TOUGHNESS = auto()
    ITS_MANA_VALUE = auto()
    LIFE = auto()
    STARTING_LIFE = auto()
    THAT_PLAYERS_LIFE = auto()
    THAT_PLAYERS_LIBRARY_SIZE = auto()
    ITS_COUNTERS = auto()
    TIMES_PAID = auto()
    """For a cost such as multikicker."""
    PARTY = auto()
    OPPONENTS_POISON = auto()
    ENERGY_PAID = auto()
    COLORS_SPENT = auto()
    MANA_SPENT = auto()
    SPELLS_DELVED = auto()
    LANDS_PLAYED = auto()
    TURNS = auto()
    """How many you have begun."""
    ALL = auto()
    UNREAD = auto()


@dataclass(slots=True, frozen=True)
class Times:
    """A multiple of another quantity."""

    factor: int
    quantity: "Quantity"


@dataclass(slots=True, frozen=True)
class Count:
    """How many objects in a zone pass a filter. NOWHERE stands for the objects that were last mentioned."""

    zone: Zone
    what: Filter


@dataclass(slots=True, frozen=True)
class Fraction:
    """Such as "half your life, rounded up"."""

    quantity: "Quantity"
    divisor: int = 2
    rounds_up: bool = False


@dataclass(slots=True, frozen=True)
class Total:
    """The sum of the power, toughness or mana value of some permanents."""

    measure: Measure
    what: Filter


@dataclass(slots=True, frozen=True)
class PlayerCounters:
    """How many counters of a kind you have."""

    name: str


@dataclass(slots=True, frozen=True)
class CardTypes:
    """How many card types there are among some cards."""

    zone: Zone
    what: Filter = ANYTHING


@dataclass(slots=True, frozen=True)
class Devotion:
    """How many mana symbols of some colours your permanents have."""

    letters: str


@dataclass(slots=True, frozen=True)
class Sum:
    """Such as "one plus the number of"."""

    parts: "tuple[Quantity, ...]"


@dataclass(slots=True, frozen=True)
class Greatest:
    """The greatest power, toughness or mana value among some objects."""

    measure: Measure
    what: Filter
    zone: Zone = Zone.BATTLEFIELD


class Deed(StrEnum):
    """What a card may ask of the turn so far."""

    CAST = auto()
    DREW = auto()
    DISCARDED = auto()
    GAINED_LIFE = auto()
    LOST_LIFE = auto()
    ATTACKED = auto()
    BLOCKED = auto()
    ENTERED = auto()
    LEFT = auto()
    DIED = auto()
    SACRIFICED = auto()
    COMMITTED_CRIME = auto()


@dataclass(slots=True, frozen=True)
class Tally:
    """How often, or by how much, something has happened this turn: to you, an opponent, that player or anyone."""

    deed: Deed
    who: Who = Who.YOU
    what: Filter = ANYTHING


Quantity = (
    int | Value | Times | Fraction | Count | Total | PlayerCounters | CardTypes | Devotion | Sum | Greatest | Tally
)


# Conditions


class Circumstance(StrEnum):
    """A condition with no parts."""

    DID = auto()
    KICKED = auto()
    CAST = auto()
    """The source was cast."""
    WON_FLIP = auto()
    UNSEEN = auto()
    """Understood, but no log shows it: the mana that was spent, a cost that may be paid."""
    YOUR_TURN = auto()
    TAKEN_AS_MET = auto()
    """One that the log would show not to hold."""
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


@dataclass(slots=True, frozen=True)
class SourceIs:
    """The source, or what it is attached to, passes a filter."""

    what: Filter
    attached: bool = False


@dataclass(slots=True, frozen=True)
class CastWith:
    """The source was cast for one of these named costs."""

    costs: tuple[str, ...]


@dataclass(slots=True, frozen=True)
class NotPaid:
    """The player who is affected does not pay this mana cost."""

    cost: str


@dataclass(slots=True, frozen=True)
class AllOf:
    """Several conditions hold."""

    conditions: "tuple[Condition, ...]"


Condition = Circumstance | Unless | NthTime | ItIs | SourceIs | AtLeast | CastWith | NotPaid | AllOf


def negated(condition: Condition) -> Condition:
    """The opposite of a condition. One that cannot be checked stays so."""
    if condition is Circumstance.TAKEN_AS_MET:
        return Circumstance.UNSEEN
    if condition in (Circumstance.UNREAD, Circumstance.UNSEEN):
        return condition
    if isinstance(condition, Unless):
        return condition.condition
    return Unless(condition)


def times(factor: Quantity, quantity: Quantity) -> Quantity:
    """The product of two quantities. It is understood only if the first is a number."""
    if factor == 1:
        return quantity
    if factor == 0:
        return 0
    if not isinstance(factor, int):
        return Value.UNREAD
    if isinstance(quantity, int):
        return factor * quantity
    return Times(factor, quantity)
