"""What the rules cannot know: the players' decisions, the hidden cards, and what text that is not understood did."""

from msgspec import Struct

from ...cards.effects import Effect
from ...cards.mana_costs import ManaCost
from ...cards.model import Face, Named
from ...cards.terms import Filter, Zone
from ..state.game import Question
from ..state.objects import GameObject, Player, Subject
from ..state.stack import StackItem
from .mana import Payment


class HiddenCard(Struct, frozen=True):
    """What a card from a library or a hand turns out to be."""

    face: Face
    named: Named | None = None
    """None where the face is only likely, so that the card stays without a name."""
    catalog: int = 0
    pays_life: bool | None = None
    """Whether life is paid for it to enter untapped, if that is settled with it."""


class Happens(Question[bool]):
    """Does an effect happen that is optional, or whose condition cannot be checked?"""

    item: StackItem
    effect: Effect
    subjects: list[Subject]
    is_condition_known: bool


class PaysToUntap(Question[bool]):
    """Does the player pay life for a land to enter untapped?"""

    player: Player
    land: Face
    life: int


class WhichPayment(Question[Payment]):
    """How does the player pay a mana cost?"""

    player: Player
    cost: ManaCost
    item: StackItem
    is_casting: bool
    is_cost_known: bool = True


class WhichObjects(Question[tuple[GameObject, ...]]):
    """Which of some objects does a player choose for an effect? `count` is None for any number."""

    candidates: list[GameObject]
    count: int | None
    effect: Effect
    item: StackItem | None = None


class WhichFromHand(Question[GameObject]):
    """Which of some cards does a player give up from their hand?"""

    candidates: list[GameObject]


class WhichAreKept(Question[tuple[GameObject, ...]]):
    """Which of some revealed cards does the player keep? `most` is None for any number."""

    item: StackItem
    cards: list[GameObject]
    most: int | None
    one_of_each_type: bool = False


class HowManyFound(Question[int]):
    """How many cards does a search find? `most` is None where the text leaves that open."""

    item: StackItem
    player: Player
    most: int | None
    to: Zone | None
    would_be_shown: bool = False
    """The text has the cards revealed."""
    is_a_look: bool = False
    """Only the top few cards are looked at."""


class WhichHiddenCard(Question[HiddenCard | None]):
    """Which card does an effect put onto the battlefield from a hand or a library, if any?"""

    item: StackItem
    player: Player
    what: Filter
    origin: Zone
    enters_tapped: bool
    is_search: bool = False


class ExploresALand(Question[bool]):
    """Is the card that a creature explores a land?"""

    item: StackItem


class HowMuchLife(Question[int]):
    """How much life does a player lose to damage, or a loss, whose amount is not known?"""

    player: Player
    source: GameObject


class IsLethal(Question[bool]):
    """Does damage kill a creature, when its toughness or the amount is not known?"""

    creature: GameObject
    is_aimed: bool


class WhichBlockersDie(Question[tuple[GameObject, ...]]):
    """To which of its blockers does an attacker assign lethal damage? `lethal` has how much each needs."""

    power: int
    lethal: dict[GameObject, int]


class IsPermanentSpell(Question[bool]):
    """Does a spell whose card is not known become a permanent?"""

    item: StackItem
