"""A class for each thing that a spell, an ability or a permanent can do."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from .terms import (
    ANYTHING,
    Circumstance,
    Condition,
    Destination,
    Duration,
    Filter,
    InLibrary,
    Quantity,
    Trait,
    Unless,
    Value,
    Who,
    Zone,
)

# Effects give these among the keywords.
NO_ABILITIES = "no abilities"
RENAMED = "renamed"
PHASED_OUT = "phased out"
SWITCHED = "switched power and toughness"
NOT_A_CREATURE = "not a creature"
CHOSEN_TYPE = "the chosen type"
LOST = "without "
"""It stands before a keyword that is taken away."""
EXILED_ON_LEAVING = "exiled if it would leave"

DID_NOT = Unless(Circumstance.DID)
A_PLAYER = Filter((Trait("player"),))


@dataclass(frozen=True, kw_only=True)
class Effect:
    """One thing done, or paid as a cost."""

    who: Who = Who.NOBODY
    what: Filter = ANYTHING
    """Which objects it is about."""
    count: Quantity = 1
    """How many of them, where a player chooses."""
    when: Condition | None = None
    optional: bool = False
    instead: bool = False
    """If its condition holds, it takes the place of the earlier effect of its kind, or else of the one before it."""
    duration: Duration = Duration.ALWAYS


class Stake(StrEnum):
    """A part of a replay that an effect can change."""

    LIFE = auto()
    HAND = auto()
    LIBRARY = auto()
    BATTLEFIELD = auto()
    GRAVEYARD = auto()


@dataclass(frozen=True)
class Unread:
    """Text that the grammar does not understand. It may have done anything that its words suggest."""

    stakes: tuple[Stake, ...]
    text: str = field(default="", compare=False)
    """Not kept in the embedded table."""


class PlayerEffect(Effect):
    """Done to a player, or by one."""


@dataclass(frozen=True)
class Measured(PlayerEffect):
    """Done to a player by some amount."""

    amount: Quantity = 1


# Life and damage


@dataclass(frozen=True)
class Damage(Effect):
    """The source deals damage."""

    amount: Quantity = 1
    divided: bool = False


class ExileIfItDies(Effect):
    """A permanent is exiled if it would die this turn."""


class Choose(Effect):
    """Names a creature for the effect that follows."""


class Bite(Effect):
    """The chosen creature deals damage equal to its power."""


class Fight(Effect):
    """The chosen creature fights another."""


class GainLife(Measured):
    """Gain life."""


class LoseLife(Measured):
    """Lose life."""


class PayLife(Measured):
    """Pay life."""


class PayAnyLife(PlayerEffect):
    """Pay any amount of life. What follows shows how much."""


class GetPoison(Measured):
    """Get poison counters."""


class GetEnergy(Measured):
    """Get energy counters or, for a negative amount, pay them."""


class SetLife(Measured):
    """A life total becomes a number."""


@dataclass(frozen=True)
class Prevent(Effect):
    """Prevent the next damage, or all of it, that would be dealt to it this turn."""

    amount: Quantity = Value.ALL


class ExchangeLife(PlayerEffect):
    """Exchange the two players' life totals."""


# Objects that change zones


@dataclass(frozen=True)
class Destroy(Effect):
    """Destroy a permanent."""

    regenerable: bool = True


@dataclass(frozen=True)
class Exile(Effect):
    """Exile an object."""

    from_graveyard: bool = False
    playable: Duration | None = None
    """How long it may be cast from there."""


class Bury(Effect):
    """Put an object into its owner's graveyard."""


class ExileNamesakes(PlayerEffect):
    """Exile the other cards of a name from their owner's graveyard, hand and library."""


class Bounce(Effect):
    """Return an object to its owner's hand."""


@dataclass(frozen=True)
class Tuck(Effect):
    """Put an object into its owner's library."""

    place: InLibrary
    from_graveyard: bool = False


class Sacrifice(Effect):
    """Sacrifice a permanent; or, done to a player, those that they choose."""


@dataclass(frozen=True)
class Return(Effect):
    """Put a card back onto the battlefield."""

    tapped: bool = False
    transformed: bool = False
    attacking: bool = False
    to_you: bool = False
    """It comes under your control, and not its owner's."""


class Blink(Return):
    """Exile a permanent, and return it."""


class Reanimate(Return):
    """Return a card from a graveyard."""


class ReturnExiled(Return):
    """Return a card that has just left or that the source exiled; done to a player, to its owner's hand."""


class Regrow(Effect):
    """Return a card from a graveyard to the hand."""


@dataclass(frozen=True)
class EmptyGraveyard(PlayerEffect):
    """Put a player's whole graveyard elsewhere."""

    to: Destination = Zone.EXILE


# Libraries and hands


class Draw(Measured):
    """Draw cards."""


class Discard(Measured):
    """Discard cards."""


class Mill(Measured):
    """Mill cards."""


class Scry(Measured):
    """Scry or surveil."""


class Shuffle(PlayerEffect):
    """Shuffle."""


class Reveal(PlayerEffect):
    """Show cards."""


class RevealHand(Reveal):
    """Show a hand."""


class RevealFromHand(Reveal):
    """Show some of the cards in a hand."""


class Explore(Reveal):
    """Show the top card of your library, and take it if it is a land."""


@dataclass(frozen=True)
class Search(Measured):
    """Search a library for cards."""

    to: Destination = Zone.HAND
    tapped: bool = False
    rest_to: Zone | None = None
    """Where the other half of the cards go, if they are divided."""
    reveals: bool = False
    to_you: bool = False
    """They come from another player's library, and under your control."""


@dataclass(frozen=True)
class Dig(PlayerEffect):
    """Look at the top cards of a library, keep some, and put the rest elsewhere."""

    look_at: Quantity
    keep: Quantity
    keep_in: Destination
    rest_to: Destination
    reveals_kept: bool = False
    """The cards that are kept are shown, so the log names them."""
    tapped: bool = False
    attacking: bool = False


@dataclass(frozen=True)
class ExileTop(Measured):
    """Exile the top cards of a library."""

    playable: Duration | None = None


@dataclass(frozen=True)
class ExileFromHand(Measured):
    """Exile a card from a hand."""

    revealed: bool = False
    """It is chosen from another player's hand, which has been shown."""
    playable: Duration | None = None


@dataclass(frozen=True)
class PutBack(Measured):
    """Put cards from your hand into your library."""

    place: InLibrary = InLibrary.TOP


@dataclass(frozen=True)
class PutFromHand(Measured):
    """Put a card from a hand onto the battlefield."""

    tapped: bool = False
    attacking: bool = False


class Wish(PlayerEffect):
    """Take a card from outside the game."""


class Wheel(PlayerEffect):
    """Shuffle a hand and a graveyard into their library."""


class KeepOnly(Measured):
    """Exile your library and your graveyard, apart from some cards that are then your library."""


# Permanents


@dataclass(frozen=True)
class Token:
    """What the text says of a token, which tells it from others of its name."""

    words: tuple[str, ...] = ()
    """Its colours and types."""
    size: tuple[int, int] | None = None
    keywords: tuple[str, ...] = ()


_UNDESCRIBED = Token()


@dataclass(frozen=True)
class CreateToken(Measured):
    """Create tokens."""

    token: Token = _UNDESCRIBED
    tapped: bool = False
    attacking: bool = False
    size: Quantity | None = None
    """For an X/X."""


class Amass(CreateToken):
    """Create an Army if you have none, and put counters on it."""


@dataclass(frozen=True)
class AddCounters(Effect):
    """Put counters on a permanent."""

    amount: Quantity
    counter: str


@dataclass(frozen=True)
class RemoveCounters(Effect):
    """Take counters off a permanent."""

    amount: Quantity
    counter: str


class Tempt(PlayerEffect):
    """The Ring tempts a player."""


class Proliferate(PlayerEffect):
    """Proliferate."""


@dataclass(frozen=True)
class Pump(Effect):
    """Change power and toughness, and grant keywords."""

    power: Quantity = 0
    toughness: Quantity = 0
    keywords: tuple[str, ...] = ()
    """Types and colours too, and the words at the top of this file."""
    sets_base: bool = False


@dataclass(frozen=True)
class Animate(Effect):
    """Make a permanent a creature."""

    power: Quantity
    toughness: Quantity
    keywords: tuple[str, ...] = ()
    """Its other types too."""


class BecomeCopy(Effect):
    """The source becomes a copy of a permanent."""


@dataclass(frozen=True)
class GainLevel(Effect):
    """A Class goes up to a level."""

    level: int


class Meld(PlayerEffect):
    """Exile the source and its partner, and return them as one permanent."""


@dataclass(frozen=True)
class Attach(Effect):
    """Attach the source to a permanent."""

    of_chosen: bool = False
    """It is not the source that is attached, but what was chosen just before."""


class AttachToIt(Effect):
    """Attach an Aura or Equipment to the permanent that was mentioned before it."""


class Unattach(Effect):
    """Take an Equipment off its creature."""


class LeaveCombat(Effect):
    """Remove a creature from combat."""


class PhaseOut(Effect):
    """Treat a permanent as if it did not exist, until its controller's next untap step."""


class Exchange(PlayerEffect):
    """Exchange control of two targets."""


class Tap(Effect):
    """Tap a permanent."""


class Untap(Effect):
    """Untap a permanent."""


class Regenerate(Effect):
    """Give a permanent a regeneration shield."""


class Transform(Effect):
    """Turn a permanent over."""


@dataclass(frozen=True)
class GainControl(Effect):
    """Gain control of a permanent."""

    by_opponent: bool = False


# The stack


@dataclass(frozen=True)
class Counter(Effect):
    """Counter a spell or ability."""

    to: Zone = Zone.GRAVEYARD


class Storm(PlayerEffect):
    """Copy the source once for each spell cast before it this turn."""


class Replicate(PlayerEffect):
    """Copy the source once for each time that a cost was paid."""


class CopySpell(Effect):
    """Copy a spell or ability."""


class CastFree(PlayerEffect):
    """Cast a card without paying its mana cost."""


class Cascade(CastFree):
    """Cast the first cheap enough card from the top of your library."""


@dataclass(frozen=True)
class AddMana(Measured):
    """Add mana of one of some colours."""

    colors: str = "WUBRG"
    only_for: Filter | None = None
    """The spells, and the sources of abilities, that it may be spent on."""


@dataclass(frozen=True)
class PayMana(PlayerEffect):
    """Pay mana, for what follows."""

    cost: str = ""


@dataclass(frozen=True)
class Crew(PlayerEffect):
    """Tap creatures that have this much power between them."""

    power: int = 1


class Delay(Effect):
    """Set up a delayed trigger."""


# What a permanent does by being there


class Static(Effect):
    """It goes on working while its source is on the battlefield or, if a spell or ability makes it, for a while."""


class Boost(Pump, Static):
    """Change power and toughness, and grant keywords, while the source is on the battlefield."""


class EntersTapped(Static):
    """It enters tapped, or the permanents in `what` do."""


class EntersUntapped(Static):
    """These permanents enter untapped, whatever their own text says."""


class ExileInsteadOfEntering(Static):
    """These cards are exiled if they would enter without having been cast."""


class CannotEnter(Static):
    """These cards cannot enter from a graveyard or a library."""


class LeastCost(Measured, Static):
    """Each spell costs at least this much mana."""


@dataclass(frozen=True)
class EntersTappedUnlessPaid(Static):
    """It enters tapped unless life is paid."""

    life: int


@dataclass(frozen=True)
class EntersWithCounters(Static):
    """It enters with counters, or the permanents in `what` do."""

    amount: Quantity
    counter: str


class Enchant(Static):
    """What an Aura can be attached to."""


@dataclass(frozen=True)
class Saga(Effect):
    """It gets a lore counter each turn, and is sacrificed after its last chapter."""

    chapters: int


@dataclass(frozen=True)
class ExileInstead(Static):
    """These players' cards, or the source, are exiled when they would go to a graveyard."""

    only_dying: bool = False


@dataclass(frozen=True)
class ChangeDamage(Static):
    """Damage from the sources in `what` is multiplied, added to or prevented."""

    to: Filter = ANYTHING
    """A filter of permanents, or of players as YOURS or THEIRS."""
    to_players: bool = True
    to_permanents: bool = True
    combat: bool | None = None
    """Only combat damage, or only other damage."""
    factor: int = 1
    plus: Quantity = 0
    at_least: Quantity = 0
    halved: bool = False
    as_counters: bool = False
    only_once: bool = False

    @property
    def prevents(self) -> bool:
        return self.factor == 0 or self.halved or (isinstance(self.plus, int) and self.plus < 0)


@dataclass(frozen=True)
class ChangeLifeGain(Static):
    """Life that these players gain is multiplied or added to."""

    factor: int = 1
    plus: int = 0


@dataclass(frozen=True)
class MoreCounters(Static):
    """These permanents get more counters of a kind, or of any, whenever they get some."""

    counter: str
    factor: int = 1
    plus: int = 0


class Unpreventable(Static):
    """Damage cannot be prevented."""


class CannotLose(Static):
    """These players do not lose for having no life."""


@dataclass(frozen=True)
class ChangeCost(Static):
    """The source, or the spells that these players cast, cost this much more generic mana; or less, if negative."""

    amount: Quantity = -1


class GrantMana(AddMana, Static):
    """These permanents can be tapped for this mana."""


class ExtraMana(AddMana, Static):
    """These permanents give this much more when they are tapped for mana."""


class OneManaALand(Static):
    """A land that would give several mana gives one colourless mana."""


class EntersAsCopy(Static):
    """It may enter as a copy of a permanent."""


class DamageByToughness(Static):
    """These creatures assign combat damage equal to their toughness."""


@dataclass(frozen=True)
class MayPlay(Static):
    """You may play these cards from your graveyard, or from the top of your library."""

    zone: Zone


@dataclass(frozen=True)
class Prototype(Effect):
    """Its size when it is cast for its prototype cost."""

    size: tuple[int, int]


class StaysTapped(Static):
    """A permanent does not untap in its controller's untap step."""


class UntapsEveryTurn(Static):
    """A permanent untaps in the other player's untap step too."""


class SkipsUntap(Effect):
    """A permanent does not untap in its controller's next untap step."""


@dataclass(frozen=True)
class LargerDeck(Effect):
    """As a companion, it demands a larger deck."""

    cards: int
