"""Every statement of .mtgr 0.3.0.

`SYNTAX` drives both the parser and the writer: `{field:token}` is a value (see grammar.py),
`[...]` is optional and `<word>` is a flag. `CAUSE` says what may follow `by`. A name or text
that the file gives as `?` is None.
"""

from dataclasses import dataclass
from typing import ClassVar

from .values import Choice, Ref

__all__ = [
    "AbilityEntry", "Act", "Attack", "Block", "Cast", "Choose", "ChooseFirst", "Cost", "Counters",
    "Damage", "DayNight", "DayNightEntry", "Deck", "DeckEntry", "EffectEntry", "Escape", "Extension",
    "Fizzle", "GameDraw", "Identify", "Incomplete", "Keyframe", "Mana", "Mark", "Move", "NewAbility",
    "NewAbilityCopy", "NewCard", "NewCopy", "NewEffect", "NewEmblem", "NewHidden", "NewToken",
    "ObjectEntry", "Play", "PlayerAct", "PlayerChoose", "PlayerCounters", "PlayerEntry", "PlayerEvent",
    "Pregame", "Priority", "Pt", "Relate", "RelatePlayer", "Roll", "RoundClock", "Search", "Special",
    "SpellEntry", "Stack", "Statement", "Step", "Target", "Total", "Turn", "Types", "Variation",
]  # fmt: skip

_ENTER = "[ face {face:string}]<tapped>[ attacking {attacking:target}][ types {types:types}][ pt {pt:pt}]"
_PRINTING = "[ print {printing:printing}]{sources:sources}"
_NEW = "{id:new} {name:name} owner {owner:string} in {zone:zone}"


class Statement:
    """What a body line says."""

    __slots__ = ()
    SYNTAX: ClassVar[str]
    CAUSE: ClassVar[str] = "forbidden"  # or required, optional, object, player


@dataclass(slots=True, kw_only=True)
class Entering(Statement):
    """A statement that can put an object onto the battlefield."""

    face: str | None = None
    tapped: bool = False
    attacking: str | Ref | None = None
    types: str | None = None
    pt: str | None = None


# Structure


@dataclass(slots=True)
class Deck(Statement):
    """The Perspective player's deck."""

    SYNTAX = "deck {player:player}[ name {name:string}]<unknown>"
    player: str
    name: str | None
    unknown: bool


@dataclass(slots=True)
class DeckEntry(Statement):
    """Some copies of a card in a deck."""

    SYNTAX = "{board:main|side} {count:number} {name:listed}{sources:sources}"
    board: str
    count: int
    name: str | None
    sources: tuple[str, ...]


@dataclass(slots=True)
class Pregame(Statement):
    """Heads all before the first turn."""

    SYNTAX = "pregame"


@dataclass(slots=True)
class Keyframe(Statement):
    """Heads the whole state."""

    SYNTAX = "keyframe"


@dataclass(slots=True)
class Stack(Statement):
    """Heads the stack, top first."""

    SYNTAX = "stack"


@dataclass(slots=True)
class Turn(Statement):
    """A turn begins."""

    SYNTAX = "turn {number:number} {player:player}"
    number: int
    player: str


@dataclass(slots=True)
class Step(Statement):
    """A step begins."""

    SYNTAX = "{name:step}"
    name: str


@dataclass(slots=True)
class Incomplete(Statement):
    """Events may be missing up to the next keyframe."""

    SYNTAX = "incomplete {reason:string}"
    reason: str


@dataclass(slots=True)
class Extension(Statement):
    """A writer's own line, which changes no state."""

    SYNTAX = "{name:extension}{arguments:arguments}"
    name: str
    arguments: tuple[str, ...]  # as written: strings keep their quotes


@dataclass(slots=True)
class Variation(Statement):
    """Opens or closes a line of play that did not happen."""

    SYNTAX = "{bracket:bracket}"
    bracket: str


@dataclass(slots=True)
class Escape(Statement):
    """A line that readers pass over."""

    SYNTAX = "%{text:rest}"
    text: str


@dataclass(slots=True)
class GameDraw(Statement):
    """The game is a draw."""

    SYNTAX = "game-draw"
    CAUSE = "required"


@dataclass(slots=True)
class DayNight(Statement):
    """It becomes day, or night."""

    SYNTAX = "{verb:day|night}"
    CAUSE = "required"
    verb: str


# New objects


@dataclass(slots=True)
class NewCard(Entering):
    """Introduces a card that is seen."""

    SYNTAX = "new card " + _NEW + "[ {position:position}]" + _ENTER + _PRINTING
    id: int
    name: str | None
    owner: str
    zone: str
    position: str | None
    printing: tuple[str, str] | None
    sources: tuple[str, ...]


@dataclass(slots=True)
class NewHidden(Statement):
    """Introduces a card that is not seen."""

    SYNTAX = "new hidden {id:new} owner {owner:string} in {zone:zone}[ {position:position}]"
    id: int
    owner: str
    zone: str
    position: str | None


@dataclass(slots=True)
class NewToken(Entering):
    """Introduces a token."""

    SYNTAX = "new token " + _NEW + _ENTER + "{sources:sources}"
    CAUSE = "required"
    id: int
    name: str | None
    owner: str
    zone: str
    sources: tuple[str, ...]


@dataclass(slots=True)
class NewCopy(Entering):
    """Introduces a copy of a card or spell."""

    SYNTAX = "new copy {id:new} of {original:ref} {name:name} owner {owner:string} in {zone:zone}" + _ENTER
    CAUSE = "required"
    id: int
    original: Ref
    name: str | None
    owner: str
    zone: str


@dataclass(slots=True)
class NewAbilityCopy(Statement):
    """Introduces a copy of an ability."""

    SYNTAX = "new copy {id:new} of {original:id} controller {controller:string} in stack"
    CAUSE = "required"
    id: int
    original: int
    controller: str


@dataclass(slots=True)
class NewAbility(Statement):
    """Introduces an ability."""

    SYNTAX = (
        "new ability {id:new} {kind:kind} of {source:ref} {text:name} controller {controller:string}"
        "<in stack>[ from {effect:id}]"
    )
    id: int
    kind: str
    source: Ref
    text: str | None
    controller: str
    in_stack: bool
    effect: int | None


@dataclass(slots=True)
class NewEffect(Statement):
    """Introduces a lasting effect."""

    SYNTAX = "new effect {id:new} of {source:ref} {text:name} controller {controller:string}"
    CAUSE = "required"
    id: int
    source: Ref
    text: str | None
    controller: str


@dataclass(slots=True)
class NewEmblem(Statement):
    """Introduces an emblem."""

    SYNTAX = "new emblem {id:new} {text:name} owner {owner:string}"
    CAUSE = "required"
    id: int
    text: str | None
    owner: str


# Events of objects


@dataclass(slots=True)
class Identify(Statement):
    """Names a hidden card."""

    SYNTAX = "{object:ref} identify {name:name}" + _PRINTING
    object: Ref
    name: str | None
    printing: tuple[str, str] | None
    sources: tuple[str, ...]


@dataclass(slots=True)
class Play(Entering):
    """A land is played."""

    SYNTAX = "{object:ref} play from {origin:zone}[ face {face:string}]<tapped>[ types {types:types}][ pt {pt:pt}]"
    object: Ref
    origin: str


@dataclass(slots=True)
class Cast(Statement):
    """A spell is cast."""

    SYNTAX = "{object:ref} cast from {origin:zone}[ face {face:unfused}]<fused>"
    CAUSE = "object"
    object: Ref
    origin: str
    face: str | None
    fused: bool


@dataclass(slots=True)
class Move(Entering):
    """An object changes zones."""

    SYNTAX = (
        "{object:ref} move {origin:zone} -> {zone:zone}[ as {action:draw|discard|sacrifice|destroy|mill}]"
        "[ {place:place}]" + _ENTER + "[ with {exiled_with:id}]"
    )
    CAUSE = "required"
    object: Ref
    origin: str
    zone: str
    action: str | None
    place: str | None
    exiled_with: int | None


@dataclass(slots=True)
class Choose(Statement):
    """A choice for a spell or ability."""

    SYNTAX = "{object:ref} choose {choice:choice}"
    CAUSE = "player"
    object: Ref
    choice: Choice


@dataclass(slots=True)
class Target(Statement):
    """A target of a spell or ability."""

    SYNTAX = "{object:ref} target {target:target}[ amount {amount:number}]"
    object: Ref
    target: str | Ref
    amount: int | None


@dataclass(slots=True)
class Act(Statement):
    """Something that happens to one object."""

    SYNTAX = "{object:ref} {verb:tap|untap|unattach|reveal|transform|goad|cease|countered}"
    CAUSE = "required"
    object: Ref
    verb: str


@dataclass(slots=True)
class Relate(Statement):
    """Something between two objects."""

    SYNTAX = "{object:ref} {verb:attach|become-copy} {other:ref}"
    CAUSE = "required"
    object: Ref
    verb: str
    other: Ref


@dataclass(slots=True)
class RelatePlayer(Statement):
    """Something between an object and a player."""

    SYNTAX = "{object:ref} {verb:control|look|end-goad} {player:player}"
    CAUSE = "required"
    object: Ref
    verb: str
    player: str


@dataclass(slots=True)
class Counters(Statement):
    """An object's counters change."""

    SYNTAX = "{object:ref} counters {counter:counter} {old:number} -> {new:number}"
    CAUSE = "required"
    object: Ref
    counter: str
    old: int
    new: int


@dataclass(slots=True)
class Pt(Statement):
    """Power and toughness change."""

    SYNTAX = "{object:ref} pt {old:ptv} -> {new:ptv}"
    CAUSE = "required"
    object: Ref
    old: str
    new: str


@dataclass(slots=True)
class Types(Statement):
    """An object's types change."""

    SYNTAX = "{object:ref} types {old:types} -> {new:types}"
    CAUSE = "required"
    object: Ref
    old: str
    new: str


@dataclass(slots=True)
class Cost(Statement):
    """A mana cost changes."""

    SYNTAX = "{object:ref} cost {old:cost} -> {new:cost}"
    CAUSE = "required"
    object: Ref
    old: str
    new: str


@dataclass(slots=True)
class Damage(Statement):
    """Damage is dealt or prevented."""

    SYNTAX = "{object:ref} damage {target:target} {amount:number}<prevented>"
    CAUSE = "required"
    object: Ref
    target: str | Ref
    amount: int
    prevented: bool


@dataclass(slots=True)
class Attack(Statement):
    """An attacker is declared."""

    SYNTAX = "{object:ref} attack {target:target}"
    object: Ref
    target: str | Ref


@dataclass(slots=True)
class Block(Statement):
    """A blocker is declared."""

    SYNTAX = "{object:ref} block {target:ref}"
    object: Ref
    target: Ref


@dataclass(slots=True)
class Mark(Statement):
    """An object resolves, or is lost from sight."""

    SYNTAX = "{object:ref} {verb:resolve|untracked}"
    object: Ref
    verb: str


@dataclass(slots=True)
class Special(Statement):
    """A special action."""

    SYNTAX = "{object:ref} special {action:companion|suspend|plot}"
    object: Ref
    action: str


@dataclass(slots=True)
class Fizzle(Statement):
    """A spell or ability has no legal target."""

    SYNTAX = "{object:ref} fizzle"
    CAUSE = "optional"
    object: Ref


# Events of players


@dataclass(slots=True)
class Roll(Statement):
    """A die is rolled."""

    SYNTAX = "{player:player} roll[ d{sides:number}] {result:number}"
    player: str
    sides: int | None
    result: int


@dataclass(slots=True)
class ChooseFirst(Statement):
    """A player says who starts."""

    SYNTAX = "{player:player} choose first {first:string}"
    player: str
    first: str


@dataclass(slots=True)
class PlayerAct(Statement):
    """Something that a player does, with no cause."""

    SYNTAX = "{player:player} {verb:mulligan|keep|pass|concede}"
    player: str
    verb: str


@dataclass(slots=True)
class Priority(Statement):
    """A player gets priority."""

    SYNTAX = "{player:player} priority[ clock {clocks:clocks}]"
    player: str
    clocks: tuple[tuple[str, str], ...] | None


@dataclass(slots=True)
class PlayerChoose(Statement):
    """A choice for no spell or ability."""

    SYNTAX = "{player:player} choose {choice:choice}"
    CAUSE = "required"
    player: str
    choice: Choice


@dataclass(slots=True)
class PlayerEvent(Statement):
    """Something that happens to a player."""

    SYNTAX = "{player:player} {verb:lose|win|shuffle}"
    CAUSE = "required"
    player: str
    verb: str


@dataclass(slots=True)
class Search(Statement):
    """A zone is searched."""

    SYNTAX = "{player:player} search {zone:zone}[ {owner:string}]"
    CAUSE = "required"
    player: str
    zone: str
    owner: str | None


@dataclass(slots=True)
class Mana(Statement):
    """A mana pool changes."""

    SYNTAX = "{player:player} {verb:add|pay|lose-mana} {mana:mana}[ restriction {restriction:restriction}]"
    CAUSE = "required"
    player: str
    verb: str
    mana: str
    restriction: str | None  # as written: a quoted string, or ?


@dataclass(slots=True)
class Total(Statement):
    """Life or poison changes."""

    SYNTAX = "{player:player} {verb:life|poison} {old:integer} -> {new:integer}"
    CAUSE = "required"
    player: str
    verb: str
    old: int
    new: int


@dataclass(slots=True)
class PlayerCounters(Statement):
    """A player's other counters change."""

    SYNTAX = "{player:player} counters {counter:counter} {old:number} -> {new:number}"
    CAUSE = "required"
    player: str
    counter: str
    old: int
    new: int


# Keyframe and stack entries


@dataclass(slots=True)
class PlayerEntry(Statement):
    """A player in a keyframe."""

    SYNTAX = (
        "player {player:player} life {life:integer} poison {poison:number} library {library:number}"
        "{counters:counters}[ clock {clock:time}]"
    )
    player: str
    life: int
    poison: int
    library: int
    counters: tuple[tuple[str, int], ...]
    clock: str | None


@dataclass(slots=True)
class RoundClock(Statement):
    """The round's clock in a keyframe."""

    SYNTAX = "round-clock {time:time}"
    time: str


@dataclass(slots=True)
class DayNightEntry(Statement):
    """Day or night in a keyframe."""

    SYNTAX = "{verb:day|night}"
    verb: str


@dataclass(slots=True)
class EffectEntry(Statement):
    """A lasting effect in a keyframe."""

    SYNTAX = "{id:id} effect of {source:ref} {text:name} controller {controller:string}"
    id: int
    source: Ref
    text: str | None
    controller: str


@dataclass(slots=True)
class ObjectEntry(Statement):
    """An object in a keyframe."""

    SYNTAX = (
        "{object:ref} {zone:zone}[ {player:string}][ face {face:string}][ types {types:types}][ pt {pt:ptv}]"
        "<tapped>[ attached {attached:id}][ with {exiled_with:id}][ adventure {adventure:string}]<companion>"
        "{goaded:goaded}{counters:counters}[ {position:position}][ emblem {emblem:string}]"
    )
    object: Ref
    zone: str
    player: str | None
    face: str | None
    types: str | None
    pt: str | None
    tapped: bool
    attached: int | None
    exiled_with: int | None
    adventure: str | None
    companion: bool
    goaded: tuple[str, ...]
    counters: tuple[tuple[str, int], ...]
    position: str | None
    emblem: str | None


@dataclass(slots=True)
class SpellEntry(Statement):
    """A spell in a listed stack."""

    SYNTAX = "{object:ref}[ face {face:unfused}]<fused> controller {controller:string}{choices:choices}"
    object: Ref
    face: str | None
    fused: bool
    controller: str
    choices: tuple[Choice, ...]


@dataclass(slots=True)
class AbilityEntry(Statement):
    """An ability in a listed stack."""

    SYNTAX = "{id:id} {kind:kind} of {source:ref} {text:name} controller {controller:string}{choices:choices}"
    id: int
    kind: str
    source: Ref
    text: str | None
    controller: str
    choices: tuple[Choice, ...]
