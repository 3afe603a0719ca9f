"""A spell or ability that the log announces, joined with what its card says."""

import re
from dataclasses import dataclass

from ..cards.abilities import quoted_ability, quoted_modes, read_costs
from ..cards.lookup import Cards
from ..cards.model import NO_ABILITY, Ability, Effect, Face
from ..mapping.facts import Fact, Link
from .pieces import NO_FACE

_FREE = "without paying its mana cost"
_PAID_FOR = re.compile(r"by paying \{(\d{0,3})([^}]*)\}")
_FROM_A_GRAVEYARD = ("flashback", "escape", "harmonize", "disturb", "jump-start", "retrace", "mayhem")


@dataclass(slots=True, eq=False)
class Action:
    fact: Fact
    index: int
    face: Face
    ability: Ability
    effects: tuple[Effect, ...]
    costs: tuple[Effect, ...]
    mana: int
    names: tuple[str, ...] = ()
    """The named costs that it was cast with."""
    payments: tuple[Fact, ...] = ()
    """The sentences that tell of its costs."""
    told: frozenset[int] = frozenset()
    """The effects that the log narrates, which are therefore not estimated."""
    hold: int = -1
    """The last fact for which it must still be on the stack."""
    answer: bool | None = None
    """What the log says of its "may"."""
    stopped: bool = False
    """The log tells of it being countered or fizzling."""


def action_of(fact: Fact, index: int, cards: Cards) -> Action:
    says = fact.says
    face = cards.named(fact.card.name)[1] if fact.card else NO_FACE
    if fact.verb != "cast":
        ability = quoted_ability(face, says.text, fact.verb == "trigger")
        effects = quoted_modes(face, says.modes) if says.modes else ability.effects
        return Action(fact, index, face, ability, effects, ability.costs, ability.mana + (says.x or 0))
    effects = face.spell.effects
    if not face.types and not effects:
        effects = _modes(face, fact)
    action = Action(
        fact, index, face, NO_ABILITY, effects, (), face.mana_value + (says.x or 0) * face.cost.count("X")
    )
    if says.how:
        _read_manner(action)
    if face.abilities and (additional := face.cost_named("additional")):
        action.costs += additional.costs
    return action


def _modes(face: Face, fact: Fact) -> tuple[Effect, ...]:
    """Older logs name no modes, or only in a note. Then each target tells one."""
    says = fact.says
    if says.modes or says.text:
        return quoted_modes(face, says.modes or (says.text,))
    modes = [ability.effects for ability in face.abilities if ability.kind == "mode" and ability.effects]
    effects: tuple[Effect, ...] = ()
    for target in fact.targets:
        for mode in modes:
            aim = next((effect for effect in mode if effect.who in ("target", "targets")), None)
            if aim and (
                aim.what == "any"
                or isinstance(target, Link)
                != (not aim.what or "player" in aim.what or "opponent" in aim.what)
            ):
                effects += modes.pop(modes.index(mode))
                break
    return effects


def _read_manner(action: Action) -> None:
    says, face = action.fact.says, action.face
    names = list(says.costs)
    if says.origin == "graveyard" and not set(names) & set(_FROM_A_GRAVEYARD):
        names += [name for name in _FROM_A_GRAVEYARD if name in face.keywords][:1]
    named = [ability for name in names if (ability := face.cost_named(name))]
    if not named and (says.how.startswith("by ") or "alternative cost" in names):
        named = [a for name in ("alternative", "evoke") if (a := face.cost_named(name))][:1]
        if not named:
            action.costs = read_costs(re.sub(r"\b(pay|sacrific|exil)ing\b", _imperative, says.how.lower()))[0]
        names += [ability.name for ability in named]
        action.mana = 0
    for ability in named:
        action.costs += ability.costs
        action.mana = ability.mana + action.mana * (
            ability.name in ("kicker", "buyback", "entwine", "offspring")
        )
    if "bargain" in names:
        action.costs += (Effect("sacrifice", "you", 1, "artifact|enchantment|token"),)
    if "overload" in names:
        action.effects = tuple(
            Effect(e.op, "each", e.amount, e.what, e.detail, e.second) if e.who == "target" else e
            for e in action.effects
        )
    if paid := _PAID_FOR.search(says.how):
        action.mana = int(paid[1] or 0) + len(re.findall("[A-Z]|#", paid[2]))
    action.mana *= _FREE not in names
    action.names = tuple(names)


def _imperative(verb: re.Match[str]) -> str:
    return "pay" if verb[1] == "pay" else verb[1] + "e"


def aims_at_spells(action: Action) -> bool:
    return any(
        effect.op in ("counter", "copy") or (effect.op, effect.who) == ("tuck", "it")
        for effect in action.effects
    )
