"""What a spell or ability that the log announces does and costs, from what its card says."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ..cards import effects as fx
from ..cards.database.lookup import Cards
from ..cards.model import NO_ABILITY, Ability, AbilityKind, Face
from ..cards.oracle.abilities import read_costs
from ..cards.oracle.quoting import quoted_ability, quoted_modes
from ..cards.terms import ANY_TARGET, ITSELF, TARGETED, AnyOf, CardType, Circumstance, Filter, ItIs, Relation, Who
from ..mapping.facts import Fact
from .record.pieces import NO_FACE
from .rules.effects.subjects import is_about_a_graveyard

MOVING = (fx.Destroy, fx.Exile, fx.Bounce, fx.Tuck, fx.Sacrifice, fx.Counter, fx.Search, fx.ExileFromHand, fx.Reanimate)
"""Effects that move a card, and so use up one of MTGO's ids."""

_FREE = "without paying its mana cost"
_PAID_FOR = re.compile(r"by paying \{(\d{0,3})([^}]*)\}")
_FROM_A_GRAVEYARD = ("flashback", "escape", "harmonize", "disturb", "jump-start", "retrace", "mayhem")
_ADDITIONAL = ("kicker", "buyback", "entwine", "offspring")
# A spell of which nothing was read, aimed at an opponent's permanent, most likely removes it.
_UNREAD_REMOVAL = fx.Destroy(who=Who.TARGET, when=ItIs(Filter((Relation.THEIRS,))))
_BARGAIN = fx.Sacrifice(
    who=Who.YOU, what=Filter((AnyOf((CardType("artifact"), CardType("enchantment"), Relation.TOKEN)),))
)


@dataclass(slots=True, eq=False)
class Plan:
    """What a spell or ability does and costs. It is the same each time that one is announced alike."""

    face: Face
    ability: Ability
    effects: tuple[fx.Effect, ...]
    costs: tuple[fx.Effect, ...]
    mana: int
    paid: tuple[str, ...] = ()
    """The named costs that it was cast with."""

    # Worked out from the above.
    zone: str = field(init=False)
    """Where its card is when it is activated."""
    aims_at_spells: bool = field(init=False)
    aim: fx.Effect | None = field(init=False)
    """The first effect that targets an object."""
    aims_at_graveyard: bool = field(init=False)
    ids_used: int = field(init=False)
    """By resolving it, for certain, beyond those of narrated draws and tokens."""
    ids_paid: int = field(init=False)
    mana_cost: str = field(init=False)
    """Of a spell that is cast in the plain way."""
    renames: bool = field(init=False)
    has_additional_cost: bool = field(init=False)

    def __post_init__(self) -> None:
        self.zone = "battlefield" if self.face.types else "hand"
        for effect in (*self.effects, *self.costs):
            exiles_itself = isinstance(effect, fx.ExileFromHand) and effect.who is Who.YOU and not effect.what.terms
            if effect.what == ITSELF or exiles_itself:
                self.zone = "hand"
            elif effect.who is Who.SELF and is_about_a_graveyard(effect):
                self.zone = "graveyard"
        self.aims_at_spells = self.does(fx.Counter, fx.Storm, fx.CopySpell) or any(
            isinstance(effect, fx.Tuck) and effect.who is Who.IT for effect in self.effects
        )
        self.aim = next(
            (e for e in self.effects if e.who in TARGETED and e.what.terms and not e.what.only_players), None
        )
        self.aims_at_graveyard = self.aim is not None and (
            is_about_a_graveyard(self.aim) or self.does(fx.ExileNamesakes)
        )
        self.ids_used = _sure_moves(self.effects) + (self.ability is NO_ABILITY and not self.face.types)
        self.mana_cost = self.face.cost if self.ability is NO_ABILITY and not self.paid else ""
        changes = (*self.effects, *self.face.statics)
        self.renames = any(isinstance(each, fx.Pump | fx.Animate) and fx.RENAMED in each.keywords for each in changes)
        self.has_additional_cost = self.ability is NO_ABILITY and self.face.cost_named("additional") is not None
        self.ids_paid = _sure_moves(self.costs)

    def does(self, *kinds: type[fx.Effect]) -> bool:
        return any(isinstance(effect, kinds) for effect in self.effects)


def plan_of(fact: Fact, cards: Cards) -> Plan:
    says = fact.says
    face = cards.named(fact.card.name)[1] if fact.card else NO_FACE
    if fact.verb != "cast":
        return _ability_plan(face, fact.verb == "trigger", says.text, says.modes, says.x or 0)
    if not (says.how or says.x or (not face.types and not face.spell.effects)):
        return _spell_plan(face)
    modes = says.modes or ((says.text,) if says.text else ())
    at_players = tuple(isinstance(target, int) for target in fact.targets[:8])
    return _spell_plan(face, modes, at_players, says.x or 0, says.how, says.costs, says.origin)


def granted_plan(plan: Plan, giver: Face) -> Plan:
    """For a trigger that the log does not quote, on a permanent that `giver` has just been aimed at."""
    ability = next((each for each in giver.granted if each.kind is AbilityKind.TRIGGERED), None)
    return Plan(plan.face, ability, ability.effects, (), 0) if ability else plan


def _sure_moves(effects: tuple[fx.Effect, ...]) -> int:
    sure = (
        e for e in effects if isinstance(e, MOVING) and not e.optional and e.when in (None, Circumstance.TAKEN_AS_MET)
    )
    return sum(2 if effect.who is Who.PLAYERS else 1 for effect in sure)


@lru_cache(maxsize=8192)
def _ability_plan(face: Face, triggered: bool, text: str, modes: tuple[str, ...], x: int) -> Plan:
    ability = quoted_ability(face, text, triggered)
    return Plan(face, ability, quoted_modes(face, modes) if modes else ability.effects, ability.costs, ability.mana + x)


@lru_cache(maxsize=8192)
def _spell_plan(
    face: Face, modes: tuple[str, ...] = (), at_players: tuple[bool, ...] = (), x: int = 0,
    how: str = "", paid: tuple[str, ...] = (), origin: str = "",
) -> Plan:  # fmt: skip
    effects = face.spell.effects
    if not face.types and not effects:
        effects = quoted_modes(face, modes) if modes else _modes_by_targets(face, at_players)
    if not face.types and not effects and at_players == (False,) and not face.abilities and face.unread:
        effects = (_UNREAD_REMOVAL,)
    if "overload" in paid:
        effects = tuple(replace(effect, who=Who.EACH) if effect.who is Who.TARGET else effect for effect in effects)
    if origin == "graveyard" and set(paid).isdisjoint(_FROM_A_GRAVEYARD):
        paid += tuple(name for name in _FROM_A_GRAVEYARD if name in face.keywords)[:1]
    mana, costs = face.mana_value + x * face.cost.count("X"), list[fx.Effect]()
    named = [ability for name in paid if (ability := face.cost_named(name))]
    if not named and (how.startswith("by ") or "alternative cost" in paid):
        named = [ability for name in ("alternative", "evoke") if (ability := face.cost_named(name))][:1]
        costs += () if named else read_costs(re.sub(r"\b(pay|sacrific|exil)ing\b", _imperative, how.lower())).costs
        mana, paid = 0, (*paid, *(ability.name for ability in named))
    for ability in named:
        costs += ability.costs
        mana = mana + ability.mana if ability.name in _ADDITIONAL else ability.mana
    if "bargain" in paid:
        costs.append(_BARGAIN)
    if additional := face.cost_named("additional"):
        costs += additional.costs
    if stated := _PAID_FOR.search(how):
        mana = int(stated[1] or 0) + len(re.findall("[A-Z]|#", stated[2]))
    return Plan(face, NO_ABILITY, effects, tuple(costs), 0 if _FREE in paid else mana, paid)


def _modes_by_targets(face: Face, at_players: tuple[bool, ...]) -> tuple[fx.Effect, ...]:
    """Older logs name no modes. Then each target, a player or not, tells one."""
    modes = [ability.effects for ability in face.abilities if ability.kind is AbilityKind.MODE]
    effects: tuple[fx.Effect, ...] = ()
    for at_player in at_players:
        for mode in modes:
            aim = next((effect.what for effect in mode if effect.who in TARGETED), None)
            if aim is not None and (aim == ANY_TARGET or at_player == (not aim.terms or aim.allows_players)):
                effects += modes.pop(modes.index(mode))
                break
    return effects


def _imperative(verb: re.Match[str]) -> str:
    return "pay" if verb[1] == "pay" else verb[1] + "e"
