"""A card's facts, and the small vocabulary that its rules text is compiled to."""

from dataclasses import MISSING, dataclass, field, fields
from typing import Any, Literal

from ..mtgr.values import TYPES, quote
from ..text import stem

Op = Literal[
    # What spells and abilities do, and what they cost.
    "damage", "bite", "fight", "gain", "lose", "pay", "poison", "destroy", "exile", "bounce", "tuck",
    "sacrifice", "blink", "return-exiled", "reanimate", "regrow", "exile-graveyard", "exile-hand",
    "exile-top", "search", "dig", "put-back", "put-from-hand", "wish", "wheel", "draw", "discard", "mill",
    "scry", "reveal", "shuffle", "token", "counters", "uncounter", "energy", "proliferate", "pump",
    "animate", "attach", "tap", "untap", "regenerate", "transform", "control", "counter", "copy", "cast",
    "fog", "mana", "choose", "later",
    # What a permanent does by being there.
    "enters-tapped", "shock", "enters-with", "boost", "enchant", "saga", "exile-instead", "stays-tapped",
    "larger-deck",
]  # fmt: skip

Who = Literal[
    "", "self", "it", "attached", "target", "targets", "each", "choice",
    "you", "opponent", "players", "player", "controller",
]  # fmt: skip

Amount = int | str
"""A number, or `[factor*]name`. Names: x, power, its-power, its-toughness, its-mv, that, life, energy,
counters, colors, delved, lands-played, `devotion:COLOR`, `count:ZONE:FILTER`, `held:FILTER` (permanents
of the player who is affected), `types:all`, `types:yours` and `?`."""


@dataclass(slots=True, frozen=True)
class Effect:
    """One thing done.

    `what` is a filter: words that must all hold, with `a|b` for either and `!a` for not. `second` is a
    pump's toughness, or the number of cards that a dig keeps. `when` is a condition.
    """

    op: Op
    who: Who = ""
    amount: Amount = 1
    what: str = ""
    detail: str = ""
    second: Amount = 0
    when: str = ""
    optional: bool = False
    instead: bool = False
    """If its condition holds, it takes the place of the last effect with the same op."""


@dataclass(slots=True, frozen=True, eq=False)
class Ability:
    """`kind` is spell, mode, activated, loyalty, mana, triggered, or cost (another way to pay)."""

    kind: str
    effects: tuple[Effect, ...] = ()
    costs: tuple[Effect, ...] = ()
    key: int = 0
    """A hash of its first words, by which it is told from the card's others when the log quotes it."""
    events: str = ""
    mana: int = 0
    name: str = ""


@dataclass(slots=True, eq=False)
class Face:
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

    # Worked out from the above.
    types: str = field(init=False)
    """As .mtgr writes them: empty for an instant or sorcery, and `?` for an unknown card."""
    traits: frozenset[str] = field(init=False)
    """Every word that a filter may ask for: types, colours and keywords."""
    mana_value: int = field(init=False)
    spell: Ability = field(init=False)
    instant_speed: bool = field(init=False)
    mana: tuple[Ability, ...] = field(init=False)

    def __post_init__(self) -> None:
        words = self.type_line.lower().replace("tribal", "kindred").split()
        symbols = self.cost.strip("{}").split("}{") if self.cost else []
        colors = [name for letter, name in COLORS.items() if letter in (self.colors or self.cost)]
        if "devoid" in self.keywords:
            colors = []
        permanent = [word for word in TYPES if word in words]
        is_spell = "instant" in words or "sorcery" in words
        self.types = "" if is_spell else " ".join(permanent) or "?"
        self.traits = frozenset(
            [*map(stem, words), *(colors or ["colorless"]), *self.keywords, *["permanent"] * (not is_spell)]
        )
        self.mana_value = sum(int(n) if (n := s.split("/")[0]).isdigit() else s != "X" for s in symbols)
        self.spell = next((a for a in self.abilities if a.kind == "spell"), NO_ABILITY)
        self.instant_speed = "instant" in words or "flash" in self.keywords
        self.mana = tuple(a for a in self.abilities if a.kind == "mana")

    def static(self, op: Op) -> Effect | None:
        for effect in self.statics:
            if effect.op == op:
                return effect
        return None

    def holds_cards(self) -> bool:
        """Whether what it exiles stays linked to it."""
        effects = (effect for ability in self.abilities for effect in ability.effects)
        return any(e.detail == "until it leaves" or (e.op == "return-exiled" and e.who != "it") for e in effects)

    def cost_named(self, name: str) -> Ability | None:
        for ability in self.abilities:
            if ability.kind == "cost" and ability.name == name:
                return ability
        return None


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


COLORS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
NO_ABILITY = Ability("spell")
LAND_TYPES = frozenset(map(stem, ("plains", "island", "swamp", "mountain", "forest")))


def pack(value: Any) -> Any:
    """As nested lists for JSON, with the trailing defaults left out."""
    if isinstance(value, tuple):
        return [pack(item) for item in value]
    if not isinstance(value, Card | Face | Ability | Effect):
        return value
    values = [(getattr(value, f.name), f.default) for f in fields(value) if f.init]
    while values[-1][1] is not MISSING and values[-1][0] == values[-1][1]:
        values.pop()
    return [pack(item) for item, _ in values]


def unpack(row: list[Any]) -> Card:
    def effects(rows: list[Any]) -> tuple[Effect, ...]:
        return tuple(Effect(*effect) for effect in rows)

    def ability(values: list[Any]) -> Ability:
        values[1:3] = map(effects, values[1:3])
        return Ability(*values)

    def face(values: list[Any]) -> Face:
        readers: list[Any] = [tuple, lambda rows: tuple(map(ability, rows)), effects]
        values[6:9] = [read(value) for read, value in zip(readers, values[6:9], strict=False)]
        return Face(*values)

    return Card(row[0], row[1], tuple(map(face, row[2])))
