"""A card, its faces and their abilities."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TypeVar

from ..mtgr.values import TYPES, quote
from ..text import stem
from . import effects as fx
from .effects import Effect, Exile, ExileFromHand, ReturnExiled, Unread
from .mana_costs import FREE, ManaCost, read_mana_cost
from .terms import Duration, Filter, Relation, Who

E = TypeVar("E", bound=Effect)

COLORS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
LAND_COLORS = {stem("plains"): "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}
"""The mana that each basic land type gives."""
LAND_TYPES = frozenset(LAND_COLORS)
CARD_TYPES = frozenset({*TYPES, "instant", "sorcery"})
NOT_CREATURE_TYPES = frozenset({
    *LAND_TYPES, *CARD_TYPES, *COLORS.values(), "colorless", "multicolored", "monocolored", "historic", "legendary",
    "basic", "snow", "aura", "equipment", "vehicle", "saga", "class", "room", "case", "role", "shrine", "curse", "food",
    "treasure", "clue", "blood", "map", "powerstone", "spacecraft", "gate", "desert", "cave", "town", "locu", "lesson",
    "arcane", "adventure", "omen", "commander", "modified", "face-down", "blocked", "unblocked",
})  # fmt: skip
"""The other words by which a filter asks for a kind of object."""
DELAYED_TRIGGER = "delayed"
REFLEXIVE_TRIGGER = "reflexive"
"""The names of the abilities that others set up: for a later moment, or with a "when you do"."""
DISCOUNT = "may cost less"
"""Stands among the keywords of a spell that can lower its own cost."""
KEYWORDS = (
    "flying", "first strike", "double strike", "trample", "deathtouch", "lifelink", "vigilance",
    "indestructible", "infect", "wither", "haste", "hexproof", "reach", "menace", "shroud", "defender", "prowess",
    "ward", "flash",
    "changeling", "fear", "intimidate", "shadow", "skulk", "horsemanship", "undying", "persist", "exalted", "decayed",
)  # fmt: skip
"""Those that effects are followed in granting."""

_HISTORIC = frozenset({"legendary", "artifact", "saga"})
_KEPT_UP = ("", "cumulative upkeep")
_TOXIC = re.compile(r"toxic (\d{1,3})")
_ON_ENTERING = (fx.EntersTappedUnlessPaid, fx.EntersAsCopy, fx.Enchant)
_MAY_BE_ABOUT_OTHERS = (fx.ChangeCost, fx.EntersTapped, fx.EntersWithCounters)


class AbilityKind(StrEnum):
    """How an ability is used."""

    SPELL = auto()
    MODE = auto()
    ACTIVATED = auto()
    LOYALTY = auto()
    MANA = auto()
    TRIGGERED = auto()
    COST = auto()
    """Another way to pay for the spell."""


class Occasion(StrEnum):
    """What sets a trigger off. The steps are spelled as .mtgr does."""

    ENTERS = auto()
    DIES = auto()
    LEAVES = auto()
    ANOTHER_ENTERS = auto()
    ANOTHER_DIES = auto()
    ATTACK = auto()
    BLOCK = auto()
    CAST = auto()
    TARGETED = auto()
    COMBAT_DAMAGE = "combat-damage"
    DAMAGE = auto()
    DEALT_DAMAGE = auto()
    EXPLOITS = auto()
    GAINS_LIFE = auto()
    DISCARD = auto()
    SACRIFICE = auto()
    UPKEEP = auto()
    DRAW_STEP = "draw"
    MAIN_PHASE = "precombat-main"
    COMBAT = "beginning-of-combat"
    END_OF_COMBAT = "end-of-combat"
    END_STEP = "end"
    CHAPTER = auto()
    OTHER = auto()


@dataclass(slots=True, frozen=True, eq=False)
class Ability:
    """One paragraph of rules text, or one mode."""

    kind: AbilityKind
    effects: tuple[Effect, ...] = ()
    costs: tuple[Effect, ...] = ()
    key: tuple[int, ...] = ()
    """Hashes of its first few words and of more, by which it is told from the card's others when the log quotes it."""
    occasions: tuple[Occasion, ...] = ()
    mana: ManaCost = FREE
    name: str = ""
    """Its keyword, if it is one."""
    about: Filter | None = None
    """For a trigger that watches other objects: which ones. The one that set it off is "it"."""
    unread: tuple[Unread, ...] = ()
    is_every_upkeep: bool = False
    """It triggers in each of its controller's upkeeps, with no condition and no target."""


NO_ABILITY = Ability(AbilityKind.SPELL)


@dataclass(slots=True, eq=False)
class Face:
    """One side or half of a card, as printed."""

    name: str
    type_line: str = ""
    cost: str = ""
    power: int | None = None
    toughness: int | None = None
    loyalty: int | None = None
    keywords: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    statics: tuple[Effect, ...] = ()
    colors: str = ""
    unread: tuple[Unread, ...] = ()
    """Of its text outside any ability."""
    granted: tuple[Ability, ...] = ()
    """The abilities that it gives to others, in quotes."""

    # Worked out from the above.
    types: str = field(init=False)
    """As .mtgr writes them: empty for an instant or sorcery, and `?` for an unknown card."""
    traits: frozenset[str] = field(init=False)
    """Every word that a filter may ask for: types, colours and keywords."""
    size: tuple[int, int] | None = field(init=False)
    """The power and toughness of a creature, if they are numbers."""
    has_lasting_statics: bool = field(init=False)
    """Whether any of its static abilities goes on working after it has entered."""
    boosts: tuple[fx.Boost, ...] = field(init=False)
    """Its static abilities that change permanents, if it is understood which permanents."""
    changes_mana: bool = field(init=False)
    """Whether it gives permanents mana abilities, or adds to what those give."""
    changes_costs: bool = field(init=False)
    always_enters_tapped: bool = field(init=False)
    triggers_every_upkeep: bool = field(init=False)
    toxic: int = field(init=False)
    mana_cost: ManaCost = field(init=False)
    mana_value: int = field(init=False)
    spell: Ability = field(init=False)
    instant_speed: bool = field(init=False)
    mana: tuple[Ability, ...] = field(init=False)

    def __post_init__(self) -> None:
        self._note_types()
        self._note_statics()
        self._note_abilities()
        self.mana_cost = read_mana_cost(self.cost)
        self.mana_value = sum(map(_mana_value, self.cost.strip("{}").split("}{"))) if self.cost else 0

    def _note_types(self) -> None:
        words = self.type_line.lower().replace("tribal", "kindred").split()
        permanent_types = [word for word in TYPES if word in words]
        traits = [*map(stem, words), *self._color_words(), *self.keywords]
        if not _HISTORIC.isdisjoint(words):
            traits.append("historic")
        self.types = ""
        if "instant" not in words and "sorcery" not in words:
            self.types = " ".join(permanent_types) or "?"
            traits.append("permanent")
        self.traits = frozenset(traits)
        self.instant_speed = "instant" in words or "flash" in self.keywords
        self.size = None
        if "creature" in permanent_types and self.power is not None and self.toughness is not None:
            self.size = (self.power, self.toughness)

    def _color_words(self) -> list[str]:
        colors = [name for letter, name in COLORS.items() if letter in (self.colors or self.cost)]
        if not colors or "devoid" in self.keywords:
            return ["colorless"]
        return [*colors, "multicolored" if len(colors) > 1 else "monocolored"]

    def _note_statics(self) -> None:
        statics = self.statics
        self.has_lasting_statics = any(map(_is_lasting, statics))
        boosts = [effect for effect in statics if isinstance(effect, fx.Boost)]
        self.boosts = tuple(boost for boost in boosts if Relation.UNREAD not in boost.what.terms)
        self.always_enters_tapped = fx.EntersTapped(who=Who.SELF) in statics
        self.changes_mana = any(isinstance(each, fx.GrantMana | fx.ExtraMana | fx.OneManaALand) for each in statics)
        self.changes_costs = any(isinstance(each, fx.ChangeCost | fx.LeastCost) for each in statics)

    def _note_abilities(self) -> None:
        abilities = self.abilities
        self.triggers_every_upkeep = any(each.is_every_upkeep and each.name in _KEPT_UP for each in abilities)
        self.toxic = sum(int(found[1]) for word in self.keywords if (found := _TOXIC.fullmatch(word)))
        self.spell = next((each for each in abilities if each.kind is AbilityKind.SPELL), NO_ABILITY)
        self.mana = tuple(each for each in abilities if each.kind is AbilityKind.MANA)

    def static(self, kind: type[E]) -> E | None:
        for effect in self.statics:
            if isinstance(effect, kind):
                return effect
        return None

    def holds_cards(self) -> bool:
        """Whether what it exiles stays linked to it."""
        return any(
            (isinstance(effect, Exile | ExileFromHand) and effect.duration is Duration.WHILE_SOURCE_STAYS)
            or (isinstance(effect, ReturnExiled) and effect.who is not Who.IT)
            for ability in self.abilities
            for effect in ability.effects
        )

    def cost_named(self, name: str) -> Ability | None:
        for ability in self.abilities:
            if ability.kind is AbilityKind.COST and ability.name == name:
                return ability
        return None

    def is_pitched(self) -> bool:
        """Whether it can be paid for by exiling a card from the hand."""
        return any(isinstance(cost, ExileFromHand) for ability in self.abilities for cost in ability.costs)

    def all_unread(self) -> list[Unread]:
        return [*self.unread, *(unread for ability in self.abilities for unread in ability.unread)]


def _mana_value(symbol: str) -> int:
    """The mana value of one symbol, given without its braces."""
    first = symbol.split("/")[0]
    if first.isdigit():
        return int(first)
    return 0 if symbol == "X" else 1


def _is_lasting(static: Effect) -> bool:
    if isinstance(static, _MAY_BE_ABOUT_OTHERS):
        return static.who is not Who.SELF
    return not isinstance(static, _ON_ENTERING)


NO_FACE = Face("")
FACE_DOWN = Face("", "creature", "", 2, 2)


@dataclass(slots=True, eq=False)
class Card:
    """`name` is the whole name: "Front // Back" for a card of several parts."""

    name: str
    layout: str
    faces: tuple[Face, ...]
    quoted: str = field(init=False)
    halves: int = field(init=False)
    """MTGO keeps a card that can be cast in two ways as two objects."""

    def __post_init__(self) -> None:
        self.quoted = quote(self.name)
        self.halves = 1 + (self.layout in ("split", "adventure") or "bestow" in self.faces[0].keywords)


CatalogNames = Callable[[int], str | None]
"""Gives the name of the card that has one of MTGO's catalog ids, if it is known."""

Named = tuple[Card, Face]
"""A card, and the face that a name means."""
