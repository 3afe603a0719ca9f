"""What a spell or ability that the log announces does and costs, from what its card says."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from ..cards import effects as fx
from ..cards.database.lookup import Cards
from ..cards.mana_costs import FREE, ManaCost, read_mana_cost
from ..cards.model import DELAYED_TRIGGER, NO_ABILITY, NO_FACE, REFLEXIVE_TRIGGER, Ability, AbilityKind, Face
from ..cards.oracle.quoting import quoted_ability, quoted_cost, quoted_modes
from ..cards.terms import ANY_TARGET, ITSELF, TARGETED, AnyOf, CardType, Filter, ItIs, Relation, Who, Zone
from ..mapping.facts import Fact, Verb
from .rules.effects.subjects import is_about_a_graveyard

_FREE = "without paying its mana cost"
_PAID_FOR = re.compile(r"by paying ((?:\{[^}]*\})+)")
_FROM_A_GRAVEYARD = ("flashback", "escape", "harmonize", "disturb", "jump-start", "retrace", "mayhem")
_ADDITIONAL = ("kicker", "buyback", "entwine", "offspring")
# A spell of which nothing was read, aimed at an opponent's permanent, most likely removes it.
_UNREAD_REMOVAL = fx.Destroy(who=Who.TARGET, when=ItIs(Filter((Relation.THEIRS,))))
_BARGAIN = fx.Sacrifice(
    who=Who.YOU, what=Filter((AnyOf((CardType("artifact"), CardType("enchantment"), Relation.TOKEN)),))
)
_ZONES = {zone.value: zone for zone in Zone}


@dataclass(slots=True, eq=False)
class Plan:
    """What a spell or ability does and costs. It is the same each time that one is announced alike."""

    face: Face
    ability: Ability
    effects: tuple[fx.Effect, ...]
    costs: tuple[fx.Effect, ...] = ()
    """Other than mana."""
    mana: ManaCost = FREE
    named_costs: tuple[str, ...] = ()
    """Those that it was cast with, such as kicker."""
    is_mana_stated: bool = False
    """The sentence gives the mana that was paid, so no reduction is still to be made."""

    # Worked out from the above.
    zone: Zone = field(init=False)
    """Where its card is when it is activated."""
    aims_at_spells: bool = field(init=False)
    aim: fx.Effect | None = field(init=False)
    """The first effect that targets an object."""
    aims_at_graveyard: bool = field(init=False)
    mana_cost: str = field(init=False)
    """As it is printed, for a spell that is cast in the plain way."""
    renames: bool = field(init=False)
    has_additional_cost: bool = field(init=False)

    def __post_init__(self) -> None:
        is_spell = self.ability is NO_ABILITY
        self.zone = self._zone()
        tucks_a_spell = any(isinstance(effect, fx.Tuck) and effect.who is Who.IT for effect in self.effects)
        self.aims_at_spells = tucks_a_spell or self.does(fx.Counter, fx.Storm, fx.CopySpell)
        self.aim = next(filter(_targets_an_object, self.effects), None)
        self.aims_at_graveyard = self.aim is not None and (
            is_about_a_graveyard(self.aim) or self.does(fx.ExileNamesakes)
        )
        self.mana_cost = self.face.cost if is_spell and not self.named_costs else ""
        changes = (*self.effects, *self.face.statics)
        self.renames = any(isinstance(each, fx.Pump | fx.Animate) and fx.RENAMED in each.keywords for each in changes)
        self.has_additional_cost = is_spell and self.face.cost_named("additional") is not None

    def _zone(self) -> Zone:
        for effect in (*reversed(self.costs), *reversed(self.effects)):
            exiles_itself = isinstance(effect, fx.ExileFromHand) and effect.who is Who.YOU and not effect.what.terms
            if effect.what == ITSELF or exiles_itself:
                return Zone.HAND
            if effect.who is Who.SELF and is_about_a_graveyard(effect):
                return Zone.GRAVEYARD
        return Zone.BATTLEFIELD if self.face.types else Zone.HAND

    def does(self, *kinds: type[fx.Effect]) -> bool:
        return any(isinstance(effect, kinds) for effect in self.effects)


def _targets_an_object(effect: fx.Effect) -> bool:
    return effect.who in TARGETED and bool(effect.what.terms) and not effect.what.only_players


def zone_named(name: str) -> Zone:
    """A zone by the word that the mapping files have for it."""
    return _ZONES[name]


def plan_of(fact: Fact, cards: Cards) -> Plan:
    says = fact.says
    face = cards.named(fact.card.name)[1] if fact.card else NO_FACE
    if fact.verb is not Verb.CAST:
        if not face.types and cards.token(face.name)[0].layout == "token":  # a token has the name of a spell
            face = cards.token(face.name)[1]
        return _ability_plan(face, fact.verb is Verb.TRIGGER, says.text, says.modes, says.x or 0, bool(fact.targets))
    if not says.how and not says.x and (face.types or face.spell.effects):
        return _spell_plan(face)
    modes = says.modes or ((says.text,) if says.text else ())
    at_players = tuple(isinstance(target, int) for target in fact.targets[:8])
    return _spell_plan(face, modes, at_players, says.x or 0, says.how, says.costs, says.origin)


@lru_cache(maxsize=256)
def delayed_plan(plan: Plan) -> Plan:
    """The plan of a keyword's delayed trigger, which the log may call by the keyword too."""
    ability = next((each for each in plan.face.abilities if each.name == DELAYED_TRIGGER), None)
    return Plan(plan.face, ability, ability.effects) if ability else plan


def granted_plan(plan: Plan, giver: Face) -> Plan:
    """The plan of a trigger that the log does not quote, on a permanent that `giver` has just been aimed at."""
    ability = next((each for each in giver.granted if each.kind is AbilityKind.TRIGGERED), None)
    return Plan(plan.face, ability, ability.effects) if ability else plan


@lru_cache(maxsize=8192)
def alternative_plan(plan: Plan) -> Plan | None:
    """The same spell cast for its alternative cost, if it has one and its sentence names no cost."""
    if plan.ability is not NO_ABILITY or plan.named_costs or plan.is_mana_stated:
        return None
    way = _alternative_cost(plan.face)
    if way is None:
        return None
    return Plan(plan.face, NO_ABILITY, plan.effects, plan.costs + way.costs, way.mana, (way.name,))


@lru_cache(maxsize=1024)
def plan_when_cast_by(plan: Plan, parent: Plan) -> Plan:
    """The plan of a spell that a resolving ability lets a player cast, for a sentence that names no cost."""
    if plan.is_mana_stated or not parent.does(fx.CastFree):
        return plan
    way = plan.face.cost_named(parent.ability.name) if parent.ability.name in ("madness", "miracle") else None
    return replace(plan, mana=way.mana if way else FREE, is_mana_stated=way is None)


def _alternative_cost(face: Face) -> Ability | None:
    return face.cost_named("alternative") or face.cost_named("evoke")


@lru_cache(maxsize=8192)
def _ability_plan(face: Face, triggered: bool, text: str, modes: tuple[str, ...], x: int, has_targets: bool) -> Plan:
    ability = quoted_ability(face, text, triggered)
    if triggered and has_targets and not any(effect.who in TARGETED for effect in ability.effects):
        ability = _reflexive_trigger_of(face, ability) or ability
    effects = _effects_of_modes(face, modes) if modes else ability.effects
    return Plan(face, ability, effects, ability.costs, ability.mana.with_x(x))


@lru_cache(maxsize=256)
def reflexive_plan(plan: Plan) -> Plan:
    """The plan of the "when you do" that an ability sets up, if it has one."""
    ability = _reflexive_trigger_of(plan.face, plan.ability)
    return Plan(plan.face, ability, ability.effects) if ability else plan


def _reflexive_trigger_of(face: Face, ability: Ability) -> Ability | None:
    """The log may quote a "when you do" by the words of the ability that sets it up."""
    for first, second in pairwise(face.abilities):
        if first.key == ability.key and second.name == REFLEXIVE_TRIGGER:
            return second
    return None


def _effects_of_modes(face: Face, modes: tuple[str, ...]) -> tuple[fx.Effect, ...]:
    return tuple(effect for mode in quoted_modes(face, modes) for effect in mode.effects)


@lru_cache(maxsize=8192)
def _spell_plan(
    face: Face,
    modes: tuple[str, ...] = (),
    at_players: tuple[bool, ...] = (),
    x: int = 0,
    how: str = "",
    named_costs: tuple[str, ...] = (),
    origin: str = "",
) -> Plan:
    effects = _spell_effects(face, modes, at_players, "overload" in named_costs)
    if origin == "graveyard" and set(named_costs).isdisjoint(_FROM_A_GRAVEYARD):
        named_costs += tuple(name for name in _FROM_A_GRAVEYARD if name in face.keywords)[:1]
    ways = list(filter(None, map(face.cost_named, named_costs)))
    if not ways and (how.startswith("by ") or "alternative cost" in named_costs):
        ways = [_alternative_cost(face) or quoted_cost(how)]
        named_costs += tuple(way.name for way in ways if way.name)
    costs = tuple(cost for way in ways for cost in way.costs)
    if "bargain" in named_costs:
        costs += (_BARGAIN,)
    if additional := face.cost_named("additional"):
        costs += additional.costs
    stated = _PAID_FOR.search(how)
    if _FREE in named_costs:
        mana = FREE
    elif stated:
        mana = read_mana_cost(stated[1])
    else:
        mana = _mana_for(face, ways)
    return Plan(face, NO_ABILITY, effects, costs, mana.with_x(x), named_costs, bool(stated))


def _mana_for(face: Face, ways: list[Ability]) -> ManaCost:
    """What a spell costs when it is cast in these ways. Each adds to the printed cost, or takes its place."""
    mana = face.mana_cost
    for way in ways:
        mana = mana.plus(way.mana) if way.name in _ADDITIONAL else way.mana
    return mana


def _spell_effects(
    face: Face, modes: tuple[str, ...], at_players: tuple[bool, ...], is_overloaded: bool
) -> tuple[fx.Effect, ...]:
    effects = face.spell.effects
    if not face.types and not effects:
        effects = _effects_of_modes(face, modes) if modes else _modes_by_targets(face, at_players)
    if not face.types and not effects and at_players == (False,) and not face.abilities and face.unread:
        effects = (_UNREAD_REMOVAL,)
    if is_overloaded:
        return tuple(replace(effect, who=Who.EACH) if effect.who is Who.TARGET else effect for effect in effects)
    return effects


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
