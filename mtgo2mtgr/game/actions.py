"""A spell or ability that the log announces, joined with what its card says."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ..cards.abilities import quoted_ability, quoted_modes, read_costs
from ..cards.lookup import Cards
from ..cards.model import NO_ABILITY, Ability, Effect, Face
from ..mapping.facts import Fact
from .pieces import NO_FACE

MOVING = frozenset({"destroy", "exile", "bounce", "tuck", "sacrifice", "counter", "search", "exile-hand", "reanimate"})
"""Effects that move a card, and so use up one of MTGO's ids."""

_FREE = "without paying its mana cost"
_PAID_FOR = re.compile(r"by paying \{(\d{0,3})([^}]*)\}")
_FROM_A_GRAVEYARD = ("flashback", "escape", "harmonize", "disturb", "jump-start", "retrace", "mayhem")
_ADDITIONAL = ("kicker", "buyback", "entwine", "offspring")


@dataclass(slots=True, eq=False)
class Plan:
    """What a spell or ability does and costs. It is the same each time that one is announced alike."""

    face: Face
    ability: Ability
    effects: tuple[Effect, ...]
    costs: tuple[Effect, ...]
    mana: int
    names: tuple[str, ...] = ()
    """The named costs that it was cast with."""

    # Worked out from the above.
    events: list[str] = field(init=False)
    zone: str = field(init=False)
    """Where its card is when it is activated."""
    aims_at_spells: bool = field(init=False)
    aim: Effect | None = field(init=False)
    """The first effect that targets an object."""
    aims_at_graveyard: bool = field(init=False)
    ticks: int = field(init=False)
    """The ids that resolving it uses for certain, beyond those of narrated draws and tokens."""
    cost_ticks: int = field(init=False)

    def __post_init__(self) -> None:
        self.events = self.ability.events.split()
        self.zone = "battlefield" if self.face.types else "hand"
        for effect in (*self.effects, *self.costs):
            if effect.what == "~" or (effect.op, effect.what, effect.who) == ("exile-hand", "", "you"):
                self.zone = "hand"
            elif effect.who == "self" and (effect.op in ("reanimate", "regrow") or effect.detail == "graveyard"):
                self.zone = "graveyard"
        self.aims_at_spells = any(e.op in ("counter", "copy") or (e.op, e.who) == ("tuck", "it") for e in self.effects)
        aimed = (e for e in self.effects if e.who in ("target", "targets"))
        self.aim = aim = next((e for e in aimed if e.what not in ("", "player", "opponent")), None)
        self.aims_at_graveyard = aim is not None and (aim.op in ("reanimate", "regrow") or aim.detail == "graveyard")
        self.ticks = _sure_moves(self.effects) + (self.ability is NO_ABILITY and not self.face.types)
        self.cost_ticks = _sure_moves(self.costs)


@dataclass(slots=True, eq=False)
class Action:
    """One announcement, with what the rest of the log says about it."""

    fact: Fact
    index: int
    plan: Plan
    mana: int
    payments: tuple[Fact, ...] = ()
    """The sentences that tell of its costs."""
    told: tuple[int, ...] = ()
    """The effects that the log narrates, which are therefore not estimated."""
    hold: int = -1
    """The last fact for which it must still be on the stack."""
    answer: bool | None = None
    """What the log says of its "may"."""
    stopped: bool = False
    """The log tells of it being countered or fizzling."""


def plan_of(fact: Fact, cards: Cards) -> Plan:
    says = fact.says
    face = cards.named(fact.card.name)[1] if fact.card else NO_FACE
    if fact.verb != "cast":
        return _ability_plan(face, fact.verb == "trigger", says.text, says.modes, says.x or 0)
    if not (says.how or says.x or (not face.types and not face.spell.effects)):
        return _spell_plan(face)
    modes = says.modes or (says.text,) * bool(says.text)
    at_players = tuple(isinstance(target, int) for target in fact.targets[:8])
    return _spell_plan(face, modes, at_players, says.x or 0, says.how, says.costs, says.origin)


def _sure_moves(effects: tuple[Effect, ...]) -> int:
    sure = (e for e in effects if e.op in MOVING and not e.optional and e.when in ("", "likely"))
    return sum(2 if effect.who == "players" else 1 for effect in sure)


@lru_cache(maxsize=8192)
def _ability_plan(face: Face, triggered: bool, text: str, modes: tuple[str, ...], x: int) -> Plan:
    ability = quoted_ability(face, text, triggered)
    return Plan(
        face,
        ability,
        quoted_modes(face, modes) if modes else ability.effects,
        ability.costs,
        ability.mana + x,
    )


@lru_cache(maxsize=8192)
def _spell_plan(
    face: Face, modes: tuple[str, ...] = (), at_players: tuple[bool, ...] = (), x: int = 0,
    how: str = "", names: tuple[str, ...] = (), origin: str = "",
) -> Plan:  # fmt: skip
    effects = face.spell.effects
    if not face.types and not effects:
        effects = quoted_modes(face, modes) if modes else _modes_by_targets(face, at_players)
    if "overload" in names:
        effects = tuple(replace(effect, who="each") if effect.who == "target" else effect for effect in effects)
    if origin == "graveyard" and set(names).isdisjoint(_FROM_A_GRAVEYARD):
        names += tuple(name for name in _FROM_A_GRAVEYARD if name in face.keywords)[:1]
    mana, costs = face.mana_value + x * face.cost.count("X"), list[Effect]()
    named = [ability for name in names if (ability := face.cost_named(name))]
    if not named and (how.startswith("by ") or "alternative cost" in names):
        named = [ability for name in ("alternative", "evoke") if (ability := face.cost_named(name))][:1]
        costs += () if named else read_costs(re.sub(r"\b(pay|sacrific|exil)ing\b", _imperative, how.lower()))[0]
        mana, names = 0, (*names, *(ability.name for ability in named))
    for ability in named:
        costs += ability.costs
        mana = ability.mana + mana * (ability.name in _ADDITIONAL)
    if "bargain" in names:
        costs.append(Effect("sacrifice", "you", 1, "artifact|enchantment|token"))
    if additional := face.cost_named("additional"):
        costs += additional.costs
    if paid := _PAID_FOR.search(how):
        mana = int(paid[1] or 0) + len(re.findall("[A-Z]|#", paid[2]))
    return Plan(face, NO_ABILITY, effects, tuple(costs), mana * (_FREE not in names), names)


def _modes_by_targets(face: Face, at_players: tuple[bool, ...]) -> tuple[Effect, ...]:
    """Older logs name no modes. Then each target, a player or not, tells one."""
    modes = [ability.effects for ability in face.abilities if ability.kind == "mode"]
    effects: tuple[Effect, ...] = ()
    for at_player in at_players:
        for mode in modes:
            aim = next((effect.what for effect in mode if effect.who in ("target", "targets")), None)
            if aim is not None and (aim == "any" or at_player == (not aim or "player" in aim or "opponent" in aim)):
                effects += modes.pop(modes.index(mode))
                break
    return effects


def _imperative(verb: re.Match[str]) -> str:
    return "pay" if verb[1] == "pay" else verb[1] + "e"
